//! A grid of results as a picture, with numbers along its sides.

use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::syntax::Color;
use crate::scene::{DrawList, Width, viridis};

pub const HEAT_MAP_WIDTH: u32 = 1000;
const PLOT: Rect = Rect { min: point(64.0, 20.0), max: point(900.0, 440.0) };
const SCALE: Rect = Rect { min: point(920.0, 20.0), max: point(940.0, 440.0) };
pub const PAPER: Color = Color::rgb(0x1F222B);
const TEXT: Color = Color::rgb(0xE9EBF1);
const CHARACTER_WIDTH: f64 = 10.0;

/// Labels every first, second, fifth, tenth or so, and no more than ten in all.
fn round_stride(count: usize) -> usize {
    (0..)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)))
        .find(|stride| count <= 10 * stride)
        .unwrap_or(count)
}

pub struct Grid {
    /// The label of each column from the left, and of each row from the bottom.
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// From 0 to 1, for every row of the first column, then of the second, and so on.
    pub heat: Vec<Option<f64>>,
    /// The count that a heat of 1 stands for. Without one, no scale is drawn.
    pub greatest: Option<u32>,
}

pub fn heat_map(Grid { columns, rows, heat, greatest }: &Grid) -> DrawList {
    let mut list = DrawList::new(Rect::between(Point::ZERO, point(HEAT_MAP_WIDTH.into(), 480.0)));
    list.fill(list.visible, PAPER);
    let cell = PLOT.size() / point(columns.len() as f64, rows.len() as f64);
    let corner = |column: usize, row: usize| {
        point(PLOT.min.x + cell.x * column as f64, PLOT.max.y - cell.y * row as f64).round()
    };
    for (index, heat) in heat.iter().enumerate().filter_map(|(index, heat)| Some((index, (*heat)?))) {
        let (column, row) = (index / rows.len(), index % rows.len());
        list.fill(Rect::between(corner(column, row), corner(column + 1, row + 1)), viridis(heat));
    }
    for (column, label) in columns.iter().enumerate().step_by(round_stride(columns.len())) {
        figure(&mut list, label, corner(column, 0) + point(cell.x / 2.0, 18.0));
    }
    for (row, label) in rows.iter().enumerate().step_by(round_stride(rows.len())) {
        figure(&mut list, label, corner(0, row) - point(30.0, cell.y / 2.0));
    }
    let Some(greatest) = *greatest else { return list };
    let color = |value: u32| viridis(f64::from(value) / f64::from(greatest.max(1)));
    for value in 0..=greatest {
        let y =
            |value: u32| (SCALE.max.y - SCALE.size().y * f64::from(value) / f64::from(greatest + 1)).round();
        list.fill(
            Rect::between(point(SCALE.min.x, y(value)), point(SCALE.max.x, y(value + 1))),
            color(value),
        );
        if value.is_multiple_of(greatest.div_ceil(8).max(1)) {
            figure(&mut list, &value.to_string(), point(SCALE.max.x + 22.0, y(value).midpoint(y(value + 1))));
        }
    }
    list
}

/// Draws a number as lines, since rendering with no window has no font.
fn figure(list: &mut DrawList, text: &str, centre: Point) {
    for (index, character) in text.chars().enumerate() {
        // Corners of a grid 3 wide and 5 high, as column and row.
        let stroke: &[u8] = match character {
            '0' => &[0, 20, 24, 4, 0],
            '1' => &[1, 10, 14],
            '2' => &[0, 20, 22, 2, 4, 24],
            '3' => &[0, 20, 22, 12, 22, 24, 4],
            '4' => &[0, 2, 22, 20, 24],
            '5' => &[20, 0, 2, 22, 24, 4],
            '6' => &[20, 0, 4, 24, 22, 2],
            '7' => &[0, 20, 14],
            '8' => &[2, 0, 20, 24, 4, 2, 22],
            '9' => &[4, 24, 20, 0, 2, 22],
            '-' => &[2, 22],
            '.' => &[14, 14],
            _ => &[0, 10, 11, 1, 0],
        };
        let origin =
            centre + point((index as f64 - text.chars().count() as f64 / 2.0) * CHARACTER_WIDTH + 2.0, -6.0);
        let points: Vec<_> = stroke
            .iter()
            .map(|corner| origin + 3.0 * point((corner / 10).into(), (corner % 10).into()))
            .collect();
        list.line(points, Width::Screen(1.5), TEXT);
    }
}
