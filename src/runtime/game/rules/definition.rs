//! What a rule set asks of a level, and all else that can be known of it before a game starts.

use std::sync::Arc;

use super::RuleSet;
use crate::runtime::game::{Prop, World};
use crate::runtime::level::{Diagnostic, Level, LineNumbers, Placed, Placement, RuleSetName, Settings};
use crate::runtime::prefab::{Catalog, Role, Spec};
use crate::runtime::syntax::Choice as _;

/// Where a game takes place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arena {
    /// Among things that mostly rest, which the player looks at from the view.
    Stage,
    /// All over the view, and only there.
    View,
    /// Along a course that the view follows.
    Course,
}

/// Objects without which a rule set cannot be played.
#[derive(Debug)]
pub struct Requirement {
    pub role: Role,
    pub min_count: usize,
    /// Whether the rules have a use for more than the least.
    pub takes_more: bool,
    /// What problems call it, as in "two goals".
    pub name: &'static str,
}

impl Requirement {
    pub(super) const fn exactly(min_count: usize, role: Role, name: &'static str) -> Self {
        Self { role, min_count, takes_more: false, name }
    }

    pub(super) const fn some(role: Role, name: &'static str) -> Self {
        Self { role, min_count: 1, takes_more: true, name }
    }
}

type OfLevel<T> = fn(&Level, &Settings, &Catalog) -> T;
type Start = fn(&Level, &Settings, &mut World) -> Option<Box<dyn RuleSet>>;

#[derive(Clone, Copy)]
pub struct Definition {
    pub arena: Arena,
    pub requirements: &'static [Requirement],
    /// The settings and the palette's categories that are of no use to most other rule sets.
    pub settings: &'static [&'static str],
    pub categories: &'static [&'static str],
    /// The prefabs that the player can drop into any level.
    pub droppable: &'static [&'static str],
    /// The prefabs that it brings into a level which places none of them.
    pub spawned: OfLevel<Vec<Arc<Spec>>>,
    pub view_affects_play: fn(&Settings) -> bool,
    /// Its own warnings, beyond its requirements.
    pub check: fn(&CheckedLevel<'_>) -> Vec<Diagnostic>,
    /// What it shows at the start, without building a world.
    pub props_before_play: OfLevel<Vec<Prop>>,
    /// Sets it up in a world that has taken no step. `None` if a piece is missing.
    pub start: Start,
}

impl Definition {
    pub(super) const DEFAULT: Self = Self {
        arena: Arena::Stage,
        requirements: &[],
        settings: &[],
        categories: &[],
        droppable: &[],
        spawned: |_, _, _| Vec::new(),
        view_affects_play: |_| false,
        check: |_| Vec::new(),
        props_before_play: |_, _, _| Vec::new(),
        start: |_, _, _| None,
    };
}

/// A level with no errors, as the checks of its design see it.
pub struct CheckedLevel<'a> {
    pub level: &'a Level,
    pub catalog: &'a Catalog,
    pub settings: &'a Settings,
    pub placement: &'a Placement,
    pub lines: &'a LineNumbers,
}

impl<'a> CheckedLevel<'a> {
    /// In line order, without decoration.
    pub(super) fn with_role(&self, role: Role) -> impl Iterator<Item = &'a Placed> + use<'a> {
        self.placement.all().filter(move |placed| placed.spec.role == role && !placed.spec.behaviours.decor)
    }
}

impl RuleSetName {
    pub fn uses_setting(self, key: &str) -> bool {
        self.suits(key, |definition| definition.settings)
    }

    pub fn uses_category(self, category: &str) -> bool {
        self.suits(category, |definition| definition.categories)
    }

    /// Whether the category holds what the rule set requires, and so heads the palette.
    pub fn depends_on_category(self, category: &str) -> bool {
        !self.definition().requirements.is_empty() && self.definition().categories.contains(&category)
    }

    /// A name that no rule set lists suits them all.
    fn suits(self, name: &str, list: fn(&Definition) -> &'static [&'static str]) -> bool {
        let lists = |rules: &Self| list(rules.definition()).contains(&name);
        lists(&self) || !Self::ALL.iter().any(lists)
    }
}
