use proptest::prelude::*;

use super::order::key_of;
use super::*;

fn texts(items: &[Item]) -> Vec<&str> {
    items.iter().map(|item| &*item.text).collect()
}

fn keys(items: &[Item]) -> Vec<String> {
    items.iter().map(|item| key_of(&item.text)).collect()
}

/// Without the spaces around it, which the file does not keep.
fn awkward_text() -> impl Strategy<Value = String> {
    let trimmed = crate::testing::awkward_text().prop_map(|text| text.trim().to_owned());
    trimmed.prop_filter("it is blank", |text| !text.is_empty())
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]
    #[test]
    fn whatever_is_written_is_read_back(title in awkward_text(), world in awkward_text(), name in awkward_text()) {
        let path = format!("levels/{name}.txt");
        let key = key_of(&path);
        let file = ProjectFile::empty(Path::new("game")).with_title(&title)?.with_id()?;
        let file = file.with_path_in_world(&path, &world)?.with_path_in_world("b", &world)?;
        let file = file.with_order(&[(&path, None), ("b", None)])?.with_rename("a", &path)?.with_rename(&path, "c")?;
        prop_assert_eq!(file.text_of(TITLE), Some(&*title));
        prop_assert_eq!(texts(file.former_ids()), [&*title, "game"]);
        prop_assert_eq!(keys(file.order()), [&*key, "b"]);
        prop_assert_eq!((file.worlds().len(), &*file.worlds()[0].title.text), (1, &*world));
        prop_assert_eq!(keys(&file.worlds()[0].levels), [&*key, "b"]);
        let renames: Vec<_> = file.renames().into_iter().map(|paths| keys(paths)).collect();
        prop_assert_eq!(renames, [["a", &*key], [&*key, "c"]]);
        let new = ProjectFile::parse(PROJECT_FILE.into(), new_project_file(&title).as_bytes())?;
        prop_assert_eq!(new.text_of(TITLE), Some(&*title));
    }
}

#[test]
fn a_key_that_a_project_had_for_itself_is_kept() {
    let own = "(renamed: true, former_ids: 3)";
    let file = ProjectFile::parse(Path::new("game").join(PROJECT_FILE), own.as_bytes()).unwrap();
    let file = file.with_id().unwrap().with_rename("a", "b").unwrap();
    assert!(file.text.as_str().starts_with(own.trim_end_matches(')')));
    assert_eq!((texts(file.former_ids()), file.renames().len()), (vec!["game"], 1));
}
