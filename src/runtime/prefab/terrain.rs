//! Automatic tiles: each is marked with the sides on which its terrain goes on.

use crate::runtime::syntax::{Code, UnlocatedProblem, Value};

/// Clockwise from the top, each with its way in columns and rows.
pub const NEIGHBOURS: [(&str, [i32; 2]); 8] = [
    ("n", [0, -1]),
    ("ne", [1, -1]),
    ("e", [1, 0]),
    ("se", [1, 1]),
    ("s", [0, 1]),
    ("sw", [-1, 1]),
    ("w", [-1, 0]),
    ("nw", [-1, -1]),
];

/// A bit for each of [`NEIGHBOURS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(pub u8);

impl Sides {
    pub fn of(has: impl Fn(usize) -> bool) -> Self {
        Self((0..8).map(|side| u8::from(has(side)) << side).sum())
    }

    pub fn has(self, side: usize) -> bool {
        self.0 >> (side % 8) & 1 == 1
    }

    /// A corner shows only between two edges.
    fn shown(self) -> Self {
        Self::of(|side| self.has(side) && (side % 2 == 0 || (self.has(side + 1) && self.has(side + 7))))
    }

    /// The top outweighs all else, since that is where things stand, and an edge outweighs the corners.
    pub(super) fn distance(self, other: Self) -> u32 {
        let differing = Self(self.shown().0 ^ other.shown().0);
        [32, 1, 5, 1, 5, 1, 5, 1]
            .into_iter()
            .enumerate()
            .filter(|(side, _)| differing.has(*side))
            .map(|(_, cost)| cost)
            .sum()
    }
}

pub fn terrain_value(terrain: &[(u16, Sides)]) -> Value {
    let entry = |&(index, sides): &(u16, Sides)| {
        let names: Vec<_> = (0..8).filter(|side| sides.has(*side)).map(|side| NEIGHBOURS[side].0).collect();
        Value::Tuple(vec![Value::Number(index.into()), Value::text(&names.join(" "))])
    };
    Value::List(terrain.iter().map(entry).collect())
}

pub(super) fn read_terrain(list: &Value) -> Result<Vec<(u16, Sides)>, UnlocatedProblem> {
    let entry = |item: &Value| {
        let [index, names] = item.items() else { return None };
        let index =
            index.as_number().filter(|index| index.fract() == 0.0 && (0.0..4096.0).contains(index))?;
        let add = |sides: u8, name: &str| {
            Some(sides | 1 << NEIGHBOURS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?)
        };
        Some((index as u16, Sides(names.as_text()?.split_whitespace().try_fold(0, add)?)))
    };
    let entries =
        list.items().iter().map(entry).collect::<Option<_>>().filter(|_| matches!(list, Value::List(_)));
    let message = "`terrain` lists tiles with the sides on which they go on, as in `[(0, \"n e s w\"), (1, \"e se s\")]`";
    entries.ok_or_else(|| UnlocatedProblem::new(Code::BadValue, message))
}
