use crate::testing::{body, game, run};

const WEIGHTLESS: &str = "@level gravity=(0,0) ground=none\n";

#[test]
fn a_pursuer_heads_off_its_quarry_where_a_seeker_trails_it() {
    let heading_of = |weights: &str| {
        let mut game = game(&format!(
            "{WEIGHTLESS}pig 700 100 0 velocity=(0,100)\nspider 300 100 0 id=s quarry=pig wander=0 {weights}\n"
        ));
        run(&mut game, 40);
        crate::runtime::geometry::heading(body(&game, "s").velocity())
    };
    let (seeking, pursuing) = (heading_of("seek=1 pursue=0"), heading_of("seek=0 pursue=1"));
    assert!(pursuing > seeking + 10.0, "{seeking} {pursuing}");
}

#[test]
fn steering_keeps_within_its_top_speed_and_force_and_reddens_as_it_closes_in() {
    let mut game = game(&format!("{WEIGHTLESS}pig 700 100 0\nspider 100 100 0 id=s quarry=pig pursue=5\n"));
    let (mut speed, mut alarms) = (0.0, Vec::new());
    for _ in 0..220 {
        game.step();
        let spider = body(&game, "s");
        assert!(spider.velocity().length() < (speed + 320.0 / 60.0_f64).min(150.0) + 0.01);
        speed = spider.velocity().length();
        alarms.push(game.world().animation(spider.entity_id()).alarm);
    }
    assert!(alarms.is_sorted() && alarms[60] == 0.0 && alarms[219] > 0.5, "{alarms:?}");
}

#[test]
fn separation_keeps_a_pack_apart() {
    let gap = |weight: u32| {
        let spider =
            |id: &str, y: u32| format!("spider 100 {y} 0 id={id} quarry=pig wander=0 separate={weight}\n");
        let mut game = game(&format!("{WEIGHTLESS}pig 800 300 0\n{}{}", spider("a", 280), spider("b", 320)));
        run(&mut game, 180);
        body(&game, "a").position().distance(body(&game, "b").position())
    };
    assert!(gap(0) < 35.0 && gap(2) > 70.0, "{} {}", gap(0), gap(2));
}

#[test]
fn legs_run_in_a_slingshot_level_too() {
    let mut game = game("runner 600 618 0 id=r run_speed=100 mirror=true\n");
    run(&mut game, 120);
    assert!((body(&game, "r").position().x - 405.0).abs() < 5.0, "{}", body(&game, "r").position());
}
