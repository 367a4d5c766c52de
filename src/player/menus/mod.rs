//! The screens around the levels. Each fits 640 × 360 and 360 × 640, and works with a mouse, a finger or the keys.

mod credits;
mod end_card;
mod ending;
mod level_select;
mod pause;
mod playtest;
mod thumbnails;
mod title;

use egui::{Area, Id, Order, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};
use lucide_icons::Icon;

pub use self::level_select::LevelSelect;
pub use self::thumbnails::Thumbnails;
use super::playthrough::Playthrough;
use super::text::HeavyText;
use super::theme::{DUSK, RADIUS, RoundButton, Tone, card};
use crate::media::sound::Sound;

/// From one button's middle to the next one's, and from one row of them to the next.
const PITCH: f32 = 84.0;
const LEAST_PITCH: f32 = 70.0;
const ROW: f32 = 94.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// What Esc does: out of a menu, or into the pause.
    Back,
    Levels,
    Play(usize),
    Retry,
    Settings,
    Credits,
    Comment,
    Ending,
    SaveResults,
    Quit,
}

type Entry = (&'static str, Icon, Choice);

/// Only in a play-test.
fn save_results(playthrough: &Playthrough) -> Option<Entry> {
    playthrough.recorder.as_ref().map(|_| ("Save results", Icon::Download, Choice::SaveResults))
}

/// Only in a game that has any.
fn credits(playthrough: &Playthrough) -> Option<Entry> {
    playthrough
        .project
        .look
        .get(crate::project::LookKey::Credits)
        .map(|_| ("Credits", Icon::Heart, Choice::Credits))
}

/// A page cannot close itself.
fn quit() -> Option<Entry> {
    cfg!(not(web)).then_some(("Quit", Icon::Power, Choice::Quit))
}

/// A screen being laid out, over the whole window.
pub struct Menu<'a> {
    ui: &'a Ui,
    screen: Rect,
    sounds: &'a mut Vec<Sound>,
    choice: Option<Choice>,
    /// Its buttons do nothing.
    pub ignores_presses: bool,
    /// It is only looked at, and leaves the keys alone.
    is_preview: bool,
}

impl Menu<'_> {
    pub fn show(
        ui: &Ui,
        name: &str,
        sounds: &mut Vec<Sound>,
        contents: impl FnOnce(&mut Menu<'_>),
    ) -> Option<Choice> {
        let screen = ui.content_rect();
        let area = Area::new(Id::unique(("menu", name))).order(Order::Foreground).fixed_pos(screen.min);
        let shown = area.constrain(false).fade_in(false).sense(Sense::CLICK).show(ui.ctx(), |ui| {
            ui.allocate_space(screen.size());
            let mut menu =
                Menu { ui, screen, sounds, choice: None, ignores_presses: false, is_preview: false };
            contents(&mut menu);
            menu.choice
        });
        shown.inner
    }

    /// As a picture, in `screen`.
    #[cfg(feature = "editor")]
    pub fn preview(ui: &Ui, screen: Rect, contents: impl FnOnce(&mut Menu<'_>)) {
        contents(&mut Menu {
            ui,
            screen,
            sounds: &mut Vec::new(),
            choice: None,
            ignores_presses: true,
            is_preview: true,
        });
    }

    fn dim(&self, opacity: f32) {
        self.ui.painter().rect_filled(self.screen, 0, DUSK.gamma_multiply(opacity));
    }

    /// In the middle, with `heading` across its top.
    fn card(&self, size: Vec2, heading: &str, tone: Tone) -> Rect {
        let rect =
            Rect::from_center_size(self.screen.center(), size.min(self.screen.size() - vec2(16.0, 0.0)));
        card(self.ui, rect, 22);
        let heading = HeavyText::new(heading, 30.0).colored(tone).within(rect.width() - 32.0, 1);
        heading.centred(self.ui, rect.center_top() + vec2(0.0, 36.0));
        rect
    }

    /// Whether it was pressed. While nothing has the keys, the widget that `is_first` takes them.
    fn was_pressed(&mut self, response: &Response, is_first: bool) -> bool {
        let is_free = !self.is_preview
            && !self.ui.is_sizing_pass()
            && self.ui.memory(|memory| memory.focused().is_none());
        if is_first && is_free {
            response.request_focus();
            self.ui.request_repaint();
        }
        let is_pressed = response.clicked() && !self.ignores_presses;
        if is_pressed {
            self.sounds.push(Sound::named("press"));
            self.ui.request_repaint();
        }
        is_pressed
    }

    fn button(&mut self, button: RoundButton<'_>, centre: Pos2, is_first: bool) -> bool {
        self.was_pressed(&button.show(self.ui, centre), is_first)
    }

    /// The width of a card with `count` buttons, and the height that they take.
    fn room_for_buttons(&self, count: usize, least_width: f32) -> Vec2 {
        let width = (PITCH * count as f32 + 20.0).max(least_width).min(self.screen.width() - 16.0);
        vec2(width, 8.0 + ROW * count.div_ceil(per_row(width, count)) as f32)
    }

    /// Captioned buttons along the bottom of `card`, in two rows if need be. The one at `first` is the largest.
    fn row(&mut self, card: Rect, buttons: &[Entry], first: usize) {
        let per_row = per_row(card.width(), buttons.len());
        let pitch = ((card.width() - 16.0) / per_row as f32).min(PITCH);
        for (row, buttons_in_row) in buttons.chunks(per_row).enumerate() {
            let below = ROW * (buttons.len().div_ceil(per_row) - row - 1) as f32;
            for (column, &(name, icon, choice)) in buttons_in_row.iter().enumerate() {
                let is_first = row * per_row + column == first;
                let (radius, fill) =
                    if is_first { (RADIUS + 6.0, Tone::MainButton) } else { (RADIUS + 1.0, Tone::Button) };
                let offset = vec2(
                    (column as f32 - (buttons_in_row.len() - 1) as f32 / 2.0) * pitch,
                    -36.0 - radius - below,
                );
                let button = RoundButton {
                    radius,
                    fill,
                    caption_width: Some(pitch + 6.0),
                    ..RoundButton::new(name, icon)
                };
                if self.button(button, card.center_bottom() + offset, is_first) {
                    self.choice = Some(choice);
                }
            }
        }
    }

    /// In the top right corner of `card`.
    fn done_button(&mut self, card: Rect) {
        let done = RoundButton { fill: Tone::MainButton, ..RoundButton::new("Done", Icon::X) };
        if self.button(done, card.right_top() + vec2(-RADIUS - 12.0, RADIUS + 12.0), true) {
            self.choice = Some(Choice::Back);
        }
    }
}

fn per_row(width: f32, count: usize) -> usize {
    if (width - 16.0) / (count as f32) < LEAST_PITCH { count.div_ceil(2) } else { count.max(1) }
}
