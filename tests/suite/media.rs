//! Sounds and pictures as people have them: moved, misnamed, or beside what macOS leaves.

use super::*;

/// A copy of a folder of `tests/data/media`.
fn copy_of(name: &str) -> tempfile::TempDir {
    let (source, folder) = (repository("tests/data/media").join(name), project(&[]));
    for (path, bytes) in snapshot(&source) {
        let copy = folder.path().join(path.strip_prefix(&source).unwrap());
        std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
        std::fs::write(copy, bytes).unwrap();
    }
    folder
}

#[test]
fn check_names_a_sound_that_is_hidden_or_unplayable_and_sim_decodes_none() {
    let folder = project(&[
        ("levels/a.txt", "wood-box 800 615 0 sound=thud\npig 1000 618 0\n"),
        ("assets/barrel/win.m4a", ""),
        ("assets/crate/lose.wav", "no sound"),
        ("assets/._thud.mp3", "left by macOS"),
        ("assets/__MACOSX/crate/thud.wav", "left by macOS"),
    ]);
    for copy in ["assets/barrel/thud.mp3", "assets/crate/thud.mp3"] {
        std::fs::copy(repository("tests/data/media/sounds/music.mp3"), folder.path().join(copy)).unwrap();
    }
    let report = topple(&folder, "check . --json").json();
    let messages: Vec<_> =
        report["prefab_problems"].as_array().unwrap().iter().map(|problem| &problem["message"]).collect();
    assert_eq!(
        messages,
        [
            "cannot play assets/crate/lose.wav: it is no WAV, Ogg Vorbis, MP3 or FLAC file",
            "assets/barrel/thud.mp3 is never played, because assets/crate/thud.mp3 has the same name; rename one",
            "cannot play assets/barrel/win.m4a: only WAV, Ogg Vorbis, MP3 and FLAC files are played",
        ]
    );
    assert_eq!(topple(&folder, "sim levels/a.txt --steps 1").err, "");
    assert!(topple(&folder, "bundle levels/a.txt -o a.html").err.contains("lose.wav"));
}

#[test]
fn a_bubble_is_traced_and_not_its_highlight() {
    let traced = topple(repository("tests/data/media/see-through"), "trace bubble.png --json").json();
    let xs = || traced["polygon"].as_array().unwrap().iter().map(|at| at[0].as_f64().unwrap());
    assert!(traced["fits"] == "circle" && xs().any(|x| x < 6.0) && xs().any(|x| x > 122.0), "{traced}");
}

#[test]
fn a_picture_that_has_moved_is_named() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#;
    for (line, words) in [
        ("bush 0 0 0 sprite=crate.svg", "has it moved to `props/crate.svg`?"),
        ("bush 0 0 0 sprite=old/Crate.png", "has it moved to `props/crate.svg`?"),
        ("bush 0 0 0 sprite=keg.svg", "has it moved to `a/keg.svg` or `b/keg.svg`?"),
        ("@level backdrop=cave", "has it moved to `deep/cave`?"),
        ("@level backdrop=crate", "`props/crate.svg` would have to lie in assets/backdrops/"),
    ] {
        let pictures = [
            "assets/props/crate.svg",
            "assets/a/keg.svg",
            "assets/b/keg.svg",
            "assets/backdrops/deep/cave.svg",
        ];
        let level = format!("{line}\npig 900 618 0\n");
        let folder = project(&[&pictures.map(|name| (name, svg))[..], &[("levels/a.txt", &level)]].concat());
        let run = topple(&folder, "check .");
        assert!(run.out.contains(words), "{line}: {}", run.out);
    }
}

#[test]
fn colours_of_newer_css_are_rendered() {
    let folder = copy_of("svg-colours");
    let run = topple(&folder, "render levels/a.txt -o out.png --size 1280x720");
    let picture = image::open(folder.path().join("out.png")).unwrap().into_rgb8();
    assert_eq!([200, 320, 440, 560].map(|x| picture[(x, 300)].0), [[0xE5, 0x39, 0x35]; 4]);
    assert!(picture[(680, 300)][0] > 200 && !run.err.contains("warning"), "{}", run.err);
}

#[test]
fn a_vast_bitmap_in_an_svg_is_refused() {
    let run = topple(copy_of("svg-huge-bitmap"), "export . out");
    assert!(run.err.contains("40000 × 40000, past the limit of 8,192"), "{}", run.err);
}

#[test]
fn each_exported_png_is_a_png_of_its_size() {
    let folder = copy_of("misnamed-png");
    assert_eq!(topple(&folder, "export . out").code, 0);
    let out = folder.path().join("out");
    let index: Value = serde_json::from_slice(&std::fs::read(out.join("project.json")).unwrap()).unwrap();
    assert_eq!(index["sprites"]["exif.png"]["size"], serde_json::json!([40, 80]));
    for (name, sprite) in index["sprites"].as_object().unwrap() {
        let bytes = std::fs::read(out.join(sprite["png"].as_str().unwrap())).unwrap();
        let png = image::load_from_memory_with_format(&bytes, image::ImageFormat::Png).unwrap();
        assert_eq!(serde_json::json!([png.width(), png.height()]), sprite["size"], "{name}");
    }
}
