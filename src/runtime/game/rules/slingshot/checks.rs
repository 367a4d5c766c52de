//! What can be wrong with a slingshot level in particular.

use super::Sling;
use crate::runtime::game::CheckedLevel;
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::level::{Diagnostic, Placed, QuickFix, Settings, Shot};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{Role, Spec, Zone};
use crate::runtime::syntax::Code;

/// In pixels. An object nearer than this to the anchor is in the bird's way.
const SLING_ROOM: f64 = 50.0;
/// In degrees. A player counts on a full pull up to this steep.
const USUAL_ANGLES: u32 = 45;

pub(super) fn check(level: &CheckedLevel<'_>) -> Vec<Diagnostic> {
    let (settings, objects) = (level.settings, || level.placement.all());
    let pigs: Vec<_> = objects().filter(|placed| placed.spec.role == Role::Pig).collect();
    let blocks_sling = |placed: &&Placed| {
        let spec = &placed.spec;
        !spec.moves && spec.is_solid() && spec.shape.distance(placed.pose, settings.sling) < SLING_ROOM
    };
    let blockers = objects().filter(blocks_sling);
    let mut diagnostics: Vec<_> = blockers
        .map(|placed| {
            Diagnostic::of_object(placed, level.lines, Code::BlockedSlingshot, "blocks the slingshot")
        })
        .collect();

    if objects().all(|placed| placed.spec.behaviours.zone != Zone::Hazard) {
        let what = "is indestructible and cannot leave the bounds, so the level cannot be won";
        diagnostics.extend(pigs.iter().filter(|pig| is_indestructible(&pig.spec, settings)).map(|pig| {
            Diagnostic::of_object(pig, level.lines, Code::IndestructiblePig, what)
                .fixed_by(QuickFix::GiveHealth)
        }));
    }
    diagnostics.extend(long_pull(settings));
    if pigs.is_empty() {
        diagnostics.push(Diagnostic::of_level(Code::NoPigs, "the level has no pigs, so any shot wins it"));
    }
    if level.level.birds().0.is_empty() {
        diagnostics
            .push(Diagnostic::of_level(Code::NoBirds, "the level has no birds").fixed_by(QuickFix::AddBirds));
    }
    diagnostics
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
    spec.health.is_none() && spec.behaviours.fuse.is_none() && !(has_exit && can_move)
}
