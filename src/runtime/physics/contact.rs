//! Where bodies touch, and how hard.

use rapier2d::prelude::{ContactPair, PhysicsWorld};

use super::{EntityId, units};
use crate::runtime::geometry::Point;

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub entity_ids: [EntityId; 2],
    pub point: Point,
    /// From the first body to the second.
    pub normal: Point,
    /// Along the normal, in newtons, over the last step in which the two were awake.
    pub force: f64,
}

/// The contact points of `pair` that carry an impulse.
pub(super) fn of_pair<'a>(
    world: &'a PhysicsWorld,
    pair: &'a ContactPair,
) -> impl Iterator<Item = Contact> + 'a {
    let entity_id = |collider| EntityId::of_collider(world, world.colliders.get(collider)?);
    let points = pair
        .solver_manifolds()
        .iter()
        .flat_map(|manifold| manifold.data.solver_contacts.iter().map(move |point| (manifold, point)));
    points.filter_map(move |(manifold, point)| {
        let impulse = manifold.points.get(point.contact_indices()[0] as usize)?.data.impulse;
        let (on_first, on_second) = manifold.data.solver_contact_world_points(point, &world.bodies);
        let contact = Contact {
            entity_ids: [entity_id(pair.collider1)?, entity_id(pair.collider2)?],
            point: units::vector_from_engine((on_first + on_second) / 2.0),
            normal: units::vector_from_engine(manifold.data.normal).normalize_or_zero(),
            force: f64::from(impulse / world.integration_parameters.dt),
        };
        (impulse > 0.0).then_some(contact)
    })
}
