//! A level from a link, in play. It is in nobody's project until it is remixed.

use std::rc::Rc;

use anyhow::anyhow;
use egui::{Align, Button, Context, Label, Layout, Panel, RichText, Ui};
use lucide_icons::Icon;

use super::new_projects::{LINKED_LEVEL, of_link};
use crate::editor::widgets::icon_label;
use crate::player::{FolderStore, PlayerApp, Speaker, play_alone};
use crate::project::{Opening, Project};
use crate::publish::LinkedLevel;
use crate::runtime::level::Level;
use crate::ui::theme::DARK;

pub struct SharedLevel {
    pub linked: LinkedLevel,
    pub title: String,
    pub player: PlayerApp,
}

impl SharedLevel {
    pub fn start(context: &Context, linked: LinkedLevel, speaker: Speaker) -> anyhow::Result<Self> {
        let unplayable = |cause: String| anyhow!("The level in this link cannot be played. {cause}");
        let title =
            Level::parse(linked.level.as_bytes()).map(|level| level.settings().title.trim().to_owned());
        let title = title.ok().filter(|title| !title.is_empty()).unwrap_or("A shared level".into());
        let loaded = of_link("link", &title, &linked)?;
        let (storage, folder) = (loaded.storage(), loaded.folder());
        let project = Project::at(storage, Some(folder.clone()));
        let described = |error| unplayable(project.describe(&error));
        project.ensure_valid().map_err(described)?;
        let opening = Opening::of(storage, Some(&folder.join(LINKED_LEVEL)), None).map_err(described)?;
        let store = Rc::new(FolderStore { storage: storage.clone(), folder: "/player".into() });
        let within = format!("{}/", folder.display());
        let player = play_alone(context, opening, store, speaker)
            .map_err(|error| unplayable(error.to_string().replace(&within, "")))?;
        Ok(Self { linked, title, player })
    }

    /// Returns whether Remix was pressed.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let bar = Panel::bottom("shared").frame(DARK.bar_frame()).exact_size(36.0).show_separator_line(false);
        let remix = bar.show(ui, |ui| {
            let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.visuals_mut().override_text_color = Some(DARK.bars);
                let remix = ui.add(Button::new(icon_label(Icon::Pencil, "Remix")).fill(DARK.accent));
                ui.visuals_mut().override_text_color = None;
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let words = "Made with Topple. Remix gives you a copy to edit.";
                    ui.add(Label::new(RichText::new(words).color(DARK.muted)).truncate());
                });
                remix.accessible_name("Remix").clicked()
            });
            row.inner
        });
        self.player.frame_ui(ui);
        remix.inner
    }
}
