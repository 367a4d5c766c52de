use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::input::{Input, LevelArgument};
use super::{Answer, output};
use crate::analysis::{Control, DEFAULT_BUDGET, Rating, Solution, Solver};
use crate::game::Game;
use crate::level::{Content, Level};
use crate::notation::counted;
use crate::project::LevelFile;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    file: LevelArgument,
    /// Simulate at most this many shots in the search
    #[arg(long, value_name = "SHOTS", default_value_t = DEFAULT_BUDGET)]
    budget: usize,
    /// Store a win in the level, as `@solution`
    #[arg(long)]
    write: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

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
    pub fn of(level: &Level, game: &Game, budget: usize, control: &Control) -> Self {
        let solution = Solver::new(game, budget, control)
            .solve(level.solution().map_or(&[], |(_, shots)| shots), |_| {});
        let (Rating { difficulty, first_shot_win_rate, stars }, lines) =
            (Rating::of(game, &solution, &Control::default()), level.line_numbers());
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

impl Solve {
    pub fn run(self) -> anyhow::Result<Answer> {
        let mut input = Input::open(&self.file)?;
        anyhow::ensure!(
            !self.write || input.level.import.is_none(),
            "{}: --write stores a solution only in a text level; convert it first",
            self.file.path.display()
        );
        let Some(game) = input.start(None, self.json)? else { return Ok(Answer::No) };
        anyhow::ensure!(
            game.settings().rules.has_slingshot(),
            "{}: only slingshot levels have a solver",
            self.file.path.display()
        );
        if game.rules().shots_left() == 0 || game.world().pigs_left() == 0 {
            output::message(&format!(
                "{}: warning: the level has no birds or no pigs",
                self.file.path.display()
            ));
        }
        let (control, progress) = (Control::default(), output::progress(self.budget, "shots"));
        let solved = std::thread::scope(|scope| {
            let ticker = scope.spawn(|| {
                while !progress.is_finished() {
                    progress.set_position(control.shots() as u64);
                    std::thread::park_timeout(Duration::from_millis(100));
                }
            });
            let solved = Solved::of(&input.level, &game, self.budget, &control);
            progress.finish_and_clear();
            ticker.thread().unpark();
            solved
        });
        if self.write && solved.solved && !solved.shots.is_empty() {
            anyhow::ensure!(
                !input.file.changed_outside(),
                "{}: it changed during the search, and was left alone",
                self.file.path.display()
            );
            let (level, content) = (&mut input.level, Content::Solution(solved.solution.shots.clone()));
            let old = level
                .solution()
                .and_then(|(id, _)| Some((id, level.statement(id)?.rewritten(content.clone()))));
            let (id, statement) =
                old.unwrap_or_else(|| (level.free_slot_for(&content), level.compose(content)));
            level.swap(id, Some(Arc::new(statement)));
            LevelFile::save(&self.file.path, level)?;
        }
        if self.json {
            output::json(&solved)?
        } else {
            output::result(&(solved.summary() + "\n"))?
        }
        Ok(if solved.solved { Answer::Yes } else { Answer::No })
    }
}
