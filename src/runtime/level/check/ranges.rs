//! The names, keys and ends of ranges.

use super::Checker;
use crate::runtime::level::range::BadRange;
use crate::runtime::level::text::Place;
use crate::runtime::level::{MAX_RANGES, Placement};
use crate::runtime::syntax::{Code, UnlocatedProblem};

impl Checker<'_> {
    pub(super) fn ranges(&mut self) {
        let (level, catalog) = (self.level, self.catalog);
        if level.ranges().next().is_none() {
            return;
        }
        for (id, _, number) in level.numbers_of_ranges(catalog, &Placement::new(level, catalog)) {
            match number {
                Ok(_) => {}
                Err(BadRange::Invalid(word, problem)) => self.report(id, Place::Word(word), problem),
                Err(BadRange::Repeated(later)) => {
                    let line = self.line_of(later);
                    let message =
                        format!("this number has another range on line {line}, and that one counts");
                    self.report(id, Place::Word(0), UnlocatedProblem::new(Code::Repeated, message));
                }
            }
        }
        if let Some((id, _)) = level.ranges().nth(MAX_RANGES) {
            let message = format!("the level has more ranges than the limit of {MAX_RANGES}");
            self.report(id, Place::Word(0), UnlocatedProblem::new(Code::Limit, message));
        }
    }
}
