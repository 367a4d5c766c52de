//! A draw list as pixels, with no window.

use std::collections::HashMap;

use resvg::tiny_skia::{FillRule, Mask, PathBuilder, Pixmap, PixmapPaint, Transform};

use super::block::{round_stroke, solid};
use super::draw_list::UNTINTED;
use super::{DebugView, DrawList, Effects, Item, Picture, Tiles};
use crate::media::assets::Art;
use crate::media::image::path_through;
use crate::runtime::game::Game;
use crate::runtime::geometry::{Point, Pose, Rect, point};
use crate::runtime::syntax::Color;

/// The player's view of `game`, fitted into `size`, as a PNG file.
pub fn picture_of(
    game: &Game,
    art: &Art,
    size: [u32; 2],
    debug: bool,
    effects: Effects<'_>,
) -> Option<Vec<u8>> {
    let (view, pixels) = (game.settings().view, point(size[0].into(), size[1].into()));
    let panned = game.rules().follow().map_or(Point::ZERO, |follow| follow.offset(follow.at));
    let visible = Rect::centred(view.centre() + panned, pixels * (view.size() / pixels).max_element());
    let mut list = DrawList::of_game(game, art, visible, &|body| body.pose(), effects);
    if debug {
        DebugView::default().draw(&mut list, game.world(), &|body| body.pose());
    }
    // Only a picture with no pixels cannot be encoded.
    rasterize(&list, art, size[0])?.encode_png().ok()
}

/// Draws the list's visible area, `width` pixels wide. `None` if that makes no pixels.
pub fn rasterize(list: &DrawList, art: &Art, width: u32) -> Option<Pixmap> {
    let zoom = f64::from(width) / list.visible.size().x;
    let mut pixmap = Pixmap::new(width, (list.visible.size().y * zoom).round() as u32)?;
    for item in &list.items {
        // An item of no size draws nothing.
        draw(&mut pixmap, item, art, list.visible.min, zoom);
    }
    Some(pixmap)
}

fn multiply(layer: &mut Pixmap, Color(tint): Color) {
    for pixel in layer.data_mut().as_chunks_mut::<4>().0 {
        // The pixels are premultiplied, so the tint's opacity applies to every channel.
        for (channel, fraction) in pixel.iter_mut().zip([tint[0], tint[1], tint[2], u8::MAX]) {
            *channel = (u32::from(*channel) * u32::from(fraction) * u32::from(tint[3]) / (255 * 255)) as u8;
        }
    }
}

fn draw(pixmap: &mut Pixmap, item: &Item, art: &Art, origin: Point, zoom: f64) -> Option<()> {
    let to_pixels = |p: Point| (p - origin) * zoom;
    let path = |points: &[Point], closed| {
        path_through(&points.iter().copied().map(to_pixels).collect::<Vec<_>>(), closed)
    };
    let plain = Transform::identity();
    let whole = Rect::between(Point::ZERO, point(pixmap.width().into(), pixmap.height().into()));
    // As much of a picture's `area` as is seen, and where its top left goes.
    let layer_of = |picture: &Picture, pose: Pose, area: Rect, scale: f64| {
        let covered =
            Rect::around(area.corners().map(|corner| to_pixels(pose.world_from_local(corner * scale))));
        let seen = Rect { min: covered.min.floor(), max: covered.max.ceil() }.intersection(whole);
        let in_layer = Pose::new(to_pixels(pose.position) - seen.min, pose.rotation);
        Some((
            picture.render(art, seen.size().to_array().map(|side| side as u32), in_layer, zoom * scale)?,
            seen.min,
        ))
    };
    match item {
        Item::Picture { picture, pose, tint, scale } => {
            let (mut layer, corner) = layer_of(picture, *pose, picture.bounds(art), *scale)?;
            if *tint != UNTINTED {
                multiply(&mut layer, *tint);
            }
            lay(pixmap, &layer, corner);
        }
        Item::Shard { shard, pose } => {
            let (mut layer, corner) = layer_of(
                &Picture::of_shard(shard),
                *pose,
                Rect::around(shard.parts().iter().flatten().copied()),
                1.0,
            )?;
            let mut mask = Mask::new(layer.width(), layer.height())?;
            for part in shard.parts() {
                let outline =
                    path(&part.iter().map(|at| pose.world_from_local(*at)).collect::<Vec<_>>(), true)?;
                mask.fill_path(
                    &outline,
                    FillRule::Winding,
                    true,
                    Transform::from_translate(-corner.x as f32, -corner.y as f32),
                );
            }
            layer.apply_mask(&mask);
            lay(pixmap, &layer, corner);
        }
        Item::Tiles(tiles) => draw_tiles(pixmap, tiles, art, origin, zoom),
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

fn draw_tiles(pixmap: &mut Pixmap, tiles: &Tiles, art: &Art, origin: Point, zoom: f64) {
    let (size, mut drawn) = (tiles.tileset.size, HashMap::new());
    for &(cell, tile) in &tiles.cells {
        let image = drawn.entry(tile.index).or_insert_with(|| {
            let picture = tiles.picture(tile.index, size * zoom);
            picture.render(art, [picture.bounds(art).max.x as u32; 2], Pose::default(), 1.0)
        });
        let Some(image) = image else { continue };
        // Neighbours round their common edge to the same pixel.
        let [from, across, down] = [Point::ZERO, Point::X, Point::Y]
            .map(|at| ((tiles.place(cell, tile, at) - origin) * zoom).round().as_vec2());
        let [across, down] = [across, down].map(|to| (to - from) / image.width() as f32);
        let paint = PixmapPaint { opacity: tiles.opacity, ..PixmapPaint::default() };
        pixmap.draw_pixmap(
            0,
            0,
            image.as_ref(),
            &paint,
            Transform::from_row(across.x, across.y, down.x, down.y, from.x, from.y),
            None,
        );
    }
}

fn lay(pixmap: &mut Pixmap, layer: &Pixmap, corner: Point) {
    pixmap.draw_pixmap(
        corner.x as i32,
        corner.y as i32,
        layer.as_ref(),
        &PixmapPaint::default(),
        Transform::identity(),
        None,
    );
}
