use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};

use super::{command, project, repository, topple};

const HUT: &str = include_str!("../../levels/level1.txt");

#[test]
fn the_shot_in_the_readme_wins() {
    let readme = std::fs::read_to_string(repository("README.md")).unwrap();
    let shot =
        readme.split("sim levels/level1.txt --shot ").nth(1).unwrap().split_whitespace().next().unwrap();
    let report = topple(repository(""), &format!("sim levels/level1.txt --shot {shot} --json")).json();
    assert_eq!(
        (&report["outcome"], &report["pigs_left"], &report["birds_left"]),
        (&json!("won"), &json!(0), &json!(2))
    );
}

#[test]
fn sim_reports_bodies_hits_and_losses_by_line() {
    let folder = project(&[(
        "a.txt",
        "birds 1\nglass-box 400 615 0 id=pane\npig 1200 618 0 health=none body=static\n",
    )]);
    let run = topple(&folder, "sim a.txt --shot -15:1@0 --json");
    let report = run.json();
    assert_eq!(
        (run.code, &report["outcome"], &report["score"], &report["pieces"]),
        (0, &json!("lost"), &json!(500), &json!([]))
    );
    let hit = &report["hits"][0];
    assert_eq!(
        [&hit["a"], &hit["a_line"], &hit["b"], &hit["b_line"]],
        [&json!("bird"), &json!(null), &json!("glass-box"), &json!(2)]
    );
    assert_eq!(
        report["destroyed"],
        json!([{"line": 2, "id": "pane", "prefab": "glass-box", "step": hit["step"], "cause": "hit"}])
    );
    let pig = json!({"line": 3, "id": null, "prefab": "pig", "x": 1200.0, "y": 618.0, "rotation": 0.0,
        "vx": 0.0, "vy": 0.0, "spin": 0.0, "health": null, "asleep": false});
    assert_eq!(report["bodies"][0], pig);
    assert_eq!(topple(&folder, "sim a.txt --steps 7 --json").json()["steps"], 7);
}

#[test]
fn a_level_with_errors_converts_unchanged_and_does_not_run() {
    let text = "pig 900 618\r\nwood-psot 1 2 0\r\n";
    let folder = project(&[("a.txt", text)]);
    for arguments in ["sim a.txt", "map a.txt", "render a.txt -o a.png", "check a.txt"] {
        let run = topple(&folder, arguments);
        assert_eq!(run.code, 1);
        assert!(
            (run.out + &run.err)
                .contains("a.txt:2:1: no prefab named `wood-psot`; did you mean `wood-post`?")
        );
    }
    assert_eq!(topple(&folder, "convert a.txt b.txt").code, 0);
    assert_eq!(std::fs::read_to_string(folder.path().join("b.txt")).unwrap(), text);
}

#[test]
fn what_cannot_run_exits_with_two_and_says_why() {
    let folder = project(&[("a.txt", HUT)]);
    for (arguments, cause) in [
        ("sim gone.txt", "gone.txt: cannot read"),
        ("check gone.txt", "gone.txt: cannot read"),
        ("sim a.txt --shot 30", "ANGLE:POWER"),
        ("map a.txt --powers 0:2:1", "between 0 and 1"),
        ("render a.txt -o a.png --size 9000x10", "8192"),
        ("convert a.txt a.doc", ".txt"),
        ("a.txt", "topple: "),
    ] {
        let run = topple(&folder, arguments);
        assert!(run.code == 2 && (run.out + &run.err).contains(cause), "{arguments}");
    }
}

#[test]
fn check_walks_a_folder_in_order_with_the_projects_prefabs() {
    let folder = project(&[
        ("levels/level10.txt", "boar 900 618 0 colour=red\n"),
        ("levels/level2.txt", HUT),
        ("prefabs/boar.ron", r#"(prefabs: {"boar": (extends: "pig")})"#),
    ]);
    let run = topple(&folder, "check levels --json");
    let files = &run.json()["files"];
    let hut = json!({"path": Path::new("levels").join("level2.txt"), "objects": 6, "pigs": 2, "birds": 3, "stable": true, "stability": 1.0, "problems": []});
    assert_eq!((run.code, &files[0], &files[1]["pigs"]), (0, &hut, &json!(1)));
    assert_eq!(
        [&files[1]["problems"][0]["code"], &files[1]["problems"][0]["column"]],
        [&json!("unknown-key"), &json!(16)]
    );
    assert_eq!(topple(&folder, "check levels --strict").code, 1);

    std::fs::write(folder.path().join("project.ron"), r#"(order: ["levels/level10.txt"])"#).unwrap();
    assert_eq!(topple(&folder, "check . --json").json()["files"][0]["objects"], 1);
}

#[test]
fn the_shipped_levels_stand_and_have_no_problems() {
    let report = topple(repository(""), "check levels --json").json();
    let files = report["files"].as_array().unwrap();
    assert!(
        files.len() >= 5 && files.iter().all(|file| file["stable"] == true && file["problems"] == json!([])),
        "{report}"
    );
}

#[test]
fn the_map_is_the_same_at_any_thread_count_and_agrees_with_sim() {
    let folder = project(&[("a.txt", HUT)]);
    let [one, three] = [1, 3].map(|jobs| {
        topple(&folder, &format!("map a.txt --angles 9:15:1.5 --powers 0.9:1:0.05 --csv - --jobs {jobs}")).out
    });
    assert_eq!((one.lines().count(), &one), (16, &three));
    let last: Vec<_> = one.lines().last().unwrap().split(',').collect();
    let report = topple(&folder, "sim a.txt --shot 15:1 --json").json();
    assert_eq!(
        last[..4],
        [
            "15.0",
            "1.00",
            &report["pigs_left"].to_string(),
            &report["destroyed"].as_array().unwrap().len().to_string()
        ]
    );
}

#[test]
fn render_writes_a_png_of_the_size_asked_for() {
    let folder = project(&[("a.txt", HUT)]);
    let pictures = ["", "--debug", "--shot 10:1 --steps 100"].map(|options| {
        assert_eq!(topple(&folder, &format!("render a.txt -o a.png --size 320x240 {options}")).code, 0);
        resvg::tiny_skia::Pixmap::load_png(folder.path().join("a.png")).unwrap()
    });
    assert!(pictures.iter().all(|picture| (picture.width(), picture.height()) == (320, 240)));
    assert!(pictures[0] != pictures[1] && pictures[0] != pictures[2]);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let folder = project(&[("a.txt", HUT)]);
    let mut child =
        command(folder.path(), "sim a.txt --shot 10:1 --json").stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_stored_replay_runs_and_says_when_its_level_or_prefabs_have_changed() {
    let replay = include_str!("../data/hut.replay");
    let folder = project(&[("a.txt", HUT), ("b.txt", &HUT.replace("880", "885")), ("hut.replay", replay)]);
    let run = topple(&folder, "sim a.txt --replay hut.replay --json");
    assert_eq!((&run.json()["outcome"], run.err.as_str()), (&json!("won"), ""));
    let run = topple(&folder, "sim b.txt --replay hut.replay");
    assert!(run.code == 0 && run.err.contains("the level changed"));

    let older = replay.replace("simulation: 4", "simulation: 0");
    let folder = project(&[
        ("a.txt", HUT),
        ("hut.replay", &older),
        ("prefabs/a.ron", r#"(materials: {"wood": (density: 2)})"#),
    ]);
    assert!(
        topple(&folder, "sim a.txt --replay hut.replay")
            .err
            .contains("the prefabs and the simulation version changed")
    );
    for (text, cause) in [
        (replay.replace("format: 2", "format: 4"), "upgrade"),
        (replay.replace("format: 2", "format: 4").replace("steps", "stops"), "upgrade"),
        (replay.replace("steps", "stops"), "hut.replay:"),
    ] {
        let run = topple(project(&[("a.txt", HUT), ("hut.replay", &text)]), "sim a.txt --replay hut.replay");
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn a_solution_is_written_replays_in_sim_and_gates_check() {
    let folder = project(&[
        ("a.txt", HUT),
        ("toy.txt", "@level rules=sandbox\n"),
        ("far.txt", "birds 1\npig 600 -9000 0 body=static\n"),
    ]);
    let solution = topple(&folder, "solve a.txt --write --players 20 --json").json();
    let shot = solution["shots"][0].as_str().unwrap();
    let report = topple(&folder, &format!("sim a.txt --shot {shot} --json")).json();
    assert_eq!((&report["outcome"], &report["score"]), (&json!("won"), &solution["score"]));
    assert_eq!(
        std::fs::read_to_string(folder.path().join("a.txt")).unwrap(),
        format!("{HUT}@solution {shot}\n")
    );

    let run = topple(&folder, "check a.txt toy.txt --solve --players 20 --strict --json");
    assert_eq!(
        (run.code, &run.json()["files"][0]["solution"]["solved"], run.json()["files"][1].get("solution")),
        (0, &json!(true), Some(&Value::Null))
    );
    assert_eq!(topple(&folder, "check far.txt --solve --players 20").code, 1);
    let run = topple(&folder, "solve far.txt --budget 50 --players 20");
    assert!(
        run.code == 1 && run.out.starts_with("no solution found in 50 tries") && run.out.contains("line 2")
    );
}

#[test]
fn the_map_is_drawn_with_wins_in_yellow() {
    let folder = project(&[("a.txt", HUT)]);
    assert_eq!(topple(&folder, "map a.txt --angles 12:90:78 --powers 1:1:1 --png a.png").out, "");
    let picture = resvg::tiny_skia::Pixmap::load_png(folder.path().join("a.png")).unwrap();
    assert_eq!([200, 700].map(|x| picture.pixel(x, 200).unwrap().red()), [0xFD, 0x44]);
}
