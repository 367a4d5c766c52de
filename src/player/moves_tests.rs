//! Players' stories of placing, tapping and cutting.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, vec2};
use egui_kittest::kittest::Queryable as _;

use super::progress::Best;
use super::tests::{TestPlayer, saved_results};
use crate::playback::playtest::Ending;
use crate::runtime::game::Outcome;
use crate::runtime::geometry::{Point, point};
use crate::storage::Storage;

/// The ball wins by landing on a chute, and loses on the ground.
const RAMPS: &str = "@level rules=puzzle start=after-moves
@win any ball touches chute
@lose any ball touches ground text=\"It fell\"
ball 400 200 0
wood-box 900 400 0 body=static size=(200,200) health=none
keep-out 150 400 0
chute 0 0 0 id=a tray=true turnable=true
chute 0 0 0 id=b tray=true turnable=true
trampoline 0 0 0 id=c tray=true
";

const ROPES: &str = "@level rules=puzzle
@win any sweet touches ground
sweet 600 400 0 id=sweet
@joint rope sweet world anchor_b=(-200,-300) id=left cut=true
@joint rope sweet world anchor_b=(200,-300) id=right cut=true
";

const BLOCKS: &str = "@level rules=puzzle max_moves=2
@win any ball touches ground for=1
@star moves 1
@star no spare gone
@when any spare gone do say \"Not that one\"
ball 400 562 0
toy-block 400 610 0 id=under
toy-block 800 610 0 id=spare
";

impl TestPlayer {
    fn at(&mut self, x: f64, y: f64) -> Pos2 {
        self.session().viewport.unwrap().screen_from_level(point(x, y))
    }

    fn middle_of(&self, label: &str) -> Pos2 {
        self.0.get_by_label(label).rect().center()
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> &mut Self {
        self.0.event(Event::PointerMoved(pos));
        self.0.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.frames(2)
    }

    fn hold(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.button(from, true).0.event(Event::PointerMoved(to));
        self.frames(2)
    }

    fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.hold(from, to).button(to, false).frames(2)
    }

    fn drag_to(&mut self, label: &str, x: f64, y: f64) -> &mut Self {
        let (from, to) = (self.middle_of(label), self.at(x, y));
        self.drag(from, to)
    }

    fn drag_between(&mut self, from: Point, to: Point) -> &mut Self {
        let (from, to) = (self.at(from.x, from.y), self.at(to.x, to.y));
        self.drag(from, to)
    }

    fn tap(&mut self, x: f64, y: f64) -> &mut Self {
        self.drag_between(point(x, y), point(x, y))
    }

    /// As they are written, with no waits.
    fn moves(&mut self) -> String {
        let moves = self.session().timeline.run_log().moves().into_iter();
        moves.map(|made| made.with_wait(None).to_string()).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_piece_is_dragged_from_its_stack_turned_moved_again_and_put_back() {
    let mut player = TestPlayer::with(RAMPS);
    assert!(player.shows("Get the ball to a chute") && player.shows("Keep the ball off the ground"));
    assert_eq!(player.drag_to("2 chutes in the tray", 600.3, 300.2).moves(), "place:a:600:300");
    assert_eq!(player.drag_to("Turn handle", 700.0, 400.0).moves(), "place:a:600:300:45");
    assert_eq!(player.drag_between(point(600.0, 300.0), point(400.0, 400.0)).moves(), "place:a:400:400:45");
    assert_eq!(
        player.drag_to("1 trampoline in the tray", 600.0, 100.0).moves(),
        "place:a:400:400:45 place:c:600:100"
    );
    let (from, to) = (player.at(600.0, 100.0), player.middle_of("1 chute in the tray"));
    assert_eq!(player.drag(from, to).moves(), "place:a:400:400:45");
    player.click("Go").wait_for("Well done!");
    assert!(player.shows("The ball has touched a chute") && !player.shows("0"));
}

#[test]
fn a_place_that_is_not_allowed_says_so_before_the_piece_is_let_go() {
    let mut player = TestPlayer::with(RAMPS);
    let tray = player.middle_of("1 trampoline in the tray");
    for (x, note) in [(900.0, "No room here"), (150.0, "Keep out")] {
        let to = player.at(x, 400.0);
        assert!(player.hold(tray, to).shows(note));
        assert!(player.button(to, false).shows("1 trampoline in the tray") && player.moves().is_empty());
    }
    // A near miss is laid on top.
    assert!(player.drag_to("1 trampoline in the tray", 900.0, 295.0).moves().starts_with("place:c:900:28"));
}

#[test]
fn the_last_move_waits_to_be_turned_before_it_starts_the_world() {
    let mut player = TestPlayer::with(&format!("@level max_moves=1\n{RAMPS}"));
    assert!(player.drag_to("2 chutes in the tray", 400.0, 400.0).session().game().stands_still());
    assert_eq!(player.key(Key::X).click("Go").moves(), "place:a:400:400:5");
    assert!(player.shows("0 moves left") && !player.session().game().stands_still());
    assert!(player.click("Retry").click("Pieces as before").session().game().stands_still());
    assert_eq!(player.key(Key::Enter).moves(), "place:a:400:400:5");
}

#[test]
fn in_a_running_world_a_turnable_piece_is_put_down_by_a_tap_and_then_stays() {
    let level = RAMPS.replace("start=after-moves", "").replace("400 200 0", "900 282 0");
    let mut player = TestPlayer::with(&level);
    assert!(player.drag_to("2 chutes in the tray", 600.0, 300.0).shows("Click it to put it down"));
    assert_eq!(player.drag_to("Turn handle", 600.0, 400.0).moves(), "");
    assert_eq!(player.tap(600.0, 300.0).moves(), "place:a:600:300:90");
    assert_eq!(player.drag_between(point(600.0, 300.0), point(500.0, 300.0)).moves(), "place:a:600:300:90");
}

#[test]
fn a_finger_carries_a_piece_above_itself() {
    let mut player = TestPlayer::with(RAMPS);
    let pos = player.middle_of("1 trampoline in the tray");
    player.0.event(Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(0),
        phase: TouchPhase::Start,
        pos,
        force: None,
    });
    player.drag_to("1 trampoline in the tray", 600.0, 400.0);
    let placed = player.session().game().tray()[2].placed_at.unwrap();
    assert!(player.at(600.0, 400.0).y - player.at(placed[0], placed[1]).y > 30.0, "{placed:?}");
}

#[test]
fn pieces_are_placed_with_the_keys_alone_and_come_back_after_a_loss() {
    let mut player = TestPlayer::with(RAMPS);
    player.key(Key::Space).key(Key::Space).key(Key::ArrowUp).key(Key::Z);
    player.0.key_press_modifiers(Modifiers::SHIFT, Key::ArrowLeft);
    assert_eq!(player.frames(2).key(Key::Space).moves(), "place:a:639:350:-5");
    player.key(Key::ArrowRight).key(Key::Space).key(Key::ArrowUp).key(Key::Backspace);
    assert!(player.key(Key::Enter).wait_for("It fell").shows("Goal: Get the ball to a chute"));
    assert_eq!(player.key(Key::R).moves(), "");
    assert_eq!(player.key(Key::B).moves(), "place:a:639:350:-5");
    assert!(!player.shows("Pieces as before"));
}

#[test]
fn ropes_are_cut_by_a_swipe_a_tap_or_the_keys_and_the_view_stays_put() {
    let mut player = TestPlayer::with(ROPES);
    let view = player.session().viewport;
    assert_eq!(player.drag_between(point(100.0, 500.0), point(300.0, 300.0)).moves(), "");
    assert_eq!(player.session().viewport, view);
    assert_eq!(player.drag_between(point(900.0, 200.0), point(300.0, 200.0)).moves(), "cut:right cut:left");
    assert!(player.key(Key::R).shows("Move 2 of the last attempt"));
    assert_eq!(player.tap(505.0, 245.0).moves(), "cut:left");
    player.key(Key::R).key(Key::ArrowRight).key(Key::ArrowRight).key(Key::Space).key(Key::Space);
    assert_eq!(player.wait_for("Well done!").moves(), "cut:right cut:left");
}

#[test]
fn each_kind_of_move_is_hinted_until_it_has_been_made() {
    let hints = |player: &TestPlayer, words: &str| player.0.query_by_label_contains(words).is_some();
    let mut player = TestPlayer::with(RAMPS);
    assert!(hints(&player, "Drag a piece from the tray"));
    assert!(hints(player.drag_to("2 chutes in the tray", 600.0, 300.0), "to turn the piece"));
    assert!(hints(player.key(Key::X), "Press Go"));
    assert!(!hints(player.click("Go").key(Key::R), "Drag a piece from the tray"));
    let mut player = TestPlayer::with(BLOCKS);
    assert!(hints(&player, "Click something") && !hints(player.tap(800.0, 610.0), "Click something"));
}

#[test]
fn a_line_is_said_for_a_while_in_a_world_at_rest_and_stars_say_what_they_are_for() {
    let mut player = TestPlayer::with(BLOCKS);
    assert!(
        player.frames(60).tap(800.0, 610.0).frames(60).shows("Not that one") && player.shows("1 move left")
    );
    assert!(!player.frames(60).shows("Not that one"));
    player.tap(400.0, 610.0).wait_for("Hold it… 0.5 s").wait_for("0 of 3 stars");
    assert!(player.shows("Missed: Use just one move"));
    player.key(Key::R).tap(400.0, 610.0).wait_for("2 of 3 stars");
    assert!(player.shows("Earned: Keep the spare safe") && player.shows("A new best!"));
    assert_eq!(player.0.state().playthrough.best(0), Some(Best { score: 0, stars: 2 }));
}

#[test]
fn shots_mix_with_taps_and_nothing_is_called_a_bird_or_a_pig() {
    let storage = Storage::in_memory([
        ("game/project.ron", "()"),
        ("game/prefabs/own.ron", "(prefabs: {\"acorn\": (extends: \"bird\")})"),
        (
            "game/levels/a.txt",
            "@win all toy-block gone\nbirds acorn\ntoy-block 500 610 0\ntoy-block 100 100 0 body=static\n",
        ),
    ]);
    let mut player = TestPlayer::open(&storage, "game/levels/a.txt");
    assert!(player.tap(500.0, 610.0).shows("Clear all the toy blocks  1/2"));
    assert!(
        player.shows("Drag the acorn back and let go")
            && player.session().hint().starts_with("Drag the acorn")
    );
    assert!(["bird", "pig"].iter().all(|word| player.0.query_all_by_label_contains(word).next().is_none()));
    assert_eq!(player.key(Key::Space).key(Key::C).key(Key::Space).moves(), "tap:L3 30:0.8 tap:L4");
    assert_eq!(player.wait_for("Well done!").session().game().outcome(), Outcome::Won);
}

#[test]
fn the_whole_view_is_clear_of_the_card_and_the_tray_in_any_window() {
    for view in ["(0,0,600,600)", "(0,0,1280,720)", "(0,0,400,900)"] {
        let mut player =
            TestPlayer::with(&format!("@level view={view} time_limit=9 caption=\"Mind the gap\"\n{RAMPS}"));
        for size in [vec2(640.0, 360.0), vec2(360.0, 640.0), vec2(844.0, 390.0), vec2(900.0, 506.0)] {
            player.0.set_size(size);
            let buttons = ["Pause", "Retry"].map(|name| player.frames(3).0.get_by_label(name).rect());
            let session = player.session();
            let (viewport, layout) = (session.viewport.unwrap(), session.layout.as_ref().unwrap());
            let area = session.game().settings().view;
            let seen =
                egui::Rect::from_points(&area.corners().map(|at| viewport.screen_from_level(at))).shrink(0.5);
            let hud = [layout.card.rect, layout.tray.as_ref().unwrap().area, buttons[0], buttons[1]];
            assert!(
                viewport.screen.contains_rect(seen) && seen.size().max_elem() > 260.0,
                "{view} {size}: {seen}"
            );
            assert!(hud.iter().all(|part| !part.intersects(seen)), "{view} {size}");
        }
    }
}

#[test]
fn a_play_test_keeps_an_attempt_from_its_first_tap() {
    let storage = Storage::in_memory([("game/levels/a.txt", BLOCKS)]);
    let mut player = TestPlayer::open_playtest(&storage, "game/levels/a.txt");
    player
        .click("Start")
        .tap(800.0, 610.0)
        .click("Retry")
        .tap(400.0, 610.0)
        .wait_for("Too easy")
        .click("Save results");
    let endings: Vec<_> = saved_results(&storage)[0].attempts.iter().map(|attempt| attempt.outcome).collect();
    assert_eq!(endings, [Ending::Abandoned, Ending::Won]);
}
