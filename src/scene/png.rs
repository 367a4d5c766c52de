//! A draw list as pixels, with no window.

use resvg::tiny_skia::{FillRule, PathBuilder, Pixmap, PixmapPaint, Transform};

use super::block::{path_through, round_stroke, solid};
use super::{Art, DrawList, Item};
use crate::geometry::{Point, Pose, Rect, point};

pub const MAX_IMAGE_SIDE: u32 = 8192;

/// Draws the list's visible area, `width` pixels wide. `None` if that makes no pixels.
pub fn rasterize(list: &DrawList, art: &Art, width: u32) -> Option<Pixmap> {
    let zoom = f64::from(width) / list.visible.size().x;
    let mut pixmap = Pixmap::new(width, (list.visible.size().y * zoom).round() as u32)?;
    for item in &list.items {
        // An item of no size draws nothing.
        let _ = draw(&mut pixmap, item, art, list.visible.min, zoom);
    }
    Some(pixmap)
}

fn draw(pixmap: &mut Pixmap, item: &Item, art: &Art, origin: Point, zoom: f64) -> Option<()> {
    let to_pixels = |p: Point| (p - origin) * zoom;
    let path = |points: &[Point], closed| {
        path_through(&points.iter().copied().map(to_pixels).collect::<Vec<_>>(), closed)
    };
    let plain = Transform::identity();
    match item {
        Item::Picture { picture, pose, opacity } => {
            let whole = Rect::between(Point::ZERO, point(pixmap.width().into(), pixmap.height().into()));
            let covered = Rect::around(
                picture.bounds(art).corners().map(|corner| to_pixels(pose.world_from_local(corner))),
            );
            let seen = Rect { min: covered.min.floor(), max: covered.max.ceil() }.intersection(whole);
            let in_layer = Pose::new(to_pixels(pose.position) - seen.min, pose.rotation);
            let layer =
                picture.render(art, seen.size().to_array().map(|side| side as u32), in_layer, zoom)?;
            let paint = PixmapPaint { opacity: *opacity, ..PixmapPaint::default() };
            pixmap.draw_pixmap(seen.min.x as i32, seen.min.y as i32, layer.as_ref(), &paint, plain, None);
        }
        Item::Fill { corners, color } => {
            pixmap.fill_path(&path(corners, true)?, &solid(*color), FillRule::Winding, plain, None)
        }
        Item::Line { points, closed, width, color } => {
            let stroke = round_stroke(width.on_screen(zoom) as f32);
            pixmap.stroke_path(&path(points, *closed)?, &solid(*color), &stroke, plain, None);
        }
        Item::Disc { centre, radius, color } => {
            let centre = to_pixels(*centre).as_vec2();
            let disc = PathBuilder::from_circle(centre.x, centre.y, radius.on_screen(zoom) as f32)?;
            pixmap.fill_path(&disc, &solid(*color), FillRule::Winding, plain, None);
        }
    }
    Some(())
}
