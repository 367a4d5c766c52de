//! The README's commands work in a fresh checkout.

use super::*;

const SOLVED: [&str; 4] = ["level1.txt", "level2.txt", "mind-the-gap.txt", "the-swing.txt"];

#[test]
fn the_examples_that_need_no_display_succeed() {
    run_examples(|example| !is_slow(example));
}

#[test]
#[ignore = "solving and tuning take a minute; .ci/run runs it"]
fn the_examples_that_solve_a_folder_or_tune_a_level_succeed() {
    run_examples(is_slow);
}

fn is_slow(example: &&str) -> bool {
    example.contains("--solve") || example.starts_with("tune") || example.starts_with("vary")
}

fn run_examples(is_wanted: fn(&&str) -> bool) {
    let copy = tempfile::tempdir().unwrap();
    let entries = walkdir::WalkDir::new(repository("")).min_depth(1).into_iter();
    for entry in entries
        .filter_entry(|entry| {
            !["target", ".git", "node_modules"].iter().any(|name| entry.file_name() == *name)
        })
        .map(Result::unwrap)
    {
        let to = copy.path().join(entry.path().strip_prefix(repository("")).unwrap());
        if entry.file_type().is_dir() {
            std::fs::create_dir(to).unwrap()
        } else {
            _ = std::fs::copy(entry.path(), to).unwrap()
        }
    }
    // .ci/release solves every level, with an optimised program.
    for (path, _) in snapshot(copy.path().join("levels")).into_iter().filter(|_| is_wanted(&"--solve")) {
        if !SOLVED.iter().any(|name| path.ends_with(name)) {
            std::fs::remove_file(path).unwrap();
        }
    }
    if is_wanted(&"--solve") {
        std::fs::remove_file(copy.path().join("project.ron")).unwrap();
    }
    let readme = std::fs::read_to_string(repository("README.md")).unwrap();
    let lines = readme.lines().filter_map(|line| line.strip_prefix("topple ")?.split(['#', '>']).next());
    let examples: Vec<_> =
        lines.filter(|line| !line.trim().is_empty() && !line.starts_with("play")).filter(is_wanted).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let is_rated = ["solve", "tune", "vary"].iter().any(|word| example.contains(word));
        let run = topple(&copy, &(example.to_owned() + if is_rated { " --players 40" } else { "" }));
        assert_eq!(run.code, 0, "topple {example}\n{}{}", run.out, run.err);
    }
}
