//! The files that a map is made of: itself, and the tilesets and templates that it names.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::node::Node;
use super::{Importer, json, xml};
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem, decode_unicode, first_conflict, printable};
use crate::storage::{cause_of, with_slashes};

/// No real path is longer.
const MAX_SHOWN_CHARS: usize = 4096;

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// Whether a file whose name does not tell, such as a `.json` or an `.xml`, is a Tiled map.
pub fn is_map(bytes: &[u8]) -> bool {
    decode_unicode(bytes)
        .is_some_and(|text| if is_xml(&text) { xml::is_map(&text) } else { json::is_map(&text) })
}

/// A map, a tileset or a template, in either form.
pub fn parse(bytes: &[u8]) -> Result<Node, Problem> {
    let unreadable = |message: String| UnlocatedProblem::new(Code::UnreadableFile, message);
    let text = decode_unicode(bytes)
        .ok_or_else(|| unreadable("this is not text in UTF-8; save it as that".into()).of_whole_file())?;
    let parsed = if is_xml(&text) {
        xml::parse(&text).map_err(|error| {
            unreadable(printable(&format!("this is not well-formed XML: {error}")))
                .at(error.pos().row, error.pos().col)
        })
    } else {
        json::parse(&text).map_err(|error| {
            unreadable(format!("this is neither XML nor valid JSON: {error}"))
                .at(error.line().max(1) as u32, error.column().max(1) as u32)
        })
    };
    parsed.map_err(|problem| first_conflict(&text).unwrap_or(problem))
}

/// The path of what `file` calls `name`. All such paths start from the map's folder, so that a message
/// says nothing of where that is. A map that was saved on Windows may have backslashes.
pub fn beside(file: &Path, name: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(name.replace('\\', "/"))
}

/// The whole of a path, in backticks.
pub fn shown(path: &Path) -> String {
    format!("`{}`", printable(&with_slashes(path).chars().take(MAX_SHOWN_CHARS).collect::<String>()))
}

impl Importer<'_> {
    pub(super) fn bytes_of(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        self.context.read(&self.folder.join(path))
    }

    /// A tileset or a template in a file of its own. `from` is the part of the map that needs it.
    pub(super) fn read_file(&self, from: &Node, path: &Path) -> Result<Rc<Node>, Problem> {
        let unreadable = |cause: String| {
            let message = format!("cannot read {}: {cause}", shown(path));
            from.locate(UnlocatedProblem::new(Code::UnreadableFile, message))
        };
        let bytes = self.bytes_of(path).map_err(|error| unreadable(cause_of(&error)))?;
        parse(&bytes).map(Rc::new).map_err(|problem| unreadable(problem.message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::publish::json::level_to_json;
    use crate::runtime::prefab::Catalog;
    use crate::testing::{HUT, level};

    #[test]
    fn a_map_is_told_from_other_json_and_xml() {
        let json = include_str!("../../../tests/data/tiled/csv.tmj");
        let xml = include_str!("../../../tests/data/tiled/csv.tmx");
        for map in [json, xml, &format!("\u{FEFF}{json}"), &json[..json.len() / 3]] {
            assert!(is_map(map.as_bytes()), "{map}");
        }
        let tileset = r#"{ "tilewidth": 32, "grid": { "orientation": "orthogonal" } }"#;
        for other in
            [tileset, include_str!("../../../tests/data/tiled/a.tsx"), "<Level>", "<map/>", "[]", HUT, ""]
        {
            assert!(!is_map(other.as_bytes()), "{other}");
        }
        let tiles = level("@tiles far\n@row 1 1 a layer=far");
        assert!(!is_map(&level_to_json(&tiles, &Catalog::built_in(), &|_, _| None).unwrap()));
    }
}
