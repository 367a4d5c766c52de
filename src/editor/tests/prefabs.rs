use super::*;

const MINE: &str = "// Mine.\n(\n    prefabs: {\n        // Tough.\n        \"crate\": (extends: \"wood-box\", health: 30), // Very.\n    },\n)\n";
const CRATES: &str = "crate 400 300 0\ncrate 600 300 0\n";

fn crates() -> TestEditor {
    TestEditor::with_files(&[
        ("levels/a.txt", CRATES),
        ("levels/b.txt", "crate 1 2\n"),
        ("prefabs/mine.ron", MINE),
    ])
}

fn health(editor: &TestEditor) -> Vec<Option<f64>> {
    editor.document().placement().all().map(|placed| placed.spec.health).collect()
}

#[test]
fn every_instance_follows_its_prefab() {
    let mut editor = crates();
    editor.click_at(400.0, 300.0).key(Key::ArrowUp);
    editor.command("edit prefab").fill("Health", "5").fill("Points", "7");
    assert_eq!(health(&editor), [Some(5.0); 2]);
    assert_eq!(editor.stored("prefabs/mine.ron"), MINE.replace("health: 30", "health: 5, points: 7"));
    editor.chord(CTRL, Key::Z).chord(CTRL, Key::Z);
    assert_eq!((editor.stored("prefabs/mine.ron").as_str(), editor.document().history().done()), (MINE, 1));
    assert_eq!(editor.click("Back").chord(CTRL, Key::Z).text(), CRATES);
}

#[test]
fn changing_a_built_in_material_gives_the_project_its_own() {
    let mut editor = TestEditor::with("wood-box 400 300 0\n");
    let mass = |editor: &TestEditor| editor.document().selected().next().unwrap().spec.mass_in_kg();
    editor.click_at(400.0, 300.0).command("edit material").fill("Density", "9");
    assert_eq!(mass(&editor), 9.0);
    ron::from_str::<ron::Value>(&editor.stored("prefabs/project.ron")).unwrap();
    assert_eq!(mass(editor.click("Reset to built-in")), 1.0);
}

#[test]
fn an_object_becomes_a_prefab_and_a_selection_a_structure() {
    let mut editor = TestEditor::with("wood-box 400 300 0 size=(90,30) id=a\npig 400 263 0\n");
    editor.click_at(400.0, 300.0).command("make prefab").enter("Long slab");
    let stored = editor.stored("prefabs/project.ron");
    assert!(stored.contains(r#""long-slab": (extends: "wood-box", size: (90, 30)),"#));
    editor.chord(CTRL, Key::A).command("save as structure").enter("perch");
    editor.fill("Search pieces", "perch").wait_for("Place perch");
    editor.click("Place perch").click_at(800.0, 600.0);
    assert_eq!(
        editor.text(),
        "long-slab 400 300 0 id=a\npig 400 263 0\nlong-slab 800 625 0 id=a-2 group=perch\npig 800 588 0 group=perch\n"
    );
}

#[test]
fn renaming_or_deleting_a_prefab_in_use_says_where() {
    let mut editor = crates();
    editor.click_at(400.0, 300.0).command("edit prefab").click("Physics").click("Delete");
    assert!(editor.shows("a, 2 times") && editor.shows("b, 1 time"));
    editor.click("Cancel").fill("Name", "chest").click("Rename everywhere");
    assert_eq!(editor.stored("prefabs/mine.ron"), MINE.replace("crate", "chest"));
    assert_eq!(editor.text(), CRATES.replace("crate", "chest"));
    assert_eq!(editor.click("b *").text(), "chest 1 2 0\n");
}

#[test]
fn a_rename_reaches_every_field_that_names_the_prefab_or_the_material() {
    let prefabs = r#"(
    materials: { "tin": (extends: "wood") },
    prefabs: {
        "crate": (extends: "wood-box", material: "tin"),
        "hen": (extends: "crate", ability: egg, egg: "crate", spawns: "crate"),
    },
    tilesets: { "mine": (image: "mine.png", material: "tin") },
)"#;
    let level = "crate 400 300 0 material=tin\nwood-box 600 300 0 spawns=crate egg=crate\n";
    let mut editor = TestEditor::with_files(&[("levels/a.txt", level), ("prefabs/mine.ron", prefabs)]);
    editor.click_at(400.0, 300.0).command("edit material").fill("Name", "zinc").click("Rename everywhere");
    editor.click("Back").command("edit prefab").fill("Name", "chest");
    assert!(editor.shows("a, 3 times") && editor.shows("the definition of hen"));
    editor.click("Rename everywhere");
    let renamed = |text: &str| text.replace("crate", "chest").replace("tin", "zinc");
    assert_eq!([editor.stored("prefabs/mine.ron"), editor.text()], [prefabs, level].map(renamed));
}

#[test]
fn prefabs_reload_live_and_a_broken_file_leaves_the_last_good_version() {
    let mut editor = crates();
    let path = editor.path("prefabs/mine.ron");
    write(&path, &MINE.replace("30", "4"));
    editor.wait_until(|editor| health(editor) == [Some(4.0); 2]);
    for (broken, message) in [("30,, (", "mine.ron:5:"), ("-30", "`health` must be")] {
        write(&path, &MINE.replace("30", broken));
        assert_eq!(health(editor.wait_for_notice(message)), [Some(4.0); 2]);
    }
    write(&path, MINE);
    assert_eq!(editor.wait_until(|editor| health(editor) == [Some(30.0); 2]).notice(), "");
}

#[test]
fn a_renamed_sprite_leaves_no_notice() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>"#;
    let mut editor = TestEditor::with_files(&[
        ("levels/a.txt", "pig 400 618 0 sprite=old.svg\n"),
        ("assets/old.svg", svg),
    ]);
    std::fs::rename(editor.path("assets/old.svg"), editor.path("assets/new.svg")).unwrap();
    write(&editor.path("levels/a.txt"), "pig 400 618 0 sprite=new.svg\n");
    assert_eq!(editor.wait_until(|editor| editor.text().contains("new.svg")).notice(), "");
}

#[test]
fn art_reloads_live_and_a_broken_picture_leaves_the_last_good_one() {
    let svg = |overhang: u32| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" data-overhang="{overhang}"/>"#
        )
    };
    let mut editor = TestEditor::with_files(&[
        ("levels/a.txt", "wood-box 400 300 0 sprite=me.svg\n"),
        ("assets/me.svg", &svg(0)),
    ]);
    let width = |editor: &TestEditor| {
        let spec = &editor.document().placement().all().next().unwrap().spec;
        let picture = crate::scene::Picture::of(spec, crate::scene::Damage::Whole);
        picture.bounds(&editor.project().project.art).size().x
    };
    write(&editor.path("assets/me.svg"), &svg(10));
    editor.wait_until(|editor| width(editor) == 100.0);
    write(&editor.path("assets/me.svg"), "<svg");
    assert_eq!(width(editor.wait_for_notice("cannot draw assets/me.svg")), 100.0);
}
