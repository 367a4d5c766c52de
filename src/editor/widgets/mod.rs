//! The widgets that only the editor has.

mod arithmetic;
mod buttons;
mod cards;
mod form;
mod names;
mod picture;
mod plot;
mod tiles;
mod tries;

pub use arithmetic::evaluate;
pub use buttons::{icon_clicked, icon_label};
pub use cards::card_grid;
pub use form::{
    Change, Form, Patch, Row, choice_ui, framed_row, inline_number_ui, inline_text_ui, is_other_color,
    labelled_row, value_column,
};
pub use names::{names_menu_ui, selector_ui};
pub use picture::{picker_ui, picture_ui};
pub use plot::{difficulty_axis, fixed_plot, tenths_axis};
pub use tiles::tile_ui;
pub use tries::tries_ui;
