//! Picking a tool.

use crate::document::{BrushMode, ChainKind, DrawTool, Tool};
use crate::editor::commands::ToolCommand;
use crate::editor::preferences::SideTab;
use crate::editor::state::Editor;
use crate::runtime::level::JointKind;

#[derive(PartialEq)]
enum Pick {
    Select,
    Draw(DrawTool),
    FinishDrawing,
    Tiles(BrushMode),
}

fn pick_of(command: ToolCommand) -> Pick {
    match command {
        ToolCommand::SelectTool => Pick::Select,
        ToolCommand::DrawPolygon => Pick::Draw(DrawTool::Polygon),
        ToolCommand::DrawSpline => Pick::Draw(DrawTool::Spline),
        ToolCommand::DrawPath => Pick::Draw(DrawTool::Path),
        ToolCommand::FinishDrawing => Pick::FinishDrawing,
        ToolCommand::Hinge => Pick::Draw(DrawTool::Joint(JointKind::Hinge)),
        ToolCommand::Weld => Pick::Draw(DrawTool::Joint(JointKind::Weld)),
        ToolCommand::Rope => Pick::Draw(DrawTool::Joint(JointKind::Rope)),
        ToolCommand::Spring => Pick::Draw(DrawTool::Joint(JointKind::Spring)),
        ToolCommand::Slider => Pick::Draw(DrawTool::Joint(JointKind::Slider)),
        ToolCommand::Chain => Pick::Draw(DrawTool::Chain(ChainKind::Chain)),
        ToolCommand::Bridge => Pick::Draw(DrawTool::Chain(ChainKind::Bridge)),
        ToolCommand::TileBrush => Pick::Tiles(BrushMode::Paint),
        ToolCommand::TileRectangle => Pick::Tiles(BrushMode::Rectangle),
        ToolCommand::TileFill => Pick::Tiles(BrushMode::Fill),
        ToolCommand::TileSelect => Pick::Tiles(BrushMode::Select),
        ToolCommand::TileEraser => Pick::Tiles(BrushMode::Erase),
    }
}

/// The command that picks the drawing or tile tool in hand.
pub fn command_of_tool(tool: &Tool) -> Option<ToolCommand> {
    let drawing = tool.sketch().map(|sketch| Pick::Draw(sketch.draw_tool));
    let pick = drawing.or(tool.brush().map(|brush| Pick::Tiles(brush.mode)))?;
    ToolCommand::ALL.iter().copied().find(|command| pick_of(*command) == pick)
}

impl Editor {
    pub(super) fn run_tool_command(&mut self, command: ToolCommand) {
        let tab = self.workspace.tab_mut();
        match pick_of(command) {
            Pick::Select => tab.tool.put_down(&mut tab.document),
            Pick::Draw(draw_tool) => tab.tool.start_sketching(&mut tab.document, draw_tool),
            Pick::FinishDrawing => tab.tool.finish_sketch(&mut tab.document),
            Pick::Tiles(mode) => {
                tab.tool.start_tiling(&mut tab.document, mode);
                self.preferences.side_tab = SideTab::Add;
            }
        }
    }
}
