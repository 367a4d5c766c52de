//! What can be wrong with a chase in particular.

use crate::runtime::game::CheckedLevel;
use crate::runtime::geometry::Rect;
use crate::runtime::level::{Diagnostic, Placed};
use crate::runtime::prefab::Role;
use crate::runtime::syntax::Code;

/// Reports the solid objects that the bug would be put inside.
pub(super) fn check(level: &CheckedLevel<'_>) -> Vec<Diagnostic> {
    let Some(bug) = level.with_role(Role::Player).next() else { return Vec::new() };
    let (at, reach) = (level.settings.view.centre(), bug.spec.reach());
    let blocks = |placed: &&Placed| {
        placed.id != bug.id && placed.spec.is_solid() && placed.spec.shape.distance(placed.pose, at) < reach
    };
    let what = "is at the centre of the view, where the bug starts each life";
    let blockers = level.placement.within(Rect::between(at, at).grown(reach)).filter(blocks);
    blockers.map(|placed| Diagnostic::of_object(placed, level.lines, Code::BlockedStart, what)).collect()
}
