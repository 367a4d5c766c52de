//! Opening a level for a command, with its problems on standard error.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser as _};

use super::output;
use crate::interop::science_birds::Sizes;
use crate::project::{LevelFile, Project};
use crate::runtime::game::Game;
use crate::runtime::level::{Level, RuleSetName};
use crate::runtime::syntax::{Choice as _, Problem, capped};

#[derive(clap::Args)]
pub struct ReadOptions {
    /// Whose block sizes a Science Birds file was laid out with [default: guessed from the file]
    #[arg(long, value_name = "FORK", value_parser = PossibleValuesParser::new(Sizes::ALL.iter().map(|sizes| sizes.name())).try_map(|name| Sizes::named(&name).ok_or("unknown")))]
    pub sizes: Option<Sizes>,
}

#[derive(clap::Args)]
pub struct LevelArgument {
    /// A level, as text or as Science Birds XML
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    #[command(flatten)]
    read_options: ReadOptions,
}

pub struct Input {
    pub file: LevelFile,
    pub level: Level,
    pub project: Project,
    problems: Vec<Problem>,
}

impl Input {
    pub fn open(LevelArgument { path, read_options }: &LevelArgument) -> anyhow::Result<Self> {
        let (file, level) = LevelFile::open_with(path, read_options.sizes)?;
        let project = Project::around(path);
        for (file, problem) in project.problems() {
            output::message(&problem.in_file(file.display()));
        }
        let problems = capped(project.check(&level).into_iter().map(|diagnostic| diagnostic.problem));
        for problem in &problems {
            output::message(&problem.in_file(path.display()));
        }
        Ok(Self { file, level, project, problems })
    }

    /// The game, unless the level has errors. With `json`, they then stand in for the result.
    pub fn start(&self, rules: Option<RuleSetName>, json: bool) -> anyhow::Result<Option<Game>> {
        let game = Game::under(rules, &self.level, self.project.catalog()).ok();
        if json && game.is_none() {
            output::json(&serde_json::json!({ "problems": self.problems }))?;
        }
        Ok(game)
    }
}
