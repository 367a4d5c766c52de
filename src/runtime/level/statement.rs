use serde::{Deserialize, Serialize};

use super::text::Source;
use super::{Joint, Range, Row, Rule, StoredSolution};
use crate::runtime::geometry::Pose;
use crate::runtime::syntax::{Name, Properties, UnlocatedProblem, Value};

pub const MAX_BIRDS: usize = 1000;
const DEFAULT_BIRD: &str = "bird";

/// Names a statement for as long as its level is in memory, through edits and undo alike.
/// Ids sort as their statements stand in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StatementId(pub(super) u32);

impl StatementId {
    /// For tables that are kept beside the level.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a line of the file means, together with how it was written.
#[derive(Clone, Debug)]
pub struct Statement {
    pub(super) content: Content,
    pub(super) source: Source,
}

impl Statement {
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The same line with other content. It keeps its spacing and its comment.
    pub fn rewritten(&self, content: Content) -> Self {
        Self { content, source: self.source.outdated() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Object(Object),
    Birds(Birds),
    /// `@level`
    Settings(Properties),
    Joint(Box<Joint>),
    Rule(Box<Rule>),
    Solution(StoredSolution),
    /// `@vary`
    Range(Range),
    Layer(Layer),
    /// `@tiles`
    Tiles(Layer),
    Row(Row),
    /// Comments, blank lines, a spreadsheet's header, `@format 1`.
    Comment,
    /// Kept as it was written, and reported.
    Unparsed {
        problem: UnlocatedProblem,
        column: u32,
    },
}

/// A placed prefab.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub prefab: Name,
    pub pose: Pose,
    pub overrides: Properties,
}

impl Object {
    pub fn new(prefab: Name, pose: Pose) -> Self {
        Self { prefab, pose, overrides: Properties::default() }
    }

    /// Its `id`, as joints refer to it.
    pub fn id(&self) -> Option<Name> {
        Some(crate::runtime::syntax::lowercase_name(&self.overrides.get("id")?.to_word()?))
    }
}

/// A name with keys: an `@layer`, which only organises objects in the editor, or a layer of `@tiles`.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub name: Name,
    pub properties: Properties,
}

impl Layer {
    pub const SWITCHES: [&str; 2] = ["locked", "hidden"];

    pub fn is(&self, switch: &str) -> bool {
        self.properties.get(switch) == Some(&Value::Flag(true))
    }
}

/// The prefabs to shoot, first shot first.
#[derive(Clone, Debug, PartialEq)]
pub struct Birds(pub Vec<Name>);

impl Birds {
    pub fn plain(count: usize) -> Self {
        Self(vec![DEFAULT_BIRD.into(); count])
    }

    pub fn are_plain(&self) -> bool {
        self.0.iter().all(|name| &**name == DEFAULT_BIRD)
    }
}

impl Default for Birds {
    fn default() -> Self {
        Self::plain(3)
    }
}
