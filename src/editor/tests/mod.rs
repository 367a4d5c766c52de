//! Designers' stories, told to the real editor through its own input.

mod art;
mod commands;
mod dialogs;
mod difficulty;
mod disk;
mod files;
mod finding;
mod frozen;
mod games;
mod inspector;
mod instruments;
mod look;
mod memory;
mod monkey;
mod playtests;
mod prefabs;
mod project_file;
mod rules;
mod story;
mod typing;
mod undo;
mod verdicts;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable as _;
use egui_kittest::{Harness, Node};

use super::preferences::Preferences;
use super::state::{Editor, Environment};
use super::workspace::{OpenProject, Tab};
use crate::document::Document;
use crate::project::Opening;
use crate::runtime::game::{Game, Outcome};
use crate::runtime::geometry::point;
use crate::storage::{Storage, UserFolders};
use crate::testing::HUT;
use crate::ui::Viewport;

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

struct TestEditor {
    harness: Harness<'static, Editor>,
    storage: Storage,
    /// It holds the project and the user's folders.
    folder: Rc<dyn AsRef<Path>>,
}

impl TestEditor {
    /// In a project whose one level, `levels/a.txt`, is `text`.
    fn with(text: &str) -> Self {
        Self::with_files(&[("levels/a.txt", text)])
    }

    /// As [`Self::with`], and with `prefabs` as `prefabs/own.ron`.
    fn with_prefabs(text: &str, prefabs: &str) -> Self {
        Self::with_files(&[("levels/a.txt", text), ("prefabs/own.ron", prefabs)])
    }

    fn with_files(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in files {
            write(&folder.path().join("project").join(path), text);
        }
        Self::start(Storage::disk().clone(), Rc::new(folder))
    }

    /// Another editor of the same user, on the same project.
    fn another(&self) -> Self {
        Self::start(self.storage.clone(), self.folder.clone())
    }

    fn start(storage: Storage, folder: Rc<dyn AsRef<Path>>) -> Self {
        let folders = UserFolders::within(&storage, (*folder).as_ref().join("user"));
        let preferences =
            Preferences { has_seen_tip: true, solves_only_when_asked: true, ..Preferences::load(&folders) };
        let opening = Opening::of(&storage, Some(&(*folder).as_ref().join("project")), None).unwrap();
        let builder = Harness::builder().with_size(vec2(1280.0, 720.0)).with_step_dt(1.0 / 60.0);
        let environment = Environment::quiet(folders, 24);
        let harness = builder
            .build_eframe(|creation| Editor::new(&creation.egui_ctx, opening, preferences, environment));
        let mut editor = Self { harness, storage, folder };
        editor.frames(3);
        editor
    }

    fn beside_project(&self, relative: &str) -> PathBuf {
        (*self.folder).as_ref().join(relative)
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.beside_project("project").join(relative)
    }

    fn stored(&self, relative: &str) -> String {
        String::from_utf8(self.storage.read_limited(&self.path(relative)).unwrap()).unwrap()
    }

    fn app(&self) -> &Editor {
        self.harness.state()
    }

    fn app_mut(&mut self) -> &mut Editor {
        self.harness.state_mut()
    }

    fn tab(&self) -> &Tab {
        self.app().workspace.tab()
    }

    fn project(&self) -> &OpenProject {
        self.app().workspace.project()
    }

    fn document(&self) -> &Document {
        &self.tab().document
    }

    fn text(&self) -> String {
        self.document().level().to_text()
    }

    fn game(&self) -> &Game {
        self.app().play.as_ref().unwrap().session.game()
    }

    fn viewport(&self) -> Viewport {
        self.app().play.as_ref().map_or(self.tab().viewport, |play| play.session.viewport).unwrap()
    }

    fn notice(&self) -> String {
        self.app().workspace.notices.newest().map(|notice| notice.text.clone()).unwrap_or_default()
    }

    fn is_unsaved(&self) -> bool {
        self.document().is_modified()
    }

    fn frames(&mut self, count: usize) -> &mut Self {
        self.harness.run_steps(count);
        self
    }

    /// Runs frames until another thread has made `is_done` true. The limit only ends a hang.
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let started = Instant::now();
        while !is_done(self) {
            assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
            std::thread::sleep(Duration::from_millis(2));
            self.frames(1);
        }
        self.frames(2)
    }

    fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|editor| editor.shows(text))
    }

    fn wait_for_notice(&mut self, text: &str) -> &mut Self {
        self.wait_until(|editor| editor.notice().contains(text))
    }

    fn wait_for_verdicts(&mut self) -> &mut Self {
        self.frames(2).wait_until(|editor| !editor.tab().analysis.is_running())
    }

    /// Speeds the game up, and waits for this end.
    fn run_to(&mut self, outcome: Outcome) -> &mut Self {
        self.chord(CTRL, Key::ArrowUp).chord(CTRL, Key::ArrowUp);
        self.wait_until(|editor| editor.game().outcome() == outcome)
    }

    fn event(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.frames(2)
    }

    fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.harness.get_all_by_label(label).last().unwrap()
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.node(label).click();
        self.frames(3)
    }

    fn right_click(&mut self, label: &str) -> &mut Self {
        self.node(label).click_secondary();
        self.frames(3)
    }

    fn hover(&mut self, label: &str) -> &mut Self {
        self.node(label).hover();
        self.frames(2)
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.frames(3)
    }

    fn type_text(&mut self, text: &str) -> &mut Self {
        self.event(Event::Text(text.into()))
    }

    fn enter(&mut self, text: &str) -> &mut Self {
        self.type_text(text).key(Key::Enter)
    }

    fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.click(label).enter(text)
    }

    /// Through the command palette.
    fn command(&mut self, name: &str) -> &mut Self {
        self.chord(CTRL_SHIFT, Key::P).enter(name)
    }

    fn screen(&self, x: f64, y: f64) -> Pos2 {
        self.viewport().screen_from_level(point(x, y))
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) -> &mut Self {
        self.event(Event::PointerMoved(pos)).event(button_event(pos, button, pressed))
    }

    fn move_to(&mut self, x: f64, y: f64) -> &mut Self {
        self.event(Event::PointerMoved(self.screen(x, y)))
    }

    fn press_at(&mut self, x: f64, y: f64) -> &mut Self {
        self.button(self.screen(x, y), PointerButton::Primary, true)
    }

    fn release_at(&mut self, x: f64, y: f64) -> &mut Self {
        self.button(self.screen(x, y), PointerButton::Primary, false)
    }

    fn click_at(&mut self, x: f64, y: f64) -> &mut Self {
        self.press_at(x, y).release_at(x, y)
    }

    fn drag(&mut self, from: Pos2, to: Pos2, button: PointerButton) -> &mut Self {
        self.button(from, button, true)
            .event(Event::PointerMoved(from.lerp(to, 0.5)))
            .button(to, button, false)
    }

    fn drag_label(&mut self, label: &str, to: Pos2) -> &mut Self {
        self.drag(self.node(label).rect().center(), to, PointerButton::Primary)
    }

    /// Pulls the bird as a hand would, for this shot.
    fn shoot(&mut self, angle: f64, power: f64) -> &mut Self {
        let pull = self.game().settings().sling - 90.0 * power * crate::runtime::geometry::direction(-angle);
        self.frames(40).press_at(220.0, 520.0).release_at(pull.x, pull.y)
    }
}

fn button_event(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

fn write(path: &Path, text: &str) {
    Storage::disk().write_with_folders(path, text.as_bytes()).unwrap();
}
