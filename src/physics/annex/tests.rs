//! Each story is told in a world with annexes and in one without, and must go alike.

use std::hash::Hasher as _;

use crate::geometry::{Point, Pose, Rect, Shape, point};
use crate::physics::body::Home;
use crate::physics::tests::{BOX, def, position, run};
use crate::physics::*;

const LEDGE: Shape = Shape::Box { size: point(120.0, 20.0) };
const BALL: Shape = Shape::Circle { radius: 15.0 };
const LOTS: u32 = 1010;
/// The bodies of the lot at (0, 0), and the first that a story adds.
const ITS_LEDGE: usize = 0;
const LOWER: usize = 1;
const UPPER: usize = 2;
const EXTRA: usize = 3 * LOTS as usize;

/// Stacks of two boxes on ledges, in rows that go up from y = 0, and `extra`.
fn town<'a>(extra: &[BodyDef<'a>]) -> Vec<BodyDef<'a>> {
    let lot = |lot: u32| {
        let (x, y) = (f64::from(lot % 40) * 300.0, f64::from(lot / 40) * -600.0);
        let ledge = BodyDef { kind: BodyKind::Static, ..def(0, &LEDGE, x, y + 10.0) };
        [ledge, def(0, &BOX, x, y - 25.0), def(0, &BOX, x, y - 75.0)]
    };
    let all = (0..LOTS).flat_map(lot).chain(extra.iter().cloned());
    (0..).zip(all).map(|(owner, def)| BodyDef { owner: Owner(owner), ..def }).collect()
}

fn annexed(extra: &[BodyDef<'_>]) -> (PhysicsWorld, Vec<BodyId>) {
    let (world, ids) = PhysicsWorld::with_bodies(point(0.0, 500.0), &town(extra));
    assert!(matches!(ids[LOWER].0, Home::Berth(_)));
    (world, ids)
}

/// What `story` finds with annexes, and without.
fn both<T>(extra: &[BodyDef<'_>], story: impl Fn(&mut PhysicsWorld, &[BodyId]) -> T) -> [T; 2] {
    let mut plain = PhysicsWorld::new(point(0.0, 500.0));
    let ids: Vec<_> = town(extra).iter().map(|def| plain.add(def)).collect();
    [annexed(extra), (plain, ids)].map(|(mut world, ids)| story(&mut world, &ids))
}

#[track_caller]
fn assert_near([a, b]: [Point; 2], expected: impl Fn(Point) -> bool) {
    assert!(a.distance(b) < 1.0 && expected(a), "{a} and {b}");
}

fn first_hit(world: &mut PhysicsWorld) -> (u32, [usize; 2], f64) {
    let hits = (1..120).find_map(|step| Some((step, *world.step().first()?)));
    hits.map(|(step, hit)| (step, hit.owners.map(|owner| owner.0 as usize), hit.speed.round())).unwrap()
}

#[test]
fn a_town_settles_and_each_body_and_load_counts_once() {
    let [ours, theirs] = both(&[], |world, ids| {
        world.step();
        let awake = (world.awake_count(), world.awake_bodies().count());
        let steps = (1..120).find(|_| world.step().is_empty() && world.is_settled()).unwrap();
        let near = world.bodies_near(Rect::centred(point(0.0, -40.0), point(10.0, 100.0))).count();
        let loads = [ITS_LEDGE, LOWER].map(|body| world.load_on(ids[body]).round());
        (steps, awake, near, loads, world.bodies().count(), world.contacts().count())
    });
    assert_eq!(ours, theirs);
    assert_eq!((ours.1, ours.2, ours.3, ours.4), ((2020, 2020), 3, [10.0, 15.0], EXTRA));
}

#[test]
fn a_ball_hits_a_sleeping_stack_however_fast_it_flies() {
    for speed in [400.0, 3000.0, 12_000.0] {
        let [ours, theirs] = both(&[], |world, _| {
            run(world, 45);
            let ball = def(EXTRA as u32, &BALL, -140.0, -90.0);
            world.add(&BodyDef { velocity: point(speed, 0.0), continuous: true, ..ball });
            first_hit(world)
        });
        assert_eq!((ours, ours.1), (theirs, [EXTRA, UPPER]), "at {speed}");
    }
}

#[test]
fn a_box_that_falls_from_its_berth_lands_on_the_stack_below() {
    let [ours, theirs] = both(&[def(0, &BOX, 0.0, -250.0)], |world, _| first_hit(world));
    assert_eq!((ours, ours.1), (theirs, [EXTRA, UPPER]));
}

#[test]
fn a_hit_within_an_annex_is_reported() {
    let [ours, theirs] = both(&[def(0, &BOX, 0.0, -129.0)], |world, _| first_hit(world));
    assert_eq!((ours, ours.1), (theirs, [EXTRA, UPPER]));
}

#[test]
fn a_sleeping_stack_falls_when_its_ledge_goes_or_is_let_go() {
    let changes: [fn(&mut PhysicsWorld, BodyId); 2] =
        [PhysicsWorld::remove, |world, ledge| world.set_kind(ledge, BodyKind::Dynamic)];
    for change in changes {
        let ends = both(&[], |world, ids| {
            run(world, 45);
            change(world, ids[ITS_LEDGE]);
            run(world, 30);
            position(world, ids[UPPER])
        });
        assert_near(ends, |end| end.y > -30.0);
    }
}

#[test]
fn a_struck_body_keeps_its_mass_and_its_neighbours_can_be_found_at_once() {
    let found = both(&[], |world, ids| {
        run(world, 45);
        world.apply_impulse(ids[UPPER], point(100.0, 0.0), position(world, ids[UPPER]));
        let near = world.bodies_near(Rect::centred(point(0.0, -25.0), Point::ONE)).map(Body::owner);
        (world.body(ids[UPPER]).unwrap().velocity().x.round(), near.collect::<Vec<_>>())
    });
    assert_eq!(found, [0, 1].map(|_| (100.0, vec![Owner(LOWER as u32)])));
}

#[test]
fn a_body_that_is_put_into_a_stack_pushes_it_in_the_next_step() {
    let touching = both(&[def(0, &BALL, -900.0, 0.0)], |world, ids| {
        run(world, 2);
        world.set_pose(ids[EXTRA], Pose::at(point(-35.0, -75.0)));
        world.step();
        world.contacts_of(ids[UPPER]).any(|contact| contact.owners.contains(&Owner(EXTRA as u32)))
    });
    assert_eq!(touching, [true; 2]);
}

#[test]
fn sensors_belts_and_machines_reach_the_stacks() {
    let sensor = BodyDef { kind: BodyKind::Static, sensor: true, ..def(0, &BALL, 0.0, -75.0) };
    let overlaps = both(&[sensor], |world, _| {
        world.step();
        world.overlaps()
    });
    assert_eq!(overlaps, [0, 1].map(|_| vec![[EXTRA, UPPER].map(|body| Owner(body as u32))]));

    let traits = Traits { belt: 40.0, ..Traits::default() };
    let belt = BodyDef { kind: BodyKind::Static, traits, ..def(0, &LEDGE, -900.0, 10.0) };
    let ram =
        BodyDef { kind: BodyKind::Kinematic, velocity: point(60.0, 0.0), ..def(0, &BALL, -90.0, -20.0) };
    let ends = both(&[def(0, &BOX, -900.0, -25.0), belt, ram], |world, ids| {
        run(world, 70);
        [EXTRA, LOWER].map(|body| position(world, ids[body]))
    });
    assert_near(ends.map(|end| end[0]), |carried| carried.x > -870.0);
    assert_near(ends.map(|end| end[1]), |pushed| pushed.x > 10.0);
}

#[test]
fn a_joint_holds_a_body_that_was_made_in_an_annex() {
    let ends = both(&[def(0, &BOX, -900.0, 0.0)], |world, ids| {
        let (link, anchors) = (Link::Rope { length: 100.0 }, [point(-900.0, 0.0), point(-900.0, -60.0)]);
        world.join(
            [Some(ids[EXTRA]), None],
            &JointDef { tag: 0, link, anchors, breaks_at: None, collides: false },
        );
        run(world, 60);
        position(world, ids[EXTRA])
    });
    assert_near(ends, |end| (end.y - 40.0).abs() < 2.0);
}

#[test]
fn a_clone_goes_on_alike_and_leaves_its_original_alone() {
    let hash = |world: &PhysicsWorld| {
        let mut hasher = fnv::FnvHasher::default();
        world.bodies().for_each(|body| body.hash_state(&mut hasher));
        hasher.finish()
    };
    let ball = BodyDef { velocity: point(900.0, -100.0), ..def(0, &BALL, -200.0, -75.0) };
    let (mut world, _) = annexed(&[ball, def(0, &BOX, 600.0, -250.0)]);
    for _ in 0..8 {
        let (before, mut clone) = (hash(&world), world.clone());
        let hits = run(&mut clone, 9);
        assert_eq!(hash(&world), before);
        assert_eq!((run(&mut world, 9), hash(&world)), (hits, hash(&clone)));
    }
}
