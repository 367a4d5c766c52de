//! A recorded run. It holds positions and not inputs, so that edits to the level cannot change it.

use std::sync::Arc;

use crate::runtime::game::{AnimationState, Gait, Prop};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::physics::STEP_SECONDS;
use crate::runtime::prefab::Spec;

pub const STEPS_PER_SAMPLE: u32 = 6;

#[derive(Clone)]
pub struct RecordedRun(pub Arc<[Point]>);

impl RecordedRun {
    /// `past` tells how far a point is beyond the finish.
    pub fn finishing_step(&self, past: impl Fn(Point) -> f64) -> Option<u32> {
        let index = self.0.iter().position(|at| past(*at) >= 0.0)?;
        let Some(before) = index.checked_sub(1) else { return Some(0) };
        let [from, to] = [before, index].map(|index| past(self.0[index]));
        // Samples are whole pixels, so this rounds in the player's favour.
        let fraction = ((0.5 - from) / (to - from)).min(1.0);
        Some(before as u32 * STEPS_PER_SAMPLE + (fraction * f64::from(STEPS_PER_SAMPLE)).ceil() as u32)
    }

    /// The runner at a step of the race. It stands at the track's ends.
    pub fn figure(&self, spec: &Arc<Spec>, step: u32, gravity: Point) -> Option<Prop> {
        let (last, index) = (self.0.len().checked_sub(1)?, (step / STEPS_PER_SAMPLE) as usize);
        let [before, from, to, after] =
            [index.saturating_sub(1), index, index + 1, index + 2].map(|index| self.0[index.min(last)]);
        let fraction = f64::from(step % STEPS_PER_SAMPLE) / f64::from(STEPS_PER_SAMPLE);
        // Only in the air does it speed up downwards about as fast as things fall.
        let seconds = f64::from(STEPS_PER_SAMPLE) * STEP_SECONDS;
        let acceleration = ((after - to) - (from - before)) / (2.0 * seconds * seconds);
        let is_falling = acceleration.dot(gravity) > gravity.length_squared() / 2.0;
        let gait = if step == 0 || from == to {
            Gait::Standing
        } else if is_falling {
            Gait::Airborne
        } else {
            Gait::Moving
        };
        let animation = AnimationState { gait, is_reversed: self.0[last].x < self.0[0].x, alarm: 0.0 };
        Some(Prop::Rival { spec: spec.clone(), pose: Pose::at(from.lerp(to, fraction)), animation })
    }
}
