//! What the camera shows while nothing calls it away, on a screen of any shape.

use super::PoseOf;
use crate::runtime::game::Game;
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::level::Settings;

/// A hero in an arena gets this share of the view, and no more than a usual view's width.
const CLOSE_UP: f64 = 0.85;
const USUAL_WIDTH: f64 = 1280.0;
/// On a small screen a hero is shown at its own size, as long as this much is seen around it.
const LEAST_AROUND_HERO: Point = point(640.0, 480.0);
/// Of the height that a tall screen has to spare: the share and the most px that go below the view. The rest is sky.
const BELOW: [f64; 2] = [0.25, 160.0];
/// In px, beside the outermost objects: where the camera follows a shot, and where it stays while they swing or roll.
const MARGINS: [f64; 2] = [30.0, 120.0];
/// Of the view's width.
const LEAST_SHARE: f64 = 0.4;

pub struct HomeView {
    /// The player's view, less what lies empty to each side.
    narrow: Rect,
    /// In points. With none, it is taken to have the view's shape.
    pub screen: Option<Point>,
}

impl HomeView {
    pub fn new(game: &Game) -> Self {
        let (settings, world) = (game.settings(), game.world());
        let placed =
            || world.living().filter(|(_, body)| body.entity_id().0 as usize >= world.first_placed());
        let bounds = placed().map(|(entity, body)| entity.spec.shape.bounds(body.pose()));
        let used = match game.puzzle() {
            // A piece may be placed anywhere, and a machine may go anywhere.
            Some(puzzle)
                if !puzzle.placements().is_empty() || placed().any(|(entity, _)| entity.spec.is_mover()) =>
            {
                settings.view
            }
            Some(puzzle) if puzzle.has_birds() => bounds
                .fold(Rect::around([settings.sling]).grown(settings.sling_pull), Rect::union)
                .grown(MARGINS[0]),
            Some(_) => bounds.fold(Rect::NOTHING, Rect::union).grown(MARGINS[1]),
            None => settings.view,
        };
        let view = settings.view;
        let used = if used.intersects(view) { used.intersection(view) } else { view };
        let size = point(used.size().x.max(LEAST_SHARE * view.size().x), view.size().y);
        Self { narrow: Rect::centred(point(used.centre().x, view.centre().y), size), screen: None }
    }

    /// The player's view, as this screen has it.
    pub fn view(&self, game: &Game) -> Rect {
        let is_upright = self.screen.is_some_and(|screen| screen.x < screen.y);
        self.with_sky(if is_upright { self.narrow } else { game.settings().view }, game)
    }

    /// That, or where a hero has taken it.
    pub fn area(&self, game: &Game, pose_of: PoseOf<'_>) -> Rect {
        let view = game.settings().view;
        let close = self
            .screen
            .map_or(view.size(), |screen| screen / (screen / LEAST_AROUND_HERO).min_element().min(1.0));
        match (game.rules().follow(), hero_at(game, pose_of)) {
            (Some(follow), at) => {
                let at = at.unwrap_or(follow.at);
                let (whole, size) = (view.moved(follow.offset(at)), close.min(view.size()));
                let min = at - (at - whole.min) * size / view.size();
                self.with_sky(Rect { min, max: min + size }, game)
            }
            (None, Some(at)) => {
                let size = close.min(view.size() * CLOSE_UP.min(USUAL_WIDTH / view.size().x));
                let spare = (view.size() - size) / 2.0;
                let lean = ((at - view.centre()) / view.size() * 3.0).clamp(Point::NEG_ONE, Point::ONE);
                Rect::centred(view.centre() + lean * spare, size)
            }
            (None, None) => self.view(game),
        }
    }

    fn with_sky(&self, area: Rect, game: &Game) -> Rect {
        self.screen.map_or(area, |screen| with_sky(area, screen, game.settings()))
    }
}

/// `area`, made as tall as a taller `screen` is, mostly upwards.
pub fn with_sky(area: Rect, screen: Point, settings: &Settings) -> Rect {
    let spare = if settings.gravity.y > 0.0 {
        (area.size().x * screen.y / screen.x - area.size().y).max(0.0)
    } else {
        0.0
    };
    let below = (BELOW[0] * spare).min(BELOW[1]);
    Rect { min: area.min - point(0.0, spare - below), max: area.max + point(0.0, below) }
}

pub fn hero_at(game: &Game, pose_of: PoseOf<'_>) -> Option<Point> {
    Some(pose_of(game.world().body(game.rules().hero()?)?).position)
}
