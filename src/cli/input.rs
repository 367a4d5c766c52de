//! Opening a level for a command, with its problems on standard error.

use std::io::Read as _;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser as _};

use super::output::{self, is_stream};
use crate::analysis::can_be_analysed;
use crate::interop::science_birds::Fork;
use crate::project::{Format, Inputs, LevelFile, LevelSource, Location, Project, parse_as};
use crate::runtime::game::Game;
use crate::runtime::level::{Level, MAX_FILE_BYTES, RuleSetName};
use crate::runtime::syntax::{Choice as _, Problem, capped, decode_text};
use crate::storage::{Batch, FileError, Storage};

#[derive(clap::Args)]
pub struct ReadOptions {
    /// The fork whose sizes and physics a Science Birds file gets [default: the one that fits it best]
    #[arg(long = "sizes", value_name = "FORK", value_parser = PossibleValuesParser::new(Fork::ALL.iter().map(|fork| fork.name())).try_map(|name| Fork::named(&name).ok_or("unknown")))]
    pub fork: Option<Fork>,
}

impl ReadOptions {
    /// The level at `path`, with its file unless it comes from standard input.
    pub fn read(&self, path: &Path) -> Result<(Option<LevelFile>, Level), FileError> {
        if !is_stream(path) {
            return source_at(path)
                .in_fork(self.fork)
                .read_with_file()
                .map(|(file, level)| (Some(file), level));
        }
        let bytes = standard_input()?;
        let is_xml = decode_text(&bytes)
            .is_ok_and(|text| text.trim_start().starts_with('<') && text.contains("<Level"));
        Ok((None, parse_as(is_xml.then_some(Format::ScienceBirds), path, &bytes, self.fork)?))
    }
}

pub fn source_at(path: &Path) -> LevelSource {
    LevelSource::new(Storage::disk(), path)
}

/// At most one byte more than a file may have, which its reader then refuses.
pub fn standard_input() -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|error| FileError::io(Path::new("-"), "read", &error))
}

#[derive(clap::Args)]
pub struct LevelArgument {
    /// A level, as text, Science Birds XML or a Tiled map; `-` reads standard input
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    #[command(flatten)]
    pub read_options: ReadOptions,
}

pub struct Input {
    pub path: PathBuf,
    pub file: Option<LevelFile>,
    pub level: Level,
    pub project: Project,
    problems: Vec<Problem>,
}

impl Input {
    /// A level from standard input belongs to the project around the working folder.
    pub fn open(argument: &LevelArgument) -> anyhow::Result<Self> {
        Self::open_for(argument, None)
    }

    /// A Tiled map that is to be saved as a text level at `output` is read for the project there.
    pub fn open_for(
        LevelArgument { path, read_options }: &LevelArgument,
        output: Option<&Path>,
    ) -> anyhow::Result<Self> {
        let (file, mut level) = read_options.read(path)?;
        if let (Some(fork), None) = (level.import.as_ref().and_then(|import| import.fork), read_options.fork)
        {
            output::message(&format!("{}: read as `--sizes {fork}`, which fits it best", path.display()));
        }
        let project = match output
            .filter(|output| Format::of(output) == Some(Format::Text) && source_at(path).is_map())
        {
            Some(output) => {
                let project =
                    Project::at(Storage::disk(), Location::of(Storage::disk(), output).root_or_folder);
                level = project.read_map(&source_at(path))?;
                project
            }
            None => Project::containing(Storage::disk(), path),
        };
        let project = project.with_dependencies_of(&level).into_owned();
        output::problems(project.file_problems());
        let problems = capped(project.check(&level).into_iter().map(|diagnostic| diagnostic.problem));
        output::problems_in(path, &problems);
        Ok(Self { path: path.clone(), file, level, project, problems })
    }

    /// The tilesets and pictures that the level needs in its project, if it is to be saved as text at `output`.
    pub fn files_to_bring(&self, output: &Path) -> Result<Batch, FileError> {
        let batch = Batch::new(Storage::disk());
        if Format::of(output) == Some(Format::Text) {
            self.project.bring_in(&self.level, &batch)?;
        }
        Ok(batch)
    }

    /// The files that have been read.
    pub fn inputs(&self) -> Inputs {
        let mut inputs = self.project.inputs_of(&self.level);
        inputs.paths.extend(self.file.as_ref().map(|file| file.path().to_owned()));
        inputs.paths.extend(self.project.files_of_map(&source_at(&self.path)));
        inputs
    }

    /// The game, unless the level has errors. With `json`, they then stand in for the result.
    pub fn start(&self, rules: Option<RuleSetName>, json: bool) -> anyhow::Result<Option<Game>> {
        let game = Game::under(rules, &self.level, self.project.catalog()).ok();
        if json && game.is_none() {
            output::json(&serde_json::json!({ "problems": self.problems }))?;
        }
        Ok(game)
    }

    /// The game of a level with a goal and moves, or `None` if it or its project has errors. `done` is as in "tuned".
    pub fn start_to_analyse(&self, json: bool, done: &str) -> anyhow::Result<Option<Game>> {
        let game = if self.is_valid(json)? { self.start(None, json)? } else { None };
        anyhow::ensure!(
            game.as_ref().is_none_or(can_be_analysed),
            "{}: only a slingshot level or a puzzle, with a goal and moves, can be {done}",
            self.path.display()
        );
        Ok(game)
    }

    /// Whether the project's files give the level its right values. If not, it says that nothing is done.
    pub fn is_valid(&self, json: bool) -> anyhow::Result<bool> {
        let Err(error) = self.project.ensure_valid() else { return Ok(true) };
        output::invalid_project(&error);
        if json {
            let mut problem = error.problem.clone();
            problem.message = format!("in {}: {}", error.path.display(), problem.message);
            output::json(&serde_json::json!({ "problems": ([&[problem], &*self.problems].concat()) }))?;
        }
        Ok(false)
    }
}
