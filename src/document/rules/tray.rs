//! The player's moves: what lies in the tray, and what can be tapped or cut.

use crate::document::{Document, Selection};
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::level::{Placed, RuleSetName, Start, StatementId};
use crate::runtime::prefab::{FieldTarget, OnTap};
use crate::runtime::syntax::{FieldType as _, Value, counted};

// In level pixels.
const FRAME_MARGIN: f64 = 16.0;
const PIECE_GAP: f64 = 24.0;
const ABOVE_VIEW: f64 = 48.0;

impl Document {
    fn tray_pieces(&self) -> impl Iterator<Item = &Placed> {
        self.playable_pieces().filter(|placed| placed.spec.behaviours.tray)
    }

    /// Around the pieces that stand outside the player's view.
    pub fn tray_frame(&self) -> Option<Rect> {
        let outside = self.tray_pieces().filter(|placed| !placed.bounds.intersects(self.settings().view));
        outside.map(|placed| placed.bounds.grown(FRAME_MARGIN)).reduce(Rect::union)
    }

    /// Whether the player has a move other than a shot.
    pub fn has_other_moves(&self) -> bool {
        self.playable_pieces().next().is_some() || self.level().joints().any(|(_, joint)| joint.options().cut)
    }

    /// Moves the selection to the end of the tray, or back into the player's view.
    pub fn set_in_tray(&mut self, is_in: bool) {
        let (view, was_empty) = (self.settings().view, self.tray_pieces().next().is_none());
        let changing = self.selected().filter(|placed| placed.spec.behaviours.tray != is_in);
        let pieces: Vec<Placed> = changing.cloned().collect();
        let start = point(view.min.x + FRAME_MARGIN, view.min.y - ABOVE_VIEW);
        let mut corner =
            self.tray_frame().map_or(start, |frame| frame.max - FRAME_MARGIN + Point::X * PIECE_GAP);
        let all = pieces.iter().fold(Rect::NOTHING, |all, placed| all.union(placed.bounds));
        for placed in &pieces {
            // A move starts from what the object was when the gesture began, so it comes first.
            let way = match is_in {
                true => corner - point(placed.bounds.min.x, placed.bounds.max.y),
                false if all.intersects(view) => Point::ZERO,
                false => view.centre() - all.centre(),
            };
            corner.x += placed.bounds.size().x + PIECE_GAP;
            if !self.catalog().owns_key(FieldTarget::Object, "tray") {
                self.move_by(&Selection::from([placed.id]), way.round());
            }
            if !self.amend(placed.id, "tray", Some(Value::Flag(is_in))) {
                return;
            }
        }
        if is_in {
            self.unjoin_selection();
        }
        if was_empty != self.tray_pieces().next().is_none() {
            self.wait_for_tray(is_in);
        }
    }

    fn unjoin_selection(&mut self) {
        let joints: Vec<_> = self.selected_joints().map(|(id, _)| id).collect();
        if !joints.is_empty() {
            self.remark(format!(
                "Removed {}, since a tray piece can have none.",
                counted(joints.len(), "joint")
            ));
            self.delete(joints);
        }
    }

    /// A puzzle of pieces alone would be over before the player had placed one.
    fn wait_for_tray(&mut self, has_pieces: bool) {
        if self.catalog().owns_key(FieldTarget::Level, "start") {
            return;
        }
        let is_puzzle = self.settings().rules == RuleSetName::Puzzle && !self.has_birds();
        if !has_pieces && self.settings().start == Start::AfterMoves {
            self.set_setting("start", None);
        } else if has_pieces && is_puzzle && !self.has_setting("start") {
            self.set_setting("start", Some(&Start::AfterMoves.to_value()));
            self.remark("The world now waits until the pieces are placed. The level's Start changes that.");
        }
    }

    /// Lets a tap remove the selected objects, or do nothing to them.
    pub fn set_tappable(&mut self, is_on: bool) {
        for id in self.selection().clone() {
            self.amend(id, "on_tap", Some(if is_on { OnTap::Remove } else { OnTap::Off }.to_value()));
        }
    }

    pub fn can_be_cut(&self, joints: &[StatementId]) -> bool {
        !joints.is_empty() && joints.iter().all(|id| self.joint(*id).is_some_and(|joint| joint.options().cut))
    }

    pub fn set_cuttable(&mut self, joints: &[StatementId], is_on: bool) {
        for id in joints {
            self.set_joint_option(*id, "cut", Some(Value::Flag(is_on)));
        }
    }
}
