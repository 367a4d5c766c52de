//! Changing what objects and the level say: the edits behind the inspector.

use std::collections::BTreeMap;

use crate::document::Document;
use crate::level_ops::{override_field, setting_edits};
use crate::runtime::level::{Birds, Content, Joint, Move, Object, RuleSetName, StatementId};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Name, Properties, Value};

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
        for (id, line) in setting_edits(self.level(), key, value) {
            match (id, line) {
                (Some(id), None) => self.remove(id),
                (id, line) => self.put_or_insert(id, Content::Settings(line.unwrap_or_default())),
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
