//! Opening a level for a command, with its problems on standard error.

use std::path::Path;

use super::output;
use crate::game::Game;
use crate::level::{Level, RuleSetName};
use crate::notation::{Problem, capped};
use crate::project::{LevelFile, Project};

pub struct Input {
    pub file: LevelFile,
    pub level: Level,
    pub project: Project,
    problems: Vec<Problem>,
}

impl Input {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let (file, level) = LevelFile::open(path)?;
        let project = Project::around(path);
        for (file, problem) in project.problems() {
            output::message(&problem.in_file(file.display()));
        }
        let problems = capped(project.check(&level).into_iter().map(|finding| finding.problem));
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
