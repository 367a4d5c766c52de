//! A hand that shows how a move is made.

use egui::{Color32, Painter, Pos2, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::Session;
use super::theme::{DUSK, Tone, describe};
use crate::playback::words;
use crate::runtime::game::{Action, Sling};
use crate::runtime::level::Shot;
use crate::scene::{Lesson, targets};
use crate::ui::theme::paint_icon;
use crate::ui::{ScenePainter, Viewport};

const SHOT_SECONDS: f64 = 2.8;
const MOVE_SECONDS: f64 = 2.4;
/// On screen: how far before its rope the swipe that is shown starts.
const SWIPE: f32 = 60.0;

/// Where a hand that shows the move comes down, and where it goes.
pub fn way_of_hand(lesson: Lesson, session: &Session, viewport: &Viewport) -> Option<[Pos2; 2]> {
    let first = |is_cut: bool| {
        let targets = targets(session.game(), &|body| body.pose()).into_iter();
        // A player will copy it, and the highest brings the least down.
        let of_kind = targets.filter(|(action, _)| matches!(action, Action::Cut(_)) == is_cut);
        let (_, at) =
            of_kind.min_by(|(_, a), (_, b)| a.y.round().total_cmp(&b.y.round()).then(a.x.total_cmp(&b.x)))?;
        Some(viewport.screen_from_level(at))
    };
    match lesson {
        Lesson::PLACE => {
            let (index, slot) = session.pieces_on_offer().next()?;
            Some([slot.center(), viewport.screen_from_level(session.first_place(index).pose.position)])
        }
        Lesson::TAP => first(false).map(|at| [at; 2]),
        Lesson::CUT => first(true).map(|at| [at - vec2(SWIPE, 0.0), at + vec2(SWIPE / 6.0, 0.0)]),
        _ => None,
    }
}

pub fn of_move(ui: &Ui, [from, to]: [Pos2; 2]) {
    let time = ui.time() % MOVE_SECONDS;
    let part = |from: f64, to: f64| ((time - from) / (to - from)).clamp(0.0, 1.0) as f32;
    let mut painter = ui.ctx().layer_painter(ui.layer_id());
    painter.set_opacity(part(0.0, 0.3) - part(1.9, 2.2));
    let tip = from.lerp(to, egui::emath::easing::quadratic_in_out(part(0.6, 1.5)));
    painter.line_segment([from, tip], (3.0, Color32::from_white_alpha(170)));
    paint_hand(&painter, tip, 1.0 - part(0.1, 0.45) + part(1.6, 1.8));
    ui.request_repaint();
}

/// A hand takes a ghost of the bird, draws it back and lets go.
pub fn of_shot(ui: &Ui, painter: &mut ScenePainter, session: &Session, viewport: &Viewport) {
    let (game, time) = (session.game(), ui.time() % SHOT_SECONDS);
    let sling = Sling::new(game.settings());
    let part = |from: f64, to: f64| ((time - from) / (to - from)).clamp(0.0, 1.0);
    let (pulled, flown) = (1.0 - libm::pow(1.0 - part(0.5, 1.4), 2.0), (time - 1.8).max(0.0));
    let shot = Shot::new(28.0, pulled);
    let held = sling.anchor + sling.pull_of(shot);
    let on_path = |seconds: f64| match sling.launch(shot) {
        Some((start, velocity)) => start + (velocity + sling.gravity * seconds / 2.0) * seconds,
        None => held,
    };
    let mut ghost = ui.ctx().layer_painter(ui.layer_id());
    ghost.set_opacity((part(0.0, 0.3) - part(2.2, 2.6)) as f32);
    let (anchor, hand) = (viewport.screen_from_level(sling.anchor), viewport.screen_from_level(held));
    if flown == 0.0 && pulled > 0.0 {
        ghost.line_segment([anchor, hand], (3.0, Color32::from_white_alpha(170)));
        for dot in 2..=7 {
            let centre = viewport.screen_from_level(on_path(0.07 * f64::from(dot)));
            ghost.circle(centre, 2.5, Color32::WHITE, (1.0, DUSK));
        }
    }
    if let Some(bird) = game.rules().next_bird().filter(|_| pulled > 0.0 && flown < 0.45) {
        let side = (bird.shape.local_bounds().size().max_element() * viewport.camera.zoom) as f32;
        let place =
            egui::Rect::from_center_size(viewport.screen_from_level(on_path(flown)), Vec2::splat(side));
        painter.prefab_thumbnail(ui, place, bird, f64::INFINITY);
    }
    paint_hand(&ghost, hand, (1.0 - part(0.1, 0.45) + part(1.8, 2.0)) as f32);
    let bird = game.rules().next_bird().map(|bird| words::noun_of(bird)).unwrap_or_default();
    let place = egui::Rect::from_center_size(anchor, Vec2::splat(40.0));
    describe(ui, place, &format!("Drag the {bird} back and let go"));
    ui.request_repaint();
}

/// A hand whose finger is at `tip`, or `raised` from it by up to 1.
fn paint_hand(painter: &Painter, tip: Pos2, raised: f32) {
    let palm = tip + vec2(6.0, 22.0 + 14.0 * raised);
    painter.circle(palm, 16.0, Tone::Card.of(painter.ctx()), Tone::Ink.stroke(painter.ctx(), 2.0));
    paint_icon(painter, palm, Icon::Pointer, 21.0, Tone::Ink.of(painter.ctx()));
}
