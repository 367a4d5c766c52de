use crate::runtime::syntax::choice;

/// Which game a level is for. All that follows from it is in `game::rules`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSetName {
    Slingshot,
    Sandbox,
    Hockey,
    Chase,
    Runner,
}

choice!(RuleSetName { Slingshot "slingshot", Sandbox "sandbox", Hockey "hockey", Chase "chase", Runner "runner" });
