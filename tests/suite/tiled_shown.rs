//! A map comes over as Tiled shows it, and whatever does not is named. Tiled 1.8 drew `all.png` and wrote
//! `all.tmj`, both from `all.tmx`. Its rasterizer reads no templates, so they were detached for it.

use image::RgbaImage;

use super::*;

const MAPS: &str = "tests/data/tiled-shown";
const RED: [u8; 4] = [255, 0, 0, 255];

/// A copy of the maps, beside an empty project.
struct Maps(tempfile::TempDir);

impl Maps {
    fn new() -> Self {
        let maps = Self(project(&[("game/levels/a.txt", "")]));
        for (path, bytes) in snapshot(repository(MAPS)) {
            maps.write(path.strip_prefix(repository(MAPS)).unwrap(), bytes);
        }
        maps
    }

    fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Writes `map.tmx`, with `content` in it.
    fn of(content: &str) -> Self {
        let (maps, size) = (Self::new(), r#"width="20" height="10" tilewidth="32" tileheight="32""#);
        let rules = r#"<properties><property name="rules" value="sandbox"/></properties>"#;
        maps.write("map.tmx", format!("<map orientation=\"orthogonal\" {size}>{rules}\n{content}</map>"));
        maps
    }

    /// The level's statements, and the notes of what it comes without.
    fn converted(&self, map: &str) -> (String, Vec<String>) {
        let run = topple(&self.0, &format!("convert {map} game/levels/map.txt"));
        assert_eq!(run.code, 0, "{}", run.err);
        let text = self.read("game/levels/map.txt");
        std::fs::remove_file(self.0.path().join("game/levels/map.txt")).unwrap();
        let (notes, statements): (Vec<_>, Vec<_>) =
            text.lines().skip(1).partition(|line| line.starts_with('#'));
        let message =
            |note: &&str| note.split_once(" of the map: ").map_or(&note[2..], |parts| parts.1).to_owned();
        let notes: Vec<_> = notes.iter().map(message).collect();
        assert!(notes.iter().all(|note| run.err.contains(note)), "{}", run.err);
        (statements.join("\n"), notes)
    }

    fn drawn(&self, map: &str) -> RgbaImage {
        let run = topple(&self.0, &format!("render {map} -o drawn.png --size 640x320"));
        assert_eq!(run.code, 0, "{}", run.err);
        image::open(self.0.path().join("drawn.png")).unwrap().into_rgba8()
    }
}

fn nothing_drawn() -> RgbaImage {
    Maps::of("").drawn("map.tmx")
}

#[test]
fn tileds_default_layer_name_opens() {
    let maps = Maps::new();
    let run = topple(&maps.0, "check default-name.tmx --strict");
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
    assert!(maps.converted("default-name.tmx").0.contains("@tiles \"tile layer 1\" tileset=ramps"));
}

#[test]
fn flips_templates_offsets_transparent_colours_and_draw_orders_are_as_tiled_draws_them() {
    let (maps, background) = (Maps::new(), nothing_drawn());
    let theirs = image::open(repository(MAPS).join("all.png")).unwrap().into_rgba8();
    for map in ["all.tmx", "all.tmj"] {
        assert_eq!(maps.converted(map).1, [""; 0]);
        let ours = maps.drawn(map);
        let expected = |x, y| Some(theirs[(x, y)]).filter(|pixel| pixel[3] > 0).unwrap_or(background[(x, y)]);
        let differing = ours
            .enumerate_pixels()
            .filter(|(x, y, pixel)| (0..3).any(|part| pixel[part].abs_diff(expected(*x, *y)[part]) > 8));
        assert_eq!(differing.count(), 0, "{map}");
    }
}

#[test]
fn what_is_lower_is_drawn_on_top_and_keeps_its_line() {
    let maps = Maps::new();
    assert_eq!(maps.drawn("order.tmx")[(320, 180)].0, RED);
    let text = maps.converted("order.tmx").0;
    assert!(text.find("red.png").unwrap() < text.find("blue.png").unwrap(), "{text}");
}

#[test]
fn what_is_hidden_is_not_drawn_and_a_hidden_wall_still_holds() {
    let maps = Maps::of(
        r#"<imagelayer name="sky" visible="0"><image source="red.png"/></imagelayer>
        <group name="all" visible="0"><objectgroup name="walls"><object id="1" y="200" width="640" height="20"/></objectgroup></group>
        <objectgroup name="things"><object id="2" name="box" type="wood-box" x="300" y="150" width="50" height="50" visible="0"/></objectgroup>"#,
    );
    assert!(maps.drawn("map.tmx") == nothing_drawn() && maps.drawn("hidden-object.tmx") == nothing_drawn());
    assert_eq!(maps.converted("hidden-object.tmx").1, ["object 1 is left out, since it is hidden"]);
    assert_eq!(maps.converted("map.tmx").1.len(), 3);
    let run = topple(&maps.0, "check map.tmx");
    assert!(run.code == 0 && !run.out.contains("fall"), "{}", run.out);
}

#[test]
fn a_tiles_collision_shape_may_be_a_template_or_a_circle() {
    let maps = Maps::new();
    assert!(maps.converted("template-shape.tmx").0.contains("solid=true"));
    let tilesets = maps.read("game/prefabs/tilesets.ron");
    assert!(
        ["(0, 1)", "(1, 0)", "(1, 1)"].iter().all(|at| tilesets.contains(at)) && !tilesets.contains("(0, 0)")
    );
    assert!(maps.converted("ball.tmx").0.contains("wheel 72 216.7 0 radius=32 "));
    // The circle is off the tile's middle, and the second tile is flipped sideways.
    let all = maps.converted("all.tmx").0;
    assert!(all.contains("hill 102 120 0 radius=9 ") && all.contains("hill 390 120 0 radius=9 "), "{all}");
}

#[test]
fn a_template_brings_a_tileset_that_the_map_does_not_name() {
    let maps = Maps::of(
        r#"<tileset firstgid="1" source="red/set.tsx"/>
        <objectgroup name="a"><object id="1" template="props/thing.tx" x="100" y="148"/></objectgroup>"#,
    );
    assert_eq!(maps.drawn("map.tmx")[(104, 104)].0, [0x10, 0x90, 0x10, 255]);
    assert_eq!(
        maps.converted("map.tmx").1,
        ["the tileset `red` is left out, since nothing in the map uses it"]
    );
}

#[test]
fn tiles_are_fitted_as_their_tileset_says() {
    let maps = Maps::of(
        r#"<tileset firstgid="1" name="big" tilewidth="96" tileheight="96" tilerendersize="grid" fillmode="preserve-aspect-fit"><image source="red.png"/></tileset>
        <layer name="a" width="2" height="1"><data encoding="csv">0,1</data></layer>
        <objectgroup name="b"><object id="1" gid="1" x="100" y="200" width="200" height="50"/></objectgroup>"#,
    );
    let (text, notes) = maps.converted("map.tmx");
    assert!(text.contains("bush 200 175 0 size=(50,50)") && notes.is_empty(), "{text} {notes:?}");
    let drawn = maps.drawn("map.tmx");
    assert_eq!([28, 36, 60, 68].map(|x| drawn[(x, 16)].0 == RED), [false, true, true, false]);
}

#[test]
fn whatever_is_not_read_is_named() {
    let maps = Maps::of(
        r##"<tileset firstgid="1" name="set" class="nature" tilewidth="32" tileheight="32"><image source="ramp.png"/>
          <tile id="0" type="pig"><properties><property name="health" value="3"/></properties><animation/></tile>
        </tileset>
        <layer name="a" width="1" height="1" mode="multiply" tintcolor="#ff0000" parallaxx="0"><data encoding="csv">1</data></layer>
        <objectgroup name="b" opacity="0.5" mode="normal">
          <object id="1" gid="1" x="100" y="200" opacity="0.5" rotation="steep"><glow/></object>
          <object id="2" width="90" height="20" opacity="0.2"><capsule/></object>
        </objectgroup>"##,
    );
    assert_eq!(
        maps.converted("map.tmx").1,
        [
            "the `class` of the tileset `set` is left out",
            "the `animation` of tile 0 in the tileset `set` is left out",
            "the property `health` of tile 0 in the tileset `set` is left out",
            "the `type` of tile 0 in the tileset `set` is left out",
            "the `mode` of the layer `a` is left out",
            "the `parallaxx` of the layer `a` is left out",
            "the `tintcolor` of the layer `a` is left out",
            "the `opacity` of the layer `b` is left out",
            "the `glow` of object 1 is left out",
            "the `opacity` of object 1, and of 1 more, is left out",
            "the `rotation` of object 1 is left out",
            "the `capsule` of object 2 is left out",
        ]
    );
}

#[test]
fn json_from_before_tiled_1_2_has_its_properties_and_tiles() {
    let maps = Maps::new();
    let map = r#"{ "orientation": "orthogonal", "width": 9, "height": 9, "tilewidth": 32, "tileheight": 32, "version": 1,
        "properties": { "title": "Old", "mood": "grim" }, "propertytypes": { "title": "string", "mood": "string" },
        "tilesets": [{ "firstgid": 1, "source": "old.json" }],
        "layers": [{ "type": "objectgroup", "name": "a", "width": 9, "height": 9, "x": 0, "y": 0, "objects": [
            { "id": 1, "gid": 4, "x": 0, "y": 96, "width": 0, "height": 0, "properties": { "points": 7 } }] }] }"#;
    let tileset = r#"{ "name": "old", "tileproperties": { "3": { "health": "5" } }, "tiles": { "3": {
        "image": "red.png", "type": "pig", "objectgroup": { "objects": [{ "ellipse": true, "width": 96, "height": 96 }] } } } }"#;
    maps.write("old.tmj", map);
    maps.write("old.json", tileset);
    let (text, notes) = maps.converted("old.tmj");
    for part in ["title=Old", "pig 48 48 0 radius=48 sprite=red.png", "health=5 points=7"] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert_eq!(notes, ["the property `mood` of the map is left out"]);
}

#[test]
fn a_tileset_may_be_an_xml_file_and_a_missing_file_is_named_whole() {
    let long = "../art/from the first jam/tilesets/second world/underground";
    let layer = r#"<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer>"#;
    let maps = Maps::of(&format!(r#"<tileset firstgid="1" source="red/set.xml"/>{layer}"#));
    maps.write("red/set.xml", maps.read("red/set.tsx"));
    assert!(maps.converted("map.tmx").0.contains("tileset=red"));
    for (content, name) in [
        (format!(r#"<tileset firstgid="1" source="{long}.tsx"/>"#), "tsx"),
        (format!(r#"<objectgroup><object template="{long}.tx"/></objectgroup>"#), "tx"),
        (format!(r#"<imagelayer><image source="{long}.png"/></imagelayer>"#), "png"),
    ] {
        let run = topple(&Maps::of(&content).0, "convert map.tmx out.json");
        assert!(run.err.contains(&format!("`{long}.{name}`")), "{}", run.err);
    }
}

#[test]
fn a_box_with_no_height_is_named() {
    let flat = r#"<objectgroup><object id="1" type="wood-box" x="100" y="100" width="300" height="0"/></objectgroup>"#;
    let (text, notes) = Maps::of(flat).converted("map.tmx");
    assert!(!text.contains("wood-box") && notes[0].contains("its width or its height is 0"), "{notes:?}");
}
