use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use fnv::FnvHashMap;

use super::{CustomField, FieldTarget, Material, SHAPE_KEYS, SPEC_FIELDS, Spec, Tileset};
use crate::runtime::syntax::{
    Code, Kind, Name, Problem, Properties, UnlocatedProblem, Value, did_you_mean, excerpt, find_field,
};

/// Every material and prefab that a level can name.
///
/// ```
/// let catalog = topple::Catalog::built_in();
/// assert!(catalog.prefab_names().any(|name| name == "wood-plank"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub(super) materials: BTreeMap<Name, Arc<Material>>,
    pub(super) prefabs: FnvHashMap<Name, Arc<Spec>>,
    pub(super) tilesets: BTreeMap<Name, Arc<Tileset>>,
    /// The prefabs in the order that they were defined.
    pub(super) order: Vec<Name>,
    pub(super) fields: Vec<CustomField>,
    pub(super) problems: Vec<(PathBuf, Problem)>,
    /// The project's files that it was loaded from, with their texts.
    pub(crate) sources: Arc<Vec<(PathBuf, String)>>,
}

impl Catalog {
    /// The names that a level can place, in the order that they were defined.
    pub fn prefab_names(&self) -> impl Iterator<Item = &str> {
        self.order.iter().map(|name| &**name)
    }

    pub(crate) fn prefabs(&self) -> impl Iterator<Item = &Arc<Spec>> {
        self.order.iter().filter_map(|name| self.prefabs.get(name))
    }

    pub(crate) fn materials(&self) -> impl Iterator<Item = &Arc<Material>> {
        self.materials.values()
    }

    /// Whether both have the same prefabs and materials.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.prefabs == other.prefabs && self.materials == other.materials && self.tilesets == other.tilesets
    }

    /// What was wrong in the files that could be read.
    pub(crate) fn problems(&self) -> &[(PathBuf, Problem)] {
        &self.problems
    }

    pub(crate) fn prefab(&self, name: &str) -> Result<&Arc<Spec>, UnlocatedProblem> {
        self.prefabs.get(name).ok_or_else(|| unknown(name, Code::UnknownPrefab, "prefab"))
    }

    pub(crate) fn material(&self, name: &str) -> Result<&Arc<Material>, UnlocatedProblem> {
        self.materials.get(name).ok_or_else(|| unknown(name, Code::UnknownMaterial, "material"))
    }

    /// Adds the closest known name to a problem about an unknown one. That takes a pass over all names.
    pub(crate) fn with_suggestion(&self, mut problem: UnlocatedProblem) -> UnlocatedProblem {
        let Some(name) = problem.unknown_name.take() else { return problem };
        problem.message += &match problem.code {
            Code::UnknownMaterial => did_you_mean(&name, self.materials.keys().map(|name| &**name)),
            Code::UnknownTileset => did_you_mean(&name, self.tilesets.keys().map(|name| &**name)),
            _ => did_you_mean(&name, self.prefabs.keys().map(|name| &**name)),
        };
        problem
    }

    /// For the materials that Topple itself asks for, which a project's file may have broken.
    pub(crate) fn material_or_plain(&self, name: &str) -> Arc<Material> {
        self.materials.get(name).cloned().unwrap_or_else(|| Arc::new(Material::plain(name.into())))
    }

    pub(crate) fn tilesets(&self) -> impl Iterator<Item = &Arc<Tileset>> {
        self.tilesets.values()
    }

    pub(crate) fn tileset(&self, name: &str) -> Result<&Arc<Tileset>, UnlocatedProblem> {
        self.tilesets.get(name).ok_or_else(|| unknown(name, Code::UnknownTileset, "tileset"))
    }

    /// The prefabs that `parents` may bring into the game, those that these may, and so on.
    pub(crate) fn descendants<'a>(&self, parents: impl IntoIterator<Item = &'a Arc<Spec>>) -> Vec<Arc<Spec>> {
        let mut found = BTreeMap::new();
        let mut wanted: Vec<Name> = parents.into_iter().flat_map(|spec| spec.spawned().cloned()).collect();
        while let Some(name) = wanted.pop() {
            if let Some(spec) = self.prefabs.get(&name)
                && found.insert(name, spec.clone()).is_none()
            {
                wanted.extend(spec.spawned().cloned());
            }
        }
        found.into_values().collect()
    }

    /// The prefab `name` with `overrides`, leaving out the invalid ones.
    pub(crate) fn resolve(&self, name: &str, overrides: &Properties) -> Option<Arc<Spec>> {
        Some(self.overridden(self.prefabs.get(name)?, overrides, |_, _| {}))
    }

    /// `base` with `overrides`. Each invalid one is left out, and reported with its key.
    pub(crate) fn overridden(
        &self,
        base: &Arc<Spec>,
        overrides: &Properties,
        mut report: impl FnMut(&Name, UnlocatedProblem),
    ) -> Arc<Spec> {
        let mut spec = base.clone();
        let mut shape_key: Option<&Name> = None;
        for (key, value) in overrides.iter() {
            if let Err(problem) = self.set_field(Arc::make_mut(&mut spec), key, value) {
                report(key, problem);
            } else if SHAPE_KEYS.contains(&&**key)
                && let Some(other) = shape_key.replace(key).filter(|other| *other != key)
            {
                let message = format!("`{other}` and `{key}` are two shapes; keep one");
                report(key, UnlocatedProblem::new(Code::BadValue, message));
            }
        }
        spec
    }

    /// The fields that the project declares for objects or for levels.
    pub(crate) fn custom_fields(&self, target: FieldTarget) -> impl Iterator<Item = &CustomField> {
        self.fields.iter().filter(move |field| field.on == target)
    }

    pub(crate) fn custom_field(&self, target: FieldTarget, key: &str) -> Option<&CustomField> {
        self.custom_fields(target).find(|field| *field.key == *key)
    }

    /// Whether the project's own field takes the place of any built-in one called `key`.
    pub(crate) fn owns_key(&self, target: FieldTarget, key: &str) -> bool {
        self.custom_field(target, key).is_some() && !target.reserves(key)
    }

    /// What an object's `key` holds, built in or the project's own.
    pub(crate) fn kind_of(&self, key: &str) -> Option<Kind> {
        let own = self.custom_field(FieldTarget::Object, key).map(CustomField::kind);
        own.or_else(|| Some(SPEC_FIELDS.iter().find(|field| field.key == key)?.kind))
    }

    pub(crate) fn value_of(&self, spec: &Spec, key: &str) -> Value {
        match (SPEC_FIELDS.iter().find(|field| field.key == key), self.custom_field(FieldTarget::Object, key))
        {
            (_, Some(custom)) => custom.value_among(&spec.custom),
            (Some(field), None) => (field.get)(spec),
            (None, None) => Value::None,
        }
    }

    fn set_field(&self, spec: &mut Spec, key: &str, value: &Value) -> Result<(), UnlocatedProblem> {
        if let Some(custom) = self.custom_field(FieldTarget::Object, key) {
            spec.custom.set(key, custom.kind().check(key, value)?);
            return Ok(());
        }
        let field = find_field(&SPEC_FIELDS, key)?;
        let value = field.kind.check(key, value)?;
        match (field.kind, value.as_text()) {
            (Kind::Material, Some(name)) => spec.material = self.material(name)?.clone(),
            (Kind::Multipliers, _) => {
                let mut materials = value.items().iter().filter_map(|pair| pair.items().first()?.as_text());
                materials.try_for_each(|name| self.material(name).map(drop))?;
                (field.set)(spec, &value);
            }
            _ => (field.set)(spec, &value),
        }
        Ok(())
    }
}

fn unknown(name: &str, code: Code, noun: &str) -> UnlocatedProblem {
    let problem = UnlocatedProblem::new(code, format!("no {noun} named {}", excerpt(name)));
    UnlocatedProblem { unknown_name: Some(name.into()), ..problem }
}
