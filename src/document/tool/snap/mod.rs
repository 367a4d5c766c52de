//! Snapping for building structures: faces first, then edges, centres and equal
//! gaps, then the grid.
//!
//! Each snap holds the movement in one direction, so at most two win.

mod alignment;

use serde::{Deserialize, Serialize};

use crate::document::{Axis, Document, Selection};
use crate::runtime::geometry::{Convex, Point, Rect, Shape};
use crate::runtime::level::Placed;

pub const GRID_CELL: f64 = 10.0;
/// In screen pixels.
const REACH: f64 = 10.0;
/// How far away, in screen pixels, a neighbour still offers its edges.
const SIGHT: f64 = 400.0;
/// In level pixels. Rounding leaves less than this.
const OVERLAP_TOLERANCE: f64 = 0.25;
/// In level pixels. Under a hill or a ramp, a lower gap would be a trap for a ball.
const GROUND_PULL: f64 = 48.0;
const MAX_PARTS: usize = 64;
const MAX_NEIGHBOURS: usize = 96;
const MAX_TILE_PARTS: usize = 256;
const MAX_IN_SIGHT: usize = 2000;
const MAX_TRIED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SnapOptions {
    pub faces: bool,
    pub guides: bool,
    pub grid: bool,
}

impl Default for SnapOptions {
    fn default() -> Self {
        Self { faces: true, guides: true, grid: false }
    }
}

impl SnapOptions {
    /// Turns all snapping off if any is on, and the defaults on if none is.
    pub fn inverted(self) -> Self {
        let was_off = !(self.faces || self.guides || self.grid);
        Self { faces: was_off, guides: was_off, grid: false }
    }
}

/// Why something snapped, or what it overlaps.
#[derive(Clone, Debug, PartialEq)]
pub enum Guide {
    Touch([Point; 2]),
    Aligned([Point; 2]),
    /// One of several gaps of this length.
    Gap([Point; 2]),
    Overlap(Vec<Point>),
}

/// Holds a movement to `movement · normal = distance`.
#[derive(Clone, Debug)]
struct Snap {
    normal: Point,
    distance: f64,
    reason: Reason,
    /// Lower wins. It grows with the distance, and faces pull hardest.
    cost: f64,
}

#[derive(Clone, Debug)]
enum Reason {
    /// The indices of a moving part and an obstacle.
    Touch(usize, usize),
    Aligned(alignment::Alignment),
    /// The grid, a locked axis, or a whole pixel.
    Plain,
}

impl Snap {
    fn plain(axis: Axis, distance: f64) -> Self {
        Self { normal: axis.unit(), distance, reason: Reason::Plain, cost: f64::INFINITY }
    }

    /// The movement that meets both; `None` if they hold the same direction.
    fn with(&self, other: &Self) -> Option<Point> {
        let cross = self.normal.perp_dot(other.normal);
        (cross.abs() > 0.2)
            .then(|| (self.normal.perp() * other.distance - other.normal.perp() * self.distance) / cross)
    }
}

/// What is being dragged.
#[derive(Clone, Debug)]
pub struct Dragged {
    parts: Vec<Convex>,
    bounds: Rect,
    /// It is all fixed outlines, as hills and ramps are.
    is_terrain: bool,
}

impl Dragged {
    /// In a large selection, only the objects near `grab` snap to their neighbours.
    pub fn new<'a>(objects: impl Iterator<Item = &'a Placed>, grab: Point) -> Self {
        let objects: Vec<&Placed> = objects.collect();
        let bounds = objects.iter().fold(Rect::NOTHING, |all, placed| all.union(placed.bounds));
        let is_terrain = objects.iter().all(|placed| {
            placed.spec.material.fixed
                && placed.spec.is_solid()
                && matches!(placed.spec.shape, Shape::Polygon(_))
        });
        // A tray piece is not in the world, so it rests on nothing.
        let solid = nearest(objects, grab, MAX_PARTS)
            .into_iter()
            .filter(|placed| placed.spec.is_solid() && !placed.spec.behaviours.tray);
        let parts = solid.flat_map(Placed::parts).take(MAX_PARTS).collect();
        Self { parts, bounds, is_terrain }
    }

    /// A single point, such as the edge that a resize drags.
    pub fn point(at: Point) -> Self {
        Self { parts: Vec::new(), bounds: Rect::between(at, at), is_terrain: false }
    }

    pub fn centre(&self) -> Point {
        self.bounds.centre()
    }
}

fn nearest(mut objects: Vec<&Placed>, to: Point, most: usize) -> Vec<&Placed> {
    let distance = |placed: &Placed| to.clamp(placed.bounds.min, placed.bounds.max).distance_squared(to);
    if objects.len() > most {
        objects.select_nth_unstable_by(most, |a, b| distance(a).total_cmp(&distance(b)));
        objects.truncate(most);
    }
    objects.sort_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id)));
    objects
}

pub struct Snapper<'a> {
    pub document: &'a Document,
    /// The dragged objects themselves.
    pub ignored: &'a Selection,
    pub options: SnapOptions,
    pub zoom: f64,
}

impl Snapper<'_> {
    /// The movement near `wanted` that snaps, and the guides to show. `only` allows one axis.
    pub fn snap(&self, dragged: &Dragged, wanted: Point, only: Option<Axis>) -> (Point, Vec<Guide>) {
        let reach = REACH / self.zoom;
        let bounds = dragged.bounds.moved(wanted);
        let parts: Vec<_> = dragged.parts.iter().map(|part| part.moved(wanted)).collect();
        let margin = (2.0 * reach).max(if dragged.is_terrain { GROUND_PULL } else { 0.0 });
        let contact = Contact { obstacles: self.obstacles(&parts, margin), parts };

        let mut snaps = if self.options.faces { contact.snaps(reach) } else { Vec::new() };
        if self.options.guides {
            // Zoomed far out, the whole level would be in sight.
            let mut sights =
                (0..8).map(|halvings| bounds.grown(SIGHT / self.zoom / f64::from(1 << halvings)));
            let sight = sights.find(|area| self.others_in(*area).nth(MAX_IN_SIGHT).is_none());
            let in_sight = self.others_in(sight.unwrap_or(bounds));
            // The upright box around something slanted is not an edge to snap a point to.
            let in_sight = in_sight
                .filter(|placed| !dragged.parts.is_empty() || placed.pose.rotation % 90.0 == 0.0)
                .collect();
            let near = nearest(in_sight, bounds.centre(), MAX_NEIGHBOURS);
            let mut neighbours: Vec<_> = near.iter().map(|placed| placed.bounds).collect();
            neighbours.extend(self.document.settings().ground_box().filter(|_| dragged.parts.is_empty()));
            snaps.extend(alignment::snaps(bounds, &neighbours, 0.7 * reach));
        }
        let fallbacks = Axis::BOTH.map(|axis| self.fallback(bounds, axis));
        let gap = self.document.settings().ground.map(|ground| ground - bounds.max.y).filter(|gap| {
            let is_clear = || contact.overlaps(Point::Y * *gap).next().is_none();
            dragged.is_terrain && self.options.faces && (0.0..=GROUND_PULL).contains(gap) && is_clear()
        });
        let lock =
            only.map(|axis| Snap::plain(axis.other(), 0.0)).or(gap.map(|gap| Snap::plain(Axis::Y, gap)));

        // The best pair that causes no overlap; failing that, the best pair.
        let firsts: Vec<&Snap> = match &lock {
            Some(lock) => vec![lock],
            None => snaps.iter().take(MAX_TRIED).chain(&fallbacks[..1]).collect(),
        };
        let mut by_cost: Vec<&Snap> = snaps.iter().collect();
        by_cost.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let pairs = firsts.into_iter().flat_map(|first| {
            let is_near = |second: &&Snap| {
                first.with(second).is_some_and(|nudge| nudge.length() <= 2.0 * reach + GRID_CELL)
            };
            let seconds = by_cost.iter().copied().filter(is_near).take(MAX_TRIED).chain(&fallbacks);
            seconds
                .filter_map(|second| Some((contact.solve(first, second)?, [first, second])))
                .collect::<Vec<_>>()
        });
        let mut pairs = pairs.peekable();
        let best = pairs.peek().copied();
        let clear = pairs.find(|(nudge, _)| contact.overlaps(*nudge).next().is_none());
        let Some((nudge, winners)) = clear.or(best) else { return (wanted, Vec::new()) };

        let mut guides: Vec<_> =
            contact.overlaps(nudge).map(|(part, other)| Guide::Overlap(part.shared_with(other))).collect();
        if self.options.faces {
            guides.extend(contact.touches(nudge).map(Guide::Touch));
        }
        for winner in winners {
            if let Reason::Aligned(alignment) = &winner.reason {
                guides.extend(alignment.guides(bounds.moved(nudge)));
            }
        }
        (wanted + nudge, guides)
    }

    fn others_in(&self, area: Rect) -> impl Iterator<Item = &Placed> {
        let is_other =
            |placed: &&Placed| !self.ignored.contains(&placed.id) && self.document.is_visible(placed);
        self.document.placement().within(area).filter(is_other)
    }

    fn obstacles(&self, parts: &[Convex], margin: f64) -> Vec<Convex> {
        let area = parts.iter().fold(Rect::NOTHING, |all, part| all.union(part.bounds()));
        if area.is_nothing() {
            return Vec::new();
        }
        let near = nearest(self.others_in(area.grown(margin)).collect(), area.centre(), MAX_NEIGHBOURS);
        // Deepened, so that what is pushed into it comes out on top.
        let deepened = |ground: Rect| Convex::of_rect(Rect { max: ground.max + Point::Y * 1e4, ..ground });
        near.into_iter()
            .filter(|placed| placed.spec.is_solid() && !placed.spec.behaviours.tray)
            .flat_map(Placed::parts)
            .filter(|part| part.bounds().intersects(area.grown(margin + GRID_CELL)))
            .chain(self.document.tile_parts_in(area.grown(margin)).take(MAX_TILE_PARTS))
            .chain(self.document.settings().ground_box().map(deepened))
            .collect()
    }

    /// The grid if it is on, or else a round number.
    fn fallback(&self, bounds: Rect, axis: Axis) -> Snap {
        let (at, step) = match self.options.grid {
            true => (axis.of(bounds.min), GRID_CELL),
            false => (axis.of(bounds.centre()), if self.zoom > 2.0 { 0.1 } else { 1.0 }),
        };
        Snap::plain(axis, (at / step).round() * step - at)
    }
}

/// The dragged parts, where the pointer wants them, among what they could touch.
struct Contact {
    parts: Vec<Convex>,
    obstacles: Vec<Convex>,
}

impl Contact {
    /// The index pairs whose bounds come within `margin` after `nudge`.
    fn pairs(&self, nudge: Point, margin: f64) -> impl Iterator<Item = (usize, usize)> {
        self.parts.iter().enumerate().flat_map(move |(part, moving)| {
            let area = moving.bounds().moved(nudge).grown(margin);
            let is_near = move |obstacle: &usize| self.obstacles[*obstacle].bounds().intersects(area);
            (0..self.obstacles.len()).filter(is_near).map(move |obstacle| (part, obstacle))
        })
    }

    /// The snap that closes the gap of one pair, measured after `nudge`.
    fn snap_of(&self, part: usize, obstacle: usize, nudge: Point) -> Snap {
        let apart = self.parts[part].moved(nudge).separation(&self.obstacles[obstacle]);
        let distance = apart.gap + nudge.dot(apart.normal);
        let cost = distance.abs() / 2.0;
        Snap { normal: apart.normal, distance, reason: Reason::Touch(part, obstacle), cost }
    }

    fn snaps(&self, reach: f64) -> Vec<Snap> {
        let snaps = self.pairs(Point::ZERO, reach).filter_map(|(part, obstacle)| {
            let snap = self.snap_of(part, obstacle, Point::ZERO);
            // Pushing out of an overlap reaches further than pulling across a gap.
            let is_near = (-1.6 * reach..=reach).contains(&snap.distance);
            (is_near && self.parts[part].touching(&self.obstacles[obstacle], snap.normal).is_some())
                .then_some(snap)
        });
        let mut snaps: Vec<_> = snaps.collect();
        snaps.sort_by(|a, b| a.distance.abs().total_cmp(&b.distance.abs()));
        snaps.dedup_by(|a, b| a.normal.abs_diff_eq(b.normal, 1e-6) && (a.distance - b.distance).abs() < 1e-6);
        snaps
    }

    /// A round surface turns away as something slides along it, so its snap is measured again.
    fn solve(&self, first: &Snap, second: &Snap) -> Option<Point> {
        let again = |snap: &Snap, nudge: Point| {
            let Reason::Touch(part, obstacle) = snap.reason else { return snap.clone() };
            let new = self.snap_of(part, obstacle, nudge);
            if new.normal.dot(snap.normal) > 0.7 { new } else { snap.clone() }
        };
        let mut nudge = first.with(second)?;
        for _ in 0..3 {
            nudge = again(first, nudge).with(&again(second, nudge))?;
        }
        // Snapping to one face may have slid it off the other.
        let holds = |snap: &Snap| match snap.reason {
            Reason::Touch(part, obstacle) => self.touch(part, obstacle, nudge).is_some(),
            _ => true,
        };
        (holds(first) && holds(second)).then_some(nudge)
    }

    fn overlaps(&self, nudge: Point) -> impl Iterator<Item = (Convex, &Convex)> {
        let pairs = self
            .pairs(nudge, 0.0)
            .map(move |(part, obstacle)| (self.parts[part].moved(nudge), &self.obstacles[obstacle]));
        pairs.filter(|(part, obstacle)| part.separation(obstacle).gap < -OVERLAP_TOLERANCE)
    }

    fn touch(&self, part: usize, obstacle: usize, nudge: Point) -> Option<[Point; 2]> {
        let (part, obstacle) = (self.parts[part].moved(nudge), &self.obstacles[obstacle]);
        let apart = part.separation(obstacle);
        part.touching(obstacle, apart.normal).filter(|_| apart.gap.abs() < 0.02)
    }

    fn touches(&self, nudge: Point) -> impl Iterator<Item = [Point; 2]> {
        self.pairs(nudge, 0.1).filter_map(move |(part, obstacle)| self.touch(part, obstacle, nudge))
    }
}
