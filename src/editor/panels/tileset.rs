//! The tiles to paint with, in the palette's place.

use egui::{Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo};

use crate::document::BrushMode;
use crate::editor::widgets::choice_ui;
use crate::editor::workspace::Tab;
use crate::runtime::level::{Cell, Cells, Tile};
use crate::runtime::syntax::Value;
use crate::scene::{DrawList, Item, Tiles};
use crate::ui::theme::Theme;
use crate::ui::{ScenePainter, Viewport, caption};

const BUTTON_SIDE: f32 = 46.0;

pub fn tileset_ui(ui: &mut Ui, tab: &mut Tab, painter: &mut ScenePainter) {
    let Tab { document, tool, .. } = tab;
    let (catalog, current) = (document.catalog().clone(), document.settings().tileset.clone());
    let names = catalog.tilesets().map(|tileset| &*tileset.name).collect();
    caption(ui, "The tileset of the whole level");
    if let Some(name) = choice_ui(ui, "Tiles from", Some(&current), names) {
        document.edit("Tileset", |document| document.set_setting("tileset", Some(&Value::text(name))));
    }
    let (Some(brush), Ok(tileset)) = (tool.brush_mut(), catalog.tileset(&current)) else {
        caption(ui, "This level's tileset is missing. Choose another.");
        return;
    };
    ui.add_space(4.0);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.horizontal_wrapped(|ui| {
            for index in 0..tileset.count() {
                let name = format!("Tile {}", Tile { index, ..Tile::default() }.spelling());
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(BUTTON_SIDE), Sense::click());
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
                if ui.is_rect_visible(rect) {
                    let theme = Theme::of(ui);
                    let fill = if response.hovered() { theme.hover } else { theme.field };
                    let is_chosen = brush.paint().is_some_and(|tile| tile.index == index);
                    ui.painter().rect(
                        rect,
                        6,
                        fill,
                        (2.0, if is_chosen { theme.accent } else { fill }),
                        StrokeKind::Inside,
                    );
                    let cell = Cell { y: 0, x: 0 };
                    let viewport =
                        Viewport::fitting(Cells::between(cell, cell).area(tileset.size), rect.shrink(6.0));
                    let tiles = Tiles {
                        tileset: tileset.clone(),
                        cells: vec![(cell, Tile { index, ..brush.tile })],
                        opacity: 1.0,
                    };
                    painter.paint(
                        ui,
                        &viewport,
                        &DrawList { items: vec![Item::Tiles(tiles)], ..DrawList::new(viewport.visible()) },
                    );
                }
                let solidity = if tileset.mask(index).is_empty() { "only drawn" } else { "solid" };
                if response.on_hover_text(format!("{name}, {solidity}")).clicked() {
                    brush.tile.index = index;
                    brush.mode = if brush.mode == BrushMode::Erase { BrushMode::Paint } else { brush.mode };
                }
            }
        });
        caption(ui, "Press V to go back to the pieces.");
    });
}
