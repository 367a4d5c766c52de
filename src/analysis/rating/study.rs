//! Works the reasons out from the players' attempts.

use std::collections::BTreeMap;

use super::player::Attempt;
use super::reasons::{
    Approach, Fate, KeySwitch, Loss, LossKind, NOTABLE_SHARE, Opening, Reasons, Side, StarShare, Trouble,
};
use super::rounded;
use crate::analysis::moves::Flight;
use crate::analysis::naming::{Part, Parts};
use crate::analysis::trials::{Trials, Unmet, wants_more};
use crate::playback::words;
use crate::runtime::game::{EntityId, Reason, Thing, World};
use crate::runtime::geometry::Point;
use crate::runtime::level::{Move, Predicate, RuleKind};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::Spec;

const MAX_APPROACHES: usize = 3;
/// A switch tells winners from losers if they differ in firing it by this much.
const TELLING_GAP: f64 = 0.3;

/// The attempts of one level.
struct Study<'a> {
    trials: &'a Trials,
    parts: Parts,
    /// The winners are of every try, since a hard level has few at the first.
    winners: Vec<&'a Attempt>,
    losers: Vec<&'a Attempt>,
    /// The weight of all first tries.
    total: f64,
}

impl Reasons {
    pub(super) fn of(trials: &Trials, first_tries: &[Attempt], later_wins: &[Attempt]) -> Self {
        let followed = first_tries.iter().chain(later_wins).filter(|attempt| attempt.weight > 0.0);
        let (winners, losers) = followed.partition(|attempt| attempt.end.is_won);
        let (parts, total) = (Parts::new(trials.start().world()), weight_of(first_tries).max(1.0));
        let study = Study { trials, parts, winners, losers, total };
        Self {
            losses: study.losses(),
            fates: study.fates(),
            approaches: study.approaches(),
            switches: study.switches(),
            stars: study.stars(),
            ways: study.ways(),
        }
    }
}

pub(super) fn weight_of<'a>(attempts: impl IntoIterator<Item = &'a Attempt>) -> f64 {
    attempts.into_iter().map(|attempt| attempt.weight).sum()
}

/// The share of `attempts` in which a rule was met at some time.
fn share_reaching(attempts: &[&Attempt], is_reached: impl Fn(&Attempt) -> bool) -> f64 {
    let all = || attempts.iter().copied();
    rounded(weight_of(all().filter(|attempt| is_reached(attempt))) / weight_of(all()).max(1.0))
}

impl Study<'_> {
    fn world(&self) -> &World {
        self.trials.start().world()
    }

    fn losses(&self) -> Vec<Loss> {
        let mut shares = BTreeMap::<_, f64>::new();
        for Attempt { end, weight, .. } in &self.losers {
            let unmet =
                |kind| Some((kind, end.unmet_rule?, words::goal(self.trials.start(), end.unmet_rule?)));
            let loss = match &end.loss {
                Some((Reason::Rule(rule), told)) => Some((LossKind::Rule, *rule, told.clone())),
                Some((Reason::Unreachable(rule), told)) => Some((LossKind::Unreachable, *rule, told.clone())),
                Some((Reason::OutOfTime, _)) if end.has_move_left => unmet(LossKind::OutOfTime),
                _ => unmet(LossKind::OutOfMoves),
            };
            if let Some(loss) = loss {
                *shares.entry(loss).or_default() += weight / self.total;
            }
        }
        let loss = |((kind, rule, words), share)| Loss {
            rule: self.parts.of_rule(rule),
            kind,
            words,
            share: rounded(share),
        };
        let mut losses: Vec<_> = shares.into_iter().map(loss).collect();
        losses.sort_by(|a, b| b.share.total_cmp(&a.share));
        losses
    }

    fn fates(&self) -> Vec<Fate> {
        let mut troubles = BTreeMap::<EntityId, (usize, BTreeMap<Trouble, f64>)>::new();
        // What a `@lose` cut short might have gone well.
        for attempt in self.losers.iter().filter(|attempt| !attempt.end.is_spoiled()) {
            for unmet in attempt
                .end
                .unmet
                .iter()
                .filter(|unmet| (unmet.subject.0 as usize) < self.world().first_spawned())
            {
                let (rule, shares) = troubles.entry(unmet.subject).or_insert((unmet.rule, BTreeMap::new()));
                if *rule == unmet.rule {
                    *shares.entry(self.trouble_of(*unmet, attempt)).or_default() +=
                        attempt.weight / self.total;
                }
            }
        }
        let fate = |subject: EntityId| {
            let (rule, shares) =
                troubles.get(&subject).map_or((None, None), |(rule, shares)| (Some(*rule), Some(shares)));
            let share = rounded(shares.map_or(0.0, |shares| shares.values().sum()));
            let commonest =
                shares.into_iter().flatten().max_by(|a, b| a.1.total_cmp(b.1)).map(|(trouble, _)| *trouble);
            let is_never_hit =
                || self.winners.is_empty() && self.losers.iter().all(|lost| !lost.has_touched(subject));
            let trouble = match commonest.filter(|_| share >= NOTABLE_SHARE) {
                Some(Trouble::SeldomReached) if share == 1.0 && is_never_hit() => Some(Trouble::Unreachable),
                trouble => trouble,
            };
            let other = rule.and_then(|rule| words::other(self.trials.start(), rule));
            Some(Fate {
                rule: rule.and_then(|rule| self.parts.of_rule(rule)),
                object: self.parts.of(Thing::Object(subject), self.world())?,
                share,
                trouble,
                other,
            })
        };
        let mut fates: Vec<_> = self.trials.goal.subjects(self.world()).filter_map(fate).collect();
        fates.sort_by(|a, b| b.share.total_cmp(&a.share));
        fates
    }

    fn trouble_of(&self, Unmet { rule, subject, has_moved }: Unmet, attempt: &Attempt) -> Trouble {
        let (condition, entity) = (&self.world().conditions().rules()[rule], self.world().entity(subject));
        match condition.rule.condition.predicate() {
            Some(Predicate::Touches(_) | Predicate::In(_)) => match () {
                _ if attempt.has_reached(rule) => Trouble::DoesNotStay,
                _ if !wants_more(condition) => Trouble::DoesNotLeave,
                _ if has_moved => Trouble::Misses,
                _ if entity.spec.body() == BodyKind::Dynamic => Trouble::Unmoved,
                _ => Trouble::SeldomReached,
            },
            _ if !attempt.has_touched(subject) => Trouble::SeldomReached,
            Some(Predicate::Gone | Predicate::Destroyed) if entity.health.is_some() => Trouble::TooTough,
            _ => Trouble::StaysIn,
        }
    }

    fn approaches(&self) -> Vec<Approach> {
        let mut groups = BTreeMap::<_, Vec<&Attempt>>::new();
        for winner in &self.winners {
            if let Some(opening) = &winner.opening {
                groups.entry(self.opening_of(opening)).or_default().push(winner);
            }
        }
        let all = weight_of(groups.values().flatten().copied());
        let approach = |((opening, target), wins): (_, Vec<&Attempt>)| {
            let moves = wins.iter().min_by_key(|attempt| attempt.moves.len())?.moves.clone();
            Some(Approach { opening, target, share: rounded(weight_of(wins) / all), moves })
        };
        let mut approaches: Vec<_> = groups.into_iter().filter_map(approach).collect();
        approaches.retain(|approach| approach.share >= NOTABLE_SHARE);
        approaches.sort_by(|a, b| b.share.total_cmp(&a.share));
        approaches.truncate(MAX_APPROACHES);
        approaches
    }

    fn opening_of(&self, first: &Move) -> (Opening, Option<Part>) {
        let world = self.world();
        let part = |id: EntityId| self.parts.of(Thing::Object(id), world);
        match first {
            Move::Shoot(shot) => {
                let flight = Flight::of(self.trials.first.ready(), *shot);
                (
                    if flight.is_lobbed { Opening::Lob } else { Opening::FlatShot },
                    flight.target.and_then(part),
                )
            }
            Move::Place { target, position, .. } => {
                let piece = world.find_piece(target).map(|index| world.tray()[index].origin.statement);
                let beside = self
                    .side_of_nearest(Point::from(*position))
                    .and_then(|(side, id)| Some((side, part(id)?)));
                (Opening::Place(beside), piece.and_then(|id| self.parts.of_statement(id)))
            }
            Move::Tap { target, .. } => (Opening::Tap, world.find_object(target).and_then(part)),
            Move::Cut { target, .. } => {
                (Opening::Cut, world.find_joint(target).map(|index| Part::Joint(index as usize)))
            }
        }
    }

    /// Of the loose objects. Since things fall, one that is straight above or below counts as near.
    fn side_of_nearest(&self, at: Point) -> Option<(Side, EntityId)> {
        let loose = self.world().living().filter(|(_, body)| body.kind() == BodyKind::Dynamic);
        let ways = loose.map(|(_, body)| {
            let bounds = body.bounds();
            (
                (at - at.clamp(bounds.min, bounds.max)) * Point::new(1.0, 0.2),
                at.y < body.position().y,
                body.entity_id(),
            )
        });
        let (way, is_above, id) = ways.min_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
        let side = match way.x {
            x if x.abs() > way.y.abs().max(40.0) => {
                if x < 0.0 {
                    Side::LeftOf
                } else {
                    Side::RightOf
                }
            }
            _ => {
                if is_above {
                    Side::Above
                } else {
                    Side::Below
                }
            }
        };
        Some((side, id))
    }

    fn switches(&self) -> Vec<KeySwitch> {
        let switches = self.trials.goal.aims.iter().filter(|aim| aim.is_switch).map(|aim| {
            let has_fired = |attempt: &Attempt| attempt.has_reached(aim.rule);
            KeySwitch {
                words: words::statement(self.trials.start(), aim.rule),
                of_winners: share_reaching(&self.winners, has_fired),
                of_losers: share_reaching(&self.losers, has_fired),
            }
        });
        let is_telling = |switch: &KeySwitch| switch.of_winners - switch.of_losers >= TELLING_GAP;
        let mut switches: Vec<_> =
            switches.filter(|switch| !self.losers.is_empty() && is_telling(switch)).collect();
        switches.sort_by(|a, b| a.of_losers.total_cmp(&b.of_losers).then(a.words.cmp(&b.words)));
        switches.dedup_by(|a, b| a.words == b.words);
        switches
    }

    fn ways(&self) -> Vec<(Part, f64)> {
        let switches = self.trials.goal.aims.iter().filter(|aim| aim.is_switch).filter_map(|aim| {
            Some((
                self.parts.of_rule(aim.rule)?,
                share_reaching(&self.winners, |won| won.has_reached(aim.rule)),
            ))
        });
        // A loose object that nothing can break, such as a boulder, is there to be used.
        let is_tool = |spec: &Spec| {
            spec.is_solid()
                && (!spec.behaviours.are_plain()
                    || (spec.body() == BodyKind::Dynamic && spec.health.is_none()))
        };
        let tools =
            self.world().living().filter(|(entity, _)| is_tool(&entity.spec)).filter_map(|(_, body)| {
                let id = body.entity_id();
                Some((
                    self.parts.of(Thing::Object(id), self.world())?,
                    share_reaching(&self.winners, |won| won.has_touched(id)),
                ))
            });
        switches.chain(tools).filter(|(_, share)| *share > 0.0).collect()
    }

    fn stars(&self) -> Vec<StarShare> {
        let stars = self.world().conditions().of_kind(RuleKind::Star).filter(|_| !self.winners.is_empty());
        let share = |rule: usize| StarShare {
            rule: self.parts.of_rule(rule),
            words: words::goal(self.trials.start(), rule),
            share: share_reaching(&self.winners, |attempt| attempt.end.reached.contains_key(&rule)),
        };
        stars.map(share).collect()
    }
}
