//! What a change of prefabs means for an open level.

use super::{DefinitionId, PLACEMENT_KEYS};
use crate::document::Document;
use crate::document::edits::fields::filter_fields;
use crate::runtime::level::Birds;
use crate::runtime::prefab::Section;
use crate::runtime::syntax::{Kind, Name, Value};

impl Document {
    /// Makes the level use the new name of a prefab or material, as one step.
    pub fn follow_rename(&mut self, old: &DefinitionId, new: &Name) {
        let ids: Vec<_> = self.level().objects().map(|(id, _)| id).collect();
        let follow = |name: &Name| {
            if old.section == Section::Prefabs && *name == old.name { new.clone() } else { name.clone() }
        };
        // Where the name is only an id or a tag, the rules that use it are not about the prefab.
        let is_placed = self.level().objects().any(|(_, object)| object.prefab == old.name)
            || self.level().birds().0.contains(&old.name);
        let is_id_or_tag = self.ids_in_use().any(|id| id == old.name)
            || self.placement().all().any(|placed| placed.spec.tags.contains(&old.name));
        self.edit(&format!("Rename {}", old.name), |document| {
            document.change_objects(ids, |_, object, catalog| {
                object.prefab = follow(&object.prefab);
                for key in old.usage().keys_in(&object.overrides).cloned().collect::<Vec<_>>() {
                    if matches!(catalog.kind_of(&key), Some(Kind::Prefab | Kind::Material)) {
                        object.overrides.set(&key, Value::Text(new.clone()));
                    }
                }
            });
            if old.section == Section::Prefabs && (is_placed || !is_id_or_tag) {
                document.rename_uses(&old.name, new);
                let made_in_play = format!("{}/", old.name);
                document.retarget_solution(|target| {
                    Some(format!("{new}/{}", target.strip_prefix(&made_in_play)?))
                });
            }
            if let Some((_, birds)) = document.level().birds_line() {
                document.set_birds(Birds(birds.0.iter().map(follow).collect()));
            }
        });
    }

    /// Follows a tag that a prefab has in place of another, as one step, unless something here still has the old one.
    pub fn follow_tag(&mut self, old: &Name, new: &Name) {
        if self.names().get(old).is_none() && self.names().get(new).is_some() {
            self.edit(&format!("Rename {old}"), |document| document.rename_uses(old, new));
        }
    }

    /// Makes the selected object an instance of the prefab that was just made from it.
    pub fn adopt_prefab(&mut self, prefab: &Name) {
        self.following_names(|document| {
            document.change_objects(document.selection().clone(), |_, object, catalog| {
                let stays = |key: &str| PLACEMENT_KEYS.contains(&key) || catalog.kind_of(key).is_none();
                object.prefab = prefab.clone();
                object.overrides = filter_fields(&object.overrides, stays);
            });
        });
    }
}
