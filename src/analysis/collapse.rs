//! One warning for each collapse, at its likely cause.

use std::collections::{BTreeMap, BTreeSet};

use super::Stability;
use super::stability::Fall;
use crate::runtime::game::{CheckedLevel, EntityId, World};
use crate::runtime::level::{Diagnostic, Placed, QuickFix, StatementId};
use crate::runtime::syntax::Code;

/// An object with one of these is not also said to fall.
const CAUSES_OF_FALLS: [Code; 4] = [Code::Floating, Code::Overlap, Code::Underground, Code::OutOfBounds];
/// In pixels. Objects this near each other may lean on each other.
const TOUCHING: f64 = 1.0;

type Fallen<'a> = (&'a Placed, Fall);
type Links = BTreeMap<StatementId, Vec<StatementId>>;

pub(super) struct Falls<'a> {
    level: &'a CheckedLevel<'a>,
    fallen: BTreeMap<StatementId, Fallen<'a>>,
    /// What each object shares a joint with. The world is not listed.
    joined: Links,
    hit: Links,
}

impl<'a> Falls<'a> {
    pub fn new(level: &'a CheckedLevel<'a>, world: &World, stability: &Stability) -> Self {
        let placed = |entity: EntityId| level.placement.get(world.entity(entity).origin?.statement);
        let fallen = stability
            .fallen
            .iter()
            .filter_map(|fall| placed(fall.entity).map(|placed| (placed.id, (placed, *fall))));
        let ids = |pair: [Option<&Placed>; 2]| pair.map(|placed| placed.map(|placed| placed.id));
        let named = level
            .level
            .joints()
            .map(|(_, joint)| ids(joint.ends.each_ref().map(|end| level.placement.named(end))));
        let is_placed = |pair: &&[EntityId; 2]| {
            pair.iter()
                .all(|entity| stability.fallen.binary_search_by_key(entity, |fall| fall.entity).is_ok())
        };
        let hit = links(stability.hits.iter().filter(is_placed).map(|pair| ids(pair.map(placed))));
        Self { level, fallen: fallen.collect(), joined: links(named), hit }
    }

    /// Adds to `diagnostics`, which hold what is wrong with the layout. `unpowered` is what falls even with
    /// the machines stopped, if the level has any.
    pub fn report(mut self, diagnostics: &mut Vec<Diagnostic>, unpowered: Option<&BTreeSet<EntityId>>) {
        let causes = diagnostics
            .iter()
            .enumerate()
            .filter(|(_, diagnostic)| CAUSES_OF_FALLS.contains(&diagnostic.problem.code));
        let explained: BTreeMap<_, _> =
            causes.filter_map(|(index, diagnostic)| Some((diagnostic.subject?, index))).collect();
        let is_carried = |id: &StatementId, (_, fall): &mut Fallen<'_>| {
            !fall.is_destroyed
                && !explained.contains_key(id)
                && unpowered.is_some_and(|fallen| !fallen.contains(&fall.entity))
        };
        let mut told_groups = BTreeSet::new();
        for (_, (placed, fall)) in self.fallen.extract_if(.., is_carried) {
            // A chain gets one warning, since one fix marks all its links.
            if placed.spec.group.as_ref().is_none_or(|group| told_groups.insert(group)) {
                let what = "is moved by a machine, and is not marked `moves`";
                let diagnostic = Diagnostic::of_object(placed, self.level.lines, Code::Falls, what)
                    .fixed_by(QuickFix::MarkMoving);
                diagnostics.push(Diagnostic { ghosts: vec![(placed.id, fall.end)], ..diagnostic });
            }
        }
        while let Some(members) = self.take_collapse() {
            let index = members
                .iter()
                .find_map(|(placed, _)| explained.get(&placed.id).copied())
                .unwrap_or_else(|| {
                    diagnostics.push(self.cause_of(&members));
                    diagnostics.len() - 1
                });
            let diagnostic = &mut diagnostics[index];
            diagnostic.ghosts = members.iter().map(|(placed, fall)| (placed.id, fall.end)).collect();
            let others = members.iter().filter(|(placed, _)| Some(placed.id) != diagnostic.subject);
            let destroyed = others.filter(|(_, fall)| fall.is_destroyed).count();
            diagnostic.problem.message += &match (members.len() - 1, destroyed) {
                (0, _) => String::new(),
                (more, 0) => format!(", and takes {more} more with it"),
                (more, _) => format!(", and takes {more} more with it, destroying {destroyed}"),
            };
        }
    }

    /// Objects that touched, were joined or hit each other, the first to go first.
    fn take_collapse(&mut self) -> Option<Vec<Fallen<'a>>> {
        let (first, member) = self.fallen.pop_first()?;
        let (mut members, mut seen, mut open) = (vec![member], BTreeSet::from([first]), vec![first]);
        while let Some(id) = open.pop() {
            let placement = self.level.placement;
            let touching = placement
                .get(id)
                .into_iter()
                .flat_map(|placed| placement.within(placed.bounds.grown(TOUCHING)));
            let linked =
                self.hit.get(&id).into_iter().flatten().copied().chain(touching.map(|placed| placed.id));
            // A joint passes a fall on even through a link that is meant to move.
            let swings = |other: &StatementId| {
                placement.get(*other).is_some_and(|placed| placed.spec.is_meant_to_move())
            };
            let joined = self.joined.get(&id).into_iter().flatten().copied();
            for (other, passes_on) in
                linked.map(|other| (other, false)).chain(joined.map(|other| (other, swings(&other))))
            {
                let member = self.fallen.remove(&other);
                members.extend(member);
                open.extend(((member.is_some() || passes_on) && seen.insert(other)).then_some(other));
            }
        }
        members.sort_by_key(|(placed, fall)| (fall.step, placed.id));
        Some(members)
    }

    fn cause_of(&self, members: &[Fallen<'a>]) -> Diagnostic {
        let code = if members.iter().any(|(_, fall)| fall.is_destroyed) { Code::Breaks } else { Code::Falls };
        let of = |placed, what: &str, fix| {
            Diagnostic::of_object(placed, self.level.lines, code, what).fixed_by(fix)
        };
        let anchors: Vec<_> =
            members.iter().filter_map(|(placed, _)| Some((*placed, self.chain_on(placed)?))).collect();
        if let [(anchor, chain), rest @ ..] = &anchors[..]
            && let Some((other, _)) = rest.iter().find(|(_, other)| other == chain)
        {
            return of(
                anchor,
                &format!("is loose, and is pulled down by `{chain}`"),
                QuickFix::Anchor(Some(other.id)),
            );
        }
        match members[0] {
            (placed, _) if code == Code::Falls && self.joined.contains_key(&placed.id) => {
                of(placed, "moves on its joint with no shot", QuickFix::MarkMoving)
            }
            (placed, fall) if fall.is_destroyed => of(placed, "is destroyed with no shot", QuickFix::Settle),
            (placed, _) => of(placed, "falls with no shot", QuickFix::Settle),
        }
    }

    /// The group of joined links that hangs from `placed`, if one does.
    fn chain_on(&self, placed: &Placed) -> Option<&'a str> {
        let neighbours = |id: StatementId| {
            self.joined.get(&id).into_iter().flatten().filter_map(|id| self.level.placement.get(*id))
        };
        let is_link = |link: &&Placed| {
            link.spec.group != placed.spec.group
                && neighbours(link.id).any(|next| next.spec.group == link.spec.group)
        };
        neighbours(placed.id).filter(is_link).find_map(|link| link.spec.group.as_deref())
    }
}

/// Each object of `pairs`, with those that it is paired with.
fn links(pairs: impl Iterator<Item = [Option<StatementId>; 2]>) -> Links {
    let mut links = Links::new();
    for (own, other) in pairs.flat_map(|[a, b]| [a.map(|a| (a, b)), b.map(|b| (b, a))]).flatten() {
        links.entry(own).or_default().extend(other);
    }
    links
}
