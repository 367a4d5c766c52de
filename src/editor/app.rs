//! The editor: what it holds, and how a frame is laid out.

use std::path::PathBuf;

use egui::{CentralPanel, Context, Panel, Ui, ViewportCommand};

use super::canvas::{EditCanvas, ScenePainter};
use super::commands::{Command, Commands, Situation, take_shortcuts};
use super::panels::{self, Browser, Drawer, Finder, Inspector, Outline, Palette, Prompt, StatusBar};
use super::play::{PlaySession, Take};
use super::preferences::{DrawerTab, Preferences, SideTab};
use super::theme::{self, Theme};
use super::widgets::{confined, tab_button};
use super::workspace::{Opening, Surroundings, Tone, Topic, Workspace};
use crate::document::Sketch;
use crate::playback::Script;

/// From this window width on, the panels start wider.
const ROOMY_WIDTH: f32 = 1500.0;

/// The state of the panels, none of which is anyone's work.
#[derive(Default)]
pub(super) struct Panels {
    palette: Palette,
    outline: Outline,
    inspector: Inspector,
    drawer: Drawer,
    browser: Browser,
    pub prompt: Option<Prompt>,
    pub finder: Option<Finder>,
}

pub struct Editor {
    pub(super) workspace: Workspace,
    pub(super) preferences: Preferences,
    pub(super) play: Option<PlaySession>,
    pub(super) panels: Panels,
    /// The text that the next paste event brings is to go where it was, not at the pointer.
    pub(super) pastes_in_place: bool,
    painter: ScenePainter,
    settings_file: PathBuf,
    stored: Preferences,
    title: String,
    hint: String,
    /// As of the end of the last frame: the Escape that leaves a field must not count twice.
    was_typing: bool,
}

impl Editor {
    pub fn new(
        context: &Context,
        opening: Opening,
        mut preferences: Preferences,
        surroundings: Surroundings,
    ) -> Self {
        theme::install(context);
        let (mut workspace, stored) = (Workspace::new(context, opening, &surroundings), preferences.clone());
        if workspace.notices.newest().is_none() && !std::mem::replace(&mut preferences.has_seen_tip, true) {
            let first = if workspace.tab().document.has_birds() {
                "and drag the bird back"
            } else {
                "to try the level"
            };
            let tip = format!("Press Play {first}. Then pick a piece on the left and click to build.");
            workspace.notices.post(Topic::Tip, Tone::Tip, tip, &[]);
        }
        Self {
            workspace,
            preferences,
            play: None,
            panels: Panels::default(),

            pastes_in_place: false,
            painter: ScenePainter::default(),
            settings_file: surroundings.folders.settings_file,
            stored,
            title: String::new(),
            hint: String::new(),
            was_typing: false,
        }
    }

    pub(super) fn situation(&self) -> Situation {
        let (tab, preferences, library) =
            (self.workspace.tab(), &self.preferences, &self.workspace.project().prefab_editor);
        let lab_page = self.play.as_ref().and_then(|play| play.lab.as_ref()?.page);
        let is_drawing = tab.tool.sketch().is_some_and(Sketch::is_drawing);
        Situation {
            is_playing: self.play.is_some(),
            is_drawing,
            craft: tab.tool.sketch().map(|sketch| sketch.craft),
            brush: tab.tool.brush().map(|brush| brush.mode),
            is_editing: self.play.is_none() && !self.workspace.is_browsing,
            selected: tab.document.selection().len(),
            can_undo: if tab.subject.is_some() {
                library.can_undo()
            } else {
                tab.document.can_undo() || is_drawing
            },
            can_redo: if tab.subject.is_some() { library.can_redo() } else { tab.document.can_redo() },
            switches: [
                (Command::SelectTool, tab.tool.is_selecting()),
                (Command::SnapToFaces, preferences.snap.faces),
                (Command::SnapToGuides, preferences.snap.guides),
                (Command::Grid, preferences.snap.grid),
                (Command::Pause, self.play.as_ref().is_some_and(|play| play.is_paused)),
                (Command::FollowBird, self.play.as_ref().is_some_and(|play| play.follows_bird)),
                (Command::Charts, lab_page == Some(Command::Charts)),
                (Command::Events, lab_page == Some(Command::Events)),
                (Command::SidePanels, !preferences.hide_side_panels),
                (Command::Problems, preferences.drawer == Some(DrawerTab::Problems)),
                (Command::Shots, preferences.drawer == Some(DrawerTab::Shots)),
                (Command::SolveUnasked, !preferences.solves_only_when_asked),
                (Command::Text, preferences.drawer == Some(DrawerTab::Text)),
                (Command::History, preferences.drawer == Some(DrawerTab::History)),
                (Command::LightTheme, preferences.light_theme),
            ]
            .into_iter()
            .chain(preferences.overlays.switches())
            .chain(
                tab.tool.brush().into_iter().flat_map(|brush| {
                    [(Command::FlipX, brush.tile.flip_x), (Command::FlipY, brush.tile.flip_y)]
                }),
            )
            .collect(),
            recent: preferences.recent.clone(),
        }
    }

    fn take_input(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.workspace.may_quit {
            self.workspace.quit();
            if !self.workspace.may_quit {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
        let dropped: Vec<_> = context
            .input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        for path in dropped {
            self.stop_playing();
            self.workspace.open(&path);
        }
        if context.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        let mut commands = Commands::new(self.situation());
        let pasted =
            take_shortcuts(context, &mut commands, self.was_typing || egui::Popup::is_any_open(context));
        if let Some(text) = pasted.filter(|_| commands.is_enabled(Command::Paste)) {
            self.paste(&text);
        }
        self.run_all(context, commands);
    }

    fn editing_ui(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let (theme, is_roomy) = (Theme::of(ui), ui.available_width() >= ROOMY_WIDTH);
        let Self { workspace, preferences, panels, painter, .. } = self;
        if !preferences.hide_side_panels {
            let left = Panel::left("side").frame(theme.panel_frame()).size_range(200.0..=420.0);
            let left = left
                .default_size(preferences.left_width.unwrap_or(if is_roomy { 256.0 } else { 224.0 }))
                .show(ui, |ui| {
                    confined(ui, |ui| {
                        ui.horizontal(|ui| {
                            for (page, name) in [(SideTab::Add, "Add"), (SideTab::Outline, "Outline")] {
                                if tab_button(ui, name, preferences.side_tab == page).clicked() {
                                    preferences.side_tab = page;
                                }
                            }
                        });
                        ui.add_space(6.0);
                        let (tab, open) = workspace.tab_and_project();
                        match preferences.side_tab {
                            SideTab::Add if tab.tool.brush().is_some() => {
                                panels::tileset_ui(ui, tab, painter)
                            }
                            SideTab::Add => panels.palette.show(ui, tab, &open.project, painter),
                            SideTab::Outline => panels.outline.show(ui, tab, painter, commands),
                        }
                    })
                });
            let right = Panel::right("inspector")
                .frame(egui::Frame::new().fill(theme.panel))
                .size_range(264.0..=460.0);
            let right =
                right.default_size(preferences.right_width.unwrap_or(if is_roomy { 304.0 } else { 272.0 }));
            let right = right
                .show(ui, |ui| confined(ui, |ui| panels.inspector.show(ui, workspace, painter, commands)));
            (preferences.left_width, preferences.right_width) =
                (Some(left.response.rect.width()), Some(right.response.rect.width()));
        }
        let (tab, open) = workspace.tab_and_project();
        let mut clicked_shot = None;
        tab.insight.hovered = None;
        if preferences.drawer.is_some() {
            let drawer = Panel::bottom("drawer")
                .frame(theme.panel_frame())
                .resizable(true)
                .size_range(140.0..=(ui.available_height() - 160.0).max(140.0));
            let drawer = drawer.default_size(preferences.drawer_height.unwrap_or(if is_roomy {
                280.0
            } else {
                216.0
            }));
            let drawer = drawer.show(ui, |ui| {
                confined(ui, |ui| panels.drawer.show(ui, &mut preferences.drawer, tab, commands))
            });
            preferences.drawer_height = Some(drawer.response.rect.height());
            clicked_shot = drawer.inner;
        }
        let canvas = EditCanvas {
            tab,
            project: &open.project,
            painter,
            commands,
            snap: preferences.snap,
            overlays: preferences.overlays,
        };
        let shown = CentralPanel::no_frame().show(ui, |ui| canvas.show(ui));
        if let Some(shot) = clicked_shot {
            workspace.wanted_take = Some(Take { rules: None, script: Some(Script::new(&[shot])) });
        }
        panels::prompt_ui(ui, shown.response.rect, &mut panels.prompt, workspace);
        panels::notice_ui(ui, shown.response.rect, workspace);
        self.show_hint(ui, shown.inner);
    }

    /// The status bar is laid out before the canvas that knows the hint.
    fn show_hint(&mut self, context: &Context, hint: String) {
        if self.hint != hint {
            self.hint = hint;
            context.request_repaint();
        }
    }

    fn finish_frame(&mut self, context: &Context) {
        self.workspace.keep_up();
        self.start_wanted_take(context);
        self.keep_analysing(context);
        self.was_typing = context.text_edit_focused();
        let title = format!("{} - Topple", self.workspace.tab().marked_name());
        if self.title != title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.workspace.just_used.drain(..).for_each(|path| self.preferences.remember(path));
        self.preferences.window_size = Some((context.viewport_rect().size() * context.zoom_factor()).into());
        if self.preferences != self.stored && !context.input(|input| input.pointer.any_down()) {
            self.stored = self.preferences.clone();
            // Only a convenience is lost, and a read-only home folder would complain at every click.
            let _ = self.stored.store(&self.settings_file);
        }
        if self.workspace.may_quit {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame_ui(ui);
    }
}

impl Editor {
    pub(super) fn frame_ui(&mut self, ui: &mut Ui) {
        let context = &ui.ctx().clone();
        context.set_theme(if self.preferences.light_theme { egui::Theme::Light } else { egui::Theme::Dark });
        ui.set_style(context.global_style());
        self.take_input(context);
        self.painter.begin_frame(&self.workspace.project().project.art);

        let (theme, mut commands) = (Theme::of(ui), Commands::new(self.situation()));
        let bar = |panel: Panel, height: f32| {
            panel.frame(theme.bar_frame()).exact_size(height).show_separator_line(false)
        };
        bar(Panel::top("top"), 40.0)
            .show(ui, |ui| panels::top_bar_ui(ui, &mut self.workspace, &mut commands));
        let status = StatusBar { hint: &self.hint, workspace: &self.workspace, commands: &mut commands };
        bar(Panel::bottom("status"), 28.0).show(ui, |ui| status.show(ui));
        if let Some(play) = &mut self.play {
            let (hint, canvas) = play.show(ui, &mut self.painter, &mut commands, self.preferences.overlays);
            panels::notice_ui(ui, canvas, &mut self.workspace);
            self.show_hint(context, hint);
        } else if self.workspace.is_browsing {
            let browser = CentralPanel::default().frame(theme.panel_frame().inner_margin(24));
            let shown = browser.show(ui, |ui| {
                self.panels.browser.show(ui, &mut self.workspace, &mut self.painter, &mut commands)
            });
            panels::notice_ui(ui, shown.response.rect, &mut self.workspace);
            self.show_hint(context, shown.inner.to_owned());
        } else {
            self.editing_ui(ui, &mut commands);
        }
        panels::finder_ui(ui, &mut self.panels.finder, &mut commands);
        panels::dialogs_ui(ui, &mut self.workspace);
        self.run_all(context, commands);
        self.finish_frame(context);
    }
}
