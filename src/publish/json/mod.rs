//! A level with everything resolved, for any engine. docs/level.schema.json describes it, and its
//! keys are a promise.

mod chains;
mod parts;
mod rules;
mod solution;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json, json};

use self::chains::{chain_of, outline_of};
use self::parts::for_box2d;
use self::rules::{goal_json, switch_json};
use self::solution::{moves_json, shots_among};
use crate::analysis::{ALLOWED_DRIFT, WATCHED_STEPS};
use crate::runtime::game::{constants, def_of, waypoints_of};
use crate::runtime::geometry::{Point, Pose, Shape};
use crate::runtime::level::{Joint, Level, SETTING_FIELDS, TileLayer};
use crate::runtime::physics::{Constraint, PIXELS_PER_METRE, STEPS_PER_SECOND};
use crate::runtime::prefab::{
    BEHAVIOUR_GROUPS, Catalog, FieldTarget, MATERIAL_FIELDS, SPEC_FIELDS, Spec, Tileset,
};
use crate::runtime::syntax::{Choice as _, Effect, Field, Heading, Name, Properties, find_field};
use crate::scene::{Damage, Picture};

pub const JSON_FORMAT: u32 = 1;

/// Gives the name under which an export has a picture that is drawn from a material. The flag asks for its
/// damaged forms too.
pub type Baker<'a> = &'a dyn Fn(Picture, bool) -> Option<String>;

#[derive(Serialize)]
struct File<Objects> {
    #[serde(flatten)]
    head: Json,
    objects: Objects,
}

/// Made as it is written, so that a large level is never in memory twice.
struct Lazily<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = Json>> Serialize for Lazily<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// The level must have no errors.
pub fn level_to_json(level: &Level, catalog: &Catalog, bake: Baker<'_>) -> serde_json::Result<Vec<u8>> {
    let (settings, lines) = (level.settings_in(catalog), level.line_numbers());
    let placed = || {
        level.objects().filter_map(|(id, object)| {
            Some((id, catalog.resolve(&object.prefab, &object.overrides)?, object.pose))
        })
    };
    // A loader makes a body for each of `objects`, so the tray's pieces are listed apart.
    let is_in_tray = |spec: &Spec| spec.behaviours.tray && !spec.behaviours.decor;
    let in_world = || placed().filter(|(_, spec, _)| !is_in_tray(spec));
    let entry = |(id, spec, pose): (_, Arc<Spec>, _)| object_json(&spec, pose, lines.of(id), catalog, bake);
    let birds = settings.rules.birds(level).map(|birds| birds.0).unwrap_or_default();
    let by_rules = (settings.rules.definition().spawned)(level, &settings, catalog);
    let mut spawned: BTreeMap<Name, Arc<Spec>> =
        by_rules.into_iter().map(|spec| (spec.prefab.clone(), spec)).collect();
    let parents: Vec<_> =
        placed().map(|(_, spec, _)| spec).filter(|spec| spec.spawned().next().is_some()).collect();
    spawned.extend(
        catalog
            .descendants(spawned.values().chain(&parents))
            .into_iter()
            .map(|spec| (spec.prefab.clone(), spec)),
    );

    let used =
        placed().map(|(_, spec, _)| spec).chain(spawned.values().cloned()).map(|spec| spec.material.clone());
    let tiles: Vec<_> = level.tile_layers(catalog).into_iter().filter(|tiles| !tiles.is_empty()).collect();
    let materials: BTreeMap<_, _> = used
        .chain(catalog.material(&settings.ground_material).cloned())
        .chain(tiles.iter().map(|tiles| tiles.tileset.material.clone()))
        .map(|material| (material.name.clone(), material))
        .collect();
    // Decoration has no body, so a joint to it is left out, as it is in play.
    let bodies = in_world().enumerate().filter(|(_, (_, spec, _))| !spec.behaviours.decor);
    let named = bodies.filter_map(|(index, (_, spec, pose))| Some((spec.id.clone()?, (index, pose))));
    let named: BTreeMap<_, _> = named.collect();
    let joints = level.joints().filter_map(|(id, joint)| joint_json(joint, lines.of(id), &named));
    let ground = settings.ground_box().map(|area| json!({ "x": area.centre().x, "y": area.centre().y, "width": area.size().x, "height": area.size().y, "material": &*settings.ground_material,
        "picture": bake(Picture::Ground { size: area.size(), material: catalog.material_or_plain(&settings.ground_material) }, false) }));
    let constants = constants()
        .into_iter()
        .chain([("stand_steps", WATCHED_STEPS.into()), ("stand_drift", ALLOWED_DRIFT)]);
    let rules = || level.rules().map(|(id, rule)| (rule, lines.of(id)));
    let moves = level.solution().map(|(_, stored)| moves_json(stored.moves(), level, &settings, catalog));
    let head = json!({
        "format": JSON_FORMAT,
        "units": { "length": "px", "pixels_per_metre": PIXELS_PER_METRE, "y": "down", "angle": "degrees clockwise", "steps_per_second": STEPS_PER_SECOND },
        "constants": constants.collect::<BTreeMap<_, _>>(),
        "settings": all_of(SETTING_FIELDS, &settings),
        "fields": custom_values(catalog, FieldTarget::Level, &settings.custom),
        "ground": ground,
        "tiles": tiles.iter().find(|tiles| tiles.settings.name.is_none()).map(tiles_json),
        "tile_layers": tiles.iter().filter(|tiles| tiles.settings.name.is_some()).map(tiles_json).collect::<Vec<_>>(),
        "birds": birds.iter().map(|name| &**name).collect::<Vec<_>>(),
        "spawned": spawned.iter().map(|(name, spec)| (name.to_string(), body_json(spec, catalog, bake).into())).collect::<Map<_, _>>(),
        "materials": materials.iter().map(|(name, material)| (name.to_string(), all_of(MATERIAL_FIELDS, material).into())).collect::<Map<_, _>>(),
        "joints": joints.collect::<Vec<_>>(),
        "tray": placed().filter(|(_, spec, _)| is_in_tray(spec)).map(entry).collect::<Vec<_>>(),
        "goals": rules().filter_map(|(rule, line)| goal_json(rule, line)).collect::<Vec<_>>(),
        "switches": rules().filter_map(|(rule, line)| switch_json(rule, line)).collect::<Vec<_>>(),
        "solution": level.solution().map(|(_, stored)| stored.moves().iter().map(ToString::to_string).collect::<Vec<_>>()),
        "solution_shots": moves.as_deref().and_then(shots_among),
        "solution_moves": moves,
    });
    let objects = Lazily(|| in_world().map(entry));
    let mut bytes = serde_json::to_vec(&File { head, objects })?;
    bytes.push(b'\n');
    Ok(bytes)
}

fn all_of<T>(fields: &[Field<T>], of: &T) -> Map<String, Json> {
    fields.iter().map(|field| (field.key.to_owned(), json!((field.get)(of)))).collect()
}

/// Each field that the project declares, with its value or its default.
pub fn custom_values(catalog: &Catalog, target: FieldTarget, values: &Properties) -> Map<String, Json> {
    catalog
        .custom_fields(target)
        .map(|field| (field.key.to_string(), json!(field.value_among(values))))
        .collect()
}

fn tiles_json(tiles: &TileLayer) -> Json {
    let Tileset { image, columns, rows, size, material, margin, spacing, cell, pixelated, .. } =
        &*tiles.tileset;
    let turned =
        tiles.within(tiles.bounds).filter(|(_, tile)| tile.is_turned).map(|(cell, _)| [cell.x, cell.y]);
    let layer = &tiles.settings;
    let cells = tiles.within(tiles.bounds).map(|(cell, tile)| {
        [cell.x, cell.y, tile.index.into(), i32::from(tile.flip_x) + 2 * i32::from(tile.flip_y)]
    });
    let solids = tiles.solids().into_iter().map(|solid| polygons(&for_box2d(solid.convex_parts())));
    json!({
        "image": &**image, "columns": columns, "rows": rows, "size": size, "material": &*material.name,
        "cells": cells.collect::<Vec<_>>(), "solids": solids.collect::<Json>(), "turned": turned.collect::<Vec<_>>(),
        "outlines": tiles.outlines().iter().map(|rings| rings.iter().map(|ring| points(&chain_of(ring))).collect::<Json>()).collect::<Json>(),
        "margin": margin, "spacing": spacing, "cell": cell, "pixelated": pixelated,
        "name": layer.name.as_deref(), "z": layer.z, "offset": layer.offset.to_array(), "opacity": layer.opacity,
    })
}

fn points(points: &[Point]) -> Json {
    points.iter().map(|at| json!([at.x, at.y])).collect()
}

fn polygons(polygons: &[Vec<Point>]) -> Json {
    polygons.iter().map(|corners| points(corners)).collect()
}

/// Whether a field is written as it is, under its own key.
fn is_plain(field: &Field<Spec>) -> bool {
    !matches!(field.heading, Heading::Shape | Heading::Behaviour | Heading::Elsewhere)
        && field.effect != Effect::Verdicts
}

fn body_json(spec: &Spec, catalog: &Catalog, bake: Baker<'_>) -> Map<String, Json> {
    let values = |keys: &mut dyn Iterator<Item = &&'static str>| -> Map<String, Json> {
        let fields = keys.filter_map(|key| find_field(&SPEC_FIELDS, key).ok());
        fields.map(|field| (field.key.to_owned(), json!((field.get)(spec)))).collect()
    };
    let features = BEHAVIOUR_GROUPS.iter().filter(|feature| feature.is_on(spec));
    let behaviours = features.map(|feature| {
        (
            feature.key.to_owned(),
            values(&mut [feature.switch].iter().chain((feature.keys)(&spec.behaviours))).into(),
        )
    });
    let (shape, parts) = match &spec.shape {
        Shape::Box { size } => (
            json!({ "type": "box", "width": size.x, "height": size.y }),
            spec.shape.convex_parts(Pose::default()),
        ),
        Shape::Circle { radius } => (json!({ "type": "circle", "radius": radius }), Vec::new()),
        Shape::Polygon(corners) => {
            (json!({ "type": "polygon", "points": points(corners) }), corners.convex_parts().to_vec())
        }
    };
    let outline =
        if let Shape::Polygon(corners) = &spec.shape { points(&outline_of(corners)) } else { Json::Null };
    let is_baked = spec.sprite.is_none() && spec.behaviours.frames.is_empty() && !spec.is_invisible();
    let picture = is_baked.then(|| bake(Picture::of(spec, Damage::Whole), spec.health.is_some())).flatten();
    let mut body = values(&mut SPEC_FIELDS.iter().filter(|field| is_plain(field)).map(|field| &field.key));
    body.extend(
        [
            ("prefab", json!(&*spec.prefab)),
            ("shape", shape),
            ("convex_parts", polygons(&for_box2d(&parts))),
            ("outline", outline),
            ("picture", picture.into()),
            ("moves", spec.moves.into()),
            ("mass", json!(spec.mass_in_kg())),
            ("sensor", json!(spec.is_sensor())),
            ("behaviours", behaviours.collect::<Map<_, _>>().into()),
            ("fields", custom_values(catalog, FieldTarget::Object, &spec.custom).into()),
        ]
        .map(|(key, value)| (key.to_owned(), value)),
    );
    body
}

fn object_json(spec: &Spec, pose: Pose, line: u32, catalog: &Catalog, bake: Baker<'_>) -> Json {
    let mut object = Json::from(body_json(spec, catalog, bake));
    for (key, value) in [
        ("line", json!(line)),
        ("x", json!(pose.position.x)),
        ("y", json!(pose.position.y)),
        ("rotation", json!(pose.rotation)),
    ] {
        object[key] = value;
    }
    if !spec.behaviours.path.is_empty() {
        object["behaviours"]["path"]["round"] = points(&waypoints_of(spec, pose));
    }
    object
}

/// `named` has the index and the pose of each body with an id.
fn joint_json(joint: &Joint, line: u32, named: &BTreeMap<Name, (usize, Pose)>) -> Option<Json> {
    let def = def_of(joint, joint.frames(|name| Some(named.get(name)?.1))?);
    let mut ends = [0, 1].map(|end| (named.get(&joint.ends[end]).map(|(index, _)| *index), def.anchors[end]));
    // The first end is the one that limits and motors describe.
    ends.sort_by_key(|(index, _)| index.is_none());
    let options = joint.options();
    let mut entry = json!({
        "line": line, "kind": joint.kind.name(), "a": ends[0].0, "b": ends[1].0,
        "anchor_a": ends[0].1.to_array(), "anchor_b": ends[1].1.to_array(), "break": def.breaks_at, "break_torque": def.break_torque, "collide": def.collides,
        "id": options.id.as_deref(), "tags": options.tags.iter().map(|tag| &**tag).collect::<Vec<_>>(), "cut": options.cut, "stopped": options.stopped,
    });
    let travel = [
        ("limits", json!(options.limits)),
        ("motor", json!(options.motor)),
        ("motor_force", json!(options.motor_force)),
    ];
    let details = match def.constraint {
        Constraint::Hinge(_) => travel.into(),
        Constraint::Weld => Vec::new(),
        Constraint::Slider { axis, .. } => travel.into_iter().chain([("axis", json!(axis))]).collect(),
        Constraint::Rope { length } => vec![("length", json!(length))],
        Constraint::Spring { length, hertz, damping_ratio } => {
            vec![("length", json!(length)), ("frequency", json!(hertz)), ("damping", json!(damping_ratio))]
        }
    };
    for (key, value) in details {
        entry[key] = value;
    }
    Some(entry)
}
