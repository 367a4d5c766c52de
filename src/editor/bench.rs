//! The whole editor with no window, for timing its frames.

use std::path::Path;
use std::time::Duration;

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, ViewportId, vec2};

use super::commands::{Command, Commands};
use super::preferences::Preferences;
use super::state::{Editor, Environment};
use crate::project::Opening;
use crate::runtime::geometry::point;
use crate::storage::{Storage, UserFolders};
use crate::ui::Camera;

/// An editor of 1600 × 1000 points. Each call that takes `&mut self` runs one frame, tessellation included.
pub struct HeadlessEditor {
    context: Context,
    editor: Editor,
    seconds: f64,
    repaints_after: Duration,
}

impl HeadlessEditor {
    /// Keeps its settings and recovery copies in `scratch`.
    pub fn open(level: &Path, scratch: &Path) -> anyhow::Result<Self> {
        let context = Context::default();
        let environment = Environment::quiet(
            UserFolders::within(Storage::disk(), scratch.to_owned()),
            crate::analysis::DEFAULT_PLAYERS,
        );
        let preferences = Preferences { has_seen_tip: true, ..Preferences::default() };
        let editor =
            Editor::new(&context, Opening::of(Storage::disk(), Some(level), None)?, preferences, environment);
        Ok(Self { context, editor, seconds: 0.0, repaints_after: Duration::ZERO })
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.seconds += 1.0 / 60.0;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 1000.0)));
        let input = RawInput { screen_rect, events, time: Some(self.seconds), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| self.editor.frame_ui(ui));
        output.textures_delta.clear();
        self.repaints_after =
            output.viewport_output.get(&ViewportId::ROOT).map_or(Duration::MAX, |root| root.repaint_delay);
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
    }

    /// Shows Levels, and runs frames until each has a verdict, and if `is_sharp`, its last.
    pub fn wait_for_levels(&mut self, is_sharp: bool) {
        self.editor.workspace.is_browsing = true;
        loop {
            self.frame(Vec::new());
            let open = self.editor.workspace.project();
            if open.analysis.verdicts.len() == open.cards().len() && !(is_sharp && open.analysis.is_running())
            {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Runs frames until the background analysis is done, and returns whether it then asks for no more.
    pub fn settle(&mut self) -> bool {
        for _ in 0..90 {
            self.frame(Vec::new());
            while self.editor.workspace.tab().analysis.is_running() {
                std::thread::sleep(Duration::from_millis(50));
                self.frame(Vec::new());
            }
        }
        self.repaints_after == Duration::MAX
    }

    fn on_screen(&self, x: f64, y: f64) -> Pos2 {
        let viewport = self.editor.workspace.tab().viewport;
        viewport.map_or(Pos2::ZERO, |viewport| viewport.screen_from_level(point(x, y)))
    }

    /// Centres the canvas on a point of the level. With no `zoom` it keeps its own.
    pub fn look_at(&mut self, x: f64, y: f64, zoom: Option<f64>) {
        if let Some(viewport) = &mut self.editor.workspace.tab_mut().viewport {
            viewport.camera = Camera { centre: point(x, y), zoom: zoom.unwrap_or(viewport.camera.zoom) };
        }
        self.frame(Vec::new());
    }

    /// Moves the pointer to a point of the level.
    pub fn move_to(&mut self, x: f64, y: f64) {
        self.frame(vec![Event::PointerMoved(self.on_screen(x, y))]);
    }

    /// Presses the button there, or lets it go.
    pub fn button(&mut self, x: f64, y: f64, pressed: bool) {
        let pos = self.on_screen(x, y);
        let button =
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        self.frame(vec![Event::PointerMoved(pos), button]);
    }

    /// Runs the command of this name.
    ///
    /// # Panics
    /// If there is none that can be run now.
    pub fn run(&mut self, name: &str) {
        let mut commands = Commands::new(self.editor.command_state());
        for command in Command::all().filter(|command| command.info().name == name) {
            commands.send(command);
        }
        assert!(!commands.queue.is_empty(), "cannot run {name}");
        self.editor.run_all(&self.context, commands);
        self.frame(Vec::new());
    }

    /// Selects the level's first objects.
    pub fn select(&mut self, count: usize) {
        let document = &mut self.editor.workspace.tab_mut().document;
        document.select(document.level().objects().take(count).map(|(id, _)| id).collect::<Vec<_>>());
        self.frame(Vec::new());
    }

    /// How many steps can be undone, to tell that a gesture did something.
    pub fn steps_done(&self) -> usize {
        self.editor.workspace.tab().document.history().done()
    }
}
