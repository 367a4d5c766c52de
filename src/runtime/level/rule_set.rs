//! What each rule set asks of a level. How it plays is in `game::rules`.

use crate::runtime::prefab::Role;
use crate::runtime::syntax::choice;

/// Which game a level is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSetName {
    Slingshot,
    Sandbox,
    Hockey,
    Chase,
    Runner,
}

choice!(RuleSetName { Slingshot "slingshot", Sandbox "sandbox", Hockey "hockey", Chase "chase", Runner "runner" });

/// Objects without which a rule set cannot be played.
pub struct Requirement {
    pub role: Role,
    pub least: usize,
    /// Whether the rules have a use for more than the least.
    pub takes_more: bool,
    pub words: &'static str,
}

const fn exactly(least: usize, role: Role, words: &'static str) -> Requirement {
    Requirement { role, least, takes_more: false, words }
}

const fn some(role: Role, words: &'static str) -> Requirement {
    Requirement { role, least: 1, takes_more: true, words }
}

/// Where a game takes place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arena {
    /// Among things that mostly rest, which the player looks at from the view.
    Stage,
    /// All over the view, and only there.
    View,
    /// Along a course that the view follows.
    Course,
}

struct Profile {
    arena: Arena,
    requirements: &'static [Requirement],
    /// The settings and the palette's categories that are of no use to most other rule sets.
    settings: &'static [&'static str],
    categories: &'static [&'static str],
}

impl RuleSetName {
    const ALL: [Self; 5] = [Self::Slingshot, Self::Sandbox, Self::Hockey, Self::Chase, Self::Runner];

    const fn profile(self) -> Profile {
        match self {
            Self::Slingshot => Profile {
                arena: Arena::Stage,
                requirements: &[],
                settings: &["sling", "sling_pull", "stars"],
                categories: &["Pigs", "Birds", "Science Birds", "Structures"],
            },
            Self::Sandbox => Profile {
                arena: Arena::Stage,
                requirements: &[],
                settings: &[],
                categories: &["Pigs", "Birds", "Science Birds", "Structures"],
            },
            Self::Hockey => Profile {
                arena: Arena::View,
                requirements: const {
                    &[
                        exactly(1, Role::Puck, "a puck"),
                        exactly(2, Role::Goal, "two goals"),
                        exactly(1, Role::Player, "a pusher"),
                        exactly(1, Role::Rival, "a rival pusher"),
                    ]
                },
                settings: &["target_score", "skill"],
                categories: &["Air hockey"],
            },
            Self::Chase => Profile {
                arena: Arena::View,
                requirements: const {
                    &[exactly(1, Role::Player, "a bug"), some(Role::Food, "food"), some(Role::Nest, "a nest")]
                },
                settings: &["target_score", "enemy_every"],
                categories: &["Chase"],
            },
            Self::Runner => Profile {
                arena: Arena::Course,
                requirements: const { &[exactly(1, Role::Start, "a start"), exactly(1, Role::Finish, "a finish")] },
                settings: &["energy_drain", "rival", "stars"],
                categories: &["Runner"],
            },
        }
    }

    pub fn has_slingshot(self) -> bool {
        self == Self::Slingshot
    }

    /// Whether the player gets to see more than the view.
    pub fn scrolls(self) -> bool {
        self.profile().arena == Arena::Course
    }

    /// Whether the view limits where the player can go.
    pub fn is_bounded_by_view(self) -> bool {
        self.profile().arena == Arena::View
    }

    /// Whether play passes through every part of the screen.
    pub fn fills_the_screen(self) -> bool {
        self.profile().arena != Arena::Stage
    }

    pub fn requirements(self) -> &'static [Requirement] {
        self.profile().requirements
    }

    pub fn uses_setting(self, key: &str) -> bool {
        self.suits(key, |profile| profile.settings)
    }

    pub fn uses_category(self, category: &str) -> bool {
        self.suits(category, |profile| profile.categories)
    }

    /// Whether the category holds what the rule set requires, and so heads the palette.
    pub fn depends_on_category(self, category: &str) -> bool {
        !self.requirements().is_empty() && self.profile().categories.contains(&category)
    }

    /// What no rule set claims suits them all.
    fn suits(self, name: &str, claimed: fn(Profile) -> &'static [&'static str]) -> bool {
        let claims = |rules: Self| claimed(rules.profile()).contains(&name);
        claims(self) || !Self::ALL.into_iter().any(claims)
    }
}
