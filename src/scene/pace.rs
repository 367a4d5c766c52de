//! When the rest of a turn is not worth watching at full length.

use super::{CueKind, Cues, has_other_move, saying};
use crate::runtime::game::rules::{Status, puzzle};
use crate::runtime::game::{Game, Outcome, ShotPhase};
use crate::runtime::level::RuleKind;
use crate::runtime::physics::{Body, BodyKind};

/// Nothing has been hit or broken for this long.
const QUIET_STEPS: u32 = 40;
/// In px/s. A block that is slower only settles, and a bird that falls or rises slower only rolls.
const SLOW: f64 = 70.0;

/// Whether a bird is out, a tap would do nothing to it, and the player has no other move to time.
pub fn has_spent_bird(game: &Game) -> bool {
    let ShotPhase::Flying { bird, .. } = game.rules().shot_phase() else { return false };
    let can_tap = matches!(
        game.rules().status(),
        Status::Puzzle(puzzle::Status { phase: puzzle::Phase::Flying { can_tap: true }, .. })
    );
    (!can_tap || game.world().body(bird).is_none()) && !has_other_move(game)
}

/// Whether the goal is met, and the win waits only for the shot to end.
pub fn is_sure_to_win(game: &Game) -> bool {
    let conditions = game.world().conditions();
    let mut goals = conditions.of_kind(RuleKind::Win).peekable();
    game.outcome() == Outcome::Playing
        && game.rules().is_turn_running()
        && goals.peek().is_some()
        && goals.all(|index| conditions.holds(index))
        // A star may still be had by a move.
        && !has_other_move(game)
}

/// Whether the turn goes on only because something still rolls, creeps or swings.
pub fn is_winding_down(game: &Game, cues: &Cues) -> bool {
    let (ShotPhase::Flying { bird, steps, .. }, world) = (game.rules().shot_phase(), game.world()) else {
        return false;
    };
    let is_notable = |kind| !matches!(kind, CueKind::Hit { force: ..0.2 });
    if cues.last(QUIET_STEPS, game.steps()).iter().any(|cue| is_notable(cue.kind))
        || world.has_pending_destruction()
        || has_other_move(game)
        || saying(world).is_some()
    {
        return false;
    }
    let has_landed = world.body(bird).is_none()
        || cues
            .last(steps, game.steps())
            .iter()
            .any(|cue| cue.subject == Some(bird) && matches!(cue.kind, CueKind::Hit { .. }));
    let down = world.gravity().normalize_or_zero();
    let is_dull = |body: Body<'_>| {
        let spec = &world.entity(body.entity_id()).spec;
        let speed = if spec.role == world.entity(bird).spec.role {
            body.velocity().dot(down).abs()
        } else {
            body.velocity().length()
        };
        speed < SLOW || body.kind() != BodyKind::Dynamic || spec.is_meant_to_move()
    };
    has_landed && world.physics().awake_bodies().all(is_dull)
}
