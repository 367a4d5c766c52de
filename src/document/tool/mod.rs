//! What the pointer does on the canvas, as a state machine over the document.

mod brush;
mod eyedropper;
mod frame;
mod handles;
mod hints;
mod picking;
mod pointer;
mod sketch;
mod snap;
mod stage;
mod stamp;

use std::collections::BTreeSet;

pub use self::snap::{GRID_CELL, Guide, SnapOptions};
pub use brush::{Brush, BrushMode};
pub use eyedropper::{Eyedropper, PickFor};
pub use frame::{Frame, TransformHandle};
pub use handles::{PlacedHandle, ShapeHandle};
pub use pointer::{Pointer, Target};
pub use sketch::{DrawTool, Sketch};
pub use stage::StageHandle;
use stamp::Stamp;

use self::snap::Dragged;
use super::{Axis, Document, Selection};
use crate::runtime::geometry::{Point, Rect, heading, normal_degrees};
use crate::runtime::level::{Placed, Settings, StatementId};
use crate::runtime::syntax::Properties;

/// In screen pixels.
const DRAG_THRESHOLD: f64 = 4.0;
const PICK_SLACK: f64 = 3.0;
const TURN_STEP_DEGREES: f64 = 15.0;
const MIN_SCALE: f64 = 0.05;
const SCALE: &str = "Scale";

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
    /// Several objects, by the corner that lies at `arm` from the one that stays.
    Scaling {
        grab: Point,
        fixed: Point,
        arm: Point,
        factor: f64,
    },
    DraggingStage {
        grab: Point,
        handle: StageHandle,
        original: Box<Settings>,
    },
    DraggingHandle {
        handle: ShapeHandle,
        /// From the pointer to the handle.
        offset: Point,
        /// The last position that gave a valid shape.
        good: Point,
        error: Option<String>,
    },
    Placing(Stamp),
    Picking(Eyedropper),
    Sketching(Sketch),
    Tiling(Brush),
}

/// What a handle did to an object, to be done to its prefab instead.
#[derive(Clone, Debug)]
pub struct HandleEdit {
    pub label: String,
    pub fields: Properties,
}

#[derive(Default)]
pub struct Tool {
    state: State,
    guides: Vec<Guide>,
    has_just_sketched: bool,
    /// Where a click on a handle was refused, and why. It shows until the pointer leaves there.
    refusal: Option<(Point, String)>,
}

impl Tool {
    pub fn start_sketching(&mut self, document: &mut Document, draw_tool: DrawTool) {
        let makes_block = self.sketch().is_some_and(|sketch| sketch.makes_block);
        self.cancel(document);
        if draw_tool != DrawTool::Path {
            document.select([]);
        }
        self.state = State::Sketching(Sketch::new(draw_tool, makes_block));
    }

    pub fn start_tiling(&mut self, document: &mut Document, mode: BrushMode) {
        let brush = Brush::new(mode, self.brush(), document);
        self.cancel(document);
        document.select([]);
        self.state = State::Tiling(brush);
    }

    /// Ends a gesture as if it had not begun, and puts the tool down.
    pub fn put_down(&mut self, document: &mut Document) {
        while self.cancel(document) {}
    }

    pub fn brush(&self) -> Option<&Brush> {
        if let State::Tiling(brush) = &self.state { Some(brush) } else { None }
    }

    pub fn brush_mut(&mut self) -> Option<&mut Brush> {
        if let State::Tiling(brush) = &mut self.state { Some(brush) } else { None }
    }

    /// Whether it is the Select tool, at rest or in a gesture.
    pub fn is_selecting(&self) -> bool {
        !matches!(self.state, State::Placing(_) | State::Picking(_) | State::Sketching(_) | State::Tiling(_))
    }

    pub fn sketch(&self) -> Option<&Sketch> {
        if let State::Sketching(sketch) = &self.state { Some(sketch) } else { None }
    }

    pub fn sketch_mut(&mut self) -> Option<&mut Sketch> {
        if let State::Sketching(sketch) = &mut self.state { Some(sketch) } else { None }
    }

    /// Makes what has been drawn, if it can be made.
    pub fn finish_sketch(&mut self, document: &mut Document) {
        self.advance_sketch(|sketch| sketch.finish(document));
    }

    /// `advance` says whether the sketch is done with. What it made is then there to be edited.
    fn advance_sketch(&mut self, advance: impl FnOnce(&mut Sketch) -> bool) {
        if self.sketch_mut().is_some_and(advance) {
            *self = Self { has_just_sketched: true, ..Self::default() };
        }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    /// Whether the button is down, so that the pointer is the tool's wherever it goes.
    pub fn is_held(&self) -> bool {
        (self.is_selecting() && !self.is_idle()) || self.brush().is_some_and(Brush::is_held)
    }

    pub fn is_dragging(&self) -> bool {
        self.is_held() && !matches!(self.state, State::Pressed { .. })
    }

    pub fn press(&mut self, document: &mut Document, pointer: Pointer) {
        document.commit();
        if let Some(brush) = self.brush_mut() {
            return brush.press(document, pointer);
        }
        if self.eyedropper().is_some() {
            return self.pick(document, pointer);
        }
        if self.stamp().is_some() {
            return self.place(document, pointer);
        }
        if self.sketch().is_some() {
            self.move_to(document, pointer);
            return self.advance_sketch(|sketch| sketch.press(document, pointer));
        }
        let target = Target::at(document, pointer);
        if let (Target::SwitchHandle, Some(cause)) = (target, document.selection().first()) {
            self.state = State::Picking(Eyedropper::new(PickFor::Switch(*cause), Some(pointer.at)));
            return;
        }
        let mut was_selected = false;
        if let Target::Object(id) = target {
            document.leave_group_unless_holding(Some(id));
            was_selected = document.selection().contains(&id);
            if !was_selected {
                pick(document, id, pointer);
            }
        }
        self.state = State::Pressed { at: pointer.at, target, was_selected };
    }

    pub fn move_to(&mut self, document: &mut Document, pointer: Pointer) {
        self.refusal.take_if(|(at, _)| *at != pointer.at);
        if let State::Pressed { at, target, .. } = self.state
            && at.distance(pointer.at) * pointer.zoom >= DRAG_THRESHOLD
        {
            self.state = start_drag(document, target, Pointer { at, ..pointer });
        }
        match &mut self.state {
            State::Idle | State::Pressed { .. } => {}
            State::Boxing { area, from, before } => {
                *area = Rect::between(*from, pointer.at);
                let boxed = document.objects_touching(*area);
                document.select(if pointer.adds() { &boxed | before } else { boxed });
            }
            State::Moving { grab, dragged } => {
                let (wanted, only) = pointer.way_from(*grab);
                let (delta, guides) =
                    pointer.snapper(document, document.selection()).snap(dragged, wanted, only);
                self.guides = guides;
                document.move_selection(delta);
            }
            State::Turning { grab, pivot, start_rotation, degrees } => {
                let swept = normal_degrees(heading(pointer.at - *pivot) - heading(*grab - *pivot));
                let step = if pointer.command { TURN_STEP_DEGREES } else { 1.0 };
                *degrees = if [*grab, pointer.at].contains(pivot) {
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
            State::Scaling { grab, fixed, arm, factor } => {
                let wanted = (*arm + pointer.at - *grab).dot(*arm) / arm.length_squared().max(1.0);
                let step = if pointer.command { 0.25 } else { 0.01 };
                *factor = ((wanted / step).round() * step).clamp(step.max(MIN_SCALE), 1.0 / MIN_SCALE);
                document.retry(SCALE);
                document.scale_selection(*fixed, *factor);
            }
            State::DraggingStage { grab, handle, original } => {
                let options = pointer.snap_options();
                let step = if options.grid { GRID_CELL } else { 1.0 };
                let delta = (pointer.way_from(*grab).0 / step).round() * step;
                document.retry(&format!("Move the {}", handle.name()));
                handle.drag(document, original, delta, if options.faces { 10.0 / pointer.zoom } else { 0.0 });
            }
            State::DraggingHandle { handle, offset, good, error } => {
                document.retry(handle.label());
                let wanted = pointer.at + *offset;
                // An anchor snaps to its own object's edges and centre too.
                let is_anchor = matches!(handle, ShapeHandle::Anchor { .. });
                let ignored = if is_anchor { &Selection::new() } else { document.selection() };
                let (nudge, guides) =
                    pointer.snapper(document, ignored).snap(&Dragged::point(wanted), Point::ZERO, None);
                self.guides = guides;
                *error =
                    handle.drag(document, wanted + nudge, pointer.zoom).err().map(|error| error.to_string());
                if error.is_none() {
                    *good = wanted + nudge
                } else if let Err(cause) = handle.drag(document, *good, pointer.zoom) {
                    *error = Some(cause.to_string())
                }
            }
            State::Tiling(brush) => brush.move_to(document, pointer),
            State::Picking(eyedropper) => eyedropper.hover(document, pointer),
            State::Sketching(sketch) => self.guides = sketch.hover(document, pointer),
            State::Placing(stamp) => self.guides = stamp.hover(document, pointer),
        }
    }

    /// The pointer has left the canvas.
    pub fn leave(&mut self) {
        match &mut self.state {
            State::Sketching(sketch) => sketch.leave(),
            State::Tiling(brush) => brush.leave(),
            State::Picking(eyedropper) => eyedropper.hovered = None,
            State::Placing(stamp) => {
                stamp.offset = None;
                self.guides.clear();
            }
            _ => {}
        }
    }

    /// Leaves the gesture that has ended for the caller to commit, or to [`Document::take_handle_edit`].
    pub fn release(&mut self, document: &mut Document, pointer: Pointer) {
        if let Some(brush) = self.brush_mut() {
            return brush.release(document, pointer);
        }
        if self.sketch().is_some() {
            self.move_to(document, pointer);
            return self.advance_sketch(|sketch| sketch.release(document, pointer));
        }
        if self.eyedropper().is_some() {
            return self.end_picking_drag(document, pointer);
        }
        if !self.is_held() {
            return;
        }
        self.move_to(document, pointer);
        match std::mem::take(self).state {
            State::Pressed { target: Target::Object(id), was_selected: true, .. } => {
                pick(document, id, pointer)
            }
            State::Pressed { target: Target::PlacedHandle(handle), .. } if pointer.alt => {
                self.refusal =
                    handle.toggle_corner(document).err().map(|error| (pointer.at, error.to_string()));
            }
            State::Pressed { target: Target::Nothing | Target::Stage(_), .. } if !pointer.adds() => {
                document.leave_group_unless_holding(None);
                document.select([]);
            }
            _ => {}
        }
    }

    /// Leaves any gesture for the caller to commit.
    pub fn double_click(&mut self, document: &mut Document, pointer: Pointer) {
        match (&self.state, Target::at(document, pointer)) {
            (State::Idle, Target::Object(id)) => document.enter_group_of(id),
            // The double click that finishes a drawing must not delete the point that it has just made.
            (State::Idle, Target::PlacedHandle(handle)) if !pointer.alt && !self.has_just_sketched => {
                self.refusal = handle.delete(document).err().map(|error| (pointer.at, error.to_string()));
            }
            _ => {}
        }
    }

    /// Aborts the gesture or puts the tool down. Returns whether there was anything to cancel.
    pub fn cancel(&mut self, document: &mut Document) -> bool {
        match std::mem::take(self).state {
            State::Idle => return false,
            State::Boxing { before, .. } => document.select(before),
            State::Pressed { .. } | State::Placing(_) | State::Picking(_) | State::Sketching(_) => {}
            State::Tiling(mut brush) => {
                if brush.cancel(document) {
                    self.state = State::Tiling(brush);
                }
            }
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
}

impl Document {
    /// Aborts the gesture under way if it has changed the fields of one selected object, and returns them.
    pub fn take_handle_edit(&mut self) -> Option<HandleEdit> {
        let placed = self.single_selected()?;
        let (old, new) = (self.original_object(placed.id)?, self.level().object(placed.id)?);
        let (catalog, old_spec) = (self.catalog(), self.catalog().resolve(&old.prefab, &old.overrides)?);
        let keys: BTreeSet<_> =
            old.overrides.iter().chain(new.overrides.iter()).map(|(key, _)| key).collect();
        // A joint's tool names the objects that it joins, which is no business of their prefab.
        let keys = keys.into_iter().filter(|key| &***key != "id");
        let values = keys.map(|key| (key.clone(), catalog.value_of(&placed.spec, key)));
        let fields: Properties =
            values.filter(|(key, value)| *value != catalog.value_of(&old_spec, key)).collect();
        let edit = HandleEdit { label: self.gesture().filter(|_| !fields.is_empty())?.to_owned(), fields };
        self.abort();
        Some(edit)
    }
}

/// Selects `id` with its group, or toggles that.
fn pick(document: &mut Document, id: StatementId, pointer: Pointer) {
    let unit = document.with_their_groups([id]);
    if pointer.adds() { document.toggle_selected(&unit) } else { document.select(unit) }
}

fn start_drag(document: &mut Document, target: Target, pointer: Pointer) -> State {
    let grab = pointer.at;
    let (label, state) = match (target, document.single_selected().cloned()) {
        (Target::Object(_), _) => {
            ("Move", State::Moving { grab, dragged: Dragged::new(document.selected(), grab) })
        }
        (Target::TransformHandle(TransformHandle::Resize(side)), Some(original)) => {
            ("Resize", State::Resizing { grab, side, original })
        }
        (Target::TransformHandle(TransformHandle::Resize(side)), None) => {
            let bounds = document.selection_bounds();
            let arm = side * bounds.size();
            (SCALE, State::Scaling { grab, fixed: bounds.centre() - arm / 2.0, arm, factor: 1.0 })
        }
        (Target::TransformHandle(_), single) => {
            let start_rotation = single.map_or(0.0, |placed| placed.pose.rotation);
            let pivot = document.pivot();
            ("Turn", State::Turning { grab, pivot, start_rotation, degrees: start_rotation })
        }
        (Target::PlacedHandle(handle), _) => {
            let good = PlacedHandle::at(document, grab, pointer.zoom).map_or(grab, |placed| placed.at);
            return State::DraggingHandle { handle, offset: good - grab, good, error: None };
        }
        (Target::Stage(handle), _) => {
            return State::DraggingStage { grab, handle, original: Box::new(document.settings().clone()) };
        }
        (Target::Nothing | Target::SwitchHandle, _) => {
            let before = document.selection().clone();
            return State::Boxing { area: Rect::between(grab, grab), from: grab, before };
        }
    };
    document.begin(label);
    state
}
