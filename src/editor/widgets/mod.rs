//! The widgets that only the editor has.

mod form;
mod plot;
mod sweep_menu;

pub use form::{Change, Form, Patch, Row, choice_ui, labelled_row, value_column};
pub use plot::{difficulty_axis, fixed_plot};
pub use sweep_menu::{Sweep, with_sweeps};
