//! Maps from the Tiled editor, as `.tmx` or `.tmj`.
//!
//! Both are read into the tree of the JSON form, so that one importer serves the two. The `tiled` crate reads only
//! the XML, and has no limit on what it unpacks.

mod cells;
mod layers;
mod node;
mod objects;

mod tilesets;
mod xml;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::node::Node;
use self::tilesets::Sheet;
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::level::{Belongings, Bounds, Content, Import, Level, ReadError, SETTING_FIELDS};
use crate::runtime::prefab::{Catalog, FieldTarget};
use crate::runtime::syntax::{
    Code, FieldType as _, Name, Problem, Properties, UnlocatedProblem, Value, capped, excerpt, find_field,
};
use crate::scene::Art;

/// A larger map starts with a usual view of its bottom left corner.
const LARGEST_VIEW: Point = point(2560.0, 1440.0);
const USUAL_VIEW: Point = point(1280.0, 720.0);
const BOUNDS_MARGIN: f64 = 100.0;

/// The project that a map is read for, and the way to the files that it names.
pub struct Surroundings<'a> {
    pub catalog: &'a Catalog,
    pub art: &'a Art,
    /// The error is the cause.
    pub read: &'a dyn Fn(&Path) -> Result<Vec<u8>, String>,
}

struct Importer<'a> {
    around: &'a Surroundings<'a>,
    /// Of the map.
    folder: PathBuf,
    tile_side: f64,
    /// In the order of their first ids.
    sheets: Vec<Sheet>,
    settings: Properties,
    /// Each with the map's line.
    statements: Vec<(u32, String)>,
    problems: Vec<Problem>,
    belongings: Belongings,
    /// Each picture that has been asked for, with its name in the project and its size.
    pictures: Vec<(PathBuf, Option<(Name, Point)>)>,
    ids: BTreeSet<Name>,
    tile_layers: BTreeSet<Name>,
    tiles_so_far: usize,
}

pub fn read(path: &Path, bytes: &[u8], around: &Surroundings<'_>) -> Result<Level, ReadError> {
    let tree = node::parse(bytes).map_err(ReadError)?;
    let map = Node(&tree);
    let refuse =
        |message: String| Err(ReadError(map.locate(UnlocatedProblem::new(Code::UnreadableFile, message))));
    let tile = map.point("tilewidth", "tileheight");
    match map.text("orientation") {
        "" => return refuse("this is not a Tiled map, since it has no orientation".into()),
        "orthogonal" if tile.min_element() > 0.0 => {}
        "orthogonal" => return refuse("the map's tiles have no size".into()),
        other => {
            return refuse(format!("this map is {}, and Topple reads only orthogonal ones", excerpt(other)));
        }
    }
    let mut importer = Importer {
        around,
        folder: path.parent().unwrap_or(path).into(),
        tile_side: if tile.x == tile.y { tile.x } else { 0.0 },
        sheets: Vec::new(),
        settings: Properties::default(),
        statements: Vec::new(),
        problems: Vec::new(),
        belongings: Belongings::default(),
        pictures: Vec::new(),
        ids: BTreeSet::new(),
        tile_layers: BTreeSet::new(),
        tiles_so_far: 0,
    };
    importer.read_tilesets(map).map_err(ReadError)?;
    importer.stage(extent_of(map));
    importer.read_layers(map).map_err(ReadError)?;
    importer.map_properties(map);
    importer.finish()
}

/// An infinite map reaches as far as its chunks do.
fn extent_of(map: Node<'_>) -> Rect {
    fn chunks(parent: Node<'_>) -> Rect {
        let own = parent.list("chunks").map(|chunk| {
            Rect::between(chunk.point("x", "y"), chunk.point("x", "y") + chunk.point("width", "height"))
        });
        own.chain(parent.list("layers").map(chunks)).fold(Rect::NOTHING, Rect::union)
    }
    let cells = Some(chunks(map))
        .filter(|cells| !cells.is_nothing())
        .unwrap_or(Rect::between(Point::ZERO, map.point("width", "height").max(Point::ONE)));
    let tile = map.point("tilewidth", "tileheight");
    Rect { min: cells.min * tile, max: cells.max * tile }
}

impl Importer<'_> {
    /// Reports what cannot come over.
    fn lose(&mut self, node: Node<'_>, message: String) {
        self.problems.push(node.locate(UnlocatedProblem::new(Code::Skipped, message)));
    }

    fn add(&mut self, node: Node<'_>, content: &Content) {
        self.statements.push((node.line().unwrap_or(1), content.plain_line()));
    }

    /// The ground runs along the bottom of the map.
    fn stage(&mut self, extent: Rect) {
        let size = if extent.size().cmple(LARGEST_VIEW).all() { extent.size() } else { USUAL_VIEW };
        let view = Rect::between(
            point(extent.min.x, extent.max.y - size.y),
            point(extent.min.x + size.x, extent.max.y),
        );
        let bounds = Rect { min: point(extent.min.x, f64::NEG_INFINITY), ..extent }.grown(BOUNDS_MARGIN);
        let sling = point(view.min.x + (0.17 * size.x).round().min(220.0), extent.max.y - 120.0);
        for (key, value) in [
            ("view", view.to_value()),
            ("bounds", Bounds(bounds).to_value()),
            ("ground", extent.max.y.to_value()),
            ("sling", sling.to_value()),
        ] {
            self.settings.set(key, value);
        }
    }

    fn map_properties(&mut self, map: Node<'_>) {
        let catalog = self.around.catalog;
        for property in map.list("properties") {
            let key = property.text("name").trim().to_lowercase();
            let own = catalog.custom_field(FieldTarget::Level, &key).map(|field| field.kind());
            match own.or(find_field(SETTING_FIELDS, &key).ok().map(|field| field.kind)) {
                Some(kind) => self.settings.set(&key, property.value_as(kind)),
                None if key == "birds" => {
                    let birds =
                        property.value_as(crate::runtime::syntax::Kind::Text).to_word().unwrap_or_default();
                    self.statements.insert(
                        0,
                        (
                            property.line().unwrap_or(1),
                            format!("birds {}", birds.replace(char::is_control, " ")),
                        ),
                    );
                }
                None => self.lose(
                    property,
                    format!("the map's property {} is no setting, and is left out", excerpt(&key)),
                ),
            }
        }
        if !map.text("backgroundcolor").is_empty() {
            self.lose(map, "the map's background colour is left out".into());
        }
    }

    fn finish(self) -> Result<Level, ReadError> {
        let notes = capped(self.problems.clone()).into_iter().map(|problem| match problem.line {
            Some(line) => format!("# Line {line} of the map: {}", problem.message),
            None => format!("# {}", problem.message),
        });
        let top = ["# From a Tiled map.".into()]
            .into_iter()
            .chain(notes)
            .chain([Content::Settings(self.settings).plain_line()]);
        let all = top.map(|text: String| (1, text.replace(char::is_control, " "))).chain(self.statements);
        let (lines, text): (Vec<u32>, String) = all.map(|(line, text)| (line, text + "\n")).unzip();
        let mut level = Level::parse(text.as_bytes())?;
        level.import = Some(Arc::new(Import {
            problems: self.problems,
            lines,
            fork: None,
            belongings: self.belongings,
        }));
        Ok(level)
    }
}

/// `wanted`, or else that with a number: the first that `is_free`.
fn free_name(wanted: &str, is_free: impl Fn(&str) -> bool) -> Name {
    let names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}-{number}")));
    names.into_iter().find(|name| is_free(name)).unwrap_or_default().into()
}

fn text_value(name: &Name) -> Value {
    Value::Text(name.clone())
}
