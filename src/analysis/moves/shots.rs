//! The shots that come to mind: at what the goal is about, at a loose object near that, or off a wall near it.

use super::attention::{Attention, can_give_way};
use super::{GLANCES, aiming, pick};
use crate::analysis::trials::{Goal, Turn, machines_round, middle_of, steps_aimed};
use crate::runtime::game::{EntityId, Game, Sling};
use crate::runtime::geometry::{Point, Rng};
use crate::runtime::level::Shot;
use crate::runtime::physics::{Body, BodyKind, STEPS_PER_SECOND};
use crate::runtime::prefab::{Ability, Role};

const ATTENTION: [f64; 3] = [0.4, 0.45, 0.15];
/// In degrees. Ideas lie on a lattice, so that players who have much the same one share its trial.
pub const ANGLE_STEP: f64 = 0.5;
const TAP_STEP: u32 = 4;
/// In seconds. A bird that has met nothing by then is not aimed at anything.
const LONGEST_FLIGHT: f64 = 4.0;

/// `None` unless a bird will be ready. A wild shot is aimed at nothing.
pub(super) fn draw(turn: &Turn, goal: &Goal, is_wild: bool, rng: &mut Rng) -> Option<Shot> {
    let game = turn.ready();
    steps_aimed(game)?;
    let attention = Attention::new(game.world(), goal, ATTENTION, |_| 1.0);
    let aimed = (0..GLANCES).take_while(|_| !is_wild).find_map(|_| glance(turn, &attention, rng));
    Some(aimed.unwrap_or_else(|| anything(game, &attention, rng)))
}

fn glance(turn: &Turn, attention: &Attention, rng: &mut Rng) -> Option<Shot> {
    let [strength, arc, across, down, use_of_tap] = [(); 5].map(|()| rng.uniform());
    let target = attention.draw(rng)?;
    let moments = machines_round(turn.ready()).map_or(&[][..], |_| &turn.forecast().moments);
    let is_after_rest = |game: &&Game| game.steps() >= turn.ready().steps() && steps_aimed(game).is_some();
    let later = pick(&moments.iter().filter(is_after_rest).collect::<Vec<_>>(), rng).copied();
    let game = later.unwrap_or(turn.ready());
    let (world, ability) = (game.world(), game.rules().next_bird()?.behaviours.ability);
    if ability != Ability::Off && use_of_tap < 0.15 {
        return Some(anything(turn.ready(), attention, rng));
    }

    let body = target.object().and_then(|id| world.body(id));
    let mut spot = middle_of(world, target)?;
    if let Some(body) = body {
        // What the goal is about is aimed at near its middle.
        let spread = if attention.focus.contains(&target) { 0.5 } else { 1.0 };
        let bounds = world.entity(body.entity_id()).spec.shape.local_bounds();
        let local = bounds.centre() + bounds.size() * (Point::new(across, down) - 0.5) * spread;
        spot = body.pose().world_from_local(local);
    }
    // An egg is dropped from above.
    let drops = ability == Ability::Egg && use_of_tap < 0.8;
    if drops {
        spot -= world.gravity().normalize_or_zero() * (80.0 + 200.0 * down);
    }
    // A third of all pulls are full ones.
    let (power, is_lobbed) = (((13.9 - 11.0 * strength).floor() / 10.0).min(1.0), arc < 0.5);
    let (_, seconds) = aiming::curve_to(game, spot, power, is_lobbed).unwrap_or((0.0, 1.5));
    let lead = body.map_or(Point::ZERO, Body::velocity) * seconds;
    let (angle, seconds) = aiming::curve_to(game, spot + lead, power, is_lobbed)?;
    let tap_at = match ability {
        Ability::Egg if drops => Some(1.0),
        Ability::Explode if use_of_tap < 0.6 => Some(0.98),
        Ability::Split | Ability::Boost | Ability::Home if use_of_tap < 0.9 => Some(1.05 - 0.6 * use_of_tap),
        _ => None,
    };
    let tap =
        tap_at.map(|share| (share * seconds * f64::from(STEPS_PER_SECOND)) as u32 / TAP_STEP * TAP_STEP);
    let on_lattice = aiming::rounded((angle / ANGLE_STEP).round() * ANGLE_STEP, power);
    let shot = Shot { wait: later.and_then(steps_aimed), tap, ..on_lattice };
    let is_blocked = |(other, _)| Some(other) != target.object() && !can_give_way(world.entity(other));
    (!first_in_way(game, shot, seconds).is_some_and(is_blocked)).then_some(shot)
}

fn anything(game: &Game, attention: &Attention, rng: &mut Rng) -> Shot {
    let towards = pick(&attention.focus, rng).and_then(|thing| middle_of(game.world(), *thing));
    let towards = towards.unwrap_or(Point::MAX);
    aiming::timed(game, aiming::spread(game, (rng.uniform() * 1e6) as u32, towards), towards, rng)
}

/// How a bird flies up to what it first meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// `None` for the ground, or nothing.
    pub target: Option<EntityId>,
    pub seconds: f64,
    /// Whether it comes down on that more steeply than 35°.
    pub is_lobbed: bool,
}

impl Flight {
    /// As it looks from `ready`, with no step taken.
    pub fn of(ready: &Game, shot: Shot) -> Self {
        let met = first_in_way(ready, shot, LONGEST_FLIGHT);
        let seconds = met.map_or(LONGEST_FLIGHT / 2.0, |(_, seconds)| seconds);
        let launched =
            Sling::new(ready.settings()).launch(shot).map_or(Point::ZERO, |(_, velocity)| velocity);
        let velocity = launched + ready.world().gravity() * seconds;
        let target = met.map(|(id, _)| id).filter(|id| ready.world().entity(*id).origin.is_some());
        Self { target, seconds, is_lobbed: velocity.y > 0.7 * velocity.x.abs() }
    }
}

/// What the bird would meet within `seconds`, and about when. Movers are left out, since they will be elsewhere by then.
fn first_in_way(game: &Game, shot: Shot, seconds: f64) -> Option<(EntityId, f64)> {
    const CHORD_SECONDS: f64 = 0.1;
    let (world, bird) = (game.world(), game.rules().next_bird()?);
    let (start, velocity) = Sling::new(game.settings()).launch(shot)?;
    let at = |t: f64| start + velocity * t + world.gravity() * bird.behaviours.gravity_scale * t * t / 2.0;
    let stays = |id: EntityId| {
        let (spec, origin) = (&world.entity(id).spec, world.entity(id).origin);
        spec.body() != BodyKind::Kinematic
            && (origin.is_some() || spec.role != Role::Bird)
            && !spec.behaviours.passes.iter().any(|name| bird.answers_to(name))
    };
    (0..(seconds / CHORD_SECONDS).ceil() as u32).find_map(|chord| {
        let [from, to] = [chord, chord + 1].map(|chord| (f64::from(chord) * CHORD_SECONDS).min(seconds));
        Some((world.physics().first_in_way([at(from), at(to)], bird.reach(), stays)?, to))
    })
}

/// With a random change of about `size` times the usual.
pub(super) fn nudged(shot: Shot, size: f64, rng: &mut Rng) -> Shot {
    let [angle, power, wait, tap] = [(); 4].map(|()| size * rng.normal());
    // A full pull is easy to repeat, so it mostly stays one.
    let power = if shot.power == 1.0 && rng.uniform() < 0.5 { 1.0 } else { shot.power + 0.025 * power };
    let shifted = |step: u32, by: f64| (f64::from(step) + by).round() as u32;
    Shot {
        wait: shot.wait.map(|step| shifted(step, 6.0 * wait)),
        tap: shot.tap.map(|step| shifted(step, 3.0 * tap)),
        ..aiming::rounded(shot.angle + 1.5 * angle, power)
    }
}
