//! Turns the definitions in prefab files into a catalog, parents before those that extend them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::file::{Definition, Section};
use super::tileset::{TILESET_FIELDS, Tileset, read_masks};
use super::{Catalog, CustomField, MATERIAL_FIELDS, Material, PrefabFile, Spec};
use crate::runtime::syntax::{
    Code, MAX_LISTED, Name, Properties, Severity, UnlocatedProblem, Value, did_you_mean, excerpt, find_field,
    is_word, lowercase_name,
};

pub const EXTENDS: &str = "extends";
const DEFAULT_MATERIAL: &str = "wood";

/// Whether a level could write `name` at the start of a line.
pub fn is_valid_name(name: &str) -> bool {
    is_word(name) && name != "birds"
}

/// A valid name that is like `text`, such as a file's, or else `fallback`.
pub fn slug(text: &str, fallback: &str) -> Name {
    // Lowering a letter can add a mark that no name may have.
    let text = text.to_lowercase();
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = Name::from(words.join("-"));
    if is_valid_name(&name) { name } else { format!("{fallback}-{name}").trim_end_matches('-').into() }
}

#[derive(Clone, Copy)]
struct Source<'a> {
    file: &'a PrefabFile,
    definition: &'a Definition,
    is_built_in: bool,
}

impl Source<'_> {
    fn parent(self) -> Option<Name> {
        let entry = self.definition.value.iter().rfind(|entry| &*entry.key == EXTENDS)?;
        Some(lowercase_name(&entry.value.to_word().unwrap_or_default()))
    }

    fn properties(self) -> Properties {
        let own = self.definition.value.iter().filter(|entry| &*entry.key != EXTENDS);
        own.map(|entry| (entry.key.clone(), entry.value.clone())).collect()
    }

    /// Reports at `key`, or at the definition's name if it has no such key.
    fn report(self, catalog: &mut Catalog, key: &str, problem: UnlocatedProblem) {
        let entry = self.definition.value.iter().rfind(|entry| &*entry.key == key);
        let offset = entry.map_or(self.definition.key_span.start, |entry| entry.key_span.start);
        let problem =
            if catalog.problems.len() < MAX_LISTED { catalog.with_suggestion(problem) } else { problem };
        catalog.problems.push(self.file.problem_at(offset, problem));
    }

    /// Reports `problems`, and returns whether the definition is still usable.
    fn survives(self, catalog: &mut Catalog, problems: Vec<(Name, UnlocatedProblem)>) -> bool {
        let usable = problems.iter().all(|(_, problem)| problem.code.severity() != Severity::Error);
        for (key, problem) in problems {
            self.report(catalog, &key, problem);
        }
        usable
    }
}

impl Catalog {
    /// The definitions of `built_in`, added to or replaced by those of `own`.
    pub(crate) fn load(built_in: &[PrefabFile], own: &[PrefabFile]) -> Self {
        let sources = own.iter().map(|file| (file.path.clone(), file.text.as_str().into())).collect();
        let mut catalog = Self { sources: Arc::new(sources), ..Self::default() };
        let materials = gather(&mut catalog, Section::Materials, built_in, own);
        for source in parents_first(&mut catalog, &materials) {
            add_material(&mut catalog, source);
        }
        for source in gather(&mut catalog, Section::Fields, built_in, own) {
            let (field, problems) = CustomField::read(source.definition.key.clone(), &source.properties());
            if source.survives(&mut catalog, problems) {
                catalog.fields.push(field);
            }
        }
        let prefabs = gather(&mut catalog, Section::Prefabs, built_in, own);
        for source in parents_first(&mut catalog, &prefabs) {
            add_prefab(&mut catalog, source);
        }
        let tilesets = gather(&mut catalog, Section::Tilesets, built_in, own);
        for source in parents_first(&mut catalog, &tilesets) {
            add_tileset(&mut catalog, source);
        }
        let names = prefabs.iter().map(|source| source.definition.key.clone());
        catalog.order = names.filter(|name| catalog.prefabs.contains_key(name)).collect();
        catalog
    }

    /// Whether the tileset `name` has all of `fields`.
    pub(crate) fn has_tileset_like(&self, name: &str, fields: &Properties) -> bool {
        self.tileset(name).is_ok_and(|known| {
            let mut wanted = Tileset::clone(known);
            fields.iter().all(|(key, value)| set_tileset_field(self, &mut wanted, key, value).is_ok())
                && wanted == **known
        })
    }
}

/// The definitions of one section, in order. A later one replaces an earlier one of the same name.
fn gather<'a>(
    catalog: &mut Catalog,
    section: Section,
    built_in: &'a [PrefabFile],
    own: &'a [PrefabFile],
) -> Vec<Source<'a>> {
    let mut sources: Vec<Source<'a>> = Vec::new();
    let mut places: BTreeMap<&Name, usize> = BTreeMap::new();
    for (files, is_built_in) in [(built_in, true), (own, false)] {
        let mut seen = BTreeSet::new();
        for file in files {
            for definition in file.definitions(section) {
                let (source, name) = (Source { file, definition, is_built_in }, &definition.key);
                if !is_valid_name(name) {
                    let message =
                        format!("{} cannot be a name in a level; use letters, digits and `-`", excerpt(name));
                    source.report(catalog, "", UnlocatedProblem::new(Code::BadPrefab, message));
                    continue;
                }
                let place = *places.entry(name).or_insert(sources.len());
                if !seen.insert(name) {
                    let earlier = sources[place].file.path.display();
                    let message = format!("`{name}` is defined in {earlier} too; this one counts");
                    source.report(catalog, "", UnlocatedProblem::new(Code::Repeated, message));
                }
                match sources.get_mut(place) {
                    Some(earlier) => *earlier = source,
                    None => sources.push(source),
                }
            }
        }
    }
    sources
}

/// Orders `sources` for building, without those whose parent is unknown or in a cycle.
fn parents_first<'a>(catalog: &mut Catalog, sources: &[Source<'a>]) -> Vec<Source<'a>> {
    let by_name: BTreeMap<&str, Source<'a>> = sources.iter().map(|s| (&*s.definition.key, *s)).collect();
    let mut visited: BTreeSet<&str> = BTreeSet::new();
    let mut ordered = Vec::new();
    for &start in sources {
        let mut chain: Vec<Source<'a>> = Vec::new();
        let mut next = Some(start);
        while let Some(source) = next.take() {
            let name = &*source.definition.key;
            if !visited.insert(name) {
                if let Some(first) = chain.iter().position(|link| &*link.definition.key == name) {
                    let members: Vec<_> = chain.drain(first..).map(|link| &*link.definition.key).collect();
                    let message =
                        format!("`{}` extends `{name}`, which is a cycle", members.join("` extends `"));
                    source.report(catalog, EXTENDS, UnlocatedProblem::new(Code::BadPrefab, message));
                }
                break;
            }
            let parent = source.parent();
            next = parent.as_deref().and_then(|parent| by_name.get(parent)).copied();
            if let (Some(parent), None) = (parent, next) {
                let hint = if catalog.problems.len() < MAX_LISTED {
                    did_you_mean(&parent, by_name.keys().copied())
                } else {
                    String::new()
                };
                let message = format!("`{name}` extends {}, which is not defined{hint}", excerpt(&parent));
                source.report(catalog, EXTENDS, UnlocatedProblem::new(Code::BadPrefab, message));
            } else {
                chain.push(source);
            }
        }
        ordered.extend(chain.into_iter().rev());
    }
    ordered
}

/// The values that `source` inherits: its parent's, or `plain` if it has no parent.
fn base<T: Clone>(
    source: Source<'_>,
    built: impl Fn(&Name) -> Option<Arc<T>>,
    plain: T,
) -> Result<T, UnlocatedProblem> {
    let Some(parent) = source.parent() else { return Ok(plain) };
    built(&parent).map(Arc::unwrap_or_clone).ok_or_else(|| {
        let message = format!("`{}` extends `{parent}`, which has an error", source.definition.key);
        UnlocatedProblem::new(Code::BadPrefab, message)
    })
}

fn add_material(catalog: &mut Catalog, source: Source<'_>) {
    let name = source.definition.key.clone();
    let mut material =
        match base(source, |name| catalog.materials.get(name).cloned(), Material::plain(name.clone())) {
            Ok(material) => material,
            Err(problem) => return source.report(catalog, EXTENDS, problem),
        };
    material.name = name.clone();
    let problems = source
        .properties()
        .apply_each(|key, value| find_field(MATERIAL_FIELDS, key)?.apply(&mut material, value));
    if source.survives(catalog, problems) {
        catalog.materials.insert(name, Arc::new(material));
    }
}

fn add_prefab(catalog: &mut Catalog, source: Source<'_>) {
    let name = source.definition.key.clone();
    let material = catalog.material_or_plain(DEFAULT_MATERIAL);
    let mut spec =
        match base(source, |name| catalog.prefabs.get(name).cloned(), Spec::plain(name.clone(), material)) {
            Ok(spec) => spec,
            Err(problem) => return source.report(catalog, EXTENDS, problem),
        };
    spec.prefab = name.clone();
    let mut problems = Vec::new();
    // The keys of a built-in prefab are the built-in ones, whatever fields the project declares.
    let hidden = source.is_built_in.then(|| std::mem::take(&mut catalog.fields));
    let spec = catalog.overridden(&Arc::new(spec), &source.properties(), |key, problem| {
        problems.push((key.clone(), problem))
    });
    catalog.fields.extend(hidden.into_iter().flatten());
    if spec.id.is_some() {
        problems.push((
            "id".into(),
            UnlocatedProblem::new(Code::BadPrefab, "only an object in a level can have an `id`"),
        ));
    }
    if source.survives(catalog, problems) {
        catalog.prefabs.insert(name, spec);
    }
}

fn add_tileset(catalog: &mut Catalog, source: Source<'_>) {
    let name = source.definition.key.clone();
    let plain = Tileset::plain(name.clone(), catalog.material_or_plain("ground"));
    let mut tileset = match base(source, |name| catalog.tilesets.get(name).cloned(), plain) {
        Ok(tileset) => Tileset { name: name.clone(), ..tileset },
        Err(problem) => return source.report(catalog, EXTENDS, problem),
    };
    let mut problems =
        source.properties().apply_each(|key, value| set_tileset_field(catalog, &mut tileset, key, value));
    problems.extend(tileset.problem().map(|problem| ("".into(), problem)));
    if source.survives(catalog, problems) {
        catalog.tilesets.insert(name, Arc::new(tileset));
    }
}

fn set_tileset_field(
    catalog: &Catalog,
    tileset: &mut Tileset,
    key: &str,
    value: &Value,
) -> Result<(), UnlocatedProblem> {
    match key {
        "masks" => read_masks(value).map(|masks| tileset.masks = masks),
        "terrain" => super::terrain::read_terrain(value).map(|terrain| tileset.terrain = terrain),
        "material" => catalog
            .material(&lowercase_name(&value.to_word().unwrap_or_default()))
            .map(|material| tileset.material = material.clone()),
        _ => find_field(TILESET_FIELDS, key).and_then(|field| field.apply(tileset, value)),
    }
}
