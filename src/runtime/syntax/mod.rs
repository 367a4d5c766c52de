//! What level and prefab files have in common: encodings, values, described fields and the
//! problems found in them.

mod conflict;
mod encoding;
mod field;
mod kind;
pub mod number;
mod problem;
mod ron_text;
mod scanner;
mod value;
mod words;

pub use conflict::{conflict_marker, first_conflict};
pub use encoding::{Encoding, NotText, decode_line, decode_text, decode_unicode, encode_line, split_lines};
pub use field::{Choice, Color, Effect, Field, FieldType, Heading, find_field, unknown_key};
pub(crate) use field::{choice, field};
pub use kind::{Kind, MAX_POINTS, Quantity, with_backslashes};
pub use problem::{
    Code, MAX_LISTED, Problem, Severity, UnlocatedProblem, capped, did_you_mean, excerpt, printable,
};
pub use ron_text::{Entry, RonText, read_entries};
pub use scanner::{Commas, Scanner, SyntaxError, is_space};
pub use value::{Name, Properties, Value, is_word, lowercase_name};
pub use words::{counted, grouped};
