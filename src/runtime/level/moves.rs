//! The player's moves, as they are written down.

use std::fmt;
use std::str::FromStr;

use super::shot::{MAX_DELAY_STEPS, split_steps};
use super::{Shot, ShotError};
use crate::runtime::syntax::{Quantity, excerpt, number};

/// One thing that the player does: a shot such as `30:1`, `place:ID:X:Y[:ROTATION]`, `tap:ID` or `cut:ID`.
///
/// A target is an `id`, or a line of the level as in `L12`. `ball/2` is the second `ball` that was made in play.
/// `@N` at the end makes the move N steps after the one before it. Without that, it waits for the world to rest.
///
/// ```
/// use topple::Move;
///
/// let cut: Move = "cut:left@30".parse()?;
/// assert_eq!(cut, Move::cut("left").after(30));
/// assert_eq!(Move::place("plank", [400.0, 300.0], Some(15.0)).to_string(), "place:plank:400:300:15");
/// # Ok::<(), topple::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Move {
    /// Shoots the next bird.
    Shoot(Shot),
    /// Puts a piece from the tray into the world.
    #[non_exhaustive]
    Place {
        /// The piece.
        target: String,
        /// In pixels, with y down.
        position: [f64; 2],
        /// In degrees, clockwise. `None` leaves the piece as it lies in the tray.
        rotation: Option<f64>,
        /// The steps after the move before it.
        wait: Option<u32>,
    },
    /// Taps an object.
    #[non_exhaustive]
    Tap {
        /// The object.
        target: String,
        /// The steps after the move before it.
        wait: Option<u32>,
    },
    /// Cuts a joint.
    #[non_exhaustive]
    Cut {
        /// The joint.
        target: String,
        /// The steps after the move before it.
        wait: Option<u32>,
    },
}

impl Move {
    /// A `place` with no wait.
    pub fn place(target: &str, position: [f64; 2], rotation: Option<f64>) -> Self {
        Self::Place { target: normal_target(target), position, rotation, wait: None }
    }

    /// A `tap` with no wait.
    pub fn tap(target: &str) -> Self {
        Self::Tap { target: normal_target(target), wait: None }
    }

    /// A `cut` with no wait.
    pub fn cut(target: &str) -> Self {
        Self::Cut { target: normal_target(target), wait: None }
    }

    /// The same move with a wait of `steps`.
    #[must_use]
    pub fn after(self, steps: u32) -> Self {
        self.with_wait(Some(steps))
    }

    pub(crate) fn with_wait(mut self, steps: Option<u32>) -> Self {
        let (Self::Shoot(Shot { wait, .. })
        | Self::Place { wait, .. }
        | Self::Tap { wait, .. }
        | Self::Cut { wait, .. }) = &mut self;
        *wait = steps;
        self
    }

    /// The N of its `@N`.
    pub fn wait(&self) -> Option<u32> {
        let (Self::Shoot(Shot { wait, .. })
        | Self::Place { wait, .. }
        | Self::Tap { wait, .. }
        | Self::Cut { wait, .. }) = self;
        *wait
    }

    /// What it places, taps or cuts.
    pub fn target(&self) -> Option<&str> {
        match self {
            Self::Shoot(_) => None,
            Self::Place { target, .. } | Self::Tap { target, .. } | Self::Cut { target, .. } => Some(target),
        }
    }

    pub(crate) fn shot(&self) -> Option<Shot> {
        if let Self::Shoot(shot) = self { Some(*shot) } else { None }
    }
}

impl From<Shot> for Move {
    fn from(shot: Shot) -> Self {
        Self::Shoot(shot)
    }
}

/// Whether a move can spell `id`.
pub fn is_target(id: &str) -> bool {
    !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c))
}

/// The number in a target such as `L12`.
pub fn line_in_target(target: &str) -> Option<u32> {
    target.strip_prefix(['L', 'l'])?.parse().ok()
}

/// Ids are in lower case, so a capital `L` tells a line from an id that looks like one.
fn normal_target(target: &str) -> String {
    if line_in_target(target).is_some() { target.into() } else { target.to_lowercase() }
}

/// Why text is not a [`Move`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(String);

impl From<ShotError> for MoveError {
    fn from(error: ShotError) -> Self {
        Self(error.to_string())
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        if !text.trim_start().starts_with(char::is_alphabetic) {
            return Ok(Self::Shoot(text.parse()?));
        }
        let error = |cause: &str| MoveError(format!("{} is not a move: {cause}", excerpt(text)));
        let (rest, wait) =
            split_steps(text, '@').ok_or_else(|| error("the wait after `@` is a number of steps"))?;
        if wait > Some(MAX_DELAY_STEPS) {
            return Err(error("the wait is past the limit of 216,000 steps"));
        }
        let number = |text: &str, quantity: Quantity| {
            let number = number::parse(text).filter(|number| (quantity.min..=quantity.max).contains(number));
            number.ok_or_else(|| error("X, Y and the rotation are numbers within ±1,000,000"))
        };
        let parts: Vec<_> = rest.split(':').map(str::trim).collect();
        let parsed = match (&*parts[0].to_lowercase(), &parts[1..]) {
            ("tap", [target]) => Self::tap(target),
            ("cut", [target]) => Self::cut(target),
            ("place", [target, x, y, rotation @ ..]) if rotation.len() <= 1 => Self::place(
                target,
                [number(x, Quantity::COORDINATE)?, number(y, Quantity::COORDINATE)?],
                rotation.first().map(|rotation| number(rotation, Quantity::ANGLE)).transpose()?,
            ),
            _ => return Err(error("write ANGLE:POWER, place:ID:X:Y[:ROTATION], tap:ID or cut:ID")),
        };
        if !parsed.target().is_some_and(is_target) {
            return Err(error("its target is an id of letters, digits and `-_./`, or a line such as L12"));
        }
        Ok(parsed.with_wait(wait))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shoot(shot) => return shot.fmt(f),
            Self::Tap { target, .. } => write!(f, "tap:{target}")?,
            Self::Cut { target, .. } => write!(f, "cut:{target}")?,
            Self::Place { target, position, rotation, .. } => {
                write!(f, "place:{target}")?;
                for part in position.iter().chain(rotation) {
                    write!(f, ":{}", number::format(*part))?;
                }
            }
        }
        self.wait().map_or(Ok(()), |wait| write!(f, "@{wait}"))
    }
}

/// What `@solution` says.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredSolution {
    moves: Vec<Move>,
    shots: Vec<Shot>,
}

impl StoredSolution {
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Empty unless every move is a shot.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }
}

impl<T: Into<Move>> FromIterator<T> for StoredSolution {
    fn from_iter<I: IntoIterator<Item = T>>(moves: I) -> Self {
        let moves: Vec<Move> = moves.into_iter().map(Into::into).collect();
        Self { shots: moves.iter().map(Move::shot).collect::<Option<_>>().unwrap_or_default(), moves }
    }
}

/// As a level writes it.
impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Move {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_read_back_as_they_print() {
        for text in ["30:1@5+9", "place:a:1:-2.5", "place:b-2:0:0:-45@0", "tap:L12", "tap:l12", "cut:é/2@30"]
        {
            assert_eq!(text.parse::<Move>().unwrap().to_string(), text);
        }
        assert_eq!(" Tap : Left @ 3".parse::<Move>().unwrap(), Move::tap("left").after(3));
        let wrong =
            "tap tap: tap:a:1 cut:a@ cut:a@216001 cut:a+3 place:a:1 place:a:1:2:3:4 place:a:1:nan snip:a 30";
        for text in wrong.split(' ') {
            assert!(text.parse::<Move>().is_err(), "{text}");
        }
    }
}
