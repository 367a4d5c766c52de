//! The tool's readouts and status bar hints.

use super::{StageHandle, Stamp, State, Target, Tool, TransformHandle};
use crate::document::Document;
use crate::runtime::geometry::normal_degrees;

impl Tool {
    /// The figure to show beside the pointer during a drag.
    pub fn readout(&self, document: &Document) -> Option<String> {
        match &self.state {
            State::DraggingHandle { error, .. } => error.clone(),
            State::Sketching(sketch) => sketch.error().map(str::to_owned),
            State::Tiling(brush) => brush.readout(),
            State::Picking(eyedropper) => eyedropper
                .hovered
                .filter(|_| eyedropper.question.is_none())
                .map(|thing| document.label_of(thing).to_string()),
            State::Turning { degrees, .. } => Some(format!("{:.0}°", normal_degrees(*degrees) + 0.0)),
            State::Scaling { factor, .. } => Some(format!("{:.0}%", factor * 100.0)),
            State::Resizing { original, .. } => {
                let size = document.placement().get(original.id)?.spec.shape.local_bounds().size();
                Some(format!("{:.0} × {:.0}", size.x, size.y))
            }
            _ => self.refusal.as_ref().map(|(_, cause)| cause.clone()),
        }
    }

    /// What the status bar says, with the pointer over `target`. A command's id in braces stands for its key.
    pub fn hint(&self, document: &Document, target: Target) -> String {
        match (&self.state, target) {
            (State::Placing(Stamp { name, .. }), _) => {
                return format!(
                    "Click to place {name}. {{TurnRight}} turns it. Right-click or {{Cancel}} when done."
                );
            }
            (State::Idle, Target::Stage(StageHandle::ViewCorner(_))) => "Drag to resize the player's view.",
            (&State::DraggingStage { handle, .. }, _) | (State::Idle, Target::Stage(handle)) => {
                return format!("Drag to move the {}.", handle.name());
            }
            (State::Sketching(sketch), _) => sketch.hint(),
            (State::Picking(eyedropper), _) => eyedropper.hint(),
            (_, Target::SwitchHandle) => "Drag to what this object is to switch.",
            (&State::DraggingHandle { handle, .. }, _) | (_, Target::PlacedHandle(handle)) => handle.hint(),
            (State::Tiling(brush), _) => brush.hint(),
            (State::Boxing { .. }, _) => "Shift adds to the selection.",
            (State::Moving { .. }, _) => "Shift locks the axis. Ctrl inverts snapping. {Cancel} cancels.",
            (State::Turning { .. }, _) | (_, Target::TransformHandle(TransformHandle::Turn)) => {
                "Drag to turn. Ctrl snaps to 15°."
            }
            (_, Target::TransformHandle(_)) | (State::Scaling { .. }, _)
                if document.selection().len() > 1 =>
            {
                "Drag to scale them all, with their joints. Ctrl snaps to quarters."
            }
            (State::Resizing { .. }, _) | (_, Target::TransformHandle(_)) => {
                "Drag to resize. Ctrl inverts snapping."
            }
            (_, Target::Object(id))
                if document.placement().get(id).and_then(|placed| document.group_of(placed)).is_some() =>
            {
                "Drag to move the group. Double-click to enter it."
            }
            (_, Target::Object(_)) => "Drag to move. Shift-click adds, Alt-click takes the next one down.",
            _ if document.entered_group().is_some() => {
                "Inside a group. Click outside it or press {Cancel} to leave."
            }
            _ => "Pick a piece on the left, or drag a box to select. Scroll pans, Ctrl+scroll zooms.",
        }
        .to_owned()
    }
}
