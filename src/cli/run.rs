use std::path::{Path, PathBuf};

use super::input::{Input, standard_input};
use super::output::{self, is_stream};
use crate::playback::{MAX_STEPS, RefusedMove, Replay, Script};
use crate::project::read_replay;
use crate::runtime::game::Game;
use crate::runtime::level::{Move, RuleSetName};
use crate::runtime::syntax::Choice;
use crate::storage::{FileError, Storage};

/// How to run a game, for every command that does.
#[derive(clap::Args)]
pub struct Run {
    /// A move: ANGLE:POWER, place:ID:X:Y, tap:ID or cut:ID, with @STEPS to wait; repeat it for each move
    #[arg(long = "shot", visible_alias = "move", value_name = "MOVE", allow_hyphen_values = true)]
    pub moves: Vec<Move>,
    /// Run exactly this many steps of 1/60 s, up to 10,000,000
    #[arg(long, value_name = "N", value_parser = parse_steps)]
    pub steps: Option<u32>,
    /// Play a recorded run in place of moves
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    pub replay: Option<PathBuf>,
}

impl Run {
    pub fn is_asked_for(&self) -> bool {
        self.steps.is_some() || !self.moves.is_empty() || self.replay.is_some()
    }

    /// The game at its start and what to play in it, unless the level has errors.
    pub fn prepare(&self, input: &Input, json: bool) -> anyhow::Result<Option<(Game, Script)>> {
        let read = |path: &Path| {
            if !is_stream(path) {
                return Ok(read_replay(Storage::disk(), path)?);
            }
            anyhow::ensure!(
                input.file.is_some(),
                "the level and the replay cannot both come from standard input"
            );
            Ok(Replay::parse(&standard_input()?)
                .map_err(|problem| FileError { path: path.to_owned(), problem })?)
        };
        let replay = self.replay.as_deref().map(read).transpose()?;
        let Some(game) = input.start(replay.as_ref().and_then(Replay::rules), json)? else { return Ok(None) };
        let rules = game.settings().rules;
        anyhow::ensure!(
            self.moves.is_empty() || rules.takes_moves(),
            "{}: the `{}` rules have no shots or other moves; use --replay",
            input.path.display(),
            rules.name()
        );
        for shot in self.moves.iter().filter_map(Move::shot) {
            if shot.is_too_weak() {
                output::message(&format!("topple: warning: the shot {shot} is too weak to be fired"));
            } else if rules == RuleSetName::Puzzle && game.rules().shots_left() == 0 {
                output::message(&format!("topple: warning: the puzzle has no bird for the shot {shot}"));
            }
        }
        let staleness = replay.as_ref().and_then(|replay| replay.staleness(&input.level, game.catalog()));
        if let Some((path, staleness)) = self.replay.as_ref().zip(staleness) {
            output::message(&format!("{}: warning: {staleness}", path.display()));
        }
        Ok(Some((game, replay.map_or_else(|| Script::new(&self.moves), |replay| replay.script()))))
    }

    /// Returns the move that is refused, if one is, and says why. `watch` sees the game after each step.
    pub fn play(
        &self,
        input: &Input,
        game: &mut Game,
        script: Script,
        watch: impl FnMut(&Game),
    ) -> Option<RefusedMove> {
        let unmade = script.run(game, self.steps, watch);
        if let Some(refused) = unmade.refused {
            output::message(&format!("{}: {refused}", input.path.display()));
            return Some(refused);
        }
        for late in unmade.too_late {
            output::message(&format!("topple: warning: the run ended before the move {late}"));
        }
        None
    }
}

fn parse_steps(text: &str) -> Result<u32, &'static str> {
    text.parse()
        .ok()
        .filter(|steps| *steps <= MAX_STEPS)
        .ok_or("write a whole number from 0 to the limit of 10,000,000")
}
