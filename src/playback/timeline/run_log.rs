//! What happened in a run: figures for each step, and a log.

use std::collections::BTreeSet;

use crate::runtime::game::{Cause, EntityId, Event, Game, ShotPhase};
use crate::runtime::geometry::Point;
use crate::runtime::level::Shot;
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
    Tap,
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
        matches!(self, Self::Shot(_) | Self::Tap)
    }
}

pub struct RunLog {
    /// Indexed by step.
    pub samples: Vec<Sample>,
    /// In the order of their steps.
    pub entries: Vec<(u32, LogEntry)>,
    /// Each entity's name and line, including those spawned after the cursor.
    names: Vec<(Name, Option<u32>)>,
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

    pub(super) fn note_tap(&mut self, step: u32) {
        self.entries.push((step, LogEntry::Tap));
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
        });
        self.entries.extend(entries.map(|entry| (game.steps(), entry)));
        if matches!(phase_before, ShotPhase::Flying { .. })
            && !game.rules().is_turn_running()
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
            *at < step || (*at == step && *entry != LogEntry::Tap && (keeps_shot || !entry.is_players()))
        });
    }

    /// The shots that were fired. One has a wait only if the world was not at rest, so that it replays alike.
    pub fn shots(&self) -> Vec<Shot> {
        let mut shots: Vec<(u32, Shot)> = Vec::new();
        for (step, entry) in &self.entries {
            match (entry, shots.last_mut()) {
                (LogEntry::Shot(shot), _) => shots.push((*step, *shot)),
                (LogEntry::Tap, Some((launch, shot))) => shot.tap = Some(step - *launch),
                _ => {}
            }
        }
        shots.into_iter().map(|(_, shot)| shot).collect()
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
            LogEntry::Shot(_) | LogEntry::Tap => None,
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

    pub fn describe(&self, entry: &LogEntry) -> String {
        match entry {
            LogEntry::Shot(shot) => format!("Shot {}", Shot { wait: None, ..*shot }),
            LogEntry::Tap => "Tap".into(),
            LogEntry::Broke(Break { entity_ids, load, .. }) => {
                let [a, b] =
                    entity_ids.map(|entity_id| entity_id.map_or("the world".into(), |id| self.name_of(id)));
                match load {
                    Load::Force(force) => format!("The joint of {a} and {b} broke at {force:.0} N"),
                    Load::Torque(torque) => format!("The joint of {a} and {b} broke at {torque:.0} N·m"),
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
