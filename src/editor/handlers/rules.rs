//! Making goals, switches and moves of the selection.

use crate::document::{Document, PickFor};
use crate::editor::commands::RuleCommand;
use crate::editor::state::Editor;
use crate::editor::workspace::Tab;
use crate::runtime::level::StatementId;
use crate::runtime::prefab::OnTap;
use crate::runtime::syntax::Choice as _;

/// The joint that was right-clicked, or else those of the selection.
fn joints_meant(tab: &Tab) -> Vec<StatementId> {
    let joints: Vec<_> = tab.document.selected_joints().map(|(id, _)| id).collect();
    tab.clicked_joint.filter(|id| joints.contains(id)).map_or(joints, |id| vec![id])
}

/// Whether the selection has the move that `command` gives and takes. `None` for the other commands.
pub fn is_move_on(tab: &Tab, command: RuleCommand) -> Option<bool> {
    let document = &tab.document;
    let mut behaviours = document.selected().map(|placed| &placed.spec.behaviours);
    let is_on = match command {
        _ if document.selection().is_empty() => false,
        RuleCommand::InTray => behaviours.all(|own| own.tray),
        RuleCommand::Tappable => behaviours.all(|own| own.on_tap != OnTap::Off),
        RuleCommand::Cuttable => document.can_be_cut(&joints_meant(tab)),
        _ => false,
    };
    matches!(command, RuleCommand::InTray | RuleCommand::Tappable | RuleCommand::Cuttable).then_some(is_on)
}

impl Editor {
    pub(super) fn run_rule_command(&mut self, command: RuleCommand) {
        self.workspace.end_gestures();
        if let Some(why) = why_not(self.workspace.tab(), command) {
            return self.workspace.notices.tell(why);
        }
        let tab = self.workspace.tab_mut();
        let (turns_on, joints) = (is_move_on(tab, command) == Some(false), joints_meant(tab));
        let Some(&first) = tab.document.selection().first() else { return };
        let edit: &dyn Fn(&mut Document) = match command {
            RuleCommand::MustGetTo => return tab.tool.start_picking(&mut tab.document, PickFor::Destination),
            RuleCommand::AddSwitch => {
                return tab.tool.start_picking(&mut tab.document, PickFor::Switch(first));
            }
            RuleCommand::MustSurvive => &Document::must_survive,
            RuleCommand::MustBeDestroyed => &Document::must_be_destroyed,
            RuleCommand::InTray => &|document| document.set_in_tray(turns_on),
            RuleCommand::Tappable => &|document| document.set_tappable(turns_on),
            RuleCommand::Cuttable => &|document| document.set_cuttable(&joints, turns_on),
        };
        tab.document.edit(command.info().name, edit);
        if command == RuleCommand::InTray {
            tab.reveal_tray();
        }
    }
}

fn why_not(tab: &Tab, command: RuleCommand) -> Option<String> {
    let rules = tab.document.settings().rules;
    if command != RuleCommand::AddSwitch && !rules.takes_moves() {
        Some(format!(
            "The {} rules have their own goal and moves. Set the level's Rules to puzzle first.",
            rules.name()
        ))
    } else if tab.document.selected().all(|placed| placed.spec.behaviours.decor) {
        Some("Decoration is not in the game, so no rule can be about it.".into())
    } else if command == RuleCommand::Cuttable && joints_meant(tab).is_empty() {
        Some("Only a joint can be cut. Hang this from a rope first.".into())
    } else {
        None
    }
}
