//! Whether a level stands when nobody shoots.

use crate::game::{Entity, EntityId, Game};
use crate::geometry::Pose;
use crate::physics::{BodyKind, STEPS_PER_SECOND};

const WATCHED_STEPS: u32 = 10 * STEPS_PER_SECOND;
/// In pixels.
const ALLOWED_DRIFT: f64 = 5.0;

/// What ten untouched seconds do to the dynamic objects, those marked `moves` aside.
#[derive(Clone, Debug, PartialEq)]
pub struct Stability {
    pub watched: usize,
    /// Those that were destroyed, or left their place at any time.
    pub fallen: Vec<EntityId>,
}

impl Stability {
    /// Runs a game that has not started yet.
    pub fn of(game: &mut Game) -> Self {
        let is_watched = |entity: &Entity| entity.spec.body() == BodyKind::Dynamic && !entity.spec.moves;
        let watched = game.world().living().filter(|(entity, _)| is_watched(entity));
        let mut standing: Vec<(EntityId, Pose)> =
            watched.map(|(_, body)| (body.owner(), body.pose())).collect();
        let mut stability = Self { watched: standing.len(), fallen: Vec::new() };
        while game.steps() < WATCHED_STEPS && !game.world().is_still() {
            game.step();
            let world = game.world();
            let has_fallen = |&mut (id, start): &mut (EntityId, Pose)| {
                world
                    .body(id)
                    .is_none_or(|body| world.entity(id).spec.shape.drift(start, body.pose()) > ALLOWED_DRIFT)
            };
            stability.fallen.extend(standing.extract_if(.., has_fallen).map(|(id, _)| id));
        }
        stability
    }

    pub fn is_stable(&self) -> bool {
        self.fallen.is_empty()
    }

    /// The share that stands, from 0 to 1.
    pub fn share(&self) -> f64 {
        1.0 - self.fallen.len() as f64 / self.watched.max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{HUT, game};

    #[test]
    fn the_hut_stands_and_a_floating_box_does_not() {
        assert!(Stability::of(&mut game(HUT)).is_stable());
        let level = "wood-box 500 615\nwood-box 600 600\nwood-box 700 300 0 moves=true\nwood-box 800 300 0 body=static\n";
        assert_eq!(Stability::of(&mut game(level)).share(), 0.5);
    }

    #[test]
    fn a_mover_that_arrives_late_still_knocks_things_over() {
        let level = "wood-post 900 590\nstone-box 300 560 0 body=kinematic velocity=(100,0) health=none\n";
        assert!(!Stability::of(&mut game(level)).is_stable());
    }
}
