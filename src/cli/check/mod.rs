mod report;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::report::{FileReport, PrefabProblem, Report};
use crate::analysis::{
    Cache, Cancellation, DEFAULT_BUDGET, FirstTries, Review, Stability, Verdicts, shortcut_warning,
};
use crate::cli::Answer;
use crate::cli::input::ReadOptions;
use crate::cli::output::{self, Force, Output, is_stream};
use crate::cli::solved::{Audience, PlayerOptions, Solved, users_cache};
use crate::cli::testers::Testers;
use crate::project::{FileKind, Inputs, Listing, Location, Project};
use crate::publish::drafts_left_out;
use crate::runtime::game::Game;
use crate::runtime::level::RuleSetName;
use crate::runtime::syntax::capped;
use crate::storage::{Storage, has_extension};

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
    force: Force,
    #[command(flatten)]
    read_options: ReadOptions,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also solve each slingshot level and puzzle, and fail if no win is found
    #[arg(long)]
    solve: bool,
    #[command(flatten)]
    players: PlayerOptions,
}

impl Check {
    pub fn run(mut self) -> anyhow::Result<Answer> {
        // In `check --csv levels`, what follows the flag is to be checked, and never to be overwritten.
        let is_table = |path: &Path| is_stream(path) || has_extension(path, "csv");
        if let Some(path) = self.csv.take_if(|path| !is_table(path)) {
            self.paths.insert(0, path);
            self.csv = Some("-".into());
        }
        let prints_csv = self.csv.as_deref().is_some_and(is_stream);
        anyhow::ensure!(!self.paths.is_empty(), "name a level or a folder to check");
        anyhow::ensure!(!(prints_csv && self.json), "--json and --csv cannot both print; give --csv a file");
        let storage = Storage::disk();
        let (mut levels, mut skipped) = (Inputs::new(storage, []), Vec::new());
        for path in &self.paths {
            if is_stream(path) || !storage.is_folder(path) {
                levels.paths.push(path.clone());
                continue;
            }
            let found = Listing::with_nested(storage, path);
            output::messages(drafts_left_out(&found));
            let is_empty = found.levels.is_empty() && found.skipped.is_empty();
            anyhow::ensure!(!is_empty, "{}: there are no levels in this folder", path.display());
            levels.paths.extend(found.levels.iter().map(|level| level.path().to_owned()));
            skipped.extend(found.skipped);
        }
        let csv = self
            .csv
            .as_deref()
            .map(|path| Output::new(path, FileKind::Derived, &levels, self.force))
            .transpose()?;
        let levels = &levels.paths;
        let locations: Vec<_> = levels.iter().map(|path| Location::of(storage, path)).collect();
        let mut projects = BTreeMap::new();
        for Location { root, .. } in &locations {
            projects.entry(root).or_insert_with(|| Project::at(storage, root.clone()));
        }

        let solved_projects = projects.iter().filter(|_| self.solve);
        let testers: BTreeMap<_, _> =
            solved_projects.map(|(root, project)| (root, Testers::of(project))).collect();
        let cache = self.solve.then(users_cache).unwrap_or_default();

        let progress = output::progress(levels.len(), "levels");
        let checked = levels.par_iter().zip(&locations).map(|(path, location)| {
            let testers =
                testers.get(&&location.root).map(|testers| testers.of_level(path)).unwrap_or_default();
            check_file(path, &projects[&location.root].for_level(location), &self, (&cache, testers))
        });
        let files: Vec<_> = checked.inspect(|_| progress.inc(1)).collect();
        drop(progress);
        let skipped = skipped.iter().map(|error| (&*error.path, &error.problem));
        let prefab_problems = projects.values().flat_map(Project::problems).chain(skipped);
        let prefab_problems = prefab_problems.map(|(path, problem)| PrefabProblem {
            path: path.display().to_string(),
            problem: problem.clone(),
        });
        let report = Report { files, prefab_problems: prefab_problems.collect() };
        if let Some(csv) = csv {
            csv.write(report.to_csv()?.as_bytes())?;
        }
        // The table has rows only for levels.
        for PrefabProblem { path, problem } in report.prefab_problems.iter().filter(|_| prints_csv) {
            output::message(&problem.in_file(path));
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

fn check_file(
    path: &Path,
    project: &Project,
    options: &Check,
    (cache, testers): (&Cache, FirstTries),
) -> FileReport {
    let solves = options.solve;
    let report = FileReport {
        path: path.display().to_string(),
        solution: solves.then_some(None),
        ..FileReport::default()
    };
    let level = match options.read_options.read(path) {
        Ok((_, level)) => level,
        Err(error) => return FileReport { problems: vec![error.problem], unreadable: true, ..report },
    };
    let (cancellation, project) = (Cancellation::default(), project.with_dependencies_of(&level));
    let Review { diagnostics, stability, pigs, .. } =
        Review::of(&level, project.catalog(), project.check(&level), &cancellation);
    let game = (solves && project.ensure_valid().is_ok())
        .then(|| Game::new(&level, project.catalog()).ok())
        .flatten()
        .filter(|game| game.puzzle().is_some());
    let audience = Audience { project: &project, players: &options.players, testers };
    let solved = game.map(|game| {
        Solved::of(&level, &Verdicts::new(&level, &game, cache), DEFAULT_BUDGET, audience, &cancellation)
    });
    let shortcut = solved.as_ref().and_then(|solved| shortcut_warning(&level, &solved.solution));
    FileReport {
        objects: level.objects().count(),
        fork: level.import.as_ref().and_then(|import| import.fork),
        pigs,
        birds: if level.settings().rules == RuleSetName::Puzzle {
            level.birds_line().map_or(0, |(_, birds)| birds.0.len())
        } else {
            level.birds().0.len()
        },
        stable: stability.as_ref().map(Stability::is_stable),
        stability: stability.as_ref().map(Stability::fraction),
        problems: capped(diagnostics.into_iter().chain(shortcut).map(|diagnostic| diagnostic.problem)),
        solution: solves.then_some(solved),
        ..report
    }
}
