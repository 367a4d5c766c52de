//! What the player is told: what is left, the score, and how it ended.

use eframe::egui::{Align2, Button, Frame, Margin, Rect, RichText, Sense, Ui, Vec2, vec2};

use super::playlist::Playlist;
use crate::editor::canvas::{ScenePainter, overlays_ui};
use crate::editor::commands::{Command, Commands, first_key};
use crate::editor::theme::{ROW, Theme};
use crate::editor::widgets::{floating, pill};
use crate::game::{Game, Outcome};

const MOST_SUPPLIES_SHOWN: usize = 8;
const LARGE_TEXT: f32 = 28.0;

pub struct Hud<'a> {
    pub game: &'a Game,
    pub playlist: &'a Playlist,
    pub canvas: Rect,
}

impl Hud<'_> {
    pub fn show(&self, ui: &Ui, painter: &mut ScenePainter, commands: &mut Commands) {
        pill(ui, "supplies", self.canvas, Align2::LEFT_TOP, |ui| self.supplies_ui(ui, painter));
        pill(ui, "score", self.canvas, Align2::CENTER_TOP, |ui| {
            ui.add_space(12.0);
            ui.label(RichText::new(grouped(self.game.score())).size(LARGE_TEXT));
            ui.add_space(12.0);
        });
        pill(ui, "play options", self.canvas, Align2::RIGHT_TOP, |ui| overlays_ui(ui, commands));

        if self.game.outcome() != Outcome::Playing {
            let frame = Frame::popup(ui.style()).inner_margin(Margin::symmetric(24, 12));
            let place = (Align2::CENTER_TOP, self.canvas.center_top() + vec2(0.0, 64.0));
            floating(ui, "banner", place, frame, |ui| self.banner_ui(ui, commands));
        }
    }

    fn supplies_ui(&self, ui: &mut Ui, painter: &mut ScenePainter) {
        let title = &self.game.settings().title;
        ui.add_space(6.0);
        ui.label(if title.is_empty() { self.playlist.name() } else { title.to_string() });
        ui.add_space(6.0);
        let supplies = self.game.status().supplies;
        for spec in supplies.iter().take(MOST_SUPPLIES_SHOWN) {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(ROW), Sense::hover());
            painter.prefab_thumbnail(ui, rect.shrink(1.0), spec, 0.58);
        }
        if self.game.settings().rules.has_slingshot() {
            ui.weak(format!(" {} left ", supplies.len()));
        }
    }

    fn banner_ui(&self, ui: &mut Ui, commands: &mut Commands) {
        let (theme, is_won) = (Theme::of(ui), self.game.outcome() == Outcome::Won);
        let (verdict, color) = if is_won { ("Level won", theme.good) } else { ("Level lost", theme.error) };
        let (next, bonus) = (
            if !is_won {
                "Try again"
            } else if self.playlist.is_at_end() {
                "Start over"
            } else {
                "Next level"
            },
            self.game.score() - self.game.points(),
        );
        ui.set_width(220.0);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(verdict).size(LARGE_TEXT).color(color));
            if bonus > 0 {
                ui.weak(format!("{} and a bonus of {}", grouped(self.game.points()), grouped(bonus)));
            }
            ui.add_space(4.0);
            commands.button_ui(
                ui,
                Command::Continue,
                Button::new((next, RichText::new(first_key(Command::Continue)).small().weak())).gap(8.0),
            );
        });
    }
}

/// With commas between thousands.
fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
