//! Plays sounds on the audio device. While there is none, nothing is heard and nothing else changes.

#[cfg(not(any(target_os = "linux", web)))]
mod cpal_device;
#[cfg(not(web))]
mod device;
#[cfg(web)]
mod page_device;
#[cfg(target_os = "linux")]
mod pulse_device;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Options;
use crate::media::assets::{Music, Sounds};
use crate::media::sound::{Mixer, Sound};

#[derive(Clone, Default)]
struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(not(web))]
    fn start_music(&self, (library, music): (Arc<Sounds>, Music)) {
        let clip = library.clip(music.name_in(&library));
        self.lock().play_music(clip);
    }

    fn start_sound(&self, (library, sound): (Arc<Sounds>, Sound)) {
        if let Some(clip) = library.clip(&sound.name) {
            self.lock().play(clip, &sound);
        }
    }
}

/// Clips are made and decoded on threads of their own, so that no frame waits for one, and no sound for music.
#[derive(Default)]
pub struct Speaker {
    mixer: SharedMixer,
    sounds: Option<Sender<(Arc<Sounds>, Sound)>>,
    music: Option<Sender<(Arc<Sounds>, Music)>>,
    playing: Option<(Arc<Sounds>, Music)>,
}

impl Speaker {
    /// On the system's usual device. The default speaker is silent.
    #[cfg(not(web))]
    pub fn open() -> Self {
        let (speaker, source) = Self::with_feed();
        let warn = |error: std::io::Error| log::warn!("there will be no sound: {error}");
        // The device may be slow to answer.
        if let Err(error) = std::thread::Builder::new().spawn(move || source.serve().unwrap_or_else(warn)) {
            warn(error);
        }
        speaker
    }

    #[cfg(web)]
    pub fn open() -> Self {
        let (speaker, source) = Self::with_feed();
        page_device::open(source);
        speaker
    }

    fn with_feed() -> (Self, SampleSource) {
        let mixer = SharedMixer::default();
        let ((sounds, asked_sounds), (music, asked_music)) = (channel(), channel());
        let source = SampleSource {
            mixer: mixer.clone(),
            sounds: asked_sounds,
            music: asked_music,
            #[cfg(web)]
            coming: None,
        };
        (Self { mixer, sounds: Some(sounds), music: Some(music), playing: None }, source)
    }

    /// Call in each frame, with the sounds that start in it.
    pub fn play(&mut self, library: &Arc<Sounds>, options: Options, music: Music, sounds: Vec<Sound>) {
        self.mixer.lock().volumes = options.gains();
        let (Some(to_sounds), Some(to_music)) = (&self.sounds, &self.music) else { return };
        let is_same = |playing: &(Arc<Sounds>, Music)| Arc::ptr_eq(&playing.0, library) && playing.1 == music;
        // A send fails only if the threads could not be started, which has been logged.
        if !self.playing.as_ref().is_some_and(is_same) {
            to_music.send(self.playing.insert((library.clone(), music)).clone()).unwrap_or_default();
        }
        for sound in sounds {
            to_sounds.send((library.clone(), sound)).unwrap_or_default();
        }
    }
}

/// The device's end of a speaker.
pub(super) struct SampleSource {
    mixer: SharedMixer,
    sounds: Receiver<(Arc<Sounds>, Sound)>,
    music: Receiver<(Arc<Sounds>, Music)>,
    #[cfg(web)]
    coming: Option<(Arc<Sounds>, Music, crate::media::assets::Loading)>,
}

impl SampleSource {
    /// Returns when the speaker is dropped.
    #[cfg(not(web))]
    fn serve(self) -> std::io::Result<()> {
        use std::sync::atomic::{AtomicBool, Ordering};

        const PAUSE: std::time::Duration = std::time::Duration::from_secs(1);
        let (Self { mixer, sounds, music }, (to_device, events)) = (self, channel());
        let for_music = mixer.clone();
        std::thread::Builder::new().spawn(move || {
            for music in music {
                for_music.start_music(music);
            }
        })?;
        // Sounds that came while no stream was open would all be heard at once later.
        let is_open = Arc::new(AtomicBool::new(false));
        let (for_sounds, is_heard, at_end) = (mixer.clone(), is_open.clone(), to_device.clone());
        std::thread::Builder::new().spawn(move || {
            for sound in sounds.iter().filter(|_| is_heard.load(Ordering::Relaxed)) {
                for_sounds.start_sound(sound);
            }
            at_end.send(device::Event::SpeakerDropped)
        })?;
        #[cfg(target_os = "linux")]
        let open = || pulse_device::open(mixer.clone());
        #[cfg(not(target_os = "linux"))]
        let open = || cpal_device::open(mixer.clone(), to_device.clone());
        device::keep_open(open, &is_open, &events, PAUSE);
        Ok(())
    }

    /// The next frames. A page has no threads, so the clips are made here, and music a slice at a time.
    #[cfg(web)]
    pub fn mix(&mut self, rate: u32, frames: &mut [[f32; 2]]) {
        let asked = self.music.try_iter().last().map(|(library, music)| (library, music, Default::default()));
        // The menus and the levels often have the same.
        let is_same = |(library, music, _): &(Arc<Sounds>, Music, _)| {
            self.coming.as_ref().is_some_and(|(own, coming, _)| {
                Arc::ptr_eq(own, library) && coming.name_in(own) == music.name_in(library)
            })
        };
        self.coming = asked.filter(|asked| !is_same(asked)).or(self.coming.take());
        if let Some((library, music, loading)) = &mut self.coming
            && let std::task::Poll::Ready(clip) = library.poll_clip(music.name_in(library), loading)
        {
            self.mixer.lock().play_music(clip);
            self.coming = None;
        }
        for sound in self.sounds.try_iter() {
            self.mixer.start_sound(sound);
        }
        self.mixer.lock().mix(rate, frames);
    }
}
