use super::*;

const TOUGH: &str = "birds 1\npig 500 618 0 body=static health=40 # mine\n";

#[test]
fn the_rating_says_why_shows_in_the_history_and_an_approach_can_be_watched() {
    let mut editor = TestEditor::with(TOUGH);
    editor.command("solve while").chord(CTRL, Key::Num2);
    editor.wait_for("is reached, but not hard enough").wait_for_verdicts();
    editor.click_at(500.0, 618.0).fill("Health", "1").wait_for("Difficulty 0.").wait_for_verdicts();
    assert!(editor.click("History page").shows("difficulty 1.00") && editor.shows("difficulty 0."));
    editor.click("Moves page").click("Watch: A flat shot at the pig").run_to(Outcome::Won);
}

#[test]
fn a_suggestion_is_one_undo_step_and_an_edit_ends_the_tuning() {
    let mut editor = TestEditor::with(TOUGH);
    editor.wait_for("Stands").command("tune the");
    editor.app_mut().workspace.tab_mut().analysis.tuning.target = 0.04;
    editor.click("Tune the difficulty").wait_for("Accept suggestion 1");
    editor.click("Accept suggestion 1").frames(2);
    assert!(editor.text() != TOUGH);
    assert!(editor.text().contains("# mine"));
    assert!(!editor.shows("Accept suggestion 1"));
    assert_eq!(editor.chord(CTRL, Key::Z).text(), TOUGH);
}

#[test]
fn a_sweep_plots_a_number_and_a_click_sets_it() {
    let mut editor = TestEditor::with("birds 1\npig 500 618 0 body=static health=6\n");
    editor.click_at(500.0, 618.0).right_click("Health").click("Sweep health");
    editor.wait_for("Sweep plot").wait_for_verdicts();
    let sweeping = editor.tab().analysis.sweeping.as_ref().unwrap();
    let ends =
        [0, 10].map(|index| (sweeping.variants.levels[index].0, sweeping.difficulties[index].unwrap().value));
    assert_eq!(ends, [(2.0, 0.0), (18.0, 1.0)]);
    assert_eq!(editor.click("Sweep plot").text(), "birds 1\npig 500 618 0 body=static health=9.3\n");
    assert!(editor.shows("Sweep plot") && editor.chord(CTRL, Key::Z).text().ends_with("health=6\n"));
}

#[test]
fn levels_off_the_curve_are_marked_and_can_be_sorted_or_tuned() {
    let stored = include_str!("../../../tests/data/frozen/2/project.ron");
    let mut editor = TestEditor::with_files(&[
        ("levels/a.txt", "pig 500 618 0\n"),
        ("levels/b.txt", TOUGH),
        ("project.ron", stored),
    ]);
    assert_eq!(editor.project().curve(), &[Some(0.2), None, Some(0.75)]);
    editor.click("Levels").wait_for("1 off the curve");
    let saved = editor.click("Sort by difficulty").click("Difficulty curve").frames(2).stored("project.ron");
    assert!(saved.find("a.txt") < saved.find("b.txt"), "{saved}");
    assert!(saved.contains("0.5") && !saved.contains("0.75"), "{saved}");
    editor.wait_for("Tune to 0.50").click("Tune to 0.50").wait_for("The level is at");
}
