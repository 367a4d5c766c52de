//! From a designer's pictures to prefabs, backdrops and tilesets of the project.

mod families;
mod gathering;
mod guessing;
mod piece;
mod regrouping;
mod source;

use std::collections::HashSet;
use std::path::PathBuf;

pub use gathering::IMPORT_DEPTH;
pub use piece::{Collider, Piece, Use};
pub use source::Part;

use self::source::bytes_at;
use super::prefab_editor::checked_name;
use crate::document::{Document, PrefabEditor};
use crate::project::{LookChanges, LookKey, Project};
use crate::runtime::level::Birds;
use crate::runtime::syntax::{Name, Value, counted};
use crate::storage::Batch;

/// The category that the palette shows first.
pub const IMPORTED: &str = "My pieces";

#[derive(Default)]
pub struct PictureImport {
    pub pieces: Vec<Piece>,
    pub fonts: Vec<PathBuf>,
    /// The index of the one that becomes the game's.
    pub game_font: Option<usize>,
    /// Why each of the other files cannot be imported.
    pub refused: Vec<String>,
}

impl PictureImport {
    /// A folder stands for the pictures in it.
    pub fn add(&mut self, paths: &[PathBuf], project: &Project) {
        let known =
            || self.pieces.iter().flat_map(|piece| &piece.pictures).map(|own| &own.path).chain(&self.fonts);
        let (pictures, fonts, refused) =
            gathering::art_at(project.storage(), paths, |path| known().any(|own| own == path));
        if self.fonts.is_empty() && !fonts.is_empty() && project.look.get(LookKey::Font).is_none() {
            self.game_font = Some(0);
        }
        self.fonts.extend(fonts);
        self.pieces.extend(guessing::pieces_of(families::families_of(pictures), project));
        self.refused.extend(refused);
    }

    /// The name that each piece gets, or why it can have none. No two have a name or a file in common.
    pub fn names(&self, project: &Project) -> Vec<anyhow::Result<Name>> {
        let (mut names, mut files) = (HashSet::new(), HashSet::new());
        let name_of = |piece: &Piece| {
            let wanted = checked_name(&piece.name, false)?;
            let is_taken_in_project = |name: &Name| piece.clashes(name, project);
            let is_free = |name: &Name| {
                !names.contains(name)
                    && piece.files(name).iter().all(|file| !files.contains(file))
                    && ((piece.replaces && *name == wanted) || !is_taken_in_project(name))
            };
            let own = is_taken_in_project(&wanted).then(|| format!("my-{wanted}"));
            let others = own.into_iter().chain((2..).map(|number| format!("{wanted}-{number}")));
            let name =
                [wanted.clone()].into_iter().chain(others.map(Name::from)).find(is_free).unwrap_or(wanted);
            files.extend(piece.files(&name));
            names.insert(name.clone());
            Ok(name)
        };
        self.pieces.iter().map(name_of).collect()
    }

    /// Copies all the pictures or none, and defines what they are for as one step. Returns their names, and that step.
    pub fn bring_into(
        &self,
        project: &mut Project,
        editor: &mut PrefabEditor,
    ) -> anyhow::Result<(Vec<Name>, Option<u64>)> {
        let names = self.names(project).into_iter().collect::<Result<Vec<_>, _>>()?;
        let batch = Batch::new(project.storage());
        for (piece, name) in self.pieces.iter().zip(&names) {
            for (file, picture) in piece.files(name).iter().zip(&piece.pictures) {
                project.add_asset(file, &bytes_at(project.storage(), &picture.path)?, &batch)?;
            }
        }
        for (path, name) in self.fonts.iter().zip(self.font_names(project)) {
            project.add_asset(&name, &bytes_at(project.storage(), path)?, &batch)?;
        }
        batch.commit()?;
        *project = project.reread();
        let defined = self.pieces.iter().zip(&names).try_for_each(|(piece, name)| {
            let (subject, fields) = (piece.definition(name), piece.fields(name, &project.catalog));
            subject.map_or(Ok(()), |subject| editor.set_fields(project, &subject, &fields))
        });
        defined.inspect_err(|_| editor.abort(project))?;
        Ok((names, editor.commit(project, "Import pictures")?))
    }

    /// The name in `assets/` of each font. It is never that of another font.
    fn font_names(&self, project: &Project) -> Vec<Name> {
        let mut taken = HashSet::new();
        let name_of = |path: &PathBuf| {
            let [stem, extension] =
                [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
            let (stem, bytes) =
                (crate::runtime::prefab::slug(&stem, "font"), bytes_at(project.storage(), path).ok());
            let names = (1..).map(|number| {
                if number == 1 {
                    format!("{stem}.{extension}")
                } else {
                    format!("{stem}-{number}.{extension}")
                }
            });
            let is_free = |name: &String| {
                (project.art.find_font(name).is_none() || project.art.font(name).ok() == bytes)
                    && taken.insert(name.clone())
            };
            names.into_iter().find(is_free).unwrap_or_default().into()
        };
        self.fonts.iter().map(name_of).collect()
    }

    /// By the pictures that were imported under `names`, and the font.
    pub fn changes_to_look(&self, project: &Project, names: &[Name]) -> LookChanges {
        let mut look = project.look.clone();
        for (piece, name) in self.pieces.iter().zip(names) {
            if let Use::Look(key) = piece.used_as {
                look.set(key, piece.files(name).first().map(|file| file.as_str().into()));
            }
        }
        if let Some(font) = self.game_font.and_then(|index| self.font_names(project).into_iter().nth(index)) {
            look.set(LookKey::Font, Some(font));
        }
        project.look.changes_to(&look)
    }

    /// As in "2 pictures and 1 font".
    pub fn contents(&self) -> String {
        let pictures = self.pieces.iter().map(|piece| piece.pictures.len()).sum();
        match (pictures, self.fonts.len()) {
            (_, 0) => counted(pictures, "picture"),
            (0, fonts) => counted(fonts, "font"),
            (_, fonts) => format!("{} and {}", counted(pictures, "picture"), counted(fonts, "font")),
        }
    }

    /// Gives the level the birds, the backdrop and the tileset that were imported under `names`.
    pub fn apply_to_level(&self, document: &mut Document, names: &[Name]) {
        let named = |wanted: Use| {
            let pieces = self.pieces.iter().zip(names);
            pieces.filter(move |(piece, _)| piece.used_as == wanted).map(|(_, name)| name.clone())
        };
        let birds: Vec<_> = named(Use::Bird).collect();
        if !birds.is_empty() && document.has_birds() {
            let count = document.level().birds().0.len().max(birds.len());
            document.set_birds(Birds(birds.into_iter().cycle().take(count).collect()));
        }
        if let Some(backdrop) = named(Use::Backdrop).next() {
            let (view, ground) = (document.settings().view, document.settings().ground);
            let height = (ground.unwrap_or(view.max.y) - view.min.y).max(view.size().y / 2.0);
            document.set_setting("backdrop", Some(&Value::Text(backdrop)));
            document.set_setting("backdrop_height", Some(&Value::Number(height)));
        }
        let has_no_tiles = document.tiles().is_none_or(|tiles| tiles.is_empty());
        if let Some(tileset) = named(Use::Tileset).next().filter(|_| has_no_tiles) {
            let layer = document.tile_layer_settings().name;
            document.set_tile_layer_field(&layer, "tileset", Some(Value::Text(tileset)));
        }
    }
}

impl Document {
    /// Takes over what `other` shows of the project's own art, so that a new level looks like the last.
    pub fn copy_art_settings(&mut self, other: &Self, project: &Project) {
        let (theirs, built_in) = (other.settings(), crate::storage::built_in_catalog());
        if project.art.backdrop_file(&theirs.backdrop).is_ok_and(|file| project.art.path_of(file).is_some()) {
            self.set_setting("backdrop", Some(&Value::Text(theirs.backdrop.clone())));
            self.set_setting("backdrop_height", theirs.backdrop_height.map(Value::Number).as_ref());
        }
        if built_in.tileset(&theirs.tileset).is_err() {
            self.set_setting("tileset", Some(&Value::Text(theirs.tileset.clone())));
        }
        if built_in.material(&theirs.ground_material).is_err() {
            self.set_setting("ground_material", Some(&Value::Text(theirs.ground_material.clone())));
        }
        let birds = other.level().birds();
        if self.has_birds() && other.has_birds() && birds.0.iter().any(|bird| built_in.prefab(bird).is_err())
        {
            self.set_birds(birds);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn a_picture_that_has_vanished_leaves_no_half_import() {
        let svg =
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0H9V9Z"/></svg>"#;
        let (paths, assets) = (["art/apple.svg", "art/pear.svg"].map(PathBuf::from), Path::new("assets"));
        let mut project = Project::in_memory(paths.iter().zip([svg; 2]));
        let mut import = PictureImport::default();
        let (mut editor, storage) = (PrefabEditor::new(&project), project.storage().clone());
        import.add(&paths, &project);
        storage.remove(&paths[1]).unwrap();
        let error = import.bring_into(&mut project, &mut editor).unwrap_err().to_string();
        assert!(error.contains("pear.svg") && !storage.exists(assets), "{error}");
        storage.write(&paths[1], svg.as_bytes()).unwrap();
        import.bring_into(&mut project, &mut editor).unwrap();
        assert_eq!(storage.list(assets).unwrap().len(), 2);
    }
}
