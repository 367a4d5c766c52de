//! What the analysis has found, drawn where it applies.

use std::collections::BTreeMap;

use egui::{Align2, FontId, Pos2, Shape, Stroke, Ui, vec2};

use crate::analysis::Names;
use crate::editor::workspace::Tab;
use crate::runtime::geometry::Pose;
use crate::runtime::level::{Diagnostic, LineNumbers, Placed};
use crate::ui::theme::DARK;
use crate::ui::{Marks, Overlays};

const BADGE_RADIUS: f32 = 8.0;
/// Badges in one square of this side, on screen, merge into a count.
const MERGE_SIDE: f32 = 28.0;
const MAX_GHOSTS: usize = 60;
const MAX_LINES: usize = 4;

impl Marks {
    pub(super) fn verdicts(&self, ui: &Ui, tab: &Tab, overlays: Overlays) {
        let (document, analysis) = (&tab.document, &tab.analysis);
        if analysis.mapped.value.is_some() || analysis.shows_reasons {
            let names = Names {
                level: document.level(),
                placement: document.placement(),
                lines: &LineNumbers::default(),
            };
            self.maps(tab, names, overlays);
            if let Some(rating) = analysis.rated.current(document).filter(|_| analysis.shows_reasons) {
                self.fates(names, rating);
            }
        }
        let suggestions = analysis.tuning.result.as_ref().map(|tuned| &tuned.suggestions);
        if let Some(suggestion) =
            suggestions.zip(analysis.tuning.hovered).and_then(|(all, index)| all.get(index))
        {
            self.suggestion(document, suggestion);
        }
        // Places are out of date as soon as something has moved.
        if analysis.review.current(document).is_some() && !tab.tool.is_dragging() {
            let is_seen = |placed: &Placed| placed.bounds.intersects(self.viewport.visible());
            let placed = analysis
                .diagnostics()
                .filter_map(|diagnostic| Some((diagnostic, document.placement().get(diagnostic.subject?)?)));
            let seen: Vec<_> = placed.filter(|(_, placed)| is_seen(placed)).collect();
            for (diagnostic, _) in seen.iter().take(MAX_GHOSTS) {
                self.hatch(&diagnostic.area);
            }
            let ghosts = analysis.diagnostics().flat_map(|diagnostic| &diagnostic.ghosts);
            let ghosts = ghosts.filter_map(|(id, pose)| Some((document.placement().get(*id)?, *pose)));
            for (placed, pose) in ghosts.filter(|(placed, _)| is_seen(placed)).take(MAX_GHOSTS) {
                self.ghost(placed, pose);
            }
            self.badges(ui, &seen);
        }
    }

    pub(super) fn tint(&self, placed: &Placed) {
        for part in placed.parts() {
            self.fill(&part.outline(), DARK.bars.gamma_multiply(0.65));
        }
    }

    fn ghost(&self, placed: &Placed, pose: Pose) {
        let near = self.viewport.visible().grown(200.0);
        if !placed.spec.shape.bounds(pose).corners().iter().all(|corner| near.contains(*corner)) {
            return;
        }
        self.dashed_outline(&placed.spec.shape.outline(pose), DARK.warning);
        let way = pose.position - placed.pose.position;
        if way.length() * self.viewport.camera.zoom > 16.0 {
            let (tip, back) = (pose.position, way.normalize() * 7.0 / self.viewport.camera.zoom);
            let (base, across) = (tip - back, back.perp() / 2.0);
            self.line(&[placed.pose.position, tip, base + across, base - across, tip], 1.0, DARK.warning);
        }
    }

    fn badges(&self, ui: &Ui, diagnostics: &[(&Diagnostic, &Placed)]) {
        let mut merged: BTreeMap<[i32; 2], (Pos2, Vec<&Diagnostic>)> = BTreeMap::new();
        for (diagnostic, placed) in diagnostics {
            let at = self.viewport.screen_from_level(placed.bounds.centre());
            let square = [at.x, at.y].map(|along| (along / MERGE_SIDE).floor() as i32);
            merged.entry(square).or_insert((at, Vec::new())).1.push(diagnostic);
        }
        let edge = Stroke::new(1.0, DARK.bars);
        for (at, diagnostics) in merged.values() {
            if diagnostics.iter().any(|diagnostic| diagnostic.problem.is_error()) {
                self.painter.circle(*at, BADGE_RADIUS, DARK.error, edge);
            } else {
                let corners = [vec2(0.0, -1.2), vec2(1.15, 0.85), vec2(-1.15, 0.85)]
                    .map(|corner| *at + corner * BADGE_RADIUS);
                self.painter.add(Shape::convex_polygon(corners.into(), DARK.warning, edge));
            }
            let sign =
                if diagnostics.len() == 1 { "!".into() } else { diagnostics.len().min(99).to_string() };
            let font = FontId::proportional(11.0);
            self.painter.text(*at + vec2(0.0, 0.5), Align2::CENTER_CENTER, sign, font, DARK.bars);
        }
        let is_hovered = |(at, _): &&(Pos2, _)| {
            ui.pointer_hover_pos().is_some_and(|pointer| pointer.distance(*at) <= BADGE_RADIUS + 3.0)
        };
        if let Some((at, diagnostics)) = merged.values().find(is_hovered) {
            let listed = diagnostics.iter().take(MAX_LINES);
            let words: Vec<_> = listed.map(|diagnostic| diagnostic.problem.message.as_str()).collect();
            let is_on_right = at.x > self.viewport.screen.center().x;
            let anchor = if is_on_right { Align2::RIGHT_BOTTOM } else { Align2::LEFT_BOTTOM };
            self.label(*at - vec2(0.0, 14.0), anchor, &words.join("\n").replace('`', ""), DARK.text);
        }
    }
}
