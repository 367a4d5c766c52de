//! The forks of the game, and the prefabs and rules that each plays by.

use crate::runtime::level::{DamageBy, Level, Mechanics, NextBird};
use crate::runtime::syntax::choice;

/// The game or fork that a file was made for. The file does not record it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fork {
    Original,
    /// The Phy-Q and NovPhy benchmarks.
    PhyQ,
    /// The ChatGPT4PCG competition.
    Pcg,
    /// What the IratusAves generator assumes.
    Iratus,
}

choice!(Fork { Original "original", PhyQ "phy-q", Pcg "chatgpt4pcg", Iratus "iratus" });

/// A set of built-in prefabs that has all the game's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceSet {
    /// What its prefabs' names begin with.
    pub prefix: &'static str,
    /// The same for its blocks' materials.
    pub material_prefix: &'static str,
}

const ORIGINAL: PieceSet = PieceSet { prefix: "original-", material_prefix: "sb-" };
const PHY_Q: PieceSet = PieceSet { prefix: "phyq-", material_prefix: "phyq-" };
/// No import uses it, but stored levels do.
const FIRST: PieceSet = PieceSet { prefix: "sb-", material_prefix: "sb-" };

pub const GROUND_MATERIAL: &str = "original-ground";

impl PieceSet {
    pub fn of_prefab(name: &str) -> Option<Self> {
        [ORIGINAL, PHY_Q, FIRST].into_iter().find(|set| name.starts_with(set.prefix))
    }

    /// The set of its first bird or object that has one; for any other level, the original game's.
    pub fn of_level(level: &Level) -> Self {
        const OBJECTS_LOOKED_AT: usize = 100;
        let placed = level.objects().take(OBJECTS_LOOKED_AT).map(|(_, object)| object.prefab.clone());
        level.birds().0.into_iter().chain(placed).find_map(|name| Self::of_prefab(&name)).unwrap_or(ORIGINAL)
    }

    /// Whether the prefab is of another set, and so is not offered beside this one's.
    pub fn hides(self, category: &str, prefab: &str) -> bool {
        category.starts_with("Science Birds") && Self::of_prefab(prefab).is_some_and(|own| own != self)
    }

    pub fn fork(self) -> Fork {
        if self == PHY_Q { Fork::PhyQ } else { Fork::Original }
    }
}

impl Fork {
    pub fn set(self) -> PieceSet {
        if self == Self::PhyQ { PHY_Q } else { ORIGINAL }
    }

    pub fn mechanics(self) -> Mechanics {
        let original =
            Mechanics { damage_by: DamageBy::RelativeSpeed, hit_speed: 0.0, ..Mechanics::default() };
        if self != Self::PhyQ {
            return original;
        }
        Mechanics {
            damage_by: DamageBy::Momentum,
            // It is 5.61 for each unit/s there.
            damage_scale: 11.22,
            grace: 2.0,
            next_bird: NextBird::AtHit,
            turn_limit: 20.0,
            aim_preview: 10.0,
            resting_gap: 0.75,
            ..original
        }
    }
}
