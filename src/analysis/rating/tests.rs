use super::*;
use crate::runtime::game::Outcome;
use crate::testing::{HUT, game};

fn rate(text: &str, players: usize) -> Rating {
    let cancellation = Cancellation::default();
    Rating::of(&Turn::first(&game(text), &cancellation), Population::of(players), &cancellation)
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
    let cause = |pig: &str| rate(&format!("birds 2\npig {pig} body=static\n"), 16).pigs[0].cause;
    let expected = [Some(SurvivalCause::Unreachable), Some(SurvivalCause::TooTough), None];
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
    assert!(rating.with_spare_bird <= rating.difficulty.value && !rating.approaches.is_empty());
    for approach in &rating.approaches {
        let mut game = game(text);
        game.play(&approach.shots.iter().map(|shot| shot.to_string().parse().unwrap()).collect::<Vec<_>>());
        assert_eq!(game.outcome(), Outcome::Won, "{approach:?}");
    }
    assert!(rating.stars(None).is_some_and(|[one, two, three]| one < two && two < three));
}
