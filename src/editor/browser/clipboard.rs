//! Makes a page's clipboard and title look to the editor as a window's do.

use egui::{Event, FullOutput, Key, OutputCommand, RawInput, ViewportCommand};

use super::messages::{Page, ToPage};

/// A browser sends the clipboard's keys both as keys and as what they do, and a window only as the latter.
pub fn drop_clipboard_keys(input: &mut RawInput) {
    input.events.retain(
        |event| !matches!(event, Event::Key { key: Key::C | Key::X | Key::V, modifiers, .. } if modifiers.command),
    );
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
