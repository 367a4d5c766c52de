//! `topple tune`.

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
        "b.txt --difficulty 0.5",
        "a.txt --difficulty 1 -o a.txt",
        "a.txt --difficulty 1 -o a.xml",
        "a.txt --difficulty 1 --players 0",
    ] {
        assert_eq!(topple(&folder, &format!("tune {arguments}")).code, 2, "{arguments}");
    }
}
