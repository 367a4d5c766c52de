//! Maps from the Tiled editor, as XML or JSON.
//!
//! Both are read into the tree of the JSON form, so that one importer serves the two. The `tiled` crate reads only
//! the XML, and has no limit on what it unpacks.

mod cells;
mod depths;
mod files;
mod json;
mod layers;
mod map_layer;
mod node;
mod objects;
mod pictures;
mod shapes;
mod templates;
mod tile_layers;
mod tile_objects;
mod tilesets;
mod unread;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use self::files::is_map;
use self::node::Node;
use self::pictures::PictureSource;
use self::templates::Template;
use self::tilesets::MapTileset;
use super::imported_level;
use crate::media::DecodeError;
use crate::media::assets::Art;
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::level::{
    Bounds, Content, Dependencies, Import, Level, MAX_FILE_BYTES, ReadError, SETTING_FIELDS,
};
use crate::runtime::prefab::{Catalog, FieldTarget};
use crate::runtime::syntax::{
    Code, FieldType as _, Kind, Name, Problem, Properties, UnlocatedProblem, Value, excerpt, find_field,
};
use crate::storage::{Storage, cause_of};

/// A larger map starts with a usual view of its bottom left corner.
const LARGEST_VIEW: Point = point(2560.0, 1440.0);
const USUAL_VIEW: Point = point(1280.0, 720.0);
const BOUNDS_MARGIN: f64 = 100.0;
/// The prefab of a picture with no body.
const DECORATION: &str = "bush";

/// The project that a map is read for, and the way to the files that it names.
pub struct MapContext<'a> {
    /// Of the map.
    pub path: &'a Path,
    pub catalog: &'a Catalog,
    pub art: &'a Art,
    pub storage: &'a Storage,
    /// Told of each file that the map names.
    pub note_file: &'a dyn Fn(&Path),
}

impl MapContext<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        (self.note_file)(path);
        // A pipe would wait for a writer.
        if !self.storage.is_file(path) {
            return Err(io::Error::other("there is no such file"));
        }
        self.storage.read(path, MAX_FILE_BYTES)
    }
}

/// Why an object or a picture is left out of the level.
#[derive(Debug, thiserror::Error)]
enum LeftOut {
    #[error("{0}")]
    Unsupported(&'static str),
    #[error("{}", cause_of(.0))]
    Read(#[from] io::Error),
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error(transparent)]
    Encode(#[from] image::ImageError),
    #[error("its transparent colour cannot be taken out ({0})")]
    Transparency(image::ImageError),
}

struct Importer<'a> {
    context: &'a MapContext<'a>,
    /// Of the map.
    folder: PathBuf,
    cell_size: Point,
    /// Every tileset that has been read, a template's too.
    sheets: Vec<Rc<MapTileset>>,
    sheets_by_entry: BTreeMap<*const Node, Rc<MapTileset>>,
    sheets_by_file: BTreeMap<PathBuf, Rc<MapTileset>>,
    /// The map's own tilesets.
    first_ids: BTreeMap<u32, Rc<MapTileset>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
    /// Each picture that has been asked for, with its name in the project and its size.
    pictures: BTreeMap<PictureSource, Option<(Name, Point)>>,
    settings: Properties,
    /// What a message calls the object that placed it.
    slingshot: Option<String>,
    problems: Vec<Problem>,
    dependencies: Dependencies,
    ids: BTreeSet<Name>,
    object_layers: BTreeSet<Name>,
    tile_layers: BTreeSet<Name>,
    room_for_cells: usize,
    tiles_so_far: usize,
}

/// Takes XML or JSON, whatever the file is called.
pub fn read(bytes: &[u8], context: &MapContext<'_>) -> Result<Level, ReadError> {
    let map = &files::parse(bytes).map_err(ReadError)?;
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
        context,
        folder: context.path.parent().unwrap_or(context.path).into(),
        cell_size: tile,
        sheets: Vec::new(),
        sheets_by_entry: BTreeMap::new(),
        sheets_by_file: BTreeMap::new(),
        first_ids: BTreeMap::new(),
        templates: BTreeMap::new(),
        pictures: BTreeMap::new(),
        settings: Properties::default(),
        slingshot: None,
        problems: Vec::new(),
        dependencies: Dependencies::default(),
        ids: BTreeSet::new(),
        object_layers: BTreeSet::new(),
        tile_layers: BTreeSet::new(),
        room_for_cells: cells::MAX_CELLS,
        tiles_so_far: 0,
    };
    importer.read_tilesets(map).map_err(ReadError)?;
    importer.set_view_and_ground(extent_of(map));
    let statements = depths::stack(importer.read_layers(map).map_err(ReadError)?);
    let birds = importer.map_properties(map);
    importer.name_what_is_unread(map);
    let lines = statements.into_iter().map(|(line, content)| (line, content.plain_line()));
    let settings = (None, Content::Settings(importer.settings).plain_line());
    let import =
        Import { problems: importer.problems, dependencies: importer.dependencies, ..Import::default() };
    imported_level("From a Tiled map.", "the map", [settings].into_iter().chain(birds).chain(lines), import)
}

/// An infinite map reaches as far as its chunks do.
fn extent_of(map: &Node) -> Rect {
    fn chunks(parent: &Node) -> Rect {
        let own = parent.list("chunks").map(|chunk| {
            Rect::between(chunk.point("x", "y"), chunk.point("x", "y") + chunk.point("width", "height"))
        });
        own.chain(parent.list("layers").map(|layer| chunks(layer))).fold(Rect::NOTHING, Rect::union)
    }
    let cells = Some(chunks(map))
        .filter(|cells| !cells.is_nothing())
        .unwrap_or(Rect::between(Point::ZERO, map.point("width", "height").max(Point::ONE)));
    let tile = map.point("tilewidth", "tileheight");
    Rect { min: cells.min * tile, max: cells.max * tile }
}

impl Importer<'_> {
    /// Reports what cannot come over.
    fn lose(&mut self, node: &Node, message: String) {
        self.problems.push(node.locate(UnlocatedProblem::new(Code::Skipped, message)));
    }

    /// The ground runs along the bottom of the map.
    fn set_view_and_ground(&mut self, extent: Rect) {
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

    /// Returns the `birds` statement, if there is one, with its line in the map.
    fn map_properties(&mut self, map: &Node) -> Option<(Option<u32>, String)> {
        let (catalog, mut birds) = (self.context.catalog, None);
        for property in map.list("properties") {
            let key = property.key();
            let own = catalog.custom_field(FieldTarget::Level, &key).map(|field| field.kind());
            if let Some(kind) = own.or(find_field(SETTING_FIELDS, &key).ok().map(|field| field.kind)) {
                if let Some(value) = property.value_as(kind) {
                    self.settings.set(&key, value);
                }
            } else if key == "birds"
                && let Some(Value::Text(names)) = property.value_as(Kind::Text)
            {
                birds = Some((property.line, format!("birds {}", names.replace(char::is_control, " "))));
            }
        }
        birds
    }
}

/// `wanted`, or else that with a number: the first that `is_free`.
fn free_name(wanted: &str, is_free: impl Fn(&str) -> bool) -> Name {
    let names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}-{number}")));
    names.into_iter().find(|name| is_free(name)).unwrap_or_default().into()
}
