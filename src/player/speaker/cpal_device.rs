//! Windows and macOS: the system's default output.

use cpal::traits::{DeviceTrait as _, HostTrait as _, StreamTrait as _};

use super::SharedMixer;

/// It plays until what is returned is dropped.
pub(super) fn open(mixer: SharedMixer) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
    let (rate, channels, mut frames) = (config.sample_rate, usize::from(config.channels).max(1), Vec::new());
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        frames.resize(samples.len() / channels, [0.0; 2]);
        mixer.lock().mix(rate, &mut frames);
        samples.fill(0.0);
        for (place, frame) in samples.chunks_mut(channels).zip(&frames) {
            place.iter_mut().zip(frame).for_each(|(place, sample)| *place = *sample);
        }
    };
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok().map(|()| stream)
}
