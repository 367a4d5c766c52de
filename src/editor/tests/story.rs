use super::*;

#[test]
fn a_designer_builds_a_hut_saves_it_reopens_it_and_knocks_it_down() {
    let mut editor = TestEditor::with(HUT);
    editor.chord(CTRL, Key::N).click("Place wood-post").click_at(880.0, 585.0).click_at(1040.0, 594.0);
    editor.click("Place wood-plank").click_at(963.0, 524.0).key(Key::Escape);
    let under_the_roof = editor.screen(958.0, 612.0);
    editor.drag_label("Place pig", under_the_roof).click_at(1000.0, 530.0);
    editor.click("Material").node("stone").scroll_to_me();
    editor.frames(30).click("stone").fill("Health", "20");
    assert!(editor.shows("Untitled *"));

    editor.chord(CTRL, Key::S).enter("hut");
    let saved = "birds 3\n\nwood-post 880 590 0\nwood-post 1040 590 0\nwood-plank 960 530 0 material=stone health=20\npig 960 618 0\n";
    assert_eq!(editor.stored("levels/hut.txt"), saved);
    editor.chord(CTRL, Key::W).chord(CTRL, Key::O).enter("hut.txt").click_at(880.0, 590.0);
    assert_eq!(editor.text(), saved);

    let state = |editor: &TestEditor| {
        (editor.viewport(), editor.document().selection().clone(), editor.document().revision())
    };
    let before = state(&editor);
    editor.click("Play").shoot(6.0, 1.0).wait_until(|editor| editor.game().outcome() != Outcome::Playing);
    assert!(editor.shows("Level won") && editor.shows("2 left"));
    assert_eq!(state(editor.click("Stop")), before);
}

#[test]
fn play_includes_unsaved_edits_and_never_saves() {
    let mut editor = TestEditor::with(HUT);
    editor.click_at(960.0, 448.0).key(Key::Delete).key(Key::F5);
    assert_eq!((editor.game().world().pigs_left(), editor.stored("levels/a.txt").as_str()), (1, HUT));
    editor.key(Key::F1);
    assert!(editor.shows("Asleep"));
    editor.key(Key::Escape);
    assert!(editor.app().play.is_none() && editor.shows("Asleep"));
}

#[test]
fn enter_repeats_a_lost_level_and_follows_a_won_one_and_r_restarts() {
    let mut editor = TestEditor::with_files(&[
        ("levels/a.txt", "birds 1\npig 400 560 0 body=static"),
        ("levels/b.txt", HUT),
    ]);
    editor.key(Key::F5).shoot(180.0, 1.0).wait_for("Level lost").key(Key::Enter);
    editor.shoot(90.0, 0.5).key(Key::R);
    assert!(editor.shows("1 left"));
    editor.shoot(0.0, 1.0).wait_for("Level won").key(Key::Enter);
    assert_eq!(editor.game().world().pigs_left(), 2);
}

#[test]
fn a_level_with_errors_opens_and_says_why_it_does_not_play() {
    let mut editor = TestEditor::with("wood-psot 1 2\npig 900 618\n");
    editor.key(Key::F5).wait_for("did you mean `wood-post`?");
    assert!(editor.app().play.is_none() && editor.notice().contains("cannot be played"));
}

#[test]
fn escape_during_a_drag_puts_the_plank_back() {
    let mut editor = TestEditor::with("wood-plank 400 300 0\n");
    editor.press_at(400.0, 300.0).move_to(520.0, 340.0);
    assert_eq!(editor.text(), "wood-plank 520 340 0\n");
    editor.key(Key::Escape).release_at(520.0, 340.0);
    assert!(editor.text() == "wood-plank 400 300 0\n" && !editor.document().can_undo());
}

#[test]
fn the_birds_are_changed_added_and_reordered_in_the_inspector() {
    let mut editor = TestEditor::with("birds 2\n");
    editor.click("Add a bird").click("Use heavy").click("Bird 1").click("Remove");
    let first = editor.node("Bird 1").rect().center();
    editor.drag_label("Bird 2", first).fill("Title", "A hut").fill("Gravity Y", "300");
    editor.click("Backdrop").click("dusk");
    assert_eq!(editor.text(), "@level title=\"A hut\" gravity=(0,300) backdrop=dusk\nbirds heavy bird\n");
}
