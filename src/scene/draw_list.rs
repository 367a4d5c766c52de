use super::{Picture, Tiles};
use crate::runtime::game::Shard;
use crate::runtime::geometry::{Point, Pose, Rect};
use crate::runtime::level::TileLayer;
use crate::runtime::syntax::{Color, Name};

pub const UNTINTED: Color = Color::rgb(0xFFFFFF);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    /// Grows with the zoom.
    Level(f64),
    /// The same at any zoom.
    Screen(f64),
}

impl Width {
    pub fn on_screen(self, zoom: f64) -> f64 {
        match self {
            Self::Level(width) => width * zoom,
            Self::Screen(width) => width,
        }
    }
}

/// One thing to draw, in level pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Tiles(Tiles),
    Picture {
        picture: Picture,
        pose: Pose,
        /// Multiplies each pixel.
        tint: Color,
        /// About its origin.
        scale: f64,
    },
    /// Its part of [`Picture::Shattered`].
    Shard {
        shard: Shard,
        pose: Pose,
    },
    /// A convex area.
    Fill {
        corners: Vec<Point>,
        color: Color,
    },
    Line {
        points: Vec<Point>,
        closed: bool,
        width: Width,
        color: Color,
    },
    Disc {
        centre: Point,
        radius: Width,
        color: Color,
    },
}

/// What the screen and the PNG both draw, back to front.
#[derive(Clone, Debug)]
pub struct DrawList {
    /// The part of the level that will be seen. What lies outside may be left out.
    pub visible: Rect,
    pub items: Vec<Item>,
    /// Words to show above these points, where there is a font.
    pub labels: Vec<(Name, Point)>,
    /// How long the game has run, for what is animated.
    pub seconds: f64,
}

impl DrawList {
    pub fn new(visible: Rect) -> Self {
        Self { visible, items: Vec::new(), labels: Vec::new(), seconds: 0.0 }
    }

    pub fn picture(&mut self, picture: Picture, pose: Pose) {
        self.items.push(Item::Picture { picture, pose, tint: UNTINTED, scale: 1.0 });
    }

    /// Fills as much of `area` as is visible.
    pub fn fill(&mut self, area: Rect, color: Color) {
        let seen = area.intersection(self.visible.grown(self.visible.size().x / 100.0));
        if !seen.is_nothing() {
            self.convex(seen.corners(), color);
        }
    }

    pub(super) fn tiles(&mut self, layer: &TileLayer) {
        let (cells, settings): (Vec<_>, _) = (layer.within(self.visible).collect(), &layer.settings);
        if !cells.is_empty() && settings.opacity > 0.0 {
            self.items.push(Item::Tiles(Tiles {
                tileset: layer.tileset.clone(),
                cells,
                offset: settings.offset,
                opacity: settings.opacity as f32,
            }));
        }
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, width: Width, color: Color) {
        self.items.push(Item::Line { points: points.into(), closed: false, width, color });
    }

    pub fn outline(&mut self, corners: impl Into<Vec<Point>>, width: Width, color: Color) {
        self.items.push(Item::Line { points: corners.into(), closed: true, width, color });
    }

    pub fn convex(&mut self, corners: impl Into<Vec<Point>>, color: Color) {
        self.items.push(Item::Fill { corners: corners.into(), color });
    }

    pub fn disc(&mut self, centre: Point, radius: Width, color: Color) {
        self.items.push(Item::Disc { centre, radius, color });
    }
}
