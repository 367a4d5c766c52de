use pollster::FutureExt as _;

use super::*;
use crate::analysis::Names;
use crate::runtime::game::Outcome;
use crate::runtime::level::Placement;
use crate::runtime::prefab::Catalog;
use crate::testing::{CUTTING, HUT, LOCKED, PLACING, game, level};

fn rate(text: &str, players: usize) -> Rating {
    Rating::of(&Trials::new(&game(text)), Population::of(players), &Cancellation::default()).block_on()
}

fn rate_with_retries(text: &str, players: usize) -> Rating {
    Rating::with_retries(&Trials::new(&game(text)), Population::of(players), &Cancellation::default(), |_| {})
        .block_on()
}

/// Its sentences, and then its approaches.
fn told(text: &str, rating: &Rating) -> String {
    let level = &level(text);
    let names = Names {
        level,
        placement: &Placement::new(level, &Catalog::built_in()),
        lines: &level.line_numbers(),
    };
    let approaches = rating.reasons.approaches.iter().map(|approach| approach.words(names));
    rating
        .sentences(names)
        .into_iter()
        .map(|(words, _)| words)
        .chain(approaches)
        .collect::<Vec<_>>()
        .join("\n")
}

/// A pig far behind a wall with a gap.
fn behind_a_gap(birds: u32, health: f64, gap: u32, dots: f64) -> f64 {
    let wall = |y: i32| format!("ledge 1000 {y} 0 size=(20,2000)\n");
    let (above, below) = (wall(-700 - gap as i32 / 2), wall(1300 + gap as i32 / 2));
    let text = format!(
        "@level aim_preview={dots} ground=none\nbirds {birds}\n{above}{below}pig 1045 300 0 body=static health={health}\n"
    );
    rate(&text, 120).difficulty.value
}

#[test]
fn one_more_bird_a_weaker_pig_a_wider_gap_or_longer_dots_make_a_level_easier() {
    let plain = behind_a_gap(1, 5.0, 50, 0.2);
    let eased = [
        behind_a_gap(2, 5.0, 50, 0.2),
        behind_a_gap(1, 1.0, 50, 0.2),
        behind_a_gap(1, 5.0, 120, 0.2),
        behind_a_gap(1, 5.0, 50, 5.0),
    ];
    assert!(
        (0.3..1.0).contains(&plain) && eased.iter().all(|difficulty| *difficulty < plain),
        "{plain} {eased:?}"
    );
}

#[test]
fn players_wait_for_slow_movers_use_abilities_and_use_every_bird() {
    let gate = "birds 1\nledge 700 480 0 size=(300,20)\nledge 840 565 0 size=(20,150)\npig 680 618\n\
                stone-post 535 565 0 size=(20,150) health=none path=[(0,-150)] path_speed=5\n";
    let far_pig =
        "birds 1\n@level bounds=(-100,none,4000,820)\npig 3500 500 0 path=[(-2900,0)] path_speed=120\n";
    let roofed = "birds bomber\nledge 700 560 0 size=(160,160)\npig 700 600 0 body=static health=1\n";
    for text in [gate, far_pig, roofed, "birds 12\npig 500 618 0 body=static health=90\n"] {
        assert!(rate(text, 24).difficulty.value < 0.25, "{text}");
    }
}

#[test]
fn the_rating_is_the_same_on_any_number_of_threads_and_in_any_line_order() {
    let [one, three] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| rate(HUT, 20))
    });
    assert_eq!(one, three);
    let pigs = ["pig 1200 300 0 body=static health=5\n", "pig 900 100 0 body=static\n"];
    let [forwards, backwards] = [[0, 1], [1, 0]]
        .map(|order| rate(&format!("birds 2\n{}", order.map(|pig| pigs[pig]).concat()), 60).difficulty);
    assert!(
        forwards == backwards && forwards.low < forwards.value && forwards.value < forwards.high,
        "{forwards:?}"
    );
}

#[test]
fn the_interval_is_wilsons() {
    assert_eq!(Estimate::of(0.5, 600.0), Estimate { value: 0.5, low: 0.46, high: 0.54 });
    assert_eq!(Estimate::of(0.0, 20.0), Estimate { value: 0.0, low: 0.0, high: 0.161 });
    assert!(!Estimate::of(0.5, 600.0).differs_from(Estimate::of(0.57, 600.0)));
    assert!(Estimate::of(0.5, 600.0).differs_from(Estimate::of(0.59, 600.0)));
}

#[test]
fn a_pig_out_of_reach_is_told_from_one_that_is_too_tough() {
    let cause = |pig: &str| rate(&format!("birds 2\npig {pig} body=static\n"), 16).reasons.fates[0].trouble;
    let expected = [Some(Trouble::Unreachable), Some(Trouble::TooTough), None];
    assert_eq!(["600 -9000 0", "500 600 0 health=50", "500 600 0"].map(cause), expected);
}

#[test]
fn the_birds_add_up_and_each_approach_replays_to_a_win() {
    let text = "birds 2\npig 1100 618 0 health=9\n";
    let rating = rate(text, 48);
    assert!((rating.wins_by_birds.iter().sum::<f64>() + rating.difficulty.value - 1.0).abs() < 0.002);
    assert!(
        (rating.with_birds(1) - rate(&text.replace("birds 2", "birds 1"), 48).difficulty.value).abs() < 0.002
    );
    assert!(rating.with_spare_bird <= rating.difficulty.value && !rating.reasons.approaches.is_empty());
    for approach in &rating.reasons.approaches {
        let mut game = game(text);
        game.play(&approach.moves.iter().map(|shot| shot.to_string().parse().unwrap()).collect::<Vec<_>>());
        assert_eq!(game.outcome(), Outcome::Won, "{approach:?}");
    }
    assert!(rating.star_scores(None).is_some_and(|[one, two, three]| one < two && two < three));
}

#[test]
fn players_of_each_kind_of_move_do_better_with_each_try_on_any_number_of_threads() {
    for (text, opening) in
        [(PLACING, "Placing the shelf below the ball"), (CUTTING, "Cutting the rope “string”")]
    {
        let [one, three] = [1, 3].map(|threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| rate_with_retries(text, 30))
        });
        let curve = one.won_by_attempt.unwrap().0;
        assert!(one == three && curve.is_sorted() && 0.0 < curve[0] && curve[0] < curve[9], "{curve:?}");
        assert_eq!(curve[0], rounded(1.0 - one.difficulty.value));
        let told = told(text, &one);
        assert!(told.contains("lose with “It fell”") && told.contains(opening), "{told}");
        for approach in &one.reasons.approaches {
            let mut game = game(text);
            assert!(
                game.play_moves(&approach.moves).is_ok() && game.outcome() == Outcome::Won,
                "{approach:?}"
            );
        }
    }
}

#[test]
fn a_wider_target_is_easier_to_place_for_and_to_time() {
    for (text, size, wider) in [(PLACING, "(200,160)", "(600,440)"), (CUTTING, "(240,30)", "(1200,30)")] {
        assert!(
            rate(&text.replace(size, wider), 60).difficulty.value < rate(text, 60).difficulty.value,
            "{text}"
        );
    }
}

#[test]
fn players_try_the_switch_that_opens_the_way() {
    let rating = rate(LOCKED, 24);
    assert!(
        rating.difficulty.value < 0.7 && told(LOCKED, &rating).contains("Tapping the lever"),
        "{rating:?}"
    );
}

#[test]
fn what_cannot_be_hurt_is_never_not_hit_hard_enough() {
    let apple = "birds 1\nwood-box 500 615 0 id=apple health=none density=500\nledge 1200 100 0 id=basket\n";
    for (goal, words) in [
        ("all apple gone", "the apple is reached, but stays in the level"),
        ("all apple in basket", "the apple stays where it is"),
        ("no apple touches ground", "do not meet “Keep the apple off the ground”"),
    ] {
        let text = format!("{apple}@win {goal} for=2\n");
        let told = told(&text, &rate(&text, 8));
        assert!(told.contains(words) && !told.contains("hard enough"), "{told}");
    }
}

#[test]
fn testers_narrow_the_range_and_taps_have_none_without_them() {
    let width = |range: PeopleRange| range.high - range.low;
    let range =
        |difficulty, band, played, lost| PeopleRange::of(difficulty, band, FirstTries { played, lost });
    for band in [Band::SHOTS, Band::PLACING] {
        for difficulty in [0.0, 0.3, 1.0] {
            let alone = range(difficulty, Some(band), 0, 0).unwrap();
            assert!(alone.low <= difficulty && difficulty <= alone.high);
        }
    }
    let [alone, few, many] =
        [0, 5, 100].map(|played| range(0.6, Some(Band::SHOTS), played, played * 2 / 5).unwrap());
    assert!(width(many) < width(few) && width(few) < width(alone) && many.low < 0.4 && 0.4 < many.high);
    // Enough testers outweigh the players.
    assert!(range(0.0, Some(Band::SHOTS), 40, 36).unwrap().low > 0.8);
    assert!(rate(CUTTING, 1).people(FirstTries::default()).is_none());
    assert_eq!(range(0.5, None, 8, 4).map(|range| [range.low, range.high]), Some([0.3, 0.7]));
}

#[test]
fn the_curve_is_said_by_the_try_at_which_half_have_won() {
    let words = |tries: &[Option<usize>]| WonByAttempt::of(tries).words("players");
    assert_eq!(words(&[Some(1), Some(4), Some(6), None]), "most players win within 4 tries");
    assert_eq!(words(&[Some(2), Some(11), None, None]), "only 25% of players win within 10 tries");
}

#[test]
fn a_level_with_no_score_gets_stars_for_its_time_and_they_are_earned() {
    let (rating, mut level) = (rate(PLACING, 30), level(PLACING));
    rating.stars(&level, None).unwrap().apply(&mut level);
    assert!(rating.stars(&level, None).is_none() && level.to_text().matches("@star not time").count() == 3);
    let mut game = game(&level.to_text());
    game.play_moves(&rating.reasons.approaches[0].moves).unwrap();
    assert!(game.stars() >= Some(1));
}

#[test]
fn a_win_that_needs_no_bird_is_kept_with_one_bird_fewer() {
    let rating = rate("birds 1\npig 600 -9000 0 body=static on_tap=remove\n", 12);
    assert!(rating.difficulty.value < 0.5 && rating.with_birds(0) < 0.9, "{rating:?}");
}
