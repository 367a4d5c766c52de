//! The names, keys and ends of ranges.

use std::collections::BTreeMap;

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
        let (placement, mut seen) = (Placement::new(level, catalog), BTreeMap::new());
        for (id, range) in level.ranges().take(MAX_RANGES) {
            if let Err(BadRange(word, problem)) = range.number(level, catalog, &placement) {
                self.report(id, Place::Word(word), problem);
            } else if let Some(earlier) = seen.insert((&range.name, &range.key), id) {
                let message = format!(
                    "this number has another range on line {}, and that one counts",
                    self.line_of(id)
                );
                self.report(earlier, Place::Word(0), UnlocatedProblem::new(Code::Repeated, message));
            }
        }
        if let Some((id, _)) = level.ranges().nth(MAX_RANGES) {
            let message = format!("the level has more ranges than the limit of {MAX_RANGES}");
            self.report(id, Place::Word(0), UnlocatedProblem::new(Code::Limit, message));
        }
    }
}
