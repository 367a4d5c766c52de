//! Undo takes back the last thing done, whatever it was done to.

use super::*;

const PREFABS: &str = "prefabs/own.ron";
const WEDGE: &str = "(prefabs: { \"wedge\": (polygon: [(-60, 60), (60, 60), (0, -60)]) })\n";
const WEDGES: &str = "wedge 400 300 0\nwedge 800 300 0\n";

fn wedges() -> TestEditor {
    TestEditor::with_files(&[("levels/a.txt", WEDGES), (PREFABS, WEDGE)])
}

#[test]
fn undo_and_redo_go_through_level_material_and_prefab_in_turn() {
    let mut editor = wedges();
    let state = |editor: &TestEditor| {
        let made = std::fs::read_to_string(editor.path("prefabs/project.ron")).unwrap_or_default();
        [editor.text(), editor.stored(PREFABS), made]
    };
    let mut states = vec![state(&editor)];
    editor.click_at(400.0, 320.0).command("edit material").fill("Density", "9").click("Back");
    states.push(state(&editor));
    states.push(state(editor.key(Key::ArrowUp)));
    states.push(state(editor.command("edit prefab").fill("Health", "5")));
    assert_eq!(state(editor.chord(CTRL, Key::Z)), states[2]);
    assert_eq!(editor.notice(), "Undid: Set health of the prefab wedge.");
    assert_eq!(state(editor.chord(CTRL, Key::Z)), states[1]);
    assert!(editor.shows("Undid: Nudge up."));
    assert_eq!(state(editor.chord(CTRL, Key::Z)), states[0]);
    for expected in &states[1..] {
        assert_eq!(&state(editor.chord(CTRL_SHIFT, Key::Z)), expected);
    }
}

#[test]
fn under_the_banner_a_handle_edits_the_prefab() {
    let mut editor = wedges();
    editor.click_at(400.0, 320.0).command("edit prefab");
    editor.press_at(400.0, 240.0).move_to(400.0, 220.0).release_at(400.0, 180.0);
    assert_eq!(editor.text(), WEDGES);
    assert_eq!(editor.stored(PREFABS), WEDGE.replace("(0, -60)", "(0, -120)"));
    assert_eq!(editor.chord(CTRL, Key::Z).stored(PREFABS), WEDGE);
    editor.click("Back").press_at(400.0, 240.0).move_to(400.0, 220.0).release_at(400.0, 180.0);
    assert!(editor.text().contains("(0,-120)") && editor.stored(PREFABS) == WEDGE);
}

#[test]
fn making_or_renaming_a_prefab_is_one_step() {
    let mut editor = wedges();
    editor.click_at(400.0, 320.0).command("make prefab").enter("own");
    assert!(editor.text().starts_with("own "));
    assert!(editor.chord(CTRL, Key::Z).text() == WEDGES && !editor.path("prefabs/project.ron").exists());
    editor.command("edit prefab").fill("Name", "my-ramp").click("Rename everywhere").chord(CTRL, Key::Z);
    assert_eq!([editor.text(), editor.stored(PREFABS)], [WEDGES, WEDGE]);
    assert_eq!(editor.chord(CTRL_SHIFT, Key::Z).text(), WEDGES.replace("wedge", "my-ramp"));
}

#[test]
fn reverting_a_setting_keeps_its_comment() {
    let mut editor = TestEditor::with("@level gravity=(0,300)\t# why\n");
    editor
        .app_mut()
        .workspace
        .tab_mut()
        .document
        .edit("Revert", |document| document.set_setting("gravity", None));
    assert_eq!(editor.text(), "@level\t# why\n");
}

#[test]
fn an_unanswered_paste_in_place_does_not_change_the_next_paste() {
    let mut editor = TestEditor::with("");
    editor.chord(CTRL_SHIFT, Key::V).move_to(400.0, 300.0).event(Event::Paste("wood-box 1 2 0".into()));
    assert_eq!(editor.text(), "wood-box 400 300 0\n");
}
