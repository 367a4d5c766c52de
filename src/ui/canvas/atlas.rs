//! Pictures as textures, painted at about the scale that they are seen at.
//! Their patches share a few large textures, so that a level draws as a few meshes.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions, pos2};
use etagere::{BucketedAtlasAllocator, size2};

use crate::media::assets::Art;
use crate::runtime::geometry::{Point, Rect, point};
use crate::scene::{Patches, Picture, stepped};

const PAGE_SIDE: usize = 2048;

/// Once there are more pages than this, those of other scales and old pictures are dropped.
const FEW_PAGES: usize = 6;

#[derive(Clone, Copy)]
pub struct Patch {
    /// What it covers, about the picture's origin.
    pub area: Rect,
    pub texture: TextureId,
    pub uv: egui::Rect,
}

struct Cached {
    bounds: Rect,
    /// By scale, column and row. `None` for a tile with nothing to paint.
    tiles: HashMap<(u64, [u32; 2]), Option<Patch>>,
}

#[derive(Default)]
pub struct Atlas {
    art: Option<Arc<Art>>,
    pictures: HashMap<Picture, Cached>,
    pages: Pages,
    /// How many pages one frame alone needed, the last time that all were dropped.
    needed_pages: Option<usize>,
}

impl Atlas {
    /// A small picture at its own size, cut so that nothing around it is blended into its edges.
    pub fn seamless(&mut self, context: &Context, picture: &Picture) -> Option<Patch> {
        let mut whole = None;
        self.tiles(context, picture, 1.0, Rect::between(Point::ZERO, Point::ONE), |tile| whole = Some(tile));
        whole.map(|tile| Patch { uv: tile.uv.shrink(1.0 / PAGE_SIDE as f32), ..tile })
    }

    /// Call before anything is drawn: meshes of this frame must not lose their textures.
    pub fn begin_frame(&mut self, art: &Arc<Art>) {
        let needed = *self.needed_pages.get_or_insert(self.pages.0.len());
        let is_same_art = self.art.as_ref().is_some_and(|known| Arc::ptr_eq(known, art));
        if !is_same_art || self.pages.0.len() > FEW_PAGES.max(2 * needed) {
            *self = Self { art: Some(art.clone()), ..Self::default() };
        }
    }

    /// Calls `draw` with each tile of `picture` that meets `wanted`, an area about its origin.
    pub fn tiles(
        &mut self,
        context: &Context,
        picture: &Picture,
        scale: f64,
        wanted: Rect,
        mut draw: impl FnMut(Patch),
    ) {
        let Some(art) = &self.art else { return };
        let cached = match self.pictures.get_mut(picture) {
            Some(cached) => cached,
            None => {
                let cached = Cached { bounds: picture.bounds(art), tiles: HashMap::new() };
                self.pictures.entry(picture.clone()).or_insert(cached)
            }
        };
        let patches = Patches { bounds: cached.bounds, scale: stepped(scale) };
        for index in patches.within(wanted) {
            let paint = || self.pages.paint(context, art, picture, patches, index);
            if let Some(tile) = *cached.tiles.entry((patches.scale.to_bits(), index)).or_insert_with(paint) {
                draw(tile);
            }
        }
    }
}

#[derive(Default)]
struct Pages(Vec<(TextureHandle, BucketedAtlasAllocator, TextureOptions)>);

impl Pages {
    fn paint(
        &mut self,
        context: &Context,
        art: &Art,
        picture: &Picture,
        patches: Patches,
        index: [u32; 2],
    ) -> Option<Patch> {
        let (pixmap, shown, area) = patches.paint(art, picture, index)?;
        let size = [pixmap.width(), pixmap.height()];
        let options = if picture.is_pixelated() { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
        let (texture, corner) = self.allocate(context, size, options)?;
        let image = ColorImage::from_rgba_premultiplied(size.map(|side| side as usize), pixmap.data());
        texture.set_partial(corner, image, options);

        let in_page =
            |at: Point| ((at + point(corner[0] as f64, corner[1] as f64)) / PAGE_SIDE as f64).as_vec2();
        let [min, max] = [shown.min, shown.max].map(in_page).map(|at| pos2(at.x, at.y));
        Some(Patch { area, texture: texture.id(), uv: egui::Rect { min, max } })
    }

    fn allocate(
        &mut self,
        context: &Context,
        [width, height]: [u32; 2],
        options: TextureOptions,
    ) -> Option<(&mut TextureHandle, [usize; 2])> {
        let size = size2(width as i32, height as i32);
        let mut suitable = self.0.iter_mut().enumerate().filter(|(_, page)| page.2 == options);
        let free = suitable.find_map(|(page, (_, space, _))| Some((page, space.allocate(size)?)));
        let (page, allocation) = free.or_else(|| {
            let blank = ColorImage::filled([PAGE_SIDE; 2], Color32::TRANSPARENT);
            let mut space = BucketedAtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
            let allocation = space.allocate(size)?;
            self.0.push((context.load_texture("atlas", blank, options), space, options));
            Some((self.0.len() - 1, allocation))
        })?;
        let corner = allocation.rectangle.min;
        Some((&mut self.0[page].0, [corner.x as usize, corner.y as usize]))
    }
}
