//! A problem together with the statement that has it, and what would fix it.

use serde::{Deserialize, Serialize};

use super::{LineNumbers, Placed, StatementId};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem};

/// The obvious thing to do about a diagnostic's subject.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum QuickFix {
    Delete,
    Drop,
    Lift(f64),
    Separate(Point),
    GiveHealth,
    AddBirds,
    WidenBounds,
    /// Makes static the subject, which holds one end of a chain, and what holds the other.
    Anchor(Option<StatementId>),
    Settle,
    MarkMoving,
    /// Gives the tiles the numbers that their pictures have in a sheet whose width has changed.
    Renumber,
    /// Gives the level and the prefabs the new names of pictures that have moved.
    FollowMovedPictures,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub subject: Option<StatementId>,
    pub problem: Problem,
    pub fix: Option<QuickFix>,
    /// Where the subject and what falls with it end up, or are destroyed, with no shot.
    pub ghosts: Vec<(StatementId, Pose)>,
    /// The area that it shares with another object.
    pub area: Vec<Point>,
}

impl Diagnostic {
    pub fn new(subject: Option<StatementId>, problem: Problem) -> Self {
        Self { subject, problem, fix: None, ghosts: Vec::new(), area: Vec::new() }
    }

    /// Of the level as a whole.
    pub fn of_level(code: Code, message: impl Into<String>) -> Self {
        Self::new(None, UnlocatedProblem::new(code, message).of_whole_file())
    }

    pub fn of_statement(
        id: StatementId,
        lines: &LineNumbers,
        code: Code,
        message: impl Into<String>,
    ) -> Self {
        Self::new(Some(id), UnlocatedProblem::new(code, message).at(lines.of(id), 1))
    }

    /// `what` follows the name of the object's prefab.
    pub fn of_object(placed: &Placed, lines: &LineNumbers, code: Code, what: &str) -> Self {
        Self::of_statement(placed.id, lines, code, format!("`{}` {what}", placed.spec.prefab))
    }

    pub fn fixed_by(self, fix: QuickFix) -> Self {
        Self { fix: Some(fix), ..self }
    }
}
