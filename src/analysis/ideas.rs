//! The shots that come to mind: at a pig, at a loose object near one, or off a wall near one.

use super::turn::steps_aimed;
use super::{Turn, aiming};
use crate::runtime::game::{Entity, EntityId, Game, Sling};
use crate::runtime::geometry::{Point, Rng};
use crate::runtime::level::Shot;
use crate::runtime::physics::{Body, BodyKind, STEPS_PER_SECOND};
use crate::runtime::prefab::{Ability, Role, Zone};

/// How attention is shared between the pigs, the loose objects and the fixed ones.
const ATTENTION: [f64; 3] = [0.4, 0.45, 0.15];
/// In pixels. An object this far from a pig draws half the attention of one beside it.
const NEARNESS: f64 = 150.0;
/// How many ideas a player drops at a glance, as out of reach or plainly blocked, before trying anything.
const GLANCES: usize = 16;
/// In degrees. Ideas lie on a lattice, so that players who have much the same one share its trial.
pub const ANGLE_STEP: f64 = 0.5;
const TAP_STEP: u32 = 4;
const MAX_PIGS_NOTICED: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Idea {
    pub shot: Shot,
    /// What the bird is meant to hit first.
    pub target: Option<EntityId>,
    /// How long it flies until then.
    pub seconds: f64,
    pub is_lobbed: bool,
}

/// What draws the eye in one turn.
pub struct Ideas<'a> {
    turn: &'a Turn,
    /// Each with the sum of the attention up to and with it. They are in order of place, not of line.
    targets: Vec<(f64, EntityId)>,
}

impl<'a> Ideas<'a> {
    pub fn new(turn: &'a Turn) -> Self {
        let pigs: Vec<Point> = super::trial::pigs(&turn.ready).take(MAX_PIGS_NOTICED).collect();
        let salient = turn.ready.world().placed().filter_map(|(entity, body)| {
            let body =
                body.filter(|_| entity.spec.is_solid() || entity.spec.behaviours.zone != Zone::Hazard)?;
            let kind = if entity.spec.role == Role::Pig {
                0
            } else if can_give_way(entity) {
                1
            } else {
                2
            };
            let distance =
                pigs.iter().map(|pig| entity.spec.shape.distance(body.pose(), *pig)).fold(1e6, f64::min)
                    / NEARNESS;
            let appeal = if entity.spec.behaviours.blast > 0.0 { 4.0 } else { 1.0 };
            let place = (body.position() + 0.25).floor().to_array().map(|along| along as i64);
            Some((kind, place, appeal / (1.0 + distance * distance), body.entity_id()))
        });
        let mut salient: Vec<_> = salient.collect();
        salient.sort_by_key(|(kind, place, ..)| (*kind, *place));
        let (mut targets, mut total) = (Vec::new(), 0.0);
        for group in salient.chunk_by(|a, b| a.0 == b.0) {
            let sum: f64 = group.iter().map(|target| target.2).sum();
            for &(kind, _, weight, id) in group {
                total += ATTENTION[kind] * weight / sum;
                targets.push((total, id));
            }
        }
        Self { turn, targets }
    }

    pub fn draw(&self, rng: &mut Rng) -> Idea {
        (0..GLANCES).find_map(|_| self.glance(rng)).unwrap_or_else(|| self.anything(rng))
    }

    fn glance(&self, rng: &mut Rng) -> Option<Idea> {
        let [which, moment, strength, arc, across, down, use_of_tap] = [(); 7].map(|()| rng.uniform());
        let attention = which * self.targets.last()?.0;
        let target = self.targets.get(self.targets.partition_point(|(sum, _)| *sum < attention))?.1;
        let later = self.turn.later().get((moment * self.turn.later().len() as f64) as usize);
        let game = later.unwrap_or(&self.turn.ready);
        let (body, bird) = (game.world().body(target)?, game.rules().next_bird()?);
        let ability = bird.behaviours.ability;
        if ability != Ability::Off && use_of_tap < 0.15 {
            return Some(self.anything(rng));
        }

        // An egg is dropped from above.
        let drops = ability == Ability::Egg && use_of_tap < 0.8;
        let spot = spot_on(game.world().entity(target), body, Point::new(across, down));
        let spot = if drops {
            spot - game.world().gravity().normalize_or_zero() * (80.0 + 200.0 * down)
        } else {
            spot
        };
        // A third of all pulls are full ones.
        let (power, is_lobbed) = (((13.9 - 11.0 * strength).floor() / 10.0).min(1.0), arc < 0.5);
        let (_, seconds) = aiming::curve_to(game, spot, power, is_lobbed).unwrap_or((0.0, 1.5));
        let (angle, seconds) = aiming::curve_to(game, spot + body.velocity() * seconds, power, is_lobbed)?;
        let tap_at = match ability {
            Ability::Egg if drops => Some(1.0),
            Ability::Explode if use_of_tap < 0.6 => Some(0.98),
            Ability::Split | Ability::Boost | Ability::Home if use_of_tap < 0.9 => {
                Some(1.05 - 0.6 * use_of_tap)
            }
            _ => None,
        };
        let tap =
            tap_at.map(|share| (share * seconds * f64::from(STEPS_PER_SECOND)) as u32 / TAP_STEP * TAP_STEP);
        let shot = Shot { wait: later.and_then(steps_aimed), tap, ..on_lattice(angle, power) };
        match first_in_way(game, shot, seconds) {
            Some(other) if other != target && !can_give_way(game.world().entity(other)) => None,
            other => Some(Idea { shot, target: other.or(Some(target)), seconds, is_lobbed }),
        }
    }

    fn anything(&self, rng: &mut Rng) -> Idea {
        let (game, towards) =
            (&self.turn.ready, super::trial::pigs(&self.turn.ready).next().unwrap_or(Point::MAX));
        let shot = aiming::timed(game, aiming::spread(game, (rng.uniform() * 1e4) as u32, towards), rng);
        Idea { shot, target: None, seconds: 2.0, is_lobbed: shot.angle.abs() > 45.0 }
    }
}

fn on_lattice(angle: f64, power: f64) -> Shot {
    aiming::rounded((angle / ANGLE_STEP).round() * ANGLE_STEP, power)
}

fn can_give_way(entity: &Entity) -> bool {
    entity.spec.body() == BodyKind::Dynamic || entity.health.is_some()
}

/// `share` runs from 0 to 1 across its bounds. A pig is aimed at near its middle.
fn spot_on(entity: &Entity, body: Body<'_>, share: Point) -> Point {
    let bounds = entity.spec.shape.local_bounds();
    let spread = if entity.spec.role == Role::Pig { 0.5 } else { 1.0 };
    body.pose().world_from_local(bounds.centre() + bounds.size() * (share - 0.5) * spread)
}

/// What the bird would meet within `seconds`. Movers are left out, since they will be elsewhere by then.
fn first_in_way(game: &Game, shot: Shot, seconds: f64) -> Option<EntityId> {
    const CHORDS: u32 = 14;
    let (world, bird) = (game.world(), game.rules().next_bird()?);
    let (start, velocity) = Sling::new(game.settings()).launch(shot)?;
    let at = |chord: u32| {
        let t = seconds * f64::from(chord) / f64::from(CHORDS);
        start + velocity * t + world.gravity() * bird.behaviours.gravity_scale * t * t / 2.0
    };
    let stays = |id: EntityId| {
        let entity = world.entity(id);
        entity.spec.body() != BodyKind::Kinematic
            && (entity.origin.is_some() || entity.spec.role != Role::Bird)
    };
    (0..CHORDS)
        .find_map(|chord| world.physics().first_in_way([at(chord), at(chord + 1)], bird.reach(), stays))
}
