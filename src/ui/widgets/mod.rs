//! The parts that panels are built from.

mod chrome;
mod entry;
mod memo;

pub use chrome::{
    caption, cell_label, confined, floating, fold, icon_button, icon_text, list_row, pages_ui, pill, popover,
    search_box, space_as_menu, tab_button,
};
pub use entry::{Entry, Typed, rename_ui, select_all};
pub use memo::Memo;
