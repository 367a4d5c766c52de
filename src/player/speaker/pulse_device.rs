//! Linux: a stream to PulseAudio, or to PipeWire's service of that name.

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, DEFAULT_SINK, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource as _, Client, PlaybackStream};

use super::SharedMixer;

const RATE: u32 = 48_000;
const FRAME_BYTES: usize = 8;
/// 50 ms. The server's own choice is two seconds.
const BUFFER_BYTES: u32 = RATE / 20 * FRAME_BYTES as u32;

/// It plays until what is returned is dropped.
pub(super) fn open(mixer: SharedMixer) -> anyhow::Result<(Client, PlaybackStream)> {
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        sink_name: Some(DEFAULT_SINK.to_owned()),
        buffer_attr: BufferAttr { target_length: BUFFER_BYTES, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let mut frames = Vec::new();
    let fill = move |bytes: &mut [u8]| {
        frames.resize(bytes.len() / FRAME_BYTES, [0.0; 2]);
        mixer.lock().mix(RATE, &mut frames);
        for (place, sample) in bytes.as_chunks_mut().0.iter_mut().zip(frames.as_flattened()) {
            *place = sample.to_le_bytes();
        }
        frames.len() * FRAME_BYTES
    };
    let client = Client::from_env(c"Topple")?;
    let stream = pollster::block_on(client.create_playback_stream(parameters, fill.as_playback_source()))?;
    Ok((client, stream))
}
