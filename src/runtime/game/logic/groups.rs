//! What each name in a level's rules and keys stands for, kept up as things come and go.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fnv::FnvHashMap;

use crate::runtime::game::EntityId;
use crate::runtime::level::GROUND;
use crate::runtime::physics::Filter;
use crate::runtime::prefab::{Selector, Spec};
use crate::runtime::syntax::Name;

/// Something that a name can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Object(EntityId),
    /// By its index among the level's joints.
    Joint(u32),
}

impl Thing {
    pub(super) const FIRST: Self = Self::Object(EntityId(0));
    pub(super) const LAST: Self = Self::Joint(u32::MAX);

    pub fn object(self) -> Option<EntityId> {
        if let Self::Object(id) = self { Some(id) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupId(u32);

/// All that one selector has matched so far.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub living: BTreeSet<Thing>,
    /// Both in the order that they went.
    pub destroyed: Vec<Thing>,
    pub out: Vec<Thing>,
    /// The tray pieces and the unfired birds.
    pub waiting: usize,
    /// Whether more can be spawned.
    pub can_grow: bool,
}

impl Group {
    pub fn gone(&self) -> usize {
        self.destroyed.len() + self.out.len()
    }

    /// Those that are not gone.
    pub fn left(&self) -> usize {
        self.living.len() + self.waiting
    }

    pub fn total(&self) -> usize {
        self.left() + self.gone()
    }

    pub fn objects(&self) -> impl Iterator<Item = EntityId> {
        self.living.iter().filter_map(|thing| thing.object())
    }
}

/// The part that no step changes.
#[derive(Default)]
struct Index {
    ids: BTreeMap<Selector, GroupId>,
    by_word: FnvHashMap<Name, Vec<(Selector, GroupId)>>,
    /// The groups that something `passes`.
    passed: BTreeSet<GroupId>,
    /// In `zone_for` and `quarry`, the name of a role stands for an id or a prefab too.
    roles_are_names: bool,
}

#[derive(Clone, Default)]
pub struct Groups {
    index: Arc<Index>,
    all: Vec<Group>,
    /// Each living thing with each of its groups.
    memberships: BTreeSet<(Thing, GroupId)>,
}

impl Groups {
    /// For `selectors`, and for those that the keys of `specs` have.
    pub fn new<'a>(
        selectors: impl IntoIterator<Item = Selector>,
        specs: impl Iterator<Item = &'a Arc<Spec>>,
        roles_are_names: bool,
    ) -> Self {
        let (mut wanted, mut passed) = (BTreeSet::from_iter(selectors), BTreeSet::new());
        for spec in specs {
            wanted.extend(spec.behaviours.quarry.as_ref().map(|quarry| quarry.widened_if(roles_are_names)));
            passed.extend(spec.behaviours.passes.iter().cloned().map(Selector::Name));
        }
        wanted.extend(passed.iter().cloned());
        let mut index = Index {
            ids: wanted.into_iter().zip((0..).map(GroupId)).collect(),
            roles_are_names,
            ..Index::default()
        };
        for (selector, id) in &index.ids {
            index.by_word.entry(selector.word().into()).or_default().push((selector.clone(), *id));
        }
        index.passed = passed.iter().map(|selector| index.ids[selector]).collect();
        Self { all: vec![Group::default(); index.ids.len()], index: Arc::new(index), ..Self::default() }
    }

    /// What `zone_for` or `quarry` means in this level.
    pub fn as_played(&self, selector: &Selector) -> Selector {
        selector.widened_if(self.index.roles_are_names)
    }

    pub fn id_of(&self, selector: &Selector) -> Option<GroupId> {
        self.index.ids.get(selector).copied()
    }

    pub fn get(&self, id: GroupId) -> &Group {
        &self.all[id.0 as usize]
    }

    fn get_mut(&mut self, id: GroupId) -> &mut Group {
        &mut self.all[id.0 as usize]
    }

    /// The groups that an object of this kind belongs in.
    pub fn matching(&self, spec: &Spec) -> Vec<GroupId> {
        self.found(spec.names(), |selector| selector.matches(spec))
    }

    /// The groups of something that has only these names, and no role.
    pub fn named<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<GroupId> {
        self.found(names, |selector| matches!(selector, Selector::Name(_)))
    }

    pub fn of_terrain(&self) -> Vec<GroupId> {
        self.named([GROUND].into_iter())
    }

    fn found<'a>(
        &self,
        words: impl Iterator<Item = &'a str>,
        counts: impl Fn(&Selector) -> bool,
    ) -> Vec<GroupId> {
        let candidates = words.filter_map(|word| self.index.by_word.get(word)).flatten();
        let mut ids: Vec<_> =
            candidates.filter(|(selector, _)| counts(selector)).map(|(_, id)| *id).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// What the physics must know of an object that is in the groups `ids`.
    pub fn filter_for(&self, spec: &Spec, ids: &[GroupId]) -> Filter {
        let passes = self.named(spec.behaviours.passes.iter().map(|name| &**name));
        Filter {
            groups: ids.iter().filter(|id| self.index.passed.contains(id)).map(|id| id.0).collect(),
            passes: passes.into_iter().map(|id| id.0).collect(),
            is_one_way: spec.behaviours.one_way,
        }
    }

    /// Empty once it is gone.
    pub fn of(&self, thing: Thing) -> impl Iterator<Item = GroupId> {
        self.memberships.range((thing, GroupId(0))..=(thing, GroupId(u32::MAX))).map(|(_, id)| *id)
    }

    pub fn insert(&mut self, thing: Thing, ids: &[GroupId]) {
        for &id in ids {
            self.get_mut(id).living.insert(thing);
            self.memberships.insert((thing, id));
        }
    }

    /// Returns the groups that it was in. They forget it, unless it is then noted as gone.
    pub fn remove(&mut self, thing: Thing) -> Vec<GroupId> {
        let ids: Vec<_> = self.of(thing).collect();
        for &id in &ids {
            self.get_mut(id).living.remove(&thing);
            self.memberships.remove(&(thing, id));
        }
        ids
    }

    pub fn note_gone(&mut self, thing: Thing, ids: &[GroupId], is_out: bool) {
        for &id in ids {
            let group = self.get_mut(id);
            if is_out { &mut group.out } else { &mut group.destroyed }.push(thing);
        }
    }

    /// Counts one more, or one less, as waiting to come into the world.
    pub fn change_waiting(&mut self, ids: &[GroupId], by: isize) {
        for &id in ids {
            let group = self.get_mut(id);
            group.waiting = group.waiting.saturating_add_signed(by);
        }
    }

    pub fn note_spawnable(&mut self, spec: &Spec) {
        for id in self.matching(spec) {
            self.get_mut(id).can_grow = true;
        }
    }
}
