//! Joints and stacks under loads far heavier than what bears them.

use crate::runtime::game::{Cause, Event, Game};
use crate::runtime::geometry::{Point, Pose, direction, point};
use crate::testing::{body, game, run};

const MILL: &str = include_str!("../../../../tests/data/joints/mill.txt");
const OPEN: &str = "@level rules=sandbox ground=none bounds=(none,none,none,none)\n";

/// The most that `measure` comes to in any of `steps`.
fn most(game: &mut Game, steps: u32, measure: impl Fn(&Game) -> f64) -> f64 {
    let mut most = 0.0_f64;
    for _ in 0..steps {
        game.step();
        most = most.max(measure(game));
    }
    most
}

fn poses(game: &Game) -> Vec<Pose> {
    game.world().living().map(|(_, body)| body.pose()).collect()
}

/// How far any body has gone from `start`, at a point 100 px from its centre.
fn drift(game: &Game, start: &[Pose]) -> f64 {
    let mark = |pose: &Pose| pose.world_from_local(point(100.0, 0.0));
    assert_eq!(poses(game).len(), start.len());
    poses(game).iter().zip(start).map(|(now, then)| mark(now).distance(mark(then))).fold(0.0, f64::max)
}

fn assert_stays(text: &str, allowed: f64) {
    let mut game = game(text);
    let start = poses(&game);
    let drift = most(&mut game, 600, |game| drift(game, &start));
    assert!(drift < allowed && game.world().is_settled(), "{drift} px:\n{text}");
}

/// How far the four planks of the mill are from their places on its hub.
fn warp(game: &Game) -> f64 {
    let hub = body(game, "hub").pose();
    let places = [("a", 120.0, 0.0), ("b", -120.0, 0.0), ("c", 0.0, -120.0), ("d", 0.0, 120.0)];
    let off = places.map(|(id, x, y)| body(game, id).position().distance(hub.world_from_local(point(x, y))));
    off.into_iter().fold(0.0, f64::max)
}

#[test]
fn a_mill_stays_still_whatever_its_hub() {
    for hub in ["radius=30", "radius=3", "radius=10 density=0.01", "radius=30 density=5000"] {
        assert_stays(&MILL.replace("radius=30", hub), 1.0);
    }
}

#[test]
fn a_mill_of_welds_that_can_break_stays_whole() {
    for hub in ["radius=30", "radius=15", "radius=3"] {
        assert_stays(&MILL.replace(" hub\n", " hub break=1000\n").replace("radius=30", hub), 2.0);
    }
}

#[test]
fn a_motor_turns_a_mill_at_its_speed() {
    let mut game = game(&MILL.replace("world 640 300", "world 640 300 motor=45"));
    assert!(most(&mut game, 600, warp) < 1.0);
    let (plank, physics) = (body(&game, "a"), game.world().physics());
    assert!((plank.pose().rotation - 90.0).abs() < 2.0, "{}", plank.pose().rotation);
    assert!((physics.seen_motion(plank).1 - 45.0).abs() < 1.0);
}

#[test]
fn a_long_row_of_welds_holds_a_heavy_load_out_from_the_world() {
    let planks = (0..20).map(|index| {
        let last = if index == 0 { "world".into() } else { format!("p{}", index - 1) };
        format!(
            "wood-plank {} 300 0 size=(50,6) id=p{index}\n@joint weld p{index} {last}\n",
            100 + 50 * index
        )
    });
    let load = "stone-box 1125 300 0 size=(100,100) density=50 id=load\n@joint weld load p19\n";
    assert_stays(&format!("{OPEN}{}{load}", planks.collect::<String>()), 1.5);
}

#[test]
fn a_light_shelf_that_is_welded_to_the_world_bears_a_heavy_block() {
    let shelf = "wood-plank 600 300 0 size=(100,6) id=shelf\n@joint weld shelf world\n";
    assert_stays(&format!("{OPEN}{shelf}stone-box 620 247 0 size=(100,100) density=50\n"), 1.5);
}

#[test]
fn a_bird_hits_and_damages_the_one_piece_of_a_mill_that_it_meets() {
    let mut game = game(&format!("{MILL}bird 800 -400 0 id=bird\n").replace("id=a", "id=a health=1000"));
    let events = run(&mut game, 110);
    let hit = events.iter().find_map(Event::hit).unwrap();
    assert_eq!(hit.entity_ids, ["bird", "a"].map(|id| body(&game, id).entity_id()));
    let damaged = game.world().placed().filter(|(entity, _)| entity.health_fraction() < 1.0);
    assert_eq!(damaged.map(|(entity, _)| &**entity.name()).collect::<Vec<_>>(), ["a"]);
    assert!(body(&game, "hub").spin() > 20.0 && warp(&game) < 0.01);
}

#[test]
fn a_mill_that_loses_a_plank_swings_rigidly_and_one_that_loses_its_hub_falls_apart() {
    for (lost, joints) in [("a", 4), ("hub", 0)] {
        let mut game = game(&MILL.replace("0 id=", "0 health=none id="));
        run(&mut game, 60);
        let id = body(&game, lost).entity_id();
        game.world.destroy(id, Cause::Hit);
        if lost == "a" {
            let warp = |game: &Game| body(game, "b").position().distance(body(game, "c").position()) - 169.71;
            assert!(most(&mut game, 300, |game| warp(game).abs()) < 1.0);
            assert!(most(&mut game, 300, |game| body(game, "b").position().y) > 419.0);
        } else {
            run(&mut game, 300);
            assert!(body(&game, "a").position().y > 550.0);
        }
        assert_eq!(game.world().joints().count(), joints);
    }
}

#[test]
fn a_welded_piece_passes_through_what_it_is_hinged_to_and_the_others_do_not() {
    let post = "stone-post 640 300 0 size=(20,20) body=static id=post\n";
    let text = MILL.replace("hub world 640 300", "hub post 640 300 motor=45 motor_force=100");
    let mut free = game(&format!("{text}{post}"));
    let mut blocked =
        game(&format!("{text}{}", post.replace("size=(20,20)", "polygon=[(-9,9),(9,0),(99,90),(90,99)]")));
    run(&mut free, 120);
    run(&mut blocked, 120);
    assert!(body(&free, "hub").pose().rotation > 60.0 && body(&blocked, "hub").pose().rotation < 45.0);
}

#[test]
fn wind_on_one_plank_turns_a_mill() {
    let mut game = game(&format!("{MILL}wind 820 300 0 size=(40,40) wind=(0,-900)\n"));
    assert!(most(&mut game, 60, warp) < 1.0 && body(&game, "hub").pose().rotation < -20.0);
}

#[test]
fn a_copy_of_a_stiffened_game_goes_on_alike() {
    let mut game =
        game(&format!("{}{}", MILL.replace("world 640 300", "world 640 300 motor=45"), chain(8, 500.0, 0.0)));
    run(&mut game, 30);
    let mut copy = game.clone();
    run(&mut game, 60);
    run(&mut copy, 60);
    assert!(game.world().physics().was_stiffened() && game.state_hash() == copy.state_hash());
}

#[test]
fn ropes_keep_their_length_whatever_hangs_on_them() {
    let rope = include_str!("../../../../tests/data/joints/rope.txt");
    let loads = ["", "density=400", "density=100000", "velocity=(400,0)", "density=40 velocity=(0,-400)"];
    for load in loads {
        let mut game = game(&rope.replace("id=w", &format!("id=w {load}")));
        let stretch = most(&mut game, 400, |game| {
            let [knot, ball] = ["k", "w"].map(|id| body(game, id).position());
            (knot.distance(point(640.0, 50.0)) / 150.0).max(ball.distance(knot) / 200.0)
        });
        assert!((0.999..1.02).contains(&stretch) && game.world().joints().count() == 2, "{load}: {stretch}");
    }
}

/// Wooden links of 30 px from (0, 0), at `angle` below the level, with a ball on the end.
fn chain(links: u32, density: f64, angle: f64) -> String {
    let at = |links: f64| direction(angle) * 30.0 * links;
    let mut text = OPEN.to_owned();
    for index in 0..=links {
        let (Point { x, y }, pivot) = (at(f64::from(index) + 0.5), at(index.into()));
        let keys = if index < links { "size=(30,8)".into() } else { format!("radius=15 density={density}") };
        let last = if index == 0 { "world".into() } else { format!("l{}", index - 1) };
        text += &format!("wood-box {x:.2} {y:.2} {angle} {keys} health=none id=l{index}\n");
        text += &format!("@joint hinge l{index} {last} {:.2} {:.2}\n", pivot.x, pivot.y);
    }
    text
}

#[test]
fn a_chain_or_a_rod_keeps_its_length_whatever_swings_on_it() {
    for (links, density, angle) in [
        (1, 3000.0, 0.0),
        (10, 30.0, 0.0),
        (10, 300.0, 90.0),
        (10, 1e5, 0.0),
        (40, 100.0, 30.0),
        (200, 30.0, 80.0),
    ] {
        let gaps = |game: &Game| {
            game.world().joints().map(|(_, joint)| joint.anchors[0].distance(joint.anchors[1])).sum()
        };
        let stretch = most(&mut game(&chain(links, density, angle)), 300, gaps) / f64::from(30 * links);
        assert!(stretch < 0.02, "{links} links, density {density}: {stretch}");
    }
}

#[test]
fn a_ball_that_lands_on_its_own_link_gains_no_energy() {
    // A chain that swings elsewhere has each step copied. With a heavy ball, it shortens the substeps too.
    for (swinging, density) in [(1.0, 1.0), (1.0, 300.0), (300.0, 1.0), (300.0, 300.0)] {
        for angle in [80.0, 90.0, 100.0] {
            let [link, pivot] = [35.0, 20.0].map(|reach| point(700.0, 560.0) + direction(angle) * reach);
            let keys = "health=none velocity=(-145,1200)";
            let mut game = game(&format!(
                "{}pig 700 560 0 radius=24 density={density} {keys} id=ball\n\
                 chain-link {:.2} {:.2} {angle} {keys} id=link\n@joint hinge link ball {:.2} {:.2}\n",
                chain(5, swinging, 60.0).replace("ground=none ", ""),
                link.x,
                link.y,
                pivot.x,
                pivot.y
            ));
            let fastest = most(&mut game, 60, |game| body(game, "ball").velocity().length());
            assert!(fastest < 1300.0, "{fastest} px/s at {angle}°, densities {density} and {swinging}");
        }
    }
}

#[test]
fn a_chain_that_opens_for_an_instant_is_left_alone() {
    let mut game = game(include_str!("../../../../levels/level11.txt"));
    game.play(&["49:1".parse().unwrap()]);
    assert!(body(&game, "ball").position().x > 600.0 && !game.world().physics().was_stiffened());
}

#[test]
fn a_spring_keeps_its_damping_while_the_substeps_are_shorter() {
    let spring =
        "wood-box 2000 300 0 id=bob\n@joint spring bob world anchor_b=(0,-100) frequency=4 damping=0.02\n";
    let [alone, beside] = [OPEN.to_owned(), chain(10, 300.0, 0.0)].map(|rest| {
        let mut game = game(&format!("{rest}{}", spring.replace("id=bob", "id=bob velocity=(0,500)")));
        run(&mut game, 120);
        most(&mut game, 30, |game| body(game, "bob").velocity().y)
    });
    assert!((beside / alone - 1.0).abs() < 0.1, "{alone} {beside}");
}

#[test]
fn a_small_box_bears_up_to_a_thousand_times_its_mass() {
    let stack = include_str!("../../../../tests/data/joints/stack.txt");
    for density in [0.48, 0.8, 2.4, 8.0] {
        assert_stays(&stack.replace("material=iron", &format!("density={density}")), 1.0);
    }
}

#[test]
fn a_pile_of_small_boxes_bears_a_hundred_times_the_mass_of_each() {
    let boxes = (0..4).map(|index| format!("wood-box 640 {} 0 size=(40,20)\n", 630 - 20 * index));
    assert_stays(
        &format!("{}stone-box 640 510 0 size=(100,100) density=8\n", boxes.collect::<String>()),
        2.0,
    );
}

#[test]
fn a_small_box_bears_a_pile_of_many_lighter_loads() {
    for (slabs, width) in [(3, 340), (10, 100), (6, 480), (20, 480)] {
        let pile = (0..slabs).map(|index| format!("wood-box 640 {} 0 size=({width},40)\n", 600 - 40 * index));
        let pile = pile.collect::<String>().replacen('\n', " id=lowest\n", 1);
        let mut game = game(&format!("wood-box 640 630 0 size=(20,20) health=none\n{pile}"));
        run(&mut game, 300);
        let sunk = body(&game, "lowest").position().y - 600.0;
        assert!(sunk < 1.0, "{slabs} slabs of {width} px sank {sunk} px");
    }
}

#[test]
fn a_tall_tower_of_like_blocks_is_left_alone() {
    let blocks = (0..80).map(|index| format!("wood-box 640 {} 0 size=(200,10)\n", 635 - 10 * index));
    let mut game = game(&format!(
        "{}wood-box 100 630 0 size=(20,20)\nstone-box 300 590 0 size=(100,100)\n",
        blocks.collect::<String>()
    ));
    run(&mut game, 120);
    assert!(!game.world().physics().was_stiffened());
}

#[test]
fn a_small_box_is_not_swallowed_by_what_falls_on_it() {
    let stack = include_str!("../../../../tests/data/joints/stack.txt");
    let mut game = game(&stack.replace("640 520", "640 400"));
    run(&mut game, 120);
    assert!((body(&game, "big").position().y - 520.0).abs() < 1.0, "{}", body(&game, "big").position());
}

#[test]
fn joints_and_stacks_that_hold_by_themselves_are_left_alone() {
    let welded = "wood-box 300 300 0 id=a\nwood-box 350 300 0 id=b\n@joint weld a b\n";
    let stacked = "wood-box 640 615 0\nstone-box 640 540 0 size=(100,100)\n";
    for text in [welded, stacked, &chain(5, 1.0, 60.0)] {
        let mut game = game(text);
        run(&mut game, 300);
        assert!(!game.world().physics().was_stiffened(), "{text}");
    }
}

#[test]
fn a_world_that_is_too_large_to_copy_is_stiffened_too() {
    let far: String = (0..600).map(|index| format!("ledge {} -500 0 size=(10,10)\n", 20 * index)).collect();
    let rope = include_str!("../../../../tests/data/joints/rope.txt");
    assert_stays(&format!("{MILL}{far}"), 1.0);
    assert_stays(&format!("{rope}{far}"), 0.02 * 350.0);
}
