//! Reading the files and folders of an import, and saying why any is left out.

use std::path::{Path, PathBuf};

use super::source::SourcePicture;
use crate::media::assets::{MAX_PICTURE_BYTES, check_font, is_font, is_macos_metadata, is_picture, is_sound};
use crate::runtime::syntax::counted;
use crate::storage::{Storage, Walk};

const MAX_PICTURES: usize = 200;
/// How far below a folder its pictures are looked for. It may be a home folder.
pub const IMPORT_DEPTH: usize = 4;

/// The pictures at and below `paths` in natural order, the fonts, and a line on each other thing there.
pub fn art_at(
    storage: &Storage,
    paths: &[PathBuf],
    is_known: impl Fn(&Path) -> bool,
) -> (Vec<SourcePicture>, Vec<PathBuf>, Vec<String>) {
    let mut fonts = Vec::new();
    let (mut files, mut left_out, mut of_macos) = (Vec::new(), Vec::new(), 0);
    for root in paths {
        let short = |path: &Path| {
            path.strip_prefix(root.parent().unwrap_or(root)).unwrap_or(path).display().to_string()
        };
        let mut is_wanted = |path: &Path| {
            let is_deepest = path.strip_prefix(root).is_ok_and(|below| below.iter().count() == IMPORT_DEPTH);
            if is_macos_metadata(path) {
                of_macos += 1;
            } else if Walk::is_hidden(path) {
                left_out.push(format!("{}: it is hidden", short(path)));
            } else if is_deepest && storage.is_folder(path) {
                left_out.push(format!("{}: it lies too deep; import it by itself", short(path)));
            } else {
                return true;
            }
            false
        };
        let walk = storage.walk(root, IMPORT_DEPTH, &mut is_wanted);
        for entry in &walk.unreadable {
            left_out.push(format!("{}: {}", short(&entry.path), entry.cause));
        }
        if !storage.exists(root) && walk.unreadable.is_empty() {
            left_out.push(format!("{}: it is not there", short(root)));
        }
        for path in walk.files {
            let name = short(&path);
            if is_macos_metadata(&path) {
                of_macos += 1;
            } else if is_sound(&path) {
                left_out.push(format!("{name}: it is a sound; copy it into assets/ to have it played"));
            } else if is_font(&path) {
                let bytes = storage.read(&path, MAX_PICTURE_BYTES).map_err(|error| error.to_string());
                match bytes.and_then(|bytes| Ok(check_font(&bytes)?)) {
                    Ok(()) => fonts.extend((!is_known(&path)).then_some(path)),
                    Err(cause) => left_out.push(format!("{name}: {cause}")),
                }
            } else if !is_picture(&path) {
                left_out.push(format!("{name}: it is no PNG, JPEG, WebP or SVG file"));
            } else if !is_known(&path) {
                files.push((name, path));
            }
        }
    }
    if of_macos > 0 {
        left_out.push(format!("{} that macOS keeps for itself", counted(of_macos, "item")));
    }
    files.sort_by(|a, b| natord::compare(&a.1.to_string_lossy(), &b.1.to_string_lossy()));
    files.dedup_by(|a, b| a.1 == b.1);
    if files.len() > MAX_PICTURES {
        let cause = format!("all {} pictures, since one import takes at most {MAX_PICTURES}", files.len());
        return (Vec::new(), Vec::new(), vec![cause]);
    }
    let (mut pictures, mut unreadable) = (Vec::new(), Vec::new());
    for (name, path) in files {
        match SourcePicture::read(storage, path) {
            Ok(picture) => pictures.push(picture),
            Err(cause) => unreadable.push(format!("{name}: {cause}")),
        }
    }
    // A picture that is missing matters most, so those come first.
    (pictures, fonts, [unreadable, left_out].concat())
}
