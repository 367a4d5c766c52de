use super::*;

const TWO: &str = "wood-box 400 300 0\nstone-plank 700 300 0\n";

#[test]
fn decimal_commas_and_sums_are_read_and_each_is_one_step() {
    let mut editor = TestEditor::with("wood-box 400 300 0\n");
    editor.click_at(400.0, 300.0).fill("Density", "1,5").fill("Size W", "20*3");
    editor.click("Position Y").type_text("6").type_text("40-").enter("22");
    assert_eq!(editor.text(), "wood-box 400 618 0 density=1.5 size=(60,50)\n");
    assert_eq!(editor.document().history().length(), 3);
}

const PICTURED: &str = r#"(prefabs: {
    "crate": (extends: "wood-box", size: (30, 30), sprite: "pig.svg", sprite_size: (30, 31.3), sprite_offset: (0, -1)),
    "apple": (extends: "pig", radius: 24, sprite_size: (50, 50)),
})"#;

#[test]
fn a_picture_follows_a_size_that_is_typed_or_reverted() {
    let mut editor = TestEditor::with_prefabs("crate 400 300 0\napple 600 300 0\n", PICTURED);
    editor.click_at(400.0, 300.0).fill("Size W", "120").fill("Size H", "120");
    editor.click_at(600.0, 300.0).fill("Radius", "12");
    assert_eq!(
        editor.text(),
        "crate 400 300 0 size=(120,120) sprite_size=(120,125.2) sprite_offset=(0,-4)\napple 600 300 0 radius=12 sprite_size=(25,25)\n"
    );
    editor.click("Revert radius").click_at(400.0, 300.0).click("Revert size");
    assert_eq!(editor.text(), "crate 400 300 0\napple 600 300 0\n");
}

#[test]
fn a_prefabs_picture_follows_its_size() {
    let mut editor = TestEditor::with_prefabs("crate 400 300 0\n", PICTURED);
    editor.click_at(400.0, 300.0).command("edit prefab").click("Size H").type_text("1").enter("20");
    let prefabs = editor.stored("prefabs/own.ron");
    assert!(prefabs.contains("sprite_size: (30, 125.2), sprite_offset: (0, -4)"), "{prefabs}");
}

#[test]
fn dragging_a_label_changes_its_number_in_one_step() {
    let mut editor = TestEditor::with("wood-box 400 300 0\n");
    editor.click_at(400.0, 300.0);
    let label = editor.harness.get_all_by_label("Rotation").next().unwrap().rect().center();
    editor.drag(label, label + vec2(30.0, 0.0), PointerButton::Primary);
    assert_eq!((editor.text().as_str(), editor.document().history().length()), ("wood-box 400 300 30\n", 1));
}

#[test]
fn mixed_values_show_as_mixed_and_an_edit_reaches_every_object() {
    let mut editor = TestEditor::with(TWO);
    editor.chord(CTRL, Key::A);
    let values = ["Health", "Points", "Material"].map(|label| editor.node(label).value().unwrap_or_default());
    assert_eq!(values, ["", "500", "Mixed"]);
    editor.fill("Size H", "30");
    assert_eq!(editor.text(), "wood-box 400 300 0 size=(50,30)\nstone-plank 700 300 0 size=(180,30)\n");
}

#[test]
fn an_override_has_a_revert_button_and_a_prefab_can_be_swapped() {
    let mut editor = TestEditor::with("wood-box 400 300 0 health=2 points=1\n");
    editor.click_at(400.0, 300.0).click("Revert health").click("Prefab").click("stone-box");
    assert_eq!(editor.text(), "stone-box 400 300 0 points=1\n");
    assert!(editor.shows("Revert points") && !editor.shows("Revert health"));
}

#[test]
fn looking_never_edits_and_never_moves_the_canvas() {
    let mut editor = TestEditor::with("wood-box 400 300 725.123456 friction=-3 density=1.23456789\n");
    let viewport = editor.viewport();
    editor.click_at(400.0, 300.0).click("Rotation").key(Key::Tab);
    editor.click("Density").key(Key::Tab).key(Key::Enter);
    assert!(!editor.document().is_modified() && editor.viewport() == viewport);
}

#[test]
fn a_focused_field_keeps_its_keys_and_its_escape() {
    let mut editor = TestEditor::with(TWO);
    editor.click_at(400.0, 300.0).click("Health").type_text("5");
    editor.key(Key::Z).key(Key::Delete).key(Key::ArrowLeft).key(Key::Escape);
    assert_eq!((editor.text().as_str(), editor.document().selection().len()), (TWO, 1));
}

#[test]
fn a_half_typed_value_lands_on_the_object_that_it_was_typed_for() {
    let mut editor = TestEditor::with(TWO);
    editor.click_at(400.0, 300.0).click("Health").type_text("42").click_at(700.0, 300.0).key(Key::Enter);
    assert_eq!(editor.text(), "wood-box 400 300 0 health=42\nstone-plank 700 300 0\n");
    assert_eq!(editor.node("Health").value().unwrap(), "16");
}

#[test]
fn the_projects_own_fields_appear_and_reach_the_game() {
    let fields = r#"(fields: {"tag": (), "par": (on: "level", holds: "number", default: 2)})"#;
    let mut editor =
        TestEditor::with_files(&[("levels/a.txt", "pig 400 618 0\n"), ("prefabs/fields.ron", fields)]);
    editor.fill("Par", "4").click_at(400.0, 618.0).fill("Tag", "the boss").key(Key::F5);
    let report =
        serde_json::to_value(crate::playback::Report::new(editor.game(), &Default::default())).unwrap();
    assert_eq!(report["fields"]["par"], serde_json::json!(4.0));
    assert_eq!(report["bodies"][0]["fields"]["tag"], "the boss");
}

#[test]
fn a_zone_for_no_one_role_acts_on_everything() {
    let mut editor = TestEditor::with("wind 400 300 0 zone_for=bird\n");
    editor.chord(CTRL, Key::A).click("Acts on").click("everything");
    assert!(!editor.text().contains("bird") && !editor.text().contains("everything"), "{}", editor.text());
}
