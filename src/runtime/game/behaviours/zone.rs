//! Areas that act on the bodies in them.

use super::legs;
use crate::runtime::game::{Cause, EntityId, Event, Thing, World};
use crate::runtime::geometry::Point;
use crate::runtime::physics::STEP_SECONDS;
use crate::runtime::prefab::{Spec, Zone};

/// In px/s. A slower body has no direction that a zone could speed up or bend.
pub const MIN_SPEED: f64 = 20.0;

impl World {
    /// Whether a zone is running, and is for such an object.
    pub fn zone_acts_on(&self, zone: EntityId, visitor: &Spec) -> bool {
        let filter = self.entity(zone).spec.behaviours.zone_for.as_ref();
        !self.drive(Thing::Object(zone)).is_stopped
            && filter.is_none_or(|filter| self.groups().as_played(filter).matches(visitor))
    }
}

pub(super) fn act(world: &mut World) {
    let mut last_collected = None;
    for [zone, visitor] in world.physics.overlaps() {
        let (Some(area), Some(body)) = (world.body(zone), world.body(visitor)) else { continue };
        let (spec, visiting) = (world.entity(zone).spec.clone(), &world.entity(visitor).spec);
        let (behaviours, velocity) = (&*spec.behaviours, body.velocity());
        if !world.zone_acts_on(zone, visiting) {
            continue;
        }
        let eased_to = |wanted: Point| (wanted - velocity) * behaviours.zone_rate.min(1.0 / STEP_SECONDS);
        match behaviours.zone {
            Zone::Wind => world.accelerate(visitor, area.pose().axis().rotate(behaviours.wind)),
            Zone::Speed | Zone::Launch if velocity.length() < MIN_SPEED => {}
            Zone::Speed => world.accelerate(visitor, eased_to(velocity.normalize() * behaviours.zone_speed)),
            Zone::Launch => {
                let way = area.pose().world_from_local(behaviours.zone_target) - body.position();
                world.accelerate(
                    visitor,
                    eased_to(bent(velocity, way, world.gravity() * visiting.behaviours.gravity_scale)),
                );
            }
            Zone::Grab => legs::auto_grab(world, visitor),
            Zone::Hazard => hurt(world, visitor, behaviours.zone_damage),
            // The pairs come in order, so a second visitor follows the first.
            Zone::Pickup if last_collected.replace(zone) != Some(zone) => {
                world.events.push(Event::Collected { pickup: zone, by: visitor });
                world.destroy(zone, Cause::Collected);
            }
            Zone::Pickup | Zone::KeepOut | Zone::Off => {}
        }
    }
}

fn hurt(world: &mut World, id: EntityId, per_second: Option<f64>) {
    let Some(per_second) = per_second else { return world.destroy(id, Cause::Hazard) };
    if world.entity(id).health.is_some() && per_second > 0.0 {
        world.damage(id, per_second * STEP_SECONDS, Cause::Hazard, None);
        // This wakes the body, since zones act only on bodies that are awake.
        world.apply_impulse(id, Point::ZERO, Point::ZERO);
    }
}

/// The velocity that goes `way`: at the same speed across gravity if that gets there, or else
/// at the same speed straight towards it.
fn bent(velocity: Point, way: Point, gravity: Point) -> Point {
    let across = gravity.perp().normalize_or_zero();
    let seconds = way.dot(across) / velocity.dot(across);
    if velocity.dot(across).abs() > MIN_SPEED && seconds > 2.0 * STEP_SECONDS {
        way / seconds - gravity * seconds / 2.0
    } else {
        way.normalize_or_zero() * velocity.length()
    }
}
