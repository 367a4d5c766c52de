//! Shots worth trying. These are only guesses: what each does is for the game to say.

use crate::game::{FULL_PULL, Game, SPEED_PER_PULL};
use crate::geometry::{Point, normal_degrees};
use crate::level::Shot;

const WEAKEST_POWER: f64 = 0.15;

/// As it will be printed, so that what is verified is what is reported.
pub fn rounded(angle: f64, power: f64) -> Shot {
    let angle = normal_degrees(angle - 90.0) + 90.0;
    Shot::new((angle * 4.0).round() / 4.0 + 0.0, (power.clamp(WEAKEST_POWER, 1.0) * 100.0).round() / 100.0)
}

/// The flat or the lobbed shot of this power whose curve passes through `target`.
pub fn at(game: &Game, target: Point, power: f64, is_lobbed: bool) -> Option<Shot> {
    let (settings, pull) = (game.settings(), FULL_PULL * power);
    // At time t the bird is `speed × t - pull` from the anchor, less what it has fallen.
    let way_at = |t: f64| target - settings.sling - settings.gravity * t * t / 2.0;
    let times = (20..700).map(|hundredths| f64::from(hundredths) / 100.0);
    let mut within_reach = times.filter(|t| way_at(*t).length() <= pull * (SPEED_PER_PULL * t - 1.0));
    let way = way_at(if is_lobbed { within_reach.next_back() } else { within_reach.next() }?);
    Some(rounded(libm::atan2(-way.y, way.x).to_degrees(), power))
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

/// A small seeded generator (SplitMix64), the same on every platform.
pub struct Dice(pub u64);

impl Dice {
    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Close to normally distributed, with a standard deviation of 1.
    pub fn error(&mut self) -> f64 {
        (0..12).map(|_| self.share()).sum::<f64>() - 6.0
    }
}
