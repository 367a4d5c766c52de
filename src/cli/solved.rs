//! The solver's and the rating's verdict, as `solve` and `check --solve` print it.

use serde::Serialize;

use crate::analysis::{Cancellation, Rating, Solution, Solver};
use crate::runtime::game::Game;
use crate::runtime::level::Level;
use crate::runtime::syntax::counted;

#[derive(Serialize)]
pub struct Solved {
    pub solved: bool,
    pub shots: Vec<String>,
    score: u64,
    shots_tried: usize,
    tolerance_deg: f64,
    first_shot_win_rate: f64,
    pub difficulty: f64,
    stars: Option<[u64; 3]>,
    /// The lines of the pigs that nothing reached.
    unreached: Vec<u32>,
    #[serde(skip)]
    pub solution: Solution,
}

impl Solved {
    pub fn of(level: &Level, game: &Game, budget: usize, cancellation: &Cancellation) -> Self {
        let solution = Solver::new(game, budget, cancellation)
            .solve(level.solution().map_or(&[], |(_, shots)| shots), |_| {});
        let (Rating { difficulty, first_shot_win_rate, stars }, lines) =
            (Rating::of(game, &solution, &Cancellation::default()), level.line_numbers());
        Self {
            solved: solution.solved,
            shots: solution.shots.iter().map(ToString::to_string).collect(),
            score: solution.score,
            shots_tried: solution.shots_tried,
            tolerance_deg: solution.tolerance_deg,
            first_shot_win_rate,
            difficulty,
            stars,
            unreached: solution.unreached.iter().map(|id| lines.of(*id)).collect(),
            solution,
        }
    }

    pub fn summary(&self) -> String {
        let shots = self.shots.join(" ");
        if self.solved && shots.is_empty() {
            return "the level wins itself with no shot".into();
        } else if self.solved {
            let birds = counted(self.shots.len(), "bird");
            return format!(
                "won with {birds}: {shots} (score {}, forgives ±{}°, difficulty {:.2})",
                self.score, self.tolerance_deg, self.difficulty
            );
        }
        let attempt = if shots.is_empty() {
            String::new()
        } else {
            format!(
                "; the best attempt, {shots}, leaves {}",
                counted(self.solution.pigs_left as usize, "pig")
            )
        };
        let unreached: String = self
            .unreached
            .iter()
            .take(10)
            .map(|line| format!("; nothing reached the pig on line {line}"))
            .collect();
        format!("no solution found in {} shots{attempt}{unreached}", self.shots_tried)
    }
}
