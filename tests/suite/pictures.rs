//! Pictures as art programs save them.

use image::{Rgb, RgbImage, Rgba, RgbaImage};

use super::*;

const GROUND: &str = "birds 1\npig 900 618 0\n";

fn with_level(rest: &str, others: &[(&str, &str)]) -> tempfile::TempDir {
    project(&[&[("levels/a.txt", &*format!("{GROUND}{rest}")), ("assets/notes.md", "")], others].concat())
}

fn rendered(folder: &Path) -> RgbImage {
    assert_eq!(topple(folder, "render levels/a.txt -o out.png --size 1280x720").code, 0);
    image::open(folder.join("out.png")).unwrap().into_rgb8()
}

#[test]
fn jpeg_and_webp_load_under_any_spelling_of_their_names() {
    let folder =
        with_level("wood-box 500 615 0 sprite=caf\u{e9}.jpg\nwood-box 600 615 0 sprite=b.webp\n", &[]);
    for (name, format) in
        [("Cafe\u{301}.JPG", image::ImageFormat::Jpeg), ("b.WebP", image::ImageFormat::WebP)]
    {
        RgbImage::from_pixel(16, 16, Rgb([0, 0, 250]))
            .save_with_format(folder.path().join("assets").join(name), format)
            .unwrap();
    }
    assert_eq!(topple(folder.path(), "check levels --strict").code, 0);
    let picture = rendered(folder.path());
    assert!([500, 600].iter().all(|x| picture[(*x, 615)][2] > 240 && picture[(*x, 615)][0] < 10));
}

#[test]
fn pixel_art_keeps_its_colours_and_a_sprite_can_be_a_moved_part_of_a_sheet() {
    let folder = with_level(
        "bush 400 300 0 sprite=c.png size=(100,100) pixelated=true\nbush 700 300 0 sprite=c.png sprite_region=(1,0,1,1) sprite_size=(20,20) sprite_offset=(0,-100)\n",
        &[],
    );
    RgbImage::from_fn(8, 8, |x, y| Rgb([(x + y) as u8 % 2 * 255, 0, 0]))
        .save(folder.path().join("assets/c.png"))
        .unwrap();
    let picture = rendered(folder.path());
    let colours: std::collections::BTreeSet<_> =
        (352..448).flat_map(|x| (252..348).map(move |y| (x, y))).map(|at| picture[at].0).collect();
    assert_eq!(colours.len(), 2);
    assert!(
        picture[(700, 200)] == Rgb([255, 0, 0])
            && picture[(700, 215)][2] > 100
            && picture[(700, 300)][2] > 100
    );
}

#[test]
fn what_is_not_drawn_or_is_cut_wrongly_gets_a_warning() {
    let svg = |inner: &str| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">{inner}</svg>"#)
    };
    let tileset = |keys: &str| format!(r#"(tilesets: {{"own": (image: "t.png", rows: 1, {keys})}})"#);
    let (sprite, tiles) = ("wood-box 500 615 0 sprite=s.svg\n", "@level tileset=own\n@row 2 2 a\n");
    for (rest, file, text, words) in [
        (sprite, "assets/s.svg", svg("<text>Hi</text>"), "text"),
        (sprite, "assets/s.svg", svg(r#"<image href="/etc/a.png" width="8" height="8"/>"#), "drawn without"),
        ("wood-box 500 615 0 sprite=s.gif\n", "assets/s.gif", String::new(), "only PNG"),
        (tiles, "prefabs/t.ron", tileset("columns: 4"), "does not divide"),
        (
            "@level tileset=own tile_columns=3\n@row 2 2 a\n",
            "prefabs/t.ron",
            tileset("columns: 4, spacing: 1"),
            "had 3 columns",
        ),
        (tiles, "prefabs/t.ron", tileset("columns: 4, spacing: 1"), ""),
    ] {
        let folder = with_level(rest, &[(file, &text)]);
        RgbImage::new(35, 8).save(folder.path().join("assets/t.png")).unwrap();
        let run = topple(folder.path(), "check levels --strict");
        assert!(
            (run.out.clone() + &run.err).contains(words) && (run.code == 0) == words.is_empty(),
            "{words}: {}{}",
            run.out,
            run.err
        );
    }
}

#[test]
fn trace_prints_the_outline_in_the_pixels_of_the_picture() {
    let folder = project(&[]);
    let is_opaque = |x, y| (10..30).contains(&x) && (20..60).contains(&y);
    RgbaImage::from_fn(64, 64, |x, y| Rgba([9, 9, 9, u8::from(is_opaque(x, y)) * 255]))
        .save(folder.path().join("a.png"))
        .unwrap();
    let mut points: Vec<[f64; 2]> =
        serde_json::from_value(topple(folder.path(), "trace a.png --json").json()["polygon"].clone())
            .unwrap();
    points.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(points, [[10.0, 20.0], [10.0, 60.0], [30.0, 20.0], [30.0, 60.0]]);
    RgbaImage::new(4, 4).save(folder.path().join("b.png")).unwrap();
    assert!(topple(folder.path(), "trace b.png").err.contains("transparent"));
}
