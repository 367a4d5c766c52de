//! A game between two moves, and what it does if it is left alone.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::analysis::Cancellation;
use crate::playback::Script;
use crate::runtime::game::{Action, EntityId, Game, Outcome, Puzzle, ShotPhase};
use crate::runtime::geometry::Point;
use crate::runtime::level::Move;
use crate::runtime::physics::{Body, BodyKind, STEPS_PER_SECOND};
use crate::runtime::prefab::OnTap;

/// In seconds: how long a move may wait for something that moves, and for the slowest machine.
const USUAL_WAIT: f64 = 8.0;
const LONGEST_WAIT: f64 = 180.0;
/// How many moments that wait is cut into.
const MOMENTS: u32 = 24;
/// In pixels, between two points of a path.
const PATH_SPACING: f64 = 15.0;
const MAX_PATHS: usize = 24;

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NotMade {
    Refused,
    /// The game ended before it was due.
    TooLate {
        is_won: bool,
    },
}

/// The game as it runs on with no move, for as long as the moment of one can matter.
#[derive(Default)]
pub struct Forecast {
    /// Evenly spread, while the game is undecided.
    pub moments: Vec<Game>,
    /// In steps, from each to the next.
    pub stride: u32,
    /// The steps after the last move at which it ends.
    pub end: u32,
    /// Whether it ends because nothing moves any more.
    pub comes_to_rest: bool,
    /// Where each loose body goes, with the steps after the last move. Only for a level with a tray.
    pub paths: BTreeMap<EntityId, Vec<(u32, Point)>>,
}

pub struct Turn {
    /// Just after the last move, or at the start.
    pub begun: Game,
    /// The N of the `@N` that makes the last move at the same moment.
    pub waited: u32,
    /// Whether the last move was made while nothing would happen until the player acted.
    pub was_untimed: bool,
    /// A state between `begun` and `ready`, which a trial has paid for.
    pub(super) midway: OnceLock<Game>,
    ready: OnceLock<Game>,
    forecast: OnceLock<Forecast>,
}

impl Turn {
    pub(super) fn new(begun: Game) -> Self {
        let (midway, ready, forecast) = Default::default();
        Self { begun, waited: 0, was_untimed: true, midway, ready, forecast }
    }

    /// The running game when a move with no wait is due, or else when it is decided.
    pub fn ready(&self) -> &Game {
        self.ready.get_or_init(|| {
            let mut game = self.midway.get().unwrap_or(&self.begun).clone();
            get_ready(&mut game);
            game
        })
    }

    /// Whether anything but a shot can be done, now or once the world has started.
    pub fn has_other_moves(&self) -> bool {
        let puzzle = self.begun.puzzle().filter(|puzzle| puzzle.other_moves_left() != Some(0));
        puzzle.is_some_and(|puzzle| {
            puzzle.offers_other_moves(self.begun.world()) || may_spawn_tappable(&self.begun)
        })
    }

    /// A shot waits only for a machine, but any other move may be made while things still fly.
    pub fn forecast(&self) -> &Forecast {
        self.forecast.get_or_init(|| {
            let round = machines_round(self.ready());
            match (self.has_other_moves(), round) {
                (true, _) => Forecast::of(self.begun.clone(), round),
                (false, Some(_)) => Forecast::of(self.ready().clone(), round),
                (false, None) => Forecast::default(),
            }
        })
    }

    /// The latest state that is known, and that is not past the time for `next`.
    fn before(&self, next: &Move) -> &Game {
        let Some(wait) = next.wait() else {
            let is_still_placing = self.begun.stands_still() && matches!(next, Move::Place { .. });
            return if is_still_placing { &self.begun } else { self.ready() };
        };
        if self.begun.stands_still() && matches!(next, Move::Place { .. }) {
            return &self.begun;
        }
        let is_in_time = |game: &&Game| game.outcome() == Outcome::Playing && waited(game, next) <= wait;
        let known = self.forecast.get().map_or(&[][..], |forecast| &forecast.moments);
        known.iter().take_while(is_in_time).last().unwrap_or(&self.begun)
    }

    /// Makes `next` as a script would.
    pub(super) fn after(&self, next: &Move, cancellation: &Cancellation) -> Result<Self, NotMade> {
        let (mut game, mut script) = (self.before(next).clone(), Script::new(std::slice::from_ref(next)));
        loop {
            while let Some(action) = script.next_action(&game) {
                let (waited, was_untimed) = (waited(&game, next), game.is_waiting());
                game.act(action);
                if action.is_move() {
                    return Ok(Self { waited, was_untimed, ..Self::new(game) });
                }
            }
            if game.outcome() != Outcome::Playing {
                return Err(NotMade::TooLate { is_won: game.outcome() == Outcome::Won });
            }
            let has_no_bird = next.shot().is_some() && game.rules().shots_left() == 0;
            if script.refused().is_some() || has_no_bird || cancellation.is_cancelled() {
                return Err(NotMade::Refused);
            }
            game.step();
        }
    }
}

impl Forecast {
    fn of(mut game: Game, round: Option<u32>) -> Self {
        game.act(Action::Go);
        let horizon = round.unwrap_or(0).max((USUAL_WAIT * f64::from(STEPS_PER_SECOND)) as u32);
        let mut forecast = Self { stride: horizon / MOMENTS, ..Self::default() };
        for step in 0..forecast.stride * MOMENTS {
            forecast.end = steps_since_move(&game);
            if game.outcome() != Outcome::Playing {
                break;
            }
            let world = game.world();
            forecast.comes_to_rest = game.is_ready_for_move()
                && world.is_at_rest()
                && !world.has_pending_change()
                && machines_round(&game).is_none();
            if step.is_multiple_of(forecast.stride) || forecast.comes_to_rest {
                forecast.moments.push(game.clone());
            }
            if forecast.comes_to_rest {
                break;
            }
            if !world.tray().is_empty() {
                forecast.follow_paths(&game);
            }
            game.step();
        }
        forecast
    }

    fn follow_paths(&mut self, game: &Game) {
        for body in game.world().physics().awake_bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
            if self.paths.len() < MAX_PATHS || self.paths.contains_key(&body.entity_id()) {
                let path = self.paths.entry(body.entity_id()).or_default();
                if path.last().is_none_or(|(_, last)| last.distance(body.position()) > PATH_SPACING) {
                    path.push((self.end, body.position()));
                }
            }
        }
    }
}

/// Starts a world that stands still, and runs it until a move with no wait is due, or the game is decided.
pub fn get_ready(game: &mut Game) {
    game.act(Action::Go);
    while game.puzzle().is_some() && game.outcome() == Outcome::Playing && !game.is_ready_for_move() {
        game.step();
    }
}

/// Whether something in the game can bring out an object that is tapped.
pub fn may_spawn_tappable(game: &Game) -> bool {
    let is_tapped = |name| game.catalog().prefab(name).is_ok_and(|spec| spec.behaviours.on_tap != OnTap::Off);
    game.world().living().any(|(entity, _)| entity.spec.spawned().any(|name| is_tapped(name)))
}

/// Whether the player has a move, now or once something has been brought out.
pub fn has_move_left(game: &Game) -> bool {
    game.puzzle().is_some_and(|puzzle| {
        puzzle.has_move_left(game.world())
            || (puzzle.other_moves_left() != Some(0) && may_spawn_tappable(game))
    })
}

pub fn steps_aimed(game: &Game) -> Option<u32> {
    if let ShotPhase::Aiming { steps } = game.rules().shot_phase() { Some(steps) } else { None }
}

pub fn steps_since_move(game: &Game) -> u32 {
    game.puzzle().map_or(0, Puzzle::steps_since_move)
}

/// The N of the `@N` that makes `next` now.
fn waited(game: &Game, next: &Move) -> u32 {
    if next.shot().is_some() { steps_aimed(game).unwrap_or(0) } else { steps_since_move(game) }
}

/// In steps: a round of the slowest machine that runs. `None` if nothing moves by itself.
pub fn machines_round(game: &Game) -> Option<u32> {
    let world = game.world();
    let is_machine =
        |body: &Body<'_>| body.is_moving() && world.entity(body.entity_id()).spec.is_meant_to_move();
    let period = |body: Body<'_>| {
        if body.spin().abs() > 1.0 && body.velocity().length() < 1.0 {
            360.0 / body.spin().abs()
        } else {
            0.0
        }
    };
    let periods = world.physics().awake_bodies().filter(is_machine).map(period).chain(world.path_periods());
    Some((periods.reduce(f64::max)?.clamp(USUAL_WAIT, LONGEST_WAIT) * f64::from(STEPS_PER_SECOND)) as u32)
}
