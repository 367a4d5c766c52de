//! How far each place and size may vary.

use egui::{Align2, Color32, vec2};

use crate::document::{Document, LiveRange, Track};
use crate::runtime::geometry::Rect;
use crate::runtime::level::{Key, Placed, StatementId};
use crate::ui::Marks;
use crate::ui::theme::DARK;

const GHOST: Color32 = Color32::from_rgba_unmultiplied_const(0x17, 0xA5, 0x6A, 70);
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
                for part in range.ghosts(document).iter().take(MAX_GHOSTS).flat_map(Placed::parts) {
                    self.fill(&part.outline(), GHOST);
                }
                self.box_of_places(range, document);
            }
            let (line, width) = (track.line(range.variable.ends), if is_shown { 2.0 } else { 1.0 });
            self.line(&line, width, DARK.good);
            for (end, next) in [(line[0], line[1]), (line[line.len() - 1], line[line.len() - 2])] {
                let across = (next - end).normalize_or_zero().perp() * TICK / self.viewport.camera.zoom;
                self.line(&[end - across, end + across], width, DARK.good);
            }
            if let Some(now) = range.variable.number.value.filter(|_| is_shown) {
                self.painter.circle(
                    self.viewport.screen_from_level(track.at(now)),
                    2.5,
                    Color32::WHITE,
                    (1.0, DARK.bars),
                );
            }
            if let Some(written) = document.range(range.id).filter(|_| is_shown) {
                let below = self.viewport.screen_rect(Rect::around(line)).center_bottom() + vec2(0.0, 9.0);
                self.label(
                    below,
                    Align2::CENTER_TOP,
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
