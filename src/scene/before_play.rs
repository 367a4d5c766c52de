//! Draws a level as it is placed, without starting a game.

use std::collections::BTreeMap;

use super::{DrawList, Look};
use crate::media::assets::Art;
use crate::runtime::game::{def_of, props_before_play};
use crate::runtime::geometry::{Pose, Rect};
use crate::runtime::level::Level;
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::Name;

impl DrawList {
    /// A level as it stands before play.
    pub fn of_level(level: &Level, catalog: &Catalog, art: &Art, visible: Rect) -> Self {
        let mut list = Self::new(visible);
        let settings = level.settings_in(catalog);
        list.scenery(&settings, catalog, art);
        let resolve = |(_, object): (_, &crate::runtime::level::Object)| {
            Some((catalog.resolve(&object.prefab, &object.overrides)?, object.pose))
        };
        let objects: Vec<_> = level.objects().filter_map(resolve).collect();
        let seen = objects.iter().filter(|(spec, _)| !spec.is_invisible() && !spec.behaviours.tray);
        list.objects(
            seen.map(|(spec, pose)| (&**spec, *pose, Look::PLACED)),
            &level.tile_layers(catalog).iter().collect::<Vec<_>>(),
        );
        let poses: BTreeMap<_, _> =
            objects.iter().filter_map(|(spec, pose)| Some((spec.id.as_ref()?, *pose))).collect();
        list.joints_of(level, |name| poses.get(name).copied());
        list.props(&props_before_play(level, &settings, catalog));
        list
    }

    /// A level's joints as they are before play.
    pub fn joints_of(&mut self, level: &Level, pose_of: impl Fn(&Name) -> Option<Pose>) {
        for (joint, frames) in level.joints().filter_map(|(_, joint)| Some((joint, joint.frames(&pose_of)?)))
        {
            let def = def_of(joint, frames);
            self.joint(def.constraint, def.anchors);
        }
    }
}
