//! What the pointer does on the canvas, as a state machine over the document.

mod frame;
mod stage;

pub use frame::{Frame, Grip};
pub use stage::StageHandle;

use super::snap::{Dragged, Snapper};
use super::{Axis, Document, Fragment, GRID_CELL, Guide, Selection, SnapOptions};
use crate::geometry::{Point, Rect};
use crate::level::{Placed, Settings, StatementId};
use crate::notation::Name;

/// In screen pixels.
const DRAG_THRESHOLD: f64 = 4.0;
const PICK_SLACK: f64 = 3.0;
const TURN_STEP_DEGREES: f64 = 15.0;

/// Where the pointer is in the level, and what goes with it.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: Point,
    /// Screen pixels for each level pixel.
    pub zoom: f64,
    pub shift: bool,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
    pub snap: SnapOptions,
}

impl Pointer {
    fn snap_options(self) -> SnapOptions {
        if self.command { self.snap.inverted() } else { self.snap }
    }

    fn snapper<'a>(self, document: &'a Document, ignored: &'a Selection) -> Snapper<'a> {
        Snapper { document, ignored, options: self.snap_options(), zoom: self.zoom }
    }

    /// The way from `grab`, and the one axis that Shift holds it to.
    fn way_from(self, grab: Point) -> (Point, Option<Axis>) {
        let way = self.at - grab;
        let only = self.shift.then_some(if way.x.abs() >= way.y.abs() { Axis::X } else { Axis::Y });
        (only.map_or(way, |axis| way * axis.unit()), only)
    }
}

/// What a press at the pointer would take hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Grip(Grip),
    Object(StatementId),
    Stage(StageHandle),
    Nothing,
}

impl Target {
    pub fn at(document: &Document, pointer: Pointer) -> Self {
        let Pointer { at, zoom, .. } = pointer;
        let objects = document.objects_at(at, PICK_SLACK / zoom);
        let selected = objects.iter().position(|id| document.selection().contains(id));
        // Alt takes the next object down. Otherwise what is selected stays within reach under others.
        let index = match selected {
            Some(index) if pointer.alt => (index + 1) % objects.len(),
            None if pointer.alt => 1.min(objects.len().saturating_sub(1)),
            index => index.unwrap_or(0),
        };
        let is_picking =
            pointer.alt || (!objects.is_empty() && selected.is_none() && (pointer.shift || pointer.command));
        let grip = Frame::of_selection(document, zoom)
            .and_then(|frame| frame.grip_at(at, zoom))
            .filter(|_| !is_picking);
        grip.map(Self::Grip)
            .or(objects.get(index).copied().map(Self::Object))
            .or_else(|| StageHandle::at(document.settings(), at, zoom).map(Self::Stage))
            .unwrap_or(Self::Nothing)
    }
}

/// Something from the palette, following the pointer.
pub struct Stamp {
    pub name: Name,
    fragment: Fragment,
    /// From the fragment's own place to the ghost's; `None` while the pointer is away.
    offset: Option<Point>,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// Down on `target`, and not yet far enough to be a drag.
    Pressed {
        at: Point,
        target: Target,
        was_selected: bool,
    },
    Boxing {
        area: Rect,
        from: Point,
        before: Selection,
    },
    Moving {
        grab: Point,
        dragged: Dragged,
    },
    Turning {
        grab: Point,
        pivot: Point,
        start_rotation: f64,
        degrees: f64,
    },
    Resizing {
        grab: Point,
        side: Point,
        original: Placed,
    },
    Staging {
        grab: Point,
        handle: StageHandle,
        original: Settings,
    },
    Placing(Stamp),
}

#[derive(Default)]
pub struct Tool {
    state: State,
    guides: Vec<Guide>,
}

impl Tool {
    pub fn start_placing(&mut self, document: &mut Document, name: Name, fragment: Fragment) {
        self.cancel(document);
        self.state = State::Placing(Stamp { name, fragment, offset: None });
    }

    pub fn stamp(&self) -> Option<&Stamp> {
        if let State::Placing(stamp) = &self.state { Some(stamp) } else { None }
    }

    /// Turns what is about to be placed.
    pub fn turn_stamp(&mut self, document: &Document, degrees: f64) {
        if let State::Placing(stamp) = &mut self.state {
            stamp.fragment = std::mem::take(&mut stamp.fragment).turned(document.catalog(), degrees);
        }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    /// Whether the button is down, so that the pointer is the tool's wherever it goes.
    pub fn is_held(&self) -> bool {
        !matches!(self.state, State::Idle | State::Placing(_))
    }

    pub fn is_dragging(&self) -> bool {
        self.is_held() && !matches!(self.state, State::Pressed { .. })
    }

    pub fn press(&mut self, document: &mut Document, pointer: Pointer) {
        document.commit();
        if self.stamp().is_some() {
            return self.place(document, pointer);
        }
        let target = Target::at(document, pointer);
        let mut was_selected = false;
        if let Target::Object(id) = target {
            document.leave_group_unless_holding(Some(id));
            was_selected = document.selection().contains(&id);
            if !was_selected {
                let unit = document.with_their_groups([id]);
                if pointer.shift || pointer.command {
                    document.toggle_selected(&unit)
                } else {
                    document.select(unit)
                }
            }
        }
        self.state = State::Pressed { at: pointer.at, target, was_selected };
    }

    /// Adds what is being placed, where its ghost is.
    pub fn place(&mut self, document: &mut Document, pointer: Pointer) {
        self.move_to(document, pointer);
        if let Some(Stamp { name, fragment, offset: Some(offset) }) = self.stamp() {
            document.edit(&format!("Place {name}"), |document| document.add(fragment, *offset));
        }
    }

    pub fn move_to(&mut self, document: &mut Document, pointer: Pointer) {
        if let State::Pressed { at, target, .. } = self.state
            && at.distance(pointer.at) * pointer.zoom >= DRAG_THRESHOLD
        {
            self.state = start_drag(document, target, at);
        }
        match &mut self.state {
            State::Idle | State::Pressed { .. } => {}
            State::Boxing { area, from, before } => {
                *area = Rect::between(*from, pointer.at);
                let boxed = document.objects_touching(*area);
                document.select(if pointer.shift || pointer.command { &boxed | before } else { boxed });
            }
            State::Moving { grab, dragged } => {
                let (wanted, only) = pointer.way_from(*grab);
                let (delta, guides) =
                    pointer.snapper(document, document.selection()).snap(dragged, wanted, only);
                self.guides = guides;
                document.move_selection(delta);
            }
            State::Turning { grab, pivot, start_rotation, degrees } => {
                let swept = (*grab - *pivot).angle_to(pointer.at - *pivot).to_degrees();
                let step = if pointer.command { TURN_STEP_DEGREES } else { 1.0 };
                *degrees = if swept.is_nan() {
                    *start_rotation
                } else {
                    ((*start_rotation + swept) / step).round() * step
                };
                document.turn_selection(*pivot, *degrees - *start_rotation);
            }
            State::Resizing { grab, side, original } => {
                let edge = frame::edge_point(original, *side);
                let outward = original.pose.axis().rotate(*side);
                let only = Axis::BOTH.into_iter().find(|axis| axis.other().of(outward) == 0.0);
                let way = only.map_or(pointer.at - *grab, |axis| (pointer.at - *grab) * axis.unit());
                let (delta, guides) =
                    pointer.snapper(document, document.selection()).snap(&Dragged::point(edge), way, only);
                self.guides = guides;
                frame::resize(document, original, *side, edge + delta);
            }
            State::Staging { grab, handle, original } => {
                let options = pointer.snap_options();
                let step = if options.grid { GRID_CELL } else { 1.0 };
                let delta = (pointer.way_from(*grab).0 / step).round() * step;
                document.retry(&format!("Move the {}", handle.name()));
                handle.drag(document, original, delta, if options.faces { 10.0 / pointer.zoom } else { 0.0 });
            }
            State::Placing(stamp) => {
                let objects = stamp.fragment.placed(document.catalog());
                let dragged = Dragged::new(objects.iter(), Point::ZERO);
                let (offset, guides) = pointer.snapper(document, &Selection::new()).snap(
                    &dragged,
                    pointer.at - dragged.centre(),
                    None,
                );
                (stamp.offset, self.guides) = (Some(offset), guides);
            }
        }
    }

    /// The pointer has left the canvas.
    pub fn leave(&mut self) {
        if let State::Placing(stamp) = &mut self.state {
            stamp.offset = None;
            self.guides.clear();
        }
    }

    pub fn release(&mut self, document: &mut Document, pointer: Pointer) {
        if !self.is_held() {
            return;
        }
        self.move_to(document, pointer);
        let adds = pointer.shift || pointer.command;
        match std::mem::take(self).state {
            State::Pressed { target: Target::Object(id), was_selected: true, .. } => {
                let unit = document.with_their_groups([id]);
                if adds { document.toggle_selected(&unit) } else { document.select(unit) }
            }
            State::Pressed { target: Target::Nothing | Target::Stage(_), .. } if !adds => {
                document.leave_group_unless_holding(None);
                document.select([]);
            }
            _ => document.commit(),
        }
    }

    pub fn double_click(&mut self, document: &mut Document, pointer: Pointer) {
        if let (State::Idle, Target::Object(id)) = (&self.state, Target::at(document, pointer)) {
            document.enter_group_of(id);
        }
    }

    /// Gives up whatever is under way. Says whether there was anything.
    pub fn cancel(&mut self, document: &mut Document) -> bool {
        match std::mem::take(self).state {
            State::Idle => return false,
            State::Boxing { before, .. } => document.select(before),
            State::Pressed { .. } | State::Placing(_) => {}
            _ => document.abort(),
        }
        true
    }

    pub fn guides(&self) -> &[Guide] {
        &self.guides
    }

    pub fn selection_box(&self) -> Option<Rect> {
        if let State::Boxing { area, .. } = self.state { Some(area) } else { None }
    }

    /// What is being placed, where it would land.
    pub fn ghost(&self, document: &Document) -> Vec<Placed> {
        let Some(Stamp { fragment, offset: Some(offset), .. }) = self.stamp() else { return Vec::new() };
        let moved = |placed: Placed| Placed {
            pose: placed.pose.moved(*offset),
            bounds: placed.bounds.moved(*offset),
            ..placed
        };
        fragment.placed(document.catalog()).into_iter().map(moved).collect()
    }

    /// The figure to show beside the pointer during a drag.
    pub fn readout(&self, document: &Document) -> Option<String> {
        match &self.state {
            State::Turning { degrees, .. } => {
                Some(format!("{:.0}°", crate::geometry::normal_degrees(*degrees) + 0.0))
            }
            State::Resizing { original, .. } => {
                let size = document.placement().get(original.id)?.spec.shape.local_bounds().size();
                Some(format!("{:.0} × {:.0}", size.x, size.y))
            }
            _ => None,
        }
    }

    /// What the status bar says, with the pointer over `target`.
    pub fn hint(&self, document: &Document, target: Target) -> String {
        match (&self.state, target) {
            (State::Placing(stamp), _) => {
                return format!("Click to place {}. Z turns it. Right-click or Esc when done.", stamp.name);
            }
            (State::Idle, Target::Stage(StageHandle::ViewCorner(_))) => "Drag to resize the player's view.",
            (&State::Staging { handle, .. }, _) | (State::Idle, Target::Stage(handle)) => {
                return format!("Drag to move the {}.", handle.name());
            }
            (State::Boxing { .. }, _) => "Shift adds to the selection.",
            (State::Moving { .. }, _) => "Shift locks the axis. Ctrl inverts snapping. Esc cancels.",
            (State::Turning { .. }, _) | (_, Target::Grip(Grip::Turn)) => "Drag to turn. Ctrl snaps to 15°.",
            (State::Resizing { .. }, _) | (_, Target::Grip(_)) => "Drag to resize. Ctrl inverts snapping.",
            (_, Target::Object(id))
                if document.placement().get(id).and_then(|placed| document.group_of(placed)).is_some() =>
            {
                "Drag to move the group. Double-click to enter it."
            }
            (_, Target::Object(_)) => "Drag to move. Shift-click adds, Alt-click takes the next one down.",
            _ if document.entered_group().is_some() => {
                "Inside a group. Click outside it or press Esc to leave."
            }
            _ => "Pick a piece on the left, or drag a box to select. Scroll pans, Ctrl+scroll zooms.",
        }
        .to_owned()
    }
}

fn start_drag(document: &mut Document, target: Target, grab: Point) -> State {
    let single = document.selected().next().filter(|_| document.selection().len() == 1).cloned();
    let (label, state) = match (target, single) {
        (Target::Object(_), _) => {
            ("Move", State::Moving { grab, dragged: Dragged::new(document.selected(), grab) })
        }
        (Target::Grip(Grip::Resize(side)), Some(original)) => {
            ("Resize", State::Resizing { grab, side, original })
        }
        (Target::Grip(_), single) => {
            let start_rotation = single.map_or(0.0, |placed| placed.pose.rotation);
            (
                "Turn",
                State::Turning { grab, pivot: document.pivot(), start_rotation, degrees: start_rotation },
            )
        }
        (Target::Stage(handle), _) => {
            return State::Staging { grab, handle, original: document.settings().clone() };
        }
        (Target::Nothing, _) => {
            return State::Boxing {
                area: Rect::between(grab, grab),
                from: grab,
                before: document.selection().clone(),
            };
        }
    };
    document.begin(label);
    state
}
