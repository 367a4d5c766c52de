use rayon::prelude::*;

use super::trial::Until;
use super::*;
use crate::runtime::game::{Game, Outcome};
use crate::runtime::prefab::Catalog;
use crate::testing::{HUT, game, level};

const PIG: &str = "pig 1200 618 0\n";

fn review(text: &str) -> Review {
    let (level, catalog) = (level(text), Catalog::built_in());
    Review::of(&level, &catalog, level.check(&catalog), &Cancellation::default())
}

fn solve(game: &Game, budget: usize) -> Solution {
    Solver::new(game, budget, &Cancellation::default()).solve(&[], |_| {})
}

#[test]
fn each_kind_of_problem_is_found_and_nothing_else() {
    for (text, expected) in [
        ("", &[][..]),
        ("wood-box 600 615 0 body=static\nwood-box 646 615 0", &["overlap"]),
        ("wood-box 600 615 0 body=static\nwood-box 640 630 0 body=static", &[]),
        ("wood-box 600 618 0", &["underground"]),
        ("wood-box 1500 615 0", &["out-of-bounds"]),
        ("stone-post 600 90 0 body=static\nglass-plank 660 30 0", &["breaks"]),
        ("wood-box 600 560 0", &["floating"]),
        ("wood-box 600 560 0 moves=true", &[]),
        (
            &(0..9).map(|index| format!("wood-box {} 613 0\n", 400 + 60 * index)).collect::<String>(),
            &["floating"],
        ),
        ("wheel 600 300 0 id=a moves=true\n@joint hinge a world 600 300 motor=5000", &["too-fast"]),
        ("wood-box 600 560 0 id=a\n@joint weld a world", &[]),
        ("wood-post 600 590 0 body=static\nwood-plank 660 530 0", &["falls"]),
        ("stone-post 250 590 0", &["blocked-slingshot"]),
        ("pig 600 300 0 health=none body=static", &["indestructible-pig"]),
        ("pig 600 618 0 health=none", &[]),
        ("birds 0", &["no-birds"]),
        ("@level sling_pull=500", &["long-pull"]),
        ("@solution 90:0.3", &["stale-solution"]),
    ] {
        let codes: Vec<_> = review(&format!("{PIG}{text}"))
            .diagnostics
            .iter()
            .map(|diagnostic| diagnostic.problem.code())
            .collect();
        assert_eq!(codes, expected, "{text}");
    }
    assert_eq!(review("").diagnostics[0].problem.code(), "no-pigs");
    let drop = review("pig 600 100 0").diagnostics;
    assert!(drop[0].problem.code() == "wins-itself" && drop[1].ghosts[0].1.position.y > 600.0);
}

#[test]
fn a_long_wait_ends_when_the_work_is_cancelled() {
    let (mut game, cancellation) = (game(PIG), Cancellation::default());
    cancellation.cancel();
    let shot = "30:1@216000".parse().unwrap();
    assert_eq!(Trial::of(&game, shot, Until::Win, &cancellation).cost, 0);
    trial::take_turn(&mut game, shot, &cancellation);
    assert_eq!(game.steps(), 1);
}

#[test]
fn a_chase_warns_of_what_is_solid_where_the_bug_starts() {
    let codes = |extra: &str| {
        let diagnostics = review(&(include_str!("../../templates/chase.txt").to_owned() + extra)).diagnostics;
        diagnostics
            .iter()
            .map(|diagnostic| diagnostic.problem.code())
            .filter(|code| *code != "overlap")
            .collect::<Vec<_>>()
    };
    assert_eq!(codes("hedge 640 360 0\n"), ["blocked-start"]);
    assert_eq!(codes("berry 640 360 0\n"), [""; 0]);
}

#[test]
fn a_trial_cut_short_gives_the_verdict_of_the_plain_run_on_whole_grids() {
    let behind =
        "@level sling=(640,520)\nbirds heavy\npig 200 618 0\nwood-post 300 590 0\nglass-box 1100 615 0\n";
    let lift = "pig 900 300 0 body=static\nstone-plank 700 500 0 body=kinematic velocity=(0,-30)\n";
    let shelf = "glass-plank 700 300 0 size=(900,20) body=static health=1\npig 270 268 0\n";
    let crates = "explosive 800 615 0 body=static\nexplosive 900 615 0\npig 990 618 0\n";
    let tuned = [
        "grace=3 turn_limit=4 damage_by=relative-speed hit_speed=0",
        "next_bird=at-hit turn_limit=8 damage_by=momentum",
    ];
    let [graced, early] = tuned.map(|rules| format!("@level {rules}\n{behind}birds 2\n"));
    for text in [HUT, behind, lift, shelf, crates, &graced, &early] {
        let mut ready = game(text);
        ready_to_shoot(&mut ready, &Cancellation::default());
        let grid = ShotGrid { angles: "-180:177:3".parse().unwrap(), powers: "0.2:1:0.1".parse().unwrap() };
        let costs = grid.shots().collect::<Vec<_>>().into_par_iter().map(|shot| {
            let (trial, plain) =
                (Trial::of(&ready, shot, Until::End, &Cancellation::default()), ShotResult::of(&ready, shot));
            assert_eq!((trial.pigs_left, trial.score), (plain.pigs_left, plain.score), "{shot} at {text}");
            plain.steps - trial.cost
        });
        assert!(costs.sum::<u32>() > 0 || text == lift);
    }
}

#[test]
fn the_hut_falls_to_one_forgiving_bird_at_any_thread_count() {
    let start = game(HUT);
    let [one, three] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| solve(&start, 2000))
    });
    assert!(one == three && one.solved && one.shots.len() == 1 && one.tolerance_deg >= 0.5, "{one:?}");
    for off in [-one.tolerance_deg, 0.0, one.tolerance_deg] {
        let mut game = start.clone();
        game.play(&[format!("{}:{}", one.shots[0].angle + off, one.shots[0].power).parse().unwrap()]);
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
        assert!(solution.solved && solution.shots.len() <= birds, "{idea}: {solution:?}");
    }
}

#[test]
fn a_failure_keeps_to_its_budget_and_names_the_pig_that_nothing_reached() {
    let text = format!("{PIG}pig 600 -9000 0 body=static\n");
    let solution = solve(&game(&text), 150);
    let level = level(&text);
    let lines: Vec<_> = solution.unreached.iter().map(|id| level.line_numbers().of(*id)).collect();
    assert_eq!((solution.solved, solution.shots_tried, solution.pigs_left, lines), (false, 150, 1, vec![2]));
}

#[test]
fn the_last_solution_is_tried_first_and_a_cancelled_search_stops() {
    let (start, cancellation, hint) = (game(HUT), Cancellation::default(), ["12:1".parse().unwrap()]);
    let mut first = None;
    Solver::new(&start, 100, &cancellation).solve(&hint, |found| {
        first.get_or_insert(found);
    });
    assert_eq!(first.map(|first| (first.shots, first.shots_tried)), Some((hint.to_vec(), 1)));
    cancellation.cancel();
    assert_eq!(Solver::new(&start, 100_000, &cancellation).solve(&[], |_| {}).shots_tried, 0);
}

#[test]
fn a_level_that_wins_itself_late_is_found_out() {
    let text = "belt 900 500 0 size=(400,22) belt=10\npig 800 467 0 moves=true upright=true\nhazard 1200 600 0 size=(200,80)\n";
    assert!(
        review(text).diagnostics[0]
            .problem
            .message
            .starts_with("the level wins itself with no shot, after 3")
    );
}

#[test]
fn a_forgiving_win_is_preferred_to_a_narrow_one_with_fewer_birds() {
    // One bird does enough only if it strikes dead centre.
    let text = |birds: u32| format!("birds {birds}\npig 600 300 0 body=static radius=3 health=7.2\n");
    let [one, two] = [1, 2].map(|birds| solve(&game(&text(birds)), 1200));
    assert!(one.is_narrow(), "{one:?}");
    assert!(
        !two.is_narrow()
            && two.shots.len() == 2
            && two.narrower.as_ref().is_some_and(|shots| shots.len() == 1),
        "{two:?}"
    );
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
        for (index, slip) in (0..shots.len()).flat_map(|index| [(index, -FORGIVING), (index, FORGIVING)]) {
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
    assert_eq!((solution.solved, solution.shots_tried), (false, 300));
}

fn first_win(text: &str) -> Vec<crate::runtime::level::Shot> {
    let solution = Solver::new(&crate::testing::game(text), DEFAULT_BUDGET, &Cancellation::default())
        .first_win_only()
        .solve(&[], |_| {});
    assert!(solution.solved);
    solution.shots.iter().map(|shot| shot.to_string().parse().unwrap()).collect()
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
fn a_stack_past_what_is_sure_to_hold_gets_a_warning_with_its_ratio() {
    let warnings = |objects: &str| {
        let diagnostics = review(&format!("{PIG}wood-box 640 630 0 size=(20,20)\n{objects}")).diagnostics;
        let problems = diagnostics.into_iter().map(|diagnostic| diagnostic.problem);
        problems
            .filter(|problem| problem.code() == "mass-ratio")
            .map(|problem| problem.message)
            .collect::<Vec<_>>()
    };
    let block =
        |x: u32, y: u32, density: u32| format!("stone-box {x} {y} 0 size=(200,200) density={density}\n");
    assert!(warnings(&block(640, 520, 50))[0].contains("on line 3 at a mass ratio of 5000 to 1"));
    assert_eq!(warnings(&format!("wood-box 640 595 0\n{}", block(640, 470, 20))).len(), 1);
    assert!(warnings(&block(640, 520, 10)).is_empty() && warnings(&block(750, 540, 50)).is_empty());
}

#[test]
fn the_warning_of_a_mass_ratio_counts_the_whole_pile_and_all_that_share_it() {
    let warnings = |boxes: &[i32], slabs: i32, [width, height]: [i32; 2]| {
        let boxes = boxes.iter().map(|x| format!("wood-box {x} 630 0 size=(20,20)\n"));
        let heights = (0..slabs).map(|index| 620 - height / 2 - height * index);
        let pile = heights.map(|y| format!("wood-box 640 {y} 0 size=({width},{height})\n"));
        let diagnostics = review(&format!("{PIG}{}", boxes.chain(pile).collect::<String>())).diagnostics;
        let problems = diagnostics.into_iter().map(|diagnostic| diagnostic.problem);
        problems
            .filter(|problem| problem.code() == "mass-ratio")
            .map(|problem| problem.message)
            .collect::<Vec<_>>()
    };
    assert!(warnings(&[640], 22, [480, 40])[0].contains("and the pile on it at a mass ratio of 1056 to 1"));
    assert!(warnings(&[640], 6, [480, 40]).is_empty() && warnings(&[540, 740], 22, [480, 40]).is_empty());
    let tower = warnings(&[640], 120, [40, 10]);
    assert!(tower.len() == 1 && tower[0].contains("120 to 1, and may give way; up to 100 to 1"), "{tower:?}");
}
