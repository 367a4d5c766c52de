//! Adds up what is playing, so that a great many sounds at once neither clip nor buzz.

use std::sync::Arc;

use super::clip::Clip;

pub const MAX_VOICES: usize = 14;
const MAX_VOICES_OF_A_CLIP: usize = 3;
/// One clip started more often than this is heard as a buzz.
const LEAST_GAP_SECONDS: f64 = 0.06;
/// The limiter keeps every sample within this, and lets go over this long.
pub const CEILING: f32 = 0.9;
const RELEASE_SECONDS: f32 = 0.25;
/// A voice that is stopped fades over this long, since a cut would click.
const FADE_SECONDS: [f32; 2] = [0.01, 0.3];

/// One playing of a clip.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub name: String,
    pub volume: f32,
    /// As a factor of speed.
    pub pitch: f32,
    /// From −1 on the left to 1 on the right.
    pub pan: f32,
}

impl Sound {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), volume: 1.0, pitch: 1.0, pan: 0.0 }
    }
}

struct Voice {
    clip: Arc<Clip>,
    /// In the clip's frames.
    position: f64,
    pitch: f64,
    /// Left and right.
    gains: [f32; 2],
    is_music: bool,
    /// What is left of it, once it has been stopped.
    fade: Option<f32>,
}

impl Voice {
    fn age(&self) -> f64 {
        self.position / self.pitch / f64::from(self.clip.rate)
    }

    /// About how loud it still is. Every sound dies away.
    fn loudness(&self) -> f32 {
        let left = 1.0 - self.position as f32 / self.clip.frames.len() as f32;
        (self.gains[0] + self.gains[1]) * left * left * left
    }

    fn is_over(&self) -> bool {
        self.fade == Some(0.0) || self.position >= self.clip.frames.len() as f64
    }

    fn next(&mut self, rate: f64) -> [f32; 2] {
        let (frames, index) = (&self.clip.frames, self.position as usize);
        let Some(now) = frames.get(index) else { return [0.0; 2] };
        let (next, part) = (frames.get(index + 1).unwrap_or(now), (self.position - index as f64) as f32);
        self.position += self.pitch * f64::from(self.clip.rate) / rate;
        if self.is_music && self.position >= frames.len() as f64 {
            self.position %= frames.len() as f64;
        }
        self.fade = self
            .fade
            .map(|left| (left - 1.0 / (FADE_SECONDS[usize::from(self.is_music)] * rate as f32)).max(0.0));
        let level = self.fade.unwrap_or(1.0) / f32::from(i16::MAX);
        [0, 1].map(|side| {
            (f32::from(now[side]) * (1.0 - part) + f32::from(next[side]) * part) * level * self.gains[side]
        })
    }
}

#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    /// Of sounds and of music, from 0 to 1.
    pub volumes: [f32; 2],
    /// The limiter's memory of the loudest recent sample.
    peak: f32,
}

impl Mixer {
    /// When too much is playing, the quieter of the new sound and an old one gives way.
    pub fn play(&mut self, clip: Arc<Clip>, sound: &Sound) {
        let gains = [1.0 - sound.pan, 1.0 + sound.pan].map(|side| side.min(1.0) * sound.volume);
        let voice =
            Voice { clip, position: 0.0, pitch: sound.pitch.into(), gains, is_music: false, fade: None };
        let is_alike = |other: &Voice| Arc::ptr_eq(&other.clip, &voice.clip);
        let mut rivals: Vec<_> =
            self.voices.iter_mut().filter(|other| !other.is_music && other.fade.is_none()).collect();
        let mut margin = 1.0;
        if rivals.iter().any(|other| is_alike(other) && other.age() < LEAST_GAP_SECONDS) {
            rivals.retain(|other| is_alike(other) && other.age() < LEAST_GAP_SECONDS);
            margin = 2.0;
        } else if rivals.iter().filter(|other| is_alike(other)).count() >= MAX_VOICES_OF_A_CLIP {
            rivals.retain(|other| is_alike(other));
        } else if rivals.len() < MAX_VOICES {
            rivals.clear();
        }
        match rivals.into_iter().min_by(|a, b| a.loudness().total_cmp(&b.loudness())) {
            Some(quietest) if margin * quietest.loudness() >= voice.loudness() => return,
            Some(quietest) => quietest.fade = Some(f32::from(quietest.position > 0.0)),
            None => {}
        }
        self.voices.push(voice);
    }

    /// It loops. Music that is playing already goes on.
    pub fn play_music(&mut self, clip: Option<Arc<Clip>>) {
        let playing = self.voices.iter_mut().find(|voice| voice.is_music && voice.fade.is_none());
        if let Some(playing) = playing {
            if clip.as_ref().is_some_and(|clip| Arc::ptr_eq(clip, &playing.clip)) {
                return;
            }
            playing.fade = Some(1.0);
        }
        self.voices.extend(clip.map(|clip| Voice {
            clip,
            position: 0.0,
            pitch: 1.0,
            gains: [1.0; 2],
            is_music: true,
            fade: None,
        }));
    }

    /// The next frames, at `rate` a second.
    pub fn mix(&mut self, rate: u32, frames: &mut [[f32; 2]]) {
        frames.fill([0.0; 2]);
        for voice in &mut self.voices {
            let volume = self.volumes[usize::from(voice.is_music)];
            for frame in frames.iter_mut() {
                let [left, right] = voice.next(rate.into());
                *frame = [frame[0] + left * volume, frame[1] + right * volume];
            }
        }
        self.voices.retain(|voice| !voice.is_over());
        let release = 1.0 - 1.0 / (RELEASE_SECONDS * rate as f32);
        for frame in frames {
            self.peak = (self.peak * release).max(frame[0].abs()).max(frame[1].abs()).max(CEILING);
            *frame = frame.map(|sample| sample * CEILING / self.peak);
        }
    }

    #[cfg(test)]
    pub fn voices(&self) -> usize {
        self.voices.iter().filter(|voice| voice.fade.is_none()).count()
    }
}
