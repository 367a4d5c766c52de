//! Objects apart from a level: what the clipboard, a structure and the placing tool hold.

use std::collections::{BTreeMap, BTreeSet};

use super::edits::arrange::rounded;
use super::fresh_names::FreshNames;
use super::{Document, Selection};
use crate::runtime::geometry::{Point, Pose, Rect};
use crate::runtime::level::{Content, Joint, Level, Object, Placed, StatementId};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Name, Problem, Value, lowercase_name};

/// Some objects, and the joints among them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fragment {
    objects: Vec<(StatementId, Object)>,
    joints: Vec<Joint>,
}

impl Fragment {
    pub fn of_prefab(prefab: Name) -> Self {
        Self::of_object(Object::new(prefab, Pose::default()))
    }

    pub(super) fn of_object(object: Object) -> Self {
        Self { objects: vec![(StatementId::default(), object)], joints: Vec::new() }
    }

    pub fn of_level(level: &Level) -> Self {
        Self::gather(level, level.objects().map(|(id, _)| id))
    }

    pub fn of_selection(document: &Document) -> Self {
        Self::gather(document.level(), document.selection().iter().copied())
    }

    fn gather(level: &Level, ids: impl Iterator<Item = StatementId>) -> Self {
        let objects: Vec<_> = ids.filter_map(|id| Some((id, level.object(id)?.clone()))).collect();
        let names: BTreeSet<Name> = objects.iter().filter_map(|(_, object)| object.id()).collect();
        let joints = level.joints().filter(|(_, joint)| joint.objects().all(|end| names.contains(end)));
        Self { objects, joints: joints.map(|(_, joint)| joint.clone()).collect() }
    }

    /// Reads level text, and returns the first of its lines that could not be read, if any.
    pub fn from_text(text: &str) -> (Self, Option<Problem>) {
        let level = match Level::parse(text.as_bytes()) {
            Ok(level) => level,
            Err(error) => return (Self::default(), Some(error.0)),
        };
        let unparsed = level.statements().find_map(|(id, statement)| match statement.content() {
            Content::Unparsed { problem, column } => {
                Some(problem.clone().at(level.line_numbers().of(id), *column))
            }
            _ => None,
        });
        (Self::of_level(&level), unparsed)
    }

    pub fn to_text(&self) -> String {
        let objects = self.objects.iter().map(|(_, object)| Content::Object(object.clone()));
        let joints = self.joints.iter().map(|joint| Content::Joint(Box::new(joint.clone())));
        objects.chain(joints).map(|content| content.plain_line() + "\n").collect()
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub fn placed(&self, catalog: &Catalog) -> Vec<Placed> {
        self.objects.iter().map(|(id, object)| Placed::new(*id, object, catalog)).collect()
    }

    pub fn bounds(&self, catalog: &Catalog) -> Rect {
        self.placed(catalog).iter().fold(Rect::NOTHING, |all, placed| all.union(placed.bounds))
    }

    /// Turned about its middle.
    pub fn turned(mut self, catalog: &Catalog, degrees: f64) -> Self {
        let pivot = self.bounds(catalog).centre();
        for (_, object) in &mut self.objects {
            object.pose = rounded(object.pose, object.pose.turned_about(pivot, degrees));
        }
        for at in self.joints.iter_mut().filter_map(|joint| joint.pivot.as_mut()) {
            *at = Pose::at(*at).turned_about(pivot, degrees).position;
        }
        self
    }

    /// With all its objects in one group, and in no layer.
    pub fn grouped_as(mut self, name: &str) -> Self {
        for (_, object) in &mut self.objects {
            let inner = object.overrides.get("group").and_then(Value::to_word);
            let path = inner.map_or(name.to_owned(), |inner| format!("{name}/{inner}"));
            object.overrides.set("group", Value::text(&path));
            object.overrides.remove("layer");
        }
        self
    }
}

impl Document {
    /// Adds a copy of `fragment`, moved by `offset`, and selects it.
    pub fn add(&mut self, fragment: &Fragment, offset: Point) {
        let added = self.add_copies(fragment, [offset]);
        self.select(added);
    }

    /// Each copy gets ids and groups of its own, and its joints follow them.
    pub(super) fn add_copies(
        &mut self,
        fragment: &Fragment,
        offsets: impl IntoIterator<Item = Point>,
    ) -> Selection {
        let has = |key: &str| fragment.objects.iter().any(|(_, object)| object.overrides.get(key).is_some());

        let ids_in_use = || FreshNames::avoiding(self.placement().ids_in_use());
        let mut ids = if has("id") { ids_in_use() } else { FreshNames::default() };
        let mut groups = if has("group") { self.fresh_group_names() } else { FreshNames::default() };
        let mut added = Selection::new();
        for offset in offsets {
            let moved = |pose: Pose| rounded(pose, pose.moved(offset));
            let (mut new_ids, mut new_groups) = (BTreeMap::new(), BTreeMap::new());
            for (_, object) in &fragment.objects {
                let mut object = Object { pose: moved(object.pose), ..object.clone() };
                if let Some(id) = object.id() {
                    let fresh = ids.like(&id);
                    object.overrides.set("id", Value::Text(fresh.clone()));
                    new_ids.insert(id, fresh);
                }
                self.assign_layer_and_group(&mut object, |group| {
                    new_groups.entry(group.to_owned()).or_insert_with(|| groups.like(group)).clone()
                });
                added.insert(self.insert(Content::Object(object)));
            }
            for joint in &fragment.joints {
                let ends = joint.ends.each_ref().map(|end| new_ids.get(end).unwrap_or(end).clone());
                let pivot = joint.pivot.map(|pivot| moved(Pose::at(pivot)).position);
                self.insert(Content::Joint(Box::new(Joint { ends, pivot, ..joint.clone() })));
            }
        }
        added
    }

    /// Puts a copy in the active layer and the entered group, and renames its own groups.
    fn assign_layer_and_group(&self, object: &mut Object, mut rename: impl FnMut(&str) -> Name) {
        let group = object.overrides.get("group").and_then(Value::to_word);
        let path = group.map(|path| lowercase_name(&path)).unwrap_or_default();
        let entered = self.entered_group().unwrap_or_default();
        let own =
            format!("{path}/").strip_prefix(&format!("{entered}/")).map_or(path.to_string(), str::to_owned);
        let renamed = own.split('/').filter(|part| !part.is_empty()).map(&mut rename);
        let path: Vec<Name> = self.entered.iter().cloned().chain(renamed).collect();
        if !path.is_empty() {
            object.overrides.set("group", Value::text(&path.join("/")));
        }
        let is_in_use = |layer: &&Name| self.layers().iter().any(|declared| declared.name == **layer);
        let active = self.active_layer.as_ref().filter(is_in_use);
        if let (None, Some(layer)) = (object.overrides.get("layer"), active) {
            object.overrides.set("layer", Value::Text(layer.clone()));
        }
    }
}
