//! The memory of whole commands on a project with many large pictures and a long sound.

use std::path::Path;

use crate::commands::{TOPPLE, cost};

const COMMANDS: [&str; 3] = ["check .", "bundle . -o game.html", "export . out"];

fn add_level(project: &Path, number: u32) {
    let hills = |x: u32, y: u32| image::Rgb([number as u8, if y > 1500 + x % 400 { 160 } else { 220 }, 90]);
    let backdrop = project.join(format!("assets/backdrops/b{number}.png"));
    image::RgbImage::from_fn(3840, 2160, hills).save(backdrop).unwrap();
    let level = format!("@level backdrop=b{number} backdrop_height=720\npig 900 618 0\n");
    std::fs::write(project.join(format!("levels/l{number}.txt")), level).unwrap();
}

fn empty_project() -> tempfile::TempDir {
    let project = tempfile::tempdir().unwrap();
    for folder in ["assets/backdrops", "levels"] {
        std::fs::create_dir_all(project.path().join(folder)).unwrap();
    }
    project
}

pub fn backdrops() -> String {
    let (project, mut report) = (empty_project(), String::new());
    for numbers in [0..20, 20..200] {
        report += &format!("\n  {} backdrops:", numbers.end);
        for number in numbers {
            add_level(project.path(), number);
        }
        for command in COMMANDS {
            let [seconds, megabytes] = cost(project.path(), TOPPLE, command, 1).expect("it needs GNU time");
            report += &format!(" `{command}` {seconds:.1} s and {megabytes:.0} MB;");
        }
    }
    report
}

pub fn sim_with_music() -> String {
    let project = empty_project();
    std::fs::write(project.path().join("levels/a.txt"), "pig 900 618 0\n").unwrap();
    let megabytes =
        || cost(project.path(), TOPPLE, "sim levels/a.txt --steps 1", 1).expect("it needs GNU time")[1];
    let silent = megabytes();
    // Nine minutes of 16-bit stereo at 44,100 frames a second.
    let length: u32 = 9 * 60 * 176_400;
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x02\0\x44\xAC\0\0\x10\xB1\x02\0\x04\0\x10\0data";
    let header = [&b"RIFF"[..], &(length + 36).to_le_bytes(), format, &length.to_le_bytes()].concat();
    std::fs::write(project.path().join("assets/music.wav"), [header, vec![1; length as usize]].concat())
        .unwrap();
    format!("{:.0} MB, against {silent:.0} MB without it", megabytes())
}
