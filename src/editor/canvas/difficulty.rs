//! What makes the level hard, and what a suggestion of the tuner would change.

use egui::{Align2, vec2};

use crate::analysis::{Names, Rating, Variant, percent};
use crate::document::Document;
use crate::runtime::geometry::point;
use crate::runtime::level::Placed;
use crate::ui::Marks;
use crate::ui::theme::DARK;

const MAX_MARKED: usize = 12;
/// On screen. The labels of smaller objects would hide them and each other.
const MIN_LABELLED_WIDTH: f64 = 18.0;

impl Marks {
    pub(super) fn fates(&self, names: Names<'_>, rating: &Rating) {
        // The one thing that must get somewhere needs no pointing out.
        if matches!(&rating.reasons.fates[..], [only] if only.other.is_some()) {
            return;
        }
        // The hardest is drawn last, over the others.
        for (rank, fate) in rating.reasons.fates.iter().enumerate().take(MAX_MARKED).rev() {
            let placed = names.statement(fate.object).and_then(|id| names.placement.get(id));
            let (Some(placed), Some(words)) = (placed, fate.words()) else { continue };
            let share = percent(fate.share);
            if rank == 0 {
                self.outline_of(placed, 2.0, DARK.warning);
                // Well above it, to clear its neighbours' labels.
                let top =
                    self.viewport.screen_from_level(point(placed.bounds.centre().x, placed.bounds.min.y));
                self.painter.vline(top.x, top.y - 30.0..=top.y, (1.5, DARK.warning));
                let text = format!("{share} lose, since it {words}");
                self.label(top - vec2(0.0, 28.0), Align2::CENTER_BOTTOM, &text, DARK.warning);
            } else if placed.bounds.size().x * self.viewport.camera.zoom >= MIN_LABELLED_WIDTH {
                self.above(placed, &share);
            }
        }
    }

    /// What goes or moves is dashed, and what takes its place is filled.
    pub(super) fn suggestion(&self, document: &Document, suggestion: &Variant) {
        for id in suggestion.level.differences_from(document.level()) {
            let before = document.placement().get(id);
            let after = suggestion.level.object(id).map(|object| Placed::new(id, object, document.catalog()));
            if let Some(before) =
                before.filter(|before| after.as_ref().is_none_or(|after| !is_in_place(before, after)))
            {
                self.tint(before);
                self.dashed_outline(&before.spec.shape.outline(before.pose), DARK.text);
            }
            let Some(after) = after else { continue };
            if before.is_none_or(|before| {
                !is_in_place(before, &after) || before.spec.material != after.spec.material
            }) {
                let fill = crate::ui::color32(after.spec.material.appearance.color.with_opacity(0.9));
                for part in after.parts() {
                    self.fill(&part.outline(), fill);
                }
            }
            self.outline_of(&after, 2.0, DARK.accent);
            let rescaled = before
                .filter(|before| before.spec.prefab == after.spec.prefab)
                .and_then(|before| before.spec.health)
                .zip(after.spec.health);
            if let Some((from, to)) = rescaled.filter(|(from, to)| from != to) {
                self.above(&after, &format!("health {from} to {to}"));
            }
        }
        let [from, to] = [document.level(), &suggestion.level].map(|level| level.birds().0.len());
        if from != to {
            let at = self.viewport.screen_from_level(document.settings().sling - point(0.0, 40.0));
            self.label(at, Align2::CENTER_BOTTOM, &format!("birds {from} to {to}"), DARK.accent);
        }
    }

    fn above(&self, placed: &Placed, text: &str) {
        self.labels(&[(text.into(), point(placed.bounds.centre().x, placed.bounds.min.y))]);
    }
}

fn is_in_place(before: &Placed, after: &Placed) -> bool {
    before.pose == after.pose && before.spec.shape == after.spec.shape
}
