//! The built-in sounds: short, soft and mostly wooden.

use super::clip::Clip;
use super::synthesis::{Layer, bar, noise, reed, render, tone};

/// The tune of the menus.
pub const MENU: &str = "menu";

/// Each has a name, its peak and its layers.
type Recipe = (&'static str, f32, fn() -> Vec<Layer>);

#[rustfmt::skip]
pub const RECIPES: &[Recipe] = &[
    ("wood-hit", 0.6, || knock(340.0, 0.0, 1.0)),
    ("wood-break", 0.65, || [vec![noise(1900.0, 1.2, 0.09, 1.0).to(800.0)], clatter(knock, [250.0, 430.0, 320.0, 560.0, 390.0])].concat()),
    ("stone-hit", 0.6, || clack(1.0, 0.0, 1.0)),
    ("stone-break", 0.7, || [vec![noise(520.0, 0.9, 0.42, 0.9).to(160.0)], clatter(clack, [0.8, 1.2, 0.95, 1.4, 1.1])].concat()),
    ("glass-hit", 0.36, || clink(1750.0, 0.0, 1.0)),
    ("glass-break", 0.48, || [vec![noise(3600.0, 1.5, 0.16, 0.8)], clatter(clink, [1900.0, 2650.0, 2200.0, 3100.0, 2450.0])].concat()),
    ("metal-hit", 0.45, || clang(410.0, 0.0, 1.0)),
    ("metal-break", 0.55, || clatter(clang, [300.0, 470.0, 380.0, 620.0, 520.0])),
    ("rubber-hit", 0.5, || vec![tone(150.0, 0.24, 1.0).to(380.0), tone(300.0, 0.12, 0.3).to(620.0)]),
    ("rubber-break", 0.55, || pop(0.0)),
    ("earth-hit", 0.55, || thud(0.0)),
    ("earth-break", 0.55, || [thud(0.0), vec![noise(700.0, 0.8, 0.35, 0.5).to(250.0)]].concat()),
    ("pig-hit", 0.42, || vec![reed(230.0, 0.14, 1.0).to(330.0), noise(1100.0, 4.0, 0.1, 0.25), reed(300.0, 0.15, 0.8).to(190.0).at(0.08)]),
    ("pig-break", 0.6, || [pop(0.0), vec![noise(1000.0, 0.9, 0.3, 0.35).to(400.0), reed(420.0, 0.32, 0.55).to(760.0).swelling(0.04).at(0.02)]].concat()),
    ("bird-hit", 0.4, || vec![tone(190.0, 0.1, 1.0).to(110.0), tone(1250.0, 0.08, 0.4).to(850.0).swelling(0.01)]),
    ("bird-break", 0.35, || vec![noise(1300.0, 1.0, 0.22, 1.0).to(500.0).swelling(0.015)]),
    ("stretch", 0.2, || (0..4_u8).flat_map(|creak| [reed(190.0, 0.03, 0.6).swelling(0.002), noise(900.0, 5.0, 0.025, 0.5)].map(|layer| layer.at(0.018 * f32::from(creak)))).collect()),
    ("launch", 0.55, || vec![reed(170.0, 0.3, 0.9).to(105.0).swelling(0.002), noise(500.0, 2.0, 0.34, 0.6).to(1900.0).swelling(0.05), tone(900.0, 0.25, 0.22).to(1500.0).swelling(0.04).at(0.04)]),
    ("hop", 0.22, || vec![tone(700.0, 0.1, 1.0).to(1150.0).swelling(0.01), tone(950.0, 0.12, 0.8).to(1400.0).swelling(0.01).at(0.09)]),
    ("blast", 0.9, || vec![tone(120.0, 0.6, 1.0).to(38.0), noise(420.0, 0.7, 0.85, 1.0).to(70.0), noise(1800.0, 0.8, 0.14, 0.5).to(500.0)]),
    ("snap", 0.45, || vec![noise(2200.0, 2.0, 0.04, 1.0), reed(260.0, 0.2, 0.6).to(170.0).swelling(0.002)]),
    ("split", 0.4, || run(&[19, 24, 28], 0.04, 0.2)),
    ("boost", 0.45, || vec![noise(600.0, 2.5, 0.35, 1.0).to(3000.0).swelling(0.03), tone(420.0, 0.3, 0.5).to(1500.0).swelling(0.02)]),
    ("egg", 0.45, || [pop(0.0), vec![reed(620.0, 0.08, 0.5).to(480.0).at(0.07), reed(700.0, 0.14, 0.5).to(900.0).at(0.15)]].concat()),
    ("home", 0.32, || [0.0, 0.1].map(|start| tone(1320.0, 0.16, 1.0).to(1480.0).at(start)).into()),
    ("lift", 0.22, || vec![tone(420.0, 0.09, 1.0).to(640.0).swelling(0.008)]),
    ("place", 0.42, || clatter(knock, [300.0, 450.0])),
    ("put-back", 0.28, || [vec![tone(640.0, 0.11, 0.7).to(380.0).swelling(0.008)], knock(380.0, 0.08, 0.7)].concat()),
    ("refuse", 0.28, || [0.0, 0.1].map(|start| reed(150.0, 0.09, 1.0).to(130.0).at(start)).into()),
    ("go", 0.36, || run(&[12, 19], 0.08, 0.3)),
    ("tap", 0.34, || pop(0.0)),
    ("cut", 0.42, || vec![noise(2600.0, 2.0, 0.07, 0.8).to(4200.0).swelling(0.02), noise(3400.0, 3.0, 0.03, 1.0).at(0.06), reed(300.0, 0.14, 0.35).to(190.0).at(0.06)]),
    ("switch", 0.3, || clatter(knock, [900.0, 620.0])),
    ("pickup", 0.4, || run(&[24, 31], 0.07, 0.4)),
    ("bite", 0.4, || [0.0, 0.08].into_iter().flat_map(|start| [noise(1500.0, 2.0, 0.05, 0.7).at(start), tone(330.0, 0.07, 1.0).to(560.0).at(start)]).collect()),
    ("jump", 0.3, || vec![tone(260.0, 0.2, 1.0).to(700.0).swelling(0.01)]),
    ("grab", 0.35, || clatter(knock, [620.0, 830.0])),
    ("serve", 0.3, || run(&[19], 0.0, 0.3)),
    ("goal", 0.5, || run(&[12, 16, 19, 24], 0.07, 0.55)),
    ("conceded", 0.42, || run(&[3, -2], 0.14, 0.5)),
    ("crash", 0.55, || [thud(0.0), vec![reed(440.0, 0.5, 0.7).to(130.0).at(0.02)]].concat()),
    ("win", 0.55, || [run(&[7, 12, 16, 19, 16], 0.11, 0.4), [0, 16, 19, 24].map(|note| bar(note, 0.6, 1.1, 0.6)).concat()].concat()),
    ("lose", 0.42, || [run(&[7, 6, 5], 0.22, 0.5), [-8, 4].map(|note| bar(note, 0.7, 1.0, 0.7)).concat()].concat()),
    ("star", 0.45, || [run(&[19], 0.0, 0.6), clink(1568.0, 0.01, 0.35)].concat()),
    ("count", 0.12, || knock(1100.0, 0.0, 1.0)),
    ("press", 0.28, || knock(620.0, 0.0, 1.0)),
];

pub fn built_in_clip(name: &str) -> Option<Clip> {
    if name == MENU {
        return Some(super::tune::render_tune());
    }
    RECIPES.iter().find(|recipe| recipe.0 == name).map(|(_, peak, layers)| render(&layers(), *peak, None))
}

/// Overtones of `hertz`, each with its length and its level.
fn struck(modes: &[(f32, f32, f32)], hertz: f32, start: f32, gain: f32) -> Vec<Layer> {
    modes
        .iter()
        .map(|&(overtone, seconds, level)| tone(hertz * overtone, seconds, gain * level).at(start))
        .collect()
}

fn knock(hertz: f32, start: f32, gain: f32) -> Vec<Layer> {
    let click = noise(hertz * 4.0, 1.5, 0.02, 0.35 * gain).at(start);
    [struck(&[(1.0, 0.13, 1.0), (2.4, 0.07, 0.55), (4.3, 0.04, 0.25)], hertz, start, gain), vec![click]]
        .concat()
}

fn clack(pitch: f32, start: f32, gain: f32) -> Vec<Layer> {
    let layers = [
        tone(150.0 * pitch, 0.11, gain).to(105.0 * pitch),
        noise(1000.0 * pitch, 3.0, 0.06, 0.9 * gain),
        noise(2300.0 * pitch, 4.0, 0.025, 0.4 * gain),
    ];
    layers.map(|layer| layer.at(start)).into()
}

fn clink(hertz: f32, start: f32, gain: f32) -> Vec<Layer> {
    struck(&[(1.0, 0.24, 1.0), (1.52, 0.16, 0.5), (2.32, 0.09, 0.3)], hertz, start, gain)
}

fn clang(hertz: f32, start: f32, gain: f32) -> Vec<Layer> {
    struck(&[(1.0, 0.4, 1.0), (2.76, 0.3, 0.6), (2.83, 0.25, 0.3), (5.4, 0.14, 0.3)], hertz, start, gain)
}

fn thud(start: f32) -> Vec<Layer> {
    vec![tone(135.0, 0.17, 1.0).to(62.0).at(start), noise(330.0, 0.9, 0.1, 0.5).at(start)]
}

fn pop(start: f32) -> Vec<Layer> {
    vec![tone(720.0, 0.09, 1.0).to(170.0).at(start), noise(1500.0, 1.2, 0.025, 0.4).at(start)]
}

/// Pieces that land one after another, ever softer.
fn clatter<const N: usize>(piece: fn(f32, f32, f32) -> Vec<Layer>, pitches: [f32; N]) -> Vec<Layer> {
    let landings = [(0.0, 1.0), (0.04, 0.7), (0.105, 0.55), (0.16, 0.35), (0.25, 0.22)];
    pitches.into_iter().zip(landings).flat_map(|(pitch, (start, gain))| piece(pitch, start, gain)).collect()
}

/// Notes, in semitones above middle C, `gap` seconds apart.
fn run(notes: &[i8], gap: f32, seconds: f32) -> Vec<Layer> {
    notes
        .iter()
        .zip(0_u8..)
        .flat_map(|(note, index)| bar(*note, gap * f32::from(index), seconds, 1.0))
        .collect()
}
