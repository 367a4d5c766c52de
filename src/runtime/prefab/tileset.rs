//! An image cut into tiles, and the solid part of each.

use std::sync::Arc;

use super::Material;
use crate::runtime::geometry::{Point, Rect, polygon};
use crate::runtime::syntax::{Code, Field, FieldType, Kind, Name, Quantity, UnlocatedProblem, Value, field};

/// As many as the letters of an `@row` can name.
pub const MAX_TILE_KINDS: u32 = 26 + 26 * 26;
const MAX_MASK_POINTS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    pub name: Name,
    pub image: Name,
    pub columns: u32,
    pub rows: u32,
    /// A tile's side in the level, whatever it measures in the image.
    pub size: f64,
    pub material: Arc<Material>,
    /// Outlines within the unit square. An empty one is not solid.
    pub(super) masks: Vec<Vec<Point>>,
}

const COUNT: Kind = Kind::Number(Quantity::whole(1.0, MAX_TILE_KINDS as f64));

/// The keys beside `material` and `masks`.
pub(super) static TILESET_FIELDS: &[Field<Tileset>] = &[
    field!(Looks, image, "Image", Kind::Picture, "A PNG or SVG in assets/, with no gaps between its tiles"),
    field!(Play, columns, "Columns", COUNT, "How many tiles the image has across"),
    field!(Play, rows, "Rows", COUNT, "How many it has down"),
    field!(
        Play,
        size,
        "Size",
        Kind::Number(Quantity::hundredths(4.0, 100.0, "px")),
        "A tile's side in the level"
    ),
];

impl Tileset {
    pub(super) fn plain(name: Name, material: Arc<Material>) -> Self {
        Self { name, image: "".into(), columns: 1, rows: 1, size: 32.0, material, masks: Vec::new() }
    }

    pub fn count(&self) -> u16 {
        (self.columns * self.rows).min(MAX_TILE_KINDS) as u16
    }

    /// A tile past the last mask is solid all over.
    pub fn mask(&self, index: u16) -> Vec<Point> {
        self.masks.get(usize::from(index)).cloned().unwrap_or_else(full_mask)
    }

    /// A problem of the tileset as a whole, which no single key causes.
    pub(super) fn problem(&self) -> Option<UnlocatedProblem> {
        let message = if self.image.is_empty() {
            "a tileset needs an `image`"
        } else if self.columns * self.rows > MAX_TILE_KINDS {
            "the tileset has more tiles than the limit of 702"
        } else {
            return None;
        };
        Some(UnlocatedProblem::new(Code::BadPrefab, message))
    }
}

fn full_mask() -> Vec<Point> {
    Rect::between(Point::ZERO, Point::ONE).corners().into()
}

pub(super) fn read_masks(list: &Value) -> Result<Vec<Vec<Point>>, UnlocatedProblem> {
    if !matches!(list, Value::List(_)) {
        return Err(UnlocatedProblem::new(
            Code::BadValue,
            "`masks` is a list, as in `[full, none, [(0,1),(1,0),(1,1)]]`",
        ));
    }
    let read = |(index, value): (usize, &Value)| {
        read_mask(value).ok_or_else(|| {
            let rule = "must be `full`, `none`, or 3 to 16 points from (0,0) to (1,1) that enclose an area";
            UnlocatedProblem::new(
                Code::BadValue,
                format!("the mask of tile {index}, counting from 0, {rule}"),
            )
        })
    };
    list.items().iter().enumerate().map(read).collect()
}

fn read_mask(value: &Value) -> Option<Vec<Point>> {
    match value.to_word().map(|word| word.to_lowercase()).as_deref() {
        Some("full") => return Some(full_mask()),
        Some("none") => return Some(Vec::new()),
        _ => {}
    }
    let points: Vec<Point> = value.items().iter().map(Point::from_value).collect::<Option<_>>()?;
    let is_sound = points.len() <= MAX_MASK_POINTS
        && points.iter().all(|at| Rect::between(Point::ZERO, Point::ONE).contains(*at))
        && polygon::signed_area(&points) != 0.0
        && polygon::self_crossing(&points).is_none();
    is_sound.then_some(points)
}
