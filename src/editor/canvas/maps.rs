//! The maps of what wins, drawn over the level.

use egui::{Color32, Mesh, Painter, Pos2};

use crate::analysis::{Names, Sheet};
use crate::editor::workspace::Tab;
use crate::runtime::geometry::{Point, Pose, direction};
use crate::runtime::level::Move;
use crate::scene::viridis;
use crate::ui::theme::DARK;
use crate::ui::{Marks, Overlays, color32};

/// How far from the slingshot the fan's weakest and strongest shots are drawn.
const FAN_REACH: [f64; 2] = [40.0, 190.0];

/// A tester's move on a map: white if the attempt went on to win.
pub fn tester_dot(painter: &Painter, at: Pos2, is_won: bool) {
    let [fill, edge] = if is_won { [Color32::WHITE, DARK.bars] } else { [DARK.bars, Color32::WHITE] };
    painter.circle(at, 2.5, fill, (1.0, edge));
}

impl Marks {
    pub(super) fn maps(&self, tab: &Tab, names: Names<'_>, overlays: Overlays) {
        let (document, analysis) = (&tab.document, &tab.analysis);
        let Some(mapped) = &analysis.mapped.value else { return };
        if let Some(sheet) = mapped.shots().filter(|_| overlays.fan) {
            self.fan(sheet, document.settings().sling);
        }
        // Those of an earlier revision may be other objects by now.
        if overlays.untouched && analysis.mapped.current(document).is_some() {
            for placed in names.objects(&mapped.maps.untouched) {
                self.tint(placed);
            }
        }
        if let Some(sheet) = analysis.focus.places.and_then(|index| mapped.maps.sheets.get(index)) {
            self.places(sheet, tab);
        }
        match &analysis.focus.hovered {
            Some(Move::Shoot(shot)) => self.line(&analysis.path_of(document, *shot), 2.0, DARK.text),
            Some(other)
                if let Some(at) = document.target_of_move(other).and_then(|id| document.middle_of(id)) =>
            {
                self.painter.circle_stroke(self.viewport.screen_from_level(at), 16.0, (2.5, DARK.accent));
            }
            _ => {}
        }
    }

    fn fan(&self, sheet: &Sheet, sling: Point) {
        let radius = (2.2 * self.viewport.camera.zoom).max(1.2) as f32;
        for ([column, row], result) in sheet.results() {
            let (angle, power) = (sheet.columns[column], sheet.rows[row]);
            let at = sling + direction(-angle) * (FAN_REACH[0] + (FAN_REACH[1] - FAN_REACH[0]) * power);
            let color = viridis(result.heat).with_opacity(if result.progress > 0.0 { 1.0 } else { 0.35 });
            self.painter.circle_filled(self.viewport.screen_from_level(at), radius, color32(color));
        }
    }

    fn places(&self, sheet: &Sheet, tab: &Tab) {
        let document = &tab.document;
        let strength = if tab.analysis.mapped.current(document).is_some() && !tab.tool.is_dragging() {
            1.0
        } else {
            0.3
        };
        let mut cells = Mesh::default();
        for (cell, result) in sheet.results() {
            let color = viridis(result.heat).with_opacity(result.opacity() * strength);
            cells.add_colored_rect(self.viewport.screen_rect(sheet.area_of(cell)), color32(color));
        }
        self.painter.add(cells);
        for made in sheet.others().into_iter().flatten().chain(sheet.is_of_win.then(|| sheet.varied())) {
            let piece = document.target_of_move(made).and_then(|id| document.placement().get(id));
            if let (Move::Place { position, rotation, .. }, Some(piece)) = (made, piece) {
                let outline = piece
                    .spec
                    .shape
                    .outline(Pose::new((*position).into(), rotation.unwrap_or(piece.pose.rotation)));
                self.outline(&outline, 3.5, DARK.bars);
                self.outline(&outline, 1.5, if made == sheet.varied() { Color32::WHITE } else { DARK.muted });
            }
        }
        for (moves, is_won) in tab.playtests.report.iter().flat_map(|report| report.moves()) {
            for made in moves.iter().filter(|made| made.target() == sheet.varied().target()) {
                if let Move::Place { position, .. } = made {
                    tester_dot(&self.painter, self.viewport.screen_from_level((*position).into()), is_won);
                }
            }
        }
    }
}
