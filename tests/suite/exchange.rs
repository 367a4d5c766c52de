//! Levels in and out through the command line.

use std::path::Path;

use serde_json::{Value, json};

use super::{project, repository, topple};

const XML: &str = r#"<Level width="2"><Birds><Bird type="BirdRed"/></Birds><Slingshot x="-8" y="-2.5">
<GameObjects>
<Block type="RectFat" material="wood" x="2" y="-3.285"/>
<Magnet x="0" y="0"/>
<Pig type="BasicSmall" x="2" y="-2.845"/>
</GameObjects></Level>
"#;

fn json_at(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// The schema lets later versions add keys. Here none may be missing from it.
fn closed(mut schema: Value) -> Value {
    if let Value::Object(members) = &mut schema {
        for member in members.values_mut() {
            *member = closed(member.take());
        }
        if members.contains_key("properties") {
            members.insert("additionalProperties".into(), false.into());
        }
    }
    schema
}

fn validator() -> impl Fn(&Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:level", closed(json_at(repository("docs/level.schema.json")))).unwrap();
    let index = compiler.compile("urn:level", &mut schemas).unwrap();
    move |level| schemas.validate(level, index).map_err(|error| format!("{error:#}"))
}

#[test]
fn every_shipped_level_is_exported_as_the_schema_says_with_all_its_pictures() {
    let out = tempfile::tempdir().unwrap();
    assert_eq!(topple(repository(""), &format!("export levels {}", out.path().display())).code, 0);
    let (index, validate) = (json_at(out.path().join("project.json")), validator());
    assert_eq!([&index["levels"][1]["name"], &index["levels"][9]["name"]], ["level2", "level12"]);
    for entry in index["levels"].as_array().unwrap() {
        let mut level = json_at(out.path().join(entry["file"].as_str().unwrap()));
        validate(&level).unwrap();
        assert_eq!(level["spawned"]["rival-runner"].is_object(), entry["rules"] == "runner");
        assert!(out.path().join(entry["thumbnail"].as_str().unwrap()).is_file());
        for object in level["objects"].as_array().unwrap().iter().filter(|object| object["sensor"] == false) {
            let name =
                [&object["sprite"], &object["picture"], &object["behaviours"]["animation"]["frames"][0]]
                    .into_iter()
                    .find_map(Value::as_str);
            let sprite = &index["sprites"][name.unwrap()];
            let size = image::image_dimensions(out.path().join(sprite["png"].as_str().unwrap())).unwrap();
            assert_eq!(sprite["size"], serde_json::json!(size));
        }
        // The solver, which finds the others, does not ask for a forgiving timing.
        let has_own_goal = level["goals"] != json!([]);
        for made in level["solution_moves"].as_array().into_iter().flatten().filter(|_| has_own_goal) {
            for (key, least) in [("tolerance_deg", 0.5), ("tolerance_px", 3.0), ("tolerance_s", 0.05)] {
                assert!(made[key].as_f64().is_none_or(|found| found >= least), "{}: {made}", entry["name"]);
            }
        }
        let shots = level["solution_shots"].as_array().into_iter().flatten();
        assert!(
            shots.map(|shot| &shot["tolerance"]).all(|tolerance| tolerance.as_f64() >= Some(0.5)),
            "{}",
            entry["name"]
        );
        level["objects"][0]["shape"]["type"] = "blob".into();
        assert!(validate(&level).is_err());
    }
}

#[test]
fn json_needs_no_prefab_logic() {
    let folder = project(&[
        (
            "prefabs/a.ron",
            r#"(fields: {"hint": (on: "level"), "tag": (default: "plain")}, prefabs: {"ell": (extends: "stone-box", polygon: [(0,0),(100,0),(100,50),(50,50),(50,100),(0,100)])})"#,
        ),
        (
            "levels/a.txt",
            "@level hint=Lob stars=(1,2,3)\nbirds hen\nell 600 300 90 id=a friction=0.1\nwind 300 300 0\nlift 900 500 0 tag=up\n\
          @joint rope world a anchor_a=(-100,0)\n@joint slider a world 600 300 limits=(none,40)\n@joint spring a world\n",
        ),
    ]);
    assert_eq!(topple(&folder, "convert levels/a.txt a.json").code, 0);
    let level = json_at(folder.path().join("a.json"));
    validator()(&level).unwrap();
    let [ell, wind, lift] = [0, 1, 2].map(|index| &level["objects"][index]);
    assert_eq!([&ell["density"], &ell["friction"], &ell["health"], &ell["mass"]], [3.0, 0.1, 16.0, 9.0]);
    assert_eq!(ell["convex_parts"].as_array().unwrap().len(), 2);
    assert_eq!(
        wind["behaviours"],
        json!({"zone": {"zone": "wind", "wind": [0.0, -900.0], "zone_for": null}})
    );
    assert_eq!(lift["behaviours"]["path"]["round"], json!([[900.0, 500.0], [900.0, 320.0], [900.0, 500.0]]));
    assert_eq!(
        [&level["fields"]["hint"], &ell["fields"]["tag"], &lift["fields"]["tag"]],
        ["Lob", "plain", "up"]
    );
    let rope = &level["joints"][0];
    assert_eq!(
        [&rope["a"], &rope["b"], &rope["anchor_b"], &rope["length"]],
        [&json!(0), &Value::Null, &json!([600.0, 200.0]), &json!(100.0)]
    );
    assert_eq!(level["spawned"]["egg"]["behaviours"]["blast"]["fuse"], 0.0);
}

fn converted(text: &str) -> Value {
    let folder = project(&[("a.txt", text)]);
    assert_eq!(topple(&folder, "convert a.txt a.json").code, 0);
    json_at(folder.path().join("a.json"))
}

const PUZZLE: &str = include_str!("../data/frozen/4/project/levels/puzzle.txt");

#[test]
fn a_puzzles_json_has_its_rules_and_moves_as_data_and_its_tray_apart() {
    let level = converted(PUZZLE);
    validator()(&level).unwrap();
    let condition = json!({"not": false, "test": "in", "count": "all", "name": "sweet", "other": "basket", "amount": null, "for": 0.5});
    assert_eq!(
        level["goals"][0],
        json!({"line": 4, "kind": "win", "condition": condition, "text": "Feed the basket"})
    );
    for (pointer, expected) in [
        ("/goals/1/condition/not", json!(true)),
        ("/goals/3/condition/count", json!(1)),
        ("/goals/4/condition/amount", json!(5.0)),
        ("/switches/0/delay", json!(0.25)),
        ("/switches/1/text", json!("two words")),
        ("/switches/3/repeat", json!(true)),
        ("/switches/5/target", json!("it")),
        ("/settings/start", json!("after-moves")),
        ("/settings/turn_limit", json!(30.0)),
        ("/tray/0/behaviours/tray/turnable", json!(true)),
        ("/tray/1/line", json!(18)),
        ("/objects/0/tags", json!(["fruit"])),
        ("/objects/0/passes", json!(["veil"])),
        ("/objects/2/stopped", json!(true)),
        ("/objects/2/behaviours/path/round", json!([[600.0, 400.0], [350.0, 400.0]])),
        ("/objects/4/behaviours/tap/on_tap", json!("signal")),
        ("/objects/7/one_way", json!(true)),
        ("/joints/0/a", json!(0)),
        ("/joints/0/cut", json!(true)),
        ("/joints/0/tags", json!(["ropes"])),
        ("/joints/1/stopped", json!(true)),
        ("/solution/1", json!("tap:button@10")),
        ("/solution_shots", Value::Null),
        ("/solution_moves/0/position", json!([300.0, 200.0])),
        ("/solution_moves/0/tolerance_px", json!(12.0)),
        ("/solution_moves/0/tolerance_s", Value::Null),
        ("/solution_moves/3/wait", json!(60)),
        ("/solution_moves/3/tolerance_s", json!(0.2)),
        ("/solution_moves/4/shot/angle", json!(80.0)),
    ] {
        assert_eq!(level.pointer(pointer), Some(&expected), "{pointer}");
    }
}

#[test]
fn a_puzzle_has_no_birds_unless_it_names_them() {
    let folder = project(&[("levels/a.txt", &PUZZLE.replace("birds 1\n", "").replace(" 80:0.3@0", ""))]);
    assert_eq!(topple(&folder, "export . out").code, 0);
    let level = json_at(folder.path().join("out/levels/a.json"));
    assert!(level["birds"] == json!([]) && level["spawned"]["bird"].is_null());
    let sprites = &json_at(folder.path().join("out/project.json"))["sprites"];
    assert!(sprites["bird.svg"].is_null() && sprites["sling-back.svg"].is_null());
    assert!(sprites[level["tray"][1]["picture"].as_str().unwrap()].is_object());
}

#[test]
fn xml_names_each_line_of_a_puzzle_that_it_leaves_out() {
    let text =
        PUZZLE.replace("birds 1", "").replace("wood-box 800 615 0 id=prop on_tap=remove", "prop 800 615 0");
    let prefabs = r#"(prefabs: {"prop": (extends: "wood-box", on_tap: "remove")})"#;
    let folder = project(&[("levels/a.txt", &text), ("prefabs/a.ron", prefabs)]);
    let run = topple(&folder, "convert levels/a.txt a.xml");
    let goals = (4..=10).map(|line| (line, "this goal")).chain((11..=16).map(|line| (line, "this switch")));
    for (line, words) in goals.chain([
        (2, "`rules`"),
        (2, "`start`"),
        (2, "`max_moves`"),
        (2, "`time_limit`"),
        (17, "no tray"),
        (18, "no tray"),
        (19, "`tags`, `health`, `passes`"),
        (20, "cutting"),
        (22, "`stopped`"),
        (24, "`on_tap`"),
        (25, "`on_tap`"),
        (32, "`@solution`"),
    ]) {
        let is_said = |said: &str| said.contains(&format!("a.txt:{line}:")) && said.contains(words);
        assert!(run.err.lines().any(is_said), "{line}, {words}: {}", run.err);
    }
    let xml = std::fs::read_to_string(folder.path().join("a.xml")).unwrap();
    assert!(
        run.err.contains("no birds") && xml.matches("<Bird ").count() == 1 && !xml.contains("x=\"15.2\"")
    );
}

#[test]
fn a_joint_to_decoration_is_left_out_of_the_json() {
    let level = converted(
        "bush 600 300 0 id=a\nwood-box 700 300 0 id=b\n\
         @joint rope a b\n@joint rope b a\n@joint weld a world\n@joint weld b world\n",
    );
    let [joint] = &level["joints"].as_array().unwrap()[..] else { panic!("{}", level["joints"]) };
    assert_eq!([&joint["line"], &joint["a"]], [6, 1]);
}

#[test]
fn the_outline_of_a_triangle_has_the_four_points_that_a_chain_needs() {
    let level = converted("hill 600 600 0 polygon=[(-100,40),(0,-60),(100,40)]\n@row 19 3 c\n");
    assert_eq!(
        level["objects"][0]["outline"],
        json!([[-100.0, 40.0], [0.0, -60.0], [100.0, 40.0], [0.0, 40.0]])
    );
    assert_eq!(level["tiles"]["outlines"][0][0].as_array().unwrap().len(), 4);
}

#[test]
fn only_a_runner_level_spawns_a_rival() {
    let spawns_rival = |rules: &str| {
        converted(&format!("@level rules={rules} rival=[(0,0),(10,5)]\n"))["spawned"]["rival-runner"]
            .is_object()
    };
    assert_eq!(["slingshot", "runner"].map(spawns_rival), [false, true]);
}

#[test]
fn a_level_with_errors_converts_only_to_text_and_stops_an_export() {
    let folder = project(&[("levels/a.txt", "wood-psot 1 2 0\n")]);
    let codes = [
        "convert levels/a.txt b.txt",
        "convert levels/a.txt b.json",
        "convert levels/a.txt b.xml",
        "export . out",
        "convert levels/a.txt b.doc",
    ];
    assert_eq!(codes.map(|arguments| topple(&folder, arguments).code), [0, 1, 1, 1, 2]);
    assert!(["b.json", "b.xml", "out"].iter().all(|name| !folder.path().join(name).exists()));
}

#[test]
fn every_command_takes_xml_and_none_writes_to_it() {
    let folder = project(&[("a.xml", XML)]);
    let run = topple(&folder, "sim a.xml --json");
    assert_eq!(
        (&run.json()["bodies"][1]["line"], run.err.as_str()),
        (
            &json!(5),
            "a.xml: read as `--sizes original`, which fits it best\na.xml:4:1: warning: the unknown element `Magnet` is left out\n"
        )
    );
    for arguments in [
        "solve a.xml --players 20",
        "map a.xml --angles 0:10:5",
        "render a.xml -o a.png --size 64x36",
        "convert a.xml a.txt --sizes phy-q",
        "convert a.txt b.xml",
        "export . ../{}",
    ] {
        let out = tempfile::tempdir().unwrap();
        assert_eq!(
            topple(&folder, &arguments.replace("../{}", &out.path().display().to_string())).code,
            0,
            "{arguments}"
        );
    }
    assert!(
        std::fs::read_to_string(folder.path().join("a.txt"))
            .unwrap()
            .contains("\nphyq-rect-fat 740 629.25 0\n")
    );
    assert_eq!(
        ["solve a.xml --write", "render a.xml -o a.xml"].map(|arguments| topple(&folder, arguments).code),
        [2, 2]
    );
    assert_eq!(std::fs::read_to_string(folder.path().join("a.xml")).unwrap(), XML);
}

#[test]
fn csv_has_a_row_for_each_file_good_or_bad_and_no_formula() {
    let folder = project(&[("=cmd,x.xml", XML), ("bad.xml", "<html>"), ("c.txt", "pig 900 618 0\n")]);
    let run = topple(&folder, "check --csv =cmd,x.xml bad.xml c.txt");
    assert_eq!(
        run.out.lines().collect::<Vec<_>>(),
        [
            "path,objects,pigs,birds,stable,stability,errors,warnings,first_problem,solved,shots,difficulty,difficulty_low,difficulty_high,people_low,people_high",
            "\"'=cmd,x.xml\",2,1,1,true,1.0000,0,1,the unknown element `Magnet` is left out,,,,,,,",
            "bad.xml,0,0,0,,,1,0,this is no Science Birds level: it has no `<Level>`,,,,,,,",
            "c.txt,1,1,3,true,1.0000,0,0,,,,,,,,",
        ]
    );
    let run = topple(&folder, "check . --json --csv rows.csv");
    assert_eq!((run.code, run.json()["files"].as_array().unwrap().len()), (1, 3));
    assert_eq!(std::fs::read_to_string(folder.path().join("rows.csv")).unwrap().lines().count(), 4);
}

#[test]
fn a_new_project_passes_its_checks_and_is_never_made_over_another() {
    let folder = project(&[]);
    assert_eq!(
        ["new game", "check game --strict", "new game", "export game game"]
            .map(|arguments| topple(&folder, arguments).code),
        [0, 0, 2, 2]
    );
    assert!(topple(&folder, "completions zsh").out.contains("--solve"));
}

#[test]
fn a_wide_picture_keeps_its_proportions_and_a_block_gets_a_picture_of_its_own() {
    let wide = r#"<svg xmlns="http://www.w3.org/2000/svg" width="4000" height="100" data-overhang="10"><rect width="9" height="9"/></svg>"#;
    let folder = project(&[
        ("assets/wide.svg", wide),
        (
            "levels/a.txt",
            "wood-box 600 615 0 sprite=wide.svg\nwood-box 800 615 0 polygon=[(0,0),(40,0),(0,-20)]\n",
        ),
    ]);
    assert_eq!(topple(&folder, "export . out").code, 0);
    let (sprites, level) = (
        &json_at(folder.path().join("out/project.json"))["sprites"],
        json_at(folder.path().join("out/levels/a.json")),
    );
    assert_eq!(
        (&sprites["wide.svg"]["size"], &sprites["wide.svg"]["margin"]),
        (&serde_json::json!([4096, 102]), &10.24.into())
    );
    let name = level["objects"][1]["picture"].as_str().unwrap();
    assert_eq!(
        (&sprites[name]["size"], &sprites[name]["anchor"]),
        (&serde_json::json!([84, 44]), &serde_json::json!([2.0 / 84.0, 42.0 / 44.0]))
    );
    let picture = image::open(folder.path().join("out").join(sprites[name]["png"].as_str().unwrap()))
        .unwrap()
        .into_rgba8();
    assert_eq!([picture[(12, 32)][3], picture[(72, 8)][3]], [255, 0]);
    assert!(
        sprites[name.replace(".png", ".battered.png")].is_object()
            && level["objects"][0]["picture"].is_null()
    );
}
