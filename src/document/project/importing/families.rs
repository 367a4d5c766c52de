//! Which pictures belong to one piece, going by their names and shapes.

use std::collections::BTreeMap;

use super::source::{Part, SourcePicture};
use crate::runtime::geometry::polygon;

/// Each state that a sprite can have a picture for, and what artists call it.
const STATES: [(Part, &[&str]); 3] = [
    (Part::Hurt, &["hurt", "damaged", "cracked"]),
    (Part::Battered, &["battered", "broken"]),
    (Part::Blink, &["blink"]),
];
/// A frame's sides, and its opaque area, are at least this share of the next one's.
const ALIKE_SIDES: f64 = 0.85;
const ALIKE_AREAS: f64 = 0.7;

pub struct Family {
    pub name: String,
    /// The main one comes first.
    pub pictures: Vec<SourcePicture>,
}

/// Each of `pictures`, which are in natural order, is in just one.
pub fn families_of(pictures: Vec<SourcePicture>) -> Vec<Family> {
    let mut neighbours: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for picture in pictures {
        let folder = picture.path.parent().map(ToOwned::to_owned);
        neighbours.entry((folder, picture.extension())).or_default().push(picture);
    }
    let mut families: Vec<_> = neighbours.into_values().flat_map(among_neighbours).collect();
    families.sort_by(|a, b| natord::compare(&a.name, &b.name));
    families
}

/// Of one folder and one format.
fn among_neighbours(mut pictures: Vec<SourcePicture>) -> Vec<Family> {
    // What a picture may join comes before it.
    pictures.sort_by_cached_key(|picture| {
        let stem = picture.stem();
        (state_of(&stem).is_some(), numbered(&stem).map(|(_, number)| number))
    });
    let mut families: Vec<Family> = Vec::new();
    for picture in pictures {
        let stem = picture.stem();
        if let Some((base, part)) = state_of(&stem)
            && let Some(family) = families.iter_mut().find(|family| family.name == base && !family.has(part))
        {
            family.pictures.push(SourcePicture { part, ..picture });
        } else if let Some(family) = families.iter_mut().find(|family| family.is_continued_by(&picture)) {
            family.name = numbered(&stem).map_or(&*stem, |(base, _)| base).into();
            family.pictures[0].part = Part::Frame;
            family.pictures.push(SourcePicture { part: Part::Frame, ..picture });
        } else {
            families.push(Family { name: stem, pictures: vec![picture] });
        }
    }
    // `slime` is the sprite of the piece whose frames are `slime1` and `slime2`.
    let animations: Vec<_> = families.extract_if(.., |family| family.has(Part::Frame)).collect();
    for animation in animations {
        let is_its_sprite = |family: &&mut Family| {
            family.name == animation.name
                && family.pictures.iter().all(|own| own.part != Part::Frame)
                && animation.pictures.iter().all(|own| !family.has(own.part))
                && are_alike(&family.pictures[0], &animation.pictures[0])
        };
        match families.iter_mut().find(is_its_sprite) {
            Some(family) => family.pictures.extend(animation.pictures),
            None => families.push(animation),
        }
    }
    families
}

impl Family {
    fn has(&self, part: Part) -> bool {
        self.pictures.iter().any(|picture| picture.part == part)
    }

    fn is_continued_by(&self, next: &SourcePicture) -> bool {
        let Some(last) = self.pictures.last() else { return false };
        let (last_stem, next_stem) = (last.stem(), next.stem());
        let follows =
            numbered(&last_stem).zip(numbered(&next_stem)).is_some_and(|(a, b)| a.0 == b.0 && a.1 + 1 == b.1);
        follows && are_alike(last, next)
    }
}

/// Numbered pictures of different shapes are a set of pieces, and no animation.
fn are_alike(a: &SourcePicture, b: &SourcePicture) -> bool {
    let share = |a: f64, b: f64| a.min(b) / a.max(b);
    let area = |picture: &SourcePicture| polygon::signed_area(&picture.trace.polygon);
    let is_box_and_circle = a.trace.fits.zip(b.trace.fits).is_some_and(|(a, b)| a != b);
    let sizes = [[a.image.size, b.image.size], [a.trace.bounds.size(), b.trace.bounds.size()]];
    let [of_pictures, of_shapes] = sizes.map(|[a, b]| share(a.x, b.x).min(share(a.y, b.y)));
    of_pictures >= ALIKE_SIDES && of_shapes.min(share(area(a), area(b))) >= ALIKE_AREAS && !is_box_and_circle
}

fn state_of(stem: &str) -> Option<(&str, Part)> {
    let (base, word) = stem.rsplit_once('-')?;
    Some((base, STATES.iter().find(|(_, words)| words.contains(&word))?.0))
}

fn numbered(stem: &str) -> Option<(&str, u32)> {
    let rest = stem.trim_end_matches(|sign: char| sign.is_ascii_digit());
    Some((rest.trim_end_matches('-'), stem[rest.len()..].parse::<u16>().ok()?.into()))
}
