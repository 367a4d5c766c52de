//! Files as each release stored them. They are never edited: a new format gets a new folder.

use super::*;

const PROJECT: &str = "tests/data/frozen/1/project";

/// Later versions may add keys, and nothing else.
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().for_each(|(key, then)| assert_holds(&now[key], then, &format!("{path}.{key}")))
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter()
                .zip(then)
                .enumerate()
                .for_each(|(index, (now, then))| assert_holds(now, then, &format!("{path}[{index}]")));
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
fn a_replay_of_format_2_still_wins_with_no_warning() {
    let run = topple(repository(PROJECT), "sim levels/hut.txt --replay ../../2/hut.replay --json");
    assert_eq!((run.json()["outcome"].as_str(), run.err.as_str()), (Some("won"), ""));
}

#[test]
fn a_replay_still_wins_and_the_order_of_play_holds() {
    let run = topple(repository(PROJECT), "sim levels/hut.txt --replay levels/hut.replay --json");
    assert_eq!((run.json()["outcome"].as_str(), run.err.as_str()), (Some("won"), ""));
    let out = tempfile::tempdir().unwrap();
    assert_eq!(topple(repository(PROJECT), &format!("export . {}", out.path().display())).code, 0);
    let index: Value =
        serde_json::from_slice(&std::fs::read(out.path().join("project.json")).unwrap()).unwrap();
    assert_eq!([0, 1, 2].map(|place| &index["levels"][place]["name"]), ["prefabs", "hut", "everything"]);
}
