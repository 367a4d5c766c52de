//! What a name stands for on the canvas, and the name for what is pointed at.

use super::starters::is_container;
use crate::document::fresh_names::FreshNames;
use crate::document::{Document, Selection};
use crate::level_ops::override_field;
use crate::runtime::game::{def_of, line_of};
use crate::runtime::geometry::{Point, Rect, polygon};
use crate::runtime::level::{Content, GROUND, IT, Joint, Named, Placed, Rule, StatementId, WORLD, is_target};
use crate::runtime::prefab::{FieldTarget, Role};
use crate::runtime::syntax::{Choice as _, FieldType as _, Name, Value};

/// Something on the canvas that a rule can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nameable {
    Object(StatementId),
    Joint(StatementId),
    Ground,
}

/// The objects and the joints that have a name.
pub fn members_of(named: &Named) -> impl Iterator<Item = StatementId> {
    named.objects.iter().map(|(id, _)| *id).chain(named.joints.iter().copied())
}

impl Document {
    pub fn members(&self, name: &str) -> Selection {
        self.names().get(name).into_iter().flat_map(members_of).collect()
    }

    /// Whether `name` stands for `ids`, and for nothing else.
    fn names_exactly(&self, name: &str, ids: &Selection) -> bool {
        self.names().get(name).is_some_and(|named| named.made_in_play.is_empty())
            && self.members(name) == *ids
    }

    /// Where a joint lies.
    pub fn line_of_joint(&self, joint: &Joint) -> Option<Vec<Point>> {
        let def = def_of(joint, self.frames_of(joint)?);
        Some(line_of(def.constraint, def.anchors))
    }

    /// The middle of an object or a joint.
    pub fn middle_of(&self, id: StatementId) -> Option<Point> {
        if let Some(placed) = self.placement().get(id) {
            return Some(placed.bounds.centre());
        }
        let line = self.line_of_joint(self.joint(id)?)?;
        Some(line.get(line.len() / 2)?.midpoint(line[(line.len() - 1) / 2]))
    }

    /// The nearest joint within `reach`.
    pub fn joint_at(&self, at: Point, reach: f64) -> Option<StatementId> {
        let gaps = self.level().joints().filter_map(|(id, joint)| {
            let line = self.line_of_joint(joint)?;
            let gaps = line.windows(2).map(|ends| polygon::nearest_on_segment(ends[0], ends[1], at));
            Some((gaps.map(|near| near.distance(at)).fold(line.first()?.distance(at), f64::min), id))
        });
        gaps.filter(|(gap, _)| *gap <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// A locked object counts, since naming it does not move it.
    pub fn nameable_at(&self, at: Point, reach: f64, takes_joints: bool) -> Option<Nameable> {
        let near = Rect::centred(at, Point::splat(2.0 * reach));
        let in_game = |placed: &&Placed| self.is_visible(placed) && !placed.spec.behaviours.decor;
        let objects = self.placement().within(near).filter(in_game);
        let measured = objects.map(|placed| (placed.spec.shape.distance(placed.pose, at), placed));
        // The smallest comes first, or a zone would hide what is inside it.
        let area = |placed: &Placed| placed.bounds.size().element_product();
        let object = measured
            .filter(|(gap, _)| *gap <= reach)
            .min_by(|a, b| a.0.total_cmp(&b.0).then(area(a.1).total_cmp(&area(b.1))));
        // A rope runs to the middle of what it holds, so there the object wins. A pin is always on an object.
        let is_on_solid = object.is_some_and(|(gap, placed)| gap == 0.0 && placed.spec.is_solid());
        let is_pin = |id: &StatementId| self.middle_of(*id).is_some_and(|pin| pin.distance(at) <= reach);
        let joint = self.joint_at(at, reach).filter(|id| takes_joints && (!is_on_solid || is_pin(id)));
        let is_ground = || {
            (self.settings().ground.is_some_and(|top| at.y >= top - reach)
                || self.tile_parts_in(near).next().is_some())
                && self.names().get(GROUND).is_some_and(|named| named.is_terrain)
        };
        joint
            .map(Nameable::Joint)
            .or(object.map(|(_, placed)| Nameable::Object(placed.id)))
            .or_else(|| self.container_at(at).map(Nameable::Object))
            .or_else(|| is_ground().then_some(Nameable::Ground))
    }

    /// A basket is pointed at in its hollow.
    fn container_at(&self, at: Point) -> Option<StatementId> {
        let near = self.placement().within(Rect::between(at, at));
        let mut containers = near.filter(|placed| self.is_visible(placed) && is_container(&placed.spec));
        containers
            .find(|placed| {
                polygon::contains(&polygon::convex_hull(placed.spec.shape.outline(placed.pose)), at)
            })
            .map(|placed| placed.id)
    }

    /// Its id, or else what kind of thing it is.
    pub fn label_of(&self, thing: Nameable) -> Name {
        let (Nameable::Object(id) | Nameable::Joint(id)) = thing else { return GROUND.into() };
        self.id_of(id).unwrap_or_else(|| self.kind_of(id))
    }

    fn id_of(&self, id: StatementId) -> Option<Name> {
        self.placement().get(id).map_or_else(|| self.joint(id)?.options().id, |placed| placed.spec.id.clone())
    }

    fn kind_of(&self, id: StatementId) -> Name {
        let of_joint = || self.joint(id).map(|joint| joint.kind.name().into()).unwrap_or_default();
        self.placement().get(id).map_or_else(of_joint, |placed| placed.spec.prefab.clone())
    }

    /// In the order that they suit a rule: the prefab says the most to a player.
    pub(in crate::document) fn names_of(&self, id: StatementId) -> Vec<Name> {
        let mut names: Vec<Name> = match (self.placement().get(id), self.joint(id)) {
            (Some(placed), _) => {
                [&*placed.spec.prefab].into_iter().chain(placed.spec.names()).map(Name::from).collect()
            }
            (_, Some(joint)) => joint.options().names().map(Name::from).collect(),
            _ => Vec::new(),
        };
        let mut seen = std::collections::BTreeSet::new();
        names.retain(|name| seen.insert(name.clone()));
        names
    }

    /// The names that it shares with others.
    pub fn shared_names(&self, thing: Nameable) -> Vec<Name> {
        let (Nameable::Object(id) | Nameable::Joint(id)) = thing else { return Vec::new() };
        let mut names = self.names_of(id);
        names.retain(|name| !self.names_exactly(name, &Selection::from([id])));
        names
    }

    /// A name for this one thing: one that it has, or else a new id.
    pub fn name_one(&mut self, thing: Nameable) -> Name {
        let (Nameable::Object(id) | Nameable::Joint(id)) = thing else { return GROUND.into() };
        self.existing_name(&Selection::from([id])).unwrap_or_else(|| self.own_id(id))
    }

    fn existing_name(&self, ids: &Selection) -> Option<Name> {
        self.names_of(*ids.first()?).into_iter().find(|name| self.names_exactly(name, ids))
    }

    /// Names that together stand for the selection and nothing else. It is given an id or a tag if need be.
    pub(super) fn name_selection(&mut self) -> Vec<Name> {
        let in_game = self.selected().filter(|placed| !placed.spec.behaviours.decor);
        let ids: Selection = in_game.map(|placed| placed.id).collect();
        match (self.existing_name(&ids), ids.first()) {
            (Some(name), _) => vec![name],
            (None, Some(first)) if ids.len() > 1 && !self.catalog().owns_key(FieldTarget::Object, "tags") => {
                let tag = self.unused_name(&self.kind_of(*first));
                for id in ids {
                    self.add_tag(id, &tag);
                }
                vec![tag]
            }
            _ => ids.into_iter().map(|id| self.name_one(Nameable::Object(id))).collect(),
        }
    }

    /// Does nothing if the object has that name already.
    pub(in crate::document) fn add_tag(&mut self, id: StatementId, tag: &Name) {
        if let Some(placed) = self.placement().get(id).filter(|placed| !placed.spec.answers_to(tag)) {
            let tags: Vec<_> = placed.spec.tags.iter().chain([tag]).cloned().collect();
            self.amend(id, "tags", Some(tags.to_value()));
        }
    }

    /// The id of an object or a joint, which it is given unless it has one that no copy of it would answer to.
    pub(in crate::document) fn own_id(&mut self, id: StatementId) -> Name {
        let old = self.id_of(id);
        let is_shared_by_copies = |name: &Name| {
            self.placement()
                .get(id)
                .is_some_and(|placed| placed.spec.names().filter(|own| *own == &**name).count() > 1)
        };
        let is_own = |name: &&Name| {
            is_target(name) && !is_shared_by_copies(name) && self.names_exactly(name, &Selection::from([id]))
        };
        if let Some(name) = old.as_ref().filter(is_own) {
            return name.clone();
        }
        let name = self.unused_name(&self.kind_of(id));
        if self.joint(id).is_some() {
            self.set_joint_option(id, "id", Some(Value::Text(name.clone())));
        } else {
            self.amend(id, "id", Some(Value::Text(name.clone())));
            if let Some(old) = old {
                self.follow_object_id(&old, &name);
                if self.names_in_use().contains(&old) {
                    self.add_tag(id, &old);
                }
                self.remark(format!("The id {old} could stand for others too, so this one is now {name}."));
            }
        }
        name
    }

    /// Whether it is a prefab's or a role's name, which whatever is added later may have too.
    pub(in crate::document) fn is_kind(&self, name: &str) -> bool {
        self.catalog().prefab(name).is_ok() || Role::named(name).is_some()
    }

    /// As `plank` for a `wood-plank`, and `gate-1` for a `gate`.
    fn unused_name(&self, kind: &str) -> Name {
        let noun = kind.rsplit('-').find(|part| part.starts_with(char::is_alphabetic) && is_target(part));
        let noun = noun.unwrap_or("piece");
        let wanted = if self.is_kind(noun) { format!("{noun}-1") } else { noun.to_owned() };
        let taken = self.names().names().cloned().chain(self.ids_in_use()).chain(self.names_in_use());
        let reserved = self.catalog().prefab_names().chain([WORLD, GROUND, IT]).map(Name::from);
        FreshNames::avoiding(taken.chain(reserved)).like(&wanted)
    }

    /// Those of objects and of joints.
    pub(in crate::document) fn ids_in_use(&self) -> impl Iterator<Item = Name> {
        self.placement().ids_in_use().chain(self.level().joints().filter_map(|(_, joint)| joint.options().id))
    }

    /// Sets a built-in key on top of what the gesture has done to the object so far. Where the project has a field of
    /// that name it says so instead, and returns false.
    pub(super) fn amend(&mut self, id: StatementId, key: &str, value: Option<Value>) -> bool {
        if self.catalog().owns_key(FieldTarget::Object, key) {
            self.remark(format!(
                "This project has a field of its own called {key}, so Topple's cannot be set."
            ));
            return false;
        }
        if let Some(mut object) = self.level().object(id).cloned() {
            override_field(&mut object, self.catalog(), key, value);
            self.put(id, Content::Object(object));
        }
        true
    }

    /// Whether a rule names a selected object, or one of its joints.
    pub fn names_selection(&self, rule: &Rule) -> bool {
        rule.names().any(|name| {
            self.selected().any(|placed| placed.spec.answers_to(name))
                || self.selected_joints().any(|(_, joint)| joint.options().names().any(|own| own == &**name))
        })
    }
}
