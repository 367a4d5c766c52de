use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::input::Reading;
use super::solve::Solved;
use super::{Answer, output};
use crate::analysis::{Control, DEFAULT_BUDGET, Review, Stability, shortcut_issue};
use crate::game::Game;
use crate::notation::{Problem, capped, counted, printable};
use crate::project::{LevelFile, Project, levels_under};

#[derive(clap::Args)]
pub struct Check {
    /// Levels, or folders of levels
    #[arg(required_unless_present = "csv", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print a row for each file, or write the rows to a .csv file
    #[arg(long, value_name = "FILE.csv", num_args = 0..=1, default_missing_value = "-")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also want each slingshot level to be winnable
    #[arg(long)]
    solve: bool,
}

#[derive(Serialize)]
struct Report {
    files: Vec<FileReport>,
    prefab_problems: Vec<PrefabProblem>,
}

#[derive(Default, Serialize)]
struct FileReport {
    path: String,
    objects: usize,
    pigs: usize,
    birds: usize,
    stable: Option<bool>,
    stability: Option<f64>,
    problems: Vec<Problem>,
    /// Only with `--solve`, and null where there is no solver.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Option<Solved>>,
    #[serde(skip)]
    unreadable: bool,
}

#[derive(Serialize)]
struct PrefabProblem {
    path: String,
    #[serde(flatten)]
    problem: Problem,
}

impl Check {
    pub fn run(mut self) -> anyhow::Result<Answer> {
        // In `check --csv levels`, what follows the flag is to be checked, and never to be overwritten.
        let is_table = |path: &Path| {
            path == Path::new("-")
                || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"))
        };
        if let Some(path) = self.csv.take_if(|path| !is_table(path)) {
            self.paths.insert(0, path);
            self.csv = Some("-".into());
        }
        let prints_csv = self.csv.as_deref() == Some(Path::new("-"));
        anyhow::ensure!(!self.paths.is_empty(), "name a level or a folder to check");
        anyhow::ensure!(!(prints_csv && self.json), "--json and --csv cannot both print; give --csv a file");
        let mut levels: Vec<PathBuf> = Vec::new();
        for path in &self.paths {
            let found = if path.is_dir() { levels_under(path) } else { vec![path.clone()] };
            anyhow::ensure!(!found.is_empty(), "{}: there are no levels in this folder", path.display());
            levels.extend(found);
        }
        let roots: Vec<_> = levels.iter().map(|path| Project::root_of(path)).collect();
        let mut projects = BTreeMap::new();
        for root in &roots {
            projects.entry(root).or_insert_with(|| Project::at(root.clone()));
        }

        let progress = output::progress(levels.len(), "levels");
        let checked =
            levels.par_iter().zip(&roots).map(|(path, root)| check_file(path, &projects[root], &self));
        let files: Vec<_> = checked.inspect(|_| progress.inc(1)).collect();
        drop(progress);
        let prefab_problems = projects.values().flat_map(Project::problems);
        let prefab_problems = prefab_problems.map(|(path, problem)| PrefabProblem {
            path: path.display().to_string(),
            problem: problem.clone(),
        });
        let report = Report { files, prefab_problems: prefab_problems.collect() };
        if let Some(path) = &self.csv {
            output::text_file(path, &report.to_csv()?)?;
        }
        if self.json {
            output::json(&report)?
        } else if !prints_csv {
            output::result(&report.to_text())?
        }

        // A bad file met in a folder is a finding; one that was asked for by name is a failure.
        let was_named = |file: &FileReport| self.paths.iter().any(|path| path == Path::new(&file.path));
        Ok(if report.files.iter().any(|file| file.unreadable && was_named(file)) {
            Answer::CouldNotRun
        } else if report.problems().any(|(_, problem)| self.strict || problem.is_error())
            || report.solutions().any(|(_, solved)| !solved.solved)
        {
            Answer::No
        } else {
            Answer::Yes
        })
    }
}

fn check_file(path: &Path, project: &Project, options: &Check) -> FileReport {
    let solves = options.solve;
    let report = FileReport {
        path: path.display().to_string(),
        solution: solves.then_some(None),
        ..FileReport::default()
    };
    let level = match LevelFile::open_with(path, options.reading.sizes) {
        Ok((_, level)) => level,
        Err(error) => return FileReport { problems: vec![error.problem], unreadable: true, ..report },
    };
    let control = Control::default();
    let Review { issues, stability, pigs } =
        Review::of(&level, project.catalog(), project.check(&level), &control);
    let game = (solves && level.settings().rules.has_slingshot())
        .then(|| Game::new(&level, project.catalog()).ok())
        .flatten();
    let solved = game.map(|game| Solved::of(&level, &game, DEFAULT_BUDGET, &control));
    let shortcut = solved.as_ref().and_then(|solved| shortcut_issue(&level, &solved.solution));
    FileReport {
        objects: level.objects().count(),
        pigs,
        birds: level.birds().0.len(),
        stable: stability.as_ref().map(Stability::is_stable),
        stability: stability.as_ref().map(Stability::share),
        problems: capped(issues.into_iter().chain(shortcut).map(|issue| issue.problem)),
        solution: solves.then_some(solved),
        ..report
    }
}

/// With an apostrophe before anything that a spreadsheet would run as a formula.
fn text_cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}

impl Report {
    fn problems(&self) -> impl Iterator<Item = (&str, &Problem)> {
        let in_levels = self
            .files
            .iter()
            .flat_map(|file| file.problems.iter().map(|problem| (file.path.as_str(), problem)));
        self.prefab_problems.iter().map(|entry| (entry.path.as_str(), &entry.problem)).chain(in_levels)
    }

    fn solutions(&self) -> impl Iterator<Item = (&str, &Solved)> {
        self.files.iter().filter_map(|file| Some((file.path.as_str(), file.solution.as_ref()?.as_ref()?)))
    }

    fn to_csv(&self) -> anyhow::Result<String> {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record([
            "path",
            "objects",
            "pigs",
            "birds",
            "stable",
            "stability",
            "errors",
            "warnings",
            "first_problem",
            "solved",
            "shots",
            "difficulty",
        ])?;
        for file in &self.files {
            let (errors, solved) = (
                file.problems.iter().filter(|problem| problem.is_error()).count(),
                file.solution.iter().flatten().next(),
            );
            let cell = |value: Option<String>| value.unwrap_or_default();
            table.write_record([
                text_cell(&file.path),
                file.objects.to_string(),
                file.pigs.to_string(),
                file.birds.to_string(),
                cell(file.stable.map(|stable| stable.to_string())),
                cell(file.stability.map(|share| format!("{share:.4}"))),
                errors.to_string(),
                (file.problems.len() - errors).to_string(),
                cell(file.problems.first().map(|problem| text_cell(&problem.message))),
                cell(solved.map(|solved| solved.solved.to_string())),
                cell(solved.map(|solved| text_cell(&solved.shots.join(" ")))),
                cell(solved.map(|solved| solved.difficulty.to_string())),
            ])?;
        }
        Ok(String::from_utf8(table.into_inner()?)?)
    }

    fn to_text(&self) -> String {
        let errors = self.problems().filter(|(_, problem)| problem.is_error()).count();
        let warnings = self.problems().count() - errors;
        let standing = self.files.iter().filter(|file| file.stable == Some(true)).count();
        let (levels, errors, warnings) =
            (counted(self.files.len(), "level"), counted(errors, "error"), counted(warnings, "warning"));
        let lines = self.problems().map(|(path, problem)| problem.in_file(path) + "\n");
        let lines = lines.chain(
            self.solutions().map(|(path, solved)| printable(&format!("{path}: {}", solved.summary())) + "\n"),
        );
        lines.chain([format!("{levels} checked, {standing} standing: {errors}, {warnings}\n")]).collect()
    }
}
