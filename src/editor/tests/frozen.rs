//! What each release kept for a user. The command line's files are in `tests/suite/frozen.rs`.

use super::*;

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/frozen/1");

#[test]
fn every_setting_is_read() {
    for path in ["user/settings.ron", "../2/user/settings.ron"].map(|path| Path::new(FROZEN).join(path)) {
        let folders = UserFolders::within(Storage::disk(), path.with_file_name(""));
        let now = ron::to_string(&Preferences::load(&folders)).unwrap();
        let then = std::fs::read_to_string(path).unwrap().replace([' ', '\n'], "");
        for setting in then.split(',').map(|part| part.trim_matches(['(', ')'])) {
            assert!(now.contains(setting), "{setting} is not in {now}");
        }
    }
}

#[test]
fn a_recovery_copy_is_restored_and_a_structure_is_offered() {
    let folder = tempfile::tempdir().unwrap();
    for entry in walkdir::WalkDir::new(FROZEN).into_iter().flatten() {
        if entry.path().is_file() && entry.file_name() != "settings.ron" {
            let copy = folder.path().join(entry.path().strip_prefix(FROZEN).unwrap());
            write(&copy, &std::fs::read_to_string(entry.path()).unwrap());
        }
    }
    let mut editor = TestEditor::start(Storage::disk().clone(), Rc::new(folder));
    assert!(editor.project().project.structures.contains_key("gate"));
    editor.command("Restore unsaved work");
    assert_eq!(editor.text(), "pig 960 618 0 # unsaved\n");
    assert_eq!(editor.tab().path(), Some(Path::new("levels/castle.txt")));
}
