//! The points of one selected object that can be dragged: its outline, its path, its joints and
//! what its behaviours aim at. Any selection also has the ends of its ranges.

use crate::document::{Document, Track};
use crate::runtime::geometry::{Point, direction, heading, normal_degrees, spline};
use crate::runtime::level::{Joint, JointKind, Placed, StatementId};
use crate::runtime::prefab::Zone;
use crate::runtime::syntax::{FieldType as _, Value};

// In screen pixels.
const REACH: f64 = 8.0;
const LIMIT_ARM: f64 = 56.0;
const MIN_SPLIT_SIDE: f64 = 32.0;
/// Wind is drawn as this many pixels for each px/s².
const WIND_SCALE: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShapeHandle {
    /// One of the points of the field `key`.
    Point {
        key: &'static str,
        index: usize,
    },
    /// Where a new point would go in, before `index`.
    Insert {
        key: &'static str,
        index: usize,
    },
    Anchor {
        joint: StatementId,
        end: usize,
    },
    Limit {
        joint: StatementId,
        end: usize,
    },
    RangeEnd {
        range: StatementId,
        end: usize,
    },
    Target,
    Wind,
    Blast,
}

/// A handle, where it is, and where its stem starts.
#[derive(Clone, Copy, Debug)]
pub struct PlacedHandle {
    pub handle: ShapeHandle,
    pub at: Point,
    pub stem: Option<Point>,
}

impl PlacedHandle {
    pub fn all(document: &Document, zoom: f64) -> Vec<Self> {
        let mut handles = of_ranges(document, zoom);
        let Some(placed) = document.single_selected().filter(|placed| document.is_pickable(placed)) else {
            return handles;
        };
        let (behaviours, pose) = (&*placed.spec.behaviours, placed.pose);
        handles
            .extend(document.selected_joints().flat_map(|(id, joint)| of_joint(document, id, joint, zoom)));
        let aims = [
            (behaviours.zone == Zone::Launch, ShapeHandle::Target, behaviours.zone_target),
            (behaviours.zone == Zone::Wind, ShapeHandle::Wind, behaviours.wind * WIND_SCALE),
            (behaviours.blast > 0.0, ShapeHandle::Blast, Point::X * behaviours.blast),
        ];
        handles.extend(aims.into_iter().filter(|aim| aim.0).map(|(_, handle, local)| Self {
            handle,
            at: pose.world_from_local(local),
            stem: (handle != ShapeHandle::Blast).then_some(pose.position),
        }));
        for key in ["path", "polygon", "spline"] {
            handles.extend(of_points(placed, key, &points_of(document, placed, key), zoom));
        }
        handles
    }

    pub fn at(document: &Document, at: Point, zoom: f64) -> Option<Self> {
        let near = Self::all(document, zoom).into_iter().filter(|own| own.at.distance(at) * zoom <= REACH);
        near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
    }
}

fn of_ranges(document: &Document, zoom: f64) -> Vec<PlacedHandle> {
    let ranges = document.ranges().iter().filter(|range| range.is_of_selection(document));
    let ends = ranges.filter_map(|range| {
        let track = Track::of(range, document, zoom)?;
        Some([0, 1].map(|end| PlacedHandle {
            handle: ShapeHandle::RangeEnd { range: range.id, end },
            at: track.at(range.variable.ends[end]),
            stem: None,
        }))
    });
    ends.flatten().collect()
}

fn points_of(document: &Document, placed: &Placed, key: &str) -> Vec<Point> {
    Vec::from_value(&document.catalog().value_of(&placed.spec, key)).unwrap_or_default()
}

fn of_points(placed: &Placed, key: &'static str, points: &[Point], zoom: f64) -> Vec<PlacedHandle> {
    let mut handles = Vec::new();
    let mut add = |handle: ShapeHandle, local: Point| {
        handles.push(PlacedHandle { handle, at: placed.pose.world_from_local(local), stem: None });
    };
    for (index, &to) in points.iter().enumerate() {
        let starts_path = key == "path" && index == 0;
        let from = if starts_path { Point::ZERO } else { points[(index + points.len() - 1) % points.len()] };
        add(ShapeHandle::Point { key, index }, to);
        if from.distance(to) * zoom >= MIN_SPLIT_SIDE {
            let middle =
                if key == "spline" { spline::midway_before(points, index) } else { from.midpoint(to) };
            add(ShapeHandle::Insert { key, index }, middle);
        }
    }
    if let ("path", [.., before, last]) = (key, &*[&[Point::ZERO], points].concat()) {
        let beyond = *last + (*last - *before).normalize_or(Point::X) * MIN_SPLIT_SIDE * 0.7 / zoom;
        add(ShapeHandle::Insert { key, index: points.len() }, beyond);
    }
    handles
}

/// The pivot, and the way that a limit of 0 points from it.
fn zero_of(document: &Document, joint: &Joint) -> Option<(Point, f64)> {
    let (pivot, [own, _]) = (joint.pivot?, document.frames_of(joint)?);
    let owner = document.placement().named(joint.pivot_owner())?.pose.position;
    let is_slider = joint.kind == JointKind::Slider;
    Some((pivot, if is_slider { own.rotation + joint.options().axis } else { heading(owner - pivot) }))
}

fn of_joint(document: &Document, id: StatementId, joint: &Joint, zoom: f64) -> Vec<PlacedHandle> {
    let Some(frames) = document.frames_of(joint) else { return Vec::new() };
    let ends = if matches!(joint.kind, JointKind::Rope | JointKind::Spring) { 2 } else { 1 };
    let mut handles = Vec::new();
    for (end, at) in joint.anchors(frames).into_iter().enumerate().take(ends) {
        handles.push(PlacedHandle { handle: ShapeHandle::Anchor { joint: id, end }, at, stem: None });
    }
    let Some((pivot, zero)) = zero_of(document, joint) else { return handles };
    for (end, limit) in joint.options().limits.into_iter().enumerate() {
        let Some(limit) = limit else { continue };
        let (at, stem) = if joint.kind == JointKind::Slider {
            // Beside the rail, so that a limit of 0 does not cover the pivot.
            let along = direction(zero) * limit;
            (pivot + (along - direction(zero).perp() * 2.0 * REACH / zoom), pivot + along)
        } else {
            (pivot + direction(zero + limit) * LIMIT_ARM / zoom, pivot)
        };
        handles.push(PlacedHandle { handle: ShapeHandle::Limit { joint: id, end }, at, stem: Some(stem) });
    }
    handles
}

impl ShapeHandle {
    pub fn label(self) -> &'static str {
        match self {
            Self::Point { .. } => "Move a point",
            Self::Insert { .. } => "Add a point",
            Self::Anchor { .. } => "Move an anchor",
            Self::Limit { .. } => "Set a limit",
            Self::RangeEnd { .. } => "Set the range",
            Self::Target => "Move the target",
            Self::Wind => "Set the wind",
            Self::Blast => "Set the reach",
        }
    }

    pub(super) fn hint(self) -> &'static str {
        match self {
            Self::Point { key: "spline", .. } => {
                "Drag to move the point. Double-click deletes it, Alt-click makes it a corner."
            }
            Self::Point { .. } => "Drag to move the point. Double-click deletes it.",
            Self::Insert { .. } => "Drag to add a point.",
            Self::Anchor { .. } => "Drag to move the joint's anchor.",
            Self::Limit { .. } => "Drag to set how far the joint goes.",
            Self::RangeEnd { .. } => "Drag to set how far it may vary.",
            Self::Target => "Drag to where bodies are sent.",
            Self::Wind => "Drag to set the wind's way and strength.",
            Self::Blast => "Drag to set how far the blast reaches.",
        }
    }

    /// Changes nothing, and says why, if the result would not be a valid outline.
    pub(super) fn drag(self, document: &mut Document, to: Point, zoom: f64) -> anyhow::Result<()> {
        let Some(placed) = document.selected().next() else { return Ok(()) };
        let local = placed.pose.local_from_world(to);
        match self {
            Self::Point { key, index } => {
                return change_points(document, key, |points| {
                    let run = run_at(points, index);
                    points[run].fill(local);
                });
            }
            Self::Insert { key, index } => {
                return change_points(document, key, |points| points.insert(index, local));
            }
            Self::Anchor { joint, end } => document.move_anchor(joint, end, to),
            Self::Limit { joint, end } => drag_limit(document, joint, end, to),
            Self::RangeEnd { range, end } => document.drag_range_end(range, end, to, zoom),
            Self::Target => document.set_field("zone_target", Some(&local.to_value())),
            Self::Wind => document.set_field("wind", Some(&(local / WIND_SCALE).round().to_value())),
            Self::Blast => document.set_field("blast", Some(&Value::Number(local.length().round().max(1.0)))),
        }
        Ok(())
    }

    /// A change that would leave no outline is not made.
    pub(super) fn delete(self, document: &mut Document) -> anyhow::Result<()> {
        let Self::Point { key, index } = self else { return Ok(()) };
        document.begin("Delete a point");
        change_points(document, key, |points| drop(points.drain(run_at(points, index))))
            .map_err(|_| anyhow::anyhow!("The outline needs this point"))
    }

    pub(super) fn toggle_corner(self, document: &mut Document) -> anyhow::Result<()> {
        let Self::Point { key: key @ "spline", index } = self else { return Ok(()) };
        let toggle = |points: &mut Vec<Point>| {
            let run = run_at(points, index);
            points.splice(run.clone(), vec![points[index]; if run.len() == 1 { 2 } else { 1 }]);
        };
        document.begin("Change a corner");
        change_points(document, key, toggle)
    }
}

/// The point at `index` with its doubles, which make it a corner.
fn run_at(points: &[Point], index: usize) -> std::ops::Range<usize> {
    let is_same = |other: &&Point| **other == points[index];
    index - points[..index].iter().rev().take_while(is_same).count()
        ..index + points[index..].iter().take_while(is_same).count()
}

fn change_points(
    document: &mut Document,
    key: &str,
    change: impl FnOnce(&mut Vec<Point>),
) -> anyhow::Result<()> {
    let Some(placed) = document.single_selected() else { return Ok(()) };
    let Some(kind) = document.catalog().kind_of(key) else { return Ok(()) };
    let mut points = points_of(document, placed, key);
    change(&mut points);
    let value = kind
        .check(key, &kind.quantize(points.to_value()))
        .map_err(|_| anyhow::anyhow!("The outline cannot cross itself"))?;
    document.set_field(key, Some(&value));
    Ok(())
}

fn drag_limit(document: &mut Document, id: StatementId, end: usize, to: Point) {
    let Some(joint) = document.joint(id) else { return };
    let Some((pivot, zero)) = zero_of(document, joint) else { return };
    let mut limits = joint.options().limits;
    let wanted = if joint.kind == JointKind::Slider {
        (to - pivot).dot(direction(zero))
    } else {
        normal_degrees(heading(to - pivot) - zero)
    };
    let kept_apart = limits[1 - end].map_or(wanted.round(), |other| {
        if end == 0 { wanted.round().min(other) } else { wanted.round().max(other) }
    });
    limits[end] = Some(kept_apart);
    document.set_joint_option(id, "limits", Some(limits.to_value()));
}
