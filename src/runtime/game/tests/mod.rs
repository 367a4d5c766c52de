mod loads;
mod mechanics;
mod physics;
mod samples;

use super::*;
use crate::playback::Script;
use crate::runtime::geometry::point;
use crate::runtime::level::Shot;
use crate::testing::{HUT, game, run};

fn living(game: &Game) -> Vec<&str> {
    game.world().living().map(|(entity, _)| &*entity.spec.prefab).collect()
}

#[test]
fn a_hit_takes_a_hundredth_of_its_speed_from_both() {
    let mut game = game("@level gravity=(0,0)\nwood-box 500 300 0 velocity=(300,0)\nstone-box 600 300 0\n");
    run(&mut game, 30);
    let health: Vec<_> = game.world().living().map(|(entity, _)| entity.health.unwrap()).collect();
    assert_eq!(health, [5.0, 13.0]);
}

#[test]
fn a_body_hit_twice_in_a_step_is_destroyed_and_scored_once() {
    let mut game = game(
        "@level gravity=(0,0)\nglass-box 600 300 0\n\
         stone-box 500 300 0 velocity=(600,0)\nstone-box 700 300 0 velocity=(-600,0)\n",
    );
    let events = run(&mut game, 10);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Destroyed(..))).count(), 1);
    assert_eq!((game.score(), living(&game)), (500, vec!["stone-box"; 2]));
}

#[test]
fn leaving_the_bounds_destroys_and_scores_but_there_is_no_ceiling() {
    let mut game = game(
        "@level gravity=(0,0)\nwood-box 1300 300 0 velocity=(200,0) health=none\npig 600 0 0 velocity=(0,-900)\n",
    );
    run(&mut game, 120);
    assert_eq!((game.score(), living(&game)), (500, vec!["pig"]));
}

#[test]
fn a_drag_is_clamped_and_launches_against_the_pull() {
    let mut game = game(HUT);
    game.act(Action::Press(point(230.0, 520.0)));
    game.act(Action::Drag(point(20.0, 520.0)));
    let mut list = crate::scene::DrawList::new(game.settings().view);
    list.props(&game.rules().props(game.world()));
    let disc = |item: &crate::scene::Item| {
        if let crate::scene::Item::Disc { centre, .. } = item { Some(*centre) } else { None }
    };
    let mut dots: Vec<_> = list.items.iter().filter_map(disc).collect();
    dots.dedup();
    assert_eq!(dots.len(), 12);
    assert!(dots[9].distance(point(130.0 + 900.0 * 0.7, 520.0 + 250.0 * 0.49)) < 1e-9);
    game.act(Action::Release(point(20.0, 520.0)));
    let (_, bird) = game.world().living().last().unwrap();
    assert!(bird.position().distance(point(130.0, 520.0)) < 1e-3);
    assert_eq!(bird.velocity(), point(900.0, 0.0));
}

#[test]
fn a_far_press_or_a_short_pull_fires_nothing() {
    let mut game = game(HUT);
    for (press, release) in [(271.0, 100.0), (220.0, 211.0)] {
        game.act(Action::Press(point(press, 520.0)));
        game.act(Action::Release(point(release, 520.0)));
        assert_eq!(game.rules().shots_left(), 3);
    }
}

#[test]
fn birds_go_in_order_and_each_launch_removes_the_last() {
    let mut game = game("birds bird heavy\npig 1200 618 0\n");
    game.play(&[Shot::new(90.0, 0.3)]);
    assert_eq!((living(&game), game.outcome()), (vec!["pig", "bird"], Outcome::Playing));
    game.play(&[Shot::new(90.0, 0.3)]);
    assert_eq!((living(&game), game.outcome()), (vec!["pig", "heavy"], Outcome::Lost));
}

#[test]
fn a_shot_lasts_more_than_one_second_and_at_most_seven() {
    let steps_of = |shot: &str| {
        let mut game = game("pig 600 -500 0 body=static\n");
        game.play(&[shot.parse().unwrap()]);
        game.steps()
    };
    assert_eq!(steps_of("180:1@0"), 61);
    assert_eq!(steps_of("0:0.2@10"), 10 + 421);
}

#[test]
fn the_last_pig_falling_while_aiming_wins_and_the_score_is_then_final() {
    let mut game = game("pig 900 300 0\nglass-box 500 -900 0\n");
    run(&mut game, 300);
    assert_eq!((game.outcome(), game.score()), (Outcome::Won, 35_000));
    assert!(living(&game).is_empty());
}

#[test]
fn two_runs_and_clones_taken_in_mid_impact_end_on_the_same_hash() {
    let shots = [Shot::new(12.0, 1.0), Shot::new(30.0, 0.7)];
    let mut clones = Vec::new();
    let (mut first, mut script) = (game(HUT), Script::new(&shots));
    while !script.is_finished(&first) {
        script.next_action(&first).map(|action| first.act(action));
        first.step();
        if !first.world().events().is_empty() {
            clones.push((first.clone(), script.clone()));
        }
    }
    assert!(clones.len() > 5);
    clones.push((game(HUT), Script::new(&shots)));
    for (mut clone, script) in clones {
        let steps = first.steps() - clone.steps();
        script.run(&mut clone, Some(steps), |_| {});
        assert_eq!(clone.state_hash(), first.state_hash());
    }
}

/// Stored solutions depend on the exact stepping. If this changes, they must all be made again.
#[test]
fn the_stepping_is_pinned() {
    let mut game = game(HUT);
    game.play(&[Shot::new(12.0, 1.0)]);
    assert_eq!(format!("{:016x}", game.state_hash()), "196be9baece75fcd");
}

#[test]
fn a_clone_taken_at_any_step_of_any_shipped_level_goes_on_alike() {
    let shots = [Shot::new(172.5, 0.73), Shot::new(49.25, 0.73), Shot::new(20.0, 1.0)];
    for source in crate::project::built_in_levels() {
        let level = source.open().unwrap().1;
        let mut original = Game::new(&level, &crate::Catalog::built_in()).unwrap();
        let has_rules = level.rules().next().is_some();
        let mut script = if has_rules { Script::new(level.stored_moves()) } else { Script::new(&shots) };
        let mut cloned = original.clone();
        while !script.is_finished(&original) {
            let action = script.next_action(&original);
            cloned = cloned.clone();
            for game in [&mut original, &mut cloned] {
                action.map(|action| game.act(action));
                game.step();
            }
            assert_eq!(
                cloned.state_hash(),
                original.state_hash(),
                "{} at step {}",
                source.name(),
                original.steps()
            );
        }
    }
}

#[test]
fn a_clone_of_a_long_chain_goes_on_alike() {
    let constraint = |i: u32| {
        format!(
            "wood-box {} 300 0 size=(10,6) id=l{i} health=none\n@joint hinge l{i} {} {} 300\n",
            405 + 10 * i,
            i.checked_sub(1).map_or("world".into(), |last| format!("l{last}")),
            400 + 10 * i
        )
    };
    let mut original = game(&((0..80).map(constraint).collect::<String>() + HUT));
    let mut cloned = original.clone();
    for step in 0..300 {
        cloned = cloned.clone();
        original.step();
        cloned.step();
        assert_eq!(cloned.state_hash(), original.state_hash(), "at step {step}");
    }
}

#[test]
fn a_shot_goes_the_same_way_however_many_boxes_stand_far_off() {
    let poses_after_shot = |text: &str| {
        let mut game = game(text);
        run(&mut game, 120);
        game.act(Action::Shoot(Shot::new(12.0, 1.0)));
        run(&mut game, 240);
        let near = game.world().living().filter(|(_, body)| body.position().y > -500.0);
        near.map(|(_, body)| body.pose()).collect::<Vec<_>>()
    };
    assert_eq!(poses_after_shot(&(HUT.to_owned() + &crate::testing::far_boxes())), poses_after_shot(HUT));
}
