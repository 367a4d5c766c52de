//! What a picture is painted from, which is nearly all of its memory.

use std::sync::{Arc, Mutex};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::sampled;
use crate::runtime::geometry::{Point, Rect, point};

/// About how much larger an SVG's tree is than its text.
const TREE_BYTES_PER_BYTE: usize = 4;

pub(super) enum Drawing {
    Vector(Box<usvg::Tree>),
    Raster(Pixmap),
}

pub(super) struct Content {
    pub drawing: Drawing,
    pub last_tile: Mutex<Option<Arc<Pixmap>>>,
    /// About how much memory it takes.
    pub bytes: usize,
}

impl Content {
    pub fn of_pixmap(pixmap: Pixmap) -> Self {
        Self { bytes: pixmap.data().len(), drawing: Drawing::Raster(pixmap), last_tile: Mutex::default() }
    }

    pub fn of_tree(tree: usvg::Tree, text_bytes: usize) -> Self {
        let bytes = TREE_BYTES_PER_BYTE * text_bytes;
        Self { drawing: Drawing::Vector(Box::new(tree)), last_tile: Mutex::default(), bytes }
    }

    pub fn size(&self) -> Point {
        match &self.drawing {
            Drawing::Vector(tree) => point(tree.size().width().into(), tree.size().height().into()),
            Drawing::Raster(pixmap) => point(pixmap.width().into(), pixmap.height().into()),
        }
    }

    /// `None` for a vector drawing, and for one that is a single pixel wide or high.
    pub fn halved(&self) -> Option<Arc<Self>> {
        let Drawing::Raster(larger) = &self.drawing else { return None };
        let mut half = Pixmap::new(larger.width() / 2, larger.height() / 2)?;
        half.draw_pixmap(0, 0, larger.as_ref(), &sampled(false), Transform::from_scale(0.5, 0.5), None);
        Some(Arc::new(Self::of_pixmap(half)))
    }

    pub fn paint(&self, target: &mut Pixmap, area: Rect, pixel_from_local: Transform, is_pixelated: bool) {
        let transform = stretched(self.size(), area, pixel_from_local);
        match &self.drawing {
            Drawing::Vector(tree) => resvg::render(tree, transform, &mut target.as_mut()),
            Drawing::Raster(pixmap) => {
                target.draw_pixmap(0, 0, pixmap.as_ref(), &sampled(is_pixelated), transform, None);
            }
        }
    }
}

/// What puts a drawing of `size` over `area`.
pub(super) fn stretched(size: Point, area: Rect, pixel_from_local: Transform) -> Transform {
    let scale = (area.size() / size).as_vec2();
    pixel_from_local.pre_translate(area.min.x as f32, area.min.y as f32).pre_scale(scale.x, scale.y)
}
