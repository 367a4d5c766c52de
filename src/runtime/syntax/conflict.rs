//! The markers that version control leaves in a file when it cannot merge two changes.

use super::{Code, Problem, UnlocatedProblem, split_lines};

const MARKER_LENGTH: usize = 7;

/// The problem with `line`, if it is a marker.
pub fn conflict_marker(line: &[u8]) -> Option<UnlocatedProblem> {
    let (marker, rest) = line.split_at_checked(MARKER_LENGTH)?;
    let is_marker = marker.iter().all(|byte| *byte == marker[0])
        && match marker[0] {
            b'=' => rest.trim_ascii().is_empty(),
            b'<' | b'|' | b'>' => rest.first().is_none_or(u8::is_ascii_whitespace),
            _ => false,
        };
    let message = "this is an unresolved merge conflict; keep the side that is right, and delete the other and the markers";
    is_marker.then(|| UnlocatedProblem::new(Code::MergeConflict, message))
}

pub fn first_conflict(text: &str) -> Option<Problem> {
    // A row of `=` alone may be an underline in a comment.
    let mut lines = split_lines(text.as_bytes()).zip(1..).filter(|(line, _)| !line.starts_with(b"="));
    lines.find_map(|(line, number)| Some(conflict_marker(line)?.at(number, 1)))
}
