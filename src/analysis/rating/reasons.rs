//! Why a level is as hard as it is: how the losers lost, and what the winners did.

use serde::{Deserialize, Serialize};

use crate::analysis::Part;
use crate::runtime::level::Move;

/// What happens to fewer players is no trouble, and an approach that is rarer is luck.
pub(super) const NOTABLE_SHARE: f64 = 0.05;

/// Why something that the goal is about did not do as it asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trouble {
    Unreachable,
    SeldomReached,
    TooTough,
    /// It can go only by leaving the level.
    StaysIn,
    Unmoved,
    Misses,
    DoesNotStay,
    /// It must get away from something.
    DoesNotLeave,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fate {
    pub object: Part,
    /// The `@win` that it keeps from holding.
    pub rule: Option<Part>,
    /// The share of all players who run out of moves or time while it keeps the goal from being met.
    pub share: f64,
    pub trouble: Option<Trouble>,
    /// What it must touch or be in, as in "the basket".
    pub other: Option<String>,
}

/// One way in which players lose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    /// The `@lose` that ends it, or the `@win` that is not met.
    pub rule: Option<Part>,
    pub kind: LossKind,
    /// What the player is told, or the goal that is not met.
    pub words: String,
    /// Of all players.
    pub share: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LossKind {
    Rule,
    Unreachable,
    OutOfMoves,
    OutOfTime,
}

/// A switch that winners fire far more often than losers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeySwitch {
    pub words: String,
    pub of_winners: f64,
    pub of_losers: f64,
}

/// A `@star`, with the share of the winners who earn it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StarShare {
    pub rule: Option<Part>,
    pub words: String,
    pub share: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    Above,
    Below,
    LeftOf,
    RightOf,
}

/// What a first move does to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Opening {
    Lob,
    FlatShot,
    /// With the nearest loose object, and on which side of that.
    Place(Option<(Side, Part)>),
    Tap,
    Cut,
}

/// A way in which players began a win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Approach {
    pub opening: Opening,
    pub target: Option<Part>,
    /// Of the winners.
    pub share: f64,
    /// One such win, with as few moves as any.
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reasons {
    /// In each list, the commonest comes first.
    pub losses: Vec<Loss>,
    pub fates: Vec<Fate>,
    pub approaches: Vec<Approach>,
    pub switches: Vec<KeySwitch>,
    /// In the order of their lines. Empty if nobody won.
    pub stars: Vec<StarShare>,
    /// Each switch that a win fired, and each machine or tool that one touched, with the share of the wins that did.
    pub ways: Vec<(Part, f64)>,
}
