//! Zooming, snapping, and which panels show.

use crate::editor::commands::ViewCommand;
use crate::editor::panels::Finder;
use crate::editor::preferences::DrawerTab;
use crate::editor::state::Editor;

const ZOOM_STEP: f64 = 1.25;

impl Editor {
    pub(super) fn run_view_command(&mut self, command: ViewCommand) {
        let (tab, preferences) = (self.workspace.tab_mut(), &mut self.preferences);
        match command {
            ViewCommand::ZoomIn => tab.set_zoom(|zoom| zoom * ZOOM_STEP),
            ViewCommand::ZoomOut => tab.set_zoom(|zoom| zoom / ZOOM_STEP),
            ViewCommand::ActualSize => tab.set_zoom(|_| 1.0),
            ViewCommand::Frame => tab.frame(),
            ViewCommand::SnapToFaces => preferences.snap.faces ^= true,
            ViewCommand::SnapToGuides => preferences.snap.guides ^= true,
            ViewCommand::Grid => preferences.snap.grid ^= true,
            ViewCommand::SidePanels => preferences.hide_side_panels ^= true,
            ViewCommand::Problems => preferences.toggle_drawer(DrawerTab::Problems),
            ViewCommand::Shots => preferences.toggle_drawer(DrawerTab::Shots),
            ViewCommand::Playtests => preferences.toggle_drawer(DrawerTab::Playtests),
            ViewCommand::Text => preferences.toggle_drawer(DrawerTab::Text),
            ViewCommand::History => preferences.toggle_drawer(DrawerTab::History),
            ViewCommand::LightTheme => preferences.light_theme ^= true,
            ViewCommand::Finder => self.panels.finder = Some(Finder::commands()),
            ViewCommand::Shortcuts => self.panels.finder = Some(Finder::Shortcuts(Default::default())),
            ViewCommand::Manual => self.panels.manual = self.panels.manual.is_none().then(Default::default),
        }
    }
}
