//! Players that find a win by trying moves on copies of the game.

use std::collections::BTreeMap;

use crate::playback::Script;
use crate::runtime::game::Action;
use crate::runtime::game::rules::hockey::tests::play_as;
use crate::runtime::geometry::{Point, direction};
use crate::runtime::prefab::Role;
use crate::scene::Hud;
use crate::{Game, Outcome};

const TAP: Action = Action::Trigger(Point::ZERO);

#[derive(Clone)]
pub struct Run {
    pub game: Game,
    actions: Vec<(u32, Action)>,
}

impl Run {
    fn new(game: Game) -> Self {
        Self { game, actions: Vec::new() }
    }

    fn then(mut self, actions: &[Action], steps: u32) -> Self {
        for &action in actions {
            if self.game.act(action) {
                self.actions.push((self.game.steps(), action));
            }
        }
        for _ in 0..steps {
            self.game.step();
        }
        self
    }

    fn is_on(&self) -> bool {
        self.game.outcome() == Outcome::Playing && self.game.steps() < 10_000
    }

    fn place(&self) -> Point {
        self.game.rules().focus_points(self.game.world())[0]
    }

    pub fn script(&self) -> Script {
        Script::Recording { actions: self.actions.iter().copied().collect(), end: self.game.steps() }
    }
}

/// The quickest win of a few strong computer players.
pub fn face_off(start: Game) -> Run {
    let play = |skill: u32| {
        let Run { mut game, mut actions } = Run::new(start.clone());
        play_as(skill, &mut game, |game, action| {
            let is_due = game.steps().is_multiple_of(3) || !matches!(action, Action::Point(_));
            actions.extend((is_due && game.act(action)).then(|| (game.steps(), action)));
        });
        Run { game, actions }
    };
    (6..=10).map(play).min_by_key(|run| (run.game.outcome() != Outcome::Won, run.game.steps())).unwrap()
}

pub fn forage(start: Game) -> Run {
    let mut run = Run::new(start).then(&[], 30).then(&[TAP], 30).then(&[TAP], 0);
    let food = |run: &Run| {
        let world = run.game.world();
        world.with_role(Role::Food).map(|id| world.body(id).unwrap().position()).collect::<Vec<_>>()
    };
    while run.is_on() {
        let worth = |target: &Point| {
            let after = run.clone().then(&[Action::Point(*target)], 45);
            let is_caught = Hud::of(&after.game).supplies.len() < Hud::of(&run.game).supplies.len();
            let way_on = food(&after).iter().map(|at| at.distance(after.place())).fold(900.0, f64::min);
            (!is_caught, after.game.score(), -way_on as i64)
        };
        let around = (0..12).map(|turn| run.place() + 220.0 * direction(30.0 * f64::from(turn)));
        let target = food(&run).into_iter().chain(around).map(Point::round).max_by_key(worth).unwrap();
        run = run.then(&[Action::Point(target)], 12);
    }
    run
}

/// Without `sprints`, it starts late and leaves a time that can be beaten.
pub fn race(start: Game, sprints: bool) -> Run {
    let (wait, jog, sprint) =
        (Action::Steer(Point::NEG_X), Action::Steer(Point::ZERO), Action::Steer(Point::X));
    let mut runs = vec![Run::new(start).then(&[TAP, wait], if sprints { 0 } else { 42 })];
    let moves: [&[Action]; 4] = [&[jog], &[jog, TAP], &[sprint], &[sprint, TAP]];
    let energy = |run: &Run| Hud::of(&run.game).gauge.unwrap().fraction;
    let moves_of = |run: &Run| &moves[..if sprints && energy(run) > 0.6 { 4 } else { 2 }];
    loop {
        // Of the runs that are at much the same place, the one with the fewest moves goes on.
        let mut best: BTreeMap<[i64; 3], Run> = BTreeMap::new();
        for next in
            runs.iter().flat_map(|run| moves_of(run).iter().map(|actions| run.clone().then(actions, 6)))
        {
            if next.game.outcome() == Outcome::Won {
                return next;
            }

            let key =
                [next.place().x / 40.0, next.place().y / 25.0, energy(&next) * 5.0].map(|value| value as i64);
            if next.is_on()
                && next.place().y < 640.0
                && best.get(&key).is_none_or(|run| next.actions.len() < run.actions.len())
            {
                best.insert(key, next);
            }
        }
        assert!(!best.is_empty(), "no run gets past {}", runs[0].place());
        runs = best.into_values().rev().take(70).collect();
    }
}
