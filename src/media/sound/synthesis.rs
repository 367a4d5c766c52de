//! Makes a clip from layers of decaying tones and filtered noise.

use std::f32::consts::TAU;

use libm::{exp2f, expf, powf, sinf};

use super::clip::Clip;
use crate::runtime::geometry::Rng;

pub const RATE: u32 = 44_100;
/// In nepers. A layer ends 52 dB down, and fades out from there.
const DECAY: f32 = 6.0;

#[derive(Clone, Copy)]
enum Wave {
    Sine,
    /// Six harmonics, for a voice.
    Reed,
    /// Through a band-pass filter of this Q.
    Noise(f32),
}

#[derive(Clone, Copy)]
pub struct Layer {
    wave: Wave,
    /// At its start and at its end.
    hertz: [f32; 2],
    start: f32,
    attack: f32,
    seconds: f32,
    gain: f32,
}

pub fn tone(hertz: f32, seconds: f32, gain: f32) -> Layer {
    Layer { wave: Wave::Sine, hertz: [hertz; 2], start: 0.0, attack: 0.0015, seconds, gain }
}

pub fn reed(hertz: f32, seconds: f32, gain: f32) -> Layer {
    Layer { wave: Wave::Reed, attack: 0.012, ..tone(hertz, seconds, gain) }
}

pub fn noise(hertz: f32, q: f32, seconds: f32, gain: f32) -> Layer {
    Layer { wave: Wave::Noise(q), ..tone(hertz, seconds, gain) }
}

/// A struck wooden bar, `semitones` above middle C, `start` seconds in.
pub fn bar(semitones: i8, start: f32, seconds: f32, gain: f32) -> [Layer; 3] {
    let hertz = 261.63 * exp2f(f32::from(semitones) / 12.0);
    [(1.0, 1.0, 1.0), (4.0, 0.3, 0.22), (9.2, 0.08, 0.05)]
        .map(|(overtone, length, level)| tone(hertz * overtone, seconds * length, gain * level).at(start))
}

impl Layer {
    pub fn to(self, hertz: f32) -> Self {
        Self { hertz: [self.hertz[0], hertz], ..self }
    }

    pub fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    /// It takes `attack` seconds to rise.
    pub fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    /// What goes past the end of `samples` comes in again at their start, as a loop needs.
    fn add_to(self, samples: &mut [f32], rng: &mut Rng) {
        let (rate, mut phase, mut filter) = (RATE as f32, 0.0, [0.0; 3]);
        let (first, count) = ((self.start * rate) as usize, (self.attack + self.seconds) * rate);
        let (glide, fall) =
            (powf(self.hertz[1] / self.hertz[0], 1.0 / count), expf(-DECAY / (self.seconds * rate)));
        let (mut turn, mut level) = (TAU * self.hertz[0] / rate, self.gain);
        for index in 0..count as usize {
            (phase, turn) = ((phase + turn) % TAU, turn * glide);
            let value = match self.wave {
                Wave::Sine => sinf(phase),
                Wave::Reed => (1..=6_u8)
                    .map(f32::from)
                    .map(|harmonic| sinf(phase * harmonic) / powf(harmonic, 1.4))
                    .sum(),
                Wave::Noise(q) => {
                    let ([low, band, soft], tuning) = (&mut filter, turn.min(0.9));
                    *low += tuning * *band;
                    *band += tuning * (rng.uniform() as f32 * 2.0 - 1.0 - *low - *band / q);
                    // The band's upper skirt would hiss.
                    *soft += (2.0 * tuning).min(1.0) * (*band - *soft);
                    // A narrow band lets less through.
                    *soft / (tuning * q).sqrt()
                }
            };
            let rise = (index as f32 / (self.attack * rate)).min(1.0);
            level *= if rise == 1.0 { fall } else { 1.0 };
            samples[(first + index) % samples.len()] +=
                value * level * rise * ((1.0 - index as f32 / count) * 10.0).min(1.0);
        }
    }
}

/// With its loudest sample at `peak`. A loop has its length in `loop_seconds`.
pub fn render(layers: &[Layer], peak: f32, loop_seconds: Option<f32>) -> Clip {
    let end = layers.iter().map(|layer| layer.start + layer.attack + layer.seconds).fold(0.0, f32::max);
    let (mut samples, mut rng) =
        (vec![0.0; (loop_seconds.unwrap_or(end) * RATE as f32) as usize + 2], Rng(1));
    for layer in layers {
        layer.add_to(&mut samples, &mut rng);
    }
    let gain = peak * f32::from(i16::MAX)
        / samples.iter().fold(f32::MIN_POSITIVE, |most, sample| sample.abs().max(most));
    Clip { rate: RATE, frames: samples.iter().map(|sample| [(sample * gain) as i16; 2]).collect() }
}
