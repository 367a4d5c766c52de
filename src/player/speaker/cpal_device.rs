//! Windows and macOS: the system's default output.

use std::sync::mpsc::Sender;

use anyhow::Context as _;
use cpal::ErrorKind;
use cpal::traits::{DeviceTrait as _, HostTrait as _, StreamTrait as _};

use super::SharedMixer;
use super::device::{Event, interleave};

/// It plays until what is returned is dropped.
pub(super) fn open(mixer: SharedMixer, events: Sender<Event>) -> anyhow::Result<cpal::Stream> {
    let device = cpal::default_host().default_output_device().context("there is no output device")?;
    let config: cpal::StreamConfig = device.default_output_config()?.into();
    let (rate, channels, mut frames) = (config.sample_rate, usize::from(config.channels).max(1), Vec::new());
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        frames.resize(samples.len() / channels, [0.0; 2]);
        mixer.lock().mix(rate, &mut frames);
        interleave(&frames, channels, samples);
    };
    let on_error = move |error: cpal::Error| {
        // The stream plays on after these.
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied | ErrorKind::Xrun) {
            // This fails only once nothing waits to open another.
            events.send(Event::StreamEnded).unwrap_or_default();
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None)?;
    stream.play()?;
    Ok(stream)
}
