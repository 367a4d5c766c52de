//! Which commands pick which tool.

use super::Command;
use crate::document::{BrushMode, ChainKind, Craft};
use crate::runtime::level::JointKind;

pub const SHAPE_TOOLS: &[(Command, Craft)] = &[
    (Command::DrawPolygon, Craft::Polygon),
    (Command::DrawSpline, Craft::Spline),
    (Command::DrawPath, Craft::Path),
];

pub const JOINT_TOOLS: &[(Command, Craft)] = &[
    (Command::Hinge, Craft::Joint(JointKind::Hinge)),
    (Command::Weld, Craft::Joint(JointKind::Weld)),
    (Command::Rope, Craft::Joint(JointKind::Rope)),
    (Command::Spring, Craft::Joint(JointKind::Spring)),
    (Command::Slider, Craft::Joint(JointKind::Slider)),
    (Command::Chain, Craft::Chain(ChainKind::Chain)),
    (Command::Bridge, Craft::Chain(ChainKind::Bridge)),
];

pub const TILE_TOOLS: &[(Command, BrushMode)] = &[
    (Command::TileBrush, BrushMode::Paint),
    (Command::TileRectangle, BrushMode::Rectangle),
    (Command::TileFill, BrushMode::Fill),
    (Command::TileEraser, BrushMode::Erase),
];

impl Command {
    pub fn brush_mode(self) -> Option<BrushMode> {
        TILE_TOOLS.iter().find(|tool| tool.0 == self).map(|tool| tool.1)
    }

    pub fn craft(self) -> Option<Craft> {
        SHAPE_TOOLS.iter().chain(JOINT_TOOLS).find(|tool| tool.0 == self).map(|tool| tool.1)
    }
}
