//! What shows the player their moves: badges on what can be tapped or cut, keep-out zones, and pieces not yet placed.

use super::block::INK;
use super::draw_list::UNTINTED;
use super::{DrawList, Item, Look, PoseOf, Width};
use crate::runtime::game::{Action, Game, Outcome, World};
use crate::runtime::geometry::{Point, Pose, Rect, point, polygon};
use crate::runtime::level::JointKind;
use crate::runtime::prefab::{OnTap, Spec, Zone};
use crate::runtime::syntax::Color;

const FACE: Color = Color::rgb(0xFBEFD9);
const ALLOWED: Color = Color::rgb(0xFFFFFF);
const REFUSED: Color = Color::rgb(0xE5484D);
/// In screen pixels.
const TAP_BADGE: f64 = 7.0;
const CHAIN_BADGE_GAP: f64 = 80.0;
const CUT_BADGE: f64 = 10.0;
/// In pixels. A large area gets wider stripes.
const STRIPE_PITCH: f64 = 22.0;
const MAX_STRIPES: f64 = 80.0;

/// The taps and cuts that are worth making, now or once the world has started, each with the middle of its target.
pub fn targets(game: &Game, pose_of: PoseOf<'_>) -> Vec<(Action, Point)> {
    let world = game.world();
    let puzzle = game.puzzle().filter(|puzzle| puzzle.other_moves_left() != Some(0));
    let Some(puzzle) = puzzle.filter(|_| game.outcome() == Outcome::Playing) else { return Vec::new() };
    let taps = world.tappable().iter().filter_map(|id| {
        let (spec, pose) = (&world.entity(*id).spec, pose_of(world.body(*id)?));
        (spec.behaviours.on_tap == OnTap::Remove || world.awaits_tap(*id))
            .then(|| (Action::Tap(*id), pose.world_from_local(spec.shape.local_bounds().centre())))
    });
    let cuts = puzzle.cuttable().iter();
    taps.chain(cuts.filter_map(|index| Some((Action::Cut(*index), middle_of_joint(world, *index)?))))
        .collect()
}

fn is_link(game: &Game, joint: u32) -> bool {
    game.world().joint_origins()[joint as usize].kind == JointKind::Hinge
}

fn middle_of_joint(world: &World, index: u32) -> Option<Point> {
    let line = world.joint_origins()[index as usize].line_through(world.joint(index)?.anchors);
    Some(line[(line.len() - 1) / 2].midpoint(line[line.len() / 2]))
}

pub fn has_piece_to_place(game: &Game) -> bool {
    game.puzzle().is_some_and(|puzzle| (0..puzzle.placements().len()).any(|index| puzzle.can_place(index)))
}

/// Whether the player has anything to place, tap or cut.
pub fn has_other_move(game: &Game) -> bool {
    has_piece_to_place(game) || !targets(game, &|body| body.pose()).is_empty()
}

impl DrawList {
    /// `zoom` is the screen pixels for each level pixel.
    pub fn move_marks(&mut self, game: &Game, pose_of: PoseOf<'_>, zoom: f64) {
        if has_piece_to_place(game) {
            let zones = game.world().living().filter(|(zone, _)| zone.spec.behaviours.zone == Zone::KeepOut);
            for (zone, body) in zones {
                self.zone_area(&zone.spec, pose_of(body));
                self.stripes(&zone.spec, pose_of(body), REFUSED.with_opacity(0.22));
            }
        }
        let mut last_cut: Option<Point> = None;
        for (action, at) in targets(game, pose_of) {
            match action {
                _ if !self.visible.grown(CUT_BADGE / zoom).contains(at) => {}
                // A badge on every link would hide a chain.
                Action::Cut(joint)
                    if is_link(game, joint)
                        && last_cut.is_some_and(|last| last.distance(at) < CHAIN_BADGE_GAP / zoom) => {}
                Action::Cut(_) => {
                    self.cut_badge(at, zoom);
                    last_cut = Some(at);
                }
                _ => self.tap_badge(at),
            }
        }
    }

    fn tap_badge(&mut self, at: Point) {
        for (share, color) in [(1.0, INK), (0.8, FACE), (0.32, INK)] {
            self.disc(at, Width::Screen(TAP_BADGE * share), color);
        }
    }

    /// A pair of scissors.
    fn cut_badge(&mut self, at: Point, zoom: f64) {
        self.disc(at, Width::Screen(CUT_BADGE), INK);
        self.disc(at, Width::Screen(CUT_BADGE - 1.4), FACE);
        for side in [-1.0, 1.0] {
            let [grip, tip] = [point(-3.4, 3.0 * side), point(5.6, -3.4 * side)].map(|end| at + end / zoom);
            self.line([grip, tip], Width::Screen(1.5), INK);
            self.disc(grip, Width::Screen(2.6), INK);
            self.disc(grip, Width::Screen(1.2), FACE);
        }
    }

    /// A piece that the player holds. Where it may not go it is red, and striped too.
    pub fn held_piece(&mut self, spec: &Spec, pose: Pose, is_allowed: bool) {
        self.faint_piece(spec, pose, if is_allowed { 0.9 } else { 0.55 });
        if !is_allowed {
            self.stripes(spec, pose, REFUSED.with_opacity(0.75));
        }
        let outline = spec.shape.outline(pose);
        self.outline(outline.clone(), Width::Screen(4.5), INK);
        self.outline(outline, Width::Screen(2.5), if is_allowed { ALLOWED } else { REFUSED });
    }

    /// Where a piece was in the last attempt.
    pub fn ghost_piece(&mut self, spec: &Spec, pose: Pose) {
        self.faint_piece(spec, pose, 0.28);
        self.dashes(&spec.shape.outline(pose), ALLOWED);
    }

    fn faint_piece(&mut self, spec: &Spec, pose: Pose, opacity: f32) {
        if spec.is_invisible() {
            return self.zone(spec, pose);
        }
        let picture = Look::PLACED.picture(spec, 0.0);
        self.items.push(Item::Picture { picture, pose, tint: UNTINTED.with_opacity(opacity), scale: 1.0 });
    }

    fn stripes(&mut self, spec: &Spec, pose: Pose, color: Color) {
        let slant = Pose::new(pose.position, 45.0);
        let slanted =
            |corners: Vec<Point>| corners.into_iter().map(|at| slant.local_from_world(at)).collect();
        let parts: Vec<Vec<Point>> = spec.shape.convex_parts(pose).into_iter().map(slanted).collect();
        let bounds = Rect::around(parts.iter().flatten().copied());
        let pitch = STRIPE_PITCH.min(bounds.size().x / 4.0).max(bounds.size().x / MAX_STRIPES);
        for index in 0..(bounds.size().x / pitch).ceil() as u32 {
            let left = bounds.min.x + f64::from(index) * pitch;
            let stripe = Rect::between(point(left, bounds.min.y), point(left + 0.45 * pitch, bounds.max.y));
            for corners in parts.iter().map(|part| polygon::clip_to(part, stripe)) {
                if corners.len() >= 3 && polygon::signed_area(&corners).abs() > 1.0 {
                    let corners: Vec<_> = corners.into_iter().map(|at| slant.world_from_local(at)).collect();
                    self.convex(corners, color);
                }
            }
        }
    }
}
