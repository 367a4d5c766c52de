//! A draw list as textured triangles, for a game with a renderer of its own.

use std::collections::HashMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash as _, Hasher as _};
use std::sync::Arc;

use resvg::tiny_skia::Pixmap;

use super::draw_list::UNTINTED;
use super::{DrawList, Item, Patches, Picture, stepped};
use crate::media::assets::Art;
use crate::runtime::geometry::{Point, Pose, Rect, direction, point, polygon};
use crate::runtime::syntax::Color;

const MAX_VERTICES: usize = 3000;
/// Past this many bytes of pixels, they are all forgotten and painted again as needed.
const MAX_CACHED: usize = 256 << 20;
/// In screen pixels. A thinner line needs no round joints.
const THIN_LINE: f64 = 2.5;

/// A picture as pixels.
#[non_exhaustive]
pub struct Texture {
    /// The same for the same pixels, in any frame and any level, for as long as the program runs.
    pub key: u64,
    /// Its width and height, each at most 512.
    pub size: [u16; 2],
    /// Row by row from the top, with straight alpha.
    pub rgba: Vec<u8>,
    /// It is pixel art, to be sampled without blending.
    pub is_pixelated: bool,
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Texture")
            .field("key", &self.key)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}

impl Texture {
    fn of(pixmap: Pixmap, is_pixelated: bool) -> Self {
        let (size, width) = ([pixmap.width() as u16, pixmap.height() as u16], pixmap.width() as usize);
        let mut rgba = pixmap.take_demultiplied();
        // A clear pixel takes a neighbour's colour, or blending would darken every edge.
        let pixels = rgba.as_chunks_mut::<4>().0;
        for index in 0..pixels.len() {
            let around = [index.wrapping_sub(1), index + 1, index.wrapping_sub(width), index + width];
            let painted = || {
                around.into_iter().filter_map(|other| pixels.get(other)).find(|other| other[3] > 0).copied()
            };
            if let Some([red, green, blue, _]) = (pixels[index][3] == 0).then(painted).flatten() {
                pixels[index] = [red, green, blue, 0];
            }
        }
        let mut hasher = DefaultHasher::new();
        (size, is_pixelated, &rgba).hash(&mut hasher);
        Self { key: hasher.finish(), size, rgba, is_pixelated }
    }
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// In level pixels.
    pub position: [f32; 2],
    /// In its texture, from `[0, 0]` at the top left to `[1, 1]`.
    pub uv: [f32; 2],
    /// RGBA in sRGB with straight alpha. It multiplies the texture.
    pub color: [u8; 4],
}

/// Triangles that share a texture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// With none, they have just their colours.
    pub texture: Option<Arc<Texture>>,
    /// Three for each triangle, wound either way, and at most 3,000.
    pub vertices: Vec<Vertex>,
}

/// A texture, the part of it to show, and what that covers about its picture's origin.
type Patch = (Arc<Texture>, Rect, Rect);

/// It keeps the textures between frames.
#[derive(Default)]
pub struct Mesher {
    patches: HashMap<(Picture, u64, [u32; 2]), Option<Patch>>,
    bytes: usize,
    meshes: Vec<Mesh>,
}

impl Mesher {
    /// `zoom` is the screen pixels for each level pixel.
    pub fn meshes(&mut self, list: &DrawList, art: &Art, zoom: f64) -> Vec<Mesh> {
        if self.bytes > MAX_CACHED {
            *self = Self::default();
        }
        for item in &list.items {
            self.item(item, list.visible, art, zoom);
        }
        std::mem::take(&mut self.meshes)
    }

    fn item(&mut self, item: &Item, visible: Rect, art: &Art, zoom: f64) {
        match item {
            Item::Picture { picture, pose, tint, scale } => {
                let wanted =
                    Rect::around(visible.corners().map(|corner| pose.local_from_world(corner) / scale));
                for patch in self.patches_of(picture, art, zoom * scale.round().max(1.0), wanted) {
                    self.textured(&patch, &patch.2.corners(), *tint, |local| {
                        pose.world_from_local(local * scale)
                    });
                }
            }
            Item::Shard { shard, pose } => {
                self.shard(&Picture::of_shard(shard), shard.parts(), *pose, art, zoom)
            }
            Item::Tiles(tiles) => {
                let (pixels, tint) =
                    (stepped(tiles.tileset.size * zoom), UNTINTED.with_opacity(tiles.opacity));
                for &(cell, tile) in &tiles.cells {
                    let picture = tiles.picture(tile.index, pixels);
                    // It stops short of its edge, so that nothing around it is blended in.
                    let inner = picture.bounds(art).grown(-0.5);
                    for patch in self.patches_of(&picture, art, 1.0, inner) {
                        self.textured(&patch, &inner.corners(), tint, |local| {
                            tiles.place(cell, tile, (local - inner.min) / inner.size())
                        });
                    }
                }
            }
            Item::Fill { corners, color } => self.plain(corners, *color),
            Item::Disc { centre, radius, color } => self.disc(*centre, radius.on_screen(zoom), zoom, *color),
            Item::Line { points, closed, width, color } => {
                let width = width.on_screen(zoom);
                for (from, to) in
                    polygon::edges(points).take(points.len().saturating_sub(usize::from(!closed)))
                {
                    let aside = (to - from).normalize_or_zero().perp() * width / 2.0 / zoom;
                    self.plain(&[from + aside, to + aside, to - aside, from - aside], *color);
                }
                // Where a clear line overlapped itself, it would be darker.
                for at in points.iter().filter(|_| width > THIN_LINE && color.0[3] == u8::MAX) {
                    self.disc(*at, width / 2.0, zoom, *color);
                }
            }
        }
    }

    fn shard(&mut self, picture: &Picture, parts: &[Vec<Point>], pose: Pose, art: &Art, zoom: f64) {
        for patch in self.patches_of(picture, art, zoom, Rect::around(parts.iter().flatten().copied())) {
            for part in parts {
                self.textured(&patch, &polygon::clip_to(part, patch.2), UNTINTED, |local| {
                    pose.world_from_local(local)
                });
            }
        }
    }

    fn patches_of(&mut self, picture: &Picture, art: &Art, scale: f64, wanted: Rect) -> Vec<Patch> {
        let patches = Patches { bounds: picture.bounds(art), scale: stepped(scale) };
        let patch = |index| {
            let paint = || {
                let (pixmap, shown, area) = patches.paint(art, picture, index)?;
                self.bytes += pixmap.data().len();
                Some((Arc::new(Texture::of(pixmap, picture.is_pixelated())), shown, area))
            };
            self.patches
                .entry((picture.clone(), patches.scale.to_bits(), index))
                .or_insert_with(paint)
                .clone()
        };
        patches.within(wanted).filter_map(patch).collect()
    }

    /// `corners` are about the picture's origin, and `place` takes them into the level.
    fn textured(
        &mut self,
        (texture, shown, area): &Patch,
        corners: &[Point],
        tint: Color,
        place: impl Fn(Point) -> Point,
    ) {
        let size = point(texture.size[0].into(), texture.size[1].into());
        let uv_of = |local: Point| (shown.min + (local - area.min) / area.size() * shown.size()) / size;
        self.convex(
            Some(texture),
            &corners.iter().map(|local| vertex(place(*local), uv_of(*local), tint)).collect::<Vec<_>>(),
        );
    }

    fn plain(&mut self, corners: &[Point], color: Color) {
        self.convex(None, &corners.iter().map(|at| vertex(*at, Point::ZERO, color)).collect::<Vec<_>>());
    }

    /// `radius` is in screen pixels.
    fn disc(&mut self, centre: Point, radius: f64, zoom: f64, color: Color) {
        let sides = (6.0 * radius.sqrt()).clamp(8.0, 96.0) as u32;
        let corner =
            |index: u32| centre + direction(360.0 * f64::from(index) / f64::from(sides)) * radius / zoom;
        self.plain(&(0..sides).map(corner).collect::<Vec<_>>(), color);
    }

    fn convex(&mut self, texture: Option<&Arc<Texture>>, corners: &[Vertex]) {
        let key_of = |texture: Option<&Arc<Texture>>| texture.map(|texture| texture.key);
        for side in corners.windows(2).skip(1) {
            let triangle = [corners[0], side[0], side[1]];
            match self.meshes.last_mut() {
                Some(mesh)
                    if mesh.vertices.len() < MAX_VERTICES
                        && key_of(mesh.texture.as_ref()) == key_of(texture) =>
                {
                    mesh.vertices.extend(triangle)
                }
                _ => self.meshes.push(Mesh { texture: texture.cloned(), vertices: triangle.into() }),
            }
        }
    }
}

fn vertex(position: Point, uv: Point, Color(color): Color) -> Vertex {
    Vertex { position: position.as_vec2().into(), uv: uv.as_vec2().into(), color }
}
