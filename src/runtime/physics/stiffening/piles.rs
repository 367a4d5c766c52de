//! How the weight of a pile is shared among the bodies in it.

/// The greatest ratio of a load's mass to its bearer's that is sure to hold.
pub const MAX_MASS_RATIO: f64 = 1000.0;
/// A body that bears less than this many times its mass, in several bodies, is left to rapier.
pub const LEAST_PILE_RATIO: f64 = 60.0;
/// So is one that has no body of this many times its mass right on it, as in a tower of like blocks.
pub const UNLIKE_RATIO: f64 = 1.99;

/// A body in a pile.
#[derive(Clone, Default)]
pub struct StackedBody {
    pub mass: f64,
    /// What it rests on: the index of another body, or `None` for something that does not give.
    pub supports: Vec<Option<usize>>,
}

/// The mass that each body bears, if each passes its own and its load on to its supports in equal shares.
/// Bodies that lean on each other in a ring pass nothing on.
pub fn borne_masses(bodies: &[StackedBody]) -> Vec<f64> {
    let (mut borne, mut waiting) = (vec![0.0; bodies.len()], vec![0_usize; bodies.len()]);
    for &support in bodies.iter().flat_map(|body| &body.supports).flatten() {
        waiting[support] += 1;
    }
    let mut ready: Vec<_> = (0..bodies.len()).filter(|index| waiting[*index] == 0).collect();
    while let Some(index) = ready.pop() {
        let StackedBody { mass, supports } = &bodies[index];
        let share = (mass + borne[index]) / supports.len() as f64;
        for &support in supports.iter().flatten() {
            borne[support] += share;
            waiting[support] -= 1;
            ready.extend((waiting[support] == 0).then_some(support));
        }
    }
    borne
}
