//! Pictures as textures, painted at about the scale that they are seen at.
//!
//! A large picture is cut into tiles and only those in view are painted, so even the ground stays
//! sharp at any zoom. Tiles share a few large textures, so that a level draws as a few meshes.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions, pos2};
use etagere::{BucketedAtlasAllocator, size2};

use crate::runtime::geometry::{Point, Pose, Rect, point};
use crate::scene::{Art, Picture};

const PAGE_SIDE: usize = 2048;
/// With a pixel of border on each side, four tiles span a page.
const TILE_SIDE: f64 = 510.0;
/// Once there are more pages than this, those of other scales and old pictures are dropped.
const FEW_PAGES: usize = 6;
/// How many scales there are for each doubling of the zoom.
const SCALES_PER_OCTAVE: f64 = 2.0;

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
    tiles: HashMap<(u64, u32, u32), Option<Patch>>,
}

#[derive(Default)]
pub struct Atlas {
    art: Option<Arc<Art>>,
    pictures: HashMap<Picture, Cached>,
    pages: Pages,
    /// How many pages one frame alone needed, the last time that all were dropped.
    needed_pages: Option<usize>,
}

/// The next of a few scales, so that zooming does not paint everything anew in each frame.
pub fn stepped(scale: f64) -> f64 {
    ((scale.log2() * SCALES_PER_OCTAVE - 0.01).ceil() / SCALES_PER_OCTAVE).exp2()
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
            None => self
                .pictures
                .entry(picture.clone())
                .or_insert(Cached { bounds: picture.bounds(art), tiles: HashMap::new() }),
        };
        let (bounds, seen) = (cached.bounds, cached.bounds.intersection(wanted));
        if seen.is_nothing() {
            return;
        }
        let scale = stepped(scale);
        let index = |at: Point| ((at - bounds.min) * scale / TILE_SIDE).to_array().map(|index| index as u32);
        let (first, last) = (index(seen.min), index(seen.max));
        for (column, row) in
            (first[1]..=last[1]).flat_map(|row| (first[0]..=last[0]).map(move |column| (column, row)))
        {
            let paint = || {
                self.pages.paint(
                    context,
                    art,
                    picture,
                    bounds,
                    scale,
                    point(column.into(), row.into()) * TILE_SIDE,
                )
            };
            if let Some(tile) = *cached.tiles.entry((scale.to_bits(), column, row)).or_insert_with(paint) {
                draw(tile);
            }
        }
    }
}

#[derive(Default)]
struct Pages(Vec<(TextureHandle, BucketedAtlasAllocator, TextureOptions)>);

impl Pages {
    /// Paints the tile whose top left is `start`, in pixels from the top left of `bounds`.
    fn paint(
        &mut self,
        context: &Context,
        art: &Art,
        picture: &Picture,
        bounds: Rect,
        scale: f64,
        start: Point,
    ) -> Option<Patch> {
        let whole = (bounds.size() * scale).ceil();
        let end = (start + TILE_SIDE).min(whole);
        let size = (end - start + 2.0).to_array().map(|side| side as u32);
        let pixmap = picture.render(art, size, Pose::at(1.0 - start - bounds.min * scale), scale)?;
        let options = if picture.is_pixelated() { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
        let (texture, corner) = self.allocate(context, size, options)?;
        let image = ColorImage::from_rgba_premultiplied(size.map(|side| side as usize), pixmap.data());
        texture.set_partial(corner, image, options);

        // At the picture's own edges the tile reaches into its border, where the edge fades out.
        let half_where = |is_edge| Point::select(is_edge, Point::splat(0.5), Point::ZERO);
        let shown = [start - half_where(start.cmpeq(Point::ZERO)), end + half_where(end.cmpeq(whole))];
        let in_page = shown.map(|at| {
            ((at - start + 1.0 + point(corner[0] as f64, corner[1] as f64)) / PAGE_SIDE as f64).as_vec2()
        });
        let [min, max] = in_page.map(|at| pos2(at.x, at.y));
        let area = Rect::between(bounds.min + shown[0] / scale, bounds.min + shown[1] / scale);
        Some(Patch { area, texture: texture.id(), uv: egui::Rect { min, max } })
    }

    fn allocate(
        &mut self,
        context: &Context,
        [width, height]: [u32; 2],
        options: TextureOptions,
    ) -> Option<(&mut TextureHandle, [usize; 2])> {
        let size = size2(width as i32, height as i32);
        let free = self
            .0
            .iter_mut()
            .enumerate()
            .filter(|(_, page)| page.2 == options)
            .find_map(|(page, (_, space, _))| Some((page, space.allocate(size)?)));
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
