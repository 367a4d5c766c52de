use proptest::prelude::*;

use super::*;
use crate::runtime::geometry::{point, polygon};
use crate::runtime::prefab::{Catalog, PrefabFile};
use crate::storage::catalog_with;
use crate::testing::{body, game, level, run, seeded};

fn layer(text: &str) -> TileLayer {
    level(text).tile_layers(&Catalog::built_in()).remove(0)
}

fn solid_area(layer: &TileLayer) -> f64 {
    layer.solids().iter().flat_map(|solid| solid.convex_parts()).map(|part| polygon::signed_area(part)).sum()
}

fn problems(text: &str) -> Vec<String> {
    level(text).problems(&Catalog::built_in()).iter().map(ToString::to_string).collect()
}

#[test]
fn a_row_is_runs_of_letters_with_gaps_and_flips() {
    let map = layer("@row 19 -2 2B.c<^~ab\n").map;
    let read: Vec<_> =
        map.all().map(|(cell, tile)| (cell.x, cell.y, tile.index, tile.flip_x, tile.flip_y)).collect();
    assert_eq!(
        read,
        [
            (-2, 19, 1, false, false),
            (-1, 19, 1, false, false),
            (1, 19, 2, true, true),
            (2, 19, 27, false, false)
        ]
    );
    for spelling in [
        "@ROW\t19\t-2\t2b.c^<~AB",
        "@row,19,-2,2b.c<^~ab,,",
        "\"@row\";\"19\";\"-2\";\"2b.c<^~ab\"",
        "@row 19 -2 bb.c<^~ab # a ledge",
    ] {
        assert_eq!(layer(spelling).map, map, "{spelling}");
    }
}

#[test]
fn faults_in_rows_name_their_column_and_cause() {
    assert_eq!(
        problems("@row 1 0 3b?"),
        ["1:12: expected a tile's letter, or `.` for none, as in `12b3.c<`"]
    );
    assert_eq!(problems("@row 1 0 b99999b"), ["1:11: this run passes the limit of column 10,000"]);
    assert_eq!(problems("@row 1 0 bz"), ["1:10: there is no tile `z` in `meadow`, whose last is `p`"]);
    assert_eq!(problems("@level tileset=castel"), ["1:8: no tileset named `castel`; did you mean `castle`?"]);
    let too_many = crate::Level::parse("@row 0 0 10000a\n".repeat(26).as_bytes()).unwrap_err();
    assert_eq!(too_many.to_string(), "26:1: the level has more tiles than the limit of 250,000");
}

#[test]
fn a_floor_is_one_box_and_a_room_is_one_body() {
    let floor = layer("@row 10 0 100b\n@row 11 0 50a50g\n@row 9 0 100k\n").solids();
    assert_eq!(
        (floor.len(), floor[0].convex_parts().len(), floor[0].bounds().size()),
        (1, 1, point(3200.0, 64.0))
    );
    let room = layer("@row 0 0 5a\n@row 1 0 a3.a\n@row 2 0 5a\n");
    assert_eq!((room.solids().len(), solid_area(&room)), (1, 12.0 * 32.0 * 32.0));
}

/// 129 × 129 tiles from row 20 down, with 4,096 holes and a whole top row.
fn sponge() -> String {
    let row = |y: usize| {
        format!(
            "@row {} 0 {}\n",
            20 + y,
            if y.is_multiple_of(2) { "129a".into() } else { "a.".repeat(64) + "a" }
        )
    };
    (0..129).map(row).collect()
}

#[test]
fn a_mass_with_thousands_of_holes_is_one_solid_of_the_right_area() {
    let sponge = layer(&sponge());
    assert_eq!((sponge.solids().len(), solid_area(&sponge)), (1, f64::from(129 * 129 - 4096) * 32.0 * 32.0));
}

#[test]
fn a_box_slides_over_tiles_as_over_one_slab() {
    let slider = "@level rules=sandbox ground=none bounds=(none,none,none,none)\n\
                  wood-box 100 615 0 id=box friction=0 velocity=(600,0)\n";
    // The ragged underside makes the floor a compound of many parts.
    for floor in [format!("@row 20 0 80b\n@row 21 0 {}\n", "a.".repeat(40)), sponge()] {
        let mut game = game(&format!("{slider}{floor}"));
        run(&mut game, 180);
        let slid = body(&game, "box");
        assert!(
            (slid.velocity().x - 600.0).abs() < 1.0 && slid.pose().rotation.abs() < 0.1,
            "{:?}",
            slid.pose()
        );
        assert!((slid.position().y - 615.0).abs() < 0.5);
    }
}

#[test]
fn a_project_adds_a_tileset_with_no_code() {
    let load = |masks: &str| {
        let text =
            format!("(tilesets: {{ \"ice\": (image: \"ice.png\", columns: 2, size: 10, masks: {masks}) }})");
        catalog_with(&[PrefabFile::read("ice.ron".into(), text.as_bytes()).unwrap()])
    };
    let ice = level("@level tileset=ice\n@row 0 0 a<b\n")
        .tile_layers(&load("[[(0,0),(0.5,0),(0.5,1),(0,1)]]"))
        .remove(0);
    assert_eq!((ice.solids()[0].bounds().min.x, solid_area(&ice)), (5.0, 150.0));
    assert!(
        load("[full, [(0,0),(2,0),(1,1)]]").problems()[0]
            .1
            .message
            .starts_with("the mask of tile 1, counting from 0, must be")
    );
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_map_reads_back_and_merges_without_losing_area(cells in prop::collection::vec((0..8, -4..8, 0..16u16, any::<[bool; 3]>()), 1..120)) {
        let map: TileMap = cells.into_iter().map(|(y, x, index, [is_turned, flip_x, flip_y])| (Cell { y, x }, Tile { is_turned, index, flip_x, flip_y })).collect();
        let rows = (0..8).filter_map(|y| Row::of(None, map.row(y)));
        let layer = layer(&rows.map(|row| crate::runtime::level::Content::Row(row).plain_line() + "\n").collect::<String>());
        prop_assert_eq!(&layer.map, &map);
        let by_tile: f64 = layer.parts_in(layer.bounds).map(|part| polygon::signed_area(&part.outline())).sum();
        prop_assert!((solid_area(&layer) - by_tile).abs() < 0.01, "{} against {by_tile}", solid_area(&layer));
    }
}
