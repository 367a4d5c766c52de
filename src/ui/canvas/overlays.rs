//! What can be laid over the level, in editing and in Play alike.

use egui::{Color32, Id, Pos2, Sense, Ui, Vec2, vec2};
use lucide_icons::Icon;
use serde::{Deserialize, Serialize};

use super::{Marks, color32};
use crate::runtime::game::World;
use crate::runtime::geometry::Point;
use crate::scene::{DebugView, DrawList, PoseOf, viridis};
use crate::ui::theme::DARK;
use crate::ui::{commands, popover, space_as_menu};

commands! {
    OverlayCommand {
        Trail "Last shot's trail" Ellipsis [] "Show the path of the last shot";
        Fan "Shot fan" Radar [] "While editing, draw the heat map of first shots at the slingshot";
        Untouched "Untouched objects" CircleOff [] "While editing, darken the objects that no move on the map disturbs";
        Switches "Switches" Zap [] "While editing, draw every switch as an arrow";
        Load "Load" Weight [key F3] "Colour each block by the force that it carries";
        DebugView "Debug view" Bug [key F1] "Show the shapes and the sleep that the physics sees";
        DebugShapes "Shapes" Shapes [] "In the debug view, the colliders";
        DebugSleep "Sleep state" Moon [] "In the debug view, sleeping bodies in blue and with a z";
        DebugContacts "Contacts and normals" Crosshair [] "In the debug view, where bodies press on each other";
        DebugVelocities "Velocities" MoveUpRight [] "In the debug view, an arrow to where each body will be in 0.15 s";
        DebugCentres "Centres of mass" Crosshair [] "In the debug view, a cross on each dynamic body";
        DebugBoxes "Bounding boxes" Scan [] "In the debug view, the upright box around each body";
        DebugJoints "Joints" Link [] "In the debug view, each joint's anchors";
        DebugSensors "Sensors" Radar [] "In the debug view, the areas that do not collide";
        DebugArt "Over the art" Image [] "Keep the dimmed art under the debug view";
    }
}

/// On screen.
const LEAST_DASH_GAP: f32 = 13.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overlays {
    pub trail: bool,
    pub fan: bool,
    pub untouched: bool,
    pub switches: bool,
    #[serde(skip)]
    pub load: bool,
    #[serde(skip)]
    pub debug: bool,
    parts: DebugView,
}

impl Default for Overlays {
    fn default() -> Self {
        let parts = DebugView::default();
        Self { trail: true, fan: false, untouched: false, switches: false, load: false, debug: false, parts }
    }
}

impl Overlays {
    fn switch(&mut self, command: OverlayCommand) -> &mut bool {
        match command {
            OverlayCommand::Trail => &mut self.trail,
            OverlayCommand::Fan => &mut self.fan,
            OverlayCommand::Untouched => &mut self.untouched,
            OverlayCommand::Switches => &mut self.switches,
            OverlayCommand::Load => &mut self.load,
            OverlayCommand::DebugView => &mut self.debug,
            OverlayCommand::DebugShapes => &mut self.parts.shapes,
            OverlayCommand::DebugSleep => &mut self.parts.sleep,
            OverlayCommand::DebugContacts => &mut self.parts.contacts,
            OverlayCommand::DebugVelocities => &mut self.parts.velocities,
            OverlayCommand::DebugCentres => &mut self.parts.centres,
            OverlayCommand::DebugBoxes => &mut self.parts.boxes,
            OverlayCommand::DebugJoints => &mut self.parts.joints,
            OverlayCommand::DebugSensors => &mut self.parts.sensors,
            OverlayCommand::DebugArt => &mut self.parts.art,
        }
    }

    /// Changing a part of the debug view shows that view.
    pub fn toggle(&mut self, command: OverlayCommand) {
        let parts = self.parts;
        *self.switch(command) ^= true;
        self.debug |= self.parts != parts;
    }

    pub fn is_on(mut self, command: OverlayCommand) -> bool {
        *self.switch(command)
    }

    /// A switch for each overlay. Returns the one that was clicked.
    pub fn menu_ui(self, ui: &mut Ui) -> Option<OverlayCommand> {
        space_as_menu(ui);
        let mut clicked = None;
        for &command in OverlayCommand::ALL {
            if matches!(command, OverlayCommand::DebugView | OverlayCommand::DebugShapes) {
                ui.separator();
            }
            if command.info().item_ui(ui, true, Some(self.is_on(command))).clicked() {
                clicked = Some(command);
            }
        }
        clicked
    }

    pub fn popover_ui(&mut self, ui: &mut Ui) {
        popover(ui, Icon::Layers2, "Overlays", |ui| {
            if let Some(command) = self.menu_ui(ui) {
                self.toggle(command);
                ui.request_repaint();
            }
        });
    }

    /// Adds the load and debug views to `list`.
    pub fn draw(self, ui: &Ui, list: &mut DrawList, world: &World, pose_of: PoseOf<'_>) {
        if self.debug {
            self.parts.draw(list, world, pose_of);
        }
        let greatest_load = if self.load { list.loads(world, pose_of).round() } else { 0.0 };
        let legend = Legend { greatest_load, has_steering: self.debug && world.has_steering() };
        if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(Id::NULL), legend)) != legend {
            ui.request_repaint();
        }
    }

    /// For the status bar, where it covers nothing of the level.
    pub fn legend_ui(self, ui: &mut Ui) {
        let Legend { greatest_load, has_steering } =
            ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if self.load {
                scale_ui(ui, "Load  0", &format!("{greatest_load} N"));
            } else if self.debug {
                for (name, color) in self.parts.legend(has_steering) {
                    swatch_ui(ui, name, color32(color));
                }
            }
        });
    }
}

/// What the legend needs of the last frame. The status bar is laid out before the canvas.
#[derive(Clone, Copy, Default, PartialEq)]
struct Legend {
    greatest_load: f64,
    has_steering: bool,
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

impl Marks {
    /// A bird's path, a point for each step, as dashes that grow stronger towards its end.
    pub fn trail(&self, path: &[Point]) {
        let points = self.on_screen(path);
        let mut last = Pos2::new(f32::INFINITY, f32::INFINITY);
        for (index, ends) in points.windows(2).enumerate() {
            // The dashes of a rolling bird would run together.
            if ends[0].distance(last) < LEAST_DASH_GAP || ends[0] == ends[1] {
                continue;
            }
            last = ends[0];
            let (way, opacity) =
                ((ends[1] - last).normalized(), 0.45 + 0.55 * index as f32 / path.len() as f32);
            for (length, width, color) in
                [(4.0, 4.0, DARK.bars.gamma_multiply(0.4)), (3.0, 2.0, Color32::WHITE)]
            {
                let dash = [last - way * length, last + way * length];
                self.painter.line_segment(dash, (width, color.gamma_multiply(opacity)));
            }
        }
    }
}
