use super::*;
use crate::media::assets::Art;
use crate::playback::{Replay, Script};
use crate::runtime::game::Signal;
use crate::runtime::level::Shot;
use crate::scene::Item;
use crate::testing::game;

const BLAST: &str = "explosive 500 615 0\nwood-box 560 615 0 health=1\npig 620 618 0 health=1\n";

fn items(game: &Game, effects: Effects<'_>) -> Vec<Item> {
    DrawList::of_game(game, &Art::built_in(), game.settings().view, &|body| body.pose(), effects).items
}

/// Up to the step of its blast.
fn blast() -> (Game, Cues) {
    let (mut game, mut cues) = (game(BLAST), Cues::default());
    Script::new(&[Shot::new(-9.0, 1.0)]).run_while(&mut game, None, |game| {
        cues.note_step(game);
        !cues.last(1, game.steps()).iter().any(|cue| matches!(cue.kind, CueKind::Blast { .. }))
    });
    (game, cues)
}

#[test]
fn a_blast_has_a_ring_as_wide_as_its_reach_and_all_is_over_within_a_second() {
    let (game, cues) = blast();
    let now = cues.last(1, game.steps());
    let Some(&Cue { kind: CueKind::Blast { reach }, at, .. }) =
        now.iter().find(|cue| matches!(cue.kind, CueKind::Blast { .. }))
    else {
        panic!()
    };
    assert!(now.iter().any(|cue| cue.kind == CueKind::Points(5000)));
    let after = |steps: u32| items(&game, Effects::at(&cues, game.steps() + steps, 0.0));
    let is_ring = |item: &Item| matches!(item, Item::Line { points, closed: true, .. } if points.iter().all(|point| (point.distance(at) - reach).abs() < 1.0));
    assert!(after(22).iter().any(is_ring) && !after(2).iter().any(is_ring));
    assert!(after(10).len() > items(&game, Effects::NONE).len() + 50);
    assert_eq!(after(EFFECT_STEPS), items(&game, Effects::NONE));
}

#[test]
fn a_calm_game_has_no_flash() {
    let (game, cues) = blast();
    let effects = Effects::at(&cues, game.steps(), 1.0);
    let calm = Effects { is_calm: true, ..effects };
    assert!(items(&game, calm).len() < items(&game, effects).len());
    assert!(effects.shake().length() > 1.0 && calm.shake().length() == 0.0);
}

#[test]
fn a_step_that_is_played_anew_drops_the_cues_that_once_followed_it() {
    let (ended, mut cues) = blast();
    let mut other = game(BLAST);
    other.step();
    cues.note_step(&other);
    assert_eq!(cues.last(u32::MAX, ended.steps()), []);
}

#[test]
fn each_game_has_cues_of_its_own() {
    for (name, wanted) in [
        ("hockey/bumper-alley", &[Signal::Served, Signal::Scored].map(CueKind::Signal)[..]),
        ("chase/berry-patch", &[CueKind::Eaten]),
        (
            "runner/river-run",
            &[CueKind::Signal(Signal::Jumped), CueKind::Signal(Signal::Grabbed), CueKind::Collected],
        ),
    ] {
        let read = |ending| {
            std::fs::read_to_string(format!("{}/levels/{name}.{ending}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        };
        let (mut game, mut cues) = (game(&read("txt")), Cues::default());
        Replay::parse(read("replay").as_bytes())
            .unwrap()
            .script()
            .run(&mut game, None, |game| cues.note_step(game));
        for kind in wanted.iter().chain(&[CueKind::Signal(Signal::Won)]) {
            assert!(
                cues.last(u32::MAX, game.steps()).iter().any(|cue| cue.kind == *kind),
                "{name}: {kind:?}"
            );
        }
    }
}
