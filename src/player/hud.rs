//! What the player is told during a game: what is left, the score, and what the game waits for.

use egui::{Align2, Frame, Pos2, Rect, Sense, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::Session;
use super::lessons::{keys_for, worded};
use super::text::{HeavyText, on_card};
use super::theme::{RADIUS, RoundButton, Tone, card, describe};
use crate::runtime::game::{Arena, Outcome};
use crate::scene::{Gauge, Hud, Lesson};
use crate::ui::{Camera, Fingers, ScenePainter, Viewport, floating};

const MAX_SUPPLIES_SHOWN: usize = 5;
const SUPPLY: f32 = 26.0;
const GAUGE: f32 = 64.0;
pub const MARGIN: f32 = 10.0;
/// A race's two buttons, with their names.
const PACE_BUTTONS: Vec2 = vec2(136.0, 80.0);
/// How much larger a level must be on its side. Its cards take some of that.
const WORTH_TURNING: f64 = 1.2;

impl Session {
    pub fn hud_ui(&mut self, ui: &Ui, painter: &mut ScenePainter, viewport: &Viewport) {
        let (canvas, status) = (viewport.screen, Hud::of(self.game()));
        let free = match &self.layout {
            Some(layout) => {
                layout.card.show(ui, painter, self.game(), &self.surround.untitled);
                layout.room
            }
            None => canvas.with_min_y(self.status_ui(ui, painter, canvas, &status)),
        };
        let (mut top, width) = (free.center_top() + vec2(0.0, 6.0), (free.width() - 48.0).min(560.0));
        let mut say = |text: &str, size: f32| {
            if !text.is_empty() {
                top.y =
                    HeavyText::new(text, size).within(width, 6).on_card(ui, Align2::CENTER_TOP, top).bottom()
                        + 6.0;
            }
        };
        let (game, settings) = (self.game(), self.game().settings());
        let is_staged = settings.rules.definition().arena == Arena::Stage;
        let has_yet_to_begin = game.outcome() == Outcome::Playing && game.moves_made() == 0;
        if self.layout.is_none() && is_staged && has_yet_to_begin {
            say(&settings.caption, 13.0);
        }
        let turned_zoom =
            Camera::fitting(settings.view, Rect::from_min_size(Pos2::ZERO, canvas.size().yx()), 0.0).zoom;
        let is_wide = turned_zoom > WORTH_TURNING * viewport.camera.zoom;
        let is_waiting = status.waits_for_press || (settings.rules.takes_moves() && has_yet_to_begin);
        if is_wide && is_waiting && canvas.aspect_ratio() < 1.0 && Fingers::of(ui).are_in_use {
            say("Turn your phone on its side for a larger view", 12.0);
        }
        say(&status.said, 17.0);
        if status.waits_for_press {
            self.prompt_ui(ui, canvas, &status.message);
        } else if !status.message.is_empty() && (game.outcome() == Outcome::Playing || status.is_stand_in) {
            let message = HeavyText::new(&status.message, 24.0).colored(Tone::Heading).within(width, 2);
            message.show(ui, Align2::CENTER_TOP, top);
        }
        self.tray_ui(ui, painter);
        self.hand_ui(ui, painter, viewport);
        self.tray_buttons_ui(ui);
        self.held_arrow = status
            .ahead
            .filter(|_| self.game().outcome() == Outcome::Playing)
            .map_or(0.0, |ahead| pace_buttons_ui(ui, canvas, ahead));
    }

    /// Along the top, in a game with no goal card. Returns how far down it reaches.
    fn status_ui(&self, ui: &Ui, painter: &mut ScenePainter, canvas: Rect, status: &Hud) -> f32 {
        let (game, inside, untitled) = (self.game(), canvas.shrink(MARGIN), &self.surround.untitled);
        let title = Some(&*game.settings().title).filter(|title| !title.is_empty()).unwrap_or(untitled);
        let supplies = supplies_ui(ui, painter, inside, title, status);
        if !["", "0"].contains(&&*status.headline) {
            let headline = HeavyText::new(&status.headline, 20.0);
            let (left, width) = (supplies.right() + 6.0, headline.size_in(ui).x + 24.0);
            if left + width < inside.right() - 2.0 * RADIUS {
                headline.on_card(ui, Align2::LEFT_TOP, Pos2::new(left, inside.top()));
            } else {
                return headline
                    .on_card(ui, Align2::LEFT_TOP, supplies.left_bottom() + vec2(0.0, 6.0))
                    .bottom();
            }
        }
        supplies.bottom()
    }

    /// While the game waits for a press, and so out of the way of any play.
    fn prompt_ui(&self, ui: &Ui, canvas: Rect, message: &str) {
        let (room, caption) = (self.room_for_words(canvas), &self.game().settings().caption);
        let lesson = Lesson::due_in(self.game()).into_iter().next();
        let [message, how] =
            [message, lesson.map_or("", |lesson| lesson.words)].map(|words| worded(ui, words));
        let keys = lesson.and_then(|lesson| keys_for(ui, lesson)).unwrap_or_default();
        let how = if keys.is_empty() { how } else { format!("{how}. {keys}.").into() };
        let lines = [
            HeavyText::new(caption, 13.0),
            HeavyText::new(&how, 13.0).colored(Tone::FadedInk),
            HeavyText::new(&message, 21.0),
        ];
        let lines = lines.into_iter().filter(|line| !line.text.is_empty());
        let lines: Vec<_> = lines.map(|line| line.within(room.width().min(560.0) - 24.0, 4)).collect();
        on_card(ui, &lines, Align2::CENTER_BOTTOM, room.center_bottom());
    }

    /// Words at its bottom cover no button.
    pub(super) fn room_for_words(&self, canvas: Rect) -> Rect {
        let room = self.room_in(canvas).shrink2(vec2(8.0, 4.0));
        match self.game().rules().follow() {
            None => room,
            // The track runs just above the buttons.
            Some(_) if canvas.aspect_ratio() < 1.0 => room.with_max_y(room.lerp_inside([0.5, 0.45]).y),
            Some(_) => room.shrink2(vec2(PACE_BUTTONS.x + MARGIN, 0.0)),
        }
    }
}

/// A race's two arrow keys, for a mouse or any finger. Returns the way of the one that is held, or 0.
fn pace_buttons_ui(ui: &Ui, canvas: Rect, ahead: f64) -> f64 {
    let corner = (Align2::LEFT_BOTTOM, canvas.shrink(MARGIN).left_bottom());
    floating(ui, "pace", corner, Frame::NONE, |ui| {
        let (area, radius, mut held) = (ui.allocate_space(PACE_BUTTONS).1, RADIUS + 6.0, 0.0);
        for way in [-1.0, 1.0] {
            let (name, icon) = if way == ahead { ("Sprint", Icon::Rabbit) } else { ("Wait", Icon::Hand) };
            let centre = area.center_top() + vec2(way as f32 * PACE_BUTTONS.x / 4.0, radius);
            let is_touched =
                Fingers::of(ui).down.iter().any(|(_, at)| at.distance(centre) < radius + MARGIN / 2.0);
            let fill = if is_touched { Tone::Heading } else { Tone::Card };
            let button = RoundButton { fill, radius, sense: Sense::CLICK, ..RoundButton::new(name, icon) };
            if button.show(ui, centre).is_pointer_button_down_on() || is_touched {
                held = way;
            }
            HeavyText::new(name, 13.0).colored(Tone::Card).show(
                ui,
                Align2::CENTER_TOP,
                centre + vec2(0.0, radius + 2.0),
            );
        }
        held
    })
}

/// The level's title over what is left to play with. Returns their card.
fn supplies_ui(ui: &Ui, painter: &mut ScenePainter, inside: Rect, title: &str, status: &Hud) -> Rect {
    let shown = &status.supplies[..status.supplies.len().min(MAX_SUPPLIES_SHOWN)];
    let title = HeavyText::new(title, 13.0).within((0.3 * inside.width()).max(150.0), 1);
    let note = HeavyText::new(&status.supplies_note, 12.0).colored(Tone::FadedInk);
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
    painter.text(
        at,
        Align2::LEFT_CENTER,
        Icon::Zap.unicode(),
        crate::ui::theme::icon_font(15.0),
        Tone::Ink.of(ui),
    );
    painter.rect_filled(bar, 6, Tone::Shade.of(ui));
    let filled = bar.with_max_x(bar.lerp_inside([fraction as f32, 0.0]).x);
    painter.rect_filled(filled, 6, if fraction < 0.25 { Tone::MainButton } else { Tone::Button }.of(ui));
    painter.rect_stroke(bar, 6, Tone::Ink.stroke(ui, 1.5), egui::StrokeKind::Inside);
    describe(ui, bar, &format!("{label} {:.0}%", fraction * 100.0));
}
