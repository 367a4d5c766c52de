use serde::{Serialize, Serializer};

/// Why a body was destroyed. If several things did it in one step, this is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A hit took the last of its health.
    Hit,
    /// A mover or a motor crushed it.
    Crushed,
    /// A blast took the last of its health.
    Blast,
    /// It was in a hazard.
    Hazard,
    /// Its fuse ran out.
    Fuse,
    /// It left the level's bounds.
    OutOfBounds,
    /// It is a pickup, and was touched.
    Collected,
    /// It is a bird, and the player set it off.
    Ability,
    /// The player tapped it away.
    Removed,
    /// A switch destroyed it.
    Switch,
}

impl Cause {
    /// As `topple sim --json` has it, such as `out-of-bounds`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Crushed => "crushed",
            Self::Blast => "blast",
            Self::Hazard => "hazard",
            Self::Fuse => "fuse",
            Self::OutOfBounds => "out-of-bounds",
            Self::Collected => "collected",
            Self::Ability => "ability",
            Self::Removed => "removed",
            Self::Switch => "switch",
        }
    }

    /// What follows the body's name in a log.
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Hit => "destroyed by a hit",
            Self::Crushed => "crushed",
            Self::Blast => "destroyed by a blast",
            Self::Hazard => "destroyed by a hazard",
            Self::Fuse => "destroyed by its fuse",
            Self::OutOfBounds => "left the bounds",
            Self::Collected => "collected",
            Self::Ability => "destroyed by its ability",
            Self::Removed => "removed by a tap",
            Self::Switch => "destroyed by a switch",
        }
    }
}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
