//! What the editor draws over a game: the inspected body, and the damage of recent hits.

use egui::{Align2, Pos2, StrokeKind, vec2};

use crate::playback::LogEntry;
use crate::player::{LINGER_STEPS, Session};
use crate::runtime::game::EntityId;
use crate::ui::Marks;
use crate::ui::theme::DARK;

const MAX_DAMAGE_NUMBERS: usize = 40;

pub fn paint(marks: &Marks, session: &Session, inspected: Option<EntityId>) {
    let world = session.game().world();
    if let Some(body) = inspected.and_then(|id| world.body(id)) {
        let pose = session.timeline.pose_between(body, session.step_fraction());
        marks.outline(&world.entity(body.entity_id()).spec.shape.outline(pose), 2.0, DARK.accent);
    }
    paint_damage(marks, session);
    marks.painter.rect_stroke(marks.viewport.screen, 0, (2.0, DARK.accent), StrokeKind::Inside);
}

fn paint_damage(marks: &Marks, session: &Session) {
    let cursor = session.timeline.cursor();
    let recent = session.timeline.run_log().between(cursor.saturating_sub(LINGER_STEPS - 1), cursor);
    let damaging = recent.iter().rev().filter_map(|(step, entry)| match entry {
        LogEntry::Hit(hit, [a, b]) if a.max(*b) >= 0.05 => Some((step, hit, a.max(*b))),
        _ => None,
    });
    let mut shown = Vec::new();
    for (step, hit, damage) in damaging.take(MAX_DAMAGE_NUMBERS) {
        let age = ((f64::from(cursor - step) + session.step_fraction()) / f64::from(LINGER_STEPS)) as f32;
        let at = marks.viewport.screen_from_level(hit.point) - vec2(0.0, 14.0 + 44.0 * age);
        // A number that would cover a newer one is left out; the log has them all.
        if shown.iter().all(|other: &Pos2| (other.x - at.x).abs() > 30.0 || (other.y - at.y).abs() > 16.0) {
            shown.push(at);
            let color = if damage >= 3.0 { DARK.error } else { DARK.text };
            marks.label(at, Align2::CENTER_CENTER, &format!("-{damage:.1}"), color);
        }
    }
}
