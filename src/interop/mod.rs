//! Levels in the formats of other programs: Science Birds XML both ways, and Tiled maps in.
//!
//! To add a format, give it a folder here with a `read(bytes, options) -> Result<Level, ReadError>` that turns
//! the file into statements and ends in `imported_level`. Then add it to `project::Format` and
//! `parse_as`. docs/dev/contributing.md has each step.

pub mod science_birds;
pub mod tiled;

use std::sync::Arc;

use crate::runtime::level::{Import, Level, ReadError};
use crate::runtime::syntax::capped;

/// The level that `statements` make, each of which comes with its line in the file, if it has one.
///
/// The import's problems become comments under `heading`, so that a converted level keeps the record of what was
/// left out. They call the file by `noun`, as in "the map".
fn imported_level(
    heading: &str,
    noun: &str,
    statements: impl Iterator<Item = (Option<u32>, String)>,
    mut import: Import,
) -> Result<Level, ReadError> {
    import.problems.sort_by_key(|problem| problem.line);
    let notes = capped(import.problems.iter().cloned()).into_iter().map(|problem| match problem.line {
        Some(line) => format!("Line {line} of {noun}: {}", problem.message),
        None => problem.message,
    });
    let comments = [heading.to_owned()].into_iter().chain(notes);
    let comments = comments.map(|comment| (None, format!("# {}", comment.replace(char::is_control, " "))));
    let (lines, text): (_, String) =
        comments.chain(statements).map(|(line, text)| (line.unwrap_or(1), text + "\n")).unzip();
    let mut level = Level::parse(text.as_bytes())?;
    level.import = Some(Arc::new(Import { lines, ..import }));
    Ok(level)
}
