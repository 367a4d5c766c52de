//! What level and prefab files have in common: encodings, values, described fields and the
//! problems found in them.

mod encoding;
mod field;
mod kind;
pub mod number;
mod problem;
mod scanner;
mod value;
mod words;

pub use encoding::{Encoding, NotText, decode_line, decode_text, decode_unicode, encode_line, split_lines};
pub use field::{Choice, Color, Effect, Field, FieldType, Heading, find_field, unknown_key};
pub(crate) use field::{choice, field};
pub use kind::{Kind, MAX_POINTS, Quantity};
pub use problem::{Code, Problem, Severity, UnlocatedProblem, capped, did_you_mean, excerpt, printable};
pub use scanner::{Commas, Scanner, SyntaxError, is_space};
pub use value::{Name, Properties, Value, is_word, lowercase_name};
pub use words::counted;
#[cfg(any(feature = "editor", test))]
pub use words::grouped;
