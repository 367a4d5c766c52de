//! An export's pictures of what Topple draws from materials.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hasher as _;

use crate::media::assets::Art;
use crate::scene::{Damage, Picture, Sprite};

/// With its PNG.
pub type BakedSprite = (Sprite, Vec<u8>);

/// For one level.
pub struct BakedPictures<'a> {
    art: &'a Art,
    names: RefCell<HashMap<(Picture, bool), Option<String>>>,
    /// Each with its name in `assets/`.
    pub sprites: RefCell<Vec<(String, BakedSprite)>>,
}

impl<'a> BakedPictures<'a> {
    pub fn new(art: &'a Art) -> Self {
        Self { art, names: RefCell::default(), sprites: RefCell::default() }
    }

    /// The name follows from the pixels, so that levels share a file and an unchanged picture keeps its name.
    pub fn bake(&self, picture: Picture, can_be_damaged: bool) -> Option<String> {
        let bake = |(picture, _): &(Picture, bool)| {
            let ((whole, png), mut hasher) = (Sprite::baked(self.art, picture)?, fnv::FnvHasher::default());
            hasher.write(&png);
            hasher.write(&whole.anchor.to_array().map(f64::to_le_bytes).concat());
            let (stem, mut sprites) = (format!("baked/{:016x}", hasher.finish()), self.sprites.borrow_mut());
            sprites.push((format!("{stem}.png"), (whole, png)));
            for (shown, infix) in [(Damage::Hurt, "hurt"), (Damage::Battered, "battered")]
                .into_iter()
                .filter(|_| can_be_damaged)
            {
                let mut damaged = picture.clone();
                if let Picture::Body { damage, .. } = &mut damaged {
                    *damage = shown;
                }
                sprites.extend(
                    Sprite::baked(self.art, &damaged).map(|sprite| (format!("{stem}.{infix}.png"), sprite)),
                );
            }
            Some(format!("{stem}.png"))
        };
        self.names.borrow_mut().entry((picture, can_be_damaged)).or_insert_with_key(bake).clone()
    }
}
