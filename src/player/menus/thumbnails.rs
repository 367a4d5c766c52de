//! Still pictures of levels, for the menus.

use std::collections::HashMap;

use egui::Ui;

use crate::player::playthrough::Playthrough;
use crate::runtime::game::Arena;
use crate::runtime::geometry::{Point, Rect, point};
use crate::scene::{DrawList, Item, Picture, with_sky};
use crate::ui::{ScenePainter, Viewport};

/// A thumbnail shows no less of a level than this.
const CLOSEST: Point = point(500.0, 280.0);

/// By level: its picture, and the part that tells it from the others.
#[derive(Default)]
pub struct Thumbnails(HashMap<usize, (DrawList, Rect)>);

impl Thumbnails {
    fn of(&mut self, playthrough: &Playthrough, index: usize) -> Option<&(DrawList, Rect)> {
        let (level, project) = (playthrough.level(index)?, &playthrough.project);
        Some(self.0.entry(index).or_insert_with(|| {
            let (view, arena) = (level.settings().view, level.settings().rules.definition().arena);
            let list =
                DrawList::of_level(level, &project.catalog, &project.art, view.grown(2.0 * view.size().x));
            let slingshot = level.settings().sling;
            let bodies = list.items.iter().filter_map(|item| match item {
                Item::Picture { picture: Picture::Body { shape, .. }, pose, .. } => Some(shape.bounds(*pose)),
                _ => None,
            });
            let beyond_sling = bodies.filter(|bounds| bounds.min.x > slingshot.x + 40.0);
            let built = beyond_sling.fold(Rect::NOTHING, Rect::union).grown(36.0);
            let size = CLOSEST * (built.size() / CLOSEST).max_element().max(1.0);
            let close = Rect::centred(point(built.centre().x, built.max.y - size.y / 2.0), size);
            (list, if arena == Arena::Stage && !built.is_nothing() { close } else { view })
        }))
    }

    pub fn thumbnail(
        &mut self,
        ui: &Ui,
        painter: &mut ScenePainter,
        playthrough: &Playthrough,
        index: usize,
        place: egui::Rect,
    ) {
        if let Some((list, area)) = self.of(playthrough, index) {
            painter.paint(ui, &Viewport::fitting(*area, place), list);
        }
    }

    /// Fills `screen` with the scenery of the level at `index`. With none, it is the game's title picture, or else the
    /// whole of its first level.
    pub fn backdrop(
        &mut self,
        ui: &Ui,
        painter: &mut ScenePainter,
        playthrough: &Playthrough,
        screen: egui::Rect,
        index: Option<usize>,
    ) {
        let project = &playthrough.project;
        let own = project.look.get(crate::project::LookKey::TitlePicture).filter(|_| index.is_none());
        if let Some((file, size)) = own.and_then(|file| Some((file, project.art.image(file).ok()?.size))) {
            let own = egui::vec2(size.x as f32, size.y as f32);
            let covering =
                egui::Rect::from_center_size(screen.center(), own * (screen.size() / own).max_elem());
            ui.painter().rect_filled(screen, 0, crate::player::theme::Tone::Card.of(ui));
            return painter.scenery(ui, (file, size), covering, screen);
        }
        let mut order = (index.unwrap_or(0)..playthrough.count()).chain(0..playthrough.count());
        let Some((shown, level)) = order.find_map(|at| Some((at, playthrough.level(at)?))) else { return };
        let settings = level.settings_in(&project.catalog);
        let viewport = Viewport::fitting(
            with_sky(settings.view, point(screen.width().into(), screen.height().into()), &settings),
            screen,
        );
        if index.is_some() {
            let mut list = DrawList::new(viewport.visible());
            list.scenery(&settings, &project.catalog, &project.art);
            painter.paint(ui, &viewport, &list);
        } else if let Some((list, _)) = self.of(playthrough, shown) {
            painter.paint(ui, &viewport, list);
        }
    }
}
