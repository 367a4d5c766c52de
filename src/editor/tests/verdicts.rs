use super::*;
use crate::editor::jobs;
use crate::testing::{CUTTING, PLACING};

#[test]
fn problems_follow_each_edit_a_click_selects_and_a_button_mends() {
    let mut editor = TestEditor::with(
        "birds 0\npig 900 618 0\nwood-box 600 560 0\nwood-box 400 620 0\nwood-box 750 615 0 body=static\nwood-box 795 615 0\n",
    );
    editor.wait_for("Does not stand").chord(CTRL, Key::Num1).click("`wood-box` floats, touching nothing");
    assert_eq!(editor.document().selection_bounds().centre(), point(600.0, 560.0));
    for fix in ["Drop it", "Lift it", "Move it clear", "Add birds"] {
        editor.wait_for_verdicts().click(fix);
    }
    assert!(editor.wait_for("Nothing is wrong").shows("Stands"));
    assert_eq!(
        editor.text(),
        "birds 3\npig 900 618 0\nwood-box 600 615 0\nwood-box 400 615 0\nwood-box 750 615 0 body=static\nwood-box 800 615 0\n"
    );
}

#[test]
fn a_level_is_solved_unasked_and_its_solution_watched_and_stored_with_stars() {
    let mut editor = TestEditor::with("birds 2\npig 600 618 0\n");
    editor.command("solve while").wait_for("Won in 1 of 2").wait_for("Difficulty 0.").wait_for_verdicts();
    editor.command("store stars").command("store solution").fill("Title", "Mine");
    assert!(editor.tab().analysis.rated.current(editor.document()).is_some());
    assert!(editor.text().starts_with("@level stars=(") && editor.text().contains("\n@solution "));
    assert!(editor.command("watch").run_to(Outcome::Won).shows("3 of 3 stars"));
}

#[test]
fn a_search_shows_progress_and_can_be_cancelled() {
    let mut editor = TestEditor::with(&format!("{HUT}pig 600 -9000 0 body=static\n"));
    editor.wait_for("Stands").command("solve").wait_for("Searching").click("Cancel the search");
    assert!(!editor.tab().analysis.solved.is_running() && !editor.shows("Searching"));
}

#[test]
fn the_designers_own_run_is_stored_and_a_shorter_win_is_a_warning() {
    let mut editor = TestEditor::with("pig 600 618 0\n");
    editor.key(Key::F5).shoot(180.0, 1.0).frames(80).shoot(-5.0, 1.0).run_to(Outcome::Won);
    editor.click("More").click("Store this run");
    assert!(editor.text().contains("@solution 180:1 -5:1"), "{}", editor.text());
    editor.wait_for("Stands").command("solve").wait_for("1 problem");
    editor.click("Problems page").wait_for("a shortcut");
}

#[test]
fn the_shot_map_fills_in_finds_what_is_never_touched_and_plays_a_clicked_shot() {
    let mut editor = TestEditor::with("pig 600 618 0\nwood-box 1300 -2000 0 body=static\n");
    editor.chord(CTRL, Key::Num2).wait_for("Shot map").wait_for_verdicts().hover("Shot map");
    let analysis = &editor.tab().analysis;
    let (maps, hovered) =
        (&analysis.mapped.value.as_ref().unwrap().maps, analysis.focus.hovered.clone().unwrap());
    assert_eq!(
        (maps.sheets[0].results().count(), &maps.untouched[..]),
        (1377, &[crate::analysis::Part::Object(1)][..])
    );
    assert_eq!(hovered.to_string(), "30:0.6");
    editor.click("Shot map").wait_until(|editor| editor.game().rules().shots_left() == 2);
    assert_eq!(editor.app().play.as_ref().unwrap().session.timeline.run_log().moves(), [hovered]);
}

#[test]
fn the_project_view_flags_levels_and_lists_what_a_prefab_change_did() {
    let ledge = |width: u32| format!(r#"(prefabs: {{"ledge": (size: ({width}, 20), body: "static")}})"#);
    let files = [
        ("levels/a.txt", "birds 1\nledge 500 400 0\npig 560 368 0\n"),
        ("levels/b.txt", "nonsense"),
        ("prefabs/a.ron", &ledge(200)),
    ];
    let mut editor = TestEditor::with_files(&files);
    editor.click("Levels").wait_for("has errors").wait_for("Stands • difficulty");
    write(&editor.path("prefabs/a.ron"), &ledge(40));
    editor.wait_for("Since the prefabs last changed: a no longer stands.");
}

#[test]
fn a_new_prefab_changes_no_verdict() {
    let mut editor = TestEditor::with("@level rules=sandbox\nwood-box 400 615 0\n");
    editor.command("solve while").click_at(400.0, 615.0).command("make prefab").enter("own");
    assert_eq!(editor.wait_until(|editor| !editor.project().analysis.is_running()).notice(), "");
}

#[test]
fn a_level_gets_no_rating_while_a_prefab_file_is_broken() {
    let mut editor = TestEditor::with_prefabs("pig 600 618 0\n", "(");
    editor.wait_for("Stands").command("solve").wait_for("have no errors");
    assert!(!editor.tab().analysis.is_running());
}

#[test]
fn a_fix_widens_the_bounds_to_the_view() {
    let mut editor = TestEditor::with("@level view=(0,0,2000,720)\npig 1800 618 0\n");
    editor.chord(CTRL, Key::Num1).wait_for("Widen the bounds").wait_for_verdicts().click("Widen the bounds");
    assert!(editor.wait_for("No problems").text().contains("bounds=(-100,none,2100,820)"));
}

#[test]
fn settle_says_what_it_knocks_down() {
    let mut editor =
        TestEditor::with("wood-post 600 590 0 body=static\nwood-plank 660 530 0\nwood-box 300 600 0\n");
    assert!(editor.command("settle").notice().starts_with("Settling knocked down 1 object,"));
}

#[test]
fn a_panic_in_the_background_is_reported_and_editing_goes_on() {
    let mut editor = TestEditor::with(HUT);
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Faulty;
    impl jobs::Task for Faulty {
        type Update = ();

        async fn run(self, _: &crate::analysis::Cancellation, _: jobs::Report<'_, ()>) {
            panic!("no such body");
        }
    }
    let _job = jobs::Job::start(&editor.harness.ctx, Faulty);
    editor.wait_until(|editor| editor.notice().ends_with("your level is unharmed: no such body"));
    editor.click_at(960.0, 448.0).key(Key::Delete);
    assert_eq!(editor.text().matches("pig ").count(), 1);
}

#[test]
fn a_stored_win_takes_the_place_of_no_solution_found() {
    let mut editor = TestEditor::with("birds 1\npig 600 618 0\n");
    editor.wait_for("Stands").command("solve").wait_for("Won in").wait_for_verdicts();
    // As if the search had missed the win, which a real level would take a whole budget to show.
    let solved = editor.app_mut().workspace.tab_mut().analysis.solved.value.as_mut().unwrap();
    solved.solution.solved = false;
    editor.wait_for("No solution found").key(Key::F5).shoot(-5.0, 1.0).run_to(Outcome::Won);
    assert!(editor.click("More").click("Store this run").wait_for_verdicts().shows("Won in 1 of 1"));
}

#[test]
fn a_mended_prefab_gets_a_true_notice_which_goes() {
    let mut editor = TestEditor::with("@level rules=sandbox\nwood-box 400 300 0 body=static\n");
    editor.command("solve while").click_at(400.0, 300.0).command("apply to prefab");
    editor.wait_until(|editor| editor.notice() == "With the changed prefabs, a now stands.");
    assert_eq!(editor.frames(600).notice(), "");
}

#[test]
fn a_piece_gets_a_map_on_the_canvas_and_a_win_from_it_is_watched() {
    // A small view has few places to try.
    let mut editor = TestEditor::with(&format!("{PLACING}@level view=(500,380,700,500)\n"));
    editor
        .command("solve while")
        .chord(CTRL, Key::Num2)
        .wait_for("Won with 1 move")
        .wait_for("Map of The shelf");
    assert!(
        editor.wait_for_verdicts().shows("Wins by try") && editor.shows("of people to lose their first try")
    );
    assert_eq!(editor.tab().analysis.focus.places, Some(0));
    editor.click("Watch a win with The shelf").run_to(Outcome::Won);
}

#[test]
fn a_cut_gets_a_strip_of_times_and_says_that_no_people_have_tried_such() {
    let mut editor = TestEditor::with(CUTTING);
    editor
        .command("solve while")
        .chord(CTRL, Key::Num2)
        .wait_for("Times to cut the rope")
        .wait_for_verdicts();
    assert!(editor.shows("untried on people") && editor.shows("no people's results for taps and cuts"));
    assert!(editor.command("store solution").text().contains("@solution cut:string@"));
    editor.click("Times to cut the rope “string”").wait_until(|editor| editor.game().moves_made() == 1);
}
