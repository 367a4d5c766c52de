//! From keys to commands.

use egui::{Context, Event, InputState, Key, Modifiers};

use super::CommandInfo;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    /// Cmd on macOS.
    ctrl: bool,
    shift: bool,
    key: Key,
}

pub const fn key(key: Key) -> Chord {
    Chord { ctrl: false, shift: false, key }
}

pub const fn shift(key: Key) -> Chord {
    Chord { ctrl: false, shift: true, key }
}

pub const fn ctrl(key: Key) -> Chord {
    Chord { ctrl: true, shift: false, key }
}

pub const fn ctrl_shift(key: Key) -> Chord {
    Chord { ctrl: true, shift: true, key }
}

impl Chord {
    fn is(self, key: Key, modifiers: Modifiers) -> bool {
        // Some keyboards need Shift to type these at all.
        let shift_is_free = self.ctrl && (matches!(key, Key::Plus | Key::Equals) || is_digit(key));
        key == self.key
            && modifiers.command == self.ctrl
            && !modifiers.alt
            && (modifiers.shift == self.shift || shift_is_free)
    }

    /// Whether a text field has no use for it, so that it works while one has the focus.
    fn passes_fields(self) -> bool {
        (Key::F1..=Key::F12).contains(&self.key)
            || (self.ctrl && matches!(self.key, Key::S | Key::O | Key::N | Key::P | Key::Q))
    }

    /// With `ctrl` as the name of that key.
    pub fn spelled(self, ctrl: &str) -> String {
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
        [(self.ctrl, ctrl), (self.shift, "Shift"), (true, key)]
            .iter()
            .filter(|part| part.0)
            .map(|part| part.1)
            .collect::<Vec<_>>()
            .join("+")
    }
}

impl std::fmt::Display for Chord {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.spelled(if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }))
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
    let mut pressed = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| {
            let Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else { return true };
            let command_of = |key: Key| {
                let matches =
                    |chord: &Chord| chord.is(key, *modifiers) && (!is_typing || chord.passes_fields());
                enabled.iter().find(|command| info(**command).keys.iter().any(matches))
            };
            let command = command_of(*key).or_else(|| command_of(physical_key.filter(|key| is_digit(*key))?));
            pressed.extend(command);
            command.is_none()
        });
    });
    pressed
}
