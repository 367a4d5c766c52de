//! The attempt that is being played.

use super::Recorder;
use crate::playback::playtest::{Attempt, Label, MAX_ATTEMPT_STEPS};
use crate::playback::{LevelRef, Timeline};
use crate::runtime::game::{Action, Outcome};
use crate::runtime::physics::STEPS_PER_SECOND;

/// An attempt is stored this often while it goes on, since a tab can close at any time.
const KEEPING_STEPS: u32 = 3 * STEPS_PER_SECOND;

pub struct AttemptInPlay {
    pub level: LevelRef,
    /// It gets one once the tester has done something.
    label: Option<Label>,
    seconds: f64,
    /// The window's clock at the last frame, unless that was in a pause.
    seen_at: Option<f64>,
    /// The steps and the moves made when it was last stored.
    kept: Option<(u32, u32)>,
    is_over: bool,
}

impl AttemptInPlay {
    pub fn new(level: LevelRef) -> Self {
        Self { level, label: None, seconds: 0.0, seen_at: None, kept: None, is_over: false }
    }

    /// Call in each frame.
    pub fn follow(&mut self, recorder: &mut Recorder, timeline: &Timeline, now: f64, is_paused: bool) {
        // Frames come only when something changes, so the time since the last one is as that one left it.
        self.seconds += self.seen_at.map_or(0.0, |since| now - since);
        self.seen_at = (!is_paused).then_some(now);
        let game = timeline.game();
        let is_stale = |(steps, moves)| game.steps() >= steps + KEEPING_STEPS || moves != game.moves_made();
        if self.kept.is_none_or(is_stale) || game.outcome() != Outcome::Playing {
            self.keep(recorder, timeline);
        }
    }

    pub fn stop_clock(&mut self) {
        self.seen_at = None;
    }

    pub fn keep(&mut self, recorder: &mut Recorder, timeline: &Timeline) {
        let game = timeline.game();
        let has_ended = game.outcome() != Outcome::Playing;
        // A look at a level is no try at it.
        let has_begun = match game.settings().rules.takes_moves() {
            true => timeline.actions().iter().any(|(_, action)| action.is_move() || *action == Action::Go),
            false => game.steps() >= STEPS_PER_SECOND,
        };
        if self.is_over || !(has_begun || has_ended) || game.steps() > MAX_ATTEMPT_STEPS {
            return;
        }
        let label = self.label.get_or_insert_with(|| recorder.label(self.level.clone()));
        recorder.keep(Attempt::of(label.clone(), timeline, self.seconds));
        (self.kept, self.is_over) = (Some((game.steps(), game.moves_made())), has_ended);
    }
}
