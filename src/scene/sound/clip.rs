//! A sound's samples, and reading them from a file.

use std::io::Cursor;

use hound::{SampleFormat, WavReader};
use lewton::inside_ogg::OggStreamReader;

const MAX_SECONDS: usize = 600;
const RATES: std::ops::RangeInclusive<u32> = 4_000..=384_000;

pub struct Clip {
    /// Frames a second.
    pub rate: u32,
    /// Left and right.
    pub frames: Vec<[i16; 2]>,
}

impl Clip {
    /// The error is the cause, in words.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let clip = match bytes {
            [b'R', b'I', b'F', b'F', ..] => Self::of_wav(bytes)
                .map_err(|cause| format!("its WAV data cannot be read ({cause}); save it as PCM")),
            [b'O', b'g', b'g', b'S', ..] => Self::of_ogg(bytes)
                .map_err(|cause| format!("its Ogg data cannot be read ({cause}); save it as Ogg Vorbis")),
            _ if bytes.starts_with(b"version https://git-lfs") => {
                Err("it is a Git LFS pointer; run `git lfs pull`".into())
            }
            _ => Err("it is neither WAV nor Ogg Vorbis".into()),
        }?;
        match clip.frames.len() {
            _ if !RATES.contains(&clip.rate) => {
                Err(format!("it has {} samples a second; the limits are 4,000 and 384,000", clip.rate))
            }
            0 => Err("it has no samples".into()),
            frames if frames > clip.max_frames() => Err("it is past the limit of 10 minutes".into()),
            _ => Ok(clip),
        }
    }

    fn max_frames(&self) -> usize {
        MAX_SECONDS * self.rate.min(*RATES.end()) as usize
    }

    /// Of more than two channels, the first two are kept.
    fn extend(&mut self, samples: &[i16], channels: usize) {
        self.frames.extend(
            samples.chunks_exact(channels.max(1)).map(|frame| [frame[0], frame[1.min(frame.len() - 1)]]),
        );
    }

    fn of_wav(bytes: &[u8]) -> Result<Self, hound::Error> {
        let mut reader = WavReader::new(bytes)?;
        let spec = reader.spec();
        let to_16_bits = |sample: i32| ((i64::from(sample) << 16) >> spec.bits_per_sample.min(32)) as i16;
        let samples: Result<Vec<_>, _> = match spec.sample_format {
            SampleFormat::Float => {
                reader.samples::<f32>().map(|sample| Ok((sample? * f32::from(i16::MAX)) as i16)).collect()
            }
            SampleFormat::Int => reader.samples::<i32>().map(|sample| sample.map(to_16_bits)).collect(),
        };
        let mut clip = Self { rate: spec.sample_rate, frames: Vec::new() };
        clip.extend(&samples?, spec.channels.into());
        Ok(clip)
    }

    fn of_ogg(bytes: &[u8]) -> Result<Self, lewton::VorbisError> {
        let mut reader = OggStreamReader::new(Cursor::new(bytes))?;
        let mut clip = Self { rate: reader.ident_hdr.audio_sample_rate, frames: Vec::new() };
        while clip.frames.len() <= clip.max_frames()
            && let Some(samples) = reader.read_dec_packet_itl()?
        {
            clip.extend(&samples, reader.ident_hdr.audio_channels.into());
        }
        Ok(clip)
    }
}
