//! Goals and endings in plain words, with the game's own nouns.

use crate::runtime::game::{Game, LiveRule, Progress, Reason, Thing};
use crate::runtime::level::{Count, Predicate, RuleKind, Test};
use crate::runtime::prefab::{Role, Spec, Zone};
use crate::runtime::syntax::{counted, grouped, number};

/// A name as a noun: `gold-star` is "gold star". What the editor adds to keep a name unique is left out, as in `my-egg`
/// and `gate-2`.
pub fn noun(name: &str) -> String {
    let unnumbered =
        name.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(name, |(stem, _)| stem);
    unnumbered.strip_prefix("my-").unwrap_or(unnumbered).replace(['-', '_'], " ")
}

/// The built-in birds whose names do not say so.
const BIRDS: [&str; 6] = ["heavy", "splitter", "booster", "bomber", "hen", "seeker"];

/// What a player calls an object: every kind of pig is a pig, but an `acorn` that is shot is no bird.
pub fn noun_of(spec: &Spec) -> String {
    let own = noun(&spec.prefab);
    let says = |word: &str| own.split(' ').any(|part| part == word);
    match spec.role {
        Role::Pig if says("pig") => "pig".into(),
        Role::Bird if says("bird") || BIRDS.contains(&&*own) => "bird".into(),
        _ => own,
    }
}

pub fn plural(noun: &str) -> String {
    let before_y = noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'i', 'o', 'u']));
    match before_y {
        Some(stem) => format!("{stem}ies"),
        None if ["ss", "x", "z", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        None if noun.ends_with('s') => noun.into(),
        None => format!("{noun}s"),
    }
}

/// "1 apple", "2 apples".
pub fn count_of(count: usize, name: &str) -> String {
    format!("{count} {}", if count == 1 { noun(name) } else { plural(&noun(name)) })
}

fn one_of(name: &str) -> String {
    let article = if noun(name).starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {}", noun(name))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A condition on things, with its `not` worked into its count where that can be done.
struct Clause<'a> {
    count: Count,
    is_negated: bool,
    name: String,
    predicate: &'a Predicate,
    progress: Progress,
    /// Whether the game has exactly one of its subject, and of what that touches or is in.
    is_single: [bool; 2],
    /// How its subjects are made to go, as an order and once it is done.
    riddance: [&'static str; 2],
}

impl<'a> Clause<'a> {
    fn of(game: &'a Game, index: usize) -> Option<Self> {
        Self::turned(game, index, rule_of(game, index).rule.condition.is_negated)
    }

    /// With or without a `not`, whichever the rule has.
    fn turned(game: &'a Game, index: usize, is_negated: bool) -> Option<Self> {
        let (world, rule) = (game.world(), &game.world().conditions().rules()[index]);
        let Test::Things { count, name, predicate } = &rule.rule.condition.test else { return None };
        let is_single = [rule.subjects, rule.others].map(|group| {
            group
                .map(|group| world.groups().get(group))
                .is_some_and(|group| group.total() == 1 && !group.can_grow)
        });
        let (count, is_negated) = match (*count, is_negated) {
            (Count::No, true) => (Count::Any, false),
            (Count::Any | Count::AtLeast(1), true) => (Count::No, false),
            (Count::All, true) if is_single[0] => (Count::No, false),
            unchanged => unchanged,
        };
        let group = world.groups().get(rule.subjects?);
        let things = || group.living.iter().chain(&group.destroyed).chain(&group.out);
        let specs = || things().filter_map(|thing| thing.object()).map(|id| &*world.entity(id).spec);
        let riddance = match things().next() {
            Some(_) if things().all(|thing| matches!(thing, Thing::Joint(_))) => ["cut", "cut"],
            Some(_) if specs().all(|spec| spec.behaviours.zone == Zone::Pickup) => ["collect", "collected"],
            _ => ["clear", "gone"],
        };
        // A level that states no goal may have put something else in the pigs' role.
        let shared = specs()
            .next()
            .map(noun_of)
            .filter(|first| rule.line.is_none() && specs().all(|spec| noun_of(spec) == *first));
        let name = shared.unwrap_or_else(|| name.to_string());
        Some(Self {
            count,
            is_negated,
            name,
            predicate,
            progress: world.progress(index)?,
            is_single,
            riddance,
        })
    }

    /// With whether it is plural.
    fn subject(&self) -> (String, bool) {
        let (noun, nouns) = (noun(&self.name), plural(&noun(&self.name)));
        match (self.count, self.is_negated) {
            (Count::AtLeast(least), true) => (format!("fewer than {least} {nouns}"), true),
            (_, true) => (format!("not all the {nouns}"), true),
            (Count::AtLeast(least @ 2..), _) => (format!("{least} {nouns}"), true),
            _ if self.is_single[0] => (format!("the {noun}"), false),
            (Count::All, _) => (format!("all the {nouns}"), true),
            (Count::No, _) => (format!("no {noun}"), false),
            _ => (one_of(&self.name), false),
        }
    }

    fn other(&self) -> String {
        let name = self.predicate.other().map_or("", |name| name);
        if self.is_single[1] || name == "ground" { format!("the {}", noun(name)) } else { one_of(name) }
    }

    fn statement(&self) -> String {
        let ((subject, is_plural), other) = (self.subject(), self.other());
        let (be, have) = if is_plural { ("are", "have") } else { ("is", "has") };
        let not = if self.count == Count::No && self.is_single[0] { " not" } else { "" };
        match self.predicate {
            Predicate::Gone => format!("{subject} {be}{not} {}", self.riddance[1]),
            Predicate::Destroyed => format!("{subject} {be}{not} destroyed"),
            Predicate::Out => format!("{subject} {have}{not} left the level"),
            Predicate::Touches(_) => format!("{subject} {have}{not} touched {other}"),
            Predicate::In(_) => format!("{subject} {be}{not} in {other}"),
            Predicate::Tapped => format!("{subject} {be}{not} tapped"),
        }
    }

    fn order(&self) -> String {
        let ((subject, _), other) = (self.subject(), self.other());
        if self.is_negated
            && self.count == Count::All
            && matches!(self.predicate, Predicate::Gone | Predicate::Destroyed)
        {
            return format!("keep at least one {} safe", noun(&self.name));
        }
        if self.is_negated {
            return format!("see that {}", self.statement());
        }
        let all = if self.is_single[0] { subject.clone() } else { format!("every {}", noun(&self.name)) };
        match (self.predicate, self.count == Count::No) {
            (Predicate::Gone, false) => format!("{} {subject}", self.riddance[0]),
            (Predicate::Destroyed, false) => format!("destroy {subject}"),
            (Predicate::Out, false) => format!("send {subject} out of the level"),
            (Predicate::Touches(_), false) => format!("get {subject} to {other}"),
            (Predicate::In(_), false) => format!("get {subject} into {other}"),
            (Predicate::Tapped, false) => format!("tap {subject}"),
            (Predicate::Gone, true) => format!("keep {all} safe"),
            (Predicate::Destroyed, true) => format!("keep {all} whole"),
            (Predicate::Out, true) => format!("keep {all} in the level"),
            (Predicate::Touches(_), true) => format!("keep {all} off {other}"),
            (Predicate::In(_), true) => format!("keep {all} out of {other}"),
            (Predicate::Tapped, true) => format!("leave {all} alone"),
        }
    }

    /// What is still missing, for a goal that was not met.
    fn shortfall(&self) -> Option<String> {
        let Progress { met, total } = self.progress;
        let wanted = match self.count {
            _ if self.is_negated => return None,
            Count::All => total,
            Count::AtLeast(least) => least as usize,
            Count::Any | Count::No => return None,
        };
        let is_riddance = matches!(self.predicate, Predicate::Gone | Predicate::Destroyed | Predicate::Out);
        let missing = count_of(wanted.checked_sub(met).filter(|missing| *missing > 0)?, &self.name);
        if is_riddance {
            Some(format!("{missing} left"))
        } else {
            (wanted > 1).then(|| format!("{missing} to go"))
        }
    }
}

fn rule_of(game: &Game, index: usize) -> &LiveRule {
    &game.world().conditions().rules()[index]
}

/// What a rule asks for, as an order: "Get the apple into the basket". Its `text` comes first.
pub fn goal(game: &Game, index: usize) -> String {
    let rule = rule_of(game, index);
    if let Some(text) = rule.options.text.as_ref().filter(|text| !text.is_empty()) {
        return text.to_string();
    }
    order(game, index, rule.rule.condition.is_negated)
}

/// What a rule's subjects must touch or be in: "the basket".
pub fn other(game: &Game, index: usize) -> Option<String> {
    Clause::of(game, index).filter(|clause| clause.predicate.other().is_some()).map(|clause| clause.other())
}

/// What a `@lose` asks the player to prevent: "Keep the egg safe". Its `text` tells of a loss, and waits for that.
pub fn warning(game: &Game, index: usize) -> String {
    order(game, index, !rule_of(game, index).rule.condition.is_negated)
}

fn order(game: &Game, index: usize, is_negated: bool) -> String {
    let rule = rule_of(game, index);
    let is_star = rule.is(&RuleKind::Star);
    let order = match (&rule.rule.condition.test, is_negated) {
        (Test::Things { .. }, _) => {
            Clause::turned(game, index, is_negated).map(|clause| clause.order()).unwrap_or_default()
        }
        (Test::Score(score), false) => format!("score {}", grouped(*score as u64)),
        (Test::Score(score), true) => format!("score under {}", grouped(*score as u64)),
        (Test::Time(seconds), false) => format!("last {} s", number::format(*seconds)),
        (Test::Time(seconds), true) => {
            format!("{} within {} s", if is_star { "win" } else { "finish" }, number::format(*seconds))
        }
        (Test::Moves(0), false) => "make no move".into(),
        (Test::Moves(1), false) => "use just one move".into(),
        (Test::Moves(moves), false) => format!("use at most {moves} moves"),
        (Test::Moves(moves), true) => format!("make {}", counted(*moves as usize + 1, "move")),
    };
    capitalised(&order)
}

/// That a rule's condition holds: "The egg is gone".
pub fn statement(game: &Game, index: usize) -> String {
    let condition = &rule_of(game, index).rule.condition;
    capitalised(&match (&condition.test, condition.is_negated) {
        (Test::Things { .. }, _) => {
            Clause::of(game, index).map(|clause| clause.statement()).unwrap_or_default()
        }
        (Test::Score(score), false) => format!("the score has reached {}", grouped(*score as u64)),
        (Test::Score(score), true) => format!("the score is under {}", grouped(*score as u64)),
        (Test::Time(seconds), false) => format!("{} s have passed", number::format(*seconds)),
        (Test::Time(seconds), true) => format!("under {} s have passed", number::format(*seconds)),
        (Test::Moves(moves), false) => format!("at most {} made", counted(*moves as usize, "move")),
        (Test::Moves(moves), true) => format!("more than {} made", counted(*moves as usize, "move")),
    })
}

/// What a rule that has decided the level tells the player: its `text`, or else that its condition holds.
pub fn told(game: &Game, index: usize) -> String {
    let text = rule_of(game, index).options.text.as_ref().filter(|text| !text.is_empty());
    text.map_or_else(|| statement(game, index), ToString::to_string)
}

/// Why the level was won or lost. `None` until then, and under a rule set with no moves.
pub fn ending(game: &Game) -> Option<String> {
    let conditions = game.world().conditions();
    let mut unmet = conditions.of_kind(RuleKind::Win).filter(|index| !conditions.holds(*index));
    let shortfall = unmet.find_map(|index| Clause::of(game, index)?.shortfall());
    Some(match game.puzzle()?.ending()?.reason {
        Reason::GoalMet => {
            conditions.of_kind(RuleKind::Win).next().map(|index| told(game, index)).unwrap_or_default()
        }
        Reason::Rule(index) => told(game, index),
        Reason::Unreachable(index) => why_unreachable(game, index),
        Reason::OutOfMoves => shortfall.unwrap_or_else(|| "No moves left".into()),
        Reason::OutOfTime => "Out of time".into(),
    })
}

fn why_unreachable(game: &Game, index: usize) -> String {
    let (world, rule) = (game.world(), rule_of(game, index));
    let mut named =
        [(rule.subjects, rule.rule.condition.subject()), (rule.others, rule.rule.condition.other())];
    // With nothing left to touch or be in, that is the cause.
    named.sort_by_key(|(group, _)| group.is_none_or(|group| world.groups().get(group).left() > 0));
    let lost = named.into_iter().find_map(|(group, name)| {
        let (group, name) = (world.groups().get(group?), name?);
        let how = if group.destroyed.is_empty() { "left the level" } else { "been destroyed" };
        match (group.gone(), group.total()) {
            (0, _) => None,
            (1, 1) => Some(format!("the {} has {how}", noun(name))),
            (1, _) => Some(format!("{} has {how}", one_of(name))),
            (gone, _) => Some(format!("{} are gone", count_of(gone, name))),
        }
    });
    capitalised(&match rule.rule.condition.test {
        Test::Things { .. } => lost.unwrap_or_else(|| "the goal is out of reach".into()),
        Test::Score(_) => "too many points".into(),
        Test::Time(_) => "out of time".into(),
        Test::Moves(_) => "too many moves".into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    const THINGS: &str = "@level rules=puzzle\nwood-box 300 615 0 id=apple\nwood-box 500 615 0 id=basket\n\
        wood-box 700 615 0 tags=[firefly]\nwood-box 900 615 0 tags=[firefly]\n";

    #[test]
    fn a_goal_is_said_in_the_levels_own_nouns() {
        for (condition, order, said) in [
            ("all apple in basket", "Get the apple into the basket", "The apple is in the basket"),
            ("all firefly gone", "Clear all the fireflies", "All the fireflies are gone"),
            ("any apple touches firefly", "Get the apple to a firefly", "The apple has touched a firefly"),
            ("2 firefly destroyed", "Destroy 2 fireflies", "2 fireflies are destroyed"),
            ("not any apple gone", "Keep the apple safe", "The apple is not gone"),
            (
                "no firefly touches ground",
                "Keep every firefly off the ground",
                "No firefly has touched the ground",
            ),
            ("not time 10", "Finish within 10 s", "Under 10 s have passed"),
            ("score 1500 text=\"Be rich\"", "Be rich", "The score has reached 1,500"),
        ] {
            let game = game(&format!("{THINGS}@win {condition}"));
            assert_eq!([goal(&game, 0), statement(&game, 0)], [order, said]);
        }
    }

    #[test]
    fn what_loses_is_said_as_what_to_prevent() {
        for (condition, order) in [
            ("any apple gone text=\"You lost it\"", "Keep the apple safe"),
            ("all firefly gone", "Keep at least one firefly safe"),
            ("any firefly touches basket", "Keep every firefly off the basket"),
            ("time 10", "Finish within 10 s"),
            ("not moves 2", "Use at most 2 moves"),
        ] {
            assert_eq!(warning(&game(&format!("{THINGS}@lose {condition}")), 0), order);
        }
    }

    #[test]
    fn only_a_pig_is_called_a_pig_and_every_built_in_bird_a_bird() {
        assert_eq!(goal(&game("pig 600 618 0\nbig-pig 800 600 0"), 0), "Clear all the pigs");
        assert_eq!(goal(&game("pumpkin 600 616 0 role=pig"), 0), "Clear the pumpkin");
        let catalog = crate::storage::built_in_catalog();
        let specs = catalog.prefab_names().map(|name| catalog.prefab(name).unwrap());
        for bird in specs.filter(|spec| spec.role == Role::Bird && !spec.prefab.ends_with("egg")) {
            assert_eq!(noun_of(bird), "bird");
        }
    }
}
