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
