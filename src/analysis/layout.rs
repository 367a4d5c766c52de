//! What can be seen to be wrong from where the objects stand, before anything runs.

use std::collections::{BTreeMap, BTreeSet};

use super::loads::{self, Overload};
use crate::level_ops::resting_normal;
use crate::runtime::game::CheckedLevel;
use crate::runtime::geometry::{Convex, Point};
use crate::runtime::level::{
    Diagnostic, JointKind, Level, LineNumbers, Placed, Placement, QuickFix, Rule, Settings, SwitchAction,
    TileLayer, Verb, is_expected_to_move,
};
use crate::runtime::physics::{BodyKind, MAX_SPEED, MAX_SPIN, StackedBody};
use crate::runtime::prefab::{Ability, Role, Selector};
use crate::runtime::syntax::{Code, Name};

/// In pixels. A settled stack presses in by less, and a smaller gap closes unseen.
pub(super) const SLACK: f64 = 1.0;

const MAX_LIKE_WARNINGS: usize = 5;

/// A heap on one spot has too many pairs to look at them all.
const MAX_NEIGHBOURS: usize = 64;

pub struct Layout<'a> {
    level: &'a Level,
    settings: &'a Settings,
    placement: &'a Placement,
    tiles: &'a [TileLayer],
    lines: &'a LineNumbers,
    joined: BTreeSet<[Name; 2]>,
}

impl<'a> Layout<'a> {
    pub fn new(checked: &CheckedLevel<'a>, tiles: &'a [TileLayer]) -> Self {
        let CheckedLevel { level, settings, placement, lines, .. } = *checked;
        let both_ways = |[a, b]: [Name; 2]| [[a.clone(), b.clone()], [b, a]];
        Self {
            level,
            settings,
            placement,
            tiles,
            lines,
            joined: level.joints().flat_map(|(_, joint)| both_ways(joint.ends.clone())).collect(),
        }
    }

    pub fn diagnostics_of(&self, placed: &Placed) -> impl Iterator<Item = Diagnostic> {
        let is_watched = !placed.spec.moves && is_obstacle(placed);
        let place = is_watched.then(|| {
            self.out_of_bounds(placed)
                .or_else(|| self.underground(placed))
                .or_else(|| self.in_tiles(placed))
                .or_else(|| self.overlap(placed))
                .or_else(|| self.floating(placed))
        });
        place.flatten().into_iter().chain(self.idle(placed)).chain(self.too_fast(placed))
    }

    /// Of the objects that are too light for all that is piled on them.
    pub fn overload_warnings(&self) -> Vec<Diagnostic> {
        let is_loose = |placed: &&Placed| placed.spec.body() == BodyKind::Dynamic && is_obstacle(placed);
        let objects: Vec<_> = self.placement.all().filter(is_loose).collect();
        if !loads::could_overload(objects.iter().map(|placed| placed.spec.mass_in_kg())) {
            return Vec::new();
        }
        let indices: BTreeMap<_, _> =
            objects.iter().enumerate().map(|(index, placed)| (placed.id, index)).collect();
        let mut piled = Vec::new();
        for &upper in &objects {
            let parts = upper.parts();
            let under = self.neighbours(upper, SLACK).filter(|lower| self.rests_on(&parts, lower.parts()));
            let mut supports: Vec<_> = under.map(|lower| indices.get(&lower.id).copied()).collect();
            supports.extend(self.rests_on(&parts, self.terrain_near(upper)).then_some(None));
            piled.push(StackedBody { mass: upper.spec.mass_in_kg(), supports });
        }
        let found = loads::overloads(&piled, |upper, lower| self.are_joined(objects[upper], objects[lower]));
        let warnings = found.into_iter().map(|(index, Overload { under, is_pile, ratio, limit })| {
            let what = format!(
                "bears `{}` on line {}{} at a mass ratio of {ratio} to 1, and may give way; up to {limit} to 1 holds",
                objects[under].spec.prefab,
                self.lines.of(objects[under].id),
                if is_pile { " and the pile on it" } else { "" }
            );
            self.diagnostic(objects[index], Code::MassRatio, &what)
        });
        warnings.collect()
    }

    fn rests_on(&self, parts: &[Convex], supports: impl IntoIterator<Item = Convex>) -> bool {
        resting_normal(parts, supports, -self.settings.gravity.normalize_or_zero(), f64::MIN..=SLACK)
            .is_some()
    }

    fn are_joined(&self, a: &Placed, b: &Placed) -> bool {
        let ids = a.spec.id.clone().zip(b.spec.id.clone());
        ids.is_some_and(|pair| self.joined.contains(&<[Name; 2]>::from(pair)))
    }

    fn too_fast(&self, placed: &Placed) -> Option<Diagnostic> {
        let what = past_top_speed(placed.spec.velocity.length(), placed.spec.spin)
            .filter(|_| placed.spec.body() == BodyKind::Dynamic)?;
        Some(self.diagnostic(placed, Code::TooFast, what))
    }

    fn diagnostic(&self, placed: &Placed, code: Code, what: &str) -> Diagnostic {
        Diagnostic::of_object(placed, self.lines, code, what)
    }

    fn out_of_bounds(&self, placed: &Placed) -> Option<Diagnostic> {
        let at = placed.pose.position;
        if placed.spec.body() == BodyKind::Static || self.settings.bounds.0.contains(at) {
            return None;
        }
        // What is in the player's view was put there to stay.
        let fix = if self.settings.view.contains(at) { QuickFix::WidenBounds } else { QuickFix::Delete };
        let what = "is out of bounds, and is destroyed at once";
        Some(self.diagnostic(placed, Code::OutOfBounds, what).fixed_by(fix))
    }

    fn underground(&self, placed: &Placed) -> Option<Diagnostic> {
        let ground = self
            .settings
            .ground_box()
            .filter(|ground| placed.bounds.max.x > ground.min.x && placed.bounds.min.x < ground.max.x)?;
        let depth = placed.bounds.max.y - ground.min.y;
        // A static ramp or wall may well be sunk part of the way.
        let allowed = if placed.spec.body() == BodyKind::Dynamic { SLACK } else { placed.bounds.size().y };
        // Terrain is often built down into the ground.
        (depth > allowed && !placed.spec.material.fixed).then(|| {
            let what = format!("is {depth:.0} px under the ground");
            self.diagnostic(placed, Code::Underground, &what).fixed_by(QuickFix::Lift(depth))
        })
    }

    fn tile_parts(&self, placed: &Placed) -> impl Iterator<Item = Convex> {
        let area = placed.bounds.grown(SLACK);
        self.tiles.iter().flat_map(move |tiles| tiles.parts_in(area))
    }

    fn terrain_near(&self, placed: &Placed) -> impl Iterator<Item = Convex> {
        self.tile_parts(placed).chain(self.settings.ground_box().map(Convex::of_rect))
    }

    fn in_tiles(&self, placed: &Placed) -> Option<Diagnostic> {
        let tiles = self
            .tiles
            .iter()
            .find(|tiles| tiles.settings.solid)
            .filter(|_| placed.spec.body() == BodyKind::Dynamic)?;
        let parts = placed.parts();
        let sunk = self
            .tile_parts(placed)
            .filter(|tile| parts.iter().any(|part| part.separation(tile).gap < -SLACK));
        let top = sunk.map(|tile| tile.bounds().min.y).reduce(f64::min)?;
        // Lifting helps what has only sunk into a floor.
        let lift =
            Some(placed.bounds.max.y - top).filter(|depth| *depth <= tiles.tileset.size).map(QuickFix::Lift);
        Some(Diagnostic { fix: lift, ..self.diagnostic(placed, Code::Underground, "is inside solid tiles") })
    }

    fn neighbours(&self, placed: &'a Placed, margin: f64) -> impl Iterator<Item = &'a Placed> {
        let near = self.placement.within(placed.bounds.grown(margin));
        near.filter(move |other| other.id != placed.id && is_obstacle(other)).take(MAX_NEIGHBOURS)
    }

    fn overlap(&self, placed: &'a Placed) -> Option<Diagnostic> {
        let parts = placed.parts();
        let matters = |other: &&Placed| {
            other.id < placed.id
                && !other.spec.moves
                && !self.are_joined(placed, other)
                && !lets_through(placed, other)
                && !lets_through(other, placed)
                && [placed, other].iter().any(|one| one.spec.body() == BodyKind::Dynamic)
        };
        self.neighbours(placed, 0.0).filter(matters).find_map(|other| {
            let others = other.parts();
            let mut pairs = parts
                .iter()
                .flat_map(|ours| others.iter().map(move |theirs| (ours, theirs, theirs.separation(ours))));
            let (ours, theirs, apart) = pairs.find(|(.., apart)| apart.gap < -SLACK)?;
            let is_twin = placed.pose == other.pose && placed.spec.shape == other.spec.shape;
            let fix = if is_twin { QuickFix::Delete } else { QuickFix::Separate(-apart.gap * apart.normal) };
            let what = format!(
                "overlaps `{}` on line {} by {:.0} px",
                other.spec.prefab,
                self.lines.of(other.id),
                -apart.gap
            );
            Some(Diagnostic {
                area: ours.shared_with(theirs),
                ..self.diagnostic(placed, Code::Overlap, &what).fixed_by(fix)
            })
        })
    }

    fn floating(&self, placed: &'a Placed) -> Option<Diagnostic> {
        let is_held = placed.spec.id.as_ref().is_some_and(|id| {
            self.joined.range([id.clone(), "".into()]..).next().is_some_and(|pair| pair[0] == *id)
        });
        if placed.spec.body() != BodyKind::Dynamic
            || is_held
            || placed.spec.behaviours.steers
            || placed.spec.behaviours.asleep
            || placed.spec.behaviours.gravity_scale == 0.0
            || self.settings.gravity == Point::ZERO
            || is_expected_to_move(&placed.spec, self.settings, self.level.rules().map(|(_, rule)| rule))
        {
            return None;
        }
        let parts = placed.parts();
        let mut supports =
            self.neighbours(placed, SLACK).flat_map(Placed::parts).chain(self.terrain_near(placed));
        let is_touching =
            supports.any(|support| parts.iter().any(|part| part.separation(&support).gap <= SLACK));
        let what = "floats, touching nothing";
        (!is_touching).then(|| self.diagnostic(placed, Code::Floating, what).fixed_by(QuickFix::Drop))
    }

    /// A behaviour that can never do anything.
    fn idle(&self, placed: &Placed) -> Option<Diagnostic> {
        let (spec, behaviours) = (&placed.spec, &*placed.spec.behaviours);
        let is_destroyed_by = |rule: &Rule| {
            matches!(rule.action(), Some(SwitchAction::Do(Verb::Destroy, _)))
                && rule.target().or(rule.condition.subject()).is_some_and(|name| spec.answers_to(name))
        };
        let lasts = spec.health.is_none()
            && behaviours.fuse.is_none()
            && behaviours.ability != Ability::Explode
            && !self.level.rules().any(|(_, rule)| is_destroyed_by(rule));
        let what = match spec.body() {
            BodyKind::Static if lasts && behaviours.fracture > 0 => "has `fracture`, but no health to lose",
            BodyKind::Static if lasts && behaviours.blast > 0.0 && spec.is_solid() => {
                "has a blast, but no health to lose"
            }
            BodyKind::Kinematic
                if crate::runtime::game::waypoints_of(spec, placed.pose)
                    .iter()
                    .any(|at| !self.settings.bounds.0.contains(*at))
                    && !behaviours.path.is_empty()
                    && !behaviours.tray =>
            {
                "has a path that leaves the bounds, where it is destroyed"
            }
            _ if behaviours.steers && behaviours.quarry == Some(Selector::Role(Role::Block)) => {
                "has plain blocks as its quarry, which cannot be pursued"
            }
            _ => return None,
        };
        Some(self.diagnostic(placed, Code::Idle, what))
    }
}

fn is_obstacle(placed: &Placed) -> bool {
    placed.spec.is_solid() && placed.spec.starts_in_world()
}

fn lets_through(placed: &Placed, other: &Placed) -> bool {
    let behaviours = &placed.spec.behaviours;
    behaviours.one_way || behaviours.passes.iter().any(|name| other.spec.answers_to(name))
}

fn past_top_speed(speed: f64, spin: f64) -> Option<&'static str> {
    let moves = (speed.abs() > MAX_SPEED).then_some("is held to the top speed of 20,000 px/s");
    moves.or((spin.abs() > MAX_SPIN).then_some("is held to the top spin of 2,700°/s"))
}

/// Where many objects are a little out of place in one way, as a generator leaves them, one warning stands
/// for all.
pub fn sum_up_like_warnings(diagnostics: &mut Vec<Diagnostic>) {
    for code in [Code::Floating, Code::Overlap, Code::Underground] {
        let is_like = |diagnostic: &Diagnostic| diagnostic.problem.code == code;
        if diagnostics.iter().filter(|diagnostic| is_like(diagnostic)).count() <= MAX_LIKE_WARNINGS {
            continue;
        }
        let mut like: Vec<_> = diagnostics.extract_if(.., |diagnostic| is_like(diagnostic)).collect();
        let mut first = like.remove(0);
        let lines = like.iter().filter_map(|other| Some(other.problem.line?.to_string()));
        let lines: Vec<_> = lines.take(MAX_LIKE_WARNINGS).collect();
        let rest = if like.len() > lines.len() { " and further on" } else { "" };
        first.problem.message +=
            &format!("; {} more are like it, on lines {}{rest}", like.len(), lines.join(", "));
        first.ghosts.extend(like.into_iter().flat_map(|other| other.ghosts));
        diagnostics.push(first.fixed_by(QuickFix::Settle));
    }
}

/// Of the joints that hold nothing that could move, and of motors that cannot reach their speed.
pub fn joint_warnings(&CheckedLevel { level, placement, lines, .. }: &CheckedLevel<'_>) -> Vec<Diagnostic> {
    let idle = level.joints().filter_map(|(id, joint)| {
        let ends: Vec<_> = joint.objects().filter_map(|end| placement.named(end)).collect();
        let message = if ends.iter().any(|end| end.spec.behaviours.decor) {
            "this joint holds decoration, which has no body"
        } else if ends.iter().all(|end| end.spec.body() != BodyKind::Dynamic) {
            "this joint holds nothing that is dynamic, so it does nothing"
        } else {
            let motor = joint.options().motor?;
            let what = if joint.kind == JointKind::Hinge {
                past_top_speed(0.0, motor)
            } else {
                past_top_speed(motor, 0.0)
            };
            return Some(Diagnostic::of_statement(id, lines, Code::TooFast, format!("this motor {}", what?)));
        };
        Some(Diagnostic::of_statement(id, lines, Code::Idle, message).fixed_by(QuickFix::Delete))
    });
    idle.collect()
}
