//! The tools that make things from clicks: outlines, paths, joints and chains.

use anyhow::{Context as _, anyhow};

use super::snap::Dragged;
use super::{PICK_SLACK, Pointer};
use crate::document::{Axis, ChainKind, Document, Fragment, Guide, JointEnd, Selection};
use crate::level_ops::override_field;
use crate::runtime::geometry::{Point, Pose, Rect, spline};
use crate::runtime::level::{JointKind, Object};
use crate::runtime::syntax::{Choice as _, FieldType as _, Kind, Value};

/// In screen pixels: a click this near a point is on it.
const REACH: f64 = 10.0;
/// In level pixels: a point of terrain this close above the ground would leave a step there.
const GROUND_PULL: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawTool {
    Polygon,
    Spline,
    /// For the selected object.
    Path,
    Joint(JointKind),
    Chain(ChainKind),
}

impl DrawTool {
    /// Whether it is done with two spots, where the others take any number.
    fn has_two_ends(self) -> bool {
        matches!(self, Self::Joint(_) | Self::Chain(_))
    }
}

/// What has been clicked so far.
pub struct Sketch {
    pub draw_tool: DrawTool,
    /// An outline becomes a wooden block, and not ground.
    pub makes_block: bool,
    spots: Vec<JointEnd>,
    hovered: Option<JointEnd>,
    /// Why the last attempt to finish was refused.
    error: Option<String>,
}

impl Sketch {
    pub(super) fn new(draw_tool: DrawTool, makes_block: bool) -> Self {
        Self { draw_tool, makes_block, spots: Vec::new(), hovered: None, error: None }
    }

    /// Whether it takes any number of points, and has some.
    pub fn is_drawing(&self) -> bool {
        !self.draw_tool.has_two_ends() && !self.spots.is_empty()
    }

    pub fn take_back_point(&mut self) {
        self.spots.pop();
        self.error = None;
    }

    pub(super) fn hover(&mut self, document: &Document, pointer: Pointer) -> Vec<Guide> {
        let reach = REACH / pointer.zoom;
        let (at, guides) =
            pointer.snapper(document, &Selection::new()).snap(&Dragged::point(pointer.at), Point::ZERO, None);
        if !self.draw_tool.has_two_ends() {
            // Its own points come first, so that a level top stays level.
            let in_line = |axis: Axis| {
                let own = self.spots.iter().rev().map(|spot| axis.of(spot.at));
                own.filter(|_| pointer.snap_options().guides)
                    .find(|along| (along - axis.of(pointer.at)).abs() <= reach / 2.0)
                    .unwrap_or(axis.of(pointer.at + at))
            };
            let is_terrain =
                !self.makes_block && self.draw_tool != DrawTool::Path && pointer.snap_options().faces;
            let is_pulling =
                |ground: &f64| is_terrain && (0.0..=GROUND_PULL).contains(&(ground - pointer.at.y));
            let ground = document.settings().ground.filter(is_pulling);
            let snapped = Point::new(in_line(Axis::X), ground.unwrap_or_else(|| in_line(Axis::Y)));
            self.hovered = Some(JointEnd { object: None, at: snapped });
            return if snapped == pointer.at + at { guides } else { Vec::new() };
        }
        let first = self.spots.first().and_then(|spot| spot.object);
        let objects = document.objects_at(pointer.at, PICK_SLACK / pointer.zoom);
        let mut objects = objects.iter().filter_map(|id| document.placement().get(*id));
        let placed = objects.find(|placed| {
            placed.spec.is_solid() && !placed.spec.behaviours.tray && Some(placed.id) != first
        });
        let centre =
            placed.map(|placed| placed.pose.position).filter(|centre| centre.distance(pointer.at) <= reach);
        let at = centre.unwrap_or(if placed.is_some() { pointer.at.round() } else { pointer.at + at });
        self.hovered = Some(JointEnd { object: placed.map(|placed| placed.id), at });
        if placed.is_some() { Vec::new() } else { guides }
    }

    pub(super) fn leave(&mut self) {
        self.hovered = None;
    }

    /// Returns whether that finished it.
    pub(super) fn press(&mut self, document: &mut Document, pointer: Pointer) -> bool {
        let Some(spot) = self.hovered else { return false };
        let is_on = |other: Option<&JointEnd>| {
            other.is_some_and(|other| other.at.distance(pointer.at) * pointer.zoom <= REACH)
        };
        let closes = self.draw_tool != DrawTool::Path && self.spots.len() > 2 && is_on(self.spots.first());
        if self.is_drawing() && (closes || is_on(self.spots.last())) {
            return self.finish(document);
        }
        self.error = None;
        self.spots.push(spot);
        if self.draw_tool == DrawTool::Spline && pointer.alt {
            self.spots.push(spot);
        }
        !self.is_drawing() && self.spots.len() == 2 && self.finish(document)
    }

    /// A joint or a chain can be dragged as well as clicked. Returns whether that finished it.
    pub(super) fn release(&mut self, document: &mut Document, pointer: Pointer) -> bool {
        let is_far = |first: &JointEnd| first.at.distance(pointer.at) * pointer.zoom > 2.0 * REACH;
        !self.is_drawing() && self.spots.first().is_some_and(is_far) && self.press(document, pointer)
    }

    /// Returns whether it made something.
    pub(super) fn finish(&mut self, document: &mut Document) -> bool {
        let made = match (self.draw_tool, &*self.spots) {
            (DrawTool::Joint(_), [a, b]) if a.object.is_none() && b.object.is_none() => {
                Err(anyhow!("A joint needs an object at one end."))
            }
            (DrawTool::Joint(kind), &[a, b]) => {
                document.edit(&format!("Add {}", kind.name()), |document| document.add_joint(kind, [a, b]));
                Ok(())
            }
            (DrawTool::Chain(kind), &[a, b]) if document.chain_pins(kind, [a, b]).is_empty() => {
                Err(anyhow!("That is too short for a link."))
            }
            (DrawTool::Chain(kind), &[a, b]) => {
                document.edit("Lay a chain", |document| document.lay_chain(kind, [a, b]));
                Ok(())
            }
            (DrawTool::Path, _) => self.set_path(document),
            _ => self.add_outline(document),
        };
        self.error = made.err().map(|error| error.to_string());
        if !self.is_drawing() {
            self.spots.clear();
        }
        self.error.is_none()
    }

    fn set_path(&self, document: &mut Document) -> anyhow::Result<()> {
        let pose = document.selected().next().context("Select the object that is to move first.")?.pose;
        let path: Vec<Point> = self.spots.iter().map(|spot| pose.local_from_world(spot.at)).collect();
        document.edit("Draw a path", |document| document.set_field("path", Some(&path.to_value())));
        Ok(())
    }

    fn add_outline(&self, document: &mut Document) -> anyhow::Result<()> {
        let is_spline = self.draw_tool == DrawTool::Spline;
        let (key, kind) = if is_spline { ("spline", Kind::Spline) } else { ("polygon", Kind::Polygon) };
        let points: Vec<Point> = self.spots.iter().map(|spot| spot.at).collect();
        kind.check(key, &points.to_value())
            .map_err(|problem| anyhow!("The {}.", problem.message.replace('`', "")))?;
        let centre = Rect::around(points.iter().copied()).centre().round();
        let mut object =
            Object::new(if self.makes_block { "wood-box" } else { "hill" }.into(), Pose::at(centre));
        let local = Value::List(points.iter().map(|at| (*at - centre).to_value()).collect());
        override_field(&mut object, document.catalog(), key, Some(local));
        document.edit(&format!("Draw a {key}"), |document| {
            document.add(&Fragment::of_object(object), Point::ZERO)
        });
        Ok(())
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// The clicked spots, and then the one under the pointer.
    pub fn spots(&self) -> impl Iterator<Item = JointEnd> {
        self.spots.iter().copied().chain(self.hovered.filter(|hovered| self.spots.last() != Some(hovered)))
    }

    /// The line that it would make now.
    pub fn preview(&self, document: &Document) -> Vec<Point> {
        let mut points: Vec<Point> = self.spots().map(|spot| spot.at).collect();
        match (self.draw_tool, &*self.spots().collect::<Vec<_>>()) {
            (DrawTool::Chain(kind), &[a, b]) => return document.chain_pins(kind, [a, b]),
            (DrawTool::Path, _) => {
                points.splice(..0, document.selected().take(1).map(|placed| placed.pose.position));
            }
            (DrawTool::Spline, [_, _, _, ..]) => points = spline::flatten(&points),
            _ => {}
        }
        if matches!(self.draw_tool, DrawTool::Polygon | DrawTool::Spline) {
            points.extend(points.first().copied());
        }
        points
    }

    pub(super) fn hint(&self) -> &'static str {
        match (self.draw_tool, self.spots.is_empty()) {
            (DrawTool::Polygon, _) => {
                "Click each corner. {FinishDrawing} or the first point finishes. {Undo} takes one back."
            }
            (DrawTool::Spline, _) => {
                "Click points on the curve, with Alt for a corner. {FinishDrawing} or the first point finishes."
            }
            (DrawTool::Path, _) => "Click where it goes. {FinishDrawing} or the last point finishes.",
            (DrawTool::Joint(_), true) => "Click the object that is to be held.",
            (DrawTool::Joint(JointKind::Slider), false) => {
                "Click the other object, or where it may slide to."
            }
            (DrawTool::Joint(_), false) => "Click the other object, or on nothing for the fixed world.",
            (DrawTool::Chain(ChainKind::Chain), _) => "Drag from where the chain hangs to what it holds.",
            (DrawTool::Chain(ChainKind::Bridge), _) => "Drag from one end of the bridge to the other.",
        }
    }
}
