//! The skill at which the simulated players lose as often as a project's testers do.

use serde::{Deserialize, Serialize};

use super::Figures;
use crate::analysis::{Cancellation, Population, Rating, Trials};
use crate::project::SKILLS;
use crate::runtime::game::Game;

/// Each level is rated at these skills, and a straight line joins each to the next.
const RATED_AT: [f64; 5] = [*SKILLS.start(), 0.5, 1.0, 2.0, *SKILLS.end()];
/// How many skills are tried between two of those.
const DIVISIONS: usize = 20;
const MIN_LEVELS: usize = 4;
const MIN_TESTERS: usize = 5;

/// One level's difficulty: for simulated players at each of [`RATED_AT`], and for its testers.
pub(super) struct Sample {
    pub rated: [f64; 5],
    pub people: f64,
    pub testers: f64,
}

impl Sample {
    fn miss_at(&self, skill: f64) -> f64 {
        let place = libm::log2(skill / RATED_AT[0]).clamp(0.0, 4.0);
        let below = (place as usize).min(3);
        self.rated[below] + (self.rated[below + 1] - self.rated[below]) * (place - below as f64) - self.people
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    pub skill: f64,
    pub levels: usize,
    /// The mean error of the difficulty with the skill that was in force, and then with a skill that was fitted to
    /// all the other levels.
    pub errors: [f64; 2],
}

impl Fit {
    /// Whether a level tells enough to be fitted to.
    pub fn can_use(figures: &Figures) -> bool {
        figures.first_try_testers >= MIN_TESTERS
    }

    /// Why so many usable levels are too few, if they are.
    pub fn refusal(levels: usize) -> Option<String> {
        (levels < MIN_LEVELS).then(|| {
            format!("There are too few results to fit to. It takes {MIN_LEVELS} levels that {MIN_TESTERS} testers each have played as they are now, and this project has {levels}.")
        })
    }

    /// `population` has the skill that is in force. `progress` sees the share that is done.
    pub async fn of(
        levels: &[(Game, Figures)],
        population: Population,
        cancellation: &Cancellation,
        progress: impl Fn(f64),
    ) -> Self {
        let mut samples = Vec::new();
        for (index, (start, figures)) in levels.iter().enumerate() {
            progress(index as f64 / levels.len() as f64);
            let (trials, mut rated) = (Trials::new(start), [0.0; RATED_AT.len()]);
            for (difficulty, skill) in rated.iter_mut().zip(RATED_AT) {
                let population = Population { skill, players: population.players.div_ceil(3), ..population };
                *difficulty = Rating::of(&trials, population, cancellation).await.difficulty.value;
            }
            let people = figures.difficulty().map_or(0.0, |people| people.value);
            samples.push(Sample { rated, people, testers: figures.first_try_testers as f64 });
        }
        Self::to(&samples, population.skill)
    }

    pub(super) fn to(samples: &[Sample], in_force: f64) -> Self {
        let best_without = |left_out: Option<usize>| {
            let others = || {
                samples
                    .iter()
                    .enumerate()
                    .filter(move |(index, _)| Some(*index) != left_out)
                    .map(|(_, sample)| sample)
            };
            // Of skills that fit equally well, the one nearest to 1 is taken.
            let cost = |skill: f64| {
                others()
                    .map(|sample| sample.testers * sample.miss_at(skill) * sample.miss_at(skill))
                    .sum::<f64>()
                    + 1e-9 * libm::log2(skill).abs()
            };
            let skills =
                (0..=4 * DIVISIONS).map(|step| RATED_AT[0] * libm::exp2(step as f64 / DIVISIONS as f64));
            (skills.min_by(|a, b| cost(*a).total_cmp(&cost(*b))).unwrap_or(1.0) * 100.0).round() / 100.0
        };
        let error = |skill_for: &dyn Fn(usize) -> f64| {
            samples
                .iter()
                .enumerate()
                .map(|(index, sample)| sample.miss_at(skill_for(index)).abs())
                .sum::<f64>()
                / samples.len().max(1) as f64
        };
        Self {
            skill: best_without(None),
            levels: samples.len(),
            errors: [error(&|_| in_force), error(&|index| best_without(Some(index)))],
        }
    }
}
