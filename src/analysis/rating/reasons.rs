//! Why a level is as hard as it is: which pigs last, and what the winners did.

use std::collections::BTreeMap;

use serde::Serialize;

use super::player::SimulatedAttempt;
use crate::analysis::rounded;
use crate::runtime::game::{EntityId, Game};
use crate::runtime::level::{Shot, StatementId};
use crate::runtime::prefab::Role;

const MAX_APPROACHES: usize = 3;
/// A pig that survives less often is no trouble, and an approach that is rarer is luck.
const NOTABLE_SHARE: f64 = 0.05;

/// Why a pig survives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SurvivalCause {
    Unreachable,
    SeldomReached,
    TooTough,
}

impl SurvivalCause {
    /// Follows the pig's name.
    pub fn words(self) -> &'static str {
        match self {
            Self::Unreachable => "cannot be reached",
            Self::SeldomReached => "is hard to reach",
            Self::TooTough => "is reached, but not hard enough",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PigFate {
    pub pig: StatementId,
    /// The share of all players that it outlasts.
    pub survives: f64,
    pub cause: Option<SurvivalCause>,
}

/// A way in which players began a win.
#[derive(Clone, Debug, PartialEq)]
pub struct Approach {
    /// What the first bird was aimed at.
    pub target: Option<StatementId>,
    pub is_lobbed: bool,
    /// Of the winners.
    pub share: f64,
    /// One such win, with as few birds as any.
    pub shots: Vec<Shot>,
}

pub(super) fn pig_fates(ready: &Game, attempts: &[SimulatedAttempt], losing: f64) -> Vec<PigFate> {
    let (mut survivals, mut losses) = (BTreeMap::<EntityId, [usize; 2]>::new(), 0);
    for attempt in attempts.iter().filter(|attempt| !attempt.is_won && !attempt.is_dropped) {
        losses += 1;
        for &(pig, was_hit) in &attempt.survivors {
            survivals.entry(pig).or_default()[usize::from(was_hit)] += 1;
        }
    }
    let fate = |pig: EntityId| {
        let [missed, hit] = survivals.get(&pig).copied().unwrap_or_default();
        let survives = rounded(losing * (missed + hit) as f64 / losses.max(1) as f64);
        let cause = match hit {
            0 if survives == 1.0 => SurvivalCause::Unreachable,
            _ if hit < missed => SurvivalCause::SeldomReached,
            _ => SurvivalCause::TooTough,
        };
        Some(PigFate {
            pig: ready.world().entity(pig).origin?.statement,
            survives,
            cause: (survives >= NOTABLE_SHARE).then_some(cause),
        })
    };
    let mut fates: Vec<_> = ready.world().with_role(Role::Pig).filter_map(fate).collect();
    fates.sort_by(|a, b| b.survives.total_cmp(&a.survives));
    fates
}

pub(super) fn approaches(ready: &Game, attempts: &[SimulatedAttempt]) -> Vec<Approach> {
    let mut groups: BTreeMap<_, Vec<&SimulatedAttempt>> = BTreeMap::new();
    for (attempt, idea) in attempts
        .iter()
        .filter(|attempt| attempt.is_won)
        .filter_map(|attempt| Some((attempt, attempt.opening?)))
    {
        let target =
            idea.target.and_then(|target| ready.world().entity(target).origin).map(|origin| origin.statement);
        groups.entry((target, idea.is_lobbed)).or_default().push(attempt);
    }
    let winners: usize = groups.values().map(Vec::len).sum();
    let approach = |((target, is_lobbed), wins): (_, Vec<&SimulatedAttempt>)| {
        let shots = wins.iter().min_by_key(|attempt| attempt.shots.len())?.shots.clone();
        Some(Approach { target, is_lobbed, share: rounded(wins.len() as f64 / winners as f64), shots })
    };
    let mut approaches: Vec<_> =
        groups.into_iter().filter_map(approach).filter(|approach| approach.share >= NOTABLE_SHARE).collect();
    approaches.sort_by(|a, b| b.share.total_cmp(&a.share));
    approaches.truncate(MAX_APPROACHES);
    approaches
}
