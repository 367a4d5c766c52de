use resvg::tiny_skia::Pixmap;

use super::*;
use crate::media::assets::Art;
use crate::runtime::geometry::{Pose, point};
use crate::runtime::prefab::Catalog;
use crate::testing::{game, level};

fn picture_of(text: &str, art: &Art) -> Pixmap {
    let level = level(text);
    rasterize(&DrawList::of_level(&level, &Catalog::built_in(), art, level.settings().view), art, 1280)
        .unwrap()
}

fn rgb(pixmap: &Pixmap, x: u32, y: u32) -> [u8; 3] {
    let pixel = pixmap.pixel(x, y).unwrap().demultiply();
    [pixel.red(), pixel.green(), pixel.blue()]
}

#[test]
fn every_built_in_picture_can_be_drawn() {
    let art = Art::built_in();
    let files: Vec<_> = art.sprite_names().chain(art.backdrops().map(|(_, file)| file)).collect();
    assert!(files.len() > 15);
    assert_eq!(files.iter().filter_map(|file| art.error_of(file)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_resized_block_keeps_a_two_pixel_outline_inside_its_shape() {
    let art = Art::built_in();
    let empty = picture_of("", &art);
    for (width, material) in [(100, "wood"), (600, "stone")] {
        let drawn = picture_of(&format!("wood-box 600 300 0 size=({width},60) material={material}"), &art);
        let left = 600 - width / 2;
        assert_eq!(rgb(&drawn, left - 1, 300), rgb(&empty, left - 1, 300));
        assert_eq!([rgb(&drawn, left, 300), rgb(&drawn, left + 1, 300)], [[0x33, 0x28, 0x3A]; 2]);
        assert_ne!(rgb(&drawn, left + 2, 300), [0x33, 0x28, 0x3A]);
    }
}

#[test]
fn each_stage_of_damage_looks_different() {
    let (art, catalog) = (Art::built_in(), Catalog::built_in());
    for prefab in ["wood-plank", "glass-post", "pig", "bird"] {
        let stages = [1.0, 0.5, 0.2].map(|fraction| {
            let picture = Picture::of(catalog.prefab(prefab).unwrap(), Damage::at(fraction));
            picture.render(&art, [200, 200], Pose::at(point(100.0, 100.0)), 1.0).unwrap()
        });
        assert!(stages[0] != stages[1] && stages[1] != stages[2], "{prefab}");
    }
}

#[test]
fn a_designers_png_and_svg_work_as_sprites_and_higher_z_is_on_top() {
    let folder = tempfile::tempdir().unwrap();
    let mut red = Pixmap::new(300, 300).unwrap();
    red.fill(resvg::tiny_skia::Color::from_rgba8(255, 0, 0, 255));
    red.save_png(folder.path().join("Red.png")).unwrap();
    let blue = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="#00f"/></svg>"##;
    std::fs::write(folder.path().join("blue.svg"), blue).unwrap();
    let art = Art::built_in().with_folder(crate::storage::Storage::disk(), folder.path().to_owned());
    let drawn = picture_of("wood-box 600 300 0 sprite=red.png z=1\nwood-box 630 300 0 sprite=blue.svg", &art);
    assert_eq!([rgb(&drawn, 615, 300), rgb(&drawn, 640, 300)], [[255, 0, 0], [0, 0, 255]]);
    assert_eq!(
        art.error_of("blu.svg").unwrap() + &art.suggestion_for("blu.svg"),
        "no picture named `blu.svg` in assets/; did you mean `blue.svg`?"
    );
}

#[test]
fn the_debug_view_tells_the_kinds_of_body_and_sleep_apart() {
    let mut game = game("wood-box 500 615\nwood-box 600 -900\nwood-box 700 300 0 body=kinematic");
    crate::testing::run(&mut game, 60);
    let mut list = DrawList::new(game.settings().view.grown(1000.0));
    DebugView::default().draw(&mut list, game.world(), &|body| body.pose());
    let names = list.items.iter().filter_map(|item| match item {
        Item::Line { color, .. } => {
            DebugView::default().legend(false).find(|entry| entry.1 == *color).map(|entry| entry.0)
        }
        _ => None,
    });
    assert_eq!(names.collect::<Vec<_>>(), ["Static", "Asleep (z)", "Awake", "Kinematic"]);
}

#[test]
fn each_debug_switch_changes_the_picture() {
    let mut game = game(
        "wood-box 500 615\npig 600 100 0 id=a\n@joint hinge a world 700 100\nwood-box 700 300 0 sensor=true",
    );
    crate::testing::run(&mut game, 60);
    let drawn = |view: DebugView| {
        let mut list = DrawList::new(game.settings().view);
        view.draw(&mut list, game.world(), &|body| body.pose());
        list.items
    };
    for switch in
        ["shapes", "sleep", "contacts", "velocities", "centres", "boxes", "joints", "sensors", "art"]
    {
        let [on, off] =
            [true, false].map(|state| drawn(ron::from_str(&format!("({switch}: {state})")).unwrap()));
        assert_ne!(on, off, "{switch}");
    }
}
