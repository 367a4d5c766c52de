use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::Rect;

type Leaf<T> = GeomWithData<Rectangle<[f64; 2]>, T>;

/// Values that can be found by the rectangles that they take up.
#[derive(Clone)]
pub struct RectIndex<T>(RTree<Leaf<T>>);

impl<T: Copy> RectIndex<T> {
    /// The values whose rectangles meet `area`, in no order.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = T> {
        self.0.locate_in_envelope_intersecting(envelope(area)).map(|leaf| leaf.data)
    }
}

impl<T> Default for RectIndex<T> {
    fn default() -> Self {
        Self(RTree::new())
    }
}

impl<T> FromIterator<(Rect, T)> for RectIndex<T> {
    fn from_iter<I: IntoIterator<Item = (Rect, T)>>(items: I) -> Self {
        Self(RTree::bulk_load(items.into_iter().map(|(area, value)| leaf(area, value)).collect()))
    }
}

fn leaf<T>(area: Rect, value: T) -> Leaf<T> {
    GeomWithData::new(Rectangle::from_aabb(envelope(area)), value)
}

fn envelope(rect: Rect) -> AABB<[f64; 2]> {
    AABB::from_corners(rect.min.to_array(), rect.max.to_array())
}
