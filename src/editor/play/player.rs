//! `topple play`: the game with no editor around it.

use egui::{Context, Panel, Ui, ViewportCommand};

use super::PlaySession;
use crate::editor::canvas::{Overlays, ScenePainter};
use crate::editor::commands::{Command, Commands, Situation, take_shortcuts};
use crate::editor::theme::{self, DARK};

pub struct Player {
    session: PlaySession,
    painter: ScenePainter,
    overlays: Overlays,
    hint: String,
}

impl Player {
    pub fn new(context: &Context, session: PlaySession) -> Self {
        theme::install(context);
        let mut overlays = Overlays::default();
        overlays.debug = session.is_sample();
        Self { session, painter: ScenePainter::default(), overlays, hint: String::new() }
    }
}

impl eframe::App for Player {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let switches = self.overlays.switches().collect();
        let mut commands = Commands::new(Situation { is_playing: true, switches, ..Situation::default() });
        take_shortcuts(ui.ctx(), &mut commands, false);
        self.painter.begin_frame(&self.session.project.art);
        let bar = Panel::bottom("hint").frame(DARK.bar_frame()).exact_size(28.0).show_separator_line(false);
        bar.show(ui, |ui| ui.horizontal_centered(|ui| ui.weak(&self.hint)));
        let hint = self.session.show(ui, &mut self.painter, &mut commands, self.overlays).0;
        // The bar is laid out before the game that knows its hint.
        if hint != self.hint || !commands.queue.is_empty() {
            self.hint = hint;
            ui.request_repaint();
        }
        for command in commands.queue {
            match command {
                Command::Stop | Command::Quit => ui.send_viewport_cmd(ViewportCommand::Close),
                _ if self.overlays.toggle(command) => {}
                _ => self.session.run(command),
            }
        }
    }
}
