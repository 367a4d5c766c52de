use super::*;
use crate::runtime::geometry::point;
use crate::testing::{HUT, game};

fn hashes(timeline: &mut Timeline, steps: u32) -> Vec<u64> {
    let step = |_| {
        timeline.advance();
        timeline.game().state_hash()
    };
    (0..steps).map(step).collect()
}

#[test]
fn every_step_can_be_returned_to_and_played_on_from_bit_for_bit() {
    let level = format!("{HUT}wood-box 700 300 0 id=a\n@joint hinge a world 700 200\n");
    let mut timeline =
        Timeline::new(game(&level), Some(Script::new(&[Shot::new(10.0, 1.0), Shot::new(35.0, 0.7)])));
    let first = hashes(&mut timeline, 900);
    assert!(timeline.keyframes.at_or_before(900).steps() > 0);
    let impacts: Vec<_> =
        timeline.run_log().entries.iter().map(|(step, _)| *step).filter(|step| *step < 880).collect();
    for step in impacts.into_iter().rev().chain([1, 880]) {
        timeline.seek(step);
        assert_eq!(timeline.game().state_hash(), first[step as usize - 1]);
        assert_eq!(hashes(&mut timeline, 20), first[step as usize..][..20]);
    }
}

#[test]
fn another_shot_after_a_rewind_replaces_the_future_and_a_stray_click_does_not() {
    let mut timeline = Timeline::new(game(HUT), Some(Script::new(&[Shot::new(10.0, 1.0)])));
    hashes(&mut timeline, 300);
    timeline.seek(20);
    assert!(!timeline.act(Action::Press(point(700.0, 100.0))) && timeline.end() == 300);
    timeline.act(Action::Shoot(Shot::new(40.0, 0.7)));
    assert_eq!((timeline.end(), timeline.run_log().moves()), (20, vec!["40:0.7@20".parse().unwrap()]));
    let mut again = Timeline::new(game(HUT), timeline.as_script());
    assert_eq!(hashes(&mut timeline, 200).last(), hashes(&mut again, 220).last());
}

#[test]
fn an_hour_that_never_rests_stays_within_its_memory() {
    let balls: String = (0..12)
        .map(|i| format!("bird {} 600 0 restitution=1.01 friction=0 velocity=(0,3000)\n", 300 + i * 50))
        .collect();
    let mut timeline = Timeline::new(
        game(&format!(
            "@level bounds=(none,none,none,none) gravity=(0,3000)\nbird 600 -500 0 size=(2000,900) body=static\n{balls}"
        )),
        None,
    );
    for _ in 0..60 * 60 * 60 {
        timeline.advance();
    }
    assert!(timeline.run_log.samples.last().unwrap().awake > 0);
    assert!(
        timeline.keyframes.weight() <= keyframes::BODY_BUDGET
            && timeline.run_log.entries.len() <= run_log::MAX_ENTRIES
    );
}

#[test]
fn a_pose_between_steps_is_interpolated() {
    let mut timeline =
        Timeline::new(game("@level gravity=(0,0)\npig 100 100 179 velocity=(600,0) spin=120"), None);
    hashes(&mut timeline, 2);
    let pose = timeline.pose_between(timeline.game().world().living().next().unwrap().1, 0.5);
    assert!((pose.position.x - 115.0).abs() < 0.01 && (normal_degrees(pose.rotation) + 178.0).abs() < 0.01);
}

#[test]
fn a_hit_is_about_what_was_struck_unless_that_is_the_terrain() {
    let subject = |text: &str| {
        let mut timeline = Timeline::new(game(&format!("{text}\npig 16 560 0")), None);
        hashes(&mut timeline, 60);
        let run_log = timeline.run_log();
        run_log.name_of(run_log.subject_of(&run_log.entries[0].1).unwrap())
    };
    assert_eq!(subject("@level ground=none\nwood-box 16 640 0 body=static"), "wood-box (line 2)");
    assert_eq!(subject("@row 19 0 a"), "pig (line 2)");
    assert_eq!(subject(""), "pig (line 2)");
}

#[test]
fn the_log_says_why_a_body_is_gone() {
    let mut game = crate::testing::game("@level rules=sandbox ground=none\npig 600 600 0\n");
    let mut log = super::RunLog::new(&game);
    while log.entries.is_empty() && game.steps() < 600 {
        game.step();
        log.note_step(&game, game.rules().shot_phase());
    }
    assert_eq!(log.describe(&log.entries[0].1), "pig (line 2) left the bounds");
}
