//! Makes a page's clipboard and title look to the editor as a window's do.

use egui::{Event, FullOutput, Key, OutputCommand, RawInput, ViewportCommand};

use super::messages::{Page, ToPage};

/// A browser sends the clipboard's keys both as keys and as what they do, and a window only as the latter.
/// Returns whether what is pasted came with Shift, and so is to go in place.
pub fn drop_clipboard_keys(input: &mut RawInput) -> bool {
    let has_paste = input.events.iter().any(|event| matches!(event, Event::Paste(_)));
    let mut is_in_place = false;
    input.events.retain(|event| match *event {
        // Not every browser pastes with Shift.
        Event::Key { key: Key::V, modifiers, .. } if modifiers.command && modifiers.shift => {
            is_in_place = has_paste;
            !has_paste
        }
        Event::Key { key: Key::C | Key::X | Key::V, modifiers, .. } => !modifiers.command,
        _ => true,
    });
    is_in_place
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
