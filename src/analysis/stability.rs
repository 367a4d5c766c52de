//! Whether a level stands when nobody shoots.

use std::collections::BTreeSet;

use super::Cancellation;
use crate::runtime::game::{Entity, EntityId, Event, Game};
use crate::runtime::geometry::Pose;
use crate::runtime::physics::{BodyKind, STEPS_PER_SECOND};

const WATCHED_STEPS: u32 = 10 * STEPS_PER_SECOND;
/// In pixels.
const ALLOWED_DRIFT: f64 = 5.0;

/// What ten untouched seconds do to the dynamic objects, those marked `moves` aside.
#[derive(Clone, Debug, PartialEq)]
pub struct Stability {
    pub watched: usize,
    pub fallen: Vec<Fall>,
    /// The pairs of bodies that hit each other.
    pub hits: BTreeSet<[EntityId; 2]>,
}

/// An object that was destroyed, or left its place at any time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fall {
    pub entity: EntityId,
    /// When it left its place.
    pub step: u32,
    /// Where it was last seen.
    pub end: Pose,
    pub is_destroyed: bool,
}

impl Stability {
    /// Runs a game that has not started yet.
    pub fn of(game: &mut Game, cancellation: &Cancellation) -> Self {
        game.activate_all();
        game.ignore_debris();
        game.suspend_rules();
        let is_watched =
            |entity: &Entity| entity.spec.body() == BodyKind::Dynamic && !entity.spec.is_meant_to_move();
        let watched = game.world().living().filter(|(entity, _)| is_watched(entity));
        let mut watched: Vec<_> = watched
            .map(|(_, body)| {
                (
                    body.pose(),
                    false,
                    Fall { entity: body.entity_id(), step: 0, end: body.pose(), is_destroyed: false },
                )
            })
            .collect();
        let mut hits = BTreeSet::new();
        while game.steps() < WATCHED_STEPS && !game.world().is_still() && !cancellation.is_cancelled() {
            game.step();
            hits.extend(
                game.world().events().iter().filter_map(|event| {
                    if let Event::Hit(hit) = event { Some(hit.entity_ids) } else { None }
                }),
            );
            for (start, has_left, fall) in &mut watched {
                if !*has_left && !fall.is_destroyed {
                    fall.step = game.steps();
                }
                let body = game.world().body(fall.entity);
                fall.is_destroyed = body.is_none();
                if let Some(body) = body.filter(|body| !body.is_asleep()) {
                    fall.end = body.pose();
                    *has_left |=
                        game.world().entity(fall.entity).spec.shape.drift(*start, fall.end) > ALLOWED_DRIFT;
                }
            }
        }
        let fallen = watched
            .iter()
            .filter(|(_, has_left, fall)| *has_left || fall.is_destroyed)
            .map(|(.., fall)| *fall);
        Self { watched: watched.len(), fallen: fallen.collect(), hits }
    }

    pub fn is_stable(&self) -> bool {
        self.fallen.is_empty()
    }

    /// The fraction that stands, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        1.0 - self.fallen.len() as f64 / self.watched.max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{HUT, game};

    #[test]
    fn the_hut_stands_and_a_floating_box_does_not() {
        assert!(Stability::of(&mut game(HUT), &Cancellation::default()).is_stable());
        let level = "wood-box 500 615\nwood-box 600 600\nwood-box 700 300 0 moves=true\nwood-box 800 300 0 body=static\n";
        assert_eq!(Stability::of(&mut game(level), &Cancellation::default()).fraction(), 0.5);
    }

    #[test]
    fn a_mover_that_arrives_late_still_knocks_things_over() {
        let level = "wood-post 900 590\nstone-box 300 560 0 body=kinematic velocity=(100,0) health=none\n";
        assert!(!Stability::of(&mut game(level), &Cancellation::default()).is_stable());
    }
}
