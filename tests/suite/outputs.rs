//! No output takes the place of anyone's work.

use std::process::Stdio;

use super::*;

const LEVEL: &str = "pig 600 618 0\n";
const ONE_SHOT: &str = "--angles 0:0:1 --powers 1:1:1";

fn game() -> tempfile::TempDir {
    let replay = std::fs::read_to_string(repository("tests/data/hut.replay")).unwrap();
    let folder = project(&[
        ("p/levels/a.txt", "pig 600 618 0 sprite=own.png\n"),
        ("p/levels/b.txt", LEVEL),
        ("p/prefabs/own.ron", "(prefabs: {})"),
        ("p/project.ron", ""),
        ("p/run.replay", &replay),
        ("q/levels/c.txt", LEVEL),
        ("loose/d.txt", LEVEL),
        ("deep/world/e.txt", "{ draft }\npig 600 618 0\n"),
        ("sheet.csv", "pig,600,618,0\n"),
    ]);
    std::fs::create_dir(folder.path().join("p/assets")).unwrap();
    assert_eq!(topple(&folder, "render p/levels/b.txt --size 8x8 -o p/assets/own.png").code, 0);
    folder
}

fn assert_refused(folder: &Path, lines: impl IntoIterator<Item = impl AsRef<str>>) {
    let before = snapshot(folder);
    for line in lines {
        let run = topple(folder, line.as_ref());
        assert_eq!(run.code, 2, "{}: {}", line.as_ref(), run.err);
        assert!(snapshot(folder) == before, "{}", line.as_ref());
    }
}

#[test]
fn no_output_replaces_an_input_or_work_of_another_kind() {
    let folder = game();
    let targets = [
        "p/levels/a.txt",
        "p/levels/../levels/b.txt",
        "p/prefabs/own.ron",
        "p/project.ron",
        "p/run.replay",
        "p/assets/own.png",
        "sheet.csv",
        "deep/world/e.txt",
        "q/project.ron",
    ];
    let commands = ["map p/levels/a.txt --csv", "map p/levels/a.txt --png", "render p/levels/a.txt -o"];
    assert_refused(
        folder.path(),
        commands.iter().flat_map(|command| targets.map(|target| format!("{command} {target}"))),
    );
    assert_refused(
        folder.path(),
        [
            "check p --csv sheet.csv",
            "map p/levels/a.txt --csv x --png ./x",
            "convert p/levels/a.txt p/./levels/a.txt",
        ],
    );
}

#[cfg(unix)]
#[test]
fn a_link_does_not_hide_what_it_leads_to() {
    let folder = game();
    std::os::unix::fs::symlink("p/levels/b.txt", folder.path().join("soft.json")).unwrap();
    std::fs::hard_link(folder.path().join("p/levels/a.txt"), folder.path().join("hard.txt")).unwrap();
    assert_refused(folder.path(), ["convert p/levels/a.txt soft.json", "convert p/levels/a.txt hard.txt"]);
}

#[test]
fn an_export_spoils_no_project() {
    let outs = [
        "p",
        "p/levels",
        "p/levels/new/deep",
        "p/prefabs/out",
        "p/assets",
        "q/../p/assets/out",
        "q",
        "loose",
        "deep",
        "-",
    ];
    assert_refused(game().path(), outs.map(|out| format!("export p {out}")));
}

#[test]
fn older_outputs_are_still_replaced() {
    let folder = game();
    let map = format!("map p/levels/b.txt {ONE_SHOT} --csv table.txt --png map.png");
    for line in [&*map, "check p --csv all.csv", "export p p/out", "convert p/levels/b.txt b.json"] {
        assert_eq!([0, 1].map(|_| topple(&folder, line).code), [0, 0], "{line}");
    }
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let folder = game();
    let before = snapshot(&folder);
    let piped = |line: &str, file: &str| {
        let input = Stdio::from(std::fs::File::open(folder.path().join(file)).unwrap());
        let output = command(folder.path(), line).stdin(input).output().unwrap();
        assert!(output.status.success(), "{line}");
        output.stdout
    };
    assert!(piped("render - --size 8x8 -o -", "loose/d.txt").starts_with(b"\x89PNG"));
    assert!(piped(&format!("map - {ONE_SHOT} --png -"), "loose/d.txt").starts_with(b"\x89PNG"));
    assert_eq!(piped("convert - -", "loose/d.txt"), LEVEL.as_bytes());
    assert_eq!(piped("check -", "loose/d.txt"), b"1 level checked, 1 standing: 0 errors, 0 warnings\n");
    assert_eq!(
        piped("sim - --json", "loose/d.txt"),
        topple(&folder, "sim loose/d.txt --json").out.as_bytes()
    );
    assert_eq!(
        piped("sim loose/d.txt --replay -", "p/run.replay"),
        topple(&folder, "sim loose/d.txt --replay p/run.replay").out.as_bytes()
    );
    assert!(snapshot(&folder) == before);
    assert_eq!(topple(&folder, "convert loose/d.txt d.xml").code, 0);
    assert!(String::from_utf8(piped("convert - -", "d.xml")).unwrap().contains("original-"));
}

#[test]
fn a_new_project_may_go_where_a_failed_try_left_empty_folders() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["levels", "assets"].iter() {
        std::fs::create_dir(folder.path().join(name)).unwrap();
    }
    assert_eq!([0, 1].map(|_| topple(&folder, "new .").code), [0, 2]);
}

#[test]
fn only_force_replaces_a_level_or_the_content_of_a_project() {
    let folder = game();
    for name in
        ["p/assets/spare.png", "p/assets/spare.wav", "q/levels/notes.json", "p/levels/w/assets/spare.png"]
    {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, "{}").unwrap();
    }
    let lines = [
        "convert p/levels/b.txt loose/d.txt".to_owned(),
        "convert p/levels/b.txt q/levels/notes.json".into(),
        "tune p/levels/b.txt --difficulty 0 --players 4 -o q/levels/c.txt".into(),
        "render p/levels/b.txt --size 8x8 -o p/assets/spare.png".into(),
        format!("map loose/d.txt {ONE_SHOT} --png p/levels/w/assets/spare.png"),
        "check q --csv sheet.csv".into(),
        "bundle loose/d.txt -o p/assets/spare.wav".into(),
    ];
    assert_refused(folder.path(), &lines);
    for line in lines {
        assert!(topple(&folder, &line).err.contains("--force"), "{line}");
        assert_ne!(topple(&folder, &format!("{line} --force")).code, 2, "{line}");
    }
}

#[test]
fn not_even_force_replaces_an_input() {
    let folder = game();
    std::fs::copy(repository("tests/data/tone.ogg"), folder.path().join("p/assets/music.ogg")).unwrap();
    for name in ["csv.tmx", "a.tsx", "a.png", "b.png"] {
        std::fs::copy(repository("tests/data/tiled").join(name), folder.path().join("loose").join(name))
            .unwrap();
    }
    let lines = [
        "convert p/levels/a.txt p/levels/a.txt",
        "render p/levels/a.txt -o p/assets/own.png",
        "render loose/csv.tmx -o loose/a.png",
        "bundle p -o p/assets/music.ogg",
        "bundle p -o p/assets/own.png",
        "bundle p -o p/levels/b.txt",
    ];
    assert_refused(folder.path(), lines.map(|line| format!("{line} --force")));
}

#[test]
fn an_import_is_written_whole_or_not_at_all() {
    let convert =
        format!("convert {} levels/cave.txt --force", repository("tests/data/tiled/csv.tmx").display());
    for obstacle in
        [("prefabs/tilesets.ron", "(tilesets: {"), ("prefabs/tilesets.ron/file", ""), ("assets", "")]
    {
        let folder = project(&[("levels/cave.txt", LEVEL), obstacle]);
        assert_refused(folder.path(), [&convert]);
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
    }
    assert_eq!(topple(project(&[("levels/cave.txt", LEVEL)]), &convert).code, 0);
}
