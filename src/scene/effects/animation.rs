//! How the pigs, the birds and the slingshot move beyond what the physics does.

use super::Effects;
use crate::runtime::game::{EntityId, Signal};
use crate::runtime::geometry::{Point, Rng};
use crate::runtime::physics::STEP_SECONDS;
use crate::scene::{CueKind, Look};

const BLINK_SECONDS: f64 = 0.16;
const FLINCH_SECONDS: f64 = 0.35;
/// In px. A pig flinches at a blow this near.
const STARTLING_DISTANCE: f64 = 110.0;
const HOP_SECONDS: f64 = 0.4;

#[derive(Clone, Copy)]
pub struct SlingMotion {
    /// Where the last bird was let go, and the share of that pull that the bands have now. They swing past 0.
    pub twang: Option<(Point, f64)>,
    /// How far the next bird has come from the line into the slingshot, up to 1.
    pub hop: f64,
}

impl Effects<'_> {
    pub(in crate::scene) fn sling_motion(self) -> SlingMotion {
        let last = |signal| self.aged().rfind(|(cue, _)| cue.kind == CueKind::Signal(signal));
        SlingMotion {
            twang: last(Signal::Launched)
                .map(|(cue, age)| (cue.at, libm::exp(-6.0 * age) * libm::cos(19.0 * age))),
            hop: last(Signal::Loaded).map_or(1.0, |(_, age)| (age / HOP_SECONDS).min(1.0)),
        }
    }

    /// `look` with the blink or the flinch of the pig that is `at` a point.
    pub(in crate::scene) fn pig_look(self, pig: EntityId, at: Point, look: Look) -> Look {
        let startled =
            self.aged().rev().take_while(|(_, age)| *age < FLINCH_SECONDS).find(|(cue, _)| match cue.kind {
                CueKind::Hit { force } => {
                    cue.subject == Some(pig) || (force > 0.3 && cue.at.distance(at) < STARTLING_DISTANCE)
                }
                CueKind::Blast { reach } => cue.at.distance(at) < reach + STARTLING_DISTANCE,
                _ => false,
            });
        if let Some((_, age)) = startled {
            let scale = 1.0 - 0.16 * (1.0 - age / FLINCH_SECONDS) * libm::cos(age * 26.0);
            return Look { has_eyes_shut: true, scale, ..look };
        }
        self.blinking(pig, look)
    }

    /// `look` with its eyes shut now and then, if it has a picture for that.
    pub(in crate::scene) fn blinking(self, id: EntityId, look: Look) -> Look {
        let Some(now) = self.now else { return look };
        // Each has its own rhythm, and blinks at the end of a beat, so that a level starts with open eyes.
        let beat = 2.2 + 2.5 * Rng(id.0.into()).uniform();
        Look { has_eyes_shut: (now * STEP_SECONDS + self.idle_seconds) % beat > beat - BLINK_SECONDS, ..look }
    }
}
