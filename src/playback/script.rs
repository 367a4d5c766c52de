use std::collections::VecDeque;

use crate::runtime::game::{Action, Game, Outcome, Refusal, ShotPhase};
use crate::runtime::level::Move;

/// The longest run that a flag or a replay can ask for: 46 hours of play.
pub const MAX_STEPS: u32 = 10_000_000;
/// How long a run with no moves waits for the world to settle.
const MAX_IDLE_STEPS: u32 = 600;

/// Plays moves or a recording in place of a player.
#[derive(Clone, Debug)]
pub enum Script {
    /// Each is made when it is due. One that is refused ends the script.
    Moves { moves: VecDeque<Move>, refused: Option<RefusedMove> },
    /// Each action with its step, and the step at which the recording ends.
    Recording { actions: VecDeque<(u32, Action)>, end: u32 },
}

/// A move that the rules would not take.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the move {refused} is refused: {reason}")]
#[non_exhaustive]
pub struct RefusedMove {
    /// As it was given.
    pub refused: Move,
    /// Why.
    pub reason: Refusal,
}

/// What a script did not get to do, shots aside.
#[derive(Clone, Debug, Default)]
pub struct Unmade {
    pub refused: Option<RefusedMove>,
    /// Those that were not yet due when the run ended.
    pub too_late: Vec<Move>,
}

impl Script {
    pub fn new(moves: &[impl Clone + Into<Move>]) -> Self {
        Self::Moves { moves: moves.iter().cloned().map(Into::into).collect(), refused: None }
    }

    /// With no moves.
    pub fn idle() -> Self {
        Self::Moves { moves: VecDeque::new(), refused: None }
    }

    pub fn refused(&self) -> Option<&RefusedMove> {
        if let Self::Moves { refused, .. } = self { refused.as_ref() } else { None }
    }

    /// What the player does before the next step. Ask until there is no more.
    pub fn next_action(&mut self, game: &Game) -> Option<Action> {
        let (moves, refused) = match self {
            Self::Moves { moves, refused } => (moves, refused),
            Self::Recording { actions, .. } => {
                return actions.pop_front_if(|(step, _)| *step <= game.steps()).map(|(_, action)| action);
            }
        };
        if game.stands_still() && !moves.iter().any(|next| matches!(next, Move::Place { .. })) {
            return Some(Action::Go);
        }
        while moves.pop_front_if(|next| is_surplus(next, game)).is_some() {}
        let next = moves.pop_front_if(|next| is_due(next, game))?;
        match game.action_for(&next) {
            Ok(action) => Some(action),
            // A shot that is too weak only puts the bird back.
            Err(Refusal::TooWeak) => next.shot().map(Action::Shoot),
            Err(reason) => {
                *refused = Some(RefusedMove { refused: next, reason });
                moves.clear();
                None
            }
        }
    }

    /// Whether the recording is over, or the last move has played out, or the game is decided.
    pub fn is_finished(&self, game: &Game) -> bool {
        match self {
            Self::Recording { end, .. } => game.steps() >= *end,
            Self::Moves { refused: Some(_), .. } => true,
            Self::Moves { moves, .. } => {
                let is_playing_out = game.puzzle().is_some_and(|puzzle| puzzle.is_playing_out(game.world()));
                game.outcome() != Outcome::Playing
                    || (moves.iter().all(|next| is_surplus(next, game))
                        && !is_playing_out
                        && !game.stands_still())
            }
        }
    }

    /// Runs `game` for exactly `steps`, or else until the script is over; with no moves and no goal of the level's
    /// own, until the world settles. A refused move ends it either way. `watch` sees the game after each step.
    pub fn run(self, game: &mut Game, steps: Option<u32>, mut watch: impl FnMut(&Game)) -> Unmade {
        self.run_while(game, steps, |game| {
            watch(game);
            true
        })
    }

    /// As [`Self::run`], but stops after a step that `goes_on` refuses.
    pub fn run_while(
        mut self,
        game: &mut Game,
        steps: Option<u32>,
        mut goes_on: impl FnMut(&Game) -> bool,
    ) -> Unmade {
        let has_own_goal = game.puzzle().is_some() && !game.is_plain_slingshot();
        let is_idle = !has_own_goal && matches!(&self, Self::Moves { moves, .. } if moves.is_empty());
        let start = game.steps();
        loop {
            let taken = game.steps() - start;
            let is_over = match steps {
                Some(steps) => taken >= steps,
                None if is_idle => game.world().is_settled() || taken >= MAX_IDLE_STEPS,
                None => self.is_finished(game),
            };
            if is_over {
                break;
            }
            while let Some(action) = self.next_action(game) {
                game.act(action);
            }
            if self.refused().is_some() {
                break;
            }
            game.step();
            if !goes_on(game) {
                break;
            }
        }
        self.into_unmade(game)
    }

    /// A move that is left over in a decided game is refused too, if it would have been in time.
    fn into_unmade(self, game: &Game) -> Unmade {
        let Self::Moves { moves, refused } = self else { return Unmade::default() };
        let too_late: Vec<_> = moves.into_iter().filter(|left| left.shot().is_none()).collect();
        let first = too_late.first().filter(|_| game.outcome() != Outcome::Playing);
        let never = first.and_then(|first| {
            let reason = game.action_for(first).err().filter(|reason| *reason != Refusal::Over)?;
            Some(RefusedMove { refused: first.clone(), reason })
        });
        Unmade { refused: refused.or(never), too_late }
    }
}

/// Whether it is a shot for which there is no bird.
fn is_surplus(next: &Move, game: &Game) -> bool {
    next.shot().is_some() && game.rules().shots_left() == 0
}

fn is_due(next: &Move, game: &Game) -> bool {
    let Some(puzzle) = game.puzzle() else { return true };
    match (next, next.wait()) {
        _ if game.outcome() != Outcome::Playing => false,
        // It is refused at once, since no wait would bring its turn.
        (Move::Shoot(_), _) if game.stands_still() => true,
        (Move::Shoot(_), Some(wait)) => {
            matches!(game.rules().shot_phase(), ShotPhase::Aiming { steps } if steps >= wait)
        }
        (_, Some(wait)) => puzzle.steps_since_move() >= wait,
        (_, None) => game.is_ready_for_move(),
    }
}

/// Makes `moves` one after another, each when it is due, and runs until the last has played out.
pub fn play_moves(game: &mut Game, moves: &[impl Clone + Into<Move>]) -> Option<RefusedMove> {
    Script::new(moves).run(game, None, |_| {}).refused
}
