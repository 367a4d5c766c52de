//! From keys to commands.

use egui::{Context, Event, Key, Modifiers};

use super::{Command, Commands};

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
        let shift_is_free = self.ctrl && matches!(key, Key::Plus | Key::Equals | Key::Num0);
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

/// Queues the commands whose keys were pressed, and takes those keys out of the input. Returns
/// pasted text, which arrives in place of its key.
pub fn take_shortcuts(context: &Context, commands: &mut Commands, is_typing: bool) -> Option<String> {
    let mut pasted = None;
    context.input_mut(|input| {
        input.events.retain(|event| {
            let command = match event {
                // A held Space is one jump, and no stream of them.
                Event::Key { key: Key::Space | Key::Enter, pressed: true, repeat: true, .. }
                    if commands.is_enabled(Command::Trigger) && !is_typing =>
                {
                    return false;
                }
                Event::Key { key, pressed: true, modifiers, .. } => {
                    Command::ALL.iter().copied().find(|command| {
                        let is_pressed = |chord: &Chord| {
                            chord.is(*key, *modifiers) && (!is_typing || chord.passes_fields())
                        };
                        commands.is_enabled(*command) && command.info().keys.iter().any(is_pressed)
                    })
                }
                Event::Copy if !is_typing => Some(Command::Copy),
                Event::Cut if !is_typing => Some(Command::Cut),
                Event::Paste(text) if !is_typing => {
                    pasted = Some(text.clone());
                    return false;
                }
                _ => None,
            };
            command.inspect(|command| commands.send(*command)).is_none()
        });
    });
    pasted
}
