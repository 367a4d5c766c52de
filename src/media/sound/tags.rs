//! The ID3, APE and Lyrics3 tags that programs put around a sound of any format.

/// Each place where one may start, in order. Sound can have the same bytes by chance.
pub(super) fn starts_in(bytes: &[u8]) -> Vec<usize> {
    let marks = ["ID3", "TAG", "APETAGEX", "LYRICSBEGIN"];
    let mut starts: Vec<_> = marks.iter().flat_map(|mark| memchr::memmem::find_iter(bytes, mark)).collect();
    starts.sort_unstable();
    starts
}

/// What follows the ID3v2 tag that `bytes` start with.
pub(super) fn after_id3(bytes: &[u8]) -> Option<&[u8]> {
    const HAS_FOOTER: u8 = 0x10;
    let [b'I', b'D', b'3', 2..=4, _, flags, length @ ..] = *bytes.first_chunk::<10>()? else { return None };
    let content = length.iter().fold(0, |length, byte| length << 7 | usize::from(byte & 0x7F));
    bytes.get(content + if flags & HAS_FOOTER == 0 { 10 } else { 20 }..)
}
