use std::collections::BTreeSet;

use pollster::FutureExt as _;

use super::*;
use crate::analysis::{Cancellation, Population, Review, Trials};
use crate::runtime::game::Outcome;
use crate::runtime::prefab::Catalog;
use crate::testing::{CATCHING, game, level};

/// With fewer, chance alone moves a figure by more than the tolerance.
const PLAYERS: usize = 120;
/// A variation takes many ratings, and has twice the tolerance.
const FEW_PLAYERS: usize = 60;
const TOWER: &str = "# A note\n@level stars=(1,2,3)\nbirds 1\nwood-box  700 615 0 locked=true # kept\npig   700 568 0 body=static health=14 # the target\n@solution 90:0.3\n";

fn rating(text: &str, tries: usize) -> Rating {
    rating_by(PLAYERS, text, tries)
}

fn rating_by(players: usize, text: &str, tries: usize) -> Rating {
    Rating::with_tries(
        &Trials::new(&game(text)),
        Population::of(players),
        tries,
        &Cancellation::default(),
        |_| {},
    )
    .block_on()
}

fn tune_selected(text: &str, target: Target, selected: impl Fn(&str) -> bool) -> Tuned {
    let (level, catalog, cancellation) = (&level(text), &Catalog::built_in(), &Cancellation::default());
    let selection: &BTreeSet<_> =
        &level.objects().filter(|(_, object)| selected(&object.prefab)).map(|(id, _)| id).collect();
    let tuner = Tuner {
        level,
        catalog,
        selection,
        target,
        wanted: 2,
        population: Population::of(PLAYERS),
        cancellation,
    };
    tuner.tune(rating(text, target.tries), |_| {}).block_on()
}

fn tune(text: &str, losing: f64) -> Tuned {
    tune_selected(text, Target::difficulty(losing), |_| false)
}

fn texts(tuned: &Tuned) -> Vec<String> {
    assert!(!tuned.suggestions.is_empty(), "{tuned:?}");
    tuned.suggestions.iter().map(|suggestion| suggestion.level.to_text()).collect()
}

#[test]
fn a_suggestion_reaches_the_target_spares_the_rest_and_updates_the_solution_and_the_stars() {
    let tuned = tune(TOWER, 0.2);
    assert!(tuned.is_reached() && !tuned.is_there_already(), "{tuned:?}");
    for (suggestion, text) in tuned.suggestions.iter().zip(texts(&tuned)) {
        assert!(
            (rating(&text, 1).difficulty.value - 0.2).abs() <= TOLERANCE + 1e-9
                && !text.contains("stars=(1,2,3)"),
            "{text}"
        );
        let kept = ["# A note\n", "wood-box  700 615 0 locked=true # kept\n", "# the target\n"];
        assert!(kept.iter().all(|kept| text.contains(kept)), "{text}");
        for slip in [-0.5, 0.0, 0.5] {
            let (mut game, mut shots) = (game(&text), suggestion.level.stored_solution().to_vec());
            shots[0].angle += slip;
            game.play(&shots);
            assert_eq!(game.outcome(), Outcome::Won, "{text}");
        }
    }
}

#[test]
fn a_level_that_is_there_gets_no_suggestion_and_one_that_cannot_get_there_says_so() {
    let there = tune("pig 500 618 0\n", 0.0);
    assert!(there.is_reached() && there.suggestions.is_empty());
    assert!(!tune("birds 1\npig 500 -9000 0 body=static\n", 0.5).is_reached());
}

#[test]
fn with_a_selection_only_that_is_changed() {
    let text = "birds 1\npig 500 618 0 body=static health=30\nwood-box 900 615 0\n";
    for text in texts(&tune_selected(text, Target::difficulty(0.0), |prefab| prefab == "pig")) {
        assert!(text.starts_with("birds 1\npig ") && text.ends_with("\nwood-box 900 615 0\n"), "{text}");
    }
}

#[test]
fn with_ranges_only_those_change_for_a_difficulty_or_a_number_of_tries() {
    for target in [Target::difficulty(0.7), Target::tries(2)] {
        let tuned = tune_selected(CATCHING, target, |_| false);
        assert!(tuned.is_reached() && !tuned.is_there_already(), "{tuned:?}");
        for (suggestion, text) in tuned.suggestions.iter().zip(texts(&tuned)) {
            let changed: Vec<_> =
                text.lines().zip(CATCHING.lines()).filter(|(new, old)| new != old).collect();
            assert!(
                changed.iter().all(|(new, _)| new.starts_with("basket") || new.contains("id=chute")),
                "{text}"
            );
            assert!(
                suggestion.words.contains("basket") || suggestion.words.contains("chute"),
                "{}",
                suggestion.words
            );
            assert!(target.is_reached_by(rating(&text, 10).losing_after(target.tries)), "{text}");
        }
    }
}

#[test]
fn what_a_player_can_see_comes_before_health_and_what_a_rule_guards_keeps_its_own() {
    for text in texts(&tune("birds 1\npig 500 618 0 body=static health=12\n", 0.04)) {
        assert!(text.contains("health=12"), "{text}");
    }
    let guarded =
        "birds 1\npig 500 618 0 body=static health=90 id=boss\n@when any boss destroyed do say \"Done\"\n";
    assert!(tune(guarded, 0.04).suggestions.is_empty());
    assert!(tune(&guarded.replace("any boss destroyed", "time 1"), 0.04).is_reached());
}

#[test]
fn a_way_round_the_button_that_most_wins_go_by_is_not_offered() {
    // Far enough to the left, the pig stands outside the box that the lever takes away.
    let far = crate::testing::LOCKED.replace("700 600", "1000 630").replace("700 560", "1000 560");
    let text = format!("{}@vary pig x 400 500\n", far.replace("health=1", "health=1 radius=10"));
    assert!(!tune(&text, 0.04).is_there_already());
    assert!(tune(&text, 0.04).suggestions.is_empty());
    assert!(tune(&text.replace("@when any lever tapped do destroy cover\n", ""), 0.04).is_reached());
}

fn vary(text: &str, count: usize, span: [f64; 2]) -> Variations {
    let (level, catalog, cancellation) = (&level(text), &Catalog::built_in(), &Cancellation::default());
    let population = Population::of(FEW_PLAYERS);
    Varier { level, title: "Catch", catalog, count, span, seed: 0, population, cancellation }
        .vary(&rating_by(FEW_PLAYERS, text, 1), |_| {})
        .block_on()
}

#[test]
fn variations_rise_have_no_problem_and_are_each_won_in_their_own_way() {
    let (made, catalog) = (vary(CATCHING, 3, [0.3, 0.8]), Catalog::built_in());
    assert!(made.is_reached() && made.shortfall().is_none() && made.shares_a_win == [false; 3], "{made:?}");
    let levels: Vec<_> = (1..).zip(made.found()).map(|(number, variant)| variant.numbered(number)).collect();
    for (index, (level, target)) in levels.iter().zip(made.targets()).enumerate() {
        let text = level.to_text();
        assert!(text.contains(&format!("title=\"Catch {}\"", index + 1)), "{text}");
        assert!(
            (rating_by(FEW_PLAYERS, &text, 1).difficulty.value - target).abs() <= 2.0 * TOLERANCE,
            "{text}"
        );
        assert_eq!(
            Review::of(level, &catalog, level.check(&catalog), &Cancellation::default()).diagnostics,
            []
        );
        let wins =
            |other: &Level| Trials::new(&game(&text)).wins(other.stored_moves(), &Cancellation::default());
        let neighbours = levels.iter().enumerate().filter(|(other, _)| other.abs_diff(index) == 1);
        assert!(wins(level) && !neighbours.into_iter().any(|(_, other)| wins(other)), "{text}");
    }
}

#[test]
fn ranges_that_cannot_give_the_span_give_their_best_and_say_what_they_can() {
    let narrow = vary("birds 2\npig 500 618 0\n@vary pig x 450 550\n", 3, [0.0, 0.9]);
    assert!(!narrow.is_reached() && narrow.found().count() == 3, "{narrow:?}");
    assert!(
        narrow.shortfall().unwrap().starts_with("The ranges give difficulties from about 0.0"),
        "{narrow:?}"
    );
    assert!(narrow.found().all(|variant| variant.level.to_text().contains("stars=(")));

    let floating = vary("pig 500 618 0\n@vary pig y 100 300\n", 2, [0.1, 0.5]);
    let words = floating.shortfall().unwrap();
    assert!(floating.found().count() == 0 && words.contains("have the problem `f"), "{words}");
}

#[test]
fn a_problem_of_the_level_itself_is_named_with_its_line() {
    let twice = vary("pig 500 618 0 id=a\n@vary a width 30 40\n@vary pig width 50 60\n", 2, [0.1, 0.5]);
    let words = "No level was found. The level itself has the problem `repeated` on line 2. Fix that first.";
    assert_eq!(twice.shortfall().unwrap(), words);
}

#[test]
fn the_level_as_it_is_can_be_one_of_its_variations() {
    assert_eq!(vary("birds 2\npig 500 618 0\n@vary level birds 2 3\n", 2, [0.0, 0.0]).found().count(), 2);
}
