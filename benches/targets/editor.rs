//! The editor's frames and edits.

use std::time::Duration;

use tempfile::TempDir;
use topple::benchmarks::HeadlessEditor;

use crate::{levels, median, time};

const FRAMES: u32 = 60;
/// The glass box of the first lot.
const BOX: (f64, f64) = (700.0, 475.0);

fn open(text: &str) -> (HeadlessEditor, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("levels/level.txt");
    std::fs::create_dir(folder.path().join("levels")).unwrap();
    std::fs::write(&path, text).unwrap();
    let mut editor = HeadlessEditor::open(&path, &folder.path().join("user")).unwrap();
    editor.settle();
    (editor, folder)
}

fn per_frame(mut frame: impl FnMut(f64)) -> Duration {
    median((1..=FRAMES).map(|index| time(|| frame(index.into()))))
}

/// Panning about `centre`, and hovering and dragging from the first box, by `step` level pixels a frame.
fn gestures(editor: &mut HeadlessEditor, centre: (f64, f64), step: f64) -> [Duration; 3] {
    let pan = per_frame(|index| editor.look_at(centre.0 + index * step / 8.0, centre.1, None));
    let hover = per_frame(|index| editor.move_to(BOX.0 + index * step, BOX.1 - index * step));
    let before = editor.steps_done();
    editor.button(BOX.0, BOX.1, true);
    let drag = per_frame(|index| editor.move_to(BOX.0 + index * step, BOX.1 - index * step));
    editor.button(BOX.0 + 30.0 * step, BOX.1 - 30.0 * step, false);
    assert_eq!(editor.steps_done(), before + 1);
    [pan, hover, drag]
}

pub fn screenful() -> String {
    let measure = |objects: usize| {
        let (mut editor, _folder) = open(&levels::town(objects));
        editor.look_at(1300.0, 0.0, Some(0.6));
        let [pan, hover, drag] = gestures(&mut editor, (1300.0, 0.0), 7.0);
        format!("\n  {objects}: pan {pan:.2?}, hover {hover:.2?}, drag {drag:.2?}")
    };
    levels::SIZES.map(measure).concat()
}

pub fn all_in_view() -> String {
    let (mut editor, _folder) = open(&levels::town(100_000));
    let [width, height] = levels::LOT.map(|side| (side * levels::town_side(100_000)) as f64);
    let centre = (570.0 + width / 2.0, 640.0 - height / 2.0);
    editor.look_at(centre.0, centre.1, Some(800.0 / height));
    let [pan, hover, drag] = gestures(&mut editor, centre, 300.0);
    format!("pan {pan:.2?}, hover {hover:.2?}, drag {drag:.2?}, peak {}", crate::peak_memory())
}

pub fn bulk_edits() -> String {
    let (mut editor, _folder) = open(&levels::town(100_000));
    editor.select(10_000);
    let commands = ["Nudge up", "Undo", "Delete", "Undo"];
    let rounds: Vec<_> = (0..5).map(|_| commands.map(|command| time(|| editor.run(command)))).collect();
    let [nudge, undo_nudge, delete, undo_delete] =
        [0, 1, 2, 3].map(|index| median(rounds.iter().map(|round| round[index])));
    editor.button(BOX.0, BOX.1, true);
    let drag = per_frame(|index| editor.move_to(BOX.0 + 7.0 * index, BOX.1));
    format!(
        "move {nudge:.1?}, undo {undo_nudge:.1?}; delete {delete:.1?}, undo {undo_delete:.1?}; a frame of dragging {drag:.1?}"
    )
}

pub fn idle() -> String {
    let (mut editor, _folder) = open(include_str!("../../levels/level1.txt"));
    let asks_for_nothing = editor.settle();
    let before = crate::cpu_time();
    std::thread::sleep(Duration::from_secs(5));
    format!("asks for no repaint: {asks_for_nothing}; CPU time in 5 s: {:?}", crate::cpu_time() - before)
}

pub fn pressing_play() -> String {
    let (mut editor, _folder) = open(&levels::town(10_000));
    let press = |_| {
        let taken = time(|| editor.run("Play"));
        editor.run("Stop");
        taken
    };
    format!("{:.1?}", median((0..9).map(press)))
}

pub fn tiles() -> String {
    let (mut editor, _folder) = open(&levels::caves());
    let mut measure = |zoom: f64| {
        let pan = per_frame(|index| editor.look_at(5680.0 + index, 1968.0, Some(zoom)));
        editor.run("Erase tiles");
        editor.button(5400.0, 1800.0, true);
        let stroke = per_frame(|index| {
            editor.move_to(5400.0 + index % 10.0 * 32.0, 1800.0 + (index / 10.0).floor() * 32.0)
        });
        editor.button(5400.0, 1800.0, false);
        editor.run("Undo");
        format!("pan {pan:.2?}, stroke {stroke:.2?}")
    };
    let (near, far) = (measure(1.0), measure(0.09));
    editor.settle();
    let start = time(|| editor.run("Play"));
    let play = crate::spread((0..FRAMES).map(|_| time(|| editor.move_to(600.0, 100.0))));
    format!("a screenful: {near}; all in view: {far}; Play starts in {start:.1?}, a frame of it {play}")
}

pub fn player_frames() -> String {
    let levels = topple::benchmarks::cost_of_frames();
    let mut all: Vec<_> = levels.iter().flat_map(|(_, frames)| frames.clone()).collect();
    all.sort();
    let mean =
        |frames: &[std::time::Duration]| frames.iter().sum::<std::time::Duration>() / frames.len() as u32;
    let (worst, name) = levels.iter().map(|(name, frames)| (mean(&frames[1..]), name)).max().unwrap();
    let first = levels.iter().map(|(_, frames)| frames[0]).max().unwrap();
    let over = all.iter().filter(|frame| frame.as_millis() >= 4).count() as f64 / all.len() as f64;
    let [median, slow] = [50, 99].map(|percent| all[all.len() * percent / 100]);
    format!(
        "median {median:.2?}, 99th percentile {slow:.2?}, {:.1}% over; worst mean {worst:.2?}, in {name}; a first frame {first:.0?} at worst",
        100.0 * over
    )
}

pub fn effects() -> String {
    let worst_of = |number: u32| {
        let level =
            topple::Level::parse(&std::fs::read(format!("levels/level{number}.txt")).unwrap()).unwrap();
        // A step's least cost in three runs is its own, and not that of something else on the machine.
        let [a, b, c] =
            [(); 3].map(|()| topple::benchmarks::cost_of_effects(&level, &topple::Catalog::built_in()));
        ((0..a.len()).map(|step| a[step].min(b[step]).min(c[step])).max().unwrap(), number)
    };
    let (worst, level) = (2..=15).map(worst_of).max().unwrap();
    format!("{worst:.2?} at worst, in level{level}")
}
