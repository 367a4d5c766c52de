//! What can be laid over the level, in editing and in Play alike.

use egui::{Align2, Color32, Rect, Sense, Ui, Vec2, vec2};
use lucide_icons::Icon;
use serde::{Deserialize, Serialize};

use super::{Marks, color32};
use crate::editor::commands::{Command, Commands, OVERLAY_MENU};
use crate::editor::theme::DARK;
use crate::editor::widgets::{pill, popover};
use crate::runtime::game::World;
use crate::runtime::geometry::Point;
use crate::scene::{DebugView, DrawList, PoseOf, viridis};

const STEPS_PER_DOT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overlays {
    pub trail: bool,
    pub fan: bool,
    pub untouched: bool,
    #[serde(skip)]
    pub load: bool,
    #[serde(skip)]
    pub debug: bool,
    parts: DebugView,
}

impl Default for Overlays {
    fn default() -> Self {
        Self {
            trail: true,
            fan: false,
            untouched: false,
            load: false,
            debug: false,
            parts: DebugView::default(),
        }
    }
}

impl Overlays {
    /// What `command` switches, if it is one of these.
    fn switch(&mut self, command: Command) -> Option<&mut bool> {
        Some(match command {
            Command::Trail => &mut self.trail,
            Command::Fan => &mut self.fan,
            Command::Untouched => &mut self.untouched,
            Command::Load => &mut self.load,
            Command::DebugView => &mut self.debug,
            Command::DebugShapes => &mut self.parts.shapes,
            Command::DebugSleep => &mut self.parts.sleep,
            Command::DebugContacts => &mut self.parts.contacts,
            Command::DebugVelocities => &mut self.parts.velocities,
            Command::DebugCentres => &mut self.parts.centres,
            Command::DebugBoxes => &mut self.parts.boxes,
            Command::DebugJoints => &mut self.parts.joints,
            Command::DebugSensors => &mut self.parts.sensors,
            Command::DebugArt => &mut self.parts.art,
            _ => return None,
        })
    }

    /// Says whether `command` was one of these. Changing a part of the debug view shows that view.
    pub fn toggle(&mut self, command: Command) -> bool {
        let parts = self.parts;
        let is_ours = self.switch(command).map(|is_on| *is_on ^= true).is_some();
        self.debug |= self.parts != parts;
        is_ours
    }

    pub fn switches(mut self) -> impl Iterator<Item = (Command, bool)> {
        Command::ALL.iter().filter_map(move |&command| Some((command, *self.switch(command)?)))
    }

    /// Adds the load and debug views to `list`, and their legend at the bottom of `canvas`.
    pub fn draw(self, ui: &Ui, canvas: Rect, list: &mut DrawList, world: &World, pose_of: PoseOf<'_>) {
        if self.debug {
            self.parts.draw(list, world, pose_of);
        }
        let greatest_load = self.load.then(|| list.loads(world, pose_of));
        if self.debug || self.load {
            pill(ui, "legend", canvas, Align2::CENTER_BOTTOM, |ui| {
                ui.add_space(4.0);
                match greatest_load {
                    Some(greatest) => scale_ui(ui, "Load  0", &format!("{greatest:.0} N")),
                    None => self
                        .parts
                        .legend(world.has_steering())
                        .for_each(|(name, color)| swatch_ui(ui, name, color32(color))),
                }
                ui.add_space(4.0);
            });
        }
    }
}

fn swatch_ui(ui: &mut Ui, name: &str, color: Color32) {
    let (swatch, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
    ui.painter().rect_filled(swatch, 2, color);
    ui.label(name);
    ui.add_space(4.0);
}

/// The viridis scale between two labels.
pub fn scale_ui(ui: &mut Ui, low: &str, high: &str) {
    const BANDS: u8 = 24;
    ui.label(low);
    let (bar, _) = ui.allocate_exact_size(vec2(4.0 * f32::from(BANDS), 10.0), Sense::hover());
    for band in 0..BANDS {
        let color = color32(viridis(f64::from(band) / f64::from(BANDS - 1)));
        ui.painter().rect_filled(bar.with_min_x(bar.left() + 4.0 * f32::from(band)), 0, color);
    }
    ui.label(high);
}

pub fn overlays_ui(ui: &mut Ui, commands: &mut Commands) {
    popover(ui, Icon::Layers2, "Overlays", |ui| commands.menu_ui(ui, OVERLAY_MENU));
}

impl Marks {
    /// A bird's path, a point for each step, as dots that fade towards its end.
    pub fn trail(&self, path: &[Point]) {
        for (index, at) in path.iter().enumerate().step_by(STEPS_PER_DOT) {
            let opacity = 1.0 - 0.7 * index as f32 / path.len() as f32;
            let edge = (1.0, DARK.bars.gamma_multiply(0.5 * opacity));
            self.painter.circle(
                self.viewport.screen_from_level(*at),
                2.0,
                Color32::WHITE.gamma_multiply(opacity),
                edge,
            );
        }
    }
}
