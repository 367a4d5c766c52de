//! Goals, moves and switches through the command line.

use serde_json::{Value, json};

use super::{Run, project, repository, topple};

const SWEET: &str = "@level rules=puzzle\n@win any sweet touches ground\nwood-box 600 300 0 id=sweet health=none\n\
    @joint rope sweet world anchor_b=(0,-100) id=string cut=true\n";

fn on(text: &str, arguments: &str) -> Run {
    topple(project(&[("a.txt", text)]), arguments)
}

/// The code and the line of each.
fn problems(text: &str) -> Vec<(String, u64)> {
    let found = on(text, "check a.txt --json").json()["files"][0]["problems"].take();
    let summary =
        |problem: &Value| (problem["code"].as_str().unwrap().into(), problem["line"].as_u64().unwrap_or(0));
    found.as_array().unwrap().iter().map(summary).collect()
}

#[test]
fn move_and_shot_are_one_flag_and_keep_their_order() {
    let text = format!("{SWEET}birds 1\nwood-box 1400 100 0 id=crate tray=true\n");
    let [mixed, shots, moves] = [["--move", "--shot"], ["--shot"; 2], ["--move"; 2]].map(|[a, b]| {
        on(&text, &format!("sim a.txt {a} place:crate:900:500 {b} 80:0.2 {a} cut:L4@3 --json")).json()
    });
    assert!(mixed == shots && mixed == moves);
    assert_eq!(
        [&mixed["outcome"], &mixed["moves"], &mixed["birds_left"]],
        [&json!("won"), &json!(3), &json!(0)]
    );
    let run = on(&text, "sim a.txt --move place:crate:900");
    assert!(run.code == 2 && run.err.contains("place:ID:X:Y"), "{}", run.err);
}

#[test]
fn a_refused_move_ends_sim_and_render_with_its_reason() {
    let folder = project(&[("a.txt", &format!("{SWEET}wood-box 1400 100 0 id=crate tray=true\n"))]);
    for (wanted, reason) in [
        ("tap:sweet", "it cannot be tapped"),
        ("cut:thread", "nothing in the level has that id or line"),
        ("place:crate:600:310", "it would overlap something solid"),
        ("place:crate:2000:300", "it would not be in view"),
        ("place:crate:300:300:45", "it cannot be turned"),
    ] {
        for command in ["sim a.txt", "sim a.txt --json", "render a.txt -o a.png --size 64x36"] {
            let run = topple(&folder, &format!("{command} --move {wanted}"));
            assert_eq!((run.code, run.err), (1, format!("a.txt: the move {wanted} is refused: {reason}\n")));
        }
    }
    let refused = topple(&folder, "sim a.txt --json --move tap:sweet").json();
    assert_eq!(refused, json!({"refused": {"move": "tap:sweet", "reason": "it cannot be tapped"}}));
    assert!(!folder.path().join("a.png").exists());
    assert_eq!(topple(&folder, "render a.txt -o a.png --size 64x36 --move cut:string").code, 0);
}

#[test]
fn sim_says_why_a_level_ended_and_what_each_rule_did() {
    let text = format!(
        "{SWEET}@star moves 1\n@star not time 0.1\n@when time 0.5 do say \"Mind it\"\n@level max_moves=3\n"
    );
    let report = |text: &str, moves: &str| on(text, &format!("sim a.txt --json {moves}")).json();
    let won = report(&text, "--move cut:string@10");
    for (key, expected) in [
        ("reason", json!("goal-met")),
        ("reason_line", Value::Null),
        ("stars", json!(1)),
        ("moves", json!(1)),
        ("moves_left", json!(2)),
        ("said", json!([{"step": 30, "text": "Mind it"}])),
    ] {
        assert_eq!(won[key], expected, "{key}");
    }
    assert_eq!(won["rules"][2], json!({"line": 6, "kind": "star", "holds": false, "fired_at": []}));
    assert_eq!(won["rules"][3], json!({"line": 7, "kind": "when", "holds": true, "fired_at": [30]}));
    assert!(won["joints"][0]["id"] == "string" && won["joints"][0]["holds"] == false);

    let lost = report(&format!("{text}@lose any string gone text=\"Snap\""), "--move cut:string");
    assert_eq!(
        json!([lost["reason"], lost["reason_line"], lost["reason_text"], lost["stars"]]),
        json!(["rule", 9, "Snap", null])
    );
    assert_eq!(report(&format!("{text}@level time_limit=1"), "--steps 90")["reason"], "out-of-time");
    let undecided = report(&text, "");
    assert!(undecided["outcome"] == "playing" && undecided["reason"].is_null());
    let said = on(&text, "sim a.txt --move cut:string@10").out;
    assert!(said.contains("won:") && !said.contains("pig") && !said.contains("bird"), "{said}");
}

#[test]
fn what_a_switch_says_is_read_as_it_was_typed_or_as_a_spreadsheet_saved_it() {
    for (line, said) in [
        ("@when time 0 do say 007", "007"),
        ("@WHEN Time 0 DO Say “Don’t, 1,5 # yet”", "Don’t, 1,5 # yet"),
        ("@when,time,0,do,say,\"two words\",,", "two words"),
        ("@when;time;0;do;say;\"\"\"two, words\"\"\"", "two, words"),
    ] {
        assert_eq!(
            on(&format!("{SWEET}{line}"), "sim a.txt --steps 2 --json").json()["said"][0]["text"],
            said
        );
    }
}

#[test]
fn check_names_the_line_of_a_rule_that_makes_no_sense() {
    let with = |more: &str| format!("{SWEET}{more}\n");
    for (text, code, line) in [
        (with("@lose any swet gone"), "unknown-name", 5),
        (with("wood-box 900 615 0 passes=[nobody]"), "unknown-name", 5),
        (SWEET.replace("@win", "@star"), "no-goal", 1),
        (SWEET.replace(" cut=true", ""), "no-move", 1),
        (with("@level max_moves=0"), "no-move", 5),
        (SWEET.replace("any sweet touches ground", "no sweet gone for=1"), "wins-itself", 2),
        (with("@lose no sweet gone"), "lost-at-once", 5),
        (with("@when time 1 do reverse sweet"), "bad-switch", 5),
        (with("@when any sweet gone do destroy it"), "bad-switch", 5),
        (with("@star any sweet tapped"), "idle", 5),
        (with("@star 2 sweet gone"), "idle", 5),
        (with(&"@star moves 1\n".repeat(100)), "limit", 104),
        (with("wood-box 1400 100 0 id=crate tray=true\n@joint weld crate world"), "bad-joint", 6),
        (with("@when time 1 start sweet"), "bad-line", 5),
        (with("@solution tap:sweet"), "stale-solution", 5),
    ] {
        assert_eq!(problems(&text), [(code.into(), line)], "{text}");
    }
    assert_eq!(problems(&with(&"@star moves 1\n".repeat(99))), []);
    let run = on(&with("@lose any swet gone"), "check a.txt");
    let said = run.out + &run.err;
    assert!(
        run.code == 1 && said.contains("a.txt:5:11:") && said.contains("did you mean `sweet`?"),
        "{said}"
    );
}

#[test]
fn what_is_meant_to_move_in_a_puzzle_is_no_problem() {
    let falling = "@level rules=puzzle\n@win any ball in basket\nwood-box 600 100 0 id=ball health=none\n\
        ledge 900 600 0 id=basket sensor=true\nwood-plank 1500 100 0 tray=true\nwood-plank 1500 100 0 tray=true\n";
    let loose = "wood-box 300 100 0 health=none\n";
    let swinging = format!("{}@solution cut:string@20\n", SWEET.replace("(0,-100)", "(100,-100)"));
    for text in [falling.into(), format!("{falling}{loose}@level start=after-moves"), swinging] {
        assert_eq!(problems(&text), [], "{text}");
    }
    assert!(problems(&format!("{falling}{loose}")).contains(&("floating".into(), 7)));
}

#[test]
fn a_slingshot_has_all_three_tolerances() {
    let target = "birds 1\npig 1050 560 0 radius=80 body=static health=1\n";
    let windmill = "wood-plank 100 100 0 id=sail moves=true\n@joint hinge sail world 100 100 motor=90\n";
    for (text, seconds) in [(target.into(), Value::Null), (format!("{target}{windmill}"), json!(0.2))] {
        let solved = on(&text, "solve a.txt --players 4 --budget 300 --json").json();
        assert!(solved["tolerance_deg"].as_f64() >= Some(0.5));
        assert_eq!(
            [solved.get("tolerance_px"), solved.get("tolerance_s")],
            [Some(&Value::Null), Some(&seconds)]
        );
    }
}

#[test]
fn a_tiled_map_gives_the_keys_of_a_puzzle_as_properties() {
    let map = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="32" tileheight="32">
        <properties><property name="start" value="after-moves"/><property name="max_moves" type="int" value="2"/></properties>
        <objectgroup name="things"><object id="1" class="wood-box" x="0" y="0" width="50" height="50"><properties>
            <property name="tray" type="bool" value="true"/><property name="on_tap" value="remove"/>
            <property name="tags" value="[red, heavy]"/><property name="passes" value="heavy"/>
        </properties></object></objectgroup></map>"#;
    let folder = project(&[("a.tmx", map)]);
    let run = topple(&folder, "convert a.tmx a.json");
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    let level: Value = serde_json::from_slice(&std::fs::read(folder.path().join("a.json")).unwrap()).unwrap();
    let (settings, piece) = (&level["settings"], &level["tray"][0]);
    assert_eq!(
        json!([
            settings["start"],
            settings["max_moves"],
            piece["tags"],
            piece["passes"],
            piece["behaviours"]["tap"]
        ]),
        json!(["after-moves", 2.0, ["red", "heavy"], ["heavy"], {"on_tap": "remove"}])
    );
}

/// A game of apples and baskets, whose first four levels were given their goals in the editor.
#[test]
fn the_orchard_is_won_by_its_own_goals_and_speaks_of_no_pig() {
    let orchard = repository("tests/data/orchard");
    assert_eq!(topple(&orchard, "check --strict .").code, 0);
    let end_of = |level: u32, moves: &str| {
        let end = topple(&orchard, &format!("sim levels/level{level}.txt --json --move {moves}")).json();
        format!("{}: {}", end["outcome"].as_str().unwrap(), end["reason_text"].as_str().unwrap())
    };
    for (level, moves) in [(1, "42:0.7"), (2, "cut:hinge"), (3, "55:0.85"), (4, "56:0.7")] {
        assert_eq!(end_of(level, moves), "won: The apple is in the basket");
    }
    assert_eq!(
        [end_of(3, "45:0.8"), end_of(4, "41:0.7")],
        ["lost: No moves left", "lost: You broke the egg"]
    );
    let orchard = topple::Project::open(orchard).unwrap();
    let unworded = std::fs::read_to_string(repository("tests/data/orchard/levels/level4.txt"))
        .unwrap()
        .replace("text=", "# ");
    let game =
        topple::Game::new(&topple::Level::parse(unworded.as_bytes()).unwrap(), orchard.catalog()).unwrap();
    assert_eq!(game.goals()[1].text, "The egg is gone");
}
