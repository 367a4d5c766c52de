//! What the editor needs around it in a browser: a place for its projects, a start page, and links.
//!
//! Only `bindings.rs` and `workers.rs` need a browser. The rest speaks to the page in `messages.rs`, and is tested anywhere.

mod app;
#[cfg(web)]
mod bindings;
mod choices;
mod clipboard;
mod dropped;
mod messages;
mod new_projects;
mod projects;
mod requests;
mod shared_level;
mod start_page;
#[cfg(test)]
mod tests;
#[cfg(web)]
mod workers;
