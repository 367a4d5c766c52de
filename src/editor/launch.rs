use super::preferences::Preferences;
use super::state::{Editor, Environment};
use crate::project::Opening;
use crate::storage::{Storage, UserFolders};
use crate::ui::open_window;

/// Opens the editor in a window of its own.
pub fn edit(opening: Opening) -> anyhow::Result<()> {
    let environment = Environment {
        has_system_dialogs: may_have_system_dialogs(),
        has_sound: true,
        ..Environment::quiet(UserFolders::usual(), crate::analysis::DEFAULT_PLAYERS)
    };
    let preferences = Preferences::load(&environment.folders);
    open_window(preferences.window_size, [800.0, 500.0], move |context| {
        Box::new(Editor::new(context, opening, preferences, environment))
    })
}

/// On Linux a dialog comes from a portal on the session bus, or else from zenity. With neither, there is none.
fn may_have_system_dialogs() -> bool {
    let is_in = |variable: &str, file: &str| {
        std::env::var_os(variable).is_some_and(|folders| {
            std::env::split_paths(&folders).any(|folder| Storage::disk().exists(&folder.join(file)))
        })
    };
    !cfg!(target_os = "linux")
        || std::env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some()
        || is_in("XDG_RUNTIME_DIR", "bus")
        || is_in("PATH", "zenity")
}
