use super::input::{Input, LevelArgument};
use super::solved::{Audience, PlayerOptions, Solved, users_cache};
use super::testers::Testers;
use super::{Answer, output};
use crate::analysis::{Cancellation, DEFAULT_BUDGET, MAX_BUDGET, Verdicts, can_be_analysed};
use crate::project::LevelFile;
use crate::runtime::syntax::printable;
use crate::storage::Storage;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    file: LevelArgument,
    /// Play at most this many tries in the search, up to 10,000,000
    #[arg(long, value_name = "TRIES", default_value_t = DEFAULT_BUDGET, value_parser = parse_budget)]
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
        let name = self.file.path.display();
        anyhow::ensure!(game.puzzle().is_some(), "{name}: only slingshot levels and puzzles have a solver");
        if !can_be_analysed(&game) {
            let lack = if game.is_plain_slingshot() { "no birds or no pigs" } else { "no goal or no moves" };
            output::message(&format!("{name}: warning: the level has {lack}"));
        }
        let (verdicts, cancellation) =
            (Verdicts::new(&input.level, &game, &users_cache()), Cancellation::default());
        let testers = Testers::of(&input.project).of_level(&self.file.path);
        let audience = Audience { project: &input.project, players: &self.players, testers };
        let solved = output::while_counting(
            "tries",
            || cancellation.trials(),
            || Solved::of(&input.level, &verdicts, self.budget, audience, &cancellation),
        );
        if self.write && solved.solved && !solved.shots.is_empty() {
            anyhow::ensure!(
                !input.file.as_ref().is_some_and(|file| file.changed_outside(Storage::disk())),
                "{}: it changed during the search, and was left alone",
                self.file.path.display()
            );
            input.level.store_solution(solved.solution.moves.iter().cloned().collect());
            LevelFile::save(Storage::disk(), &self.file.path, &input.level)?;
        }
        if self.json {
            output::json(&solved)?
        } else {
            output::result(&(printable(&solved.summary) + "\n" + &solved.explanation()))?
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
