//! Where testers' birds and pieces went, and what they tapped and cut.

use crate::document::Document;
use crate::editor::jobs::LevelPlaytests;
use crate::playback::playtest::Ending;
use crate::playtests::Checked;
use crate::runtime::geometry::{Pose, point};
use crate::runtime::level::Move;
use crate::ui::Marks;
use crate::ui::theme::DARK;

/// Of more attempts than this, an even sample is drawn.
const MAX_DRAWN: usize = 200;
/// Darker than the theme's, to show against a sky.
const WON: egui::Color32 = egui::Color32::from_rgb(0x0B, 0x8A, 0x4B);
const NOT_WON: egui::Color32 = egui::Color32::from_rgb(0xE0, 0x3A, 0x3A);

impl Marks {
    pub(super) fn testers_trails(&self, playtests: &LevelPlaytests, document: &Document) {
        let Some(report) = &playtests.report else { return };
        let is_won = |checked: &Checked| checked.attempt.outcome == Ending::Won;
        let is_shown = |checked: &&Checked| {
            checked.run.is_some() && playtests.shows_trails[usize::from(!is_won(checked))]
        };
        let shown: Vec<_> = report.attempts.iter().filter(is_shown).collect();
        let mut drawn: Vec<_> = shown.iter().step_by(shown.len().div_ceil(MAX_DRAWN).max(1)).collect();
        drawn.sort_by_key(|checked| is_won(checked));
        let opacity = (3.0 / (drawn.len() as f32).sqrt()).min(0.9)
            * if playtests.hovered.is_some() { 0.4 } else { 1.0 };
        for checked in drawn {
            self.trails_of(
                checked,
                document,
                1.5,
                if is_won(checked) { WON } else { NOT_WON }.gamma_multiply(opacity),
            );
        }
        if let Some(checked) = playtests.hovered.and_then(|index| report.attempts.get(index)) {
            self.trails_of(checked, document, 2.5, DARK.bars);
        }
    }

    fn trails_of(&self, checked: &Checked, document: &Document, width: f32, color: egui::Color32) {
        for made in checked.attempt.shots.iter().filter_map(|made| made.parse::<Move>().ok()) {
            let Some(id) = document.target_of_move(&made) else { continue };
            if let (Move::Place { position, rotation, .. }, Some(piece)) =
                (&made, document.placement().get(id))
            {
                let outline = piece
                    .spec
                    .shape
                    .outline(Pose::new((*position).into(), rotation.unwrap_or(piece.pose.rotation)));
                self.painter.add(egui::Shape::closed_line(self.on_screen(&outline), (width, color)));
            } else if let Some(at) = document.middle_of(id) {
                self.painter.circle_stroke(self.viewport.screen_from_level(at), 13.0, (width, color));
            }
        }
        for trail in checked.run.iter().flat_map(|run| &run.trails) {
            let points: Vec<_> = trail.iter().map(|[x, y]| point((*x).into(), (*y).into())).collect();
            self.painter.line(self.on_screen(&points), (width, color));
        }
    }
}
