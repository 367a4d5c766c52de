//! Puts scenery, objects and props on a draw list.

use std::collections::BTreeMap;

use super::draw_list::INK;
use super::{Art, Damage, DrawList, Picture, Width};
use crate::game::{Game, Prop, props_before_play};
use crate::geometry::{Point, Pose, Rect, point};
use crate::level::{JointKind, Level, Settings};
use crate::notation::Color;
use crate::physics::Body;
use crate::prefab::{Catalog, Spec};

const BAND_COLOR: Color = Color::rgb(0xEE6F5E);
const PIN_COLOR: Color = Color::rgb(0xF5B84A);
const WHITE: Color = Color::rgb(0xFFFFFF);
/// How far a sprite's overhang may reach into view from an object outside it.
const OVERHANG_MARGIN: f64 = 16.0;

/// Where to draw a body, which may be between two steps.
pub type PoseOf<'a> = &'a dyn Fn(Body<'_>) -> Pose;

impl DrawList {
    /// A level as it stands before play.
    pub fn of_level(level: &Level, catalog: &Catalog, art: &Art, visible: Rect) -> Self {
        let mut list = Self::new(visible);
        list.scenery(&level.settings(), catalog, art);
        let resolve = |(_, object): (_, &crate::level::Object)| {
            Some((catalog.resolve(&object.prefab, &object.overrides)?, object.pose))
        };
        let objects: Vec<_> = level.objects().filter_map(resolve).collect();
        list.objects(objects.iter().map(|(spec, pose)| (&**spec, *pose, Damage::Whole)));
        list.joints_of(level);
        list.props(&props_before_play(level, catalog));
        list
    }

    pub fn of_game(game: &Game, art: &Art, visible: Rect, pose_of: PoseOf<'_>) -> Self {
        let mut list = Self::new(visible);
        list.scenery(game.settings(), game.catalog(), art);
        let living = game.world().living();
        list.objects(
            living.map(|(entity, body)| (&*entity.spec, pose_of(body), Damage::at(entity.health_share()))),
        );
        game.world().physics().joint_paths().for_each(|[_, from, to, _]| list.joint(from, to));
        list.props(&game.props());
        list
    }

    /// The backdrop and the ground.
    pub fn scenery(&mut self, settings: &Settings, catalog: &Catalog, art: &Art) {
        let horizon = settings.ground.unwrap_or(settings.view.max.y);
        let everything = Rect { min: Point::NEG_INFINITY, max: Point::INFINITY };
        let below = |top: f64, area: Rect| Rect {
            min: point(area.min.x, top),
            max: point(area.max.x, f64::INFINITY),
        };
        let image_of = |name: &str| art.backdrop_file(name).and_then(|file| Ok((file, art.image(file)?)));
        if let Ok((file, image)) =
            image_of(&settings.backdrop).or_else(|_| image_of(&Settings::default().backdrop))
        {
            let [sky, land] = image.edge_colors();
            self.fill(everything, sky);
            self.fill(below(horizon - image.size.y / 2.0, everything), land);
            self.picture(Picture::Backdrop { file: file.into() }, Pose::at(point(0.0, horizon)));
        }
        if let (Some(area), Ok(material)) = (settings.ground_box(), catalog.material("ground")) {
            self.fill(below(area.centre().y, area), material.finish.color);
            self.picture(
                Picture::Ground { size: area.size(), material: material.clone() },
                Pose::at(area.centre()),
            );
        }
    }

    /// Those of `objects` that are in view, by `z` and then in the order given.
    pub fn objects<'a>(&mut self, objects: impl Iterator<Item = (&'a Spec, Pose, Damage)>) {
        let visible = self.visible.grown(OVERHANG_MARGIN);
        let mut seen: Vec<_> =
            objects.filter(|(spec, pose, _)| spec.shape.bounds(*pose).intersects(visible)).collect();
        seen.sort_by(|a, b| a.0.z.total_cmp(&b.0.z));
        for (spec, pose, damage) in seen {
            self.picture(Picture::of(spec, damage), pose);
        }
    }

    /// A level's joints as they are before play.
    pub fn joints_of(&mut self, level: &Level) {
        if level.joints().next().is_none() {
            return;
        }
        let places: BTreeMap<_, _> =
            level.objects().filter_map(|(_, object)| Some((object.id()?, object.pose.position))).collect();
        for (_, joint) in level.joints() {
            match (joint.pivot, joint.ends.each_ref().map(|end| places.get(end))) {
                (Some(pivot), _) => self.joint(pivot, pivot),
                (None, [Some(a), Some(b)]) if joint.kind == JointKind::Weld => {
                    self.joint(a.midpoint(*b), a.midpoint(*b))
                }
                (None, [Some(a), Some(b)]) => self.joint(*a, *b),
                _ => {}
            }
        }
    }

    /// A pin at each anchor, and a cord between them.
    fn joint(&mut self, from: Point, to: Point) {
        self.line([from, to], Width::Level(3.0), INK);
        for anchor in [from, to] {
            self.disc(anchor, Width::Level(4.5), INK);
            self.disc(anchor, Width::Level(2.5), PIN_COLOR);
        }
    }

    pub fn props(&mut self, props: &[Prop]) {
        for prop in props {
            match *prop {
                Prop::Scenery { file, area } => {
                    self.picture(
                        Picture::Scenery { file: file.into(), size: area.size() },
                        Pose::at(area.centre()),
                    );
                }
                Prop::Figure { ref spec, pose } => self.picture(Picture::of(spec, Damage::Whole), pose),
                Prop::Band { from, to, width } => {
                    self.line([from, to], Width::Level(width + 2.0), INK);
                    self.line([from, to], Width::Level(width - 1.0), BAND_COLOR);
                }
                Prop::Dot { at, radius } => {
                    self.disc(at, Width::Level(radius + 1.0), INK.with_opacity(0.7));
                    self.disc(at, Width::Level(radius), WHITE);
                }
            }
        }
    }
}
