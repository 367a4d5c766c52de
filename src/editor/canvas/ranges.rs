//! How far each place and size may vary.

use egui::{Align2, Color32, vec2};

use crate::document::{Document, LiveRange, Track};
use crate::runtime::geometry::Rect;
use crate::runtime::level::{Key, StatementId};
use crate::ui::Marks;
use crate::ui::theme::DARK;

const MAX_GHOSTS: usize = 200;
/// On screen.
const TICK: f64 = 5.0;

impl Marks {
    /// Those of the selection, and the one that is `pointed` at, also show the objects at each end.
    pub(super) fn ranges(&self, document: &Document, pointed: Option<StatementId>) {
        for range in document.ranges() {
            let Some(track) = Track::of(range, document, self.viewport.camera.zoom) else { continue };
            let is_shown = range.is_of_selection(document) || pointed == Some(range.id);
            if is_shown {
                for ghost in range.ghosts(document).iter().take(MAX_GHOSTS) {
                    self.dashed_outline(&ghost.spec.shape.outline(ghost.pose), Color32::WHITE);
                }
                self.box_of_places(range, document);
            }
            let (line, width) = (track.line(range.variable.ends), if is_shown { 2.0 } else { 1.0 });
            self.line(&line, width, DARK.good);
            for (end, next) in [(line[0], line[1]), (line[line.len() - 1], line[line.len() - 2])] {
                let across = (next - end).normalize_or_zero().perp() * TICK / self.viewport.camera.zoom;
                self.line(&[end - across, end + across], width, DARK.good);
            }
            if let Some(written) = document.range(range.id).filter(|_| is_shown) {
                let at = self.viewport.screen_from_level(line[line.len() - 1]) + vec2(10.0, 0.0);
                self.label(
                    at,
                    Align2::LEFT_CENTER,
                    &format!("{} {}", written.key, written.span()),
                    DARK.good,
                );
            }
        }
    }

    /// Where both x and y vary.
    fn box_of_places(&self, range: &LiveRange, document: &Document) {
        let across = &range.variable;
        if let Some(down) =
            document.range_of(&across.number.owner, "y").filter(|_| across.number.key == Key::X)
        {
            let [from, to] = [0, 1].map(|end| (across.ends[end], down.variable.ends[end]).into());
            self.dashed_outline(&Rect::between(from, to).corners(), DARK.good);
        }
    }
}
