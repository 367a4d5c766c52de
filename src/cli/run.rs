use std::path::PathBuf;

use super::input::Input;
use super::output;
use crate::playback::{Replay, Script};
use crate::project::read_replay;
use crate::runtime::game::Game;
use crate::runtime::level::Shot;
use crate::runtime::syntax::Choice;

/// How to run a game, for every command that does.
#[derive(clap::Args)]
pub struct Run {
    /// A shot, as ANGLE:POWER, with @STEPS to wait and +STEPS to tap; repeat it for each bird
    #[arg(long = "shot", value_name = "SHOT", allow_hyphen_values = true)]
    pub shots: Vec<Shot>,
    /// Run exactly this many steps of 1/60 s
    #[arg(long, value_name = "N")]
    pub steps: Option<u32>,
    /// Play a recorded run in place of shots
    #[arg(long, value_name = "FILE", conflicts_with = "shots")]
    replay: Option<PathBuf>,
}

impl Run {
    pub fn is_asked_for(&self) -> bool {
        self.steps.is_some() || !self.shots.is_empty() || self.replay.is_some()
    }

    /// The game at its start and what to play in it, unless the level has errors.
    pub fn prepare(&self, input: &Input, json: bool) -> anyhow::Result<Option<(Game, Script)>> {
        let replay = self.replay.as_deref().map(read_replay).transpose()?;
        let Some(game) = input.start(replay.as_ref().and_then(Replay::rules), json)? else { return Ok(None) };
        let rules = game.settings().rules;
        anyhow::ensure!(
            self.shots.is_empty() || rules.takes_shots(),
            "{}: the `{}` rules have no shots; use --replay",
            input.file.path().display(),
            rules.name()
        );
        let staleness = replay.as_ref().and_then(|replay| replay.staleness(&input.level, game.catalog()));
        if let Some((path, staleness)) = self.replay.as_ref().zip(staleness) {
            output::message(&format!("{}: warning: {staleness}", path.display()));
        }
        Ok(Some((game, replay.map_or_else(|| Script::new(&self.shots), |replay| replay.script()))))
    }
}
