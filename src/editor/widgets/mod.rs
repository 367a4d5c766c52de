//! The parts that panels are built from.

mod chrome;
mod entry;
mod form;
mod memo;
mod plot;

pub use chrome::{
    caption, confined, floating, fold, icon_button, icon_text, list_row, pages_ui, pill, popover, search_box,
    tab_button,
};
pub use entry::{Entry, Typed, rename_ui, select_all};
pub use form::{Change, Form, Patch, Row, choice_ui, labelled_row, value_column};
pub use memo::Memo;
pub use plot::fixed_plot;
