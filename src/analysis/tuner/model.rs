//! What the ratings so far say about the settings that have not been tried: a Gaussian process.
//!
//! It works on the angle whose squared sine is the share of losers, since a rating's error is then the same at every
//! difficulty.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

// Variances of that angle: of the level as a whole, of each dial's steady and of its uneven effect, of the dials
// together, and of what no neighbour foretells, since physics is chaotic.
const OFFSET: f64 = 0.1;
const SLOPE: f64 = 0.3;
const BENDS: f64 = 0.05;
const JOINT: f64 = 0.03;
const CHAOS: f64 = 0.004;
/// In shares of a range: how far one dial's bends reach, and the dials' joint effect.
const BEND_REACH: f64 = 0.25;
const JOINT_REACH: f64 = 0.45;

/// A setting of the dials, each from 0 to 1 along its range.
pub(super) type Place = Vec<f64>;

pub(super) fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

fn angle_of(share: f64) -> f64 {
    libm::asin(share.clamp(0.0, 1.0).sqrt())
}

fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let near = |apart: f64, reach: f64| libm::exp(-0.5 * apart * apart / (reach * reach));
    let each = a.iter().zip(b).map(|(a, b)| SLOPE * (a - 0.5) * (b - 0.5) + BENDS * near(a - b, BEND_REACH));
    let own = if a == b { CHAOS } else { 0.0 };
    OFFSET
        + each.sum::<f64>() / (a.len().max(1) as f64).sqrt()
        + JOINT * near(distance(a, b), JOINT_REACH)
        + own
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Belief {
    angle: f64,
    variance: f64,
}

pub(super) fn squared(value: f64) -> f64 {
    value * value
}

impl Belief {
    pub fn losing(self) -> f64 {
        squared(libm::sin(self.angle))
    }

    /// That a rating by so many `players` comes `within` so much of `losing`.
    pub fn chance_of(self, losing: f64, within: f64, players: f64) -> f64 {
        let spread = (2.0 * (self.variance + 0.25 / players)).sqrt();
        let below = |share: f64| match share {
            ..=0.0 => 0.0,
            1.0.. => 1.0,
            _ => 0.5 + 0.5 * libm::erf((angle_of(share) - self.angle) / spread),
        };
        below(losing + within) - below(losing - within)
    }
}

#[derive(Default)]
pub(super) struct Model {
    places: Vec<Place>,
    /// The rows of the Cholesky factor of the ratings' covariance, and the ratings divided by it.
    factor: Vec<Vec<f64>>,
    whitened: Vec<f64>,
}

impl Model {
    pub fn learn(&mut self, place: &Place, losing: f64, players: f64) {
        let mut row = self.row_for(place);
        let pivot = (covariance(place, place) + 0.25 / players - dot(&row, &row)).max(1e-9).sqrt();
        self.whitened.push((angle_of(losing) - FRAC_PI_4 - dot(&row, &self.whitened)) / pivot);
        row.push(pivot);
        self.factor.push(row);
        self.places.push(place.clone());
    }

    pub fn belief(&self, place: &Place) -> Belief {
        let row = self.row_for(place);
        Belief {
            angle: (FRAC_PI_4 + dot(&row, &self.whitened)).clamp(0.0, FRAC_PI_2),
            variance: (covariance(place, place) - dot(&row, &row)).max(0.0),
        }
    }

    fn row_for(&self, place: &Place) -> Vec<f64> {
        let mut row = Vec::with_capacity(self.places.len() + 1);
        for (known, factor) in self.places.iter().zip(&self.factor) {
            row.push((covariance(place, known) - dot(&row, factor)) / factor[row.len()]);
        }
        row
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_tells_between_ratings_and_finds_the_dial_that_matters() {
        let mut model = Model::default();
        for [a, b] in [[0.0, 0.9], [0.2, 0.1], [0.4, 0.6], [0.8, 0.2], [1.0, 0.8]] {
            model.learn(&vec![a, b], 0.1 + 0.8 * a, 100.0);
        }
        let [between, rated] = [[0.6, 0.4], [0.4, 0.6]].map(|place| model.belief(&place.into()));
        assert!((between.losing() - 0.58).abs() < 0.05, "{between:?}");
        let chance = |belief: Belief, losing| belief.chance_of(losing, 0.05, 400.0);
        assert!(chance(rated, 0.42) > chance(between, 0.58) && chance(between, 0.1) < 0.001);
    }
}
