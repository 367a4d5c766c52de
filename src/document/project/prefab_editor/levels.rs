//! What a change of prefabs means for an open level.

use super::{DefinitionId, PLACEMENT_KEYS};
use crate::document::Document;
use crate::document::edits::fields::filter_fields;
use crate::runtime::level::Birds;
use crate::runtime::prefab::Section;
use crate::runtime::syntax::{Name, Value};

impl Document {
    /// Makes the level use the new name of a prefab or material, as one step.
    pub fn follow_rename(&mut self, old: &DefinitionId, new: &Name) {
        let ids: Vec<_> = self.level().objects().map(|(id, _)| id).collect();
        let follow = |name: &Name| {
            if old.section == Section::Prefabs && *name == old.name { new.clone() } else { name.clone() }
        };
        self.edit(&format!("Rename {}", old.name), |document| {
            document.change_objects(ids, |_, object, _| {
                object.prefab = follow(&object.prefab);
                for key in old.usage().keys_in(&object.overrides).cloned().collect::<Vec<_>>() {
                    object.overrides.set(&key, Value::Text(new.clone()));
                }
            });
            if let Some((_, birds)) = document.level().birds_line() {
                document.set_birds(Birds(birds.0.iter().map(follow).collect()));
            }
        });
    }

    /// Makes the selected object an instance of the prefab that was just made from it.
    pub fn adopt_prefab(&mut self, prefab: &Name) {
        self.change_objects(self.selection().clone(), |_, object, catalog| {
            let stays = |key: &str| PLACEMENT_KEYS.contains(&key) || catalog.kind_of(key).is_none();
            object.prefab = prefab.clone();
            object.overrides = filter_fields(&object.overrides, stays);
        });
    }
}
