//! Conditions and switches, each in the smallest level that shows it.

use crate::runtime::game::{Action, Event, Game, MAX_SPAWNED};
use crate::runtime::geometry::point;
use crate::testing::{body, game, run};

const SANDBOX: &str = "@level rules=sandbox\n";
const BALL: &str = "health=none radius=15";
const CUP: &str = "polygon=[(-60,-40),(-50,-40),(-50,30),(50,30),(50,-40),(60,-40),(60,40),(-60,40)]";

fn sandbox(text: &str) -> Game {
    game(&format!("{SANDBOX}{text}"))
}

/// The steps in which a switch on `condition` fires.
fn firings(objects: &str, condition: &str, steps: u32) -> Vec<u32> {
    let mut game = sandbox(&format!("{objects}\n@when {condition} do say Hello repeat=true"));
    let fires = |_: &u32| run(&mut game, 1).iter().any(|event| matches!(event, Event::Fired { .. }));
    (1..=steps).filter(fires).collect()
}

fn holds(objects: &str, condition: &str) -> bool {
    !firings(objects, condition, 150).is_empty()
}

fn count(game: &Game, prefab: &str) -> usize {
    game.bodies().filter(|body| body.prefab == prefab).count()
}

#[test]
fn a_name_stands_for_an_id_a_tag_a_prefab_or_a_role() {
    let faller = "stone-box 600 500 0 id=one tags=[red,big] role=food";
    for name in ["one", "red", "big", "stone-box", "food"] {
        assert!(holds(faller, &format!("all {name} touches ground")), "{name}");
    }
    assert!(holds("wood-box 20 500 0\n@level ground=none\n@row 15 0 3a", "any wood-box touches ground"));
    assert!(!holds(&format!("{faller}\nledge 100 100 0 id=ground"), "any one touches ground"));
}

#[test]
fn counts_take_in_those_that_are_gone_or_still_in_the_tray() {
    let one_in = format!("ledge 600 600 0 id=cup {CUP}\nwood-box 600 500 0 {BALL} tags=[a]\n");
    let other = |keys: &str| format!("{one_in}wood-box 100 600 0 {BALL} tags=[a] {keys}");
    assert!(holds(&one_in, "all a in cup"));
    for keys in ["", "velocity=(-900,0)", "tray=true"] {
        let met = ["all", "any", "1", "2"].map(|count| holds(&other(keys), &format!("{count} a in cup")));
        assert_eq!(met, [false, true, true, false], "{keys}");
    }
    let ends =
        ["gone", "out", "destroyed"].map(|end| holds(&other("velocity=(-900,0)"), &format!("any a {end}")));
    assert_eq!(ends, [true, true, false]);
    assert!(!holds(&other("tray=true"), "any a gone") && !holds(&one_in, "any a in a"));
}

#[test]
fn a_basket_may_move_under_what_rests() {
    let objects = format!(
        "wood-box 700 300 0 {BALL} id=a body=static\nledge 500 300 0 id=cup {CUP} body=kinematic velocity=(200,0)"
    );
    assert_eq!(firings(&objects, "any a in cup", 150).len(), 1);
    assert_eq!(firings(&objects, "no a in cup", 150).len(), 2);
}

#[test]
fn a_touch_within_one_step_counts() {
    let bullet = |keys: &str| {
        format!("@level gravity=(0,0)\nwood-box 100 300 0 {BALL} id=a velocity=(9000,0)\n{keys}")
    };
    assert!(holds(&bullet("ledge 700 300 0 id=b size=(2,200) sensor=true"), "any a touches b"));
    assert!(holds(&bullet("ledge 700 300 0 id=b size=(20,200) restitution=1"), "any b touches a"));
    let rope = "wood-box 700 500 0 id=c\n@joint rope c world anchor_b=(0,-400) id=b";
    assert!(holds(&bullet(rope), "any a touches b") && !holds(&bullet(rope), "any c touches b"));
    assert!(holds("wood-box 600 300 0 id=a\nhazard 600 500 0 id=b", "all a touches b"));
    assert!(holds(
        "ledge 300 300 0 id=a path=[(200,0)]\nledge 500 300 0 id=b sensor=true",
        "any a touches b"
    ));
}

#[test]
fn a_touch_lasts_through_sleep_and_for_needs_it_unbroken() {
    assert_eq!(firings("wood-box 600 615 0 id=a", "any a touches ground for=2", 200), [120]);
    let bouncer = format!("wood-box 600 500 0 {BALL} id=a restitution=1");
    assert!(firings(&bouncer, "any a touches ground", 300).len() >= 3);
    assert!(!holds(&bouncer, "any a touches ground for=0.2"));
    assert_eq!([firings("", "time 1", 90), firings("", "not time 1", 90)], [[60], [1]]);
}

#[test]
fn a_switch_fires_once_after_its_delay_and_another_sees_that_a_step_later() {
    let mut game = sandbox(
        "wood-box 300 615 0 id=a points=7\nwood-box 600 615 0 id=b\n\
         @when any a gone do destroy b\n@when time 0.5 do destroy a delay=0.5",
    );
    let left: Vec<_> = (0..63).map(|_| (game.step(), game.bodies().count()).1).collect();
    assert_eq!((&left[59..], game.points() >= 7), (&[2, 1, 0, 0][..], true));
}

#[test]
fn it_is_each_one_that_meets_the_condition_in_its_turn() {
    let level = |keys: &str| {
        let balls: String =
            (0..3).map(|i| format!("wood-box {} {} 0 {BALL}\n", 500 + 50 * i, 500 - 90 * i)).collect();
        let mut game = sandbox(&format!("{balls}@when any wood-box touches ground do destroy it {keys}"));
        run(&mut game, 300);
        count(&game, "wood-box")
    };
    assert_eq!(
        [level(""), level("repeat=true"), level("repeat=true delay=1"), level("repeat=true for=0.3")],
        [2, 0, 0, 0]
    );
}

#[test]
fn a_gate_waits_goes_once_and_comes_back() {
    let mut game = sandbox(
        "ledge 600 300 0 id=gate path=[(0,-100)] path_speed=200 path_mode=once stopped=true\n\
         @when time 1 do start gate\n@when time 4 do reverse gate",
    );
    let mut height_after = |steps: u32| (run(&mut game, steps), body(&game, "gate").position().y.round()).1;
    assert_eq!([59, 100, 80, 100].map(&mut height_after), [300.0, 200.0, 200.0, 300.0]);
    run(&mut game, 60);
    assert!(game.is_waiting());
}

#[test]
fn belts_motors_zones_and_sleepers_start_stop_and_reverse() {
    let moved = |objects: &str, switch: &str| {
        let mut game = sandbox(&format!("{objects}\n@when time 2 do {switch}"));
        run(&mut game, 120);
        let before = body(&game, "a").pose();
        run(&mut game, 60);
        let now = body(&game, "a").pose();
        let change = now.position - before.position + point(now.rotation - before.rotation, 0.0);
        (change / 20.0).round().clamp(point(-1.0, -1.0), point(1.0, 1.0)).to_array()
    };
    let belt = "ledge 600 400 0 id=m size=(1000,20) belt=60";
    let rider = "wood-box 600 365 0 id=a";
    assert_eq!(moved(&format!("{belt} stopped=true\n{rider}"), "start m"), [1.0, 0.0]);
    assert_eq!(moved(&format!("{belt}\n{rider}"), "stop m"), [0.0, 0.0]);
    assert_eq!(moved(&format!("{belt}\n{rider}"), "reverse m"), [-1.0, 0.0]);
    for joint in ["hinge", "slider"] {
        let motor = format!("{rider}\n@joint {joint} a world 600 365 motor=40 id=m");
        assert_eq!(moved(&format!("{motor} stopped=true"), "start m"), [1.0, 0.0], "{joint}");
        assert_eq!(moved(&format!("{motor} stopped=true"), "reverse m"), [0.0, 0.0], "{joint}");
        assert_eq!(moved(&motor, "stop m"), [0.0, 0.0], "{joint}");
        assert_eq!(moved(&motor, "reverse m"), [-1.0, 0.0], "{joint}");
    }
    assert_eq!(
        moved(
            "wood-box 600 615 0 id=a\nwind 600 500 0 id=m size=(300,400) wind=(0,-900) stopped=true",
            "start m"
        ),
        [0.0, -1.0]
    );
    assert_eq!(moved("wood-box 600 100 0 id=a asleep=true", "start a"), [0.0, 1.0]);
    assert_eq!(moved("ledge 600 100 0 id=a body=kinematic spin=40 stopped=true", "start a"), [1.0, 0.0]);
}

#[test]
fn what_is_spawned_has_its_names_and_cannot_grow_without_end() {
    let mut game = sandbox(
        "ledge 600 500 0 id=pipe sensor=true spawns=stone-box\n@when time 0.1 do spawn pipe\n\
         @when any stone-box touches ground do destroy it repeat=true\n@when 3 stone-box gone do say Three\n\
         @when any stone-box gone do spawn pipe\n@when 2 stone-box gone do spawn pipe",
    );
    run(&mut game, 200);
    assert_eq!(game.world().last_said().map(|(text, _)| &**text), Some("Three"));

    let pipes: String =
        (0..160).map(|i| format!("ledge {} 100 0 sensor=true spawns=star\n", 60 * i)).collect();
    let mut game = sandbox(&format!("{pipes}@when time 0 do spawn ledge\n@when time 0.05 do spawn ledge"));
    let is_told =
        run(&mut game, 5).iter().any(|event| matches!(event, Event::Fired { is_at_limit: true, .. }));
    assert!(is_told && count(&game, "star") == MAX_SPAWNED);
}

#[test]
fn a_joint_is_gone_when_it_is_broken_by_a_switch_or_loses_an_end() {
    let hung = "wood-box 600 300 0 id=a\n@joint rope a world anchor_b=(0,-100) tags=[r]\n";
    for target in ["r", "a"] {
        assert_eq!(firings(&format!("{hung}@when time 0 do destroy {target}"), "all r destroyed", 9), [1, 2]);
    }
}

#[test]
fn passes_and_one_way_let_through_only_what_they_say() {
    let height = |objects: &str| {
        let mut game = sandbox(objects);
        run(&mut game, 240);
        body(&game, "a").position().y.round()
    };
    let ball = |y: u32, keys: &str| format!("wood-box 600 {y} 0 {BALL} id=a restitution=0 {keys}\n");
    let shelf = |keys: &str| format!("ledge 600 400 0 size=(300,20) tags=[shelf] {keys}\n");
    assert_eq!(height(&(ball(300, "") + &shelf(""))), 375.0);
    assert_eq!(height(&(ball(300, "passes=[shelf]") + &shelf(""))), 625.0);
    assert_eq!(height(&(ball(300, "velocity=(0,6000)") + &shelf("passes=[a]"))), 625.0);
    assert_eq!(height(&(ball(300, "passes=[ground]") + &shelf(""))), 375.0);
    for keys in ["", "velocity=(0,6000)"] {
        assert_eq!(height(&(ball(300, keys) + &shelf("one_way=true"))), 375.0, "{keys}");
    }
    assert_eq!(height(&(ball(600, "velocity=(0,-600)") + &shelf("one_way=true"))), 375.0);
    assert_eq!(height(&(ball(600, "velocity=(0,-455)") + &shelf("one_way=true"))), 625.0);
    assert_eq!(height(&(ball(300, "") + &shelf("one_way=true").replace("400 0", "400 180"))), 625.0);
}

#[test]
fn zone_for_and_quarry_take_any_name() {
    let mut game = sandbox(
        "@level gravity=(0,0)\nwind 600 300 0 size=(400,400) wind=(100,0) zone_for=red\n\
         wood-box 600 200 0 id=a tags=[red]\nwood-box 600 400 0 id=b\nspider 100 400 0 id=s quarry=b wander=0",
    );
    run(&mut game, 20);
    let speeds = ["a", "b", "s"].map(|id| body(&game, id).velocity().x > 10.0);
    assert_eq!(speeds, [true, false, true]);
}

#[test]
fn what_the_player_drops_has_its_names_too() {
    let mut game = sandbox("@when any ball touches ground do destroy it");
    game.act(Action::Trigger(point(600.0, 600.0)));
    run(&mut game, 60);
    assert_eq!(game.bodies().count(), 0);
}
