//! What each name can stand for in a level's game.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{GROUND, Level, StatementId};
use crate::runtime::prefab::{Catalog, Spec};
use crate::runtime::syntax::Name;

/// All that has one name.
#[derive(Clone, Debug, Default)]
pub struct Named {
    /// Tray pieces too, but no decoration, which is not in the game.
    pub objects: Vec<(StatementId, Arc<Spec>)>,
    /// The birds, and whatever can be spawned.
    pub made_in_play: Vec<Arc<Spec>>,
    pub joints: Vec<StatementId>,
    pub is_terrain: bool,
}

impl Named {
    pub fn specs(&self) -> impl Iterator<Item = &Arc<Spec>> {
        self.objects.iter().map(|(_, spec)| spec).chain(&self.made_in_play)
    }
}

#[derive(Clone, Debug, Default)]
pub struct NameIndex(BTreeMap<Name, Named>);

impl NameIndex {
    pub fn new(level: &Level, catalog: &Catalog) -> Self {
        let (mut index, settings) = (Self::default(), level.settings_in(catalog));
        let resolved = level
            .objects()
            .filter_map(|(id, object)| Some((id, catalog.resolve(&object.prefab, &object.overrides)?)));
        let placed: Vec<_> = resolved.filter(|(_, spec)| !spec.behaviours.decor).collect();
        for (id, spec) in &placed {
            index.add(spec.names(), |named| named.objects.push((*id, spec.clone())));
        }
        let mut later = settings.rules.brought_in(level, catalog);
        later.extend(catalog.descendants(placed.iter().map(|(_, spec)| spec).chain(&later)));
        for spec in later {
            index.add(spec.names(), |named| named.made_in_play.push(spec.clone()));
        }
        for (id, joint) in level.joints() {
            index.add(joint.options().names(), |named| named.joints.push(id));
        }
        let is_solid = level.used_tilesets(catalog).iter().any(|(_, layer, _)| layer.solid);
        if index.get(GROUND).is_none() && (settings.ground.is_some() || is_solid) {
            index.add([GROUND].into_iter(), |named| named.is_terrain = true);
        }
        index
    }

    fn add<'a>(&mut self, names: impl Iterator<Item = &'a str>, mut add: impl FnMut(&mut Named)) {
        let mut names: Vec<_> = names.collect();
        names.sort_unstable();
        names.dedup();
        for name in names {
            match self.0.get_mut(name) {
                Some(named) => add(named),
                None => add(self.0.entry(name.into()).or_default()),
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Named> {
        self.0.get(name)
    }

    /// In alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.keys()
    }
}
