//! Points that float up. They are drawn with strokes, so that they need no font.

use super::particles::{CREAM, PALE_GOLD};
use crate::runtime::game::World;
use crate::runtime::geometry::{Point, Rect, direction, point};
use crate::runtime::prefab::Role;
use crate::runtime::syntax::Color;
use crate::scene::block::INK;
use crate::scene::{Cue, CueKind, DrawList, Width};

const SECONDS: f64 = 0.95;
const RISE: f64 = 56.0;
const MAX_SHOWN: usize = 14;
/// From one digit to the next, in heights.
const ADVANCE: f64 = 0.86;

/// In a box from (0, 0) to (0.56, 1).
fn strokes_of(digit: char) -> Vec<Vec<Point>> {
    let arc = |y: f64, height: f64, from: f64, to: f64| -> Vec<Point> {
        let at = |tenth: u8| {
            point(0.28, y) + direction(from + (to - from) * f64::from(tenth) / 12.0) * point(0.28, height)
        };
        (0..=12).map(at).collect()
    };
    let line = |points: &[(f64, f64)]| points.iter().map(|&(x, y)| point(x, y)).collect::<Vec<_>>();
    match digit {
        '1' => vec![line(&[(0.08, 0.2), (0.34, 0.0)]), line(&[(0.34, 0.0), (0.34, 1.0)])],
        '2' => vec![
            [arc(0.27, 0.27, 190.0, 400.0), line(&[(0.0, 1.0)])].concat(),
            line(&[(0.0, 1.0), (0.56, 1.0)]),
        ],
        '3' => vec![arc(0.24, 0.24, 210.0, 450.0), arc(0.74, 0.26, 270.0, 510.0)],
        '4' => vec![
            line(&[(0.44, 0.0), (0.0, 0.7)]),
            line(&[(0.0, 0.7), (0.58, 0.7)]),
            line(&[(0.44, 0.0), (0.44, 1.0)]),
        ],
        '5' => vec![
            line(&[(0.52, 0.0), (0.1, 0.0)]),
            line(&[(0.1, 0.0), (0.07, 0.46)]),
            arc(0.69, 0.31, 225.0, 510.0),
        ],
        '6' => vec![line(&[(0.4, 0.0), (0.04, 0.55)]), arc(0.7, 0.3, 0.0, 360.0)],
        '7' => vec![line(&[(0.0, 0.0), (0.56, 0.0)]), line(&[(0.56, 0.0), (0.18, 1.0)])],
        '8' => vec![arc(0.23, 0.23, 0.0, 360.0), arc(0.73, 0.27, 0.0, 360.0)],
        '9' => vec![arc(0.3, 0.3, 0.0, 360.0), line(&[(0.52, 0.45), (0.16, 1.0)])],
        _ => vec![arc(0.5, 0.5, 0.0, 360.0)],
    }
}

impl DrawList {
    /// `cues` come with their ages, the oldest first. One that would cover an earlier or a greater one is left out.
    pub(super) fn floating_points(&mut self, cues: &[(&Cue, f64)], world: &World) {
        let points_of = |cue: &Cue| if let CueKind::Points(points) = cue.kind { points } else { 0 };
        let mut cues = cues.to_vec();
        cues.sort_by_key(|(cue, _)| std::cmp::Reverse(points_of(cue)));
        let mut taken: Vec<Rect> = Vec::new();
        for (cue, age) in cues.into_iter().filter(|(_, age)| *age < SECONDS) {
            let is_prize = cue.subject.is_some_and(|id| world.entity(id).spec.role != Role::Block);
            let (text, life) = (points_of(cue).to_string(), age / SECONDS);
            let (full_height, color) = if is_prize { (24.0, PALE_GOLD) } else { (15.0, CREAM) };
            let centre = cue.at - point(0.0, 18.0 + RISE * life * (2.0 - life));
            let area = Rect::centred(centre, full_height * point(ADVANCE * text.len() as f64, 1.3));
            if taken.len() < MAX_SHOWN && !taken.iter().any(|other| other.intersects(area)) {
                taken.push(area);
                self.number(
                    &text,
                    centre,
                    full_height * (0.4 + life * 7.0).min(1.0).min((1.0 - life) * 6.0),
                    color,
                );
            }
        }
    }

    fn number(&mut self, digits: &str, centre: Point, height: f64, color: Color) {
        let corner =
            |index: usize| point((index as f64 - (digits.len() - 1) as f64 / 2.0) * ADVANCE - 0.28, -0.5);
        let strokes = digits.chars().enumerate().flat_map(|(index, digit)| {
            let place = move |stroke: Vec<Point>| {
                stroke.into_iter().map(|at| centre + (corner(index) + at) * height).collect()
            };
            strokes_of(digit).into_iter().map(place)
        });
        let strokes: Vec<Vec<Point>> = strokes.collect();
        for (width, color) in [(0.46 * height, INK), (0.22 * height, color)] {
            for stroke in &strokes {
                // A window's lines have no round ends of their own.
                for end in [stroke[0], stroke[stroke.len() - 1]] {
                    self.disc(end, Width::Level(width / 2.0), color);
                }
                self.line(stroke.clone(), Width::Level(width), color);
            }
        }
    }
}
