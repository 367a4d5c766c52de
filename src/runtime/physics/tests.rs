use super::*;
use crate::runtime::geometry::{Point, Pose, Shape, point};

const WOOD: Surface = Surface { density: 1.0, friction: 0.6, restitution: 0.0 };
pub(super) const BOX: Shape = Shape::Box { size: point(50.0, 50.0) };

pub(super) fn def(entity_id: u32, shape: &Shape, x: f64, y: f64) -> BodyDef<'_> {
    BodyDef::plain(EntityId(entity_id), shape, WOOD, Pose::at(point(x, y)))
}

/// A world with a floor whose top is y = 0.
fn floored() -> PhysicsWorld {
    let mut world = PhysicsWorld::new(point(0.0, 500.0));
    let floor = Shape::Box { size: point(8000.0, 80.0) };
    world.add(&BodyDef { kind: BodyKind::Static, ..def(0, &floor, 0.0, 40.0) });
    world
}

pub(super) fn run(world: &mut PhysicsWorld, steps: u32) -> Vec<Hit> {
    (0..steps).flat_map(|_| world.step()).collect()
}

pub(super) fn position(world: &PhysicsWorld, id: BodyId) -> Point {
    world.body(id).unwrap().position()
}

#[test]
fn a_dropped_box_hits_once_at_the_speed_of_its_fall_and_sleeps() {
    let mut world = floored();
    let id = world.add(&def(1, &BOX, 0.0, -125.0));
    assert!(!world.is_settled());
    let hits = run(&mut world, 120);
    assert_eq!(hits.len(), 1);
    assert_eq!(hits[0].entity_ids, [EntityId(1), EntityId(0)]);
    assert!((hits[0].speed - (2.0_f64 * 500.0 * 100.0).sqrt()).abs() < 9.0, "{hits:?}");
    assert!(hits[0].point.y.abs() < 3.0);
    assert!((position(&world, id).y + 25.0).abs() < 0.1);
    assert!(world.is_settled() && world.body(id).unwrap().is_asleep());
}

#[test]
fn a_body_can_hit_in_its_first_step() {
    let mut world = floored();
    world.add(&BodyDef { velocity: point(0.0, 400.0), ..def(1, &BOX, 0.0, -25.5) });
    assert_eq!(world.step().iter().map(|hit| hit.speed.round()).collect::<Vec<_>>(), [400.0]);
}

#[test]
fn removing_a_support_wakes_what_it_carried_and_can_be_repeated() {
    let mut world = floored();
    let support = world.add(&def(1, &BOX, 0.0, -25.0));
    let top = world.add(&def(2, &BOX, 0.0, -75.0));
    run(&mut world, 90);
    assert!(world.is_settled());
    world.remove(support);
    assert!(!world.is_settled());
    let newcomer = world.add(&def(3, &BOX, 500.0, -25.0));
    world.remove(support);
    run(&mut world, 90);
    assert!(world.body(support).is_none() && world.body(newcomer).is_some());
    assert!((position(&world, top).y + 25.0).abs() < 0.1);
}

#[test]
fn a_kinematic_body_keeps_its_motion_and_does_not_unsettle_the_world() {
    let mut world = floored();
    let moving = BodyDef { velocity: point(60.0, 0.0), spin: 30.0, ..def(1, &BOX, 0.0, -200.0) };
    let id = world.add(&BodyDef { kind: BodyKind::Kinematic, ..moving });
    run(&mut world, 60);
    let pose = world.body(id).unwrap().pose();
    assert!(pose.position.distance(point(60.0, -200.0)) < 0.01 && (pose.rotation - 30.0).abs() < 0.01);
    assert!(world.is_settled());
}

#[test]
fn an_impulse_wakes_a_body_and_changes_its_velocity_by_impulse_over_mass() {
    let mut world = floored();
    let id = world.add(&BodyDef { surface: Surface { density: 2.0, ..WOOD }, ..def(1, &BOX, 0.0, -25.0) });
    run(&mut world, 60);
    world.apply_impulse(id, point(0.0, -400.0), position(&world, id));
    assert!(!world.is_settled());
    assert!(world.body(id).unwrap().velocity().distance(point(0.0, -200.0)) < 0.01);
}

#[test]
fn a_struck_sleeper_does_not_sink_into_the_floor() {
    let mut world = floored();
    let target = world.add(&def(1, &BOX, 0.0, -25.0));
    run(&mut world, 60);
    let ball = Shape::Circle { radius: 18.0 };
    let surface = Surface { density: 4.0, ..WOOD };
    world.add(&BodyDef {
        velocity: point(0.0, 700.0),
        continuous: true,
        surface,
        ..def(2, &ball, 0.0, -200.0)
    });
    for _ in 0..30 {
        world.step();
        assert!(position(&world, target).y < -23.5);
    }
}

#[test]
fn resting_neighbours_that_nearly_touch_both_fall_asleep() {
    let mut world = floored();
    let ball = Shape::Circle { radius: 40.0 };
    let pebble = Shape::Circle { radius: 4.0 };
    // The pebble lies inside the ball's bounding box, and comes to rest later.
    world.add(&def(1, &ball, 0.0, -40.0));
    world.add(&def(2, &pebble, 36.0, -9.0));
    run(&mut world, 120);
    assert!(world.is_settled());
}

#[test]
fn a_concave_polygon_collides_as_its_exact_parts() {
    let corners = [(-50, -30), (-40, -30), (-40, 0), (40, 0), (40, -30), (50, -30), (50, 10), (-50, 10)];
    let cup = Shape::Polygon(corners.iter().map(|&(x, y)| point(x.into(), y.into())).collect());
    let mut world = floored();
    let id = world.add(&def(1, &cup, 0.0, -10.0));
    let inside = world.add(&def(2, &BOX, 0.0, -60.0));
    run(&mut world, 120);
    let area: f64 = world.body(id).unwrap().collider_shapes().iter().map(Shape::area).sum();
    assert!((area - cup.area()).abs() < 0.01);
    assert!((position(&world, inside).y + 35.0).abs() < 0.2);
}

#[test]
fn a_pyramid_of_a_thousand_boxes_stands_and_sleeps() {
    let mut world = floored();
    let rows: u32 = 45;
    let mut top = None;
    for row in 0..rows {
        for column in 0..rows - row {
            let x = f64::from(column) * 50.0 + f64::from(row) * 25.0 - f64::from(rows) * 25.0;
            top = Some(world.add(&def(1, &BOX, x, -25.0 - f64::from(row) * 50.0)));
        }
    }
    let start = position(&world, top.unwrap());
    let steps = (1..=600).find(|_| {
        assert_eq!(world.step(), []);
        world.is_settled()
    });
    assert!(steps.is_some());
    assert!(position(&world, top.unwrap()).distance(start) < 10.0);
}

#[test]
fn a_resting_box_carries_the_weight_on_it_and_half_its_own() {
    let mut world = floored();
    let boxes = [1, 2, 3].map(|row| world.add(&def(row, &BOX, 0.0, 25.0 - 50.0 * f64::from(row))));
    run(&mut world, 120);
    assert!(world.is_settled());
    assert_eq!(boxes.map(|id| world.load_on(id).round()), [25.0, 15.0, 5.0]);
}
