use std::path::PathBuf;

use pollster::FutureExt as _;
use serde_json::{Value, json};

use super::Answer;
use super::output::{self, text_cell};
use crate::analysis::Cancellation;
use crate::playtests::{Checked, Comment, CurrentLevels, LevelReport, PlaytestFolder, PlaytestReport};
use crate::project::Project;
use crate::publish::errors_in;
use crate::runtime::syntax::{Code, counted, printable};
use crate::storage::{FileError, Storage};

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
/// After the comments.
const LATER_COLUMNS: [&str; 2] = ["first_try_testers", "unchecked"];

impl Playtests {
    pub fn run(self) -> anyhow::Result<Answer> {
        let storage = Storage::disk();
        anyhow::ensure!(
            storage.is_folder(&self.folder),
            "{}: there is no such folder",
            self.folder.display()
        );
        let project = Project::of_folder(storage, &self.folder);
        if !output::project_is_valid(&project) {
            return Ok(Answer::No);
        }
        let root = project.root().unwrap_or(&self.folder);
        let campaign = project.campaign(project.listing().levels);
        let (mut levels, mut problems) = (Vec::new(), Vec::new());
        for level in &campaign.levels {
            let read = level.source.read().map_err(|error| problems.push(error)).ok();
            problems.extend(read.iter().flat_map(|read| errors_in(&project, &level.source, read)));
            levels.push((level.key(), read));
        }
        let (mut playtests, bar) = (PlaytestFolder::default(), output::progress(0, "attempts"));
        playtests.read(storage, root, &campaign.id, &self.files);
        let progress = |[done, due]: [usize; 2]| {
            bar.set_length(due as u64);
            bar.set_position(done as u64);
        };
        let current =
            CurrentLevels { levels: &levels, renames: &campaign.renames, catalog: project.catalog() };
        let report = playtests
            .report(storage, root, &current, &Cancellation::default(), progress)
            .block_on()
            .unwrap_or_default();
        drop(bar);

        problems.append(&mut playtests.problems);
        let is_whole = report.left_out.is_empty() && !problems.iter().any(|error| error.problem.is_error());
        let warnings = report.left_out.iter().chain(&report.missing);
        problems.extend(warnings.map(|(file, cause)| FileError::new(file, Code::Skipped, cause)));
        output::messages(&problems);
        let levels: Vec<_> =
            levels.iter().map(|(key, _)| &**key).zip(report.levels.iter().map(|level| &**level)).collect();
        if self.json {
            output::json(&report_to_json(&levels, &report, &problems))?;
        } else {
            output::result(&if self.csv { to_csv(&levels, &report)? } else { to_text(&levels, &report) })?;
        }
        Ok(if is_whole { Answer::Yes } else { Answer::No })
    }
}

fn report_to_json(levels: &[(&str, &LevelReport)], report: &PlaytestReport, problems: &[FileError]) -> Value {
    let problems = problems.iter().map(|FileError { path, problem }| {
        json!({ "file": path.to_string_lossy(), "line": problem.line, "message": problem.message })
    });
    let unmatched = report
        .unmatched
        .iter()
        .map(|(key, level)| json!({ "level": key, "attempts": level.attempts, "comments": level.comments }));
    json!({
        "testers": report.testers, "levels": levels.iter().map(to_json).collect::<Value>(),
        "unmatched": unmatched.collect::<Value>(), "problems": problems.collect::<Value>(),
    })
}

fn to_json((key, level): &(&str, &LevelReport)) -> Value {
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

fn in_words(Comment { tester, text, older, .. }: &Comment) -> String {
    format!("{tester}{}: {text}", if *older { ", of an older version" } else { "" })
}

fn heading_of_unmatched(key: &str) -> String {
    format!("{key} (no such level)")
}

fn to_csv(levels: &[(&str, &LevelReport)], report: &PlaytestReport) -> anyhow::Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["level"].into_iter().chain(COLUMNS).chain(["comments"]).chain(LATER_COLUMNS))?;
    let own = levels.iter().map(|(key, level)| (key.to_string(), json!(level.figures), &level.comments));
    let unmatched = report.unmatched.iter().map(|(key, level)| {
        (heading_of_unmatched(key), json!({ "attempts": level.attempts }), &level.comments)
    });
    for (name, figures, comments) in own.chain(unmatched) {
        let cell =
            |column| if figures[column].is_null() { String::new() } else { figures[column].to_string() };
        let comments = text_cell(&comments.iter().map(in_words).collect::<Vec<_>>().join(" | "));
        let row = [text_cell(&name)].into_iter().chain(COLUMNS.map(cell)).chain([comments]);
        table.write_record(row.chain(LATER_COLUMNS.map(cell)))?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn to_text(levels: &[(&str, &LevelReport)], report: &PlaytestReport) -> String {
    let own = levels.iter().map(|(key, level)| {
        let figures: Vec<_> = level.sentences().into_iter().map(|(words, _)| words).collect();
        (key.to_string(), figures, &level.comments)
    });
    let unmatched = report.unmatched.iter().map(|(key, level)| {
        (heading_of_unmatched(key), vec![counted(level.attempts, "attempt")], &level.comments)
    });
    let mut text = String::new();
    for (heading, mut lines, comments) in own.chain(unmatched) {
        lines.extend(comments.iter().map(|comment| format!("> {}", in_words(comment))));
        if !lines.is_empty() {
            text += &format!("{}\n", printable(&heading));
            text.extend(lines.iter().map(|line| format!("  {}\n", printable(line))));
        }
    }
    let attempts = levels.iter().map(|(_, level)| level.attempts.len() + level.figures.unchecked).sum();
    text + &format!("{} by {}\n", counted(attempts, "attempt"), counted(report.testers, "tester"))
}
