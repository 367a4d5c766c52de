//! Every command finds the same project for a level, and skips nothing of it in silence.

use super::*;

const LEVEL: &str = "pig 600 618 0\n";
const TOUGH: &str = r#"(prefabs: { "pig": (radius: 22, role: pig, health: 99) })"#;
const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#;

fn health(folder: impl AsRef<Path>, level: &str) -> f64 {
    let run = topple(&folder, &format!("sim {level} --steps 1 --json"));
    let project = topple::Project::around(&folder.as_ref().join(level));
    let game =
        topple::Game::new(&topple::Level::parse(LEVEL.as_bytes()).unwrap(), project.catalog()).unwrap();
    let health = game.bodies().next().unwrap().health;
    assert_eq!(run.json()["bodies"][0]["health"].as_f64(), health);
    health.unwrap()
}

fn exported(folder: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&std::fs::read(folder.as_ref().join("out/project.json")).unwrap()).unwrap()
}

fn order(folder: impl AsRef<Path>) -> String {
    let files = topple(folder, "check . --json").json()["files"].as_array().unwrap().clone();
    files
        .iter()
        .map(|file| Path::new(file["path"].as_str().unwrap()).file_stem().unwrap().to_str().unwrap())
        .collect()
}

#[test]
fn a_folder_with_only_assets_belongs_to_the_outer_project() {
    let level = "pig 600 618 0 sprite=own.svg\n";
    let folder = project(&[
        ("prefabs/own.ron", TOUGH),
        ("levels/w/a.txt", level),
        ("levels/w/assets/own.svg", SQUARE),
        ("levels/w/prefabs/.keep", ""),
    ]);
    assert_eq!(health(&folder, "levels/w/a.txt"), 99.0);
    assert_eq!([topple(&folder, "check . --strict").code, topple(&folder, "export . out").code], [0, 0]);
    assert_eq!(exported(&folder)["sprites"]["own.svg"]["file"], "assets/own.svg");

    std::fs::rename(folder.path().join("out/assets"), folder.path().join("assets")).unwrap();
    let run = topple(&folder, "check . --strict");
    assert!(run.code == 1 && run.out.matches("own.svg").count() == 3, "{}", run.out);
}

#[test]
fn a_nested_project_is_checked_and_not_exported() {
    for marker in [("in/project.ron", ""), ("in/prefabs/own.ron", "()"), ("in/levels/c.txt", LEVEL)] {
        let folder = project(&[
            ("prefabs/own.ron", TOUGH),
            ("levels/a.txt", LEVEL),
            ("in/b.txt", LEVEL),
            ("node_modules/x/n.txt", "?"),
            marker,
        ]);
        assert_eq!([health(&folder, "levels/a.txt"), health(&folder, "in/b.txt")], [99.0, 3.0]);
        let run = topple(&folder, "export . out");
        assert!(run.out == "1 level exported\n" && run.err.contains("in: warning: left out"), "{}", run.err);
        // Beside a `levels/`, a file is a draft.
        assert_eq!(order(&folder), if marker.1 == LEVEL { "ac" } else { "ab" });
    }
}

#[test]
fn a_broken_prefab_or_project_file_stops_what_would_write_or_rate() {
    for broken in [
        ("prefabs/own.ron", "(prefabs: {"),
        ("prefabs/own.ron", r#"(prefabs: {"x": (health: -1)})"#),
        ("project.ron", "(order: 3)"),
    ] {
        let folder = project(&[("levels/a.txt", LEVEL), broken]);
        let before = snapshot(&folder);
        for line in [
            "export . out",
            "sim levels/a.txt",
            "convert levels/a.txt a.json",
            "convert levels/a.txt a.xml",
            "solve levels/a.txt --write",
            "map levels/a.txt --csv a.csv",
            "render levels/a.txt -o a.png",
        ] {
            let run = topple(&folder, line);
            assert!(run.code == 1 && run.err.contains(".ron:1:"), "{line}: {}", run.err);
        }
        assert!(snapshot(&folder) == before);
        assert_eq!(topple(&folder, "check . --solve --json").json()["files"][0]["solution"], Value::Null);
        assert_eq!(topple::Project::around(folder.path()).problems().count(), 1);
    }
}

#[test]
fn the_order_is_honoured_where_it_has_one_reading_and_else_reported() {
    let with = |text: &str| {
        project(&[
            ("levels/a.txt", LEVEL),
            ("levels/b.txt", LEVEL),
            ("levels/x/c.txt", LEVEL),
            ("levels/y/c.txt", LEVEL),
            ("project.ron", text),
        ])
    };
    let paths = ["./levels/b.txt", "b.txt", "levels/B.txt", "levels/b", r"levels\\b.txt", r"levels\b.txt"];
    for text in paths.map(|path| format!("(order: [\"{path}\"])")).into_iter().chain(["(Order: [b])".into()])
    {
        let folder = with(&text);
        assert_eq!((order(&folder), topple(&folder, "check . --strict").code), ("bacc".into(), 0), "{text}");
    }
    for (text, message) in [
        ("(oder: [])", "did you mean `order`"),
        ("(order: [z])", "`z` matches no level"),
        ("(order: [c])", "levels/x/c.txt or levels/y/c.txt"),
        ("(order: [a, a])", "already"),
    ] {
        let run = topple(with(text), "check . --strict --csv");
        assert!(
            run.code == 1 && run.err.contains("project.ron:1:") && run.err.contains(message),
            "{}",
            run.err
        );
    }
    assert_eq!(topple(with(""), "check . --strict").code, 0);
    assert_eq!(order(with(r#"(worlds: {(1, 2): b"x"}, order: [b])"#)), "bacc");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_or_reported() {
    let folder = project(&[
        ("shared/l/a.txt", LEVEL),
        ("shared/own.ron", TOUGH),
        ("p/prefabs/.keep", ""),
        ("q/levels/b.txt", LEVEL),
    ]);
    let link =
        |target: &str, name: &str| std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    link("../shared/l", "p/levels");
    link("../../shared", "p/prefabs/more");
    assert_eq!(health(&folder, "p/levels/a.txt"), 99.0);
    assert_eq!(topple(&folder, "export p out").code, 0);
    assert_eq!(exported(&folder)["levels"][0]["name"], "a");

    for (target, name, message) in [
        ("gone", "q/levels/w", "leads nowhere"),
        ("gone", "q/prefabs", "leads nowhere"),
        (".", "q/levels/w", "lies in"),
    ] {
        link(target, name);
        let run = topple(&folder, "check q --strict");
        assert!(run.code == 1 && run.out.contains(name) && run.out.contains(message), "{}", run.out);
        assert_eq!(topple(&folder, "export q out").code, 1);
        std::fs::remove_file(folder.path().join(name)).unwrap();
    }
    link("l", "shared/again");
    link("gone", "q/levels/notes.md");
    assert_eq!(
        ["export shared out", "export q out"].map(|line| topple(&folder, line).out),
        ["1 level exported\n"; 2]
    );
    link("../../q/levels/b.txt", "shared/l/b.txt");
    let run = topple(&folder, "check p --strict");
    assert!(
        run.code == 1 && run.out.contains("/p into the project") && run.out.contains("/q;"),
        "{}",
        run.out
    );
}
