use super::input::{Input, LevelArgument};
use super::solved::{PlayerOptions, Solved};
use super::{Answer, output};
use crate::analysis::{Cancellation, DEFAULT_BUDGET, MAX_BUDGET};
use crate::project::LevelFile;
use crate::storage::Storage;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    file: LevelArgument,
    /// Simulate at most this many shots in the search, up to 10,000,000
    #[arg(long, value_name = "SHOTS", default_value_t = DEFAULT_BUDGET, value_parser = parse_budget)]
    budget: usize,
    #[command(flatten)]
    players: PlayerOptions,
    /// Store a win in the level, in place of any other `@solution`
    #[arg(long)]
    write: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<Answer> {
        let mut input = Input::open(&self.file)?;
        anyhow::ensure!(
            !self.write || input.level.import.is_none(),
            "{}: --write stores a solution only in a text level; convert it first",
            self.file.path.display()
        );
        anyhow::ensure!(
            !self.write || input.file.is_some(),
            "--write needs a file, and cannot store to standard input"
        );
        if !input.is_valid(self.json)? {
            return Ok(Answer::No);
        }
        let Some(game) = input.start(None, self.json)? else { return Ok(Answer::No) };
        anyhow::ensure!(
            game.is_plain_slingshot(),
            "{}: only slingshot levels with no goals, switches or moves of their own have a solver",
            self.file.path.display()
        );
        if game.rules().shots_left() == 0 || game.world().pigs_left() == 0 {
            output::message(&format!(
                "{}: warning: the level has no birds or no pigs",
                self.file.path.display()
            ));
        }
        let cancellation = Cancellation::default();
        let solved = output::while_counting(
            "shots",
            || cancellation.shots(),
            || Solved::of(&input.level, &game, self.budget, &self.players, &input.project, &cancellation),
        );
        if self.write && solved.solved && !solved.shots.is_empty() {
            anyhow::ensure!(
                !input.file.as_ref().is_some_and(|file| file.changed_outside(Storage::disk())),
                "{}: it changed during the search, and was left alone",
                self.file.path.display()
            );
            input.level.store_solution(solved.solution.shots.iter().copied().collect());
            LevelFile::save(Storage::disk(), &self.file.path, &input.level)?;
        }
        if self.json {
            output::json(&solved)?
        } else {
            output::result(&(solved.summary() + "\n" + &solved.reasons()))?
        }
        Ok(if solved.solved { Answer::Yes } else { Answer::No })
    }
}

fn parse_budget(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|shots| *shots <= MAX_BUDGET)
        .ok_or("write a whole number from 0 to the limit of 10,000,000")
}
