//! One tile of a tileset, as a button.

use std::sync::Arc;

use egui::{Response, Role, Sense, Ui, Vec2, WidgetInfo};

use crate::runtime::geometry::Point;
use crate::runtime::level::{Cell, Cells, Tile};
use crate::runtime::prefab::Tileset;
use crate::scene::{DrawList, Item, Tiles};
use crate::ui::theme::Theme;
use crate::ui::{ScenePainter, Viewport};

/// `inset` is the room around its picture.
pub fn tile_ui(
    ui: &mut Ui,
    tileset: &Arc<Tileset>,
    tile: Tile,
    [side, inset]: [f32; 2],
    painter: &mut ScenePainter,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    let name = || format!("Tile {}", Tile { index: tile.index, ..Tile::default() }.spelling());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
    if ui.is_rect_visible(rect) {
        let (theme, cell) = (Theme::of(ui), Cell { y: 0, x: 0 });
        ui.painter().rect_filled(rect, inset, if response.hovered() { theme.hover } else { theme.field });
        let viewport = Viewport::fitting(Cells::between(cell, cell).area(tileset.size), rect.shrink(inset));
        let tiles =
            Tiles { tileset: tileset.clone(), cells: vec![(cell, tile)], offset: Point::ZERO, opacity: 1.0 };
        let list = DrawList { items: vec![Item::Tiles(tiles)], ..DrawList::new(viewport.visible()) };
        painter.paint(ui, &viewport, &list);
    }
    response
}
