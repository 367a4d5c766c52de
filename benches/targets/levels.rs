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
