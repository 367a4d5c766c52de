mod arranging;
mod crafting;
mod gestures;
mod ranges;
mod rules;
mod snapping;
mod tiling;
mod undoing;

use std::sync::Arc;

use super::*;
use crate::runtime::geometry::{Point, point};
use crate::runtime::prefab::Catalog;
use crate::testing::level;

/// A document and a pointer, with no window.
struct TestDocument {
    document: Document,
    tool: Tool,
    pointer: Pointer,
}

impl TestDocument {
    fn with(text: &str) -> Self {
        let document = Document::new(level(text), Arc::new(Catalog::built_in()));
        let snap = SnapOptions::default();
        let pointer = Pointer { at: Point::ZERO, zoom: 1.0, shift: false, command: false, alt: false, snap };
        Self { document, tool: Tool::default(), pointer }
    }

    fn all_selected(text: &str) -> Self {
        let mut test = Self::with(text);
        test.document.select_all();
        test
    }

    fn press(&mut self, x: f64, y: f64) -> &mut Self {
        self.pointer.at = point(x, y);
        self.tool.press(&mut self.document, self.pointer);
        self
    }

    fn move_to(&mut self, x: f64, y: f64) -> &mut Self {
        self.pointer.at = point(x, y);
        self.tool.move_to(&mut self.document, self.pointer);
        self
    }

    fn release(&mut self) -> &mut Self {
        self.tool.release(&mut self.document, self.pointer);
        self.document.commit();
        self
    }

    fn click(&mut self, x: f64, y: f64) -> &mut Self {
        self.press(x, y).release()
    }

    fn drag(&mut self, from: (f64, f64), to: (f64, f64)) -> &mut Self {
        self.press(from.0, from.1).move_to(to.0, to.1).release()
    }

    fn pick_up(&mut self, prefab: &str) -> &mut Self {
        self.tool.start_placing(&mut self.document, prefab.into(), Fragment::of_prefab(prefab.into()));
        self
    }

    fn edit(&mut self, change: impl FnOnce(&mut Document)) -> &mut Self {
        self.document.edit("Test", change);
        self
    }

    fn text(&self) -> String {
        self.document.level().to_text()
    }

    fn undo_steps(&self) -> usize {
        self.document.history().length()
    }

    fn readout(&self) -> String {
        self.tool.readout(&self.document).unwrap()
    }

    fn last_line(&self) -> String {
        self.text().lines().last().unwrap().to_owned()
    }

    /// The lines of the selected objects.
    fn selected(&self) -> Vec<u32> {
        let lines = self.document.level().line_numbers();
        self.document.selection().iter().map(|id| lines.of(*id)).collect()
    }
}
