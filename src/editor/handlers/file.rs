//! Opening, saving and exporting, with the dialogs that they need.

use std::path::Path;

use crate::editor::commands::FileCommand;
use crate::editor::dialogs::{ChosenPath, Purpose};
use crate::editor::state::{BrowserRequest, Editor};
use crate::editor::workspace::{NoticeAction, PlayOptions, TabId, Tone, Topic};
use crate::playback::Replay;
use crate::project::{Format, LevelSource, Opening, is_playtest, is_replay, level_of_replay, read_replay};
use crate::runtime::level::QuickFix;
use crate::storage::FileError;

impl Editor {
    pub(super) fn run_file_command(&mut self, command: FileCommand) {
        self.workspace.end_gestures();
        let id = self.workspace.tab().id;
        match command {
            FileCommand::New => self.workspace.new_level("slingshot"),
            FileCommand::NewShoot => self.workspace.new_level("shoot"),
            FileCommand::NewPlace => self.workspace.new_level("place"),
            FileCommand::NewTap => self.workspace.new_level("tap"),
            FileCommand::NewCut => self.workspace.new_level("cut"),
            FileCommand::NewHockey => self.workspace.new_level("hockey"),
            FileCommand::NewChase => self.workspace.new_level("chase"),
            FileCommand::NewRunner => self.workspace.new_level("runner"),
            FileCommand::NewLike => self.workspace.new_level_like_this(),
            FileCommand::Open => self.ask_path(Purpose::Open),
            FileCommand::NewProject => self.ask_path(Purpose::NewProject),
            FileCommand::OpenProject => self.ask_path(Purpose::OpenProject),
            FileCommand::Projects => self.browser_requests.push(BrowserRequest::Projects),
            FileCommand::DownloadProject => self.browser_requests.push(BrowserRequest::DownloadProject),
            FileCommand::CopyLink => self.browser_requests.push(BrowserRequest::CopyLink),
            FileCommand::ImportPictures => self.ask_path(Purpose::ImportPictures),
            FileCommand::ImportResults => self.ask_path(Purpose::ImportResults),
            // The form comes first, since a system's dialog has no room for its tick.
            FileCommand::ExportWeb => self.ask_typed_path(Purpose::ExportWeb { tab: id, is_playtest: false }),
            FileCommand::OpenPath => self.ask_typed_path(Purpose::Open),
            FileCommand::Restore => self.apply(NoticeAction::Restore),
            FileCommand::Levels => {
                self.workspace.is_browsing ^= !std::mem::take(&mut self.panels.look.is_shown);
                self.workspace.notices.withdraw(Topic::Tip);
            }
            FileCommand::Look => {
                self.workspace.end_gestures();
                (self.workspace.is_browsing, self.panels.look.is_shown) = (true, true);
            }
            FileCommand::Save if self.is_in_browser() => {
                self.save(id);
                let text = "Every edit is saved as you make it, in this browser. A download is yours to keep anywhere.";
                self.workspace.notices.post(
                    Topic::Transient,
                    Tone::Tip,
                    text,
                    &[NoticeAction::DownloadProject],
                );
            }
            FileCommand::Save => self.save(id),
            FileCommand::SaveAs => self.ask_path(Purpose::SaveAs(id)),
            FileCommand::SaveByPath => self.ask_typed_path(Purpose::SaveAs(id)),
            FileCommand::ExportXml => self.ask_path(Purpose::Export(id, Format::ScienceBirds)),
            FileCommand::ExportJson => self.ask_path(Purpose::Export(id, Format::Json)),
            FileCommand::ExportPicture => self.ask_path(Purpose::Export(id, Format::Picture)),
            FileCommand::ExportProject => self.ask_path(Purpose::ExportProject(id)),
            FileCommand::Close => self.close_tab(id),
            FileCommand::NextTab => self.workspace.activate_next(),
            FileCommand::Quit => self.quit(),
        }
    }

    pub(super) fn apply(&mut self, action: NoticeAction) {
        match action {
            NoticeAction::Restore | NoticeAction::DiscardRecovered => match &mut self.recovery {
                Some(recovery) if action == NoticeAction::Restore => recovery.restore(&mut self.workspace),
                Some(recovery) => recovery.discard_offered(&mut self.workspace.notices),
                None => {}
            },
            NoticeAction::DownloadProject => self.browser_requests.push(BrowserRequest::DownloadProject),
            NoticeAction::ExportWeb => {
                self.stop_playing();
                self.workspace.notices.withdraw(Topic::Transient);
                self.run_file_command(FileCommand::ExportWeb);
            }
            NoticeAction::Update => self.browser_requests.push(BrowserRequest::Update),
            NoticeAction::Reload(id) => self.workspace.reload(id, None),
            NoticeAction::Overwrite(id) => self.overwrite(id),
            NoticeAction::SaveAgain(id) => self.save(id),
            NoticeAction::TypePath => {
                self.workspace.notices.withdraw(Topic::Transient);
                self.dialogs.ask_again_by_typing(&self.workspace);
            }
            NoticeAction::Reimport(id, fork) => self.workspace.reimport(id, fork),
            NoticeAction::Renumber(id) => {
                self.workspace.notices.withdraw(Topic::Tiles(id));
                self.workspace.activate(id);
                self.workspace.tab_mut().document.fix(QuickFix::Renumber, None);
            }
            NoticeAction::SaveAs(id) => self.ask_path(Purpose::SaveAs(id)),
        }
    }

    fn ask_typed_path(&mut self, purpose: Purpose) {
        self.dialogs.ask_typed_path(purpose, &self.workspace);
    }

    pub(super) fn ask_path(&mut self, purpose: Purpose) {
        match purpose {
            Purpose::SaveAs(id) if self.is_in_browser() => self.workspace.save_at_home(id),
            // A map comes with its tilesets and their pictures, and a project as a zip.
            Purpose::Open if self.is_in_browser() => {
                let all = [
                    purpose.extensions(),
                    Purpose::ImportPictures.extensions(),
                    &["tsx", "tsj", "tx", "tj", "zip", "wav", "ogg", "mp3", "flac"],
                ];
                self.browser_requests.push(BrowserRequest::Pick(all.concat()));
            }
            _ if purpose.reads() && self.is_in_browser() => {
                self.browser_requests.push(BrowserRequest::Pick(purpose.extensions().into()))
            }
            _ => self.dialogs.ask_path(purpose, &self.workspace),
        }
    }

    /// Does what a path was asked for, once it is chosen.
    pub(in crate::editor) fn use_chosen_path(&mut self) {
        let Some(chosen) = self.dialogs.take_path(&mut self.workspace) else { return };
        let download = self.is_in_browser().then(|| BrowserRequest::Download(chosen.path.clone()));
        let result = self.use_path(chosen);
        self.browser_requests.extend(download.filter(|_| result.is_ok()));
        self.dialogs.finish_path(result);
    }

    fn use_path(&mut self, ChosenPath { purpose, path, others, force }: ChosenPath) -> anyhow::Result<()> {
        match purpose {
            Purpose::NewProject => self.start_project(&path)?,
            Purpose::ImportPictures | Purpose::ImportResults if !self.workspace.storage.exists(&path) => {
                anyhow::bail!("There is nothing at {}.", path.display());
            }
            Purpose::ImportPictures => self.offer_import(&[vec![path], others].concat()),
            Purpose::ImportResults => self.import_results(&[vec![path], others].concat()),
            Purpose::Open | Purpose::OpenProject => self.try_open(&path)?,
            Purpose::SaveAs(id) => self.save_to(id, &path)?,
            Purpose::SaveReplay(id, replay) => self.workspace.save_replay(id, *replay, &path)?,
            Purpose::Export(id, format) => self.workspace.export_level(id, format, &path, force)?,
            Purpose::ExportProject(id) => self.workspace.export_project(id, &path, force)?,
            Purpose::ExportWeb { tab, is_playtest } => {
                self.workspace.export_for_web(tab, is_playtest, &path, force)?
            }
        }
        Ok(())
    }

    pub(in crate::editor) fn open(&mut self, path: &Path) {
        self.try_open(path).unwrap_or_else(|error| self.workspace.notices.error(error));
    }

    pub(super) fn open_level(&mut self, source: LevelSource) {
        match Opening::of_source(&self.workspace.storage, source) {
            Ok(opening) => self.open_first_of(opening),
            Err(error) => self.workspace.notices.error(error),
        }
    }

    pub(super) fn try_open(&mut self, path: &Path) -> Result<(), FileError> {
        let storage = &self.workspace.storage;
        if is_playtest(storage, path) {
            self.import_results(&[path.into()]);
            return Ok(());
        }
        match is_replay(path).then(|| read_replay(storage, path)).transpose()? {
            // A replay whose level is gone, or never had a file, is played on the level that is open.
            Some(replay) if level_of_replay(storage, path, &replay).is_none() => self.play_replay(&replay),
            _ => self.open_first_of(Opening::of(storage, Some(path), None)?),
        }
        Ok(())
    }

    pub(in crate::editor) fn open_first_of(&mut self, mut opening: Opening) {
        let replay = opening.replay.take();
        if let Some((source, ..)) = opening.first.as_ref().filter(|(source, ..)| source.file().is_some()) {
            self.preferences.remember(source.location().path);
        }
        self.workspace.open_first_of(opening);
        if let Some(replay) = replay {
            self.play_replay(&replay);
        }
    }

    fn play_replay(&mut self, replay: &Replay) {
        let document = &self.workspace.tab().document;
        if let Some(staleness) = replay.staleness(document.level(), document.catalog()) {
            self.workspace.notices.warn(format!("Note that {staleness}."));
        }
        self.start_playing(PlayOptions { rules: replay.rules(), script: Some(replay.script()) });
    }

    /// Saves to the tab's own file, unless that has changed since it was read.
    pub(super) fn save(&mut self, id: TabId) {
        match self.workspace.tab_with(id).and_then(|tab| tab.file.as_ref()) {
            None => self.ask_path(Purpose::SaveAs(id)),
            Some(file) if file.changed_outside(&self.workspace.storage) => self.workspace.report_conflict(id),
            Some(_) => self.overwrite(id),
        }
    }

    fn overwrite(&mut self, id: TabId) {
        let Some(path) = self.workspace.tab_with(id).and_then(|tab| tab.path()).map(Path::to_owned) else {
            return;
        };
        if let Err(cause) = self.save_to(id, &path) {
            let text = format!("{cause}. Your changes are still here.");
            self.workspace.notices.post(Topic::File(id), Tone::Error, text, &[NoticeAction::SaveAs(id)]);
        }
    }

    fn save_to(&mut self, id: TabId, path: &Path) -> anyhow::Result<()> {
        self.workspace.save_to(id, path).map(|saved| self.preferences.remember(saved))
    }
}
