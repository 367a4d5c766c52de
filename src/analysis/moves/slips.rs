//! The ways in which a move can be a little off.

use crate::runtime::geometry::Point;
use crate::runtime::level::{Move, Shot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// In degrees: a shot's angle, or the rotation that a piece is turned to.
    Angle,
    /// In pixels.
    X,
    Y,
    /// In steps.
    Time,
}

impl Axis {
    pub const ALL: [Self; 4] = [Self::Angle, Self::X, Self::Y, Self::Time];
}

/// `made` off by `amount`. `None` if it has no such number, or would come before the move before it.
/// `waited` is the wait that it had in effect.
pub fn slipped(made: &Move, waited: u32, axis: Axis, amount: f64) -> Option<Move> {
    let shifted = |by: Point| {
        let Move::Place { target, position, rotation, wait } = made else { return None };
        Some(Move::place(target, (Point::from(*position) + by).into(), *rotation).with_wait(*wait))
    };
    match (axis, made) {
        (Axis::Angle, Move::Shoot(shot)) => Some(Shot { angle: shot.angle + amount + 0.0, ..*shot }.into()),
        (Axis::Angle, Move::Place { target, position, rotation, wait }) => {
            Some(Move::place(target, *position, Some((*rotation)? + amount + 0.0)).with_wait(*wait))
        }
        (Axis::Angle, _) => None,
        (Axis::X, _) => shifted(Point::X * amount),
        (Axis::Y, _) => shifted(Point::Y * amount),
        (Axis::Time, _) => Some(made.clone().after(waited.checked_add_signed(amount.round() as i32)?)),
    }
}
