//! What an object has from its tile: a picture, a place for it, and a shape.

use std::rc::Rc;

use super::Importer;
use super::cells::Gid;
use super::node::{Node, title_of};
use super::shapes::{Collider, MapShape, is_circle};
use super::tilesets::MapTileset;
use crate::runtime::geometry::{Point, Pose, Rect, point};
use crate::runtime::syntax::{FieldType as _, Kind, Name, Value};

pub struct TileObject {
    /// Of its body, about the object's own x and y.
    pub pose: Pose,
    /// About that pose. A box is the picture's, in a tile with no collision shapes.
    pub shape: MapShape,
    pub keys: Vec<(&'static str, Value)>,
    pub tile: Rc<Node>,
}

struct Sprite {
    name: Name,
    /// The tile's place in the picture.
    region: Rect,
    is_whole: bool,
}

impl Importer<'_> {
    /// `None` if the tile has no picture.
    pub(super) fn tile_object(
        &mut self,
        node: &Node,
        gid: Gid,
        first_id: u32,
        sheet: &MapTileset,
    ) -> Option<TileObject> {
        let index = gid.id().checked_sub(first_id)?;
        sheet.used_by_objects.borrow_mut().insert(index);
        let tile = sheet.tiles.get(&index).cloned().unwrap_or_default();
        let sprite = self.sprite(node, sheet, index, &tile)?;
        let own_size = sprite.region.size();
        let frame =
            Some(node.point("width", "height")).filter(|size| size.min_element() > 0.0).unwrap_or(own_size);
        let scale = match sheet.node.text("fillmode") {
            "preserve-aspect-fit" => Point::splat((frame / own_size).min_element()),
            _ => frame / own_size,
        };
        let mut centre = sheet.offset() * scale + frame * (0.5 - anchor_of(sheet));

        // Every flip is a turn, mirrored or not.
        let flips = gid.tile(0);
        let is_mirrored = flips.flip_x != flips.flip_y;
        let mut turn = if flips.flip_y { 180.0 } else { 0.0 };
        if flips.is_turned {
            turn += if is_mirrored { -90.0 } else { 90.0 };
            // Its sides swap about its bottom left corner.
            centre += (frame.y - frame.x) / 2.0;
        }
        let mirror = point(if is_mirrored { -1.0 } else { 1.0 }, 1.0);
        let from_centre = |at: Point| (at - own_size / 2.0) * scale;

        let collider = Collider::of(&tile);
        if collider.as_ref().is_some_and(|collider| !collider.is_whole) {
            self.lose(
                node,
                format!("the collision shapes of {} are simplified to one outline", title_of(node)),
            );
        }
        // A circle lies about its body's position, so the picture is moved instead.
        let (shape, shift) = match &collider {
            Some(Collider { circle: Some(area), .. }) if is_circle(scale) => (
                MapShape::Ellipse(Rect::centred(Point::ZERO, area.size() * scale)),
                from_centre(area.centre()),
            ),
            Some(Collider { outline, .. }) => {
                (MapShape::Polygon(outline.iter().map(|at| from_centre(*at) * mirror).collect()), Point::ZERO)
            }
            None => (MapShape::Box(Rect::centred(Point::ZERO, own_size * scale)), Point::ZERO),
        };
        let rounded = |at: Point| Kind::POINT.quantize(at.to_value());
        let keys = [
            ("sprite", Some(sprite.name.to_value())),
            ("sprite_region", (!sprite.is_whole).then(|| sprite.region.to_value())),
            ("sprite_size", Some(rounded(if collider.is_some() { own_size * scale } else { Point::ZERO }))),
            ("sprite_offset", Some(rounded(-shift))),
            ("pixelated", Some(Value::Flag(true))),
            ("mirror", Some(Value::Flag(is_mirrored))),
        ];
        Some(TileObject {
            pose: Pose::new(Pose::new(centre, turn).world_from_local(shift * mirror), turn),
            shape,
            keys: keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect(),
            tile,
        })
    }

    fn sprite(&mut self, from: &Node, sheet: &MapTileset, index: u32, tile: &Node) -> Option<Sprite> {
        let owner = if sheet.is_collection() { tile } else { &sheet.node };
        let (name, size) = self.picture(from, owner, &sheet.file)?;
        let (min, side) = if sheet.is_collection() {
            (tile.point("x", "y"), point(tile.number_or("width", size.x), tile.number_or("height", size.y)))
        } else {
            let (grid, index, side) = (sheet.grid(size).max(Point::ONE), f64::from(index), sheet.tile_size());
            let cell =
                Some(point(index % grid.x, (index / grid.x).floor())).filter(|cell| cell.y < grid.y)?;
            (cell * (side + owner.number("spacing")) + owner.number("margin"), side)
        };
        Some(Sprite { name, region: Rect { min, max: min + side.max(Point::ONE) }, is_whole: side == size })
    }
}

/// Where an object's x and y are in its picture, as shares of the width and the height.
fn anchor_of(sheet: &MapTileset) -> Point {
    let alignment = match sheet.node.text("objectalignment") {
        "" | "unspecified" => "bottomleft",
        other => other,
    };
    let share = |start: &str, end: &str| match (alignment.contains(start), alignment.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    point(share("left", "right"), share("top", "bottom"))
}
