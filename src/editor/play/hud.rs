//! What the player is told: what is left, the score, and how it ended.

use eframe::egui::{
    Align2, Button, Frame, Margin, Rect, RichText, Role, Sense, Shape, Ui, Vec2, WidgetInfo, vec2,
};

use super::playlist::Playlist;
use crate::editor::canvas::{ScenePainter, overlays_ui};
use crate::editor::commands::{Command, Commands, first_key};
use crate::editor::theme::{ROW, Theme};
use crate::editor::widgets::{floating, pill};
use crate::game::{Game, Outcome};
use crate::level::RuleSetName;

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
        let caption = &self.game.settings().caption;
        // A sandbox has no winning, so its score matters only once it has one.
        let has_score = self.game.settings().rules != RuleSetName::Sandbox || self.game.score() > 0;
        if has_score {
            pill(ui, "score", self.canvas, Align2::CENTER_TOP, |ui| {
                ui.add_space(12.0);
                ui.label(RichText::new(grouped(self.game.score())).size(LARGE_TEXT));
                ui.add_space(12.0);
            });
        }
        if !caption.is_empty() && self.game.outcome() == Outcome::Playing {
            let place = (
                Align2::CENTER_TOP,
                self.canvas.center_top() + vec2(0.0, if has_score { 60.0 } else { 8.0 }),
            );
            floating(
                ui,
                "caption",
                place,
                Frame::new().fill(Theme::of(ui).panel).corner_radius(8).inner_margin(10),
                |ui| {
                    ui.set_max_width((self.canvas.width() - 480.0).clamp(240.0, 640.0));
                    ui.label(&**caption);
                },
            );
        }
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
            if let Some(earned) = self.game.settings().stars.earned_by(self.game.score()).filter(|_| is_won) {
                stars_ui(ui, earned);
            }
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

fn stars_ui(ui: &mut Ui, earned: usize) {
    const RADIUS: f32 = 15.0;
    let (rect, response) = ui.allocate_exact_size(vec2(7.0 * RADIUS, 2.0 * RADIUS), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{earned} of 3 stars")));
    for (index, offset) in [-2.4, 0.0, 2.4].into_iter().enumerate() {
        let (centre, theme) = (rect.center() + vec2(offset * RADIUS, 0.0), Theme::of(ui));
        let corner = |tenth: u8| {
            centre
                + Vec2::angled((f32::from(tenth) / 10.0 - 0.25) * std::f32::consts::TAU)
                    * RADIUS
                    * [1.0, 0.45][usize::from(tenth % 2)]
        };
        for point in (0..10).step_by(2).filter(|_| index < earned) {
            ui.painter().add(Shape::convex_polygon(
                vec![centre, corner(point + 9), corner(point), corner(point + 1)],
                theme.warning,
                (1.0, theme.warning),
            ));
        }
        ui.painter().add(Shape::closed_line(
            (0..10).map(corner).collect(),
            (1.5, if index < earned { theme.warning } else { theme.muted }),
        ));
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
