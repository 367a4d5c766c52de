//! What happened in a run: figures for each step, and a log.

use std::collections::BTreeSet;

use crate::playback::{RefusedMove, words};
use crate::runtime::game::{Action, Cause, EntityId, Event, Game, MAX_SPAWNED, Outcome, ShotPhase, Signal};
use crate::runtime::geometry::Point;
use crate::runtime::level::{Move, Shot};
use crate::runtime::physics::{BodyKind, Break, Hit, Load};
use crate::runtime::syntax::Name;

/// Past this, the older half of the hits is dropped from the log.
pub const MAX_ENTRIES: usize = 100_000;
const MAX_NAMED: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub awake: u32,
    /// In joules.
    pub energy: f32,
    pub score: u64,
    /// What the step took; 0 where it was not timed.
    pub seconds: f32,
    /// Where the flying bird was.
    bird: Option<[f32; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LogEntry {
    Shot(Shot),
    /// The player used the bird's ability.
    Ability,
    /// A move other than a shot.
    Move(Action, Move),
    /// With the piece's target.
    PutBack(String),
    Go,
    /// It ended the script.
    Refused(RefusedMove),
    /// A switch has acted. It is at the limit if it could not spawn all that it should.
    Fired {
        rule: usize,
        is_at_limit: bool,
    },
    /// With why, and the index of the rule that decided it.
    Ended(Outcome, String, Option<usize>),
    Broke(Break),
    Collected {
        pickup: EntityId,
        by: EntityId,
    },
    /// With the health that it took from each of the two.
    Hit(Hit, [f64; 2]),
    Destroyed(EntityId, Cause),
    /// The shot ran out of time, with these still moving, fastest first.
    TimedOut(Vec<EntityId>),
}

impl LogEntry {
    fn is_players(&self) -> bool {
        matches!(
            self,
            Self::Shot(_) | Self::Ability | Self::Move(..) | Self::PutBack(_) | Self::Go | Self::Refused(_)
        )
    }
}

pub struct RunLog {
    /// Indexed by step.
    pub samples: Vec<Sample>,
    /// In the order of their steps.
    pub entries: Vec<(u32, LogEntry)>,
    /// Each entity's name and line, including those spawned after the cursor.
    names: Vec<(Name, Option<u32>)>,
    /// Each rule's words, and its line.
    rules: Vec<(String, Option<u32>)>,
    /// The ground and the tiles come before this entity.
    first_placed: usize,
    /// The last step's hits by bodies that steer.
    pressed: BTreeSet<[EntityId; 2]>,
}

impl RunLog {
    pub(super) fn new(start: &Game) -> Self {
        let mut run_log = Self {
            samples: Vec::new(),
            entries: Vec::new(),
            names: Vec::new(),
            rules: start
                .world()
                .conditions()
                .rules()
                .iter()
                .map(|rule| (rule.rule.words().join(" "), rule.line))
                .collect(),
            first_placed: start.world().first_placed(),
            pressed: BTreeSet::new(),
        };
        run_log.note_step(start, ShotPhase::NoMoreShots);
        run_log
    }

    pub(super) fn last_step(&self) -> u32 {
        self.samples.len() as u32 - 1
    }

    pub(super) fn note_shot(&mut self, step: u32, shot: Shot) {
        self.entries.push((step, LogEntry::Shot(shot)));
    }

    pub(super) fn note_step(&mut self, game: &Game, phase_before: ShotPhase) {
        let (world, phase) = (game.world(), game.rules().shot_phase());
        let awake = || world.physics().awake_bodies().filter(|body| body.kind() == BodyKind::Dynamic);
        let bird = if let ShotPhase::Flying { bird, .. } = phase { world.body(bird) } else { None };
        self.samples.push(Sample {
            awake: awake().count() as u32,
            energy: awake().map(|body| body.kinetic_energy()).fold(0.0, |sum, energy| sum + energy) as f32,
            score: game.score(),
            seconds: 0.0,
            bird: bird.map(|bird| bird.position().as_vec2().into()),
        });
        // After a rewind, a number can go to another entity.
        self.names.truncate(world.entity_count().min(world.first_spawned()));
        let unlisted = (self.names.len()..world.entity_count()).map(|id| world.entity(EntityId(id as u32)));
        self.names
            .extend(unlisted.map(|entity| (entity.name().clone(), entity.origin.map(|origin| origin.line))));

        // A body that steers into a wall hits it in every step, and only the first hit is logged.
        let pressed = std::mem::take(&mut self.pressed);
        let steers = |hit: &&Hit| hit.entity_ids.iter().any(|id| world.entity(*id).spec.behaviours.steers);
        self.pressed =
            world.events().iter().filter_map(Event::hit).filter(steers).map(|hit| hit.entity_ids).collect();
        let is_pressing = |hit: &Hit| pressed.contains(&hit.entity_ids);
        let entries = world.events().iter().filter_map(|event| match *event {
            Event::Hit(hit, _) if is_pressing(&hit) => None,
            Event::Hit(hit, damage) => Some(LogEntry::Hit(hit, damage)),
            Event::Destroyed(.., Cause::Collected) => None,
            Event::Destroyed(id, _, cause) => Some(LogEntry::Destroyed(id, cause)),
            Event::Broke(broken) => Some(LogEntry::Broke(broken)),
            Event::Collected { pickup, by } => Some(LogEntry::Collected { pickup, by }),
            Event::Fired { rule, is_at_limit } => Some(LogEntry::Fired { rule, is_at_limit }),
        });
        self.entries.extend(entries.map(|entry| (game.steps(), entry)));
        if !game.rules().is_turn_running()
            && matches!(phase_before, ShotPhase::Flying { steps, .. } if steps >= game.settings().mechanics.turn_steps())
            && !world.is_settled()
        {
            // A still body stays awake while one that it touches moves, and is not to blame.
            let any_moving = awake().any(|body| body.is_moving());
            let mut moving: Vec<_> = awake().filter(|body| body.is_moving() || !any_moving).collect();
            moving.sort_by(|a, b| b.velocity().length().total_cmp(&a.velocity().length()));
            self.entries.push((
                game.steps(),
                LogEntry::TimedOut(moving.iter().map(|body| body.entity_id()).collect()),
            ));
        }
        if world.signals().iter().any(|sent| matches!(sent.signal, Signal::Won | Signal::Lost))
            && let Some((why, ending)) =
                words::ending(game).zip(game.puzzle().and_then(|puzzle| puzzle.ending()))
        {
            self.entries.push((game.steps(), LogEntry::Ended(game.outcome(), why, ending.reason.rule())));
        }
        if self.entries.len() > MAX_ENTRIES {
            let middle = self.entries[self.entries.len() / 2].0;
            self.entries.retain(|(step, entry)| *step > middle || entry.is_players());
        }
    }

    pub(super) fn note_step_time(&mut self, step: u32, seconds: f32) {
        self.samples[step as usize].seconds = seconds;
    }

    /// A shot at `step` itself comes after it, unless `keeps_shot` says that it has been fired.
    pub(super) fn forget_after(&mut self, step: u32, keeps_shot: bool) {
        self.samples.truncate(step as usize + 1);
        self.entries.retain(|(at, entry)| {
            *at < step
                || (*at == step
                    && (!entry.is_players() || (keeps_shot && matches!(entry, LogEntry::Shot(_)))))
        });
    }

    /// The moves that were made, with the waits that make them replay alike. Of a piece that was moved about before
    /// the start, only its last place counts.
    pub fn moves(&self) -> Vec<Move> {
        self.moves_before(u32::MAX)
    }

    pub fn moves_before(&self, end: u32) -> Vec<Move> {
        let (mut moves, mut launch) = (Vec::new(), 0);
        let is_place_of =
            |made: &Move, piece: Option<&str>| matches!(made, Move::Place { .. }) && made.target() == piece;
        for (step, entry) in self.entries.iter().take_while(|(step, _)| *step < end) {
            match entry {
                LogEntry::Shot(shot) => {
                    moves.push(Move::Shoot(*shot));
                    launch = *step;
                }
                LogEntry::Ability => {
                    if let Some(Move::Shoot(shot)) = moves.iter_mut().rfind(|made| made.shot().is_some()) {
                        shot.tap = Some(step - launch);
                    }
                }
                LogEntry::Move(_, made @ Move::Place { .. }) => {
                    moves.retain(|earlier| !is_place_of(earlier, made.target()));
                    moves.push(made.clone());
                }
                LogEntry::Move(_, made) => moves.push(made.clone()),
                LogEntry::PutBack(piece) => moves.retain(|earlier| !is_place_of(earlier, Some(piece))),
                _ => {}
            }
        }
        moves
    }

    /// The log's entries from `first` to `last`, both included.
    pub fn between(&self, first: u32, last: u32) -> &[(u32, LogEntry)] {
        let [from, to] =
            [first, last.saturating_add(1)].map(|step| self.entries.partition_point(|(at, _)| *at < step));
        &self.entries[from..to.max(from)]
    }

    /// The path of the last bird to fly up to `step`, a point for each step.
    pub fn trail(&self, step: u32) -> Vec<Point> {
        let backwards = self.samples[..=step as usize].iter().rev().map(|sample| sample.bird);
        let mut trail: Vec<_> = backwards
            .skip_while(Option::is_none)
            .map_while(|at| at.map(|[x, y]| Point::new(x.into(), y.into())))
            .collect();
        trail.reverse();
        trail
    }

    /// The entity to select for an entry.
    pub fn subject_of(&self, entry: &LogEntry) -> Option<EntityId> {
        match entry {
            LogEntry::Move(Action::Tap(id), _) => Some(*id),
            LogEntry::Shot(_)
            | LogEntry::Ability
            | LogEntry::Move(..)
            | LogEntry::PutBack(_)
            | LogEntry::Go => None,
            LogEntry::Refused(_) | LogEntry::Fired { .. } | LogEntry::Ended(..) => None,
            LogEntry::Broke(broken) => broken.entity_ids[0],
            LogEntry::Collected { by, .. } => Some(*by),
            LogEntry::Hit(Hit { entity_ids: [mover, target], .. }, _) => {
                Some(if (target.0 as usize) < self.first_placed { *mover } else { *target })
            }
            LogEntry::Destroyed(id, _) => Some(*id),
            LogEntry::TimedOut(moving) => moving.first().copied(),
        }
    }

    /// As in "wood-post (line 4)".
    pub fn name_of(&self, id: EntityId) -> String {
        match self.names.get(id.0 as usize) {
            Some((name, Some(line))) => format!("{name} (line {line})"),
            Some((name, None)) => name.to_string(),
            None => "a body".into(),
        }
    }

    fn rule(&self, index: usize) -> String {
        let (words, line) = &self.rules[index];
        line.map_or_else(|| words.clone(), |line| format!("{words} (line {line})"))
    }

    pub fn describe(&self, entry: &LogEntry) -> String {
        match entry {
            LogEntry::Shot(shot) => format!("Shot {}", Shot { wait: None, ..*shot }),
            LogEntry::Ability => "Ability used".into(),
            LogEntry::Move(Action::Tap(id), _) => format!("Tapped {}", self.name_of(*id)),
            LogEntry::Move(_, Move::Place { target, position: [x, y], rotation, .. }) => {
                let turn = rotation.map(|rotation| format!(", turned to {rotation}°")).unwrap_or_default();
                format!("Placed {target} at {x}, {y}{turn}")
            }
            LogEntry::Move(_, made) => format!("Cut {}", made.target().unwrap_or_default()),
            LogEntry::PutBack(piece) => format!("{piece} went back to the tray"),
            LogEntry::Go => "Go: the world starts".into(),
            LogEntry::Refused(RefusedMove { refused, reason }) => {
                format!("The move {refused} is refused: {reason}")
            }
            LogEntry::Fired { rule, is_at_limit: false } => format!("Switch fired: {}", self.rule(*rule)),
            LogEntry::Fired { rule, .. } => {
                format!("Held back by the limit of {MAX_SPAWNED} spawned objects: {}", self.rule(*rule))
            }
            LogEntry::Ended(outcome, why, rule) => {
                let by = rule.map(|rule| format!(" — {}", self.rule(rule))).unwrap_or_default();
                format!("{}: {why}{by}", if *outcome == Outcome::Won { "Won" } else { "Lost" })
            }
            LogEntry::Broke(Break { entity_ids, load, .. }) => {
                let [a, b] =
                    entity_ids.map(|entity_id| entity_id.map_or("the world".into(), |id| self.name_of(id)));
                match load {
                    Load::Force(force) => format!("The joint of {a} and {b} broke at {force:.0} N"),
                    Load::Torque(torque) => format!("The joint of {a} and {b} broke at {torque:.0} N·m"),
                    Load::Cut => format!("The joint of {a} and {b} was cut"),
                }
            }
            LogEntry::Collected { pickup, by } => {
                format!("{} collected {}", self.name_of(*by), self.name_of(*pickup))
            }
            LogEntry::Hit(Hit { entity_ids: [a, b], speed, .. }, _) => {
                format!("{} hit {} at {speed:.0} px/s", self.name_of(*a), self.name_of(*b))
            }
            LogEntry::Destroyed(id, cause) => format!("{} {}", self.name_of(*id), cause.phrase()),
            LogEntry::TimedOut(moving) => {
                let names: Vec<_> = moving.iter().take(MAX_NAMED).map(|id| self.name_of(*id)).collect();
                let more = moving
                    .len()
                    .checked_sub(MAX_NAMED)
                    .filter(|more| *more > 0)
                    .map(|more| format!(" and {more} more"));
                format!(
                    "The turn ran out of time. Still moving: {}{}",
                    names.join(", "),
                    more.unwrap_or_default()
                )
            }
        }
    }
}
