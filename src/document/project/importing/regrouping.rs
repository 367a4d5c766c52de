//! Putting right which pictures belong to which piece.

use super::families::Family;
use super::guessing::guessed;
use super::source::{Part, SourcePicture};
use super::{PictureImport, Piece};
use crate::project::Project;

impl Piece {
    /// What its picture with this index, which is not the first, could be to it.
    pub fn parts_for(&self, index: usize) -> Vec<Part> {
        // A sprite's variants are found by its name, ending and all.
        let can_be_variant = self.pictures[index].extension() == self.pictures[0].extension();
        let is_free = |part: &Part| {
            self.pictures[index].part == *part || self.pictures.iter().all(|own| own.part != *part)
        };
        let variants =
            [Part::Hurt, Part::Battered, Part::Blink].into_iter().filter(|_| can_be_variant).filter(is_free);
        [Part::Frame].into_iter().chain(variants).collect()
    }

    pub fn set_part(&mut self, index: usize, part: Part) {
        self.pictures[index].part = part;
        self.update_first_part();
    }

    /// The first picture is a frame if there would be just one otherwise, and none if there is no other.
    fn update_first_part(&mut self) {
        match self.pictures[1..].iter().filter(|own| own.part == Part::Frame).count() {
            0 => self.pictures[0].part = Part::Plain,
            1 => self.pictures[0].part = Part::Frame,
            _ => {}
        }
    }
}

impl PictureImport {
    /// Makes a piece of each picture of `piece` in `range`, which leaves out the first.
    pub fn separate(&mut self, piece: usize, range: std::ops::Range<usize>, project: &Project) {
        let old = &mut self.pieces[piece];
        let was_frame = old.pictures[0].part == Part::Frame;
        let pictures: Vec<_> = old.pictures.drain(range).collect();
        old.update_first_part();
        let own_name = old.pictures[0].stem();
        if was_frame && old.pictures.len() == 1 && own_name.starts_with(&old.name) {
            old.name = own_name;
        }
        let scale = old.scale();
        let separated = pictures.into_iter().map(|picture| {
            let name = picture.stem();
            let pictures = vec![SourcePicture { part: Part::Plain, ..picture }];
            let mut piece = guessed(Family { name, pictures }, project);
            piece.bring_to_scale(scale);
            piece
        });
        self.pieces.splice(piece + 1..piece + 1, separated);
    }

    /// Makes the pictures of `piece` frames of `other`, and returns where that is then.
    pub fn join(&mut self, piece: usize, other: usize) -> usize {
        let (pictures, other) = (self.pieces.remove(piece).pictures, other - usize::from(other > piece));
        let joined = &mut self.pieces[other];
        if joined.pictures.iter().all(|own| own.part != Part::Frame) {
            joined.pictures[0].part = Part::Frame;
        }
        for picture in pictures {
            joined.pictures.push(SourcePicture { part: Part::Frame, ..picture });
        }
        other
    }
}
