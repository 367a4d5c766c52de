//! Ranges, `topple tune` and `topple vary`.

use super::*;

const TOUGH: &str = "# Mine\r\nbirds 1\r\npig  500 618 0 body=static health=20 # tough\r\n";

#[test]
fn the_first_suggestion_is_written_and_a_level_that_is_there_is_written_unchanged() {
    let folder = project(&[("a.txt", TOUGH)]);
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let run = topple(&folder, "tune a.txt --difficulty 0 --players 24 -o b.txt --json");
    assert_eq!((run.code, &run.json()["reached"], &run.json()["difficulty"]), (0, &true.into(), &1.0.into()));
    assert!(
        read("b.txt") != TOUGH
            && read("b.txt").starts_with("# Mine\r\n")
            && read("b.txt").contains("# tough\r\n")
    );
    assert!(run.json()["suggestions"][0]["difficulty"].as_f64().unwrap() <= 0.05);

    assert_eq!(topple(&folder, "tune a.txt --difficulty 1 --players 24 -o c.txt").code, 0);
    assert_eq!(read("c.txt"), TOUGH);
}

#[test]
fn a_target_out_of_reach_is_a_no_and_bad_arguments_cannot_run() {
    let folder = project(&[
        ("a.txt", "birds 1\npig 500 -9000 0 body=static locked=true\n"),
        ("b.txt", "@level rules=sandbox\n"),
    ]);
    assert_eq!(topple(&folder, "tune a.txt --difficulty 0.5 --players 8").code, 1);
    for arguments in [
        "a.txt --difficulty 1.5",
        "a.txt --difficulty nan",
        "a.txt",
        "a.txt --tries 11",
        "a.txt --tries 2 --difficulty 0.5",
        "b.txt --difficulty 0.5",
        "a.txt --difficulty 1 -o a.txt",
        "a.txt --difficulty 1 -o a.xml",
        "a.txt --difficulty 1 --players 0",
    ] {
        assert_eq!(topple(&folder, &format!("tune {arguments}")).code, 2, "{arguments}");
    }
}

const RANGED: &str = "tests/data/frozen/6/ranges.txt";

#[test]
fn a_bad_range_is_an_error_with_its_place_and_what_to_write() {
    let level = "pig 500 618 0 id=target\nwood-box 700 615 0 group=hut\n";
    for (range, code, column, words) in [
        ("targit x 1 2", "unknown-name", 7, "did you mean `target`"),
        ("bird density 1 2", "unknown-name", 7, "@vary level birds"),
        ("hut widht 1 2", "bad-range", 11, "did you mean `width`"),
        ("hut radius 1 2", "bad-range", 11, "`width` or `height`"),
        ("hut material 1 2", "bad-range", 11, "no single number"),
        ("level gravity 1 2", "bad-range", 13, "`gravity.x` or `gravity.y`"),
        ("level birds 1 2.5", "bad-range", 21, "whole number"),
        ("hut health -1 2", "bad-range", 18, "within the limits"),
        ("hut x 2 1", "bad-range", 13, "lower first"),
        ("hut x 1", "bad-line", 1, "two numbers"),
        ("hut x 1 far", "bad-value", 15, "MAX"),
    ] {
        let run = topple(project(&[("a.txt", &format!("{level}@vary {range}\n"))]), "check a.txt --json");
        let problem = &run.json()["files"][0]["problems"][0];
        assert_eq!(
            (run.code, &problem["code"], &problem["line"], &problem["column"]),
            (1, &code.into(), &3.into(), &column.into()),
            "{range}"
        );
        assert!(problem["message"].as_str().unwrap().contains(words), "{problem}");
    }
}

#[test]
fn ranges_change_nothing_in_play_and_stay_out_of_a_page() {
    let ranged = std::fs::read_to_string(repository(RANGED)).unwrap();
    let plain: String =
        ranged.lines().filter(|line| !line.starts_with("@vary")).map(|line| line.to_owned() + "\n").collect();
    let [with, without] = [&ranged, &plain].map(|text| {
        let folder = project(&[("levels/a.txt", text), ("project.ron", "(id: \"same\", title: \"Same\")")]);
        assert_eq!(topple(&folder, "check . --strict").code, 0);
        assert_eq!(topple(&folder, "bundle . -o a.html").code, 0);
        (
            topple(&folder, "sim levels/a.txt --shot 20:1 --json").out,
            std::fs::read(folder.path().join("a.html")).unwrap(),
        )
    });
    assert!(with == without && ranged != plain);
}

const FAR: &str = "# Mine\nbirds 1\npig 500 618 0 body=static\n@vary pig x 400 1200\n@vary pig y 100 600\n@vary pig radius 6 40\n";

#[test]
fn the_same_seed_writes_the_same_levels_on_any_threads_and_no_level_is_replaced() {
    let folder = project(&[("a.txt", FAR)]);
    let vary =
        |rest: &str| topple(&folder, &format!("vary a.txt --count 2 --difficulty 0:0.4 --players 24 {rest}"));
    let texts = |name: &str| {
        snapshot(folder.path().join(name)).into_iter().map(|(_, bytes)| bytes).collect::<Vec<_>>()
    };
    let run = vary("-o one/new -j 1 --json");
    assert_eq!((run.code, &run.json()["reached"]), (0, &true.into()), "{}{}", run.out, run.err);
    let levels = run.json()["levels"].as_array().unwrap().clone();
    assert!(
        levels[0]["path"].as_str().unwrap().ends_with("a-01.txt")
            && levels[0]["difficulty"].as_f64() < levels[1]["difficulty"].as_f64()
    );
    assert_eq!(topple(&folder, "check one --strict").code, 0);
    let solved = topple(&folder, "solve one/new/a-02.txt --players 24 --json").json();
    assert_eq!(solved["difficulty"], levels[1]["difficulty"]);

    vary("-o three -j 3");
    vary("-o other --seed 1");
    assert!(texts("one") == texts("three") && texts("one") != texts("other"));
    let refused = vary("-o three --seed 1");
    assert!(
        refused.code == 2 && refused.err.contains("a-01.txt") && texts("one") == texts("three"),
        "{}",
        refused.err
    );
}

#[test]
fn vary_passes_no_missing_picture_on() {
    let folder = project(&[("a.txt", "pig 500 618 0 sprite=gone.png\n@vary pig x 400 600\n")]);
    let run = topple(&folder, "vary a.txt --count 2 --difficulty 0:0.1 -o out");
    assert!(
        run.code == 2 && run.err.contains("gone.png") && !folder.path().join("out").exists(),
        "{}",
        run.err
    );
}

#[test]
fn vary_says_what_the_ranges_can_give_or_how_to_add_one() {
    let folder = project(&[("a.txt", "pig 500 618 0\n@vary pig x 490 510\n"), ("b.txt", "pig 500 618 0\n")]);
    let run = topple(&folder, "vary a.txt --count 2 --difficulty 0.5:0.9 --players 16 -o out");
    assert!(
        run.code == 1 && run.out.contains("not 0.5 to 0.9") && snapshot(folder.path().join("out")).len() == 2,
        "{}",
        run.out
    );
    let run = topple(&folder, "vary b.txt --count 2 --difficulty 0.5:0.9 -o out");
    assert!(run.code == 2 && run.err.contains("`@vary pig x 450 700`"), "{}", run.err);
    for arguments in [
        "0 --difficulty 0:1 -o x",
        "101 --difficulty 0:1 -o x",
        "2 --difficulty 1:0 -o x",
        "2 --difficulty 0.5 -o x",
        "2 --difficulty 0:1 -o b.txt",
    ] {
        assert_eq!(topple(&folder, &format!("vary a.txt --count {arguments}")).code, 2, "{arguments}");
    }
}
