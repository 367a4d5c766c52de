//! Objects apart from a level: what the clipboard, a structure and the placing tool hold.

use std::collections::{BTreeMap, BTreeSet};

use super::fresh_names::FreshNames;
use super::rules::{renamed_keys, renamed_rule};
use super::{Document, Selection};
use crate::level_ops::rounded;
use crate::runtime::geometry::{Point, Pose, Rect};
use crate::runtime::level::{Content, Joint, Level, Object, Placed, Rule, StatementId};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Name, Problem, Value, lowercase_name};

/// Some objects, and the joints and switches among them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fragment {
    objects: Vec<(StatementId, Object)>,
    joints: Vec<Joint>,
    rules: Vec<Rule>,
}

impl Fragment {
    pub fn of_prefab(prefab: Name) -> Self {
        Self::of_object(Object::new(prefab, Pose::default()))
    }

    pub(super) fn of_object(object: Object) -> Self {
        Self { objects: vec![(StatementId::default(), object)], ..Self::default() }
    }

    pub fn of_level(level: &Level) -> Self {
        let rules = level.rules().map(|(_, rule)| rule.clone()).collect();
        Self { rules, ..Self::gather(level, level.objects().map(|(id, _)| id)) }
    }

    /// A switch comes along if its cause and its effect both do.
    pub fn of_selection(document: &Document) -> Self {
        let mut fragment = Self::gather(document.level(), document.selection().iter().copied());
        let is_copied = |id: &StatementId| {
            document.selection().contains(id)
                || document.joint(*id).is_some_and(|joint| fragment.joints.contains(joint))
        };
        let is_inside = |name: &Name| {
            let members = document.members(name);
            !members.is_empty() && members.iter().all(is_copied)
        };
        let comes_along = |rule: &&Rule| {
            let causes = [rule.condition.subject(), rule.condition.other()];
            let has_cause = causes.into_iter().flatten().any(is_inside);
            rule.action().is_some()
                && rule
                    .target()
                    .map_or(has_cause, |target| is_inside(target) && (has_cause || causes[0].is_none()))
        };
        let rules = document.level().rules().map(|(_, rule)| rule).filter(comes_along).cloned().collect();
        fragment.rules = rules;
        fragment
    }

    pub(super) fn has_rule(&self, rule: &Rule) -> bool {
        self.rules.contains(rule)
    }

    fn gather(level: &Level, ids: impl Iterator<Item = StatementId>) -> Self {
        let objects: Vec<_> = ids.filter_map(|id| Some((id, level.object(id)?.clone()))).collect();
        let names: BTreeSet<Name> = objects.iter().filter_map(|(_, object)| object.id()).collect();
        let joints = level.joints().filter(|(_, joint)| joint.objects().all(|end| names.contains(end)));
        Self { objects, joints: joints.map(|(_, joint)| joint.clone()).collect(), rules: Vec::new() }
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
        let rules = self.rules.iter().map(|rule| Content::Rule(Box::new(rule.clone())));
        objects.chain(joints).chain(rules).map(|content| content.plain_line() + "\n").collect()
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

    /// Each copy gets ids and groups of its own, and its joints and switches follow them.
    pub(super) fn add_copies(
        &mut self,
        fragment: &Fragment,
        offsets: impl IntoIterator<Item = Point>,
    ) -> Selection {
        let has = |key: &str| fragment.objects.iter().any(|(_, object)| object.overrides.get(key).is_some());

        let old_ids = fragment.objects.iter().filter_map(|(_, object)| object.id());
        let old_ids: Vec<Name> =
            old_ids.chain(fragment.joints.iter().filter_map(|joint| joint.options().id)).collect();
        let mut ids =
            if old_ids.is_empty() { FreshNames::default() } else { FreshNames::avoiding(self.ids_in_use()) };
        // An id that is also a prefab's name stands for all of that prefab, copies included.
        let kinds: BTreeSet<&Name> = old_ids.iter().filter(|id| self.is_kind(id)).collect();
        let mut groups = if has("group") { self.fresh_group_names() } else { FreshNames::default() };
        let mut added = Selection::new();
        for offset in offsets {
            let moved = |pose: Pose| rounded(pose, pose.moved(offset));
            let new_ids: BTreeMap<&Name, Name> = old_ids.iter().map(|id| (id, ids.like(id))).collect();
            let follow = |name: &Name| new_ids.get(name).filter(|_| !kinds.contains(name)).cloned();
            let mut new_groups = BTreeMap::new();
            for (_, object) in &fragment.objects {
                let mut object =
                    Object { pose: moved(object.pose), ..renamed_keys(object, self.catalog(), follow) };
                if let Some(fresh) = object.id().and_then(|id| new_ids.get(&id)) {
                    object.overrides.set("id", Value::Text(fresh.clone()));
                }
                self.assign_layer_and_group(&mut object, |group| {
                    new_groups.entry(group.to_owned()).or_insert_with(|| groups.like(group)).clone()
                });
                added.insert(self.insert(Content::Object(object)));
            }
            for joint in &fragment.joints {
                let ends = joint.ends.each_ref().map(|end| new_ids.get(end).unwrap_or(end).clone());
                let pivot = joint.pivot.map(|pivot| moved(Pose::at(pivot)).position);
                let mut joint = Joint { ends, pivot, ..joint.clone() };
                if let Some(fresh) = joint.options().id.and_then(|id| new_ids.get(&id)) {
                    joint.properties.set("id", Value::Text(fresh.clone()));
                }
                self.insert(Content::Joint(Box::new(joint)));
            }
            for rule in &fragment.rules {
                self.add_rule_as_it_is(renamed_rule(rule, follow));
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
