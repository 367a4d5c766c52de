//! A picture cut into patches. Only those in view are painted, so even the ground stays sharp at any zoom.

use resvg::tiny_skia::Pixmap;

use super::Picture;
use crate::media::assets::Art;
use crate::runtime::geometry::{Point, Pose, Rect, point};

/// With a pixel of border on each side, it is a power of two.
const SIDE: f64 = 510.0;
/// How many scales there are for each doubling of the zoom.
const SCALES_PER_OCTAVE: f64 = 2.0;

/// The next of a few scales, so that zooming does not paint everything anew in each frame.
pub fn stepped(scale: f64) -> f64 {
    libm::exp2((libm::log2(scale) * SCALES_PER_OCTAVE - 0.01).ceil() / SCALES_PER_OCTAVE)
}

/// Of a picture with these `bounds`, at `scale` pixels for each of its own.
#[derive(Clone, Copy)]
pub struct Patches {
    pub bounds: Rect,
    pub scale: f64,
}

impl Patches {
    /// The column and the row of each that meets `wanted`, an area about the picture's origin.
    pub fn within(self, wanted: Rect) -> impl Iterator<Item = [u32; 2]> {
        let seen = self.bounds.intersection(wanted);
        let index =
            |at: Point| ((at - self.bounds.min) * self.scale / SIDE).to_array().map(|index| index as u32);
        let (first, last) = (index(seen.min), index(seen.max));
        let rows = (first[1]..=last[1]).take_while(move |_| !seen.is_nothing());
        rows.flat_map(move |row| (first[0]..=last[0]).map(move |column| [column, row]))
    }

    /// With the part of it to show, in its pixels, and what that covers about the picture's origin.
    pub fn paint(
        self,
        art: &Art,
        picture: &Picture,
        [column, row]: [u32; 2],
    ) -> Option<(Pixmap, Rect, Rect)> {
        let Self { bounds, scale } = self;
        let (start, whole) = (point(column.into(), row.into()) * SIDE, (bounds.size() * scale).ceil());
        let end = (start + SIDE).min(whole);
        let size = (end - start + 2.0).to_array().map(|side| side as u32);
        let pixmap = picture.render(art, size, Pose::at(1.0 - start - bounds.min * scale), scale)?;
        // At the picture's own edges the patch reaches into its border, where the edge fades out.
        let half_where = |is_edge| Point::select(is_edge, Point::splat(0.5), Point::ZERO);
        let [min, max] = [start - half_where(start.cmpeq(Point::ZERO)), end + half_where(end.cmpeq(whole))];
        Some((
            pixmap,
            Rect { min, max }.moved(1.0 - start),
            Rect::between(bounds.min + min / scale, bounds.min + max / scale),
        ))
    }
}
