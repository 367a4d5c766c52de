use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use super::input::{Input, LevelArgument};
use super::solved::Solved;
use super::{Answer, output};
use crate::analysis::{Cancellation, DEFAULT_BUDGET, MAX_BUDGET};
use crate::project::LevelFile;
use crate::runtime::game::Game;
use crate::runtime::level::{Content, Level, Shot};

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    file: LevelArgument,
    /// Simulate at most this many shots in the search
    #[arg(long, value_name = "SHOTS", default_value_t = DEFAULT_BUDGET, value_parser = parse_budget)]
    budget: usize,
    /// Store a win in the level, as `@solution`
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
        if !input.is_sound(self.json)? {
            return Ok(Answer::No);
        }
        let Some(game) = input.start(None, self.json)? else { return Ok(Answer::No) };
        anyhow::ensure!(
            game.settings().rules.takes_shots(),
            "{}: only slingshot levels have a solver",
            self.file.path.display()
        );
        if game.rules().shots_left() == 0 || game.world().pigs_left() == 0 {
            output::message(&format!(
                "{}: warning: the level has no birds or no pigs",
                self.file.path.display()
            ));
        }
        let solved = solve_with_progress(&input.level, &game, self.budget);
        if self.write && solved.solved && !solved.shots.is_empty() {
            anyhow::ensure!(
                !input.file.as_ref().is_some_and(LevelFile::changed_outside),
                "{}: it changed during the search, and was left alone",
                self.file.path.display()
            );
            store(&mut input.level, solved.solution.shots.clone());
            LevelFile::save(&self.file.path, &input.level)?;
        }
        if self.json {
            output::json(&solved)?
        } else {
            output::result(&(solved.summary() + "\n"))?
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

fn solve_with_progress(level: &Level, game: &Game, budget: usize) -> Solved {
    let (cancellation, progress) = (Cancellation::default(), output::progress(budget, "shots"));
    std::thread::scope(|scope| {
        // The ticker ends when the sender is dropped, by a panic too.
        let ((_searching, end), cancellation) = (channel::<()>(), &cancellation);
        scope.spawn(move || {
            while end.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                progress.set_position(cancellation.shots() as u64);
            }
        });
        Solved::of(level, game, budget, cancellation)
    })
}

/// As `@solution`, in place of any that the level has.
fn store(level: &mut Level, shots: Vec<Shot>) {
    let content = Content::Solution(shots);
    let old =
        level.solution().and_then(|(id, _)| Some((id, level.statement(id)?.rewritten(content.clone()))));
    let (id, statement) = old.unwrap_or_else(|| (level.free_slot_for(&content), level.compose(content)));
    level.swap(id, Some(Arc::new(statement)));
}
