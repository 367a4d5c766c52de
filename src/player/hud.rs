//! What the player is told during a game: what is left, the score, and what the game waits for.

use egui::{Align2, Frame, Pos2, Rect, Sense, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::Session;
use super::theme::{
    CORAL, CREAM, FADED_INK, GOLD, HeavyText, OUTLINE, RADIUS, RoundButton, SHADE, TEAL, card, describe,
};
use crate::runtime::game::{Arena, Outcome};
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::scene::{Gauge, Hud};
use crate::ui::{ScenePainter, Viewport, floating};

const CAPTION_STEPS: u32 = 6 * STEPS_PER_SECOND;
const MAX_SUPPLIES_SHOWN: usize = 5;
const SUPPLY: f32 = 26.0;
const GAUGE: f32 = 84.0;
pub const MARGIN: f32 = 10.0;

impl Session {
    pub fn hud_ui(&mut self, ui: &Ui, painter: &mut ScenePainter, viewport: &Viewport) {
        let (canvas, status) = (viewport.screen, Hud::of(self.game()));
        let free = match &self.layout {
            Some(layout) => {
                layout.card.show(ui, painter, self.game(), &self.surround.untitled);
                layout.room
            }
            None => {
                self.status_ui(ui, painter, canvas, &status);
                canvas.with_min_y(canvas.lerp_inside([0.5, 0.36]).y)
            }
        };
        let mut top = free.center_top() + vec2(0.0, MARGIN);
        if !status.said.is_empty() {
            let words = HeavyText::new(&status.said, 17.0).within((free.width() - 48.0).min(560.0), 5);
            top.y = words.on_card(ui, Align2::CENTER_TOP, top).bottom() + 6.0;
        }
        if self.layout.is_some() && !status.message.is_empty() {
            HeavyText::new(&status.message, 22.0).colored(GOLD).show(ui, Align2::CENTER_TOP, top);
        }
        self.tray_ui(ui, painter);
        self.hand_ui(ui, painter, viewport);
        self.tray_buttons_ui(ui);
        self.pace_buttons_ui(ui, canvas);
    }

    /// Over the view, in a game with no goal card.
    fn status_ui(&self, ui: &Ui, painter: &mut ScenePainter, canvas: Rect, status: &Hud) {
        let (game, inside, untitled) = (self.game(), canvas.shrink(MARGIN), &self.surround.untitled);
        let title = Some(&*game.settings().title).filter(|title| !title.is_empty()).unwrap_or(untitled);
        let supplies = supplies_ui(ui, painter, inside, title, status);
        let mut top = inside.center_top();
        if !status.headline.is_empty() {
            let headline = HeavyText::new(&status.headline, 28.0).colored(CREAM);
            let clear = top.x.max(supplies.right() + MARGIN + headline.size_in(ui).x / 2.0);
            headline.show(ui, Align2::CENTER_TOP, Pos2::new(clear, top.y + 2.0));
        }
        if game.outcome() != Outcome::Playing && !status.is_stand_in {
            return;
        }
        top.y = supplies.bottom() + 6.0;
        let (caption, width) = (&game.settings().caption, (canvas.width() - 80.0).min(560.0));
        // Where play goes on all over the view, the caption must get out of its way.
        let is_staged = game.settings().rules.definition().arena == Arena::Stage;
        if !caption.is_empty() && (is_staged || game.steps() < CAPTION_STEPS) {
            let card = HeavyText::new(caption, 13.0).within(width, 6).on_card(ui, Align2::CENTER_TOP, top);
            top.y = card.bottom() + 8.0;
        }
        if !status.message.is_empty() {
            top.y = top.y.max(canvas.lerp_inside([0.5, 0.26]).y);
            let message = HeavyText::new(&status.message, 24.0).colored(GOLD).within(width, 2);
            message.show(ui, Align2::CENTER_TOP, top);
        }
    }

    /// A race's two arrow keys, for a mouse or a finger. They stay down, since that pointer must also jump.
    fn pace_buttons_ui(&mut self, ui: &Ui, canvas: Rect) {
        let is_playing = self.game().outcome() == Outcome::Playing;
        let Some(ahead) = Hud::of(self.game()).ahead.filter(|_| is_playing) else { return };
        let corner = (Align2::LEFT_BOTTOM, canvas.shrink(MARGIN).left_bottom());
        floating(ui, "pace", corner, Frame::NONE, |ui| {
            let (_, area) = ui.allocate_space(vec2(4.0 * RADIUS + MARGIN, 2.0 * RADIUS));
            for way in [-1.0, 1.0] {
                let (name, icon) = if way == ahead { ("Sprint", Icon::Rabbit) } else { ("Wait", Icon::Hand) };
                let is_down = self.held_arrow == way;
                let fill = if is_down { GOLD } else { CREAM };
                let button = RoundButton { fill, sense: Sense::CLICK, ..RoundButton::new(name, icon) };
                let centre = area.center() + vec2(way as f32 * (RADIUS + MARGIN / 2.0), 0.0);
                if button.show(ui, centre).clicked() {
                    self.held_arrow = if is_down { 0.0 } else { way };
                }
            }
        });
    }
}

/// The level's title over what is left to play with. Returns their card.
fn supplies_ui(ui: &Ui, painter: &mut ScenePainter, inside: Rect, title: &str, status: &Hud) -> Rect {
    let shown = &status.supplies[..status.supplies.len().min(MAX_SUPPLIES_SHOWN)];
    let title = HeavyText::new(title, 13.0).within(0.3 * inside.width(), 1);
    let note = HeavyText::new(&status.supplies_note, 12.0).colored(FADED_INK);
    let row = SUPPLY * shown.len() as f32 + status.gauge.map_or(0.0, |_| GAUGE + 22.0) + note.size_in(ui).x;
    let size = vec2(title.size_in(ui).x.max(row + 4.0) + 24.0, if row > 0.0 { 56.0 } else { 32.0 });
    let rect = Rect::from_min_size(inside.min, size);
    card(ui, rect, 12);
    title.show(ui, Align2::LEFT_TOP, rect.min + vec2(12.0, 7.0));
    let mut at = rect.min + vec2(12.0, 36.0);
    for spec in shown {
        let place = Align2::LEFT_CENTER.anchor_size(at, Vec2::splat(SUPPLY - 4.0));
        painter.prefab_thumbnail(ui, place, spec, 0.58);
        at.x += SUPPLY;
    }
    if let Some(gauge) = status.gauge {
        gauge_ui(ui, at, gauge);
        at.x += GAUGE + 22.0;
    }
    note.show(ui, Align2::LEFT_CENTER, at + vec2(2.0, 0.0));
    rect
}

fn gauge_ui(ui: &Ui, at: Pos2, Gauge { label, fraction }: Gauge) {
    let painter = ui.painter();
    let bar = Align2::LEFT_CENTER.anchor_size(at + vec2(18.0, 0.0), vec2(GAUGE, 12.0));
    painter.text(at, Align2::LEFT_CENTER, Icon::Zap.unicode(), crate::ui::theme::icon_font(15.0), OUTLINE.1);
    painter.rect_filled(bar, 6, SHADE);
    let filled = bar.with_max_x(bar.lerp_inside([fraction as f32, 0.0]).x);
    painter.rect_filled(filled, 6, if fraction < 0.25 { CORAL } else { TEAL });
    painter.rect_stroke(bar, 6, (1.5, OUTLINE.1), egui::StrokeKind::Inside);
    describe(ui, bar, &format!("{label} {:.0}%", fraction * 100.0));
}
