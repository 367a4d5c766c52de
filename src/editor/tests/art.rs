//! Bringing one's own art, and making the editor one's own.

use super::*;

fn svg(shapes: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">{shapes}</svg>"#)
}

impl TestEditor {
    fn drop_art(&mut self, files: &[(&str, &str)]) -> &mut Self {
        let art = self.folder.path().join("art");
        files.iter().for_each(|(name, shapes)| write(&art.join(name), &svg(shapes)));
        self.harness.state_mut().take_dropped(vec![art]);
        self.frames(3)
    }
}

#[test]
fn dropped_pictures_become_pieces_and_replace_nothing_unasked() {
    let (disc, wedge) = (r#"<circle cx="32" cy="32" r="24"/>"#, r#"<path d="M0 60H60V20Z"/>"#);
    let mut editor = TestEditor::with(HUT);
    editor.drop_art(&[
        ("pig.svg", disc),
        ("pig_damaged.svg", disc),
        ("Hero 1.svg", disc),
        ("Hero 2.svg", disc),
        ("stone wedge.svg", wedge),
        ("sky.svg", wedge),
        ("void.svg", ""),
    ]);
    assert!(editor.shows("transparent all over"));
    editor.click("Import 4 pictures").click("Place stone-wedge").click_at(500.0, 615.0);
    let catalog = editor.document().catalog().clone();
    let [pig, own, hero, wedge] =
        ["pig", "my-pig", "hero", "stone-wedge"].map(|name| catalog.prefab(name).unwrap());
    assert_eq!(
        (pig.sprite.as_deref(), own.sprite.as_deref(), own.shape_key()),
        (Some("pig.svg"), Some("my-pig.svg"), "radius")
    );
    assert_eq!(
        (hero.behaviours.frames.len(), &*wedge.material.name, wedge.shape_key()),
        (2, "stone", "polygon")
    );
    assert!(
        editor.path("assets/my-pig.hurt.svg").exists() && editor.path("assets/backdrops/sky.svg").exists()
    );
    assert!(
        ["backdrop=sky", "hero", "stone-wedge  500"].iter().all(|part| editor.text().contains(part)),
        "{}",
        editor.text()
    );
    assert_eq!(editor.app().workspace.project().project.check(editor.document().level()), []);
    assert!(editor.chord(CTRL, Key::N).text().contains("backdrop=sky") && editor.text().contains("hero"));
}

#[test]
fn a_picture_replaces_a_piece_when_that_is_chosen() {
    let mut editor = TestEditor::with(HUT);
    editor
        .drop_art(&[("pig.svg", r#"<rect width="64" height="32"/>"#)])
        .click("Replace it")
        .click("Import 1 picture");
    let pig = editor.document().catalog().prefab("pig").unwrap().clone();
    assert_eq!((pig.shape_key(), pig.health), ("size", Some(3.0)));
}

#[test]
fn a_picker_finds_a_picture_and_overrides_go_to_a_prefab_or_a_new_material() {
    let mut editor = TestEditor::with("wood-box 400 615 0 id=a health=9\n");
    editor
        .chord(CTRL, Key::A)
        .click("Look")
        .command("new material")
        .type_text("cork")
        .key(Key::Enter)
        .click("Back");
    editor.command("apply to prefab");
    assert_eq!(editor.text(), "wood-box 400 615 0 id=a\n");
    let prefab = editor.document().catalog().prefab("wood-box").unwrap().clone();
    assert_eq!((prefab.health, &*prefab.material.name), (Some(9.0), "cork"));
    assert_eq!(editor.chord(CTRL, Key::Z).text(), "wood-box 400 615 0 id=a health=9 material=cork\n");
    editor.key(Key::Escape).click("Backdrop").type_text("dus").key(Key::Enter);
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
    editor.wait_until(|editor| editor.notice().contains("other columns")).click("Renumber them");
    assert_eq!(editor.text(), "@level tileset=own tile_columns=8\n@row 0 0 aij\n");
    editor.key(Key::B).click("Edit the tileset").click("Tile b");
    assert!(
        editor.on_disk("prefabs/t.ron").contains(r#"(1, "n ne e se s sw w nw")"#),
        "{}",
        editor.on_disk("prefabs/t.ron")
    );
}

#[test]
fn a_new_project_opens_takes_in_a_tiled_map_and_has_the_manual() {
    let mut editor = TestEditor::with(HUT);
    let folder = editor.folder.path().join("fresh");
    editor.command("new project").chord(CTRL, Key::A).type_text(folder.to_str().unwrap()).key(Key::Enter);
    editor
        .harness
        .state_mut()
        .open(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/tiled/zlib.tmj")));
    assert!(
        editor.frames(3).notice().contains("leaves the map alone") && folder.join("assets/a.png").exists()
    );
    assert_eq!(editor.document().tile_layers().len(), 4);
    assert!(editor.command("manual").shows("Your own art"));
}
