//! The physics against common sense: seams, joints, sleep, crushing and tunnelling.

use crate::runtime::game::{Event, Game};
use crate::runtime::geometry::{Point, direction, normal_degrees, point};
use crate::runtime::physics::{Break, Load};
use crate::testing::{body, game, run};

const OPEN: &str = "@level rules=sandbox ground=none bounds=(none,none,none,none)";

fn after(steps: u32, text: &str) -> (Game, Vec<Event>) {
    let mut game = game(&format!("{OPEN}\n{text}\n"));
    let events = run(&mut game, steps);
    (game, events)
}

fn hits(events: &[Event]) -> usize {
    events.iter().filter_map(Event::hit).count()
}

fn is_alive(game: &Game, id: &str) -> bool {
    game.world().living().any(|(entity, _)| entity.spec.id.as_deref() == Some(id))
}

#[test]
fn ledges_laid_flush_act_as_one_at_any_slope_and_speed() {
    for (slope, speed) in [(0.0, 60.0), (0.0, 500.0), (0.0, -1100.0), (12.0, 200.0), (-20.0, 700.0)] {
        for (slider, height) in
            [("pig", 22.0), ("wood-box friction=0", 25.0), ("wood-plank friction=0", 10.0)]
        {
            let (along, (prefab, keys)) = (direction(slope), slider.split_once(' ').unwrap_or((slider, "")));
            let [many, one] = [60, 1].map(|count| {
                let length = 3000.0 / f64::from(count);
                let ledge = |index: u32| {
                    let at = along * ((f64::from(index) + 0.5) * length - 1500.0) + along.perp() * 20.0;
                    format!("ledge {:.2} {:.2} {slope} size=({length},40)\n", at.x, at.y)
                };
                let (at, velocity) = (along * 7.0 - along.perp() * height, along * speed);
                let floor: String = (0..count).map(ledge).collect();
                after(
                    60,
                    &format!(
                        "{floor}{prefab} {} {} {slope} id=m {keys} velocity=({},{})",
                        at.x, at.y, velocity.x, velocity.y
                    ),
                )
            });
            let apart = body(&many.0, "m").position().distance(body(&one.0, "m").position());
            // Friction takes a step to build up on each new ledge, so a skid goes a little further.
            let allowed = if keys.is_empty() { 1.0 + 0.04 * f64::abs(speed) } else { 1.0 };
            assert!(
                hits(&many.1) == 0 && apart < allowed,
                "{slider} at {speed} on {slope}°: {} hits, {apart} px",
                hits(&many.1)
            );
        }
    }
}

#[test]
fn a_seam_holds_a_sharp_point_and_a_real_step_still_stops_a_box() {
    let floor = "ledge -100 20 0\nledge 100 20 0\n";
    let (game, _) =
        after(120, &format!("{floor}wood-box 0 -40 0 id=m upright=true polygon=[(-10,-30),(10,-30),(0,30)]"));
    assert!(body(&game, "m").position().y < -28.0);
    let (game, _) =
        after(120, "ledge -100 20 0\nledge 100 17 0\nwood-box -60 -25 0 id=m friction=0 velocity=(60,0)");
    assert!(body(&game, "m").position().x < -24.0);
}

/// The degrees that `m` has turned at each step, whole turns included.
fn turns(joint: &str, keys: &str, steps: u32) -> Vec<f64> {
    let (mut game, _) =
        after(0, &format!("wood-plank 0 0 0 id=m gravity_scale=0 {keys}\n@joint hinge m world 0 0 {joint}"));
    let mut total = 0.0;
    let step = |_| {
        game.step();
        total += normal_degrees(body(&game, "m").pose().rotation - total);
        total
    };
    (0..steps).map(step).collect()
}

#[test]
fn a_hinge_stops_at_any_limit_and_speed_and_an_open_end_is_open() {
    for (limits, end) in [
        ("-180,180", 180.0),
        ("-175,178", 178.0),
        ("none,30", 30.0),
        ("-180,none", -180.0),
        ("-10,45", -10.0),
    ] {
        for speed in [90.0_f64, 700.0, 2500.0] {
            let turns = turns(&format!("limits=({limits}) motor={}", speed.copysign(end)), "", 200);
            let furthest = turns.iter().fold(0.0, |most, turn| turn.abs().max(most));
            assert!(
                furthest < end.abs() + 1.0 && (turns[199] - end).abs() < 0.6,
                "{limits} at {speed}: {furthest}, {}",
                turns[199]
            );
        }
    }
    assert!(turns("limits=(none,30) motor=-360", "", 120)[119] < -715.0);
    assert!(turns("limits=(-180,180)", "spin=2000", 60).iter().all(|turn| turn.abs() < 190.0));
}

#[test]
fn a_motor_reaches_its_speed_and_is_seen_to() {
    for speed in [0.5, 6.0, 90.0, 900.0, 2600.0] {
        let (game, _) = after(120, &format!("wheel 0 0 0 id=m\n@joint hinge m world 0 0 motor={speed}"));
        let (_, spin) = game.world().physics().seen_motion(body(&game, "m"));
        assert!((spin / speed - 1.0).abs() < 0.01, "{spin} for {speed}");
    }
}

#[test]
fn a_spring_keeps_to_its_damping_ratio() {
    for (hertz, ratio) in [(1.0, 0.0), (5.0, 0.0), (14.0, 0.0), (5.0, 0.02), (2.0, 0.05)] {
        let joint =
            format!("@joint spring m world anchor_b=(0,-200) length=150 frequency={hertz} damping={ratio}");
        let seconds = if ratio == 0.0 { 5.0 } else { 2.0 };
        let (game, _) =
            after((seconds * 60.0) as u32, &format!("wood-box 0 50 0 id=m gravity_scale=0\n{joint}"));
        let (rate, body) = (std::f64::consts::TAU * hertz, body(&game, "m"));
        let swing = point(body.position().y, body.velocity().y / rate).length();
        let expected = 50.0 * libm::exp(-ratio * rate * seconds);
        assert!((swing / expected - 1.0).abs() < 0.15, "{hertz} Hz at {ratio}: {swing}, not {expected}");
    }
}

#[test]
fn many_stiff_springs_on_one_body_stay_stable() {
    let spring = |x: i32| {
        format!(
            "@joint spring m world anchor_a=({x},0) anchor_b=({x},-100) length=95 frequency=30 damping=0\n"
        )
    };
    let (game, _) =
        after(300, &format!("wood-plank 0 0 0 id=m\n{}", [-90, -80, 0, 70, 90].map(spring).concat()));
    assert!(body(&game, "m").position().length() < 15.0);
}

#[test]
fn nothing_sleeps_while_it_is_being_moved_however_slowly() {
    let cases = [
        ("wood-box 0 0 0 id=m gravity_scale=0.02", point(0.0, 80.0)),
        ("wood-box 0 0 0 id=m gravity_scale=0.0002", point(0.0, 0.8)),
        ("wood-box 0 0 0 id=m gravity_scale=0.004 velocity=(0,-4)", Point::ZERO),
        ("belt 0 36 0 belt=3\nwood-box 0 0 0 id=m", point(12.0, 0.0)),
        ("lift 0 34 0 path=[(100,0)] path_speed=2 path_ramp=0\nwood-box 0 0 0 id=m", point(8.0, 0.0)),
        ("wood-box 0 0 0 id=m\n@joint slider m world 0 0 motor=1", point(4.0, 0.0)),
        ("wind 0 0 0 size=(400,400) wind=(1,0)\nwood-box 0 0 0 id=m gravity_scale=0", point(8.0, 0.0)),
        ("ledge 0 42 0.5\npig 0 0 0 id=m", point(23.0, 0.2)),
    ];
    for (text, end) in cases {
        let (game, _) = after(240, text);
        let body = body(&game, "m");
        assert!(
            !body.is_asleep() && body.position().distance(end) < 0.3 + 0.05 * end.length(),
            "{text}: {}",
            body.position()
        );
    }
}

#[test]
fn what_is_held_still_against_its_drive_sleeps() {
    for text in [
        "ledge 0 45 0\nwood-box 0 -2 0 gravity_scale=0.02",
        "belt 0 36 0 belt=3\nledge 125 0 0\nwood-box -1 0 0",
        "wood-box 0 0 0 id=m\n@joint slider m world 0 0 motor=3 limits=(0,2)",
        "wheel 0 0 0 id=m\n@joint hinge m world 0 0 motor=6 limits=(0,5)",
    ] {
        assert!(after(300, text).0.world().is_settled(), "{text}");
    }
}

#[test]
fn a_mover_crushes_what_cannot_escape_it_and_nothing_else() {
    let floor = "ledge 0 20 0 size=(2000,40)\n";
    for speed in [10, 30, 300, 900] {
        for load in [
            "pig 0 -22 0 id=m health=500",
            "stone-plank 0 -10 0 id=m health=500",
            "pig 0 -22 0 id=m health=500\nwood-plank 0 -54 0 health=none",
        ] {
            let lift = format!("lift 0 -80 0 path=[(0,90)] path_speed={speed} path_ramp=0");
            assert!(!is_alive(&after(500, &format!("{floor}{lift}\n{load}")).0, "m"), "{load} at {speed}");
        }
    }
    let pushed = "stone-box -100 -26 0 body=kinematic health=none velocity=(100,0)\nwood-box 0 -25 0 id=m health=500\n";
    assert!(is_alive(&after(200, &format!("{floor}{pushed}")).0, "m"));
    assert!(!is_alive(&after(200, &format!("{floor}{pushed}ledge 250 -20 0")).0, "m"));
}

#[test]
fn a_fast_small_body_hits_a_thin_one_and_sets_off_a_sensor() {
    for speed in [1400, 2000, 3700, 9000] {
        for (shot, post) in [(true, true), (false, false), (false, true)] {
            for offset in [0, 7, 13] {
                let bird = format!(
                    "bird {offset} 0 0 id=m radius=5 gravity_scale=0 continuous={shot} velocity=({speed},0)\n"
                );
                let (_, events) = after(
                    30,
                    &format!("{bird}wood-post 300 0 0 size=(4,100) gravity_scale=0 continuous={post}"),
                );
                assert!(
                    events.iter().filter_map(Event::hit).any(|hit| hit.speed > f64::from(speed) - 1.0),
                    "{bird} {post}"
                );
                let (game, _) =
                    after(30, &format!("{bird}pickup 300 0 0 size=(4,4)\npickup 400 30 0 size=(4,4)"));
                assert_eq!(game.points(), 1000, "{bird}");
            }
        }
    }
    let bullet = |x: i32, speed: i32| format!("bird {x} 0 0 radius=3 gravity_scale=0 velocity=({speed},0)\n");
    assert!(hits(&after(30, &(bullet(0, 2000) + &bullet(410, -2500))).1) > 0);
}

#[test]
fn leverage_snaps_a_joint_just_over_its_torque() {
    // The box weighs 10 N, two metres from the joint.
    let joints = [
        "weld m world anchor_a=(-100,0)",
        "weld world m anchor_a=(100,60)",
        "hinge m world -100 0 limits=(0,0)",
        "hinge m world 100 -40 limits=(0,20)",
        "slider m world -100 0",
    ];
    for joint in joints {
        let breaks = |torque: u32| {
            let (_, events) =
                after(30, &format!("wood-box 0 0 0 id=m\n@joint {joint} break_torque={torque}"));
            events.iter().any(|event| matches!(event, Event::Broke(Break { load: Load::Torque(_), .. })))
        };
        assert!(breaks(18) && !breaks(27), "{joint}");
    }
    let chain = |torque: u32| {
        let boxes = "wood-box 0 0 0 id=a\nwood-box 150 -70 0 id=b\n@joint weld a world\n";
        after(30, &format!("{boxes}@joint weld b a anchor_a=(-100,30) break_torque={torque}"))
            .0
            .world()
            .joints()
            .count()
    };

    // The lower weld gives a little as the load comes on, so the upper one feels a jerk.
    assert_eq!([19, 35].map(chain), [1, 2]);
    assert_eq!(
        after(90, "wood-box 0 0 0 id=m\n@joint hinge m world -100 0 break_torque=1")
            .0
            .world()
            .joints()
            .count(),
        1
    );
}
