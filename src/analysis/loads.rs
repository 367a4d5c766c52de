//! Which objects start under more weight than they are sure to bear.

use std::collections::BTreeMap;

use crate::runtime::physics::{LEAST_PILE_RATIO, MAX_MASS_RATIO, StackedBody, UNLIKE_RATIO, borne_masses};

/// Play does not stiffen a pile of like blocks, which sinks visibly past this ratio.
const MAX_LIKE_RATIO: f64 = 100.0;

pub struct Overload {
    /// The index of the heaviest body that lies right on it.
    pub under: usize,
    /// Whether that body bears others.
    pub is_pile: bool,
    pub ratio: f64,
    /// The greatest ratio that would hold.
    pub limit: f64,
}

/// Whether any pile of bodies with these masses could be too heavy for one of them.
pub fn could_overload(masses: impl Iterator<Item = f64> + Clone) -> bool {
    masses.clone().sum::<f64>() > MAX_LIKE_RATIO * masses.fold(f64::INFINITY, f64::min)
}

/// The lowest overloaded bodies of each pile, by index. A joint holds an upper and a lower body that `are_joined`.
pub fn overloads(
    bodies: &[StackedBody],
    are_joined: impl Fn(usize, usize) -> bool,
) -> BTreeMap<usize, Overload> {
    let borne = borne_masses(bodies);
    let mut heaviest_on = BTreeMap::new();
    for (upper, body) in bodies.iter().enumerate() {
        for &lower in body.supports.iter().flatten().filter(|lower| !are_joined(upper, **lower)) {
            let heaviest = heaviest_on.entry(lower).or_insert(upper);
            if body.mass > bodies[*heaviest].mass {
                *heaviest = upper;
            }
        }
    }
    // Stiffening one body stiffens all that are under it, so a mark is passed down as a weight is.
    let mut marks: Vec<_> = bodies.iter().map(|body| StackedBody { mass: 0.0, ..body.clone() }).collect();
    for (&lower, &upper) in &heaviest_on {
        let own = bodies[lower].mass;
        if bodies[upper].mass >= UNLIKE_RATIO * own && borne[lower] >= LEAST_PILE_RATIO * own {
            marks[lower].mass = 1.0;
        }
    }
    let marks_above = borne_masses(&marks);
    let mut found = BTreeMap::new();
    for (lower, under) in heaviest_on {
        let is_stiffened = marks[lower].mass + marks_above[lower] > 0.0;
        let limit = if is_stiffened { MAX_MASS_RATIO } else { MAX_LIKE_RATIO };
        let ratio = (borne[lower] / bodies[lower].mass).round();
        if ratio > limit {
            found.insert(lower, Overload { under, is_pile: borne[under] > 0.0, ratio, limit });
        }
    }
    let is_on_another =
        |index: &usize| bodies[*index].supports.iter().flatten().any(|lower| found.contains_key(lower));
    let higher: Vec<_> = found.keys().copied().filter(is_on_another).collect();
    for index in higher {
        found.remove(&index);
    }
    found
}
