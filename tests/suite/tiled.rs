//! Maps that Tiled 1.8 wrote: one map in each of its encodings, and its own picture of that map.

use super::*;

const MAPS: &str = "tests/data/tiled";

/// An empty project, with a copy of the maps beside it.
fn beside_maps() -> tempfile::TempDir {
    let folder = project(&[("game/levels/a.txt", "")]);
    for (path, bytes) in snapshot(repository(MAPS)) {
        std::fs::write(folder.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    folder
}

fn converted(folder: &Path, map: &str) -> (Run, String) {
    let run = topple(folder, &format!("convert {map} game/levels/map.txt"));
    let text = std::fs::read_to_string(folder.join("game/levels/map.txt")).unwrap_or_default();
    (run, text.lines().filter(|line| !line.starts_with('#')).map(|line| format!("{line}\n")).collect())
}

#[test]
fn every_encoding_gives_the_same_level_and_brings_its_tilesets_once() {
    let folder = beside_maps();
    let (run, first) = converted(folder.path(), "csv.tmx");
    assert!(
        run.code == 0 && run.err.contains("`mood`") && run.err.contains("object 8 is left out"),
        "{}",
        run.err
    );
    let files = snapshot(folder.path().join("game"));
    let content = |text: &str| text.lines().skip(1).map(str::to_owned).collect::<Vec<_>>();
    for map in [
        "xml.tmx",
        "base64.tmx",
        "gzip.tmx",
        "zlib.tmx",
        "zstd.tmx",
        "csv.tmj",
        "zlib.tmj",
        "infinite.tmx",
        "infinite.tmj",
    ] {
        assert_eq!(content(&converted(folder.path(), map).1), content(&first), "{map}");
    }
    converted(folder.path(), "csv.tmx");
    assert_eq!(snapshot(folder.path().join("game")), files);
    for line in [
        "wood-plank 495 302 90 size=(100,20)",
        "id=beam health=7",
        "pig 567 330 0",
        "wood-box 425 327 0",
        "hill 205 368 0 polygon=",
        "offset=(13,6)",
        "group=far",
        "From Tiled",
    ] {
        assert!(first.contains(line), "{line}: {first}");
    }
    assert_eq!(first.matches("@tiles").count(), 3, "{first}");
    assert_eq!(topple(folder.path(), "check game/levels/map.txt").code, 0);
    assert_eq!(topple(folder.path(), "sim csv.tmx --json").code, 0);
}

#[test]
fn it_is_drawn_as_tiled_draws_it() {
    let folder = beside_maps();
    assert_eq!(topple(folder.path(), "render csv.tmx -o ours.png --size 640x384").code, 0);
    let [ours, theirs] = ["ours.png", "tmxrasterizer.png"]
        .map(|name| image::open(folder.path().join(name)).unwrap().into_rgba8());
    // The last row has the slingshot's ground and objects over it.
    let drawn: Vec<_> =
        theirs.enumerate_pixels().filter(|(_, y, pixel)| pixel[3] == 255 && *y < 340).collect();
    let differing = drawn
        .iter()
        .filter(|(x, y, pixel)| (0..3).any(|part| pixel[part].abs_diff(ours[(*x, *y)][part]) > 8))
        .count();
    assert!(drawn.len() > 20_000 && differing * 200 < drawn.len(), "{differing} of {}", drawn.len());
}

#[test]
fn what_cannot_be_held_is_named() {
    use base64::Engine as _;
    let folder = beside_maps();
    let map = std::fs::read_to_string(folder.path().join("zlib.tmx")).unwrap();
    let data = map.lines().skip_while(|line| !line.contains("<data")).nth(1).unwrap().trim();
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut bomb, &vec![1; 8 << 20]).unwrap();
    let bomb = base64::engine::general_purpose::STANDARD.encode(bomb.finish().unwrap());
    for (old, new, words) in [
        ("orthogonal", "isometric", "isometric"),
        ("tileheight=\"32\" infinite", "tileheight=\"16\" infinite", "square"),
        ("a.tsx", "gone.tsx", "gone.tsx"),
        (data, &bomb, "Walls"),
        (data, "AAAA", "Walls"),
    ] {
        std::fs::write(folder.path().join("odd.tmx"), map.replace(old, new)).unwrap();
        let run = topple(folder.path(), "convert odd.tmx odd.json");
        assert!(run.err.contains(words) && run.err.contains("odd.tmx:"), "{words}: {}", run.err);
    }
}

#[test]
fn a_map_opens_and_is_kept_under_any_name_that_tiled_gives_it() {
    let folder = project(&[("levels/a.txt", "pig 600 618 0\n")]);
    for (path, bytes) in snapshot(repository("tests/data/tiled")) {
        std::fs::write(folder.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    let text =
        |map: &str| topple(&folder, &format!("convert {map} -")).out.lines().skip(1).collect::<String>();
    for (usual, other) in [("csv.tmx", "map.xml"), ("csv.tmj", "map.json")] {
        std::fs::copy(folder.path().join(usual), folder.path().join(other)).unwrap();
        assert!(text(other).contains("@row") && text(other) == text(usual), "{other}");
        assert_eq!(topple(&folder, &format!("convert levels/a.txt {other}")).code, 2);
    }
}
