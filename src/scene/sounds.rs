//! Which sound a cue makes, how loud and how high.

use crate::media::sound::Sound;
use crate::runtime::game::{Signal, World};
use crate::runtime::geometry::Rect;
use crate::runtime::prefab::Ability;
use crate::scene::{Cue, CueKind};

/// In px. An object of this size has its sound's own pitch, and a larger one is deeper.
const USUAL_SIZE: f64 = 50.0;
/// The most that chance changes a pitch, as a share.
const PITCH_SPREAD: f64 = 0.07;

/// As heard by a player who sees `visible`.
pub fn sound_of(cue: &Cue, world: &World, visible: Rect) -> Option<Sound> {
    let spec = cue.subject.map(|id| &*world.entity(id).spec);
    let chance = 1.0 + PITCH_SPREAD * (2.0 * cue.rng().uniform() - 1.0);
    let of_substance = |occasion: &str, volume: f64| {
        let spec = spec.filter(|spec| spec.sound() != "none")?;
        let by_size = libm::pow(USUAL_SIZE / spec.shape.area().sqrt(), 0.25).clamp(0.8, 1.3);
        Some((format!("{}-{occasion}", spec.sound()), volume, by_size * chance))
    };
    let (name, volume, pitch) = match cue.kind {
        CueKind::Hit { force } => of_substance("hit", 0.08 + 0.92 * force)?,
        CueKind::Broke { .. } => of_substance("break", 0.9)?,
        CueKind::Blast { .. } => ("blast".into(), 1.0, chance),
        CueKind::Snapped => ("snap".into(), 1.0, chance),
        CueKind::Switched => ("switch".into(), 1.0, chance),
        CueKind::Collected => ("pickup".into(), 1.0, chance),
        CueKind::Eaten => ("bite".into(), 1.0, chance),
        CueKind::Points(_) => return None,
        CueKind::Signal(signal @ (Signal::Won | Signal::Lost)) => {
            return name_of(signal, Ability::Off).map(Sound::named);
        }
        CueKind::Signal(signal) => {
            (name_of(signal, spec.map_or(Ability::Off, |spec| spec.behaviours.ability))?.into(), 1.0, chance)
        }
    };
    let beyond = cue.at.distance(cue.at.clamp(visible.min, visible.max)) / visible.size().x;
    let pan = ((cue.at.x - visible.centre().x) / visible.size().x).clamp(-0.6, 0.6);
    (beyond < 1.0).then_some(Sound {
        name,
        volume: (volume * (1.0 - beyond)) as f32,
        pitch: pitch as f32,
        pan: pan as f32,
    })
}

fn name_of(signal: Signal, ability: Ability) -> Option<&'static str> {
    Some(match (signal, ability) {
        (Signal::Loaded, _) => "hop",
        (Signal::Launched, _) => "launch",
        (Signal::UsedAbility, Ability::Split) => "split",
        (Signal::UsedAbility, Ability::Boost) | (Signal::Fired, _) => "boost",
        (Signal::UsedAbility, Ability::Egg) => "egg",
        (Signal::UsedAbility, Ability::Home) => "home",
        // Its blast is heard.
        (Signal::UsedAbility, Ability::Explode | Ability::Off) => return None,
        (Signal::Placed, _) => "place",
        (Signal::PutBack, _) => "put-back",
        (Signal::Started, _) => "go",
        (Signal::Tapped, _) => "tap",
        (Signal::Cut, _) => "cut",
        (Signal::Served, _) => "serve",
        (Signal::Scored, _) => "goal",
        (Signal::Conceded, _) => "conceded",
        (Signal::Jumped, _) => "jump",
        (Signal::Grabbed, _) => "grab",
        (Signal::Crashed, _) => "crash",
        (Signal::Won, _) => "win",
        (Signal::Lost, _) => "lose",
    })
}
