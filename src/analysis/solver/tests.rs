use pollster::FutureExt as _;
use rayon::prelude::*;

use super::*;
use crate::analysis::{shortcut_warning, spelled};
use crate::runtime::level::Shot;
use crate::testing::{CUTTING, HUT, LOCKED, PLACING, game, level};

fn solve(game: &Game, budget: usize) -> Solution {
    solve_from(game, budget, "")
}

fn solve_from(game: &Game, budget: usize, hint: &str) -> Solution {
    let hint: Vec<Move> = hint.split_whitespace().map(|made| made.parse().unwrap()).collect();
    Solver::new(&Trials::new(game), budget, &Cancellation::default()).solve(&hint, |_| {}).block_on()
}

fn first_win(text: &str) -> Vec<Shot> {
    game(text).solve(DEFAULT_BUDGET).unwrap()
}

/// As they are printed, and from the start.
fn wins(text: &str, moves: &[Move]) -> bool {
    let mut game = game(text);
    let moves: Vec<Move> = spelled(moves).iter().map(|made| made.parse().unwrap()).collect();
    game.play_moves(&moves).is_ok() && game.outcome() == Outcome::Won
}

#[test]
fn the_hut_falls_to_one_forgiving_bird_at_any_thread_count() {
    let start = game(HUT);
    let [one, three] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| solve(&start, 2000))
    });
    let (shot, degrees) = (one.moves[0].shot().unwrap(), one.tolerance.degrees.unwrap());
    assert!(one == three && one.solved && one.moves.len() == 1 && degrees >= 0.5, "{one:?}");
    for off in [-degrees, 0.0, degrees] {
        let mut game = start.clone();
        game.play(&[format!("{}:{}", shot.angle + off, shot.power).parse().unwrap()]);
        assert!(game.outcome() == Outcome::Won && (off != 0.0 || game.score() == one.score));
    }
    let with_stored = level(&format!("{HUT}@solution 90:0.3 12:1"));
    assert!(shortcut_warning(&with_stored, &one).unwrap().problem.message.contains("wins with 1 bird"));
}

#[test]
fn indirect_wins_are_found() {
    let wall = "stone-box 0 0 0 body=static health=none";
    let block = |place: &str, size: &str| wall.replace("0 0 0", place) + &format!(" size=({size})\n");
    for (idea, birds, text) in [
        ("backwards", 1, "@level sling=(900,520)\npig 200 618 0\n".to_owned()),
        ("a lob", 1, block("600 440 0", "40,400") + "pig 800 618 0\n"),
        (
            "a bank shot",
            1,
            block("700 560 0", "20,160")
                + &block("790 470 0", "200,20")
                + &block("1060 400 0", "20,480").replace('\n', " restitution=0.9\n")
                + "pig 800 618 0\n",
        ),
        (
            "one bird for each side",
            2,
            "@level sling=(640,520)\npig 100 300 0 body=static\npig 1200 300 0 body=static\n".to_owned(),
        ),
        (
            "clearing the way",
            2,
            block("900 560 0", "260,20")
                + &block("1020 605 0", "20,70")
                + "stone-box 790 605 0 size=(20,70) body=static health=5\npig 950 618 0 body=static\n",
        ),
    ] {
        let solution = solve(&game(&text), 1500);
        assert!(solution.solved && solution.moves.len() <= birds, "{idea}: {solution:?}");
    }
}

#[test]
fn a_forgiving_win_is_preferred_to_a_narrow_one_with_fewer_birds() {
    // One bird does enough only if it strikes dead centre.
    let text = |birds: u32| format!("birds {birds}\npig 600 300 0 body=static radius=3 health=7.2\n");
    let [one, two] = [1, 2].map(|birds| solve(&game(&text(birds)), 1200));
    assert!(one.is_narrow, "{one:?}");
    assert!(!two.is_narrow && two.moves.len() == 2 && two.narrower.len() == 1, "{two:?}");
}

#[test]
fn the_solvers_waits_cover_a_slow_movers_round() {
    let shots = first_win(
        "birds 1\n@level bounds=(-100,none,4000,820)\npig 3500 500 0 path=[(-2900,0)] path_speed=120\n",
    );
    assert!(shots[0].wait.unwrap() > 600, "{shots:?}");
}

#[test]
fn each_shipped_solution_forgives_half_a_degree_and_the_stars_differ() {
    (2..=15).into_par_iter().for_each(|number| {
        let text =
            std::fs::read_to_string(format!("{}/levels/level{number}.txt", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        let (level, start) = (level(&text), game(&text));
        let (shots, [one, two, three]) = (level.solution().unwrap().1.shots(), level.settings().stars.0);
        assert!(one < two && two < three, "level{number}");
        for (index, slip) in (0..shots.len()).flat_map(|index| [(index, -0.5), (index, 0.5)]) {
            let (mut game, mut shots) = (start.clone(), shots.to_vec());
            shots[index].angle += slip;
            game.play(&shots);
            assert_eq!(game.outcome(), Outcome::Won, "level{number}: {shots:?}");
        }
    });
}

#[test]
fn a_pig_that_goes_after_the_last_shot_is_over_makes_no_false_solution() {
    // The falling box keeps each shot waiting 2 s, and the pig drifts out of bounds in the second wait.
    let text = "birds 2\npig 780 -9000 0 gravity_scale=0 velocity=(60,0)\nwood-box 600 -900000 0\n";
    let solution = solve(&game(text), 300);
    assert_eq!((solution.solved, solution.tries), (false, 300));
}

#[test]
fn the_solver_waits_for_a_pig_to_come_out() {
    // The pig is sunk in rock but for a moment, four seconds in.
    let shots = first_win(
        "birds 1\nledge 800 500 0 size=(200,280)\npig 800 600 0 health=1 path=[(0,-280)] path_speed=70\n",
    );
    assert!(shots[0].wait.unwrap() > 30, "{shots:?}");
}

#[test]
fn the_solver_taps_where_only_the_ability_wins() {
    let shots = first_win(
        "@level bounds=(-100,none,3000,820)\nbirds booster\npig 2400 200 0 body=static radius=60 health=1\n",
    );
    assert!(shots[0].tap.is_some());
}

#[test]
fn a_failure_keeps_to_its_budget_and_names_the_pig_that_nothing_reached() {
    let solution = solve(&game("pig 1200 618 0\npig 600 -9000 0 body=static\n"), 150);
    assert_eq!((solution.solved, solution.tries, solution.unreached), (false, 150, vec![Part::Object(1)]));
    assert_eq!(solution.shortfall.unwrap(), "leaves 1 pig");
}

#[test]
fn the_last_solution_is_tried_first_and_a_cancelled_search_stops() {
    let (trials, cancellation, hint) =
        (Trials::new(&game(HUT)), Cancellation::default(), ["12:1".parse().unwrap()]);
    let mut first = None;
    Solver::new(&trials, 100, &cancellation)
        .solve(&hint, |found| {
            first.get_or_insert(found);
        })
        .block_on();
    assert_eq!(first.map(|first| (first.moves, first.tries)), Some((hint.to_vec(), 1)));
    cancellation.cancel();
    assert_eq!(Solver::new(&trials, 100_000, &cancellation).solve(&[], |_| {}).block_on().tries, 0);
}

#[test]
fn each_kind_of_move_is_solved_with_a_tolerance_in_its_own_unit_at_any_thread_count() {
    for (text, units) in [(PLACING, [false, true, false]), (CUTTING, [false, false, true])] {
        let [one, three] = [1, 3].map(|threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| solve(&game(text), 300))
        });
        assert!(one == three && !one.is_narrow && wins(text, &one.moves), "{one:?}");
        let Tolerance { degrees, pixels, seconds } = one.tolerance;
        assert_eq!([degrees, pixels, seconds].map(|part| part.is_some()), units, "{one:?}");
    }
}

#[test]
fn a_switch_that_opens_the_way_is_followed_across_kinds_of_move() {
    let moves = game(LOCKED).solve_moves(600).unwrap();
    assert!(wins(LOCKED, &moves) && moves.iter().any(|made| made.target() == Some("lever")), "{moves:?}");
    assert_eq!(game(LOCKED).solve(600), None);
}

#[test]
fn two_pieces_are_placed_where_one_is_not_enough() {
    let text = "@level rules=puzzle start=after-moves\n@win any a in left\n@win any b in right\n\
        ledge 200 600 0 id=left sensor=true size=(80,80)\nledge 1000 600 0 id=right sensor=true size=(80,80)\n\
        wood-box 1400 100 0 id=a tray=true\nwood-box 1400 200 0 id=b tray=true\n";
    assert!(wins(text, &game(text).solve_moves(600).unwrap()));
}

#[test]
fn what_a_switch_brings_out_later_is_tapped() {
    let prefabs = r#"(prefabs: {"mole": (extends: "wood-box", on_tap: "remove")})"#;
    let project = crate::Project::in_memory([("prefabs/own.ron", prefabs)]);
    let text = "@level rules=puzzle\ndispenser 600 400 0 spawns=mole\n@when time 1 do spawn dispenser\n@win any mole destroyed";
    let moves = Game::new(&level(text), project.catalog()).unwrap().solve_moves(100).unwrap();
    assert_eq!(moves.iter().map(Move::target).collect::<Vec<_>>(), [Some("mole/1")]);
}

#[test]
fn a_move_that_is_not_needed_makes_a_shortcut_unless_it_earns_a_star() {
    let text = "@level rules=puzzle\n@win all a gone\nwood-box 300 615 0 id=a on_tap=remove\n\
        wood-box 900 615 0 id=b on_tap=remove\n@solution tap:b tap:a\n";
    let warning = |text: &str| shortcut_warning(&level(text), &solve_from(&game(text), 200, "tap:b tap:a"));
    assert!(
        warning(text)
            .unwrap()
            .problem
            .message
            .contains("`tap:a` wins with 1 move, where `@solution` takes 2")
    );
    assert!(warning(&format!("{text}@star all b gone")).is_none());
}

#[test]
fn a_search_with_nothing_left_to_try_ends_and_says_what_is_not_met() {
    let text = "@level rules=puzzle\n@win all a gone text=\"Be rid of it\"\nwood-box 300 615 0 id=a\nwood-box 900 615 0 on_tap=remove";
    let solution = solve(&game(text), MAX_BUDGET);
    assert!(!solution.solved && solution.tries < 500, "{solution:?}");
    assert_eq!(solution.shortfall.unwrap(), "does not meet “Be rid of it”");
}
