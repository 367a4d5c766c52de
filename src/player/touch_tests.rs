//! Slips of the hand, and fingers as a browser reports them.

use egui::{
    Event, Key, Modifiers, PointerButton, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, Vec2, pos2, vec2,
};
use egui_kittest::kittest::Queryable as _;

use super::tests::{EASY, TestPlayer};
use crate::runtime::game::rules::Status;
use crate::runtime::game::{Action, Outcome};
use crate::storage::Storage;

const FAR: &str = "@level bounds=(-100,none,5000,820)\nbirds booster booster\npig 3000 618 0 health=999\n";
const HOCKEY: &str = include_str!("../../levels/hockey/bumper-alley.txt");

impl TestPlayer {
    /// One frame with all of `events`.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.0.input_mut().events.extend(events);
        self.frames(1)
    }

    /// As eframe has it, where `first` is the place of the first finger that is down.
    fn finger(&mut self, id: u64, phase: TouchPhase, pos: Pos2, first: Pos2) -> &mut Self {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let touch = Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None };
        match phase {
            TouchPhase::Start => self.send([button(pos, true)]).send([button(first, true), touch]),
            TouchPhase::Move => self.send([Event::PointerMoved(first), touch]),
            TouchPhase::End => {
                self.send([button(pos, false)]).send([button(first, false), Event::PointerGone, touch])
            }
            TouchPhase::Cancel => self.send([touch]),
        }
    }

    fn press_and_move(&mut self, from: Pos2, by: Vec2) -> &mut Self {
        self.finger(0, TouchPhase::Start, from, from).finger(0, TouchPhase::Move, from + by, from + by)
    }

    fn swipe(&mut self, from: Pos2, by: Vec2) -> &mut Self {
        self.press_and_move(from, by).finger(0, TouchPhase::End, from + by, from + by).frames(2)
    }

    fn tap_second(&mut self, at: Pos2, first: Pos2) -> &mut Self {
        self.finger(1, TouchPhase::Start, at, first).finger(1, TouchPhase::End, at, first)
    }

    /// It has been started by a finger.
    fn touched(level: &str) -> Self {
        let mut player = Self::open(&Storage::in_memory([("game/levels/a.txt", level)]), "game");
        for name in ["Play", "Level 1"] {
            let at = player.place_of(name).center();
            player.swipe(at, Vec2::ZERO).frames(12);
        }
        player
    }

    fn place_of(&self, name: &str) -> Rect {
        self.0.get_by_role_and_label(egui::Role::Button, name).rect()
    }

    fn shots(&mut self) -> u32 {
        self.session().game().moves_made()
    }

    fn presses(&mut self) -> usize {
        self.frames(2)
            .session()
            .timeline
            .actions()
            .iter()
            .filter(|(_, action)| matches!(action, Action::Press(_)))
            .count()
    }
}

#[test]
fn a_tap_is_one_press_and_a_finger_that_steers_fires_no_missile() {
    let (mut player, at) = (TestPlayer::touched(HOCKEY), pos2(150.0, 150.0));
    assert!(player.shows("Tap to serve") && player.shows("Drag to push the puck into the far goal"));
    assert_eq!(player.swipe(at, Vec2::ZERO).presses(), 1);
    assert_eq!(player.swipe(at, vec2(0.0, 60.0)).presses(), 1);
    assert_eq!(player.swipe(at, vec2(3.0, 0.0)).presses(), 2);
    assert_eq!(player.press_and_move(at, vec2(0.0, 60.0)).tap_second(pos2(500.0, 200.0), at).presses(), 3);
}

#[test]
fn a_resting_mouse_starts_no_game_and_a_hint_stays_until_it_is_followed() {
    let mut player = TestPlayer::with(HOCKEY);
    assert!(player.frames(30).shows("Click to serve"));
    assert!(
        player
            .key(Key::Space)
            .frames(30)
            .key(Key::R)
            .key(Key::Space)
            .shows("Point to push the puck into the far goal")
    );
    for y in [100.0, 260.0, 100.0, 260.0] {
        player.send([Event::PointerMoved(pos2(100.0, y))]);
    }
    assert!(player.frames(2).shows("Click to fire a missile at the puck"));
    assert!(
        player.key(Key::Escape).shows("Point to push the puck into the far goal. Or use the arrow keys.")
    );
}

#[test]
fn a_press_beside_the_middle_of_the_bird_or_a_slip_of_the_thumb_fires_nothing() {
    assert_eq!(TestPlayer::with(EASY).pointer(207.0, 525.0, true).pointer(207.0, 525.0, false).shots(), 0);
    assert_eq!(TestPlayer::touched(EASY).swipe(pos2(300.0, 200.0), vec2(-14.0, 0.0)).shots(), 0);
}

#[test]
fn a_pull_starts_anywhere_outlasts_a_second_finger_and_is_undone_by_a_cancel_or_a_pause() {
    let (mut player, from, by) = (TestPlayer::touched(EASY), pos2(400.0, 150.0), vec2(-70.0, 40.0));
    player.press_and_move(from, by).finger(0, TouchPhase::Cancel, from + by, from + by).frames(2);
    assert!(player.shots() == 0 && player.session().game().rules().aim().is_none());
    player
        .press_and_move(from, by)
        .key(Key::Escape)
        .finger(0, TouchPhase::End, from + by, from + by)
        .frames(5);
    assert!(player.shots() == 0 && player.session().is_paused);

    let camera = player.key(Key::Escape).session().camera.area();
    player.press_and_move(from, by).tap_second(pos2(100.0, 100.0), from + by);
    assert!(player.shots() == 0 && player.session().camera.area() == camera);
    player.finger(0, TouchPhase::End, from + by, from + by);
    let shot = player.session().timeline.run_log().moves()[0].shot().unwrap();
    assert_eq!((shot.angle.round(), shot.power), (30.0, 1.0));
}

#[test]
fn the_camera_follows_a_shot_through_a_slipping_tap_and_comes_home_from_a_swipe() {
    let mut player = TestPlayer::touched(FAR);
    let home = player.frames(90).session().camera.area();
    assert!(player.swipe(pos2(600.0, 150.0), vec2(-400.0, 0.0)).session().camera.area().min.x > 500.0);
    assert_eq!(player.frames(100).session().camera.area(), home);
    player.swipe(pos2(150.0, 200.0), vec2(-70.0, 40.0)).swipe(pos2(400.0, 150.0), vec2(30.0, 0.0));
    let session = player.frames(20).session();
    assert!(
        session.camera.area().min.x > 100.0 && !session.camera.is_free() && session.learnt.contains("boost")
    );
}

#[test]
fn sprint_acts_while_it_is_held_and_another_finger_jumps() {
    let mut player = TestPlayer::touched(include_str!("../../templates/runner.txt"));
    let sprint = player.swipe(pos2(300.0, 120.0), Vec2::ZERO).frames(15).place_of("Sprint").center();
    assert_eq!(player.press_and_move(sprint, Vec2::ZERO).frames(3).session().held_arrow, 1.0);
    assert_eq!(player.tap_second(pos2(400.0, 120.0), sprint).presses(), 2);
    assert_eq!(player.session().held_arrow, 1.0);
    let session = player.finger(0, TouchPhase::End, sprint, sprint).frames(2).session();
    assert!(session.held_arrow == 0.0 && matches!(session.game().rules().status(), Status::Runner(_)));
}

#[test]
fn a_button_works_after_a_long_hold() {
    let mut player = TestPlayer::touched(EASY);
    let pause = player.place_of("Pause").center();
    player.press_and_move(pause, vec2(9.0, 0.0)).frames(45).finger(0, TouchPhase::End, pause, pause);
    assert!(player.frames(2).shows("Paused"));
}

#[test]
fn tapping_on_to_hurry_a_turn_neither_fires_the_next_bird_nor_skips_the_card() {
    let mash = |player: &mut TestPlayer| {
        for _ in 0..40 {
            player.key(Key::Space);
        }
    };
    let mut missing = TestPlayer::with("birds 3\npig 100 300 0 body=static\n");
    mash(&mut missing);
    assert!(missing.shots() == 1 && missing.session().is_aiming());
    assert_eq!(missing.frames(20).key(Key::Space).shots(), 2);

    let mut winning = TestPlayer::with(EASY);
    mash(&mut winning);
    assert!(winning.shows("Well done!") && winning.frames(20).key(Key::Space).shows("The end"));
}

#[test]
fn a_win_does_not_wait_long_for_its_shot_to_end() {
    // The bird bounces on for the whole turn.
    let mut player = TestPlayer::with(
        "@level ground_material=rubber bounds=(none,none,none,none)\nbirds 1\npig 420 440 0 radius=60 body=static health=1\n",
    );
    player.key(Key::Space);
    while player.frames(1).session().game().world().pigs_left() > 0 {}
    assert_eq!(player.frames(75).session().game().outcome(), Outcome::Won);
}

#[test]
fn every_card_of_a_play_test_fits_a_small_window_of_any_shape() {
    let level = include_str!("../../levels/harvest/harvest-home.txt");
    for size in [vec2(360.0, 640.0), vec2(640.0, 360.0), vec2(560.0, 520.0), vec2(360.0, 400.0)] {
        let storage = Storage::in_memory([("game/levels/a.txt", level)]);
        let mut player = TestPlayer::open_playtest(&storage, "game/levels/a.txt");
        // The harness is in points whatever the zoom.
        player.0.set_size(size / super::app::zoom_for(size) + Vec2::splat(0.01));
        let assert_fits = |player: &mut TestPlayer| {
            let window = player.frames(4).0.ctx.content_rect().size() * player.0.ctx.zoom_factor();
            let window = Rect::from_min_size(Pos2::ZERO, window).expand(0.5);
            for node in [egui::Role::Button, egui::Role::Label]
                .into_iter()
                .flat_map(|role| player.0.query_all_by_role(role))
            {
                assert!(window.contains_rect(node.rect()), "{size}: {node:?}");
            }
        };
        assert_fits(&mut player);
        assert_fits(player.key(Key::Enter).key(Key::Escape));
        assert!(player.shows("Comment"));
        let script = crate::playback::Script::new(crate::testing::level(level).stored_moves());
        player.key(Key::Escape).session().timeline.restart(Some(script));
        assert_fits(player.wait_for("Well done!"));
    }
}

#[test]
fn a_comment_can_be_left_from_the_pause() {
    let storage = Storage::in_memory([("game/levels/a.txt", EASY)]);
    let mut player = TestPlayer::open_playtest(&storage, "game/levels/a.txt");
    player
        .click("Start")
        .key(Key::Escape)
        .click("Comment")
        .click("Too hard")
        .0
        .get_by_label("A comment, if you like")
        .click();
    player.frames(2).send([Event::Text("Where do I aim?".into())]).click("Save results");
    assert_eq!(super::tests::saved_results(&storage)[0].tester.opinions[0].comment, "Where do I aim?");
    assert!(player.click("Done").shows("Paused"));
}

#[test]
fn a_game_wears_its_own_look_and_draws_a_title_in_any_direction() {
    let text = r##"(font: "own.ttf", card_color: "#102030", credits: "By me")"##;
    let files = [("game/project.ron", text.as_bytes()), ("game/levels/a.txt", EASY.as_bytes())];
    let storage = Storage::in_memory(
        files.into_iter().chain([("game/assets/own.ttf", epaint_default_fonts::HACK_REGULAR)]),
    );
    let mut player = TestPlayer::open(&storage, "game");
    // No font here has these scripts, which does not change how they are laid out.
    player.0.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    player.0.state_mut().playthrough.campaign.title = "משחק 2 (لعبة)".into();
    player.frames(2);
    let width_of = |letter| {
        player.0.ctx.fonts_mut(|fonts| fonts.glyph_width(&crate::ui::theme::game_font(20.0), letter))
    };
    assert_eq!(width_of('i'), width_of('W'));
    assert_eq!(super::theme::Tone::Card.of(&player.0.ctx), egui::Color32::from_rgb(0x10, 0x20, 0x30));
    assert!(player.shows("משחק 2 (لعبة)") && player.click("Credits").shows("By me"));
}
