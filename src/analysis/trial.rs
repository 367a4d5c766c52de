//! One shot, run only for as long as its result can change.

use super::Cancellation;
use crate::playback::Script;
use crate::runtime::game::{Action, EntityId, Event, Game, ShotPhase};
use crate::runtime::geometry::{Point, Shape};
use crate::runtime::level::Shot;
use crate::runtime::physics::{Body, BodyKind, STEP_SECONDS};
use crate::runtime::prefab::Role;

/// In pixels. Covers the contact margin.
const CLEARANCE: f64 = 12.0;
const STEPS_BETWEEN_CHECKS: u32 = 6;

/// Runs `game` up to the moment when a plain `ANGLE:POWER` would be fired.
pub fn ready_to_shoot(game: &mut Game, cancellation: &Cancellation) {
    let mut script = Script::new(&[Shot::new(0.0, 1.0)]);
    while !script.is_finished(game) && script.next_action(game).is_none() && !cancellation.is_cancelled() {
        game.step();
    }
}

/// As [`Game::play`], until it is cancelled.
pub(super) fn play(game: &mut Game, shots: &[Shot], cancellation: &Cancellation) {
    Script::new(shots).run_while(game, None, |_| !cancellation.is_cancelled());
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
    /// What it hit or destroyed, directly or not.
    pub touched: Vec<EntityId>,
    /// How many steps were simulated.
    pub cost: u32,
}

impl Trial {
    /// Fires `shot` in a copy of `ready`. With `stops_at_win`, the score of a win may come out low.
    pub fn of(ready: &Game, shot: Shot, stops_at_win: bool, cancellation: &Cancellation) -> Self {
        cancellation.count_shot();
        let mut game = ready.clone();
        game.ignore_debris();
        while matches!(game.rules().shot_phase(), ShotPhase::Aiming { steps } if Some(steps) < shot.wait)
            && !cancellation.is_cancelled()
        {
            game.step();
        }
        game.act(Action::Shoot(shot));
        let (mut touched, mut nearest_miss) = (Vec::new(), f64::INFINITY);
        let (launch, fired) = (game.steps(), game.rules().shot_phase());
        while let (ShotPhase::Flying { bird, .. }, true) = (fired, game.rules().is_turn_running()) {
            let steps = game.steps() - launch;
            if steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                let bird = game.world().body(bird);
                if cancellation.is_cancelled()
                    || (stops_at_win && game.world().pigs_left() == 0)
                    || is_decided(&game, bird, steps)
                {
                    break;
                }
                nearest_miss = bird
                    .iter()
                    .flat_map(|bird| pigs(&game).map(|pig| pig.distance(bird.position())))
                    .fold(nearest_miss, f64::min);
            }
            game.step();
            for event in game.world().events() {
                match event {
                    Event::Hit(hit, _) => touched.extend(hit.entity_ids),
                    Event::Destroyed(id) => touched.push(*id),
                    Event::Broke(_) | Event::Collected { .. } => {}
                }
            }
        }
        touched.sort_unstable();
        touched.dedup();
        let heuristic = damage_score(&game) + 20.0 / (1.0 + nearest_miss / 100.0);
        Self {
            shot,
            pigs_left: game.world().pigs_left(),
            score: game.points(),
            heuristic,
            touched,
            cost: game.steps() - ready.steps(),
        }
    }
}

pub(super) fn pigs(game: &Game) -> impl Iterator<Item = Point> {
    game.world().with_role(Role::Pig).filter_map(|pig| game.world().body(pig)).map(Body::position)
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
    if settings.active_range.is_some() || world.tiles().is_some() || world.has_pending_destruction() {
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
        (f64::from(settings.tuning.turn_steps() + 1 - steps) * STEP_SECONDS, bird.velocity().x);
    let rolling = (2.0 * speed + bird.spin().to_radians() * radius) / 3.0;
    let (x, margin) = (bird.position().x, radius + CLEARANCE);
    let strip = (x + 1.05 * seconds * speed.min(rolling).min(0.0) - margin)
        ..=(x + 1.05 * seconds * speed.max(rolling).max(0.0) + margin);
    let others = world.living().map(|(_, body)| body).filter(|body| body.entity_id() != bird.entity_id());
    others.map(Body::bounds).all(|bounds| bounds.max.x < *strip.start() || bounds.min.x > *strip.end())
}
