//! The levels of air hockey, chase and runner that come with Topple, and their replays.

mod bots;
mod puzzles;

use std::path::{Path, PathBuf};

use crate::analysis::{Cancellation, Review};
use crate::playback::{Replay, Timeline};
use crate::runtime::level::{Content, RuleSetName};
use crate::runtime::syntax::Choice;
use crate::testing::{game, level};
use crate::{Catalog, Game, Outcome};

const RULE_SETS: [RuleSetName; 3] = [RuleSetName::Hockey, RuleSetName::Chase, RuleSetName::Runner];

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn shipped() -> Vec<(PathBuf, String)> {
    let folders = RULE_SETS.map(|rules| in_repository(&format!("levels/{}", rules.name())));
    let files =
        folders.iter().flat_map(|folder| folder.read_dir().unwrap()).map(|entry| entry.unwrap().path());
    let levels = files.filter(|path| path.extension().is_some_and(|extension| extension == "txt"));
    levels.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn problems(text: &str) -> Vec<String> {
    let (level, catalog) = (level(text), Catalog::built_in());
    let review = Review::of(&level, &catalog, level.check(&catalog), &Cancellation::default());
    review.diagnostics.into_iter().map(|diagnostic| diagnostic.problem.message).collect()
}

#[test]
fn each_level_has_a_replay_that_wins_it_and_can_be_rewound() {
    assert_eq!(shipped().len(), 6);
    for (path, text) in shipped() {
        let replay = Replay::parse(&std::fs::read(path.with_extension("replay")).unwrap()).unwrap();
        assert_eq!(replay.staleness(&level(&text), &Catalog::built_in()), None, "{path:?}");
        let mut played = game(&text);
        replay.script().run(&mut played, None, |_| {});
        assert_eq!(played.outcome(), Outcome::Won, "{path:?}");

        let mut timeline = Timeline::new(game(&text), Some(replay.script()));
        for _ in 0..200 {
            timeline.advance();
        }
        let hash = timeline.game().state_hash();
        timeline.seek(50);
        timeline.seek(200);
        assert_eq!(timeline.game().state_hash(), hash, "{path:?}");
    }
}

#[test]
fn the_levels_and_the_templates_have_no_problems() {
    let templates = RULE_SETS.map(|rules| in_repository(&format!("templates/{}.txt", rules.name())));
    let templates = templates.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()));
    for (path, text) in shipped().into_iter().chain(templates) {
        assert_eq!(problems(&text), [""; 0], "{path:?}");
    }
}

#[test]
fn a_level_is_told_what_its_rules_lack() {
    let lacks = |text: &str| problems(text).join("; ");
    let table = lacks("@level rules=hockey gravity=(0,0) ground=none\ngoal 50 380 0\npusher 260 380 0\n");
    assert!(["a puck", "two goals", "a rival pusher"].iter().all(|need| table.contains(need)), "{table}");
    let course = lacks("@level rules=runner\nstart 100 580 0\n");
    assert!(lacks("@level rules=runner\nrunner 100 618 0\n").contains("`runner` does not race"));
    assert!(course.contains("a finish") && !course.contains("a start"), "{course}");
}

#[test]
#[ignore = "writes the replays and the rivals in levels/ anew"]
fn record_replays() {
    for (path, mut text) in shipped() {
        if level(&text).settings().rules == RuleSetName::Runner {
            text = text
                .lines()
                .filter(|line| !line.starts_with("@level rival"))
                .map(|line| format!("{line}\n"))
                .collect();
            let (key, run) = bots::race(game(&text), false).game.rules().recorded_run().unwrap();
            text += &(Content::Settings([(key.into(), run)].into_iter().collect()).plain_line() + "\n");
            std::fs::write(&path, &text).unwrap();
        }
        let start: Game = game(&text);
        let run = match start.settings().rules {
            RuleSetName::Hockey => bots::face_off(start),
            RuleSetName::Chase => bots::forage(start),
            _ => bots::race(start, true),
        };
        println!("{path:?}: {:?} at step {}", run.game.outcome(), run.game.steps());
        let mut timeline = Timeline::new(game(&text), Some(run.script()));
        for _ in 0..run.game.steps() {
            timeline.advance();
        }
        let mut replay = timeline.to_replay(&level(&text));
        replay.level = path.file_name().unwrap().to_string_lossy().into();
        std::fs::write(path.with_extension("replay"), replay.to_text()).unwrap();
    }
}
