//! What leaves a project for other programs: a converted level, an export for a game, a page for a browser, and a link.

mod bundle;
mod convert;
mod export;
pub mod json;
mod link;
mod publication;
mod stripping;

pub use convert::{EncodeError, encode};
pub use export::check_export_folder;
pub use link::{LinkedLevel, NoLink};
pub use publication::{Publication, drafts_left_out, errors_in};
