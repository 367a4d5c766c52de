//! The six samples, each against theory.

use std::f64::consts::TAU;

use crate::project::samples;
use crate::runtime::game::Game;
use crate::runtime::geometry::point;
use crate::runtime::physics::{Body, BodyKind};
use crate::testing::{body, run};

const GRAVITY: f64 = 500.0;

fn sample(number: usize) -> Game {
    Game::new(&samples()[number - 1].open().unwrap().1, &crate::Catalog::built_in()).unwrap()
}

fn dynamic(game: &Game) -> Vec<Body<'_>> {
    game.world().living().map(|(_, body)| body).filter(|body| body.kind() == BodyKind::Dynamic).collect()
}

#[test]
fn the_static_body_stays_the_dynamic_one_falls_and_the_kinematic_one_carries() {
    let mut game = sample(1);
    run(&mut game, 60);
    assert_eq!(body(&game, "static").position().round(), point(240.0, 460.0));
    assert!((body(&game, "dynamic").position().y - 220.0 - GRAVITY / 2.0).abs() < 1.5);
    run(&mut game, 60);
    assert!((body(&game, "platform").velocity() - point(80.0, 0.0)).length() < 0.1);
    assert!(
        (body(&game, "load").position() - body(&game, "platform").position()).distance(point(40.0, -34.0))
            < 1.0
    );
}

#[test]
fn a_ball_comes_back_to_the_square_of_its_restitution() {
    let (mut game, mut highest) = (sample(2), [0.0_f64; 5]);
    run(&mut game, 78);
    for _ in 0..120 {
        game.step();
        for (ball, highest) in dynamic(&game).iter().zip(&mut highest) {
            *highest = highest.max(616.0 - ball.position().y);
        }
    }
    for (highest, restitution) in highest.into_iter().zip([0.0_f64, 0.25, 0.5, 0.75, 0.9]) {
        assert!((highest - 400.0 * restitution * restitution).abs() < 8.0, "{restitution}: {highest}");
    }
}

#[test]
fn a_box_slides_only_below_the_tangent_of_the_slope_and_as_fast_as_theory_says() {
    let mut game = sample(3);
    run(&mut game, 60);
    for (block, friction) in dynamic(&game).iter().zip([0.1, 0.45, 0.52, 0.9]) {
        let speed = (GRAVITY * (libm::sin(0.45) - friction * libm::cos(0.45))).max(0.0);
        assert!((block.velocity().length() - speed).abs() < 1.5, "{friction}: {}", block.velocity());
    }
}

#[test]
fn weight_tips_a_lever_by_its_arm_and_does_not_speed_a_fall() {
    let mut game = sample(4);
    run(&mut game, 60);
    let (light, heavy) = (body(&game, "light"), body(&game, "heavy"));
    assert!((heavy.mass() / light.mass() - 100.0).abs() < 0.01 && light.position().y == heavy.position().y);
    run(&mut game, 200);
    assert!(
        body(&game, "tipping").pose().rotation > 14.0 && body(&game, "balanced").pose().rotation.abs() < 0.5
    );
}

#[test]
fn a_pile_sleeps_after_half_a_second_and_wakes_whole_when_touched() {
    let mut game = sample(5);
    let asleep = |game: &Game| dynamic(game)[..10].iter().filter(|body| body.is_asleep()).count();
    run(&mut game, 28);
    assert_eq!(asleep(&game), 0);
    run(&mut game, 30);
    assert_eq!(asleep(&game), 10);
    while asleep(&game) == 10 {
        assert!(game.steps() < 600);
        game.step();
    }
    assert!(asleep(&game) == 0 && body(&game, "alone").is_asleep() && body(&game, "hanging").is_asleep());
}

#[test]
fn the_pendulum_keeps_its_period_and_the_other_joints_their_lengths() {
    let (mut game, mut turns, mut last_spin) = (sample(6), Vec::new(), 1.0);
    for step in 0..400 {
        game.step();
        let spin = body(&game, "pendulum").spin();
        turns.extend((spin * std::mem::replace(&mut last_spin, spin) < 0.0).then_some(step));
        assert!(body(&game, "weight").position().distance(point(420.0, 190.0)) < 223.0);
        assert!(body(&game, "arm").position().distance(point(770.0, 530.0)) < 1.0);
        assert!(body(&game, "link-6").position().distance(point(1000.0, 200.0)) < 167.0);
    }
    // A plank of 200 × 20 that hangs 90 px from its centre.
    let inertia = (200.0 * 200.0 + 20.0 * 20.0) / 12.0 + 90.0 * 90.0;
    let period = TAU * (inertia / (GRAVITY * 90.0)).sqrt() * 60.0;
    assert!((f64::from(turns[2] - turns[0]) - period).abs() < 2.0, "{turns:?} {period}");
}
