use std::path::PathBuf;

use anyhow::Context as _;

use super::{Answer, output};
use crate::project::{FileError, built_in_levels};
use crate::runtime::syntax::printable;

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
        let folders = ["levels", "prefabs", "assets"].map(|name| self.folder.join(name));
        if let Some(taken) = folders.iter().find(|folder| folder.symlink_metadata().is_ok()) {
            anyhow::bail!("{} is there already, so nothing was written", taken.display());
        }
        for folder in &folders {
            std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, "create", &error))?;
        }
        let (_, first) = built_in_levels().first().context("there is no built-in level")?.open()?;
        output::file(&folders[0].join("level1.txt"), &first.to_bytes())?;
        output::file(&folders[1].join("project.ron"), PREFABS.as_bytes())?;
        let shown = printable(&self.folder.display().to_string());
        output::result(&format!("Made a project in {shown}. Open it with: topple {shown}\n"))?;
        Ok(Answer::Yes)
    }
}
