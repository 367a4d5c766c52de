use std::sync::Arc;

use super::{Cause, Shard};
use crate::runtime::geometry::Pose;
use crate::runtime::level::StatementId;
pub use crate::runtime::physics::EntityId;
use crate::runtime::physics::{BodyDef, BodyId, Break, Hit};
use crate::runtime::prefab::Spec;

/// The line of the level that placed an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub statement: StatementId,
    pub line: u32,
}

/// An object that the player can place.
#[derive(Clone, Debug)]
pub struct TrayPiece {
    pub spec: Arc<Spec>,
    /// As the level has it. Only its rotation counts in play.
    pub home: Pose,
    pub origin: Origin,
}

/// Something in the running game. Its position is its body's.
#[derive(Clone, Debug)]
pub struct Entity {
    pub spec: Arc<Spec>,
    pub origin: Option<Origin>,
    /// `None` is indestructible.
    pub health: Option<f64>,
    /// Stale once the entity is destroyed.
    pub body: BodyId,
    /// The piece of a static pane that it is.
    pub shard: Option<Shard>,
}

impl Entity {
    /// Its id if it has one, or else its prefab.
    pub fn name(&self) -> &crate::runtime::syntax::Name {
        self.spec.id.as_ref().unwrap_or(&self.spec.prefab)
    }

    /// From 1 when whole down to 0.
    pub fn health_fraction(&self) -> f64 {
        self.health.zip(self.spec.health).map_or(1.0, |(left, whole)| left / whole)
    }
}

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// With the health that it took from each of the two.
    Hit(Hit, [f64; 2]),
    /// With its last pose.
    Destroyed(EntityId, Pose, Cause),
    Broke(Break),
    /// The pickup is destroyed too.
    Collected {
        pickup: EntityId,
        by: EntityId,
    },
    /// A switch has acted. It is at the limit if it could not spawn all that it should.
    Fired {
        rule: usize,
        is_at_limit: bool,
    },
}

impl Event {
    pub fn hit(&self) -> Option<&Hit> {
        if let Self::Hit(hit, _) = self { Some(hit) } else { None }
    }
}

pub(super) fn body_def(id: EntityId, spec: &Spec, pose: Pose) -> BodyDef<'_> {
    BodyDef {
        entity_id: id,
        kind: spec.body(),
        shape: &spec.shape,
        surface: spec.surface(),
        pose,
        velocity: spec.velocity,
        spin: spec.spin,
        continuous: spec.continuous,
        sensor: spec.is_sensor(),
        options: spec.options(),
    }
}
