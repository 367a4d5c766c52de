//! Operations on a level, which a designer's edits and the tuner share.

mod contacts;
mod fields;
mod moving;
mod stretching;
#[cfg(test)]
mod tests;
mod variable;

pub use contacts::{Contacts, resting_normal};
pub use fields::{change_object, filter_fields, override_field, set_setting, setting_edits};
pub use moving::{rounded, with_moved_pivot};
pub use stretching::{sprite_lengths, stretch_object, stretched};
pub use variable::{Variable, is_loose, round_step};
