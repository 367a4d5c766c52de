//! Keeping a stream open while devices come and go.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

pub(super) enum Event {
    /// The stream plays no more, as when its device is unplugged or another becomes the default.
    #[cfg_attr(target_os = "linux", allow(dead_code, reason = "the sound server moves its streams itself"))]
    StreamEnded,
    SpeakerDropped,
}

/// Opens a stream, and another after `pause` whenever that fails or the stream ends. Returns when the speaker is
/// dropped.
pub(super) fn keep_open<Stream>(
    mut open: impl FnMut() -> Option<Stream>,
    events: &Receiver<Event>,
    pause: Duration,
) {
    loop {
        if let Some(_stream) = open()
            && !matches!(events.recv(), Ok(Event::StreamEnded))
        {
            return;
        }
        // The old stream may tell of its end more than once.
        loop {
            match events.recv_timeout(pause) {
                Ok(Event::StreamEnded) => {}
                Err(RecvTimeoutError::Timeout) => break,
                Ok(Event::SpeakerDropped) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

/// Spreads stereo `frames` over a device's `channels`. One channel gets both sides, and any past two stay silent.
#[cfg(any(test, not(target_os = "linux")))]
pub(super) fn interleave(frames: &[[f32; 2]], channels: usize, samples: &mut [f32]) {
    samples.fill(0.0);
    for (place, &[left, right]) in samples.chunks_exact_mut(channels).zip(frames) {
        match place {
            [only] => *only = left.midpoint(right),
            _ => place[..2].copy_from_slice(&[left, right]),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_stream_that_ends_is_replaced_as_soon_as_there_is_a_device() {
        let ((sender, events), stream, mut tries) = (channel(), Rc::new(()), 0);
        let open = || {
            assert_eq!(Rc::strong_count(&stream), 1, "the old stream is closed first");
            tries += 1;
            match tries {
                1 | 3 => return None,
                2 => (0..2).try_for_each(|_| sender.send(Event::StreamEnded)).unwrap(),
                _ => sender.send(Event::SpeakerDropped).unwrap(),
            }
            Some(stream.clone())
        };
        keep_open(open, &events, Duration::ZERO);
        assert_eq!(tries, 4);
    }

    #[test]
    fn a_mono_device_gets_both_sides() {
        let spread = |channels: usize| {
            let mut samples = vec![9.0; 2 * channels];
            interleave(&[[0.0, 0.5], [0.25, 0.25]], channels, &mut samples);
            samples
        };
        assert_eq!(spread(1), [0.25, 0.25]);
        assert_eq!(spread(2), [0.0, 0.5, 0.25, 0.25]);
        assert_eq!(spread(3), [0.0, 0.5, 0.0, 0.25, 0.25, 0.0]);
    }
}
