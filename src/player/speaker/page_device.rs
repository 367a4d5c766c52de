//! A page asks for the sound as it needs it, in `web/page/sound.js`.

use std::cell::RefCell;
use std::sync::Arc;

use wasm_bindgen::prelude::*;

use super::SampleSource;

thread_local! {
    static FEED: RefCell<Option<SampleSource>> = const { RefCell::new(None) };
}

pub(super) fn open(source: SampleSource) {
    FEED.set(Some(source));
}

/// The next `count` frames of sound, with left and right in turn. There are none while there is no speaker.
#[wasm_bindgen]
pub fn mix(rate: u32, count: usize) -> Vec<f32> {
    FEED.with_borrow_mut(|feed| {
        feed.take_if(|feed| Arc::strong_count(&feed.mixer.0) == 1);
        let Some(feed) = feed else { return Vec::new() };
        let mut frames = vec![[0.0; 2]; count];
        feed.mix(rate, &mut frames);
        frames.into_flattened()
    })
}
