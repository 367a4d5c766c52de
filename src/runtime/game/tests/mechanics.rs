//! The rules that a level or a prefab can set.

use crate::runtime::game::{Action, Game, Outcome, ShotPhase};
use crate::runtime::level::Shot;
use crate::testing::{body, catalog, game, level, run};

/// The health that a 1 kg box loses to a 2 kg ball that comes at (300, 400) px/s onto its side.
fn damage(settings: &str, ball: &str, target: &str) -> f64 {
    let ball = format!(
        "wood-box -53 -30 0 radius=25 density=2.546479 friction=0 health=none velocity=(300,400) {ball}"
    );
    let mut game = game(&format!(
        "@level rules=sandbox gravity=(0,0) {settings}\nwood-box 0 0 0 id=m size=(50,100) density=0.5 upright=true health=1000 {target}\n{ball}\n"
    ));
    run(&mut game, 8);
    let left = game.world().entity(body(&game, "m").entity_id()).health.unwrap();
    ((1000.0 - left) * 100.0).round() / 100.0
}

#[test]
fn a_hit_costs_what_the_formula_says() {
    let cases = [
        ("", "", "", 3.0),
        ("damage_scale=2.5", "", "", 7.5),
        ("hit_speed=301", "", "", 0.0),
        ("damage_by=relative-speed", "", "", 5.0),
        ("damage_by=relative-speed hit_speed=499", "", "", 5.0),
        ("damage_by=momentum", "", "", 10.0),
        ("damage_by=momentum", "velocity=(300,0)", "", 3.0),
        ("damage_by=momentum", "velocity=(300,0) multipliers=[(wood,1)]", "", 6.0),
        ("", "multipliers=[(stone,9),(wood,2)]", "defence=1 toughness=4", 1.25),
        ("", "", "defence=4", 0.0),
        ("grace=1", "", "", 0.0),
    ];
    for (settings, ball, target, expected) in cases {
        assert_eq!(damage(settings, ball, target), expected, "{settings} {ball} {target}");
    }
}

#[test]
fn by_relative_speed_a_slide_is_one_hit() {
    let mut game = game(
        "@level damage_by=relative-speed hit_speed=0\nwood-box 100 614 0 health=none friction=0.1 velocity=(400,0)\n",
    );
    assert_eq!(run(&mut game, 100).iter().filter_map(crate::runtime::game::Event::hit).count(), 1);
}

#[test]
fn a_blast_falls_off_and_spares_as_it_says() {
    let felt = |keys: &str| {
        let target = "wood-box 100 0 0 id=m health=100 density=0.5";
        let mut game = game(&format!("@level rules=sandbox gravity=(0,0)\nexplosive 0 0 0 blast_damage=30 {keys}\n{target}\nhazard 0 0 0 size=(10,10) zone=hazard\n").replace("hazard 0", "pickup 0"));
        while game.points() == 0 {
            assert!(game.steps() < 5);
            game.step();
        }
        let body = body(&game, "m");
        [100.0 - game.world().entity(body.entity_id()).health.unwrap(), body.velocity().x].map(f64::round)
    };
    assert_eq!(felt(""), [15.0, 300.0]);
    assert_eq!(felt("blast_mass=0"), [15.0, 600.0]);
    assert_eq!(felt("blast_falloff=linear-to-centre"), [10.0, 200.0]);
    assert_eq!(felt("blast_falloff=inverse blast=80"), [15.0, 300.0]);
    assert_eq!(felt("blast_falloff=none"), [30.0, 600.0]);
    assert_eq!(felt("blast_spares=block"), [0.0, 0.0]);
}

#[test]
fn a_turn_ends_at_its_limit_and_the_next_bird_can_be_ready_before() {
    let start = |settings: &str| {
        game(&format!(
            "@level {settings}\nbirds 2\npig -50 618 0\nwheel 600 -300 0 id=w\n@joint hinge w world 600 -300 motor=90\n"
        ))
    };
    let shot = Shot { wait: Some(0), ..Shot::new(0.0, 0.2) };
    let times = |settings: &str| {
        let (mut scripted, mut played) = (start(settings), start(settings));
        scripted.play(&[shot]);
        played.act(Action::Shoot(shot));
        while !matches!(played.rules().shot_phase(), ShotPhase::Aiming { .. }) {
            played.step();
        }
        [scripted.steps(), played.steps()]
    };
    assert_eq!([times(""), times("turn_limit=3")], [[421, 421], [181, 181]]);
    assert!(matches!(times("turn_limit=3 next_bird=at-hit"), [181, 30..50]));

    let mut game = start("next_bird=at-hit");
    game.play(&[shot, shot]);
    assert!(game.outcome() == Outcome::Lost && (450..480).contains(&game.steps()));
}

#[test]
fn a_projects_own_field_keeps_its_meaning_when_a_built_in_key_has_its_name() {
    let catalog =
        catalog(r#"(fields: {"toughness": (holds: "text"), "grace": (on: "level", holds: "flag")})"#);
    let text = |own: [&str; 2]| level(&format!("@level {}\npig 600 300 0 {}\n", own[0], own[1]));
    let own = text(["grace=true", "toughness=high"]);
    assert!(catalog.problems().is_empty() && own.problems(&catalog).is_empty());
    let [mut own_game, mut plain_game] =
        [&own, &text(["", ""])].map(|level| Game::new(level, &catalog).unwrap());
    assert_eq!(run(&mut own_game, 90), run(&mut plain_game, 90));

    let json: serde_json::Value =
        serde_json::from_slice(&crate::publish::json::level_to_json(&own, &catalog, &|_, _| None).unwrap())
            .unwrap();
    let object = &json["objects"][0];
    assert_eq!(
        [&json["fields"]["grace"], &json["settings"]["grace"]],
        [&true.into(), &serde_json::json!(0.0)]
    );
    assert_eq!(
        [&object["fields"]["toughness"], &object["toughness"]],
        [&"high".into(), &serde_json::json!(1.0)]
    );
}
