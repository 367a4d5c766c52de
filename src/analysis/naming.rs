//! What a designer would call a part of a level.

use serde::{Deserialize, Serialize};

use crate::playback::words;
use crate::runtime::game::{Thing, World};
use crate::runtime::level::{Level, LineNumbers, Placed, Placement, StatementId};
use crate::runtime::prefab::{OnTap, Role};
use crate::runtime::syntax::Choice as _;

/// More pieces than this are counted, not named.
const MAX_NAMED: usize = 4;

/// A statement by its place among those of its kind that take part in play. Unlike a line, that stays the same
/// through every edit that keeps a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Part {
    Object(usize),
    Joint(usize),
    Rule(usize),
}

/// Tells which [`Part`] of its level each thing in a game is.
pub(super) struct Parts {
    objects: Vec<StatementId>,
    implied_rules: usize,
}

impl Parts {
    pub fn new(start: &World) -> Self {
        let placed = start.placed().filter_map(|(entity, _)| entity.origin);
        let mut objects: Vec<_> = placed
            .chain(start.tray().iter().map(|piece| piece.origin))
            .map(|origin| origin.statement)
            .collect();
        objects.sort_unstable();
        objects.dedup();
        Self {
            objects,
            implied_rules: start.conditions().rules().iter().filter(|rule| rule.line.is_none()).count(),
        }
    }

    pub fn of_statement(&self, id: StatementId) -> Option<Part> {
        self.objects.binary_search(&id).ok().map(Part::Object)
    }

    /// `None` for what was made in play.
    pub fn of(&self, thing: Thing, world: &World) -> Option<Part> {
        match thing {
            Thing::Object(id) if (id.0 as usize) < world.entity_count() => {
                self.of_statement(world.entity(id).origin?.statement)
            }
            Thing::Object(_) => None,
            Thing::Joint(index) => Some(Part::Joint(index as usize)),
        }
    }

    /// `None` for the goal of a slingshot level that states none.
    pub fn of_rule(&self, index: usize) -> Option<Part> {
        index.checked_sub(self.implied_rules).map(Part::Rule)
    }
}

/// The parts of a level, to find one and to name it among the others.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub level: &'a Level,
    pub placement: &'a Placement,
    pub lines: &'a LineNumbers,
}

impl Names<'_> {
    pub fn statement(self, part: Part) -> Option<StatementId> {
        match part {
            Part::Object(place) => self
                .placement
                .all()
                .filter(|placed| !placed.spec.behaviours.decor)
                .nth(place)
                .map(|placed| placed.id),
            Part::Joint(place) => self.level.joints().nth(place).map(|(id, _)| id),
            Part::Rule(place) => self.level.rules().nth(place).map(|(id, _)| id),
        }
    }

    /// Those of `parts` that are objects, which must be in order.
    pub fn objects(&self, parts: &[Part]) -> impl Iterator<Item = &Placed> {
        let played = self.placement.all().filter(|placed| !placed.spec.behaviours.decor).enumerate();
        played
            .filter(|(place, _)| parts.binary_search(&Part::Object(*place)).is_ok())
            .map(|(_, placed)| placed)
    }

    pub fn line(self, part: Part) -> Option<u32> {
        self.statement(part).map(|id| self.lines.of(id))
    }

    /// As in "the pig on line 4".
    pub fn with_line(self, part: Part) -> String {
        let placed = self.statement(part).and_then(|id| self.placement.get(id));
        placed.map_or("an object".into(), |placed| {
            format!(
                "the {} on line {}",
                words::noun(name_of(placed, &self.named_by_rules())),
                self.lines.of(placed.id)
            )
        })
    }

    /// Ranges count too.
    fn named_by_rules(&self) -> Vec<&str> {
        let of_ranges = self.level.ranges().map(|(_, range)| &range.name);
        self.level.rules().flat_map(|(_, rule)| rule.names()).chain(of_ranges).map(|name| &**name).collect()
    }

    pub fn of_part(self, part: Part) -> String {
        let unknown = if matches!(part, Part::Joint(_)) { "a joint" } else { "an object" };
        self.statement(part).map_or(unknown.into(), |id| self.of(id))
    }

    /// Several objects or joints: by their group if they are one, or else each by itself, or the first and a count.
    pub fn of_all(self, ids: &[StatementId]) -> String {
        let path = ids.first().and_then(|id| self.placement.get(*id)?.spec.group.as_deref());
        let is_exact = |group: &&str| {
            self.placement
                .all()
                .filter(|placed| placed.spec.is_in_group(group))
                .map(|placed| placed.id)
                .eq(ids.iter().copied())
        };
        let group = path.into_iter().flat_map(|path| path.split('/')).find(is_exact).map(words::noun);
        if let Some(group) = group.filter(|group| group != "group") {
            return format!("the {group}");
        }
        let ids = self.by_telling(ids);
        match &ids[..] {
            [] => "nothing".into(),
            [only] => self.of(*only),
            [first, rest @ ..] if rest.len() >= MAX_NAMED => {
                format!("{} and {} more pieces", self.of(*first), rest.len())
            }
            [first @ .., last] => {
                format!(
                    "{} and {}",
                    first.iter().map(|id| self.of(*id)).collect::<Vec<_>>().join(", "),
                    self.of(*last)
                )
            }
        }
    }

    /// That of the most telling of them.
    pub fn noun_for_all(self, ids: &[StatementId]) -> String {
        let first = self.by_telling(ids).first().and_then(|id| self.placement.get(*id));
        first.map_or("piece".into(), |placed| words::noun(name_of(placed, &self.named_by_rules())))
    }

    /// What the goal is about says the most, and what is not solid the least.
    fn by_telling(self, ids: &[StatementId]) -> Vec<StatementId> {
        let named = self.named_by_rules();
        let rank = |placed: &Placed| {
            let is_named =
                placed.spec.role == Role::Pig || placed.spec.names().any(|own| named.contains(&own));
            (!placed.spec.is_solid(), !is_named)
        };
        let mut ids = ids.to_vec();
        ids.sort_by_key(|id| self.placement.get(*id).map(rank));
        ids
    }

    fn of_joint(self, id: StatementId) -> Option<String> {
        let (_, joint) = self.level.joints().find(|(own, _)| *own == id)?;
        let kind = joint.kind.name();
        Some(match joint.options().id.map(|name| words::noun(&name)) {
            Some(name) if name.contains(kind) => format!("the {name}"),
            Some(name) => format!("the {kind} “{name}”"),
            None => format!("the {kind} on line {}", self.lines.of(id)),
        })
    }

    /// As in "the left post". Where its place does not tell it from its like, its line does.
    pub fn of(self, id: StatementId) -> String {
        let Some(placed) = self.placement.get(id) else {
            return self.of_joint(id).unwrap_or("an object".into());
        };
        let named = self.named_by_rules();
        let (noun, at) = (name_of(placed, &named), placed.pose.position);
        let others: Vec<_> = (self.placement.all())
            .filter(|other| other.id != id && name_of(other, &named) == noun)
            .map(|other| other.pose.position - at)
            .collect();
        let sides = [
            ("", [0.0, 0.0]),
            ("left ", [1.0, 0.0]),
            ("right ", [-1.0, 0.0]),
            ("top ", [0.0, 1.0]),
            ("bottom ", [0.0, -1.0]),
        ];
        let noun = words::noun(noun);
        match sides.into_iter().find(|(_, way)| others.iter().all(|apart| apart.dot((*way).into()) > 5.0)) {
            Some((side, _)) => format!("the {side}{noun}"),
            None => format!("the {noun} on line {}", self.lines.of(id)),
        }
    }
}

/// The name by which a rule or a move knows it, or else its prefab without a material or a set: a `wood-post` is a post.
fn name_of<'a>(placed: &'a Placed, named_by_rules: &[&str]) -> &'a str {
    let (spec, name) = (&placed.spec, &*placed.spec.prefab);
    let is_played = spec.behaviours.tray || spec.behaviours.on_tap != OnTap::Off;
    let own = spec.names().filter(|own| *own != name).find(|own| named_by_rules.contains(own));
    if let Some(own) = own.or(spec.id.as_deref().filter(|_| is_played)) {
        return own;
    } else if name.contains("-pig-") {
        return "pig";
    }
    ["wood-", "stone-", "glass-", "sb-", "original-", "phyq-"]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .unwrap_or(name)
}
