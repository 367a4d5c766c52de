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
    assert_eq!([&level["won_by_attempt"][0], &level["won_by_attempt"][1]], [0.0, 1.0]);
    let [tested, untested] = [&folder, &project(&[LEVEL])]
        .map(|folder| topple(folder, "solve levels/hut.txt --players 8 --budget 9 --json").json());
    assert_eq!([&tested["people_testers"], &untested["people_testers"]], [1, 0]);
    assert!(tested["people_low"].as_f64() > untested["people_low"].as_f64());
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
        (good.replace("\"playtest\":1", "\"playtest\":4"), "newer format"),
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

fn figures(folder: &tempfile::TempDir) -> (i32, serde_json::Value) {
    let run = topple(folder, "playtests . --json");
    (run.code, run.json())
}

#[test]
fn results_follow_a_level_whose_name_another_has_taken() {
    let (results, edited) = (frozen(), LEVEL.1.replace("80", "81"));
    let other = [("levels/hut.txt", "pig 900 618 0\n"), ("playtests/a.playtest", &*results)];
    let renamed = r#"(id: "one", renamed: [("levels/hut.txt", "levels/hut2.txt")])"#;
    for (game, level, key) in [(GAME.1, LEVEL.1, "attempts"), (renamed, &edited, "older_attempts")] {
        let (code, report) =
            figures(&project(&[&other[..], &[("project.ron", game), ("levels/hut2.txt", level)]].concat()));
        let [new, old] = [0, 1].map(|index| &report["levels"][index]);
        assert!(code == 0 && old[key] == 2 && old["comments"][0]["text"] == "=1+1, really");
        assert!(new["runs"] == serde_json::json!([]) && new["comments"] == serde_json::json!([]));
    }
}

#[test]
fn the_results_of_a_level_that_is_gone_are_shown_apart() {
    let folder = project(&[GAME, ("levels/a.txt", "pig 900 618 0\n"), ("playtests/a.playtest", &frozen())]);
    let unmatched = &figures(&folder).1["unmatched"][0];
    assert!(unmatched["level"] == "hut" && unmatched["attempts"] == 2);
    for flags in ["", "--csv", "--json"] {
        assert!(topple(&folder, &format!("playtests . {flags}")).out.contains("=1+1, really"));
    }
}

#[test]
fn results_stay_with_a_game_that_gets_a_title_and_an_id() {
    let folder = project(&[("one/levels/hut.txt", LEVEL.1), ("one/playtests/a.playtest", &frozen())]);
    std::fs::write(folder.path().join("one/project.ron"), r#"(title: "New")"#).unwrap();
    let attempts = |name: &str| {
        topple(&folder, &format!("playtests {name} --json")).json()["levels"][0]["attempts"].clone()
    };
    assert_eq!(attempts("one"), 2);
    assert_eq!(topple(&folder, "bundle one").code, 0);
    std::fs::rename(folder.path().join("one"), folder.path().join("two")).unwrap();
    assert_eq!(attempts("two"), 2);
}

#[test]
fn a_second_attempt_is_never_taken_for_a_first_try() {
    let whole = frozen();
    let first = whole.lines().nth(1).unwrap();
    for (results, code, warning) in [
        (whole.replace(first, ""), 0, "attempt 1 of `Scripted run` is missing"),
        (whole.replace("\"score\":0", "\"score\":1"), 1, "left out"),
    ] {
        let folder = project(&[LEVEL, GAME, ("playtests/a.playtest", &results)]);
        let run = topple(&folder, "playtests . --json");
        let level = &run.json()["levels"][0];
        assert!(run.code == code && run.err.contains(warning), "{}", run.err);
        assert!(
            level["first_try_win_rate"].is_null() && level["tries_to_win"].is_null() && level["winners"] == 1
        );
    }
}

#[test]
fn a_level_with_an_error_is_not_called_another_version() {
    let broken = format!("{}wood-psot 500 590\n", LEVEL.1);
    let run =
        topple(project(&[(LEVEL.0, &broken), GAME, ("playtests/a.playtest", &frozen())]), "playtests .");
    assert!(run.code == 1 && run.err.contains("hut.txt:3:1: no prefab named"), "{}", run.err);
    assert!(run.out.contains("2 attempts cannot be checked") && !run.out.contains("older"), "{}", run.out);
}

#[test]
fn results_are_read_as_they_come_by_mail() {
    use std::io::Write as _;
    let of = |tester: &str| frozen().replace("a42da4", tester);
    let folder = project(&[
        LEVEL,
        GAME,
        ("playtests/a.playtest.txt", &of("a")),
        ("playtests/b.playtest.json", &of("b")),
        ("playtests/c.PLAYTEST (1)", &of("c")),
        ("playtests/from Ann/attachment", &format!("Hello!\r\n{}Sent from my phone", of("d"))),
        ("playtests/notes.md", "Ask again"),
    ]);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path().join("playtests/e.zip")).unwrap());
    for (name, text) in
        [("in/e.playtest", of("e")), ("__MACOSX/in/._e.playtest", "\0".into()), ("shot.png", "?".into())]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let (code, report) = figures(&folder);
    let skipped: Vec<_> = report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| problem["file"].as_str().unwrap())
        .collect();
    assert!(code == 0 && report["testers"] == 5, "{report}");
    assert!(matches!(skipped[..], [one, other] if one.ends_with("shot.png") && other.ends_with("notes.md")));
    assert!(topple(&folder, "bundle .").out.starts_with("1 level"));
    std::fs::write(folder.path().join("ann.json"), of("f")).unwrap();
    for line in ["convert levels/hut.txt ann.json", "bundle . -o playtests/e.zip"] {
        assert!(topple(&folder, line).err.contains("would be lost"), "{line}");
    }
    std::fs::write(folder.path().join("playtests/e.zip"), "PK\x03\x04").unwrap();
    assert_eq!(figures(&folder).0, 1);
}
