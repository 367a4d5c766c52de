use std::path::Path;
use std::sync::Arc;

use crate::document::{DefinitionId, Document, Tool};
use crate::editor::jobs::{LevelAnalysis, LevelPlaytests};
use crate::playback::Script;
use crate::project::{LevelFile, title_of_folder};
use crate::runtime::game::Game;
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::level::{Level, Move, Rule, RuleSetName, StatementId};
use crate::runtime::prefab::Catalog;
use crate::storage::Storage;
use crate::ui::{Camera, Memo, Viewport};

const LEVEL_MARGIN: f32 = 24.0;
const SELECTION_MARGIN: f32 = 56.0;
const CLOSEST_FRAMING: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(pub u64);

/// How to play a level: by default under its own rules, and by hand.
#[derive(Clone, Default)]
pub struct PlayOptions {
    pub rules: Option<RuleSetName>,
    pub script: Option<Script>,
}

/// One open level.
pub struct Tab {
    pub id: TabId,
    /// What it is called while it has no file.
    title: String,
    pub file: Option<LevelFile>,
    /// The XML file or the map that it came from, which Save leaves alone.
    pub(super) imported_from: Option<std::path::PathBuf>,
    pub(super) project: usize,
    pub document: Document,
    pub tool: Tool,
    /// `None` until it is first shown.
    pub viewport: Option<Viewport>,
    /// Where in the level the pointer is, if it is over the canvas.
    pub pointer_at: Option<Point>,
    /// The last right click was for the menu, and not to put a tool down.
    pub opens_menu: bool,
    /// The joint that the menu was last opened on.
    pub clicked_joint: Option<StatementId>,
    /// The rule in the inspector that the pointer is on.
    pub pointed_rule: Option<Rule>,
    /// The same for a range.
    pub pointed_range: Option<StatementId>,
    /// The prefab or material that the inspector shows in place of the selection.
    pub subject: Option<DefinitionId>,
    /// What was done the last time that it was played.
    pub last_play: PlayOptions,
    /// That run, as `@solution` would hold it.
    pub last_moves: Vec<Move>,
    /// The path of the last bird.
    pub trail: Vec<Point>,
    pub analysis: LevelAnalysis,
    pub playtests: LevelPlaytests,
    start: Memo<(u64, u32), Game>,
}

impl Tab {
    pub(super) fn new(
        title: String,
        file: Option<LevelFile>,
        level: Level,
        project: usize,
        catalog: Arc<Catalog>,
    ) -> Self {
        let document = Document::new(level, catalog);
        Self {
            id: TabId(document.revision()),
            title,
            file,
            imported_from: None,
            project,
            document,
            tool: Tool::default(),
            viewport: None,
            pointer_at: None,
            opens_menu: false,
            clicked_joint: None,
            pointed_rule: None,
            pointed_range: None,
            last_moves: Vec::new(),
            subject: None,
            last_play: PlayOptions::default(),
            trail: Vec::new(),
            playtests: LevelPlaytests::default(),
            analysis: LevelAnalysis::default(),
            start: Memo::default(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(LevelFile::path)
    }

    pub fn name(&self) -> String {
        let stem = self.path().and_then(Path::file_stem);
        stem.map_or_else(|| self.title.clone(), |stem| stem.to_string_lossy().into_owned())
    }

    pub fn ask_for_variations(&mut self) {
        self.analysis.variations.asked = Some(title_of_folder(&self.name()));
    }

    pub fn changed_outside(&self, storage: &Storage) -> bool {
        self.file.as_ref().is_some_and(|file| file.changed_outside(storage))
    }

    /// Makes `change` one step. In the middle of a drag nothing else may edit.
    pub fn edit_unless_held(&mut self, label: &str, change: impl FnOnce(&mut Document)) {
        if !self.tool.is_held() {
            self.document.edit(label, change);
        }
    }

    pub fn set_zoom(&mut self, new_zoom: impl FnOnce(f64) -> f64) {
        if let Some(Viewport { camera, .. }) = &mut self.viewport {
            camera.zoom_about(camera.centre, new_zoom(camera.zoom) / camera.zoom);
        }
    }

    /// With a mark while it has unsaved changes.
    pub fn marked_name(&self) -> String {
        self.name() + if self.document.is_modified() { " *" } else { "" }
    }

    /// The view as it was left, on a canvas that is now `screen`.
    pub fn viewport_on(&self, screen: egui::Rect) -> Viewport {
        let fitting = || Camera::fitting(self.view_and_tray(), screen, LEVEL_MARGIN);
        Viewport { screen, camera: self.viewport.map_or_else(fitting, |viewport| viewport.camera) }
    }

    fn view_and_tray(&self) -> Rect {
        self.document.settings().view.union(self.document.tray_frame().unwrap_or(Rect::NOTHING))
    }

    /// Steps back if the selection has gone out of sight, into the tray or out of it.
    pub fn reveal_tray(&mut self) {
        let (area, all) = (self.document.selection_bounds(), self.view_and_tray());
        if let Some(viewport) = &mut self.viewport
            && !(viewport.visible().contains(area.min) && viewport.visible().contains(area.max))
        {
            viewport.camera = Camera::fitting(all, viewport.screen, LEVEL_MARGIN);
        }
    }

    /// Fits the selection in the canvas, or else the whole level.
    pub fn frame(&mut self) {
        let (mut area, mut margin) = (self.document.selection_bounds(), SELECTION_MARGIN);
        if area.is_nothing() {
            let tiles = self.document.tile_layers().iter().map(|tiles| tiles.bounds);
            let objects = self.document.placement().all().map(|placed| placed.bounds);
            area = tiles.chain(objects).fold(self.view_and_tray(), Rect::union);
            margin = LEVEL_MARGIN;
        }
        if let Some(viewport) = &mut self.viewport {
            viewport.camera = Camera::fitting(area, viewport.screen, margin);
            viewport.camera.zoom = viewport.camera.zoom.min(CLOSEST_FRAMING);
        }
    }

    /// Pans to the selection if it is out of sight.
    pub fn reveal_selection(&mut self) {
        let area = self.document.selection_bounds();
        if let Some(viewport) = &mut self.viewport
            && !area.is_nothing()
            && !viewport.visible().intersects(area)
        {
            viewport.camera.centre = area.centre();
        }
    }

    /// The level after `steps` with no input.
    pub fn game_after(&mut self, steps: u32) -> &Game {
        self.start.get((self.document.revision(), steps), || {
            let mut game = Game::despite_errors(self.document.level(), self.document.catalog());
            for _ in 0..steps {
                game.step();
            }
            game
        })
    }
}
