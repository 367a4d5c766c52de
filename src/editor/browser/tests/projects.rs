//! Storing, dropping, downloading and sharing.

use super::*;

#[test]
fn every_edit_is_stored_at_once_and_a_reload_comes_back_to_it() {
    let mut tab = Tab::first();
    assert!(tab.notice().starts_with("Press Play") && tab.text().contains("A hut"));
    assert!(tab.paste("bush 1 2 0").stored("levels/level1.txt")[0].contains("bush"));
    tab.harness.key_press_modifiers(Modifiers::ALT, Key::N);
    assert!(tab.frames().stored("levels/level2.txt").is_empty());
    assert!(tab.paste("wood-box 1 2 0").stored("levels/level2.txt")[0].contains("wood-box"));
    tab.harness.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    assert!(!tab.frames().stored("levels/level2.txt")[0].contains("wood-box"));
    assert!(tab.harness.state_mut().can_leave() && tab.reloaded().text().contains("bush"));
}

#[test]
fn a_project_leaves_as_a_zip_and_comes_back_as_another_byte_for_byte() {
    let files = [("levels/a.txt", "\u{feff}pig 1 2 0\r\n"), (".notes/x", "mine"), ("assets/disc.svg", DISC)];
    let mut tab = Tab::with(&files);
    let (name, zip) = tab.click("Download project").downloaded();
    let entries = unzip(&zip).unwrap();
    assert!(
        name == "game.zip"
            && files.iter().all(|(path, text)| file_in(&entries, &format!("game/{path}")) == *text)
    );
    tab.drop_files([("game (1).zip", &zip[..])]);
    assert_eq!(tab.stored("levels/a.txt"), [files[0].1; 2]);

    assert!(tab.drop_files([("cut.zip", &zip[..99])]).notice().starts_with("cut.zip is damaged"));
    tab.click("Your projects").click("Copy game").click("Delete game-2").click("Delete");
    assert_eq!(tab.folders(), ["game", "game-3", "my-game"]);
    assert_eq!(tab.click("Download game-3").downloaded().0, "game-3.zip");
    assert!(tab.click("Open my-game").text().contains("A hut"));
}

#[test]
fn what_is_dropped_joins_the_open_project_and_exports_are_downloads() {
    let mut tab = Tab::with(&[("project.ron", r#"(id: "test")"#), ("levels/a.txt", EASY)]);
    assert_eq!(tab.drop_files([("a.txt", EASY.as_bytes())]).stored("levels/a-2.txt"), [EASY]);
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="64" tileheight="64"><tileset firstgid="1" source="set.tsx"/><layer name="a" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;
    let set = r#"<tileset name="set" tilewidth="64" tileheight="64" tilecount="1" columns="1"><image source="set.svg" width="64" height="64"/></tileset>"#;
    tab.drop_files(
        [("map.tmx", map), ("set.tsx", set), ("set.svg", DISC)].map(|(name, text)| (name, text.as_bytes())),
    );
    assert!(tab.stored("levels/map.txt")[0].contains("@row") && tab.editor().panels.import.is_none());
    tab.drop_files([("win.ogg", &b"old"[..])]).drop_files([("sounds/win.ogg", &b"new"[..])]);
    let assets = tab.editor().workspace.project().project.root().unwrap().join("assets");
    assert!(
        tab.stored("assets/win.ogg") == ["new"]
            && tab
                .editor()
                .workspace
                .storage
                .list(&assets)
                .unwrap()
                .iter()
                .any(|path| path.to_string_lossy().contains(".win.ogg.replaced"))
    );
    assert!(
        tab.drop_files([("papers/a.pdf", &b"%PDF"[..])])
            .notice()
            .starts_with("papers has files that are no levels")
    );
    let art = Storage::in_memory([("art/disc.svg", DISC)]).zip(Path::new("art")).unwrap();
    assert_eq!(
        tab.drop_files([("art.zip", &art[..])]).click("Import 1 picture").stored("assets/disc.svg"),
        [DISC]
    );

    let (name, page) = tab.run(FileCommand::ExportWeb).click("Export").downloaded();
    assert!(name == "game.html" && String::from_utf8(page).unwrap().contains("receive(\"game\""));
    assert!(tab.notice().starts_with("Exported 3 levels to game.html") && tab.stored("game.html").is_empty());
    let (name, zip) = tab.run(FileCommand::ExportProject).click("Export").downloaded();
    assert!(name == "export.zip" && file_in(&unzip(&zip).unwrap(), "export/levels/a.json").contains("pig"));
    assert_eq!(tab.folders(), ["game", "my-game"]);
}

#[test]
fn all_of_a_project_is_stored_even_if_it_is_called_as_one_of_its_parts() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("a.txt", zip::write::SimpleFileOptions::default()).unwrap();
    let mut tab = Tab::first();
    tab.drop_files([("levels.zip", &zip.finish().unwrap().into_inner()[..])]);
    tab.drop_files([("disc.svg", DISC.as_bytes())]).click("Import 1 picture");
    assert!(tab.folders() == ["levels-2", "my-game"] && tab.stored("assets/disc.svg") == [DISC]);
}

#[test]
fn a_copy_of_the_examples_is_a_game_of_its_own() {
    let mut tab = Tab::first();
    let project = tab.click("Your projects").click("Start from the examples").editor().workspace.project();
    assert!(project.cards().len() > 30 && project.project.problems().next().is_none());
    assert_ne!(project.campaign().id, crate::project::Project::built_in().campaign(Vec::new()).id);
}

#[test]
fn two_tabs_never_overwrite_each_other() {
    let mut first = Tab::first();
    let mut second = Tab::visit(first.profile.clone(), Visit::default());
    assert!(second.is_on_start_page());
    second.click("Open my-game").paste("bush 1 2 0");
    assert!(first.frames().is_on_start_page() && first.notice().starts_with("Another tab"));

    // This one is edited before it hears that the other has taken the project back.
    first.click("Open my-game");
    let context = second.harness.ctx.clone();
    second.editor().take_pasted(&context, "wood-box 1 2 0");
    assert!(second.frames().notice().contains("in a copy") && second.folders() == ["my-game", "my-game-2"]);
    let mut stored = first.paste("glass-post 1 2 0").stored("levels/level1.txt");
    stored.sort_by_key(|text| text.contains("wood-box"));
    let has = |text: &String| ["bush", "glass-post", "wood-box"].map(|name| text.contains(name));
    assert_eq!(stored.iter().map(has).collect::<Vec<_>>(), [[true, true, false], [true, false, true]]);
}

#[test]
fn an_open_project_outlasts_a_cleared_storage_but_not_its_deletion() {
    let mut tab = Tab::first();
    tab.paste("bush 1 2 0").profile.borrow_mut().projects.clear();
    assert!(tab.tell(FromPage::Listed(Vec::new())).notice().contains("cleared"));
    assert!(tab.stored("levels/level1.txt")[0].contains("bush") && tab.folders() == ["my-game"]);
    Tab::visit(tab.profile.clone(), Visit::default()).click("Delete my-game").click("Delete");
    assert!(tab.frames().is_on_start_page() && tab.folders().is_empty());
}

#[test]
fn while_storage_fails_the_work_stays_and_can_be_downloaded() {
    let mut tab = Tab::first();
    tab.profile.borrow_mut().failure = Some(StoreFailure::Full);
    assert!(
        tab.paste("bush 1 2 0").notice().contains("storage is full") && !tab.harness.state_mut().can_leave()
    );
    let zip = tab
        .click("Your projects")
        .click("New project")
        .click("Your projects")
        .click("Download my-game")
        .downloaded()
        .1;
    assert!(file_in(&unzip(&zip).unwrap(), "my-game/levels/level1.txt").contains("bush"));

    tab.click("Open my-game").profile.borrow_mut().failure = None;
    tab.harness.run_steps(120);
    assert!(
        tab.stored("levels/level1.txt").iter().any(|text| text.contains("bush")) && tab.folders().len() == 2
    );
    assert!(tab.harness.state_mut().can_leave() && !tab.editor().is_unkept);
}

#[test]
fn a_link_plays_at_once_and_touches_no_project_until_it_is_remixed() {
    let prefabs = r#"(prefabs: {"melon": (extends: "pig")})"#;
    let text = "@level title=\"<b>Melons\"\nmelon 960 618 0 # Secret\n";
    let mut maker =
        Tab::with(&[("levels/a.txt", text), ("prefabs/a.ron", prefabs), ("assets/disc.svg", DISC)]);
    let link = maker
        .click("Copy link")
        .last(|message| if let ToPage::Copy { text } = message { Some(text.clone()) } else { None });
    let visit =
        |fragment: &str| Tab::visit(Rc::default(), Visit { fragment: fragment.into(), ..Visit::default() });
    let fragment = link.strip_prefix("here#").unwrap();

    let mut friend = visit(fragment);
    assert!(friend.folders().is_empty());
    assert_eq!(friend.click("Remix").text(), "@level title=\"<b>Melons\"\nmelon 960 618 0\n");
    assert!(friend.folders() == ["b-melons"] && friend.stored("prefabs/project.ron")[0].contains("melon"));
    let mut unlucky = visit(&fragment[..fragment.len() - 9]);
    assert!(unlucky.notice().contains("damaged") && unlucky.folders().is_empty());

    assert!(maker.paste("bush 1 2 0 sprite=disc.svg").click("Copy link").notice().contains("`disc.svg`"));
    assert_eq!(maker.click("Export for the web…").click("Export").downloaded().0, "game.html");
}
