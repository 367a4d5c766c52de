//! Changing what objects and the level say: the edits behind the inspector.

use std::collections::BTreeMap;

use crate::document::Document;
use crate::runtime::level::{
    Birds, Content, Joint, Move, Object, RuleSetName, SETTING_FIELDS, Settings, StatementId,
};
use crate::runtime::prefab::{Catalog, SHAPE_KEYS};
use crate::runtime::syntax::{Kind, Name, Properties, Value, find_field};

impl Document {
    pub fn original_object(&self, id: StatementId) -> Option<&Object> {
        if let Content::Object(object) = self.original(id)? { Some(object) } else { None }
    }

    /// Changes each of `ids`, starting from what it was when the gesture began.
    pub fn change_objects(
        &mut self,
        ids: impl IntoIterator<Item = StatementId>,
        mut change: impl FnMut(StatementId, &mut Object, &Catalog),
    ) {
        for id in ids {
            let Some(mut object) = self.original_object(id).cloned() else { continue };
            change(id, &mut object, self.catalog());
            self.put(id, Content::Object(object));
        }
    }

    /// Changes each joint, starting from what it was when the gesture began.
    pub fn change_joints(&mut self, mut change: impl FnMut(&Joint) -> Option<Joint>) {
        let changed = self.level().joints().filter_map(|(id, _)| match self.original(id)? {
            Content::Joint(joint) => Some((id, change(joint)?)),
            _ => None,
        });
        for (id, joint) in changed.collect::<Vec<_>>() {
            self.put(id, Content::Joint(Box::new(joint)));
        }
    }

    /// Overrides `key` on the selected objects, or with `None` reverts it to the prefab's.
    pub fn set_field(&mut self, key: &str, value: Option<&Value>) {
        self.set_field_of(self.selection().clone(), key, value);
    }

    pub fn set_field_of(
        &mut self,
        ids: impl IntoIterator<Item = StatementId>,
        key: &str,
        value: Option<&Value>,
    ) {
        let mut renamed: BTreeMap<Name, Option<Name>> = BTreeMap::new();
        self.change_objects(ids, |_, object, catalog| {
            let old_id = object.id();
            override_field(object, catalog, key, value.cloned());
            if let Some(old) = old_id.filter(|old| object.id().as_ref() != Some(old)) {
                renamed.insert(old, object.id());
            }
        });
        for (old, new) in renamed {
            if let Some(new) = new {
                self.follow_object_id(&old, &new);
            }
        }
    }

    /// Takes the overrides with the keys of `fields` from the selected objects.
    pub fn revert_fields(&mut self, fields: &Properties) {
        self.change_objects(self.selection().clone(), |_, object, catalog| {
            for (key, _) in fields.iter() {
                override_field(object, catalog, key, None);
            }
        });
    }

    /// Makes the selected objects instances of `prefab`, where they stand and with their overrides.
    pub fn swap_prefab(&mut self, prefab: &Name) {
        self.following_names(|document| {
            document
                .change_objects(document.selection().clone(), |_, object, _| object.prefab = prefab.clone());
        });
    }

    /// Whether the level gives the setting `key` a value of its own.
    pub fn has_setting(&self, key: &str) -> bool {
        self.level().setting_lines().any(|(_, line)| line.get(key).is_some())
    }

    /// Sets a level setting. `None`, or the default, takes it out of the file.
    pub fn set_setting(&mut self, key: &str, value: Option<&Value>) {
        let field = find_field(SETTING_FIELDS, key).ok();
        let value = value
            .map(|value| field.map_or_else(|| value.clone(), |field| field.kind.quantize(value.clone())));
        let value = value.filter(|value| {
            field.is_none_or(|field| (field.get)(&Settings::defaults_under(self.settings().rules)) != *value)
        });
        let lines: Vec<_> = self.level().setting_lines().map(|(id, line)| (id, line.clone())).collect();
        // A long list gets a line of its own, so that the other settings stay easy to read.
        let shared = lines.first().filter(|_| field.is_none_or(|field| field.kind != Kind::Points));
        let home = lines.iter().rfind(|(_, line)| line.get(key).is_some()).or(shared).map(|(id, _)| *id);
        if let (None, Some(value)) = (home, &value) {
            self.insert(Content::Settings([(key.into(), value.clone())].into_iter().collect()));
        }
        for (id, mut line) in lines {
            match value.clone().filter(|_| home == Some(id)) {
                Some(value) => line.set(key, value),
                None => line.remove(key),
            }
            let has_comment = self.level().statement(id).is_some_and(|statement| statement.has_comment());
            if line.is_empty() && !has_comment {
                self.remove(id)
            } else {
                self.put(id, Content::Settings(line))
            }
        }
    }

    /// Whether it has a slingshot.
    pub fn has_birds(&self) -> bool {
        let rules = self.settings().rules;
        rules.birds(self.level()).is_some_and(|birds| rules == RuleSetName::Slingshot || !birds.0.is_empty())
    }

    pub fn set_birds(&mut self, birds: Birds) {
        self.put_or_insert(self.level().birds_line().map(|(id, _)| id), Content::Birds(birds));
    }

    pub fn set_solution(&mut self, moves: Vec<impl Into<Move>>) {
        self.put_or_insert(
            self.level().solution().map(|(id, _)| id),
            Content::Solution(moves.into_iter().collect()),
        );
    }
}

/// Those of `fields` whose key `is_kept`.
pub fn filter_fields(fields: &Properties, is_kept: impl Fn(&str) -> bool) -> Properties {
    fields.iter().filter(|(key, _)| is_kept(key)).map(|(key, value)| (key.clone(), value.clone())).collect()
}

/// Writes `key` only where it differs from what the object would have without it.
pub fn override_field(object: &mut Object, catalog: &Catalog, key: &str, value: Option<Value>) {
    let replaced: &[&str] = if SHAPE_KEYS.contains(&key) { &SHAPE_KEYS } else { &[key] };
    let others = filter_fields(&object.overrides, |other| !replaced.contains(&other));
    let value = value.map(|value| catalog.kind_of(key).map_or(value.clone(), |kind| kind.quantize(value)));
    let inherited = || Some(catalog.value_of(&*catalog.resolve(&object.prefab, &others)?, key));
    // A name cannot be `none`, so an emptied one is removed.
    let is_emptied = |value: &Value| *value == Value::None && catalog.kind_of(key) == Some(Kind::Name);
    match value.filter(|value| !is_emptied(value) && inherited().as_ref() != Some(value)) {
        Some(value) => {
            for other in replaced.iter().filter(|other| **other != key) {
                object.overrides.remove(other);
            }
            object.overrides.set(key, value);
        }
        None => object.overrides = others,
    }
}
