use crate::runtime::syntax::{Kind, choice};

/// An object's role in the game, by which rule sets and behaviours find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Block,
    Pig,
    Bird,
    Player,
    Rival,
    Puck,
    Goal,
    Enemy,
    Food,
    Nest,
    Start,
    Finish,
    Handle,
}

macro_rules! roles {
    ($($variant:ident $name:literal)*) => {
        choice!(Role { $($variant $name),* });

        pub const ANY_ROLE: Kind = Kind::Choice(&["none", $($name),*]);
    };
}

roles! {
    Block "block" Pig "pig" Bird "bird" Player "player" Rival "rival" Puck "puck" Goal "goal"
    Enemy "enemy" Food "food" Nest "nest" Start "start" Finish "finish" Handle "handle"
}
