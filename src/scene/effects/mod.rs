//! Effects. Each is worked out afresh from its cue and its age, so they rewind with a run and cannot change it.

mod animation;
mod bursts;
mod digits;
mod particles;
mod signals;
#[cfg(test)]
mod tests;

pub(super) use animation::SlingMotion;

use self::particles::Emitter;
use super::{Cue, CueKind, Cues, DrawList};
use crate::runtime::game::Game;
use crate::runtime::geometry::Pose;
use crate::runtime::physics::{STEP_SECONDS, STEPS_PER_SECOND};

/// No effect lasts longer.
pub const EFFECT_STEPS: u32 = STEPS_PER_SECOND;
/// The newest are drawn.
const MAX_CUES_DRAWN: usize = 160;

/// The effects at one moment of a run.
#[derive(Clone, Copy)]
pub struct Effects<'a> {
    cues: &'a [Cue],
    /// In steps, and between two while the game runs. `None` leaves all effects out.
    now: Option<f64>,
    /// How long the game has stood waiting for the player. Pigs go on blinking then.
    pub idle_seconds: f64,
    /// With no shake and no flashes.
    pub is_calm: bool,
    /// The place of a piece that the player has picked up again, and that is not drawn there.
    pub lifted: Option<Pose>,
}

impl<'a> Effects<'a> {
    pub const NONE: Self = Self { cues: &[], now: None, idle_seconds: 0.0, is_calm: false, lifted: None };

    /// `fraction` of the way from the step before `step` to it.
    pub fn at(cues: &'a Cues, step: u32, fraction: f64) -> Self {
        Self { cues: cues.last(EFFECT_STEPS, step), now: Some(f64::from(step) + fraction), ..Self::NONE }
    }

    /// Each cue with its age in seconds, the oldest first.
    fn aged(self) -> impl DoubleEndedIterator<Item = (&'a Cue, f64)> {
        self.cues
            .iter()
            .map(move |cue| (cue, (self.now.unwrap_or_default() - f64::from(cue.step)) * STEP_SECONDS))
    }

    /// How far a big blow has thrown the picture, in level pixels.
    pub fn shake(self) -> crate::runtime::geometry::Point {
        const SECONDS: f64 = 0.35;
        let swing = |(cue, age): (&Cue, f64)| {
            let size = match cue.kind {
                CueKind::Blast { reach } => (reach / 16.0).min(11.0),
                CueKind::Hit { force: force @ 0.75.. } => 3.5 * force,
                CueKind::Signal(crate::runtime::game::Signal::Crashed) => 6.0,
                _ => 0.0,
            };
            size * libm::pow((1.0 - age / SECONDS).max(0.0), 2.0)
        };
        let size = if self.is_calm { 0.0 } else { self.aged().map(swing).fold(0.0, f64::max) };
        let now = self.now.unwrap_or_default();
        size * crate::runtime::geometry::point(libm::sin(now * 1.9), libm::cos(now * 1.3))
    }
}

impl DrawList {
    pub(super) fn effects(&mut self, game: &Game, effects: Effects<'_>) {
        let world = game.world();
        let reach = |cue: &Cue| if let CueKind::Blast { reach } = cue.kind { reach + 200.0 } else { 300.0 };
        let mut seen: Vec<_> =
            effects.aged().filter(|(cue, _)| self.visible.grown(reach(cue)).contains(cue.at)).collect();
        seen.drain(..seen.len().saturating_sub(MAX_CUES_DRAWN));
        let (points, others): (Vec<_>, Vec<_>) =
            seen.into_iter().partition(|(cue, _)| matches!(cue.kind, CueKind::Points(_)));
        for (cue, age) in others {
            let floor =
                game.settings().ground.filter(|ground| cue.at.y < ground + 4.0).unwrap_or(f64::INFINITY);
            let mut emitter =
                Emitter { list: self, rng: cue.rng(), at: cue.at, age, gravity: world.gravity(), floor };
            let spec = cue.subject.map(|id| &*world.entity(id).spec);
            match (cue.kind, spec) {
                (CueKind::Blast { reach }, _) => emitter.blast(reach, !effects.is_calm),
                (CueKind::Hit { force }, Some(spec)) => emitter.hit(spec, force),
                (CueKind::Broke { rotation }, Some(spec)) => emitter.breakage(spec, rotation),
                (CueKind::Snapped, _) => emitter.snap(),
                (CueKind::Collected, _) => emitter.pickup(),
                (CueKind::Eaten, _) => emitter.bite(),
                (CueKind::Switched, Some(_)) => emitter.switched(),
                (CueKind::Signal(signal), _) => emitter.signal(signal, spec),
                _ => {}
            }
        }
        self.floating_points(&points, world);
    }
}
