//! Levels and prefabs with only what play needs. A page or a link is public, and a designer's files are not.

mod ids;
mod needs;

use std::collections::{BTreeMap, BTreeSet};

use self::ids::ids_for_play;
pub use self::needs::Needs;
use crate::runtime::level::{Content, Joint, Layer, Level, Object, Rule, SETTING_FIELDS, TILE_LAYER_FIELDS};
use crate::runtime::prefab::{
    Catalog, EXTENDS, FieldTarget, MATERIAL_FIELDS, PrefabFile, SPEC_FIELDS, Section, TILESET_FIELDS,
};
use crate::runtime::syntax::{Effect, Field, Kind, Name, Properties, Value, lowercase_name};
use crate::storage::built_in_prefab_files;

const ID: &str = "id";
/// A tileset's keys that have no row in its table of fields.
const TILESET_KEYS: [&str; 2] = ["masks", "material"];

fn is_played<T>(fields: &[Field<T>], key: &str) -> bool {
    fields.iter().any(|field| field.key == key && field.effect < Effect::Editor)
}

fn kept(properties: &Properties, keeps: impl Fn(&str) -> bool) -> Properties {
    let mut kept = Properties::default();
    for (key, value) in properties.iter().filter(|(key, _)| keeps(key)) {
        // Of a key that is given twice, the last counts, and so does its place among the others.
        kept.remove(key);
        kept.set(key, value.clone());
    }
    kept
}

/// With no comments, solution, ranges, unknown statements or keys, editor's keys or project's own fields.
pub fn level_for_play(level: &Level, catalog: &Catalog) -> String {
    let of_object = |key: &str| is_played(&SPEC_FIELDS, key) && !catalog.owns_key(FieldTarget::Object, key);
    let of_level = |key: &str| is_played(SETTING_FIELDS, key) && !catalog.owns_key(FieldTarget::Level, key);
    let ids = ids_for_play(level, catalog);
    let with_id = |mut properties: Properties, statement| {
        if let Some(id) = ids.get(&statement) {
            properties.set(ID, Value::text(id));
        }
        properties
    };
    let settings = level.setting_lines().flat_map(|(_, properties)| properties.iter());
    let settings = kept(&settings.map(|(key, value)| (key.clone(), value.clone())).collect(), of_level);
    let head = [
        (!settings.is_empty()).then_some(Content::Settings(settings)),
        level.birds_line().map(|(_, birds)| Content::Birds(birds.clone())),
    ];
    let body = level.statements().filter_map(|(id, statement)| match statement.content() {
        Content::Object(object) => {
            let overrides = with_id(kept(&object.overrides, of_object), id);
            Some(Content::Object(Object { overrides, ..Object::new(object.prefab.clone(), object.pose) }))
        }
        Content::Joint(joint) => {
            let properties = with_id(kept(&joint.properties, |key| is_played(joint.kind.fields(), key)), id);
            Some(Content::Joint(Box::new(Joint { properties, ..Joint::clone(joint) })))
        }
        Content::Tiles(Layer { name, properties }) => {
            let properties = kept(properties, |key| is_played(TILE_LAYER_FIELDS, key));
            Some(Content::Tiles(Layer { name: name.clone(), properties }))
        }
        Content::Rule(rule) => {
            let properties = kept(&rule.properties, |key| is_played(rule.kind.fields(), key));
            Some(Content::Rule(Box::new(Rule { properties, ..Rule::clone(rule) })))
        }
        Content::Row(row) => Some(Content::Row(row.clone())),
        Content::Settings(_) | Content::Birds(_) | Content::Range(_) => None,
        Content::Solution(_) | Content::Layer(_) | Content::Comment | Content::Unparsed { .. } => None,
    });
    head.into_iter().flatten().chain(body).map(|content| content.plain_line() + "\n").collect()
}

/// A material, a prefab or a tileset.
type Reference = (Section, Name);

/// The definitions that the keys of an object, a prefab or a tileset name.
fn references_in(properties: &Properties) -> Vec<Reference> {
    let name = |value: &Value| Some(lowercase_name(&value.to_word()?));
    let mut references = Vec::new();
    for (key, value) in properties.iter() {
        match SPEC_FIELDS.iter().find(|field| *field.key == **key).map(|field| field.kind) {
            Some(Kind::Material) => references.extend(name(value).map(|name| (Section::Materials, name))),
            Some(Kind::Prefab) => references.extend(name(value).map(|name| (Section::Prefabs, name))),
            Some(kind @ Kind::Multipliers) => {
                let pairs = kind.check(key, value).unwrap_or(Value::None);
                let materials = pairs.items().iter().filter_map(|pair| name(pair.items().first()?));
                references.extend(materials.map(|name| (Section::Materials, name)));
            }
            _ => {}
        }
    }
    references
}

/// One prefab file, with those of the definitions in `own` that `wanted` lead to. It is empty if there are none.
///
/// A prefab may name what a level lacks, as long as some prefab has that name. An empty one gets those `lacking` as its
/// tags, so that the prefabs which really have them stay out.
fn definitions_for_play(
    own: &[PrefabFile],
    catalog: &Catalog,
    mut wanted: Vec<Reference>,
    lacking: BTreeSet<Name>,
) -> String {
    const SECTIONS: [Section; 3] = [Section::Materials, Section::Prefabs, Section::Tilesets];
    // A later definition replaces an earlier one of its name. A built-in one can lead to the project's own.
    let mut all = BTreeMap::new();
    for (files, is_own) in [(built_in_prefab_files(), false), (own, true)] {
        for (file, section) in files.iter().flat_map(|file| SECTIONS.map(|section| (file, section))) {
            for definition in file.definitions(section) {
                all.insert((section, definition.key.clone()), (definition, is_own));
            }
        }
    }
    // What a definition with no material gets.
    wanted.extend(["wood", "ground"].map(|name| (Section::Materials, name.into())));
    let mut needed = BTreeMap::new();
    while let Some(reference) = wanted.pop() {
        let Some((definition, is_own)) = all.remove(&reference) else { continue };
        let properties = kept(&definition.properties(), |key| match reference.0 {
            _ if key == EXTENDS => true,
            Section::Materials => is_played(MATERIAL_FIELDS, key),
            Section::Tilesets => is_played(TILESET_FIELDS, key) || TILESET_KEYS.contains(&key),
            _ => is_played(&SPEC_FIELDS, key) && !catalog.owns_key(FieldTarget::Object, key),
        });
        let parent = properties.get(EXTENDS).and_then(Value::to_word);
        wanted.extend(parent.map(|parent| (reference.0, lowercase_name(&parent))));
        wanted.extend(references_in(&properties));
        if is_own {
            needed.insert(reference, properties);
        }
    }
    if !lacking.is_empty()
        && let Some(name) =
            (1..).map(|number| format!("unused-{number}")).find(|name| catalog.prefab(name).is_err())
    {
        let tags = Value::List(lacking.into_iter().map(Value::Text).collect());
        needed.insert((Section::Prefabs, name.into()), [("tags".into(), tags)].into_iter().collect());
    }
    let section = |section: Section| {
        let definitions =
            needed.iter().filter(|((own, _), _)| *own == section).map(|((_, name), properties)| {
                let fields: Vec<_> =
                    properties.iter().map(|(key, value)| format!("{key}: {value:#}")).collect();
                format!("{:#}: ({}),\n", Value::text(name), fields.join(", "))
            });
        format!("{}: {{\n{}}},\n", section.key(), definitions.collect::<String>())
    };
    if needed.is_empty() { String::new() } else { format!("(\n{})\n", SECTIONS.map(section).concat()) }
}
