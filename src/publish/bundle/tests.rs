use std::io::Read as _;
use std::path::Path;

use super::packing::archive;
use super::page::{WebPlayer, player};
use crate::playback::Fingerprint;
use crate::playback::playtest::version_of;
use crate::project::{Campaign, CampaignLevel, Project};
use crate::project::{UnpackedArchive, player_versions};
use crate::runtime::game::{Game, Outcome};
use crate::runtime::level::{Level, Move};
use crate::runtime::syntax::Effect;

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" height="8" width="8"></svg>"#;

fn page(title: &str, archive: &[u8]) -> String {
    let (mut packed, mut page) = (Vec::new(), Vec::new());
    flate2::read::GzEncoder::new(archive, flate2::Compression::default()).read_to_end(&mut packed).unwrap();
    player().unwrap().page(title, &Project::built_in(), packed).unwrap().write_to(&mut page).unwrap();
    String::from_utf8(page).unwrap()
}

fn packed(project: &Project) -> (Campaign, Vec<Level>, Vec<u8>) {
    let campaign = project.campaign(project.listing().levels);
    let levels: Vec<_> = campaign.levels.iter().map(|level| level.source.read().unwrap()).collect();
    let packed = archive(project, &campaign, &levels.iter().collect::<Vec<_>>(), true).unwrap().packed;
    let mut archive = Vec::new();
    flate2::read::GzDecoder::new(&*packed).read_to_end(&mut archive).unwrap();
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

    let UnpackedArchive { project, campaign, .. } = UnpackedArchive::unpack(&archive).unwrap();
    let picture =
        |index: usize| project.for_source(&campaign.levels[index].source).art.source("own.svg").unwrap().1;
    assert_eq!([picture(0), picture(1)], [SVG.as_bytes(), inner.as_bytes()]);
    assert!(UnpackedArchive::unpack(&archive[..archive.len() - 1]).is_none());
}

/// In the page, each level has its key, its world and its version, and looks as it does in the project.
fn assert_plays_alike(project: &Project) -> Vec<u8> {
    let (campaign, levels, archive) = packed(project);
    let bundle = UnpackedArchive::unpack(&archive).unwrap();
    assert_eq!(
        (bundle.campaign.levels.len(), &bundle.campaign.id.current),
        (levels.len(), &campaign.id.current)
    );
    assert!(bundle.is_playtest && bundle.project.file_problems().next().is_none());
    let summary = |entry: &CampaignLevel, project: &Project| {
        let (level, catalog) = (entry.source.read().unwrap(), &project.catalog);
        let looks = Fingerprint::of(&level, catalog, level.settings().rules, Effect::Looks);
        let mut game = Game::new(&level, catalog).unwrap();
        crate::testing::run(&mut game, 30);
        (entry.key(), entry.world.clone(), version_of(&level, catalog), looks, game.state_hash())
    };
    for (old, new) in campaign.levels.iter().zip(&bundle.campaign.levels) {
        assert_eq!(summary(old, project), summary(new, &bundle.project));
    }
    archive
}

#[test]
fn the_shipped_levels_play_alike_in_a_page_that_can_be_mailed() {
    assert!(page("", &assert_plays_alike(&Project::built_in())).len() < 6_000_000);
}

#[test]
fn levels_with_every_key_play_alike_without_what_is_private() {
    for folder in ["1/project", "2/keys", "4/project"] {
        assert_plays_alike(&Project::around(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/frozen").join(folder),
        ));
    }
    let prefabs = r#"(
        materials: { "wood": (density: 2), "base": (friction: 0.1), "alloy": (extends: "base"), "soft": () },
        prefabs: {
            "pig": (radius: 22, role: pig, health: 99), "root": (size: (40, 40), material: "alloy"),
            "leaf": (extends: "root", material: "stone"), "own-egg": (radius: 9),
            "hen": (extends: "bird", ability: egg, egg: "own-egg", multipliers: [("soft", 2)]),
        },
    )"#;
    let level = "birds hen\nbig-pig 900 600 0\nleaf 500 600 0\nwood-box 700 600 0 health=1 health=2\n";
    assert_plays_alike(&Project::in_memory([("prefabs/own.ron", prefabs), ("levels/a.txt", level)]));
}

#[test]
fn a_puzzle_keeps_the_names_that_play_needs_and_a_testers_moves_fit_the_designers_level() {
    let prefabs = r#"(prefabs: {
        "ramp": (extends: "ledge", tray: true, sprite: "ramp.svg", passes: ["ghost", "veil"]),
        "spook": (tags: ["ghost"]),
    })"#;
    let text = "# A secret.\n\n@level rules=puzzle\n@win any sweet touches ground secret=1 text=\"Drop it\"\n\
        ramp 1400 100 0\nwood-box 100 615 0 on_tap=remove id=\"secret box\"\nwood-box 600 300 0 id=sweet\n\
        @joint rope sweet world anchor_b=(0,-100) cut=true\nledge 900 100 0 id=veil\nledge 900 200 0 id=secret\n\
        wood-box 200 615 0 on_tap=remove id=spare\n@joint weld veil world id=secret-weld\n";
    let project =
        Project::in_memory([("prefabs/own.ron", prefabs), ("levels/a.txt", text), ("assets/ramp.svg", SVG)]);
    let archive = assert_plays_alike(&project);
    let packed = String::from_utf8_lossy(&archive);
    let words = ["secret", "spook", "assets/bird.svg", "assets/ramp.svg", "Drop it"];
    assert_eq!(words.map(|word| packed.contains(word)), [false, false, false, true, true]);

    let bundle = UnpackedArchive::unpack(&archive).unwrap();
    let in_page =
        Game::new(&bundle.campaign.levels[0].source.read().unwrap(), &bundle.project.catalog).unwrap();
    let written = ["place:l5:300:300", "tap:l6", "tap:spare", "cut:l8"];
    let moves: Vec<Move> = written.iter().map(|text| text.parse().unwrap()).collect();
    let recorded = |made: &Move| in_page.move_for(in_page.action_for(made).unwrap()).unwrap().to_string();
    assert_eq!(moves.iter().map(recorded).collect::<Vec<_>>(), written);
    let own = Game::new(&crate::testing::level(text), &project.catalog).unwrap();
    let [tested, designed] = [in_page, own].map(|mut game| {
        game.play_moves(&moves).unwrap();
        (game.outcome(), game.state_hash())
    });
    assert!(tested == designed && tested.0 == Outcome::Won);
}

#[test]
fn an_id_that_spells_a_role_is_kept_for_the_zone_that_finds_it() {
    let text = "@level rules=puzzle\nwood-box 300 300 0 id=food\nwind 300 300 0 zone_for=food\n";
    assert_plays_alike(&Project::in_memory([("levels/a.txt", text)]));
}

#[test]
fn a_line_gives_no_id_that_is_a_name_already() {
    let text = "@level rules=puzzle\nwood-box 100 615 0 on_tap=remove\nwood-box 300 615 0 tags=[l2]\n@win any l2 gone\n";
    let archive = assert_plays_alike(&Project::in_memory([("levels/a.txt", text)]));
    assert!(!String::from_utf8_lossy(&archive).contains("id=l2"));
}

#[test]
fn a_title_stays_text() {
    let page = page("</title><script>alert(1)</script>{{scripts}}", b"");
    assert!(page.contains("<title>&lt;/title&gt;&lt;script&gt;alert(1)&lt;/script&gt;{{scripts}}</title>"));
    assert!(!page.contains("<script>alert"));
}

#[test]
fn a_player_of_another_version_is_refused() {
    let versions = player_versions().replace("simulation ", "simulation 1");
    assert!(
        WebPlayer { versions: &versions, ..player().unwrap() }
            .page("", &Project::built_in(), Vec::new())
            .err()
            .unwrap()
            .to_string()
            .contains("run web/build")
    );
}

#[test]
fn a_game_takes_its_look_into_the_page() {
    let text = r##"(logo: "logo.svg", icon: "logo.svg", launcher: "arm.svg", text_color: "#123456", credits: "</script>")"##;
    let project = Project::in_memory([
        ("project.ron", text),
        ("levels/a.txt", "pig 600 618 0\n"),
        ("assets/logo.svg", SVG),
        ("assets/arm.svg", SVG),
        ("assets/draft.svg", SVG),
    ]);
    let unpacked = UnpackedArchive::unpack(&packed(&project).2).unwrap().project;
    assert!(unpacked.look == project.look && unpacked.art.launcher.as_deref() == Some("arm.svg"));
    let lost = Project::in_memory([
        ("project.ron", r#"(logo: "/home/me/secret.png")"#),
        ("levels/a.txt", "pig 600 618 0\n"),
    ]);
    assert!(!String::from_utf8_lossy(&packed(&lost).2).contains("secret"));
    assert_eq!(["logo.svg", "arm.svg", "draft.svg"].map(|file| unpacked.art.has(file)), [true, true, false]);
    let mut page = Vec::new();
    player().unwrap().page("", &project, Vec::new()).unwrap().write_to(&mut page).unwrap();
    let head = String::from_utf8_lossy(&page[..4000]).into_owned();
    assert!(head.contains("--text: #123456") && head.contains("href=\"data:image/png;base64,"), "{head}");
}
