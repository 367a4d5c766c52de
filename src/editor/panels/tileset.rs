//! The tile layers and the tiles to paint with, in the palette's place.

use egui::{Align, Button, Layout, ScrollArea, StrokeKind, Ui, Vec2};
use lucide_icons::Icon;

use super::inspector::apply;
use crate::document::{DefinitionId, Document};
use crate::editor::commands::{Command, Commands, FileCommand};
use crate::editor::widgets::{Form, Row, choice_ui, labelled_row, tile_ui};
use crate::editor::workspace::Tab;
use crate::project::Project;
use crate::runtime::level::{MAX_TILE_LAYERS, TILE_LAYER_FIELDS, Tile};
use crate::runtime::prefab::{Section, slug};
use crate::runtime::syntax::{Heading, Value};
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{Entry, ScenePainter, Typed, caption, fold, icon_button, icon_text};

const BUTTON_SIDE: f32 = 46.0;
const MAIN: &str = "Main layer";
const IMPORT: &str = "Import a tileset…";

pub fn tileset_ui(ui: &mut Ui, tab: &mut Tab, project: &Project, painter: &mut ScenePainter) {
    let Tab { document, tool, subject, .. } = tab;
    layers_ui(ui, document, project);
    let (catalog, layer) = (document.catalog().clone(), document.tile_layer_settings());
    caption(ui, "Tileset");
    trailing_ui(ui, |ui| {
        if icon_button(ui, Icon::Pencil, "Edit the tileset", false, FIELD)
            .on_hover_text("Cut its sheet, and mark its terrain")
            .clicked()
        {
            *subject = Some(DefinitionId { section: Section::Tilesets, name: layer.tileset.clone() });
        }
        match choice_ui(
            ui,
            "Tiles from",
            Some(&layer.tileset),
            catalog.tilesets().map(|tileset| &*tileset.name).chain([IMPORT]).collect(),
        ) {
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
    let automatic = Button::selectable(
        brush.is_automatic && has_terrain,
        (icon_text(Icon::WandSparkles).size(14.0), "Automatic"),
    )
    .frame_when_inactive(true);
    let automatic = ui
        .add_enabled(has_terrain, automatic.min_size(Vec2::new(ui.available_width(), FIELD)))
        .accessible_name("Automatic");
    if automatic
        .on_hover_text("Paint terrain, whose edges and corners choose themselves")
        .on_disabled_hover_text("Edit the tileset, and mark its terrain first")
        .clicked()
    {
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
                    ui.painter().rect_stroke(
                        response.rect,
                        6,
                        (2.0, Theme::of(ui).accent),
                        StrokeKind::Inside,
                    );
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
    ui.allocate_ui_with_layout(
        Vec2::new(ui.available_width(), FIELD),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            contents(ui);
        },
    );
}

fn layers_ui(ui: &mut Ui, document: &mut Document, project: &Project) {
    let layer = document.tile_layer_settings();
    let names: Vec<_> = document.level().tile_layer_lines().map(|(_, line)| line.name.clone()).collect();
    caption(ui, "Tile layer");
    trailing_ui(ui, |ui| {
        if names.len() < MAX_TILE_LAYERS
            && icon_button(ui, Icon::Plus, "Add a tile layer", false, FIELD)
                .on_hover_text("Add a tile layer")
                .clicked()
        {
            document.edit("Add tile layer", Document::add_tile_layer);
        }
        if layer.name.is_some()
            && icon_button(ui, Icon::Trash2, "Delete the tile layer", false, FIELD)
                .on_hover_text("Delete it, with its tiles")
                .clicked()
        {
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
            let row = Row {
                label: field.label,
                help: field.help,
                kind: field.kind,
                values: vec![(field.get)(&layer)],
                is_overridden: false,
            };
            apply(document, field.label, Form(project).row(ui, &row), |document, patch| {
                document.set_tile_layer_field(
                    &layer.name,
                    field.key,
                    patch.map(|patch| patch.applied_to(&row.values[0])),
                );
            });
        }
    });
}
