//! What can be wrong with a slingshot level in particular.

use crate::runtime::game::{CheckedLevel, Sling};
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::level::{Diagnostic, Placed, QuickFix, Settings, Shot, SwitchAction, Verb};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{OnTap, Spec, Zone};
use crate::runtime::syntax::Code;

/// In pixels. An object nearer than this to the anchor is in the bird's way.
const SLING_ROOM: f64 = 50.0;
/// In degrees. A player counts on a full pull up to this steep.
const USUAL_ANGLES: u32 = 45;

pub(super) fn check_sling(level: &CheckedLevel<'_>) -> Vec<Diagnostic> {
    let blocks_sling = |placed: &&Placed| {
        let spec = &placed.spec;
        !spec.moves
            && spec.is_solid()
            && spec.starts_in_world()
            && spec.shape.distance(placed.pose, level.settings.sling) < SLING_ROOM
    };
    let blockers = level.placement.all().filter(blocks_sling);
    let warning =
        |placed| Diagnostic::of_object(placed, level.lines, Code::BlockedSlingshot, "blocks the slingshot");
    blockers.map(warning).chain(long_pull(level.settings)).collect()
}

pub(super) fn check_pigs(level: &CheckedLevel<'_>, pigs: &[&Placed]) -> Vec<Diagnostic> {
    let has_other_end = level.placement.all().any(|placed| placed.spec.behaviours.zone == Zone::Hazard)
        || level
            .level
            .rules()
            .any(|(_, rule)| matches!(rule.action(), Some(SwitchAction::Do(Verb::Destroy, _))));
    let what = "is indestructible and cannot leave the bounds, so the level cannot be won";
    let lasting = pigs.iter().filter(|pig| !has_other_end && is_indestructible(&pig.spec, level.settings));
    let warning = |pig: &&Placed| Diagnostic::of_object(pig, level.lines, Code::IndestructiblePig, what);
    lasting.map(|pig| warning(pig).fixed_by(QuickFix::GiveHealth)).collect()
}

/// A bird starts where it was pulled to, and is lost if that is in the ground or out of bounds.
fn long_pull(settings: &Settings) -> Option<Diagnostic> {
    let is_lost =
        |at: Point| !settings.bounds.0.contains(at) || settings.ground.is_some_and(|top| at.y > top);
    let start = |angle: u32| settings.sling + Sling::new(settings).pull_of(Shot::new(angle.into(), 1.0));
    // The player may be shooting either way.
    let lost_from = |side: fn(u32) -> u32| (0..=USUAL_ANGLES).find(|angle| is_lost(start(side(*angle))));
    let angle = lost_from(|angle| angle)?.max(lost_from(|angle| 180 - angle)?);
    let message = format!(
        "`sling_pull` is too long: a full pull at {angle}° starts the bird under the ground or out of bounds"
    );
    Some(Diagnostic::of_level(Code::LongPull, message))
}

fn is_indestructible(spec: &Spec, settings: &Settings) -> bool {
    let Rect { min, max } = settings.bounds.0;
    let has_exit = min.x.is_finite()
        || max.x.is_finite()
        || min.y.is_finite()
        || (max.y.is_finite() && settings.ground.is_none());
    let can_move = spec.body() == BodyKind::Dynamic
        || (spec.body() == BodyKind::Kinematic
            && (spec.velocity != Point::ZERO || !spec.behaviours.path.is_empty()));
    spec.behaviours.on_tap != OnTap::Remove
        && spec.health.is_none()
        && spec.behaviours.fuse.is_none()
        && !(has_exit && can_move)
}
