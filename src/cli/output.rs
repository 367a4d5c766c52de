//! Results to standard output; messages and progress to standard error. A closed pipe is not an error.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal as _, Write as _};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::project::{FileKind, Format, Inputs, OutputError, Project};
use crate::runtime::syntax::{Problem, decode_text, printable};
use crate::storage::{Batch, FileError};

/// Whether `path` stands for standard input or output.
pub fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn result(text: &str) -> io::Result<()> {
    print(text.as_bytes())
}

fn print(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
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

#[derive(Clone, Copy, clap::Args)]
pub struct Force {
    /// Let the output replace a level, or a file in a project's levels/, prefabs/, assets/ or playtests/
    #[arg(long = "force")]
    pub is_given: bool,
}

/// A file to write, or standard output, that has been found safe to write.
pub struct Output<'a> {
    path: &'a Path,
    kind: FileKind,
    inputs: &'a Inputs,
    force: Force,
}

impl<'a> Output<'a> {
    pub fn new(
        path: &'a Path,
        kind: FileKind,
        inputs: &'a Inputs,
        force: Force,
    ) -> Result<Self, OutputError> {
        if !is_stream(path) {
            inputs.check(path, kind, force.is_given)?;
        }
        Ok(Self { path, kind, inputs, force })
    }

    pub fn of_picture(path: &'a Path, inputs: &'a Inputs, force: Force) -> anyhow::Result<Self> {
        let (shown, is_level) =
            (path.display(), Format::of(path).is_some_and(|format| format.file_kind() == FileKind::Level));
        anyhow::ensure!(!is_level, "{shown}: the picture is a PNG, and would replace a level");
        anyhow::ensure!(
            !(is_stream(path) && io::stdout().is_terminal()),
            "a terminal cannot show a PNG; send it to a file or a pipe"
        );
        Ok(Self::new(path, FileKind::Derived, inputs, force)?)
    }

    /// Together with the files of `batch`, which are named on standard error.
    pub fn write_after(&self, batch: Batch, bytes: &[u8]) -> anyhow::Result<()> {
        if is_stream(self.path) {
            return show(bytes);
        }
        // The work since the first check may have been long.
        let written = self.inputs.write(batch, self.path, self.kind, self.force.is_given, bytes)?;
        messages(
            written.iter().filter(|path| *path != self.path).map(|path| format!("wrote {}", path.display())),
        );
        Ok(())
    }

    pub fn write(&self, bytes: &[u8]) -> anyhow::Result<()> {
        self.write_after(Batch::new(&self.inputs.storage), bytes)
    }
}

/// Prints a file's content, of which a terminal gets only plain text.
pub fn show(bytes: &[u8]) -> anyhow::Result<()> {
    if !io::stdout().is_terminal() {
        return Ok(print(bytes)?);
    }
    for line in decode_text(bytes)?.lines() {
        result(&(printable(&line.replace('\t', " ")) + "\n"))?;
    }
    Ok(())
}

/// Each with its file.
pub fn problems<'a>(problems: impl IntoIterator<Item = &'a (PathBuf, Problem)>) {
    messages(problems.into_iter().map(|(file, problem)| problem.in_file(file.display())));
}

pub fn problems_in(file: &Path, problems: &[Problem]) {
    messages(problems.iter().map(|problem| problem.in_file(file.display())));
}

/// Prints what is wrong with its files and sounds. Returns whether they give its levels the right values.
pub fn project_is_valid(project: &Project) -> bool {
    problems(project.file_problems().chain(project.asset_problems()));
    project.ensure_valid().inspect_err(invalid_project).is_ok()
}

/// Says why a command stops, after the problems themselves have been printed.
pub fn invalid_project(error: &FileError) {
    message(&format!(
        "topple: nothing was done, because the error in {} could give a level the wrong values",
        error.path.display()
    ));
}

#[expect(
    clippy::let_underscore_must_use,
    reason = "with standard error closed there is nowhere left to complain"
)]
pub fn message(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub fn messages(all: impl IntoIterator<Item = impl ToString>) {
    for text in all {
        message(&text.to_string());
    }
}

/// Prints each of Topple's own warnings once, and none of its libraries'.
pub struct Logger(Mutex<BTreeSet<String>>);

pub static LOGGER: Logger = Logger(Mutex::new(BTreeSet::new()));

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("topple")
    }

    fn log(&self, record: &log::Record<'_>) {
        let text = format!("topple: warning: {}", record.args());
        if self.enabled(record.metadata()) && self.0.lock().is_ok_and(|mut told| told.insert(text.clone())) {
            message(&text);
        }
    }

    fn flush(&self) {}
}

/// Shows only on a terminal, and clears itself.
pub fn progress(total: usize, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {pos}/{len} {msg}, {eta} left");
    ProgressBar::new(total as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}

/// Runs `work`, whose length is not known, and meanwhile shows `count` on a terminal.
pub fn while_counting<T>(noun: &str, count: impl Fn() -> usize + Send, work: impl FnOnce() -> T) -> T {
    let spinner = indicatif::ProgressBar::new_spinner().with_finish(indicatif::ProgressFinish::AndClear);
    std::thread::scope(|scope| {
        // The ticker ends when the sender is dropped, by a panic too.
        let (_working, end) = channel::<()>();
        scope.spawn(move || {
            while end.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                spinner.set_message(format!("{} {noun}", count()));
            }
        });
        work()
    })
}

/// With an apostrophe before anything that a spreadsheet would run as a formula.
pub fn text_cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}
