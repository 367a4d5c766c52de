//! What leaves a project for other programs: a converted level, an export for a game, and a page for a browser.

mod bundle;
mod convert;
mod export;
pub mod json;
mod publication;

pub use convert::{EncodeError, encode};
pub use export::check_export_folder;
pub use publication::{Publication, drafts_left_out, errors_in};
