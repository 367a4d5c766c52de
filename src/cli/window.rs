//! The two commands that open a window.

use std::path::PathBuf;

use super::Answer;

#[cfg(feature = "editor")]
pub fn edit(path: Option<PathBuf>) -> anyhow::Result<Answer> {
    crate::editor::edit(path.as_deref()).map(|()| Answer::Yes)
}

#[cfg(feature = "editor")]
pub fn play(path: Option<PathBuf>) -> anyhow::Result<Answer> {
    crate::player::play(path.as_deref()).map(|()| Answer::Yes)
}

#[cfg(not(feature = "editor"))]
pub fn edit(_: Option<PathBuf>) -> anyhow::Result<Answer> {
    anyhow::bail!("this topple was built without its `editor` feature; `topple --help` lists what it can do")
}

#[cfg(not(feature = "editor"))]
pub use edit as play;
