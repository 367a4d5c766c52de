//! A map's tilesets, and which of their tiles it uses.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Importer;
use super::cells::Gid;
use super::files::beside;
use super::node::Node;
use super::shapes::shapes_of;
use crate::runtime::geometry::Point;
use crate::runtime::syntax::{Name, Problem, excerpt};

/// One of Tiled's tilesets.
pub struct MapTileset {
    pub node: Rc<Node>,
    /// Its own, or the one that it is embedded in.
    pub file: PathBuf,
    /// The line of the map that first needs it.
    pub line: Option<u32>,
    /// The tiles that have something of their own, by id.
    pub tiles: BTreeMap<u32, Rc<Node>>,
    pub used_by_objects: RefCell<BTreeSet<u32>>,
    pub used_by_layers: RefCell<BTreeSet<u32>>,
    /// Once a layer has used it: what it became, unless it cannot be a tileset.
    pub as_tileset: OnceCell<Option<AsTileset>>,
}

#[derive(Clone)]
pub struct AsTileset {
    pub name: Name,
    pub columns: u32,
    pub count: u32,
    pub is_solid: bool,
    pub offset: Point,
}

impl MapTileset {
    pub fn title(&self) -> String {
        format!("the tileset {}", excerpt(self.node.text("name")))
    }

    /// Whether each tile has a picture of its own.
    pub fn is_collection(&self) -> bool {
        self.node.text("image").is_empty()
    }

    pub fn tile_size(&self) -> Point {
        self.node.point("tilewidth", "tileheight")
    }

    /// How far its tiles are drawn from their places, in their own pixels.
    pub fn offset(&self) -> Point {
        self.node.child("tileoffset").map_or(Point::ZERO, |offset| offset.point("x", "y"))
    }

    /// Columns and rows, in an image of `size`.
    pub fn grid(&self, size: Point) -> Point {
        let (margin, spacing) = (self.node.number("margin"), self.node.number("spacing"));
        ((size - margin + spacing) / (self.tile_size() + spacing).max(Point::ONE)).floor()
    }
}

impl Importer<'_> {
    pub(super) fn read_tilesets(&mut self, map: &Node) -> Result<(), Problem> {
        for entry in map.list("tilesets") {
            let sheet = self.sheet(entry, entry, Path::new(""))?;
            self.first_ids.insert(entry.number("firstgid") as u32, sheet);
        }
        Ok(())
    }

    /// The tileset that `entry`, which stands in `file`, names or holds. Each is read once.
    pub(super) fn sheet(
        &mut self,
        from: &Node,
        entry: &Rc<Node>,
        file: &Path,
    ) -> Result<Rc<MapTileset>, Problem> {
        if let Some(known) = self.sheets_by_entry.get(&Rc::as_ptr(entry)) {
            return Ok(known.clone());
        }
        let sheet = if entry.text("source").is_empty() {
            self.new_sheet(from, entry.clone(), file.into())?
        } else {
            self.sheet_in_file(from, beside(file, entry.text("source")))?
        };
        self.sheets_by_entry.insert(Rc::as_ptr(entry), sheet.clone());
        Ok(sheet)
    }

    fn sheet_in_file(&mut self, from: &Node, path: PathBuf) -> Result<Rc<MapTileset>, Problem> {
        let whole = self.context.storage.resolved(&self.folder.join(&path));
        if let Some(known) = self.sheets_by_file.get(&whole) {
            return Ok(known.clone());
        }
        let sheet = self.new_sheet(from, self.read_file(from, &path)?, path)?;
        self.sheets_by_file.insert(whole, sheet.clone());
        Ok(sheet)
    }

    fn new_sheet(&mut self, from: &Node, node: Rc<Node>, file: PathBuf) -> Result<Rc<MapTileset>, Problem> {
        let mut tiles = BTreeMap::new();
        for tile in node.list("tiles") {
            for shape in shapes_of(tile) {
                self.apply_template(from, shape, &file)?;
            }
            tiles.insert(tile.number("id") as u32, tile.clone());
        }
        let sheet = Rc::new(MapTileset {
            node,
            file,
            line: from.line,
            tiles,
            used_by_objects: RefCell::default(),
            used_by_layers: RefCell::default(),
            as_tileset: OnceCell::new(),
        });
        self.sheets.push(sheet.clone());
        Ok(sheet)
    }

    /// The map's tileset that has `gid`, and its first id.
    pub(super) fn sheet_of(&self, gid: Gid) -> Option<(u32, Rc<MapTileset>)> {
        self.first_ids.range(..=gid.id()).next_back().map(|(first, sheet)| (*first, sheet.clone()))
    }
}
