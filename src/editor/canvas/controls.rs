//! The small controls in the corners of the canvas.

use egui::{Align2, Button, Ui};
use lucide_icons::Icon;

use crate::document::DrawTool;
use crate::editor::commands::ToolCommand::*;
use crate::editor::commands::{ArrangeCommand, Commands, ToolCommand, ViewCommand};
use crate::editor::panels::birds_ui;
use crate::editor::workspace::Tab;
use crate::ui::{Overlays, ScenePainter, Viewport, pill, popover};

const SHAPE_TOOLS: &[ToolCommand] = &[DrawPolygon, DrawSpline, DrawPath];
const JOINT_TOOLS: &[ToolCommand] = &[Hinge, Weld, Rope, Spring, Slider, Chain, Bridge];
const TILE_TOOLS: &[ToolCommand] = &[TileBrush, TileRectangle, TileFill, TileEraser, TileSelect];

pub fn editing_ui(
    ui: &Ui,
    viewport: &Viewport,
    tab: &mut Tab,
    commands: &mut Commands,
    painter: &mut ScenePainter,
    overlays: &mut Overlays,
) {
    let canvas = viewport.screen;
    pill(ui, "tools", canvas, Align2::LEFT_TOP, |ui| {
        commands.icon_ui(ui, ToolCommand::SelectTool);
        for tools in [SHAPE_TOOLS, JOINT_TOOLS] {
            // Only the tool in hand shows its kinds.
            if tools.iter().any(|command| commands.is_on(*command)) {
                ui.separator();
                for command in tools {
                    commands.icon_ui(ui, *command);
                }
                ui.separator();
            } else {
                commands.icon_ui(ui, tools[0]);
            }
        }
        if let Some(sketch) = tab.tool.sketch_mut()
            && matches!(sketch.draw_tool, DrawTool::Polygon | DrawTool::Spline)
        {
            ui.selectable_value(&mut sketch.makes_block, false, "Ground");
            ui.selectable_value(&mut sketch.makes_block, true, "Block");
        }
        if let Some(brush) = tab.tool.brush() {
            ui.separator();
            for command in TILE_TOOLS {
                commands.icon_ui(ui, *command);
            }
            if brush.lays_tiles() || brush.selection.is_some() {
                ui.separator();
                commands.icon_ui(ui, ArrangeCommand::FlipX);
                commands.icon_ui(ui, ArrangeCommand::FlipY);
                commands.icon_ui(ui, ArrangeCommand::TurnRight);
            }
        } else {
            commands.icon_ui(ui, ToolCommand::TileBrush);
        }
        if let Some(stamp) = tab.tool.stamp() {
            ui.label(format!("Placing {} ", stamp.name));
        } else if let Some(group) = tab.document.entered_group() {
            ui.label(format!("Inside {group} "));
        }
    });
    pill(ui, "options", canvas, Align2::RIGHT_TOP, |ui| {
        popover(ui, Icon::Magnet, "Snap", |ui| {
            for command in [ViewCommand::SnapToFaces, ViewCommand::SnapToGuides, ViewCommand::Grid] {
                commands.item_ui(ui, command);
            }
        });
        overlays.popover_ui(ui);
    });
    if tab.document.has_birds() {
        pill(ui, "birds", canvas, Align2::LEFT_BOTTOM, |ui| {
            ui.weak("  Birds");
            birds_ui(ui, &mut tab.document, painter, 6);
        });
    }
    pill(ui, "zoom", canvas, Align2::RIGHT_BOTTOM, |ui| {
        commands.icon_ui(ui, ViewCommand::ZoomOut);
        let percent = viewport.camera.zoom * 100.0;
        let label = format!("{percent:.*}%", usize::from(percent < 1.0));
        commands.button_ui(ui, ViewCommand::ActualSize, Button::new(label).frame_when_inactive(false));
        commands.icon_ui(ui, ViewCommand::ZoomIn);
        commands.icon_ui(ui, ViewCommand::Frame);
    });
}
