//! What a program can know of a level before it plays it.

use crate::runtime::game::CheckedLevel;
use crate::runtime::level::{Level, Placement, RuleSetName};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Code, Problem, capped};

impl Level {
    /// What cannot be read or resolved, in line order, and then what its rule set cannot be played
    /// without: `no-birds`, `no-goal`, `no-move` or `missing-piece`. Past the first hundred, one sums up the rest.
    pub fn problems(&self, catalog: &Catalog) -> Vec<Problem> {
        let mut diagnostics = self.check(catalog);
        let settings = self.settings_in(catalog);
        // Resolving every object would double the time for a large level that needs no piece.
        let may_lack = !settings.rules.definition().requirements.is_empty()
            || settings.rules == RuleSetName::Puzzle
            || self.birds().0.is_empty();
        if may_lack && !diagnostics.iter().any(|diagnostic| diagnostic.problem.is_error()) {
            let placement = Placement::new(self, catalog);
            let checked = CheckedLevel {
                level: self,
                catalog,
                settings: &settings,
                placement: &placement,
                lines: &self.line_numbers(),
            };
            let broken_rules = checked.against_its_rules().into_iter();
            diagnostics.extend(broken_rules.filter(|diagnostic| {
                matches!(
                    diagnostic.problem.code,
                    Code::NoBirds | Code::NoGoal | Code::NoMove | Code::MissingPiece
                )
            }));
        }
        capped(diagnostics.into_iter().map(|diagnostic| diagnostic.problem))
    }
}
