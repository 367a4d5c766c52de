use crate::playback::{EventLog, Report};
use crate::runtime::game::{Action, EntityId, Event, Game, Outcome};
use crate::runtime::geometry::{Point, point};
use crate::testing::{body, game, run};

const WEIGHTLESS: &str = "@level gravity=(0,0) ground=none\n";

fn weightless(objects: &str) -> Game {
    game(&format!("{WEIGHTLESS}{objects}"))
}

fn is_near(a: Point, b: Point, slack: f64) -> bool {
    a.distance(b) <= slack
}

#[test]
fn a_lift_and_a_raft_carry_their_load_there_and_back_unhurt() {
    for way in [point(0.0, -160.0), point(160.0, 0.0)] {
        let mut game = game(&format!(
            "lift 600 500 0 id=lift path=[({},{})]\nwood-box 600 466 0 id=load\n",
            way.x, way.y
        ));
        // 160 px at 80 px/s, and 0.4 s for the ramps.
        for end in [way, Point::ZERO, way] {
            run(&mut game, 144);
            assert!(is_near(body(&game, "lift").position(), point(600.0, 500.0) + end, 0.01));
            assert!(is_near(body(&game, "load").position(), point(600.0, 466.0) + end, 1.0));
        }
        assert!(game.world().living().all(|(entity, _)| entity.health_fraction() == 1.0));
    }
}

#[test]
fn a_loop_goes_on_to_its_start() {
    let mut game =
        game("lift 600 300 0 id=lift path=[(60,0),(60,80)] path_mode=loop path_speed=60 path_ramp=0\n");
    run(&mut game, 60 + 80 + 50);
    assert!(is_near(body(&game, "lift").position(), point(630.0, 340.0), 0.01));
}

#[test]
fn a_level_with_a_mover_settles_and_ends_its_shots() {
    // The box lies within the paddle's bounds at every turn, and is never touched.
    let mut game = game("paddle 800 520 0\nwood-box 890 625 0 size=(30,30)\npig 1200 618 0\n");
    run(&mut game, 60);
    assert!((0..400).all(|_| {
        game.step();
        game.world().is_settled()
    }));
    game.play(&["180:1".parse().unwrap()]);
    assert!(game.steps() < 460 + 120 && game.rules().shots_left() == 2);
}

#[test]
fn a_belt_carries_things_at_its_speed_whichever_was_made_first() {
    for lines in [
        "belt 600 500 0 size=(900,22) belt=B\nwood-box 600 464 0 id=a\n",
        "wood-box 600 464 0 id=a\nbelt 600 500 0 size=(900,22) belt=B\n",
    ] {
        for speed in [120.0, -60.0] {
            let mut game = game(&lines.replace('B', &speed.to_string()));
            run(&mut game, 90);
            assert!(
                is_near(body(&game, "a").velocity(), point(speed, 0.0), 1.0),
                "{}",
                body(&game, "a").velocity()
            );
        }
    }
}

#[test]
fn a_bumper_kicks_even_what_creeps_up_to_it() {
    let mut game = weightless("bumper 600 300 0\nbird 545 300 0 id=a velocity=(30,0)\n");
    run(&mut game, 30);
    assert!(is_near(body(&game, "a").velocity(), point(-550.0, 0.0), 1.0));
}

#[test]
fn wind_pushes_only_what_is_in_it_and_of_its_role() {
    let mut game = weightless(
        "wind 600 300 0 wind=(120,0) size=(400,400) zone_for=pig\npig 600 200 0 id=in\nbird 600 400 0 id=other\npig 100 200 0 id=out\n",
    );
    run(&mut game, 61);
    assert!(is_near(body(&game, "in").velocity(), point(120.0, 0.0), 0.1));
    assert_eq!([body(&game, "other").velocity(), body(&game, "out").velocity()], [Point::ZERO; 2]);
}

#[test]
fn a_speed_zone_eases_the_slow_and_the_fast_to_one_speed() {
    let mut game = weightless(
        "speed-zone 600 300 0 size=(1400,600) zone_speed=300\nbird 0 200 0 id=slow velocity=(60,0)\nbird 0 400 0 id=fast velocity=(900,0)\n",
    );
    run(&mut game, 60);
    assert!(["slow", "fast"].iter().all(|id| is_near(body(&game, id).velocity(), point(300.0, 0.0), 3.0)));
}

#[test]
fn a_launch_aid_bends_different_throws_through_its_target() {
    for (velocity, aid) in [("(400,-300)", true), ("(520,-50)", true), ("(520,-50)", false)] {
        let zone = if aid { "launch-aid 300 300 0 size=(200,300) zone_target=(500,100)\n" } else { "" };
        let mut game = game(&format!("{zone}bird 190 300 0 id=a velocity={velocity}\n"));
        let misses = (0..100).map(|_| {
            game.step();
            body(&game, "a").position().distance(point(800.0, 400.0))
        });
        assert_eq!(misses.reduce(f64::min).unwrap() < 12.0, aid, "{velocity}");
    }
}

#[test]
fn a_hazard_destroys_at_once_or_wears_down_even_what_lies_still() {
    let mut game =
        game("hazard 600 620 0\npig 600 618 0 health=none\nhazard 900 620 0 zone_damage=2\npig 900 618 0\n");
    run(&mut game, 85);
    assert_eq!(game.world().pigs_left(), 1);
    run(&mut game, 10);
    assert_eq!((game.world().pigs_left(), game.outcome()), (0, Outcome::Won));
}

#[test]
fn a_pickup_touched_by_two_in_one_step_is_collected_once() {
    let mut game =
        weightless("star 600 300 0\nbird 500 300 0 velocity=(200,0)\nbird 700 300 0 velocity=(-200,0)\n");
    let events = run(&mut game, 30);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Collected { .. })).count(), 1);
    assert_eq!(game.score(), 1000);
}

/// Just after a tap 20 steps into a level shot.
fn tapped(bird: &str, others: &str) -> Game {
    let mut game = game(&format!("birds {bird} bird\npig 1200 618 0\n{others}"));
    game.act(Action::Shoot("20:0.7+20".parse().unwrap()));
    run(&mut game, 20);
    game
}

fn projectiles(game: &Game) -> Vec<Point> {
    game.world()
        .living()
        .filter(|(entity, _)| entity.origin.is_none())
        .map(|(_, body)| body.velocity())
        .collect()
}

#[test]
fn each_ability_does_its_own_thing_on_the_tap() {
    let plain = projectiles(&tapped("bird", ""))[0];
    let three = projectiles(&tapped("splitter", ""));
    let angles: Vec<f64> = three
        .iter()
        .map(|velocity| {
            (crate::runtime::geometry::heading(*velocity) - crate::runtime::geometry::heading(plain)).round()
        })
        .collect();
    assert_eq!(angles, [0.0, -10.0, 10.0]);
    assert!(is_near(projectiles(&tapped("booster", ""))[0], plain + plain.normalize() * 500.0, 0.1));
    let [hen, egg] = projectiles(&tapped("hen", ""))[..] else { panic!() };
    assert!(is_near(hen, plain - point(0.0, 400.0), 0.1) && is_near(egg, point(0.0, 400.0), 0.1));

    for bird in ["bomber", "hen"] {
        let mut game = tapped(bird, "pig 420 618 0 health=1\n");
        run(&mut game, 20);
        assert_eq!(game.world().pigs_left(), 1, "{bird}");
    }
}

#[test]
fn a_seeker_reaches_a_pig_that_a_plain_bird_misses() {
    for (bird, pigs_left) in [("seeker", 1), ("bird", 2)] {
        let mut game = tapped(bird, "pig 800 150 0 body=static\n");
        run(&mut game, 90);
        assert_eq!(game.world().pigs_left(), pigs_left);
    }
}

#[test]
fn the_next_launch_clears_the_whole_flock() {
    let mut game = game("@level bounds=(none,none,none,820)\nbirds splitter bird\npig -600 618 0\n");
    game.play(&["60:0.5+20".parse().unwrap(), "60:0.5".parse().unwrap()]);
    assert_eq!(projectiles(&game).len(), 1);
}

#[test]
fn a_tap_by_hand_is_written_down_as_the_shot_that_does_the_same() {
    let start = game("birds booster\npig 1200 618 0\n");
    let mut timeline = crate::playback::Timeline::new(start.clone(), None);
    timeline.act(Action::Shoot("20:0.7".parse().unwrap()));
    for _ in 0..25 {
        timeline.advance();
    }
    assert!(timeline.act(Action::Press(Point::ZERO)) && !timeline.act(Action::Press(Point::ZERO)));
    for _ in 0..40 {
        timeline.advance();
    }
    let shots = timeline.run_log().moves();
    assert_eq!(shots[0].to_string(), "20:0.7@0+25");
    let mut again = start;
    crate::playback::Script::new(&shots).run(&mut again, Some(65), |_| {});
    assert_eq!(again.state_hash(), timeline.game().state_hash());
}

#[test]
fn a_world_with_a_lit_fuse_has_not_settled() {
    let mut game = game("wood-box 600 590 0 fuse=3 blast=150\npig 670 618 0\n");
    game.play(&[]);
    assert!(game.outcome() == Outcome::Won && game.steps() > 180);
}

fn area_left(game: &Game) -> f64 {
    game.world().pieces(|body| body.pose()).map(|(shard, _)| shard.area()).sum()
}

#[test]
fn a_bird_carries_on_through_a_pane_whose_far_pieces_stay_solid() {
    let mut game =
        weightless("pane 600 300 0 size=(14,400) fracture=40\nbird 500 400 0 id=a velocity=(600,0)\n");
    run(&mut game, 30);
    assert!(is_near(body(&game, "a").velocity(), point(510.0, 0.0), 1.0));
    assert!(
        (area_left(&game) - 14.0 * 400.0).abs() < 1e-6
            && game.world().pieces(|body| body.pose()).count() == 40
    );
    assert!(
        game.world()
            .debris()
            .flying()
            .all(|(shard, _)| (shard.centre(Default::default()).y - 100.0).abs() < 60.0)
    );

    let bird = game.world().catalog().prefab("bird").unwrap().clone();
    let mut world = game.world().clone();
    let slow = world.spawn(bird, crate::runtime::geometry::Pose::at(point(550.0, 150.0)), point(100.0, 0.0));
    for _ in 0..60 {
        world.step();
    }
    assert!(world.body(slow).unwrap().position().x < 580.0);
    assert_eq!(game.score(), 500);
}

#[test]
fn pieces_fly_on_with_the_motion_of_the_whole() {
    let mut game =
        weightless("crystal 600 300 0 velocity=(0,200) friction=0\nbird 500 315 0 velocity=(600,200)\n");
    while game.score() == 0 {
        game.step();
    }
    let mean = game.world().debris().flying().map(|(_, body)| body.velocity()).sum::<Point>() / 12.0;
    assert!(mean.x > 100.0 && (mean.y - 200.0).abs() < 50.0, "{mean}");
}

#[test]
fn loose_pieces_change_nothing_come_to_rest_and_go_at_the_bounds() {
    let level = "crystal 700 605 0 fracture=30\nwood-box 800 615 0\npig 900 618 0\ncrystal 1340 300 0 velocity=(0,500) spin=900\n";
    let (mut watched, mut unwatched) = (game(level), game(level));
    unwatched.ignore_debris();
    for game in [&mut watched, &mut unwatched] {
        game.play(&["0:1".parse().unwrap()]);
        run(game, 600);
    }
    let poses = |game: &Game| game.world().living().map(|(_, body)| body.pose()).collect::<Vec<_>>();
    assert_eq!(poses(&watched), poses(&unwatched));
    let places: Vec<Point> =
        watched.world().pieces(|body| body.pose()).map(|(shard, pose)| shard.centre(pose)).collect();
    assert!(
        (25..42).contains(&places.len())
            && places.iter().all(|at| at.x < 1380.0 && (600.0..641.0).contains(&at.y)),
        "{places:?}"
    );
    assert_eq!(watched.world().debris().flying().count(), 0);
    let report = serde_json::to_value(Report::new(&watched, &EventLog::default())).unwrap();
    assert_eq!(report["pieces"][places.len() - 1]["line"], 1);
}

#[test]
fn sleepers_hang_until_touched_with_joints_and_removal_too() {
    let level = "wood-box 600 300 0 id=a health=none asleep=true\nwood-box 600 250 0 id=b asleep=true\nglass-box 700 300 0 id=c asleep=true\n\
                 @joint rope a c\n@joint hinge b world 600 250\nwood-box 1000 300 0 id=far asleep=true\n";
    let mut game = game(level);
    run(&mut game, 60);
    assert!(game.world().is_settled() && body(&game, "a").position().round() == point(600.0, 300.0));

    let mut world = game.world().clone();
    world.remove(EntityId(3));
    for _ in 0..90 {
        world.step();
    }
    assert!(world.body(EntityId(1)).unwrap().position().y > 600.0);

    let mut game = crate::testing::game(&format!("{level}bird 400 300 0 velocity=(300,-100)\n"));
    run(&mut game, 150);
    assert!(body(&game, "a").position().y > 500.0 && body(&game, "far").position().y == 300.0);
}

#[test]
fn what_is_far_from_the_action_waits_for_the_bird() {
    let mut game = game(
        "@level active_range=400 bounds=(-100,none,9000,820)\nwood-box 1400 100 0 id=a spin=90\nlift 8000 300 0 id=lift\npig 8800 618 0\n",
    );
    run(&mut game, 60);
    assert!(game.world().is_still() && body(&game, "a").position().y == 100.0);
    game.act(Action::Shoot("45:1".parse().unwrap()));
    run(&mut game, 110);
    assert!(body(&game, "a").position().y > 110.0 && (body(&game, "a").spin() - 90.0).abs() < 0.1);
    assert_eq!(body(&game, "lift").position(), point(8000.0, 300.0));
}

#[test]
fn a_ball_rolls_over_a_spline_without_a_hit_or_a_loss_of_speed() {
    let hills = "hill 0 0 0 friction=1 spline=[(0,700),(0,700),(0,300),(0,300),(300,420),(600,470),(900,440),(1300,500),(1300,700),(1300,700)]";
    let mut game = game(&format!("@level ground=none\n{hills}\nbird 57 304 0 id=a restitution=0\n"));
    run(&mut game, 30);
    let energy = |game: &Game| {
        body(game, "a").kinetic_energy() / body(game, "a").mass() - body(game, "a").position().y / 5.0
    };
    let before = energy(&game);
    while body(&game, "a").position().x < 1100.0 {
        assert!(run(&mut game, 1).is_empty() && game.steps() < 600, "at {}", body(&game, "a").position());
    }
    // In J/kg, of the 30 that the hill gives.
    assert!((energy(&game) - before).abs() < 0.6, "{before} {}", energy(&game));
}

#[test]
fn decoration_has_no_body() {
    let mut game = game("tree 600 540 0\nwood-box 600 300 0 id=a\n");
    run(&mut game, 120);
    assert!(game.world().living().count() == 1 && body(&game, "a").position().y > 614.0);
}

#[test]
fn the_whole_kit_rewinds_bit_for_bit() {
    let level = "birds splitter hen\npane 560 540 0\nlift 700 600 0\ncrystal 700 556 0\nbelt 1000 629 0\npig 950 596 0\nwind 820 400 0\n\
                 wheel 900 300 0 id=w\n@joint hinge w world 900 300 motor=90 break=40\nexplosive 1200 615 0\nstar 420 480 0\n";
    let script = crate::playback::Script::new(&[
        "12:1@5+18".parse::<crate::Shot>().unwrap(),
        "35:0.9+70".parse::<crate::Shot>().unwrap(),
    ]);
    let mut timeline = crate::playback::Timeline::new(game(level), Some(script));
    let hashes: Vec<u64> = (0..750)
        .map(|_| {
            timeline.advance();
            timeline.game().state_hash()
        })
        .collect();
    assert!(timeline.game().world().pieces(|body| body.pose()).count() > 0);
    for step in [700, 31, 400, 45, 750] {
        timeline.seek(step);
        assert_eq!(timeline.game().state_hash(), hashes[step as usize - 1]);
    }
}
