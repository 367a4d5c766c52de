//! Makes a page's clipboard and title look to the editor as a window's do.

use egui::{Event, FullOutput, Key, OutputCommand, RawInput, ViewportCommand};

use super::messages::{Page, ToPage};

/// A browser sends the clipboard's keys both as keys and as what they do, and a window only as the latter.
/// If they were those for a paste, whose text may come in a later frame, returns whether Shift was held.
pub fn drop_clipboard_keys(input: &mut RawInput) -> Option<bool> {
    let mut has_shift = None;
    input.events.retain(|event| match *event {
        Event::Key { key: key @ (Key::C | Key::X | Key::V), pressed: true, modifiers, .. }
            if modifiers.command =>
        {
            has_shift = has_shift.or((key == Key::V).then_some(modifiers.shift));
            false
        }
        _ => true,
    });
    has_shift
}

/// Gives the page what eframe cannot do there, or can only over HTTPS.
pub fn pass_on(output: &mut FullOutput, page: &Page) {
    output.platform_output.commands.retain_mut(|command| {
        let OutputCommand::CopyText(text) = command else { return true };
        page(ToPage::Copy { text: std::mem::take(text) });
        false
    });
    for viewport in output.viewport_output.values_mut() {
        viewport.commands.retain_mut(|command| {
            match command {
                ViewportCommand::Title(text) => page(ToPage::Title { text: std::mem::take(text) }),
                ViewportCommand::RequestPaste => page(ToPage::Paste {}),
                _ => return true,
            }
            false
        });
    }
}
