//! Bytes to text and back, without losing any.
//!
//! Format 1 of each file could also be UTF-16 with no byte order mark, or have lines in Windows-1252,
//! and a level saves back that way. Only those formats may use the guesses here. Any newer one is
//! read with [`decode_unicode`].

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a whole file is stored.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    codec: &'static encoding_rs::Encoding,
    has_bom: bool,
}

/// The bytes are not text in any encoding that Topple reads.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this is not a text file in UTF-8, UTF-16 or Windows-1252")]
pub struct NotText;

impl Encoding {
    pub const PLAIN: Self = Self { codec: UTF_8, has_bom: false };

    /// Finds the encoding, and returns the content without its mark, UTF-16 turned into UTF-8.
    pub fn decode(bytes: &[u8]) -> Result<(Self, Cow<'_, [u8]>), NotText> {
        let (codec, bom_length) = encoding_rs::Encoding::for_bom(bytes).unwrap_or(match bytes {
            [1..=127, 0, _, 0, ..] => (UTF_16LE, 0),
            [0, 1..=127, 0, _, ..] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        let mut content = Cow::Borrowed(&bytes[bom_length..]);
        if codec != UTF_8 {
            let text = codec.decode_without_bom_handling_and_without_replacement(&content).ok_or(NotText)?;
            content = text.into_owned().into_bytes().into();
        }
        // Only the start is checked, so a stray zero further on spoils one line and not the file.
        if content.iter().take(1024).filter(|&&byte| byte == 0).count() > 2 {
            return Err(NotText);
        }
        Ok((Self { codec, has_bom: bom_length > 0 }, content))
    }

    /// The inverse of [`Self::decode`].
    pub fn encode(self, mut content: Vec<u8>) -> Vec<u8> {
        if self.has_bom {
            content.splice(..0, "\u{FEFF}".bytes());
        }
        if self.codec == UTF_8 {
            return content;
        }
        // `encoding_rs` has no encoder for UTF-16.
        let to_bytes = if self.codec == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        String::from_utf8_lossy(&content).encode_utf16().flat_map(to_bytes).collect()
    }
}

/// UTF-8, or whatever a byte order mark says. `None` if the bytes are not that.
pub fn decode_unicode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, has_errors) = UTF_8.decode(bytes);
    (!has_errors).then_some(text)
}

/// Each line with its own ending, which may be LF, CRLF, CR or, for the last, nothing.
pub fn split_lines(mut content: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = match memchr::memchr2(b'\n', b'\r', content) {
            Some(at) if content[at..].starts_with(b"\r\n") => at + 2,
            Some(at) => at + 1,
            None => content.len(),
        };
        let line = content.split_off(..end)?;
        (!line.is_empty()).then_some(line)
    })
}

/// A line's text, and whether it had to be read as Windows-1252.
pub fn decode_line(line: &[u8]) -> (Cow<'_, str>, bool) {
    match std::str::from_utf8(line) {
        Ok(text) => (Cow::Borrowed(text), false),
        Err(_) => (WINDOWS_1252.decode_without_bom_handling(line).0, true),
    }
}

/// A line's bytes: in Windows-1252 if it is asked for and can hold the text, or else in UTF-8.
pub fn encode_line(text: &str, windows_1252: bool) -> Cow<'_, [u8]> {
    // Bytes that happen to be UTF-8 too would be read back as that.
    if windows_1252
        && let (bytes, _, false) = WINDOWS_1252.encode(text)
        && std::str::from_utf8(&bytes).is_err()
    {
        return bytes;
    }
    Cow::Borrowed(text.as_bytes())
}

/// A whole file's text, whatever its encoding.
pub fn decode_text(bytes: &[u8]) -> Result<String, NotText> {
    let (_, content) = Encoding::decode(bytes)?;
    Ok(split_lines(&content).map(|line| decode_line(line).0).collect())
}
