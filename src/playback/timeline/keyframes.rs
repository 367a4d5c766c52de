use super::step_cost;
use crate::runtime::game::Game;

/// How much simulation lies between two copies at first, which bounds the time of a seek.
const FIRST_SPACING: usize = 2400;
/// How many bodies all the copies may hold together, at about 3 kB each.
pub const BODY_BUDGET: usize = 64_000;
/// A copy's fixed cost, counted in bodies.
const OVERHEAD: usize = 20;

/// Copies of the game, spaced by the work between them, so that quiet stretches need few.
pub struct Keyframes {
    /// In order, from step 0.
    games: Vec<Game>,
    spacing: usize,
    cost_since_last: usize,
}

impl Keyframes {
    pub fn new(start: &Game) -> Self {
        Self { games: vec![start.clone()], spacing: FIRST_SPACING, cost_since_last: 0 }
    }

    /// Call this after each new step.
    pub fn offer(&mut self, game: &Game) {
        self.cost_since_last += step_cost(game);
        if self.cost_since_last < self.spacing {
            return;
        }
        self.cost_since_last = 0;
        self.games.push(game.clone());
        if self.weight() > BODY_BUDGET {
            let mut keeps = [true, false].into_iter().cycle();
            self.games.retain(|_| keeps.next() == Some(true));
            self.spacing = self.spacing.saturating_mul(2);
        }
    }

    pub fn weight(&self) -> usize {
        self.games.iter().map(|game| game.world().entity_count() + OVERHEAD).sum()
    }

    pub fn at_or_before(&self, step: u32) -> &Game {
        &self.games[self.games.partition_point(|game| game.steps() <= step) - 1]
    }

    pub fn forget_after(&mut self, step: u32) {
        self.games.retain(|game| game.steps() <= step);
    }
}
