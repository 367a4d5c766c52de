use super::input::{Input, LevelArgument};
use super::run::Run;
use super::{Answer, output};
use crate::playback::{EventLog, Report};
use crate::runtime::game::{Game, Outcome};
use crate::runtime::syntax::{counted, printable};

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
        if let Some(refused) = self.run.play(&input, &mut game, script, |game| event_log.record(game)) {
            if self.json {
                let (written, reason) = (refused.refused.to_string(), refused.reason.to_string());
                output::json(&serde_json::json!({"refused": {"move": written, "reason": reason}}))?;
            }
            return Ok(Answer::No);
        }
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
        (loss.step, format!("{}{line} {}", loss.identity.prefab, loss.cause.phrase()))
    });
    let said = report.said.iter().map(|said| (said.step, format!("says \"{}\"", printable(said.text))));
    let mut events: Vec<_> = destroyed.chain(said).collect();
    events.sort_by_key(|(step, _)| *step);
    let (pigs, birds) = (counted(report.pigs_left as usize, "pig"), counted(report.birds_left, "bird"));
    let (left, why) = match game.puzzle() {
        Some(_) if game.is_plain_slingshot() => (format!(", {pigs} and {birds} left"), String::new()),
        Some(_) => {
            let stars = report.stars.map(|stars| format!(", {}", counted(stars, "star"))).unwrap_or_default();
            let why = report.reason_text.as_ref().map(|why| format!(". {}", printable(why)));
            (format!("{stars}, {}", counted(report.moves as usize, "move")), why.unwrap_or_default())
        }
        None => Default::default(),
    };
    let end = format!("{outcome}: score {}{left} after {} steps{why}\n", report.score, report.steps);
    events.into_iter().map(|(step, what)| format!("step {step}: {what}\n")).chain([end]).collect()
}
