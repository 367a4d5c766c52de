//! The two commands that open a window.

use std::path::PathBuf;

use super::Answer;
use super::input::ReadOptions;
#[cfg(feature = "editor")]
use crate::project::Opening;
#[cfg(feature = "editor")]
use crate::storage::Storage;

#[cfg(feature = "editor")]
pub fn edit(path: Option<PathBuf>, options: &ReadOptions) -> anyhow::Result<Answer> {
    crate::editor::edit(Opening::of(Storage::disk(), path.as_deref(), options.fork)?).map(|()| Answer::Yes)
}

#[cfg(feature = "editor")]
pub fn play(path: Option<PathBuf>, is_playtest: bool, options: &ReadOptions) -> anyhow::Result<Answer> {
    crate::player::play(Opening::of(Storage::disk(), path.as_deref(), options.fork)?, is_playtest)
        .map(|()| Answer::Yes)
}

#[cfg(not(feature = "editor"))]
pub fn edit(_: Option<PathBuf>, _: &ReadOptions) -> anyhow::Result<Answer> {
    anyhow::bail!("this topple was built without its `editor` feature; `topple --help` lists what it can do")
}

#[cfg(not(feature = "editor"))]
pub fn play(path: Option<PathBuf>, _: bool, options: &ReadOptions) -> anyhow::Result<Answer> {
    edit(path, options)
}
