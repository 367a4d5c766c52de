//! Players' stories, told to the whole game through its own input.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable as _;

use super::app::{PlayerApp, Screen};
use super::playthrough::Playthrough;
use super::progress::Best;
use super::*;
use crate::project::{Opening, Project};
use crate::runtime::game::Outcome;
use crate::runtime::geometry::point;
use crate::storage::Storage;

/// The first aim of the keys wins it.
const EASY: &str = "@level stars=(1000,9000,99000)\nbirds 2\npig 1050 560 0 radius=80 body=static health=1\n";

/// A level that is like no other `number`'s.
fn easy(number: u32) -> String {
    format!("{EASY}wood-box {} 100 0 body=static\n", -100 * number as i32)
}

/// Of a game in memory, with its progress in `user`.
fn playthrough(user: &Path, game: &str, levels: &[(&str, u32)]) -> Playthrough {
    let files = levels.iter().map(|(name, number)| (format!("levels/{name}.txt"), easy(*number)));
    let project = Project::in_memory(files.chain([("project.ron".into(), game.into())]));
    Playthrough::new(project.clone(), project.campaign(project.listing().levels), Rc::new(store_in(user)))
}

fn scores(playthrough: &Playthrough) -> Vec<u64> {
    (0..playthrough.count()).map(|index| playthrough.best(index).unwrap_or_default().score).collect()
}

fn saved_results(folder: &Path) -> Vec<crate::playback::playtest::Results> {
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().path()).filter(|path| path.is_file());
    files
        .map(|path| crate::playback::playtest::Results::parse(&std::fs::read(path).unwrap()).unwrap())
        .collect()
}

fn write(root: &Path, files: &[(&str, &str)]) {
    for (path, text) in files {
        std::fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        std::fs::write(root.join(path), text).unwrap();
    }
}

struct TestPlayer(Harness<'static, PlayerApp>);

impl TestPlayer {
    /// `user` is the folder for its progress.
    fn open(path: PathBuf, user: &Path) -> Self {
        Self::open_with(path, user, None)
    }

    fn open_with(path: PathBuf, user: &Path, downloads: Option<launch::Downloads>) -> Self {
        let store = Rc::new(store_in(&user.join("user")));
        let (playthrough, round) = launch::prepare(
            Opening::of(Storage::disk(), Some(&path), None).unwrap(),
            store.clone(),
            downloads,
        )
        .unwrap();
        let builder = Harness::builder().with_size(vec2(640.0, 360.0)).with_step_dt(1.0 / 30.0);
        let mut player = Self(builder.build_eframe(|creation| {
            PlayerApp::new(&creation.egui_ctx, playthrough, round, store, Speaker::default())
        }));
        player.frames(4);
        player
    }

    fn frames(&mut self, count: usize) -> &mut Self {
        self.0.run_steps(count);
        self
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label(text).next().is_some()
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.frames(4)
    }

    fn click(&mut self, name: &str) -> &mut Self {
        let button = self.0.get_by_role_and_label(egui::Role::Button, name);
        assert!(
            button.rect().size().min_elem() >= 48.0 && self.0.ctx.content_rect().contains_rect(button.rect()),
            "{name}"
        );
        button.click();
        self.frames(4)
    }

    fn pointer(&mut self, x: f64, y: f64, pressed: bool) -> &mut Self {
        let pos = self.session().viewport.unwrap().screen_from_level(point(x, y));
        self.0.event(Event::PointerMoved(pos));
        self.0.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.frames(1)
    }

    fn wait_for(&mut self, text: &str) -> &mut Self {
        assert!((0..600).any(|_| self.frames(1).shows(text)), "{text}");
        self.frames(3)
    }

    fn session(&mut self) -> &mut Session {
        let Screen::Level(round) = &mut self.0.state_mut().screen else { panic!("no level is in play") };
        &mut round.session
    }

    fn is_idle(&mut self) -> bool {
        self.frames(30)
            .0
            .output()
            .viewport_output
            .values()
            .all(|output| output.repaint_delay == std::time::Duration::MAX)
    }
}

#[test]
fn a_game_is_played_from_its_title_to_its_ending_with_the_keys_alone() {
    let folder = tempfile::tempdir().unwrap();
    write(
        folder.path(),
        &[
            ("levels/a.txt", EASY),
            ("levels/broken.txt", "nothing 1 2"),
            ("levels/ice-caves/b.txt", EASY),
            ("project.ron", "(title: \"My game\")"),
        ],
    );
    let mut player = TestPlayer::open(folder.path().into(), folder.path());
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
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[("a.txt", "pig 600 -9000 0\n")]);
    let open = || TestPlayer::open(folder.path().join("a.txt"), folder.path());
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
    let folder = tempfile::tempdir().unwrap();
    let (old, new) = (folder.path().join("old"), folder.path().join("new"));
    write(
        &old,
        &[
            ("levels/b.txt", EASY),
            ("levels/c.txt", EASY),
            ("levels/d.txt", EASY),
            ("project.ron", "(id: \"x\", unlock_in_order: true)"),
        ],
    );
    let mut player = TestPlayer::open(old.clone(), folder.path());
    assert!(!player.click("Play").click("Level 2").shows("Pause"));
    player.click("Level 1").pointer(220.0, 520.0, true).pointer(158.0, 556.0, false).wait_for("Well done!");
    std::fs::rename(old, &new).unwrap();
    write(
        &new,
        &[("levels/a.txt", EASY), ("project.ron", "(id: \"x\", title: \"Other\", unlock_in_order: true)")],
    );
    let player = TestPlayer::open(new, folder.path());
    let playthrough = &player.0.state().playthrough;
    assert_eq!(
        [0, 1, 2, 3].map(|index| (playthrough.is_open(index), playthrough.best(index).is_some())),
        [(true, false), (true, true), (true, false), (false, false)]
    );
}

#[test]
fn a_rolling_bird_is_hurried_with_the_same_result_and_scrubbing_is_silent() {
    let folder = tempfile::tempdir().unwrap();
    let text = "@level bounds=(-100,none,9000,820)\nbirds 1\npig 100 300 0 body=static\n";
    write(folder.path(), &[("a.txt", text)]);
    let frames_to_lose = |taps: bool| {
        let mut player = TestPlayer::open(folder.path().join("a.txt"), folder.path());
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
fn an_ability_is_hinted_once_and_the_view_can_be_dragged() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[("a.txt", "birds booster booster\npig 100 300 0 body=static\n")]);
    let mut player = TestPlayer::open(folder.path().join("a.txt"), folder.path());
    assert!(player.key(Key::Space).shows("Tap in flight to speed up"));
    assert!(!player.key(Key::Space).key(Key::R).frames(60).shows("Tap in flight to speed up"));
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
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[("a.txt", include_str!("../../templates/chase.txt"))]);
    let mut player = TestPlayer::open(folder.path().join("a.txt"), folder.path());
    player.key(Key::Space).key(Key::Space).0.key_down(Key::ArrowLeft);
    let session = player.frames(20).session();
    let bug = session.game().bodies().find(|body| body.prefab == "bug").unwrap();
    assert!(bug.position[0] < 560.0 && session.camera.area().centre().x < 635.0, "{bug:?}");
}

#[test]
fn wins_follow_their_levels_through_one_change_after_another() {
    let folder = tempfile::tempdir().unwrap();
    let mut progress = playthrough(folder.path(), "(title: Old)", &[("a", 1), ("b", 2), ("c", 3)]).progress;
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
        assert_eq!(scores(&playthrough(folder.path(), game, levels)), expected, "{story}");
    }
}

#[test]
fn a_pause_is_no_playing_time_and_each_save_has_its_own_name() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[("levels/a.txt", EASY)]);
    let downloads = Some(launch::Downloads(folder.path().into()));
    let mut player = TestPlayer::open_with(folder.path().join("levels/a.txt"), folder.path(), downloads);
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
    let seconds: Vec<_> =
        saved_results(folder.path()).iter().map(|results| results.attempts[0].seconds).collect();
    assert!(seconds.len() == 2 && seconds.iter().all(|seconds| *seconds < 5.0), "{seconds:?}");
}

#[test]
fn stored_progress_is_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let load =
        || playthrough(folder.path(), "(id: game)", &[("a", 1), ("b", 2), ("hockey/blockade", 3)]).progress;
    let win = Best { score: 7, stars: 1 };
    let (mut one, mut other) = (load(), load());
    one.add_win(0, win);
    other.add_win(1, win);
    assert_eq!([load().best(0), load().best(1)], [Some(win); 2]);

    let file = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    for frozen in [
        include_str!("../../tests/data/frozen/1/progress.ron"),
        include_str!("../../tests/data/frozen/3/progress.ron"),
    ] {
        std::fs::write(&file, frozen).unwrap();
        assert!(load().has_learnt("shoot") && load().best(2) == Some(Best { score: 3, stars: 3 }));
    }
    for (text, kept_in) in
        [("(format: 3, worlds: [])", file.clone()), ("(format: 1, lev", file.with_extension("ron.damaged"))]
    {
        std::fs::write(&file, text).unwrap();
        load().add_win(2, win);
        assert_eq!(std::fs::read_to_string(kept_in).unwrap(), text);
    }
    assert_eq!(load().best(2), Some(win));

    std::fs::write(folder.path().join("options.ron"), include_str!("../../tests/data/frozen/1/options.ron"))
        .unwrap();
    let options = Options::load(&store_in(folder.path()));
    assert_eq!((options.sound, options.music, options.is_muted, options.has_shake), (2, 5, true, false));
}

#[test]
fn a_play_test_keeps_every_attempt_over_two_sittings_and_only_with_its_flag() {
    use crate::playback::playtest::{Ending, Vote};
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[("levels/a.txt", EASY)]);
    let level = folder.path().join("levels/a.txt");
    let open =
        || TestPlayer::open_with(level.clone(), folder.path(), Some(launch::Downloads(folder.path().into())));
    TestPlayer::open(level.clone(), folder.path()).key(Key::ArrowUp).key(Key::Space).wait_for("Well done!");
    assert!(
        folder.path().join("user").read_dir().unwrap().all(|file| !file
            .unwrap()
            .file_name()
            .to_string_lossy()
            .contains("playtest"))
    );

    let mut player = open();
    // A restart before any shot is no attempt, and the keys that bend time do nothing.
    player.click("Start").key(Key::R).key(Key::ArrowUp).key(Key::Space).key(Key::F7);
    assert!(!player.session().is_paused);
    player.key(Key::R).key(Key::ArrowDown).key(Key::Space).wait_for("Too easy").click("Too easy");
    let mut player = open();
    player.click("Start").key(Key::ArrowUp).key(Key::Space).key(Key::Escape).click("Save results");
    let results = saved_results(folder.path()).remove(0);
    let endings: Vec<_> = results.attempts.iter().map(|attempt| attempt.outcome).collect();
    assert_eq!(endings, [Ending::Abandoned, Ending::Won, Ending::Abandoned]);
    assert_eq!(results.tester.opinions[0].vote, Some(Vote::TooEasy));
}

#[test]
fn a_finger_picks_the_bird_up_from_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[("a.txt", &format!("@level view=(0,-720,2560,1440)\n{EASY}"))]);
    let mut player = TestPlayer::open(folder.path().join("a.txt"), folder.path());
    player.key(Key::L).frames(60).pointer(340.0, 520.0, true).pointer(270.0, 560.0, false).frames(2);
    assert_eq!(player.session().timeline.run_log().shots()[0].angle.round(), 30.0);
}

#[test]
fn a_frozen_play_test_in_progress_is_saved_whole() {
    assert_saved_whole(r#"(id: "one")"#);
    assert_saved_whole(r#"(id: "new", former_ids: ["one"])"#);
}

fn assert_saved_whole(game: &str) {
    use crate::playback::playtest::Results;
    let (folder, frozen) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/frozen/2"));
    write(folder.path(), &[("game/project.ron", game), ("game/levels/hut.txt", EASY)]);
    for file in frozen.join("user").read_dir().unwrap().map(|file| file.unwrap()) {
        write(
            &folder.path().join("user"),
            &[(&file.file_name().to_string_lossy(), &std::fs::read_to_string(file.path()).unwrap())],
        );
    }
    TestPlayer::open_with(
        folder.path().join("game"),
        folder.path(),
        Some(launch::Downloads(folder.path().into())),
    )
    .click("Start")
    .click("Save results");
    let then = Results::parse(&std::fs::read(frozen.join("hut.playtest")).unwrap()).unwrap();
    let now = saved_results(folder.path()).remove(0);
    assert_eq!(
        (now.attempts, now.tester.opinions, now.tester.name),
        (then.attempts, then.tester.opinions, then.tester.name)
    );
}

fn store_in(folder: &Path) -> FolderStore {
    FolderStore { storage: Storage::disk().clone(), folder: folder.into() }
}
