//! Bringing one's own art, and making the editor one's own.

use super::*;

const DISC: &str = r#"<circle cx="32" cy="32" r="24"/>"#;

fn svg(shapes: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">{shapes}</svg>"#)
}

impl TestEditor {
    fn drop_art(&mut self, files: &[(&str, &str)]) -> &mut Self {
        let art = self.beside_project("art");
        for (name, shapes) in files {
            write(&art.join(name), &svg(shapes));
        }
        self.app_mut().take_dropped(vec![art]);
        self.frames(3)
    }

    fn drop_sample(&mut self, name: &str) -> &mut Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/media").join(name);
        self.app_mut().take_dropped(vec![folder]);
        self.frames(3)
    }

    fn prefab(&self, name: &str) -> std::sync::Arc<crate::runtime::prefab::Spec> {
        self.document().catalog().prefab(name).unwrap().clone()
    }

    fn assets(&self) -> Vec<String> {
        let files = self.path("assets").read_dir().unwrap();
        let mut names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[test]
fn dropped_pictures_become_pieces_and_replace_nothing_unasked() {
    let wedge = r#"<path d="M0 60H60V20Z"/>"#;
    let mut editor = TestEditor::with(HUT);
    editor.drop_art(&[
        ("pig.svg", DISC),
        ("pig_damaged.svg", DISC),
        ("Hero 1.svg", DISC),
        ("Hero 2.svg", DISC),
        ("stone wedge.svg", wedge),
        ("sky.svg", wedge),
        ("void.svg", ""),
    ]);
    assert!(editor.shows("transparent all over"));
    editor.click("Import 6 pictures").click("Place stone-wedge").click_at(500.0, 615.0);
    let [pig, own, hero, wedge] = ["pig", "my-pig", "hero", "stone-wedge"].map(|name| editor.prefab(name));
    assert_eq!([pig.sprite.as_deref(), own.sprite.as_deref()], [Some("pig.svg"), Some("my-pig.svg")]);
    assert_eq!([own.shape_key(), wedge.shape_key()], ["radius", "polygon"]);
    assert_eq!((hero.behaviours.frames.len(), &*wedge.material.name), (2, "stone"));
    assert!(editor.path("assets/my-pig.hurt.svg").exists());
    assert!(editor.path("assets/backdrops/sky.svg").exists());
    for part in ["backdrop=sky", "hero", "stone-wedge  500"] {
        assert!(editor.text().contains(part), "{}", editor.text());
    }
    assert_eq!(editor.project().project.check(editor.document().level()), []);
    assert!(editor.chord(CTRL, Key::N).text().contains("backdrop=sky") && editor.text().contains("hero"));
}

#[test]
fn numbered_pictures_of_different_shapes_are_pieces_and_can_be_made_frames() {
    let mut editor = TestEditor::with(HUT);
    editor.drop_sample("numbered-pictures").click("block3").click("Add to another piece");
    editor.click("block2").click("Import 3 pictures");
    assert_eq!(editor.assets(), ["block1.png", "block2-1.png", "block2-2.png"]);
    assert_eq!(["block1", "block2"].map(|name| editor.prefab(name).behaviours.frames.len()), [0, 2]);
}

#[test]
fn frames_and_variants_can_be_taken_apart() {
    let mut editor = TestEditor::with(HUT);
    editor.drop_art(&[("gem1.svg", DISC), ("gem2.svg", DISC), ("gem3.svg", DISC), ("gem_broken.svg", DISC)]);
    editor.click("Use of gem2.svg").click("Own piece").click("Use of gem3.svg").click("Hurt");
    editor.click("Import 4 pictures");
    assert_eq!(editor.assets(), ["gem.battered.svg", "gem.hurt.svg", "gem.svg", "gem2.svg"]);

    let mut editor = TestEditor::with(HUT);
    editor.drop_art(&[("gem1.svg", DISC), ("gem2.svg", DISC)]);
    editor.click("Separate all").click("Import 2 pictures");
    assert_eq!(editor.assets(), ["gem1.svg", "gem2.svg"]);
}

#[test]
fn pictures_with_alike_names_are_all_kept() {
    let mut editor = TestEditor::with(HUT);
    editor.drop_sample("alike-names").click("Import 5 pictures");
    assert_eq!(
        editor.assets(),
        ["big-rock-2.png", "big-rock.png", "crate-damaged.png", "crate.hurt.png", "crate.png"]
    );

    let bar = r#"<rect width="64" height="9"/>"#;
    let mut editor = TestEditor::with(HUT);
    editor.drop_art(&[("a/gem1.svg", DISC), ("a/gem2.svg", DISC), ("b/gem-2.svg", bar)]);
    assert_eq!(editor.click("Import 3 pictures").assets(), ["gem-1.svg", "gem-2-2.svg", "gem-2.svg"]);
}

#[test]
fn a_logo_does_not_set_the_scale_and_an_apple_is_round() {
    let mut editor = TestEditor::with(HUT);
    editor.drop_sample("orchard-art").click("Import 13 pictures");
    let width = |name: &str| editor.prefab(name).shape.local_bounds().size().x;
    assert!((70.0..=90.0).contains(&width("crate")) && (65.0..80.0).contains(&width("apple")));
    let shapes = ["apple", "acorn", "my-egg"].map(|name| editor.prefab(name).shape_key());
    assert_eq!(shapes, ["radius", "radius", "polygon"]);
    assert!(editor.document().catalog().prefab("logo").is_err() && editor.path("assets/logo.svg").exists());
}

#[test]
fn an_import_names_what_it_leaves_out_and_skips_what_macos_adds() {
    let names = [
        "Cafe\u{301}.svg",
        "._gem.svg",
        "__MACOSX/._a.svg",
        ".DS_Store",
        "gem.psd",
        "hit.wav",
        ".old/a.svg",
        "a/b/c/d/e.svg",
    ];
    let mut editor = TestEditor::with(HUT);
    editor.drop_art(&names.map(|name| (name, DISC)));
    for words in [
        "3 items that macOS",
        "gem.psd: it is no PNG",
        "hit.wav: it is a sound",
        ".old: it is hidden",
        "d: it lies too deep",
    ] {
        assert!(editor.shows(words), "{words}");
    }
    assert_eq!(editor.click("Import 1 picture").assets(), ["caf\u{e9}.svg"]);
}

#[test]
fn one_click_follows_moved_pictures_in_the_level_and_its_prefabs() {
    let (level, picture) =
        ("@level backdrop=cave\nkeg 500 615 0\nwood-box 600 615 0 sprite=a.svg\npig 900 618 0\n", svg(""));
    let prefabs = r#"(prefabs: {"keg": (extends: "wood-box", frames: ["a.svg", "pig.svg"])})"#;
    let mut editor = TestEditor::with_files(&[
        ("levels/a.txt", level),
        ("prefabs/own.ron", prefabs),
        ("assets/props/a.svg", &picture),
        ("assets/backdrops/deep/cave.svg", &picture),
    ]);
    editor.command("problems").wait_for("Use that picture");
    editor.harness.get_all_by_label("Use that picture").next().unwrap().click();
    editor.frames(3);
    assert!(editor.stored("prefabs/own.ron").contains(r#"["props/a.svg", "pig.svg"]"#));
    assert_eq!(editor.project().project.check(editor.document().level()), []);
    assert_eq!([editor.chord(CTRL, Key::Z).text(), editor.stored("prefabs/own.ron")], [level, prefabs]);
}

#[test]
fn a_picture_replaces_a_piece_when_that_is_chosen() {
    let mut editor = TestEditor::with(HUT);
    editor.drop_art(&[("pig.svg", r#"<rect width="64" height="32"/>"#)]);
    let pig = editor.click("Replace it").click("Import 1 picture").prefab("pig");
    assert_eq!((pig.shape_key(), pig.health), ("size", Some(3.0)));
}

#[test]
fn a_picker_finds_a_picture_and_overrides_go_to_a_prefab_or_a_new_material() {
    let mut editor = TestEditor::with("wood-box 400 615 0 id=a health=9\n");
    editor.chord(CTRL, Key::A).click("Look").command("new material").enter("cork").click("Back");
    editor.command("apply to prefab");
    assert_eq!(editor.text(), "wood-box 400 615 0 id=a\n");
    let prefab = editor.prefab("wood-box");
    assert_eq!((prefab.health, &*prefab.material.name), (Some(9.0), "cork"));
    assert_eq!(editor.chord(CTRL, Key::Z).text(), "wood-box 400 615 0 id=a health=9 material=cork\n");
    editor.key(Key::Escape).click("Backdrop").enter("dus");
    assert!(editor.text().contains("backdrop=dusk"), "{}", editor.text());
}

#[test]
fn a_changed_shortcut_works_shows_its_clash_and_is_remembered() {
    let mut editor = TestEditor::with("wood-box 400 300 0\n");
    editor.key(Key::F2).click("Keys of Turn right").key(Key::X);
    assert!(editor.shows("Turn right and Flip sideways have the same key"));
    editor.click("Keys of Turn right").key(Key::T).key(Key::Escape);
    let mut editor = editor.another();
    assert_eq!(editor.chord(CTRL, Key::A).key(Key::Z).key(Key::T).text(), "wood-box 400 300 90\n");
    assert!(editor.click("Place pig").move_to(600.0, 300.0).shows("T turns it"));
    assert!(editor.key(Key::F2).click("Reset all").key(Key::Escape).shows("Z turns it"));
}

#[test]
fn a_widened_sheet_is_noticed_and_its_tiles_renumbered() {
    let tileset = |columns: u32| {
        format!(r#"(tilesets: {{"own": (image: "tiles/meadow.svg", rows: 2, columns: {columns})}})"#)
    };
    let mut editor = TestEditor::with_files(&[
        ("levels/a.txt", "@level tileset=own\n@row 0 0 aef\n"),
        ("prefabs/t.ron", &tileset(4)),
    ]);
    write(&editor.path("prefabs/t.ron"), &tileset(8));
    editor.wait_for_notice("other columns").click("Renumber them");
    assert_eq!(editor.text(), "@level tileset=own tile_columns=8\n@row 0 0 aij\n");
    editor.key(Key::B).click("Edit the tileset").click("Tile b");
    let stored = editor.stored("prefabs/t.ron");
    assert!(stored.contains(r#"(1, "n ne e se s sw w nw")"#), "{stored}");
}

#[test]
fn a_new_project_opens_takes_in_a_tiled_map_and_has_the_manual() {
    let mut editor = TestEditor::with(HUT);
    let folder = editor.beside_project("fresh");
    editor.command("new project").chord(CTRL, Key::A).enter(folder.to_str().unwrap());
    editor.app_mut().open(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/tiled/zlib.tmj")));
    assert!(editor.frames(3).notice().contains("leaves the map alone"));
    assert!(folder.join("assets/a.png").exists());
    assert_eq!(editor.document().tile_layers().len(), 4);
    assert!(editor.command("manual").shows("Your first game"));
}
