//! The fixed bodies that no object line places: the ground and the tiles.

use std::sync::Arc;

use crate::runtime::geometry::{Pose, Shape};
use crate::runtime::level::{Settings, TileLayer};
use crate::runtime::prefab::{Catalog, Material, Spec};

const GROUND: &str = "ground";

pub fn bodies(settings: &Settings, catalog: &Catalog, layers: &[TileLayer]) -> Vec<(Spec, Pose)> {
    let mut bodies = Vec::new();
    if let Some(area) = settings.ground_box() {
        let mut spec = fixed(GROUND, &catalog.material_or_plain(&settings.ground_material));
        spec.shape = Shape::Box { size: area.size() };
        bodies.push((spec, Pose::at(area.centre())));
    }
    for tiles in layers {
        let plain = fixed("tiles", &tiles.tileset.material);
        bodies.extend(tiles.solids().into_iter().map(|solid| {
            let mut spec = plain.clone();
            spec.shape = Shape::Polygon(solid);
            (spec, Pose::default())
        }));
    }
    bodies
}

fn fixed(name: &str, material: &Material) -> Spec {
    Spec::plain(name.into(), Arc::new(Material { fixed: true, ..material.clone() }))
}
