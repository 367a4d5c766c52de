//! What the player is told: what is left, the score, and how it ended.

use egui::{
    Align2, Button, FontId, Frame, Margin, Pos2, Rect, RichText, Role, Sense, Shape, Ui, Vec2, WidgetInfo,
    vec2,
};

use super::PlayerCommand;
use super::playlist::Playlist;
use crate::runtime::game::{Arena, Game, Outcome};
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::scene::{Gauge, Hud};
use crate::ui::theme::{ROW, Theme};
use crate::ui::{Overlays, ScenePainter, floating, pill};

const CAPTION_STEPS: u32 = 6 * STEPS_PER_SECOND;

const MAX_SUPPLIES_SHOWN: usize = 8;
const LARGE_TEXT: f32 = 28.0;

pub struct HudView<'a> {
    pub game: &'a Game,
    pub playlist: &'a Playlist,
    pub canvas: Rect,
}

impl HudView<'_> {
    /// Returns whether Continue was clicked. `host_ui` adds to the banner at the end of a game.
    pub fn show(
        &self,
        ui: &Ui,
        painter: &mut ScenePainter,
        overlays: &mut Overlays,
        host_ui: impl FnOnce(&mut Ui, &Game),
    ) -> bool {
        let status = Hud::of(self.game);
        pill(ui, "supplies", self.canvas, Align2::LEFT_TOP, |ui| self.supplies_ui(ui, painter, &status));
        if !status.headline.is_empty() {
            pill(ui, "score", self.canvas, Align2::CENTER_TOP, |ui| {
                ui.add_space(12.0);
                ui.label(RichText::new(&status.headline).size(LARGE_TEXT));
                ui.add_space(12.0);
            });
        }
        pill(ui, "play options", self.canvas, Align2::RIGHT_TOP, |ui| overlays.popover_ui(ui));
        if self.game.outcome() != Outcome::Playing && !status.is_stand_in {
            let frame = Frame::popup(ui.style()).inner_margin(Margin::symmetric(24, 12));
            let place = (Align2::CENTER_TOP, self.canvas.center_top() + vec2(0.0, 64.0));
            return floating(ui, "banner", place, frame, |ui| self.banner_ui(ui, &status, host_ui));
        }
        let top = self.canvas.center_top() + vec2(0.0, if status.headline.is_empty() { 8.0 } else { 60.0 });
        // Where play goes on all over the view, the caption must get out of its way.
        let rules = self.game.settings().rules;
        if rules.definition().arena == Arena::Stage || self.game.steps() < CAPTION_STEPS {
            self.paint_words(ui, &self.game.settings().caption, 13.0, top, Align2::CENTER_TOP);
        }
        self.paint_words(
            ui,
            &status.message,
            18.0,
            self.canvas.lerp_inside([0.5, 0.3]),
            Align2::CENTER_CENTER,
        );
        false
    }

    /// Painted and not a widget, so that the game still gets the pointer under it.
    fn paint_words(&self, ui: &Ui, words: &str, size: f32, at: Pos2, anchor: Align2) {
        if words.is_empty() {
            return;
        }
        let (theme, painter) = (Theme::of(ui), ui.painter_at(self.canvas));
        let width = (self.canvas.width() - 480.0).clamp(240.0, 640.0);
        let text = painter.layout(words.into(), FontId::proportional(size), theme.text, width);
        let plate = anchor.anchor_size(at, text.size() + Vec2::splat(20.0));
        ui.interact(plate, ui.scope_id().with(words), Sense::empty())
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
        painter.rect_filled(plate, 8, theme.panel.gamma_multiply(0.92));
        painter.galley(plate.min + Vec2::splat(10.0), text, theme.text);
    }

    fn supplies_ui(&self, ui: &mut Ui, painter: &mut ScenePainter, status: &Hud) {
        let title = &self.game.settings().title;
        ui.add_space(6.0);
        ui.label(if title.is_empty() { self.playlist.name() } else { title.to_string() });
        ui.add_space(6.0);
        for spec in status.supplies.iter().take(MAX_SUPPLIES_SHOWN) {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(ROW), Sense::hover());
            painter.prefab_thumbnail(ui, rect.shrink(1.0), spec, 0.58);
        }
        if !status.supplies_note.is_empty() {
            ui.weak(format!(" {} ", status.supplies_note));
        }
        status.gauge.into_iter().for_each(|gauge| gauge_ui(ui, gauge));
    }

    fn banner_ui(&self, ui: &mut Ui, status: &Hud, host_ui: impl FnOnce(&mut Ui, &Game)) -> bool {
        let (theme, is_won) = (Theme::of(ui), self.game.outcome() == Outcome::Won);
        let (verdict, color) = if is_won { ("Level won", theme.good) } else { ("Level lost", theme.error) };
        let next = if !is_won {
            "Try again"
        } else if self.playlist.is_at_end() {
            "Start over"
        } else {
            "Next level"
        };
        ui.set_width(220.0);
        let banner = ui.vertical_centered(|ui| {
            ui.label(RichText::new(verdict).size(LARGE_TEXT).color(color));
            if let Some(earned) = self.game.settings().stars.earned_by(self.game.score()).filter(|_| is_won) {
                stars_ui(ui, earned);
            }
            if !status.summary.is_empty() {
                ui.weak(&status.summary);
            }
            host_ui(ui, self.game);
            ui.add_space(4.0);
            let info = PlayerCommand::Continue.info();
            let button = Button::new((next, RichText::new(info.first_key()).small().weak())).gap(8.0);
            info.button_ui(ui, button, true).clicked()
        });
        banner.inner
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

fn gauge_ui(ui: &mut Ui, Gauge { label, fraction }: Gauge) {
    ui.add_space(8.0);
    ui.weak(label);
    let (rect, response) = ui.allocate_exact_size(vec2(108.0, 10.0), Sense::hover());
    response
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{label} {:.0}%", fraction * 100.0)));
    let (theme, bar) = (Theme::of(ui), rect.shrink2(vec2(6.0, 0.0)));
    ui.painter().rect_filled(bar, 5, theme.hover);
    ui.painter().rect_filled(
        bar.with_max_x(bar.lerp_inside([fraction as f32, 0.0]).x),
        5,
        if fraction < 0.25 { theme.error } else { theme.good },
    );
}
