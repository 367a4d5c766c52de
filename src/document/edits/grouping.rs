//! Groups. Each is a name on its objects, so it travels with copies and needs no table.

use std::collections::{BTreeMap, BTreeSet};

use crate::document::fresh_names::FreshNames;
use crate::document::{Document, Selection};
use crate::level_ops::override_field;
use crate::runtime::level::{Placed, StatementId};
use crate::runtime::syntax::{Name, Value};

impl Document {
    /// The path of `placed`'s group below the entered one, if it is in such a group.
    fn path_below<'a>(&self, placed: &'a Placed) -> Option<&'a str> {
        let path = placed.spec.group.as_deref()?;
        match self.entered.as_deref().and_then(|entered| path.strip_prefix(entered)) {
            Some("") => None,
            Some(below) if below.starts_with('/') => Some(&below[1..]),
            _ => Some(path),
        }
    }

    /// The group that a click on `placed` selects whole.
    pub fn group_of<'a>(&self, placed: &'a Placed) -> Option<&'a str> {
        let (path, below) = (placed.spec.group.as_deref()?, self.path_below(placed)?);
        Some(&path[..path.len() - below.len() + below.find('/').unwrap_or(below.len())])
    }

    /// `ids`, with the rest of their groups.
    pub fn with_their_groups(&self, ids: impl IntoIterator<Item = StatementId>) -> Selection {
        let mut all: Selection = ids.into_iter().collect();
        let groups: BTreeSet<&str> =
            all.iter().filter_map(|id| self.group_of(self.placement().get(*id)?)).collect();
        if !groups.is_empty() {
            let is_member =
                |placed: &&Placed| self.group_of(placed).is_some_and(|group| groups.contains(group));
            all.extend(self.pickable_ids(self.placement().all().filter(is_member)));
        }
        all
    }

    /// The selection as the things that move as one: each group, and each object on its own.
    pub fn selected_units(&self) -> Vec<Selection> {
        let mut units: BTreeMap<Result<&str, StatementId>, Selection> = BTreeMap::new();
        for placed in self.selected() {
            units.entry(self.group_of(placed).ok_or(placed.id)).or_default().insert(placed.id);
        }
        units.into_values().collect()
    }

    pub fn entered_group(&self) -> Option<&str> {
        self.entered.as_deref()
    }

    /// Goes into the group of `id`, so that clicks select its members.
    pub fn enter_group_of(&mut self, id: StatementId) {
        let group = self.placement().get(id).and_then(|placed| self.group_of(placed));
        self.entered = group.map(Name::from).or(self.entered.take());
        self.select(self.with_their_groups([id]));
    }

    /// Leaves the entered group, unless `id` is in it.
    pub fn leave_group_unless_holding(&mut self, id: Option<StatementId>) {
        let path = id.and_then(|id| self.placement().get(id)?.spec.group.clone()).unwrap_or_default();
        self.entered.take_if(|entered| !format!("{path}/").starts_with(&format!("{entered}/")));
    }

    pub fn fresh_group_names(&self) -> FreshNames {
        let paths = self.placement().all().filter_map(|placed| placed.spec.group.as_deref());
        FreshNames::avoiding(paths.flat_map(|path| path.split('/')).map(Name::from))
    }

    pub fn group_selection(&mut self) {
        self.group_selection_as("group");
    }

    /// With a number after `name`, if that is taken.
    pub fn group_selection_as(&mut self, name: &str) {
        let name = self.fresh_group_names().like(name);
        self.regroup(|below| [&*name].into_iter().chain(below).collect::<Vec<_>>().join("/"));
    }

    pub fn ungroup_selection(&mut self) {
        self.regroup(|below| {
            below.and_then(|path| path.split_once('/')).map_or("", |(_, inner)| inner).to_owned()
        });
    }

    /// Rewrites the part of each selected object's path that lies below the entered group.
    fn regroup(&mut self, new_path: impl Fn(Option<&str>) -> String) {
        let full_path = |placed: &Placed| {
            let path =
                format!("{}/{}", self.entered_group().unwrap_or_default(), new_path(self.path_below(placed)));
            Some(path.trim_matches('/')).filter(|path| !path.is_empty()).map(Value::text)
        };
        let mut paths: BTreeMap<_, _> =
            self.selected().map(|placed| (placed.id, full_path(placed))).collect();
        self.change_objects(self.selection().clone(), |id, object, catalog| {
            override_field(object, catalog, "group", paths.remove(&id).flatten());
        });
    }
}
