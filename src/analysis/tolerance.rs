//! A solution move by move: when each is made, and how far it may be off.

use super::solver::NUDGE_DEGREES;
use super::turn::steps_aimed;
use crate::playback::{Script, play_moves};
use crate::runtime::game::{Action, Game, Outcome, Puzzle};
use crate::runtime::geometry::Point;
use crate::runtime::level::Move;
use crate::runtime::physics::STEPS_PER_SECOND;

/// Each takes a game for each direction, so the measuring stops at four times what a forgiving win needs.
const MAX_NUDGES: u32 = 8;
const NUDGE_PIXELS: f64 = 1.5;
const SLIPS_IN_STEPS: [u32; 6] = [1, 2, 3, 6, 9, 12];

/// Its tolerances hold with the other moves as they are written. Each is `None` where it does not apply, or if the
/// solution does not win.
pub struct MadeMove<'a> {
    /// It, and those after it.
    moves: &'a [Move],
    action: Action,
    /// The game after the move before it, and when it is due.
    earlier: Game,
    ready: Game,
    is_of_a_win: bool,
}

/// An entry for each of `moves`, which is `None` if the game ends before it, or it is refused.
pub fn make_each<'a>(start: &Game, moves: &'a [Move]) -> Vec<Option<MadeMove<'a>>> {
    let (mut game, mut script) = (start.clone(), Script::new(moves));
    game.ignore_debris();
    let (mut earlier, mut made) = (game.clone(), moves.iter().map(|_| None).collect::<Vec<_>>());
    while !script.is_finished(&game) {
        while let Some(action) = script.next_action(&game) {
            let ready = game.clone();
            game.act(action);
            let earlier = std::mem::replace(&mut earlier, game.clone());
            if let (Script::Moves { moves: left, .. }, true) = (&script, action.is_move()) {
                let index = moves.len() - left.len() - 1;
                made[index] =
                    Some(MadeMove { moves: &moves[index..], action, earlier, ready, is_of_a_win: false });
            }
        }
        game.step();
    }
    for made in made.iter_mut().flatten() {
        made.is_of_a_win = game.outcome() == Outcome::Won;
    }
    made
}

impl MadeMove<'_> {
    /// The N of the `@N` that makes it at the same moment.
    pub fn waited(&self) -> u32 {
        match self.action {
            Action::Shoot(_) => steps_aimed(&self.ready).unwrap_or(0),
            _ => self.ready.puzzle().map_or(0, Puzzle::steps_since_move),
        }
    }

    /// Of a shot's angle, or of the rotation that a piece is turned to.
    pub fn tolerance_deg(&self) -> Option<f64> {
        let turned = |degrees: f64| {
            let mut turned = self.moves[0].clone();
            match (&mut turned, self.action) {
                (Move::Shoot(shot), _) => shot.angle += degrees,
                (Move::Place { rotation: Some(rotation), .. }, Action::Place(piece, _))
                    if self.ready.world().tray()[piece].spec.behaviours.turnable =>
                {
                    *rotation += degrees;
                }
                _ => return None,
            }
            Some(turned)
        };
        turned(0.0)?;
        self.widest(nudges_of(NUDGE_DEGREES), |degrees| {
            self.wins_with_each([*degrees, -degrees].into_iter().filter_map(turned))
        })
    }

    /// Of where a piece is put, along either axis.
    pub fn tolerance_px(&self) -> Option<f64> {
        let Move::Place { target, position, rotation, wait } = &self.moves[0] else { return None };
        let shifted =
            |by: Point| Move::place(target, (Point::from(*position) + by).into(), *rotation).with_wait(*wait);
        self.widest(nudges_of(NUDGE_PIXELS), |pixels| {
            let ways = [Point::X, Point::NEG_X, Point::Y, Point::NEG_Y];
            self.wins_with_each(ways.into_iter().map(|way| shifted(way * *pixels)))
        })
    }

    /// Of when it is made. That does not apply while nothing happens until the player acts.
    pub fn tolerance_s(&self) -> Option<f64> {
        if self.ready.is_waiting() {
            return None;
        }
        let steps = self.widest(SLIPS_IN_STEPS.into_iter(), |steps| {
            let mut waits = [self.waited() + steps].into_iter().chain(self.waited().checked_sub(*steps));
            waits.all(|wait| self.wins(&self.earlier, self.moves[0].clone().after(wait)))
        })?;
        Some((f64::from(steps) / f64::from(STEPS_PER_SECOND) * 1e3).round() / 1e3)
    }

    fn widest<T: Default>(&self, slips: impl Iterator<Item = T>, holds: impl Fn(&T) -> bool) -> Option<T> {
        self.is_of_a_win.then(|| slips.take_while(holds).last().unwrap_or_default())
    }

    /// A place that the rules refuse costs the player nothing, so it counts only if every one is refused.
    fn wins_with_each(&self, slipped: impl Iterator<Item = Move>) -> bool {
        let mut possible =
            slipped.filter(|slip| slip.shot().is_some() || self.ready.action_for(slip).is_ok()).peekable();
        possible.peek().is_some() && possible.all(|slip| self.wins(&self.ready, slip))
    }

    fn wins(&self, from: &Game, instead: Move) -> bool {
        let (mut game, mut moves) = (from.clone(), self.moves.to_vec());
        moves[0] = instead;
        play_moves(&mut game, &moves);
        game.outcome() == Outcome::Won
    }
}

fn nudges_of(size: f64) -> impl Iterator<Item = f64> {
    (1..=MAX_NUDGES).map(move |nudges| f64::from(nudges) * size)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    /// Degrees, pixels and seconds for each move.
    fn tolerances(text: &str, solution: &str) -> Vec<[Option<f64>; 3]> {
        let moves: Vec<Move> = solution.split(' ').map(|written| written.parse().unwrap()).collect();
        let made = make_each(&game(&format!("@level rules=puzzle\n{text}")), &moves);
        made.iter()
            .flatten()
            .map(|made| [made.tolerance_deg(), made.tolerance_px(), made.tolerance_s()])
            .collect()
    }

    #[test]
    fn a_piece_may_be_off_as_far_as_its_target_is_wide() {
        let text = "@level start=after-moves\nledge 600 300 0 id=spot sensor=true size=(10,400)\n\
            ledge 1400 100 0 id=a tray=true turnable=true\n@win any a in spot";
        assert_eq!(tolerances(text, "place:a:600:300"), [[None, Some(4.5), None]]);
        assert_eq!(tolerances(text, "place:a:603:300:10"), [[Some(2.0), Some(1.5), None]]);
        assert_eq!(tolerances(text, "place:a:700:300:10"), [[None; 3]]);
    }

    #[test]
    fn a_piece_that_lies_flush_is_not_blamed_for_a_place_that_is_refused() {
        let text = "@level start=after-moves\nwood-box 1400 100 0 id=a tray=true\n@win any a touches ground";
        assert_eq!(tolerances(text, "place:a:600:615"), [[None, Some(12.0), None]]);
    }

    #[test]
    fn a_tap_may_be_early_or_late_as_long_as_its_moment_lasts() {
        let text = "ledge 600 300 0 id=a on_tap=signal\n@win any a tapped\n@win time 1\n@win not time 1.2";
        let seconds = |solution| tolerances(text, solution)[0][2];
        assert_eq!(["tap:a@65", "tap:a@61", "tap:a@59"].map(seconds), [Some(0.05), Some(0.033), Some(0.0)]);
        let patient = "ledge 600 300 0 id=a on_tap=signal\n@win any a tapped";
        assert_eq!(tolerances(patient, "tap:a"), [[None; 3]]);
    }
}
