//! Whole commands, by the CPU time and the peak memory that GNU time reports.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::levels;

pub const TOPPLE: &str = env!("CARGO_BIN_EXE_topple");
const COMMANDS: [&str; 9] = [
    "check a.txt",
    "sim a.txt --steps 60",
    "solve a.txt --budget 2 --players 2",
    "map a.txt --angles 10:20:10 --powers 1:1:1",
    "convert a.txt b.txt --force",
    "convert a.txt b.json",
    "convert a.txt b.xml --force",
    "render a.txt -o b.png",
    "export . out",
];

/// The CPU seconds of one run, as the mean of `runs`, and the peak megabytes.
pub fn cost(folder: &Path, program: &str, arguments: &str, runs: u32) -> Option<[f64; 2]> {
    // Exit code 1 is an answer too.
    let script = format!("for _ in $(seq {runs}); do \"$0\" {arguments} || [ $? = 1 ] || exit 2; done");
    let mut command = Command::new("/usr/bin/time");
    command.args(["-f", "%U %S %M", "-o", "cost", "sh", "-c", &script, program]).current_dir(folder);
    let status = command
        .env("QT_QPA_PLATFORM", "offscreen")
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .ok()?;
    let report = std::fs::read_to_string(folder.join("cost")).ok().filter(|_| status.success())?;
    let numbers: Vec<f64> = report.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    Some([(numbers[0] + numbers[1]) / f64::from(runs), numbers[2] * 1024.0 / 1e6])
}

pub fn against_tiled() -> String {
    let (folder, level) = (tempfile::tempdir().unwrap(), levels::town(100_000));
    std::fs::write(folder.path().join("a.tmx"), levels::as_tmx(&level)).unwrap();
    std::fs::write(folder.path().join("a.txt"), level).unwrap();
    let costs = [(TOPPLE, "convert a.txt b.txt --force"), ("tiled", "--export-map tmx a.tmx b.tmx")]
        .map(|(program, arguments)| cost(folder.path(), program, arguments, 10));
    let [Some(ours), Some(theirs)] = costs else {
        return "not measured: it needs `tiled` and GNU `time`".into();
    };
    format!(
        "{:.3} s and {:.0} MB against {:.2} s and {:.0} MB, {:.1}× less time",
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
            let of = |runs: u32| cost(folder.path(), TOPPLE, command, runs).expect("it needs GNU time");
            // It counts in hundredths of a second, which is too coarse for one short run.
            let once = of(1);
            let cost = if once[0] > 3.0 { once } else { of((3.0 / once[0]).ceil().min(50.0) as u32) };
            for made in ["b.txt", "b.xml"] {
                if folder.path().join(made).exists() {
                    std::fs::remove_file(folder.path().join(made)).unwrap();
                }
            }
            cost
        });
        let each = costs.map(|[seconds, megabytes]| format!("{seconds:.3} s {megabytes:.0} MB"));
        let [time, memory] = [0, 1].map(|figure| {
            let steps = costs.windows(2).map(|pair| format!("{:.1}×", pair[1][figure] / pair[0][figure]));
            steps.collect::<Vec<_>>().join(" ")
        });
        format!("\n  {command}: {}; time {time}, memory {memory}", each.join(", "))
    };
    COMMANDS.map(measure).concat()
}

pub fn sponge() -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), levels::sponge()).unwrap();
    let [seconds, megabytes] = cost(folder.path(), TOPPLE, "check a.txt", 1).expect("it needs GNU time");
    format!("{seconds:.1} s and {megabytes:.0} MB")
}

/// The whole command, decoding included.
pub fn trace() -> String {
    let folder = tempfile::tempdir().unwrap();
    let star = |x: u32, y: u32| {
        let (x, y) = (f64::from(x) - 2048.0, f64::from(y) - 2048.0);
        image::Rgba([
            x as u8,
            y as u8,
            90,
            (1600.0 + 400.0 * (7.0 * y.atan2(x)).sin() - x.hypot(y)).clamp(0.0, 255.0) as u8,
        ])
    };
    image::RgbaImage::from_fn(4096, 4096, star).save(folder.path().join("a.png")).unwrap();
    let [seconds, megabytes] = cost(folder.path(), TOPPLE, "trace a.png", 3).unwrap();
    format!("{seconds:.2} s, {megabytes:.0} MB")
}
