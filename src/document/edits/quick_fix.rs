//! The buttons of the problems panel.

use crate::document::{Document, Selection};
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::level::{Birds, Bounds, QuickFix, StatementId};
use crate::runtime::syntax::{FieldType as _, Value};

const USUAL_PIG_HEALTH: f64 = 3.0;
/// In pixels: how far the default bounds lie beyond the default view.
const BOUNDS_MARGIN: f64 = 100.0;

pub fn label_of_fix(fix: QuickFix) -> &'static str {
    match fix {
        QuickFix::Delete => "Delete it",
        QuickFix::Drop => "Drop it",
        QuickFix::Lift(_) => "Lift it",
        QuickFix::Separate(_) => "Move it clear",
        QuickFix::GiveHealth => "Give it health",
        QuickFix::AddBirds => "Add birds",
        QuickFix::WidenBounds => "Widen the bounds",
        QuickFix::Anchor(_) => "Fix its ends in place",
        QuickFix::Renumber => "Renumber the tiles",
        QuickFix::Settle => "Settle the level",
        QuickFix::MarkMoving => "Mark it as moving",
        QuickFix::FollowMovedPictures => "Use that picture",
    }
}

impl Document {
    /// As one step.
    pub fn fix(&mut self, fix: QuickFix, subject: Option<StatementId>) {
        self.begin(label_of_fix(fix));
        self.select(subject);
        let ids: Selection = self.selection().clone();
        match fix {
            QuickFix::Delete if let Some(id) = subject.filter(|_| ids.is_empty()) => self.delete([id]),
            QuickFix::Delete => self.delete_selection(),
            QuickFix::Drop => self.drop_selection(),
            QuickFix::Lift(depth) => self.move_selection(Point::NEG_Y * depth),
            QuickFix::Separate(way) => self.move_selection(way),
            QuickFix::GiveHealth => self.set_field("health", Some(&Value::Number(USUAL_PIG_HEALTH))),
            QuickFix::MarkMoving => {
                self.set_field_of(self.with_all_joined(&ids), "moves", Some(&Value::Flag(true)))
            }
            QuickFix::Renumber => self.renumber_tiles(),
            QuickFix::WidenBounds => self.widen_bounds(),
            QuickFix::Anchor(other) => {
                self.set_field_of(ids.into_iter().chain(other), "body", Some(&Value::text("static")))
            }
            QuickFix::AddBirds => self.set_birds(Birds::default()),
            // These report to the designer or need the project, so they are commands of the editor.
            QuickFix::Settle | QuickFix::FollowMovedPictures => {}
        }
        self.commit();
    }

    /// To take in the view and the selection, with the usual margin.
    fn widen_bounds(&mut self) {
        let (Bounds(old), wanted) =
            (self.settings().bounds, self.settings().view.union(self.selection_bounds()));
        let roomy = wanted.grown(BOUNDS_MARGIN);
        let min = Point::select(wanted.min.cmplt(old.min), roomy.min.floor(), old.min);
        let max = Point::select(wanted.max.cmpgt(old.max), roomy.max.ceil(), old.max);
        self.set_setting("bounds", Some(&Bounds(Rect { min, max }).to_value()));
    }
}
