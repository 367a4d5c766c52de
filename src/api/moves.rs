//! A level's own game: its moves, its goals and why it ended.

use super::{BodyView, Shape};
use crate::playback::{RefusedMove, play_moves, words};
use crate::runtime::game::{Game, Puzzle, Refusal};
use crate::runtime::level::{Move, RuleKind};

/// A piece that the player can place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece<'a> {
    /// What a [`Move`] calls it.
    pub target: String,
    /// The prefab that it is an instance of.
    pub prefab: &'a str,
    /// As [`BodyView::shape`] gives it.
    pub shape: Shape,
    /// As it lies in the tray, in degrees clockwise.
    pub rotation: f64,
    /// Whether a move can give it another rotation.
    pub is_turnable: bool,
    /// Where it was put, once it has been.
    pub placed_at: Option<[f64; 2]>,
}

/// What a [`Goal`] decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoalKind {
    /// The level is won once all of these hold together.
    Win,
    /// The level is lost once one of these holds.
    Lose,
    /// A win earns a star for each of these that holds.
    Star,
}

/// An `@win`, `@lose` or `@star` as it stands, or the goal of a slingshot level that states none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// What it decides.
    pub kind: GoalKind,
    /// Its `text`, or else Topple's words for it, such as "Get the apple into the basket".
    pub text: String,
    /// Whether its condition held in the last step, or in the step that decided the level.
    pub holds: bool,
    /// For a condition on things: how many are as it says, and how many there are in all.
    pub progress: Option<[usize; 2]>,
    /// The line that states it.
    pub line: Option<u32>,
}

/// Why a level was won or lost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ending {
    /// `goal-met`, `rule`, `unreachable`, `out-of-moves` or `out-of-time`. Later versions may add more.
    pub reason: &'static str,
    /// In words for the player, such as "The egg is gone".
    pub text: String,
    /// The line of the `@lose` that held, or of the `@win` that no longer could.
    pub line: Option<u32>,
}

impl Game {
    /// Makes `moves` one after another, each when it is due, and runs until the last has played out. It presses Go
    /// after the last `place`.
    ///
    /// ```
    /// use topple::{Catalog, Game, Level, Outcome, Refusal};
    ///
    /// let level = Level::parse(b"@level rules=puzzle
    /// @win any sweet touches ground
    /// wood-box 600 300 0 id=sweet
    /// @joint rope sweet world anchor_b=(0,-100) id=string cut=true")?;
    /// let mut game = Game::new(&level, &Catalog::built_in())?;
    /// assert_eq!(game.goals()[0].text, "Get the sweet to the ground");
    /// assert_eq!(game.check_move(&"tap:sweet".parse()?), Err(Refusal::NotTappable));
    /// game.play_moves(&["cut:string".parse()?])?;
    /// assert_eq!((game.outcome(), game.ending().map(|ending| ending.reason)), (Outcome::Won, Some("goal-met")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the first move other than a shot that the rules refuse. The game stays as it was then.
    pub fn play_moves(&mut self, moves: &[Move]) -> Result<(), RefusedMove> {
        play_moves(self, moves).map_or(Ok(()), Err)
    }

    /// Whether a move could be made now, as to show a piece in red before it is let go.
    ///
    /// # Errors
    /// Why it could not.
    pub fn check_move(&self, wanted: &Move) -> Result<(), Refusal> {
        self.action_for(wanted).map(drop)
    }

    /// Makes a move now, whatever its wait.
    ///
    /// # Errors
    /// Why it cannot be made. The game is then left as it was.
    pub fn make_move(&mut self, wanted: &Move) -> Result<(), Refusal> {
        self.action_for(wanted).map(|action| {
            self.act(action);
        })
    }

    /// Every piece that the level offers, placed or not.
    pub fn tray(&self) -> Vec<Piece<'_>> {
        let placements = self.puzzle().map_or(&[][..], Puzzle::placements);
        let pieces = self.world().tray().iter().zip(placements).enumerate();
        let view = pieces.map(|(index, (piece, placed))| Piece {
            target: self.world().target_of_piece(index),
            prefab: &piece.spec.prefab,
            shape: BodyView::shape_of(&piece.spec),
            rotation: piece.home.rotation,
            is_turnable: piece.spec.behaviours.turnable,
            placed_at: placed.map(|pose| pose.position.into()),
        });
        view.collect()
    }

    /// What is left of the level's `max_moves`, which does not count shots. `None` if it sets no limit.
    pub fn moves_left(&self) -> Option<u32> {
        self.puzzle()?.other_moves_left()
    }

    /// In line order.
    pub fn goals(&self) -> Vec<Goal> {
        let conditions = self.world().conditions();
        let goals = conditions.rules().iter().enumerate().filter_map(|(index, rule)| {
            let (kind, text) = match rule.rule.kind {
                RuleKind::Win => (GoalKind::Win, words::goal(self, index)),
                RuleKind::Star => (GoalKind::Star, words::goal(self, index)),
                RuleKind::Lose => (GoalKind::Lose, words::told(self, index)),
                RuleKind::When(_) => return None,
            };
            let progress = self.world().progress(index).map(|progress| [progress.met, progress.total]);
            Some(Goal { kind, text, holds: conditions.holds(index), progress, line: rule.line })
        });
        goals.collect()
    }

    /// `None` while the level is undecided, and under a rule set that has no moves.
    pub fn ending(&self) -> Option<Ending> {
        let reason = self.puzzle()?.ending()?.reason;
        let line = reason.rule().and_then(|rule| self.world().conditions().rules()[rule].line);
        Some(Ending { reason: reason.name(), text: words::ending(self)?, line })
    }
}
