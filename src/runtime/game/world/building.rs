//! Making a level's entities, and those that come later.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::World;
use crate::runtime::game::behaviours::activation::Activation;
use crate::runtime::game::behaviours::{BehaviourState, machines};
use crate::runtime::game::debris::Debris;
use crate::runtime::game::entity::{Origin, body_def};
use crate::runtime::game::logic::{Conditions, GroupId, Groups, Switches};
use crate::runtime::game::{Entity, EntityId, Shard, Thing, TrayPiece, joints, terrain};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::{GROUND, Level, Settings};
use crate::runtime::physics::{BodyDef, Filter, PhysicsWorld};
use crate::runtime::prefab::{Ability, Catalog, OnTap, Role, Spec};

impl World {
    pub(in crate::runtime::game) fn new(level: &Level, settings: &Settings, catalog: &Catalog) -> Self {
        let tiles =
            level.tile_layers(catalog).into_iter().filter(|tiles| !tiles.is_empty()).collect::<Arc<[_]>>();
        let terrain = terrain::bodies(settings, catalog, &tiles);
        let mut starters: Vec<_> =
            terrain.into_iter().map(|(spec, pose)| (Arc::new(spec), pose, None)).collect();
        let (first_placed, lines) = (starters.len(), level.line_numbers());
        let (mut decorations, mut tray) = (Vec::new(), Vec::new());
        for (statement, object) in level.objects() {
            let origin = Origin { statement, line: lines.of(statement) };
            match catalog.resolve(&object.prefab, &object.overrides) {
                Some(spec) if spec.behaviours.decor => decorations.push((spec, object.pose)),
                Some(spec) if spec.behaviours.tray => {
                    tray.push(TrayPiece { spec, home: object.pose, origin })
                }
                Some(spec) => starters.push((spec, object.pose, Some(origin))),
                None => {}
            }
        }
        let mut specs: Vec<_> = starters[first_placed..].iter().map(|(spec, ..)| spec).collect();
        let brought_in = settings.rules.brought_in(level, catalog);
        specs.extend(tray.iter().map(|piece| &piece.spec).chain(&brought_in));
        let spawnable = catalog.descendants(specs.iter().copied());
        specs.extend(&spawnable);
        let has_own_rules = level.has_own_rules(settings);
        let mut groups =
            Groups::new(Conditions::selectors(level, settings), specs.iter().copied(), has_own_rules);
        for spec in
            brought_in.iter().filter(|bird| bird.behaviours.ability == Ability::Split).chain(&spawnable)
        {
            groups.note_spawnable(spec);
        }
        for piece in &tray {
            groups.change_waiting(&groups.matching(&piece.spec), 1);
        }
        let has_own_ground = || {
            specs.iter().any(|spec| spec.answers_to(GROUND))
                || level.joints().any(|(_, joint)| joint.options().names().any(|name| name == GROUND))
        };
        let mut of_terrain = groups.of_terrain();
        if !of_terrain.is_empty() && has_own_ground() {
            of_terrain.clear();
        }
        let (conditions, relations) = Conditions::new(level, settings, &lines, &groups);
        let mut world = Self {
            physics: PhysicsWorld::new(settings.gravity),
            entities: Vec::with_capacity(starters.len()),
            behaviour_state: BehaviourState::default(),
            activation: Activation::new(settings.active_range),
            debris: Debris::new(settings.gravity),
            joints: Arc::default(),
            named_joint_ends: Arc::default(),
            tray: tray.into(),
            groups,
            relations,
            conditions,
            switches: Switches::default(),
            drives: BTreeMap::new(),
            tappable: BTreeSet::new(),
            taps: Vec::new(),
            steps: 0,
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
        if has_own_rules {
            world.physics.mend_corners();
        }
        for (spec, pose, origin) in starters {
            let groups = if origin.is_some() { world.groups.matching(&spec) } else { of_terrain.clone() };
            let velocity = spec.velocity;
            world.add_entity(spec, (pose, velocity), origin, &groups);
        }
        joints::add_all(&mut world, level, &lines);
        world.physics.finish_building(settings.mechanics.hit_rule());
        world
    }

    pub(in crate::runtime::game) fn spawn(
        &mut self,
        spec: Arc<Spec>,
        pose: Pose,
        velocity: Point,
    ) -> EntityId {
        let groups = self.groups.matching(&spec);
        self.add_entity(spec, (pose, velocity), None, &groups)
    }

    /// A standing piece of a broken pane answers to no name.
    pub(in crate::runtime::game) fn add_shard(&mut self, spec: Arc<Spec>, pose: Pose, shard: Shard) {
        let id = self.add_entity(spec, (pose, Point::ZERO), None, &[]);
        self.entities[id.0 as usize].shard = Some(shard);
    }

    pub(in crate::runtime::game) fn add_from_tray(&mut self, index: usize, pose: Pose) -> EntityId {
        let TrayPiece { spec, origin, .. } = self.tray[index].clone();
        let (groups, velocity) = (self.groups.matching(&spec), spec.velocity);
        self.groups.change_waiting(&groups, -1);
        self.add_entity(spec, (pose, velocity), Some(origin), &groups)
    }

    fn add_entity(
        &mut self,
        spec: Arc<Spec>,
        (pose, velocity): (Pose, Point),
        origin: Option<Origin>,
        groups: &[GroupId],
    ) -> EntityId {
        let id = EntityId(self.entities.len() as u32);
        let mut def = BodyDef { velocity, ..body_def(id, &spec, pose) };
        def.options.skin = self.mechanics.resting_gap / 2.0;
        let (body, filter) = (self.physics.add(&def), self.groups.filter_for(&spec, groups));
        if filter != Filter::default() {
            self.physics.set_filter(body, filter);
        }
        self.behaviour_state.insert(id, &spec, pose);
        self.by_role.extend((spec.role != Role::Block).then_some((spec.role, id)));
        self.tappable.extend((spec.behaviours.on_tap != OnTap::Off).then_some(id));
        self.enter_groups(Thing::Object(id), groups);
        let is_stopped = spec.behaviours.stopped;
        self.entities.push(Entity { health: spec.health, spec, origin, body, shard: None });
        if is_stopped {
            machines::stop(self, Thing::Object(id));
        }
        id
    }
}
