//! The moves of the last attempt, as far as they name something in this one.

use super::hand::HeldPiece;
use crate::playback::Script;
use crate::player::Session;
use crate::runtime::game::Action;
use crate::runtime::geometry::Pose;
use crate::runtime::level::Move;

impl Session {
    fn earlier_moves(&self) -> impl Iterator<Item = &Move> {
        let moves = match &self.earlier {
            Some((Script::Moves { moves, .. }, _)) => Some(moves),
            _ => None,
        };
        moves.into_iter().flatten()
    }

    pub(super) fn ghost_pieces(&self) -> impl Iterator<Item = HeldPiece> {
        let world = self.game().world();
        self.earlier_moves().filter_map(|made| {
            let Move::Place { target, position, rotation, .. } = made else { return None };
            let index = world.find_piece(target)?;
            // The level may have been edited since.
            let rotation =
                rotation.filter(|_| self.is_turnable(index)).unwrap_or(world.tray()[index].home.rotation);
            Some(HeldPiece { index, pose: Pose::new((*position).into(), rotation) })
        })
    }

    /// Each with its number among the taps and cuts, from 1.
    pub(super) fn ghost_taps_and_cuts(&self) -> impl Iterator<Item = (usize, Action)> {
        let world = self.game().world();
        let actions = self.earlier_moves().filter_map(|made| match made {
            Move::Tap { target, .. } => Some(world.find_object(target).map(Action::Tap)),
            Move::Cut { target, .. } => Some(world.find_joint(target).map(Action::Cut)),
            _ => None,
        });
        (1..).zip(actions).filter_map(|(number, action)| Some((number, action?)))
    }
}
