//! The sound within a file, without the tags, cover art and notes around it.

use std::borrow::Cow;

use symphonia::core::checksum::Crc16Ansi;
use symphonia::core::io::Monitor;

use super::{LAST_FLAC_BLOCK, mp3, tags};
use crate::media::DecodeError;

/// It plays just as `bytes` do. A file that is no sound gives an empty one.
pub fn without_metadata(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    match for_decoder(bytes).unwrap_or_default() {
        ogg if ogg.starts_with(b"OggS") => super::ogg_comments::removed(&ogg).map_err(std::io::Error::other),
        other => Ok(other.into_owned()),
    }
}

/// Without what a decoder could stumble over or take for sound. An Ogg stream keeps its comments.
pub(super) fn for_decoder(mut bytes: &[u8]) -> Result<Cow<'_, [u8]>, DecodeError> {
    while let Some(rest) = tags::after_id3(bytes) {
        bytes = rest;
    }
    match bytes {
        [b'R', b'I', b'F', b'F', ..] | [b'R', b'F', b'6', b'4', ..] if bytes.get(8..12) == Some(b"WAVE") => {
            of_wav(bytes).map(Cow::Owned).ok_or(DecodeError::CutShort("its WAV data"))
        }
        [b'f', b'L', b'a', b'C', ..] => {
            of_flac(bytes).map(Cow::Owned).ok_or(DecodeError::CutShort("its FLAC data"))
        }
        [b'O', b'g', b'g', b'S', ..] => Ok(bytes.into()),
        _ if bytes.starts_with(b"version https://git-lfs") => Err(DecodeError::LfsPointer),
        _ => Some(mp3::frames_of(bytes))
            .filter(|frames| !frames.is_empty())
            .map(Cow::Owned)
            .ok_or(DecodeError::NotASound),
    }
}

fn little_endian(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// Its format and its samples, with true lengths.
fn of_wav(bytes: &[u8]) -> Option<Vec<u8>> {
    /// A program that writes to a pipe cannot go back to fill in the length, and leaves 0 or at least this.
    const UNKNOWN_LENGTH: usize = 0x7FFF_0000;
    let (mut format, mut samples, mut rest) = (None, None, bytes.get(12..)?);
    let mut long_length = None;
    while format.is_none() || samples.is_none() {
        let (id, length, content) = (rest.get(..4)?, little_endian(rest, 4)?, &rest[8..]);
        let length = long_length.filter(|_| id == b"data").unwrap_or(length);
        let ends_the_riff = little_endian(bytes, 4)? <= bytes.len() - content.len();
        let is_open = id == b"data" && (length >= UNKNOWN_LENGTH || (length == 0 && ends_the_riff));
        let (content, after) = content.split_at_checked(if is_open { content.len() } else { length })?;
        match id {
            b"fmt " => format = Some(plain_wav_format(content)?),
            // RF64 keeps the length of its samples here.
            b"ds64" => long_length = little_endian(content, 8),
            b"data" => samples = Some(content),
            _ => {}
        }
        // An odd chunk should be padded, but not every program does that.
        rest = if length % 2 == 1 && !after.first().is_some_and(u8::is_ascii_alphabetic) {
            after.get(1..).unwrap_or_default()
        } else {
            after
        };
    }
    let (format, samples) = (format?, samples?);
    let length = |length: usize| (length as u32).to_le_bytes();
    let padding = &[0][..samples.len() % 2];
    let whole = length(20 + format.len() + samples.len() + padding.len());
    Some(
        [
            b"RIFF",
            &whole[..],
            b"WAVEfmt ",
            &length(format.len()),
            &format,
            b"data",
            &length(samples.len()),
            samples,
            padding,
        ]
        .concat(),
    )
}

/// Plain PCM is described by the width that its samples are stored in, such as 16 bits for 12.
fn plain_wav_format(format: &[u8]) -> Option<Vec<u8>> {
    const PCM: [u8; 2] = [1, 0];
    let mut plain = format.get(..16)?.to_vec();
    if !format.starts_with(&PCM) {
        return Some(format[..format.len() / 2 * 2].to_vec());
    }
    let [channels, frame_bytes, bits] =
        [2, 12, 14].map(|at| u16::from_le_bytes([format[at], format[at + 1]]));
    let stored_bytes =
        frame_bytes.checked_div(channels).filter(|bytes| (bits.div_ceil(8)..=4).contains(bytes));
    plain[14..].copy_from_slice(&stored_bytes.map_or(bits, |bytes| 8 * bytes).to_le_bytes());
    Some(plain)
}

/// Its first block, which describes the stream, and its frames.
fn of_flac(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut first, mut rest) = (None, bytes.get(4..)?);
    loop {
        let [kind, high, middle, low] = *rest.first_chunk()?;
        let block = rest.split_off(..4 + u32::from_be_bytes([0, high, middle, low]) as usize)?;
        let first = *first.get_or_insert(block);
        if kind & LAST_FLAC_BLOCK != 0 {
            return Some([b"fLaC", &[LAST_FLAC_BLOCK][..], &first[1..], flac_frames(rest)].concat());
        }
    }
}

/// Up to the first tag that follows a whole frame. Each frame ends in its checksum, which brings the sum back to 0.
fn flac_frames(bytes: &[u8]) -> &[u8] {
    let (mut checksum, mut summed) = (Crc16Ansi::new(0), 0);
    for start in tags::starts_in(bytes) {
        checksum.process_buf_bytes(&bytes[summed..start]);
        summed = start;
        if checksum.crc() == 0 {
            return &bytes[..start];
        }
    }
    bytes
}
