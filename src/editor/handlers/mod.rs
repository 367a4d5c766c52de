//! What each command does. Every match here is exhaustive, so a command with no handler does not compile.

mod arrange;
mod closing;
mod edit;
mod file;
mod game;
mod importing;
mod ranges;
mod rules;
mod solver;
mod tool;
mod view;

use egui::Context;
pub use rules::is_move_on;
pub use tool::command_of_tool;

use super::commands::{Command, Commands, Request};
use super::preferences::DrawerTab;
use super::state::Editor;
use super::workspace::Topic;
use crate::runtime::game::LevelErrors;

impl Editor {
    pub(super) fn run_all(&mut self, context: &Context, commands: Commands) {
        for request in commands.queue {
            match request {
                Request::Run(command) => self.run(context, command),
                Request::Open(path) => self.open(&path),
                Request::OpenLevel(source) => self.open_level(source),
                Request::TuneLevel(source, target) => self.tune_level(source, target),
                Request::Play(options) => self.start_playing(options),
                Request::PlayVariation { variant, is_watched } => self.play_variation(&variant, is_watched),
                Request::KeepVariations => self.workspace.keep_variations(),
                Request::WatchAttempt(index) => self.watch_attempt(index),
                Request::EditPrefab(edit) => self.workspace.apply_handle_edit(edit),
                Request::FollowMovedPictures => self.follow_moved_pictures(),
                Request::CloseTab(id) => self.close_tab(id),
                Request::NoticeAction(action) => self.apply(action),
            }
            context.request_repaint();
        }
    }

    fn run(&mut self, context: &Context, command: Command) {
        self.workspace.notices.withdraw(Topic::Transient);
        self.undo_report = None;
        match command {
            Command::File(command) => self.run_file_command(command),
            Command::Edit(command) => self.run_edit_command(context, command),
            Command::Tool(command) => self.run_tool_command(command),
            Command::Prefab(command) => self.run_prefab_command(command),
            Command::Rule(command) => self.run_rule_command(command),
            Command::Vary(command) => self.run_range_command(command),
            Command::Arrange(command) => self.run_arrange_command(context, command),
            Command::View(command) => self.run_view_command(command),
            Command::Overlay(command) => self.preferences.overlays.toggle(command),
            Command::Game(command) => self.run_game_command(command),
            Command::Player(command) => self.run_player_command(command),
            Command::Setting(command) => self.options.toggle(command),
            Command::Solver(command) => self.run_solver_command(context, command),
        }
    }

    /// Says that a level with errors cannot be "played", or whatever `participle` is, and lists them.
    fn report_errors(&mut self, participle: &str, errors: &LevelErrors) {
        let count = errors.problems().len();
        let text = format!("A level with errors cannot be {participle}. This one has {count}.");
        self.workspace.notices.error(text);
        self.preferences.drawer = Some(DrawerTab::Problems);
    }
}
