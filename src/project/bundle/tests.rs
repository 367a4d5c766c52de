use super::page::{PLAYER, WebPlayer};
use super::*;
use crate::playback::playtest::version_of;
use crate::project::{Campaign, Project};
use crate::runtime::level::Level;

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" height="8" width="8"></svg>"#;

fn packed(project: &Project) -> (Campaign, Vec<Level>, Vec<u8>) {
    let campaign = project.campaign(project.listing().levels);
    let levels: Vec<_> = campaign.levels.iter().map(|level| level.source.read().unwrap()).collect();
    let archive = project.archive(&campaign, &levels, true).unwrap();
    (campaign, levels, archive)
}

#[test]
fn a_bundle_has_the_art_that_is_used_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let inner = SVG.replace('8', "9");
    for (path, text) in [
        ("prefabs/own.ron", r#"(prefabs: { "own": (sprite: "own.svg", sound: "bell") })"#),
        ("levels/a.txt", "own 600 618 0\n"),
        ("levels/ice/b.txt", "own 600 618 0\n"),
        ("levels/ice/assets/own.svg", &inner),
        ("assets/own.svg", SVG),
        ("assets/spare.svg", SVG),
        ("assets/bell-hit.wav", ""),
        ("assets/music.ogg", ""),
        ("assets/spare.wav", ""),
    ] {
        std::fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    let (.., archive) = packed(&Project::around(folder.path()));
    let index = String::from_utf8_lossy(archive.split(|byte| *byte == b'\n').next().unwrap());
    let names = ["assets/bird.svg", "bell-hit.wav", "music.ogg", "spare", "assets/pig.svg"];
    assert_eq!(names.map(|name| index.contains(name)), [true, true, true, false, false]);
    assert!(!index.contains(&*folder.path().to_string_lossy()));

    let Bundle { project, campaign, .. } = Bundle::unpack(&archive).unwrap();
    let picture =
        |index: usize| project.for_source(&campaign.levels[index].source).art.source("own.svg").unwrap().1;
    assert_eq!([picture(0), picture(1)], [SVG.as_bytes(), inner.as_bytes()]);
    assert!(Bundle::unpack(&archive[..archive.len() - 1]).is_none());
}

#[test]
fn the_shipped_levels_keep_their_keys_worlds_and_versions() {
    let project = Project::at(None);
    let (campaign, levels, archive) = packed(&project);
    let bundle = Bundle::unpack(&archive).unwrap();
    assert_eq!((bundle.campaign.levels.len(), &bundle.campaign.id), (levels.len(), &campaign.id));
    assert!(bundle.is_playtest);
    for ((old, level), new) in campaign.levels.iter().zip(&levels).zip(&bundle.campaign.levels) {
        assert_eq!((old.key(), &old.world), (new.key(), &new.world));
        assert_eq!(
            version_of(level, &project.catalog),
            version_of(&new.source.read().unwrap(), &bundle.project.catalog)
        );
    }
    assert!(PLAYER.page("", &archive).unwrap().len() < 6_000_000);
}

#[test]
fn a_title_stays_text() {
    let page = PLAYER.page("</title><script>alert(1)</script>{{scripts}}", b"").unwrap();
    assert!(page.contains("<title>&lt;/title&gt;&lt;script&gt;alert(1)&lt;/script&gt;{{scripts}}</title>"));
    assert!(!page.contains("<script>alert"));
}

#[test]
fn a_player_of_another_version_is_refused() {
    let versions = player_versions().replace("simulation ", "simulation 1");
    assert!(WebPlayer { versions: &versions, ..PLAYER }.page("", b"").unwrap_err().contains("run web/build"));
}
