//! Picking on the canvas what a rule is about.

use super::{Pointer, State, Tool};
use crate::document::{Document, Nameable, Word};
use crate::runtime::geometry::Point;
use crate::runtime::level::StatementId;
use crate::runtime::syntax::Name;

/// In screen pixels.
const REACH: f64 = 6.0;
const MIN_DRAG: f64 = 16.0;

/// What the thing that is picked is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickFor {
    /// A word of a rule, or with `None` of the implied goal.
    Word(Option<StatementId>, Word),
    /// Where the selection must get to.
    Destination,
    /// What this object switches.
    Switch(StatementId),
}

pub struct Eyedropper {
    pub purpose: PickFor,
    pub hovered: Option<Nameable>,
    /// What was clicked and where, while it is not known whether this one is meant or all of its kind.
    pub question: Option<(Nameable, Point)>,
    /// Where a drag from the switch handle began.
    grab: Option<Point>,
}

impl Eyedropper {
    pub(super) fn new(purpose: PickFor, grab: Option<Point>) -> Self {
        Self { purpose, hovered: None, question: None, grab }
    }

    pub(super) fn hover(&mut self, document: &Document, pointer: Pointer) {
        let suits = |thing: &Nameable| match (self.purpose, *thing) {
            (PickFor::Switch(_) | PickFor::Word(_, Word::Target), Nameable::Ground) => false,
            (PickFor::Destination, Nameable::Object(id)) => !document.selection().contains(&id),
            (PickFor::Switch(cause), Nameable::Object(id)) => id != cause,
            _ => true,
        };
        let takes_joints = self.purpose != PickFor::Destination;
        self.hovered = document.nameable_at(pointer.at, REACH / pointer.zoom, takes_joints).filter(suits);
    }

    pub(super) fn hint(&self) -> &'static str {
        match self.purpose {
            _ if self.question.is_some() => "Choose this one, or all of its kind. {Cancel} cancels.",
            PickFor::Word(..) => "Click an object, a joint or the ground. {Cancel} cancels.",
            PickFor::Destination => "Click where it must get to. {Cancel} cancels.",
            PickFor::Switch(_) => "Point at the object or the joint that it switches. {Cancel} cancels.",
        }
    }
}

impl Tool {
    pub fn start_picking(&mut self, document: &mut Document, purpose: PickFor) {
        self.put_down(document);
        self.state = State::Picking(Eyedropper::new(purpose, None));
    }

    pub fn eyedropper(&self) -> Option<&Eyedropper> {
        if let State::Picking(eyedropper) = &self.state { Some(eyedropper) } else { None }
    }

    pub(super) fn pick(&mut self, document: &mut Document, pointer: Pointer) {
        let State::Picking(eyedropper) = &mut self.state else { return };
        eyedropper.hover(document, pointer);
        eyedropper.question = eyedropper.hovered.map(|thing| (thing, pointer.at));
        let is_switch = matches!(eyedropper.purpose, PickFor::Switch(_));
        if eyedropper.hovered.is_some_and(|thing| is_switch || document.shared_names(thing).is_empty()) {
            self.answer(document, None);
        }
    }

    /// A drag from the switch handle picks what it ends on. After a mere click, the next click does.
    pub(super) fn end_picking_drag(&mut self, document: &mut Document, pointer: Pointer) {
        let State::Picking(eyedropper) = &mut self.state else { return };
        if eyedropper.grab.take().is_some_and(|grab| grab.distance(pointer.at) * pointer.zoom >= MIN_DRAG) {
            self.pick(document, pointer);
            self.state = State::Idle;
        }
    }

    /// Uses what was clicked: by a name that it shares, or with `None` that one alone.
    pub fn answer(&mut self, document: &mut Document, shared: Option<Name>) {
        let Some(&Eyedropper { purpose, question: Some((thing, _)), .. }) = self.eyedropper() else { return };
        self.state = State::Idle;
        let name = |document: &mut Document| shared.unwrap_or_else(|| document.name_one(thing));
        match (purpose, thing) {
            (PickFor::Word(rule, word), _) => document.edit("Change the rule", |document| {
                let name = name(document);
                document.set_word(rule, word, &name);
            }),
            (PickFor::Destination, _) => document.edit("Must get to", |document| {
                let name = name(document);
                document.must_get_to(&name);
            }),
            (PickFor::Switch(cause), Nameable::Object(effect) | Nameable::Joint(effect)) => {
                document.edit("Add a switch", |document| document.add_switch(cause, effect))
            }
            (PickFor::Switch(_), Nameable::Ground) => {}
        }
    }
}
