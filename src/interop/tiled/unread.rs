//! Names whatever the import has not read, so that nothing of a map is lost in silence, whichever version of
//! Tiled wrote it.

use std::collections::BTreeMap;

use super::Importer;
use super::files::shown;
use super::node::{Attribute, Data, Node, title_of};
use super::tilesets::MapTileset;
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem, excerpt};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Map,
    Layer,
    Object,
    Tileset,
    Tile,
    /// A tile's group of collision shapes.
    Collisions,
    Template,
    Other,
}

impl Part {
    /// The attributes that lose nothing by going unread: Tiled's bookkeeping and its aids to editing, what
    /// follows from the rest, and what is read wherever it has an effect.
    fn needless(self) -> &'static str {
        match self {
            Self::Map => {
                "type version tiledversion nextlayerid nextobjectid compressionlevel editorsettings infinite \
                 renderorder hexsidelength staggeraxis staggerindex propertytypes"
            }
            Self::Layer => {
                "id color width height startx starty encoding compression imagewidth imageheight propertytypes"
            }
            Self::Object => "id propertytypes",
            Self::Tileset => {
                "type version tiledversion editorsettings backgroundcolor grid transformations tilecount columns \
                 imagewidth imageheight tilewidth tileheight margin spacing objectalignment tilerendersize \
                 propertytypes tilepropertytypes"
            }
            Self::Tile => "probability imagewidth imageheight",
            Self::Collisions => "type id name color draworder locked width height propertytypes",
            Self::Template => "type tileset",
            Self::Other => "",
        }
    }
}

/// Whether leaving `key` out would say the same. Tiled's JSON spells out many defaults.
fn is_default(key: &str, attribute: &Attribute) -> bool {
    match (key, &attribute.data) {
        (_, Data::Child(_)) => false,
        (_, Data::List(items)) => items.is_empty(),
        ("visible" | "opacity" | "parallaxx" | "parallaxy", _) => attribute.number() == Some(1.0),
        ("mode", Data::Text(text)) => text == "normal",
        ("fillmode", Data::Text(text)) => text == "stretch",
        ("tintcolor", Data::Text(text)) => text.chars().all(|c| "#fF".contains(c)),
        (_, Data::Text(text)) => text.trim().is_empty() || attribute.number() == Some(0.0),
    }
}

/// The part of a map that an attribute is in.
#[derive(Clone)]
struct Location {
    part: Part,
    title: String,
    /// In the map.
    line: Option<u32>,
    /// Whether the lines of its nodes are the map's.
    is_in_map: bool,
}

/// The first that has something, and how many more do.
struct Loss {
    what: String,
    title: String,
    line: Option<u32>,
    more: usize,
}

/// The objects of a layer, or the tiles of a tileset, share one warning for each thing that they lose.
#[derive(Default)]
struct Losses {
    all: Vec<Loss>,
    places: BTreeMap<(String, Part, String), usize>,
}

impl Losses {
    /// `scope` is the title of the layer or tileset that `node` is in.
    fn gather(&mut self, node: &Node, location: &Location, scope: &str) {
        for (key, attribute) in node.attributes() {
            if key == "properties" && matches!(attribute.data, Data::List(_)) {
                for property in attribute.children().iter().filter(|property| !property.is_read("value")) {
                    let line = property.line.filter(|_| location.is_in_map).or(location.line);
                    self.add(format!("property {}", excerpt(property.peek("name"))), location, line, scope);
                }
            } else if !attribute.is_read.get() {
                if !is_default(key, attribute)
                    && !location.part.needless().split(' ').any(|known| known == key)
                {
                    self.add(excerpt(key), location, location.line, scope);
                }
            } else if key != "tilesets" && key != "tileset" {
                for child in attribute.children() {
                    let inner = location.of_child(key, child);
                    self.gather(child, &inner, if inner.part == Part::Layer { &inner.title } else { scope });
                }
            }
        }
    }

    fn add(&mut self, what: String, location: &Location, line: Option<u32>, scope: &str) {
        let place = *self.places.entry((scope.into(), location.part, what.clone())).or_insert(self.all.len());
        match self.all.get_mut(place) {
            Some(loss) => loss.more += 1,
            None => self.all.push(Loss { what, title: location.title.clone(), line, more: 0 }),
        }
    }

    fn problems(self) -> impl Iterator<Item = Problem> {
        self.all.into_iter().map(|Loss { what, title, line, more }| {
            let others = if more == 0 { String::new() } else { format!(", and of {more} more,") };
            let message = format!("the {what} of {title}{others} is left out");
            UnlocatedProblem::new(Code::Skipped, message).on_line(line)
        })
    }
}

impl Location {
    fn of_child(&self, key: &str, child: &Node) -> Self {
        let (part, title) = match (self.part, key) {
            (_, "layers") => (Part::Layer, format!("the layer {}", excerpt(child.peek("name")))),
            (Part::Layer, "objects") => (Part::Object, title_of(child)),
            (Part::Template, "object") => (Part::Object, self.title.clone()),
            (Part::Collisions, "objects") => (Part::Object, self.title.clone()),
            (_, "tiles") => (Part::Tile, format!("tile {} in {}", child.number("id"), self.title)),
            (Part::Tile, "objectgroup") => (Part::Collisions, format!("a collision shape of {}", self.title)),
            _ => (Part::Other, self.title.clone()),
        };
        Self {
            part,
            title,
            line: child.line.filter(|_| self.is_in_map).or(self.line),
            is_in_map: self.is_in_map,
        }
    }
}

impl Importer<'_> {
    pub(super) fn name_what_is_unread(&mut self, map: &Node) {
        let mut losses = Losses::default();
        losses.gather(
            map,
            &Location { part: Part::Map, title: "the map".into(), line: map.line, is_in_map: true },
            "",
        );
        for sheet in &self.sheets {
            if sheet.used_by_objects.borrow().is_empty() {
                match sheet.as_tileset.get() {
                    Some(Some(_)) => {}
                    // Its layers have said why.
                    Some(None) => continue,
                    None => {
                        let message =
                            format!("{} is left out, since nothing in the map uses it", sheet.title());
                        self.problems.push(UnlocatedProblem::new(Code::Skipped, message).on_line(sheet.line));
                        continue;
                    }
                }
            }
            settle_tiles(sheet);
            let is_in_map = sheet.file.as_os_str().is_empty();
            let location =
                Location { part: Part::Tileset, title: sheet.title(), line: sheet.line, is_in_map };
            losses.gather(&sheet.node, &location, &location.title);
        }
        for template in self.templates.values() {
            let title = format!("the template {}", shown(&template.path));
            let location = Location { part: Part::Template, title, line: template.line, is_in_map: false };
            losses.gather(&template.node, &location, &location.title);
        }
        self.problems.extend(losses.problems());
    }
}

/// Leaves unread just what the tiles that come over have lost.
fn settle_tiles(sheet: &MapTileset) {
    let is_brought_whole = matches!(sheet.as_tileset.get(), Some(Some(_)));
    if is_brought_whole && sheet.used_by_objects.borrow().is_empty() {
        // A square tile fills a square cell in any mode.
        sheet.node.set_read("fillmode", true);
    }
    for (index, tile) in &sheet.tiles {
        if sheet.used_by_layers.borrow().contains(index) {
            // An object may have read these, but a cell cannot hold them.
            for key in ["class", "type", "properties"] {
                tile.set_read(key, false);
            }
        } else if !is_brought_whole && !sheet.used_by_objects.borrow().contains(index) {
            tile.dismiss();
        }
    }
}
