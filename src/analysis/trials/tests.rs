use rayon::prelude::*;

use super::*;
use crate::analysis::moves::{Planner, Wildness};
use crate::analysis::{ShotGrid, ShotResult};
use crate::runtime::game::Outcome;
use crate::runtime::geometry::Rng;
use crate::testing::{CUTTING, HUT, LOCKED, PLACING, game};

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
        let trials = Trials::new(&game(text));
        let grid = ShotGrid { angles: "-180:177:3".parse().unwrap(), powers: "0.2:1:0.1".parse().unwrap() };
        let costs = grid.shots().collect::<Vec<_>>().into_par_iter().map(|shot| {
            let trial = trials.trial(&[shot.into()], Until::End, &Cancellation::default()).unwrap();
            let plain = ShotResult::of(trials.first.ready(), shot);
            assert_eq!(
                (trial.unmet.len() as u32, trial.points),
                (plain.pigs_left, plain.score),
                "{shot} at {text}"
            );
            plain.steps - trial.cost
        });
        assert!(costs.sum::<u32>() > 0 || text == lift);
    }
}

#[test]
fn a_long_wait_ends_when_the_work_is_cancelled_and_is_not_remembered() {
    let (trials, cancellation) = (Trials::new(&game("pig 1200 618 0")), Cancellation::default());
    cancellation.cancel();
    for wait in [216_000, 5] {
        assert!(trials.trial(&[format!("30:1@{wait}").parse().unwrap()], Until::Win, &cancellation).is_err());
    }
    assert!(trials.trial(&["30:1@5".parse().unwrap()], Until::Win, &Cancellation::default()).is_ok());
}

#[test]
fn any_plan_ends_as_its_script_does_whatever_was_tried_before() {
    let (cancellation, mut rng) = (&Cancellation::default(), Rng(7));
    let lift = "birds 2\npig 900 300 0 path=[(0,200)] path_speed=90\n@level next_bird=at-hit";
    for text in [PLACING, CUTTING, LOCKED, lift] {
        let trials = &Trials::new(&game(text));
        let wildness = Wildness { usual: 0.2, of_falling_pieces: 0.2 };
        let (planner, mut plan, mut played) =
            (Planner { trials, fixed: 0, wildness, boldness: 1.0, cancellation }, Vec::new(), 0);
        for round in 0..30 {
            let next = if round % 2 == 0 {
                planner.extended(&plan, &mut rng)
            } else {
                planner.varied(&plan, &mut rng)
            };
            plan = next.unwrap_or_default();
            let Ok(trial) = trials.play(&plan, Until::End, cancellation) else { continue };
            assert_eq!(
                Ok(&trial),
                Trials::new(&game(text)).trial(&plan, Until::End, cancellation).as_ref(),
                "{plan:?}"
            );
            let mut whole = game(text);
            whole.play_moves(&plan).unwrap();
            assert_eq!(
                (trial.is_won, trial.score),
                (whole.outcome() == Outcome::Won, whole.score()),
                "{plan:?}"
            );
            played += 1;
        }
        assert!(played > 15, "{text}");
    }
}

#[test]
fn points_are_progress_only_towards_a_goal_that_wants_them() {
    for (goal, share) in [("score 10000", 0.5), ("not score 10000", 0.0)] {
        let mut game = game(&format!("@level rules=puzzle\n@win {goal} for=60\npig 500 300 0 health=1\n"));
        while game.score() == 0 && game.steps() < 120 {
            game.step();
        }
        assert_eq!(
            (game.score(), super::trial::share_of_score(&game, &Goal::of(game.world()))),
            (5000, share)
        );
    }
}
