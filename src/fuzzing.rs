//! What `fuzz/` asks of each reader: whatever the bytes, no panic, and nothing lost.

use pollster::FutureExt as _;

use crate::interop::science_birds;
use crate::playback::playtest::{Results, version_of};
use crate::playback::{Replay, Script};
use crate::playtests::{CurrentLevels, PlaytestReport, Pool, Runs};
use crate::project::{LevelSource, Project};
use crate::runtime::geometry::{Pose, point};
use crate::runtime::level::{Content, Object};
use crate::runtime::prefab::{PrefabFile, Section, is_valid_name};
use crate::runtime::syntax::Scanner;
use crate::storage::{Storage, built_in_catalog, catalog_with};
use crate::{Catalog, Game, Level, Move, Problem, Shot};

const HUT: &[u8] = include_bytes!("../levels/level1.txt");
const PUZZLE: &[u8] = include_bytes!("../fuzz/cases/level/every-rule");
const STEPS: u32 = 3;

fn assert_printable(problems: &[Problem]) {
    for problem in problems {
        assert!(!problem.in_file("file").contains(char::is_control), "{problem:?}");
    }
}

fn try_out(level: &Level, catalog: &Catalog) {
    assert_printable(&level.problems(catalog));
    if level.rows().map(|(_, row)| row.count()).sum::<usize>() < 2000 {
        let mut game = Game::despite_errors(level, catalog);
        Script::new(level.stored_moves()).run(&mut game, Some(STEPS), |_| {});
        assert!(game.world().living().all(|(_, body)| body.position().is_finite()));
    }
}

/// A link that can be read comes back the same from a link of its own.
pub fn link(bytes: &[u8]) {
    use crate::publish::LinkedLevel;

    let Some(Ok(linked)) = LinkedLevel::from_fragment(&String::from_utf8_lossy(bytes)) else { return };
    if let Ok(again) = linked.to_fragment() {
        assert_eq!(LinkedLevel::from_fragment(&again), Some(Ok(linked)));
    }
}

/// Nothing in a zip lands outside the folder that it is unpacked to.
pub fn zip(bytes: &[u8]) {
    for (path, _) in crate::storage::unzip(bytes).into_iter().flatten() {
        assert!(path.components().all(|part| matches!(part, std::path::Component::Normal(_))), "{path:?}");
    }
}

/// A level saves as it was read, and an object that is moved, a rule and a solution read back from their lines.
pub fn level(bytes: &[u8]) {
    let Ok(level) = Level::parse(bytes) else { return };
    assert_eq!(level.to_bytes(), bytes);
    for (_, statement) in level.statements() {
        if let content @ (Content::Rule(_) | Content::Solution(_) | Content::Range(_)) = statement.content() {
            let line = content.plain_line();
            let has_it =
                |again: Level| again.statements().any(|(_, read)| read.content().plain_line() == line);
            assert!(Level::parse(line.as_bytes()).ok().is_none_or(has_it), "{line}");
        }
        if let Content::Object(object) = statement.content()
            && is_valid_name(&object.prefab)
        {
            let moved = Object { pose: Pose::new(point(-12.5, 7.0), 30.0), ..object.clone() };
            let text = statement.rewritten(Content::Object(moved.clone())).text().into_owned();
            let again = Level::parse(text.as_bytes());
            assert!(
                again.is_err()
                    || again.is_ok_and(|again| again
                        .objects()
                        .any(|(_, read)| read.pose == moved.pose && read.prefab == moved.prefab)),
                "{text}"
            );
        }
    }
    try_out(&level, built_in_catalog());
}

/// Every prefab that loads can be played.
pub fn prefabs(bytes: &[u8]) {
    // It may be refused, but must not panic.
    drop(Scanner::whole_value(&String::from_utf8_lossy(bytes)));
    let Ok(file) = PrefabFile::read("fuzz.ron".into(), bytes) else { return };
    let names = file.definitions(Section::Prefabs).map(|definition| format!("{} 600 500\n", definition.key));
    let text: String = names.take(4).collect();
    let catalog = catalog_with(&[file]);
    for level in Level::parse((text + "@row 16 17 abc<d^\n").as_bytes()).iter() {
        try_out(level, &catalog);
    }
}

/// What is read can be written, and read again.
pub fn science_birds(bytes: &[u8]) {
    let Ok(level) = science_birds::read(bytes, None) else { return };
    try_out(&level, built_in_catalog());
    let (xml, losses) = science_birds::write(&level, built_in_catalog());
    assert_printable(&losses);
    assert!(science_birds::read(xml.as_bytes(), None).is_ok(), "{xml}");
}

/// A replay reads back from its text, and can be played.
pub fn replay(bytes: &[u8]) {
    let replay = match Replay::parse(bytes) {
        Ok(replay) => replay,
        Err(problem) => return assert_printable(&[problem]),
    };
    assert!(Replay::parse(replay.to_text().as_bytes()).is_ok());
    for level in [HUT, PUZZLE].into_iter().flat_map(Level::parse) {
        if let Ok(mut game) = Game::under(replay.rules(), &level, built_in_catalog()) {
            replay.script().run(&mut game, Some(40), |_| {});
        }
    }
}

/// Results read back from their text, and can be checked and tried again.
pub fn playtest(bytes: &[u8]) {
    let mut results = match Results::parse(bytes) {
        Ok(results) => results,
        Err(problem) => return assert_printable(&[problem]),
    };
    assert_eq!(Results::parse(results.to_text().as_bytes()).as_ref(), Ok(&results));
    let is_of_puzzle =
        results.attempts.iter().any(|attempt| attempt.moves().iter().any(|made| made.target().is_some()));
    let Ok(level) = Level::parse(if is_of_puzzle { PUZZLE } else { HUT }) else { return };
    for attempt in &mut results.attempts {
        (attempt.label.level.version, attempt.steps) =
            (version_of(&level, built_in_catalog()), attempt.steps.min(30));
    }
    let count = results
        .attempts
        .iter()
        .map(|attempt| &attempt.label.id)
        .collect::<std::collections::BTreeSet<_>>()
        .len();
    let (mut pool, levels) = (Pool::default(), [("hut".into(), Some(level))]);
    pool.add(results, "fuzzed".as_ref());
    let current =
        CurrentLevels { levels: &levels, renames: &Default::default(), catalog: built_in_catalog() };
    let report =
        PlaytestReport::of(&pool, &current, &mut Runs::new(), &Default::default(), |_| {}).block_on();
    assert!(
        report.is_some_and(
            |report| report.levels[0].attempts.len() + report.levels[0].figures.left_out == count
        )
    );
}

/// A map that is read is a level that can be played.
pub fn tiled(bytes: &[u8]) {
    let project = Project::built_in();
    let is_map = crate::interop::tiled::is_map(bytes);
    let name = if is_map { "map.json" } else { "map.tmx" };
    match project.read_map(&LevelSource::new(&Storage::in_memory([(name, bytes)]), name)) {
        Ok(level) => try_out(&level, &project.with_dependencies_of(&level).catalog),
        Err(error) => assert_printable(&[error.problem]),
    }
}

/// Each move reads back from its spelling, and is made or refused.
pub fn moves(bytes: &[u8]) {
    let mut moves = Vec::new();
    for text in String::from_utf8_lossy(bytes).split('\n') {
        if let Ok(shot) = text.parse::<Shot>() {
            assert_eq!(shot.to_string().parse::<Shot>().ok(), Some(shot));
        }
        match text.parse::<Move>() {
            Ok(read) => moves.push(read),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
    for read in &moves {
        assert_eq!(read.to_string().parse::<Move>().ok().as_ref(), Some(read));
    }
    if let Ok(level) = Level::parse(PUZZLE) {
        Script::new(&moves).run(&mut Game::despite_errors(&level, built_in_catalog()), Some(40), |_| {});
    }
}

/// A picture that can be drawn has the same size without its metadata.
pub fn picture(bytes: &[u8]) {
    let size = |bytes: &[u8]| crate::media::image::Image::decode(bytes).ok().map(|image| image.size);
    let bare = crate::media::image::without_metadata(bytes.to_vec());
    assert!(size(bytes).is_none_or(|whole| size(&bare) == Some(whole)));
}

/// A sound that can be played has the same samples without its metadata.
pub fn sound(bytes: &[u8]) {
    let frames = |bytes: &[u8]| crate::media::sound::Clip::decode(bytes).ok().map(|clip| clip.frames);
    let Ok(bare) = crate::media::sound::without_metadata(bytes) else { return };
    assert!(frames(bytes).is_none_or(|whole| frames(&bare) == Some(whole)));
}

#[test]
fn damaged_pictures_and_sounds_cause_no_panic() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/media/tagged");
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let (whole, mut rng) = (std::fs::read(&path).unwrap(), crate::runtime::geometry::Rng(1));
        for round in 0..100 {
            let mut bytes = whole.clone();
            let at = (rng.uniform() * rng.uniform() * whole.len() as f64) as usize;
            if round % 3 == 0 {
                bytes.truncate(at);
            } else {
                bytes[at] = (rng.uniform() * 256.0) as u8;
            }
            if crate::media::assets::is_sound(&path) { sound(&bytes) } else { picture(&bytes) }
        }
    }
}

#[test]
fn damaged_rules_and_moves_cause_no_panic() {
    const STRAY: &[u8] = b" \n\"'#=:@+-./,[](0159aLe\\";
    let written = include_bytes!("../fuzz/cases/moves/every-kind");
    let mut rng = crate::runtime::geometry::Rng(1);
    let mut below = |count: usize| (rng.uniform() * count as f64) as usize;
    for round in 0..600 {
        let mut bytes = if round % 2 == 0 { PUZZLE.to_vec() } else { written.to_vec() };
        for _ in 0..4 {
            let at = below(bytes.len());
            bytes[at] = STRAY[below(STRAY.len())];
        }
        if round % 2 == 0 { level(&bytes) } else { moves(&bytes) }
    }
}

#[test]
fn what_fuzzing_found_stays_mended() {
    type Reader = fn(&[u8]);
    let readers: [(&str, Reader); 11] = [
        ("link", link),
        ("zip", zip),
        ("level", level),
        ("picture", picture),
        ("prefabs", prefabs),
        ("sound", sound),
        ("science_birds", science_birds),
        ("replay", replay),
        ("moves", moves),
        ("playtest", playtest),
        ("tiled", tiled),
    ];
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/cases");
    for (name, read) in readers {
        let cases: Vec<_> =
            folder.join(name).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        assert!(!cases.is_empty());
        for path in cases.iter() {
            read(&std::fs::read(path).unwrap());
        }
    }
}
