//! A file reads as it was meant, or a message names the cause.

use topple::{Catalog, Game, Input, Level, Outcome, Shot};

use super::*;

const LEVEL: &str = "pig 600 618 0\n";

#[test]
fn a_merge_conflict_is_called_one_in_every_format() {
    let conflict = |before: &str, side: &str, after: &str| {
        format!("{before}\n<<<<<<< HEAD\n{side}\n=======\n{side}\n>>>>>>> mine\n{after}\n")
    };
    for (name, text, line) in [
        ("levels/b.txt", conflict("birds 3", "pig 1 2", ""), "sim levels/b.txt"),
        ("levels/b.xml", conflict("<Level>", "<Bird/>", "</Level>"), "sim levels/b.xml"),
        ("prefabs/own.ron", conflict("(prefabs: {", "\"a\": (),", "})"), "solve levels/a.txt"),
        ("project.ron", conflict("(order: [", "\"a\",", "])"), "solve levels/a.txt"),
        ("a.replay", conflict("(", "format: 1,", ")"), "sim levels/a.txt --replay a.replay"),
    ] {
        let run = topple(project(&[("levels/a.txt", LEVEL), (name, &text)]), line);
        assert!(
            run.code != 0 && run.err.contains(&format!("{name}:2:1: this is an unresolved merge conflict")),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_file_of_another_format_is_refused_and_a_level_with_bad_lines_is_not() {
    let json = "{\n  \"format\": 1,\n  \"objects\": []\n}\n";
    for (name, text) in [
        ("a.json", json),
        ("a.txt", json),
        ("a.ron", "(prefabs: {})"),
        ("a.md", "# Notes\nSome words.\n"),
        ("a.txt", "Dear all,\nhello.\n"),
        ("a.bin", "\0\0\0\0\0\0"),
    ] {
        let folder = project(&[(name, text)]);
        let run = topple(&folder, &format!("convert {name} out.txt"));
        assert!(
            run.code == 2 && run.err.contains("(.txt)") && run.err.contains("(.xml)"),
            "{name}: {}",
            run.err
        );
        assert!(!folder.path().join("out.txt").exists());
    }
    for (name, text) in [
        ("a.txt", "[World 1]\nby me\npig 1 2\n"),
        ("a.txt", "own 100 x\n"),
        ("a.txt", "pig 960\n"),
        ("a.csv", "My hut\nis nice\npig,1,2\n"),
    ] {
        assert_eq!(topple(project(&[(name, text)]), &format!("convert {name} -")).out, text);
    }
}

#[test]
fn every_count_has_a_limit() {
    let replay = std::fs::read_to_string(repository("tests/data/hut.replay"))
        .unwrap()
        .replace("steps: ", "steps: 4000000");
    let folder = project(&[
        ("a.txt", LEVEL),
        ("b.txt", "pig 600 618 0\n@solution 30:1@4000000000\n"),
        ("a.replay", &replay),
    ]);
    for line in [
        "check b.txt",
        "sim a.txt --shot 30:1@216001",
        "sim a.txt --steps 10000001",
        "solve a.txt --budget 10000001",
        "sim a.txt --replay a.replay",
    ] {
        let run = topple(&folder, line);
        assert!(run.code != 0 && (run.out + &run.err).contains("the limit of"), "{line}: {}", run.err);
    }
}

#[test]
fn text_that_looks_like_a_number_stays_as_typed() {
    let prefabs = r#"(fields: { "code": (holds: "text") }, prefabs: { "big": (extends: "pig", points: 1_000, code: "a\tb") })"#;
    let level = "@level title=1.10\npig 600 618 0 label=007 code=0.10 health=3.50\nbig 700 618 0\n";
    let folder = project(&[("levels/a.txt", level), ("prefabs/own.ron", prefabs)]);
    assert_eq!(topple(&folder, "convert levels/a.txt a.json").err, "");
    let json: String =
        std::fs::read_to_string(folder.path().join("a.json")).unwrap().split_whitespace().collect();
    for part in [
        r#""title":"1.10""#,
        r#""label":"007""#,
        r#""health":3.5"#,
        r#""points":1000"#,
        r#""code":"a\tb""#,
        r#""code":"0.10""#,
    ] {
        assert!(json.contains(part), "{part} in {json}");
    }
}

#[test]
fn a_game_that_cannot_be_played_has_a_problem_and_an_end() {
    let catalog = Catalog::built_in();
    for (text, code) in [
        ("@level rules=hockey\n", "missing-piece"),
        ("@level rules=runner\n", "missing-piece"),
        ("birds 0\npig 600 618 0\n", "no-birds"),
    ] {
        let level = Level::parse(text.as_bytes()).unwrap();
        assert_eq!(level.problems(&catalog)[0].code(), code);
        let mut game = Game::new(&level, &catalog).unwrap();
        for _ in 0..500 {
            game.step();
        }
        assert_eq!(game.outcome(), Outcome::Lost, "{text}");
    }
}

#[test]
fn a_shot_too_weak_to_fire_has_no_effect() {
    let mut game = Game::new(&Level::parse(LEVEL.as_bytes()).unwrap(), &Catalog::built_in()).unwrap();
    assert_eq!([0.1, 0.12].map(|power| game.input(Input::Shoot(Shot::new(30.0, power)))), [false, true]);
}
