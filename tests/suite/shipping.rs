//! What `export` and `bundle` take, and what they leave behind.

use std::io::Read as _;

use base64::Engine as _;

use super::*;

const LEVEL: &str = "birds 2\npig 900 618 0\n";
const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#;

/// The game's files in a page: its index as a line of JSON, and then the rest.
pub fn unpacked(page: impl AsRef<Path>) -> (Value, String) {
    let page = std::fs::read_to_string(page).unwrap();
    let parts = page.split("receive(\"game\", \"").skip(1).map(|part| part.split('"').next().unwrap());
    let packed: Vec<u8> =
        parts.flat_map(|part| base64::prelude::BASE64_STANDARD.decode(part).unwrap()).collect();
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&*packed).read_to_end(&mut bytes).unwrap();
    let text = String::from_utf8_lossy(&bytes).into_owned();
    (serde_json::from_str(text.lines().next().unwrap()).unwrap(), text)
}

fn column(list: &Value, key: &str) -> String {
    let stem =
        |item: &Value| Path::new(item[key].as_str().unwrap()).file_stem().unwrap().display().to_string();
    list.as_array().unwrap().iter().map(stem).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_page_holds_only_what_play_needs() {
    let level = "# SECRET\n@level title=SECRET note=SECRET hint=SECRET\n@level title=Hut\n@layer secret\n@secret 1\n\
        birds 2 # SECRET\nown 900 618 0 id=secret layer=secret group=secret todo=SECRET # SECRET\n\
        wood-box 500 300 0 id=held sprite=own.svg\n@joint weld held world why=SECRET\n@solution 29.3:0.79\n";
    let prefabs = r#"// SECRET
        (prefabs: { "secret-boss": (extends: "big-pig"), "own": (extends: "pig", health: 7, category: "SECRET") },
         materials: { "secret-alloy": (density: 3) }, fields: { "hint": (on: "level", help: "SECRET") })"#;
    let picture = SQUARE.replace("/>", "><metadata>SECRET</metadata><!-- SECRET --></svg>");
    let folder = project(&[
        ("secret/levels/a.txt", level),
        ("secret/prefabs/secret.ron", prefabs),
        ("secret/assets/own.svg", &picture),
        (
            "secret/project.ron",
            r#"(title: "Game", renamed: [("levels/secret.txt", "levels/a.txt")]) // SECRET"#,
        ),
    ]);
    assert_eq!(topple(&folder, "bundle secret -o game.html").code, 0);
    let (_, files) = unpacked(folder.path().join("game.html"));
    assert!(!files.to_lowercase().contains("secret") && !files.contains("@solution"));
    assert!(files.contains("title=Hut") && files.contains("id=held") && files.contains("health: 7"));
}

#[test]
fn every_command_has_the_same_levels_in_the_same_order() {
    let game = r#"(id: "x", order: ["night1", "day2", "bonus/extra.txt", "day1", "night2", "cafe\u{301}"],
        worlds: [(title: "Night", levels: ["night1", "night2"]), (title: "More", levels: ["more"])])"#;
    let names = [
        "levels/day1",
        "levels/day2",
        "levels/night1",
        "levels/night2",
        "levels/caf\u{e9}",
        "bonus/extra",
        "more/m",
    ];
    let paths: Vec<_> =
        names.iter().chain(&["bonus/draft", "drafts/d", "todo"]).map(|name| format!("{name}.txt")).collect();
    let files: Vec<_> = paths.iter().map(|path| (&**path, LEVEL)).collect();
    let folder = project(&[&files[..], &[("project.ron", game), ("playtests/notes.txt", "Hello")]].concat());
    let expected = "night1 night2 day2 day1 caf\u{e9} extra m";
    for path in [".", "levels"] {
        let check = topple(&folder, &format!("check {path} --json --strict"));
        assert_eq!((check.code, &*column(&check.json()["files"], "path")), (0, expected));
    }
    assert_eq!(column(&topple(&folder, "playtests . --json").json()["levels"], "level"), expected);
    for line in ["export . out", "bundle . -o game.html"] {
        let run = topple(&folder, line);
        let named = ["draft.txt", "d.txt", "todo.txt"]
            .map(|name| run.err.contains(&format!("/{name}: warning: left out")));
        assert_eq!((run.code, named, run.err.lines().count()), (0, [true; 3], 3), "{}", run.err);
    }
    let index: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("out/project.json")).unwrap()).unwrap();
    assert_eq!(column(&index["levels"], "name"), expected);
    assert_eq!(column(&unpacked(folder.path().join("game.html")).0["levels"], "path"), expected);
    let levels =
        topple::Project::open(&folder).unwrap().levels().map(|level| level.unwrap().name).collect::<Vec<_>>();
    assert_eq!(levels.join(" "), expected.replace("extra m", "bonus/extra more/m"));
    assert_eq!(column(&topple(&folder, "check drafts --json").json()["files"], "path"), "d");
}

#[test]
fn a_plain_folder_is_read_whole() {
    let folder = project(&[("a.txt", LEVEL), ("x/y/z/b.txt", LEVEL), ("playtests/c.playtest.txt", "{}")]);
    assert_eq!(column(&topple(&folder, "check . --json").json()["files"], "path"), "a b");
    assert_eq!(column(&topple(&folder, "playtests . --json").json()["levels"], "level"), "a b");
    assert!(topple(&folder, "bundle .").out.starts_with("2 levels"));
}

#[test]
fn a_lone_level_tells_nothing_of_its_folder_and_makes_no_project_of_it() {
    let titled = format!("@level title=\"The hut\"\n{LEVEL}");
    let folder =
        project(&[("alice/hut.txt", &titled), ("alice/barn.txt", LEVEL), ("bob/alice/barn.txt", LEVEL)]);
    let ids = [("alice/hut", "The hut"), ("alice/barn", "barn"), ("bob/alice/barn", "barn")].map(
        |(level, title)| {
            assert_eq!(topple(&folder, &format!("bundle {level}.txt -o game.html")).code, 0);
            let (index, files) = unpacked(folder.path().join("game.html"));
            assert!(index["title"] == title && !files.to_lowercase().contains("alice"));
            index["id"]["current"].clone()
        },
    );
    assert!(ids[0] == ids[1] && ids[1] != ids[2]);
    assert!(!folder.path().join("alice/project.ron").exists());
}

#[test]
fn bundling_stores_an_id_once_and_only_if_it_succeeds() {
    let folder = project(&[("a/game/levels/a.txt", LEVEL), ("b/game/levels/a.txt", LEVEL)]);
    let before = snapshot(&folder);
    assert!(topple(&folder, "bundle a/game -o nowhere/game.html").code == 2 && snapshot(&folder) == before);
    let runs = ["a/game", "a/game/levels/a.txt", "b/game"].map(|path| {
        let said = topple(&folder, &format!("bundle {path} -o game.html")).err.contains("had no id");
        (said, unpacked(folder.path().join("game.html")).0["id"]["current"].clone())
    });
    assert_eq!(runs.each_ref().map(|(said, _)| *said), [true, false, true]);
    assert!(runs[0].1 == runs[1].1 && runs[0].1 != runs[2].1);
}

#[test]
fn an_export_replaces_only_an_earlier_export() {
    let level = "pig 600 618 0 sprite=crate.svg\n";
    for own in ["project.json", "assets/crate.svg", "levels/a.json", "thumbnails/a.png"] {
        let theirs = format!("out/{own}");
        let folder = project(&[
            ("p/levels/a.txt", level),
            ("p/assets/crate.svg", SQUARE),
            (&theirs, r#"{"levels": []}"#),
        ]);
        let before = snapshot(&folder);
        let run = topple(&folder, "export p out");
        assert!(run.code == 2 && run.err.contains(own) && snapshot(&folder) == before, "{}", run.err);
        assert_eq!(["export p out --force", "export p out"].map(|line| topple(&folder, line).code), [0, 0]);
    }

    let folder = project(&[("p/levels/a.txt", LEVEL), ("p/assets/crate.svg", SQUARE)]);
    let rename = |from: &str, to: &str| {
        let [from, to] = [from, to].map(|name| folder.path().join(format!("p/levels/{name}.txt")));
        std::fs::rename(from, to).unwrap();
        topple(&folder, "export p out").code
    };
    assert_eq!([rename("a", "a"), rename("a", "b"), rename("b", "c"), rename("c", "a")], [0; 4]);
    assert!(
        topple(&folder, "export p out").err.contains("b.json: warning: an earlier export wrote this level")
    );
    std::fs::write(folder.path().join("out/assets/crate.svg"), "the game's own").unwrap();
    std::fs::write(folder.path().join("p/levels/a.txt"), level).unwrap();
    assert_eq!(rename("a", "a"), 2);
}

#[test]
fn a_page_knows_each_level_by_the_version_that_it_has_in_its_project() {
    let votes = ["", " note=why"].map(|unknown| {
        let level = format!("pig 600 300 0 id=a\n@joint rope a world length=200{unknown}\n");
        let folder = project(&[("levels/a.txt", &level), ("project.ron", r#"(id: "one")"#)]);
        assert_eq!(topple(&folder, "bundle .").code, 0);
        let version = unpacked(folder.path().join("game.html")).0["levels"][0]["version"].clone();
        let opinion = serde_json::json!({ "level": "a", "version": version, "vote": "right" });
        let results = serde_json::json!({ "playtest": 2, "game": "one", "tester": "t", "opinions": [opinion], "attempts": [] });
        std::fs::write(folder.path().join("t.playtest"), results.to_string()).unwrap();
        topple(&folder, "playtests . t.playtest --json").json()["levels"][0]["right"].clone()
    });
    assert_eq!(votes, [1, 1]);
}
