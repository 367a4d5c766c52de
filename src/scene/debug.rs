//! The debug view: what the physics world sees, read from its colliders.

use serde::{Deserialize, Serialize};

use super::{DrawList, PoseOf, Width};
use crate::runtime::game::{DesiredVelocities, Drive, Thing, World};
use crate::runtime::geometry::{Point, Pose, Shape, point};
use crate::runtime::physics::{Body, BodyKind};
use crate::runtime::prefab::{Spec, Zone};
use crate::runtime::syntax::Color;

const AWAKE: Color = Color::rgb(0x4CE07A);
const ASLEEP: Color = Color::rgb(0x58A6FF);
const STATIC: Color = Color::rgb(0xFFA033);
const KINEMATIC: Color = Color::rgb(0xFF5CE6);
const JOINT: Color = Color::rgb(0xFFE14D);
const SENSOR: Color = Color::rgb(0x5CF0E6);
const CONTACT: Color = Color::rgb(0xFF6B6B);
const MOTION: Color = Color::rgb(0xFFFFFF);
const STEERING_COLORS: [(&str, Color); 4] = [
    ("Seek", Color::rgb(0xB6F35C)),
    ("Pursue", Color::rgb(0xFF8A7A)),
    ("Separate", Color::rgb(0xC3A6FF)),
    ("Wander", Color::rgb(0xFFD9A0)),
];
const BOX: Color = Color::rgb(0xA0A7B8);
const VEIL: Color = Color::rgb(0x16181F);
const LINE: Width = Width::Screen(1.5);
/// A velocity's arrow shows where the body would be after this long.
const ARROW_SECONDS: f64 = 0.15;
const MAX_STEERING_ARROW: f64 = 140.0;

/// Which parts are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct DebugView {
    pub shapes: bool,
    pub sleep: bool,
    pub contacts: bool,
    pub velocities: bool,
    pub centres: bool,
    pub boxes: bool,
    pub joints: bool,
    pub sensors: bool,
    pub art: bool,
}

impl Default for DebugView {
    fn default() -> Self {
        Self {
            shapes: true,
            sleep: true,
            contacts: false,
            velocities: false,
            centres: false,
            boxes: false,
            joints: true,
            sensors: true,
            art: true,
        }
    }
}

impl DebugView {
    pub fn legend(self, has_steering: bool) -> impl Iterator<Item = (&'static str, Color)> {
        let entries = [
            (self.shapes, if self.sleep { "Awake" } else { "Dynamic" }, AWAKE),
            (self.sleep, "Asleep (z)", ASLEEP),
            (self.shapes, "Static", STATIC),
            (self.shapes, "Kinematic", KINEMATIC),
            (self.joints, "Joint", JOINT),
            (self.sensors, "Sensor", SENSOR),
            (self.contacts, "Contact", CONTACT),
        ];
        entries
            .into_iter()
            .filter(|entry| entry.0)
            .map(|(_, name, color)| (name, color))
            .chain(STEERING_COLORS.into_iter().filter(move |_| has_steering && self.shapes))
    }

    /// Dims or covers what is on `list`, and draws the physics over it.
    pub fn draw(self, list: &mut DrawList, world: &World, pose_of: PoseOf<'_>) {
        list.fill(list.visible.grown(10.0), VEIL.with_opacity(if self.art { 0.7 } else { 1.0 }));
        let (physics, visible) = (world.physics(), list.visible);
        for body in physics.bodies().filter(|body| body.bounds().intersects(visible)) {
            self.draw_body(list, body, pose_of(body), world.is_inactive(body.entity_id()));
            let drive = world.drive(Thing::Object(body.entity_id()));
            self.draw_behaviours(list, &world.entity(body.entity_id()).spec, pose_of(body), drive);
            if let Some(DesiredVelocities { seek, pursue, separate, wander }) =
                world.desired_velocities(body.entity_id()).filter(|_| self.shapes)
            {
                for (urge, (_, color)) in [seek, pursue, separate, wander].into_iter().zip(STEERING_COLORS) {
                    arrow(
                        list,
                        pose_of(body).position,
                        (urge * 3.0 * ARROW_SECONDS).clamp_length_max(MAX_STEERING_ARROW),
                        color,
                    );
                }
            }
        }
        for round in world.paths().filter(|_| self.shapes) {
            list.line(round, Width::Screen(1.0), KINEMATIC);
        }
        for contact in self
            .contacts
            .then(|| physics.contacts())
            .into_iter()
            .flatten()
            .filter(|contact| visible.contains(contact.point))
        {
            list.disc(contact.point, Width::Screen(3.0), CONTACT);
            list.line([contact.point, contact.point + contact.normal * 14.0], LINE, CONTACT);
        }
        for joint in self.joints.then(|| physics.joints()).into_iter().flatten() {
            // The fixed world has no centre to draw a line to.
            let centre = |end: usize| {
                joint.entity_ids[end].and_then(|id| world.body(id)).map_or(joint.anchors[end], Body::position)
            };
            list.line([centre(0), joint.anchors[0], joint.anchors[1], centre(1)], LINE, JOINT);
            for anchor in &joint.anchors {
                list.disc(*anchor, Width::Screen(3.0), JOINT);
            }
        }
        for (_, body) in world.debris().flying().filter(|_| self.shapes) {
            for shape in &body.collider_shapes() {
                draw_shape(list, shape, pose_of(body), BOX);
            }
        }
    }

    /// What a body's behaviours aim at.
    fn draw_behaviours(self, list: &mut DrawList, spec: &Spec, pose: Pose, drive: Drive) {
        let behaviours = &*spec.behaviours;
        match behaviours.zone {
            _ if drive.is_stopped => {}
            Zone::Wind if self.sensors => {
                arrow(list, pose.position, pose.axis().rotate(behaviours.wind) * ARROW_SECONDS, SENSOR)
            }
            Zone::Launch if self.sensors => {
                arrow(list, pose.position, pose.axis().rotate(behaviours.zone_target), SENSOR)
            }
            _ => {}
        }
        if self.shapes && behaviours.belt != 0.0 {
            arrow(
                list,
                pose.position,
                pose.axis() * behaviours.belt * f64::from(drive.factor()) * 2.0 * ARROW_SECONDS,
                MOTION,
            );
        }
        if self.shapes && behaviours.blast > 0.0 {
            let points = Shape::Circle { radius: behaviours.blast }.outline(pose);
            list.outline(points, Width::Screen(1.0), CONTACT.with_opacity(0.5));
        }
    }

    fn draw_body(self, list: &mut DrawList, body: Body<'_>, pose: Pose, is_off: bool) {
        let is_asleep = self.sleep && body.kind() == BodyKind::Dynamic && body.is_asleep();
        let (is_shown, color) = match body.kind() {
            _ if is_off => (self.shapes, BOX),
            _ if body.is_sensor() => (self.sensors, SENSOR),
            BodyKind::Dynamic => (self.shapes, if is_asleep { ASLEEP } else { AWAKE }),
            BodyKind::Static => (self.shapes, STATIC),
            BodyKind::Kinematic => (self.shapes, KINEMATIC),
        };
        if is_shown {
            for shape in &body.collider_shapes() {
                draw_shape(list, shape, pose, color);
            }
        }
        let centre = pose.world_from_local(body.pose().local_from_world(body.centre_of_mass()));
        if is_asleep {
            list.line(
                [(-4.0, -4.0), (4.0, -4.0), (-4.0, 4.0), (4.0, 4.0)]
                    .map(|corner| centre + Point::from(corner)),
                LINE,
                MOTION,
            );
        }
        if self.boxes {
            list.outline(body.bounds().corners(), Width::Screen(1.0), BOX);
        }
        if self.centres && body.kind() == BodyKind::Dynamic {
            for arm in [point(7.0, 0.0), point(0.0, 7.0)] {
                list.line([centre - arm, centre + arm], LINE, JOINT);
            }
        }
        if self.velocities {
            arrow(list, centre, body.velocity() * ARROW_SECONDS, MOTION);
        }
    }
}

fn arrow(list: &mut DrawList, from: Point, way: Point, color: Color) {
    if way.length() > 0.5 {
        let (tip, back) = (from + way, way.clamp_length_max(7.0));
        list.line([from, tip], LINE, color);
        list.line([tip - back + back.perp() / 2.0, tip, tip - back - back.perp() / 2.0], LINE, color);
    }
}

fn draw_shape(list: &mut DrawList, shape: &Shape, pose: Pose, color: Color) {
    let corners = shape.outline(pose);
    list.convex(corners.clone(), color.with_opacity(0.22));
    list.outline(corners, LINE, color);
    if let Shape::Circle { radius } = *shape {
        // A spoke shows how it has rolled.
        list.line(
            [0.45, 1.0].map(|fraction| pose.world_from_local(point(radius * fraction, 0.0))),
            LINE,
            color,
        );
    }
}
