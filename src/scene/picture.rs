use std::hash::{Hash, Hasher};
use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};

use super::props::FORK_PICTURES;
use super::{Damage, Look, block};
use crate::media::assets::Art;
use crate::media::image::{Image, TileGrid};
use crate::runtime::game::{Gait, Pattern, Shard};
use crate::runtime::geometry::{Point, Pose, Rect, Shape, point};
use crate::runtime::prefab::{Material, Spec, SpriteLayout};
use crate::runtime::syntax::{Color, Name};

/// Something that can be painted at any scale. Equal pictures paint alike, so they can be cached.
///
/// A file that cannot be drawn is passed over here, since checking the level reports it.
#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    /// An object: its sprite if it has one that can be drawn, or else its material.
    Body {
        shape: Shape,
        material: Arc<Material>,
        sprite: Option<Name>,
        layout: SpriteLayout,
        mirror: bool,
        damage: Damage,
        has_eyes_shut: bool,
    },
    /// An object with the lines that it has broken along.
    Shattered(SamePattern),
    /// One cell of an image, `side` pixels wide, with its top left corner at the origin.
    Tile {
        file: Name,
        grid: TileGrid,
        is_pixelated: bool,
        index: u16,
        side: u32,
    },
    /// The built-in ground, which has no outline.
    Ground {
        size: Point,
        material: Arc<Material>,
    },
    Scenery {
        file: Name,
        size: Point,
    },
    /// The back or the front of the slingshot's fork. A game's own launcher is all back.
    Launcher {
        is_front: bool,
        size: Point,
    },
    /// A picture repeated sideways without end, standing on its origin.
    Backdrop {
        file: Name,
        size: Point,
    },
}

/// Compared by address, which is quick.
#[derive(Clone, Debug)]
pub struct SamePattern(Arc<Pattern>);

impl PartialEq for SamePattern {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

// Sizes are checked when they are read, so none is NaN.
impl Eq for Picture {}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Body { shape, material, sprite, damage, .. } => {
                (
                    shape.local_bounds().max.to_array().map(f64::to_bits),
                    material.appearance.color,
                    sprite,
                    damage,
                )
                    .hash(state);
            }
            Self::Shattered(pattern) => Arc::as_ptr(&pattern.0).hash(state),
            Self::Tile { index, side, .. } => (index, side).hash(state),
            Self::Ground { size, .. } => size.x.to_bits().hash(state),
            Self::Launcher { is_front, .. } => is_front.hash(state),
            Self::Scenery { file, .. } | Self::Backdrop { file, .. } => file.hash(state),
        }
    }
}

impl Look {
    /// `seconds` into the game.
    pub fn picture(self, spec: &Spec, seconds: f64) -> Picture {
        let behaviours = &*spec.behaviours;
        let frame = || {
            behaviours.frames.get((seconds * behaviours.frame_rate) as usize % behaviours.frames.len().max(1))
        };
        let sprite = match self.animation.gait {
            Gait::Standing => spec.sprite.as_ref().or(behaviours.frames.first()),
            Gait::Airborne => behaviours.jump_sprite.as_ref().or_else(frame),
            Gait::Moving => frame(),
        };
        Picture::Body {
            shape: spec.shape.clone(),
            material: spec.material.clone(),
            sprite: sprite.or(spec.sprite.as_ref()).cloned(),
            layout: spec.layout,
            mirror: spec.mirror != self.animation.is_reversed,
            damage: self.damage,
            has_eyes_shut: self.has_eyes_shut,
        }
    }
}

impl Picture {
    pub fn of(spec: &Spec, damage: Damage) -> Self {
        Look { damage, ..Look::PLACED }.picture(spec, 0.0)
    }

    pub fn of_shard(shard: &Shard) -> Self {
        Self::Shattered(SamePattern(shard.pattern.clone()))
    }

    /// The area that it paints, about its own origin.
    pub fn bounds(&self, art: &Art) -> Rect {
        const FAR: f64 = 4e6;
        match self {
            Self::Body { shape, sprite, layout, mirror, .. } => {
                match sprite.as_ref().and_then(|file| art.image(file).ok()) {
                    Some(image) => layout.area(image.area_around(shape.local_bounds()), *mirror),
                    None => shape.local_bounds(),
                }
            }
            Self::Tile { side, .. } => Rect::between(Point::ZERO, Point::splat((*side).into())),
            Self::Shattered(pattern) => pattern.0.spec.shape.local_bounds(),
            Self::Ground { size, .. } | Self::Scenery { size, .. } | Self::Launcher { size, .. } => {
                Rect::centred(Point::ZERO, *size)
            }
            Self::Backdrop { size, .. } => Rect::between(point(-FAR, -size.y), point(FAR, 0.0)),
        }
    }

    pub fn is_pixelated(&self) -> bool {
        matches!(
            self,
            Self::Body { layout: SpriteLayout { pixelated: true, .. }, .. }
                | Self::Tile { is_pixelated: true, .. }
        )
    }

    /// The box and the colour that stand in for an object too small to make out.
    pub fn speck(&self) -> Option<(Rect, Color)> {
        let Self::Body { shape, material, .. } = self else { return None };
        Some((shape.local_bounds(), material.appearance.speck()))
    }

    /// Paints onto a clear pixmap of `size`, with the picture's origin at `pose`, in pixels.
    pub fn render(&self, art: &Art, size: [u32; 2], pose: Pose, scale: f64) -> Option<Pixmap> {
        let mut layer = Pixmap::new(size[0], size[1])?;
        let (axis, origin) = ((pose.axis() * scale).as_vec2(), pose.position.as_vec2());
        let transform = Transform::from_row(axis.x, axis.y, -axis.y, axis.x, origin.x, origin.y);
        match self {
            Self::Body { shape, material, sprite, layout, mirror, damage, has_eyes_shut } => {
                match sprite.as_ref().and_then(|file| variant_of(art, file, *damage, *has_eyes_shut)) {
                    Some((image, shown)) => {
                        let area = layout.area(image.area_around(shape.local_bounds()), *mirror);
                        let mirrored =
                            transform.pre_translate(2.0 * area.centre().x as f32, 0.0).pre_scale(-1.0, 1.0);
                        let placed = if *mirror { mirrored } else { transform };
                        match layout.region() {
                            Some(region) => {
                                image.paint_region(&mut layer, region, area, placed, layout.pixelated)?
                            }
                            None => image.paint_sampled(&mut layer, area, placed, layout.pixelated),
                        }
                        if shown == Damage::Whole {
                            block::paint_cracks(&mut layer, transform, shape.local_bounds(), *damage);
                        }
                    }
                    None => {
                        block::paint_block(&mut layer, transform, art, shape, &material.appearance, *damage)?
                    }
                }
            }
            Self::Shattered(SamePattern(pattern)) => {
                layer = Self::of(&pattern.spec, Damage::Whole).render(art, size, pose, scale)?;
                block::paint_seams(&mut layer, transform, &pattern.pieces);
            }
            Self::Tile { file, grid, is_pixelated, index, side } => match art.image(file) {
                Ok(image) => {
                    let cell = grid.cell(&image, (*index).into());
                    // A tile that is much enlarged is taken for pixel art.
                    let is_pixelated = *is_pixelated || f64::from(*side) >= 2.0 * cell.size().x;
                    image.paint_region(&mut layer, cell, self.bounds(art), transform, is_pixelated)?
                }
                // So that what is solid can be seen without its picture.
                Err(_) => layer.fill(resvg::tiny_skia::Color::from_rgba8(0xFF, 0x73, 0x73, 0x99)),
            },
            Self::Ground { size, material } => {
                block::paint_ground(&mut layer, transform, art, *size, &material.appearance)?
            }
            Self::Scenery { file, .. } => {
                art.image(file).ok()?.paint(&mut layer, self.bounds(art), transform)
            }
            Self::Launcher { is_front, size } => {
                match art.launcher.as_ref().and_then(|own| art.image(own).ok()) {
                    Some(_) if *is_front => {}
                    Some(own) => {
                        let fitted = own.size * (*size / own.size).min_element();
                        own.paint(
                            &mut layer,
                            Rect::centred(point(0.0, (size.y - fitted.y) / 2.0), fitted),
                            transform,
                        )
                    }
                    None => {
                        let fork = art.image(FORK_PICTURES[usize::from(*is_front)]).ok()?;
                        fork.paint(&mut layer, self.bounds(art), transform)
                    }
                }
            }
            Self::Backdrop { file, size } => {
                paint_backdrop(&mut layer, &*art.image(file).ok()?, pose.position, *size * scale)
            }
        }
        Some(layer)
    }
}

/// `pig.battered.svg`, or else `pig.hurt.svg`, or else `pig.blink.svg`, or else `pig.svg`; and the damage that it shows.
fn variant_of(art: &Art, file: &str, damage: Damage, has_eyes_shut: bool) -> Option<(Arc<Image>, Damage)> {
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    // A project's own pig must not blink with the face of the built-in one.
    let blinks =
        has_eyes_shut && art.is_built_in(file) == art.is_built_in(&format!("{stem}.blink.{extension}"));
    [(Damage::Battered, ".battered"), (Damage::Hurt, ".hurt"), (Damage::Whole, ".blink"), (Damage::Whole, "")]
        .into_iter()
        .filter(|(shown, infix)| *shown <= damage && (blinks || *infix != ".blink"))
        .find_map(|(shown, infix)| Some((art.image(&format!("{stem}{infix}.{extension}")).ok()?, shown)))
}

fn paint_backdrop(layer: &mut Pixmap, image: &Image, origin: Point, size: Point) {
    let size = size.max(Point::ONE);
    let first = (-origin.x / size.x).floor();
    // Repeats meet on whole pixels, or a seam would show between them.
    let left_edge = |repeat: u32| (origin.x + (first + f64::from(repeat)) * size.x).round();
    let width = f64::from(layer.width());
    for repeat in (0..).take_while(|&repeat| left_edge(repeat) < width) {
        let area = Rect::between(
            point(left_edge(repeat), origin.y - size.y),
            point(left_edge(repeat + 1), origin.y),
        );
        // Painted apart, since an SVG may draw past its edges.
        let seen = area.intersection(Rect::between(Point::ZERO, point(width, layer.height().into())));
        let Some(mut strip) = Pixmap::new(seen.size().x as u32, layer.height()) else { continue };
        image.paint(&mut strip, area.moved(point(-seen.min.x, 0.0)), Transform::identity());
        layer.draw_pixmap(
            seen.min.x as i32,
            0,
            strip.as_ref(),
            &Default::default(),
            Transform::identity(),
            None,
        );
    }
}
