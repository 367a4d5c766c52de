//! The pause, and the settings.

use egui::{Align2, Rect, StrokeKind, vec2};
use lucide_icons::Icon;

use super::{Choice, Menu, quit, save_results};
use crate::player::playthrough::Playthrough;
use crate::player::theme::{CORAL, CREAM, GOLD, HeavyText, INK, RADIUS, RoundButton, SHADE, TEAL, describe};
use crate::player::{MAX_VOLUME, Options};

const ROW: f32 = 54.0;

impl Menu<'_> {
    pub fn pause(&mut self, playthrough: &Playthrough) {
        self.dim(0.3);
        let buttons = [
            ("Levels", Icon::LayoutGrid, Choice::Levels),
            ("Retry", Icon::RotateCcw, Choice::Retry),
            ("Resume", Icon::Play, Choice::Back),
            ("Settings", Icon::Settings, Choice::Settings),
        ];
        let buttons: Vec<_> = buttons.into_iter().chain(save_results(playthrough)).chain(quit()).collect();
        let card = self.card(vec2(20.0 + 84.0 * buttons.len() as f32, 180.0), "Paused", GOLD);
        self.row(card, &buttons, 2);
    }

    pub fn settings(&mut self, options: &mut Options) {
        self.dim(0.3);
        let card = self.card(vec2(380.0, 4.0 * ROW + 84.0), "Settings", GOLD);
        let row = |index: f32| {
            Rect::from_min_size(card.min + vec2(24.0, 66.0 + index * ROW), vec2(card.width() - 44.0, ROW))
        };
        self.volume(row(0.0), "Sound", &mut options.sound);
        self.volume(row(1.0), "Music", &mut options.music);
        self.switch(row(2.0), "Mute", &mut options.is_muted);
        self.switch(row(3.0), "Shake and flashes", &mut options.has_shake);
        let done = RoundButton { fill: CORAL, ..RoundButton::new("Done", Icon::X) };
        if self.button(done, card.right_top() + vec2(-RADIUS - 20.0, 38.0), true) {
            self.choice = Some(Choice::Back);
        }
    }

    fn volume(&mut self, row: Rect, name: &str, volume: &mut u8) {
        HeavyText::new(name, 17.0).show(self.ui, Align2::LEFT_CENTER, row.left_center());
        let bars =
            Rect::from_center_size(row.right_center() - vec2(2.0 * RADIUS + 52.0, 0.0), vec2(88.0, 30.0));
        for step in 0..MAX_VOLUME {
            let foot = bars.left_bottom() + vec2(18.0 * f32::from(step), 0.0);
            let bar = Align2::LEFT_BOTTOM.anchor_size(foot, vec2(15.0, 14.0 + 4.0 * f32::from(step)));
            let fill = if step < *volume { TEAL } else { SHADE };
            self.ui.painter().rect(bar, 4, fill, (1.5, INK), StrokeKind::Inside);
        }
        describe(self.ui, bars, &format!("{name} at {volume} of {MAX_VOLUME}"));
        for (word, icon, by) in [("down", Icon::Minus, -1), ("up", Icon::Plus, 1)] {
            let centre = bars.center() + vec2(f32::from(by) * (52.0 + RADIUS), 0.0);
            if self.button(RoundButton::new(&format!("{name} {word}"), icon), centre, false) {
                *volume = volume.saturating_add_signed(by).min(MAX_VOLUME);
            }
        }
    }

    fn switch(&mut self, row: Rect, name: &str, is_on: &mut bool) {
        HeavyText::new(name, 17.0).show(self.ui, Align2::LEFT_CENTER, row.left_center());
        let (icon, fill) = if *is_on { (Icon::Check, TEAL) } else { (Icon::Dot, CREAM) };
        let button = RoundButton { fill, ..RoundButton::new(name, icon) };
        *is_on ^= self.button(button, row.right_center() - vec2(RADIUS, 0.0), false);
    }
}
