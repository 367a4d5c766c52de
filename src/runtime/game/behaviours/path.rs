//! Lifts and rafts: kinematic bodies that follow a path.

use std::sync::Arc;

use crate::runtime::game::{EntityId, World};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::physics::{BodyKind, STEP_SECONDS};
use crate::runtime::prefab::{PathMode, Spec};

/// The points that an object passes in one cycle of its path, from its start back to its start.
pub fn round_of(spec: &Spec, pose: Pose) -> Vec<Point> {
    let out = spec.does.path.iter().map(|local| pose.world_from_local(*local));
    let back = out.clone().rev().skip(1).filter(|_| spec.does.path_mode == PathMode::BackAndForth);
    [pose.position].into_iter().chain(out).chain(back).chain([pose.position]).collect()
}

/// From one point to the next: speeding up, cruising and slowing down, so that a load stays on.
struct Leg {
    from: Point,
    to: Point,
    /// All in seconds; the first is counted from the start of the round.
    end: f64,
    cruise: f64,
    ramp: f64,
}

impl Leg {
    fn place(&self, time: f64) -> Point {
        let (left, passed) = (self.end - time, time - (self.end - self.cruise - self.ramp));
        let covered = match self.ramp {
            ramp if passed < ramp => passed * passed / (2.0 * ramp),
            ramp if left < ramp => self.cruise - left * left / (2.0 * ramp),
            ramp => passed - ramp / 2.0,
        };
        self.from.lerp(self.to, covered / self.cruise)
    }
}

#[derive(Clone)]
pub struct Traveller {
    id: EntityId,
    legs: Arc<[Leg]>,
    pub(super) steps: u32,
}

impl Traveller {
    pub(super) fn of(id: EntityId, spec: &Spec, pose: Pose) -> Option<Self> {
        if spec.does.path.is_empty() || spec.does.path_speed == 0.0 {
            return None;
        }
        let (round, mut end) = (round_of(spec, pose), 0.0);
        let legs = round.windows(2).filter(|ends| ends[0] != ends[1]).map(|ends| {
            let cruise = ends[0].distance(ends[1]) / spec.does.path_speed;
            let ramp = spec.does.path_ramp.min(cruise);
            end += cruise + ramp;
            Leg { from: ends[0], to: ends[1], end, cruise, ramp }
        });
        Some(Self { id, legs: legs.collect(), steps: 0 }).filter(|traveller| !traveller.legs.is_empty())
    }

    pub(super) fn round(&self) -> Vec<Point> {
        self.legs.iter().flat_map(|leg| [leg.from, leg.to]).collect()
    }

    fn place(&self) -> Point {
        let time = (f64::from(self.steps) * STEP_SECONDS) % self.legs[self.legs.len() - 1].end;
        self.legs[self.legs.partition_point(|leg| leg.end <= time).min(self.legs.len() - 1)].place(time)
    }
}

/// Gives each the velocity that takes it to its next place, so that it carries what rests on it.
pub(super) fn advance(world: &mut World) {
    let mut travellers = std::mem::take(&mut world.roster.travellers);
    travellers.retain_mut(|traveller| {
        let Some(body) = world.body(traveller.id) else { return false };
        if body.kind() == BodyKind::Kinematic {
            traveller.steps = traveller.steps.wrapping_add(1);
            world.set_velocity(traveller.id, (traveller.place() - body.position()) / STEP_SECONDS);
        }
        true
    });
    world.roster.travellers = travellers;
}
