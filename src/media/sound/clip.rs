//! A sound's samples, and reading them from a file.

use std::io::ErrorKind;

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};

use super::container::for_decoder;
use crate::media::DecodeError;

const MAX_SECONDS: usize = 600;
const RATES: std::ops::RangeInclusive<u32> = 4_000..=384_000;

pub struct Clip {
    /// Frames a second.
    pub rate: u32,
    /// Left and right.
    pub frames: Vec<[i16; 2]>,
}

impl Clip {
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let clip = Self::of_stream(&for_decoder(bytes)?).map_err(|error| match error {
            Error::Unsupported(_) => DecodeError::UnsupportedCodec,
            Error::IoError(_) => DecodeError::CutShort("it"),
            error => DecodeError::BrokenSound(error.to_string()),
        })?;
        match clip.frames.len() {
            0 => Err(DecodeError::NoSamples),
            _ if !RATES.contains(&clip.rate) => Err(DecodeError::SampleRate(clip.rate)),
            frames if frames > clip.max_frames() => Err(DecodeError::TooLong),
            _ => Ok(clip),
        }
    }

    fn max_frames(&self) -> usize {
        MAX_SECONDS * self.rate.min(*RATES.end()) as usize
    }

    fn of_stream(bytes: &[u8]) -> Result<Self, Error> {
        // If it could seek, the reader would guess an MP3's length from its first frames, and cut the sound there.
        let source = MediaSourceStream::new(Box::new(ReadOnlySource::new(bytes)), Default::default());
        let mut reader = symphonia::default::get_probe().probe(
            &Hint::new(),
            source,
            Default::default(),
            Default::default(),
        )?;
        let (mut track, mut decoder) = decoder_for(&*reader)?;
        let (mut clip, mut samples) = (Self { rate: 0, frames: Vec::new() }, Vec::<i16>::new());
        while clip.frames.len() <= clip.max_frames() {
            let packet = match reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == track => packet,
                Ok(Some(_)) => continue,
                Ok(None) => break,
                // A recording of a stream has no mark at its end.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
                // One Ogg file may hold several streams in a row.
                Err(Error::ResetRequired) => {
                    (track, decoder) = decoder_for(&*reader)?;
                    continue;
                }
                Err(error) => return Err(error),
            };
            let decoded = match decoder.decode(&packet) {
                Ok(decoded) => decoded,
                // Valid files have such packets: an empty last one, or a first that needs what was cut off before it.
                Err(Error::DecodeError(_) | Error::IoError(_)) => continue,
                Err(error) => return Err(error),
            };
            if !clip.frames.is_empty() && clip.rate != decoded.spec().rate() {
                return Err(Error::Unsupported("the sample rate changes"));
            }
            clip.rate = decoded.spec().rate();
            decoded.copy_to_vec_interleaved(&mut samples);
            // Of more than two channels, the first two are kept.
            let frames = samples.chunks_exact(decoded.spec().channels().count().max(1));
            clip.frames.extend(frames.map(|frame| [frame[0], frame[1.min(frame.len() - 1)]]));
        }
        Ok(clip)
    }
}

/// With the id of the track that it is for.
fn decoder_for(reader: &dyn FormatReader) -> Result<(u32, Box<dyn AudioDecoder>), Error> {
    let track = reader.default_track(TrackType::Audio);
    let (id, parameters) = track
        .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)))
        .ok_or(Error::Unsupported("no track of sound"))?;
    Ok((
        id,
        symphonia::default::get_codecs().make_audio_decoder(parameters, &AudioDecoderOptions::default())?,
    ))
}
