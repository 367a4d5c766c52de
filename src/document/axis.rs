//! The two axes, and places along them.

use crate::runtime::geometry::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn unit(self) -> Point {
        if self == Self::X { Point::X } else { Point::Y }
    }

    pub fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }

    pub fn of(self, p: Point) -> f64 {
        if self == Self::X { p.x } else { p.y }
    }
}

/// A place along a rectangle: left or top, centre, right or bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Start,
    Centre,
    End,
}

impl Side {
    pub const ALL: [Self; 3] = [Self::Start, Self::Centre, Self::End];

    pub fn of(self, rect: Rect, axis: Axis) -> f64 {
        axis.of(match self {
            Self::Start => rect.min,
            Self::Centre => rect.centre(),
            Self::End => rect.max,
        })
    }
}
