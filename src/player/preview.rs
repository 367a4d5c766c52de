//! The game's screens as pictures, for a designer who is setting their look.

use std::rc::Rc;

use egui::{Rect, Ui, UiBuilder};

use super::menus::{Menu, Thumbnails};
use super::playthrough::Playthrough;
use super::round::Round;
use super::{FolderStore, apply_look};
use crate::project::{Campaign, GameLook, Project};
use crate::storage::Storage;
use crate::ui::ScenePainter;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum PreviewScreen {
    #[default]
    Title,
    Level,
    Pause,
    Credits,
}

pub struct Preview {
    playthrough: Playthrough,
    /// Of the first level, if that can be played.
    round: Option<Round>,
    thumbnails: Thumbnails,
}

impl Preview {
    pub fn new(project: &Project, campaign: &Campaign) -> Self {
        let campaign =
            Campaign { levels: campaign.levels.iter().take(1).cloned().collect(), ..campaign.clone() };
        let store = FolderStore { storage: Storage::in_memory([("", ""); 0]), folder: "user".into() };
        let playthrough = Playthrough::new(project.clone(), campaign, Rc::new(store));
        let round = playthrough.game(0).map(|game| Round::new(&playthrough, 0, game, None));
        Self { playthrough, round, thumbnails: Thumbnails::default() }
    }

    /// `look` may differ from the project's in its colours and credits.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        painter: &mut ScenePainter,
        look: &GameLook,
        screen: PreviewScreen,
    ) {
        let Self { playthrough, round, thumbnails } = self;
        playthrough.project.look = look.clone();
        apply_look(ui, look, &playthrough.project.art);
        let mut ui = ui.new_child(UiBuilder::new().id_salt("preview").max_rect(area));
        ui.set_clip_rect(area);
        match round.as_mut().filter(|_| matches!(screen, PreviewScreen::Level | PreviewScreen::Pause)) {
            Some(Round { session, .. }) => {
                session.surround.untitled = "Level 1".into();
                let viewport = session.show_still(&ui, area, painter);
                match screen {
                    PreviewScreen::Pause => {
                        Menu::preview(&ui, area, |menu| menu.pause(session, false, playthrough))
                    }
                    _ => session.hud_ui(&ui, painter, &viewport),
                }
            }
            None => {
                thumbnails.backdrop(&ui, painter, playthrough, area, None);
                Menu::preview(&ui, area, |menu| match screen {
                    PreviewScreen::Credits => menu.credits(playthrough),
                    _ => menu.title(playthrough, painter),
                });
            }
        }
    }
}
