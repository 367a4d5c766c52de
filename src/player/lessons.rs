//! What a player is shown the first time: how to shoot, each ability and each other game.

use egui::{Align2, Color32, Painter, Pos2, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::progress::Progress;
use super::theme::{CREAM, HeavyText, INK, OUTLINE, describe};
use super::{Session, move_lessons};
use crate::playback::words;
use crate::runtime::game::{Outcome, ShotPhase, Sling};
use crate::runtime::level::Shot;
use crate::scene::Hud;
use crate::ui::theme::paint_icon;
use crate::ui::{ScenePainter, Viewport};

const SHOOTING: &str = "shoot";
const CYCLE_SECONDS: f64 = 2.8;

/// The lesson that is on screen.
#[derive(Default)]
pub struct Lessons(Option<&'static str>);

impl Lessons {
    /// A lesson is learnt once the game has gone past it.
    pub fn show(
        &mut self,
        ui: &Ui,
        painter: &mut ScenePainter,
        session: &Session,
        viewport: &Viewport,
        progress: &mut Progress,
    ) {
        let game = session.game();
        let shows_move = move_lessons::show(ui, session, viewport, progress);
        if matches!(game.rules().shot_phase(), ShotPhase::Flying { .. }) {
            progress.learn(SHOOTING);
        } else if !progress.has_learnt(SHOOTING)
            && session.is_aiming()
            && game.rules().aim().is_none()
            && !shows_move
        {
            return demonstrate(ui, painter, session, viewport);
        }
        let lesson = Hud::of(game)
            .lesson
            .filter(|lesson| !progress.has_learnt(lesson.id) && game.outcome() == Outcome::Playing);
        let id = lesson.map(|lesson| lesson.id);
        if let Some(past) = std::mem::replace(&mut self.0, id).filter(|past| Some(*past) != id) {
            progress.learn(past);
        }
        if let Some(lesson) = lesson.filter(|_| !shows_move) {
            let screen = session.layout.as_ref().map_or(viewport.screen, |layout| layout.room);
            let words = HeavyText::new(lesson.words, 16.0).within((screen.width() - 280.0).max(200.0), 3);
            words.on_card(ui, Align2::CENTER_BOTTOM, screen.center_bottom() - vec2(0.0, 8.0));
        }
    }
}

/// A hand takes a ghost of the bird, draws it back and lets go.
fn demonstrate(ui: &Ui, painter: &mut ScenePainter, session: &Session, viewport: &Viewport) {
    let (game, time) = (session.game(), ui.time() % CYCLE_SECONDS);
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
            ghost.circle(centre, 2.5, Color32::WHITE, (1.0, INK));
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
pub(super) fn paint_hand(painter: &Painter, tip: Pos2, raised: f32) {
    let palm = tip + vec2(6.0, 22.0 + 14.0 * raised);
    painter.circle(palm, 16.0, CREAM, OUTLINE);
    paint_icon(painter, palm, Icon::Pointer, 21.0, INK);
}
