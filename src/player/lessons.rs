//! Telling a player of each control until they have used it.

use std::borrow::Cow;

use egui::{Align2, Ui, vec2};

use super::progress::Progress;
use super::text::{HeavyText, on_card};
use super::theme::Tone;
use super::{Session, demonstration};
use crate::runtime::game::Outcome;
use crate::scene::{Hud, Lesson, for_mouse};
use crate::ui::{Fingers, ScenePainter, Viewport};

/// One of Topple's own sentences for a finger, as the device in hand would have it.
pub fn worded<'a>(ui: &Ui, words: &'a str) -> Cow<'a, str> {
    if Fingers::of(ui).are_in_use { words.into() } else { for_mouse(words) }
}

/// The other way to do it, unless the player has only a finger.
pub fn keys_for(ui: &Ui, lesson: Lesson) -> Option<&'static str> {
    (!Fingers::of(ui).are_in_use).then_some(lesson.keys)
}

pub fn show(
    ui: &Ui,
    painter: &mut ScenePainter,
    session: &Session,
    viewport: &Viewport,
    progress: &Progress,
) {
    let (game, hand) = (session.game(), &session.hand);
    let is_due = |lesson: &Lesson| match *lesson {
        _ if progress.has_learnt(lesson.id) => false,
        Lesson::PLACE => hand.held.is_none() || hand.uses_keys,
        Lesson::GO => hand.held.is_some() || game.moves_made() > 0 || hand.stacks.is_empty(),
        _ => true,
    };
    let (moves, others): (Vec<_>, Vec<_>) =
        Lesson::due_in(game).into_iter().partition(|lesson| lesson.is_of_move());
    let lessons = session.turn_handle(viewport).map(|_| Lesson::TURN).into_iter().chain(moves);
    let lesson = lessons.chain(session.is_aiming().then_some(Lesson::SHOOT)).chain(others).find(is_due);
    // The card that waits for a press has the first one on it.
    let is_shown = game.outcome() == Outcome::Playing
        && session.input.gesture().is_none()
        && !Hud::of(game).waits_for_press;
    let Some(lesson) = lesson.filter(|_| is_shown) else { return };
    words_ui(ui, session, viewport, lesson);
    if lesson == Lesson::SHOOT && game.rules().aim().is_none() {
        demonstration::of_shot(ui, painter, session, viewport);
    } else if let Some(way) = demonstration::way_of_hand(lesson, session, viewport)
        .filter(|_| hand.held.is_none() && !hand.uses_keys)
    {
        demonstration::of_move(ui, way);
    }
}

/// Under the goal card where that stands beside the view, or else low enough to cover little but the ground.
fn words_ui(ui: &Ui, session: &Session, viewport: &Viewport, lesson: Lesson) {
    let room = session.room_for_words(viewport.screen);
    let goals = session.layout.as_ref().map(|layout| layout.card.rect);
    let (anchor, at, width) =
        match goals.filter(|goals| goals.right() < room.left() && goals.bottom() + 100.0 < room.bottom()) {
            Some(goals) => (Align2::LEFT_TOP, goals.left_bottom() + vec2(0.0, 8.0), goals.width()),
            None => (Align2::CENTER_BOTTOM, room.center_bottom(), room.width()),
        };
    let words = worded(ui, lesson.words);
    let keys = keys_for(ui, lesson).map(|keys| HeavyText::new(keys, 10.5).colored(Tone::FadedInk));
    let lines =
        [HeavyText::new(&words, 14.0)].into_iter().chain(keys).map(|line| line.within(width - 24.0, 3));
    on_card(ui, &lines.collect::<Vec<_>>(), anchor, at);
}
