//! Templates, which objects and tiles' collision shapes take their attributes from.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Importer;
use super::files::{beside, shown};
use super::node::Node;
use super::tilesets::MapTileset;
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem};

pub struct Template {
    pub path: PathBuf,
    pub node: Rc<Node>,
    /// The line of the map that first needs it.
    pub line: Option<u32>,
}

impl Importer<'_> {
    /// Lets `object`, which stands in `file`, inherit from its template, if it has one.
    pub(super) fn apply_template(
        &mut self,
        from: &Node,
        object: &Node,
        file: &Path,
    ) -> Result<Option<Rc<Template>>, Problem> {
        if object.text("template").is_empty() {
            return Ok(None);
        }
        let path = beside(file, object.text("template"));
        if !self.templates.contains_key(&path) {
            let template =
                Template { node: self.read_file(from, &path)?, path: path.clone(), line: from.line };
            self.templates.insert(path.clone(), template.into());
        }
        let template = self.templates[&path].clone();
        let Some(inherited) = template.node.child("object") else {
            let message = format!("{} is no template, since it has no object", shown(&path));
            return Err(from.locate(UnlocatedProblem::new(Code::UnreadableFile, message)));
        };
        object.inherit(inherited);
        Ok(Some(template))
    }

    /// A template numbers its tile in a tileset of its own, which the map need not name. Returns that, and
    /// its first id.
    pub(super) fn sheet_of_template(
        &mut self,
        from: &Node,
        template: &Template,
    ) -> Result<Option<(u32, Rc<MapTileset>)>, Problem> {
        let Some(entry) = template.node.child("tileset") else { return Ok(None) };
        Ok(Some((entry.number("firstgid") as u32, self.sheet(from, entry, &template.path)?)))
    }
}
