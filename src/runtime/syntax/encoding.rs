//! Bytes to text and back, without losing any.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// How a whole file is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, in which single lines may be Windows-1252 instead.
    #[default]
    Bytes,
    MarkedUtf8,
    Utf16 {
        big_endian: bool,
        marked: bool,
    },
}

/// The bytes are no text in any encoding that Topple reads.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this is not a text file in UTF-8, UTF-16 or Windows-1252")]
pub struct NotText;

impl Encoding {
    /// Finds the encoding, and returns the content without its mark, UTF-16 turned into UTF-8.
    pub fn unwrap(bytes: &[u8]) -> Result<(Self, Cow<'_, [u8]>), NotText> {
        let utf16 = |big_endian: bool, marked: bool, rest: &[u8]| {
            let codec = if big_endian { encoding_rs::UTF_16BE } else { encoding_rs::UTF_16LE };
            let text = codec.decode_without_bom_handling_and_without_replacement(rest).ok_or(NotText)?;
            Ok((Self::Utf16 { big_endian, marked }, Cow::Owned(text.into_owned().into_bytes())))
        };
        let (encoding, content) = match bytes {
            [0xEF, 0xBB, 0xBF, rest @ ..] => (Self::MarkedUtf8, Cow::Borrowed(rest)),
            [0xFF, 0xFE, rest @ ..] => utf16(false, true, rest)?,
            [0xFE, 0xFF, rest @ ..] => utf16(true, true, rest)?,
            [1..=127, 0, _, 0, ..] => utf16(false, false, bytes)?,
            [0, 1..=127, 0, _, ..] => utf16(true, false, bytes)?,
            _ => (Self::Bytes, Cow::Borrowed(bytes)),
        };
        // Only the start tells: a stray zero further on spoils one line, not the file.
        if content.iter().take(1024).filter(|&&byte| byte == 0).count() > 2 {
            return Err(NotText);
        }
        Ok((encoding, content))
    }

    /// The inverse of [`Self::unwrap`].
    pub fn wrap(self, content: Vec<u8>) -> Vec<u8> {
        match self {
            Self::Bytes => content,
            Self::MarkedUtf8 => [UTF8_MARK, &content].concat(),
            Self::Utf16 { big_endian, marked } => {
                let text = String::from_utf8_lossy(&content);
                let units = marked.then_some(0xFEFF).into_iter().chain(text.encode_utf16());
                units.flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect()
            }
        }
    }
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
    if windows_1252 && let (bytes, _, false) = WINDOWS_1252.encode(text) {
        return bytes;
    }
    Cow::Borrowed(text.as_bytes())
}

/// A whole file's text, whatever its encoding.
pub fn decode_text(bytes: &[u8]) -> Result<String, NotText> {
    let (_, content) = Encoding::unwrap(bytes)?;
    Ok(split_lines(&content).map(|line| decode_line(line).0).collect())
}
