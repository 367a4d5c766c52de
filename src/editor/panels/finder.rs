//! The command palette, and the frame that it shares with the shortcut sheet.

use egui::{Align, Frame, Id, Key, Layout, Modal, Modifiers, RichText, Ui};

use super::shortcuts::ShortcutSheet;
use crate::editor::commands::{Command, Commands};
use crate::ui::keys::Keymap;
use crate::ui::{icon_text, list_row, search_box};

const MAX_MATCHES: usize = 12;

pub enum Finder {
    Commands { search: String, chosen: usize },
    Shortcuts(ShortcutSheet),
}

impl Finder {
    pub fn commands() -> Self {
        Self::Commands { search: String::new(), chosen: 0 }
    }
}

pub fn finder_ui(ui: &Ui, finder: &mut Option<Finder>, commands: &mut Commands, keymap: &mut Keymap) {
    let Some(open) = finder else { return };
    let id = Id::unique(("finder", std::mem::discriminant(open)));
    let area = Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 56.0]);
    let shown = Modal::new(id).area(area).frame(Frame::window(ui.style())).show(ui.ctx(), |ui| match open {
        Finder::Commands { search, chosen } => palette_ui(ui, search, chosen, commands),
        Finder::Shortcuts(sheet) => sheet.show(ui, keymap),
    });
    if shown.should_close() {
        *finder = None;
    }
}

fn palette_ui(ui: &mut Ui, search: &mut String, chosen: &mut usize, commands: &mut Commands) {
    ui.set_width(520.0);
    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    let field = search_box(ui, search, "Search commands");
    field.request_focus();
    ui.add_space(4.0);
    let wanted = search.to_lowercase();
    let has_all_words =
        |text: String| wanted.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let mut matches: Vec<_> = Command::all()
        .filter(|c| commands.offers(*c) && has_all_words(format!("{} {}", c.info().name, c.info().help)))
        .collect();
    matches.sort_by_key(|command| {
        let name = command.info().name;
        let starts_so = name.to_lowercase().starts_with(wanted.trim());
        (!starts_so, !has_all_words(name.into()), !commands.is_enabled(*command))
    });
    matches.truncate(MAX_MATCHES);
    *chosen = if field.changed() {
        0
    } else {
        (*chosen + usize::from(down)).saturating_sub(up.into()).min(matches.len().saturating_sub(1))
    };
    if matches.is_empty() {
        ui.weak("No command matches.");
    }
    for (index, command) in matches.into_iter().enumerate() {
        let (info, is_enabled) = (command.info(), commands.is_enabled(command));
        let row = list_row(ui, info.name, index == *chosen, |ui, _| {
            ui.multiply_opacity(if is_enabled { 1.0 } else { 0.45 });
            ui.label(icon_text(info.icon).size(14.0).weak());
            ui.label(info.name);
            ui.label(RichText::new(info.help).small().weak());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(RichText::new(info.first_key(ui)).small())
            });
        });
        if is_enabled && (row.clicked() || (enter && index == *chosen)) {
            commands.send(command);
            ui.close();
        }
    }
}
