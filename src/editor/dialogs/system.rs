//! The system's own dialog for a path.

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::mpsc::{Receiver, channel};

use super::{Dialogs, Purpose};
use crate::editor::workspace::Workspace;

fn paths_of(
    chosen: impl Future<Output: IntoIterator<Item = rfd::FileHandle>> + Send + 'static,
) -> Pin<Box<dyn Future<Output = Vec<PathBuf>> + Send>> {
    Box::pin(async { chosen.await.into_iter().map(|file| file.path().to_owned()).collect() })
}

impl Dialogs {
    pub(super) fn open_system_dialog(
        &self,
        purpose: &Purpose,
        workspace: &Workspace,
    ) -> Receiver<Vec<PathBuf>> {
        let (folder, name) = purpose.suggestion(workspace);
        let mut dialog = rfd::AsyncFileDialog::new().set_directory(folder);
        if purpose.extensions() != [""] {
            // Some systems' filters heed the letter case.
            let cases = |extension: &&str| [extension.to_string(), extension.to_uppercase()];
            let both_cases: Vec<_> = purpose.extensions().iter().flat_map(cases).collect();
            dialog = dialog.add_filter("Topple", &both_cases);
        }

        // Made here, as macOS requires, and awaited elsewhere, so that the window keeps drawing.
        let pending = match purpose {
            Purpose::Open => paths_of(dialog.pick_file()),
            Purpose::ImportPictures | Purpose::ImportResults => {
                let picked = dialog.pick_files();
                paths_of(async { picked.await.unwrap_or_default() })
            }
            Purpose::ExportProject(_) | Purpose::OpenProject => paths_of(dialog.pick_folder()),
            _ => paths_of(dialog.set_file_name(name).save_file()),
        };
        let ((sender, reply), context) = (channel(), self.context.clone());
        std::thread::spawn(move || {
            // The editor may have closed meanwhile.
            if sender.send(pollster::block_on(pending)).is_ok() {
                context.request_repaint();
            }
        });
        reply
    }
}
