use crate::runtime::physics::STEPS_PER_SECOND;

/// After a stall the game slows down instead of racing to catch up.
const MAX_FRAME_SECONDS: f64 = 0.25;

/// Turns frames of any length into whole fixed steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepClock {
    owed_steps: f64,
}

impl StepClock {
    /// Counts a frame, and returns how many steps are now due.
    pub fn advance(&mut self, frame_seconds: f64, speed: f64) -> u32 {
        self.owed_steps += frame_seconds.clamp(0.0, MAX_FRAME_SECONDS) * speed * f64::from(STEPS_PER_SECOND);
        let due = self.owed_steps.floor();
        self.owed_steps -= due;
        due as u32
    }

    /// How far the clock is from the last step to the next, from 0 to 1.
    pub fn step_fraction(self) -> f64 {
        self.owed_steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_frames_add_up_to_steps() {
        let mut clock = StepClock::default();
        assert_eq!((0..128).map(|_| clock.advance(1.0 / 128.0, 1.0)).sum::<u32>(), 60);
    }

    #[test]
    fn a_stall_counts_for_a_quarter_second() {
        assert_eq!(StepClock::default().advance(10.0, 1.0), 15);
    }
}
