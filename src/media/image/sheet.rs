//! Parts of a sheet: a tileset's cells, and a sprite's region.

use resvg::tiny_skia::{IntRect, Pixmap, Transform};

use super::{Content, Drawing, Image};
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::prefab::Tileset;

/// How a tileset cuts its image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileGrid {
    counts: [u32; 2],
    margin: u32,
    spacing: u32,
    cell: Option<u32>,
}

impl TileGrid {
    pub fn of(tileset: &Tileset) -> Self {
        Self {
            counts: [tileset.columns, tileset.rows],
            margin: tileset.margin,
            spacing: tileset.spacing,
            cell: tileset.cell,
        }
    }

    fn counts(self) -> Point {
        point(self.counts[0].into(), self.counts[1].into())
    }

    fn cell_size(self, sheet: Point) -> Point {
        let gaps = 2.0 * f64::from(self.margin) + (self.counts() - 1.0) * f64::from(self.spacing);
        self.cell.map_or((sheet - gaps) / self.counts(), |side| Point::splat(side.into()))
    }

    pub fn cell(self, image: &Image, index: u32) -> Rect {
        let size =
            if image.is_vector() { self.cell_size(image.size) } else { self.cell_size(image.size).floor() };
        let place = point((index % self.counts[0]).into(), (index / self.counts[0]).into());
        let min = place * (size + f64::from(self.spacing)) + f64::from(self.margin);
        Rect { min, max: min + size }
    }

    /// Why it would cut `image` wrongly, if it would.
    pub fn misfit(self, image: &Image) -> Option<String> {
        let (Point { x: width, y: height }, [columns, rows], size) =
            (image.size, self.counts, self.cell_size(image.size));
        let advice = if size.min_element() <= 0.0
            || self.cell(image, columns * rows - 1).max.cmpgt(image.size + 0.01).any()
        {
            "does not hold"
        } else if !image.is_vector() && size.fract() != Point::ZERO {
            "does not divide into"
        } else if size.x != size.y
            && self.spacing == 0
            && (width % size.y == 0.0 || height % size.x == 0.0)
            && size.max_element() < 2.0 * size.min_element()
        {
            "has square tiles, but not"
        } else {
            return None;
        };
        Some(format!(
            "is {width} × {height} px, and {advice} {columns} × {rows} tiles; check the tileset's `columns`, `rows`, `margin` and `spacing`"
        ))
    }
}

impl Image {
    pub fn part(&self, region: Rect) -> Option<Self> {
        let (size, mut own) = (region.size(), Pixmap::new(region.size().x as u32, region.size().y as u32)?);
        self.paint_region(&mut own, region, Rect::between(Point::ZERO, size), Transform::identity(), true)?;
        Some(Self::new(Content::of_pixmap(own)))
    }

    /// Paints `region` over `area`, with nothing of its neighbours at its edges. `target` must be clear.
    pub fn paint_region(
        &self,
        target: &mut Pixmap,
        region: Rect,
        area: Rect,
        pixel_from_local: Transform,
        is_pixelated: bool,
    ) -> Option<()> {
        let scale = area.size() / region.size();
        let placed = |part: Rect| Rect {
            min: area.min + (part.min - region.min) * scale,
            max: area.min + (part.max - region.min) * scale,
        };
        match &self.content(0)?.drawing {
            Drawing::Raster(full) => {
                let part = region.intersection(Rect::between(Point::ZERO, self.size));
                let [left, top, right, bottom] =
                    [part.min.x, part.min.y, part.max.x, part.max.y].map(|edge| edge.round() as i32);
                let own = full.clone_rect(IntRect::from_ltrb(left, top, right, bottom)?)?;
                Self::new(Content::of_pixmap(own)).paint_sampled(
                    target,
                    placed(part),
                    pixel_from_local,
                    is_pixelated,
                );
            }
            Drawing::Vector(_) => {
                self.paint(target, placed(Rect::between(Point::ZERO, self.size)), pixel_from_local);
                let mut mask = resvg::tiny_skia::Mask::new(target.width(), target.height())?;
                let outline = super::path_through(&area.corners(), true)?;
                mask.fill_path(&outline, resvg::tiny_skia::FillRule::Winding, true, pixel_from_local);
                target.apply_mask(&mask);
            }
        }
        Some(())
    }
}
