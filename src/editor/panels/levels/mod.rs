//! The project's levels as cards, world by world in the order of play.

mod card;
mod heading;
mod plot;
mod worlds;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use egui::{DragAndDrop, Key, Modifiers, ScrollArea, Ui, vec2};

use self::plot::DifficultyPlot;
use crate::editor::commands::{Commands, Request};
use crate::editor::widgets::card_grid;
use crate::editor::workspace::{Card, ProjectVersion, Workspace};
use crate::project::{LevelSource, ProjectEdit};
use crate::scene::DrawList;
use crate::ui::{Entry, Memo, ScenePainter, Typed};

const MIN_CARD: f32 = 220.0;
/// A dragged card scrolls the list while it is this near to an edge.
const SCROLL_EDGE: f32 = 40.0;

/// By the card's index and the revision of its tab.
type Pictures = HashMap<(usize, u64), DrawList>;

#[derive(Default)]
pub struct Browser {
    pictures: Memo<ProjectVersion, Pictures>,
    renaming: Option<(LevelSource, String)>,
    selection: BTreeSet<PathBuf>,
    /// The card that a Shift-click selects from.
    anchor: usize,
    plot: DifficultyPlot,
}

/// Levels are given by their places in the order of play.
enum BrowserAction {
    Request(Request),
    Duplicate(LevelSource),
    Rename(LevelSource, String),
    Delete(Vec<usize>),
    Edit(ProjectEdit),
}

/// By their files, since those may change during the drag.
struct DraggedCards(BTreeSet<PathBuf>);

fn places_of(paths: &BTreeSet<PathBuf>, cards: &[Card]) -> Vec<usize> {
    (0..cards.len()).filter(|index| paths.contains(cards[*index].source.path())).collect()
}

/// What was typed, once that is over, unless it is blank or as it was.
fn finished(ui: &mut Ui, entry: Entry<'_>) -> Option<String> {
    let before = entry.shown.clone();
    let Typed::Finished(text) = entry.show(ui, |text| !text.trim().is_empty()).0? else { return None };
    Some(text.trim().to_owned()).filter(|text| !text.is_empty() && *text != before)
}

impl Browser {
    /// Returns the hint for the status bar.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        painter: &mut ScenePainter,
        commands: &mut Commands,
    ) -> &'static str {
        match heading::show(ui, workspace.project(), commands) {
            Some(ProjectEdit::RestoreLevel(paths)) => workspace.restore_level(paths),
            Some(edit) => _ = workspace.edit_project(edit),
            None => {}
        }
        self.plot.show(ui, workspace, commands);
        if workspace.project().cards().is_empty() {
            ui.weak("This folder has no levels yet. Make a new one, and save it here.");
        }
        let of_keys = self.take_keys(ui, workspace.project().cards());
        let of_cards =
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.worlds_ui(ui, workspace, painter));
        match of_cards.inner.or(of_keys) {
            Some(BrowserAction::Request(request)) => commands.queue.push(request),
            Some(BrowserAction::Duplicate(source)) => workspace.duplicate_level(&source),
            Some(BrowserAction::Rename(source, name)) => workspace.rename_level(&source, &name),
            Some(BrowserAction::Delete(levels)) => workspace.delete_levels(levels),
            Some(BrowserAction::Edit(edit)) => _ = workspace.edit_project(edit),
            None => {}
        }
        "Click a level to open it. Ctrl-click or Shift-click selects several. Drag them, or right-click, to move them. {Undo} undoes."
    }

    fn take_keys(&mut self, ui: &Ui, cards: &[Card]) -> Option<BrowserAction> {
        let is_free = !ui.text_edit_focused() && ui.memory(|memory| memory.top_modal_layer().is_none());
        let is_pressed = |key| is_free && ui.input(|input| input.key_pressed(key));
        if is_pressed(Key::Escape) {
            self.selection.clear();
        }
        let selected = (is_pressed(Key::Delete) || is_pressed(Key::Backspace))
            .then(|| places_of(&self.selection, cards));
        selected.filter(|levels| !levels.is_empty()).map(BrowserAction::Delete)
    }

    fn worlds_ui(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        painter: &mut ScenePainter,
    ) -> Option<BrowserAction> {
        let (open, mut act, mut first) = (workspace.project(), None, 0);
        for (place, levels) in open.campaign().levels.chunk_by(|a, b| a.world == b.world).enumerate() {
            let cards = first..first + levels.len();
            act = worlds::heading_ui(ui, open, place, cards.clone()).map(BrowserAction::Edit).or(act);
            card_grid(ui, cards.clone(), MIN_CARD, card::CAPTION_HEIGHT, |ui, index, response| {
                act = self.card_ui(ui, response, index, workspace, painter).or(act.take());
            });
            ui.add_space(12.0);
            first = cards.end;
        }
        if let Some(pointer) =
            ui.pointer_latest_pos().filter(|_| DragAndDrop::has_payload_of_type::<DraggedCards>(ui))
        {
            let inside = ui.clip_rect().shrink(SCROLL_EDGE);
            let past = (inside.top() - pointer.y).max(0.0) - (pointer.y - inside.bottom()).max(0.0);
            ui.scroll_with_delta(vec2(0.0, past.clamp(-SCROLL_EDGE, SCROLL_EDGE) / 2.0));
        }
        worlds::new_world_ui(ui, open).map(BrowserAction::Edit).or(act)
    }

    /// Returns whether a click with these `modifiers` was one that selects.
    fn select(&mut self, index: usize, cards: &[Card], modifiers: Modifiers) -> bool {
        let path_of = |card: &Card| card.source.path().to_owned();
        if modifiers.shift {
            let from = if self.selection.is_empty() { index } else { self.anchor.min(cards.len() - 1) };
            self.selection.extend(cards[from.min(index)..=from.max(index)].iter().map(path_of));
        } else if !modifiers.command {
            self.selection.clear();
        } else if !self.selection.remove(cards[index].source.path()) {
            self.selection.insert(path_of(&cards[index]));
        }
        self.anchor = index;
        modifiers.shift || modifiers.command
    }

    /// The selection if `card` is in it, or else that alone.
    fn meant_by(&self, card: &Card) -> BTreeSet<PathBuf> {
        let path = card.source.path();
        if self.selection.contains(path) { self.selection.clone() } else { [path.to_owned()].into() }
    }
}
