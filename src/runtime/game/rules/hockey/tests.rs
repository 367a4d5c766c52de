use super::*;
use crate::Game;
use crate::runtime::geometry::{Rect, Rng, point};
use crate::runtime::prefab::Role;
use crate::scene::Hud;
use crate::testing::{body, game, run};

const TABLE: &str = include_str!("../../../../../templates/hockey.txt");
const CLICK: Action = Action::Press(Point::ZERO);

fn place_of(game: &Game, role: Role) -> Option<Point> {
    Some(game.world().body(game.world().with_role(role).next()?)?.position())
}

/// Lets the computer's own play lead the player's pusher, to the end or for five minutes.
pub fn play_as(skill: u32, game: &mut Game, mut act: impl FnMut(&mut Game, Action)) {
    let (mut player, mut table) =
        (Computer::new(skill), Table::find(game.world(), game.settings().view).unwrap());
    act(game, CLICK);
    while game.outcome() == Outcome::Playing && game.steps() < 300 * STEPS_PER_SECOND {
        table.puck.id = game.world().with_role(Role::Puck).next().unwrap_or(table.puck.id);
        if let Some(Orders::Reach { target, .. }) = player.play(game.world(), &table, 0) {
            act(game, Action::Point(target.round()));
        }
        game.step();
    }
}

#[test]
fn the_pusher_follows_the_pointer_within_its_half() {
    let mut game = game(TABLE);
    for (pointer, expected) in [
        ((400.0, 200.0), (400.0, 200.0)),
        ((1100.0, 200.0), (604.0, 200.0)),
        ((-500.0, 380.0), (116.0, 380.0)),
    ] {
        game.act(Action::Point(pointer.into()));
        run(&mut game, 60);
        let at = place_of(&game, Role::Player).unwrap();
        assert!(at.distance(expected.into()) < 1.0, "{at} for {pointer:?}");
    }
}

#[test]
fn the_computer_beats_a_player_who_does_nothing() {
    let mut game = game(TABLE);
    game.act(Action::Point(point(200.0, 150.0)));
    game.act(CLICK);
    while game.outcome() == Outcome::Playing && game.steps() < 120 * STEPS_PER_SECOND {
        game.step();
    }
    assert_eq!((game.outcome(), Hud::of(&game).headline.ends_with(": 5")), (Outcome::Lost, true));
}

#[test]
fn skill_decides_who_wins() {
    let outcome = |player: u32, computer: u32| {
        let mut game = game(&format!("{TABLE}@level skill={computer}\n"));
        play_as(player, &mut game, |game, action| {
            game.act(action);
        });
        game.outcome()
    };
    assert_eq!([outcome(8, 1), outcome(1, 10)], [Outcome::Won, Outcome::Lost]);
}

#[test]
fn wild_play_never_drives_the_puck_through_a_wall() {
    let mut game =
        game(&format!("{TABLE}@level target_score=1000 skill=10\nbumper 640 200 0\nheavy-block 640 560 0\n"));
    let (rink, mouths) = (Rect::between(point(80.0, 100.0), point(1200.0, 660.0)), 260.0..500.0);
    let mut rng = Rng(1);
    for step in 0..12_000 {
        if step % 9 == 0
            && let Some(puck) = place_of(&game, Role::Puck)
        {
            game.act(Action::Point(puck + point(rng.normal(), rng.normal()) * 40.0));
            game.act(CLICK);
        }
        game.step();
        let puck = place_of(&game, Role::Puck).unwrap_or(rink.centre());
        assert!(rink.contains(puck) || mouths.contains(&puck.y), "{puck} at step {step}");
    }
}

#[test]
fn a_puck_that_nobody_can_reach_is_served_again() {
    let mut game = game(&format!(
        "{TABLE}speed-zone 490 380 0 size=(100,500) zone_speed=0 zone_rate=60 zone_for=puck\n"
    ));
    game.act(CLICK);
    run(&mut game, STUCK_STEPS);
    assert!(place_of(&game, Role::Puck).unwrap().x < 570.0);
    let is_served = |_| {
        game.step();
        place_of(&game, Role::Puck).unwrap().x > 630.0
    };
    assert!((0..STUCK_STEPS).any(is_served));
}

#[test]
fn a_missile_steers_into_a_moving_puck_and_takes_time_to_reload() {
    let mut game = game(&TABLE.replace("puck 640 380 0", "puck 600 150 0 velocity=(0,300)"));
    game.step();
    game.act(CLICK);
    game.act(CLICK);
    let named = |game: &Game, id| game.world().entity(id).spec.prefab.to_string();
    assert_eq!(game.bodies().filter(|body| body.prefab == "missile").count(), 1);
    let first = *run(&mut game, 40).iter().find_map(|event| event.hit()).unwrap();
    assert_eq!(first.entity_ids.map(|id| named(&game, id)), ["missile", "puck"]);
}

#[test]
fn the_puck_shoves_heavy_blocks_into_each_other() {
    let pieces =
        "puck 400 560 0 velocity=(1200,0)\nheavy-block 560 560 0 id=near\nheavy-block 690 560 0 id=far";
    let mut game = game(&TABLE.replace("puck 640 380 0", pieces));
    run(&mut game, 45);
    let [near, far] = ["near", "far"].map(|id| crate::testing::body(&game, id).velocity().x);
    assert!(far > 50.0 && far > near + 30.0, "{near} {far}");
}

#[test]
fn a_table_with_pieces_missing_says_which() {
    let game = game("@level rules=hockey\npusher 100 100 0\ngoal 0 0 0\n");
    assert_eq!(Hud::of(&game).message, "To be played, this level needs a puck, two goals, a rival pusher");
}

#[test]
fn a_placed_missile_waits_for_the_serve() {
    let mut game = game(
        &(include_str!("../../../../../templates/hockey.txt").to_owned() + "missile 700 440 0 id=missile\n"),
    );
    assert!(run(&mut game, 90).is_empty());
    game.act(CLICK);
    run(&mut game, 3);
    assert!(body(&game, "missile").velocity().length() > 100.0);
}
