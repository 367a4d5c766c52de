//! What a run gives to be seen and heard, step by step. Effects, sound and the camera all follow these.

use crate::runtime::game::{Cause, EntityId, Event, Game, Outcome, Signal, Signalled, World};
use crate::runtime::geometry::{Point, Rng};
use crate::runtime::physics::{BodyKind, Hit, Load};
use crate::runtime::prefab::{Role, Zone};

/// In px/s. A hit of 2 kg at this speed has a force of 1.
const FULL_SPEED: f64 = 800.0;
const LEAST_FORCE: f64 = 0.09;
/// A body that rattles or presses against another gives one cue in this many steps.
const REPEAT_STEPS: u32 = 8;
const MAX_HITS_IN_A_STEP: usize = 6;
const MAX_OTHERS_IN_A_STEP: usize = 96;
/// Past this, the older half is dropped.
const MAX_CUES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CueKind {
    /// One side of a hit, with a force from 0 to 1.
    Hit {
        force: f64,
    },
    Broke {
        rotation: f64,
    },
    Blast {
        reach: f64,
    },
    /// A joint broke.
    Snapped,
    /// A switch has acted.
    Switched,
    Collected,
    Eaten,
    Points(u32),
    Signal(Signal),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub step: u32,
    pub kind: CueKind,
    pub subject: Option<EntityId>,
    pub at: Point,
}

impl Cue {
    /// The same numbers whenever this cue is drawn or heard.
    pub(super) fn rng(&self) -> Rng {
        let place = self.at.x.to_bits().rotate_left(17) ^ self.at.y.to_bits();
        Rng(place ^ (u64::from(self.step) << 32) ^ self.subject.map_or(0, |id| id.0.into()))
    }
}

/// In the order of their steps.
#[derive(Default)]
pub struct Cues(Vec<Cue>);

impl Cues {
    /// Takes in the step that `game` has just made, in place of whatever once came from there on.
    pub fn note_step(&mut self, game: &Game) {
        let (step, world) = (game.steps(), game.world());
        self.0.truncate(self.0.partition_point(|cue| cue.step < step));
        if self.0.len() > MAX_CUES {
            self.0.drain(..MAX_CUES / 2);
        }
        let recent = self.last(REPEAT_STEPS, step);
        let repeats = |cue: &Cue| {
            let CueKind::Hit { force } = cue.kind else { return false };
            let outweighs = |kind| matches!(kind, CueKind::Hit { force: earlier } if 2.0 * earlier > force);
            recent.iter().any(|earlier| earlier.subject == cue.subject && outweighs(earlier.kind))
        };
        let mut hits: Vec<_> =
            world.events().iter().filter_map(Event::hit).map(|hit| (force_of(hit, world), hit)).collect();
        hits.retain(|(force, _)| *force >= LEAST_FORCE);
        hits.sort_by(|a, b| b.0.total_cmp(&a.0));
        let sides = hits.into_iter().flat_map(|(force, hit)| {
            hit.entity_ids.map(|id| Cue {
                step,
                kind: CueKind::Hit { force },
                subject: Some(id),
                at: hit.point,
            })
        });
        let hits: Vec<_> = sides.filter(|cue| !repeats(cue)).take(MAX_HITS_IN_A_STEP).collect();
        // A switch can fire in every step.
        let has_switched = recent.iter().any(|cue| cue.kind == CueKind::Switched);
        let fired = world.events().iter().find_map(|event| match event {
            Event::Fired { rule, .. } if !has_switched => Some(cue_of_switch(*rule, game)),
            _ => None,
        });
        self.0.extend(hits.into_iter().chain(fired));

        let signals = world.signals().iter().map(|&Signalled { signal, subject, at }| Cue {
            step,
            kind: CueKind::Signal(signal),
            subject,
            at,
        });
        let mut others: Vec<_> = world.events().iter().flat_map(|event| cues_of(event, game)).collect();
        others.sort_by_key(|cue| !matches!(cue.kind, CueKind::Blast { .. }));
        others.truncate(MAX_OTHERS_IN_A_STEP);
        self.0.extend(others.into_iter().chain(signals));
    }

    /// Those of the `count` steps that end with `step`.
    pub fn last(&self, count: u32, step: u32) -> &[Cue] {
        let past = &self.0[..self.0.partition_point(|cue| cue.step <= step)];
        &past[past.partition_point(|cue| step - cue.step >= count)..]
    }
}

fn force_of(hit: &Hit, world: &World) -> f64 {
    let specs = hit.entity_ids.map(|id| &world.entity(id).spec);
    let masses = specs.iter().filter(|spec| spec.body() == BodyKind::Dynamic).map(|spec| spec.mass_in_kg());
    let lighter = masses.reduce(f64::min).unwrap_or(1.0);
    (hit.speed / FULL_SPEED * libm::pow(lighter / 2.0, 0.15)).min(1.0)
}

/// At the first object that it names as its target.
fn cue_of_switch(rule: usize, game: &Game) -> Cue {
    let world = game.world();
    let name = world.conditions().rules()[rule].rule.target();
    let target =
        name.and_then(|name| Some(world.living().find(|(entity, _)| entity.spec.answers_to(name))?.1));
    let at = target.map_or(game.settings().view.centre(), |body| body.position());
    Cue { step: game.steps(), kind: CueKind::Switched, subject: target.map(|body| body.entity_id()), at }
}

fn cues_of(event: &Event, game: &Game) -> Vec<Cue> {
    let world = game.world();
    let cue = |kind, subject, at| Cue { step: game.steps(), kind, subject, at };
    match *event {
        Event::Hit(..) | Event::Collected { .. } | Event::Fired { .. } => Vec::new(),
        // The player's cut has a signal of its own.
        Event::Broke(broken)
            if broken.load == Load::Cut && world.signals().iter().any(|sent| sent.signal == Signal::Cut) =>
        {
            Vec::new()
        }
        Event::Destroyed(id, pose, Cause::Removed) => {
            vec![cue(CueKind::Broke { rotation: pose.rotation }, Some(id), pose.position)]
        }
        Event::Broke(broken) => {
            let bodies = broken.entity_ids.into_iter().filter_map(|id| world.body(id?));
            let lighter = bodies.min_by(|a, b| a.mass().total_cmp(&b.mass()));
            lighter
                .map(|body| cue(CueKind::Snapped, Some(body.entity_id()), body.position()))
                .into_iter()
                .collect()
        }
        Event::Destroyed(id, pose, _) => {
            let spec = &world.entity(id).spec;
            let end = match (spec.role, spec.behaviours.zone) {
                (Role::Food, _) => CueKind::Eaten,
                (_, Zone::Pickup) => CueKind::Collected,
                _ => CueKind::Broke { rotation: pose.rotation },
            };
            let has_just_ended =
                world.signals().iter().any(|sent| matches!(sent.signal, Signal::Won | Signal::Lost));
            let scores = spec.points > 0 && (game.outcome() == Outcome::Playing || has_just_ended);
            let reach = spec.behaviours.blast;
            let kinds = [
                // What only left the level goes quietly.
                Some(end)
                    .filter(|_| game.settings().bounds.0.contains(pose.position) || spec.role == Role::Pig),
                (reach > 0.0).then_some(CueKind::Blast { reach }),
                scores.then_some(CueKind::Points(spec.points)),
            ];
            kinds.into_iter().flatten().map(|kind| cue(kind, Some(id), pose.position)).collect()
        }
    }
}
