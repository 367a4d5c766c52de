//! Undo, the clipboard, the selection, and making prefabs of it.

use egui::{Context, ViewportCommand};

use crate::document::{BrushMode, DefinitionId, Direction, Document, Fragment, Region};
use crate::editor::commands::{EditCommand, PrefabCommand};
use crate::editor::panels::{PaletteEntry, Prompt};
use crate::editor::state::Editor;
use crate::editor::workspace::Tab;
use crate::runtime::geometry::Point;
use crate::runtime::prefab::Section;

/// The clipboard's text arrives within this many frames of being asked for.
const PASTE_FRAMES: u64 = 3;

impl Editor {
    pub(super) fn run_edit_command(&mut self, context: &Context, command: EditCommand) {
        let (tab, label) = (self.workspace.tab_mut(), command.info().name);
        let copy = |document: &Document| context.copy_text(Fragment::of_selection(document).to_text());
        let tiles = tab.tool.brush().and_then(|brush| brush.selected(&tab.document));
        match command {
            EditCommand::Copy | EditCommand::Cut | EditCommand::Delete if tab.tool.brush().is_some() => {
                if let Some(tiles) = tiles.as_ref().filter(|_| command != EditCommand::Delete) {
                    context.copy_text(tiles.to_text());
                }
                if command != EditCommand::Copy {
                    tab.edit_unless_held(label, |document| {
                        document.replace_region(tiles.as_ref(), None);
                    });
                }
            }
            EditCommand::Undo => self.undo(),
            EditCommand::Redo | EditCommand::SelectAll if tab.tool.is_held() => {}
            EditCommand::Redo => self.undo_report = self.workspace.step(Direction::Redo),
            EditCommand::Copy => copy(&tab.document),
            EditCommand::Cut => {
                tab.edit_unless_held(label, |document| context.copy_text(document.cut_selection().to_text()))
            }
            EditCommand::Paste | EditCommand::PasteInPlace => {
                // An empty clipboard sends no answer, so the wish must not outlast the frames that one takes.
                let until = context.cumulative_frame_nr() + PASTE_FRAMES;
                self.pastes_in_place_until = if command == EditCommand::PasteInPlace { until } else { 0 };
                context.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            EditCommand::Duplicate => tab.edit_unless_held(label, |document| {
                document
                    .add(&Fragment::of_selection(document), Point::X * document.selection_bounds().size().x);
            }),
            EditCommand::Delete => tab.edit_unless_held(label, Document::delete_selection),
            EditCommand::SelectAll => tab.document.select_all(),
            EditCommand::Cancel if self.panels.prompt.take().is_some() => tab.document.abort(),
            EditCommand::Cancel if tab.tool.cancel(&mut tab.document) || tab.subject.take().is_some() => {}
            EditCommand::Cancel => {
                tab.document.leave_group_unless_holding(None);
                tab.document.select([]);
            }
        }
    }

    fn undo(&mut self) {
        let Tab { document, tool, .. } = self.workspace.tab_mut();
        if let Some(sketch) = tool.sketch_mut().filter(|sketch| sketch.is_drawing()) {
            sketch.take_back_point();
        } else if tool.is_held() {
            tool.cancel(document);
        } else {
            self.undo_report = self.workspace.step(Direction::Undo);
        }
    }

    pub(in crate::editor) fn paste(&mut self, context: &Context, text: &str) {
        self.workspace.end_gestures();
        let (fragment, unparsed) = Fragment::from_text(text);
        let is_in_place = context.cumulative_frame_nr() < std::mem::take(&mut self.pastes_in_place_until);
        if fragment.is_empty() {
            let help = "The clipboard has no objects. They look like `wood-box 900 615 0`.";
            return match Region::from_text(text) {
                Some(region) => self.paste_tiles(region, is_in_place),
                None => self.workspace.notices.tell(help),
            };
        } else if let Some(problem) = unparsed {
            self.workspace.notices.error(format!("Not all of the clipboard could be pasted. Line {problem}"));
        }
        let Tab { document, pointer_at, viewport, .. } = self.workspace.tab_mut();
        let target = pointer_at.or(viewport.map(|viewport| viewport.camera.centre)).filter(|_| !is_in_place);
        let offset =
            target.map_or(Point::ZERO, |at| (at - fragment.bounds(document.catalog()).centre()).round());
        document.edit("Paste", |document| document.add(&fragment, offset));
    }

    /// They go on the brush, since laying them at once would wipe out whatever is under the pointer.
    fn paste_tiles(&mut self, region: Region, is_in_place: bool) {
        let Tab { document, tool, .. } = self.workspace.tab_mut();
        tool.start_tiling(document, if is_in_place { BrushMode::Select } else { BrushMode::Paint });
        let Some(brush) = tool.brush_mut() else { return };
        if !is_in_place {
            brush.region = Some(region);
        } else if document.edit("Paste", |document| document.replace_region(None, Some(&region))) {
            brush.selection = Some(region.cells);
        } else {
            self.workspace.notices.error("A level holds at most 250,000 tiles.");
        }
    }

    pub(super) fn run_prefab_command(&mut self, command: PrefabCommand) {
        self.workspace.end_gestures();
        if command == PrefabCommand::NewMaterial {
            let name = format!("my-{}", self.workspace.material_in_use());
            self.panels.prompt = Some(Prompt::name(PaletteEntry::Material, name));
        }
        let tab = self.workspace.tab_mut();
        let Some(spec) = tab.document.selected().next().map(|placed| placed.spec.clone()) else { return };
        match command {
            PrefabCommand::MakePrefab => {
                self.panels.prompt = Some(Prompt::name(PaletteEntry::Prefab, format!("my-{}", spec.prefab)))
            }
            PrefabCommand::SaveStructure => {
                self.panels.prompt = Some(Prompt::name(PaletteEntry::Structure, "my-structure".into()))
            }
            PrefabCommand::NewMaterial => {}
            PrefabCommand::ApplyToPrefab => self.workspace.apply_overrides(),
            PrefabCommand::EditPrefab => {
                tab.subject = Some(DefinitionId { section: Section::Prefabs, name: spec.prefab.clone() })
            }
            PrefabCommand::EditMaterial => {
                tab.subject =
                    Some(DefinitionId { section: Section::Materials, name: spec.material.name.clone() })
            }
        }
    }
}
