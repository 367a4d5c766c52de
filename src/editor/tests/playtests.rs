use super::*;
use crate::testing::scripted_results;

const LEVEL: &str = "birds 1\npig 1050 560 0 radius=80 body=static health=1\n";

fn editor_with_results(testers: usize, keys: &[&str]) -> TestEditor {
    let names: Vec<_> = keys.iter().map(|key| format!("levels/{key}.txt")).collect();
    let files: Vec<_> =
        names.iter().map(|name| (&**name, LEVEL)).chain([("project.ron", r#"(id: "test")"#)]).collect();
    let mut editor = TestEditor::with_files(&files);
    let mut dropped = vec![editor.path("inbox/short.playtest")];
    write(&dropped[0], r#"{"playtest":1,"game":"te"#);
    for tester in 0..testers {
        let tries: Vec<_> =
            keys.iter().flat_map(|key| [(*key, LEVEL, "80:0.2"), (*key, LEVEL, "30:0.8")]).collect();
        dropped.push(editor.path(&format!("inbox/{tester}.playtest")));
        write(&dropped[tester + 1], &scripted_results(&format!("../{tester}"), &tries).to_text());
    }
    editor.command("solve while").app_mut().take_dropped(dropped);
    editor
}

#[test]
fn results_are_dropped_watched_and_tried_again_on_a_changed_level() {
    let mut editor = editor_with_results(2, &["a"]);
    assert!(editor.notice().contains("Kept 2 files with 4 attempts"));
    assert!(editor.notice().contains("cut short"));
    editor.wait_for("0% of 2 testers won at the first try");
    editor.click("Attempt 2").run_to(Outcome::Won).key(Key::Escape);
    let kept = editor.path("playtests").read_dir().unwrap();
    assert_eq!(kept.filter(|file| file.as_ref().unwrap().path().is_file()).count(), 2);

    editor.click_at(1050.0, 560.0).fill("Health", "100000").wait_for("4 attempts at an older version");
    editor.click("Testers' moves again").wait_for("0 of 4 attempts would win now, and 2 did");
    assert!(editor.click("Attempt 2").notice().contains("older version"));
    editor.key(Key::Escape).command("fit to these");
    assert!(editor.notice().contains("too few"));
}

#[test]
fn a_fit_sets_the_skill_and_can_be_undone() {
    let mut editor = editor_with_results(5, &["a", "b", "c", "d"]);
    editor.wait_for("0% of 5 testers").command("fit to these").wait_for_notice("Fitted to 4 levels");
    assert!(editor.stored("project.ron").contains("fitted_skill: "));
    editor.wait_for("Circles are for players fitted").click("Undo the fit");
    assert!(!editor.stored("project.ron").contains("fitted_skill"));
    assert!(editor.project().project.fitted_skill.is_none());
}

#[test]
fn the_export_form_has_a_tick_for_a_play_test() {
    let mut editor = TestEditor::with(LEVEL);
    editor.chord(CTRL, Key::E).frames(2);
    editor.click("Play-test: record attempts, for testers to save and send back").click("Export");
    assert!(
        editor.frames(2).notice().contains("Send it to your testers")
            && editor.stored("game.html").contains("receive(\"game\"")
    );
}

#[test]
fn results_are_pasted_from_a_message_and_follow_a_rename_and_an_edit() {
    let mut editor = TestEditor::with_files(&[("levels/a.txt", LEVEL), ("project.ron", r#"(id: "test")"#)]);
    let results =
        scripted_results("one", &[("a", LEVEL, "30:0.8"), ("gone", "pig 600 618 0", "0:1")]).to_text();
    editor.chord(CTRL, Key::L).event(Event::Paste(format!("Here you are:\r\n{results}\r\nBye")));
    assert!(editor.notice().contains("Kept 1 file with 2 attempts"));
    editor.wait_for("Squares are people").hover("Level a").click("Rename").frames(2);
    editor.enter("b").click("Level b");
    editor.click_at(1050.0, 560.0).fill("Health", "100000").wait_for("1 attempt at an older version");
    assert!(editor.click("Results of 1 missing level").shows("gone: 1 attempt"));
}
