//! Players' stories, told to the whole game through its own input.

use std::path::Path;
use std::rc::Rc;

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable as _;

use super::app::{PlayerApp, Screen};
use super::playthrough::Playthrough;
use super::progress::Best;
use super::*;
use crate::playback::playtest::{Ending, Results, Vote};
use crate::project::{Opening, Project};
use crate::runtime::game::Outcome;
use crate::runtime::geometry::point;
use crate::storage::Storage;

/// The first aim of the keys wins it.
pub(super) const EASY: &str =
    "@level stars=(1000,9000,99000)\nbirds 2\npig 1050 560 0 radius=80 body=static health=1\n";

/// A level that is like no other `number`'s.
fn easy(number: u32) -> String {
    format!("{EASY}wood-box {} 100 0 body=static\n", -100 * number as i32)
}

/// Of a game in a storage of its own, with its progress in `user`.
fn playthrough(user: &Storage, game: &str, levels: &[(&str, u32)]) -> Playthrough {
    let files = levels.iter().map(|(name, number)| (format!("levels/{name}.txt"), easy(*number)));
    let project = Project::in_memory(files.chain([("project.ron".into(), game.into())]));
    Playthrough::new(project.clone(), project.campaign(project.listing().levels), Rc::new(store_in(user)))
}

fn scores(playthrough: &Playthrough) -> Vec<u64> {
    (0..playthrough.count()).map(|index| playthrough.best(index).unwrap_or_default().score).collect()
}

fn store_in(storage: &Storage) -> FolderStore {
    FolderStore { storage: storage.clone(), folder: "user".into() }
}

pub(super) fn saved_results(storage: &Storage) -> Vec<Results> {
    let files = storage.list(Path::new("")).unwrap().into_iter().filter(|path| storage.is_file(path));
    files.map(|path| Results::parse(&storage.read_limited(&path).unwrap()).unwrap()).collect()
}

fn write(storage: &Storage, path: impl AsRef<Path>, text: &str) {
    storage.write_with_folders(path.as_ref(), text.as_bytes()).unwrap();
}

pub(super) struct TestPlayer(pub Harness<'static, PlayerApp>);

impl TestPlayer {
    pub fn with(level: &str) -> Self {
        Self::open(&Storage::in_memory([("game/a.txt", level)]), "game/a.txt")
    }

    pub fn open(storage: &Storage, path: &str) -> Self {
        Self::open_with(storage, path, None)
    }

    pub fn open_playtest(storage: &Storage, path: &str) -> Self {
        Self::open_with(
            storage,
            path,
            Some(launch::Downloads { storage: storage.clone(), folder: "".into() }),
        )
    }

    fn open_with(storage: &Storage, path: &str, downloads: Option<launch::Downloads>) -> Self {
        let store = Rc::new(store_in(storage));
        let opening = Opening::of(storage, Some(Path::new(path)), None).unwrap();
        let (playthrough, round) = launch::prepare(opening, store.clone(), downloads).unwrap();
        let builder = Harness::builder().with_size(vec2(640.0, 360.0)).with_step_dt(1.0 / 30.0);
        let mut player = Self(builder.build_eframe(|creation| {
            PlayerApp::new(&creation.egui_ctx, playthrough, round, store, Speaker::default())
        }));
        player.frames(4);
        player
    }

    pub fn frames(&mut self, count: usize) -> &mut Self {
        self.0.run_steps(count);
        self
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label(text).next().is_some()
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.frames(4)
    }

    pub fn click(&mut self, name: &str) -> &mut Self {
        let button = self.0.get_by_role_and_label(egui::Role::Button, name);
        let rect = button.rect();
        assert!(rect.size().min_elem() >= 48.0 && self.0.ctx.content_rect().contains_rect(rect), "{name}");
        button.click();
        self.frames(4)
    }

    pub fn pointer(&mut self, x: f64, y: f64, pressed: bool) -> &mut Self {
        let pos = self.session().viewport.unwrap().screen_from_level(point(x, y));
        self.0.event(Event::PointerMoved(pos));
        let button = PointerButton::Primary;
        self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        self.frames(1)
    }

    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        assert!((0..600).any(|_| self.frames(1).shows(text)), "{text}");
        self.frames(3)
    }

    pub fn session(&mut self) -> &mut Session {
        let Screen::Level(round) = &mut self.0.state_mut().screen else { panic!("no level is in play") };
        &mut round.session
    }

    pub fn is_idle(&mut self) -> bool {
        let viewports = &self.frames(30).0.output().viewport_output;
        viewports.values().all(|output| output.repaint_delay == std::time::Duration::MAX)
    }
}

#[test]
fn a_game_is_played_from_its_title_to_its_ending_with_the_keys_alone() {
    let storage = Storage::in_memory([
        ("game/levels/a.txt", EASY),
        ("game/levels/broken.txt", "nothing 1 2"),
        ("game/levels/ice-caves/b.txt", EASY),
        ("game/project.ron", "(title: \"My game\")"),
    ]);
    let mut player = TestPlayer::open(&storage, "game");
    assert!(player.shows("My game") && player.is_idle());
    assert!(player.key(Key::Enter).shows("Closed") && player.is_idle());
    assert!(player.key(Key::Enter).shows("Drag the bird back and let go"));
    player.key(Key::Space).wait_for("2 of 3 stars");
    assert!(player.shows("15,000") && player.frames(60).is_idle());
    assert!(!player.key(Key::Enter).shows("Drag the bird back and let go"));
    assert!(player.key(Key::Space).wait_for("Well done!").key(Key::Enter).shows("4 of 6"));
    assert!(player.key(Key::Enter).shows("15,000") && player.click("Next page").shows("Ice caves"));
}

#[test]
fn escape_pauses_and_the_settings_are_remembered() {
    let storage = Storage::in_memory([("game/a.txt", "pig 600 -9000 0\n")]);
    let open = || TestPlayer::open(&storage, "game/a.txt");
    let mut player = open();
    let step = player.key(Key::Escape).session().game().steps();
    assert!(["Resume", "Retry", "Levels", "Quit"].iter().all(|name| player.shows(name)));
    player.click("Settings").click("Music down").click("Shake and flashes").key(Key::M).key(Key::Escape);
    assert_eq!(player.session().game().steps(), step);
    assert!(player.click("Resume").session().game().steps() > step && player.click("Pause").shows("Paused"));
    let options = open().0.state().options;
    assert_eq!((options.music, options.has_shake, options.gains()), (2, false, [0.0; 2]));
}

#[test]
fn progress_unlocks_levels_and_survives_a_move_and_a_new_order() {
    let storage = Storage::in_memory(["b", "c", "d"].map(|name| (format!("old/levels/{name}.txt"), EASY)));
    write(&storage, "old/project.ron", "(id: \"x\", unlock_in_order: true)");
    let mut player = TestPlayer::open(&storage, "old");
    assert!(!player.click("Play").click("Level 2").shows("Pause"));
    player.click("Level 1").pointer(220.0, 520.0, true).pointer(158.0, 556.0, false).wait_for("Well done!");
    for name in ["a", "b", "c", "d"] {
        write(&storage, format!("new/levels/{name}.txt"), EASY);
    }
    write(&storage, "new/project.ron", "(id: \"x\", title: \"Other\", unlock_in_order: true)");
    let player = TestPlayer::open(&storage, "new");
    let playthrough = &player.0.state().playthrough;
    assert_eq!(
        [0, 1, 2, 3].map(|index| (playthrough.is_open(index), playthrough.best(index).is_some())),
        [(true, false), (true, true), (true, false), (false, false)]
    );
}

#[test]
fn a_rolling_bird_is_hurried_with_the_same_result_and_scrubbing_is_silent() {
    let text = "@level bounds=(-100,none,9000,820)\nbirds 1\npig 100 300 0 body=static\n";
    let frames_to_lose = |taps: bool| {
        let mut player = TestPlayer::with(text);
        player.frames(60).key(Key::Space);
        if taps {
            player.key(Key::Space);
        }
        let frames = (0..600).find(|_| player.frames(1).session().game().outcome() == Outcome::Lost).unwrap();
        let session = player.session();
        let (mut plain, end) = (crate::testing::game(text), session.game().steps());
        session.timeline.to_replay(&crate::testing::level(text)).script().run(&mut plain, None, |_| {});
        assert_eq!(plain.state_hash(), session.game().state_hash());
        session.go_to(0);
        for _ in 0..end {
            session.run(PlayerCommand::StepOn);
        }
        assert_eq!(session.sounds, []);
        frames
    };
    // The turn lasts 210 frames of this test.
    let (untouched, tapped) = (frames_to_lose(false), frames_to_lose(true));
    assert!(untouched < 150 && tapped < 45, "{untouched} {tapped}");
}

#[test]
fn an_ability_is_hinted_until_it_is_used_and_the_view_can_be_dragged() {
    let mut player = TestPlayer::with("birds booster booster\npig 100 300 0 body=static\n");
    assert!(player.key(Key::Space).shows("Click in flight to speed up"));
    assert!(player.key(Key::R).key(Key::Space).shows("Click in flight to speed up"));
    assert!(!player.key(Key::Space).key(Key::R).frames(60).shows("Click in flight to speed up"));
    let from =
        player.pointer(800.0, 300.0, true).session().viewport.unwrap().screen_from_level(point(800.0, 300.0));
    for by in [50.0, 100.0] {
        player.0.event(Event::PointerMoved(from - vec2(by, 0.0)));
        player.frames(1);
    }
    assert!((player.session().camera.area().centre().x - 840.0).abs() < 1.0);
}

#[test]
fn the_arrow_keys_lead_a_bug() {
    let mut player = TestPlayer::with(include_str!("../../templates/chase.txt"));
    player.key(Key::Space).key(Key::Space).0.key_down(Key::ArrowLeft);
    let session = player.frames(20).session();
    let bug = session.game().bodies().find(|body| body.prefab == "bug").unwrap();
    assert!(bug.position[0] < 560.0 && session.camera.area().centre().x < 635.0, "{bug:?}");
}

#[test]
fn wins_follow_their_levels_through_one_change_after_another() {
    let user = Storage::in_memory([("", ""); 0]);
    let mut progress = playthrough(&user, "(title: Old)", &[("a", 1), ("b", 2), ("c", 3)]).progress;
    progress.add_win(0, Best { score: 10, stars: 1 });
    progress.add_win(1, Best { score: 20, stars: 1 });
    let game = "(id: x, former_ids: [Old])";
    let renamed = r#"(id: x, renamed: [("levels/c.txt", "levels/z.txt")])"#;
    for (story, game, levels, expected) in [
        ("it gets an id", game, &[("a", 1), ("b", 2), ("c", 3)][..], &[10, 20, 0][..]),
        ("a new first level", game, &[("a", 4), ("b", 1), ("c", 2), ("d", 3)], &[0, 10, 20, 0]),
        ("all are edited", game, &[("a", 5), ("b", 6), ("c", 7), ("d", 8)], &[0, 10, 20, 0]),
        (
            "one is renamed in the editor and edited",
            renamed,
            &[("a", 5), ("b", 6), ("c", 9), ("z", 10)],
            &[0, 10, 0, 20],
        ),
        ("one takes the name of another that is deleted", renamed, &[("b", 5), ("z", 10)], &[0, 20]),
        ("it is opened again", renamed, &[("b", 5), ("z", 10)], &[0, 20]),
        ("the deleted one is back", renamed, &[("b", 5), ("y", 6), ("z", 10)], &[0, 10, 20]),
        ("one is copied", renamed, &[("x", 6), ("y", 6)], &[0, 10]),
        ("the original is edited", renamed, &[("x", 6), ("y", 11)], &[0, 10]),
    ] {
        assert_eq!(scores(&playthrough(&user, game, levels)), expected, "{story}");
    }
}

#[test]
fn a_pause_is_no_playing_time_and_each_save_has_its_own_name() {
    let storage = Storage::in_memory([("game/levels/a.txt", EASY)]);
    let mut player = TestPlayer::open_playtest(&storage, "game/levels/a.txt");
    player.click("Start").key(Key::ArrowUp).key(Key::Space).key(Key::Escape).click("Save results");
    // A paused game draws no frame until the key that resumes it.
    let later = player.0.ctx.time() + 20.0;
    let input = player.0.input_mut();
    input.time = Some(later);
    input.events.push(Event::Key {
        key: Key::Escape,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    assert!(!player.frames(4).session().is_paused && player.0.ctx.time() >= later);
    player.key(Key::Escape).click("Save results");
    let seconds: Vec<_> = saved_results(&storage).iter().map(|results| results.attempts[0].seconds).collect();
    assert!(seconds.len() == 2 && seconds.iter().all(|seconds| *seconds < 5.0), "{seconds:?}");
}

#[test]
fn stored_progress_is_never_lost() {
    let user = Storage::in_memory([("", ""); 0]);
    let load = || playthrough(&user, "(id: game)", &[("a", 1), ("b", 2), ("hockey/blockade", 3)]).progress;
    let win = Best { score: 7, stars: 1 };
    let (mut one, mut other) = (load(), load());
    one.add_win(0, win);
    other.add_win(1, win);
    assert_eq!([load().best(0), load().best(1)], [Some(win); 2]);

    let file = user.list(Path::new("user")).unwrap().remove(0);
    for frozen in [
        include_str!("../../tests/data/frozen/1/progress.ron"),
        include_str!("../../tests/data/frozen/3/progress.ron"),
    ] {
        write(&user, &file, frozen);
        assert!(load().has_learnt("shoot") && load().best(2) == Some(Best { score: 3, stars: 3 }));
    }
    for (text, kept_in) in
        [("(format: 3, worlds: [])", file.clone()), ("(format: 1, lev", file.with_extension("ron.damaged"))]
    {
        write(&user, &file, text);
        load().add_win(2, win);
        assert_eq!(user.read_limited(&kept_in).unwrap(), text.as_bytes());
    }
    assert_eq!(load().best(2), Some(win));

    write(&user, "user/options.ron", include_str!("../../tests/data/frozen/1/options.ron"));
    let options = Options::load(&store_in(&user));
    assert_eq!((options.sound, options.music, options.is_muted, options.has_shake), (2, 5, true, false));
}

#[test]
fn a_play_test_keeps_every_attempt_over_two_sittings_and_only_with_its_flag() {
    let level = "game/levels/a.txt";
    let storage = Storage::in_memory([(level, EASY)]);
    let open = || TestPlayer::open_playtest(&storage, level);
    TestPlayer::open(&storage, level).key(Key::ArrowUp).key(Key::Space).wait_for("Well done!");
    let stored = storage.list(Path::new("user")).unwrap();
    assert!(stored.iter().all(|file| !file.to_string_lossy().contains("playtest")));

    let mut player = open();
    // A restart before any shot is no attempt, and the keys that bend time do nothing.
    player.click("Start").key(Key::R).key(Key::ArrowUp).key(Key::Space).key(Key::F7);
    assert!(!player.session().is_paused);
    player.key(Key::R).key(Key::ArrowDown).key(Key::Space).wait_for("Too easy").click("Too easy");
    let mut player = open();
    player.click("Start").key(Key::ArrowUp).key(Key::Space).key(Key::Escape).click("Save results");
    let results = saved_results(&storage).remove(0);
    let endings: Vec<_> = results.attempts.iter().map(|attempt| attempt.outcome).collect();
    assert_eq!(endings, [Ending::Abandoned, Ending::Won, Ending::Abandoned]);
    assert_eq!(results.tester.opinions[0].vote, Some(Vote::TooEasy));
}

#[test]
fn a_finger_picks_the_bird_up_from_beside_it() {
    let mut player = TestPlayer::with(&format!("@level view=(0,-720,2560,1440)\n{EASY}"));
    player.key(Key::L).frames(60).pointer(320.0, 520.0, true).pointer(250.0, 560.0, false).frames(2);
    assert_eq!(player.session().timeline.run_log().moves()[0].shot().unwrap().angle.round(), 30.0);
}

#[test]
fn a_frozen_play_test_in_progress_is_saved_whole() {
    assert_saved_whole(r#"(id: "one")"#);
    assert_saved_whole(r#"(id: "new", former_ids: ["one"])"#);
}

fn assert_saved_whole(game: &str) {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/frozen/2");
    let storage = Storage::in_memory([("game/project.ron", game), ("game/levels/hut.txt", EASY)]);
    for file in Storage::disk().list(&frozen.join("user")).unwrap() {
        write(&storage, file.strip_prefix(&frozen).unwrap(), &std::fs::read_to_string(&file).unwrap());
    }
    TestPlayer::open_playtest(&storage, "game").click("Start").click("Save results");
    let then = Results::parse(&std::fs::read(frozen.join("hut.playtest")).unwrap()).unwrap();
    let now = saved_results(&storage).remove(0);
    assert_eq!(
        (now.attempts, now.tester.opinions, now.tester.name),
        (then.attempts, then.tester.opinions, then.tester.name)
    );
}
