//! Making a level's entities, and those that come later.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::World;
use crate::runtime::game::behaviours::BehaviourState;
use crate::runtime::game::behaviours::activation::Activation;
use crate::runtime::game::debris::Debris;
use crate::runtime::game::entity::{Origin, body_def};
use crate::runtime::game::{Entity, EntityId, joints, terrain};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::{Level, Settings};
use crate::runtime::physics::{BodyDef, BodyId, PhysicsWorld};
use crate::runtime::prefab::{Catalog, Role, Spec};

impl World {
    pub(in crate::runtime::game) fn new(level: &Level, settings: &Settings, catalog: &Catalog) -> Self {
        let tiles =
            level.tile_layers(catalog).into_iter().filter(|tiles| !tiles.is_empty()).collect::<Arc<[_]>>();
        let terrain = terrain::bodies(settings, catalog, &tiles);
        let mut starters: Vec<_> =
            terrain.into_iter().map(|(spec, pose)| (Arc::new(spec), pose, None)).collect();
        let (first_placed, lines, mut decorations) = (starters.len(), level.line_numbers(), Vec::new());
        for (statement, object) in level.objects() {
            match catalog.resolve(&object.prefab, &object.overrides) {
                Some(spec) if spec.behaviours.decor => decorations.push((spec, object.pose)),
                Some(spec) => {
                    starters.push((spec, object.pose, Some(Origin { statement, line: lines.of(statement) })))
                }
                None => {}
            }
        }
        let mut world = Self {
            physics: PhysicsWorld::new(settings.gravity),
            entities: Vec::with_capacity(starters.len()),
            behaviour_state: BehaviourState::default(),
            activation: Activation::new(settings.active_range),
            debris: Debris::new(settings.gravity),
            joints: Arc::default(),
            decorations: decorations.into(),
            catalog: Arc::new(catalog.clone()),
            gravity: settings.gravity,
            mechanics: settings.mechanics,
            grace_steps: settings.mechanics.grace_steps(),
            tiles,
            first_placed,
            bounds: settings.bounds.0,
            first_spawned: starters.len(),
            by_role: BTreeSet::new(),
            marked: Vec::new(),
            events: Vec::new(),
            signals: Default::default(),
        };
        for (spec, pose, origin) in starters {
            let body = world.physics.add(&world.next_body(&spec, pose));
            world.add_entity(spec, pose, body, origin);
        }
        world.joints = joints::add_all(&mut world, level, &lines).into();
        world.physics.finish_building(settings.mechanics.hit_rule());
        world
    }

    pub(in crate::runtime::game) fn spawn(
        &mut self,
        spec: Arc<Spec>,
        pose: Pose,
        velocity: Point,
    ) -> EntityId {
        let body = self.physics.add(&BodyDef { velocity, ..self.next_body(&spec, pose) });
        self.add_entity(spec, pose, body, None)
    }

    fn next_body<'a>(&self, spec: &'a Spec, pose: Pose) -> BodyDef<'a> {
        let mut def = body_def(self.next_id(), spec, pose);
        def.options.skin = self.mechanics.resting_gap / 2.0;
        def
    }

    fn next_id(&self) -> EntityId {
        EntityId(self.entities.len() as u32)
    }

    fn add_entity(&mut self, spec: Arc<Spec>, pose: Pose, body: BodyId, origin: Option<Origin>) -> EntityId {
        let id = self.next_id();
        self.behaviour_state.insert(id, &spec, pose);
        self.by_role.extend((spec.role != Role::Block).then_some((spec.role, id)));
        self.entities.push(Entity { health: spec.health, spec, origin, body, shard: None });
        id
    }
}
