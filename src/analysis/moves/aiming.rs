//! Shots worth trying. These are only guesses: what each does is for the game to say.

use crate::analysis::trials::{machines_round, steps_aimed};
use crate::runtime::game::{Game, SPEED_PER_PULL};
use crate::runtime::geometry::{Point, Rng, direction, normal_degrees};
use crate::runtime::level::Shot;
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::prefab::Ability;

const MIN_POWER: f64 = 0.15;

/// As it will be printed, so that what is verified is what is reported.
pub fn rounded(angle: f64, power: f64) -> Shot {
    let angle = normal_degrees(angle - 90.0) + 90.0;
    Shot::new((angle * 4.0).round() / 4.0 + 0.0, (power.clamp(MIN_POWER, 1.0) * 100.0).round() / 100.0)
}

/// The angle of the flat or the lobbed shot of this power whose curve passes through `target`, and the seconds
/// that it takes.
pub fn curve_to(game: &Game, target: Point, power: f64, is_lobbed: bool) -> Option<(f64, f64)> {
    let (settings, pull) = (game.settings(), game.settings().sling_pull * power);
    // At time t the bird is `speed × t - pull` from the anchor, less what it has fallen.
    let gravity =
        settings.gravity * game.rules().next_bird().map_or(1.0, |bird| bird.behaviours.gravity_scale);
    let way_at = |t: f64| target - settings.sling - gravity * t * t / 2.0;
    let is_reached = |t: f64| way_at(t).length() <= pull * (SPEED_PER_PULL * t - 1.0);
    let mut within_reach = (4..140).map(|twentieths| f64::from(twentieths) / 20.0).filter(|t| is_reached(*t));
    let mut inside = if is_lobbed { within_reach.next_back() } else { within_reach.next() }?;
    let mut outside = inside + if is_lobbed { 0.05 } else { -0.05 };
    for _ in 0..8 {
        let middle = inside.midpoint(outside);
        *(if is_reached(middle) { &mut inside } else { &mut outside }) = middle;
    }
    let way = way_at(inside);
    Some((libm::atan2(-way.y, way.x).to_degrees(), inside))
}

/// The `index`th of an endless series of shots that covers every direction ever more finely, and
/// the side of `towards` four times as finely as the rest.
pub fn spread(game: &Game, index: u32, towards: Point) -> Shot {
    // Multiples of these never repeat and never bunch (Roberts' R2 sequence).
    let [u, v] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2]
        .map(|ratio| (0.5 + ratio * f64::from(index)).fract());
    let elevation = if u < 0.8 { -20.0 + 110.0 * u / 0.8 } else { 90.0 + 250.0 * (u - 0.8) / 0.2 };
    let angle = if towards.x < game.settings().sling.x { 180.0 - elevation } else { elevation };
    rounded(angle, 1.05 - 0.85 * v * (0.4 + 0.6 * v))
}

/// `shot` with a guess at when to fire, if something is on the move, and at when to tap, if the
/// bird has an ability.
pub fn timed(game: &Game, mut shot: Shot, target: Point, rng: &mut Rng) -> Shot {
    if let Some((longest, steps)) = machines_round(game).zip(steps_aimed(game)) {
        shot.wait = Some(steps + (f64::from(longest) * rng.uniform()) as u32);
    }
    // As fractions of the time that the bird takes to be level with the target.
    let (earliest, latest) =
        match game.rules().next_bird().map_or(Ability::Off, |bird| bird.behaviours.ability) {
            Ability::Off => return shot,
            Ability::Explode => (0.85, 1.3),
            Ability::Egg => (0.85, 1.05),
            Ability::Split | Ability::Boost | Ability::Home => (0.2, 1.0),
        };
    let pull = game.settings().sling_pull * shot.power * direction(-shot.angle).x;
    let seconds =
        ((target.x - game.settings().sling.x + pull) / (SPEED_PER_PULL * pull)).abs().clamp(0.2, 4.0);
    Shot {
        tap: Some(
            (seconds * (earliest + (latest - earliest) * rng.uniform()) * f64::from(STEPS_PER_SECOND)) as u32,
        ),
        ..shot
    }
}
