//! The maps of one open level, and what the pointer is on in them.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::task::{Report, Subject, Task};
use crate::analysis::{Cancellation, Maps, MoveKind, Sheet, Trials, path_of};
use crate::runtime::geometry::Point;
use crate::runtime::level::{Move, Shot};

#[derive(Serialize, Deserialize)]
pub struct Mapping {
    pub subject: Subject,
    /// The maps are drawn around it.
    pub win: Vec<Move>,
}

impl Task for Mapping {
    type Update = Mapped;

    async fn run(self, cancellation: &Cancellation, report: Report<'_, Mapped>) {
        let show = |maps: &Maps| report(Mapped { maps: maps.clone(), last_path: RefCell::default() });
        let trials = &self.subject.verdicts().trials;
        show(&Maps::fill(trials, Sheet::all(trials, &self.win, cancellation), cancellation, show).await);
    }
}

#[derive(Serialize, Deserialize)]
pub struct Mapped {
    pub maps: Maps,
    /// The shot whose path was last asked for, and that path.
    #[serde(skip)]
    last_path: RefCell<Option<(Shot, Vec<Point>)>>,
}

impl Mapped {
    pub fn shots(&self) -> Option<&Sheet> {
        self.maps.of_kind(MoveKind::Shot).next()
    }

    pub(super) fn path_of(&self, shot: Shot, trials: &Trials) -> Vec<Point> {
        let mut last = self.last_path.borrow_mut();
        last.take_if(|(known, _)| *known != shot);
        let path = || {
            let turn = trials.turn(self.shots()?.others()[0], &Cancellation::default()).ok()?;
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
