//! Draws what a rule set has in the world beside its bodies: the slingshot, a rival, a pull.

use std::sync::Arc;

use super::block::INK;
use super::draw_list::UNTINTED;
use super::effects::SlingMotion;
use super::{DrawList, Item, Look, Picture, Width};
use crate::runtime::game::{AnimationState, Prop, Sling};
use crate::runtime::geometry::{Point, Pose, Rect, direction, point};
use crate::runtime::level::Shot;
use crate::runtime::prefab::Spec;
use crate::runtime::syntax::Color;

const BAND_COLOR: Color = Color::rgb(0xEE6F5E);
const POUCH_COLOR: Color = Color::rgb(0x8A5A3C);
const DOT_COLOR: Color = Color::rgb(0xFFFFFF);
const AIMING_COLOR: Color = Color::rgb(0xFFC93C);
/// The player shows through it.
const RIVAL_OPACITY: f32 = 0.55;

/// The fork is two pictures, so that the bird can sit between them.
pub(super) const FORK_PICTURES: [&str; 2] = ["sling-back.svg", "sling-front.svg"];
/// The fork's area and the ends of its prongs, relative to the anchor, for a pull of `FORK_PULL` px.
pub(super) const FORK: Rect = Rect { min: point(-40.0, -30.0), max: point(40.0, 120.0) };
const PRONGS: [Point; 2] = [point(18.0, -4.0), point(-18.0, -4.0)];
const FORK_PULL: f64 = 90.0;
const MIN_FORK_SCALE: f64 = 0.75;
const MAX_BIRDS_SHOWN: usize = 8;
const BIRD_GAP: f64 = 8.0;
const HOP_HEIGHT: f64 = 70.0;

const AIMING_DOT_SECONDS: f64 = 0.07;

/// The files in `assets/` that `prop` is drawn with, apart from those of its prefabs.
pub fn pictures_of_prop(prop: &Prop) -> &'static [&'static str] {
    match prop {
        Prop::Slingshot { .. } => &FORK_PICTURES,
        Prop::Piece { .. } | Prop::Rival { .. } | Prop::Track(_) | Prop::Pull { .. } => &[],
    }
}

impl DrawList {
    /// At rest.
    pub fn props(&mut self, props: &[Prop]) {
        self.moving_props(props, super::Effects::NONE.sling_motion());
    }

    pub(super) fn moving_props(&mut self, props: &[Prop], motion: SlingMotion) {
        for prop in props {
            match *prop {
                Prop::Slingshot { sling, ref loaded, ref waiting, aim } => {
                    self.slingshot(sling, loaded.as_deref(), waiting, aim, motion)
                }
                Prop::Piece { ref spec, pose } => {
                    self.objects(std::iter::once((&**spec, pose, Look::PLACED)), &[])
                }
                Prop::Rival { ref spec, pose, animation } => {
                    self.prefab(spec, pose, animation, RIVAL_OPACITY)
                }
                Prop::Track(ref places) => {
                    for at in places {
                        self.dot(*at, 2.0, DOT_COLOR);
                    }
                }
                Prop::Pull { from, to } => {
                    self.band([from, to], 3.0);
                    self.dot(from, 3.0, DOT_COLOR);
                    self.dot(to, 4.0, DOT_COLOR);
                }
            }
        }
    }

    fn slingshot(
        &mut self,
        sling: Sling,
        loaded: Option<&Spec>,
        waiting: &[Arc<Spec>],
        aim: Option<Shot>,
        motion: SlingMotion,
    ) {
        let scale = (sling.full_pull / FORK_PULL).clamp(MIN_FORK_SCALE, 1.0);
        let head_of_line = sling.anchor + point(-30.0, FORK.max.y * scale);
        // What is left of the hop. A bird that is grabbed in mid-hop is there at once.
        let (to_go, bounds) = match loaded.filter(|_| aim.is_none()) {
            Some(bird) => (1.0 - motion.hop, bird.shape.local_bounds()),
            None => (0.0, Rect::around([Point::ZERO])),
        };
        let arc = point(0.0, -4.0 * to_go * (1.0 - to_go));
        self.bird_queue(
            waiting,
            head_of_line - point(to_go * (bounds.size().x + BIRD_GAP), 0.0) + 12.0 * arc,
        );
        let hop = (head_of_line - bounds.max - sling.anchor) * to_go + HOP_HEIGHT * arc;
        let twang = motion
            .twang
            .filter(|_| aim.is_none())
            .map_or(Point::ZERO, |(from, share)| (from - sling.anchor) * share);

        let (pull, launch) =
            (aim.map_or(Point::ZERO, |shot| sling.pull_of(shot)), aim.and_then(|shot| sling.launch(shot)));
        let radius = loaded.map_or(0.0, |bird| bird.shape.local_bounds().size().x / 2.0);
        // The bands meet behind a drawn bird, and hang slack in an empty fork.
        let pouch = sling.anchor
            + twang
            + pull
            + pull.try_normalize().map_or(point(0.0, 4.0), |back| back * (radius - 3.0));
        let band_width = 6.0 - 2.0 * pull.length() / sling.full_pull;
        let [back_band, front_band] = PRONGS.map(|prong| [sling.anchor + prong * scale, pouch]);
        let area = Rect { min: FORK.min * scale, max: FORK.max * scale }.moved(sling.anchor);
        let [back, front] = [false, true].map(|is_front| Picture::Launcher { is_front, size: area.size() });
        let bird_pose =
            Pose::new(sling.anchor + pull + hop, launch.and(aim).map_or(-360.0 * to_go, |shot| -shot.angle));

        self.picture(back, Pose::at(area.centre()));
        self.band(back_band, band_width);
        self.band(front_band, band_width);
        self.picture(front, Pose::at(area.centre()));
        // It is in front of both bands, which would otherwise cross its face.
        if let Some(bird) = loaded {
            self.prefab(bird, bird_pose, AnimationState::default(), 1.0);
        }
        if let Some(back) = pull.try_normalize().filter(|_| loaded.is_some()) {
            let rim = [-40.0, -20.0, 0.0, 20.0, 40.0]
                .map(|degrees| bird_pose.position + back.rotate(direction(degrees)) * radius);
            self.line(rim, Width::Level(8.0), INK);
            self.line(rim, Width::Level(4.0), POUCH_COLOR);
        }
        if let Some((start, velocity)) = launch {
            self.aiming_dots(
                sling.preview,
                start,
                velocity,
                sling.gravity * loaded.map_or(1.0, |bird| bird.behaviours.gravity_scale),
            );
        }
    }

    /// In a line that goes left from `corner`, the first bird's bottom right.
    fn bird_queue(&mut self, birds: &[Arc<Spec>], mut corner: Point) {
        for bird in birds.iter().take(MAX_BIRDS_SHOWN) {
            let bounds = bird.shape.local_bounds();
            self.prefab(bird, Pose::at(corner - bounds.max), AnimationState::default(), 1.0);
            corner.x -= bounds.size().x + BIRD_GAP;
        }
    }

    fn aiming_dots(&mut self, seconds: f64, start: Point, velocity: Point, gravity: Point) {
        let count = (seconds / AIMING_DOT_SECONDS).round();
        for dot in (1..=count as u32).map(f64::from) {
            let seconds = dot * AIMING_DOT_SECONDS;
            self.dot(
                start + velocity * seconds + gravity * seconds * seconds / 2.0,
                6.5 - 0.2 * dot.min(12.0),
                AIMING_COLOR,
            );
        }
    }

    fn prefab(&mut self, spec: &Spec, pose: Pose, animation: AnimationState, opacity: f32) {
        let picture = Look { animation, ..Look::PLACED }.picture(spec, self.seconds);
        self.items.push(Item::Picture { picture, pose, tint: UNTINTED.with_opacity(opacity), scale: 1.0 });
    }

    fn band(&mut self, ends: [Point; 2], width: f64) {
        self.line(ends, Width::Level(width + 2.0), INK);
        self.line(ends, Width::Level(width - 1.0), BAND_COLOR);
    }

    fn dot(&mut self, at: Point, radius: f64, color: Color) {
        self.disc(at, Width::Level(radius + 1.0), INK.with_opacity(0.7));
        self.disc(at, Width::Level(radius), color);
    }
}
