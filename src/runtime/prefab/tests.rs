use super::*;
use crate::runtime::geometry::{Shape, point};
use crate::runtime::physics::{BodyKind, Surface};
use crate::runtime::syntax::{Properties, Value};
use crate::testing::catalog;

fn messages(catalog: &Catalog) -> Vec<String> {
    catalog.problems().iter().map(|(path, problem)| problem.in_file(path.display())).collect()
}

#[test]
fn the_built_in_files_are_real_ron_and_have_no_problems() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/prefabs")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        ron::from_str::<ron::Value>(&text).unwrap();
        PrefabFile::read(path, text.as_bytes()).unwrap();
    }
    assert_eq!(messages(&Catalog::built_in()), [""; 0]);
}

/// Saved levels depend on these figures, so they never change.
#[test]
fn the_built_in_prefabs_keep_their_values() {
    let catalog = Catalog::built_in();
    let check = |name: &str, shape: Shape, [density, friction, restitution]: [f64; 3], health, points| {
        let spec = catalog.prefab(name).unwrap();
        let surface = Surface { density, friction, restitution };
        assert_eq!(
            (&spec.shape, spec.surface(), spec.health, spec.points),
            (&shape, surface, health, points),
            "{name}"
        );
        assert_eq!(spec.body(), BodyKind::Dynamic);
    };
    let materials =
        [("wood", [1.0, 0.6, 0.1], 8.0), ("stone", [3.0, 0.7, 0.05], 16.0), ("glass", [0.8, 0.4, 0.2], 4.0)];
    for (material, surface, health) in materials {
        for (form, width, height) in [("plank", 180.0, 20.0), ("post", 20.0, 100.0), ("box", 50.0, 50.0)] {
            check(
                &format!("{material}-{form}"),
                Shape::Box { size: point(width, height) },
                surface,
                Some(health),
                500,
            );
        }
    }
    check("explosive", Shape::Box { size: point(50.0, 50.0) }, [1.0, 0.6, 0.1], Some(2.0), 1000);
    check("pig", Shape::Circle { radius: 22.0 }, [1.0, 0.6, 0.2], Some(3.0), 5000);
    check("big-pig", Shape::Circle { radius: 30.0 }, [1.0, 0.6, 0.2], Some(6.0), 5000);
    check("bird", Shape::Circle { radius: 18.0 }, [4.0, 0.8, 0.3], None, 0);
    check("heavy", Shape::Circle { radius: 36.0 }, [4.0, 0.8, 0.3], None, 0);
}

#[test]
fn a_designer_adds_a_long_stone_plank_and_a_bird_with_no_code() {
    let catalog = catalog(
        r#"(prefabs: {
            "longer": (extends: "long-plank", health: 30),
            "long-plank": (extends: "stone-plank", size: (360, 20)),
            "lead-bird": (extends: "bird", material: "lead"),
        }, materials: { "lead": (extends: "bird", density: 11) })"#,
    );
    let plank = catalog.prefab("longer").unwrap();
    assert_eq!((&plank.shape, &*plank.material.name), (&Shape::Box { size: point(360.0, 20.0) }, "stone"));
    assert_eq!((plank.health, plank.points), (Some(30.0), 500));
    let bird = catalog.prefab("lead-bird").unwrap();
    assert_eq!((bird.role, bird.surface().density, bird.surface().friction), (Role::Bird, 11.0, 0.8));
}

#[test]
fn another_material_changes_physics_and_leaves_health() {
    let overrides: Properties = [("material".into(), Value::text("Stone"))].into_iter().collect();
    let spec = Catalog::built_in().resolve("wood-box", &overrides).unwrap();
    assert_eq!((spec.mass_in_kg(), spec.health), (3.0, Some(8.0)));
}

#[test]
fn a_cycle_names_its_members_and_the_rest_load() {
    let catalog = catalog(
        "(prefabs: {\n\"a\": (extends: \"b\"),\n\"b\": (extends: \"a\"),\n\"c\": (radius: 5),\n\"d\": (extends: \"a\")})",
    );
    assert_eq!(
        messages(&catalog),
        [
            "mine.ron:2:7: `a` extends `b` extends `a`, which is a cycle",
            "mine.ron:5:7: `d` extends `a`, which has an error"
        ]
    );
    assert!(catalog.prefab("a").is_err() && catalog.prefab("c").is_ok());
}

#[test]
fn mistakes_are_reported_where_they_stand() {
    let catalog = catalog(
        "(prefabs: {\r\n  \"a\": (helth: 3),\r\n  \"b\": (material: \"stoen\"),\r\n  \"c\": (extends: \"pgi\")})",
    );
    assert_eq!(
        messages(&catalog),
        [
            "mine.ron:4:9: `c` extends `pgi`, which is not defined; did you mean `pig`?",
            "mine.ron:2:9: warning: unknown key `helth` is kept but has no effect; did you mean `health`?",
            "mine.ron:3:9: no material named `stoen`; did you mean `stone`?",
        ]
    );
    let broken = PrefabFile::read("mine.ron".into(), b"(prefabs: {\n  \"a\": (health: 3,\n})").unwrap_err();
    assert_eq!(broken.to_string(), "2:8: this `(` is never closed by `)`");
}

#[test]
fn an_untidy_file_reads_as_the_clean_one() {
    let clean = catalog(r#"(prefabs: {"a": (extends: "pig", radius: 9.5, body: "static", z: -1)})"#);
    let untidy = catalog(
        "\u{FEFF}#![enable(implicit_some)]\r// Mine\rFile(Prefabs:\u{A0}{“A”: Prefab(Extends: PIG, radius: 9,5, body: Static, z: Some(−1),),})",
    );
    assert_eq!(untidy.prefab("a").unwrap(), clean.prefab("a").unwrap());
}
