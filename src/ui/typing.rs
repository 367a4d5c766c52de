//! Keeping what is typed in the order that it was typed in.
//!
//! egui settles the focus and the shortcuts before a field reads its text. So letters that arrive in one frame with
//! Enter, Tab, a click or a shortcut would be lost, or would land in another field. On a slow frame that is common.

use egui::{Context, Event, Key, RawInput};

/// Holds back the rest of a frame's events from where typing ends or begins.
#[derive(Default)]
pub struct TypingOrder {
    held: Vec<Event>,
    /// A field that has just been given the focus selects its text in the next frame.
    waits: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stroke {
    Typing,
    /// It may move the focus, or act on what was typed.
    Acting,
}

fn stroke_of(event: &Event) -> Option<Stroke> {
    match event {
        Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_) => Some(Stroke::Typing),
        Event::PointerButton { .. } => Some(Stroke::Acting),
        Event::Key { key, pressed: true, modifiers, .. } => match key {
            Key::Backspace | Key::Delete => Some(Stroke::Typing),
            Key::Enter | Key::Tab | Key::Escape => Some(Stroke::Acting),
            _ if modifiers.command || (Key::F1..=Key::F12).contains(key) => Some(Stroke::Acting),
            _ => None,
        },
        _ => None,
    }
}

impl egui::Plugin for TypingOrder {
    fn debug_name(&self) -> &'static str {
        "typing order"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.held.append(&mut input.events);
        if std::mem::take(&mut self.waits) {
            return;
        }
        let mut strokes =
            self.held.iter().enumerate().filter_map(|(at, event)| Some((at, stroke_of(event)?)));
        let change = strokes.next().and_then(|(_, first)| strokes.find(|(_, stroke)| *stroke != first));
        let mut end = change.map_or(self.held.len(), |(at, _)| at);
        self.waits = change.is_some_and(|(_, next)| next == Stroke::Typing);
        // A letter's key comes just before its text, and by itself would be taken for a shortcut.
        if self.waits
            && matches!(self.held[end - 1], Event::Key { .. })
            && stroke_of(&self.held[end - 1]).is_none()
        {
            end -= 1;
        }
        input.events.extend(self.held.drain(..end));
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.held.is_empty() {
            ui.request_repaint();
        }
    }
}
