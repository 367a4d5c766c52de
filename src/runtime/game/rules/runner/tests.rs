use super::*;
use crate::Game;
use crate::runtime::geometry::point;
use crate::scene::Hud;
use crate::testing::{game, run};

const HEAD: &str =
    "@level rules=runner gravity=(0,1400) ground=none bounds=(-500,none,5000,900)\nstart 100 500 0\n";
const FLAT: &str = "ledge 2000 580 0 size=(5000,40)\nfinish 2000 465 0\n";
const TAP: Action = Action::Trigger(Point::ZERO);

/// With the race started.
fn course(pieces: &str) -> Game {
    let mut game = game(&format!("{HEAD}{pieces}"));
    game.act(TAP);
    game
}

fn place(game: &Game) -> Point {
    game.rules().follow().unwrap().at
}

fn energy(game: &Game) -> f64 {
    Hud::of(game).gauge.unwrap().fraction * FULL
}

/// Races to the end, with a tap at each of these steps.
fn race(mut game: Game, taps: &[u32]) -> Game {
    while game.outcome() == Outcome::Playing && game.steps() < 3000 {
        if taps.contains(&game.steps()) {
            game.act(TAP);
        }
        game.step();
    }
    game
}

#[test]
fn it_waits_for_the_start_and_keeps_its_speed_over_hills() {
    let hill = "hill 900 500 0\n";
    let mut game = game(&format!("{HEAD}{FLAT}{hill}"));
    run(&mut game, 60);
    assert!(place(&game).distance(point(100.0, 538.0)) < 1.0);
    game.act(TAP);
    let game = race(game, &[]);
    assert_eq!(game.outcome(), Outcome::Won);
    assert!((340..420).contains(&(game.steps() - 60)), "{}", game.steps());
}

#[test]
fn a_race_can_go_to_the_left() {
    let game = race(course("ledge 0 580 0 size=(1000,40)\nfinish -300 465 0\n"), &[]);
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn a_jump_a_few_steps_early_or_late_lands_with_the_aid_and_misses_without_it() {
    // A pillar narrower than a stride, between two pits.
    let pillar = "ledge 300 580 0 size=(1000,40)\nledge 1020 580 0 size=(20,40)\nfinish 3000 465 0\n";
    let aid = "jump-aid 860 430 0 size=(260,120) zone_target=(160,108)\n";
    let lands = |pieces: &str, jump: u32| {
        let mut game = course(pieces);
        run(&mut game, jump);
        game.act(TAP);
        let hit = run(&mut game, 70).iter().find_map(|event| event.hit().copied());

        hit.is_some_and(|hit| hit.point.distance(point(1020.0, 560.0)) < 9.0)
    };
    let (early, right, late) = (122, 128, 134);
    assert_eq!([early, right, late].map(|jump| lands(pillar, jump)), [false, true, false]);
    assert_eq!([early, right, late].map(|jump| lands(&format!("{pillar}{aid}"), jump)), [true; 3]);
}

const CHASM: &str =
    "ledge 300 580 0 size=(1000,40)\nhandle 1030 330 0\nledge 1750 580 0 size=(1000,40)\nfinish 1600 465 0\n";

#[test]
fn a_handle_swings_it_over_a_chasm_that_no_jump_clears() {
    assert_eq!(Hud::of(&race(course(CHASM), &[136])).summary, "The runner fell");
    assert_eq!(race(course(CHASM), &[136, 166, 192]).outcome(), Outcome::Won);
}

#[test]
fn a_grab_aid_grabs_unasked_and_forgives_a_late_tap() {
    let aided = format!("{CHASM}grab-aid 1020 420 0\n");
    assert_eq!(race(course(&aided), &[136, 192]).outcome(), Outcome::Won);
    assert_eq!(race(course(&aided), &[136, 166, 192]).outcome(), Outcome::Won);
}

#[test]
fn a_speed_aid_and_a_belt_hurry_it_and_a_raft_carries_it() {
    let steps = |extra: &str| race(course(&format!("{FLAT}{extra}")), &[]).steps();
    assert!(steps("speed-aid 900 520 0 size=(600,80)\n") + 15 < steps(""));
    assert!(steps("belt 900 570.9 0 size=(600,22) belt=200\n") + 30 < steps(""));

    let mut afloat = course("raft 100 573 0\nfinish 2000 465 0\n");
    afloat.act(Action::Steer(Point::NEG_X));
    run(&mut afloat, 130);
    assert!(place(&afloat).distance(point(400.0, 538.0)) < 10.0, "{}", place(&afloat));
}

#[test]
fn it_crashes_through_a_pane_that_fractures() {
    let game = race(course(&format!("{FLAT}thin-pane 1700 485 0\n")), &[]);
    assert_eq!(game.outcome(), Outcome::Won);
    assert!(game.world().pieces(|body| body.pose()).count() > 5);
}

#[test]
fn energy_drains_a_battery_counts_once_and_a_gate_refills() {
    let thirsty = format!("{FLAT}@level energy_drain=20\n");
    assert_eq!(Hud::of(&race(course(&thirsty), &[])).summary, "Out of energy");

    let mut game = course(&format!("{thirsty}battery 900 540 0\nrecharge-gate 1500 475 0\n"));
    run(&mut game, 180);
    assert!((energy(&game) - (100.0 - 60.0 + 25.0)).abs() < 0.01, "{}", energy(&game));
    run(&mut game, 90);
    assert_eq!(energy(&game), FULL);
}

#[test]
fn a_stored_run_is_a_rival_that_edits_cannot_derail() {
    let (key, track) = race(course(FLAT), &[]).rules().recorded_run().unwrap();
    let rivalled = format!("{FLAT}@level {key}={track}\n");
    assert_eq!(race(course(&rivalled), &[]).outcome(), Outcome::Won, "a dead heat is the player's");

    let again = Hud::of(&race(course(&rivalled), &[])).summary;
    assert!(again.starts_with("0.00 s") || again.starts_with("0.02 s"), "{again}");
    let lost = race(course(&format!("{rivalled}belt 900 570.9 0 size=(600,22) belt=-150\n")), &[]);
    assert!(Hud::of(&lost).summary.starts_with("The rival was"), "{:?}", Hud::of(&lost));

    let mut walled = course(&format!("{rivalled}ledge 900 400 90 size=(400,40)\n"));
    run(&mut walled, 400);
    assert!(
        matches!(walled.rules().props(walled.world())[..], [Prop::Rival { pose, .. }] if pose.position.x >= 2000.0)
    );
}

#[test]
fn what_is_far_behind_is_switched_off() {
    let mut game = course(&format!("{FLAT}@level active_range=500\npaddle 100 200 0 id=mill\n"));
    let mill = crate::testing::body(&game, "mill").entity_id();
    assert!(!game.world().is_inactive(mill));
    run(&mut game, 240);
    assert!(game.world().is_inactive(mill));
}
