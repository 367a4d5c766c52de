//! The other rule sets, and tiles, from a new level to play.

use super::*;

#[test]
fn a_new_hockey_level_offers_its_pieces_and_the_pusher_follows_the_pointer() {
    let mut editor = TestEditor::with(HUT);
    editor.command("New air hockey level");
    assert!(editor.shows("Place puck") && !editor.shows("Place pig") && !editor.shows("Slingshot"));
    editor.key(Key::F5).frames(40).click_at(300.0, 200.0).move_to(300.0, 200.0).frames(40);
    let pusher = editor.game().bodies().find(|body| body.prefab == "pusher").unwrap();
    assert!(crate::runtime::geometry::Point::from(pusher.position).distance(point(300.0, 200.0)) < 10.0);
}

#[test]
fn a_finished_race_is_stored_as_the_rival() {
    let mut editor =
        TestEditor::with("@level rules=runner gravity=(0,1400)\nstart 100 580 0\nfinish 400 545 0\n");
    editor.key(Key::F5).key(Key::Space).wait_until(|editor| editor.game().outcome() == Outcome::Won);
    editor.command("Store this run");
    let rival = &editor.document().settings().rival;
    assert!(rival[0].x == 100.0 && rival.last().unwrap().x >= 400.0);
}

#[test]
fn tiles_are_painted_from_the_side_panel_and_hold_things_up() {
    let mut editor = TestEditor::with("wood-box 400 295 0 id=box\n");
    editor.key(Key::B).click("Tile b").key(Key::X);
    editor.press_at(330.0, 330.0).release_at(470.0, 330.0).key(Key::Escape);
    assert!(editor.text().ends_with("@row 10 10 5b<\n") && editor.shows("Place pig"));
    editor.key(Key::F5).frames(60);
    assert!((crate::testing::body(editor.game(), "box").position().y - 295.0).abs() < 0.5);
}
