//! Widgets that stand for commands. A click only queues its command, which runs after the frame is
//! laid out, so no panel needs the whole editor.

use std::path::PathBuf;
use std::sync::Arc;

use egui::containers::menu::SubMenuButton;
use egui::{Button, Color32, Response, Ui};
use lucide_icons::Icon;

use super::{Command, EditCommand, MenuItem, Precondition, ToolCommand};
use crate::analysis::Variant;
use crate::document::HandleEdit;
use crate::editor::workspace::{NoticeAction, PlayOptions, TabId};
use crate::project::{LevelSource, samples};
use crate::ui::keys::{Chord, Keymap, take_shortcuts};
use crate::ui::theme::ROW;
use crate::ui::{Overlays, icon_button, icon_text, space_as_menu};

/// As much of the editor's state as decides what can be done.
#[derive(Default)]
pub struct CommandState {
    pub is_in_browser: bool,
    pub is_playing: bool,
    pub is_editing: bool,
    pub selected: usize,
    pub is_drawing: bool,
    /// The command that picked the drawing or tile tool in hand.
    pub tool: Option<ToolCommand>,
    pub has_brush: bool,
    pub has_selected_tiles: bool,
    pub overlays: Overlays,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Each command that is a switch, and whether it is on.
    pub switches: Vec<(Command, bool)>,
    pub recent: Vec<PathBuf>,
}

/// Something that a panel asks for, to be done once the frame is laid out.
pub enum Request {
    Run(Command),
    Open(PathBuf),
    OpenLevel(LevelSource),
    /// Opens a level, and tunes it to this difficulty.
    TuneLevel(LevelSource, f64),
    /// Plays the active tab.
    Play(PlayOptions),
    /// Plays one of the active tab's variations, or its solution.
    PlayVariation {
        variant: Arc<Variant>,
        is_watched: bool,
    },
    KeepVariations,
    /// Plays the active tab's attempt with this index.
    WatchAttempt(usize),
    CloseTab(TabId),
    EditPrefab(HandleEdit),
    FollowMovedPictures,
    NoticeAction(NoticeAction),
}

pub struct Commands {
    command_state: CommandState,
    pub queue: Vec<Request>,
}

impl Commands {
    pub fn new(command_state: CommandState) -> Self {
        Self { command_state, queue: Vec::new() }
    }

    /// Queues the commands whose keys were pressed. Returns pasted text, which arrives in place of its key.
    pub fn take_shortcuts(&mut self, context: &egui::Context, is_typing: bool) -> Option<String> {
        let enabled: Vec<_> = Command::all().filter(|command| self.is_enabled(*command)).collect();
        let pressed = take_shortcuts(context, &enabled, Command::info, is_typing);
        self.queue.extend(pressed.into_iter().map(Request::Run));
        let (mut pasted, keymap) = (None, Keymap::in_force(context));
        context.input_mut(|input| {
            let held = input.modifiers;
            input.events.retain(|event| {
                let (usual, text) = match event {
                    egui::Event::Copy if !is_typing => (EditCommand::Copy, None),
                    egui::Event::Cut if !is_typing => (EditCommand::Cut, None),
                    egui::Event::Paste(text) if !is_typing => (EditCommand::Paste, Some(text)),
                    _ => return true,
                };
                // The user may have given the clipboard's key to another command.
                let chord = Chord::of_event(event, held).filter(|_| held.command);
                let takes_it = |command: &&Command| {
                    keymap.has_changed(command.info())
                        && chord.is_some_and(|chord| keymap.keys_of(command.info()).contains(&chord))
                };
                match (enabled.iter().find(takes_it).filter(|other| **other != usual.into()), text) {
                    (Some(other), _) => self.send(*other),
                    (None, Some(text)) => pasted = Some(text.clone()),
                    (None, None) => self.send(usual),
                }
                false
            })
        });
        pasted
    }

    pub fn is_enabled(&self, command: impl Into<Command>) -> bool {
        let CommandState { is_playing, is_editing, selected, can_undo, can_redo, .. } = self.command_state;
        let command = command.into();
        match command.need() {
            _ if !self.offers(command) => false,
            Precondition::Nothing => true,
            Precondition::NoGame => !is_playing,
            Precondition::Editing => is_editing,
            Precondition::Selected(least) => is_editing && selected >= least,
            Precondition::OneSelected => is_editing && selected == 1,
            Precondition::Content => is_editing && (selected > 0 || self.command_state.has_selected_tiles),
            Precondition::Flippable => is_editing && (selected > 0 || self.command_state.has_brush),
            Precondition::Drawing => is_editing && self.command_state.is_drawing,
            Precondition::Undoable => !is_playing && can_undo,
            Precondition::Redoable => !is_playing && can_redo,
            Precondition::Playing => is_playing,
            Precondition::Canvas => is_playing || is_editing,
        }
    }

    pub fn offers(&self, command: impl Into<Command>) -> bool {
        command.into().is_offered(self.command_state.is_in_browser)
    }

    /// The state of a command that turns something on and off.
    fn switch(&self, command: Command) -> Option<bool> {
        self.command_state.switches.iter().find(|(switch, _)| *switch == command).map(|(_, is_on)| *is_on)
    }

    pub fn is_on(&self, command: impl Into<Command>) -> bool {
        let command = command.into();
        self.switch(command) == Some(true) || self.command_state.tool.map(Command::Tool) == Some(command)
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        let command = command.into();
        if self.is_enabled(command) {
            self.queue.push(Request::Run(command));
        }
    }

    /// For a widget too deep to be handed the commands. [`Self::take_posted`] sends it on.
    pub fn post(context: &egui::Context, command: impl Into<Command>) {
        context.data_mut(|data| data.insert_temp(egui::Id::NULL, Some(command.into())));
    }

    pub fn take_posted(&mut self, context: &egui::Context) {
        let posted = context.data_mut(|data| data.remove_temp::<Option<Command>>(egui::Id::NULL));
        if let Some(command) = posted.flatten() {
            self.send(command);
        }
    }

    fn send_on_click(&mut self, command: Command, response: &Response) {
        if response.clicked() {
            self.send(command);
        }
    }

    pub fn icon_ui(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        let command = command.into();
        let info = command.info();
        let button = ui.add_enabled_ui(self.is_enabled(command), |ui| {
            icon_button(ui, info.icon, info.name, self.is_on(command), ROW)
        });
        self.send_on_click(command, &info.with_tooltip(button.inner));
    }

    pub fn button_ui(&mut self, ui: &mut Ui, command: impl Into<Command>, button: Button<'_>) {
        let command = command.into();
        self.send_on_click(command, &command.info().button_ui(ui, button, self.is_enabled(command)));
    }

    /// A plain button.
    pub fn labelled_ui(&mut self, ui: &mut Ui, command: impl Into<Command>, label: &str) {
        self.button_ui(ui, command, Button::new(label));
    }

    /// As a line of a menu or a popover.
    pub fn item_ui(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        let command = command.into();
        let item = command.info().item_ui(ui, self.is_enabled(command), self.switch(command));
        self.send_on_click(command, &item);
    }

    pub fn menu_ui(&mut self, ui: &mut Ui, items: &[MenuItem]) {
        space_as_menu(ui);
        for item in items {
            match *item {
                MenuItem::Do(command) if !self.offers(command) => {}
                MenuItem::Recent if self.command_state.is_in_browser => {}
                MenuItem::Do(command) => self.item_ui(ui, command),
                MenuItem::Sub(title, items) => submenu_ui(ui, title, |ui| self.menu_ui(ui, items)),
                MenuItem::Overlays => submenu_ui(ui, "Overlays", |ui| {
                    if let Some(command) = self.command_state.overlays.menu_ui(ui) {
                        self.send(command);
                    }
                }),
                MenuItem::Recent => submenu_ui(ui, "Open recent", |ui| self.recent_ui(ui)),
                MenuItem::Samples => submenu_ui(ui, "Samples", |ui| self.samples_ui(ui)),
                MenuItem::Gap => {
                    ui.separator();
                }
            }
        }
    }

    fn samples_ui(&mut self, ui: &mut Ui) {
        for source in samples() {
            let title = source.open().map_or(source.name(), |(_, level)| level.settings().title.to_string());
            if ui.add_enabled(!self.command_state.is_playing, Button::new(title)).clicked() {
                self.queue.extend([Request::OpenLevel(source), Request::Play(PlayOptions::default())]);
            }
        }
    }

    fn recent_ui(&mut self, ui: &mut Ui) {
        if self.command_state.recent.is_empty() {
            ui.weak("Levels that you open or save appear here.");
        }
        for path in &self.command_state.recent {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let button = ui.add_enabled(!self.command_state.is_playing, Button::new(name));
            if button.on_hover_text(path.display().to_string()).clicked() {
                self.queue.push(Request::Open(path.clone()));
            }
        }
    }
}

fn submenu_ui(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let blank = icon_text(Icon::Square).size(14.0).color(Color32::TRANSPARENT);
    let button = Button::new((blank, title)).gap(8.0).right_text(icon_text(Icon::ChevronRight).size(14.0));
    SubMenuButton::from_button(button).ui(ui, contents).0.accessible_name(title);
}
