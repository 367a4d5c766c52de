//! Moving, turning, grouping and ordering the selection.

use egui::Context;

use crate::document::{Axis, Document, GRID_CELL, Restack, Settled, Side};
use crate::editor::commands::ArrangeCommand;
use crate::editor::panels::Prompt;
use crate::editor::state::Editor;
use crate::runtime::geometry::Point;
use crate::runtime::syntax::counted;

impl Editor {
    pub(super) fn run_arrange_command(&mut self, context: &Context, command: ArrangeCommand) {
        use ArrangeCommand::*;

        let nudge = if context.input(|input| input.modifiers.shift) { GRID_CELL } else { 1.0 };
        let tab = self.workspace.tab_mut();
        let edit: &dyn Fn(&mut Document) = match command {
            Settle => return self.settle(),
            Repeat => {
                self.workspace.end_gestures();
                self.panels.prompt = Some(Prompt::repeat(&mut self.workspace.tab_mut().document));
                return;
            }
            FlipX if let Some(brush) = tab.tool.brush_mut() => return brush.flip(&mut tab.document, Axis::X),
            FlipY if let Some(brush) = tab.tool.brush_mut() => return brush.flip(&mut tab.document, Axis::Y),
            TurnRight if let Some(brush) = tab.tool.brush_mut() => return brush.turn(&mut tab.document, 1),
            TurnLeft if let Some(brush) = tab.tool.brush_mut() => return brush.turn(&mut tab.document, 3),
            TurnRight if tab.tool.stamp().is_some() => return tab.tool.turn_stamp(&tab.document, 90.0),
            TurnLeft if tab.tool.stamp().is_some() => return tab.tool.turn_stamp(&tab.document, -90.0),
            Drop => &Document::drop_selection,
            TurnRight => &|document| document.turn_selection(document.pivot(), 90.0),
            TurnLeft => &|document| document.turn_selection(document.pivot(), -90.0),
            FlipX => &|document| document.flip_selection(Axis::X),
            FlipY => &|document| document.flip_selection(Axis::Y),
            Group => &Document::group_selection,
            Ungroup => &Document::ungroup_selection,
            Lock => &|document| document.switch_objects(document.selection().clone(), "locked", true),
            Hide => &|document| document.switch_objects(document.selection().clone(), "hidden", true),
            Release => &Document::release_all,
            Forward => &|document| document.restack_selection(Restack::Forward),
            Backward => &|document| document.restack_selection(Restack::Backward),
            ToFront => &|document| document.restack_selection(Restack::ToFront),
            ToBack => &|document| document.restack_selection(Restack::ToBack),
            AlignLeft => &|document| document.align_selection(Axis::X, Side::Start),
            AlignCentres => &|document| document.align_selection(Axis::X, Side::Centre),
            AlignRight => &|document| document.align_selection(Axis::X, Side::End),
            AlignTop => &|document| document.align_selection(Axis::Y, Side::Start),
            AlignMiddles => &|document| document.align_selection(Axis::Y, Side::Centre),
            AlignBottom => &|document| document.align_selection(Axis::Y, Side::End),
            SpreadAcross => &|document| document.distribute_selection(Axis::X),
            SpreadDown => &|document| document.distribute_selection(Axis::Y),
            NudgeLeft => &|document| document.move_selection(Point::NEG_X * nudge),
            NudgeRight => &|document| document.move_selection(Point::X * nudge),
            NudgeUp => &|document| document.move_selection(Point::NEG_Y * nudge),
            NudgeDown => &|document| document.move_selection(Point::Y * nudge),
        };
        tab.edit_unless_held(command.info().name, edit);
    }

    fn settle(&mut self) {
        self.workspace.end_gestures();
        let document = &mut self.workspace.tab_mut().document;
        let before = document.revision();
        match document.edit("Settle", Document::settle) {
            Ok(Settled { lost: 0, .. }) if document.revision() == before => {
                self.workspace.notices.tell("Everything is at rest already.")
            }
            Ok(Settled { lost, toppled }) => {
                let mut words = Vec::new();
                if !toppled.is_empty() {
                    let count = counted(toppled.len(), "object");
                    words.push(format!(
                        "Settling knocked down {count}, now selected. Undo puts everything back."
                    ));
                    document.select(toppled);
                }
                if lost > 0 {
                    let count = counted(lost, "object");
                    words.push(format!("{count} would leave the bounds, and stayed in place."));
                }
                if !words.is_empty() {
                    self.workspace.notices.warn(words.join(" "));
                }
            }
            Err(errors) => self.report_errors("settled", &errors),
        }
    }
}
