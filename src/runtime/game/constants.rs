//! The numbers in the rules that no level sets, under the names that docs/game-rules.md and the JSON give them.

use super::behaviours::{ability, activation, blast, fracture, motion_limits, zone};
use super::rules::puzzle::{self, placing, shooting, sling};
use super::{MAX_AIM_STEPS, MAX_SPAWNED};
use crate::runtime::physics::{MAX_SQUEEZE, PIXELS_PER_METRE};

pub fn constants() -> [(&'static str, f64); 19] {
    [
        ("grab_radius", sling::GRAB_RADIUS),
        ("min_power", sling::MIN_PULL / sling::USUAL_PULL),
        ("speed_per_pull", sling::SPEED_PER_PULL),
        ("min_turn_steps", shooting::MIN_SHOT_STEPS.into()),
        ("max_aim_steps", MAX_AIM_STEPS.into()),
        ("unused_bird_bonus", puzzle::UNUSED_BIRD_BONUS as f64),
        ("placing_slack", placing::SLACK),
        ("max_spawned", MAX_SPAWNED as f64),
        ("ability_clearance", ability::CLEARANCE),
        ("blast_nearest", blast::NEAREST),
        ("crush_depth", (f64::from(MAX_SQUEEZE) * PIXELS_PER_METRE).round()),
        ("carry_through", fracture::CARRY_THROUGH),
        ("hole_margin", fracture::HOLE_MARGIN),
        ("blast_hole", fracture::BLAST_HOLE),
        ("zone_min_speed", zone::MIN_SPEED),
        ("facing_min_speed", motion_limits::MIN_SPEED),
        ("facing_rate", motion_limits::TURNING_RATE),
        ("activation_steps", activation::STEPS_BETWEEN_SWEEPS.into()),
        ("activation_slack", activation::SLACK),
    ]
}
