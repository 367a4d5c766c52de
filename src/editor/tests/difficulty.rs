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
    editor.app_mut().workspace.tab_mut().analysis.tuning.target.losing = 0.04;
    editor.click("Tune the difficulty").wait_for("Accept suggestion 1");
    editor.click("Accept suggestion 1").frames(2);
    assert!(editor.text() != TOUGH);
    assert!(editor.text().contains("# mine"));
    assert!(!editor.shows("Accept suggestion 1"));
    assert_eq!(editor.chord(CTRL, Key::Z).text(), TOUGH);
}

#[test]
fn a_sweep_plots_a_range_and_a_click_sets_its_number() {
    let mut editor = TestEditor::with("birds 1\npig 500 618 0 body=static health=6\n");
    editor.click_at(500.0, 618.0).right_click("Health").click("Sweep this").frames(2);
    let ranged = "birds 1\npig 500 618 0 body=static health=6 id=pig-1\n@vary pig-1 health 3 12\n";
    assert_eq!(editor.text(), ranged);
    editor
        .fill("Least pig-1 health", "2")
        .fill("Most pig-1 health", "18")
        .wait_for("Sweep plot")
        .wait_for_verdicts();
    let sweeping = editor.tab().analysis.sweeping.as_ref().unwrap();
    let ends = [0, 10].map(|index| (sweeping.levels[index].0, sweeping.difficulties[index].unwrap().value));
    assert_eq!(ends, [(2.0, 0.0), (18.0, 1.0)]);
    assert!(editor.click("Sweep plot").text().contains("health=10 "));
    assert!(editor.shows("Sweep plot") && editor.chord(CTRL, Key::Z).text().contains("health=6 "));
}

#[test]
fn variations_start_from_suggested_ranges_are_played_and_join_the_world_in_one_undo_step() {
    let project = "(order: [\"levels/a.txt\", \"levels/z.txt\"], curve: [0.1, 0.9])";
    let easy = "birds 2\npig 500 618 0\n";
    let files = [
        ("levels/a.txt", easy),
        ("levels/a-01.txt", TOUGH),
        ("levels/z.txt", easy),
        ("project.ron", project),
    ];
    let mut editor = TestEditor::with_files(&files);
    let job = &mut editor.app_mut().workspace.tab_mut().analysis.variations;
    (job.count, job.span) = (3, [0.0, 0.0]);
    editor
        .wait_for("Stands")
        .command("make variations")
        .frames(2)
        .click("Let these vary")
        .wait_for("Make others");
    assert!(editor.text().contains("@vary pig-1 x "), "{}", editor.text());

    editor.click("Watch variation 3").run_to(Outcome::Won).click("Stop").frames(2);
    editor.click("Keep variation 2").click("Keep 2 levels").frames(2);
    let names = |editor: &TestEditor| {
        editor.project().cards().iter().map(|card| card.source.name()).collect::<Vec<_>>()
    };
    assert_eq!(names(&editor), ["a", "a-02", "a-03", "z", "a-01"]);
    assert_eq!(editor.project().curve(), &[Some(0.1), None, None, Some(0.9)]);
    assert!(
        editor.stored("levels/a-03.txt").contains("title=\"A 3\"")
            && editor.stored("levels/a-01.txt") == TOUGH
    );

    assert_eq!(names(editor.chord(CTRL, Key::Z)), ["a", "z", "a-01"]);
    assert_eq!(editor.stored("project.ron"), project);
    assert_eq!(names(editor.chord(CTRL, Key::Y)), ["a", "a-02", "a-03", "z", "a-01"]);
    editor.app().workspace.storage.write(&editor.path("levels/a-02.txt"), TOUGH.as_bytes()).unwrap();
    assert_eq!(names(editor.chord(CTRL, Key::Z)), ["a", "z", "a-01"]);
    assert_eq!(editor.click("Deleted").click("levels/a-02.txt").stored("levels/a-02.txt"), TOUGH);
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
    editor.wait_for("Tune to 0.50").click("Tune to 0.50").wait_for("The difficulty is");
}
