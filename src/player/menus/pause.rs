//! The pause, and the settings.

use egui::{Align2, Rect, StrokeKind, vec2};
use lucide_icons::Icon;

use super::{Choice, Menu, quit, save_results};
use crate::player::lessons::{keys_for, worded};
use crate::player::playthrough::Playthrough;
use crate::player::text::{HeavyText, show_stack, size_of_stack};
use crate::player::theme::{RADIUS, RoundButton, Tone, describe};
use crate::player::{MAX_VOLUME, Options, Session};
use crate::scene::Lesson;

const ROW: f32 = 54.0;

impl Menu<'_> {
    /// It has the level's caption and all its controls. A play-test `asks` for a comment.
    pub fn pause(&mut self, session: &Session, asks: bool, playthrough: &Playthrough) {
        self.dim(0.3);
        let buttons = [
            ("Levels", Icon::LayoutGrid, Choice::Levels),
            ("Retry", Icon::RotateCcw, Choice::Retry),
            ("Resume", Icon::Play, Choice::Back),
            ("Settings", Icon::Settings, Choice::Settings),
        ];
        let comment = asks.then_some(("Comment", Icon::MessageCircle, Choice::Comment));
        let buttons: Vec<_> =
            buttons.into_iter().chain(comment).chain(save_results(playthrough)).chain(quit()).collect();
        let control = |lesson: Lesson| {
            let words = worded(self.ui, lesson.words);
            keys_for(self.ui, lesson)
                .map_or(words.to_string(), |keys| format!("{}. {keys}.", words.trim_end_matches('.')))
        };
        let controls: Vec<_> = Lesson::all_of(session.timeline.start()).into_iter().map(control).collect();
        let room = self.room_for_buttons(buttons.len(), 520.0);
        let lines_at = |size: f32| {
            let caption =
                HeavyText::new(&session.game().settings().caption, size + 1.0).within(room.x - 32.0, 3);
            let controls = controls
                .iter()
                .map(|words| HeavyText::new(words, size).colored(Tone::FadedInk).within(room.x - 32.0, 3));
            let gap = HeavyText::new(" ", 6.0);
            [caption, gap]
                .into_iter()
                .filter(|_| !caption.text.is_empty())
                .chain(controls)
                .collect::<Vec<_>>()
        };
        let height_of = |lines: &Vec<_>| size_of_stack(self.ui, lines).y + 74.0 + room.y;
        let fitting = [13.0, 11.5, 10.0]
            .into_iter()
            .map(lines_at)
            .find(|lines| height_of(lines) < self.screen.height());
        let lines = fitting.unwrap_or_else(|| lines_at(8.5));
        let card = self.card(vec2(room.x, height_of(&lines)), "Paused", Tone::Heading);
        show_stack(self.ui, &lines, card.center_top() + vec2(0.0, 62.0));
        self.row(card, &buttons, 2);
    }

    pub fn settings(&mut self, options: &mut Options) {
        self.dim(0.3);
        let card = self.card(vec2(380.0, 4.0 * ROW + 84.0), "Settings", Tone::Heading);
        let row = |index: f32| {
            Rect::from_min_size(card.min + vec2(24.0, 66.0 + index * ROW), vec2(card.width() - 44.0, ROW))
        };
        self.volume(row(0.0), "Sound", &mut options.sound);
        self.volume(row(1.0), "Music", &mut options.music);
        self.switch(row(2.0), "Mute", &mut options.is_muted);
        self.switch(row(3.0), "Shake and flashes", &mut options.has_shake);
        self.done_button(card);
    }

    fn volume(&mut self, row: Rect, name: &str, volume: &mut u8) {
        HeavyText::new(name, 17.0).show(self.ui, Align2::LEFT_CENTER, row.left_center());
        let bars =
            Rect::from_center_size(row.right_center() - vec2(2.0 * RADIUS + 52.0, 0.0), vec2(88.0, 30.0));
        for step in 0..MAX_VOLUME {
            let foot = bars.left_bottom() + vec2(18.0 * f32::from(step), 0.0);
            let bar = Align2::LEFT_BOTTOM.anchor_size(foot, vec2(15.0, 14.0 + 4.0 * f32::from(step)));
            let fill = if step < *volume { Tone::Button } else { Tone::Shade }.of(self.ui);
            self.ui.painter().rect(bar, 4, fill, (1.5, Tone::Ink.of(self.ui)), StrokeKind::Inside);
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
        let (icon, fill) = if *is_on { (Icon::Check, Tone::Button) } else { (Icon::Dot, Tone::Card) };
        let button = RoundButton { fill, ..RoundButton::new(name, icon) };
        *is_on ^= self.button(button, row.right_center() - vec2(RADIUS, 0.0), false);
    }
}
