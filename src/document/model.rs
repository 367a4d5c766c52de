use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::LiveRange;
use super::history::{Direction, History};
use super::resolved::{Resolved, is_playable};
use crate::runtime::geometry::Rect;
use crate::runtime::level::{
    Content, Layer, Level, NameIndex, Placed, Placement, Settings, Slot, StatementId, TileLayer,
};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::Name;

pub type Selection = BTreeSet<StatementId>;

const RELOAD: &str = "Reload from disk";

/// What a step replaced.
pub struct Change {
    replaced: Replaced,
    /// Before it and after it.
    selections: [Selection; 2],
}

enum Replaced {
    Statements(Vec<(StatementId, Slot)>),
    /// A level that is read again numbers its statements anew.
    Level(Box<Level>),
}

/// A gesture under way. Its edits show at once, and become one undo step or are aborted.
struct Transaction {
    label: String,
    originals: BTreeMap<StatementId, Slot>,
    selection: Selection,
    remarks: Vec<String>,
    /// What each target such as `L12` in `@solution` stood for as it began.
    line_targets: Vec<(String, StatementId)>,
}

impl Resolved {
    fn swap_all(&mut self, replaced: &mut Replaced) {
        match replaced {
            Replaced::Statements(slots) => {
                for (id, slot) in slots {
                    *slot = self.swap(*id, slot.take());
                }
                self.placement.tidy();
            }
            Replaced::Level(level) => {
                let other = Self::new(std::mem::take(level), self.catalog.clone());
                **level = std::mem::replace(self, other).level;
            }
        }
    }
}

/// A level being edited, with its selection and its history.
pub struct Document {
    resolved: Resolved,
    history: History<Change>,
    transaction: Option<Transaction>,
    selection: Selection,
    /// The position in the history that matches the file, if any does.
    saved_at: Option<u64>,
    /// Its file has been deleted, so this is the only copy.
    pub has_lost_file: bool,
    /// The group that a double click has entered, as a path such as `castle/tower`.
    pub(super) entered: Option<Name>,
    /// The layer that new objects go to.
    pub active_layer: Option<Name>,
    /// The tile layer that is painted; `None` for the main one.
    pub active_tile_layer: Option<Name>,
    /// The range whose sweep the inspector has asked for, until the analysis takes it.
    pub range_to_sweep: Option<StatementId>,
    /// What edits have done beyond what was asked, until the designer is told.
    pub remarks: Vec<String>,
}

impl Document {
    pub fn new(level: Level, catalog: Arc<Catalog>) -> Self {
        Self {
            resolved: Resolved::new(level, catalog),
            history: History::default(),
            transaction: None,
            selection: Selection::new(),
            saved_at: Some(0),
            has_lost_file: false,
            entered: None,
            active_layer: None,
            active_tile_layer: None,
            range_to_sweep: None,
            remarks: Vec::new(),
        }
    }

    pub fn level(&self) -> &Level {
        &self.resolved.level
    }

    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.resolved.catalog
    }

    pub fn settings(&self) -> &Settings {
        &self.resolved.settings
    }

    pub fn placement(&self) -> &Placement {
        &self.resolved.placement
    }

    pub fn names(&self) -> &NameIndex {
        self.resolved.names.get_or_init(|| NameIndex::new(self.level(), self.catalog()))
    }

    /// The objects that the player places or taps.
    pub fn playable_pieces(&self) -> impl Iterator<Item = &Placed> {
        let find =
            || self.placement().all().filter(|placed| is_playable(placed)).map(|placed| placed.id).collect();
        self.resolved.playable_pieces.get_or_init(find).iter().filter_map(|id| self.placement().get(*id))
    }

    /// Those that are valid and count.
    pub fn ranges(&self) -> &[LiveRange] {
        self.resolved.ranges.get_or_init(|| LiveRange::all(self.level(), self.catalog(), self.placement()))
    }

    /// The layers that have an `@layer` statement.
    pub fn layers(&self) -> &[Layer] {
        &self.resolved.layers
    }

    /// Those whose tileset is known.
    pub fn tile_layers(&self) -> &[TileLayer] {
        self.resolved.tiles.get_or_init(|| self.level().tile_layers(self.catalog()))
    }

    /// The one that is painted. An undo may have taken the active one away.
    pub fn tiles(&self) -> Option<&TileLayer> {
        let named =
            |name: &Option<Name>| self.tile_layers().iter().find(|layer| layer.settings.name == *name);
        named(&self.active_tile_layer).or_else(|| named(&None))
    }

    /// Changes whenever the level or its prefabs do, and is never the same for two documents.
    pub fn revision(&self) -> u64 {
        self.resolved.revision
    }

    pub fn set_catalog(&mut self, catalog: Arc<Catalog>) {
        self.resolved = Resolved::new(std::mem::take(&mut self.resolved.level), catalog);
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn selected(&self) -> impl Iterator<Item = &Placed> {
        self.selection.iter().filter_map(|id| self.placement().get(*id))
    }

    /// The selected object, if there is just one.
    pub(super) fn single_selected(&self) -> Option<&Placed> {
        self.selected().next().filter(|_| self.selection.len() == 1)
    }

    pub fn selection_bounds(&self) -> Rect {
        self.bounds_of(&self.selection)
    }

    pub(super) fn bounds_of(&self, ids: &Selection) -> Rect {
        ids.iter()
            .filter_map(|id| self.placement().get(*id))
            .fold(Rect::NOTHING, |all, placed| all.union(placed.bounds))
    }

    /// Selects exactly those of `ids` that are objects.
    pub fn select(&mut self, ids: impl IntoIterator<Item = StatementId>) {
        self.selection = ids.into_iter().filter(|id| self.placement().get(*id).is_some()).collect();
    }

    /// Runs `change` as one undo step.
    pub fn edit<T>(&mut self, label: &str, change: impl FnOnce(&mut Self) -> T) -> T {
        self.begin(label);
        let result = change(self);
        self.commit();
        result
    }

    /// Starts a gesture, ending any other.
    pub fn begin(&mut self, label: &str) {
        self.commit();
        let selection = self.selection.clone();
        self.transaction = Some(Transaction {
            label: label.to_owned(),
            originals: BTreeMap::new(),
            selection,
            remarks: Vec::new(),
            line_targets: self.line_targets(),
        });
    }

    /// Takes back what the gesture `label` has done so far, so that it can be done afresh with
    /// another value. Starts that gesture if it is not the one under way.
    pub fn retry(&mut self, label: &str) {
        if self.gesture() == Some(label) {
            self.abort();
        }
        self.begin(label);
    }

    /// Has the designer told of a side effect of the gesture, once that is committed.
    pub(super) fn remark(&mut self, words: impl Into<String>) {
        let words = words.into();
        let remarks =
            self.transaction.as_mut().map_or(&mut self.remarks, |transaction| &mut transaction.remarks);
        if !remarks.contains(&words) {
            remarks.push(words);
        }
    }

    /// What the gesture under way is called.
    pub fn gesture(&self) -> Option<&str> {
        Some(&self.transaction.as_ref()?.label)
    }

    /// Ends the gesture as one step, or as none if it changed nothing.
    pub fn commit(&mut self) {
        if let Some(transaction) =
            self.transaction.as_ref().filter(|_| self.level().ranges().next().is_some())
        {
            self.follow_ranges(&transaction.originals.keys().copied().collect::<Vec<_>>());
        }
        let unfollowed = self.transaction.as_mut().filter(|transaction| {
            self.resolved.level.solution().is_some_and(|(id, _)| !transaction.originals.contains_key(&id))
        });
        if let Some(targets) = unfollowed.map(|transaction| std::mem::take(&mut transaction.line_targets)) {
            self.follow_lines(&targets);
        }
        let Some(Transaction { label, originals, selection, remarks, .. }) = self.transaction.take() else {
            return;
        };
        self.remarks.extend(remarks);
        let is_unchanged = |(id, original): &(StatementId, Slot)| {
            original.as_ref().map(|s| s.content()) == self.level().statement(*id).map(|s| s.content())
        };
        let slots: Vec<_> = originals.into_iter().filter(|entry| !is_unchanged(entry)).collect();
        if !slots.is_empty() {
            let selections = [selection, self.selection.clone()];
            self.history.push(label, Change { replaced: Replaced::Statements(slots), selections });
        }
        self.resolved.placement.tidy();
    }

    /// Ends the gesture as if it had never begun.
    pub fn abort(&mut self) {
        let Some(transaction) = self.transaction.take() else { return };
        for (id, original) in transaction.originals {
            self.resolved.swap(id, original);
        }
        self.selection = transaction.selection;
    }

    /// What a statement said when the gesture began, so that a drag never adds up its roundings.
    pub(super) fn original(&self, id: StatementId) -> Option<&Content> {
        let saved = self.transaction.as_ref().and_then(|transaction| transaction.originals.get(&id));
        saved.map_or(self.level().statement(id), Option::as_ref).map(|statement| statement.content())
    }

    pub(super) fn put(&mut self, id: StatementId, content: Content) {
        if let Some(old) = self.level().statement(id).filter(|old| *old.content() != content) {
            self.record(id, Some(Arc::new(old.rewritten(content))));
        }
    }

    pub(super) fn insert(&mut self, content: Content) -> StatementId {
        let id = self.level().free_slot_for(&content);
        self.record(id, Some(Arc::new(self.level().compose(content))));
        id
    }

    pub(super) fn put_or_insert(&mut self, id: Option<StatementId>, content: Content) {
        if let Some(id) = id {
            self.put(id, content);
        } else {
            self.insert(content);
        }
    }

    /// Removes one statement of any kind.
    pub fn remove(&mut self, id: StatementId) {
        self.record(id, None);
        self.selection.remove(&id);
    }

    pub(super) fn record(&mut self, id: StatementId, slot: Slot) {
        if self.transaction.is_none() {
            self.begin("Edit");
        }
        let old = self.resolved.swap(id, slot);
        if let Some(transaction) = &mut self.transaction {
            transaction.originals.entry(id).or_insert(old);
        }
    }

    /// Takes `level`, which is what its file now holds, as one more step.
    pub fn reload(&mut self, level: Level) {
        self.commit();
        // A program that empties a file before it writes it has made one change, not two.
        let is_halfway = self.history.next(Direction::Undo).is_some_and(|step| step.label == RELOAD);
        if is_halfway && self.level().statements().next().is_none() {
            self.undo();
        }
        let mut replaced = Replaced::Level(Box::new(level));
        self.resolved.swap_all(&mut replaced);
        let selections = [std::mem::take(&mut self.selection), Selection::new()];
        self.history.push(RELOAD.into(), Change { replaced, selections });
        self.mark_saved();
    }

    /// Runs `change`, and has any step that it makes undone and redone with a step of the prefab files.
    pub fn joined_to(&mut self, prefab_step: Option<u64>, change: impl FnOnce(&mut Self)) {
        self.commit();
        let before = self.history.position();
        change(self);
        if let Some(step) = self.history.last_mut().filter(|step| step.id != before) {
            step.joined_to = prefab_step;
        }
    }

    pub fn history(&self) -> &History<Change> {
        &self.history
    }

    pub fn can_undo(&self) -> bool {
        self.history.done() > 0 || self.has_pending_edits()
    }

    pub fn can_redo(&self) -> bool {
        self.history.done() < self.history.length()
    }

    pub fn undo(&mut self) {
        self.step(Direction::Undo);
    }

    pub fn redo(&mut self) {
        self.step(Direction::Redo);
    }

    pub fn step(&mut self, direction: Direction) {
        self.commit();
        let Some(step) = self.history.take_next(direction) else { return };
        self.resolved.swap_all(&mut step.change.replaced);
        self.selection = step.change.selections[usize::from(direction == Direction::Redo)].clone();
    }

    /// Undoes or redoes until `done` steps are in effect.
    pub fn go_to_step(&mut self, done: usize) {
        self.commit();
        while self.history.done() > done {
            self.undo();
        }
        while self.history.done() < done.min(self.history.length()) {
            self.redo();
        }
    }

    /// Whether closing it would lose anything.
    pub fn is_modified(&self) -> bool {
        self.is_edited() || self.has_lost_file
    }

    /// Whether it differs from what was last read or saved.
    pub fn is_edited(&self) -> bool {
        self.saved_at != Some(self.history.position()) || self.has_pending_edits()
    }

    fn has_pending_edits(&self) -> bool {
        self.transaction.as_ref().is_some_and(|transaction| !transaction.originals.is_empty())
    }

    pub fn mark_saved(&mut self) {
        self.commit();
        (self.saved_at, self.has_lost_file) = (Some(self.history.position()), false);
    }

    /// Marks the level as modified at every position in its history.
    pub fn mark_unsaved(&mut self) {
        self.saved_at = None;
    }
}
