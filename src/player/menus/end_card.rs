//! The card at the end of a level, which says why it ended, counts the score up and lands the stars.

use egui::{Align2, Pos2, Rect, vec2};
use lucide_icons::Icon;

use super::{Choice, Menu};
use crate::media::sound::Sound;
use crate::player::playthrough::Playthrough;
use crate::player::progress::Best;
use crate::player::round::{CARD_DELAY, End, Round};
use crate::player::text::HeavyText;
use crate::player::theme::{Tone, describe, star};
use crate::runtime::level::RuleKind;
use crate::runtime::syntax::grouped;
use crate::scene::{GoalLine, Hud};

/// In seconds: the score is counted, and then each star falls.
const COUNTING: f64 = 0.8;
const LANDING: f64 = 0.32;
const STAR_ROW: f32 = 17.0;
const TICKS: usize = 10;

impl Menu<'_> {
    pub fn end_card(&mut self, round: &mut Round, playthrough: &mut Playthrough) {
        let Some(end) = &mut round.end else { return };
        let seconds = self.ui.time() - end.at - CARD_DELAY;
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
            self.screen = self.opinion_beside(attempt, recorder);
        }
        let (game, has_goal_card) = (round.session.game(), round.session.layout.is_some());
        let card = match end.win {
            Some(win) => self.win(end, win, Hud::of(game), has_goal_card, seconds),
            None => self.loss(Hud::of(game)),
        };
        self.row(card, &buttons, if end.win.is_some() { buttons.len() - 1 } else { 1 });
        self.screen = whole;
        self.note_on_progress(playthrough);
    }

    /// Says why, and what the level still asked for.
    fn loss(&self, hud: Hud) -> Rect {
        let unmet = hud.goals.iter().find(|goal| goal.kind == RuleKind::Win && !goal.holds());
        let goal = unmet.map(|goal| format!("Goal: {}", goal.text));
        let goal =
            goal.as_deref().map(|goal| HeavyText::new(goal, 13.0).colored(Tone::FadedInk).within(260.0, 2));
        let reason = HeavyText::new(&hud.summary, 15.0).within(260.0, 3);
        let heights = [reason.size_in(self.ui).y, goal.map_or(0.0, |goal| goal.size_in(self.ui).y + 4.0)];
        let card = self.card(
            vec2(300.0, 187.0 + heights[0].max(17.0) + heights[1]),
            "Not this time",
            Tone::MainButton,
        );
        let reason = reason.show(self.ui, Align2::CENTER_TOP, card.center_top() + vec2(0.0, 67.0));
        if let Some(goal) = goal {
            goal.show(self.ui, Align2::CENTER_TOP, reason.center_bottom() + vec2(0.0, 4.0));
        }
        card
    }

    fn win(&mut self, end: &mut End, win: Best, hud: Hud, says_why: bool, seconds: f64) -> Rect {
        // With no score to count, the stars fall at once.
        let has_score = win.score > 0 || !says_why;
        let seconds = if has_score { seconds } else { seconds + COUNTING };
        let counted = (seconds / COUNTING).min(1.0);
        let score = grouped((win.score as f64 * counted) as u64);
        let best = match end.best_before {
            Some(best) if best.score < win.score || best.stars < win.stars => {
                if counted == 1.0 { "A new best!" } else { "" }.into()
            }
            Some(best) if has_score => format!("Best: {}", grouped(best.score)),
            _ => String::new(),
        };
        let best = HeavyText::new(&best, 13.0).colored(Tone::FadedInk);
        if !says_why {
            let card = self.card(vec2(300.0, 310.0), "Well done!", Tone::Heading);
            HeavyText::new(&score, 28.0).centred(self.ui, card.center_top() + vec2(0.0, 158.0));
            best.centred(self.ui, card.center_top() + vec2(0.0, 186.0));
            self.stars(card.center_top(), end, win, seconds);
            return card;
        }

        let mut for_stars: Vec<_> = hud.goals.iter().filter(|goal| goal.kind == RuleKind::Star).collect();
        for_stars.sort_by_key(|goal| !goal.holds());
        for_stars.truncate(3);
        let reason = HeavyText::new(&hud.summary, 14.0).within(280.0, 2);
        let stars_top = reason.size_in(self.ui).y + 1.0;
        let rows_top = stars_top + 148.0;
        let score_top = rows_top + STAR_ROW * for_stars.len() as f32;
        let height = score_top + if has_score || end.best_before.is_some() { 124.0 } else { 104.0 };
        let card = self.card(vec2(310.0, height), "Well done!", Tone::Heading);
        let top = card.center_top();
        reason.show(self.ui, Align2::CENTER_TOP, top + vec2(0.0, 58.0));
        self.stars_for(top + vec2(0.0, rows_top), &for_stars);
        let line = top + vec2(0.0, score_top + 6.0);
        if has_score {
            let score = HeavyText::new(&score, 20.0).centred(self.ui, line);
            best.show(self.ui, Align2::LEFT_CENTER, score.right_center() + vec2(8.0, 2.0));
        } else {
            end.sounds_played = end.sounds_played.max(TICKS);
            best.centred(self.ui, line);
        }
        self.stars(top + vec2(0.0, stars_top), end, win, seconds);
        card
    }

    /// What each star is given for, with those that were earned in gold.
    fn stars_for(&self, first: Pos2, goals: &[&GoalLine]) {
        let words = |goal| HeavyText::new(goal, 13.0).within(250.0, 1);
        let width = goals.iter().map(|goal| words(&goal.text).size_in(self.ui).x).fold(0.0, f32::max);
        for (index, goal) in goals.iter().enumerate() {
            let at = first + vec2(10.0 - width / 2.0, STAR_ROW * index as f32);
            let (color, verdict) =
                if goal.holds() { (Tone::Ink, "Earned") } else { (Tone::FadedInk, "Missed") };
            star(self.ui, at - vec2(13.0, 0.0), 7.5, goal.holds());
            let row = words(&goal.text).colored(color).show(self.ui, Align2::LEFT_CENTER, at);
            describe(self.ui, row, &format!("{verdict}: {}", goal.text));
        }
    }

    /// They land one by one, about 100 below `top`, once the score is counted.
    fn stars(&mut self, top: Pos2, end: &mut End, win: Best, seconds: f64) {
        let counted = (seconds / COUNTING).min(1.0);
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
