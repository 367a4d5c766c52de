//! A tab of the browser: which screen it shows, and what it does with the page's events.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::Receiver;

use egui::{Context, Ui};

use super::messages::{FromPage, Page, Risk, StoreFailure, ToPage, Visit};
use super::projects::{LoadedProject, Projects, RETRY_SECONDS};
use super::shared_level::SharedLevel;
use super::start_page::StartPage;
use super::{clipboard, new_projects};
use crate::analysis::{Cache, DEFAULT_PLAYERS};
use crate::editor::commands::{CommandState, Commands, Request};
use crate::editor::preferences::Preferences;
use crate::editor::state::{Editor, Environment};
use crate::editor::workspace::{NoticeAction, Notices, Tone, Topic};
use crate::media::assets::Art;
use crate::player::{Speaker, apply_look};
use crate::project::{GameLook, LevelSource, Opening};
use crate::publish::LinkedLevel;
use crate::storage::{FileError, Mirror, UserFolders};
use crate::ui::theme;

const USER: &str = "/user";

pub enum Screen {
    /// Until the project of a reloaded tab is there.
    Loading,
    Start,
    Editor,
    Shared(Box<SharedLevel>),
}

/// What a project is being loaded for.
pub enum Purpose {
    Open,
    Copy,
    Download,
}

pub struct BrowserApp {
    pub(super) context: Context,
    pub(super) page: Page,
    events: Receiver<FromPage>,
    pub(super) address: String,
    pub(super) projects: Projects,
    pub(super) purposes: HashMap<String, Purpose>,
    settings: Mirror,
    environment: Environment,
    pub(super) screen: Screen,
    pub(super) start_page: StartPage,
    /// Of the open project. It lives on behind the start page.
    pub(super) editor: Option<Editor>,
    /// The failure that the designer has been told of.
    told: Option<StoreFailure>,
    /// The page is to load its new version once everything is kept.
    pub(super) is_updating: bool,
}

impl BrowserApp {
    pub fn new(context: &Context, page: Page, events: Receiver<FromPage>, visit: Visit) -> Self {
        theme::install(context);
        let settings = Mirror::default();
        settings.storage.put_entries(Path::new(USER), visit.settings).unwrap_or_else(FileError::log);
        settings.take_changed();
        // Verdicts are not worth the browser's storage, so they last as long as the tab.
        let cache = Cache::of_build(&Mirror::default().storage, "/verdicts".into(), visit.build);
        let environment = Environment {
            folders: UserFolders::within(&settings.storage, USER.into()),
            cache,
            is_in_browser: true,
            has_system_dialogs: false,
            has_sound: cfg!(web),
            players: visit.players.unwrap_or(DEFAULT_PLAYERS),
        };
        let mut app = Self {
            context: context.clone(),
            projects: Projects::new(page.clone(), visit.projects),
            page,
            events,
            address: visit.address,
            purposes: HashMap::new(),
            settings,
            environment,
            screen: Screen::Start,
            start_page: StartPage::default(),
            editor: None,
            told: None,
            is_updating: false,
        };
        app.show_start_page();
        let resumed = visit.resumed.filter(|id| app.projects.summary_of(id).is_some());
        let begun = match (LinkedLevel::from_fragment(&visit.fragment), resumed) {
            (Some(linked), _) => linked.map_err(Into::into).and_then(|linked| app.play_shared(linked)),
            (None, Some(id)) => {
                app.screen = Screen::Loading;
                app.ask_for(id, Purpose::Open)
            }
            (None, None) if app.projects.listed.is_empty() => {
                new_projects::inviting("my-game").map_err(Into::into).and_then(|loaded| app.open(loaded))
            }
            (None, None) => Ok(()),
        };
        app.report(begun);
        app
    }

    fn play_shared(&mut self, linked: LinkedLevel) -> anyhow::Result<()> {
        let speaker = if self.environment.has_sound { Speaker::open() } else { Speaker::default() };
        let shared = SharedLevel::start(&self.context, linked, speaker)?;
        (self.page)(ToPage::Title { text: format!("{} - Topple", shared.title) });
        self.screen = Screen::Shared(Box::new(shared));
        Ok(())
    }

    /// On the level that was last in view.
    pub(super) fn open(&mut self, loaded: LoadedProject) -> anyhow::Result<()> {
        let (storage, folder) = (loaded.storage().clone(), loaded.folder());
        let mut opening = Opening::of(&storage, Some(&folder), None)?;
        let preferences = Preferences::load(&self.environment.folders);
        let last = preferences
            .recent
            .iter()
            .find(|path| path.starts_with(&folder))
            .map(|path| LevelSource::new(&storage, path));
        if let Some((source, Ok((file, level)))) = last.map(|source| (source.clone(), source.open())) {
            opening.first = Some((source, file, level));
        }
        self.close(Some(loaded));
        self.editor = Some(Editor::new(&self.context, opening, preferences, self.environment.clone()));
        self.screen = Screen::Editor;
        Ok(())
    }

    /// Shows the start page, with no editor behind it. `next` becomes the open project.
    pub(super) fn close(&mut self, next: Option<LoadedProject>) {
        self.show_start_page();
        (self.editor, self.told) = (None, None);
        self.projects.set_open(next);
    }

    pub(super) fn show_start_page(&mut self) {
        self.save_everything();
        // A game has its own look, scale and ways with a click.
        self.context.set_zoom_factor(1.0);
        self.context.options_mut(|options| options.input_options = Default::default());
        apply_look(&self.context, &GameLook::default(), &Art::built_in().into());
        (self.page)(ToPage::Title { text: "Topple".into() });
        let is_light = Preferences::load(&self.environment.folders).light_theme;
        self.context.set_theme(if is_light { egui::Theme::Light } else { egui::Theme::Dark });
        self.screen = Screen::Start;
    }

    /// Also what is half typed.
    pub(super) fn save_everything(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.workspace.end_gestures();
            editor.workspace.save_all_at_home();
        }
    }

    /// Those of the screen that shows.
    pub(super) fn notices(&mut self) -> &mut Notices {
        match (&mut self.editor, &self.screen) {
            (Some(editor), Screen::Editor) => &mut editor.workspace.notices,
            _ => &mut self.start_page.notices,
        }
    }

    pub(super) fn report(&mut self, result: anyhow::Result<()>) {
        if let Err(error) = result {
            if matches!(self.screen, Screen::Loading) {
                self.screen = Screen::Start;
            }
            self.notices().error(error);
        }
        self.context.request_repaint();
    }

    fn take_event(&mut self, event: FromPage) -> anyhow::Result<()> {
        match event {
            FromPage::Listed(listed) => {
                self.projects.listed = listed;
                match self.projects.listing_of_open() {
                    Some((_, Some(listed))) if !listed.is_ours => self.give_up_open("opened"),
                    Some((id, None)) => {
                        self.projects.fork(&id);
                        let text = "The browser has cleared its storage. This project is stored again, but any others are gone. Download it to be safe.";
                        self.warn_of_storage(Topic::StorageRisk, Tone::Warning, text);
                    }
                    _ => {}
                }
            }
            FromPage::Loaded { id, entries } => self.take_loaded(&id, entries)?,
            FromPage::Stored { id, failure } => {
                self.projects.take_answer(&id, failure, self.context.time());
                if failure == Some(StoreFailure::Taken) {
                    let text = "Another tab has opened or deleted this project, so your changes here go on in a copy of it.";
                    self.notices().post(Topic::StorageRisk, Tone::Warning, text, &[]);
                }
            }
            FromPage::Deleted(id) if self.is_open(&id) => self.give_up_open("deleted"),
            FromPage::Deleted(_) => {}
            FromPage::AtRisk(risk) => {
                let text = match risk {
                    Risk::MayBeCleared => {
                        "Your work is kept in this browser as you edit. The browser may clear it, to make room or after a week away, so download the project when you stop."
                    }
                    Risk::NearlyFull => {
                        "This browser's storage is nearly full, and may soon keep no more. Download the project, and delete those that you no longer need."
                    }
                };
                self.warn_of_storage(Topic::StorageRisk, Tone::Warning, text);
            }
            FromPage::Dropped(entries) => self.take_dropped(entries)?,
            FromPage::Pasted(text) => self.take_pasted(&text),
            FromPage::Failed(words) => anyhow::bail!(words),
            FromPage::HasUpdate {} => {
                let text = "A new version of Topple is ready, and your work carries over. It starts at your next visit, unless you want it now.";
                self.notices().post(Topic::Update, Tone::Tip, text, &[NoticeAction::Update]);
            }
        }
        Ok(())
    }

    /// Leaves the project to another tab, unless it has changes. Storing those makes a copy.
    fn give_up_open(&mut self, deed: &str) {
        self.save_everything();
        if self.projects.open.as_mut().is_some_and(LoadedProject::is_kept) {
            self.close(None);
            self.notices().warn(format!("Another tab has {deed} the project that was open here."));
        }
    }

    fn warn_of_storage(&mut self, topic: Topic, tone: Tone, text: &str) {
        let is_editing = matches!(self.screen, Screen::Editor);
        self.notices().post(
            topic,
            tone,
            text,
            if is_editing { &[NoticeAction::DownloadProject] } else { &[] },
        );
    }

    /// Sends every change to the browser. Returns whether it has them all.
    fn keep(&mut self) -> bool {
        if let Some(editor) = &mut self.editor {
            editor.workspace.save_all_at_home();
        }
        let (settings, changed) = (&self.settings.storage, self.settings.take_changed());
        if !changed.is_empty() {
            (self.page)(ToPage::StoreSettings { entries: settings.entries_within(Path::new(USER), changed) });
        }
        let is_kept = self.projects.keep(self.context.time());
        let failure = self.projects.loaded().find_map(LoadedProject::failure);
        if std::mem::replace(&mut self.told, failure) != failure {
            self.tell_of(failure);
        }
        if failure.is_some() {
            self.context.request_repaint_after_secs(RETRY_SECONDS as f32);
            if std::mem::take(&mut self.is_updating) {
                let text = "The new version must wait, since your changes are not stored. Download the project first, and then close this tab.";
                self.warn_of_storage(Topic::Update, Tone::Warning, text);
            }
        } else if is_kept && std::mem::take(&mut self.is_updating) {
            (self.page)(ToPage::Update {});
        }
        is_kept
    }

    fn tell_of(&mut self, failure: Option<StoreFailure>) {
        if let Some(editor) = &mut self.editor {
            editor.is_unkept = failure.is_some();
            editor.workspace.notices.withdraw(Topic::Storage);
        }
        self.start_page.notices.withdraw(Topic::Storage);
        let cause = match failure {
            None => return,
            Some(StoreFailure::Full) => "This browser's storage is full",
            Some(_) => "This browser does not let Topple store anything",
        };
        let text = format!(
            "{cause}, so your changes last only while this tab is open. Download the project to keep them."
        );
        self.warn_of_storage(Topic::Storage, Tone::Error, &text);
        self.context.request_repaint();
    }

    /// The tab is about to close. Returns whether that would lose nothing.
    pub fn can_leave(&mut self) -> bool {
        self.save_everything();
        self.keep()
    }

    pub fn follow_page(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            let taken = self.take_event(event);
            self.report(taken);
        }
        self.keep();
    }

    fn start_page_ui(&mut self, ui: &mut Ui) {
        let mut commands = Commands::new(CommandState::default());
        if let Some(choice) = self.start_page.show(ui, &self.projects, &mut commands) {
            self.start_page.notices.withdraw(Topic::Transient);
            let done = self.take_choice(choice);
            self.report(done);
        }
        self.is_updating |= commands
            .queue
            .iter()
            .any(|request| matches!(request, Request::NoticeAction(NoticeAction::Update)));
    }
}

impl eframe::App for BrowserApp {
    /// This runs also while the tab is hidden.
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        if let Screen::Shared(shared) = &mut self.screen {
            shared.player.logic(context, frame);
        }
        self.follow_page();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        match (&mut self.screen, &mut self.editor) {
            (Screen::Loading, _) => _ = egui::CentralPanel::default().show(ui, |_| {}),
            (Screen::Shared(shared), _) => {
                if shared.show(ui) {
                    let remixed = self.remix();
                    self.report(remixed);
                }
            }
            (Screen::Editor, Some(editor)) => {
                editor.frame_ui(ui);
                for request in std::mem::take(&mut editor.browser_requests) {
                    let done = self.run_request(request);
                    self.report(done);
                }
            }
            _ => self.start_page_ui(ui),
        }
        self.keep();
    }

    #[cfg(web)]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn raw_input_hook(&mut self, _: &Context, input: &mut egui::RawInput) {
        if let (Some(is_in_place), Some(editor)) = (clipboard::drop_clipboard_keys(input), &mut self.editor) {
            editor.pastes_in_place_until = if is_in_place { u64::MAX } else { 0 };
        }
    }

    fn output_hook(&mut self, _: &Context, output: &mut egui::FullOutput) {
        clipboard::pass_on(output, &self.page);
    }
}
