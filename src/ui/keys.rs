//! From keys to commands.

use std::collections::BTreeMap;

use egui::{Context, Event, Id, InputState, Key, Modifiers};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    /// Cmd on macOS.
    ctrl: bool,
    shift: bool,
    alt: bool,
    key: Key,
}

pub const fn key(key: Key) -> Chord {
    Chord { ctrl: false, shift: false, alt: false, key }
}

pub const fn shift(key: Key) -> Chord {
    Chord { ctrl: false, shift: true, alt: false, key }
}

pub const fn ctrl(key: Key) -> Chord {
    Chord { ctrl: true, shift: false, alt: false, key }
}

pub const fn ctrl_shift(key: Key) -> Chord {
    Chord { ctrl: true, shift: true, alt: false, key }
}

impl Chord {
    /// The clipboard's keys arrive as events of their own.
    pub fn of_event(event: &Event, held: Modifiers) -> Option<Self> {
        let (key, modifiers) = match event {
            Event::Key { key, pressed: true, modifiers, .. } => (*key, *modifiers),
            Event::Copy => (Key::C, held),
            Event::Cut => (Key::X, held),
            Event::Paste(_) => (Key::V, held),
            _ => return None,
        };
        let is_modifier =
            ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
        let chord = Self { ctrl: modifiers.command, shift: modifiers.shift, alt: modifiers.alt, key };
        // Some keyboards type signs with Ctrl and Alt.
        (!(is_modifier || chord.ctrl && chord.alt)).then_some(chord)
    }

    fn read(text: &str) -> Option<Self> {
        let name = text.trim_start_matches("Ctrl+").trim_start_matches("Alt+").trim_start_matches("Shift+");
        let key = Key::from_name(&name.replace("Pg", "Page").replace("Dn", "Down"))?;
        Some(Self {
            ctrl: text.starts_with("Ctrl+"),
            shift: text.contains("Shift+"),
            alt: text.starts_with("Alt+"),
            key,
        })
    }

    fn is(self, key: Key, modifiers: Modifiers) -> bool {
        // Some keyboards need Shift to type these at all.
        let shift_is_free = self.ctrl && (matches!(key, Key::Plus | Key::Equals) || is_digit(key));
        key == self.key
            && modifiers.command == self.ctrl
            && modifiers.alt == self.alt
            && (modifiers.shift == self.shift || shift_is_free)
    }

    /// Whether a text field has no use for it, so that it works while one has the focus.
    fn passes_fields(self) -> bool {
        (Key::F1..=Key::F12).contains(&self.key)
            || (self.ctrl && matches!(self.key, Key::S | Key::O | Key::N | Key::P | Key::Q))
    }

    /// With Alt, if a browser keeps it for its own tabs, windows or address.
    pub fn in_browser(self) -> Self {
        let is_kept = match self.key {
            Key::N | Key::T | Key::W | Key::Q | Key::R | Key::L | Key::PageUp | Key::PageDown => true,
            Key::P => self.shift,
            _ => false,
        };
        if self.ctrl && is_kept { Self { alt: true, ..key(self.key) } } else { self }
    }

    /// As it is stored, and as all but macOS show it.
    pub fn spelled(self) -> String {
        let key = match self.key {
            Key::Escape => "Esc",
            Key::PageUp => "PgUp",
            Key::PageDown => "PgDn",
            Key::Equals => "=",
            Key::Minus => "-",
            Key::Period => ".",
            Key::Comma => ",",
            key => key.name(),
        };
        let first = if self.ctrl {
            "Ctrl+"
        } else if self.alt {
            "Alt+"
        } else {
            ""
        };
        let shift = if self.shift { "Shift+" } else { "" };
        format!("{first}{shift}{key}")
    }

    pub fn shown(self, context: &Context) -> String {
        with_own_keys(context, &self.spelled())
    }
}

/// Topple's own `text`, with Ctrl and Alt called what this system's keyboard calls them.
pub fn with_own_keys(context: &Context, text: &str) -> String {
    if !context.os().is_mac() {
        return text.into();
    }
    let words = text.split_inclusive(|c: char| !c.is_alphanumeric());
    let renamed = words.map(|word| match word.trim_end_matches(|c: char| !c.is_alphanumeric()) {
        "Ctrl" => word.replace("Ctrl", "Cmd"),
        "Alt" => word.replace("Alt", "Option"),
        _ => word.into(),
    });
    renamed.collect()
}

#[derive(Clone, Copy)]
pub struct CommandInfo {
    /// Users' changed shortcuts are stored under it, so it must stay.
    pub id: &'static str,
    pub name: &'static str,
    pub icon: lucide_icons::Icon,
    /// Unless the user has changed them.
    pub default_keys: &'static [Chord],
    pub help: &'static str,
}

/// The shortcuts that the user has changed, by their commands' ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Keymap {
    changed: BTreeMap<String, Vec<String>>,
    #[serde(skip)]
    pub is_in_browser: bool,
}

impl Keymap {
    pub fn in_force(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn put_in_force(&self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, self.clone()));
    }

    pub fn keys_of(&self, command: CommandInfo) -> Vec<Chord> {
        let read = |chords: &Vec<String>| chords.iter().filter_map(|chord| Chord::read(chord)).collect();
        self.changed.get(command.id).map_or_else(|| self.default_keys_of(command), read)
    }

    fn default_keys_of(&self, command: CommandInfo) -> Vec<Chord> {
        command
            .default_keys
            .iter()
            .map(|chord| if self.is_in_browser { chord.in_browser() } else { *chord })
            .collect()
    }

    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    pub fn reset_all(&mut self) {
        self.changed.clear();
    }

    pub fn has_changed(&self, command: CommandInfo) -> bool {
        self.changed.contains_key(command.id)
    }

    /// `None` leaves it with no key. A command that does more with Shift keeps that.
    pub fn bind(&mut self, command: CommandInfo, chord: Option<Chord>) {
        let shifted = |chord: Chord| Chord { shift: true, ..chord };
        let has_twin = matches!(command.default_keys, [plain, twin] if shifted(*plain) == *twin);
        let chords: Vec<_> =
            chord.into_iter().chain(chord.filter(|chord| has_twin && !chord.shift).map(shifted)).collect();
        self.reset(command);
        if chords != self.default_keys_of(command) {
            self.changed.insert(command.id.into(), chords.iter().map(|chord| chord.spelled()).collect());
        }
    }

    pub fn reset(&mut self, command: CommandInfo) {
        self.changed.remove(command.id);
    }
}

/// On a French keyboard the row of digits types other signs, so a digit also counts by its place.
fn is_digit(key: Key) -> bool {
    (Key::Num0..=Key::Num9).contains(&key)
}

/// Whether `digit` was pressed with no modifier but the Shift that some keyboards need for it.
pub fn digit_pressed(input: &InputState, digit: Key) -> bool {
    input.events.iter().any(|event| {
        matches!(event, Event::Key { key, physical_key, pressed: true, modifiers, .. }
            if (*key == digit || *physical_key == Some(digit)) && !modifiers.command && !modifiers.alt)
    })
}

/// Those of `enabled` whose keys were pressed, in order. Their keys are taken out of the input.
pub fn take_shortcuts<C: Copy>(
    context: &Context,
    enabled: &[C],
    info: fn(C) -> CommandInfo,
    is_typing: bool,
) -> Vec<C> {
    let (mut pressed, keymap) = (Vec::new(), Keymap::in_force(context));
    context.input_mut(|input| {
        input.events.retain(|event| {
            let Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else { return true };
            let command_of = |key: Key| {
                let matches =
                    |chord: &Chord| chord.is(key, *modifiers) && (!is_typing || chord.passes_fields());
                enabled.iter().find(|command| keymap.keys_of(info(**command)).iter().any(matches))
            };
            let command = command_of(*key).or_else(|| command_of(physical_key.filter(|key| is_digit(*key))?));
            pressed.extend(command);
            command.is_none()
        });
    });
    pressed
}
