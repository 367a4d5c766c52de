//! Plays sounds on the audio device. With none, or one that goes away, nothing is heard and nothing else changes.

#[cfg(not(target_os = "linux"))]
mod cpal_device;
#[cfg(target_os = "linux")]
mod pulse_device;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[cfg(not(target_os = "linux"))]
use self::cpal_device::open;
#[cfg(target_os = "linux")]
use self::pulse_device::open;
use super::Options;
use crate::scene::{Mixer, Music, Sound, Sounds};

#[derive(Clone, Default)]
struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
    pub fn open() -> Self {
        let (mixer, (sounds, asked_sounds), (music, asked_music)) =
            (SharedMixer::default(), channel(), channel());
        let shared = mixer.clone();
        // The device may be slow to answer.
        let _ = std::thread::Builder::new().spawn(move || serve(&shared, asked_sounds, asked_music));
        Self { mixer, sounds: Some(sounds), music: Some(music), playing: None }
    }

    /// Call in each frame, with the sounds that start in it.
    pub fn play(&mut self, library: &Arc<Sounds>, options: Options, music: Music, sounds: Vec<Sound>) {
        self.mixer.lock().volumes = options.gains();
        let (Some(to_sounds), Some(to_music)) = (&self.sounds, &self.music) else { return };
        // A send fails when there is no device.
        if !self
            .playing
            .as_ref()
            .is_some_and(|playing| Arc::ptr_eq(&playing.0, library) && playing.1 == music)
        {
            let _ = to_music.send(self.playing.insert((library.clone(), music)).clone());
        }
        sounds.into_iter().for_each(|sound| _ = to_sounds.send((library.clone(), sound)));
    }
}

/// Returns when the speaker is dropped.
fn serve(mixer: &SharedMixer, sounds: Receiver<(Arc<Sounds>, Sound)>, music: Receiver<(Arc<Sounds>, Music)>) {
    let Some(_device) = open(mixer.clone()) else { return };
    let for_music = mixer.clone();
    let _ = std::thread::Builder::new().spawn(move || {
        for (library, music) in music {
            let clip = library.clip(music.name_in(&library));
            for_music.lock().play_music(clip);
        }
    });
    for (library, sound) in sounds {
        if let Some(clip) = library.clip(&sound.name) {
            mixer.lock().play(clip, &sound);
        }
    }
}
