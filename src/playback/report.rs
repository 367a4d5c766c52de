//! A run as `topple sim --json` prints it. The names of these fields are a promise to scripts.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::words;
use crate::runtime::game::{Cause, Entity, Event, Game, JointOrigin, Outcome, Puzzle, Reason};
use crate::runtime::level::SwitchAction;
use crate::runtime::prefab::{FieldTarget, Role};
use crate::runtime::syntax::{Choice as _, Properties, Value};

/// The events of a run, each with its step.
#[derive(Clone, Debug, Default)]
pub struct EventLog(pub Vec<(u32, Event)>);

impl EventLog {
    /// Call this after each step.
    pub fn record(&mut self, game: &Game) {
        self.0.extend(game.world().events().iter().map(|event| (game.steps(), *event)));
    }
}

#[derive(Serialize)]
pub struct Report<'a> {
    pub outcome: Outcome,
    /// These three are `None` until the level is decided, and under a rule set with no moves.
    reason: Option<&'static str>,
    reason_line: Option<u32>,
    pub reason_text: Option<String>,
    pub stars: Option<usize>,
    pub score: u64,
    pub pigs_left: u32,
    pub birds_left: usize,
    pub moves: u32,
    moves_left: Option<u32>,
    pub steps: u32,
    pub settled: bool,
    pub hash: String,
    bodies: Vec<BodyState<'a>>,
    pub destroyed: Vec<Destruction<'a>>,
    pub hits: Vec<HitRecord<'a>>,
    pieces: Vec<PieceState>,
    joints: Vec<JointState<'a>>,
    rules: Vec<RuleState>,
    pub said: Vec<Said<'a>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fields: BTreeMap<&'a str, Value>,
}

#[derive(Serialize)]
pub struct Identity<'a> {
    pub line: Option<u32>,
    id: Option<&'a str>,
    pub prefab: &'a str,
}

impl<'a> Identity<'a> {
    fn of(entity: &'a Entity) -> Self {
        Self {
            line: entity.origin.map(|origin| origin.line),
            id: entity.spec.id.as_deref(),
            prefab: &entity.spec.prefab,
        }
    }
}

/// Prints to four decimals, which is finer than the physics resolves.
struct Measure(f64);

impl Serialize for Measure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64((self.0 * 1e4).round() / 1e4 + 0.0)
    }
}

#[derive(Serialize)]
struct BodyState<'a> {
    #[serde(flatten)]
    identity: Identity<'a>,
    x: Measure,
    y: Measure,
    rotation: Measure,
    vx: Measure,
    vy: Measure,
    spin: Measure,
    health: Option<f64>,
    asleep: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fields: BTreeMap<&'a str, Value>,
}

#[derive(Serialize)]
pub struct Destruction<'a> {
    #[serde(flatten)]
    pub identity: Identity<'a>,
    pub step: u32,
    pub cause: Cause,
}

#[derive(Serialize)]
pub struct HitRecord<'a> {
    step: u32,
    a: &'a str,
    a_line: Option<u32>,
    b: &'a str,
    b_line: Option<u32>,
    speed: Measure,
}

#[derive(Serialize)]
struct PieceState {
    line: Option<u32>,
    x: Measure,
    y: Measure,
    area: Measure,
}

#[derive(Serialize)]
struct RuleState {
    line: u32,
    /// `win`, `lose`, `star` or `when`.
    kind: &'static str,
    holds: bool,
    /// The steps in which a switch acted.
    fired_at: Vec<u32>,
}

#[derive(Serialize)]
pub struct Said<'a> {
    pub step: u32,
    pub text: &'a str,
}

#[derive(Serialize)]
struct JointState<'a> {
    line: u32,
    id: Option<&'a str>,
    kind: &'static str,
    /// False once it has broken, been cut, or lost an end.
    holds: bool,
    broke_at: Option<u32>,
}

impl<'a> Report<'a> {
    pub fn new(game: &'a Game, event_log: &EventLog) -> Self {
        let world = game.world();
        let (mut hits, mut destroyed) = (Vec::new(), Vec::new());
        let state = |origin: &'a JointOrigin| JointState {
            line: origin.line,
            id: origin.id.as_deref(),
            kind: origin.kind.name(),
            holds: false,
            broke_at: None,
        };
        let mut joints: Vec<_> = world.joint_origins().iter().map(state).collect();
        for (_, view) in world.joints() {
            joints[view.tag as usize].holds = true;
        }
        let (conditions, mut said) = (world.conditions(), Vec::new());
        let mut fired_at = vec![Vec::new(); conditions.rules().len()];
        for &(step, event) in &event_log.0 {
            match event {
                Event::Hit(hit, _) => {
                    let [a, b] = hit.entity_ids.map(|id| Identity::of(world.entity(id)));
                    let speed = Measure(hit.speed);
                    hits.push(HitRecord {
                        step,
                        a: a.prefab,
                        a_line: a.line,
                        b: b.prefab,
                        b_line: b.line,
                        speed,
                    });
                }
                // A fired bird that leaves the bounds does not count as destroyed.
                Event::Destroyed(id, ..)
                    if is_spent_bird(world.entity(id)) || world.entity(id).shard.is_some() => {}
                Event::Broke(broken) => joints[broken.tag as usize].broke_at = Some(step),
                Event::Collected { .. } => {}
                Event::Fired { rule, .. } => {
                    fired_at[rule].push(step);
                    if let Some(SwitchAction::Say(text)) = conditions.rules()[rule].rule.action() {
                        said.push(Said { step, text });
                    }
                }
                Event::Destroyed(id, _, cause) => {
                    destroyed.push(Destruction { identity: Identity::of(world.entity(id)), step, cause })
                }
            }
        }
        let fields = |target: FieldTarget, values: &Properties| {
            game.catalog()
                .custom_fields(target)
                .map(|field| (&*field.key, field.value_among(values)))
                .collect()
        };
        let pieces = world.pieces(|body| body.pose()).map(|(shard, pose)| {
            let [x, y] = shard.centre(pose).to_array().map(Measure);
            PieceState { line: shard.pattern.line, x, y, area: Measure(shard.area()) }
        });
        let bodies =
            world.living().filter(|(entity, _)| entity.shard.is_none()).map(|(entity, body)| BodyState {
                identity: Identity::of(entity),
                x: Measure(body.position().x),
                y: Measure(body.position().y),
                rotation: Measure(body.pose().rotation),
                vx: Measure(world.physics().seen_motion(body).0.x),
                vy: Measure(world.physics().seen_motion(body).0.y),
                spin: Measure(world.physics().seen_motion(body).1),
                health: entity.health,
                asleep: body.is_asleep(),
                fields: fields(FieldTarget::Object, &entity.spec.custom),
            });
        let rules =
            conditions.rules().iter().zip(fired_at).enumerate().filter_map(|(index, (rule, fired_at))| {
                let kind = rule.rule.kind.statement().trim_start_matches('@');
                Some(RuleState { line: rule.line?, kind, holds: conditions.holds(index), fired_at })
            });
        let reason = game.puzzle().and_then(Puzzle::ending).map(|ending| ending.reason);
        Self {
            outcome: game.outcome(),
            reason: reason.map(Reason::name),
            reason_line: reason.and_then(|reason| conditions.rules()[reason.rule()?].line),
            reason_text: words::ending(game),
            stars: game.stars(),
            moves: game.moves_made(),
            moves_left: game.puzzle().and_then(Puzzle::other_moves_left),
            rules: rules.collect(),
            said,
            score: game.score(),
            pigs_left: world.pigs_left(),
            birds_left: game.rules().shots_left(),
            steps: game.steps(),
            settled: world.is_settled(),
            hash: format!("{:016x}", game.state_hash()),
            bodies: bodies.collect(),
            destroyed,
            hits,
            pieces: pieces.collect(),
            joints,
            fields: fields(FieldTarget::Level, &game.settings().custom),
        }
    }
}

fn is_spent_bird(entity: &Entity) -> bool {
    entity.origin.is_none() && entity.spec.role == Role::Bird
}
