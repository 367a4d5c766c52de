//! The shortcut sheet, where keys are looked up and changed.

use egui::{Align, Button, Key, Layout, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::editor::commands::{Command, MENUS, MenuItem};
use crate::editor::widgets::icon_clicked;
use crate::ui::keys::{Chord, Keymap, key};
use crate::ui::theme::Theme;
use crate::ui::{caption, search_box};

/// The width of one column of shortcuts, with its gap.
const COLUMN: f32 = 300.0;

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

#[derive(Default)]
pub struct ShortcutSheet {
    search: String,
    /// The next key that is pressed becomes this command's.
    listening: Option<Command>,
}

impl ShortcutSheet {
    pub(super) fn show(&mut self, ui: &mut Ui, keymap: &mut Keymap) {
        self.listen(ui, keymap);
        let width = (ui.content_rect().width() - 80.0).min(4.0 * COLUMN);
        ui.set_width(width);
        self.head_ui(ui, keymap);
        let wanted = self.search.to_lowercase();
        let is_listed = |command: &Command| match wanted.trim() {
            _ if !command.is_offered(keymap.is_in_browser) => false,
            "" => keymap.has_changed(command.info()) || !command.info().default_keys.is_empty(),
            wanted => command.info().name.to_lowercase().contains(wanted),
        };
        let listed = |items| MenuItem::commands(items).into_iter().filter(is_listed).collect::<Vec<_>>();
        let mut sections: Vec<_> = MENUS.iter().map(|(title, items)| (*title, listed(items))).collect();
        sections.retain(|(_, commands)| !commands.is_empty());
        // The longest first, so that the columns come out even.
        sections.sort_by_key(|(_, commands)| std::cmp::Reverse(commands.len()));
        sections.extend(wanted.is_empty().then_some(("Mouse", Vec::new())));
        let height = ui.content_rect().height() - 160.0;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
        area.show(ui, |ui| {
            // Room for the scroll bar.
            ui.set_max_width(width - 12.0);
            ui.spacing_mut().item_spacing = [32.0, 1.0].into();
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (16.0, 0.0);
            ui.columns(((width / COLUMN) as usize).max(1), |columns| {
                for (title, commands) in sections {
                    let filled = |ui: &Ui| ui.min_rect().height();
                    let shortest = columns.iter_mut().min_by(|a, b| filled(a).total_cmp(&filled(b)));
                    let Some(ui) = shortest else { return };
                    ui.add_space(10.0);
                    caption(ui, title);
                    for (what, how) in GESTURES.into_iter().filter(|_| commands.is_empty()) {
                        row_ui(ui, what, |ui| {
                            ui.weak(crate::ui::keys::with_own_keys(ui, how));
                        });
                    }
                    for command in commands {
                        row_ui(ui, command.info().name, |ui| self.keys_ui(ui, command, keymap))
                    }
                }
            });
        });
    }

    fn head_ui(&mut self, ui: &mut Ui, keymap: &mut Keymap) {
        ui.horizontal(|ui| {
            ui.heading("Shortcuts");
            ui.add_space(12.0);
            let clash = Command::all()
                .filter(|command| keymap.has_changed(command.info()))
                .find_map(|command| Some((command, command.clash(keymap)?)));
            if let Some(command) = self.listening {
                ui.label(format!("Press the keys for {}. Esc keeps the old ones.", command.info().name));
                if ui.button("No key").clicked() {
                    keymap.bind(command.info(), None);
                    self.listening = None;
                }
            } else if let Some((a, b)) = clash {
                let text = format!("{} and {} have the same key.", a.info().name, b.info().name);
                ui.colored_label(Theme::of(ui).warning, text);
            } else {
                ui.weak("Click a key to change it. Search for a command that has none.");
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add_enabled(keymap.has_changes(), Button::new("Reset all")).clicked() {
                    keymap.reset_all();
                }
                ui.allocate_ui(egui::vec2(200.0, 24.0), |ui| {
                    search_box(ui, &mut self.search, "Search shortcuts")
                });
            });
        });
    }

    fn listen(&mut self, ui: &Ui, keymap: &mut Keymap) {
        let Some(command) = self.listening else { return };
        let pressed =
            ui.input(|input| input.events.iter().find_map(|event| Chord::of_event(event, input.modifiers)));
        let Some(chord) = pressed else { return };
        ui.input_mut(|input| input.events.clear());
        if chord != key(Key::Escape) {
            keymap.bind(command.info(), Some(chord));
        }
        self.listening = None;
    }

    fn keys_ui(&mut self, ui: &mut Ui, command: Command, keymap: &mut Keymap) {
        let (info, theme, is_listening) = (command.info(), Theme::of(ui), self.listening == Some(command));
        let keys: Vec<_> = keymap.keys_of(info).iter().take(2).map(|chord| chord.shown(ui)).collect();
        let clash = command.clash(keymap);
        let text = if is_listening {
            "Press a key".into()
        } else if keys.is_empty() {
            "None".into()
        } else {
            keys.join(", ")
        };
        let color = match clash {
            Some(_) => theme.warning,
            None if is_listening || keymap.has_changed(info) => theme.accent,
            None => theme.muted,
        };
        let button = ui
            .add(Button::new(RichText::new(&text).color(color)).frame_when_inactive(is_listening))
            .accessible_name(format!("Keys of {}", info.name));
        ui.accesskit_node_builder(button.id, |node| node.set_value(text));
        let warning = clash.map(|other| format!("{} has this key too", other.info().name));
        if button.on_hover_text(warning.as_deref().unwrap_or("Click to change")).clicked() {
            self.listening = Some(command);
        }
        if keymap.has_changed(info)
            && icon_clicked(ui, Icon::Undo2, &format!("Reset {}", info.name), "Reset", 16.0)
        {
            keymap.reset(info);
        }
    }
}

fn row_ui(ui: &mut Ui, what: &str, how: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(what);
        ui.with_layout(Layout::right_to_left(Align::Center), how);
    });
}
