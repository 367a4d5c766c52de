//! The loop with testers.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use topple::benchmarks::scripted_results;
use topple::{Level, Shot};

fn seconds_of(folder: &Path, arguments: &[&str]) -> f64 {
    let started = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_topple"));
    assert!(command.current_dir(folder).args(arguments).stdout(Stdio::null()).status().unwrap().success());
    started.elapsed().as_secs_f64()
}

/// Scripts shoot about the stored solution of each shipped slingshot level, and with three birds at least.
pub fn check_and_bundle() -> String {
    let (folder, shipped) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("levels"));
    let write = |name: String, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    for name in ["levels", "playtests"] {
        std::fs::create_dir(folder.path().join(name)).unwrap();
    }
    write("project.ron".into(), r#"(id: "test")"#);
    let read = |number: usize| {
        let (key, text) = (
            format!("level{number}"),
            std::fs::read_to_string(shipped.join(format!("level{number}.txt"))).unwrap(),
        );
        write(format!("levels/{key}.txt"), &text);
        let solution = text.lines().find_map(|line| line.strip_prefix("@solution ")).unwrap_or("12:1");
        (
            key,
            Level::parse(text.as_bytes()).unwrap(),
            solution.split(' ').map(|shot| shot.parse().unwrap()).collect::<Vec<Shot>>(),
        )
    };
    let levels: Vec<_> = (1..=15).map(read).collect();
    for tester in 0..50 {
        let attempt = |number: usize| {
            let (key, level, solution) = &levels[number % levels.len()];
            let strayed = |(mut shot, bird): (Shot, usize)| {
                shot.angle += ((tester * 40 + number) * 37 + bird * 101) as f64 % 1201.0 / 100.0 - 6.0;
                shot
            };
            (
                &**key,
                level,
                solution
                    .iter()
                    .copied()
                    .cycle()
                    .zip(0..solution.len().max(3))
                    .map(strayed)
                    .map(Into::into)
                    .collect(),
            )
        };
        write(
            format!("playtests/{tester}.playtest"),
            &scripted_results(&tester.to_string(), &(0..40).map(attempt).collect::<Vec<_>>()),
        );
    }
    let [first, again] = [(); 2].map(|()| seconds_of(folder.path(), &["playtests", "."]));
    let bundling = seconds_of(folder.path(), &["bundle", &shipped.to_string_lossy()]);
    let megabytes = folder.path().join("game.html").metadata().unwrap().len() as f64 / 1e6;
    format!("{first:.1} s, and {again:.2} s the next time; a bundle of {megabytes:.2} MB in {bundling:.2} s")
}
