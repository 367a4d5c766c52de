//! How hard a level is for simulated players. This is a model, and was never checked against people.

use rayon::prelude::*;

use super::trial::{pigs, take_turn};
use super::{Cancellation, Solution, Trial, aiming, ready_to_shoot};
use crate::runtime::game::{Game, Outcome};
use crate::runtime::geometry::Rng;
use crate::runtime::level::Shot;

struct Skill {
    /// How many shots the player thinks through before choosing one.
    ideas: usize,
    /// Standard deviations of the player's aim.
    angle_error: f64,
    power_error: f64,
}

const SKILLS: [Skill; 3] = [
    Skill { ideas: 1, angle_error: 4.0, power_error: 0.06 },
    Skill { ideas: 3, angle_error: 2.0, power_error: 0.03 },
    Skill { ideas: 8, angle_error: 1.0, power_error: 0.015 },
];
/// Timing error, in steps, for each degree of aiming error.
const STEPS_PER_DEGREE: f64 = 1.5;
const PLAYERS: usize = 60;
const MAX_BIRDS_USED: usize = 10;
const STAR_STEP: u64 = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    /// The fraction of the players who lose.
    pub difficulty: f64,
    /// The fraction who win with their first bird.
    pub first_shot_win_rate: f64,
    /// Scores for one, two and three stars; `None` if no one won.
    pub stars: Option<[u64; 3]>,
}

impl Rating {
    /// `game` must not have started yet.
    pub fn of(start: &Game, solution: &Solution, cancellation: &Cancellation) -> Self {
        let mut ready = start.clone();
        ready.ignore_debris();
        ready_to_shoot(&mut ready, cancellation);
        let wins: Vec<_> = (0..PLAYERS)
            .into_par_iter()
            .with_max_len(1)
            .filter_map(|player| attempt(&ready, player, cancellation))
            .collect();
        let mut scores: Vec<u64> =
            wins.iter().map(|(score, _)| *score).chain(solution.solved.then_some(solution.score)).collect();
        scores.sort_unstable();
        let score_at =
            |tenths: usize| scores[((scores.len() - 1) * tenths).div_ceil(10)] / STAR_STEP * STAR_STEP;
        let fraction = |count: usize| (count as f64 / PLAYERS as f64 * 1000.0).round() / 1000.0;
        Self {
            difficulty: fraction(PLAYERS - wins.len()),
            first_shot_win_rate: fraction(wins.iter().filter(|(_, birds)| *birds <= 1).count()),
            stars: (!scores.is_empty()).then(|| [0, 5, 9].map(score_at)),
        }
    }
}

/// One player's try: the score and the birds used, if it wins. A player's luck depends on nothing
/// but its number and the turn, so another bird can only add a chance.
fn attempt(ready: &Game, player: usize, cancellation: &Cancellation) -> Option<(u64, usize)> {
    let (skill, mut game) = (&SKILLS[player % SKILLS.len()], ready.clone());
    for turn in 0..MAX_BIRDS_USED {
        if game.outcome() != Outcome::Playing || game.rules().shots_left() == 0 || cancellation.is_cancelled()
        {
            break;
        }
        let mut rng = Rng((player * MAX_BIRDS_USED + turn) as u64 * 0x1_0000_0001);
        let ideas: Vec<Shot> = (0..skill.ideas).map(|_| idea(&game, &mut rng)).collect();
        let imagined =
            ideas.iter().filter(|_| ideas.len() > 1).map(|shot| Trial::of(&game, *shot, true, cancellation));
        let meant =
            imagined.max_by(|a, b| a.heuristic.total_cmp(&b.heuristic)).map_or(ideas[0], |trial| trial.shot);
        let fired = aiming::off_by(
            meant,
            [skill.angle_error, skill.power_error, STEPS_PER_DEGREE * skill.angle_error],
            &mut rng,
        );
        take_turn(&mut game, fired, cancellation);
    }
    (game.outcome() == Outcome::Won)
        .then(|| (game.score(), ready.rules().shots_left() - game.rules().shots_left()))
}

/// Mostly at a pig, flat or lobbed; now and then anywhere.
fn idea(game: &Game, rng: &mut Rng) -> Shot {
    let pigs: Vec<_> = pigs(game).collect();
    let [which, power, arc, whim, anywhere] = [(); 5].map(|()| rng.uniform());
    let target = pigs.get((which * pigs.len() as f64) as usize).copied().unwrap_or_default();
    let aimed = aiming::at(game, target, 1.0 - 0.35 * power, arc < 0.35)
        .or_else(|| aiming::at(game, target, 1.0, arc < 0.35));
    let shot = aimed
        .filter(|_| whim < 0.75)
        .unwrap_or_else(|| aiming::spread(game, (anywhere * 10_000.0) as u32, target));
    aiming::timed(game, shot, rng)
}
