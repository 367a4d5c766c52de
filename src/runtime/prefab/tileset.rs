//! An image cut into tiles, and the solid part of each.

use std::sync::Arc;

use super::{Material, Sides};
use crate::runtime::geometry::{Point, Rect, polygon};
use crate::runtime::syntax::{Code, Field, FieldType, Kind, Name, Quantity, UnlocatedProblem, Value, field};

pub const MAX_TILE_KINDS: u32 = 4096;
pub const MAX_MASK_POINTS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    pub name: Name,
    pub image: Name,
    pub columns: u32,
    pub rows: u32,
    /// A tile's side in the level, whatever it measures in the image.
    pub size: f64,
    /// In the image's pixels: around all the tiles, between two, and a tile's side. With no side, they fill the image.
    pub margin: u32,
    pub spacing: u32,
    pub cell: Option<u32>,
    pub pixelated: bool,
    pub material: Arc<Material>,
    /// The tiles that automatic painting chooses from.
    pub terrain: Vec<(u16, Sides)>,
    /// Outlines within the unit square. An empty one is not solid.
    pub(super) masks: Vec<Vec<Point>>,
}

const COUNT: Kind = Kind::Number(Quantity::whole(1.0, MAX_TILE_KINDS as f64));

const GAP: Kind = Kind::Number(Quantity::whole(0.0, 1024.0).of("px"));

/// The keys beside `material`, `masks` and `terrain`.
pub static TILESET_FIELDS: &[Field<Tileset>] = &[
    field!(Looks, image, "Image", Kind::Picture, "The sheet of tiles, in assets/"),
    field!(Play, columns, "Columns", COUNT, "How many tiles the image has across"),
    field!(Play, rows, "Rows", COUNT, "How many tiles the image has down"),
    field!(
        Play,
        size,
        "Size",
        Kind::Number(Quantity::hundredths(4.0, 512.0, "px")),
        "A tile's side in the level"
    ),
    field!(Looks, margin, "Margin", GAP, "Around the tiles in the image"),
    field!(Looks, spacing, "Spacing", GAP, "Between two tiles in the image"),
    field!(
        Looks,
        cell,
        "Cell",
        Kind::Number(Quantity::whole(1.0, 8192.0).of("px").or_none()),
        "A tile's side in the image; with none, the tiles fill it"
    ),
    field!(Looks, pixelated, "Pixelated", Kind::Flag, "Keeps pixel art sharp"),
];

impl Tileset {
    pub fn plain(name: Name, material: Arc<Material>) -> Self {
        Self {
            name,
            image: "".into(),
            columns: 1,
            rows: 1,
            size: 32.0,
            margin: 0,
            spacing: 0,
            cell: None,
            pixelated: false,
            material,
            terrain: Vec::new(),
            masks: Vec::new(),
        }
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
            "the tileset has more tiles than the limit of 4,096"
        } else {
            return None;
        };
        Some(UnlocatedProblem::new(Code::BadPrefab, message))
    }

    /// The tile that best suits a cell with terrain on `sides`, and whether it is to be mirrored.
    pub fn terrain_tile(&self, sides: Sides) -> Option<(u16, bool)> {
        let mirrored = Sides::of(|side| sides.has(8 - side));
        let marked = self.terrain.iter().filter(|(index, _)| *index < self.count());
        let choices = marked.flat_map(|&(index, marks)| {
            [(marks.distance(sides), false, index), (marks.distance(mirrored), true, index)]
        });
        choices.min().map(|(_, is_mirrored, index)| (index, is_mirrored))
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

pub fn read_mask(value: &Value) -> Option<Vec<Point>> {
    match value.to_word().map(|word| word.to_lowercase()).as_deref() {
        Some("full") => return Some(full_mask()),
        Some("none") => return Some(Vec::new()),
        _ => {}
    }
    let points: Vec<Point> = value.items().iter().map(Point::from_value).collect::<Option<_>>()?;
    let is_valid = points.len() <= MAX_MASK_POINTS
        && points.iter().all(|at| Rect::between(Point::ZERO, Point::ONE).contains(*at))
        && polygon::signed_area(&points) != 0.0
        && polygon::self_crossing(&points).is_none();
    is_valid.then_some(points)
}
