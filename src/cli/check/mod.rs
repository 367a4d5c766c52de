mod report;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::report::{FileReport, PrefabProblem, Report};
use crate::analysis::{Cancellation, DEFAULT_BUDGET, Review, Stability, shortcut_warning};
use crate::cli::input::ReadOptions;
use crate::cli::solved::Solved;
use crate::cli::{Answer, output};
use crate::project::{LevelFile, Project, levels_under};
use crate::runtime::game::Game;
use crate::runtime::syntax::capped;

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
    read_options: ReadOptions,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also want each slingshot level to be winnable
    #[arg(long)]
    solve: bool,
}

impl Check {
    pub fn run(mut self) -> anyhow::Result<Answer> {
        // In `check --csv levels`, what follows the flag is to be checked, and never to be overwritten.
        let is_table = |path: &Path| {
            path == Path::new("-")
                || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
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
            let found = if path.is_dir() {
                levels_under(path).iter().map(|level| level.path().to_owned()).collect()
            } else {
                vec![path.clone()]
            };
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

        // An unreadable file in a folder is a problem to report; one that was named means the command
        // could not run.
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
    let level = match LevelFile::open_with(path, options.read_options.sizes) {
        Ok((_, level)) => level,
        Err(error) => return FileReport { problems: vec![error.problem], unreadable: true, ..report },
    };
    let cancellation = Cancellation::default();
    let Review { diagnostics, stability, pigs } =
        Review::of(&level, project.catalog(), project.check(&level), &cancellation);
    let game = (solves && level.settings().rules.takes_shots())
        .then(|| Game::new(&level, project.catalog()).ok())
        .flatten();
    let solved = game.map(|game| Solved::of(&level, &game, DEFAULT_BUDGET, &cancellation));
    let shortcut = solved.as_ref().and_then(|solved| shortcut_warning(&level, &solved.solution));
    FileReport {
        objects: level.objects().count(),
        pigs,
        birds: level.birds().0.len(),
        stable: stability.as_ref().map(Stability::is_stable),
        stability: stability.as_ref().map(Stability::fraction),
        problems: capped(diagnostics.into_iter().chain(shortcut).map(|diagnostic| diagnostic.problem)),
        solution: solves.then_some(solved),
        ..report
    }
}
