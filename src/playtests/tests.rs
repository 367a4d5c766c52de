use std::path::Path;
use std::sync::Arc;

use pollster::FutureExt as _;

use super::fit::Sample;
use super::*;
use crate::analysis::Cancellation;
use crate::playback::Renames;
use crate::playback::playtest::{Ending, Opinion, Results, Vote};
use crate::runtime::prefab::Catalog;
use crate::testing::{game, level, scripted_results};

const LEVEL: &str = "birds 2\n@solution 80:0.2 30:0.8\npig 1050 560 0 radius=80 body=static health=1\n";
const WIN: &str = "30:0.8";
const LOSS: &str = "80:0.2 80:0.2";

fn results(tester: &str, tries: &[&str]) -> Results {
    scripted_results(tester, &tries.iter().map(|shots| ("a", LEVEL, *shots)).collect::<Vec<_>>())
}

fn report(files: Vec<Results>, key: &str, text: &str, runs: &mut Runs) -> PlaytestReport {
    let mut pool = Pool::default();
    for file in files {
        pool.add(Results::parse(file.to_text().as_bytes()).unwrap(), Path::new("file"));
    }
    let (levels, catalog) = ([(key.into(), Some(level(text)))], Catalog::built_in());
    let current = CurrentLevels { levels: &levels, renames: &Renames::default(), catalog: &catalog };
    PlaytestReport::of(&pool, &current, runs, &Cancellation::default(), |_| {}).block_on().unwrap()
}

#[test]
fn each_attempt_counts_once_and_the_later_file_has_the_last_word() {
    let (early, mut late) = (results("one", &[LOSS]), results("one", &[LOSS, "80:0.2", "80:0.2 30:0.8"]));
    let opinion = |vote| Opinion {
        level: early.attempts[0].label.level.clone(),
        vote: Some(vote),
        comment: "Hm".into(),
    };
    (late.tester.revision, late.tester.opinions) = (2, vec![opinion(Vote::Right), opinion(Vote::TooHard)]);
    let files = vec![late.clone(), early, late, results("two", &[WIN, LOSS]), results("three", &[LOSS])];
    let report = report(files, "a", LEVEL, &mut Runs::new());
    let figures = &report.levels[0].figures;
    assert_eq!((figures.testers, figures.attempts, figures.winners, figures.gave_up), (3, 6, 2, 1));
    assert_eq!(
        (figures.first_try_win_rate, figures.tries_to_win, figures.seconds_to_win),
        (Some(0.333), Some(2.0), Some(20.0))
    );
    assert_eq!((figures.right, figures.too_hard, figures.unintended_wins), (0, 1, 1));
    let first = &report.levels[0].attempts[..3];
    assert_eq!(
        first.iter().map(|checked| checked.attempt.outcome).collect::<Vec<_>>(),
        [Ending::Lost, Ending::Abandoned, Ending::Won]
    );
    assert_eq!(first[0].run.as_ref().unwrap().trails.len(), 2);
}

#[test]
fn an_outcome_is_never_taken_on_trust() {
    let mut forged = results("one", &[LOSS, WIN, WIN, WIN]);
    forged.attempts[0].outcome = Ending::Won;
    forged.attempts[1].score += 1;
    forged.attempts[2].shots = vec!["1:1".into()];
    let report = report(vec![forged], "a", LEVEL, &mut Runs::new());
    assert_eq!((report.levels[0].figures.attempts, report.levels[0].figures.left_out), (1, 3));
    assert!(
        report.left_out[0].1.contains("says that it was won")
            && report.left_out[0].1.contains("replays as lost")
    );
}

#[test]
fn attempts_at_an_older_version_are_kept_apart_and_can_be_tried_again() {
    let (files, changed) = (vec![results("one", &[LOSS, WIN])], LEVEL.replace("radius=80", "radius=90"));
    let older = &report(files.clone(), "a", &changed, &mut Runs::new()).levels[0];
    assert_eq!(older.figures, Figures { older_attempts: 2, ..Figures::default() });
    let attempts: Vec<_> = older.attempts.iter().map(|checked| checked.attempt.clone()).collect();
    let again = |text: &str| wins_again(&game(text), &attempts, &Cancellation::default(), |_| {}).block_on();
    assert_eq!(
        [again(&changed), again(&LEVEL.replace("1050 560", "1050 -900"))],
        [[false, true], [false, false]]
    );

    assert_eq!(report(files.clone(), "renamed", LEVEL, &mut Runs::new()).levels[0].figures.attempts, 2);
    assert!(report(files, "other", &changed, &mut Runs::new()).left_out[0].1.contains("no such level"));
}

#[test]
fn no_comment_is_lost_to_a_later_file() {
    let file = |revision, comment: &str| {
        let mut file = results("one", &[LOSS]);
        let opinion =
            Opinion { level: file.attempts[0].label.level.clone(), vote: None, comment: comment.into() };
        (file.tester.revision, file.tester.opinions) = (revision, vec![opinion]);
        file
    };
    let files = vec![file(1, "Too"), file(2, "Too dark"), file(2, "Fun"), file(3, ""), file(2, "Fun")];
    let report = report(files, "a", LEVEL, &mut Runs::new());
    assert_eq!(
        report.levels[0].comments.iter().map(|comment| &*comment.text).collect::<Vec<_>>(),
        ["Too dark", "Fun"]
    );
}

#[test]
fn a_win_at_an_older_version_does_not_hide_giving_up() {
    let changed = LEVEL.replace("radius=80", "radius=90");
    let file = scripted_results("one", &[("a", LEVEL, WIN), ("a", &changed, LOSS)]);
    assert_eq!(report(vec![file], "a", &changed, &mut Runs::new()).levels[0].figures.gave_up, 1);
}

#[test]
fn an_attempt_of_the_simulation_before_counts_unless_a_mend_changes_how_it_goes() {
    let mill = format!("{LEVEL}{}", include_str!("../../tests/data/joints/mill.txt"));
    for (text, extra_points, expected) in
        [(LEVEL, 0, [1, 0, 0]), (LEVEL, 1, [0, 0, 1]), (&mill, 1, [0, 1, 0])]
    {
        let mut file = scripted_results("one", &[("a", text, LOSS)]);
        file.attempts[0].label.level.version.replace_range(..1, "3");
        file.attempts[0].score += extra_points;
        let figures = &report(vec![file], "a", text, &mut Runs::new()).levels[0].figures;
        assert_eq!([figures.attempts, figures.older_attempts, figures.left_out], expected);
    }
}

const PUZZLE: &str = "@level rules=puzzle start=after-moves\n@win any sweet touches ground\n\
    wood-box 600 300 0 id=sweet health=none\n@joint rope sweet world anchor_b=(0,-100) id=string cut=true\n\
    ledge 1400 100 0 id=shelf tray=true size=(200,20)\n@solution place:shelf:200:500 cut:string\n";

#[test]
fn attempts_at_a_puzzle_are_checked_drawn_and_tried_again() {
    let tries = ["place:shelf:600:500 cut:string@5", "cut:string@5", "cut:string@5"];
    let mut file = scripted_results("one", &tries.map(|moves| ("a", PUZZLE, moves)));
    file.attempts[2].shots = vec!["cut:string@6".into()];
    let report = report(vec![file], "a", PUZZLE, &mut Runs::new());
    let LevelReport { figures, attempts, .. } = &*report.levels[0];
    assert_eq!((figures.attempts, figures.left_out, figures.tries_to_win), (2, 1, Some(2.0)));
    let words: Vec<_> = report.levels[0].sentences().into_iter().map(|(words, _)| words).collect();
    assert!(words.contains(&"1 win with fewer moves than the stored solution".into()), "{words:?}");

    let [fall, shelf] = &attempts[0].run.as_ref().unwrap().trails[..] else { panic!("not two trails") };
    assert_eq!([fall[0], fall[fall.len() - 1]], [[600, 300], [600, 465]]);
    assert!(shelf.len() == 5 && shelf.contains(&[500, 490]) && shelf.contains(&[700, 510]), "{shelf:?}");

    let attempts: Vec<_> = attempts.iter().map(|checked| checked.attempt.clone()).collect();
    let again = |text: &str| wins_again(&game(text), &attempts, &Cancellation::default(), |_| {}).block_on();
    assert_eq!([again(PUZZLE), again(&PUZZLE.replace("600 300", "900 300"))], [[false, true], [true, true]]);
}

#[test]
fn a_known_run_is_not_replayed() {
    let (files, mut runs) = (vec![results("one", &[WIN])], Runs::new());
    report(files.clone(), "a", LEVEL, &mut runs);
    let known = runs.values().next().unwrap().clone();
    assert!(Arc::ptr_eq(
        report(files, "a", LEVEL, &mut runs).levels[0].attempts[0].run.as_ref().unwrap(),
        &known
    ));
}

#[test]
fn a_fit_finds_the_skill_of_the_testers_and_is_judged_on_levels_left_out() {
    let sample = |top: f64, people| Sample {
        rated: [0.0, 0.1, 0.2, 0.3, 0.4].map(|less| top - less),
        people,
        testers: 8.0,
    };
    let fit = Fit::to(&[sample(0.9, 0.8), sample(0.7, 0.6), sample(0.6, 0.5), sample(0.5, 0.4)], 1.0);
    assert!(fit.skill == 0.5 && (fit.errors[0] - 0.1).abs() < 1e-9 && fit.errors[1] < 1e-9, "{fit:?}");
    // Testers who disagree with each other gain nothing from a fit.
    let fit = Fit::to(&[sample(0.9, 0.8), sample(0.9, 0.6), sample(0.6, 0.5), sample(0.6, 0.3)], 1.0);
    assert!(fit.skill == 1.0 && fit.errors[1] > fit.errors[0], "{fit:?}");
    assert!(Fit::refusal(3).is_some() && Fit::refusal(4).is_none());
}
