//! The widgets that only the editor has.

mod arithmetic;
mod form;
mod picture;
mod plot;
mod sweep_menu;
mod tiles;

pub use arithmetic::evaluate;
pub use form::{Change, Form, Patch, Row, choice_ui, labelled_row, value_column};
pub use picture::picture_ui;
pub use plot::{difficulty_axis, fixed_plot};
pub use sweep_menu::{Sweep, with_sweeps};
pub use tiles::tile_ui;
