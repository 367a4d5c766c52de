//! The form on the right: the selected objects, or the level, or a prefab or material.

mod definition;
mod joints;
mod level;
mod objects;
mod ranges;
mod rules;
mod sentence;
mod sheet;
mod spec_form;

use egui::{Frame, ScrollArea, Ui};

use crate::document::Document;
use crate::editor::commands::Commands;
use crate::editor::widgets::{Change, Patch};
use crate::editor::workspace::{Tab, Workspace};
use crate::ui::ScenePainter;
use crate::ui::theme::PADDING;

#[derive(Default)]
pub struct Inspector {
    definition: definition::DefinitionForm,
}

impl Inspector {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        painter: &mut ScenePainter,
        commands: &mut Commands,
    ) {
        let tab = workspace.tab();
        let selection = tab.document.selection();
        // The widgets' ids depend on the selection, so that typed text never carries over to another object.
        let identity =
            format!("{:?}", (tab.id, &tab.subject, selection.len(), selection.first(), selection.last()));
        let subject = tab.subject.clone();
        let contents = |ui: &mut Ui| {
            if let Some(subject) = subject {
                return self.definition.show(ui, &subject, workspace, painter, commands);
            }
            let (tab, open) = workspace.tab_and_project();
            let Tab { document, tool, analysis, pointed_rule, pointed_range, .. } = tab;
            let rules = rules::RulesForm { project: &open.project, tool, analysis, pointed: pointed_rule };
            match document.selection().is_empty() {
                true => level::show(ui, document, rules, pointed_range, painter),
                false => objects::show(ui, document, rules, painter, commands),
            }
        };
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| Frame::new().inner_margin(PADDING).show(ui, |ui| ui.push_id(identity, contents)));
    }
}

/// Makes what was done to the row `label` part of one undo step. `set` gets `None` to revert.
pub(super) fn apply(
    document: &mut Document,
    label: &str,
    change: Option<Change>,
    set: impl Fn(&mut Document, Option<&Patch>),
) {
    let gesture = format!("Set {}", label.to_lowercase());
    let is_ours = document.gesture() == Some(&gesture);
    match change {
        Some(Change::Preview(patch)) => {
            document.retry(&gesture);
            set(document, Some(&patch));
        }
        Some(Change::Set(None)) => {
            document.edit(&format!("Revert {}", label.to_lowercase()), |document| set(document, None))
        }
        Some(Change::Set(patch)) => {
            document.retry(&gesture);
            set(document, patch.as_ref());
            document.commit();
        }
        Some(Change::Commit) if is_ours => document.commit(),
        Some(Change::Cancel) if is_ours => document.abort(),
        _ => {}
    }
}
