use std::path::PathBuf;

use super::Answer;
use super::export::publication_of;
use super::input::{Input, LevelArgument, ReadOptions, source_at};
use super::output::{self, Force, is_stream};
use crate::project::Project;
use crate::publish::Publication;
use crate::runtime::syntax::{counted, printable};
use crate::storage::Storage;

#[derive(clap::Args)]
pub struct Bundle {
    /// A project, a folder of levels, or one level
    #[arg(value_name = "DIR|FILE")]
    path: PathBuf,
    /// The page to write
    #[arg(long, short, value_name = "FILE", default_value = "game.html")]
    output: PathBuf,
    /// Record every attempt, for `topple playtests` and the editor
    #[arg(long)]
    playtest: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    read_options: ReadOptions,
}

impl Bundle {
    pub fn run(self) -> anyhow::Result<Answer> {
        anyhow::ensure!(
            !is_stream(&self.path),
            "a bundle is made from a file or a folder, and not from standard input"
        );
        let publication = if Storage::disk().is_folder(&self.path) {
            publication_of(&Project::of_folder(Storage::disk(), &self.path), &self.path, &self.read_options)?
        } else {
            publication_of_level(LevelArgument { path: self.path, read_options: self.read_options })?
        };
        let Some(publication) = publication else { return Ok(Answer::No) };
        let out = Some(&*self.output).filter(|out| !is_stream(out));
        let bundled = publication.bundle(self.playtest, out, self.force.is_given)?;
        if let Some(note) = &bundled.note {
            output::message(note);
        }
        if let Some(out) = out {
            let (count, name) =
                (counted(publication.levels.len(), "level"), printable(&out.to_string_lossy()));
            output::result(&format!("{count} bundled in {name}, {:.1} MB\n", bundled.page.megabytes()))?;
        } else {
            let mut page = Vec::new();
            bundled.page.write_to(&mut page)?;
            output::show(&page)?;
        }
        Ok(Answer::Yes)
    }
}

fn publication_of_level(argument: LevelArgument) -> anyhow::Result<Option<Publication>> {
    let input = Input::open(&argument)?;
    output::problems(input.project.asset_problems());
    if !input.is_valid(false)? || input.start(None, false)?.is_none() {
        return Ok(None);
    }
    let source = source_at(&argument.path);
    let project = Project::at(Storage::disk(), source.location().root_or_folder);
    let project = project.with_dependencies_of(&input.level).into_owned();
    Ok(Some(Publication::of_level(project, source, input.level)))
}
