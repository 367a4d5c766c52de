//! A level's joints, made in the world.

use std::collections::{BTreeMap, BTreeSet};

use super::behaviours::machines;
use super::{Thing, World};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::{Joint, JointKind, Level, LineNumbers};
use crate::runtime::physics::{Constraint, FreeAxis, JointDef, JointId};
use crate::runtime::syntax::Name;

const ROPE_SEGMENTS: u32 = 12;

/// What the level says of a joint. The physics knows it by its index.
#[derive(Clone, Debug)]
pub struct JointOrigin {
    pub line: u32,
    pub kind: JointKind,
    pub constraint: Constraint,
    pub id: Option<Name>,
    pub can_be_cut: bool,
    pub(super) handle: JointId,
}

impl JointOrigin {
    pub fn line_through(&self, anchors: [Point; 2]) -> Vec<Point> {
        line_of(self.constraint, anchors)
    }
}

/// Where a joint lies, from one anchor to the other. A slack rope hangs about as a parabola of its length would.
pub fn line_of(constraint: Constraint, [ours, theirs]: [Point; 2]) -> Vec<Point> {
    let Constraint::Rope { length } = constraint else { return vec![ours, theirs] };
    let span = ours.distance(theirs);
    let sag = (3.0 * span * (length - span).max(0.0) / 8.0).sqrt();
    let at = |t: f64| ours.lerp(theirs, t) + Point::Y * 4.0 * sag * t * (1.0 - t);
    (0..=ROPE_SEGMENTS).map(|part| at(f64::from(part) / f64::from(ROPE_SEGMENTS))).collect()
}

pub(super) fn add_all(world: &mut World, level: &Level, lines: &LineNumbers) {
    let (mut origins, mut stopped, mut named_ends) = (Vec::new(), Vec::new(), BTreeSet::new());
    if level.joints().next().is_none() {
        return;
    }
    let named = world
        .living()
        .filter_map(|(entity, body)| Some((entity.spec.id.clone()?, (entity.body, body.pose()))));
    let bodies: BTreeMap<_, _> = named.collect();
    for (id, joint) in level.joints().filter(|(_, joint)| joint.ends[0] != joint.ends[1]) {
        let Some(frames) = joint.frames(|name| Some(bodies.get(name)?.1)) else { continue };
        let (mut def, mut ends) =
            (def_of(joint, frames), joint.ends.each_ref().map(|end| Some(bodies.get(end)?.0)));
        if ends[0].is_none() {
            ends.reverse();
            def.anchors.reverse();
        }
        let (tag, options) = (origins.len() as u32, joint.options());
        let Some(handle) = world.physics.join(ends, &JointDef { tag, ..def }) else { continue };
        let groups = world.groups.named(options.names());
        if !groups.is_empty() {
            let objects = ends.into_iter().filter_map(|end| Some(world.physics.body(end?)?.entity_id()));
            named_ends.extend(objects.map(|object| (object, tag)));
            world.enter_groups(Thing::Joint(tag), &groups);
        }
        stopped.extend(options.stopped.then_some(Thing::Joint(tag)));
        origins.push(JointOrigin {
            line: lines.of(id),
            kind: joint.kind,
            constraint: def.constraint,
            id: options.id,
            can_be_cut: options.cut,
            handle,
        });
    }
    (world.joints, world.named_joint_ends) = (origins.into(), named_ends.into());
    for joint in stopped {
        machines::stop(world, joint);
    }
}

/// For ends that stand at `frames`.
pub fn def_of(joint: &Joint, frames: [Pose; 2]) -> JointDef {
    let (options, anchors) = (joint.options(), joint.anchors(frames));
    let free_axis = FreeAxis {
        limits: (options.limits != [None; 2]).then(|| {
            [options.limits[0].unwrap_or(f64::NEG_INFINITY), options.limits[1].unwrap_or(f64::INFINITY)]
        }),
        motor: options.motor.map(|speed| (speed, options.motor_force)),
    };
    let length = options.length.unwrap_or(anchors[0].distance(anchors[1]));
    let constraint = match joint.kind {
        JointKind::Hinge => Constraint::Hinge(free_axis),
        JointKind::Weld => Constraint::Weld,
        JointKind::Slider => Constraint::Slider { axis: frames[0].rotation + options.axis, free_axis },
        JointKind::Rope => Constraint::Rope { length },
        JointKind::Spring => {
            Constraint::Spring { length, hertz: options.frequency, damping_ratio: options.damping }
        }
    };
    JointDef {
        tag: 0,
        constraint,
        anchors,
        breaks_at: options.breaks_at,
        break_torque: options.break_torque,
        collides: options.collide,
    }
}

#[cfg(test)]
mod tests {
    use crate::runtime::game::{Event, Game};
    use crate::runtime::geometry::point;
    use crate::runtime::physics::{Break, Load};
    use crate::testing::{body, game, run};

    /// A box of 1 kg at (600, 300), held by `joint`, after `steps`.
    fn held(joint: &str, steps: u32) -> Game {
        let mut game = game(&format!("wood-box 600 300 0 id=a health=none\n@joint {joint}\n"));
        run(&mut game, steps);
        game
    }

    #[test]
    fn a_hinge_stops_at_its_limit_whichever_end_is_the_world() {
        for ends in ["a world", "world a"] {
            let game = held(&format!("hinge {ends} 500 300 limits=(-10,30)"), 120);
            assert!((body(&game, "a").pose().rotation - 30.0).abs() < 0.5);
        }
    }

    #[test]
    fn a_motor_turns_clockwise_at_its_speed_unless_it_is_too_weak() {
        assert!((body(&held("hinge a world 600 300 motor=90", 60), "a").pose().rotation - 90.0).abs() < 2.0);
        // The box's weight has a torque of 20 N·m about this pivot.
        let sag = |torque: u32| {
            body(&held(&format!("hinge a world 500 300 motor=0 motor_force={torque}"), 60), "a")
                .pose()
                .rotation
        };
        assert!(sag(22) < 1.0 && sag(15) > 20.0, "{} {}", sag(22), sag(15));
    }

    #[test]
    fn a_slider_keeps_to_its_axis_and_its_limits() {
        let end = body(&held("slider a world 600 300 axis=45 limits=(none,100)", 120), "a").position();
        assert!(end.distance(point(670.7, 370.7)) < 0.5, "{end}");
        let end = body(&held("slider a world 600 300 axis=-90 motor=50", 60), "a").position();
        assert!(end.distance(point(600.0, 250.0)) < 1.5, "{end}");
    }

    #[test]
    fn a_rope_gives_its_length_and_a_spring_sags_by_its_frequency() {
        assert!(
            (body(&held("rope a world anchor_b=(0,-100) length=150", 200), "a").position().y - 350.0).abs()
                < 0.5
        );
        let sag = 500.0 / std::f64::consts::TAU / std::f64::consts::TAU;
        let y =
            body(&held("spring a world anchor_b=(0,-100) frequency=1 damping=0.7", 200), "a").position().y;
        assert!((y - 300.0 - sag).abs() < 0.5, "{y}");
    }

    #[test]
    fn each_kind_holds_just_under_its_breaking_force_and_breaks_just_over() {
        let kinds = [
            "hinge a world 600 250",
            "weld a world",
            "slider a world 600 300",
            "rope a world anchor_b=(0,-100)",
        ];
        for joint in kinds {
            let holds =
                |force: f64| held(&format!("{joint} break={force}"), 30).world().joints().count() == 1;
            assert!(holds(14.0) && !holds(9.0), "{joint}");
        }
        let holds = |force: f64| {
            held(&format!("spring a world anchor_b=(0,-100) damping=1 break={force}"), 90)
                .world()
                .joints()
                .count()
                == 1
        };
        assert!(holds(14.0) && !holds(9.0));
    }

    #[test]
    fn a_blow_breaks_a_joint_that_the_weight_does_not() {
        for speed in [500, 540, 580, 620] {
            let mut game = game(&format!(
                "wood-box 600 300 0 id=a health=none\n@joint weld a world break=300\nbird 400 270 0 velocity=({speed},0)\n"
            ));
            assert!(
                run(&mut game, 40)
                    .iter()
                    .any(|event| matches!(event, Event::Broke(Break { load: Load::Force(force), .. }) if *force > 500.0)),
                "{speed}"
            );
        }
    }

    #[test]
    fn a_destroyed_object_takes_its_joints_along() {
        let mut game = game(
            "glass-box 600 200 0 id=a body=static\nwood-box 600 400 0 id=b\n@joint rope a b\nbird 400 180 0 velocity=(900,0)\n",
        );
        run(&mut game, 100);
        assert!(game.world().joints().count() == 0 && body(&game, "b").position().y > 600.0);
    }
}
