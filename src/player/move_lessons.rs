//! What a player is shown the first time that there is something to place, turn, tap or cut.

use egui::{Align2, Pos2, Ui, vec2};

use super::Session;
use super::layout::Layout;
use super::lessons::paint_hand;
use super::progress::Progress;
use super::theme::{FADED_INK, HeavyText, card};
use crate::runtime::game::Action;
use crate::scene::{Hud, Lesson, targets};
use crate::ui::Viewport;

const CYCLE_SECONDS: f64 = 2.4;
/// Several moves can be made in one frame.
const RECENT_ACTIONS: usize = 8;
/// On screen: half the length of the swipe that is shown.
const SWIPE: f32 = 60.0;

fn keys_for(lesson: Lesson) -> &'static str {
    match lesson {
        Lesson::PLACE => "Or Space takes it, the arrows move it, and Space puts it down",
        Lesson::TURN => "Or use the wheel, or Z and X",
        Lesson::GO => "Or press Enter",
        _ => "Or choose with C, and press Space",
    }
}

/// A lesson is learnt by making its move. Returns whether one is on screen.
pub fn show(ui: &Ui, session: &Session, viewport: &Viewport, progress: &mut Progress) -> bool {
    let Some(layout) = &session.layout else { return false };
    let made =
        session.timeline.actions().iter().rev().take(RECENT_ACTIONS).filter_map(|(_, action)| match action {
            Action::Place(..) => Some(Lesson::PLACE),
            Action::Go => Some(Lesson::GO),
            Action::Tap(_) => Some(Lesson::TAP),
            Action::Cut(_) => Some(Lesson::CUT),
            _ => None,
        });
    for lesson in made.chain(session.hand.has_turned.then_some(Lesson::TURN)) {
        progress.learn(lesson.id);
    }
    let handle = session.turn_handle(viewport).map(|(_, handle)| handle);
    let is_held = session.hand.held.is_some();
    let is_due = |lesson: &Lesson| match *lesson {
        _ if progress.has_learnt(lesson.id) => false,
        Lesson::PLACE => !is_held || session.hand.uses_keys,
        Lesson::GO => is_held || session.game().moves_made() > 0 || session.hand.stacks.is_empty(),
        _ => true,
    };
    let lessons = handle.map(|_| Lesson::TURN).into_iter().chain(Hud::of(session.game()).move_lessons);
    let Some(lesson) = lessons.into_iter().find(is_due) else { return false };
    if session.input.gesture().is_some() {
        return true;
    }
    words_ui(ui, layout, lesson);
    if let Some(way) = way_of_hand(lesson, session, viewport).filter(|_| !is_held && !session.hand.uses_keys)
    {
        demonstrate(ui, way);
    }
    true
}

/// Under the goal card where that stands beside the view, or else low enough to cover little but the ground.
fn words_ui(ui: &Ui, layout: &Layout, lesson: Lesson) {
    let (goals, room) = (layout.card.rect, layout.room);
    let is_beside = goals.right() < room.left() && goals.bottom() + 100.0 < room.bottom();
    let width = if is_beside { goals.width() } else { room.width() - 16.0 } - 20.0;
    let words = HeavyText::new(lesson.words, 14.0).within(width, 3);
    let keys = HeavyText::new(keys_for(lesson), 10.5).colored(FADED_INK).within(width, 3);
    let lines = [Some(words), Some(keys).filter(|_| !ui.input(|input| input.has_touch_screen()))];
    let sizes = lines.iter().flatten().map(|line| line.size_in(ui));
    let size =
        sizes.fold(vec2(0.0, 0.0), |all, size| vec2(all.x.max(size.x), all.y + size.y)) + vec2(20.0, 13.0);
    let rect = match is_beside {
        true => Align2::LEFT_TOP.anchor_size(goals.left_bottom() + vec2(0.0, 8.0), size),
        false => Align2::CENTER_BOTTOM.anchor_size(room.center_bottom() - vec2(0.0, 2.0), size),
    };
    card(ui, rect, 12);
    let mut top = rect.center_top() + vec2(0.0, 4.0);
    for line in lines.into_iter().flatten() {
        top.y = line.show(ui, Align2::CENTER_TOP, top).bottom();
    }
}

/// Where a hand that shows the move comes down, and where it goes.
fn way_of_hand(lesson: Lesson, session: &Session, viewport: &Viewport) -> Option<[Pos2; 2]> {
    let first = |is_cut: bool| {
        let mut targets = targets(session.game(), &|body| body.pose()).into_iter();
        let (_, at) = targets.find(|(action, _)| matches!(action, Action::Cut(_)) == is_cut)?;
        Some(viewport.screen_from_level(at))
    };
    match lesson {
        Lesson::PLACE => {
            let (index, slot) = session.pieces_on_offer().next()?;
            Some([slot.center(), viewport.screen_from_level(session.first_place(index).pose.position)])
        }
        Lesson::TAP => first(false).map(|at| [at; 2]),
        Lesson::CUT => first(true).map(|at| [at - vec2(SWIPE, 0.0), at + vec2(SWIPE, 0.0)]),
        _ => None,
    }
}

fn demonstrate(ui: &Ui, [from, to]: [Pos2; 2]) {
    let time = ui.time() % CYCLE_SECONDS;
    let part = |from: f64, to: f64| ((time - from) / (to - from)).clamp(0.0, 1.0) as f32;
    let mut painter = ui.ctx().layer_painter(ui.layer_id());
    painter.set_opacity(part(0.0, 0.3) - part(1.9, 2.2));
    let tip = from.lerp(to, egui::emath::easing::quadratic_in_out(part(0.6, 1.5)));
    painter.line_segment([from, tip], (3.0, egui::Color32::from_white_alpha(170)));
    paint_hand(&painter, tip, 1.0 - part(0.1, 0.45) + part(1.6, 1.8));
    ui.request_repaint();
}
