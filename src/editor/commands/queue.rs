//! Widgets that stand for commands. A click only queues its command, which runs after the frame is
//! laid out, so no panel needs the whole editor.

use std::path::PathBuf;

use egui::containers::menu::SubMenuButton;
use egui::{Button, Color32, Response, RichText, Ui};
use lucide_icons::Icon;

use super::{Command, MenuItem, Need};
use crate::document::{BrushMode, Craft};
use crate::editor::theme::{ROW, Theme};
use crate::editor::widgets::{icon_button, icon_text};
use crate::project::{LevelSource, samples};

/// As much of the editor's state as decides what can be done.
#[derive(Default)]
pub struct Situation {
    pub is_playing: bool,
    pub is_editing: bool,
    pub selected: usize,
    pub is_drawing: bool,
    pub craft: Option<Craft>,
    pub brush: Option<BrushMode>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Each command that is a switch, and whether it is on.
    pub switches: Vec<(Command, bool)>,
    pub recent: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Commands {
    situation: Situation,
    pub queue: Vec<Command>,
    /// A recent file that was chosen.
    pub to_open: Option<PathBuf>,
    /// A sample that was chosen.
    pub sample: Option<LevelSource>,
}

impl Commands {
    pub fn new(situation: Situation) -> Self {
        Self { situation, ..Self::default() }
    }

    pub fn is_enabled(&self, command: Command) -> bool {
        let Situation { is_playing, is_editing, selected, can_undo, can_redo, .. } = self.situation;
        match command.info().need {
            Need::Nothing => true,
            Need::NoGame => !is_playing,
            Need::Editing => is_editing,
            Need::Selected(least) => is_editing && selected >= least,
            Need::OneSelected => is_editing && selected == 1,
            Need::Flippable => is_editing && (selected > 0 || self.situation.brush.is_some()),
            Need::Drawing => is_editing && self.situation.is_drawing,
            Need::Undoable => is_editing && can_undo,
            Need::Redoable => is_editing && can_redo,
            Need::Playing => is_playing,
            Need::Canvas => is_playing || is_editing,
        }
    }

    pub fn is_on(&self, command: Command) -> bool {
        self.situation.switches.contains(&(command, true))
            || command.craft().is_some_and(|craft| self.situation.craft == Some(craft))
            || command.brush_mode().is_some_and(|mode| self.situation.brush == Some(mode))
    }

    pub fn send(&mut self, command: Command) {
        if self.is_enabled(command) {
            self.queue.push(command);
        }
    }

    /// Gives `response` the command's tooltip, and queues the command on a click.
    fn wire(&mut self, command: Command, response: Response) {
        let info = command.info();
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(info.name);
                ui.weak(first_key(command));
            });
            ui.weak(info.help);
        };
        if response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip).clicked() {
            self.send(command);
        }
    }

    pub fn icon_ui(&mut self, ui: &mut Ui, command: Command) {
        self.sized_icon_ui(ui, command, ROW);
    }

    pub fn sized_icon_ui(&mut self, ui: &mut Ui, command: Command, side: f32) {
        let info = command.info();
        let response = ui.add_enabled_ui(self.is_enabled(command), |ui| {
            icon_button(ui, info.icon, info.name, self.is_on(command), side)
        });
        self.wire(command, response.inner);
    }

    pub fn button_ui(&mut self, ui: &mut Ui, command: Command, button: Button<'_>) {
        let response = ui.add_enabled(self.is_enabled(command), button).accessible_name(command.info().name);
        self.wire(command, response);
    }

    /// As a line of a menu or a popover.
    pub fn item_ui(&mut self, ui: &mut Ui, command: Command) {
        let (info, theme) = (command.info(), Theme::of(ui));
        let icon = match self.situation.switches.iter().find(|(switch, _)| *switch == command) {
            Some((_, true)) => icon_text(Icon::SquareCheck).color(theme.accent),
            Some((_, false)) => icon_text(Icon::Square).color(theme.muted),
            None => icon_text(info.icon).color(theme.muted),
        };
        let button = Button::new((icon.size(14.0), info.name))
            .gap(8.0)
            .shortcut_text(RichText::new(format!("   {}", first_key(command))).small());
        if ui
            .add_enabled(self.is_enabled(command), button)
            .accessible_name(info.name)
            .on_hover_text(info.help)
            .clicked()
        {
            self.send(command);
        }
    }

    pub fn menu_ui(&mut self, ui: &mut Ui, items: &[MenuItem]) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for item in items {
            match *item {
                MenuItem::Do(command) => self.item_ui(ui, command),
                MenuItem::Sub(title, items) => submenu_ui(ui, title, |ui| self.menu_ui(ui, items)),
                MenuItem::Recent => submenu_ui(ui, "Open recent", |ui| self.recent_ui(ui)),
                MenuItem::Samples => submenu_ui(ui, "Samples", |ui| self.samples_ui(ui)),
                MenuItem::Gap => _ = ui.separator(),
            }
        }
    }

    fn samples_ui(&mut self, ui: &mut Ui) {
        for source in samples() {
            let title = source.open().map_or(source.name(), |(_, level)| level.settings().title.to_string());
            if ui.add_enabled(!self.situation.is_playing, Button::new(title)).clicked() {
                self.sample = Some(source);
            }
        }
    }

    fn recent_ui(&mut self, ui: &mut Ui) {
        if self.situation.recent.is_empty() {
            ui.weak("Levels that you open or save appear here.");
        }
        for path in &self.situation.recent {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let button = ui.add_enabled(!self.situation.is_playing, Button::new(name));
            if button.on_hover_text(path.display().to_string()).clicked() {
                self.to_open = Some(path.clone());
            }
        }
    }
}

fn submenu_ui(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let blank = icon_text(Icon::Square).size(14.0).color(Color32::TRANSPARENT);
    let button = Button::new((blank, title)).gap(8.0).right_text(icon_text(Icon::ChevronRight).size(14.0));
    SubMenuButton::from_button(button).ui(ui, contents).0.accessible_name(title);
}

pub fn first_key(command: Command) -> String {
    command.info().keys.first().map(ToString::to_string).unwrap_or_default()
}
