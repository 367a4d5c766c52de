//! `topple play`: the game with no editor around it.

use egui::{Panel, Ui, ViewportCommand};

use super::{PlayerCommand, Session, ignore_key_repeats};
use crate::project::Opening;
use crate::ui::keys::take_shortcuts;
use crate::ui::theme::{self, DARK};
use crate::ui::{OverlayCommand, Overlays, ScenePainter, commands, open_window};

commands! {
    WindowCommand {
        Quit "Quit" Power [key Escape, key F5, ctrl Q] "Close the game";
    }
}

struct Player {
    session: Session,
    painter: ScenePainter,
    overlays: Overlays,
    hint: String,
}

/// Plays a level or a folder of levels.
pub fn play(opening: Opening) -> anyhow::Result<()> {
    let session = Session::of_opening(opening)?;
    open_window(Some([1280.0, 720.0]), move |context| {
        theme::install(context);
        let mut overlays = Overlays::default();
        overlays.debug = session.is_sample();
        Box::new(Player { session, painter: ScenePainter::default(), overlays, hint: String::new() })
    })
}

impl eframe::App for Player {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        ignore_key_repeats(ui);
        for command in take_shortcuts(ui, WindowCommand::ALL, WindowCommand::info, false) {
            match command {
                WindowCommand::Quit => ui.send_viewport_cmd(ViewportCommand::Close),
            }
        }
        for command in take_shortcuts(ui, OverlayCommand::ALL, OverlayCommand::info, false) {
            self.overlays.toggle(command);
        }
        for command in take_shortcuts(ui, PlayerCommand::ALL, PlayerCommand::info, false) {
            self.session.run(command);
        }

        self.painter.begin_frame(&self.session.project.art);
        let bar = Panel::bottom("hint").frame(DARK.bar_frame()).exact_size(28.0).show_separator_line(false);
        bar.show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                self.overlays.legend_ui(ui);
                ui.weak(&self.hint);
            })
        });
        self.session.show(ui, &mut self.painter, &mut self.overlays, |_, _| {});
        // The bar is laid out before the game that knows its hint.
        let hint = self.session.note() + (self.session.hint() + " R restarts.").trim();
        if hint != self.hint {
            self.hint = hint;
            ui.request_repaint();
        }
    }
}
