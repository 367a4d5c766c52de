//! Input that nobody would write on purpose.

use super::*;

/// With at most 2 GiB of address space, where a shell can set that.
fn confined(folder: &Path, arguments: &str) -> Run {
    if !cfg!(target_os = "linux") {
        return topple(folder, arguments);
    }
    let script = format!("ulimit -v 2097152 && exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    Run::of(shell.current_dir(folder).args(["-c", &script, env!("CARGO_BIN_EXE_topple")]))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn each_limit_is_refused_by_name_in_little_memory() {
    let points: Vec<_> = (0..4097).map(|index| format!("({index},{})", index % 2)).collect();
    let cases = [
        ("#".repeat(64 * 1024 * 1024 + 1), "64 MiB"),
        ("a 1 2\n".repeat(500_001), "500,000"),
        (format!("pig 1 2 0 id={}", "x".repeat(256 * 1024)), "256 KiB"),
        (format!("hill 0 0 0 polygon=[{}]", points.join(",")), "4,096"),
        ("hill 0 0 0 polygon=[(0,0),(1,1),(2,2)]".into(), "no area"),
        ("birds 1001".into(), "1000"),
        ("pig 600 300 0\n".repeat(201), "limit of 200"),
        (format!("birds{}", " bird".repeat(1001)), "1,000"),
        ("pane 0 0 0 fracture=257".into(), "256"),
        (format!("pig 1 2 0 size={}", "(".repeat(100_000)), "32"),
        ("pig 1000001 0 0".into(), "1000000"),
        ("pig 1e999 0 0".into(), "1000000"),
        ("pig 0 0 0 radius=0.4".into(), "0.5"),
        ("@row 0 -10000 20001a\n".repeat(100_000), "250,000"),
        ("pig 0 618 0 sprite=vast.svg".into(), "8,192"),
        ("pig 0 618 0 sprite=vast.png".into(), "8,192"),
    ];
    let folder = project(&[
        ("levels/a.txt", ""),
        ("assets/vast.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="90000" height="9"/>"#),
    ]);
    let header =
        [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &60_000_u32.to_be_bytes(), &60_000_u32.to_be_bytes()]
            .concat();
    std::fs::write(folder.path().join("assets/vast.png"), header).unwrap();
    let xml = format!("<Level><GameObjects>{}", r#"<Pig type="BasicSmall" x="1" y="2"/>"#.repeat(500_001));
    for (name, text, limit) in
        cases.into_iter().map(|(text, limit)| ("a.txt", text, limit)).chain([("a.xml", xml, "500,000")])
    {
        std::fs::write(folder.path().join("levels").join(name), text).unwrap();
        let Run { code, out, err } = confined(folder.path(), &format!("check levels/{name} --strict -j 1"));
        let said = out + &err;
        assert!(
            matches!(code, 1 | 2) && said.contains(limit) && said.len() < 2000,
            "{limit}: {code} {said:.2000}"
        );
    }
}

#[test]
fn absurd_physics_ends_in_a_message_or_in_finite_numbers() {
    let ring = lines(20, |index| {
        format!("wood-box {} 300 0 id=b{index}\n@joint weld b{index} b{}", 300 + index * 30, (index + 1) % 20)
    });
    let cases = [
        lines(1000, |_| "wood-box 600 300 0".into()), lines(60, |_| "wood-box 600 300 0".into()),
        lines(40, |_| "explosive 600 300 0 fracture=256 fuse=0 velocity=(0,900)".into()),
        "wood-box 600 600 0 velocity=(1000000,-1000000) spin=1000000\npig 660 540 0".into(),
        "@level gravity=(1000000,1000000) bounds=(none,none,none,none)\npig 600 0 0 gravity_scale=100 restitution=2".into(),
        "wood-box 600 615 0 density=0".into(),
        "wood-box 600 615 0 density=0.000001\nwood-box 600 565 0 density=1000000".into(),
        "wood-box 600 615 0 density=0.000001 size=(0.5,0.5) blast=1000000 health=0.001 velocity=(0,900)\npig 601 600 0 radius=0.5 density=0.000001".into(),
        "wood-box 0 0 0 size=(1000000,1000000) density=1000000\npig 5 5 0 radius=1000000".into(),
        "wood-box 600 300 0 polygon=[(0,0),(1000000,0),(0,0.000001)]".into(),
        "wood-box 600 300 0 polygon=[(0,0),(0,0),(9,0),(9,0),(9,9),(9,0),(20,0),(0,20)] fracture=9 health=0.1".into(),
        "wood-box 600 300 0 id=a\n@joint hinge a a 0 0".into(),
        ring.clone() + &ring.lines().filter(|line| line.starts_with('@')).map(|line| line.replace("weld", "spring") + " frequency=30 damping=0\n").collect::<String>(),
        "wood-box 600 300 0 id=a density=0.000001\nwood-box 700 300 0 id=b density=1000000\n@joint hinge a world 900000 0 motor=1000000 motor_force=1e12\n@joint rope a b length=0.5".into(),
        "bumper 600 600 0 kick=1000000\nbelt 600 500 0 belt=1000000\nwind 600 550 0 wind=(1000000,1000000)\npig 600 550 0 health=none".into(),
    ];
    let folder = project(&[]);
    for text in cases {
        std::fs::write(folder.path().join("a.txt"), &text).unwrap();
        let run = topple(&folder, "sim a.txt --shot 5:1 --steps 150 --json");
        let is_finite = |body: &Value| ["x", "y", "rotation"].iter().all(|key| body[key].is_number());
        let is_sane = match run.code {
            0 => run.json()["bodies"].as_array().unwrap().iter().all(is_finite),
            code => code == 1 && run.err.starts_with("a.txt:"),
        };
        assert!(is_sane && !run.err.contains("panicked"), "{text:.200}: {:.300} {:.300}", run.err, run.out);
    }
}

#[test]
fn no_picture_comes_from_outside_the_project() {
    let red = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="red"/></svg>"#;
    let folder = project(&[("secret.svg", red), ("game/levels/a.txt", ""), ("game/assets/own.svg", red)]);
    let secret = folder.path().join("secret.svg").display().to_string();
    let wrapping = |inner: &str| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{inner}</svg>"#)
    };
    let render = |sprite: &str, svg: &str| {
        std::fs::write(folder.path().join("game/levels/a.txt"), format!("pig 600 618 0 sprite=\"{sprite}\""))
            .unwrap();
        std::fs::write(folder.path().join("game/assets/a.svg"), svg).unwrap();
        let run = topple(&folder, "render game/levels/a.txt -o a.png --size 320x180");
        (run.err, std::fs::read(folder.path().join("a.png")).unwrap())
    };
    let blank = render("a.svg", &wrapping("")).1;
    assert_ne!(render("own.svg", "").1, blank);
    for href in [secret.as_str(), "../../secret.svg", "own.svg"] {
        assert_eq!(
            render("a.svg", &wrapping(&format!(r#"<image href="{href}" width="9" height="9"/>"#))).1,
            blank
        );
    }
    for sprite in [secret.as_str(), "../../secret.svg", "x/../../../secret.svg"] {
        assert!(render(sprite, "").0.contains("inside assets/"), "{sprite}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, folder.path().join("game/assets/link.svg")).unwrap();
        assert!(render("link.svg", "").0.contains("leads out of assets/"));
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let evil = "\u{1b}[2J\u{7}\u{9b}0m\u{7f}";
    let files = [
        (
            "levels/a.txt",
            format!("@level title=\"{evil}\"\npig 600 618 0 id=\"{evil}\" sprite=\"{evil}\" \"{evil}\"=1\n"),
        ),
        ("levels/b.txt", format!("{evil} 1 2\n@{evil}\n")),
        ("levels/c.xml", format!("<Level><GameObjects><Block type=\"{evil}\"/><{evil}>")),
        ("prefabs/a.ron", format!("(prefabs: {{ \"{evil}\": () }})")),
        ("levels/a.replay", format!("({evil}")),
    ];
    let folder = project(&files.each_ref().map(|(name, text)| (*name, text.as_str())));
    #[cfg(unix)]
    std::fs::write(folder.path().join(format!("levels/{evil}.txt")), "pig").unwrap();
    for arguments in [
        "check levels",
        "check levels --json",
        "check levels --csv -",
        "sim levels/a.txt --shot 0:1",
        "sim levels/a.txt --shot 0:1 --json",
        "sim levels/a.txt --replay levels/a.replay",
        "solve levels/a.txt --budget 9 --players 20",
        "convert levels/a.txt a.xml",
        "export . out",
    ] {
        let Run { out, err, .. } = topple(&folder, arguments);
        let said = out + &err;
        assert!(
            !said.is_empty() && !said.contains(|c: char| c.is_control() && c != '\n'),
            "{arguments}: {said:?}"
        );
    }
}
