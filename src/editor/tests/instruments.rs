use super::*;
use crate::playback::Timeline;

impl TestEditor {
    fn timeline(&self) -> &Timeline {
        &self.app().play.as_ref().unwrap().session.timeline
    }

    fn shots(&self) -> Vec<String> {
        let shots =
            self.timeline().run_log().moves().into_iter().filter_map(|made| made.shot()).collect::<Vec<_>>();
        shots.iter().map(|shot| format!("{}:{}", shot.angle, shot.power)).collect()
    }

    fn win_the_hut(&mut self) -> &mut Self {
        self.key(Key::F5).shoot(12.0, 1.0).run_to(Outcome::Won)
    }
}

#[test]
fn time_pauses_steps_both_ways_and_runs_at_other_speeds() {
    let mut editor = TestEditor::with("pig 600 -9000 0\n");
    let paused_at = editor.key(Key::F5).click("Pause").game().steps();
    assert_eq!(editor.frames(10).key(Key::F8).click("Step").key(Key::F7).game().steps(), paused_at + 1);
    editor.key(Key::F6);
    for (speed, steps) in [("0.1×", 2), ("4×", 80)] {
        let before = editor.click("Speed").click(speed).game().steps();
        assert!((editor.frames(20).game().steps() - before).abs_diff(steps) <= 1, "{speed}");
    }
}

#[test]
fn scrubbing_back_replays_the_same_and_another_shot_takes_over() {
    let mut editor = TestEditor::with(HUT);
    let (end, hash) = (editor.win_the_hut().key(Key::F6).game().steps(), editor.game().state_hash());
    let track = editor.node("Timeline").rect();
    editor.drag(track.center(), track.left_center() + vec2(20.0, 0.0), PointerButton::Primary);
    assert!(editor.game().steps() < 30 && editor.game().world().pigs_left() == 2);
    editor.drag(track.center(), track.right_center(), PointerButton::Primary);
    assert_eq!((editor.game().steps(), editor.game().state_hash()), (end, hash));
    editor.drag(track.center(), track.left_center(), PointerButton::Primary).shoot(60.0, 0.5);
    assert_eq!(editor.shots(), ["60:0.5"]);
}

#[test]
fn one_key_fires_the_same_shots_at_the_edited_level_and_the_trail_stays() {
    let mut editor = TestEditor::with(HUT);
    editor.win_the_hut().key(Key::Escape).click_at(960.0, 448.0).key(Key::Delete);
    assert!(editor.tab().trail.len() > 30);
    editor.key(Key::F4).wait_until(|editor| !editor.shots().is_empty());
    assert_eq!((editor.shots(), editor.game().world().pigs_left()), (vec!["12:1".to_owned()], 1));
}

#[test]
fn shots_are_aimed_with_keys_or_typed_exactly() {
    let mut editor = TestEditor::with(HUT);
    editor.key(Key::F5).key(Key::ArrowUp).key(Key::ArrowLeft).key(Key::Space);
    assert_eq!(editor.shots(), ["30.5:0.79"]);
    assert_eq!(editor.key(Key::R).key(Key::Space).shots(), ["30.5:0.79"]);
    editor.key(Key::R).fill("Angle", "12,25").fill("Power", "0.975").click("Fire");
    assert_eq!(editor.shots(), ["12.25:0.975"]);
}

#[test]
fn the_camera_follows_the_bird_in_a_wide_level() {
    let mut editor = TestEditor::with("@level bounds=(-100,none,5000,820)\npig 4000 618 0\n");
    assert!(editor.key(Key::F5).frames(40).viewport().visible().contains(point(4000.0, 618.0)));
    editor.key(Key::A).frames(30).shoot(45.0, 1.0).frames(160);
    let bird = editor.game().world().living().last().unwrap().1.position();
    assert!(bird.x > 1700.0 && editor.viewport().visible().contains(bird));
}

#[test]
fn the_poses_of_a_paused_game_are_kept_as_one_step() {
    let mut editor = TestEditor::with("wood-box 600 500 0\npig 800 100 0\n");
    editor.key(Key::F5).frames(120).key(Key::F6).click("More").click("Keep these poses");
    let text = editor.text();
    assert!(text.starts_with("wood-box 600 61") && text.lines().count() == 1, "{text}");
    assert_eq!(editor.chord(CTRL, Key::Z).text(), "wood-box 600 500 0\npig 800 100 0\n");
}

#[test]
fn a_replay_is_saved_opened_and_still_opens_after_its_level_has_changed() {
    let mut editor = TestEditor::with(HUT);
    editor.win_the_hut().command("save replay").key(Key::Enter);
    let score = editor.game().score();
    assert!(editor.stored("levels/a.replay").contains("level: \"a.txt\""));
    editor.key(Key::Escape).chord(CTRL, Key::N).chord(CTRL, Key::O).enter("a.replay");
    assert_eq!((editor.notice(), editor.run_to(Outcome::Won).game().score()), (String::new(), score));
    editor.key(Key::Escape).chord(CTRL, Key::A).key(Key::ArrowLeft).chord(CTRL, Key::O).enter("a.replay");
    assert!(editor.notice().contains("the level changed") && editor.app().play.is_some());
}

#[test]
fn a_body_is_inspected_in_a_pause_charted_and_found_from_the_log() {
    let mut editor = TestEditor::with(HUT);
    editor.key(Key::F5).frames(60).key(Key::F6).click_at(880.0, 590.0).click("Charts");
    for text in [
        "wood-post (line 4)",
        "asleep",
        "0.80 kg",
        "8.00 of 8",
        "wood-plank (line 6)",
        "Body's health: 8.00",
        "Awake bodies: 0",
    ] {
        assert!(editor.shows(text), "{text}");
    }
    editor.click("Kinetic energy chart");
    assert!(editor.game().steps().abs_diff(30) <= 1);
    editor.key(Key::R).shoot(12.0, 1.0).wait_until(|editor| editor.game().score() > 0);
    editor.key(Key::F6).click("Events page");
    let run_log = editor.timeline().run_log();
    let (step, hit) = run_log.entries[1].clone();
    let (text, subject) = (run_log.describe(&hit), run_log.subject_of(&hit));
    editor.click(&text);
    assert_eq!((editor.game().steps(), editor.app().play.as_ref().unwrap().inspected()), (step, subject));
    assert!(editor.shows("Hits taken"));
}

#[test]
fn alt_click_inspects_a_running_game_and_a_timed_out_shot_names_what_moved() {
    let mut editor = TestEditor::with("pig 1200 300 0 body=static\n");
    editor.key(Key::F5).frames(30).event(Event::ModifiersChanged(Modifiers::ALT));
    editor.click_at(1200.0, 300.0).event(Event::ModifiersChanged(Modifiers::NONE));
    assert!(editor.shows("pig (line 1)"));
    editor.shoot(0.0, 0.2).click("Speed").click("4×").wait_for("Still moving: bird");
}

#[test]
fn the_overlays_switch_the_debug_views_parts_and_show_the_load() {
    let mut editor = TestEditor::with(HUT);
    assert!(editor.click("Overlays").click("Contacts and normals").key(Key::Escape).shows("Kinematic"));
    assert!(editor.harness.query_by_label("Contact").is_some());
    // The roof carries a box and a pig of 14.1 N, and half of its own 14.4 N.
    assert!(editor.key(Key::F3).shows("Load  0") && editor.key(Key::F5).frames(60).shows("21 N"));
}

#[test]
fn any_level_plays_as_a_sandbox_of_boxes_balls_and_pulling() {
    let mut editor = TestEditor::with("stone-plank 900 630 0\n");
    editor.chord(CTRL, Key::F5).frames(30).click_at(300.0, 500.0).move_to(500.0, 615.0).key(Key::Space);
    editor.wait_until(|editor| editor.timeline().is_waiting()).frames(70);
    editor.press_at(980.0, 630.0).move_to(800.0, 200.0).frames(180);
    let bodies = editor.game().world().living();
    let bodies: Vec<_> = bodies.map(|(entity, body)| (&*entity.spec.prefab, body.position())).collect();
    assert_eq!(bodies.iter().map(|body| body.0).collect::<Vec<_>>(), ["stone-plank", "wood-box", "ball"]);
    assert!((bodies[0].1.distance(point(800.0, 200.0)) - 80.0).abs() < 10.0, "{bodies:?}");
    assert!(bodies[1].1.distance(point(300.0, 615.0)) < 1.0, "{bodies:?}");
    assert_eq!(editor.release_at(800.0, 200.0).key(Key::R).game().world().living().count(), 1);
}

#[test]
fn a_puzzle_shows_which_conditions_hold_and_its_events_say_what_fired_and_why_it_ended() {
    let mut editor = TestEditor::with(
        "@level rules=puzzle\n@win any ball touches ground for=1\n@when any lever tapped do destroy shelf\n\
         ball 400 562 0\nwood-box 400 610 0 id=shelf size=(60,60)\nlever 800 608 0\n",
    );
    assert!(
        editor.key(Key::F5).key(Key::F1).frames(30).shows("0 of 1, does not hold") && !editor.shows("Angle")
    );
    editor.click_at(800.0, 608.0).run_to(Outcome::Won);
    assert!(editor.shows("1 of 1, holds") && editor.shows("0 of 1, spent"));
    editor.key(Key::F4).frames(2).run_to(Outcome::Won).click("Events");
    editor.click("Won: The ball has touched the ground");
    assert_eq!(
        editor
            .app()
            .play
            .as_ref()
            .unwrap()
            .inspected()
            .map(|id| editor.timeline().run_log().name_of(id))
            .unwrap(),
        "ball (line 4)"
    );
    let run_log = editor.timeline().run_log();
    let said: Vec<_> = run_log.entries.iter().map(|(_, entry)| run_log.describe(entry)).collect();
    for line in ["Tapped lever (line 6)", "Switch fired: @when any lever tapped do destroy shelf (line 3)"] {
        assert!(said.iter().any(|said| said == line), "{said:?}");
    }
}
