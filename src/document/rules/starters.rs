//! The usual rules, made from the selection and what is pointed at.

use crate::document::{Document, Selection};
use crate::runtime::geometry::{Shape, polygon};
use crate::runtime::level::{
    Count, GROUND, Placed, Predicate, Rule, RuleKind, StatementId, SwitchAction, Test, Verb,
};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{OnTap, Role, Spec, Zone};
use crate::runtime::syntax::{Choice as _, FieldType as _, Name, Value};

/// In seconds: how long something must stay in a container, so that bouncing out is no win.
const STAY: f64 = 1.0;
/// An outline that fills less of its convex hull than this is a container.
const CONTAINER_FILL: f64 = 0.7;

fn rule_about(kind: RuleKind, count: Count, name: Name, predicate: Predicate) -> Rule {
    Rule::new(kind, Test::Things { count, name, predicate })
}

pub(super) fn is_container(spec: &Spec) -> bool {
    let Shape::Polygon(points) = &spec.shape else { return false };
    let hull = polygon::convex_hull(points.to_vec());
    spec.is_solid() && polygon::signed_area(points).abs() < CONTAINER_FILL * polygon::signed_area(&hull).abs()
}

impl Document {
    pub fn must_get_to(&mut self, destination: &Name) {
        let all_are = |is: fn(&Spec) -> bool| {
            self.names()
                .get(destination)
                .is_some_and(|named| !named.objects.is_empty() && named.specs().all(|spec| is(spec)))
        };
        let must_stay = all_are(is_container);
        // A pickup and a hazard act at a touch, so nothing may get as far as in them.
        let is_area =
            all_are(|spec| !spec.is_solid() && !matches!(spec.behaviours.zone, Zone::Pickup | Zone::Hazard));
        let predicate = if must_stay || is_area { Predicate::In } else { Predicate::Touches };
        for name in self.name_selection() {
            let mut rule = rule_about(RuleKind::Win, Count::All, name, predicate(destination.clone()));
            if must_stay {
                rule.properties.set("for", Value::Number(STAY));
            }
            self.add_rule(rule);
        }
    }

    pub fn must_survive(&mut self) {
        for name in self.name_selection() {
            self.add_rule(rule_about(RuleKind::Lose, Count::Any, name, Predicate::Gone));
        }
    }

    pub fn must_be_destroyed(&mut self) {
        let lasts = |placed: &Placed| {
            let behaviours = &placed.spec.behaviours;
            placed.spec.health.is_none()
                && behaviours.on_tap != OnTap::Remove
                && behaviours.zone != Zone::Pickup
        };
        if self.selected().any(lasts) {
            self.remark(
                "No hit destroys what has no health. Give it some, unless it is to leave the bounds.",
            );
        }
        for name in self.name_selection() {
            self.add_rule(rule_about(RuleKind::Win, Count::All, name, Predicate::Gone));
        }
    }

    /// Makes `cause` switch `effect`. Both are named by id, so that a copy of the pair gets a switch of its own.
    pub fn add_switch(&mut self, cause: StatementId, effect: StatementId) {
        let Some(spec) = self.placement().get(cause).map(|placed| placed.spec.clone()) else { return };
        let actor = self.likely_actor(&Selection::from([cause, effect]));
        let (name, target) = (self.own_id(cause), self.own_id(effect));
        let (subject, predicate) = match (spec.behaviours.on_tap, actor) {
            (OnTap::Signal, _) => (name, Predicate::Tapped),
            (OnTap::Remove, _) => (name, Predicate::Gone),
            _ if spec.behaviours.zone == Zone::Pickup => (name, Predicate::Gone),
            (_, Some(actor)) => (actor, Predicate::Touches(name)),
            _ if self.settings().rules.takes_moves()
                && self.amend(cause, "on_tap", Some(OnTap::Signal.to_value())) =>
            {
                (name, Predicate::Tapped)
            }
            _ => (name, Predicate::Gone),
        };
        let verb = self.verbs_for(&target).first().copied().unwrap_or(Verb::Destroy);
        self.add_rule(rule_about(
            RuleKind::When(SwitchAction::Do(verb, target)),
            Count::Any,
            subject,
            predicate,
        ));
    }

    /// What is most likely to set a switch off: what is shot or steered, what the goal is about, or what rolls.
    fn likely_actor(&self, apart_from: &Selection) -> Option<Name> {
        if self.has_birds() {
            let birds = self.level().birds().0;
            let only = birds.first().filter(|first| birds.iter().all(|bird| bird == *first));
            return Some(only.cloned().unwrap_or(Role::Bird.name().into()));
        }
        let moving = || {
            let others = self.placement().all().filter(|placed| !apart_from.contains(&placed.id));
            others.filter(|placed| placed.spec.body() == BodyKind::Dynamic && !placed.spec.behaviours.decor)
        };
        let goals = self.level().rules().filter(|(_, rule)| rule.kind == RuleKind::Win);
        let mut subjects = goals.filter_map(|(_, rule)| rule.condition.subject());
        let rolls = |placed: &&Placed| matches!(placed.spec.shape, Shape::Circle { .. });
        let player = Name::from(Role::Player.name());
        self.names()
            .get(&player)
            .map(|_| player.clone())
            .or_else(|| subjects.find(|name| moving().any(|placed| placed.spec.answers_to(name))).cloned())
            .or_else(|| moving().find(rolls).map(|placed| placed.spec.prefab.clone()))
    }

    /// A name to start a sentence with, other than `taken`: the rarest kind of thing that moves, if anything does.
    pub fn likely_name(&self, taken: Option<&Name>) -> Name {
        let is_wanted = |spec: &Spec| (spec.body() == BodyKind::Dynamic) == taken.is_none();
        let specs = self.placement().all().map(|placed| &placed.spec);
        let candidates = specs.filter(|spec| !spec.behaviours.decor && Some(&spec.prefab) != taken);
        let count = |spec: &Spec| self.names().get(&spec.prefab).map_or(0, |named| named.objects.len());
        let best = candidates
            .min_by_key(|spec| (!is_wanted(spec), spec.role == Role::Pig, !is_container(spec), count(spec)));
        best.map_or_else(|| GROUND.into(), |spec| spec.prefab.clone())
    }

    /// Something that `verb` can act on.
    pub fn likely_target(&self, verb: Verb) -> Name {
        let mut suited =
            self.names().names().filter(|name| verb != Verb::Destroy && self.verbs_for(name).contains(&verb));
        suited.next().cloned().unwrap_or_else(|| self.likely_name(None))
    }

    /// Adds a rule whose words are then to be changed, even if the level has the same one.
    pub fn add_draft(&mut self, kind: RuleKind) {
        self.insert_rule(self.draft(kind));
    }

    fn draft(&self, kind: RuleKind) -> Rule {
        let name = self.likely_name(None);
        match kind {
            RuleKind::Win => {
                let other = self.likely_name(Some(&name));
                rule_about(kind, Count::All, name, Predicate::In(other))
            }
            RuleKind::Lose => rule_about(kind, Count::Any, name, Predicate::Gone),
            RuleKind::Star => Rule::new(kind, Test::Moves(1)),
            RuleKind::When(_) if *name == *GROUND => Rule::new(kind, Test::Time(1.0)),
            RuleKind::When(_) => {
                let other = self.likely_name(Some(&name));
                rule_about(kind, Count::Any, name, Predicate::Touches(other))
            }
        }
    }
}
