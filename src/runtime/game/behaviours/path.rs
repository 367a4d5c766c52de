//! Lifts and rafts: kinematic bodies that follow a path.

use std::sync::Arc;

use super::machines::Drive;
use crate::runtime::game::{EntityId, Thing, World};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::physics::{BodyKind, STEP_SECONDS};
use crate::runtime::prefab::{PathMode, Spec};

/// The points that an object passes in one cycle of its path, from its start back to its start, or to
/// its end if it goes only once.
pub fn waypoints_of(spec: &Spec, pose: Pose) -> Vec<Point> {
    let out = spec.behaviours.path.iter().map(|local| pose.world_from_local(*local));
    let back = out.clone().rev().skip(1).filter(|_| spec.behaviours.path_mode == PathMode::BackAndForth);
    let home = (spec.behaviours.path_mode != PathMode::Once).then_some(pose.position);
    [pose.position].into_iter().chain(out).chain(back).chain(home).collect()
}

/// From one point to the next: speeding up, cruising and slowing down, so that a load stays on.
struct Segment {
    from: Point,
    to: Point,
    /// All in seconds; the first is counted from the start of the round.
    end: f64,
    cruise: f64,
    ramp: f64,
}

impl Segment {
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
pub struct PathFollower {
    pub(super) id: EntityId,
    segments: Arc<[Segment]>,
    pub(super) goes_once: bool,
    /// Those that it has gone forwards, less those that it has gone backwards.
    pub(super) steps: i64,
}

impl PathFollower {
    pub(super) fn of(id: EntityId, spec: &Spec, pose: Pose) -> Option<Self> {
        if spec.behaviours.path.is_empty() || spec.behaviours.path_speed == 0.0 {
            return None;
        }
        let (round, mut end) = (waypoints_of(spec, pose), 0.0);
        let segments = round.windows(2).filter(|ends| ends[0] != ends[1]).map(|ends| {
            let cruise = ends[0].distance(ends[1]) / spec.behaviours.path_speed;
            let ramp = spec.behaviours.path_ramp.min(cruise);
            end += cruise + ramp;
            Segment { from: ends[0], to: ends[1], end, cruise, ramp }
        });
        Some(Self {
            id,
            segments: segments.collect(),
            goes_once: spec.behaviours.path_mode == PathMode::Once,
            steps: 0,
        })
        .filter(|follower| !follower.segments.is_empty())
    }

    pub(super) fn round(&self) -> Vec<Point> {
        self.segments.iter().flat_map(|segment| [segment.from, segment.to]).collect()
    }

    /// In seconds.
    pub(super) fn period(&self) -> f64 {
        self.segments[self.segments.len() - 1].end
    }

    fn next_steps(&self, drive: Drive) -> i64 {
        let next = self.steps + i64::from(drive.factor());
        if self.goes_once { next.clamp(0, (self.period() / STEP_SECONDS).ceil() as i64) } else { next }
    }

    pub(super) fn is_under_way(&self, drive: Drive) -> bool {
        self.goes_once && self.next_steps(drive) != self.steps
    }

    fn place(&self) -> Point {
        let time = self.steps as f64 * STEP_SECONDS;
        let time = if self.goes_once { time.min(self.period()) } else { time.rem_euclid(self.period()) };
        self.segments
            [self.segments.partition_point(|segment| segment.end <= time).min(self.segments.len() - 1)]
        .place(time)
    }
}

/// Gives each the velocity that takes it to its next place, so that it carries what rests on it.
pub(super) fn advance(world: &mut World) {
    let mut path_followers = std::mem::take(&mut world.behaviour_state.path_followers);
    path_followers.retain_mut(|follower| {
        let Some(body) = world.body(follower.id) else { return false };
        let next = follower.next_steps(world.drive(Thing::Object(follower.id)));
        if body.kind() == BodyKind::Kinematic && next != follower.steps {
            follower.steps = next;
            world.set_velocity(follower.id, (follower.place() - body.position()) / STEP_SECONDS);
        } else if body.velocity() != Point::ZERO {
            world.set_velocity(follower.id, Point::ZERO);
        }
        true
    });
    world.behaviour_state.path_followers = path_followers;
}
