//! The screens around the levels. Each fits 640 × 360 and 360 × 640, and works with a mouse, a finger or the keys.

mod end_card;
mod ending;
mod level_select;
mod pause;
mod playtest;
mod thumbnails;
mod title;

use egui::{Area, Color32, Id, Order, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};
use lucide_icons::Icon;

pub use self::level_select::LevelSelect;
pub use self::thumbnails::Thumbnails;
use super::playthrough::Playthrough;
use super::theme::{CORAL, HeavyText, INK, RADIUS, RoundButton, TEAL, card};
use crate::media::sound::Sound;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// What Esc does: out of a menu, or into the pause.
    Back,
    Levels,
    Play(usize),
    Retry,
    Settings,
    Ending,
    SaveResults,
    Quit,
}

type Entry = (&'static str, Icon, Choice);

/// Only in a play-test.
fn save_results(playthrough: &Playthrough) -> Option<Entry> {
    playthrough.recorder.as_ref().map(|_| ("Save results", Icon::Download, Choice::SaveResults))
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
            let mut menu = Menu { ui, screen, sounds, choice: None };
            contents(&mut menu);
            menu.choice
        });
        shown.inner
    }

    fn dim(&self, opacity: f32) {
        self.ui.painter().rect_filled(self.screen, 0, INK.gamma_multiply(opacity));
    }

    /// In the middle, with `heading` across its top.
    fn card(&self, size: Vec2, heading: &str, color: Color32) -> Rect {
        let rect =
            Rect::from_center_size(self.screen.center(), size.min(self.screen.size() - vec2(16.0, 0.0)));
        card(self.ui, rect, 22);
        let heading = HeavyText::new(heading, 30.0).colored(color).within(rect.width() - 32.0, 1);
        heading.centred(self.ui, rect.center_top() + vec2(0.0, 36.0));
        rect
    }

    /// Whether it was pressed. While nothing has the keys, the widget that `is_first` takes them.
    fn was_pressed(&mut self, response: &Response, is_first: bool) -> bool {
        if is_first && !self.ui.is_sizing_pass() && self.ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
            self.ui.request_repaint();
        }
        if response.clicked() {
            self.sounds.push(Sound::named("press"));
            self.ui.request_repaint();
        }
        response.clicked()
    }

    fn button(&mut self, button: RoundButton<'_>, centre: Pos2, is_first: bool) -> bool {
        self.was_pressed(&button.show(self.ui, centre), is_first)
    }

    /// Captioned buttons along the bottom of `card`. The one at `first` is the largest.
    fn row(&mut self, card: Rect, buttons: &[Entry], first: usize) {
        let pitch = ((card.width() - 16.0) / buttons.len() as f32).min(84.0);
        for (index, &(name, icon, choice)) in buttons.iter().enumerate() {
            let (radius, fill) = if index == first { (RADIUS + 6.0, CORAL) } else { (RADIUS + 1.0, TEAL) };
            let offset = vec2((index as f32 - (buttons.len() - 1) as f32 / 2.0) * pitch, -36.0 - radius);
            let button =
                RoundButton { radius, fill, caption_width: Some(pitch), ..RoundButton::new(name, icon) };
            if self.button(button, card.center_bottom() + offset, index == first) {
                self.choice = Some(choice);
            }
        }
    }
}
