//! What a designer would call an object.

use super::Approach;
use crate::runtime::level::{LineNumbers, Placed, Placement, StatementId};

/// The objects of a level, to name one among the others.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub placement: &'a Placement,
    pub lines: &'a LineNumbers,
}

impl Names<'_> {
    /// As in "the left post". Where its place does not tell it from its like, its line does.
    pub fn of(self, id: StatementId) -> String {
        let Some(placed) = self.placement.get(id) else { return "an object".into() };
        let (noun, at) = (noun_of(placed), placed.pose.position);
        let others = || {
            self.placement
                .all()
                .filter(|other| other.id != id && noun_of(other) == noun)
                .map(|other| other.pose.position - at)
        };
        let sides = [
            ("", [0.0, 0.0]),
            ("left ", [1.0, 0.0]),
            ("right ", [-1.0, 0.0]),
            ("top ", [0.0, 1.0]),
            ("bottom ", [0.0, -1.0]),
        ];
        match sides.into_iter().find(|(_, way)| others().all(|apart| apart.dot((*way).into()) > 5.0)) {
            Some((side, _)) => format!("the {side}{noun}"),
            None => format!("the {noun} on line {}", self.lines.of(id)),
        }
    }

    pub fn of_approach(self, approach: &Approach) -> String {
        let shot = if approach.is_lobbed { "A lob" } else { "A flat shot" };
        approach.target.map_or(format!("{shot} at nothing in particular"), |target| {
            format!("{shot} at {}", self.of(target))
        })
    }
}

/// Its prefab, without a material or a set: a `wood-post` is a post.
fn noun_of(placed: &Placed) -> &str {
    let name = &*placed.spec.prefab;
    if name.contains("-pig-") {
        return "pig";
    }
    ["wood-", "stone-", "glass-", "sb-", "original-", "phyq-"]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .unwrap_or(name)
}
