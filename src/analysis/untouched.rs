//! What becomes of a level in which the player makes no move.

use super::{Cancellation, WATCHED_STEPS};
use crate::playback::words;
use crate::runtime::game::{Action, CheckedLevel, Game, MAX_AIM_STEPS, Reason};
use crate::runtime::level::{Diagnostic, RuleKind};
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::prefab::Role;
use crate::runtime::syntax::{Code, UnlocatedProblem, excerpt};

/// How long a level that keeps moving is watched.
const MAX_WATCHED_STEPS: u32 = 120 * STEPS_PER_SECOND;
/// In steps times awake bodies, so that a large one is watched for less.
const MAX_WORK: usize = 200_000;
/// No placed piece can prevent a loss that comes this soon after the start.
const FIRST_STEPS: u32 = 2;

/// That it wins itself, or is lost before the player can act. `game` has had no move.
pub fn warning(
    checked: &CheckedLevel<'_>,
    mut game: Game,
    cancellation: &Cancellation,
) -> Option<Diagnostic> {
    let (waits_for_pieces, watched, mut work) = (game.act(Action::Go), game.steps().max(WATCHED_STEPS), 0);
    // A level with no pigs has a warning of its own.
    let has_goal =
        !game.is_plain_slingshot() || checked.placement.all().any(|placed| placed.spec.role == Role::Pig);
    game.ignore_debris();
    while has_goal
        && game.puzzle()?.ending().is_none()
        && !game.is_waiting()
        && game.steps() < MAX_WATCHED_STEPS
        && work < MAX_WORK
        && !cancellation.is_cancelled()
    {
        game.step();
        work += game.world().physics().awake_count();
    }
    let (ending, conditions) = (game.puzzle()?.ending()?, game.world().conditions());
    let (code, rule, message) = match ending.reason {
        Reason::GoalMet => {
            let when = if game.steps() > watched {
                format!(", after {} s", game.steps() / STEPS_PER_SECOND)
            } else {
                String::new()
            };
            let what = if game.is_plain_slingshot() { "shot" } else { "move" };
            let rule = conditions.of_kind(RuleKind::Win).next();
            (Code::WinsItself, rule, format!("the level wins itself with no {what}{when}"))
        }
        Reason::OutOfMoves => return None,
        _ if ending.step > if waits_for_pieces { FIRST_STEPS } else { MAX_AIM_STEPS } => return None,
        reason => {
            let why = excerpt(&words::ending(&game)?);
            (
                Code::LostAtOnce,
                reason.rule(),
                format!("the level is lost before the player can act, with {why}"),
            )
        }
    };
    let line = rule.and_then(|rule| conditions.rules()[rule].line);
    let subject = checked.level.rules().map(|(id, _)| id).find(|id| Some(checked.lines.of(*id)) == line);
    Some(Diagnostic::new(subject, UnlocatedProblem::new(code, message).on_line(line)))
}
