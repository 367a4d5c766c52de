//! The game's step.

use std::time::Duration;

use topple::{Input, Shot, benchmarks};

use crate::{game, levels, median, peak_memory, spread, time};

/// Nothing can sleep in its first half second, so every box is awake and in contact.
pub fn awake_step() -> String {
    let steps = (0..10).flat_map(|_| {
        let mut game = game(&levels::pyramid(45));
        game.step();
        (0..25).map(move |_| time(|| game.step()))
    });
    spread(steps)
}

pub fn pyramid() -> String {
    let mut game = game(&levels::pyramid(100));
    let taken = time(|| game.play(&[]));
    format!("ran {} steps (600 if it never slept) in {taken:.2?}, score {}", game.steps(), game.score())
}

/// A bird every few seconds keeps the 210 boxes awake nearly all the time.
pub fn scrub() -> String {
    let level =
        levels::pyramid(20).replace(" 0\n", " 0 health=none\n") + "birds 12\npig 0 -900 0 body=static\n";
    let shots: Vec<_> = (0..12).map(|index| Shot::new(20.0 + 3.0 * f64::from(index), 1.0)).collect();
    let mut seek = benchmarks::scrubber(game(&level), &shots, 3600);
    format!("{}, peak {}", spread((0..3600).rev().map(|step| time(|| seek(step)))), peak_memory())
}

pub fn against_bare_rapier() -> String {
    let measure = |name: &str, text: String| {
        let round = |_| {
            let mut game = game(&text);
            game.step();
            let mut bare = benchmarks::bare_stepper(&game);
            // Step for step, so that both meet the same noise. The first warms the copy's buffers.
            let steps = (0..25).map(|_| [time(|| game.step()), time(&mut bare)]).skip(1);
            let [ours, theirs] =
                steps.fold([Duration::ZERO; 2], |sum, step| [sum[0] + step[0], sum[1] + step[1]]);
            ours.div_duration_f64(theirs)
        };
        let mut ratios: Vec<_> = (0..7).map(round).collect();
        ratios.sort_by(f64::total_cmp);
        format!("{name} {:.2}×", ratios[3])
    };
    let falling = levels::pyramid(45).replace(" 0\n", " 0 health=none velocity=(200,-300)\n");
    let levels = [
        ("100", levels::town(100)),
        ("1,000", levels::town(1000)),
        ("10,000", levels::town(10_000)),
        ("a thrown pyramid", falling),
    ];
    levels.map(|(name, text)| measure(name, text)).join(", ")
}

pub fn sleeping() -> String {
    let measure = |objects: usize| {
        let mut game = game(&levels::town(objects));
        game.play(&[]);
        assert_eq!(benchmarks::awake(&game), 0);
        median((0..21).map(|_| {
            time(|| {
                for _ in 0..100 {
                    game.step();
                }
            })
        })) / 100
    };
    let [few, many] = [100, 10_000].map(measure);
    format!("{many:.2?} against {few:.2?}, {:.1}×", many.div_duration_f64(few))
}

pub fn swarm() -> String {
    let mut game = game(&levels::swarm(1000));
    for _ in 0..2 {
        game.input(Input::Press([0.0, 0.0]));
    }
    let taken = spread((0..400).map(|_| time(|| game.step())));
    assert!(benchmarks::awake(&game) >= 1000);
    taken
}
