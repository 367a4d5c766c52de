//! The buttons of the problems panel.

use super::{Document, Selection};
use crate::runtime::geometry::Point;
use crate::runtime::level::{Birds, Mend, StatementId};
use crate::runtime::syntax::Value;

const USUAL_PIG_HEALTH: f64 = 3.0;

impl Mend {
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
    pub fn mend(&mut self, mend: Mend, subject: Option<StatementId>) {
        self.begin(mend.label());
        self.select(subject);
        let ids: Selection = self.selection().clone();
        match mend {
            Mend::Delete if ids.is_empty() => subject.into_iter().for_each(|id| self.remove(id)),
            Mend::Delete => self.delete_selection(),
            Mend::Drop => self.drop_selection(),
            Mend::Lift(depth) => self.move_selection(Point::NEG_Y * depth),
            Mend::Separate(way) => self.move_selection(way),
            Mend::GiveHealth => self.set_field("health", Some(&Value::Number(USUAL_PIG_HEALTH))),
            Mend::MarkMoving => {
                self.set_field_of(self.with_all_joined(&ids), "moves", Some(&Value::Flag(true)))
            }
            Mend::AddBirds => self.set_birds(Birds::default()),
            // Only a level with no errors is found to fall, so it can be run.
            Mend::Settle => _ = self.settle(),
        }
        self.commit();
    }
}
