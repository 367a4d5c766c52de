//! The README's commands work in a fresh checkout.

use super::*;

#[test]
fn every_example_that_needs_no_display_succeeds() {
    let copy = tempfile::tempdir().unwrap();
    let entries = walkdir::WalkDir::new(repository("")).min_depth(1).into_iter();
    for entry in entries
        .filter_entry(|entry| !["target", ".git"].iter().any(|name| entry.file_name() == *name))
        .map(Result::unwrap)
    {
        let to = copy.path().join(entry.path().strip_prefix(repository("")).unwrap());
        if entry.file_type().is_dir() {
            std::fs::create_dir(to).unwrap()
        } else {
            _ = std::fs::copy(entry.path(), to).unwrap()
        }
    }
    let readme = std::fs::read_to_string(repository("README.md")).unwrap();
    let lines = readme.lines().filter_map(|line| line.strip_prefix("topple ")?.split(['#', '>']).next());
    let examples: Vec<_> =
        lines.filter(|line| !line.trim().is_empty() && !line.starts_with("play")).collect();
    assert!(examples.len() >= 10);
    for example in examples {
        // The reader brings these two.
        if example.contains("level-4.xml") {
            std::fs::create_dir(copy.path().join("corpus")).unwrap();
            for path in ["level-4.xml", "corpus/level-4.xml"] {
                assert_eq!(topple(&copy, &format!("convert levels/level1.txt {path}")).code, 0);
            }
        }
        let run = topple(&copy, example);
        assert_eq!(run.code, 0, "topple {example}\n{}{}", run.out, run.err);
    }
}
