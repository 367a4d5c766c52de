//! The maps of one open level, and what the pointer is on in them.

use std::cell::RefCell;
use std::sync::Arc;

use crate::analysis::{Cancellation, Maps, MoveKind, Sheet, Verdicts, path_of};
use crate::runtime::geometry::Point;
use crate::runtime::level::{Move, Shot};

pub struct Mapped {
    pub maps: Maps,
    verdicts: Arc<Verdicts>,
    /// The shot whose path was last asked for, and that path.
    last_path: RefCell<Option<(Shot, Vec<Point>)>>,
}

impl Mapped {
    /// Reports the maps around `win` as they fill.
    pub(super) fn fill(
        verdicts: Arc<Verdicts>,
        win: &[Move],
        cancellation: &Cancellation,
        report: &dyn Fn(Self),
    ) {
        let show = |maps: &Maps| {
            report(Self { maps: maps.clone(), verdicts: verdicts.clone(), last_path: RefCell::default() })
        };
        let sheets = Sheet::all(&verdicts.trials, win, cancellation);
        show(&Maps::fill(&verdicts.trials, sheets, cancellation, show));
    }

    pub fn shots(&self) -> Option<&Sheet> {
        self.maps.of_kind(MoveKind::Shot).next()
    }

    pub fn path_of(&self, shot: Shot) -> Vec<Point> {
        let mut last = self.last_path.borrow_mut();
        last.take_if(|(known, _)| *known != shot);
        let path = || {
            let turn = self.verdicts.trials.turn(self.shots()?.others()[0], &Cancellation::default()).ok()?;
            Some(path_of(turn.ready(), shot))
        };
        last.get_or_insert_with(|| (shot, path().unwrap_or_default())).1.clone()
    }
}

/// What the drawer asks the canvas to show, anew in each frame.
#[derive(Clone, Debug, Default)]
pub struct MapFocus {
    /// The index of the sheet of places that lies over the level.
    pub places: Option<usize>,
    /// The move that the pointer is on.
    pub hovered: Option<Move>,
}
