//! A grid of first shots, and the result of each as `topple map` reports it.

use std::str::FromStr;

use crate::analysis::trials::{Trials, middle_of};
use crate::runtime::game::{Action, Event, Game, ShotPhase};
use crate::runtime::level::Shot;
use crate::runtime::syntax::number;

const MAX_SPAN_VALUES: f64 = 100_000.0;

/// Evenly spaced values with both ends included, written `FROM:TO:STEP`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub from: f64,
    pub to: f64,
    pub step: f64,
}

impl Span {
    /// Each is rounded, so that a shot that is printed is exactly the one that was tried.
    pub fn values(self) -> Vec<f64> {
        let count = ((self.to - self.from).abs() / self.step + 1e-9) as u32 + 1;
        let step = self.step.copysign(self.to - self.from);
        (0..count).map(|index| ((self.from + step * f64::from(index)) * 1e9).round() / 1e9 + 0.0).collect()
    }
}

impl FromStr for Span {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Option<Vec<f64>> = text.split(':').map(|part| number::parse(part.trim())).collect();
        match *numbers.unwrap_or_default() {
            [from, to, _] if from.abs().max(to.abs()) > 1e6 => Err("FROM and TO must be within ±1,000,000"),
            [_, _, step] if step <= 0.0 || step.is_infinite() => Err("STEP must be above 0"),
            [from, to, step] if (to - from).abs() / step > MAX_SPAN_VALUES => {
                Err("that is more than 100,000 values")
            }
            [from, to, step] => Ok(Self { from, to, step }),
            _ => Err("write FROM:TO:STEP, as in 0:75:1.5"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShotGrid {
    pub angles: Span,
    pub powers: Span,
}

impl ShotGrid {
    /// The usual grid, turned towards what the goal is about.
    pub fn facing_goal(trials: &Trials) -> Self {
        let (world, sling) = (trials.start().world(), trials.start().settings().sling);
        let focus = trials.goal.focus(world).into_iter().filter_map(|thing| middle_of(world, thing));
        let lean: f64 = focus.map(|at| at.x - sling.x).sum();
        let (from, to) = if lean < 0.0 { (90.0, 210.0) } else { (-30.0, 90.0) };
        Self { angles: Span { from, to, step: 1.5 }, powers: Span { from: 0.2, to: 1.0, step: 0.05 } }
    }

    /// Every power of the first angle, then of the second, and so on.
    pub fn shots(self) -> impl Iterator<Item = Shot> {
        let powers = self.powers.values();
        self.angles
            .values()
            .into_iter()
            .flat_map(move |angle| powers.clone().into_iter().map(move |power| Shot::new(angle, power)))
    }
}

/// How things stand when one shot is over.
#[derive(Clone, Debug, PartialEq)]
pub struct ShotResult {
    pub shot: Shot,
    pub pigs_left: u32,
    pub destroyed: usize,
    /// Without the win bonus.
    pub score: u64,
    /// From the launch.
    pub steps: u32,
    /// The step and the speed of the bird's first hit.
    pub first_hit: Option<(u32, f64)>,
}

impl ShotResult {
    /// Fires `shot` at once in a copy of `ready`.
    pub fn of(ready: &Game, shot: Shot) -> Self {
        let mut game = ready.clone();
        game.act(Action::Shoot(shot));
        let mut first_hit = None;
        let fired = game.rules().shot_phase();
        while let (ShotPhase::Flying { bird, .. }, true) = (fired, game.rules().is_turn_running()) {
            game.step();
            first_hit = first_hit.or_else(|| {
                let speeds = game.world().events().iter().filter_map(|event| match event {
                    Event::Hit(hit, _) if hit.entity_ids.contains(&bird) => Some(hit.speed),
                    _ => None,
                });
                speeds.reduce(f64::max).map(|speed| (game.steps() - ready.steps(), speed))
            });
        }
        let world = game.world();
        Self {
            shot,
            pigs_left: world.pigs_left(),
            destroyed: world.placed().filter(|(_, body)| body.is_none()).count(),
            score: game.points(),
            steps: game.steps() - ready.steps(),
            first_hit,
        }
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::playback::Script;
    use crate::testing::{HUT, game};

    /// Collapses are chaotic: Box2D agrees with itself on 85% and 69% when its bodies are reordered.
    #[test]
    fn the_hut_plays_as_it_does_in_box2d() {
        let mut ready = game(HUT);
        Script::idle().run(&mut ready, Some(120), |_| {});
        let rows: Vec<_> = include_str!("../../../tests/data/box2d-level1.csv").lines().skip(1).collect();
        let agreements: Vec<[bool; 4]> = rows
            .par_iter()
            .map(|row| {
                let cells: Vec<Option<f64>> = row.split(',').map(|cell| cell.parse().ok()).collect();
                let ours = ShotResult::of(&ready, Shot::new(cells[0].unwrap(), cells[1].unwrap()));
                let (step, speed) = ours.first_hit.unzip();
                [
                    cells[2] == Some(ours.pigs_left.into()),
                    cells[4] == Some(ours.score as f64),
                    cells[6] == step.map(f64::from),
                    (cells[7].unwrap_or(0.0) - speed.unwrap_or(0.0)).abs() <= 1.0,
                ]
            })
            .collect();
        assert_eq!(rows.len(), 561);
        let shares = [0, 1, 2, 3].map(|at| agreements.iter().filter(|row| row[at]).count() as f64 / 561.0);
        println!("pigs left, score, first hit's step, first hit's speed: {shares:.3?}");
        assert!(shares[0] >= 0.78 && shares[1] >= 0.63 && shares[2] >= 0.99 && shares[3] >= 0.95);
    }

    #[test]
    fn a_span_includes_both_ends_and_prints_plainly() {
        let powers = "0.2:1:0.05".parse::<Span>().unwrap().values();
        assert_eq!((powers.len(), powers[2], powers[16]), (17, 0.3, 1.0));
        assert!("0:1:0".parse::<Span>().is_err() && "0:1".parse::<Span>().is_err());
    }

    #[test]
    fn the_usual_grid_turns_towards_the_pigs() {
        assert_eq!(ShotGrid::facing_goal(&Trials::new(&game(HUT))).angles.from, -30.0);
        assert_eq!(
            ShotGrid::facing_goal(&Trials::new(&game("@level sling=(1100,520)\npig 300 618"))).angles.to,
            210.0
        );
    }
}
