//! Results to standard output; messages and progress to standard error. A closed pipe is not an error.

use std::io::{self, Write as _};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::project::{FileError, write_safely};
use crate::runtime::syntax::printable;

pub fn result(text: &str) -> io::Result<()> {
    match io::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

pub fn json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    let mut text = String::new();
    for c in serde_json::to_string(value)?.chars() {
        // serde_json leaves the control characters past 31 as they are, and a terminal obeys them.
        if c.is_control() { text += &format!("\\u{:04x}", u32::from(c)) } else { text.push(c) }
    }
    Ok(result(&(text + "\n"))?)
}

pub fn file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_safely(path, bytes).map_err(|error| FileError::io(path, "write", &error))
}

/// To the file at `path`, or to standard output if that is `-`.
pub fn text_file(path: &Path, text: &str) -> anyhow::Result<()> {
    if path == Path::new("-") { Ok(result(text)?) } else { Ok(file(path, text.as_bytes())?) }
}

pub fn message(text: &str) {
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Shows only on a terminal, and clears itself.
pub fn progress(total: usize, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {pos}/{len} {msg}, {eta} left");
    ProgressBar::new(total as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}
