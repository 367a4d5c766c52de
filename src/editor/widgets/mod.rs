//! The widgets that only the editor has.

mod form;
mod plot;

pub use form::{Change, Form, Patch, Row, choice_ui, labelled_row, value_column};
pub use plot::fixed_plot;
