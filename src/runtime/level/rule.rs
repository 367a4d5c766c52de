//! Goals and switches as a level states them.

use super::{RuleSetName, Settings, Start};
use crate::runtime::prefab::Spec;
use crate::runtime::syntax::{Field, Kind, Name, Properties, Quantity, choice, field};

/// The game looks at every rule in every step.
pub const MAX_RULES: usize = 100;
/// In an action, the name of those that met the condition.
pub const IT: &str = "it";
/// The name of the ground and the solid tiles, unless the level has something of its own by that name.
pub const GROUND: &str = "ground";

/// An `@win`, `@lose`, `@star` or `@when` statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub kind: RuleKind,
    pub condition: Condition,
    pub properties: Properties,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RuleKind {
    Win,
    Lose,
    Star,
    /// A switch.
    When(SwitchAction),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub is_negated: bool,
    pub test: Test,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Things {
        count: Count,
        name: Name,
        predicate: Predicate,
    },
    /// At least so many points.
    Score(f64),
    /// At least so many seconds of running.
    Time(f64),
    /// At most so many moves.
    Moves(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    All,
    Any,
    No,
    AtLeast(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Predicate {
    Gone,
    Destroyed,
    Out,
    Touches(Name),
    In(Name),
    Tapped,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SwitchAction {
    /// With the name of its targets, or [`IT`].
    Do(Verb, Name),
    Say(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Destroy,
    Start,
    Stop,
    Reverse,
    Spawn,
}

choice!(Verb { Destroy "destroy", Start "start", Stop "stop", Reverse "reverse", Spawn "spawn" });

impl Rule {
    pub fn new(kind: RuleKind, test: Test) -> Self {
        Self { kind, condition: Condition { is_negated: false, test }, properties: Properties::default() }
    }

    /// With a default in place of each key that is missing or invalid.
    pub fn options(&self) -> RuleOptions {
        let mut options = RuleOptions::default();
        for field in self.kind.fields() {
            field.apply_if_valid(&mut options, self.properties.get(field.key));
        }
        options
    }

    pub fn action(&self) -> Option<&SwitchAction> {
        if let RuleKind::When(action) = &self.kind { Some(action) } else { None }
    }

    /// The name that its action is aimed at, unless that is [`IT`].
    pub fn target(&self) -> Option<&Name> {
        match self.action()? {
            SwitchAction::Do(_, name) if **name != *IT => Some(name),
            _ => None,
        }
    }

    pub fn acts_on_it(&self) -> bool {
        matches!(self.action(), Some(SwitchAction::Do(_, name)) if **name == *IT)
    }

    /// In the order that they are written.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        [self.condition.subject(), self.condition.other(), self.target()].into_iter().flatten()
    }
}

impl RuleKind {
    /// The word that starts its line.
    pub fn statement(&self) -> &'static str {
        match self {
            Self::Win => "@win",
            Self::Lose => "@lose",
            Self::Star => "@star",
            Self::When(_) => "@when",
        }
    }

    /// The keys that it takes.
    pub fn fields(&self) -> &'static [Field<RuleOptions>] {
        if matches!(self, Self::When(_)) { SWITCH_FIELDS } else { GOAL_FIELDS }
    }
}

impl Condition {
    pub fn subject(&self) -> Option<&Name> {
        if let Test::Things { name, .. } = &self.test { Some(name) } else { None }
    }

    pub fn predicate(&self) -> Option<&Predicate> {
        if let Test::Things { predicate, .. } = &self.test { Some(predicate) } else { None }
    }

    /// What its subject touches or is in.
    pub fn other(&self) -> Option<&Name> {
        self.predicate()?.other()
    }
}

impl Count {
    /// Whether it is met by `met` things out of `total`.
    pub fn is_met(self, met: usize, total: usize) -> bool {
        match self {
            Self::All => total > 0 && met == total,
            Self::Any => met > 0,
            Self::No => met == 0,
            Self::AtLeast(least) => met >= least as usize,
        }
    }

    pub fn word(self) -> String {
        match self {
            Self::All => "all".into(),
            Self::Any => "any".into(),
            Self::No => "no".into(),
            Self::AtLeast(least) => least.to_string(),
        }
    }
}

impl Predicate {
    pub const WORDS: [&str; 6] = ["gone", "destroyed", "out", "touches", "in", "tapped"];

    pub fn word(&self) -> &'static str {
        match self {
            Self::Gone => "gone",
            Self::Destroyed => "destroyed",
            Self::Out => "out",
            Self::Touches(_) => "touches",
            Self::In(_) => "in",
            Self::Tapped => "tapped",
        }
    }

    pub fn other(&self) -> Option<&Name> {
        if let Self::Touches(other) | Self::In(other) = self { Some(other) } else { None }
    }
}

/// A rule's keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleOptions {
    pub hold: f64,
    pub text: Option<Name>,
    pub repeat: bool,
    pub delay: f64,
}

pub const SECONDS: Quantity = Quantity::new(0.0, 3600.0, "s");
pub const RULE_SCORE: Quantity = Quantity::whole(0.0, 1e12);
pub const RULE_MOVES: Quantity = Quantity::whole(0.0, 1e6);
pub const RULE_COUNT: Quantity = Quantity::whole(1.0, 1e6);

const HOLD: Field<RuleOptions> = field!(Play, for = hold, "For", Kind::Number(SECONDS), "How long the condition must hold without a break");

static GOAL_FIELDS: &[Field<RuleOptions>] =
    &[HOLD, field!(Looks, text, "Text", Kind::Text, "What the player reads, in place of Topple's own words")];

static SWITCH_FIELDS: &[Field<RuleOptions>] = &[
    HOLD,
    field!(Play, delay, "Delay", Kind::Number(SECONDS), "How long the action waits"),
    field!(Play, repeat, "Repeat", Kind::Flag, "It fires each time that the condition comes to hold"),
];

/// Whether a level counts on `spec` to move with no help: everything does where the world waits for the player's
/// pieces, and in a puzzle, so does what the goal is about.
pub fn is_expected_to_move<'a>(
    spec: &Spec,
    settings: &Settings,
    mut rules: impl Iterator<Item = &'a Rule>,
) -> bool {
    let is_about_it = |rule: &Rule| {
        let names = [rule.condition.subject(), rule.condition.other()];
        rule.kind == RuleKind::Win && names.into_iter().flatten().any(|name| spec.answers_to(name))
    };
    settings.start == Start::AfterMoves || (settings.rules == RuleSetName::Puzzle && rules.any(is_about_it))
}
