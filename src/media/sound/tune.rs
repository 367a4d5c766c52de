//! The tune of the menus: a slow waltz on wooden bars.

use super::clip::Clip;
use super::synthesis::{bar, render};

const BEAT_SECONDS: f32 = 0.5;
const REST: i8 = i8::MIN;

/// In semitones above middle C: a bass note, a chord of two, and a note of the melody for each beat.
const MEASURES: [(i8, [i8; 2], [i8; 3]); 16] = [
    (-12, [4, 7], [16, REST, 19]),
    (-17, [4, 7], [21, 19, 16]),
    (-19, [5, 9], [17, REST, 12]),
    (-17, [2, 7], [14, REST, REST]),
    (-15, [4, 9], [12, REST, 16]),
    (-20, [4, 7], [19, 16, 11]),
    (-19, [5, 9], [12, 9, 12]),
    (-17, [2, 5], [14, REST, REST]),
    (-12, [4, 7], [16, REST, 19]),
    (-15, [4, 9], [24, 23, 21]),
    (-19, [5, 9], [21, REST, 17]),
    (-20, [4, 7], [19, REST, REST]),
    (-22, [5, 9], [17, 14, 17]),
    (-17, [4, 7], [16, REST, 12]),
    (-17, [2, 5], [14, 7, 11]),
    (-12, [4, 7], [12, REST, REST]),
];

pub fn render_tune() -> Clip {
    let mut layers = Vec::new();
    for ((bass, chord, melody), measure) in MEASURES.into_iter().zip(0_u8..) {
        let at = |beat: u8| f32::from(3 * measure + beat) * BEAT_SECONDS;
        layers.extend(bar(bass, at(0), 1.5, 0.7));
        layers.extend(
            [1, 2].into_iter().flat_map(|beat| chord.map(|note| bar(note, at(beat), 0.5, 0.2))).flatten(),
        );
        let notes = melody.into_iter().zip(0..).filter(|(note, _)| *note != REST);
        layers.extend(notes.flat_map(|(note, beat)| bar(note, at(beat), 1.3, 0.6)));
    }
    render(&layers, 0.3, Some(3.0 * BEAT_SECONDS * MEASURES.len() as f32))
}
