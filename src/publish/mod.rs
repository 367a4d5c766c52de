//! What leaves a project for other programs: a converted level, an export for a game, and a page for a browser.

pub mod json;
