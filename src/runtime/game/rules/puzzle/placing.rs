//! Whether there is room for a piece.

use super::{Puzzle, Refusal};
use crate::runtime::game::World;
use crate::runtime::geometry::{Convex, Pose, Rect};
use crate::runtime::level::Start;
use crate::runtime::prefab::{Spec, Zone};

/// In pixels: how far a piece may reach into something, or out of the view. A hand cannot lay it exactly flush.
pub const SLACK: f64 = 1.0;

impl Puzzle {
    /// Whether a piece of the tray can be placed, or placed anew, wherever there is room for it.
    pub fn can_place(&self, index: usize) -> bool {
        let has_move = self.settings.start == Start::AtOnce && self.other_moves_left() != Some(0);
        let is_free = |placement: &Option<Pose>| self.stands_still || (has_move && placement.is_none());
        self.ending.is_none() && self.placements.get(index).is_some_and(is_free)
    }

    /// Whether a piece that is placed now could still be moved.
    pub fn can_move_again(&self, index: usize) -> bool {
        let is_placed = self.placements.get(index).is_some_and(Option::is_some);
        self.stands_still && (is_placed || self.other_moves_left() != Some(1))
    }
}

/// For a piece of the tray, among the world's bodies and the other pieces that wait for its start.
pub(super) fn check_room(
    world: &World,
    view: Rect,
    (index, pose): (usize, Pose),
    waiting: impl Iterator<Item = (usize, Pose)>,
) -> Result<(), Refusal> {
    let spec = &world.tray()[index].spec;
    let (bounds, parts) = (spec.shape.bounds(pose), Convex::parts_of(&spec.shape, pose));
    if !(view.grown(SLACK).contains(bounds.min) && view.grown(SLACK).contains(bounds.max)) {
        return Err(Refusal::OutOfView);
    }
    let overlaps_part = |other: &Convex| {
        other.bounds().intersects(bounds) && parts.iter().any(|part| part.separation(other).gap < -SLACK)
    };
    let overlaps = |other: &Spec, pose: Pose| {
        other.shape.bounds(pose).intersects(bounds)
            && Convex::parts_of(&other.shape, pose).iter().any(overlaps_part)
    };
    let blocks = |other: &Spec, pose: Pose| other.is_solid() && overlaps(other, pose);
    // The physics finds what is near only once it has stepped, and a piece may come before that.
    let bodies = || world.physics().bodies().map(|body| (body, &*world.entity(body.entity_id()).spec));
    let mut keep_outs = bodies().filter(|(_, other)| other.behaviours.zone == Zone::KeepOut);
    if keep_outs
        .any(|(zone, other)| world.zone_acts_on(zone.entity_id(), spec) && overlaps(other, zone.pose()))
    {
        return Err(Refusal::KeptOut);
    }
    let mut waiting = waiting.map(|(other, pose)| (&world.tray()[other].spec, pose));
    if bodies().any(|(body, other)| blocks(other, body.pose()))
        || waiting.any(|(other, pose)| blocks(other, pose))
    {
        return Err(Refusal::Overlaps);
    }
    Ok(())
}
