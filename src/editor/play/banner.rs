//! The small banner at the end of a game, which leaves the wreckage in view.

use egui::{Align2, Button, Frame, Margin, Rect, RichText, Ui, vec2};

use crate::editor::commands::{Commands, GameCommand};
use crate::player::{PlayerCommand, Session, stars};
use crate::runtime::game::Outcome;
use crate::scene::Hud;
use crate::ui::floating;
use crate::ui::theme::Theme;

/// `is_editable` while the level in play is the one in the tab.
pub fn show(ui: &Ui, canvas: Rect, session: &Session, is_editable: bool, commands: &mut Commands) {
    let (game, status, theme) = (session.game(), Hud::of(session.game()), Theme::of(ui));
    let (verdict, color, next) = match game.outcome() {
        _ if status.is_stand_in => return,
        Outcome::Playing => return,
        Outcome::Lost => ("Level lost", theme.error, "Try again"),
        Outcome::Won => {
            ("Level won", theme.good, if session.playlist.is_at_end() { "Start over" } else { "Next level" })
        }
    };
    let frame = Frame::popup(ui.style()).inner_margin(Margin::symmetric(24, 12));
    floating(ui, "banner", (Align2::CENTER_TOP, canvas.center_top() + vec2(0.0, 64.0)), frame, |ui| {
        ui.set_width(220.0);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(verdict).size(28.0).color(color));
            let earned = game.stars();
            if let Some(earned) = earned.filter(|_| game.outcome() == Outcome::Won) {
                let (_, place) = ui.allocate_space(vec2(100.0, 32.0));
                stars(ui, place.center(), 15.0, earned);
            }
            if !status.summary.is_empty() {
                ui.weak(&status.summary);
            }
            // The solver's win may not be the one that the level is meant to have.
            let is_own_win =
                game.outcome() == Outcome::Won && game.moves_made() > 0 && !game.is_plain_slingshot();
            if is_editable && (is_own_win || game.rules().recorded_run().is_some()) {
                commands.labelled_ui(ui, GameCommand::StoreRun, GameCommand::StoreRun.info().name);
            }
            ui.add_space(4.0);
            let key = RichText::new(PlayerCommand::Continue.info().first_key(ui)).small().weak();
            commands.button_ui(ui, PlayerCommand::Continue, Button::new((next, key)).gap(8.0));
        });
    });
}
