//! Hashes of what decides how a level plays. They follow from each field's [`Effect`].
//!
//! Replays store them, so only a value that differs from its default counts, in the order of the
//! keys. A new field, or a row that moves, then changes no stored hash.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher as _;
use std::sync::Arc;

use fnv::{FnvHashMap, FnvHasher};

use crate::runtime::level::{
    Content, Joint, Level, Object, Predicate, Rule, RuleKind, RuleOptions, RuleSetName, SETTING_FIELDS,
    Settings, SwitchAction,
};
use crate::runtime::prefab::{
    Catalog, FieldTarget, MATERIAL_FIELDS, Material, Role, SPEC_FIELDS, Spec, Tileset,
};
use crate::runtime::syntax::{Choice as _, Effect, Field, FieldType as _, Kind, Name};

const ID: &str = "id";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    /// Of what the level's own text says.
    pub level: u64,
    /// Of what its prefabs, materials and tileset come to.
    pub prefabs: u64,
}

impl Fingerprint {
    /// Of the fields with `effect` or a stronger one, when `level` is played under `rules`.
    pub fn of(level: &Level, catalog: &Catalog, rules: RuleSetName, effect: Effect) -> Self {
        let (level_hash, prefabs) = Default::default();
        let mut hashes =
            Hashes { catalog, effect, level: level_hash, prefabs, ids: Vec::new(), has_tray: false };
        let settings = level.settings_in(catalog);
        hashes.settings(&settings, rules);
        let mut materials = Vec::new();
        let mut specs = hashes.objects(level, &mut materials);
        hashes.terrain(level, &settings);

        let definition = rules.definition();
        hashes.level.add(&rules.birds(level).map(|birds| birds.0.join(" ")).unwrap_or_default());
        let mut unplaced = (definition.spawned)(level, &settings, catalog);
        unplaced.extend(definition.droppable.iter().filter_map(|name| catalog.prefab(name).ok().cloned()));
        specs.extend(unplaced.iter().cloned());
        unplaced.extend(catalog.descendants(&specs));
        hashes.rules(level, specs.iter().chain(&unplaced), level.has_own_rules(&settings));
        // The view is where pieces can be placed.
        if hashes.has_tray {
            hashes.level.add(&settings.view.to_value().to_string());
        }
        // A multiplier makes the names of materials count.
        if specs.iter().chain(&unplaced).any(|spec| !spec.behaviours.multipliers.is_empty()) {
            hashes.prefabs.add(&materials.join(" "));
        }
        for spec in unplaced {
            hashes.prefabs.add(&spec_values(&spec, effect));
        }
        Self { level: hashes.level.finish(), prefabs: hashes.prefabs.finish() }
    }
}

/// A hash that is the same on every platform and in every release, so it may be stored. It is FNV-1a.
pub fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

/// The [`digest`] of a text that comes line by line.
#[derive(Default)]
struct LineHasher(FnvHasher);

impl LineHasher {
    fn add(&mut self, line: &str) {
        self.0.write(line.as_bytes());
        self.0.write(b"\n");
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}

struct Hashes<'a> {
    catalog: &'a Catalog,
    effect: Effect,
    level: LineHasher,
    prefabs: LineHasher,
    /// Of the objects and then the joints, each with its place among them.
    ids: Vec<(Name, usize)>,
    has_tray: bool,
}

impl Hashes<'_> {
    fn settings(&mut self, settings: &Settings, rules: RuleSetName) {
        let needs_view = (rules.definition().view_affects_play)(settings);
        let counts = |field: &&Field<Settings>| {
            (field.effect <= self.effect && rules.uses_setting(field.key))
                || (field.key == "view" && needs_view)
        };
        let values = unusual_values(SETTING_FIELDS.iter().filter(counts), settings, &Settings::default());
        self.level.add(&values);
    }

    /// Adds the objects that have a body, and their joints. Returns those that can spawn others, name others or have
    /// multipliers, and lists each one's material.
    fn objects(&mut self, level: &Level, materials: &mut Vec<Name>) -> Vec<Arc<Spec>> {
        let (mut spawners, mut places, mut of_prefab) = (Vec::new(), BTreeMap::new(), FnvHashMap::default());
        let resolved = level.objects().filter_map(|(_, object)| {
            Some((object, self.catalog.resolve(&object.prefab, &object.overrides)?))
        });
        for (place, (object, spec)) in resolved.filter(|(_, spec)| !spec.behaviours.decor).enumerate() {
            let counts = |field: &&Field<Spec>| {
                field.effect <= self.effect
                    && object.overrides.get(field.key).is_some()
                    && !self.catalog.owns_key(FieldTarget::Object, field.key)
            };
            let overrides: BTreeMap<_, _> = SPEC_FIELDS
                .iter()
                .filter(counts)
                .map(|field| (field.key.into(), (field.get)(&spec)))
                .collect();
            let values = || spec_values(&spec, self.effect);
            if overrides.is_empty() {
                self.prefabs.add(of_prefab.entry(object.prefab.clone()).or_insert_with(values));
            } else {
                self.prefabs.add(&values());
            }
            let played = Object {
                overrides: overrides.into_iter().collect(),
                ..Object::new(object.prefab.clone(), object.pose)
            };
            self.level.add(&Content::Object(played).canonical_line());
            materials.push(spec.material.name.clone());
            places.extend(spec.id.clone().map(|id| (id, place)));
            self.ids.extend(spec.id.clone().map(|id| (id, place)));
            self.has_tray |= spec.behaviours.tray;
            if spec.spawned().next().is_some()
                || spec.references().next().is_some()
                || !spec.behaviours.multipliers.is_empty()
            {
                spawners.push(spec);
            }
        }
        // A joint counts by which objects it holds, whatever they are called.
        let place_of = |id: &Name| places.get(id).map_or(id.clone(), |place| format!("#{place}").into());
        for (place, (_, joint)) in (materials.len()..).zip(level.joints()) {
            self.ids.extend(joint.options().id.map(|id| (id, place)));
            let mut joint = Joint { ends: joint.ends.each_ref().map(place_of), ..joint.clone() };
            joint.properties.remove(ID);
            self.level.add(&Content::Joint(Box::new(joint)).canonical_line());
        }
        spawners
    }

    /// Adds the rules, and the ids that they or the keys of `specs` name. A star only judges a run.
    fn rules<'a>(
        &mut self,
        level: &'a Level,
        specs: impl Iterator<Item = &'a Arc<Spec>>,
        has_own_rules: bool,
    ) {
        let mut names: BTreeSet<_> = specs.flat_map(|spec| spec.references().map(|(_, name)| name)).collect();
        // A star can keep a spent bird in the world, or make a tap count as a move.
        let counts = |rule: &Rule| {
            rule.kind != RuleKind::Star
                || self.effect > Effect::Play
                || matches!(rule.condition.predicate(), Some(Predicate::In(_) | Predicate::Tapped))
        };
        let rules: Vec<_> = level.rules().map(|(_, rule)| rule).filter(|rule| counts(rule)).collect();
        for rule in rules {
            let fields = rule.kind.fields().iter().filter(|field| field.effect <= self.effect);
            let values = unusual_values(fields, &rule.options(), &RuleOptions::default());
            let mut words = rule.words();
            words.pop_if(|_| matches!(rule.action(), Some(SwitchAction::Say(_))));
            self.level.add(&format!("{} {values}", words.join(" ")));
            names.extend(rule.names());
        }
        for (id, place) in self
            .ids
            .iter()
            .filter(|(id, _)| names.contains(id) || (has_own_rules && Role::named(id).is_some()))
        {
            self.level.add(&format!("{id} #{place}"));
        }
    }

    fn terrain(&mut self, level: &Level, settings: &Settings) {
        if settings.ground.is_some() {
            self.material(&self.catalog.material_or_plain(&settings.ground_material));
        }
        let solid: Vec<_> =
            level.used_tilesets(self.catalog).into_iter().filter(|(_, layer, _)| layer.solid).collect();
        for (_, row) in
            level.rows().filter(|(_, row)| solid.iter().any(|(_, layer, _)| layer.name == row.layer()))
        {
            self.level.add(&Content::Row(row.clone()).canonical_line());
        }
        for (_, layer, tileset) in solid {
            if layer.name.is_some() {
                self.level.add(&layer.offset.to_value().to_string());
            }
            self.prefabs.add(&solid_parts(tileset));
            self.material(&tileset.material);
        }
    }

    fn material(&mut self, material: &Material) {
        let fields = MATERIAL_FIELDS.iter().filter(|field| field.effect <= self.effect);
        self.prefabs.add(&unusual_values(fields, material, &Material::plain(material.name.clone())));
    }
}

fn solid_parts(tileset: &Tileset) -> String {
    let masks: Vec<_> = (0..tileset.count()).map(|index| tileset.mask(index)).collect();
    format!("{} {}", tileset.size, masks.to_value())
}

/// A material counts by the density, friction, restitution and body type that it gives, not by its name.
fn spec_values(spec: &Spec, effect: Effect) -> String {
    let plain = Spec::plain(spec.prefab.clone(), Arc::new(Material::plain(spec.material.name.clone())));
    let fields = SPEC_FIELDS.iter().filter(|field| field.effect <= effect && field.kind != Kind::Material);
    unusual_values(fields, spec, &plain)
}

fn unusual_values<'a, T: 'a>(fields: impl Iterator<Item = &'a Field<T>>, of: &T, default: &T) -> String {
    let values =
        fields.map(|field| (field, (field.get)(of))).filter(|(field, value)| *value != (field.get)(default));
    let mut values: Vec<_> = values.map(|(field, value)| format!("{}={value}", field.key)).collect();
    values.sort();
    values.join(" ")
}
