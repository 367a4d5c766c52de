//! Whole commands, by the CPU time and the peak memory that GNU time reports.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::levels;

const TOPPLE: &str = env!("CARGO_BIN_EXE_topple");
const COMMANDS: [&str; 9] = [
    "check a.txt",
    "sim a.txt --steps 60",
    "solve a.txt --budget 2",
    "map a.txt --angles 10:20:10 --powers 1:1:1",
    "convert a.txt b.txt",
    "convert a.txt b.json",
    "convert a.txt b.xml",
    "render a.txt -o b.png",
    "export . out",
];

/// Seconds and megabytes: the least of some runs.
fn cost(folder: &Path, program: &str, arguments: &str, runs: u32) -> Option<[f64; 2]> {
    let run = |_| {
        let mut command = Command::new("/usr/bin/time");
        command.args(["--quiet", "-f", "%U %S %M", "-o", "cost", program]).args(arguments.split(' '));
        let status = command
            .current_dir(folder)
            .env("QT_QPA_PLATFORM", "offscreen")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .ok()?;
        let report = std::fs::read_to_string(folder.join("cost"))
            .ok()
            .filter(|_| matches!(status.code(), Some(0 | 1)))?;
        let numbers: Vec<f64> = report.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        Some([numbers[0] + numbers[1], numbers[2] * 1024.0 / 1e6])
    };
    (0..runs).map(run).collect::<Option<Vec<_>>>()?.into_iter().min_by(|a, b| a[0].total_cmp(&b[0]))
}

pub fn against_tiled() -> String {
    let (folder, level) = (tempfile::tempdir().unwrap(), levels::town(100_000));
    std::fs::write(folder.path().join("a.tmx"), levels::as_tmx(&level)).unwrap();
    std::fs::write(folder.path().join("a.txt"), level).unwrap();
    let costs = [(TOPPLE, "convert a.txt b.txt"), ("tiled", "--export-map tmx a.tmx b.tmx")]
        .map(|(program, arguments)| cost(folder.path(), program, arguments, 5));
    let [Some(ours), Some(theirs)] = costs else {
        return "not measured: it needs `tiled` and GNU `time`".into();
    };
    format!(
        "{:.2} s and {:.0} MB against {:.2} s and {:.0} MB, {:.1}× less time",
        ours[0],
        ours[1],
        theirs[0],
        theirs[1],
        theirs[0] / ours[0]
    )
}

pub fn scaling() -> String {
    let folder = tempfile::tempdir().unwrap();
    let measure = |command: &str| {
        let costs = levels::SIZES.map(|objects| {
            std::fs::write(folder.path().join("a.txt"), levels::town(objects)).unwrap();
            let cost = cost(folder.path(), TOPPLE, command, if objects < 100_000 { 3 } else { 2 })
                .expect("it needs GNU time");
            ["b.txt", "b.xml"].iter().for_each(|made| _ = std::fs::remove_file(folder.path().join(made)));
            cost
        });
        let each = costs.map(|[seconds, megabytes]| format!("{seconds:.2} s {megabytes:.0} MB"));
        let [.., small, large] = costs;
        format!(
            "\n  {command}: {}; {:.1}× and {:.1}×",
            each.join(", "),
            large[0] / small[0],
            large[1] / small[1]
        )
    };
    COMMANDS.map(measure).concat()
}
