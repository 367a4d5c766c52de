//! `solve`, `check --solve` and `map` on puzzles.

use serde_json::json;

use super::*;

const CATCH: &str = "@level rules=puzzle start=after-moves turn_limit=3 view=(500,380,700,500)\n\
    @win any ball in spot for=1 text=\"Catch\\u{1b}[2J\"\n@lose any ball touches ground\nball 600 200 0 restitution=0\n\
    ledge 600 400 0 id=spot sensor=true size=(200,80)\nledge 1400 100 0 id=shelf size=(160,20) tray=true\n";
const DROP: &str = "@level rules=puzzle\n@win any a touches ground\n@win not time 2\nwood-box 600 500 0 id=a health=none\n\
    @joint rope a world anchor_b=(0,-100) id=string cut=true\nwood-box 900 615 0 id=b on_tap=remove\n";

#[test]
fn a_puzzle_is_solved_rated_explained_and_stored() {
    let folder = project(&[("a.txt", CATCH)]);
    let solved = topple(&folder, "solve a.txt --players 20 --write --json").json();
    let number = |key: &str| solved[key].as_f64().unwrap();
    assert!(number("tolerance_px") >= 3.0 && solved["tolerance_deg"].is_null(), "{solved}");
    assert!(number("people_low") <= number("difficulty") && number("difficulty") <= number("people_high"));
    let curve: Vec<f64> = serde_json::from_value(solved["won_by_attempt"].clone()).unwrap();
    assert!(curve.len() == 10 && curve.is_sorted() && (curve[0] + number("difficulty") - 1.0).abs() < 1e-9);
    let is_miss = |loss: &Value| [&loss["kind"], &loss["line"]] == [&json!("out-of-moves"), &json!(2)];
    assert!(solved["losses"].as_array().unwrap().iter().any(is_miss), "{solved}");
    assert_eq!(solved["approaches"][0]["target_line"], 6);

    let made = solved["shots"][0].as_str().unwrap();
    assert_eq!(topple(&folder, &format!("sim a.txt --move {made} --json")).json()["outcome"], "won");
    assert!(
        std::fs::read_to_string(folder.path().join("a.txt"))
            .unwrap()
            .ends_with(&format!("@solution {made}\n"))
    );
    let text = topple(&folder, "solve a.txt --players 20").out;
    assert!(text.starts_with("won with 1 move: place:shelf:") && !text.contains('\u{1b}'), "{text}");
}

#[test]
fn a_check_fails_on_a_puzzle_that_cannot_be_won_and_a_cache_that_cannot_be_written_costs_nothing() {
    let folder = project(&[("a.txt", DROP), ("b.txt", &DROP.replace("cut=true", "")), ("file", "")]);
    assert_eq!(
        ["a", "b"].map(|name| topple(&folder, &format!("check {name}.txt --solve --players 4")).code),
        [0, 1]
    );
    let solve = |cache: &str| {
        Run::of(command(folder.path(), "solve a.txt --players 4 --json").env("TOPPLE_CACHE", cache))
    };
    let [first, again, uncached] = ["cache", "cache", "file/cache"].map(solve);
    assert!(first.out == again.out && first.out == uncached.out && uncached.code == 0);
    assert!(first.json()["people_low"].is_null() && snapshot(folder.path().join("cache")).len() == 2);
}

#[test]
fn each_map_has_rows_that_replay_as_it_says_and_a_picture() {
    for (text, header) in
        [(CATCH, "piece,x,y,won,progress,moves"), (DROP, "move,order,wait,won,progress,moves")]
    {
        let folder = project(&[("a.txt", text)]);
        let table = topple(&folder, "map a.txt --csv - --png a.png").out;
        assert_eq!(table.lines().next(), Some(header));
        for (won, outcome) in [("1", "won"), ("0", "lost")] {
            let row: Vec<_> =
                table.lines().map(|row| row.split(',').collect()).find(|row: &Vec<_>| row[3] == won).unwrap();
            assert_eq!(
                topple(&folder, &format!("sim a.txt --move {} --json", row[5])).json()["outcome"],
                outcome
            );
        }
        assert_eq!(resvg::tiny_skia::Pixmap::load_png(folder.path().join("a.png")).unwrap().width(), 1000);
    }
    let run = topple(project(&[("a.txt", DROP)]), "map a.txt --of places");
    assert!(run.code == 2 && run.err.contains("nothing to place"), "{}", run.err);
}
