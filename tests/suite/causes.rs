//! What `sim` says has destroyed each body.

use super::{project, topple};

#[test]
fn a_pig_that_flies_past_the_hazard_has_left_the_bounds() {
    let level = "birds 3\nledge 739 464 0 size=(106,40)\npig 739 422 0 health=none\nhazard 948 610 0 size=(120,60) zone_for=pig\n";
    let folder = project(&[("a.txt", level)]);
    assert!(topple(&folder, "sim a.txt --shot 25:1").out.contains(": pig (line 3) left the bounds\n"));
    assert_eq!(
        topple(&folder, "sim a.txt --shot 25:1 --json").json()["destroyed"][0]["cause"],
        "out-of-bounds"
    );
}

#[test]
fn each_loss_has_its_own_cause() {
    let cases = [
        ("pig 600 100 0 id=it", "hit"),
        ("pig 600 618 0 id=it\nstone-plank 600 560 0 body=kinematic velocity=(0,30)", "crushed"),
        ("pig 600 618 0 id=it\nexplosive 660 500 0", "blast"),
        ("pig 600 618 0 id=it\nhazard 600 600 0", "hazard"),
        ("pig 600 618 0 id=it\nhazard 600 600 0 zone_damage=50", "hazard"),
        ("stone-box 600 560 0 id=it fuse=0.5", "fuse"),
        ("star 600 560 0 id=it zone_for=pig\npig 600 500 0", "collected"),
    ];
    for (objects, cause) in cases {
        let folder = project(&[("a.txt", &format!("@level rules=sandbox\n{objects}\n"))]);
        let report = topple(&folder, "sim a.txt --steps 200 --json").json();
        let loss = report["destroyed"].as_array().unwrap().iter().find(|loss| loss["id"] == "it");
        assert_eq!(loss.map(|loss| &loss["cause"]), Some(&cause.into()), "{objects}");
    }
}
