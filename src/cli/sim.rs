use std::path::PathBuf;

use super::input::{Input, LevelArgument};
use super::{Answer, output};
use crate::game::{Journal, Outcome, Replay, Report, Script};
use crate::level::Shot;
use crate::notation::counted;
use crate::project::read_replay;

/// How to run a game, for every command that does.
#[derive(clap::Args)]
pub struct Run {
    /// A shot, as ANGLE:POWER or ANGLE:POWER@STEPS; repeat it for each bird
    #[arg(long = "shot", value_name = "SHOT", allow_hyphen_values = true)]
    pub shots: Vec<Shot>,
    /// Run exactly this many steps of 1/60 s
    #[arg(long, value_name = "N")]
    pub steps: Option<u32>,
}

#[derive(clap::Args)]
pub struct Sim {
    #[command(flatten)]
    file: LevelArgument,
    #[command(flatten)]
    run: Run,
    /// Do what a replay saved by the editor did
    #[arg(long, value_name = "FILE", conflicts_with = "shots")]
    replay: Option<PathBuf>,
    /// Print the whole final state as one JSON object
    #[arg(long)]
    json: bool,
}

impl Sim {
    pub fn run(self) -> anyhow::Result<Answer> {
        let (input, replay) =
            (Input::open(&self.file)?, self.replay.as_deref().map(read_replay).transpose()?);
        let Some(mut game) = input.start(replay.as_ref().and_then(Replay::rules), self.json)? else {
            return Ok(Answer::No);
        };
        let staleness = replay.as_ref().and_then(|replay| replay.staleness(&input.level, game.catalog()));
        if let Some((path, staleness)) = self.replay.as_ref().zip(staleness) {
            output::message(&format!("{}: warning: {staleness}", path.display()));
        }
        let mut journal = Journal::default();
        let script = replay.map_or_else(|| Script::new(&self.run.shots), |replay| replay.script());
        script.run(&mut game, self.run.steps, |game| journal.record(game));
        let report = Report::new(&game, &journal);
        if self.json {
            output::json(&report)?
        } else {
            output::result(&summary(&report))?
        }
        Ok(Answer::Yes)
    }
}

fn summary(report: &Report<'_>) -> String {
    let outcome = match report.outcome {
        Outcome::Playing => "playing",
        Outcome::Won => "won",
        Outcome::Lost => "lost",
    };
    let destroyed = report.destroyed.iter().map(|loss| {
        let line = loss.identity.line.map(|line| format!(" (line {line})")).unwrap_or_default();
        format!("step {}: {}{line} destroyed\n", loss.step, loss.identity.prefab)
    });
    let (pigs, birds) = (counted(report.pigs_left as usize, "pig"), counted(report.birds_left, "bird"));
    let end =
        format!("{outcome}: score {}, {pigs} and {birds} left after {} steps\n", report.score, report.steps);
    destroyed.chain([end]).collect()
}
