use super::{Timeline, replay_step, step_cost};
use crate::runtime::game::{EntityId, Game};

/// How much simulation one call of [`Tracker::catch_up`] may do, so that it fits in a frame.
const COST_PER_CALL: usize = 4000;

#[derive(Clone, Copy, Debug)]
pub struct BodySample {
    /// In px/s.
    pub speed: f32,
    pub health: Option<f32>,
    is_moving: bool,
}

/// One body's history. Keeping every body's would not fit in memory, so the run is played again
/// for the one that is asked about.
pub struct Tracker {
    pub body: EntityId,
    /// Indexed by step; `None` where the body is not in the world.
    pub readings: Vec<Option<BodySample>>,
    game: Game,
    applied: usize,
    branch: u32,
}

impl Tracker {
    pub fn new(timeline: &Timeline, body: EntityId) -> Self {
        let mut tracker = Self {
            body,
            readings: Vec::new(),
            game: timeline.start().clone(),
            applied: 0,
            branch: timeline.branch,
        };
        tracker.read();
        tracker
    }

    /// Works towards the timeline's end, and returns whether it is there.
    pub fn catch_up(&mut self, timeline: &Timeline) -> bool {
        if self.branch != timeline.branch {
            *self = Self::new(timeline, self.body);
        }
        let mut cost = 0;
        while self.game.steps() < timeline.end() && cost < COST_PER_CALL {
            replay_step(&mut self.game, &timeline.actions, &mut self.applied);
            cost += step_cost(&self.game);
            self.read();
        }
        self.game.steps() == timeline.end()
    }

    fn read(&mut self) {
        let world = self.game.world();
        self.readings.push(world.body(self.body).map(|body| BodySample {
            speed: body.velocity().length() as f32,
            health: world.entity(self.body).health.map(|health| health as f32),
            is_moving: body.is_moving(),
        }));
    }

    /// For how many steps the body had been at rest by `step`; `None` until that is worked out.
    pub fn steps_at_rest(&self, step: u32) -> Option<usize> {
        let backwards = self.readings.get(..=step as usize)?.iter().rev();
        Some(backwards.take_while(|reading| reading.is_some_and(|reading| !reading.is_moving)).count())
    }
}
