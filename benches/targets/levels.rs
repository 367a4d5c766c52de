//! Generated levels.

const OPEN_BOUNDS: &str = "@level bounds=(none,none,none,820)\n";

pub fn pyramid(rows: u32) -> String {
    let boxes = (0..rows).flat_map(|row| (0..rows - row).map(move |column| (row, column)));
    let lines = boxes.map(|(row, column)| {
        format!("wood-box {} {} 0\n", 500 + column * 50 + row * 25, 615 - i64::from(row) * 50)
    });
    OPEN_BOUNDS.to_owned() + &lines.collect::<String>()
}

/// Three-storey huts side by side, each of ten objects, one of them with overrides.
pub fn huts(objects: usize) -> String {
    let hut = |x: i64| {
        let storey = move |y: i64| {
            [
                format!("wood-post {} {} 0\n", x - 40, y - 50),
                format!("wood-post {} {} 0\n", x + 40, y - 50),
                format!("stone-plank {x} {} 0\n", y - 110),
            ]
        };
        [640, 520, 400].into_iter().flat_map(storey).chain([format!("pig {x} 618 0 health=4\n")])
    };
    // Alternately right and left, to stay within the limit on coordinates.
    let places = (0..).map(|index: i64| if index % 2 == 0 { 600 + index * 95 } else { -200 - index * 95 });
    OPEN_BOUNDS.to_owned() + &places.flat_map(hut).take(objects).collect::<String>()
}

/// Five towers of five blocks and a pig. In every third level they lean too far to stand.
pub fn science_birds(number: u32) -> String {
    let lean = if number.is_multiple_of(3) { 0.25 } else { 0.001 * f64::from(number % 20) };
    let block = |index: u32| {
        let (x, y) =
            (f64::from(index / 5) * 1.5 + lean * f64::from(index % 5), -3.285 + 0.43 * f64::from(index % 5));
        format!("<Block type=\"RectFat\" material=\"wood\" x=\"{x}\" y=\"{y}\" rotation=\"0\"/>\n")
    };
    let blocks: String = (0..25).map(block).collect();
    format!(
        "<Level width=\"2\"><Birds><Bird type=\"BirdRed\"/></Birds><GameObjects>\n{blocks}<Pig type=\"BasicSmall\" x=\"-2\" y=\"-3.275\"/></GameObjects>"
    )
}

pub const SIZES: [usize; 4] = [100, 1000, 10_000, 100_000];
pub const LOT: [i64; 2] = [260, 360];

/// The lots across, and down.
pub fn town_side(objects: usize) -> i64 {
    (objects as f64 / 10.0).sqrt().ceil() as i64
}

/// A square of huts on ledges, ten objects to a lot, which stands. The first ledge is at (700, 630).
pub fn town(objects: usize) -> String {
    let side = town_side(objects);
    let lot = |index: i64| {
        let (x, y) = (700 + index % side * LOT[0], 620 - index / side * LOT[1]);
        let storey = move |y: i64| {
            [("wood-post", x - 40, y - 50), ("wood-post", x + 40, y - 50), ("stone-plank", x, y - 110)]
        };
        let rest = [("pig", x, y - 22), ("glass-box", x, y - 145), ("wood-box", x, y - 265)];
        let pieces = [y, y - 120]
            .into_iter()
            .flat_map(storey)
            .chain(rest)
            .map(|(prefab, x, y)| format!("{prefab} {x} {y} 0\n"));
        [format!("ledge {x} {} 0 size=(200,20)\n", y + 10)].into_iter().chain(pieces)
    };
    OPEN_BOUNDS.to_owned() + &(0..).flat_map(lot).take(objects).collect::<String>()
}

/// The same objects as rectangles, in Tiled's format.
pub fn as_tmx(level: &str) -> String {
    let object = |(id, line): (usize, &str)| {
        let words: Vec<_> = line.split(' ').collect();
        format!(
            "<object id=\"{}\" type=\"{}\" x=\"{}\" y=\"{}\" width=\"20\" height=\"100\"/>\n",
            id + 1,
            words[0],
            words[1],
            words[2]
        )
    };
    let objects: String = level.lines().skip(1).enumerate().map(object).collect();
    let map = r#"<map version="1.8" orientation="orthogonal" width="40" height="23" tilewidth="32" tileheight="32">"#;
    format!("{map}<objectgroup id=\"1\" name=\"objects\">\n{objects}</objectgroup></map>\n")
}

/// 355 × 123 tiles, with floors and caves, and 500 boxes on the floors.
pub fn caves() -> String {
    let row = |y: u32| {
        let cave = |x: u32| y % 12 < 6 && (x + y / 12 * 5) % 40 > 3;
        let cells = (0..355).map(|x| {
            if cave(x) {
                "k"
            } else if y % 12 == 6 {
                "b"
            } else {
                ["a", "g"][(x * y % 2) as usize]
            }
        });
        format!("@row {y} 0 {}\n", cells.collect::<String>())
    };
    let boxes = (0..500).map(|index: u32| {
        let (floor, place) = (index / 50, index % 50);
        format!(
            "wood-box {} {} 0\n",
            (86 + place / 8 * 40 + place % 8 * 4 - floor * 5) * 32,
            (floor * 12 + 6) * 32 - 25
        )
    });
    "@level rules=sandbox ground=none bounds=(none,none,none,5000)\n".to_owned()
        + &(0..123).map(row).chain(boxes).collect::<String>()
}

/// One mass of 247,000 tiles with 82,000 holes.
pub fn sponge() -> String {
    let row = |y: u32| {
        format!("@row {y} 0 {}\n", if y.is_multiple_of(2) { "574a".into() } else { "a.".repeat(287) })
    };
    "@level rules=sandbox ground=none\n".to_owned() + &(0..574).map(row).collect::<String>()
}

/// A chase whose enemies stand 45 px apart around a bug that they cannot reach.
pub fn swarm(enemies: u32) -> String {
    let spider = |index: u32| format!("spider {} {} 0\n", 2000 + index % 32 * 45, index / 32 * 45);
    let head = "@level rules=chase gravity=(0,0) ground=none bounds=(none,none,none,none)\nbug 640 360 0\n";
    head.to_owned() + &(0..enemies).map(spider).collect::<String>()
}
