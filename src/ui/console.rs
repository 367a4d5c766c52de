//! The program needs a console for its commands, and Windows would keep that open behind the window.
//! So it starts itself again without one, and waits to hear whether that copy's window has opened.

use std::io::{BufRead as _, BufReader, Write as _};
use std::os::windows::process::CommandExt as _;
use std::process::{Command, Stdio};

const DETACHED_PROCESS: u32 = 8;
const MARK: &str = "TOPPLE_DETACHED";

/// `None` in the copy, and where none can be started: this process is then to open the window.
pub fn restart_without() -> Option<anyhow::Result<()>> {
    let program = std::env::current_exe().ok().filter(|_| std::env::var_os(MARK).is_none())?;
    let mut command = Command::new(program);
    command.args(std::env::args_os().skip(1)).env(MARK, "1").creation_flags(DETACHED_PROCESS);
    let pipe = command.stdout(Stdio::piped()).spawn().ok()?.stdout?;
    Some(match BufReader::new(pipe).lines().next() {
        Some(Ok(line)) if line.is_empty() => Ok(()),
        Some(Ok(failure)) => Err(anyhow::anyhow!(failure)),
        _ => Err(anyhow::anyhow!("cannot open a window: the program ended before it had one")),
    })
}

/// Tells the first process how opening the window went.
pub fn report(failure: Option<&anyhow::Error>) {
    if std::env::var_os(MARK).is_none() {
        return;
    }
    let line = failure.map(|error| error.to_string().replace('\n', " ")).unwrap_or_default();
    // That process may have ended.
    writeln!(std::io::stdout(), "{line}").unwrap_or_default();
    // After a double click, its console closes before anyone can read it.
    if failure.is_some() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Topple")
            .set_description(line)
            .show();
    }
}
