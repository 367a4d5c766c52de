//! Files as each release stored them. They are never edited: a new format gets a new folder.

use super::*;

const PROJECT: &str = "tests/data/frozen/1/project";

/// Those of `points` that any of the polygons in `parts` covers. `parts` is a list of them, or a list of such lists.
fn covered(parts: &Value, points: &[[f64; 2]]) -> Vec<bool> {
    let covers = |corners: &[[f64; 2]], [x, y]: [f64; 2]| {
        corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .all(|(a, b)| (b[0] - a[0]) * (y - a[1]) >= (b[1] - a[1]) * (x - a[0]))
    };
    let polygons = polygons_in(parts);
    points.iter().map(|point| polygons.iter().any(|corners| covers(corners, *point))).collect()
}

fn polygons_in(parts: &Value) -> Vec<Vec<[f64; 2]>> {
    serde_json::from_value(parts.clone())
        .unwrap_or_else(|_| parts.as_array().unwrap().iter().flat_map(polygons_in).collect())
}

/// Later versions may add keys, and cut the same area into other parts.
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        _ if (path.ends_with(".convex_parts") || path.ends_with(".solids")) && now != then => {
            let corners = [polygons_in(now), polygons_in(then)].concat().concat();
            let along = |axis: usize, step: u32| {
                let (least, most) = corners.iter().fold((f64::MAX, f64::MIN), |(least, most), at| {
                    (least.min(at[axis]), most.max(at[axis]))
                });
                least + (most - least) * (f64::from(step) + 0.37) / 100.0
            };
            let grid: Vec<_> =
                (0..10_000).map(|index| [along(0, index % 100), along(1, index / 100)]).collect();
            let differences =
                covered(now, &grid).into_iter().zip(covered(then, &grid)).filter(|(now, then)| now != then);
            assert!(differences.count() <= 10, "{path}");
        }
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then.iter() {
                assert_holds(&now[key], then, &format!("{path}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn levels_and_prefabs_mean_what_they_meant_and_save_as_they_were() {
    let out = tempfile::tempdir().unwrap();
    for name in ["everything", "prefabs"] {
        let convert = |ending: &str| {
            let path = out.path().join(format!("{name}.{ending}"));
            let run = topple(repository(PROJECT), &format!("convert levels/{name}.txt {}", path.display()));
            assert_eq!((run.code, run.err.as_str()), (0, ""));
            std::fs::read(path).unwrap()
        };
        let frozen = |path: String| std::fs::read(repository(PROJECT).join(path)).unwrap();
        assert_eq!(convert("txt"), frozen(format!("levels/{name}.txt")));
        let [now, then] = [convert("json"), frozen(format!("../{name}.json"))]
            .map(|bytes| serde_json::from_slice::<Value>(&bytes).unwrap());
        assert_holds(&now, &then, name);
    }
}

#[test]
fn a_replay_of_format_2_still_wins_and_its_level_counts_as_unchanged() {
    let run = topple(repository(PROJECT), "sim levels/hut.txt --replay ../../2/hut.replay --json");
    assert_eq!(run.json()["outcome"], "won");
    assert!(run.err.contains("warning: the simulation version changed"), "{}", run.err);
}

#[test]
fn a_replay_still_wins_and_the_order_of_play_holds() {
    let run = topple(repository(PROJECT), "sim levels/hut.txt --replay levels/hut.replay --json");
    assert_eq!(run.json()["outcome"], "won");
    assert!(run.err.contains("warning: an older Topple recorded this replay"), "{}", run.err);
    let out = tempfile::tempdir().unwrap();
    assert_eq!(topple(repository(PROJECT), &format!("export . {}", out.path().display())).code, 0);
    let index: Value =
        serde_json::from_slice(&std::fs::read(out.path().join("project.json")).unwrap()).unwrap();
    assert_eq!([0, 1, 2].map(|place| &index["levels"][place]["name"]), ["prefabs", "hut", "everything"]);
}

#[test]
fn the_keys_of_the_second_release_mean_what_they_meant() {
    let (project, out) = (repository("tests/data/frozen/2/keys"), tempfile::tempdir().unwrap());
    let run = topple(&project, &format!("export . {}", out.path().display()));
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    let read = |path: PathBuf| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
    let mut then = read(project.join("../keys.json"));
    // A baked picture's name follows from its pixels.
    let mut now = read(out.path().join("levels/keys.json"));
    for level in [&mut now, &mut then] {
        level["ground"]["picture"] = level["ground"]["picture"].is_string().into();
        for object in level["objects"].as_array_mut().unwrap().iter_mut() {
            object["picture"] = object["picture"].is_string().into();
        }
    }
    assert_holds(&now, &then, "keys");
    assert_eq!(
        topple(&project, "convert levels/keys.txt -").out.as_bytes(),
        std::fs::read(project.join("levels/keys.txt")).unwrap()
    );
}

#[test]
fn results_of_format_2_and_a_project_with_former_names_still_hold() {
    let frozen = repository("tests/data/frozen/3/project");
    let [game, level, results] = ["project.ron", "levels/table.txt", "playtests/table.playtest"]
        .map(|name| (name, std::fs::read_to_string(frozen.join(name)).unwrap()));
    let results = (results.0, results.1.replace("8346906b31b78bd5", "one"));
    let folder = project(&[&game, &level, &results].map(|(name, text)| (*name, &**text)));
    let run = topple(&folder, "playtests . --json");
    assert!(run.code == 0 && run.err.is_empty() && run.json()["levels"][0]["attempts"] == 1, "{}", run.err);
}

const PUZZLE: &str = "tests/data/frozen/4/project";

#[test]
fn goals_moves_and_switches_mean_what_they_meant_and_save_as_they_were() {
    let (project, out) = (repository(PUZZLE), tempfile::tempdir().unwrap());
    let json = out.path().join("puzzle.json");
    assert_eq!(topple(&project, "check . --strict").code, 0);
    assert_eq!(topple(&project, &format!("convert levels/puzzle.txt {}", json.display())).code, 0);
    let [now, then] = [json, project.join("../puzzle.json")]
        .map(|path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap());
    assert_holds(&now, &then, "puzzle");
    let saved = topple(&project, "convert levels/puzzle.txt -").out;
    assert_eq!(saved.as_bytes(), std::fs::read(project.join("levels/puzzle.txt")).unwrap());
}

#[test]
fn a_replay_and_results_of_format_3_still_hold() {
    let run = topple(repository(PUZZLE), "sim levels/puzzle.txt --replay ../puzzle.replay --json");
    assert!(run.json()["outcome"] == "won" && run.json()["moves"] == 5 && run.err.is_empty(), "{}", run.err);
    let run = topple(repository(PUZZLE), "playtests . ../puzzle.playtest --json");
    let level = &run.json()["levels"][0];
    assert!(run.code == 0 && level["attempts"] == 2 && level["winners"] == 1, "{}", run.err);
    assert_eq!(level["runs"][1]["shots"][0], "place:ramp:300:200:15");
}
