//! The command palette and the shortcut sheet.

use egui::{Align, Frame, Id, Key, Layout, Modal, Modifiers, RichText, ScrollArea, Ui};

use crate::editor::commands::{Command, Commands, MENUS, MenuItem};
use crate::ui::theme::Theme;
use crate::ui::{icon_text, list_row, search_box};

const MAX_MATCHES: usize = 12;
/// The width of one column of shortcuts, with its gap.
const SHEET_COLUMN: f32 = 300.0;

const GESTURES: [(&str, &str); 9] = [
    ("Add to the selection", "Shift+click"),
    ("Take the next object down", "Alt+click"),
    ("Enter a group", "Double-click"),
    ("Lock the axis", "Shift+drag"),
    ("Invert snapping", "Ctrl+drag"),
    ("Turn by 15°", "Ctrl+drag its handle"),
    ("Pan", "Scroll, middle or Space+drag"),
    ("Zoom", "Ctrl+scroll, pinch"),
    ("Change a number", "Drag its label"),
];

pub enum Finder {
    Commands { search: String, chosen: usize },
    Shortcuts,
}

impl Finder {
    pub fn commands() -> Self {
        Self::Commands { search: String::new(), chosen: 0 }
    }
}

pub fn finder_ui(ui: &Ui, finder: &mut Option<Finder>, commands: &mut Commands) {
    let Some(open) = finder else { return };
    let id = Id::unique(("finder", std::mem::discriminant(open)));
    let area = Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 56.0]);
    let shown = Modal::new(id).area(area).frame(Frame::window(ui.style())).show(ui.ctx(), |ui| match open {
        Finder::Commands { search, chosen } => palette_ui(ui, search, chosen, commands),
        Finder::Shortcuts => sheet_ui(ui),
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
    let mut matches: Vec<_> =
        Command::all().filter(|c| has_all_words(format!("{} {}", c.info().name, c.info().help))).collect();
    matches.sort_by_key(|command| {
        let name = command.info().name;
        (
            !name.to_lowercase().starts_with(wanted.trim()),
            !has_all_words(name.into()),
            !commands.is_enabled(*command),
        )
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
                ui.label(RichText::new(info.first_key()).small())
            });
        });
        if is_enabled && (row.clicked() || (enter && index == *chosen)) {
            commands.send(command);
            ui.close();
        }
    }
}

fn sheet_ui(ui: &mut Ui) {
    let width = (ui.content_rect().width() - 80.0).min(4.0 * SHEET_COLUMN);
    ui.set_width(width);
    ui.heading("Shortcuts");
    let keys_of = |command: Command| {
        command.info().keys.iter().take(2).map(ToString::to_string).collect::<Vec<_>>().join(", ")
    };
    let section = |(title, items): &(&'static str, &[MenuItem])| {
        let bound = MenuItem::commands(items).into_iter().filter(|command| !command.info().keys.is_empty());
        (*title, bound.map(|command| (command.info().name, keys_of(command))).collect::<Vec<_>>())
    };
    let mouse = ("Mouse", GESTURES.map(|(what, how)| (what, how.to_owned())).into());
    let mut sections: Vec<_> = [mouse].into_iter().chain(MENUS.iter().map(section)).collect();
    // The longest first, so that the columns come out even.
    sections.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
    let height = ui.content_rect().height() - 140.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        // Room for the scroll bar.
        ui.set_max_width(width - 12.0);
        ui.spacing_mut().item_spacing = [32.0, 2.0].into();
        ui.spacing_mut().interact_size.y = 16.0;
        ui.columns(((width / SHEET_COLUMN) as usize).max(1), |columns| {
            for (title, rows) in sections {
                let Some(ui) =
                    columns.iter_mut().min_by(|a, b| a.min_rect().height().total_cmp(&b.min_rect().height()))
                else {
                    return;
                };
                ui.add_space(12.0);
                ui.label(RichText::new(title).color(Theme::of(ui).muted).small());
                for (what, how) in rows {
                    ui.horizontal(|ui| {
                        ui.spacing_mut().item_spacing.x = 4.0;
                        ui.label(what);
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.weak(how));
                    });
                }
            }
        });
    });
}
