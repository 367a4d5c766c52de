//! Starting the editor, and laying out a frame.

use egui::{CentralPanel, Context, Panel, Ui, ViewportCommand};

use super::canvas::EditCanvas;
use super::commands::{
    ArrangeCommand, Command, CommandState, Commands, EditCommand, GameCommand, RuleCommand, SolverCommand,
    ToolCommand, ViewCommand,
};
use super::dialogs::Dialogs;
use super::handlers::{command_of_tool, is_move_on};
use super::panels::{self, StatusBar};
use super::play::Page;
use super::preferences::{DrawerTab, Preferences, SideTab};
use super::recovery::RecoveryCopies;
use super::state::{Editor, Environment, Panels};
use super::watching::FileWatch;
use super::workspace::{Tone, Topic, Workspace};

use crate::document::{Direction, Sketch};
use crate::playback::playtest::results_within;
use crate::player::{FolderStore, OptionCommand, Options, PlayerCommand};
use crate::project::Opening;
use crate::runtime::game::Outcome;
use crate::ui::theme::{self, Theme};
use crate::ui::{ScenePainter, confined, tab_button};

/// From this window width on, the panels start wider.
const ROOMY_WIDTH: f32 = 1500.0;

/// The room that a notice leaves for the banner at the end of a game.
const BANNER_HEIGHT: f32 = 200.0;

impl Editor {
    pub fn new(
        context: &Context,
        opening: Opening,
        mut preferences: Preferences,
        environment: Environment,
    ) -> Self {
        theme::install(context);
        let (folders, is_in_browser) = (environment.folders, environment.is_in_browser);
        preferences.keys.is_in_browser = is_in_browser;
        let options_store = FolderStore { storage: folders.storage.clone(), folder: folders.player.clone() };
        let mut editor = Self {
            options: Options::load(&options_store),
            options_store,
            has_sound: environment.has_sound,
            workspace: Workspace::new(
                opening.storage.clone(),
                opening.root.clone().filter(|_| is_in_browser),
            ),
            dialogs: Dialogs::new(context, environment.has_system_dialogs),
            recovery: (!is_in_browser).then(|| RecoveryCopies::new(&folders)),
            browser_requests: Vec::new(),
            is_unkept: false,
            file_watch: FileWatch::new(context),
            is_quitting: false,
            stored_preferences: preferences.clone(),
            preferences,
            players: environment.players,
            cache: environment.cache,
            play: None,
            panels: Panels::default(),
            pastes_in_place_until: 0,
            undo_report: None,
            painter: ScenePainter::default(),
            folders,
            title: String::new(),
            hint: String::new(),
            was_typing: false,
        };
        editor.open_first_of(opening);
        if let Some(recovery) = &editor.recovery {
            recovery.offer(&mut editor.workspace.notices);
        }
        editor.greet();
        editor
    }

    /// Shows a newcomer's tip, once, when there is nothing else to say.
    fn greet(&mut self) {
        let Self { workspace, preferences, .. } = self;
        if workspace.notices.newest().is_none()
            && self.play.is_none()
            && !std::mem::replace(&mut preferences.has_seen_tip, true)
        {
            let first = if workspace.tab().document.has_birds() {
                "and drag the bird back"
            } else {
                "to try the level"
            };
            let tip = format!(
                "Press Play {first}. Then pick a piece on the left and click to build, or drop your own pictures here."
            );
            workspace.notices.post(Topic::Tip, Tone::Tip, tip, &[]);
        }
    }

    pub(super) fn command_state(&self) -> CommandState {
        let (tab, preferences) = (self.workspace.tab(), &self.preferences);
        let page = self.play.as_ref().and_then(|play| play.page);
        let session = self.play.as_ref().map(|play| &play.session);
        let mut switches = vec![
            (ToolCommand::SelectTool.into(), tab.tool.is_selecting()),
            (ViewCommand::SnapToFaces.into(), preferences.snap.faces),
            (ViewCommand::SnapToGuides.into(), preferences.snap.guides),
            (ViewCommand::Grid.into(), preferences.snap.grid),
            (PlayerCommand::Pause.into(), session.is_some_and(|session| session.is_paused)),
            (PlayerCommand::FollowBird.into(), session.is_some_and(|session| session.camera.follows_bird)),
            (OptionCommand::Mute.into(), self.options.is_muted),
            (OptionCommand::Shake.into(), self.options.has_shake),
            (GameCommand::Charts.into(), page == Some(Page::Charts)),
            (GameCommand::Events.into(), page == Some(Page::Events)),
            (ViewCommand::SidePanels.into(), !preferences.hide_side_panels),
            (ViewCommand::Problems.into(), preferences.drawer == Some(DrawerTab::Problems)),
            (ViewCommand::Shots.into(), preferences.drawer == Some(DrawerTab::Shots)),
            (SolverCommand::SolveUnasked.into(), !preferences.solves_only_when_asked),
            (ViewCommand::Text.into(), preferences.drawer == Some(DrawerTab::Text)),
            (ViewCommand::History.into(), preferences.drawer == Some(DrawerTab::History)),
            (ViewCommand::Playtests.into(), preferences.drawer == Some(DrawerTab::Playtests)),
            (ViewCommand::LightTheme.into(), preferences.light_theme),
        ];
        if let Some(brush) = tab.tool.brush().filter(|brush| brush.region.is_none() && brush.lays_tiles()) {
            switches.push((ArrangeCommand::FlipX.into(), brush.tile.flip_x));
            switches.push((ArrangeCommand::FlipY.into(), brush.tile.flip_y));
        }
        switches.extend(
            RuleCommand::ALL
                .iter()
                .filter_map(|command| Some(((*command).into(), is_move_on(tab, *command)?))),
        );
        let is_drawing = tab.tool.sketch().is_some_and(Sketch::is_drawing);
        CommandState {
            is_in_browser: self.is_in_browser(),
            is_playing: self.play.is_some(),
            is_drawing,
            tool: command_of_tool(&tab.tool),
            has_brush: tab.tool.brush().is_some(),
            has_selected_tiles: tab.tool.brush().is_some_and(|brush| brush.selection.is_some()),
            overlays: preferences.overlays,
            is_editing: self.play.is_none()
                && !self.workspace.is_browsing
                && !tab.analysis.variations.is_shown,
            selected: tab.document.selection().len(),
            can_undo: self.workspace.can_step(Direction::Undo) || is_drawing,
            can_redo: self.workspace.can_step(Direction::Redo),
            switches,
            recent: preferences.recent.clone(),
        }
    }

    fn take_input(&mut self, context: &Context) {
        self.undo_report.take_if(|_| context.input(|input| input.pointer.any_pressed()));
        let dropped: Vec<_> = context
            .input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        self.take_dropped(dropped);
        if context.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        let mut commands = Commands::new(self.command_state());
        let is_typing = self.was_typing || egui::Popup::is_any_open(context);
        if let Some(play) = self.play.as_ref().filter(|_| !is_typing) {
            crate::player::ignore_left_over_presses(context, play.session.occasion());
        }
        let pasted = commands.take_shortcuts(context, is_typing);
        if let Some(text) = pasted {
            self.take_pasted(context, &text);
        }
        self.run_all(context, commands);
    }

    pub(super) fn take_pasted(&mut self, context: &Context, text: &str) {
        if let Some(results) = results_within(text) {
            self.paste_results(results);
        } else if Commands::new(self.command_state()).is_enabled(EditCommand::Paste) {
            self.paste(context, text);
        }
    }

    fn editing_ui(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let (theme, is_roomy) = (Theme::of(ui), ui.available_width() >= ROOMY_WIDTH);
        let Self { workspace, preferences, panels, painter, .. } = self;
        let tab = workspace.tab_mut();
        (tab.pointed_rule, tab.pointed_range) = (None, None);
        if !preferences.hide_side_panels {
            let left = Panel::left("side").frame(theme.panel_frame()).size_range(200.0..=420.0);
            let width = preferences.left_width.unwrap_or(if is_roomy { 256.0 } else { 224.0 });
            let left = left.default_size(width).show(ui, |ui| {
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
                            panels::tileset_ui(ui, tab, &open.project, painter)
                        }
                        SideTab::Add => {
                            panels.palette.show(ui, tab, open, &mut preferences.hides_unused_pieces, painter)
                        }
                        SideTab::Outline => panels.outline.show(ui, tab, painter, commands),
                    }
                })
            });
            preferences.left_width = Some(left.response.rect.width());

            let right = Panel::right("inspector").frame(egui::Frame::new().fill(theme.panel));
            let width = preferences.right_width.unwrap_or(if is_roomy { 304.0 } else { 272.0 });
            let right = right.size_range(264.0..=460.0).default_size(width);
            let right = right
                .show(ui, |ui| confined(ui, |ui| panels.inspector.show(ui, workspace, painter, commands)));
            preferences.right_width = Some(right.response.rect.width());
        }
        let (tab, open) = workspace.tab_and_project();
        (tab.analysis.focus, tab.analysis.tuning.hovered) = Default::default();
        (tab.playtests.hovered, tab.playtests.shows_trails) = (None, [false; 2]);
        tab.analysis.shows_reasons = preferences.drawer == Some(DrawerTab::Shots);
        if preferences.drawer.is_some() {
            let drawer = Panel::bottom("drawer")
                .frame(theme.panel_frame())
                .resizable(true)
                .size_range(140.0..=(ui.available_height() - 160.0).max(140.0));
            let height = preferences.drawer_height.unwrap_or(if is_roomy { 280.0 } else { 216.0 });
            let drawer = drawer.default_size(height).show(ui, |ui| {
                confined(ui, |ui| panels.drawer.show(ui, &mut preferences.drawer, tab, open, commands))
            });
            preferences.drawer_height = Some(drawer.response.rect.height());
        }
        let canvas = EditCanvas {
            tab,
            project: &open.project,
            painter,
            commands,
            snap: preferences.snap,
            overlays: &mut preferences.overlays,
        };
        let shown = CentralPanel::no_frame().show(ui, |ui| canvas.show(ui));

        panels::prompt_ui(ui, shown.response.rect, &mut panels.prompt, workspace);
        panels::notice_ui(ui, shown.response.rect, &mut workspace.notices, commands);
        self.show_hint(ui, self.undo_report.clone().unwrap_or(shown.inner));
    }

    /// The status bar is laid out before the canvas that knows the hint.
    fn show_hint(&mut self, context: &Context, hint: String) {
        let hint = Command::fill_in_keys(context, &hint);
        if self.hint != hint {
            self.hint = hint;
            context.request_repaint();
        }
    }

    fn finish_frame(&mut self, context: &Context) {
        self.panels.look.is_shown &= self.workspace.is_browsing;
        if !self.panels.look.is_shown {
            self.workspace.commit_look();
        }
        self.use_chosen_path();
        self.continue_closing();
        let remarks = std::mem::take(&mut self.workspace.tab_mut().document.remarks);
        if !remarks.is_empty() {
            self.workspace.notices.tell(remarks.join(" "));
            context.request_repaint();
        }
        if self.file_watch.follow(&mut self.workspace) | self.workspace.update_catalogs() {
            context.request_repaint();
        }
        if let Some(recovery) = self.recovery.as_mut().filter(|_| !self.is_quitting) {
            recovery.update(&mut self.workspace);
        }
        // A reload comes back to the level that is in view.
        if let Some(path) = self.workspace.tab().path().filter(|_| self.is_in_browser()) {
            self.preferences.remember(path.into());
        }
        self.keep_analysing(context);
        self.was_typing = context.text_edit_focused();
        let title = format!("{} - Topple", self.workspace.tab().marked_name());
        if self.title != title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }

        self.preferences.window_size = Some((context.viewport_rect().size() * context.zoom_factor()).into());
        if self.preferences != self.stored_preferences && !context.input(|input| input.pointer.any_down()) {
            self.stored_preferences = self.preferences.clone();
            // Not a notice, or a read-only home folder would show one at every click.
            self.preferences.store(&self.folders).unwrap_or_else(|error| log::warn!("{error}"));
        }
        if self.is_quitting {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

impl eframe::App for Editor {
    /// A hidden window gets this, and no `ui`.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.answer_close_request(context);
    }

    /// The system may end the editor with no chance to ask, as at a logout.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if let Some(recovery) = self.recovery.as_mut().filter(|_| !self.is_quitting) {
            self.workspace.end_gestures();
            recovery.update(&mut self.workspace);
            recovery.flush();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame_ui(ui);
    }
}

impl Editor {
    pub(super) fn frame_ui(&mut self, ui: &mut Ui) {
        let context = &ui.ctx().clone();
        context.set_theme(if self.preferences.light_theme { egui::Theme::Light } else { egui::Theme::Dark });
        ui.set_style(context.global_style());
        let options = self.options;
        self.preferences.keys.put_in_force(context);
        self.take_input(context);
        let project = &self.workspace.project().project;
        self.painter.begin_frame(&project.art);
        crate::player::apply_look(context, &project.look, &project.art);

        let (theme, mut commands) = (Theme::of(ui), Commands::new(self.command_state()));
        let bar = |panel: Panel, height: f32| {
            panel.frame(theme.bar_frame()).exact_size(height).show_separator_line(false)
        };
        bar(Panel::top("top"), 40.0)
            .show(ui, |ui| panels::top_bar_ui(ui, &mut self.workspace, self.is_unkept, &mut commands));
        let status = StatusBar {
            hint: &self.hint,
            overlays: self.preferences.overlays,
            workspace: &self.workspace,
            commands: &mut commands,
        };
        bar(Panel::bottom("status"), 28.0).show(ui, |ui| status.show(ui));
        if let Some(play) = &mut self.play {
            let overlays = &mut self.preferences.overlays;
            let canvas = play.show(ui, &mut self.painter, &mut commands, overlays, &mut self.options);
            let hint = play.hint();
            let is_over = play.session.game().outcome() != Outcome::Playing;
            let canvas = canvas.with_min_y(canvas.top() + if is_over { BANNER_HEIGHT } else { 0.0 });
            panels::notice_ui(ui, canvas, &mut self.workspace.notices, &mut commands);
            self.show_hint(context, hint);
        } else if self.workspace.is_browsing || self.workspace.tab().analysis.variations.is_shown {
            let Self { workspace, panels, painter, .. } = self;
            let shown = CentralPanel::default().frame(theme.panel_frame().inner_margin(24)).show(ui, |ui| {
                if workspace.is_browsing && panels.look.is_shown {
                    return panels.look.show(ui, workspace, painter, &mut commands);
                } else if workspace.is_browsing {
                    return panels.browser.show(ui, workspace, painter, &mut commands);
                }
                let (tab, open) = workspace.tab_and_project();
                panels.sheet.show(ui, tab, &open.project, painter, &mut commands)
            });
            panels::notice_ui(ui, shown.response.rect, &mut self.workspace.notices, &mut commands);
            self.show_hint(context, shown.inner.to_owned());
        } else {
            self.editing_ui(ui, &mut commands);
        }
        panels::manual_ui(ui, &mut self.panels.manual);
        panels::finder_ui(ui, &mut self.panels.finder, &mut commands, &mut self.preferences.keys);
        panels::import_ui(ui, &mut self.panels.import, &self.workspace.project().project);
        self.finish_import();
        commands.take_posted(context);
        panels::dialogs_ui(ui, &mut self.dialogs, &self.workspace);
        self.run_all(context, commands);
        self.options.keep(options, &self.options_store);
        self.finish_frame(context);
    }
}
