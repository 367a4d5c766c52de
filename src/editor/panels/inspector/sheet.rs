//! A tileset's sheet, on which its terrain and its solid tiles are marked.

use std::sync::Arc;

use egui::{Rect, ScrollArea, Ui, Vec2, vec2};

use super::spec_form::FieldChange;
use crate::editor::widgets::{Change, tile_ui};
use crate::runtime::geometry::polygon;
use crate::runtime::level::Tile;
use crate::runtime::prefab::{NEIGHBOURS, Sides, Tileset, terrain_value};
use crate::runtime::syntax::{FieldType as _, Value};
use crate::ui::theme::DARK;
use crate::ui::{ScenePainter, caption};

const SIDE: f32 = 54.0;

/// Draws a tile's marks, and returns the field's new value after a click.
type MarksUi = fn(&Ui, Rect, &Tileset, u16, Option<Vec2>) -> Option<Value>;

pub fn show(ui: &mut Ui, tileset: &Arc<Tileset>, painter: &mut ScenePainter) -> Option<FieldChange> {
    let id = ui.make_persistent_id("marks solids");
    let mut marks_solids = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.selectable_value(&mut marks_solids, false, "Mark terrain");
        ui.selectable_value(&mut marks_solids, true, "Mark solid tiles");
    });
    ui.data_mut(|data| data.insert_temp(id, marks_solids));
    let help = if marks_solids {
        "Click a tile to make it solid, or only drawn."
    } else {
        "Click the middle of each tile of the terrain. Then click the edges and corners where the terrain ends."
    };
    caption(ui, help);
    let (key, marks_ui): (_, MarksUi) =
        if marks_solids { ("masks", solid_ui) } else { ("terrain", terrain_ui) };
    let mut change = None;
    ui.spacing_mut().item_spacing = Vec2::splat(2.0);
    let area = ScrollArea::both().max_height(400.0).min_scrolled_height(400.0).auto_shrink([false, true]);
    area.show_rows(ui, SIDE, tileset.rows as usize, |ui, rows| {
        for row in rows {
            ui.horizontal(|ui| {
                for column in 0..tileset.columns {
                    let index = (row as u32 * tileset.columns + column) as u16;
                    let tile = tile_ui(ui, tileset, Tile { index, ..Tile::default() }, [SIDE, 0.0], painter);
                    let click = tile.interact_pointer_pos().filter(|_| tile.clicked());
                    let click = click.map(|at| (at - tile.rect.min) / SIDE);
                    change = change.take().or(marks_ui(ui, tile.rect, tileset, index, click));
                }
            });
        }
    });
    change.map(|value| FieldChange::new(key, key, Change::to(value)))
}

/// `click` is within the unit square. Returns the new `terrain`.
fn terrain_ui(ui: &Ui, rect: Rect, tileset: &Tileset, index: u16, click: Option<Vec2>) -> Option<Value> {
    let place = tileset.terrain.iter().position(|(marked, _)| *marked == index);
    if let Some(sides) = place.map(|place| tileset.terrain[place].1) {
        for [x, y] in (0..8).filter(|side| sides.has(*side)).map(|side| NEIGHBOURS[side].1).chain([[0, 0]]) {
            let centre = rect.center() + vec2(x as f32, y as f32) * SIDE / 3.0;
            let ninth = Rect::from_center_size(centre, Vec2::splat(SIDE / 3.0 - 2.0));
            ui.painter().rect_filled(ninth, 2, DARK.accent.gamma_multiply(0.6));
        }
    }
    let way = [click?.x, click?.y].map(|along| (along * 3.0).clamp(0.0, 2.0) as i32 - 1);
    let mut terrain = tileset.terrain.clone();
    match (place, NEIGHBOURS.iter().position(|(_, known)| *known == way)) {
        (None, _) => terrain.push((index, Sides(u8::MAX))),
        (Some(_), None) => terrain.retain(|(marked, _)| *marked != index),
        (Some(place), Some(side)) => {
            // Where an edge ends, so do the corners beside it.
            let (bit, sides) = (1u8 << side, &mut terrain[place].1);
            let ends_edge = side % 2 == 0 && sides.has(side);
            let beside = if ends_edge { sides.0 & (bit.rotate_left(1) | bit.rotate_right(1)) } else { 0 };
            sides.0 ^= bit | beside;
        }
    }
    Some(terrain_value(&terrain))
}

/// Returns the new `masks`.
fn solid_ui(ui: &Ui, rect: Rect, tileset: &Tileset, index: u16, click: Option<Vec2>) -> Option<Value> {
    let inside = rect.shrink(1.0);
    let corners =
        tileset.mask(index).iter().map(|at| inside.lerp_inside([at.x as f32, at.y as f32])).collect();
    ui.painter().add(egui::Shape::closed_line(corners, (2.0, DARK.accent)));
    let mask = |other: u16| match tileset.mask(other) {
        mask if other == index => Value::text(if mask.is_empty() { "full" } else { "none" }),
        mask if mask.is_empty() => Value::text("none"),
        mask if polygon::signed_area(&mask).abs() == 1.0 => Value::text("full"),
        mask => mask.to_value(),
    };
    click.map(|_| Value::List((0..tileset.count()).map(mask).collect()))
}
