//! The buttons of the problems panel.

use super::{Document, Selection};
use crate::runtime::geometry::Point;
use crate::runtime::level::{Birds, QuickFix, StatementId};
use crate::runtime::syntax::Value;

const USUAL_PIG_HEALTH: f64 = 3.0;

impl QuickFix {
    pub fn label(self) -> &'static str {
        match self {
            Self::Delete => "Delete it",
            Self::Drop => "Drop it",
            Self::Lift(_) => "Lift it",
            Self::Separate(_) => "Move it clear",
            Self::GiveHealth => "Give it health",
            Self::AddBirds => "Add birds",
            Self::Settle => "Settle the level",
            Self::MarkMoving => "Mark it as moving",
        }
    }
}

impl Document {
    /// As one step.
    pub fn fix(&mut self, fix: QuickFix, subject: Option<StatementId>) {
        self.begin(fix.label());
        self.select(subject);
        let ids: Selection = self.selection().clone();
        match fix {
            QuickFix::Delete if ids.is_empty() => subject.into_iter().for_each(|id| self.remove(id)),
            QuickFix::Delete => self.delete_selection(),
            QuickFix::Drop => self.drop_selection(),
            QuickFix::Lift(depth) => self.move_selection(Point::NEG_Y * depth),
            QuickFix::Separate(way) => self.move_selection(way),
            QuickFix::GiveHealth => self.set_field("health", Some(&Value::Number(USUAL_PIG_HEALTH))),
            QuickFix::MarkMoving => {
                self.set_field_of(self.with_all_joined(&ids), "moves", Some(&Value::Flag(true)))
            }
            QuickFix::AddBirds => self.set_birds(Birds::default()),
            // Only a level with no errors is found to fall, so it can be run.
            QuickFix::Settle => _ = self.settle(),
        }
        self.commit();
    }
}
