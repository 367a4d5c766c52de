//! What pictures are for, going by their names and sizes.

use super::families::Family;
use super::piece::{Collider, Piece, Use};
use crate::media::image::{SimpleShape, TraceOptions};
use crate::project::{LookKey, Project};

/// In level pixels, as the side of a square of its area: the middle block of an import is brought within these, and
/// the others by the same factor. One picture that is far larger or smaller than the rest so changes nothing.
const MIDDLE_BLOCK: [f64; 2] = [40.0, 80.0];
/// No larger picture is taken for pixel art.
const PIXEL_ART_SIDE: f64 = 32.0;

const USES: [(Use, &[&str]); 11] = [
    (Use::Look(LookKey::Logo), &["logo"]),
    (Use::Look(LookKey::TitlePicture), &["title", "splash"]),
    (Use::Look(LookKey::Icon), &["icon", "favicon"]),
    (Use::Look(LookKey::Launcher), &["launcher", "slingshot", "catapult"]),
    (Use::Tileset, &["tiles", "tileset", "tilemap", "tilesheet"]),
    (Use::Backdrop, &["backdrop", "background", "bg", "sky"]),
    (Use::Pig, &["pig", "enemy", "monster", "foe", "target", "alien", "slime", "zombie", "ghost", "boss"]),
    (Use::Bird, &["bird", "hero", "player", "shot", "ammo", "projectile"]),
    (Use::Ground, &["ground", "terrain", "hill", "platform", "ledge", "ramp", "cliff"]),
    (Use::Decoration, &["decor", "decoration", "tree", "bush", "cloud", "grass", "flower"]),
    (Use::Picture, &["banner", "screenshot", "preview"]),
];

pub fn pieces_of(families: Vec<Family>, project: &Project) -> Vec<Piece> {
    let mut pieces: Vec<_> = families.into_iter().map(|family| guessed(family, project)).collect();
    // Of a set of icons, say, none is likely to be the game's. Nor does a guess replace what a designer has chosen.
    let uses: Vec<_> = pieces.iter().map(|piece| piece.used_as).collect();
    for piece in &mut pieces {
        if let Use::Look(key) = piece.used_as
            && (project.look.get(key).is_some()
                || uses.iter().filter(|other| **other == piece.used_as).count() > 1)
        {
            piece.used_as = Use::Picture;
        }
    }
    let blocks = pieces.iter().filter(|piece| piece.used_as == Use::Block);
    let mut sides: Vec<_> = blocks.map(|piece| piece.trace.bounds.size().element_product().sqrt()).collect();
    sides.sort_by(f64::total_cmp);
    // Of two in the middle, the one that asks for less change counts.
    let scale = match (sides.get(sides.len().saturating_sub(1) / 2), sides.get(sides.len() / 2)) {
        // A whole factor keeps pixel art even.
        (_, Some(side)) if *side < MIDDLE_BLOCK[0] => (MIDDLE_BLOCK[0] / side).ceil(),
        (Some(side), _) => (MIDDLE_BLOCK[1] / side).min(1.0),
        _ => 1.0,
    };
    for piece in &mut pieces {
        piece.bring_to_scale(scale);
    }
    pieces
}

impl Piece {
    /// A pig or a bird keeps its usual size.
    pub(super) fn bring_to_scale(&mut self, scale: f64) {
        let scaled = (self.trace.bounds.size().max_element() * scale).round().clamp(8.0, 1200.0);
        self.size = self.used_as.usual_size().unwrap_or(scaled);
    }
}

pub fn guessed(Family { name, pictures }: Family, project: &Project) -> Piece {
    let (image, trace) = (pictures[0].image.clone(), pictures[0].trace.clone());
    let words: Vec<_> =
        name.split('-').map(|word| word.trim_end_matches(|sign: char| sign.is_ascii_digit())).collect();
    let is_scene = image.size.x >= 800.0
        && image.size.y >= 400.0
        && trace.bounds.size() == image.size
        && trace.fits == Some(SimpleShape::Box);
    let used_as = match USES.iter().find(|(_, names)| words.iter().any(|word| names.contains(word))) {
        Some((named, _)) => *named,
        None if is_scene => Use::Backdrop,
        None => Use::Block,
    };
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
    let is_small = match used_as {
        Use::Tileset => tile_side.is_some_and(|side| side <= 16),
        _ => image.size.max_element() <= PIXEL_ART_SIDE,
    };
    Piece {
        name: name.clone(),
        used_as,
        material: material.map_or("wood".into(), |material| material.name.clone()),
        size: used_as.usual_size().unwrap_or(trace.bounds.size().max_element()),
        collider: trace.fits.map_or(Collider::Outline, |shape| {
            if shape == SimpleShape::Box { Collider::Box } else { Collider::Circle }
        }),
        is_pixelated: is_small && !image.is_vector(),
        grid: [tile_side.unwrap_or(image.size.min_element().min(32.0) as u32), 0, 0],
        replaces: false,
        options: TraceOptions::default(),
        trace,
        image,
        pictures,
    }
}
