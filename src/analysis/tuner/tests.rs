use super::*;
use crate::runtime::game::Outcome;
use crate::testing::level;

const TOWER: &str = "# A note\n@level stars=(1,2,3)\nbirds 1\nwood-box  700 615 0 locked=true # kept\npig   700 568 0 body=static health=14 # the target\n@solution 90:0.3\n";

fn tune(text: &str, target: f64, selected: impl Fn(&str) -> bool) -> Tuned {
    let (level, catalog) = (&level(text), &Catalog::built_in());
    let selection =
        &level.objects().filter(|(_, object)| selected(&object.prefab)).map(|(id, _)| id).collect();
    Tuner {
        level,
        catalog,
        selection,
        target,
        population: Population::of(60),
        cancellation: &Cancellation::default(),
    }
    .tune(|_| {})
}

#[test]
fn a_suggestion_reaches_the_target_spares_the_rest_and_updates_the_solution_and_the_stars() {
    let tuned = tune(TOWER, 0.2, |_| false);
    assert!(tuned.is_reached() && !tuned.is_there_already(), "{tuned:?}");
    for suggestion in &tuned.suggestions {
        let text = suggestion.level.to_text();
        assert!(reaches(&suggestion.rating, 0.2) && !text.contains("stars=(1,2,3)"), "{text}");
        assert!(
            ["# A note\n", "wood-box  700 615 0 locked=true # kept\n", "# the target\n"]
                .iter()
                .all(|kept| text.contains(kept)),
            "{text}"
        );
        for slip in [-0.5, 0.0, 0.5] {
            let (mut game, mut shots) =
                (crate::testing::game(&text), suggestion.level.solution().unwrap().1.shots().to_vec());
            shots[0].angle += slip;
            game.play(&shots);
            assert_eq!(game.outcome(), Outcome::Won, "{text}");
        }
    }
}

#[test]
fn a_level_that_is_there_gets_no_suggestion_and_one_that_cannot_get_there_says_so() {
    let there = tune("pig 500 618 0\n", 0.0, |_| false);
    assert!(there.is_reached() && there.suggestions.is_empty());
    assert!(!tune("birds 1\npig 500 -9000 0 body=static\n", 0.5, |_| false).is_reached());
}

#[test]
fn with_a_selection_only_that_is_changed() {
    let text = "birds 1\npig 500 618 0 body=static health=30\n";
    let tuned = tune(text, 0.0, |prefab| prefab == "pig");
    assert!(!tuned.suggestions.is_empty());
    assert!(
        tuned.suggestions.iter().all(|suggestion| suggestion.level.to_text().starts_with("birds 1\npig "))
    );
}
