//! A draw list as egui's shapes.

use std::sync::Arc;

use egui::epaint::{Vertex, WHITE_UV};
use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, TextureHandle, TextureId, Ui};

use super::atlas::Atlas;
use super::{Camera, Viewport};
use crate::media::assets::Art;
use crate::runtime::game::Shard;
use crate::runtime::geometry::{Point, Pose, Rect, polygon};
use crate::runtime::level::Placed;
use crate::runtime::prefab::Spec;
use crate::runtime::syntax::{Color, Name};
use crate::scene::{DrawList, Item, Look, Picture, Tiles, stepped};

pub fn color32(Color([red, green, blue, opacity]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// In points. Anything smaller is drawn as a plain patch of its colour.
pub const SPECK_SIZE: f64 = 6.0;

#[derive(Default)]
pub struct ScenePainter {
    atlas: Atlas,
    pub stipple: Option<TextureHandle>,
}

impl ScenePainter {
    pub fn begin_frame(&mut self, art: &Arc<Art>) {
        self.atlas.begin_frame(art);
    }

    pub fn paint(&mut self, ui: &Ui, viewport: &Viewport, list: &DrawList) {
        let painter = ui.painter_at(viewport.screen);
        let zoom = viewport.camera.zoom;
        let on_screen =
            |points: &[Point]| points.iter().map(|at| viewport.screen_from_level(*at)).collect::<Vec<_>>();
        let mut batch = Batch { painter: &painter, mesh: Mesh::default() };
        for item in &list.items {
            match item {
                Item::Picture { picture, pose, tint, scale } => {
                    self.picture(&mut batch, viewport, picture, *pose, *tint, *scale);
                }
                Item::Tiles(tiles) => self.tiles(&mut batch, viewport, tiles),
                Item::Shard { shard, pose } => self.shard(&mut batch, viewport, shard, *pose),
                Item::Fill { corners, color } => {
                    batch.shape(Shape::convex_polygon(on_screen(corners), color32(*color), Stroke::NONE));
                }
                Item::Line { points, closed, width, color } => {
                    let stroke = Stroke::new(width.on_screen(zoom) as f32, color32(*color));
                    let line = if *closed { Shape::closed_line } else { Shape::line };
                    batch.shape(line(on_screen(points), stroke));
                }
                Item::Disc { centre, radius, color } => {
                    let centre = viewport.screen_from_level(*centre);
                    batch.shape(Shape::circle_filled(centre, radius.on_screen(zoom) as f32, color32(*color)));
                }
            }
        }
        batch.flush();
    }

    fn tiles(&mut self, batch: &mut Batch<'_>, viewport: &Viewport, tiles: &Tiles) {
        let (context, size) = (batch.painter.ctx(), tiles.tileset.size);
        let pixels = stepped(size * viewport.camera.zoom * f64::from(context.pixels_per_point()));
        let tint = Color32::WHITE.gamma_multiply(tiles.opacity);
        let mut by_index = vec![None; tiles.tileset.count().into()];
        for &(cell, tile) in &tiles.cells {
            let Some(known) = by_index.get_mut(usize::from(tile.index)) else { continue };
            let paint = || self.atlas.seamless(context, &tiles.picture(tile.index, pixels));
            let Some(drawn) = known.get_or_insert_with(paint) else { continue };
            let unit = Rect::between(Point::ZERO, Point::ONE);
            let corners = unit.corners().map(|at| viewport.screen_from_level(tiles.place(cell, tile, at)));
            batch.quad(drawn.texture, corners, drawn.uv, tint);
        }
    }

    fn picture(
        &mut self,
        batch: &mut Batch<'_>,
        viewport: &Viewport,
        picture: &Picture,
        pose: Pose,
        tint: Color,
        scale: f64,
    ) {
        let (zoom, axis) = (viewport.camera.zoom, pose.axis());
        let corners = |area: Rect| {
            area.corners()
                .map(|corner| viewport.screen_from_level(pose.position + axis.rotate(corner * scale)))
        };
        if let Some((area, color)) =
            picture.speck().filter(|(area, _)| area.size().max_element() * zoom < SPECK_SIZE)
        {
            let at_least_a_pixel = Rect::centred(area.centre(), area.size().max(Point::splat(1.0 / zoom)));
            let white = egui::Rect::from_pos(WHITE_UV);
            return batch.quad(TextureId::default(), corners(at_least_a_pixel), white, color32(color));
        }
        let local_from_level = |at: Point| (axis * Point::new(1.0, -1.0)).rotate(at - pose.position) / scale;
        let wanted = Rect::around(viewport.visible().corners().map(local_from_level));
        // A picture that wobbles in size keeps its texture.
        let sharpness = zoom * scale.round().max(1.0) * f64::from(batch.painter.pixels_per_point());
        self.atlas.tiles(batch.painter.ctx(), picture, sharpness, wanted, |tile| {
            batch.quad(tile.texture, corners(tile.area), tile.uv, color32(tint));
        });
    }

    fn shard(&mut self, batch: &mut Batch<'_>, viewport: &Viewport, shard: &Shard, pose: Pose) {
        let (context, axis) = (batch.painter.ctx(), pose.axis());
        let scale = viewport.camera.zoom * f64::from(batch.painter.pixels_per_point());
        let bounds = Rect::around(shard.parts().iter().flatten().copied());
        if !viewport.visible().grown(bounds.size().length()).contains(pose.world_from_local(bounds.centre()))
        {
            return;
        }
        self.atlas.tiles(context, &Picture::of_shard(shard), scale, bounds, |tile| {
            let vertex = |local: &Point| {
                let fraction = ((*local - tile.area.min) / tile.area.size()).as_vec2();
                let pos = viewport.screen_from_level(pose.position + axis.rotate(*local));
                Vertex { pos, uv: tile.uv.lerp_inside([fraction.x, fraction.y]), color: Color32::WHITE }
            };
            for part in shard.parts() {
                batch.convex(tile.texture, polygon::clip_to(part, tile.area).iter().map(vertex));
            }
        });
    }

    /// Draws `objects` small enough to fit `screen`, and never larger than `max_zoom`.
    pub fn thumbnail(&mut self, ui: &Ui, screen: egui::Rect, objects: &[Placed], max_zoom: f64) {
        let bounds = objects.iter().fold(Rect::NOTHING, |all, placed| all.union(placed.bounds));
        let objects = objects.iter().map(|placed| (&*placed.spec, placed.pose, Look::PLACED));
        self.fitted(ui, screen, bounds, max_zoom, objects);
    }

    /// The picture `file`, of this `size` in its own pixels, as large as `place` holds. Only `clip` is drawn in.
    pub fn scenery(&mut self, ui: &Ui, (file, size): (&Name, Point), place: egui::Rect, clip: egui::Rect) {
        let fitted = Viewport::fitting(Rect::centred(Point::ZERO, size), place);
        let camera = Camera { centre: fitted.level_from_screen(clip.center()), ..fitted.camera };
        let viewport = Viewport { screen: clip, camera };
        let mut list = DrawList::new(viewport.visible());
        list.picture(Picture::Scenery { file: file.clone(), size }, Pose::default());
        self.paint(ui, &viewport, &list);
    }

    pub fn prefab_thumbnail(&mut self, ui: &Ui, screen: egui::Rect, spec: &Spec, max_zoom: f64) {
        let object = std::iter::once((spec, Pose::default(), Look::PLACED));
        self.fitted(ui, screen, spec.shape.local_bounds(), max_zoom, object);
    }

    /// Turned as in `pose`, and never enlarged.
    pub fn piece_thumbnail(&mut self, ui: &Ui, screen: egui::Rect, spec: &Spec, pose: Pose) {
        self.fitted(ui, screen, spec.shape.bounds(pose), 1.0, std::iter::once((spec, pose, Look::PLACED)));
    }

    fn fitted<'a>(
        &mut self,
        ui: &Ui,
        screen: egui::Rect,
        bounds: Rect,
        max_zoom: f64,
        objects: impl Iterator<Item = (&'a Spec, Pose, Look)>,
    ) {
        if bounds.is_nothing() || !ui.is_rect_visible(screen) {
            return;
        }
        let mut viewport = Viewport::fitting(bounds, screen);
        viewport.camera.zoom = viewport.camera.zoom.min(max_zoom);
        // Leaves room for ears and tufts.
        viewport.screen = screen.expand(4.0);
        let mut list = DrawList::new(viewport.visible());
        list.objects(objects, &[]);
        self.paint(ui, &viewport, &list);
    }
}

/// Gathers convex polygons of one texture into one mesh.
struct Batch<'a> {
    painter: &'a Painter,
    mesh: Mesh,
}

impl Batch<'_> {
    fn quad(&mut self, texture: TextureId, corners: [Pos2; 4], uv: egui::Rect, color: Color32) {
        let uvs = [uv.left_top(), uv.right_top(), uv.right_bottom(), uv.left_bottom()];
        self.convex(texture, corners.into_iter().zip(uvs).map(|(pos, uv)| Vertex { pos, uv, color }));
    }

    fn convex(&mut self, texture: TextureId, corners: impl Iterator<Item = Vertex>) {
        if self.mesh.texture_id != texture {
            self.flush();
            self.mesh.texture_id = texture;
        }
        let first = self.mesh.vertices.len() as u32;
        self.mesh.vertices.extend(corners);
        for corner in first + 2..self.mesh.vertices.len() as u32 {
            self.mesh.add_triangle(first, corner - 1, corner);
        }
    }

    /// Over all that has been gathered so far.
    fn shape(&mut self, shape: Shape) {
        self.flush();
        self.painter.add(shape);
    }

    fn flush(&mut self) {
        if !self.mesh.is_empty() {
            self.painter.add(std::mem::take(&mut self.mesh));
        }
    }
}
