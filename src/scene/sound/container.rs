//! The sound within a file, without the tags, cover art and notes around it.

use std::borrow::Cow;

/// It plays just as `bytes` do. A file that is no sound gives an empty one.
pub fn without_metadata(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    match for_decoder(bytes).unwrap_or_default() {
        ogg if ogg.starts_with(b"OggS") => super::ogg_comments::removed(&ogg).map_err(std::io::Error::other),
        other => Ok(other.into_owned()),
    }
}

/// Without what a decoder could stumble over or take for sound. An Ogg stream keeps its comments.
pub(super) fn for_decoder(bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    let bytes = after_id3_tags(bytes);
    match bytes {
        [b'R', b'I', b'F', b'F', ..] | [b'R', b'F', b'6', b'4', ..] if bytes.get(8..12) == Some(b"WAVE") => {
            of_wav(bytes).map(Cow::Owned).ok_or_else(|| "its WAV data is cut short".into())
        }
        [b'f', b'L', b'a', b'C', ..] => of_flac(before_closing_tags(bytes))
            .map(Cow::Owned)
            .ok_or_else(|| "its FLAC data is cut short".into()),
        [b'O', b'g', b'g', b'S', ..] => Ok(before_closing_tags(bytes).into()),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            Err("it is a Git LFS pointer; run `git lfs pull`".into())
        }
        _ => from_first_mp3_frame(bytes)
            .map(|frames| before_closing_tags(frames).into())
            .ok_or_else(|| "it is no WAV, Ogg Vorbis, MP3 or FLAC file".into()),
    }
}

/// Taggers leave zeros before it, and a file that was cut from a longer one starts within a frame.
fn from_first_mp3_frame(bytes: &[u8]) -> Option<&[u8]> {
    const MAX_FRAME_BYTES: usize = 1441;
    let bytes = &bytes[bytes.iter().position(|byte| *byte != 0)?..];
    // Eleven ones, the version, and the mark of layer III.
    let start =
        bytes.windows(2).take(MAX_FRAME_BYTES).position(|pair| pair[0] == 0xFF && pair[1] & 0xE6 == 0xE2)?;
    Some(&bytes[start..])
}

fn little_endian(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// Of a whole ID3v2 tag, from its header or its footer.
fn id3_length(header: &[u8; 10]) -> usize {
    const HAS_FOOTER: u8 = 0x10;
    let content = header[6..].iter().fold(0, |length, byte| length << 7 | usize::from(byte & 0x7F));
    content + if header[5] & HAS_FOOTER == 0 { 10 } else { 20 }
}

fn after_id3_tags(mut bytes: &[u8]) -> &[u8] {
    while let Some(header) = bytes.first_chunk().filter(|header| header.starts_with(b"ID3"))
        && let Some(rest) = bytes.get(id3_length(header)..)
    {
        bytes = rest;
    }
    bytes
}

fn before_closing_tags(mut bytes: &[u8]) -> &[u8] {
    while let Some(end) = closing_tag_length(bytes).and_then(|length| bytes.len().checked_sub(length)) {
        bytes = &bytes[..end];
    }
    bytes
}

/// Of the APE, Lyrics3 or ID3 tag that `bytes` end with.
fn closing_tag_length(bytes: &[u8]) -> Option<usize> {
    const APE_HAS_HEADER: u8 = 0x80;
    let last = |length: usize, mark: &[u8]| {
        Some(&bytes[bytes.len().checked_sub(length)?..]).filter(|end| end.starts_with(mark))
    };
    if let Some(footer) = last(32, b"APETAGEX") {
        let header = if footer[23] & APE_HAS_HEADER == 0 { 0 } else { 32 };
        Some(little_endian(footer, 12)?.max(32).saturating_add(header))
    } else if last(9, b"LYRICS200").is_some() {
        Some(str::from_utf8(&last(15, b"")?[..6]).ok()?.parse::<usize>().ok()? + 15)
    } else if let Some(footer) = last(10, b"3DI") {
        footer.first_chunk().map(id3_length)
    } else {
        last(128, b"TAG").or_else(|| last(227, b"TAG+")).map(<[u8]>::len)
    }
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

/// The mark of a FLAC stream's last block before the sound.
pub(super) const LAST_FLAC_BLOCK: u8 = 0x80;

/// Its first block, which describes the stream, and its frames.
fn of_flac(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut first, mut rest) = (None, bytes.get(4..)?);
    loop {
        let [kind, high, middle, low] = *rest.first_chunk()?;
        let block = rest.split_off(..4 + u32::from_be_bytes([0, high, middle, low]) as usize)?;
        let first = *first.get_or_insert(block);
        if kind & LAST_FLAC_BLOCK != 0 {
            return Some([b"fLaC", &[LAST_FLAC_BLOCK][..], &first[1..], rest].concat());
        }
    }
}
