//! The tile layers and the tiles to paint with, in the palette's place.

use egui::{Align, Button, Layout, ScrollArea, StrokeKind, Ui, Vec2};
use lucide_icons::Icon;

use super::inspector::apply;
use crate::document::{DefinitionId, Document};
use crate::editor::commands::{Command, Commands, FileCommand};
use crate::editor::widgets::{Form, Row, choice_ui, icon_clicked, icon_label, labelled_row, tile_ui};
use crate::editor::workspace::Tab;
use crate::project::Project;
use crate::runtime::level::{MAX_TILE_LAYERS, TILE_LAYER_FIELDS, Tile};
use crate::runtime::prefab::{Section, slug};
use crate::runtime::syntax::{Heading, Value};
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{Entry, ScenePainter, Typed, caption, fold};

const BUTTON_SIDE: f32 = 46.0;
const MAIN: &str = "Main layer";
const IMPORT: &str = "Import a tileset…";

pub fn tileset_ui(ui: &mut Ui, tab: &mut Tab, project: &Project, painter: &mut ScenePainter) {
    let Tab { document, tool, subject, .. } = tab;
    layers_ui(ui, document, project);
    let (catalog, layer) = (document.catalog().clone(), document.tile_layer_settings());
    caption(ui, "Tileset");
    trailing_ui(ui, |ui| {
        if icon_clicked(ui, Icon::Pencil, "Edit the tileset", "Cut its sheet, and mark its terrain", FIELD) {
            *subject = Some(DefinitionId { section: Section::Tilesets, name: layer.tileset.clone() });
        }
        let names = catalog.tilesets().map(|tileset| &*tileset.name).chain([IMPORT]).collect();
        match choice_ui(ui, "Tiles from", Some(&layer.tileset), names) {
            Some(IMPORT) => Commands::post(ui, FileCommand::ImportPictures),
            Some(name) => document.edit("Tileset", |document| {
                document.set_tile_layer_field(&layer.name, "tileset", Some(Value::text(name)))
            }),
            None => {}
        }
    });
    let (Some(brush), Ok(tileset)) = (tool.brush_mut(), catalog.tileset(&layer.tileset)) else {
        caption(ui, "This layer's tileset is missing. Choose another.");
        return;
    };
    let has_terrain = !tileset.terrain.is_empty();
    let label = icon_label(Icon::WandSparkles, "Automatic");
    let automatic = Button::selectable(brush.is_automatic && has_terrain, label).frame_when_inactive(true);
    let automatic = ui
        .add_enabled(has_terrain, automatic.min_size(Vec2::new(ui.available_width(), FIELD)))
        .accessible_name("Automatic")
        .on_hover_text("Paint terrain, whose edges and corners choose themselves")
        .on_disabled_hover_text("Edit the tileset, and mark its terrain first");
    if automatic.clicked() {
        brush.take_up(brush.is_automatic.then_some(brush.tile.index));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.horizontal_wrapped(|ui| {
            for index in 0..tileset.count() {
                let response =
                    tile_ui(ui, tileset, Tile { index, ..brush.tile }, [BUTTON_SIDE, 6.0], painter);
                if brush.lays_tiles()
                    && !(brush.is_automatic && has_terrain)
                    && brush.region.is_none()
                    && brush.tile.index == index
                {
                    let edge = (2.0, Theme::of(ui).accent);
                    ui.painter().rect_stroke(response.rect, 6, edge, StrokeKind::Inside);
                }
                let help = |ui: &mut Ui| {
                    let solidity = if tileset.mask(index).is_empty() { "only drawn" } else { "solid" };
                    ui.label(format!("Tile {}, {solidity}", Tile { index, ..Tile::default() }.spelling()));
                };
                if response.on_hover_ui(help).clicked() {
                    brush.take_up(Some(index));
                }
            }
        });
        caption(ui, Command::fill_in_keys(ui, "Press {SelectTool} to go back to the pieces."));
    });
}

/// A row that is filled from the right.
fn trailing_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let size = Vec2::new(ui.available_width(), FIELD);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        contents(ui);
    });
}

fn layers_ui(ui: &mut Ui, document: &mut Document, project: &Project) {
    let layer = document.tile_layer_settings();
    let names: Vec<_> = document.level().tile_layer_lines().map(|(_, line)| line.name.clone()).collect();
    caption(ui, "Tile layer");
    trailing_ui(ui, |ui| {
        let has_room = names.len() < MAX_TILE_LAYERS;
        if has_room && icon_clicked(ui, Icon::Plus, "Add a tile layer", "Add a tile layer", FIELD) {
            document.edit("Add tile layer", Document::add_tile_layer);
        }
        let tip = "Delete it, with its tiles";
        if layer.name.is_some() && icon_clicked(ui, Icon::Trash2, "Delete the tile layer", tip, FIELD) {
            document.edit("Delete tile layer", Document::remove_tile_layer);
        }
        let choices = [MAIN].into_iter().chain(names.iter().map(|name| &**name)).collect();
        if let Some(name) = choice_ui(ui, "Tile layer", Some(layer.name.as_deref().unwrap_or(MAIN)), choices)
        {
            document.active_tile_layer = (name != MAIN).then(|| name.into());
        }
    });
    let Some((_, line)) = layer.name.as_ref().and_then(|name| document.tile_layer_line(name)) else { return };
    fold(ui, "Layer settings", if layer.solid { "solid" } else { "only drawn" }, true, |ui| {
        labelled_row(ui, "Name", "What its rows call it", |ui, _| {
            if let (Some(Typed::Finished(name)), _) =
                Entry::new(ui, "Layer name", line.name.to_string()).show(ui, |_| true)
            {
                document
                    .edit("Rename tile layer", |document| document.rename_tile_layer(&slug(&name, "tiles")));
            }
        });
        for field in
            TILE_LAYER_FIELDS.iter().filter(|field| field.heading == Heading::Main && field.key != "tileset")
        {
            let row = Row::new(field.label, field.help, field.kind, (field.get)(&layer));
            apply(document, field.label, Form(project).row(ui, &row), |document, patch| {
                let value = patch.map(|patch| patch.applied_to(&row.values[0]));
                document.set_tile_layer_field(&layer.name, field.key, value);
            });
        }
    });
}
