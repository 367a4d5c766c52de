//! The solver's and the players' verdict, as `solve` and `check --solve` print it.

use std::sync::Arc;

use serde::Serialize;

use crate::analysis::{
    Cancellation, DEFAULT_PLAYERS, FORGIVING, MAX_PLAYERS, Names, Population, Rating, Solution, Solver,
    SurvivalCause, Turn, make_each,
};
use crate::project::Project;
use crate::runtime::game::Game;
use crate::runtime::level::{Level, Move, Placement, Shot};
use crate::runtime::syntax::{counted, printable};

const MAX_PIGS_NAMED: usize = 10;

#[derive(clap::Args)]
pub struct PlayerOptions {
    /// How many simulated players rate a level, up to 1,000,000; four times as many halve the interval
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PLAYERS as u32, value_parser = clap::value_parser!(u32).range(1..=MAX_PLAYERS as i64))]
    players: u32,
}

impl PlayerOptions {
    pub fn population(&self, project: &Project) -> Population {
        Population::fitted(self.players as usize, project.fitted_skill)
    }
}

/// A difficulty with its 95% interval.
#[derive(Clone, Copy, Serialize)]
pub struct Difficulty {
    pub difficulty: f64,
    pub difficulty_low: f64,
    pub difficulty_high: f64,
}

impl From<&Rating> for Difficulty {
    fn from(rating: &Rating) -> Self {
        let estimate = rating.difficulty;
        Self { difficulty: estimate.value, difficulty_low: estimate.low, difficulty_high: estimate.high }
    }
}

#[derive(Serialize)]
pub struct Solved {
    pub solved: bool,
    pub shots: Vec<String>,
    score: u64,
    shots_tried: usize,
    tolerance_deg: f64,
    /// The solver places no pieces, so this is always `None`.
    tolerance_px: Option<f64>,
    tolerance_s: Option<f64>,
    narrow: bool,
    narrower_shots: Option<Vec<String>>,
    first_shot_win_rate: f64,
    #[serde(flatten)]
    pub difficulty: Difficulty,
    players: usize,
    fitted_skill: Option<f64>,
    wins_by_birds: Vec<f64>,
    difficulty_one_bird_fewer: f64,
    difficulty_one_bird_more: f64,
    pigs: Vec<PigEntry>,
    hardest_pig: Option<u32>,
    approaches: Vec<ApproachEntry>,
    stars: Option<[u64; 3]>,
    /// The lines of the pigs that nothing reached.
    unreached: Vec<u32>,
    #[serde(skip)]
    pub solution: Solution,
    #[serde(skip)]
    margin: f64,
    #[serde(skip)]
    audience: String,
}

#[derive(Serialize)]
struct PigEntry {
    line: u32,
    survives: f64,
    trouble: Option<SurvivalCause>,
}

#[derive(Serialize)]
struct ApproachEntry {
    description: String,
    target_line: Option<u32>,
    share: f64,
    shots: Vec<String>,
}

pub fn spelled(shots: &[Shot]) -> Vec<String> {
    shots.iter().map(ToString::to_string).collect()
}

/// Of the shot whose timing matters most.
fn timing_tolerance(game: &Game, shots: &[Shot]) -> Option<f64> {
    let moves: Vec<_> = shots.iter().copied().map(Move::Shoot).collect();
    make_each(game, &moves).iter().flatten().filter_map(|made| made.tolerance_s()).reduce(f64::min)
}

impl Solved {
    pub fn of(
        level: &Level,
        game: &Game,
        budget: usize,
        players: &PlayerOptions,
        project: &Project,
        cancellation: &Cancellation,
    ) -> Self {
        let first = Arc::new(Turn::first(game, cancellation));
        let solver = Solver::new(game, budget, cancellation).sharing(first.clone());
        let solution = solver.solve(level.solution().map_or(&[], |(_, stored)| stored.shots()), |_| {});
        let (rating, lines) =
            (Rating::of(&first, players.population(project), cancellation), level.line_numbers());
        let names = Names { placement: &Placement::new(level, game.catalog()), lines: &lines };
        let pigs: Vec<_> = rating
            .pigs
            .iter()
            .map(|fate| PigEntry { line: lines.of(fate.pig), survives: fate.survives, trouble: fate.cause })
            .collect();
        let approaches = rating.approaches.iter().map(|approach| ApproachEntry {
            description: names.of_approach(approach),
            target_line: approach.target.map(|target| lines.of(target)),
            share: approach.share,
            shots: spelled(&approach.shots),
        });
        Self {
            solved: solution.solved,
            shots: spelled(&solution.shots),
            score: solution.score,
            shots_tried: solution.shots_tried,
            tolerance_deg: solution.tolerance_deg,
            tolerance_px: None,
            tolerance_s: timing_tolerance(game, &solution.shots),
            narrow: solution.is_narrow(),
            narrower_shots: solution.narrower.as_deref().map(spelled),
            first_shot_win_rate: rating.wins_by_birds[0],
            difficulty: (&rating).into(),
            players: rating.players,
            fitted_skill: project.fitted_skill,
            audience: project.note_on_audience().map(|note| format!(" {note}")).unwrap_or_default(),
            difficulty_one_bird_fewer: rating.with_birds(rating.wins_by_birds.len() - 1),
            difficulty_one_bird_more: rating.with_spare_bird,
            hardest_pig: pigs.first().filter(|pig| pig.trouble.is_some()).map(|pig| pig.line),
            pigs,
            approaches: approaches.collect(),
            stars: rating.stars(solution.solved.then_some(solution.score)),
            unreached: solution.unreached.iter().map(|id| lines.of(*id)).collect(),
            margin: rating.difficulty.margin(),
            wins_by_birds: rating.wins_by_birds,
            solution,
        }
    }

    /// In one line.
    pub fn summary(&self) -> String {
        let shots = self.shots.join(" ");
        if self.solved && shots.is_empty() {
            return "the level wins itself with no shot".into();
        } else if self.solved {
            let note = match &self.narrower_shots {
                Some(narrower) => format!(
                    "; {} wins with {}, but forgives less than ±{FORGIVING}°",
                    narrower.join(" "),
                    counted(narrower.len(), "bird")
                ),
                None if self.narrow => {
                    format!("; every win that was found is narrow, and forgives less than ±{FORGIVING}°")
                }
                None => String::new(),
            };
            return format!(
                "won with {}: {shots} (score {}, forgives ±{}°, difficulty {:.2} ± {:.2}{}){note}",
                counted(self.shots.len(), "bird"),
                self.score,
                self.tolerance_deg,
                self.difficulty.difficulty,
                self.margin,
                self.audience
            );
        }
        let left = counted(self.solution.pigs_left as usize, "pig");
        let attempt = if shots.is_empty() {
            String::new()
        } else {
            format!("; the best attempt, {shots}, leaves {left}")
        };
        let unreached: String = self
            .unreached
            .iter()
            .take(MAX_PIGS_NAMED)
            .map(|line| format!("; nothing reached the pig on line {line}"))
            .collect();
        format!("no solution found in {} shots{attempt}{unreached}", self.shots_tried)
    }

    /// Why it is as hard as it is, in a few lines.
    pub fn reasons(&self) -> String {
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let pigs = self.pigs.iter().take(MAX_PIGS_NAMED).filter_map(|pig| {
            Some(format!(
                "The pig on line {} outlasts {} of the players: it {}",
                pig.line,
                percent(pig.survives),
                pig.trouble?.words()
            ))
        });
        let birds = format!(
            "One bird fewer gives {:.2}, and one more {:.2}",
            self.difficulty_one_bird_fewer, self.difficulty_one_bird_more
        );
        let approaches = self.approaches.iter().map(|approach| {
            format!(
                "{} begins {} of the wins: {}",
                approach.description,
                percent(approach.share),
                approach.shots.join(" ")
            )
        });
        pigs.chain([birds]).chain(approaches).map(|line| format!("  {}\n", printable(&line))).collect()
    }
}
