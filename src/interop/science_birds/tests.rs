use proptest::prelude::*;

use super::elements::scan;
use super::pieces::PIECES;
use super::*;
use crate::analysis::{Cancellation, Stability};
use crate::runtime::game::{Action, Game};
use crate::runtime::level::{Level, Shot};
use crate::runtime::prefab::{Catalog, Role};
use crate::runtime::syntax::Choice as _;
use crate::testing::{HUT, awkward_text, level, seeded};

const TOWER: &str = r#"<?xml version="1.0" encoding="utf-16"?>
<Level width ="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30">
<Birds>
<Bird type="BirdBlue"/><Bird type="BirdRed"/>
</Birds>
<Slingshot x="-8" y="-2.5">
<GameObjects>
<Block type="RectFat" material="stone" x="2" y="-3.075" rotation="90.00001" />
<Block type="SquareHole" material="ice" x="2" y="-2.23" rotation="1.5e-05" />
<Pig type="BasicSmall" material="" x="2" y="-1.585" rotation="359.9935" />
<TNT type="" x="4" y="-3.17" />
<Platform type="Platform" x="6" y="-1" rotation="30" scaleX="-2" scaleY="0.5" />
</GameObjects>
</Level>
"#;

fn imported(xml: &str) -> Level {
    read(xml.as_bytes(), None).unwrap()
}

fn objects_in(elements: &str) -> Vec<String> {
    let level = imported(&format!("<Level><GameObjects>\n{elements}</GameObjects>"));
    level
        .objects()
        .map(|(_, object)| crate::runtime::level::Content::Object(object.clone()).plain_line())
        .collect()
}

fn problems(level: &Level) -> Vec<String> {
    level.problems(&Catalog::built_in()).iter().map(ToString::to_string).collect()
}

fn exported(level: &Level) -> (String, Vec<String>) {
    let (xml, losses) = write(level, &Catalog::built_in());
    (xml, losses.iter().map(ToString::to_string).collect())
}

#[test]
fn an_ill_formed_file_becomes_one_object_for_each_element_at_the_same_line() {
    let level = imported(TOWER);
    assert_eq!(
        level.to_text(),
        "\
# From Science Birds XML, with the original sizes and physics.
@level gravity=(0,490.5) sling=(232.5,550) sling_pull=50 view=(-110,-110,1500,844) bounds=(-285,none,1565,820) \
damage_by=relative-speed hit_speed=0 ground_material=original-ground
birds original-bird-blue original-bird-red

original-rect-fat 740 618.75 -90 material=sb-stone
original-square-hole-ice 740 576.5 0
original-pig-small 740 544.25 0.01
original-tnt 840 623.5 0
original-platform 940 515 -30 size=(64,16)
"
    );
    let lines = level.line_numbers();
    assert_eq!(level.objects().map(|(id, _)| lines.of(id)).collect::<Vec<_>>(), [9, 10, 11, 12, 13]);
    assert_eq!(problems(&level), [""; 0]);
    assert!(Game::new(&level, &Catalog::built_in()).unwrap().stands());
}

#[test]
fn it_reads_alike_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{FEFF}{TOWER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        TOWER.replace('\n', "\r\n"),
        TOWER.replace('\n', ""),
        TOWER.replace('"', "'"),
        TOWER.replace("-3.075", "−3,075"),
        TOWER.to_lowercase(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(read(&bytes, None).unwrap().to_text(), imported(TOWER).to_text());
    }
}

#[test]
fn the_old_dialects_are_read() {
    assert_eq!(imported("<Level><BirdsAmount> 4 </BirdsAmount>").birds().0.len(), 4);
    assert_eq!(
        objects_in(
            r#"<Platform x="0" y="0" scale="3"/> <Platform x="0" y="0" width="3" rotation="45"/> <Platform type="Platform2" x="0" y="0"/>
            <Pig type="PigBasicSmall" x="0" y="0"/> <Block type="RectTiny" x="0" y="0"/>"#
        ),
        [
            "original-platform 640 465 0 size=(96,96)",
            "original-platform 671.5 480.75 0 size=(95,32)",
            "original-platform 640 465 0",
            "original-pig-small 640 465 0",
            "original-rect-tiny 640 465 0"
        ]
    );
}

#[test]
fn whatever_is_skipped_or_replaced_is_named_with_its_line_and_noted_in_the_text() {
    let level = imported(
        "<Level>\n<Bird type=\"BirdUgly\"/>\n<Novelty type=\"Fan\" x=\"1\" y=\"1\"/>\n<Block type=\"SquareRole\" x=\"1\" y=\"1\"/>\n\
        <Pig type=\"0\" x=\"1\" y=\"1\" life=\"9\"/>\n<Block type=\"Circle\" material=\"gold\" x=\"1\" y=\"1\"/>\n<TNT x=\"far\" y=\"1\"/>\n<TNT x=\"1\" y=\"1\"\n<TNT x=\"2\" y=\"1\"/>\n<Pig x=",
    );
    assert_eq!(
        problems(&level)[..8],
        [
            "2:1: warning: the `Bird` of unknown type `BirdUgly` is replaced by a `BirdRed`",
            "3:1: warning: the unknown element `Novelty` of type `Fan` is left out",
            "4:1: warning: the `Block` of unknown type `SquareRole` is left out",
            "5:1: warning: the `Pig` of unknown type `0` is replaced by a `BasicSmall`",
            "5:1: warning: the unknown attribute `life` of `Pig` is left out",
            "6:1: warning: the unknown material `gold` is replaced by `wood`",
            "7:1: `x` of `TNT` must be a number within the limit of ±10,000, not `far`",
            "8:1: the tag `TNT x=\"1\" y=\"1\"\\n<TNT x=\"2\" y=\"1\"` lacks its `>`",
        ]
    );
    assert!(problems(&level)[8].starts_with("10:1: the rest of the file cannot be read"));
    assert!(level.to_text().contains("# Line 3 of the XML: the unknown element `Novelty`"));
    assert!(read(b"<html/>", None).is_err());
}

#[test]
fn what_a_known_element_has_to_no_effect_is_named_too() {
    let level = imported(
        "<Level>\n<Slingshot x=\"-5\" y=\"0\">\n<Slingshot x=\"-8\" y=\"0\">\n<Score highScore=\"900\">\n\
        <Bird type=\"BirdBlue\" x=\"3\"/>\n<BirdsAmount>2</BirdsAmount>\n<TNT type=\"Mine\" x=\"1\" y=\"1\" x=\"2\"/>\n\
        <Platform x=\"4\" y=\"1\"/> Pig x=\"1\"",
    );
    let found = level.import.as_ref().unwrap().problems.iter().map(ToString::to_string);
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            "3:1: warning: the `Slingshot` of line 2 is left out, since this one counts",
            "4:1: warning: the `highScore` of `Score` is left out",
            "5:1: warning: the unknown attribute `x` of `Bird` is left out",
            "6:1: warning: the birds before this `BirdsAmount` are left out",
            "7:1: warning: the `TNT` of unknown type `Mine` is replaced by a `TNT`",
            "7:1: warning: the repeated attribute `x` of `TNT` is left out",
            "8:1: warning: the text `Pig x=\"1\"` after `Platform` is left out",
        ]
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn an_export_reads_back_with_any_title_and_at_any_place(
        title in awkward_text(),
        [x, y, sling, view] in [-1e6..1e6, -1e6..1e6, -1e6..1e6, 1.0..1e6],
    ) {
        let text = format!("@level sling=({sling},0) view=(0,0,{view},9)\npig 900 618 0\nsb-pig-small {x} {y} 0");
        let mut written = level(&text);
        written.set_setting("title", title.as_str()).unwrap();
        let (xml, losses) = exported(&written);
        prop_assert!(roxmltree::Document::parse(&xml).is_ok(), "{xml}");
        let read = imported(&xml);
        prop_assert_eq!(&read.import.as_ref().unwrap().problems, &[]);
        let is_reported = |words: &str| losses.iter().any(|loss| loss.contains(words));
        prop_assert_eq!(read.objects().count(), 2 - usize::from(is_reported("past the limit")));
        let is_xml = |c: &char| (*c >= ' ' || "\t\n\r".contains(*c)) && !"\u{FFFE}\u{FFFF}".contains(*c);
        let kept: String = title.chars().filter(is_xml).collect();
        prop_assert_eq!(&*read.settings().title, &*kept);
        prop_assert_eq!(is_reported("the title"), kept != title);
    }
}

const PHY_Q_HEADER: &str = r#"<Level><Score highScore="0"><Slingshot x="-12.0" y="-2.5">"#;

fn fork_of(xml: &str) -> &'static str {
    imported(xml).import.as_ref().unwrap().fork.unwrap()
}

#[test]
fn the_fork_whose_shapes_fit_is_chosen_whatever_the_header_says() {
    // The lengths of `RectSmall` and the widths of `Circle`.
    for (fork, length, width) in [
        ("original", 0.85, 0.75),
        ("phy-q", 0.7786, 0.75),
        ("chatgpt4pcg", 0.72, 0.75),
        ("iratus", 0.85, 0.8),
    ] {
        let row = |row: f64| {
            let [post, circle] = [length, width].map(|height| -3.5 + height * (row + 0.5));
            format!(
                r#"<Block type="RectSmall" x="0" y="{post}" rotation="90"/><Block type="Circle" x="3" y="{circle}"/>"#
            )
        };
        let xml = [0.0, 1.0, 2.0, 3.0].map(row).concat();
        assert_eq!(["<Level>", PHY_Q_HEADER].map(|head| fork_of(&format!("{head}{xml}"))), [fork; 2]);
    }
}

#[test]
fn the_header_breaks_a_tie_and_a_given_fork_is_taken() {
    let pig = r#"<Pig type="BasicMedium" x="0" y="-3.11"/>"#;
    assert_eq!(["<Level>", PHY_Q_HEADER].map(|head| fork_of(&format!("{head}{pig}"))), ["original", "phy-q"]);
    let given = read(format!("<Level>{pig}").as_bytes(), Some(Fork::PhyQ)).unwrap();
    assert!(given.to_text().contains("damage_by=momentum") && given.to_text().contains("\nphyq-pig-medium "));
}

#[test]
fn every_piece_of_every_set_exports_as_itself() {
    for prefab in Catalog::built_in()
        .prefab_names()
        .filter(|name| PieceSet::of_prefab(name).is_some() && !name.ends_with("egg"))
    {
        let line = if prefab.contains("-bird-") {
            format!("birds {prefab}")
        } else {
            format!("birds sb-bird-red\n{prefab} 700 300 0")
        };
        let (xml, losses) = exported(&level(&line));
        let piece = PIECES.iter().find(|piece| piece.is_made_by(prefab)).unwrap();
        assert!(xml.contains(&format!("<{} type=\"{}\"", piece.element, piece.name)), "{prefab}");
        assert!(losses.iter().all(|loss| !loss.contains(prefab)), "{losses:?}");
    }
    for &fork in Fork::ALL {
        let losses = exported(&read(TOWER.as_bytes(), Some(fork)).unwrap()).1;
        assert!(
            losses.iter().all(|loss| loss.contains("read it with `--sizes")),
            "{}: {losses:?}",
            fork.name()
        );
    }
}

#[test]
fn an_export_is_wide_enough_for_the_games_ground_to_lie_under_it() {
    let xml = exported(&level("@level bounds=(-1000,none,1380,820)\nsb-rect-big -860 634.5 0")).0;
    // The block reaches to x = −31.03, and a ground of width 6 to −35.
    assert!(xml.contains("<Level width=\"6\""), "{xml}");
}

#[test]
fn a_full_pull_carries_about_21_units() {
    let mut game = Game::new(
        &imported(r#"<Level width="4"><Bird type="BirdRed"/><Slingshot x="-8" y="-2.5">"#),
        &Catalog::built_in(),
    )
    .unwrap();
    game.act(Action::Shoot(Shot::new(45.0, 1.0)));
    let place = |game: &Game| game.world().living().next().unwrap().1.position();
    let start = place(&game);
    while place(&game).y <= start.y {
        game.step();
    }
    assert!(((place(&game).x - start.x) / PIXELS_PER_UNIT - 21.2).abs() < 0.3);
}

/// The rules that the game's loader sets, checked on the text, and that a strict parser takes it.
fn assert_loadable(xml: &str) {
    let document = resvg::usvg::roxmltree::Document::parse(xml).unwrap();
    let children: Vec<_> = document.root_element().children().filter(|node| node.is_element()).collect();
    assert_eq!(
        children.iter().map(|node| node.tag_name().name()).collect::<Vec<_>>(),
        ["Camera", "Score", "Birds", "Slingshot", "GameObjects"]
    );
    let lines: Vec<&str> = xml.lines().map(str::trim).collect();
    assert!(lines.iter().all(|line| line.matches('<').count() == 1) && !xml.contains("<!--"));
    assert!(["<Birds>", "</Birds>", "<GameObjects>", "</GameObjects>"].iter().all(|tag| lines.contains(tag)));
    let reach =
        HALF_TILE * f64::from(document.root_element().attribute("width").unwrap().parse::<u32>().unwrap());
    assert!(children[2].children().any(|node| node.is_element()));
    for node in children[2].children().chain(children[4].children()).filter(|node| node.is_element()) {
        assert!(PIECES.iter().any(
            |piece| piece.element == node.tag_name().name() && Some(piece.name) == node.attribute("type")
        ));
        assert_eq!(node.has_attribute("material"), node.has_tag_name("Block"));
        assert!(
            node.attribute("x").is_none_or(|x| !x.contains('e') && x.parse::<f64>().unwrap().abs() <= reach)
        );
    }
}

/// XML to text to XML, element by element.
fn assert_round_trip(xml: &str) {
    let first = imported(xml);
    let again = exported(&level(&first.to_text())).0;
    assert_loadable(&again);
    let lines = first.line_numbers();
    let kept: Vec<u32> = first.objects().map(|(id, _)| lines.of(id)).collect();
    let is_object =
        |element: &super::elements::Element| ["Block", "Pig", "TNT", "Platform"].contains(&&*element.name);
    let before: Vec<_> = scan(xml)
        .unwrap()
        .0
        .into_iter()
        .filter(|element| is_object(element) && kept.contains(&element.line))
        .collect();
    let after: Vec<_> = scan(&again).unwrap().0.into_iter().filter(is_object).collect();
    assert_eq!(before.len(), after.len());
    // An old row of tiles is written as one scaled platform, about its middle.
    for (before, after) in before.iter().zip(&after).filter(|(before, _)| before.get("width").is_none()) {
        let [old, new] = [before, after].map(|element| {
            move |key: &str, default: f64| element.get(key).map_or(default, |text| text.parse().unwrap())
        });
        assert_eq!(before.name, after.name);
        assert!(["x", "y"].iter().all(|key| (old(key, 0.0) - new(key, 0.0)).abs() <= 0.001));
        assert!(
            ["scaleX", "scaleY"]
                .iter()
                .all(|key| (old(key, old("scale", 1.0)).abs() - new(key, 1.0)).abs() <= 0.001)
        );
        assert!(
            crate::runtime::geometry::normal_degrees(old("rotation", 0.0) - new("rotation", 0.0)).abs()
                <= 0.01,
            "line {}",
            before.line
        );
        if before.is("Block") {
            assert_eq!(
                [before.get("type"), before.get("material").or(Some("wood"))],
                [after.get("type"), after.get("material")]
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_object_survives_xml_to_text_to_xml(
        objects in prop::collection::vec((0..17_usize, 0..3_usize, -60.0..60.0, -3.5..30.0, -720.0..720.0, 0.1..28.0), 1..12),
        is_phy_q: bool,
    ) {
        let element = |&(piece, material, x, y, rotation, scale): &(usize, usize, f64, f64, f64, f64)| {
            let (piece, material) = (&PIECES[piece], super::pieces::MATERIALS[material]);
            let scale = if piece.element == "Platform" { format!(r#"scaleX="{scale}""#) } else { String::new() };
            format!("<{} type=\"{}\" material=\"{material}\" x=\"{x}\" y=\"{y}\" rotation=\"{rotation}\" {scale}/>\n", piece.element, piece.name)
        };
        let head = if is_phy_q { r#"<Level><Score><Slingshot x="-12" y="-2.5">"# } else { "<Level>" };
        assert_round_trip(&format!("{head}\n{}", objects.iter().map(element).collect::<String>()));
    }
}

#[test]
fn what_xml_cannot_hold_is_listed_and_a_title_is_escaped() {
    assert_eq!(exported(&imported(TOWER)).1, [""; 0]);
    assert_loadable(&exported(&level(HUT)).0);
    let text = "@level title=\"<Tom & \\\"Jerry\\\">\" backdrop=dusk gravity=(0,490.5) sling_pull=50\nbirds hen\npig 900 618 0\n\
                sb-rect-big 700 600 0 id=a\nwind 400 400 0\nledge 500 300 0\n@joint hinge a world 700 600\n";
    let (xml, losses) = exported(&level(text));
    assert_loadable(&xml);
    assert_eq!(&*imported(&xml).settings().title, "<Tom & \"Jerry\">");
    assert_eq!(
        losses,
        [
            "1:1: warning: the setting `backdrop` is left out",
            "2:1: warning: `hen` becomes a BirdWhite",
            "3:1: warning: `pig` becomes a BasicMedium Pig of another size",
            "4:1: warning: `id` of `sb-rect-big` is left out",
            "5:1: warning: `wind` is left out: Science Birds has nothing like it",
            "6:1: warning: `ledge` becomes a Platform",
            "7:1: warning: this joint is left out",
        ]
    );
}

/// Each published file's name and text, and what EXPECTED.tsv says that it holds.
fn corpus() -> Vec<(String, String, Vec<usize>)> {
    let folder = std::path::PathBuf::from(
        std::env::var_os("TOPPLE_CORPUS").expect("TOPPLE_CORPUS must name the folder of the corpus"),
    );
    let folder = if folder.join("EXPECTED.tsv").exists() { folder } else { folder.join("..") };
    let file = |row: &str| {
        let (name, counts) = row.split_once('\t').unwrap();
        let text =
            crate::runtime::syntax::decode_text(&std::fs::read(folder.join("levels").join(name)).unwrap())
                .unwrap();
        (name.to_owned(), text, counts.split('\t').map(|count| count.parse().unwrap()).collect())
    };
    let files: Vec<_> =
        std::fs::read_to_string(folder.join("EXPECTED.tsv")).unwrap().lines().skip(1).map(file).collect();
    assert!(!files.is_empty());
    files
}

#[test]
#[ignore = "needs TOPPLE_CORPUS"]
fn corpus_files_hold_what_is_expected_and_survive_a_round_trip() {
    let catalog = Catalog::built_in();
    for (name, text, expected) in corpus() {
        let level = imported(&text);
        let specs: Vec<_> =
            level.objects().map(|(_, object)| catalog.prefab(&object.prefab).unwrap()).collect();
        let pigs = specs.iter().filter(|spec| spec.role == Role::Pig).count();
        let [tnt, platforms] =
            ["-tnt", "-platform"].map(|end| specs.iter().filter(|spec| spec.prefab.ends_with(end)).count());
        let problems = level.problems(&catalog);
        let unknown = problems.iter().filter(|problem| problem.code() == "skipped").count();
        assert_eq!(
            [level.birds().0.len(), pigs, specs.len() - pigs - tnt - platforms, tnt, platforms, unknown],
            *expected,
            "{name}"
        );
        assert!(!problems.iter().any(|problem| problem.is_error()), "{name}");
        assert_round_trip(&text);
    }
}

#[test]
#[ignore = "needs TOPPLE_CORPUS"]
fn corpus_files_that_were_generated_to_stand_do() {
    let generated: Vec<_> = corpus().into_iter().filter(|(name, ..)| name.starts_with("iratus-")).collect();
    assert!(!generated.is_empty());
    for (name, text, _) in generated {
        let stability = Stability::of(
            &mut Game::new(&imported(&text), &Catalog::built_in()).unwrap(),
            &Cancellation::default(),
        );
        assert_eq!(stability.fallen, [], "{name}");
    }
}
