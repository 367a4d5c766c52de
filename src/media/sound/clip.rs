//! A sound's samples, and reading them from a file.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};

use super::container::for_decoder;
use crate::media::DecodeError;

const MAX_SECONDS: usize = 600;
/// About a second, which takes a few milliseconds.
const SLICE_FRAMES: usize = 48_000;
const RATES: std::ops::RangeInclusive<u32> = 4_000..=384_000;

pub struct Clip {
    /// Frames a second.
    pub rate: u32,
    /// Left and right.
    pub frames: Vec<[i16; 2]>,
}

impl Clip {
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut decoding = Decoding::new(bytes)?;
        while !decoding.advance()? {}
        decoding.finish()
    }

    fn max_frames(&self) -> usize {
        MAX_SECONDS * self.rate.min(*RATES.end()) as usize
    }
}

/// A clip that is read a slice at a time.
pub struct Decoding {
    reader: Box<dyn FormatReader>,
    track: u32,
    decoder: Box<dyn AudioDecoder>,
    clip: Clip,
}

fn described(error: Error) -> DecodeError {
    match error {
        Error::Unsupported(_) => DecodeError::UnsupportedCodec,
        Error::IoError(_) => DecodeError::CutShort("it"),
        error => DecodeError::BrokenSound(error.to_string()),
    }
}

impl Decoding {
    pub fn new(bytes: &[u8]) -> Result<Self, DecodeError> {
        // If it could seek, the reader would guess an MP3's length from its first frames, and cut the sound there.
        let source = ReadOnlySource::new(Cursor::new(for_decoder(bytes)?.into_owned()));
        let source = MediaSourceStream::new(Box::new(source), Default::default());
        let reader = symphonia::default::get_probe()
            .probe(&Hint::new(), source, Default::default(), Default::default())
            .map_err(described)?;
        let (track, decoder) = decoder_for(&*reader).map_err(described)?;
        Ok(Self { reader, track, decoder, clip: Clip { rate: 0, frames: Vec::new() } })
    }

    /// Returns whether that was the last slice.
    pub fn advance(&mut self) -> Result<bool, DecodeError> {
        self.read_slice().map_err(described)
    }

    pub fn finish(self) -> Result<Clip, DecodeError> {
        match self.clip.frames.len() {
            0 => Err(DecodeError::NoSamples),
            _ if !RATES.contains(&self.clip.rate) => Err(DecodeError::SampleRate(self.clip.rate)),
            frames if frames > self.clip.max_frames() => Err(DecodeError::TooLong),
            _ => Ok(self.clip),
        }
    }

    fn read_slice(&mut self) -> Result<bool, Error> {
        let Self { reader, track, decoder, clip } = self;
        let (end, mut samples) = (clip.frames.len() + SLICE_FRAMES, Vec::<i16>::new());
        while clip.frames.len() < end {
            let packet = match reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == *track => packet,
                Ok(Some(_)) => continue,
                Ok(None) => return Ok(true),
                // A recording of a stream has no mark at its end.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(true),
                // One Ogg file may hold several streams in a row.
                Err(Error::ResetRequired) => {
                    (*track, *decoder) = decoder_for(&**reader)?;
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
        Ok(clip.frames.len() > clip.max_frames())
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
