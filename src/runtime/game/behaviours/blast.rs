//! What an explosive does when it is destroyed.

use super::Impact;
use crate::runtime::game::{Cause, EntityId, World};
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::physics::{Body, PIXELS_PER_METRE};
use crate::runtime::prefab::{Falloff, SharedBehaviours, Spec};

/// In pixels. An inverse blast is no stronger nearer than this.
pub const NEAREST: f64 = 10.0;

/// One explosion.
pub struct Blast {
    centre: Point,
    of: SharedBehaviours,
}

impl Blast {
    pub fn of(spec: &Spec, centre: Point) -> Option<Self> {
        (spec.behaviours.blast > 0.0).then(|| Self { centre, of: spec.behaviours.clone() })
    }

    /// Pushes and damages all that it reaches and does not spare.
    pub fn go_off(&self, world: &mut World) {
        let reach = Rect::centred(self.centre, Point::splat(2.0 * self.of.blast));
        let near = world
            .near(reach)
            .into_iter()
            .filter(|(entity, body)| !body.is_sensor() && self.of.blast_spares != Some(entity.spec.role));
        let near = near.map(|(entity, body)| {
            let away = (body.centre_of_mass() - self.centre).normalize_or(Point::NEG_Y);
            let share = (body.mass() / self.of.blast_mass).min(1.0);
            (body.entity_id(), self.strength_at(&entity.spec, body), away * share, body.centre_of_mass())
        });
        let reached: Vec<(EntityId, f64, Point, Point)> =
            near.filter(|(_, strength, ..)| *strength > 0.0).collect();
        for (id, strength, direction, at) in reached {
            world.apply_impulse(id, direction * self.of.blast_push * strength, at);
            world.damage(id, self.of.blast_damage * strength, Cause::Blast, Some(Impact::at(self.centre)));
        }
    }

    /// Out of reach it is 0 or less.
    fn strength_at(&self, spec: &Spec, body: Body<'_>) -> f64 {
        let (to_surface, to_centre) =
            (spec.shape.distance(body.pose(), self.centre), body.position().distance(self.centre));
        match self.of.blast_falloff {
            Falloff::Linear => 1.0 - to_surface / self.of.blast,
            Falloff::LinearToCentre => 1.0 - to_centre / self.of.blast,
            Falloff::Inverse | Falloff::Off if to_surface >= self.of.blast => 0.0,
            Falloff::Inverse => PIXELS_PER_METRE / to_centre.max(NEAREST),
            Falloff::Off => 1.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::runtime::game::Game;
    use crate::testing::{far_boxes, game};

    /// The crate at x = 600 is set off from above, once all else sleeps. Returns just after.
    fn set_off(others: &str) -> Game {
        let mut game = game(&format!("explosive 600 615 0\nbird 600 200 0\n{others}"));
        while game.score() == 0 {
            assert!(game.steps() < 200);
            game.step();
        }
        game
    }

    #[test]
    fn a_blast_wakes_pushes_and_hurts_less_with_distance() {
        let game = set_off("wood-box 549 615 0\nwood-box 725 615 0\nwood-box 790 615 0\n");
        let boxes = game.world().living().skip(1).map(|(entity, body)| {
            (body.velocity().x.round(), (entity.health.unwrap() * 10.0).round(), body.is_asleep())
        });
        assert_eq!(
            boxes.collect::<Vec<_>>(),
            [(-496.0, 39.0, false), (200.0, 63.0, false), (0.0, 80.0, true)]
        );
    }

    #[test]
    fn crates_set_each_other_off_and_each_scores_once_in_a_level_of_any_size() {
        let chain = "explosive 700 615 0\nexplosive 800 615 0\npig 860 618 0\nexplosive 1100 615 0\n";
        for others in [String::new(), far_boxes()] {
            assert_eq!(set_off(&(others + chain)).points(), 3 * 1000 + 5000);
        }
    }
}
