use super::*;
use crate::Game;
use crate::runtime::geometry::point;
use crate::scene::Hud;
use crate::testing::{body, game, run};

const GARDEN: &str = include_str!("../../../../../templates/chase.txt");
const FIELD: &str = "@level rules=chase gravity=(0,0) ground=none\nbug 300 300 0 id=bug\n";
const CLICK: Action = Action::Press(Point::ZERO);

fn playing(text: &str) -> Game {
    let mut game = game(text);
    game.act(CLICK);
    game.act(CLICK);
    game
}

fn enemies(game: &Game) -> usize {
    game.world().with_role(Role::Enemy).count()
}

#[test]
fn the_bug_wanders_then_waits_in_the_centre_then_follows_the_pointer() {
    let mut game = game(FIELD);
    let aside = Action::Point(point(900.0, 360.0));
    game.act(aside);
    let mut furthest: f64 = 0.0;
    for _ in 0..1800 {
        game.step();
        furthest = furthest.max(body(&game, "bug").position().distance(point(300.0, 300.0)));
    }
    assert!((100.0..400.0).contains(&furthest), "{furthest}");

    game.act(CLICK);
    run(&mut game, 60);
    assert!(body(&game, "bug").position().distance(point(640.0, 360.0)) < 0.01);
    assert_eq!(Hud::of(&game).message, "Tap to go");

    game.act(CLICK);
    run(&mut game, 30);
    assert!(body(&game, "bug").pose().rotation.abs() < 2.0, "it faces the way that it moves");
    run(&mut game, 90);
    assert!(body(&game, "bug").position().distance(point(900.0, 360.0)) < 1.0);
}

#[test]
fn food_scores_brings_enemies_grows_back_and_wins() {
    let level = "@level target_score=3 enemy_every=1\nberry 700 360 0\nberry 800 360 0\nnest -90 -9000 0\n";
    let mut game = playing(&format!("{FIELD}{level}"));
    run(&mut game, 60);
    assert_eq!((game.score(), enemies(&game)), (0, 1));
    game.act(Action::Point(point(900.0, 360.0)));
    run(&mut game, 150);
    assert_eq!((game.score(), enemies(&game), game.outcome()), (2, 3, Outcome::Playing));
    run(&mut game, REGROWING_STEPS);
    game.act(Action::Point(point(600.0, 360.0)));
    run(&mut game, 90);
    assert_eq!((game.score(), game.outcome()), (3, Outcome::Won));
}

#[test]
fn a_bug_that_stays_put_is_caught_three_times_and_loses() {
    let mut game = playing(GARDEN);
    for lives in (0..LIVES).rev() {
        run(&mut game, 10 * STEPS_PER_SECOND);
        assert_eq!(Hud::of(&game).supplies.len(), lives);
        game.act(CLICK);
    }
    assert_eq!(game.outcome(), Outcome::Lost);
}
