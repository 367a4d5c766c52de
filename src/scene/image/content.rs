//! What a picture is painted from, which is nearly all of its memory.

use std::sync::{Arc, Mutex, OnceLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::sampled;
use crate::runtime::geometry::{Point, Rect, point};

/// About how much larger an SVG's tree is than its text.
const TREE_BYTES_PER_BYTE: usize = 4;

pub(super) enum Drawing {
    Vector(Box<usvg::Tree>),
    /// With its halvings, so that it shrinks smoothly.
    Raster {
        full: Pixmap,
        halvings: OnceLock<Vec<Pixmap>>,
    },
}

pub(super) struct Content {
    pub drawing: Drawing,
    pub last_tile: Mutex<Option<Arc<Pixmap>>>,
    /// About how much memory it takes.
    pub bytes: usize,
}

impl Content {
    pub fn of_pixmap(full: Pixmap) -> Self {
        let bytes = full.data().len() / 3 * 4;
        Self {
            drawing: Drawing::Raster { full, halvings: OnceLock::new() },
            last_tile: Mutex::default(),
            bytes,
        }
    }

    pub fn of_tree(tree: usvg::Tree, text_bytes: usize) -> Self {
        let bytes = TREE_BYTES_PER_BYTE * text_bytes;
        Self { drawing: Drawing::Vector(Box::new(tree)), last_tile: Mutex::default(), bytes }
    }

    pub fn size(&self) -> Point {
        match &self.drawing {
            Drawing::Vector(tree) => point(tree.size().width().into(), tree.size().height().into()),
            Drawing::Raster { full, .. } => size_of(full),
        }
    }

    /// Does now what the first painting might have to.
    pub fn prepare(&self) {
        if let Drawing::Raster { full, halvings } = &self.drawing {
            halvings.get_or_init(|| halvings_of(full));
        }
    }

    pub fn paint(&self, target: &mut Pixmap, area: Rect, pixel_from_local: Transform, is_pixelated: bool) {
        let stretched = |own_size: Point| {
            let scale = (area.size() / own_size).as_vec2();
            pixel_from_local.pre_translate(area.min.x as f32, area.min.y as f32).pre_scale(scale.x, scale.y)
        };
        match &self.drawing {
            Drawing::Vector(tree) => resvg::render(tree, stretched(self.size()), &mut target.as_mut()),
            Drawing::Raster { full, halvings } => {
                let is_small_enough = |level: &&Pixmap| {
                    let (x, y) = stretched(size_of(level)).get_scale();
                    is_pixelated || x.max(y) > 0.5
                };
                let level = Some(full).filter(is_small_enough).unwrap_or_else(|| {
                    let halvings = halvings.get_or_init(|| halvings_of(full));
                    halvings.iter().find(is_small_enough).or(halvings.last()).unwrap_or(full)
                });
                target.draw_pixmap(
                    0,
                    0,
                    level.as_ref(),
                    &sampled(is_pixelated),
                    stretched(size_of(level)),
                    None,
                );
            }
        }
    }
}

fn size_of(pixmap: &Pixmap) -> Point {
    point(pixmap.width().into(), pixmap.height().into())
}

fn halvings_of(full: &Pixmap) -> Vec<Pixmap> {
    std::iter::successors(halved(full), halved).collect()
}

fn halved(larger: &Pixmap) -> Option<Pixmap> {
    let mut half = Pixmap::new(larger.width() / 2, larger.height() / 2)?;
    half.draw_pixmap(0, 0, larger.as_ref(), &sampled(false), Transform::from_scale(0.5, 0.5), None);
    Some(half)
}
