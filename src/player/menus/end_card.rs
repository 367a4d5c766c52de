//! The card at the end of a level, which counts the score up and lands the stars.

use egui::{Rect, vec2};
use lucide_icons::Icon;

use super::{Choice, Menu};
use crate::media::sound::Sound;
use crate::player::playthrough::Playthrough;
use crate::player::progress::Best;
use crate::player::round::{End, Round};
use crate::player::theme::{CORAL, FADED_INK, GOLD, HeavyText, describe, star};
use crate::runtime::syntax::{counted, grouped};
use crate::scene::Hud;

/// In seconds: the wreckage is left in view, then the score is counted, and then each star falls.
const DELAY: f64 = 0.7;
const COUNTING: f64 = 0.8;
const LANDING: f64 = 0.32;
const TICKS: usize = 10;

impl Menu<'_> {
    pub fn end_card(&mut self, round: &mut Round, playthrough: &mut Playthrough) {
        let Some(end) = &mut round.end else { return };
        let seconds = self.ui.time() - end.at - DELAY;
        if seconds < COUNTING + 4.0 * LANDING {
            self.ui.request_repaint();
        }
        if seconds < 0.0 {
            return;
        }
        self.dim((seconds as f32).min(0.15));
        let mut buttons =
            vec![("Levels", Icon::LayoutGrid, Choice::Levels), ("Retry", Icon::RotateCcw, Choice::Retry)];
        let onward = match playthrough.next_after(round.index) {
            Some(next) => playthrough.is_open(next).then_some(Choice::Play(next)),
            None => end.win.map(|_| Choice::Ending),
        };
        buttons.extend(onward.map(|choice| ("Next", Icon::ArrowRight, choice)));
        let whole = self.screen;
        if let (Some(attempt), Some(recorder)) = (&round.attempt, &mut playthrough.recorder) {
            self.screen = self.opinion(attempt, recorder);
        }
        let card = if let Some(win) = end.win {
            let card = self.card(vec2(300.0, 310.0), "Well done!", GOLD);
            self.win(card, end, win, seconds);
            card
        } else {
            let card = self.card(vec2(300.0, 204.0), "Not this time", CORAL);
            let summary = match round.session.game().world().pigs_left() {
                0 => Hud::of(round.session.game()).summary,
                pigs => format!("{} left", counted(pigs as usize, "pig")),
            };
            HeavyText::new(&summary, 15.0)
                .within(260.0, 1)
                .centred(self.ui, card.center_top() + vec2(0.0, 76.0));
            card
        };
        self.row(card, &buttons, if end.win.is_some() { buttons.len() - 1 } else { 1 });
        self.screen = whole;
        self.note_on_progress(playthrough);
    }

    fn win(&mut self, card: Rect, end: &mut End, win: Best, seconds: f64) {
        let (top, counted) = (card.center_top(), (seconds / COUNTING).min(1.0));
        let score = grouped((win.score as f64 * counted) as u64);
        HeavyText::new(&score, 28.0).centred(self.ui, top + vec2(0.0, 158.0));
        let best = match end.best_before {
            Some(best) if best.score >= win.score => format!("Best: {}", grouped(best.score)),
            Some(_) if counted == 1.0 => "A new best!".into(),
            _ => String::new(),
        };
        HeavyText::new(&best, 13.0).colored(FADED_INK).centred(self.ui, top + vec2(0.0, 186.0));

        let falls = (seconds - COUNTING) / LANDING;
        let offsets = [vec2(-68.0, 106.0), vec2(0.0, 98.0), vec2(68.0, 106.0)];
        for (index, offset) in offsets.into_iter().enumerate() {
            let (radius, fallen) = (if index == 1 { 36.0 } else { 29.0 }, (falls - index as f64) as f32);
            star(self.ui, top + offset, radius, false);
            if index < win.stars && fallen > 0.3 {
                let bounce = (fallen - 1.0).clamp(0.0, 0.5) * std::f32::consts::TAU;
                let scale = 1.0 + 1.6 * (1.0 - fallen).max(0.0) + 0.1 * libm::sinf(bounce);
                star(self.ui, top + offset, radius * scale, true);
            }
        }
        let landed = (falls.max(0.0) as usize).min(win.stars);
        let row = Rect::from_center_size(top + vec2(0.0, 100.0), vec2(200.0, 70.0));
        describe(self.ui, row, &format!("{landed} of 3 stars"));
        let due = (counted * TICKS as f64) as usize + landed;
        for index in std::mem::replace(&mut end.sounds_played, due)..due {
            self.sounds.push(match index.checked_sub(TICKS) {
                None => Sound { pitch: 1.0 + 0.04 * index as f32, ..Sound::named("count") },
                // A major chord.
                Some(star) => Sound { pitch: 1.0 + 0.25 * star as f32, ..Sound::named("star") },
            });
        }
    }
}
