use std::path::{Path, PathBuf};

use anyhow::Context as _;

use super::Answer;
use super::output::{self, is_stream};
use crate::project::{FileError, OutputKind, PROJECT_FILE, built_in_levels, new_project_file, write_output};
use crate::runtime::syntax::printable;
use crate::storage::resolved;

const PREFABS: &str = r#"// This project's prefabs and materials. The editor writes here, and keeps your comments.
(
    prefabs: {
        "long-plank": (extends: "wood-plank", size: (300, 20)),
    },
)
"#;

#[derive(clap::Args)]
pub struct New {
    /// A folder that is missing, or that holds no project yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub fn run(self) -> anyhow::Result<Answer> {
        anyhow::ensure!(!is_stream(&self.folder), "a project is a folder, and cannot go to standard output");
        let folders = ["levels", "prefabs", "assets"].map(|name| self.folder.join(name));
        let is_empty = |folder: &Path| folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if let Some(taken) =
            folders.iter().find(|folder| folder.symlink_metadata().is_ok() && !is_empty(folder))
        {
            anyhow::bail!("{} is there already, so nothing was written", taken.display());
        }
        for folder in &folders {
            std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, "create", &error))?;
        }
        let (_, first) = built_in_levels().first().context("there is no built-in level")?.open()?;
        let level = folders[0].join("level1.txt");
        write_output(&level, OutputKind::Level, &first.to_bytes())?;
        // Half a project would be refused at the next try.
        write_output(&folders[1].join("project.ron"), OutputKind::Definitions, PREFABS.as_bytes())
            .inspect_err(|_| drop(std::fs::remove_file(&level)))?;
        let game = self.folder.join(PROJECT_FILE);
        if game.symlink_metadata().is_err() {
            let title = resolved(&self.folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
            write_output(&game, OutputKind::Definitions, new_project_file(&title).as_bytes())?;
        }
        let shown = printable(&self.folder.display().to_string());
        output::result(&format!("Made a project in {shown}. Open it with: topple {shown}\n"))?;
        Ok(Answer::Yes)
    }
}
