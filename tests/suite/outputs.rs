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
    for line in [
        &*map,
        "check p --csv all.csv",
        "export p p/out",
        "convert p/levels/b.txt b.json",
        "convert p/levels/b.txt q/levels/c.txt",
    ] {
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
    ["levels", "assets"].iter().for_each(|name| std::fs::create_dir(folder.path().join(name)).unwrap());
    assert_eq!([0, 1].map(|_| topple(&folder, "new .").code), [0, 2]);
}
