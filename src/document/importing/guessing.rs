//! What pictures are for, going by their names and sizes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::piece::{Collider, PictureFile, Piece, Use};
use crate::project::{Project, read_picture};
use crate::runtime::prefab::slug;
use crate::scene::{Image, SimpleShape, TraceOptions, is_picture};
use crate::storage::Storage;

const MAX_FILES: usize = 200;
/// In level pixels: the largest block of an import is brought within these, and the others by the same factor.
const LARGEST_BLOCK: [f64; 2] = [48.0, 200.0];
/// No larger picture is taken for pixel art.
const PIXEL_ART_SIDE: f64 = 32.0;

const USES: [(Use, &[&str]); 6] = [
    (Use::Tileset, &["tiles", "tileset", "tilemap", "tilesheet"]),
    (Use::Backdrop, &["backdrop", "background", "bg", "sky"]),
    (Use::Pig, &["pig", "enemy", "monster", "foe", "target", "alien", "slime", "zombie", "ghost", "boss"]),
    (Use::Bird, &["bird", "hero", "player", "shot", "ammo", "projectile"]),
    (Use::Ground, &["ground", "terrain", "hill", "platform", "ledge", "ramp", "cliff"]),
    (Use::Decoration, &["decor", "decoration", "tree", "bush", "cloud", "grass", "flower"]),
];
/// Each state that a sprite can have a picture for, and what artists call it.
const STATES: [(&str, &[&str]); 3] =
    [("hurt", &["hurt", "damaged", "cracked"]), ("battered", &["battered", "broken"]), ("blink", &["blink"])];

/// The pieces, and why each of the other files is none.
pub fn pieces_of(paths: &[PathBuf], project: &Project) -> (Vec<Piece>, Vec<String>) {
    let within = |path: &PathBuf| match path.is_dir() {
        true => {
            Storage::Disk.walk(path, 3, |_| true).files.into_iter().filter(|path| is_picture(path)).collect()
        }
        false => vec![path.clone()],
    };
    let mut paths: Vec<PathBuf> = paths.iter().flat_map(within).collect();
    let mut refused = Vec::new();
    if paths.len() > MAX_FILES {
        return (
            Vec::new(),
            vec![format!("These are {} pictures, and one import takes at most {MAX_FILES}.", paths.len())],
        );
    }
    paths.sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()));
    let mut families: BTreeMap<_, Vec<(PictureFile, Image)>> = BTreeMap::new();
    for path in &paths {
        match read_picture(path) {
            Ok(_) if !is_picture(path) => {
                refused.push(format!("{}: its name must end in .png, .jpg, .webp or .svg", path.display()))
            }
            Ok((image, bytes)) => {
                let (stem, suffix) = family_of(path, &paths);
                let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
                let key = (stem, path.parent().map(Path::to_owned), extension.clone());
                families.entry(key).or_default().push((PictureFile { suffix, extension, bytes }, image));
            }
            Err(error) => refused.push(error.to_string()),
        }
    }
    let mut pieces = Vec::new();
    for ((stem, ..), mut family) in families {
        family.sort_by_key(|(file, _)| (!file.suffix.is_empty(), !file.is_frame()));
        let (files, images): (Vec<_>, Vec<_>) = family.into_iter().unzip();
        match images.into_iter().next().and_then(|image| guessed(&stem, files, image, project)) {
            Some(piece) => pieces.push(piece),
            None => refused.push(format!("{stem}: the picture is transparent all over")),
        }
    }
    let is_character = |piece: &&mut Piece| matches!(piece.used_as, Use::Pig | Use::Bird);
    let largest =
        pieces.iter().filter(|piece| piece.used_as == Use::Block).map(|piece| piece.size).reduce(f64::max);
    let factor = largest.map_or(1.0, |side| {
        if side < LARGEST_BLOCK[0] {
            (LARGEST_BLOCK[0] / side).ceil()
        } else {
            (LARGEST_BLOCK[1] / side).min(1.0)
        }
    });
    pieces
        .iter_mut()
        .filter(|piece| !is_character(piece))
        .for_each(|piece| piece.size = (piece.size * factor).round().clamp(8.0, 1200.0));
    (pieces, refused)
}

fn stem_of(path: &Path) -> String {
    slug(&path.file_stem().unwrap_or_default().to_string_lossy().replace(['.', '_'], "-"), "picture")
        .to_string()
}

/// The name that it shares with the other pictures of its piece, and what its file adds to that.
fn family_of(path: &Path, all: &[PathBuf]) -> (String, String) {
    let stem = stem_of(path);
    let extension = |path: &Path| path.extension().map(|extension| extension.to_ascii_lowercase());
    let mut others = all
        .iter()
        .filter(|other| {
            *other != path && other.parent() == path.parent() && extension(other) == extension(path)
        })
        .map(|other| stem_of(other));
    let unnumbered = |stem: &str| {
        let rest = stem.trim_end_matches(|sign: char| sign.is_ascii_digit());
        Some((rest.trim_end_matches('-').to_owned(), stem[rest.len()..].parse::<u16>().ok()?))
    };
    let state = stem
        .rsplit_once('-')
        .and_then(|(base, word)| Some((base, STATES.iter().find(|(_, words)| words.contains(&word))?.0)));
    match (state, unnumbered(&stem)) {
        (Some((base, state)), _) if others.clone().any(|other| other == base) => {
            (base.into(), format!(".{state}"))
        }
        (_, Some((base, number)))
            if others.any(|other| {
                unnumbered(&other).is_some_and(|other| other.0 == base && other.1.abs_diff(number) == 1)
            }) =>
        {
            (base, format!("-{number}"))
        }
        _ => (stem, String::new()),
    }
}

fn guessed(name: &str, files: Vec<PictureFile>, image: Image, project: &Project) -> Option<Piece> {
    let (words, options) = (name.split('-').collect::<Vec<_>>(), TraceOptions::default());
    let trace = crate::scene::trace(&image, options)?;
    let is_scene = image.size.x >= 800.0
        && image.size.y >= 400.0
        && trace.bounds.size() == image.size
        && trace.fits == Some(SimpleShape::Box);
    let named = USES
        .iter()
        .find(|(_, names)| words.iter().any(|word| names.contains(word)))
        .map(|(used_as, _)| *used_as);
    let used_as = named.unwrap_or(if is_scene { Use::Backdrop } else { Use::Block });
    let material = words.iter().map(|word| match *word {
        "ice" | "crystal" => "glass",
        "rock" | "brick" | "metal" => "stone",
        word => word,
    });
    let material =
        material.filter_map(|word| project.catalog.material(word).ok()).find(|material| !material.fixed);
    let divides = |side: &u32| (image.size % f64::from(*side)).max_element() == 0.0;
    let tile_side = [32, 16, 64, 48, 8]
        .into_iter()
        .filter(divides)
        .find(|side| (8.0..=1024.0).contains(&(image.size / f64::from(*side)).element_product()));
    Some(Piece {
        name: name.into(),
        used_as,
        material: material.map_or("wood".into(), |material| material.name.clone()),
        size: used_as.usual_size().unwrap_or(trace.bounds.size().max_element()),
        collider: trace.fits.map_or(Collider::Outline, |shape| {
            if shape == SimpleShape::Box { Collider::Box } else { Collider::Circle }
        }),
        is_pixelated: !image.is_vector()
            && if used_as == Use::Tileset {
                tile_side.is_some_and(|side| side <= 16)
            } else {
                image.size.max_element() <= PIXEL_ART_SIDE
            },
        grid: [tile_side.unwrap_or(image.size.min_element().min(32.0) as u32), 0, 0],
        replaces: false,
        options,
        trace,
        image: Arc::new(image),
        own_files: files,
    })
}
