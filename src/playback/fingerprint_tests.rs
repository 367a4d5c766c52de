//! Every field, changed in a level and in a prefab: replays and verdicts go stale exactly when they should.

use super::{Fingerprint, Replay, Script};
use crate::runtime::level::{SETTING_FIELDS, Shot};
use crate::runtime::prefab::{MATERIAL_FIELDS, SPEC_FIELDS};
use crate::runtime::syntax::{Effect, Field, Kind, Value};
use crate::testing::{HUT, catalog, level};
use crate::{Catalog, Game};

/// Written out apart from the tables, so that a row with the wrong effect fails here.
const IDLE_OBJECT_KEYS: &str = "sprite sprite_size sprite_offset sprite_region pixelated effect sound z label id layer group locked hidden category \
     alarm frames frame_rate jump_sprite parallax";
const IDLE_SETTINGS: &str = "title caption backdrop backdrop_height stars tileset tile_columns view";
const IDLE_MATERIAL_KEYS: &str = "color light shade texture trim pegs effect sound";

fn is_among(key: &str, keys: &str) -> bool {
    keys.split(' ').any(|other| other == key)
}

/// A value of the field's kind that `of` does not have.
fn other_value<T>(field: &Field<T>, of: &T) -> Value {
    let now = (field.get)(of);
    let triangle = || Value::List([[-20.0, 20.0], [20.0, 20.0], [0.0, -20.0]].map(Value::numbers).into());
    match field.kind {
        Kind::Number(quantity) => Value::Number(quantity.quantize(now.as_number().unwrap_or(0.0) + 1.0)),
        Kind::Numbers(parts) => Value::numbers((1..=parts.len()).map(|part| 500.0 * part as f64)),
        Kind::Flag => Value::Flag(now != Value::Flag(true)),
        Kind::Choice(names) => {
            Value::text(names.iter().rfind(|name| Some(**name) != now.to_word().as_deref()).unwrap())
        }
        Kind::Text | Kind::Name | Kind::Backdrop | Kind::Sound => Value::text("other"),
        Kind::Selector | Kind::Filter => Value::text("pig"),
        Kind::Selectors | Kind::Tags => Value::List(vec![Value::text("ground")]),
        Kind::Material => Value::text("stone"),
        Kind::Picture => Value::text("pig.svg"),
        Kind::Pictures => Value::List(vec![Value::text("pig.svg")]),
        Kind::Multipliers => Value::List(vec![Value::Tuple(vec![Value::text("wood"), Value::Number(2.0)])]),
        Kind::Tileset => Value::text("castle"),
        Kind::Prefab => Value::text("pig"),
        Kind::Polygon | Kind::Spline | Kind::Points => triangle(),
        Kind::Color => Value::text("#123456"),
    }
}

/// Whether a replay and a verdict of `before` are stale for `after`. Each is a level and a prefab file.
fn goes_stale(before: (&str, &str), after: (&str, &str)) -> [bool; 2] {
    let [(old, old_catalog), (new, new_catalog)] =
        [before, after].map(|(text, prefabs)| (level(text), catalog(prefabs)));
    assert_eq!((new.check(&new_catalog), new_catalog.problems()), (vec![], &[][..]), "{after:?}");
    let replay = Replay::of(&old, &Game::new(&old, &old_catalog).unwrap(), &[], 0);
    let verdicts = [(&old, &old_catalog), (&new, &new_catalog)]
        .map(|(level, catalog)| Fingerprint::of(level, catalog, level.settings().rules, Effect::Verdicts));
    [replay.staleness(&new, &new_catalog).is_some(), verdicts[0] != verdicts[1]]
}

#[test]
fn each_object_field_goes_stale_exactly_if_it_affects_play() {
    let plain = Catalog::built_in().prefab("wood-box").unwrap().clone();
    let prefab = |fields: &str| format!(r#"(prefabs: {{ "own": (extends: "wood-box", {fields}) }})"#);
    for field in SPEC_FIELDS.iter() {
        let (key, value) = (field.key, other_value(field, &plain));
        let plays = !is_among(key, IDLE_OBJECT_KEYS);
        let expected = [plays && key != "moves", plays];
        let before = ("own 600 615 0", &*prefab(""));
        assert_eq!(
            goes_stale(before, (&format!("own 600 615 0 {key}={value}"), before.1)),
            expected,
            "{key}"
        );
        if key != "id" {
            assert_eq!(
                goes_stale(before, (before.0, &prefab(&format!("{key}: {value:#}")))),
                expected,
                "{key}"
            );
        }
    }
}

#[test]
fn a_field_that_keeps_a_replay_fresh_leaves_the_run_as_it_was() {
    let hash_of = |text: &str| {
        let mut game = crate::testing::game(text);
        Script::new(&[Shot::new(12.0, 1.0)]).run(&mut game, Some(200), |_| {});
        game.state_hash()
    };
    let (plain, plain_hash) = (
        Catalog::built_in().prefab("wood-box").unwrap().clone(),
        hash_of(&format!("{HUT}wood-box 800 615 0")),
    );
    for field in SPEC_FIELDS.iter().filter(|field| field.effect != Effect::Play) {
        let text = format!("{HUT}wood-box 800 615 0 {}={}", field.key, other_value(field, &plain));
        assert_eq!(hash_of(&text), plain_hash, "{}", field.key);
    }
}

#[test]
fn each_setting_goes_stale_exactly_under_the_rules_that_play_by_it() {
    for rules in ["slingshot", "puzzle", "hockey", "chase", "runner"] {
        let before = format!("@level rules={rules}\npig 600 618 0\n");
        let settings = level(&before).settings();
        for field in SETTING_FIELDS {
            let is_table = field.key == "view" && ["hockey", "chase"].contains(&rules);
            let plays =
                is_table || (!is_among(field.key, IDLE_SETTINGS) && settings.rules.uses_setting(field.key));
            let after = format!("{before}@level {}={}", field.key, other_value(field, &settings));
            assert_eq!(
                goes_stale((&before, ""), (&after, "")),
                [plays && field.key != "aim_preview", plays],
                "{after}"
            );
        }
    }
}

#[test]
fn each_material_field_goes_stale_exactly_if_it_affects_play() {
    let with = |name: &str, fields: &str| format!(r#"(materials: {{ "{name}": ({fields}) }})"#);
    for (name, text) in [("wood", "wood-box 600 615 0"), ("ground", "pig 600 618 0")] {
        let plain = catalog(&with(name, "")).material(name).unwrap().clone();
        for field in MATERIAL_FIELDS {
            let after = with(name, &format!("{}: {:#}", field.key, other_value(field, &plain)));
            let plays = !is_among(field.key, IDLE_MATERIAL_KEYS);
            assert_eq!(goes_stale((text, &with(name, "")), (text, &after)), [plays; 2], "{after}");
        }
    }
}

#[test]
fn joints_tiles_birds_and_what_is_spawned_count_and_names_and_decoration_do_not() {
    let hinged = "wood-box 600 300 0 id=a\npig 900 618 0 id=b\n@joint hinge a world 600 200\n";
    let goal = format!("{hinged}pig 800 618 0\n@lose any b gone\n");
    let stone_egg = r#"(prefabs: { "egg": (material: "stone") })"#;
    for (before, after, prefabs, expected) in [
        (hinged, &*hinged.replace("=a", "=c").replace(" a ", " c "), "", false),
        (hinged, &hinged.replace("hinge a", "hinge b"), "", true),
        (hinged, &hinged.replace("200", "200 motor=5"), "", true),
        ("@row 19 0 a", "@row 19 0 2a", "", true),
        ("birds 2", "birds 3", "", true),
        (hinged, &hinged.replace("200", "200 id=pin"), "", false),
        (hinged, &hinged.replace("200", "200 cut=true"), "", true),
        (&goal, &goal.replace("gone", "gone text=Mind"), "", false),
        (&goal, &goal.replace("gone", "gone for=1"), "", true),
        (&goal, &goal.replace("any b", "any a"), "", true),
        (&goal, &goal.replace("0 id=b", "0 id=c").replace("800 618 0", "800 618 0 id=b"), "", true),
        ("pig 9 9 0 tray=true", "pig 9 9 0 tray=true\n@level view=(0,0,600,600)", "", true),
        ("pig 9 9 0", "# A note\npig  9,9\nwood-box 5 5 0 decor=true\n@layer roof locked=true", "", false),
        ("pig 9 9 0 ability=egg", "pig 9 9 0 ability=egg", stone_egg, true),
        ("pig 9 9 0", "pig 9 9 0", stone_egg, false),
    ] {
        assert_eq!(goes_stale((before, ""), (after, prefabs)), [expected; 2], "{after}");
    }
}
