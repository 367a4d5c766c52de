//! The disk and memory behave alike.

use super::*;

/// `test` gets each storage, and an empty folder in it.
fn on_both(test: impl Fn(&Storage, &Path)) {
    test(Storage::disk(), tempfile::tempdir().unwrap().path());
    let (memory, folder) = (Storage::in_memory([("other.txt", "")]), Path::new("/home/work"));
    memory.create_folder(folder).unwrap();
    test(&memory, folder);
}

#[test]
fn files_are_written_read_renamed_and_removed() {
    on_both(|storage, folder| {
        let [a, b] = ["deep/a.txt", "b.txt"].map(|name| folder.join(name));
        assert!(storage.write(&a, b"one").unwrap_err().to_string().ends_with("no such file or directory"));
        storage.write_with_folders(&a, b"one").unwrap();
        assert_eq!(storage.read(&folder.join("deep/../deep/./a.txt"), 3).unwrap(), b"one");
        assert_eq!(storage.read(&a, 2).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
        assert!(
            storage.write(&folder.join("deep"), b"").is_err()
                && storage.remove(&folder.join("deep")).is_err()
        );
        assert!(storage.create_folder(&a.join("below")).is_err());
        storage.rename(&a, &b).unwrap();
        assert_eq!(storage.read_optional(&a).unwrap(), None);
        assert!(
            storage.is_same_file(&b, &folder.join("deep/../b.txt"))
                && storage.is_folder(&folder.join("deep"))
        );
        for path in storage.list(folder).unwrap() {
            storage.remove(&path).unwrap();
        }
        assert!(storage.list(folder).unwrap().is_empty());
    });
}

#[test]
fn a_walk_keeps_to_its_depth_and_to_what_is_wanted() {
    on_both(|storage, folder| {
        let names =
            ["a/b.txt", "a b.txt", "c.txt", ".hidden/d.txt", "a/deep/e.txt"].map(|name| folder.join(name));
        for path in &names {
            storage.write_with_folders(path, b"").unwrap();
        }
        assert_eq!(storage.walk(folder, 2, &mut |path| !Walk::is_hidden(path)).files, names[..3]);
        assert_eq!(storage.walk_visible(&names[2]).files, names[2..3]);
        assert!(storage.walk_visible(&folder.join("none")).files.is_empty());
    });
}

#[test]
fn a_failure_at_the_last_file_of_a_batch_takes_back_the_others() {
    on_both(|storage, folder| {
        let [old, new, last] = ["old.txt", "deep/er/new.txt", "last.txt"].map(|name| folder.join(name));
        storage.write(&old, b"old").unwrap();
        let batch = Batch::new(storage);
        for path in [&old, &new, &last] {
            batch.add_with_folders(path, b"new").unwrap();
        }
        storage.create_folder(&last).unwrap();
        assert!(batch.commit().is_err());
        assert_eq!(storage.read_limited(&old).unwrap(), b"old");
        assert_eq!(storage.list(folder).unwrap(), [last, old]);
    });
}

#[test]
fn a_lock_has_one_holder() {
    on_both(|storage, folder| {
        let held = storage.lock(&folder.join("lock")).unwrap();
        assert_eq!(storage.lock(&folder.join("lock")).unwrap_err().kind(), io::ErrorKind::WouldBlock);
        drop(held);
        assert!(storage.lock(&folder.join("lock")).is_ok());
    });
}

#[test]
fn what_is_built_in_cannot_be_changed() {
    let path = built_in_folder("project.ron");
    assert!(Storage::built_in().write(&path, b"").is_err() && Storage::built_in().remove(&path).is_err());
}
