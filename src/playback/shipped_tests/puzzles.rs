//! The worlds whose levels have goals of their own, and their stored solutions.

use super::problems;
use crate::project::built_in_levels;
use crate::testing::{game, level};
use crate::{Game, Move, Outcome, Shot};

/// In the order of play.
const FOLDERS: [&str; 4] = ["playroom", "temple", "pond", "harvest"];

/// How far a hand may be off. Each is twice or more what it takes for a win to be called forgiving.
const SLIP_PX: f64 = 8.0;
const SLIP_TURN_DEGREES: f64 = 2.0;
const SLIP_AIM_DEGREES: f64 = 1.0;
const SLIP_POWER: f64 = 0.01;
const SLIP_STEPS: i32 = 6;

/// Each with its name.
fn puzzles() -> Vec<(String, String)> {
    let in_folder = |folder| {
        let levels = built_in_levels().into_iter();
        levels.filter(move |source| source.path().parent().unwrap().ends_with(folder))
    };
    let sources = FOLDERS.into_iter().flat_map(in_folder);
    let puzzles: Vec<_> =
        sources.map(|source| (source.name().to_string(), source.read().unwrap().to_text())).collect();
    assert_eq!(puzzles.len(), 20);
    puzzles
}

fn played(start: &Game, moves: &[Move]) -> Game {
    let mut game = start.clone();
    game.play_moves(moves).unwrap_or_else(|refused| panic!("{refused}"));
    game
}

/// The move as it may come out, with one of its numbers off to one side.
fn slips_of(meant: &Move, side: i32) -> Vec<Move> {
    let sign = f64::from(side);
    let mut slips = match *meant {
        Move::Shoot(shot) => vec![
            Shot { angle: shot.angle + sign * SLIP_AIM_DEGREES, ..shot }.into(),
            Shot { power: (shot.power + sign * SLIP_POWER).min(1.0), ..shot }.into(),
        ],
        Move::Place { ref target, position: [x, y], rotation, wait } => {
            let shifted = [[x + sign * SLIP_PX, y], [x, y + sign * SLIP_PX]].map(|at| (at, rotation));
            let turned = rotation.map(|rotation| ([x, y], Some(rotation + sign * SLIP_TURN_DEGREES)));
            let poses = shifted.into_iter().chain(turned);
            poses.map(|(at, rotation)| Move::place(target, at, rotation).with_wait(wait)).collect()
        }
        Move::Tap { .. } | Move::Cut { .. } => Vec::new(),
    };
    slips.extend(meant.wait().map(|wait| meant.clone().after(wait.saturating_add_signed(side * SLIP_STEPS))));
    slips
}

#[test]
fn each_puzzle_has_a_title_a_caption_and_no_problem() {
    for (name, text) in puzzles() {
        let settings = level(&text).settings();
        assert!(!settings.title.is_empty() && !settings.caption.is_empty(), "{name}");
        assert_eq!(problems(&text), [""; 0], "{name}");
        assert_ne!(played(&game(&text), &[]).outcome(), Outcome::Won, "{name}");
    }
}

#[test]
fn each_stored_solution_earns_three_stars_and_still_wins_with_an_unsteady_hand() {
    for (name, text) in puzzles() {
        let (start, moves) = (game(&text), level(&text).stored_moves().to_vec());
        assert_eq!(played(&start, &moves).stars(), Some(3), "{name}");
        for (index, meant) in moves.iter().enumerate() {
            for slip in [-1, 1].into_iter().flat_map(|side| slips_of(meant, side)) {
                let mut moves = moves.clone();
                moves[index] = slip;
                assert_eq!(played(&start, &moves).outcome(), Outcome::Won, "{name}: {}", moves[index]);
            }
        }
    }
}
