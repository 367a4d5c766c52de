//! The `z` that makes each thing draw where Tiled draws it. Objects keep the map's order in the level, since
//! that decides how a tower falls.

use super::node::Node;
use crate::runtime::geometry::{Rect, RectIndex};
use crate::runtime::level::{Content, Object, Placed, StatementId};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::Value;

/// In pixels. Objects that meet by less only touch.
const OVERLAP: f64 = 0.25;

/// A layer of the map, before it has its depth.
#[derive(Default)]
pub struct ImportedLayer {
    pub line: Option<u32>,
    /// Its `@layer`, or its `@tiles` and rows.
    pub statements: Vec<Content>,
    pub objects: Vec<ImportedObject>,
    pub is_object_layer: bool,
    /// Whether what is lower in the map is drawn later.
    pub is_top_down: bool,
}

pub struct ImportedObject {
    line: Option<u32>,
    object: Object,
    /// As the map gives it.
    y: f64,
    /// Around its shape and its sprite.
    bounds: Rect,
    has_body: bool,
    prefab_z: f64,
    /// Whether the prefab's `z` stands in for 0, as it does where the map shows nothing of the prefab's look.
    pub keeps_prefab_z: bool,
}

impl ImportedObject {
    pub fn new(node: &Node, object: Object, catalog: &Catalog) -> Self {
        let Placed { spec, pose, bounds, .. } = Placed::new(StatementId::default(), &object, catalog);
        let sprite = spec.layout.area(spec.shape.local_bounds(), spec.mirror);
        Self {
            line: node.line,
            object,
            y: node.number("y"),
            bounds: bounds.union(Rect::around(sprite.corners().map(|at| pose.world_from_local(at)))),
            has_body: !spec.behaviours.decor,
            prefab_z: spec.z,
            keeps_prefab_z: false,
        }
    }
}

/// The statements of all `layers`, each with its line in the map.
pub fn stack(layers: Vec<ImportedLayer>) -> Vec<(Option<u32>, Content)> {
    // Decoration above 0 is drawn over every body, so the last bodies are at 0, as is whatever is added later.
    let last_with_bodies =
        layers.iter().rposition(|layer| layer.objects.iter().any(|object| object.has_body));
    let zero =
        last_with_bodies.or(layers.iter().position(|layer| layer.is_object_layer)).unwrap_or(layers.len());
    let mut statements = Vec::new();
    for (index, layer) in layers.into_iter().enumerate() {
        let z = index as f64 - zero as f64;
        let depths = layer.depths_around(z);
        for mut content in layer.statements {
            if let Content::Tiles(tiles) = &mut content
                && tiles.properties.get("z").is_none()
            {
                tiles.properties.set("z", Value::Number(z));
            }
            statements.push((layer.line, content));
        }
        for (mut imported, z) in layer.objects.into_iter().zip(depths) {
            let is_needed = z != imported.prefab_z && !(z == 0.0 && imported.keeps_prefab_z);
            if is_needed && imported.object.overrides.get("z").is_none() {
                imported.object.overrides.set("z", Value::Number(z));
            }
            statements.push((imported.line, Content::Object(imported.object)));
        }
    }
    statements
}

impl ImportedLayer {
    /// For each object `z`, or a little off it if it overlaps another and would be drawn out of turn.
    fn depths_around(&self, z: f64) -> Vec<f64> {
        let objects = &self.objects;
        let index: RectIndex<usize> = objects.iter().map(|object| object.bounds).zip(0..).collect();
        let overlaps =
            |own: &usize| index.within(objects[*own].bounds.grown(-OVERLAP)).any(|other| other != *own);
        let mut order: Vec<usize> = (0..objects.len()).filter(overlaps).collect();
        if self.is_top_down {
            order.sort_by(|a, b| objects[*a].y.total_cmp(&objects[*b].y));
        }
        // At one depth, Topple draws decoration and then bodies, each in the order of their lines.
        let runs: Vec<_> =
            order.chunk_by(|a, b| (objects[*a].has_body, a) < (objects[*b].has_body, b)).collect();
        let last_with_body = runs.iter().rposition(|run| run.iter().any(|own| objects[*own].has_body));
        let middle = last_with_body.unwrap_or(runs.len().saturating_sub(1));
        // A power of ten that keeps all the steps within half a layer.
        let steps = 10_u64.pow((2 * runs.len().max(1)).ilog10() + 1) as f64;
        let mut depths = vec![z; objects.len()];
        for (step, run) in runs.into_iter().enumerate() {
            for own in run {
                depths[*own] = (z * steps + step as f64 - middle as f64) / steps;
            }
        }
        depths
    }
}
