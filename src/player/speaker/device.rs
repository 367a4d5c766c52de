//! Keeping a stream open while devices come and go.

use std::sync::atomic::{AtomicBool, Ordering};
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
    mut open: impl FnMut() -> anyhow::Result<Stream>,
    is_open: &AtomicBool,
    events: &Receiver<Event>,
    pause: Duration,
) {
    let warn = |error: &anyhow::Error| log::warn!("there is no sound for now: {error}");
    loop {
        if let Ok(_stream) = open().inspect_err(warn) {
            is_open.store(true, Ordering::Relaxed);
            let event = events.recv();
            is_open.store(false, Ordering::Relaxed);
            if !matches!(event, Ok(Event::StreamEnded)) {
                return;
            }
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
        let is_open = AtomicBool::new(false);
        let open = || {
            assert!(!is_open.load(Ordering::Relaxed));
            assert_eq!(Rc::strong_count(&stream), 1, "the old stream is closed first");
            tries += 1;
            match tries {
                1 | 3 => anyhow::bail!("no device"),
                2 => (0..2).try_for_each(|_| sender.send(Event::StreamEnded)).unwrap(),
                _ => sender.send(Event::SpeakerDropped).unwrap(),
            }
            Ok(stream.clone())
        };
        keep_open(open, &is_open, &events, Duration::ZERO);
        assert_eq!(tries, 4);
    }

    #[test]
    fn an_open_stream_is_known_to_be_open() {
        let ((sender, events), is_open) = (channel(), AtomicBool::new(false));
        let was_open = std::thread::scope(|scope| {
            let is_open = &is_open;
            scope.spawn(move || keep_open(|| Ok(()), is_open, &events, Duration::ZERO));
            let was_open = (0..10_000).any(|_| {
                std::thread::sleep(Duration::from_millis(1));
                is_open.load(Ordering::Relaxed)
            });
            sender.send(Event::SpeakerDropped).unwrap();
            was_open
        });
        assert!(was_open && !is_open.into_inner());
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
