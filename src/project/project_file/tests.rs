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

#[test]
fn a_frozen_look_is_read_whole_and_each_file_that_cannot_be_used_is_named_with_its_line() {
    use crate::project::{LookKey, Project};
    let text = include_str!("../../../tests/data/frozen/6/look/project.ron");
    let project = Project::in_memory([
        ("project.ron", text),
        ("assets/round.ttf", "no font"),
        ("assets/logo.svg", "<svg"),
    ]);
    assert!(LookKey::ALL.into_iter().all(|key| project.look.get(key).is_some()));
    assert_eq!(&**project.look.get(LookKey::Credits).unwrap(), "Levels by me\n\nArt by me too");
    assert_eq!(project.look.color(LookKey::ButtonColor).hex(), "#008855");
    let problems: Vec<_> =
        project.problems().map(|(_, problem)| (problem.line.unwrap(), problem.code())).collect();
    assert_eq!(
        problems,
        [(3, "bad-sprite"), (4, "bad-sprite"), (5, "bad-sprite"), (6, "bad-sprite"), (7, "bad-font")]
    );
    assert_eq!(Project::in_memory([("project.ron", project.look.to_project_file())]).look, project.look);
}

#[cfg(feature = "player")]
#[test]
fn a_font_that_is_damaged_or_cut_short_is_refused() {
    let font = epaint_default_fonts::HACK_REGULAR;
    assert_eq!(crate::media::assets::check_font(font), Ok(()));
    let head = skrifa::FontRef::new(font).unwrap().table_data(skrifa::Tag::new(b"head")).unwrap();
    let units_at = head.as_bytes().as_ptr() as usize - font.as_ptr() as usize + 18;
    for units in [0, 16] {
        let damaged = [&font[..units_at], &[0, units], &font[units_at + 2..]].concat();
        assert_eq!(crate::media::assets::check_font(&damaged), Err("it is damaged"));
    }
    for length in [0, 3, 40, 2000, font.len() / 2, font.len() - 20] {
        assert!(crate::media::assets::check_font(&font[..length]).is_err(), "{length}");
    }
}
