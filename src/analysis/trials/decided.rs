//! Tells early that the rest of a shot cannot matter.

use crate::runtime::game::Game;
use crate::runtime::geometry::Shape;
use crate::runtime::physics::{Body, BodyKind, STEP_SECONDS};
use crate::runtime::prefab::Role;

/// In pixels. Covers the contact margin.
const CLEARANCE: f64 = 12.0;

/// Whether all else sleeps and the bird can reach nothing before the shot ends.
pub(super) fn is_decided(game: &Game, bird: Option<Body<'_>>, steps: u32) -> bool {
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
