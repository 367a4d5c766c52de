//! The ranges of the open level: what they stand for, making and changing them, and their handles.

mod editing;
mod following;
mod track;

use std::cell::OnceCell;

pub use self::track::Track;
use super::Document;
use crate::level_ops::{Contacts, Variable};
use crate::runtime::level::{Content, Level, Owner, Placed, Placement, Range, StatementId};
use crate::runtime::prefab::Catalog;

/// A valid `@vary`, in the level as it is now.
pub struct LiveRange {
    pub id: StatementId,
    pub variable: Variable,
    ghosts: OnceCell<Vec<Placed>>,
}

impl LiveRange {
    pub(super) fn all(level: &Level, catalog: &Catalog, placement: &Placement) -> Vec<Self> {
        if level.ranges().next().is_none() {
            return Vec::new();
        }
        let variables = Variable::all(&Contacts::new(level, catalog, placement));
        variables.into_iter().map(|(id, variable)| Self { id, variable, ghosts: OnceCell::new() }).collect()
    }

    /// The objects that it changes, as they are at each of its ends.
    pub fn ghosts(&self, document: &Document) -> &[Placed] {
        self.ghosts.get_or_init(|| {
            let changed_at = |end: f64| {
                let level = self.variable.level_at(document.level(), document.catalog(), end);
                let changed = level.differences_from(document.level()).into_iter();
                changed
                    .filter_map(|id| Some(Placed::new(id, level.object(id)?, document.catalog())))
                    .collect::<Vec<_>>()
            };
            self.variable.ends.into_iter().flat_map(changed_at).collect()
        })
    }

    pub fn is_of_selection(&self, document: &Document) -> bool {
        self.variable.number.owner.members().iter().any(|id| document.selection().contains(id))
    }
}

impl Document {
    pub fn range(&self, id: StatementId) -> Option<&Range> {
        if let Content::Range(range) = self.level().statement(id)?.content() { Some(range) } else { None }
    }

    pub fn live_range(&self, id: StatementId) -> Option<&LiveRange> {
        self.ranges().iter().find(|range| range.id == id)
    }

    /// That of the number which `owner` has by this `word`.
    pub fn range_of(&self, owner: &Owner, word: &str) -> Option<&LiveRange> {
        let is_it = |range: &&LiveRange| {
            &*range.variable.number.word == word && range.variable.number.owner == *owner
        };
        self.ranges().iter().find(is_it)
    }
}
