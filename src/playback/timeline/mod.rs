//! A game that can be wound back. Since the game is deterministic, a copy now and then plus the
//! player's actions give every step exactly.

mod keyframes;
mod run_log;
#[cfg(test)]
mod tests;
mod tracker;

use std::collections::BTreeMap;
use std::mem::discriminant;

pub use run_log::{LogEntry, Sample};
pub use tracker::Tracker;

use self::keyframes::Keyframes;
use self::run_log::RunLog;
use super::Script;
use crate::playback::Replay;
use crate::runtime::game::{Action, EntityId, Game, MAX_AIM_STEPS, Puzzle, ShotPhase};
use crate::runtime::geometry::{Pose, normal_degrees};
use crate::runtime::level::{Level, Shot};
use crate::runtime::physics::Body;

pub struct Timeline {
    /// At the cursor.
    game: Game,
    keyframes: Keyframes,
    /// Each with the step that it came before.
    actions: Vec<(u32, Action)>,
    /// How many of `actions` the game has seen.
    applied: usize,
    run_log: RunLog,
    /// Plays on past the end, until the player takes over.
    script: Option<Script>,
    /// Counts the times that the steps after the cursor were discarded.
    branch: u32,
    /// Where the awake bodies were a step ago.
    previous_poses: BTreeMap<EntityId, Pose>,
}

impl Timeline {
    /// `game` must not have started yet.
    pub fn new(game: Game, script: Option<Script>) -> Self {
        let (keyframes, run_log) = (Keyframes::new(&game), RunLog::new(&game));
        Self {
            game,
            keyframes,
            actions: Vec::new(),
            applied: 0,
            run_log,
            script,
            branch: 0,
            previous_poses: BTreeMap::new(),
        }
    }

    /// Goes back to step 0, and forgets all that was played.
    pub fn restart(&mut self, script: Option<Script>) {
        *self = Self { branch: self.branch + 1, ..Self::new(self.start().clone(), script) };
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn start(&self) -> &Game {
        self.keyframes.at_or_before(0)
    }

    pub fn run_log(&self) -> &RunLog {
        &self.run_log
    }

    pub fn cursor(&self) -> u32 {
        self.game.steps()
    }

    /// The last step that has been played.
    pub fn end(&self) -> u32 {
        self.run_log.last_step()
    }

    /// The player acts at the cursor. If that has any effect, what came after is forgotten.
    pub fn act(&mut self, action: Action) -> bool {
        let has_effect = self.record(action);
        self.script.take_if(|_| has_effect);
        has_effect
    }

    /// Passes on what the player holds, such as the pointer's place. It does not count as taking over, so
    /// it never discards recorded steps or a script.
    pub fn offer(&mut self, action: Action) {
        if self.cursor() == self.end() && !self.is_scripted() {
            self.record(action);
        }
    }

    pub fn is_scripted(&self) -> bool {
        self.script.as_ref().is_some_and(|script| !script.is_finished(&self.game))
    }

    fn record(&mut self, mut action: Action) -> bool {
        let (step, before, was_settled) = (
            self.cursor(),
            self.game.rules().shot_phase(),
            self.game.world().is_still() && !self.game.rules().is_turn_running(),
        );
        // In a level with rules of its own, even a wait in which nothing moves can matter.
        let was_settled = was_settled && self.game.is_plain_slingshot();
        let wait = self.game.puzzle().filter(|puzzle| !puzzle.stands_still()).map(Puzzle::steps_since_move);
        if !self.game.act(action) {
            return false;
        }
        if step < self.end() || self.applied < self.actions.len() {
            let kept_shot = matches!(before, ShotPhase::Flying { .. });
            self.actions.truncate(self.applied);
            self.keyframes.forget_after(step);
            self.run_log.forget_after(step, kept_shot);
            self.branch += 1;
        }
        if let (ShotPhase::Aiming { steps }, ShotPhase::Flying { shot, .. }) =
            (before, self.game.rules().shot_phase())
        {
            // As a shot, it still fires if the slingshot is later moved.
            action = Action::Shoot(shot);
            self.run_log.note_shot(
                step,
                Shot { wait: (!was_settled || steps > MAX_AIM_STEPS).then_some(steps), ..shot },
            );
        }
        let entry = match action {
            Action::Place(..) | Action::Tap(_) | Action::Cut(_) => {
                self.game.move_for(action).map(|made| LogEntry::Move(action, made.with_wait(wait)))
            }
            Action::PutBack(piece) => Some(LogEntry::PutBack(self.game.world().target_of_piece(piece))),
            Action::Go => Some(LogEntry::Go),
            _ => matches!(before, ShotPhase::Flying { .. }).then_some(LogEntry::Ability),
        };
        self.run_log.entries.extend(entry.map(|entry| (step, entry)));
        // Of the drags within one step, only the last counts.
        if matches!(action, Action::Drag(_) | Action::Point(_) | Action::Steer(_)) {
            self.actions.pop_if(|last| last.0 == step && discriminant(&last.1) == discriminant(&action));
        }
        self.actions.push((step, action));
        self.applied = self.actions.len();
        true
    }

    /// Advances one step: it replays a recorded one, or at the end plays a new one.
    pub fn advance(&mut self) {
        self.previous_poses = {
            let world = self.game.world();
            let moving = world.physics().awake_bodies().chain(world.debris().flying().map(|(_, body)| body));
            moving.map(|body| (body.entity_id(), body.pose())).collect()
        };
        if self.cursor() < self.end() {
            return replay_step(&mut self.game, &self.actions, &mut self.applied);
        }
        apply_due(&mut self.game, &self.actions, &mut self.applied);
        while let Some(action) = self.script.as_mut().and_then(|script| script.next_action(&self.game)) {
            self.record(action);
        }
        if let Some(refused) = self.script.as_ref().and_then(Script::refused) {
            self.run_log.entries.push((self.game.steps(), LogEntry::Refused(refused.clone())));
            self.script = None;
        }
        let before = self.game.rules().shot_phase();
        self.game.step();
        self.run_log.note_step(&self.game, before);
        self.keyframes.offer(&self.game);
    }

    /// Moves the cursor to any step that has been played.
    pub fn seek(&mut self, step: u32) {
        let step = step.min(self.end());
        let keyframe = self.keyframes.at_or_before(step);
        if !(keyframe.steps()..=step).contains(&self.cursor()) {
            self.game = keyframe.clone();
            self.applied = self.actions.partition_point(|(at, _)| *at < self.game.steps());
        }
        while self.cursor() < step {
            replay_step(&mut self.game, &self.actions, &mut self.applied);
        }
        self.previous_poses.clear();
    }

    /// Notes how long the step just played took, which only the caller can know.
    pub fn note_step_time(&mut self, seconds: f32) {
        self.run_log.note_step_time(self.cursor(), seconds);
    }

    /// Where `body` is, `fraction` of the way through the last step.
    pub fn pose_between(&self, body: Body<'_>, fraction: f64) -> Pose {
        let now = body.pose();
        self.previous_poses.get(&body.entity_id()).map_or(now, |before| {
            Pose::new(
                before.position.lerp(now.position, fraction),
                before.rotation + normal_degrees(now.rotation - before.rotation) * fraction,
            )
        })
    }

    /// Whether nothing will happen until the player acts.
    pub fn is_waiting(&self) -> bool {
        self.cursor() == self.end() && self.game.is_waiting() && !self.is_scripted()
    }

    /// Those that came before a step that has been played.
    pub fn actions(&self) -> &[(u32, Action)] {
        &self.actions[..self.actions.partition_point(|(step, _)| *step < self.end())]
    }

    /// Of all that has been played here, which was started from `level`.
    pub fn to_replay(&self, level: &Level) -> Replay {
        Replay::of(level, &self.game, self.actions(), self.end())
    }

    /// Does again what was done here, to a level that may have changed. `None` if nothing was.
    pub fn as_script(&self) -> Option<Script> {
        match self.run_log.moves() {
            moves if !moves.is_empty() => Some(Script::new(&moves)),
            // Aiming with no shot is nothing to repeat.
            _ if self.start().rules().shots_left() > 0 || self.actions.is_empty() => None,
            _ => Some(Script::Recording { actions: self.actions.iter().copied().collect(), end: self.end() }),
        }
    }
}

fn apply_due(game: &mut Game, actions: &[(u32, Action)], applied: &mut usize) {
    while let Some(&(_, action)) = actions.get(*applied).filter(|(step, _)| *step <= game.steps()) {
        game.act(action);
        *applied += 1;
    }
}

fn replay_step(game: &mut Game, actions: &[(u32, Action)], applied: &mut usize) {
    apply_due(game, actions, applied);
    game.step();
}

/// About what a step costs, in awake bodies. Even a sleeping world costs a little.
fn step_cost(game: &Game) -> usize {
    game.world().physics().awake_count() + 2
}
