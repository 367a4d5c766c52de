//! Whatever is recorded reads back.

use proptest::prelude::*;

use super::{Replay, StoredAction};
use crate::testing::{awkward_text, game, level, seeded};

fn any_action() -> impl Strategy<Value = StoredAction> {
    let places = [
        StoredAction::Press,
        StoredAction::Drag,
        StoredAction::Release,
        StoredAction::Trigger,
        StoredAction::Point,
        StoredAction::Steer,
    ];
    let shot = || (-360.0..360.0, 0.0..=1.0);
    prop_oneof![
        (0..places.len(), -1e5..1e5, -1e5..1e5).prop_map(move |(kind, x, y)| places[kind](x, y)),
        shot().prop_map(|(angle, power)| StoredAction::Aim(angle, power)),
        shot().prop_map(|(angle, power)| StoredAction::Shoot(angle, power)),
        (0..9_u32, -1e5..1e5, -1e5..1e5, -360.0..360.0)
            .prop_map(|(piece, x, y, turn)| StoredAction::Place(piece, x, y, turn)),
        (0..3_usize, any::<u32>()).prop_map(|(kind, index)| [
            StoredAction::PutBack,
            StoredAction::Tap,
            StoredAction::Cut
        ][kind](index)),
        Just(StoredAction::Go),
        (shot(), 0..9000_u32).prop_map(|((angle, power), tap)| StoredAction::ShootAndTap(angle, power, tap)),
    ]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_replay_reads_back_whatever_its_level_is_called(
        name in awkward_text(),
        actions in prop::collection::btree_map(0..9000_u32, any_action(), 0..5),
    ) {
        let empty = Replay::of(&level(""), &game(""), &[], 9000);
        let written = Replay { level: name, actions: actions.into_iter().collect(), ..empty };
        let read = Replay::parse(written.to_text().as_bytes()).unwrap();
        prop_assert_eq!((read.level, read.actions), (written.level, written.actions));
    }
}
