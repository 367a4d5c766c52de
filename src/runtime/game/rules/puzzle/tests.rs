//! Moves, and how a level ends.

use super::{Reason, Refusal};
use crate::runtime::game::{Action, Game, Outcome};
use crate::runtime::geometry::{Pose, point};
use crate::runtime::level::Move;
use crate::testing::{HUT, body, catalog, game, level, run};

const PUZZLE: &str = "@level rules=puzzle\n";
/// A sweet on a rope over a frog, and a spare block to tap.
const SWEET: &str = "wood-box 600 300 0 id=sweet health=none\nledge 600 600 0 id=frog\n\
    @joint rope sweet world anchor_b=(0,-100) id=string cut=true\n";
const SPARE: &str = "wood-box 100 615 0 id=spare on_tap=remove\n";
const TRAY: &str = "wood-box 1400 100 0 id=a tray=true\nwood-plank 1400 300 0 id=b tray=true turnable=true\n";

fn moves(text: &str) -> Vec<Move> {
    text.split_whitespace().map(|one| one.parse().unwrap()).collect()
}

fn played(text: &str, script: &str) -> Game {
    let mut game = game(text);
    game.play_moves(&moves(script)).unwrap();
    game
}

fn reason(game: &Game) -> Option<Reason> {
    Some(game.puzzle()?.ending()?.reason)
}

fn refusal(text: &str, script: &str) -> Refusal {
    game(text).play_moves(&moves(script)).unwrap_err().reason
}

#[test]
fn a_goal_that_is_met_wins_at_once_unless_a_loss_holds_in_that_step() {
    let fed = format!("{PUZZLE}{SWEET}@win any sweet touches frog\n");
    let game = played(&fed, "cut:string@10");
    assert_eq!((reason(&game), game.moves_made()), (Some(Reason::GoalMet), 1));
    assert!(!game.world().is_settled() && game.steps() < 80);
    assert_eq!(
        reason(&played(&format!("{fed}@lose any frog touches sweet"), "cut:L4")),
        Some(Reason::Rule(1))
    );
    assert_eq!(played(&fed, "").outcome(), Outcome::Playing);
}

#[test]
fn a_goal_met_in_flight_stays_met_until_the_turn_ends_and_can_still_be_lost() {
    let gate = "ledge 400 500 0 id=gate size=(20,400) sensor=true\n@win any bird touches gate\n";
    let mut game = game(gate);
    game.play(&["20:0.6".parse().unwrap()]);
    assert!(game.outcome() == Outcome::Won && game.steps() > 120 && game.score() == 20_000);
    assert_eq!(
        reason(&played(&format!("{gate}@lose any bird touches ground"), "20:0.6")),
        Some(Reason::Rule(1))
    );
}

#[test]
fn a_level_is_lost_once_its_goal_plainly_cannot_be_met() {
    let lost_by = |goal: &str| reason(&played(&format!("{PUZZLE}{SWEET}{SPARE}@win {goal}"), "tap:spare"));
    for goal in [
        "any spare in frog",
        "any sweet touches spare",
        "no spare gone for=9",
        "all spare out",
        "moves 0 for=9",
    ] {
        assert_eq!(lost_by(goal), Some(Reason::Unreachable(0)), "{goal}");
    }
    for goal in ["any wood-box in frog", "all wood-box gone", "not moves 1", "score 9000"] {
        assert_eq!(lost_by(goal), None, "{goal}");
    }
}

#[test]
fn with_no_move_left_a_level_waits_for_whatever_can_still_happen() {
    let end = |more: &str| {
        let game = played(
            &format!("{PUZZLE}{SPARE}ledge 600 300 0 id=far\nwood-box 900 615 0 id=rock\n{more}"),
            "tap:spare@0",
        );
        (reason(&game).unwrap(), game.steps() / 60)
    };
    let never = "@win any rock in far\n";
    assert_eq!(end(never), (Reason::OutOfMoves, 1));
    assert_eq!(end("@win any spare gone for=5"), (Reason::GoalMet, 5));
    assert_eq!(end("@win time 8"), (Reason::GoalMet, 8));
    assert_eq!(end("@win any rock gone\n@when any spare gone do destroy rock delay=4"), (Reason::GoalMet, 4));
    let lift = "ledge 600 100 0 id=lift path=[(0,200)] path_speed=40 path_mode=once\n@win any lift in far";
    assert_eq!(end(lift), (Reason::GoalMet, 4));
    let restless = "wood-box 300 300 0 id=fan\n@joint hinge fan world 300 300 motor=90\n";
    assert_eq!(end(&format!("{never}{restless}")), (Reason::OutOfMoves, 30));
    assert_eq!(end(&format!("{never}{restless}@level time_limit=40")), (Reason::OutOfTime, 40));
}

#[test]
fn a_signal_is_a_move_only_while_a_rule_waits_for_it() {
    let button = |keys: &str| {
        format!(
            "{PUZZLE}ledge 600 300 0 id=b on_tap=signal\n@win score 9\n@when any b tapped do say Hi {keys}"
        )
    };
    assert_eq!(reason(&played(&button(""), "tap:b")), Some(Reason::OutOfMoves));
    let mut game = played(&button("repeat=true"), "tap:b tap:b@1");
    assert_eq!((game.outcome(), game.world().last_said().unwrap().1 < 9), (Outcome::Playing, true));
    run(&mut game, 200);
    assert!(game.outcome() == Outcome::Playing && game.is_waiting());
}

#[test]
fn what_is_tapped_away_gives_no_points_and_no_blast() {
    let game = played(
        &format!(
            "{PUZZLE}wood-box 600 615 0 id=tnt blast=200 on_tap=remove\nwood-box 660 615 0 id=a\n@win any tnt destroyed"
        ),
        "tap:L2",
    );
    assert_eq!(
        (game.outcome(), game.score(), body(&game, "a").velocity().length() < 1.0),
        (Outcome::Won, 0, true)
    );
}

#[test]
fn each_refusal_names_its_cause() {
    let text =
        format!("{PUZZLE}{SWEET}{SPARE}{TRAY}wind 900 200 0 zone=keep-out size=(100,100)\n@win score 9000\n");
    for (more, script, expected) in [
        ("", "tap:nobody", Refusal::UnknownTarget),
        ("", "tap:sweet", Refusal::NotTappable),
        ("", "cut:sweet", Refusal::NotCuttable),
        ("", "place:sweet:300:300", Refusal::NotInTray),
        ("", "tap:spare tap:spare@0", Refusal::NotThere),
        ("", "cut:string cut:string@0", Refusal::NotThere),
        ("", "place:a:300:300:45", Refusal::NotTurnable),
        ("", "place:a:300:300 place:a:400:300", Refusal::AlreadyPlaced),
        ("", "place:a:20:300", Refusal::OutOfView),
        ("", "place:a:300:620@0", Refusal::Overlaps),
        ("", "place:a:640:300", Refusal::Overlaps),
        ("", "place:b:770:200", Refusal::KeptOut),
        ("max_moves=1", "tap:spare cut:string", Refusal::NoMovesLeft),
        ("max_moves=1", "tap:spare cut:string@900", Refusal::NoMovesLeft),
        ("start=after-moves", "place:a:300:300 place:b:300:310", Refusal::Overlaps),
        ("start=after-moves", "tap:spare place:a:300:300", Refusal::NotStarted),
    ] {
        assert_eq!(refusal(&format!("{text}@level {more}"), script), expected, "{script}");
    }
    assert_eq!(played(&text, "place:b:770:200:90 place:a:300:615.5").moves_made(), 2);
    assert_eq!(refusal("@level rules=sandbox", "tap:a"), Refusal::NoMoves);
}

#[test]
fn a_world_that_stands_still_goes_alike_however_its_pieces_got_there() {
    let text = format!("{PUZZLE}{TRAY}wood-box 600 100 0\n@level start=after-moves\n@win time 1\n");
    let (mut slow, at) = (game(&text), |x: f64| Pose::at(point(x, 400.0)));
    for action in [
        Action::Place(1, at(200.0)),
        Action::Place(0, at(900.0)),
        Action::PutBack(1),
        Action::Place(0, at(610.0)),
    ] {
        assert!(slow.act(action));
        run(&mut slow, 7);
    }
    assert!(
        slow.is_waiting() && slow.moves_made() == 1 && slow.bodies().all(|body| body.position[1] == 100.0)
    );
    assert!(slow.act(Action::Go) && !slow.act(Action::Place(1, at(200.0))));
    run(&mut slow, 60);
    let quick = played(&text, "place:a:610:400");
    assert!(slow.bodies().eq(quick.bodies()) && [slow.outcome(), quick.outcome()] == [Outcome::Won; 2]);

    let mut limited = game(&format!("{text}@level max_moves=1"));
    assert!(limited.act(Action::Place(0, at(200.0))) && !limited.stands_still());
}

#[test]
fn a_spent_bird_stays_only_if_a_rule_has_it_in_something() {
    let birds = |rule: &str| played(&format!("ledge 600 100 0 id=nest\n{rule}"), "80:0.3 100:0.3");
    assert_eq!(birds("@win all bird in nest").bodies().count(), 3);
    let cleared = birds("@win any bird touches nest\n@lose any bird gone");
    assert_eq!((cleared.bodies().count(), cleared.outcome()), (2, Outcome::Playing));
}

#[test]
fn shots_mix_with_other_moves_and_a_puzzle_has_only_the_birds_it_names() {
    let text = format!("{SWEET}@win any sweet touches frog\n@level max_moves=1\n");
    let game = played(&text, "80:0.3 cut:string@5");
    assert_eq!((game.outcome(), game.moves_made(), game.score()), (Outcome::Won, 2, 20_000));
    let shots_left = |more: &str| crate::testing::game(&format!("{PUZZLE}{more}")).rules().shots_left();
    assert_eq!([shots_left(""), shots_left("birds 2")], [0, 2]);
}

#[test]
fn stars_count_what_holds_at_the_win_up_to_three() {
    let stars = |lines: &str| played(&format!("{HUT}{lines}"), "12:1").stars();
    assert_eq!(stars("@star moves 1\n@star not time 1\n@star score 20000"), Some(2));
    assert_eq!(stars(&"@star moves 1\n".repeat(4)), Some(3));
    assert_eq!(stars("@star moves 0"), Some(0));
}

#[test]
fn what_has_no_line_is_tapped_by_its_number_and_a_swipe_cuts_what_it_crosses() {
    let own = catalog(r#"(prefabs: { "bubble": (extends: "wood-box", on_tap: "remove") })"#);
    let text = format!(
        "{PUZZLE}{SWEET}ledge 200 100 0 sensor=true spawns=bubble id=p\n@when time 0 do spawn p\n@win any bubble gone"
    );
    let mut game = Game::new(&level(&text), &own).unwrap();
    game.step();
    let tap = game.tap_or_cut_at(point(200.0, 100.0), 0.0).unwrap();
    assert_eq!(game.move_for(tap).unwrap().to_string(), "tap:bubble/1");
    let swipe = |y: f64| game.cuts_along([point(500.0, y), point(700.0, y)]);
    assert_eq!((swipe(230.0), swipe(150.0)), (vec![Action::Cut(0)], vec![]));
    game.play_moves(&moves("tap:bubble/1")).unwrap();
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn a_cut_weld_parts_bodies_that_had_merged() {
    let text = format!(
        "{PUZZLE}wood-box 600 300 0 id=a size=(10,10) health=none\nstone-box 700 300 0 id=b size=(150,150) density=90 health=none\n\
         @joint hinge a world 600 300\n@joint weld a b id=w cut=true\n@win any b touches ground\n"
    );
    let game = played(&text, "cut:w@100");
    assert!(game.world().physics().was_stiffened() && game.outcome() == Outcome::Won);
}

#[test]
fn a_projects_own_fields_keep_their_meaning() {
    let own = catalog(r#"(fields: { "tags": (), "tray": (holds: "flag"), "start": (on: "level") })"#);
    let text = "@level start=after-moves\npig 600 618 0 tray=true tags=\"a b\"\nwood-box 300 615 0 tags=pig";
    let game = Game::new(&level(text), &own).unwrap();
    assert!(game.is_plain_slingshot() && game.bodies().count() == 2);
}

#[test]
fn a_concave_body_slides_down_a_smooth_slope_without_tripping() {
    let jar = "polygon=[(-51,7),(-64,-147),(-50,-147),(-38,-7),(38,-7),(50,-147),(64,-147),(51,7)]";
    let mut game = game(&format!(
        "{PUZZLE}@level gravity=(0,180) ground=none\nledge 173 455 55 size=(900,15) friction=0.5 restitution=0.2\n\
         wood-box 101 241 55 id=jar {jar} health=none friction=0.5 restitution=0.2"
    ));
    for _ in 0..140 {
        game.step();
        assert!((body(&game, "jar").pose().rotation - 55.0).abs() < 1.0, "step {}", game.steps());
    }
    assert!(body(&game, "jar").position().y > 450.0);
}

#[test]
fn what_a_zone_held_up_falls_when_that_is_stopped_or_taken_away() {
    let held = "wood-box 300 300 0 id=a\nwind 300 300 0 id=w size=(100,300) wind=(0,-3000) on_tap=remove\n\
        wood-box 300 240 0 body=static\n@win any a touches ground\n";
    assert_eq!(played(&format!("{PUZZLE}{held}"), "tap:w@400").outcome(), Outcome::Won);
    let switched = format!("{PUZZLE}{held}{SPARE}@when any spare tapped do stop w");
    assert_eq!(played(&switched, "tap:spare@400").outcome(), Outcome::Won);
}

#[test]
fn a_move_with_no_wait_comes_after_the_rules_have_seen_the_last() {
    let text = "ledge 300 300 0 id=b on_tap=signal sensor=true spawns=star\n@win score 9000\n\
        @when any b tapped do spawn b repeat=true";
    assert_eq!(played(&format!("{PUZZLE}{text}"), "tap:b tap:b").bodies().count(), 3);
}

#[test]
fn a_spawner_that_goes_can_spawn_as_it_does() {
    let text = "wood-box 300 615 0 id=crate on_tap=remove spawns=pig\n@when any crate gone do spawn crate\n\
        @win any pig touches ground";
    assert_eq!(played(&format!("{PUZZLE}{text}"), "tap:crate").outcome(), Outcome::Won);
}

#[test]
fn an_id_that_is_spelled_like_a_role_counts_only_in_a_level_with_rules_of_its_own() {
    let left = |more: &str| {
        let mut game = game(&format!("wood-box 300 400 0 id=food\nstar 300 600 0 zone_for=food\n{more}"));
        run(&mut game, 90);
        game.bodies().count()
    };
    assert_eq!([left(""), left(PUZZLE), left("@win score 9000")], [2, 1, 1]);
}

#[test]
fn a_stated_goal_waits_for_the_turn_even_with_the_next_bird_ready() {
    let text = "@level next_bird=at-hit\nwood-box 900 615 0 id=egg\n@win any bird touches ground for=0.2\n\
        @when any bird touches ground do destroy egg delay=0.6\n@lose any egg gone";
    assert_eq!(reason(&played(text, "20:0.4")), Some(Reason::Rule(2)));
}

#[test]
fn a_swipe_anywhere_across_a_chain_cuts_one_link() {
    let link = |index: u32| {
        let above = index.checked_sub(1).map_or("world".into(), |above| format!("c{above}"));
        let top = 100 + 30 * index;
        format!(
            "chain-link 600 {} 90 id=c{index}\n@joint hinge c{index} {above} 600 {top} cut=true\n",
            top + 15
        )
    };
    let game = game(&format!("{PUZZLE}{}", (0..5).map(link).collect::<String>()));
    for y in (101..230).step_by(4).map(|y| f64::from(y) + 0.5) {
        assert_eq!(game.cuts_along([point(550.0, y), point(650.0, y)]).len(), 1, "{y}");
    }
}
