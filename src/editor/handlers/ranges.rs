//! Letting the selection's place or size vary.

use crate::editor::commands::RangeCommand;
use crate::editor::state::Editor;
use crate::runtime::level::Owner;

impl Editor {
    pub(super) fn run_range_command(&mut self, command: RangeCommand) {
        self.workspace.end_gestures();
        let document = &mut self.workspace.tab_mut().document;
        if !document.settings().rules.takes_moves() {
            return self
                .workspace
                .notices
                .tell("Only a slingshot level or a puzzle can be tuned and varied.");
        }
        let word = match command {
            RangeCommand::VaryX => "x",
            RangeCommand::VaryY => "y",
            RangeCommand::VaryRotation => "rotation",
            RangeCommand::VaryWidth => "width",
            RangeCommand::VaryHeight => "height",
        };
        let owner = Owner::Objects(document.selection().iter().copied().collect());
        document.edit("Let it vary", |document| document.let_vary(&owner, word));
    }
}
