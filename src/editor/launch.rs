use std::path::Path;

use super::app::{Editor, Environment};
use super::preferences::Preferences;
use crate::project::{Opening, UserFolders};
use crate::ui::open_window;

/// Opens the editor on a level or a folder; with neither, on the project around the working folder.
pub fn edit(path: Option<&Path>) -> anyhow::Result<()> {
    let opening = Opening::of(path)?;
    let environment = Environment { folders: UserFolders::usual(), has_system_dialogs: true };
    let preferences = Preferences::load(&environment.folders.settings_file);
    open_window(preferences.window_size, move |context| {
        Box::new(Editor::new(context, opening, preferences, environment))
    })
}
