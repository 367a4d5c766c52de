//! A project's play-test: taking results in, and what is done with them.

use std::path::{Path, PathBuf};

use egui::Context;

use super::import_export::first_lines;
use super::{Tone, Topic, Workspace};
use crate::analysis::{Population, can_be_analysed};
use crate::playtests::{Fit, Received, receive};
use crate::project::{GameId, ProjectEdit};
use crate::runtime::game::Game;
use crate::runtime::syntax::counted;
use crate::storage::FileError;

impl Workspace {
    /// Into the active project. Returns whether it has any of them now.
    pub fn import_results(&mut self, paths: &[PathBuf]) -> bool {
        let storage = self.storage.clone();
        self.keep_results(|game, keep| {
            for path in paths {
                receive(&storage, path, game, &mut *keep);
            }
        })
    }

    /// As [`Self::import_results`], for those that a tester has sent as text.
    pub fn paste_results(&mut self, text: &str) -> bool {
        self.keep_results(|game, keep| keep(Received::of("The clipboard".into(), text.into(), game)))
    }

    fn keep_results(
        &mut self,
        read: impl FnOnce(&GameId, &mut dyn FnMut(Result<Received, FileError>)),
    ) -> bool {
        let open = self.project();
        let Some(root) = open.project.root() else {
            self.notices.error("Results are kept in a project. Open the one that the game was made from, and then import them.");
            return false;
        };
        let (mut files, mut attempts, mut known, mut errors) = (0, 0, 0, Vec::new());
        read(&open.campaign().id, &mut |received| match received
            .and_then(|received| Ok((received.keep(&self.storage, root)?, received.results.attempts.len())))
        {
            Ok((true, count)) => (files, attempts) = (files + 1, attempts + count),
            Ok((false, _)) => known += 1,
            Err(error) => errors.push(error.problem.in_file(name_of(&error.path))),
        });
        let tone = if errors.is_empty() { Tone::Tip } else { Tone::Warning };
        let kept =
            format!("Kept {} with {} in playtests/.", counted(files, "file"), counted(attempts, "attempt"));
        let had = format!("The project had {} already.", counted(known, "file"));
        let lines =
            [(files > 0).then_some(kept), (known > 0).then_some(had)].into_iter().flatten().chain(errors);
        self.notices.withdraw(Topic::Tip);
        self.notices.post(Topic::Transient, tone, first_lines(lines.collect(), "topple playtests"), &[]);
        self.tab_and_project().1.forget_levels();
        files + known > 0
    }

    /// Call once a frame.
    pub fn follow_playtests(&mut self, context: &Context) {
        let (index, open) = (self.tab().project, self.project());
        let is_settled = !self.tab().tool.is_dragging() && !open.prefab_editor.has_pending();
        if is_settled && open.project.ensure_valid().is_ok() && open.playtests.is_wanted(&open.project) {
            let mut analysis = std::mem::take(&mut self.projects[index].playtests);
            let (open, edited) = (self.project(), |path: &Path| self.level_in_tab(path).cloned());
            let fit =
                analysis.follow(context, &open.project, open.campaign(), self.state_of_levels(), edited);
            self.projects[index].playtests = analysis;
            if let Some(fit) = fit {
                self.take_fit(fit);
            }
        }
        let (tab, open) = self.tab_and_project();
        let report = tab.path().and_then(|path| open.playtests.report.levels.get(path));
        tab.playtests.follow(report, &tab.document);
    }

    pub fn start_fit(&mut self, context: &Context, population: Population) {
        let open = self.project();
        let usable = open.cards().iter().filter_map(|card| {
            let figures = &open.playtests.report.levels.get(card.source.path())?.figures;
            if !Fit::can_use(figures) {
                return None;
            }
            let level = self.level_in_tab(card.source.path()).or_else(|| card.level().ok())?;
            let game = Game::new(level, &open.project.catalog).ok()?;
            can_be_analysed(&game).then(|| (level.clone(), figures.clone()))
        });
        let levels: Vec<_> = usable.collect();
        match Fit::refusal(levels.len()) {
            Some(refusal) => self.notices.warn(refusal),
            None => {
                self.is_browsing = true;
                let open = self.tab_and_project().1;
                open.playtests.fit(context, levels, &open.project.catalog, population);
            }
        }
    }

    fn take_fit(&mut self, Fit { skill, levels, errors: [before, after] }: Fit) {
        let earlier = self.project().project.fitted_skill;
        if self.edit_project(ProjectEdit::Skill(Some(skill))) {
            self.tab_and_project().1.earlier_skills.push(earlier);
            let (tone, verdict) = if after < before {
                (Tone::Tip, "")
            } else {
                (Tone::Warning, " That is no better, so you may want to undo it.")
            };
            let text = format!(
                "Fitted to {}: the simulated players now have a skill of {skill}, where 1 is usual. On levels left out of the fit, the mean error of the difficulty went from {before:.2} to {after:.2}.{verdict}",
                counted(levels, "level")
            );
            self.notices.post(Topic::Transient, tone, text, &[]);
        }
    }

    /// Back to the fit before it, or else to the usual players.
    pub fn undo_fit(&mut self) {
        if self.project().project.fitted_skill.is_none() {
            return self.notices.tell("The simulated players are the usual ones already.");
        }
        // Undo may have gone back to one of them already.
        let open = self.tab_and_project().1;
        open.earlier_skills.retain(|skill| *skill != open.project.fitted_skill);
        let earlier = open.earlier_skills.pop().flatten();
        if self.edit_project(ProjectEdit::Skill(earlier)) {
            let note = self.project().project.note_on_audience();
            self.notices
                .tell(format!("Ratings are {} again.", note.as_deref().unwrap_or("for the usual players")));
        }
    }
}

fn name_of(path: &Path) -> std::path::Display<'_> {
    path.file_name().map_or(path, Path::new).display()
}
