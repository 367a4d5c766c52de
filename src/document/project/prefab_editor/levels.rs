//! What a change of prefabs means for an open level.

use super::{DefinitionId, PLACEMENT_KEYS};
use crate::document::Document;
use crate::level_ops::filter_fields;
use crate::runtime::level::{Birds, Placed, StatementId};
use crate::runtime::prefab::Section;
use crate::runtime::syntax::{Kind, Name, Value};

impl Document {
    /// Makes the level use the new name of a prefab or material, as one step.
    pub fn follow_rename(&mut self, old: &DefinitionId, new: &Name) {
        let ids: Vec<_> = self.level().objects().map(|(id, _)| id).collect();
        let follow = |name: &Name| {
            if old.section == Section::Prefabs && *name == old.name { new.clone() } else { name.clone() }
        };
        let instances = self.level().objects().filter(|(_, object)| object.prefab == old.name);
        let instances: Vec<_> = instances.map(|(id, _)| id).collect();
        self.edit(&format!("Rename {}", old.name), |document| {
            document.change_objects(ids, |_, object, catalog| {
                object.prefab = follow(&object.prefab);
                for key in old.usage().keys_in(&object.overrides).cloned().collect::<Vec<_>>() {
                    if matches!(catalog.kind_of(&key), Some(Kind::Prefab | Kind::Material)) {
                        object.overrides.set(&key, Value::Text(new.clone()));
                    }
                }
            });
            if let Some((_, birds)) = document.level().birds_line() {
                document.set_birds(Birds(birds.0.iter().map(follow).collect()));
            }
            if old.section == Section::Prefabs {
                document.follow_prefab_name(&old.name, new, &instances);
            }
        });
    }

    /// Where others still have the old name as an id, a tag or a role, the rules keep it, and so do the `instances`.
    fn follow_prefab_name(&mut self, old: &Name, new: &Name, instances: &[StatementId]) {
        let made_in_play = format!("{old}/");
        self.retarget_solution(|target| Some(format!("{new}/{}", target.strip_prefix(&made_in_play)?)));
        let is_left =
            |placed: &Placed| instances.binary_search(&placed.id).is_err() && placed.spec.answers_to(old);
        if !self.names_in_use().contains(old) {
            return;
        } else if !self.placement().all().any(is_left) && !self.ids_in_use().any(|id| id == *old) {
            return self.rename_uses(old, new);
        }
        for id in instances {
            self.add_tag(*id, old);
        }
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
