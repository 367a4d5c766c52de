//! What an explosive does when it is destroyed.

use super::Impact;
use crate::runtime::game::{EntityId, World};
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::prefab::Spec;

/// The reach of one explosion, and its strength at the centre.
pub struct Blast {
    centre: Point,
    radius: f64,
    push: f64,
    damage: f64,
}

impl Blast {
    pub fn of(spec: &Spec, centre: Point) -> Option<Self> {
        (spec.behaviours.blast > 0.0).then_some(Self {
            centre,
            radius: spec.behaviours.blast,
            push: spec.behaviours.blast_push,
            damage: spec.behaviours.blast_damage,
        })
    }

    /// Pushes and damages all that it reaches, less with the distance to each one's surface.
    pub fn go_off(&self, world: &mut World) {
        let reach = Rect::centred(self.centre, Point::splat(2.0 * self.radius));
        let near =
            world.near(reach).into_iter().filter(|(_, body)| !body.is_sensor()).map(|(entity, body)| {
                let fraction = 1.0 - entity.spec.shape.distance(body.pose(), self.centre) / self.radius;
                let away = (body.centre_of_mass() - self.centre).normalize_or(Point::NEG_Y);
                // Anything under a kilogram goes no faster than a kilogram would.
                (body.entity_id(), fraction, away * body.mass().min(1.0), body.centre_of_mass())
            });
        let reached: Vec<(EntityId, f64, Point, Point)> =
            near.filter(|(_, fraction, ..)| *fraction > 0.0).collect();
        for (id, fraction, direction, at) in reached {
            world.apply_impulse(id, direction * self.push * fraction, at);
            world.damage(id, self.damage * fraction, Some(Impact::at(self.centre)));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::runtime::game::Game;
    use crate::testing::{crowd, game};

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
        for others in [String::new(), crowd()] {
            assert_eq!(set_off(&(others + chain)).points(), 3 * 1000 + 5000);
        }
    }
}
