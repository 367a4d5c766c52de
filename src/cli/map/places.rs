//! The maps of pieces as a picture: the level once for each, with where it wins laid over it.

use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::heat_map::{HEAT_MAP_WIDTH, PAPER};
use crate::analysis::Sheet;
use crate::media::assets::Art;
use crate::runtime::game::Game;
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::Move;
use crate::runtime::syntax::Color;
use crate::scene::{DrawList, Effects, Width, rasterize, viridis};

const GAP: u32 = 4;
const WIN: Color = Color::rgb(0xFFFFFF);

/// The panels are in the tray's order, in rows. `None` if that makes no pixels.
pub fn picture(start: &Game, sheets: &[Sheet], art: &Art) -> Option<Pixmap> {
    let view = start.settings().view;
    let is_wide = view.size().x > 1.3 * view.size().y;
    let across = (sheets.len() as u32).clamp(1, if is_wide { 1 + u32::from(sheets.len() > 2) } else { 3 });
    let width = (HEAT_MAP_WIDTH - GAP * (across - 1)) / across;
    let panels: Vec<_> =
        sheets.iter().map(|sheet| rasterize(&panel(start, sheet, art), art, width)).collect::<Option<_>>()?;
    let height = panels.first()?.height() + GAP;
    let mut picture = Pixmap::new(HEAT_MAP_WIDTH, height * (panels.len() as u32).div_ceil(across) - GAP)?;
    picture.fill(resvg::tiny_skia::Color::from_rgba8(PAPER.0[0], PAPER.0[1], PAPER.0[2], u8::MAX));
    for (index, panel) in (0..).zip(&panels) {
        let [x, y] = [index % across * (width + GAP), index / across * height].map(|at| at as i32);
        picture.draw_pixmap(x, y, panel.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    }
    Some(picture)
}

fn panel(start: &Game, sheet: &Sheet, art: &Art) -> DrawList {
    let (world, view) = (start.world(), start.settings().view);
    let mut list = DrawList::of_game(start, art, view, &|body| body.pose(), Effects::NONE);
    list.fill(view, PAPER.with_opacity(0.35));
    for (cell, result) in sheet.results() {
        list.fill(sheet.area_of(cell), viridis(result.heat).with_opacity(result.opacity()));
    }
    // The pieces that stay as they are, and this one where the win has it.
    let own = sheet.is_of_win.then(|| sheet.varied());
    for made in sheet.others().into_iter().flatten().chain(own) {
        if let Move::Place { target, position, rotation, .. } = made
            && let Some(piece) = world.find_piece(target).map(|index| &world.tray()[index])
        {
            let pose = Pose::new(Point::from(*position), rotation.unwrap_or(piece.home.rotation));
            list.outline(
                piece.spec.shape.outline(pose),
                Width::Screen(2.0),
                if Some(made) == own { WIN } else { PAPER },
            );
        }
    }
    list
}
