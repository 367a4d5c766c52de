//! Finding the frames of an MP3 among whatever else its file holds.

use super::tags;

/// So many headers in a row are no accident of other bytes.
const LEAST_RUN: usize = 3;

/// Its whole frames. Tags may lie before, between and after them, and the file may be cut at either end.
pub(super) fn frames_of(mut bytes: &[u8]) -> Vec<u8> {
    let (mut frames, mut is_in_run) = (Vec::new(), false);
    while !bytes.is_empty() {
        let run = std::iter::successors(first_frame(bytes), |(_, rest)| first_frame(rest));
        let run = run.take(LEAST_RUN).count();
        // A last frame that was cut short seems to go on into the tag after it.
        let frame = first_frame(bytes).filter(|(frame, _)| {
            run == LEAST_RUN || (is_in_run && (run > 1 || tags::starts_in(frame).is_empty()))
        });
        is_in_run = frame.is_some();
        if let Some((frame, rest)) = frame {
            frames.push(frame);
            bytes = rest;
        } else {
            bytes = tags::after_id3(bytes).unwrap_or(&bytes[1..]);
        }
    }
    // In files that were joined, the first one's count would end the sound early.
    if frames.first().and_then(|first| stated_count(first)).is_some_and(|count| count < frames.len() - 2) {
        frames.remove(0);
    }
    frames.concat()
}

/// How many frames follow, if this is the silent one in which an encoder says so.
fn stated_count(frame: &[u8]) -> Option<usize> {
    const HAS_COUNT: u8 = 1;
    let mark = frame.windows(4).take(40).position(|word| word == b"Xing" || word == b"Info")?;
    let [_, _, _, flags, count @ ..] = *frame[mark + 4..].first_chunk::<8>()?;
    (flags & HAS_COUNT != 0).then(|| u32::from_be_bytes(count) as usize)
}

/// The frame of layer III that `bytes` start with, and what follows it.
fn first_frame(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    const MPEG_1_KILOBITS: [usize; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
    const MPEG_2_KILOBITS: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
    const MPEG_1_RATES: [usize; 3] = [44_100, 48_000, 32_000];
    let [0xFF, kind, rates, ..] = *bytes else { return None };
    // The last bit only says whether there is a checksum.
    let (kilobits, samples, rate_divisor) = match kind & !1 {
        0xFA => (MPEG_1_KILOBITS, 1152, 1),
        0xF2 => (MPEG_2_KILOBITS, 576, 2),
        0xE2 => (MPEG_2_KILOBITS, 576, 4),
        _ => return None,
    };
    let bytes_a_second = kilobits.get(usize::from(rates >> 4).checked_sub(1)?)? * 1000 / 8;
    let rate = MPEG_1_RATES.get(usize::from(rates >> 2 & 3))? / rate_divisor;
    let padding = usize::from(rates >> 1 & 1);
    bytes.split_at_checked(samples * bytes_a_second / rate + padding)
}
