//! The world as the game sees it: its bodies and joints, and a whole step.

mod breaking;
mod hinges;
mod joints;
mod retries;
mod squeeze;
mod touching;

use fnv::FnvHashSet;
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::{Ball, Collider, ImpulseJointHandle, QueryFilter, RigidBodyHandle, RigidBodyType};

use self::breaking::Breakable;
use self::hinges::Hinge;
use self::joints::TurnedBodies;
pub use self::squeeze::MAX_SQUEEZE;
use super::compounds::Edit;
use super::engine::Engine;
use super::stiffening::gaps::Gaps;
use super::{
    Body, BodyDef, BodyId, BodyKind, Break, Contact, EntityId, Filter, Hit, HitRule, JointId, belts, contact,
    units,
};
use crate::runtime::geometry::{Point, Pose, Rect};

/// Bodies under gravity. A clone steps bit for bit as its original does.
#[derive(Clone)]
pub struct PhysicsWorld {
    engine: Engine,

    breakable: Vec<Breakable>,
    breaks: Vec<Break>,
    /// The joints that the next step begins by removing.
    cuts: Vec<JointId>,
    hinges: Vec<Hinge>,
    turned: TurnedBodies,
    /// The joints whose motors run.
    motors: Vec<ImpulseJointHandle>,
    gaps: Gaps,
    /// For how many steps nothing has come near to giving way.
    calm_steps: u32,
    was_stiffened: bool,
    has_stepped: bool,
    /// The bodies with a force on them that lasts for one step.
    pushed: Vec<RigidBodyHandle>,
    /// New bodies that are to start asleep.
    pending_sleep: Vec<RigidBodyHandle>,
}

impl PhysicsWorld {
    /// `gravity` is in px/s².
    pub fn new(gravity: Point) -> Self {
        Self {
            engine: Engine::new(units::vector_to_engine(gravity)),
            breakable: Vec::new(),
            breaks: Vec::new(),
            cuts: Vec::new(),
            hinges: Vec::new(),
            turned: TurnedBodies::new(),
            motors: Vec::new(),
            gaps: Gaps::default(),
            calm_steps: 0,
            was_stiffened: false,
            has_stepped: false,
            pushed: Vec::new(),
            pending_sleep: Vec::new(),
        }
    }

    /// Drops the ghost contacts at the corners of concave shapes. Call this before any body is added.
    pub fn mend_corners(&mut self) {
        self.engine.mends_corners = true;
    }

    /// Call this once a level's bodies and joints are all there.
    pub fn finish_building(&mut self, hit_rule: HitRule) {
        self.engine.finish_building(hit_rule);
        let breakable: FnvHashSet<_> = self.breakable.iter().map(|joint| joint.handle).collect();
        self.gaps = Gaps::new(&self.engine, |joint| breakable.contains(&joint));
    }

    pub fn add(&mut self, def: &BodyDef<'_>) -> BodyId {
        let handle = self.engine.add(def);

        self.pending_sleep.extend(def.starts_asleep().then_some(handle));
        BodyId(handle)
    }

    /// Call this before the body's first step.
    pub fn set_filter(&mut self, id: BodyId, filter: Filter) {
        self.engine.set_filter(id.0, filter);
    }

    /// Removes a body and wakes what touched it. A body that is already gone is left so.
    pub fn remove(&mut self, id: BodyId) {
        self.engine.remove(id.0);
    }

    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.engine.contact_pairs().flat_map(|pair| contact::of_pair(&self.engine, pair))
    }

    pub fn contacts_of(&self, id: BodyId) -> impl Iterator<Item = Contact> {
        let collider = self.engine.collider_of(id.0).into_iter();
        collider
            .flat_map(|collider| self.engine.contact_pairs_with(collider))
            .flat_map(|pair| contact::of_pair(&self.engine, pair))
    }

    /// The force that passes through a body, in newtons: it is pressed from both sides, so half
    /// of all that presses on it.
    pub fn load_on(&self, id: BodyId) -> f64 {
        self.contacts_of(id).map(|contact| contact.force).sum::<f64>() / 2.0 + 0.0
    }

    pub fn awake_count(&self) -> usize {
        self.engine.islands.num_active_bodies()
    }

    pub fn body(&self, id: BodyId) -> Option<Body<'_>> {
        self.engine.body(id.0)
    }

    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.engine.all_bodies()
    }

    /// The bodies that can have moved in the last step.
    pub fn awake_bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.engine.awake_bodies()
    }

    /// The awake bodies whose centres have left `area`.
    pub fn escaped_from(&self, area: Rect) -> impl Iterator<Item = EntityId> {
        self.awake_bodies().filter(move |body| !area.contains(body.position())).map(Body::entity_id)
    }

    /// The bodies whose bounds meet `area`, and perhaps a few more. One added since the last step is missed.
    pub fn bodies_near(&self, area: Rect) -> impl Iterator<Item = Body<'_>> {
        let [a, b] = [area.min, area.max].map(units::vector_to_engine);
        let found =
            self.engine.intersect_aabb_conservative(Aabb::new(a.min(b), a.max(b)), Default::default());
        found.filter_map(|(collider, _)| self.engine.body_with(collider))
    }

    /// The first solid body that a ball meets on its way from one point to another, among those that `counts`.
    pub fn first_in_way(
        &self,
        [from, to]: [Point; 2],
        radius: f64,
        counts: impl Fn(EntityId) -> bool,
    ) -> Option<EntityId> {
        let entity_id = |collider: &Collider| EntityId::of_collider(&self.engine, collider);
        let is_obstacle = |_, collider: &Collider| entity_id(collider).is_some_and(&counts);
        let (start, ball) =
            (units::pose_to_engine(Pose::at(from)), Ball::new(units::length_to_engine(radius)));
        let filter = QueryFilter::default().exclude_sensors().predicate(&is_obstacle);
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let (collider, _) =
            self.engine.cast_shape(&start, units::vector_to_engine(to - from), &ball, options, filter)?;
        entity_id(&self.engine.colliders[collider])
    }

    /// Each sensor with each awake dynamic body that is in it or has just passed through it, in order.
    pub fn overlaps(&self) -> Vec<[EntityId; 2]> {
        let awake = self.engine.active_bodies().filter(|(_, body)| body.is_dynamic());
        let pairs = awake
            .flat_map(|(_, body)| body.colliders())
            .flat_map(|collider| self.engine.intersection_pairs_with(*collider));
        let entity_ids = pairs.filter(|pair| pair.4).filter_map(|(_, a, _, b, _)| {
            let [sensor, other] = if a.is_sensor() { [a, b] } else { [b, a] };
            let entity_id = |collider: &Collider| EntityId::of_collider(&self.engine, collider);
            (!other.is_sensor()).then_some([entity_id(sensor)?, entity_id(other)?])
        });
        let mut overlaps: Vec<_> = entity_ids.chain(self.engine.sensor_crossings().iter().copied()).collect();
        overlaps.sort_unstable();
        overlaps.dedup();
        overlaps
    }

    /// Whether every dynamic body is asleep.
    pub fn is_settled(&self) -> bool {
        !self.engine.has_topology_changed()
            && self.cuts.is_empty()
            && self.engine.awake_bodies().all(|body| body.kind() != BodyKind::Dynamic)
    }

    /// Strikes a body at `point` with an impulse in kg·px/s, waking it.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: Point, point: Point) {
        let Some(body) = self.engine.edit(id.0, Edit::Motion) else { return };
        body.apply_impulse_at_point(units::vector_to_engine(impulse), units::vector_to_engine(point), true);
        let mover = self.engine.mover_of(id.0);
        self.engine.wake_up(mover, true);
    }

    /// Applies `acceleration`, in px/s², throughout the next step. It does not wake the body.
    pub fn accelerate(&mut self, id: BodyId, acceleration: Point) {
        let Some(body) = self.engine.edit(id.0, Edit::Nothing) else { return };
        body.add_force(units::vector_to_engine(acceleration) * body.mass(), false);
        self.pushed.push(id.0);
    }

    /// In px/s and degrees/s.
    pub fn set_motion(&mut self, id: BodyId, velocity: Point, spin: f64) {
        let Some(body) = self.engine.edit(id.0, Edit::Motion) else { return };
        body.set_linvel(units::vector_to_engine(velocity), true);
        body.set_angvel(units::angle_to_engine(spin), true);
    }

    pub fn set_pose(&mut self, id: BodyId, pose: Pose) {
        let Some(body) = self.engine.edit(id.0, Edit::Structure) else { return };
        body.set_position(units::pose_to_engine(pose), true);
    }

    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) {
        let body_type = match kind {
            BodyKind::Dynamic => RigidBodyType::Dynamic,
            BodyKind::Static => RigidBodyType::Fixed,
            BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
        };
        self.engine.set_type(id.0, body_type);
    }

    /// Stops every belt.
    pub fn stop_belts(&mut self) {
        for (_, collider) in self.engine.all_colliders_mut() {
            belts::set_speed(collider, 0.0);
        }
    }

    /// Of a body that was made with a belt, in px/s.
    pub fn set_belt(&mut self, id: BodyId, speed: f64) {
        if let Some(collider) = self.engine.collider_of(id.0) {
            belts::set_speed(&mut self.engine.colliders[collider], speed);
        }
    }

    /// Advances one fixed step, and returns its hits.
    pub fn step(&mut self) -> Vec<Hit> {
        self.breaks.clear();
        self.apply_cuts();
        let mut hits = if self.engine.is_idle() { Vec::new() } else { self.step_until_all_holds() };
        hits.sort_by(|a, b| a.entity_ids.cmp(&b.entity_ids).then(b.speed.total_cmp(&a.speed)));
        hits.dedup_by_key(|hit| hit.entity_ids);
        hits
    }

    /// Steps rapier's world with none of Topple's own work around it.
    pub fn into_bare_stepper(mut self) -> impl FnMut() {
        move || self.engine.step()
    }

    fn sync_engine(&mut self) {
        self.engine.apply_edits_to_compounds();
        if self.engine.sync_topology() && !self.pending_sleep.is_empty() {
            // Bodies that were created asleep would be woken by their first contacts and joints, and
            // rapier forms its islands only once some time has passed. So a tiny step comes first.
            self.engine.advance(1e-4);
            for &handle in &self.pending_sleep {
                if let Some(body) = self.engine.bodies.get_mut(handle) {
                    body.sleep();
                }
            }
        }
    }

    fn step_engine(&mut self) -> Vec<Hit> {
        let mut hits = Vec::new();
        self.prepare_hinges();
        self.engine.begin_step();
        // rapier tells a joint's impulse for its last iteration only, and would miss a blow. So where
        // a joint can break, each iteration is a step of its own.
        for _ in 0..self.engine.divide_steps(!self.breakable.is_empty()) {
            self.engine.advance_with_hits(&mut hits);
            self.wake_sleepers_in_awake_islands();
            self.add_up_joint_impulses();
        }
        self.break_strained_joints();
        for handle in self.pushed.drain(..) {
            if let Some(body) = self.engine.edit(handle, Edit::Nothing) {
                body.reset_forces(false);
            }
        }
        self.engine.follow_carriers();
        self.engine.mark_stepped();
        self.has_stepped = true;
        hits
    }

    /// rapier sleeps whole islands, so a body that starts asleep must wake if its island is awake.
    fn wake_sleepers_in_awake_islands(&mut self) {
        if !std::mem::take(&mut self.pending_sleep).is_empty() {
            let kept_up: Vec<_> = self
                .engine
                .active_bodies()
                .filter(|(_, body)| body.is_sleeping())
                .map(|(handle, _)| handle)
                .collect();
            for handle in kept_up {
                self.engine.wake_up(handle, true);
            }
        }
    }
}
