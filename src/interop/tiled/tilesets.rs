//! A map's tilesets and pictures, and the names that they get in the project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use serde_json::Value as Json;

use super::cells::Gid;
use super::node::{self, Node};
use super::objects::outline_of;
use super::{Importer, free_name, text_value};
use crate::runtime::geometry::{Point, Rect, point, polygon};
use crate::runtime::prefab::{MAX_MASK_POINTS, MAX_TILE_KINDS, read_mask, slug};
use crate::runtime::syntax::{
    Code, FieldType as _, Name, Problem, Properties, UnlocatedProblem, Value, excerpt,
};
use crate::scene::Image;

/// One of a map's tilesets.
pub struct Sheet {
    pub first_id: u32,
    tree: Json,
    /// Its file, if it has one.
    pub path: Option<PathBuf>,
    /// What its pictures are named from.
    folder: PathBuf,
    /// The tiles that have something of their own, by id.
    tiles: BTreeMap<u32, Json>,
    /// Once a layer has used it: its tileset's name, columns and count, unless it cannot be one.
    as_tileset: Option<Option<(Name, u32, u32)>>,
}

impl Sheet {
    pub fn node(&self) -> Node<'_> {
        Node(&self.tree)
    }

    pub fn tile(&self, gid: Gid) -> Node<'_> {
        Node(self.tiles.get(&(gid.id() - self.first_id)).unwrap_or(&Json::Null))
    }

    pub fn has_collision_shapes(&self) -> bool {
        self.tiles.values().any(|tile| shapes_of(Node(tile)).next().is_some())
    }

    /// Columns and rows, in an image of `size`.
    fn grid(&self, size: Point) -> Point {
        let node = self.node();
        ((size - node.number("margin") + node.number("spacing"))
            / (node.point("tilewidth", "tileheight") + node.number("spacing")).max(Point::ONE))
        .floor()
    }
}

fn shapes_of(tile: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    tile.get("objectgroup").into_iter().flat_map(|group| group.list("objects"))
}

/// A tile's collision shapes as one outline in its pixels, and whether that is all of them and no more.
pub fn collider_of(tile: Node<'_>) -> Option<(Vec<Point>, bool)> {
    let clockwise = |mut points: Vec<Point>| {
        if polygon::signed_area(&points) < 0.0 {
            points.reverse();
        }
        points.into_iter().map(|at| at.clamp_length_max(1e6).to_array()).collect::<Vec<_>>()
    };
    let outlines: Vec<_> = shapes_of(tile).filter_map(outline_of).map(clockwise).collect();
    let joined = outlines.simplify_shape(FillRule::NonZero);
    let points: Vec<_> = joined.iter().flat_map(|shape| shape[0].iter().copied().map(Point::from)).collect();
    match &joined[..] {
        [] => None,
        [only] => Some((points, only.len() == 1 && outlines.len() == shapes_of(tile).count())),
        _ => Some((polygon::convex_hull(points), false)),
    }
}

impl Importer<'_> {
    /// A tileset or a template in a file of its own.
    pub(super) fn read_file(&self, from: Node<'_>, path: &Path) -> Result<Json, Problem> {
        let tree =
            (self.around.read)(path).and_then(|bytes| node::parse(&bytes).map_err(|problem| problem.message));
        tree.map_err(|cause| {
            from.locate(UnlocatedProblem::new(
                Code::UnreadableFile,
                format!("cannot read {}: {cause}", excerpt(&path.to_string_lossy())),
            ))
        })
    }

    pub(super) fn read_tilesets(&mut self, map: Node<'_>) -> Result<(), Problem> {
        for entry in map.list("tilesets") {
            let path = Some(entry.text("source"))
                .filter(|source| !source.is_empty())
                .map(|source| beside(&self.folder, source));
            let tree = path.as_ref().map_or(Ok(entry.0.clone()), |path| self.read_file(entry, path))?;
            let (node, name) = (Node(&tree), excerpt(Node(&tree).text("name")));
            for (is_there, what) in [
                (node.list("tiles").any(|tile| tile.get("animation").is_some()), "animations"),
                (node.get("transparentcolor").is_some(), "transparent colour"),
                (node.get("properties").is_some(), "properties"),
                (node.get("wangsets").is_some() || node.get("terraintypes").is_some(), "terrain sets"),
            ] {
                if is_there {
                    self.lose(entry, format!("the tileset {name} comes without its {what}"));
                }
            }
            let tiles = node.list("tiles").map(|tile| (tile.number("id") as u32, tile.0.clone())).collect();
            let folder = path.as_deref().and_then(Path::parent).unwrap_or(&self.folder).into();
            self.sheets.push(Sheet {
                first_id: entry.number("firstgid") as u32,
                tree,
                path,
                folder,
                tiles,
                as_tileset: None,
            });
        }
        self.sheets.sort_by_key(|sheet| sheet.first_id);
        Ok(())
    }

    pub(super) fn sheet_of(&self, gid: Gid) -> Option<usize> {
        self.sheets.partition_point(|sheet| sheet.first_id <= gid.id()).checked_sub(1)
    }

    /// Its name in the project and its size. One that the project has already is not brought again.
    pub(super) fn picture(&mut self, from: Node<'_>, path: PathBuf) -> Option<(Name, Point)> {
        if let Some((_, known)) = self.pictures.iter().find(|(known, _)| *known == path) {
            return known.clone();
        }
        let read = (self.around.read)(&path).and_then(|bytes| Ok((Image::decode(&bytes)?.size, bytes)));
        let found = read
            .map_err(|cause| {
                self.lose(
                    from,
                    format!("the picture {} is left out: {cause}", excerpt(&path.to_string_lossy())),
                )
            })
            .ok();
        let found = found.map(|(size, bytes)| {
            let (name, is_new) = self.around.art.name_for(&path, &bytes, |name| {
                self.belongings.pictures.iter().any(|(taken, _)| taken.eq_ignore_ascii_case(name))
            });
            self.belongings.pictures.extend(is_new.then(|| (name.clone(), bytes)));
            (name, size)
        });
        self.pictures.push((path, found.clone()));
        found
    }

    /// The picture of a tile object, the tile's place in it, and whether that is the whole of it.
    pub(super) fn sprite_of(&mut self, from: Node<'_>, sheet: usize, gid: Gid) -> Option<(Name, Rect, bool)> {
        let own = &self.sheets[sheet];
        let (file, is_sheet) = if own.node().text("image").is_empty() {
            (own.tile(gid).text("image"), false)
        } else {
            (own.node().text("image"), true)
        };
        let (name, size) = self.picture(from, beside(&own.folder, file))?;
        let (own, index) = (&self.sheets[sheet], f64::from(gid.id() - self.sheets[sheet].first_id));
        let (node, tile, columns) = (own.node(), own.tile(gid), own.grid(size).x.max(1.0));
        let (min, side) = if is_sheet {
            let side = node.point("tilewidth", "tileheight");
            (
                point(index % columns, (index / columns).floor()) * (side + node.number("spacing"))
                    + node.number("margin"),
                side,
            )
        } else {
            (tile.point("x", "y"), point(tile.number_or("width", size.x), tile.number_or("height", size.y)))
        };
        Some((name, Rect { min, max: min + side.max(Point::ONE) }, side == size))
    }

    /// The name, the columns and the count of the tileset that a sheet becomes.
    pub(super) fn tileset_of(&mut self, layer: Node<'_>, sheet: usize) -> Option<(Name, u32, u32)> {
        if self.sheets[sheet].as_tileset.is_none() {
            let made = self.make_tileset(layer, sheet).map_err(|cause| {
                self.lose(
                    layer,
                    format!(
                        "the tiles of {} are left out, since {cause}",
                        excerpt(self.sheets[sheet].node().text("name"))
                    ),
                )
            });
            self.sheets[sheet].as_tileset = Some(made.ok());
        }
        self.sheets[sheet].as_tileset.clone().flatten()
    }

    fn make_tileset(&mut self, layer: Node<'_>, sheet: usize) -> Result<(Name, u32, u32), &'static str> {
        let (node, side) = (self.sheets[sheet].node(), self.tile_side);
        match node.point("tilewidth", "tileheight") {
            _ if node.text("image").is_empty() => {
                return Err("it is a collection of images, which only objects can use");
            }
            size if size.x != size.y || side == 0.0 => {
                return Err("they, or the map's cells, are not square");
            }
            size if size.x != side => return Err("they are not the size of the map's cells"),
            _ if !(4.0..=512.0).contains(&side) => {
                return Err("a tile's side is outside the limits of 4 and 512 px");
            }
            _ => {}
        }
        let (image, size) = self
            .picture(layer, beside(&self.sheets[sheet].folder, node.text("image")))
            .ok_or("its picture is")?;
        let own = &self.sheets[sheet];
        let (node, grid) = (own.node(), own.grid(size));
        if grid.min_element() < 1.0 || grid.element_product() > MAX_TILE_KINDS.into() {
            return Err("it does not have from 1 to the limit of 4,096");
        }
        let (count, mut rough) = (grid.element_product() as u32, 0);
        let numbers = [
            ("columns", grid.x),
            ("rows", grid.y),
            ("size", side),
            ("cell", side),
            ("margin", node.number("margin")),
            ("spacing", node.number("spacing")),
        ];
        let numbers = numbers
            .into_iter()
            .filter(|(_, number)| *number > 0.0)
            .map(|(key, number)| (key.into(), Value::Number(number)));
        let mut fields: Properties =
            [("image".into(), text_value(&image))].into_iter().chain(numbers).collect();
        // As Tiled draws it.
        fields.set("pixelated", Value::Flag(true));
        if own.has_collision_shapes() {
            let mask = |index: u32| {
                let Some((outline, is_exact)) =
                    collider_of(own.tile(Gid(own.first_id.saturating_add(index))))
                else {
                    return Value::None;
                };
                let (mask, fits) = mask_of(&outline, side);
                rough += usize::from(!(is_exact && fits));
                mask
            };
            fields.set("masks", Value::List((0..count).map(mask).collect()));
        }
        let (title, is_offset) = (
            node.text("name").to_owned(),
            node.get("tileoffset").is_some_and(|offset| offset.point("x", "y") != Point::ZERO),
        );
        if rough > 0 {
            self.lose(layer, format!("in {}, the collision shapes of {rough} tiles are simplified to one outline within the tile", excerpt(&title)));
        }
        if is_offset {
            self.lose(layer, format!("the drawing offset of {} is left out of tile layers", excerpt(&title)));
        }
        let is_same = |name: &str| self.around.catalog.has_tileset_like(name, &fields);
        let is_new = |name: &str| {
            self.around.catalog.tileset(name).is_err()
                && self.belongings.tilesets.iter().all(|(taken, _)| **taken != *name)
        };
        let name = free_name(&slug(&title, "tiles"), |name| is_same(name) || is_new(name));
        if is_new(&name) {
            self.belongings.tilesets.push((name.clone(), fields));
        }
        Ok((name, grid.x as u32, count))
    }
}

/// Also whether the outline fitted as it was.
fn mask_of(outline: &[Point], side: f64) -> (Value, bool) {
    let unit = Rect::between(Point::ZERO, Point::ONE);
    let points: Vec<_> = outline.iter().map(|at| (*at / side * 1e4).round() / 1e4).collect();
    let inside: Vec<_> = points.iter().map(|at| at.clamp(unit.min, unit.max)).collect();
    if polygon::signed_area(&inside).abs() == 1.0 {
        return (Value::text("full"), inside == points);
    }
    let tries =
        [0.0, 0.01, 0.02, 0.05, 0.1].into_iter().map(|tolerance| polygon::simplified(&inside, tolerance));
    let mask = tries
        .filter(|points| points.len() <= MAX_MASK_POINTS)
        .map(|points| points.to_value())
        .find(|mask| read_mask(mask).is_some());
    let fits = mask.is_some() && inside == points && inside.len() <= MAX_MASK_POINTS;
    (mask.unwrap_or(Value::text("full")), fits)
}

/// A map that was saved on Windows may have backslashes.
pub fn beside(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}
