//! The text form of a level. Spacing, comments and encodings stay in here.

mod file;
mod quick;
mod read;
#[cfg(test)]
mod round_trip_tests;
mod rule;
#[cfg(test)]
mod tests;
mod tokens;
pub mod with_ids;
mod write;

pub use file::{MAX_FILE_BYTES, NEWEST_FORMAT, ReadError, Source, Style};
pub use read::{Place, content_of};
