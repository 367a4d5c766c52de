//! What happened in a step.

use super::BodyView;
use crate::runtime::game::{self, Cause, Game, Signal};
use crate::runtime::level::SwitchAction;

/// Something that happened in a step. Points are in level pixels, and a body is named by its [`BodyView::key`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Two bodies ran into each other.
    #[non_exhaustive]
    Hit {
        /// The one that was made later comes first. The ground and the tiles have keys too.
        bodies: [u32; 2],
        /// Where they touched.
        position: [f64; 2],
        /// How fast they met, in px/s.
        speed: f64,
        /// The health that each lost.
        damage: [f64; 2],
    },
    /// A body is gone.
    #[non_exhaustive]
    Destroyed {
        /// Where it was last, and at rest.
        body: BodyView<'a>,
        /// What it is worth.
        points: u32,
        /// What destroyed it.
        cause: Cause,
    },
    /// A switch has acted.
    #[non_exhaustive]
    Switched {
        /// The line of its `@when`.
        line: u32,
        /// What it says to the player, if that is its action.
        text: Option<&'a str>,
    },
    /// A joint gave way, or was cut.
    #[non_exhaustive]
    JointBroke {
        /// The line of the level that made it.
        line: u32,
    },
    /// A pickup was touched. It is destroyed in the same step.
    #[non_exhaustive]
    Collected {
        /// The pickup's key.
        pickup: u32,
        /// The key of what touched it.
        by: u32,
    },
    /// The rules or the player did something.
    #[non_exhaustive]
    Signal {
        /// `loaded`, `launched`, `used-ability`, `placed`, `put-back`, `started`, `tapped`, `cut`, `served`, `fired`, `scored`, `conceded`, `jumped`, `grabbed`,
        /// `crashed`, `won` or `lost`. Later versions may add more.
        name: &'static str,
        /// Where it happened.
        position: [f64; 2],
    },
}

fn name_of(signal: Signal) -> &'static str {
    match signal {
        Signal::Loaded => "loaded",
        Signal::Launched => "launched",
        Signal::UsedAbility => "used-ability",
        Signal::Placed => "placed",
        Signal::PutBack => "put-back",
        Signal::Started => "started",
        Signal::Tapped => "tapped",
        Signal::Cut => "cut",
        Signal::Served => "served",
        Signal::Fired => "fired",
        Signal::Scored => "scored",
        Signal::Conceded => "conceded",
        Signal::Jumped => "jumped",
        Signal::Grabbed => "grabbed",
        Signal::Crashed => "crashed",
        Signal::Won => "won",
        Signal::Lost => "lost",
    }
}

impl Game {
    /// What happened in the last step.
    ///
    /// ```
    /// use topple::{Cause, Event, Game, Level, Project, Shape, Value};
    ///
    /// let project = Project::in_memory([("prefabs/own.ron", r#"(fields: { "loot": (default: "nothing") })"#)]);
    /// let mut game = Game::new(&Level::parse(b"pig 900 100 0 loot=key")?, project.catalog())?;
    /// game.step();
    /// let pig = game.bodies().next().ok_or("no pig")?;
    /// assert!(matches!(pig.shape(), Shape::Circle { radius: 22.0, .. }) && pig.velocity[1] > 0.0);
    ///
    /// let mut loot = Vec::new();
    /// for _ in 0..120 {
    ///     game.step();
    ///     for event in game.events() {
    ///         if let Event::Destroyed { body, cause: Cause::Hit, .. } = event {
    ///             loot.extend(body.fields().remove("loot"));
    ///         }
    ///     }
    /// }
    /// assert_eq!(loot, [Value::from("key")]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        let world = self.world();
        let events = world.events().iter().filter_map(move |event| {
            Some(match *event {
                game::Event::Hit(hit, damage) => Event::Hit {
                    bodies: hit.entity_ids.map(|id| id.0),
                    position: hit.point.into(),
                    speed: hit.speed,
                    damage,
                },
                game::Event::Destroyed(id, pose, cause) => Event::Destroyed {
                    body: BodyView::at_rest(self, id, pose),
                    points: if cause == Cause::Removed { 0 } else { world.entity(id).spec.points },
                    cause,
                },
                game::Event::Broke(broken) => {
                    Event::JointBroke { line: world.joint_origins().get(broken.tag as usize)?.line }
                }
                game::Event::Collected { pickup, by } => Event::Collected { pickup: pickup.0, by: by.0 },
                game::Event::Fired { rule, .. } => {
                    let rule = &world.conditions().rules()[rule];
                    let text = if let Some(SwitchAction::Say(text)) = rule.rule.action() {
                        Some(&**text)
                    } else {
                        None
                    };
                    Event::Switched { line: rule.line?, text }
                }
            })
        });
        events.chain(
            world
                .signals()
                .iter()
                .map(|sent| Event::Signal { name: name_of(sent.signal), position: sent.at.into() }),
        )
    }
}
