//! One shot, run only for as long as its result can change.

use std::hash::{Hash as _, Hasher as _};

use super::Cancellation;
use super::chain::CollisionChain;
use crate::playback::{RefusedMove, Script};
use crate::runtime::game::{Action, EntityId, Event, Game, ShotPhase};
use crate::runtime::geometry::{Point, Shape};
use crate::runtime::level::{Move, Shot};
use crate::runtime::physics::{Body, BodyKind, STEP_SECONDS};
use crate::runtime::prefab::Role;

/// In pixels. Covers the contact margin.
const CLEARANCE: f64 = 12.0;
const STEPS_BETWEEN_CHECKS: u32 = 6;
/// How long after the bird's first hit a glance ends.
const GLANCE_STEPS: u32 = 60;
/// In pixels. An object that ends further than this from where it was has been moved.
const MOVED: f64 = 20.0;

/// Where a trial may stop before the end of its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Until {
    End,
    /// When the last pig goes, so that the score may come out low.
    Win,
    /// Then, or soon after the first hit.
    Glance,
}

/// Runs `game` up to the moment when a plain `ANGLE:POWER` would be fired.
pub fn ready_to_shoot(game: &mut Game, cancellation: &Cancellation) {
    let mut script = Script::new(&[Shot::new(0.0, 1.0)]);
    while !script.is_finished(game) && script.next_action(game).is_none() && !cancellation.is_cancelled() {
        game.step();
    }
}

/// As [`Game::play`], until it is cancelled.
pub(super) fn play(
    game: &mut Game,
    moves: &[impl Clone + Into<Move>],
    cancellation: &Cancellation,
) -> Option<RefusedMove> {
    Script::new(moves).run_while(game, None, |_| !cancellation.is_cancelled()).refused
}

/// Fires `shot`, at once unless it has a wait, and runs on until the next could be fired.
pub(super) fn take_turn(game: &mut Game, shot: Shot, cancellation: &Cancellation) {
    play(game, &[Shot { wait: shot.wait.or(Some(0)), ..shot }], cancellation);
    ready_to_shoot(game, cancellation);
}

/// What a shot does.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub shot: Shot,
    pub pigs_left: u32,
    /// Without the win bonus. For a win that was cut short, as of the last pig.
    pub score: u64,
    /// How near it comes to winning; higher is better. It only guides the search.
    pub heuristic: f64,
    /// The share of the pigs that it destroys, with a part for each that it only hurts.
    pub harm: f64,
    /// In pixels: how near anything that moves comes to a pig.
    pub nearest_miss: f64,
    /// How many collisions lead to that.
    pub collisions: u32,
    /// How many objects it destroys or moves, and a hash of which.
    pub changes: (usize, u64),
    /// What it hit or destroyed, directly or not.
    pub touched: Vec<EntityId>,
    /// How many steps were simulated.
    pub cost: u32,
}

impl Trial {
    /// Fires `shot` in a copy of `ready`.
    pub fn of(ready: &Game, shot: Shot, until: Until, cancellation: &Cancellation) -> Self {
        cancellation.count_shot();
        let mut game = ready.clone();
        game.ignore_debris();
        while matches!(game.rules().shot_phase(), ShotPhase::Aiming { steps } if Some(steps) < shot.wait)
            && !cancellation.is_cancelled()
        {
            game.step();
        }
        game.act(Action::Shoot(shot));
        let (launch, mut touched, mut hit_at) = (game.steps(), Vec::new(), None);
        let bird = if let ShotPhase::Flying { bird, .. } = game.rules().shot_phase() {
            bird
        } else {
            EntityId(u32::MAX)
        };
        let mut chain = CollisionChain::new(bird);
        while game.rules().is_turn_running() {
            let steps = game.steps() - launch;
            if steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                hit_at = hit_at.or(chain.first_hit.map(|_| steps));
                if cancellation.is_cancelled()
                    || (until != Until::End && game.world().pigs_left() == 0)
                    || (until == Until::Glance && hit_at.is_some_and(|at| steps >= at + GLANCE_STEPS))
                    || is_decided(&game, game.world().body(bird), steps)
                {
                    break;
                }
                chain.look_for_near_misses(game.world());
            }
            game.step();
            chain.follow_hits(game.world());
            touched.extend(touched_in_step(&game));
        }
        touched.sort_unstable();
        touched.dedup();
        let (changes, nearest_miss) = (changes(ready, &game), chain.nearest_miss.0);
        Self {
            shot,
            pigs_left: game.world().pigs_left(),
            score: game.points(),
            heuristic: damage_score(&game)
                + 20.0 / (1.0 + nearest_miss / 100.0)
                + 3.0 * changes.0.min(4) as f64,
            harm: 1.0 - pig_strength(&game) / pig_strength(ready).max(f64::MIN_POSITIVE),
            nearest_miss,
            collisions: chain.collisions(),
            changes,
            touched,
            cost: game.steps() - ready.steps(),
        }
    }
}

/// What was hit or destroyed in the last step.
pub(super) fn touched_in_step(game: &Game) -> impl Iterator<Item = EntityId> {
    game.world()
        .events()
        .iter()
        .flat_map(|event| match event {
            Event::Hit(hit, _) => &hit.entity_ids[..],
            Event::Destroyed(id, ..) => std::slice::from_ref(id),
            Event::Broke(_) | Event::Collected { .. } | Event::Fired { .. } => &[],
        })
        .copied()
}

pub(super) fn pigs(game: &Game) -> impl Iterator<Item = Point> {
    game.world().with_role(Role::Pig).filter_map(|pig| game.world().body(pig)).map(Body::position)
}

/// A pig counts as 1 when whole, and as 0.3 when it is about to go.
fn pig_strength(game: &Game) -> f64 {
    game.world().with_role(Role::Pig).map(|pig| 0.3 + 0.7 * game.world().entity(pig).health_fraction()).sum()
}

fn changes(before: &Game, after: &Game) -> (usize, u64) {
    let (mut count, mut hasher) = (0, fnv::FnvHasher::default());
    for ((entity, was), (_, now)) in before.world().placed().zip(after.world().placed()) {
        let Some(was) = was.filter(|_| !entity.spec.is_meant_to_move() || now.is_none()) else { continue };
        if now.is_none_or(|now| now.position().distance(was.position()) > MOVED) {
            count += 1;
            (was.entity_id(), now.is_none()).hash(&mut hasher);
        }
    }
    (count, hasher.finish())
}

/// Pigs count most, and then whatever has been broken, since that clears the way.
fn damage_score(game: &Game) -> f64 {
    let harm = game.world().placed().map(|(entity, body)| match (entity.spec.role, body) {
        (Role::Pig, None) => 1000.0,
        (Role::Pig, Some(_)) => 400.0 * (1.0 - entity.health_fraction()),
        (_, None) => 30.0,
        (_, Some(_)) => 15.0 * (1.0 - entity.health_fraction()),
    });
    // A joint that has given way counts like a block that is gone.
    harm.sum::<f64>() + 30.0 * (game.world().joint_origins().len() - game.world().joints().count()) as f64
}

/// Whether all else sleeps and the bird can reach nothing before the shot ends.
fn is_decided(game: &Game, bird: Option<Body<'_>>, steps: u32) -> bool {
    let (world, settings) = (game.world(), game.settings());
    if !game.is_plain_slingshot()
        || settings.active_range.is_some()
        || !world.tile_layers().is_empty()
        || world.has_pending_destruction()
    {
        return false;
    }
    let Some(bird) = bird else { return world.is_still() };

    let spec = &world.entity(bird.entity_id()).spec;
    // What rested on a body that has just gone, the last bird too, wakes only in the next step.
    let is_alone = match steps {
        0 => world.physics().awake_count() == 0 && world.entity_count() == world.first_spawned() + 1,
        _ => world.physics().awake_count() == 1 && !bird.is_asleep() && world.events().is_empty(),
    };
    let (Shape::Circle { radius }, true) = (&spec.shape, is_alone && bird.kind() == BodyKind::Dynamic) else {
        return false;
    };
    if settings.gravity.x != 0.0 || spec.points > 0 || spec.role == Role::Pig || !spec.behaviours.are_plain()
    {
        return false;
    }
    // Level ground can only bring a disc's speed towards that at which it would roll.
    let (seconds, speed) =
        (f64::from(settings.mechanics.turn_steps() + 1 - steps) * STEP_SECONDS, bird.velocity().x);
    let rolling = (2.0 * speed + bird.spin().to_radians() * radius) / 3.0;
    let (x, margin) = (bird.position().x, radius + CLEARANCE);
    let strip = (x + 1.05 * seconds * speed.min(rolling).min(0.0) - margin)
        ..=(x + 1.05 * seconds * speed.max(rolling).max(0.0) + margin);
    let others = world.living().map(|(_, body)| body).filter(|body| body.entity_id() != bird.entity_id());
    others.map(Body::bounds).all(|bounds| bounds.max.x < *strip.start() || bounds.min.x > *strip.end())
}
