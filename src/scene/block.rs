//! Paints any shape in any material, so that outlines, pegs and grain never stretch.

use resvg::tiny_skia::{
    BlendMode, FillRule, FilterQuality, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pattern, Pixmap,
    SpreadMode, Stroke, Transform,
};

use super::Damage;
use crate::media::assets::Art;
use crate::media::image::path_through;
use crate::runtime::geometry::shatter::Piece;
use crate::runtime::geometry::{Point, Pose, Rect, Shape, heading, point, polygon};
use crate::runtime::prefab::Appearance;
use crate::runtime::syntax::{Color, Name};

/// The outline of whatever collides.
pub const INK: Color = Color::rgb(0x33283A);
const OUTLINE: f32 = 2.0;
const BAND: f32 = 3.0;
const CORNER: f64 = 3.0;
const PEG_INSET: f64 = 10.0;

pub fn paint_block(
    layer: &mut Pixmap,
    transform: Transform,
    art: &Art,
    shape: &Shape,
    appearance: &Appearance,
    damage: Damage,
) -> Option<()> {
    // An upright box is painted lying down, so that its grain runs along its length.
    let (shape, transform) = match *shape {
        Shape::Box { size } if size.y > size.x && appearance.trim.is_none() => {
            (&Shape::Box { size: point(size.y, size.x) }, transform.pre_rotate(-90.0))
        }
        _ => (shape, transform),
    };
    let (bounds, outline) = (shape.local_bounds(), outline_of(shape)?);
    let thinness = (bounds.size().min_element() as f32 / 16.0).min(1.0);
    let mut brush = Brush { layer, transform, art };
    brush.surface(bounds, appearance);
    for (color, down) in [(appearance.light, 1.0), (appearance.shade, -1.0)] {
        brush.band(&outline, bounds, color, down * (OUTLINE + BAND) * thinness);
    }
    brush.trim(shape, appearance.trim.as_ref());
    if appearance.pegs {
        brush.pegs(shape, appearance);
    }
    paint_cracks(brush.layer, transform, bounds, damage);
    // Twice as wide as it shows, since the mask takes the outer half.
    brush.stroke(&outline, &solid(INK), 2.0 * OUTLINE * thinness);
    if damage == Damage::Battered {
        brush.chip(shape);
    }
    brush.keep_only(&outline)
}

pub fn paint_ground(
    layer: &mut Pixmap,
    transform: Transform,
    art: &Art,
    size: Point,
    appearance: &Appearance,
) -> Option<()> {
    let (shape, bounds) = (Shape::Box { size }, Rect::centred(Point::ZERO, size));
    let mut brush = Brush { layer, transform, art };
    brush.surface(bounds, appearance);
    brush.trim(&shape, appearance.trim.as_ref());
    brush.keep_only(&path_through(&bounds.corners(), true)?)
}

/// Cracks show only where something is painted already.
pub fn paint_cracks(layer: &mut Pixmap, transform: Transform, bounds: Rect, damage: Damage) {
    const ZIGZAG: [(f64, f64); 5] = [(0.0, 0.0), (3.5, 0.24), (-2.5, 0.44), (4.0, 0.62), (1.0, 0.78)];
    // Each starts at a fraction of the length, on the top (1) or the bottom (-1).
    let cracks: &[(f64, f64)] = match damage {
        Damage::Whole => &[],
        Damage::Hurt => &[(0.38, 1.0)],
        Damage::Battered => &[(0.38, 1.0), (0.6, -1.0), (0.2, -1.0)],
    };
    let paint = Paint { blend_mode: BlendMode::SourceAtop, ..solid(INK) };
    let depth = bounds.size().y.min(60.0);
    for &(fraction, down) in cracks {
        let start = point(
            bounds.min.x + fraction * bounds.size().x,
            if down > 0.0 { bounds.min.y } else { bounds.max.y },
        );
        if let Some(path) = path_through(&ZIGZAG.map(|(x, y)| start + point(x, y * depth) * down), false) {
            layer.stroke_path(&path, &paint, &round_stroke(1.5), transform, None);
        }
    }
}

/// Each piece keeps half of the line between it and the next.
pub fn paint_seams(layer: &mut Pixmap, transform: Transform, pieces: &[Piece]) {
    for path in pieces.iter().flatten().filter_map(|part| path_through(part, true)) {
        layer.stroke_path(&path, &solid(INK), &round_stroke(1.6), transform, None);
    }
}

struct Brush<'a> {
    layer: &'a mut Pixmap,
    transform: Transform,
    art: &'a Art,
}

impl Brush<'_> {
    fn fill(&mut self, path: &Path, paint: &Paint<'_>) {
        self.layer.fill_path(path, paint, FillRule::EvenOdd, self.transform, None);
    }

    fn stroke(&mut self, path: &Path, paint: &Paint<'_>, width: f32) {
        self.layer.stroke_path(path, paint, &round_stroke(width), self.transform, None);
    }

    fn keep_only(self, outline: &Path) -> Option<()> {
        let mut mask = Mask::new(self.layer.width(), self.layer.height())?;
        mask.fill_path(outline, FillRule::Winding, true, self.transform);
        self.layer.apply_mask(&mask);
        Some(())
    }

    fn surface(&mut self, bounds: Rect, appearance: &Appearance) {
        self.layer.fill(skia_color(appearance.color));
        if let Some(texture) = &appearance.texture {
            self.repeat(texture, Pose::at(bounds.min), 0.0..bounds.size().x, Some(bounds.size().y));
        }
    }

    /// Repeats a picture over `span` of a strip whose top left is at `corner`; with no `height`, in one row.
    fn repeat(
        &mut self,
        file: &str,
        corner: Pose,
        span: std::ops::Range<f64>,
        height: Option<f64>,
    ) -> Option<()> {
        let image = self.art.image(file).ok()?;
        let tile = image.tile(self.transform.get_scale().0.into())?;
        let tile_scale = (image.size / point(tile.width().into(), tile.height().into())).as_vec2();
        let shader = Pattern::new(
            Pixmap::as_ref(&tile),
            SpreadMode::Repeat,
            FilterQuality::Bilinear,
            1.0,
            Transform::from_scale(tile_scale.x, tile_scale.y),
        );
        // A row stops short of its end, where the next row would bleed in.
        let height = height.unwrap_or(image.size.y - f64::from(tile_scale.y));
        let strip =
            path_through(&Rect::between(point(span.start, 0.0), point(span.end, height)).corners(), true)?;
        let at = corner.position.as_vec2();
        let transform = self.transform.pre_translate(at.x, at.y).pre_rotate(corner.rotation as f32);
        self.layer.fill_path(
            &strip,
            &Paint { shader, ..Paint::default() },
            FillRule::Winding,
            transform,
            None,
        );
        Some(())
    }

    /// Fills whatever the shape would uncover if it slid down by `shift`.
    fn band(&mut self, outline: &Path, bounds: Rect, color: Option<Color>, shift: f32) -> Option<()> {
        let mut uncovered = PathBuilder::new();
        uncovered.push_path(&path_through(&bounds.grown(10.0).corners(), true)?);
        uncovered.push_path(&outline.clone().transform(Transform::from_translate(0.0, shift))?);
        self.fill(&uncovered.finish()?, &solid(color?));
        Some(())
    }

    /// Lays `trim` along each side that faces up.
    fn trim(&mut self, shape: &Shape, trim: Option<&Name>) {
        const LAP: f64 = 3.0;
        let Some(trim) = trim else { return };
        let mut corners = shape.outline(Pose::default());
        if polygon::signed_area(&corners) < 0.0 {
            corners.reverse();
        }
        // The picture runs on from one side to the next, so that a curve of short sides looks like one.
        let (mut laid, seen) = (0.0, self.seen().grown(100.0));
        for (from, to) in polygon::edges(&corners) {
            let (along, length) = ((to - from).normalize_or_zero(), from.distance(to));
            if along.x > 0.45 && Rect::between(from, to).intersects(seen) {
                let corner = Pose::new(from - along * laid, heading(along));
                self.repeat(trim, corner, laid - LAP..laid + length + LAP, None);
            }
            laid += length;
        }
    }

    /// What the layer covers, in the shape's own coordinates.
    fn seen(&self) -> Rect {
        let whole = resvg::tiny_skia::Rect::from_xywh(
            0.0,
            0.0,
            self.layer.width() as f32,
            self.layer.height() as f32,
        );
        let seen = whole.zip(self.transform.invert()).and_then(|(whole, back)| whole.transform(back));
        seen.map_or(Rect::NOTHING, |seen| {
            Rect::between(
                point(seen.left().into(), seen.top().into()),
                point(seen.right().into(), seen.bottom().into()),
            )
        })
    }

    fn pegs(&mut self, shape: &Shape, appearance: &Appearance) {
        let (bounds, centre) = (shape.local_bounds(), shape.local_bounds().centre());
        let reach = (bounds.size() / 2.0 - PEG_INSET).max(Point::ZERO);
        let places = match shape {
            _ if bounds.size().min_element() < 14.0 => Vec::new(),
            Shape::Box { size } if size.y >= 40.0 => Rect::centred(centre, 2.0 * reach).corners().to_vec(),
            Shape::Box { .. } => vec![point(-reach.x, 0.0), point(reach.x, 0.0)],
            Shape::Circle { .. } => vec![centre],
            Shape::Polygon(_) => Vec::new(),
        };
        for place in places.into_iter().map(|place| place.as_vec2()) {
            for (radius, color) in
                [(3.0, appearance.shade.unwrap_or(INK)), (1.6, appearance.light.unwrap_or(appearance.color))]
            {
                if let Some(peg) = PathBuilder::from_circle(place.x, place.y, radius) {
                    self.fill(&peg, &solid(color));
                }
            }
        }
    }

    fn chip(&mut self, shape: &Shape) -> Option<()> {
        let Shape::Box { size } = *shape else { return None };
        let (at, depth) = (point(size.x * 0.24, -size.y / 2.0), (size.y * 0.3).min(8.0));
        let notch = path_through(
            &[point(-1.3, -0.2), point(-0.2, 1.0), point(1.1, -0.2)].map(|p| at + p * depth),
            true,
        )?;
        self.stroke(&notch, &solid(INK), 2.0 * OUTLINE);
        self.fill(&notch, &Paint { blend_mode: BlendMode::Clear, ..Paint::default() });
        Some(())
    }
}

fn outline_of(shape: &Shape) -> Option<Path> {
    match shape {
        Shape::Circle { radius } => PathBuilder::from_circle(0.0, 0.0, *radius as f32),
        Shape::Polygon(points) => path_through(points, true),
        Shape::Box { size } => {
            let radius = CORNER.min(size.min_element() / 4.0);
            let corners = shape.local_bounds().corners();
            let mut path = PathBuilder::new();
            for (index, &corner) in corners.iter().enumerate() {
                let towards =
                    |other: usize| corner.move_towards(corners[(index + other) % 4], radius).as_vec2();
                let (enter, bend, leave) = (towards(3), corner.as_vec2(), towards(1));
                if index == 0 {
                    path.move_to(enter.x, enter.y)
                } else {
                    path.line_to(enter.x, enter.y)
                }
                path.quad_to(bend.x, bend.y, leave.x, leave.y);
            }
            path.close();
            path.finish()
        }
    }
}

pub fn round_stroke(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

fn skia_color(Color([red, green, blue, opacity]): Color) -> resvg::tiny_skia::Color {
    resvg::tiny_skia::Color::from_rgba8(red, green, blue, opacity)
}

pub fn solid(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(skia_color(color));
    paint
}
