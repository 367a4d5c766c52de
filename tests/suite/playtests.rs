//! `bundle` and `playtests`.

use super::{project, repository, topple};

const LEVEL: (&str, &str) = ("levels/hut.txt", "birds 1\npig 1050 560 0 radius=80 body=static health=1\n");
const GAME: (&str, &str) = ("project.ron", r#"(id: "one")"#);

/// A script made it in a browser.
fn frozen() -> String {
    std::fs::read_to_string(repository("tests/data/frozen/2/hut.playtest")).unwrap()
}

#[test]
fn the_frozen_results_are_checked_once_and_their_text_stays_text() {
    let hostile = frozen().replace("Scripted run", "=cmd\\u001b[2J");
    let folder = project(&[LEVEL, GAME, ("playtests/a.playtest", &hostile)]);
    let level = &topple(&folder, "playtests . playtests/a.playtest --json").json()["levels"][0];
    assert_eq!([&level["attempts"], &level["winners"], &level["too_hard"], &level["left_out"]], [2, 1, 1, 0]);
    assert!(folder.path().join("playtests/.cache/.gitignore").is_file());
    let [text, table] = ["playtests .", "playtests . --csv"].map(|command| topple(&folder, command).out);
    assert!(text.contains("0% of 1 tester won at the first try") && !text.contains('\u{1b}'), "{text}");
    assert!(
        table.lines().nth(1).unwrap().starts_with("hut,1,2,0.0,") && table.contains(",\"'=cmd"),
        "{table}"
    );
    assert!(topple(&folder, "render levels/hut.txt -o playtests/a.playtest").err.contains("would be lost"));
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_the_others_load() {
    let good = frozen();
    for (bad, cause) in [
        (good[..good.len() / 2].to_owned(), "cut short"),
        (String::new(), "empty"),
        (LEVEL.1.into(), "not the results"),
        (good.replace("\"lost\"", "\"drawn\""), ":2:"),
        (good.replace("\"playtest\":1", "\"playtest\":2"), "newer format"),
        (good.replace("\"game\":\"one\"", "\"game\":\"two\""), "another game"),
        (good.replace("\"steps\":", "\"steps\":9999"), "limit of 432,000 steps"),
        (good.replace("Scripted run", &"x".repeat(81)), "limit of 80 characters"),
        (" ".repeat(33 << 20), "limit of 32 MiB"),
        (
            good.replace("\"id\":\"", "\"id\":\"x")
                .replace("\"lost\"", "\"won\"")
                .replace("\"score\":5", "\"score\":6"),
            "replays as lost",
        ),
    ] {
        let folder = project(&[
            LEVEL,
            GAME,
            ("bad.playtest", &bad),
            ("good.playtest", &format!("\u{FEFF}{}", good.replace('\n', "\r\n"))),
        ]);
        let run = topple(&folder, "playtests . bad.playtest good.playtest --json");
        assert!(
            run.code == 1 && run.err.starts_with("bad.playtest") && run.err.contains(cause),
            "{cause}: {}",
            run.err
        );
        assert_eq!(run.json()["levels"][0]["attempts"], 2);
    }
}

#[test]
fn a_fitted_skill_is_used_and_said() {
    let stored = std::fs::read_to_string(repository("tests/data/frozen/2/fitted.ron")).unwrap();
    let level = ("levels/a.txt", "birds 1\npig 1100 618 0 radius=8\n");
    let [usual, fitted] = [project(&[level]), project(&[level, ("project.ron", &stored)])];
    let [before, after] =
        [&usual, &fitted].map(|folder| topple(folder, "solve levels/a.txt --players 40 --json").json());
    assert!(before["fitted_skill"].is_null() && after["fitted_skill"] == 0.25);
    assert!(after["difficulty"].as_f64() > before["difficulty"].as_f64());
    assert!(topple(&fitted, "solve levels/a.txt --players 4").out.contains("for players fitted"));
}

#[test]
fn a_level_with_errors_stops_a_bundle_and_a_good_one_bundles_alone() {
    let folder = project(&[LEVEL, ("levels/broken.txt", "nothing 1 2\n")]);
    for path in [".", "levels/broken.txt"] {
        let run = topple(&folder, &format!("bundle {path} -o game.html"));
        assert!(
            run.code == 1 && run.err.contains("broken.txt:1") && !folder.path().join("game.html").exists()
        );
    }
    for _ in 0..2 {
        assert!(topple(&folder, "bundle levels/hut.txt -o game.html").out.starts_with("1 level bundled"));
    }
    assert_eq!(topple(&folder, "bundle levels/hut.txt -o levels/hut.txt").code, 2);
}
