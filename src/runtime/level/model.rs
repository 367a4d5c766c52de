use std::collections::BTreeSet;
use std::sync::Arc;

use super::text::Style;
use super::{
    Birds, Content, Joint, Layer, Move, Object, Range, Rule, RuleKind, RuleSetName, SETTING_FIELDS, Settings,
    Statement, StatementId, StoredSolution,
};
use crate::runtime::prefab::{Catalog, FieldTarget};
use crate::runtime::syntax::{Name, Problem, Properties};

/// A place in a level: its statement, or nothing where one was removed or is yet to come.
pub type Slot = Option<Arc<Statement>>;

/// A level file in memory. Whatever was read is kept, so saving changes only what was edited.
///
/// ```
/// let text = "birds 2\npig  960 618 0  # asleep\n";
/// let level = topple::Level::parse(text.as_bytes())?;
/// assert!(level.problems(&topple::Catalog::built_in()).is_empty());
/// assert_eq!(level.to_bytes(), text.as_bytes());
/// # Ok::<(), topple::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    /// Indexed by id. A slot is never taken away, so ids stay valid and in order.
    pub(super) slots: Vec<Slot>,
    /// The few statements that are neither objects nor comments, to find them without a search.
    directives: BTreeSet<StatementId>,
    /// The first of two slots that are kept free above the objects, for `@level` and `birds`.
    pub(super) header: StatementId,
    pub(super) style: Style,
    pub(crate) import: Option<Arc<Import>>,
}

/// What a level that was read from another format knows of that file.
#[derive(Clone, Debug, Default)]
pub struct Import {
    /// What was skipped or replaced.
    pub problems: Vec<Problem>,
    /// For each line of the level's text, the line that it came from. Empty to count its own.
    pub lines: Vec<u32>,
    /// The fork of Science Birds that it was read as.
    pub fork: Option<&'static str>,
    pub dependencies: Dependencies,
}

/// What an imported level needs that its project does not have.
#[derive(Clone, Debug, Default)]
pub struct Dependencies {
    pub tilesets: Vec<(Name, Properties)>,
    /// Each with its name in `assets/`.
    pub pictures: Vec<(Name, Vec<u8>)>,
}

impl Default for Level {
    fn default() -> Self {
        Self::from_statements(Vec::new(), Style::default())
    }
}

impl Level {
    pub(super) fn from_statements(mut slots: Vec<Slot>, style: Style) -> Self {
        let is_comment =
            |slot: &Slot| slot.as_ref().is_some_and(|statement| statement.content == Content::Comment);
        let header = slots.iter().take_while(|slot| is_comment(slot)).count();
        slots.splice(header..header, [None, None]);
        Self { style, ..Self::from_slots(slots, StatementId(header as u32)) }
    }

    pub(super) fn from_slots(slots: Vec<Slot>, header: StatementId) -> Self {
        let mut level =
            Self { slots, directives: BTreeSet::new(), header, style: Style::default(), import: None };
        level.directives = level.statements().filter(|(_, s)| is_directive(s)).map(|(id, _)| id).collect();
        level
    }

    pub(crate) fn statements(&self) -> impl DoubleEndedIterator<Item = (StatementId, &Arc<Statement>)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, slot)| Some((StatementId(index as u32), slot.as_ref()?)))
    }

    pub(crate) fn statement(&self, id: StatementId) -> Option<&Arc<Statement>> {
        self.slots.get(id.index())?.as_ref()
    }

    pub(crate) fn objects(&self) -> impl DoubleEndedIterator<Item = (StatementId, &Object)> {
        self.statements().filter_map(|(id, statement)| match &statement.content {
            Content::Object(object) => Some((id, object)),
            _ => None,
        })
    }

    pub(crate) fn object(&self, id: StatementId) -> Option<&Object> {
        if let Content::Object(object) = &self.statement(id)?.content { Some(object) } else { None }
    }

    pub(crate) fn directives(&self) -> impl DoubleEndedIterator<Item = (StatementId, &Content)> {
        self.directives.iter().filter_map(|&id| Some((id, &self.statement(id)?.content)))
    }

    pub(crate) fn joints(&self) -> impl Iterator<Item = (StatementId, &Joint)> {
        self.directives().filter_map(|(id, content)| match content {
            Content::Joint(joint) => Some((id, &**joint)),
            _ => None,
        })
    }

    /// The goals and switches, in line order.
    pub(crate) fn rules(&self) -> impl Iterator<Item = (StatementId, &Rule)> {
        self.directives().filter_map(|(id, content)| match content {
            Content::Rule(rule) => Some((id, &**rule)),
            _ => None,
        })
    }

    pub(crate) fn ranges(&self) -> impl Iterator<Item = (StatementId, &Range)> {
        self.directives().filter_map(|(id, content)| match content {
            Content::Range(range) => Some((id, range)),
            _ => None,
        })
    }

    /// Whether it is a puzzle, or has any rule but stars. Any other level must go on playing as its stored wins and
    /// replays expect.
    pub(crate) fn has_own_rules(&self, settings: &Settings) -> bool {
        settings.rules == RuleSetName::Puzzle || self.rules().any(|(_, rule)| rule.kind != RuleKind::Star)
    }

    pub(crate) fn layers(&self) -> impl Iterator<Item = (StatementId, &Layer)> {
        self.directives().filter_map(|(id, content)| match content {
            Content::Layer(layer) => Some((id, layer)),
            _ => None,
        })
    }

    /// Every `@level` statement. Later ones add to and replace earlier ones.
    pub(crate) fn setting_lines(&self) -> impl DoubleEndedIterator<Item = (StatementId, &Properties)> {
        self.directives().filter_map(|(id, content)| match content {
            Content::Settings(properties) => Some((id, properties)),
            _ => None,
        })
    }

    /// The settings, with a default in place of each that is missing or invalid.
    pub(crate) fn settings(&self) -> Settings {
        self.settings_without(|_| false)
    }

    /// With the keys that the project has as fields of its own left to it.
    pub(crate) fn settings_in(&self, catalog: &Catalog) -> Settings {
        self.settings_without(|key| catalog.owns_key(FieldTarget::Level, key))
    }

    fn settings_without(&self, is_custom: impl Fn(&str) -> bool) -> Settings {
        let settings = self.settings_over(Settings::default(), &is_custom);
        let defaults = Settings::defaults_under(settings.rules);
        if defaults == Settings::default() { settings } else { self.settings_over(defaults, &is_custom) }
    }

    fn settings_over(&self, mut settings: Settings, is_custom: &impl Fn(&str) -> bool) -> Settings {
        for (key, value) in self.setting_lines().flat_map(|(_, properties)| properties.iter()) {
            match SETTING_FIELDS.iter().find(|field| *field.key == **key && !is_custom(key)) {
                Some(field) => field.apply_if_valid(&mut settings, Some(value)),
                None => settings.custom.set(key, value.clone()),
            }
        }
        settings
    }

    /// The last `birds` statement, which is the one in use.
    pub(crate) fn birds_line(&self) -> Option<(StatementId, &Birds)> {
        self.directives().rev().find_map(|(id, content)| match content {
            Content::Birds(birds) => Some((id, birds)),
            _ => None,
        })
    }

    pub(crate) fn birds(&self) -> Birds {
        self.birds_line().map(|(_, birds)| birds.clone()).unwrap_or_default()
    }

    /// The last `@solution` statement, which is the one in use.
    pub(crate) fn solution(&self) -> Option<(StatementId, &StoredSolution)> {
        self.directives().rev().find_map(|(id, content)| match content {
            Content::Solution(solution) => Some((id, solution)),
            _ => None,
        })
    }

    /// Where a new statement belongs: settings and birds at the top, anything else at the end.
    pub(crate) fn free_slot_for(&self, content: &Content) -> StatementId {
        let top = match content {
            Content::Settings(_) => Some(self.header),
            Content::Birds(_) => Some(StatementId(self.header.0 + 1)),
            _ => None,
        };
        top.filter(|&id| self.statement(id).is_none()).unwrap_or(StatementId(self.slots.len() as u32))
    }

    /// Gives the statement `id` other content, and keeps its spacing and its comment. With no `id`, adds one.
    pub(crate) fn put(&mut self, id: Option<StatementId>, content: Content) {
        let old = id.and_then(|id| Some((id, self.statement(id)?.rewritten(content.clone()))));
        let (id, statement) = old.unwrap_or_else(|| (self.free_slot_for(&content), self.compose(content)));
        self.swap(id, Some(Arc::new(statement)));
    }

    /// The statements that are not the same in `other`, where one of the two began as a copy of the other.
    pub(crate) fn differences_from(&self, other: &Self) -> Vec<StatementId> {
        let ids = (0..self.slots.len().max(other.slots.len())).map(|index| StatementId(index as u32));
        let differs = |id: &StatementId| match (self.statement(*id), other.statement(*id)) {
            (Some(own), Some(other)) => !Arc::ptr_eq(own, other) && own.text() != other.text(),
            (own, other) => own.is_some() != other.is_some(),
        };
        ids.filter(differs).collect()
    }

    /// Its `@solution`, whatever the moves. It is empty if it has none.
    pub fn stored_moves(&self) -> &[Move] {
        self.solution().map_or(&[], |(_, stored)| stored.moves())
    }

    /// As `@solution`, in place of any that the level has.
    pub(crate) fn store_solution(&mut self, solution: StoredSolution) {
        self.put(self.solution().map(|(id, _)| id), Content::Solution(solution));
    }

    /// Puts `slot` at `id` and returns what was there. Every edit comes down to this.
    pub(crate) fn swap(&mut self, id: StatementId, slot: Slot) -> Slot {
        if self.slots.len() <= id.index() {
            self.slots.resize(id.index() + 1, None);
        }
        if slot.as_deref().is_some_and(is_directive) {
            self.directives.insert(id);
        } else {
            self.directives.remove(&id);
        }
        std::mem::replace(&mut self.slots[id.index()], slot)
    }

    pub(crate) fn line_numbers(&self) -> LineNumbers {
        let mut next = 1;
        let first_line = |slot: &Slot| {
            let lines = slot.as_ref().map_or(0, |statement| statement.source.line_count());
            next += lines;
            next - lines
        };
        let source = |own: u32| {
            self.import.as_ref().and_then(|import| import.lines.get(own as usize - 1)).copied().unwrap_or(own)
        };
        LineNumbers(self.slots.iter().chain([&None]).map(first_line).map(source).collect())
    }
}

fn is_directive(statement: &Statement) -> bool {
    !matches!(statement.content, Content::Object(_) | Content::Comment | Content::Unparsed { .. })
}

/// Where each statement stands in the file, until the level next changes.
#[derive(Clone, Debug, Default)]
pub struct LineNumbers(Vec<u32>);

impl LineNumbers {
    /// How many lines the file has.
    pub fn total(&self) -> u32 {
        self.0.last().map_or(0, |past_the_end| past_the_end - 1)
    }

    pub fn of(&self, id: StatementId) -> u32 {
        self.0.get(id.index()).copied().unwrap_or_default()
    }
}
