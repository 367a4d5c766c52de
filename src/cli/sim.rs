use super::input::{Input, LevelArgument};
use super::run::Run;
use super::{Answer, output};
use crate::playback::{EventLog, Report};
use crate::runtime::game::{Game, Outcome};
use crate::runtime::syntax::counted;

#[derive(clap::Args)]
pub struct Sim {
    #[command(flatten)]
    file: LevelArgument,
    #[command(flatten)]
    run: Run,
    /// Print the final state as one JSON object
    #[arg(long)]
    json: bool,
}

impl Sim {
    pub fn run(self) -> anyhow::Result<Answer> {
        let input = Input::open(&self.file)?;
        if !input.is_valid(self.json)? {
            return Ok(Answer::No);
        }
        let Some((mut game, script)) = self.run.prepare(&input, self.json)? else {
            return Ok(Answer::No);
        };
        let mut event_log = EventLog::default();
        script.run(&mut game, self.run.steps, |game| event_log.record(game));
        let report = Report::new(&game, &event_log);
        if self.json {
            output::json(&report)?
        } else {
            output::result(&summary(&report, &game))?
        }
        Ok(Answer::Yes)
    }
}

fn summary(report: &Report<'_>, game: &Game) -> String {
    let outcome = match report.outcome {
        Outcome::Playing => "playing",
        Outcome::Won => "won",
        Outcome::Lost => "lost",
    };
    let destroyed = report.destroyed.iter().map(|loss| {
        let line = loss.identity.line.map(|line| format!(" (line {line})")).unwrap_or_default();
        format!("step {}: {}{line} {}\n", loss.step, loss.identity.prefab, loss.cause.phrase())
    });
    let (pigs, birds) = (counted(report.pigs_left as usize, "pig"), counted(report.birds_left, "bird"));
    let left = if game.settings().rules.takes_shots() {
        format!(", {pigs} and {birds} left")
    } else {
        String::new()
    };
    let end = format!("{outcome}: score {}{left} after {} steps\n", report.score, report.steps);
    destroyed.chain([end]).collect()
}
