use std::path::PathBuf;

use serde_json::{Value, json};

use super::Answer;
use super::output::{self, text_cell};
use crate::analysis::Cancellation;
use crate::analysis::people::{Checked, LevelSurvey};
use crate::project::{self, FileError, Listing, Location, Project};
use crate::runtime::syntax::{Code, counted, printable};

#[derive(clap::Args)]
pub struct Playtests {
    /// The project, whose playtests/ folder is read
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// More results, which are not copied into the project
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object, which also lists each attempt
    #[arg(long)]
    json: bool,
    /// Print a table with a row for each level
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

const COLUMNS: [&str; 15] = [
    "testers",
    "attempts",
    "first_try_win_rate",
    "first_try_win_rate_low",
    "first_try_win_rate_high",
    "winners",
    "tries_to_win",
    "seconds_to_win",
    "gave_up",
    "too_easy",
    "right",
    "too_hard",
    "unintended_wins",
    "older_attempts",
    "left_out",
];

impl Playtests {
    pub fn run(self) -> anyhow::Result<Answer> {
        anyhow::ensure!(self.folder.is_dir(), "{}: there is no such folder", self.folder.display());
        let project = Project::at(Location::of(&self.folder).root_or_folder());
        output::project_problems(&project);
        if project.ensure_sound().inspect_err(output::unsound).is_err() {
            return Ok(Answer::No);
        }
        let root = project.root().unwrap_or(&self.folder);
        let campaign = project.campaign(Listing::of(root).levels);
        let read = |level: &project::CampaignLevel| {
            (level.key(), level.source.read().inspect_err(|error| output::message(&error.to_string())).ok())
        };
        let levels: Vec<_> = campaign.levels.iter().map(read).collect();
        let (mut playtests, bar) = (project::Playtests::default(), output::progress(0, "attempts"));
        playtests.read(root, &campaign.id, &self.files);
        let progress = |[done, due]: [usize; 2]| {
            bar.update(|state| _ = (state.set_len(due as u64), state.set_pos(done as u64)))
        };
        let survey = playtests
            .survey(root, &levels, project.catalog(), &Cancellation::default(), progress)
            .unwrap_or_default();
        drop(bar);

        let left_out = survey.left_out.iter().map(|(file, cause)| FileError::new(file, Code::Skipped, cause));
        let problems: Vec<_> = playtests.errors.iter().cloned().chain(left_out).collect();
        problems.iter().for_each(|problem| output::message(&problem.to_string()));
        let levels: Vec<_> =
            levels.iter().map(|(key, _)| &**key).zip(survey.levels.iter().map(|level| &**level)).collect();
        if self.json {
            let problems: Vec<_> = problems.iter().map(|error| json!({ "file": error.path.to_string_lossy(), "line": error.problem.line, "message": error.problem.message })).collect();
            output::json(
                &json!({ "testers": survey.testers, "levels": levels.iter().map(to_json).collect::<Vec<_>>(), "problems": problems }),
            )?;
        } else {
            output::result(&if self.csv { to_csv(&levels)? } else { to_text(&levels, survey.testers) })?;
        }
        Ok(if problems.is_empty() { Answer::Yes } else { Answer::No })
    }
}

fn to_json((key, level): &(&str, &LevelSurvey)) -> Value {
    let run = |Checked { name, attempt, run, is_unintended, .. }: &Checked| {
        json!({
            "tester": &**name, "number": attempt.label.number, "outcome": attempt.outcome, "score": attempt.score,
            "seconds": attempt.seconds, "shots": attempt.shots, "older": run.is_none(), "unintended": is_unintended,
        })
    };
    let mut fields = json!(level.figures);
    (fields["level"], fields["comments"]) = (json!(key), json!(level.comments));
    fields["runs"] = level.attempts.iter().map(run).collect();
    fields
}

fn comments(level: &LevelSurvey) -> impl Iterator<Item = String> {
    level.comments.iter().map(|comment| {
        format!(
            "{}{}: {}",
            comment.tester,
            if comment.older { ", of an older version" } else { "" },
            comment.text
        )
    })
}

fn to_csv(levels: &[(&str, &LevelSurvey)]) -> anyhow::Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["level"].into_iter().chain(COLUMNS).chain(["comments"]))?;
    for (key, level) in levels {
        let figures = json!(level.figures);
        let cells =
            COLUMNS.map(
                |column| if figures[column].is_null() { String::new() } else { figures[column].to_string() },
            );
        table.write_record(
            [text_cell(key)]
                .into_iter()
                .chain(cells)
                .chain([text_cell(&comments(level).collect::<Vec<_>>().join(" | "))]),
        )?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn to_text(levels: &[(&str, &LevelSurvey)], testers: usize) -> String {
    let mut text = String::new();
    for (key, level) in levels {
        let lines: Vec<_> = level
            .figures
            .sentences()
            .into_iter()
            .map(|(words, _)| words)
            .chain(comments(level).map(|comment| format!("> {comment}")))
            .collect();
        if !lines.is_empty() {
            text += &format!("{}\n", printable(key));
            lines.iter().for_each(|line| text += &format!("  {}\n", printable(line)));
        }
    }
    let attempts = levels.iter().map(|(_, level)| level.attempts.len()).sum();
    text + &format!("{} by {}\n", counted(attempts, "attempt"), counted(testers, "tester"))
}
