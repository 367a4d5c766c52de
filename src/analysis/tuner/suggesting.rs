//! Ranges that suit a level which has none: the places and sizes that its goal turns on, and its number of moves.

use std::collections::BTreeSet;

use crate::level_ops::{Contacts, Variable, is_loose, round_step};
use crate::runtime::geometry::{Rect, Shape, point};
use crate::runtime::level::{Number, Owner, Placed, Rule, RuleKind, StatementId};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{OnTap, Role, Zone};

const MAX_SUGGESTED: usize = 7;
const MAX_OF_A_KIND: usize = 2;
/// In pixels: how far a structure may move, and how far it keeps from what is beside it and from the slingshot.
const REACH: f64 = 200.0;
const MARGIN: f64 = 20.0;
const SLING_ROOM: f64 = 200.0;
/// In pixels. Loose objects this near each other fall as one structure, and fixed ones so near are built as one.
const LOOSE_GAP: f64 = 30.0;
const FIXED_GAP: f64 = 8.0;
/// The least and the most of a size or a speed, in multiples of what it is.
const FACTORS: [f64; 2] = [0.6, 1.4];

/// The most telling first. They change only objects that are `free`, and the level's own numbers only `with_level`.
pub fn suggested_ranges(
    contacts: &Contacts<'_>,
    is_free: &dyn Fn(&Placed) -> bool,
    with_level: bool,
) -> Vec<Variable> {
    let suggester = Suggester { contacts, is_free };
    let of_rules = |pick: &dyn Fn(&Rule) -> Option<&str>| {
        let names: Vec<_> = contacts.level.rules().filter_map(|(_, rule)| pick(rule)).collect();
        suggester.free(|placed| names.iter().any(|name| placed.spec.answers_to(name)))
    };
    let other_in = |is_kind: fn(&Rule) -> bool| {
        of_rules(&|rule| rule.condition.other().filter(|_| is_kind(rule)).map(|name| &**name))
    };
    let destinations = other_in(|rule| rule.kind == RuleKind::Win);
    let mut subjects =
        of_rules(&|rule| rule.condition.subject().filter(|_| rule.kind == RuleKind::Win).map(|name| &**name));
    if contacts.level.rules().all(|(_, rule)| rule.kind != RuleKind::Win) {
        subjects = suggester.free(|placed| placed.spec.role == Role::Pig);
    }
    let buttons = other_in(|rule| rule.action().is_some());
    let hazards = other_in(|rule| rule.kind == RuleKind::Lose);

    let mut ranges = suggester.places(destinations.iter().chain(&subjects).chain(&hazards));
    let handled = suggester
        .free(|placed| placed.spec.behaviours.tray || placed.spec.behaviours.on_tap == OnTap::Remove);
    let kept_out = suggester.free(|placed| placed.spec.behaviours.zone == Zone::KeepOut);
    let fixed = |placed: &&Placed| placed.spec.body() != BodyKind::Dynamic;
    let reached: Vec<_> = destinations.iter().chain(&buttons).copied().filter(fixed).collect();
    for objects in [&handled, &reached, &kept_out] {
        ranges.extend(objects.iter().filter_map(|placed| suggester.size(placed)).take(MAX_OF_A_KIND));
    }
    let movers =
        suggester.free(|placed| !placed.spec.behaviours.path.is_empty() && !placed.spec.behaviours.stopped);
    ranges.extend(
        movers.iter().filter_map(|placed| suggester.scaled(&[placed], "path_speed")).take(MAX_OF_A_KIND),
    );
    ranges.extend(suggester.wall_height());
    ranges.extend(subjects.first().and_then(|subject| suggester.leg_height(subject)));

    let counts = ["birds", "max_moves"].into_iter().filter(|_| with_level).filter_map(|word| {
        let number = suggester.number(Owner::Level, word)?;
        let count = number.value?;
        Some(Variable::new(number, [(count - 1.0).max(1.0), count + 2.0], false, contacts))
    });
    let counts: Vec<_> = counts.collect();
    let mut seen = BTreeSet::new();
    ranges.retain(|range| seen.insert((range.number.word.clone(), range.number.owner.members().to_vec())));
    ranges.truncate(MAX_SUGGESTED - counts.len());
    ranges.extend(counts);
    ranges
}

fn is_upright(placed: &Placed) -> bool {
    let size = placed.bounds.size();
    placed.spec.is_solid() && placed.pose.rotation == 0.0 && size.y > 2.0 * size.x
}

struct Suggester<'a> {
    contacts: &'a Contacts<'a>,
    is_free: &'a dyn Fn(&Placed) -> bool,
}

impl<'a> Suggester<'a> {
    fn free(&self, is_wanted: impl Fn(&'a Placed) -> bool) -> Vec<&'a Placed> {
        let played = self.contacts.placement.all().filter(|placed| !placed.spec.behaviours.decor);
        played.filter(|placed| is_wanted(placed) && (self.is_free)(placed)).collect()
    }

    fn number(&self, owner: Owner, word: &str) -> Option<Number> {
        owner.number(word, self.contacts.level, self.contacts.catalog, self.contacts.placement)
    }

    /// Of the structure that each object is part of.
    fn places(&self, objects: impl Iterator<Item = &'a &'a Placed>) -> Vec<Variable> {
        let (mut seen, mut ranges) = (BTreeSet::new(), Vec::new());
        for placed in objects.filter(|placed| !placed.spec.behaviours.tray) {
            if ranges.len() <= MAX_OF_A_KIND && !seen.contains(&placed.id) {
                let structure = structure_of(self.contacts, placed);
                seen.extend(structure.iter().copied());
                ranges.extend(self.place(structure));
            }
        }
        ranges
    }

    fn place(&self, structure: BTreeSet<StatementId>) -> Option<Variable> {
        let Contacts { placement, settings, level, .. } = self.contacts;
        let members = || structure.iter().filter_map(|id| placement.get(*id));
        let area = members().fold(Rect::NOTHING, |area, placed| area.union(placed.bounds));
        let mut room = settings.view.grown(-MARGIN);
        if settings.rules.birds(level).is_some() {
            let sling = settings.sling.x;
            *if area.centre().x > sling { &mut room.min.x } else { &mut room.max.x } =
                sling + SLING_ROOM.copysign(area.centre().x - sling);
        }
        let mut ways = [area.min.x - room.min.x, room.max.x - area.max.x];
        for member in members().filter(|member| member.spec.is_solid()) {
            let lane = Rect::centred(
                member.bounds.centre(),
                member.bounds.size() + point(2.0 * (REACH + MARGIN), 0.0),
            );
            let is_obstacle = |other: &&Placed| {
                other.spec.is_solid() && other.spec.starts_in_world() && !structure.contains(&other.id)
            };
            for Placed { bounds, .. } in placement.within(lane).filter(is_obstacle) {
                let gaps = [member.bounds.min.x - bounds.max.x, bounds.min.x - member.bounds.max.x];
                for (way, gap) in ways.iter_mut().zip(gaps).filter(|(_, gap)| *gap >= 0.0) {
                    *way = way.min(gap - MARGIN);
                }
            }
        }
        let ways = ways.map(|way| (way.clamp(0.0, REACH) / 10.0).floor() * 10.0);
        let number = self.number(Owner::Objects(structure.iter().copied().collect()), "x")?;
        let x = number.value?.round();
        (ways[0] + ways[1] > 0.0 && members().all(self.is_free))
            .then(|| Variable::new(number, [x - ways[0], x + ways[1]], true, self.contacts))
    }

    fn size(&self, placed: &'a Placed) -> Option<Variable> {
        let size = placed.spec.shape.local_bounds().size();
        let word = match placed.spec.shape {
            Shape::Circle { .. } => "radius",
            _ if size.y > 1.5 * size.x => "height",
            _ => "width",
        };
        self.scaled(&[placed], word)
    }

    /// Of the tallest that stands free, and holds up nothing that is fixed.
    fn wall_height(&self) -> Option<Variable> {
        let contacts = self.contacts;
        let walls = self.free(|placed| {
            is_upright(placed)
                && placed.spec.body() == BodyKind::Static
                && contacts.joined_to(placed.id).next().is_none()
                && contacts.is_supported(placed)
                && contacts.riders_of(placed).iter().all(|(rider, _)| rider.spec.body() == BodyKind::Dynamic)
        });
        self.scaled(
            &[walls.into_iter().max_by(|a, b| a.bounds.size().y.total_cmp(&b.bounds.size().y))?],
            "height",
        )
    }

    /// Of the loose posts that the structure of `subject` stands on, if they are alike.
    fn leg_height(&self, subject: &'a Placed) -> Option<Variable> {
        let members: Vec<_> = structure_of(self.contacts, subject)
            .into_iter()
            .filter_map(|id| self.contacts.placement.get(id))
            .collect();
        let mut legs: Vec<_> = members
            .into_iter()
            .filter(|placed| is_upright(placed) && placed.spec.body() == BodyKind::Dynamic)
            .collect();
        let lowest = legs.iter().map(|leg| leg.bounds).max_by(|a, b| a.max.y.total_cmp(&b.max.y))?;
        legs.retain(|leg| (leg.bounds.max.y, leg.bounds.min.y) == (lowest.max.y, lowest.min.y));
        self.scaled(&legs, "height")
    }

    fn scaled(&self, objects: &[&'a Placed], word: &str) -> Option<Variable> {
        let number = self.number(Owner::Objects(objects.iter().map(|placed| placed.id).collect()), word)?;
        let now = number.value.filter(|now| *now > 0.0)?;
        let step = round_step(now / 10.0);
        let ends = FACTORS.map(|factor| number.quantity.quantize((now * factor / step).round() * step));
        let carried = self.contacts.carried_by(number.owner.members(), |_| false);
        let is_free = carried.iter().filter_map(|id| self.contacts.placement.get(*id)).all(self.is_free);
        is_free.then(|| Variable::new(number, ends, false, self.contacts))
    }
}

/// `placed`, with what it is built into or joined to, and the decoration that props that up.
pub(super) fn structure_of<'a>(contacts: &Contacts<'a>, placed: &'a Placed) -> BTreeSet<StatementId> {
    contacts.reached_from(&[placed.id], |member| {
        let belongs = |other: &&Placed| {
            if other.spec.behaviours.decor {
                let top = point(other.bounds.centre().x, other.bounds.min.y);
                return member.spec.shape.distance(member.pose, top) <= FIXED_GAP;
            }
            let most = if is_loose(member) && is_loose(other) { LOOSE_GAP } else { FIXED_GAP };
            let theirs = other.parts();
            (other.spec.is_solid() && !other.spec.behaviours.tray)
                && member
                    .parts()
                    .iter()
                    .any(|part| theirs.iter().any(|near| part.separation(near).gap <= most))
        };
        let near =
            contacts.placement.within(member.bounds.grown(LOOSE_GAP)).filter(|_| member.spec.is_solid());
        near.filter(belongs).chain(contacts.joined_to(member.id)).collect()
    })
}
