//! A place to try things, with no winning.

use std::hash::Hasher;
use std::sync::Arc;

use super::{Definition, Outcome, Requirement, RuleSet, hash_numbers};
use crate::runtime::game::{Action, EntityId, Prop, World};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::{SANDBOX_BOX, Settings, sandbox_toys};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{Catalog, Spec};

pub(super) static DEFINITION: Definition = Definition {
    categories: &[
        "Pigs",
        "Birds",
        "Science Birds",
        "Science Birds: original",
        "Science Birds: Phy-Q",
        "Structures",
    ],
    droppable: &[SANDBOX_BOX],
    // `active_range` is first measured from the middle of the view.
    view_affects_play: |settings| settings.active_range.is_some(),
    start: |_, settings, world| Some(Box::new(Sandbox::new(settings, world.catalog()))),
    ..Definition::DEFAULT
};

/// The speed that a held body is steered to, in px/s for each pixel that it lags.
const PULL_RATE: f64 = 10.0;
const MAX_LAG: f64 = 40.0;
/// The fraction of the missing speed that a step makes up. More would shake a plank held by its end.
const GRIP: f64 = 0.3;

#[derive(Clone, Copy)]
enum Grab {
    Released,
    /// Down on nothing; letting go drops a box.
    Pressed,
    Holding {
        body: EntityId,
        spot: Point,
        held_at: Point,
        target: Point,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Status {
    /// Where it stands in for a rule set that cannot start, the pieces that the level lacks.
    pub missing: Option<Vec<&'static Requirement>>,
}

#[derive(Clone)]
pub struct Sandbox {
    /// The box and the ball.
    droppable: Option<[Arc<Spec>; 2]>,
    grab: Grab,
    /// Where the player last did something.
    focus: Point,
    status: Status,
}

impl Sandbox {
    pub fn new(settings: &Settings, catalog: &Catalog) -> Self {
        let droppable = sandbox_toys(catalog);
        Self { droppable, grab: Grab::Released, focus: settings.view.centre(), status: Status::default() }
    }

    pub(super) fn standing_in(self, missing: Vec<&'static Requirement>) -> Self {
        Self { status: Status { missing: Some(missing) }, ..self }
    }

    fn drop_toy(&self, index: usize, at: Point, world: &mut World) {
        if let Some(droppable) = &self.droppable {
            world.spawn(droppable[index].clone(), Pose::at(at), Point::ZERO);
        }
    }
}

impl RuleSet for Sandbox {
    fn act(&mut self, action: Action, world: &mut World) -> bool {
        if let Action::Press(at) | Action::Trigger(at) = action {
            self.focus = at;
        }
        match (action, &mut self.grab) {
            (Action::Press(at), grab) => {
                let body = world.body_at(at).filter(|body| body.kind() == BodyKind::Dynamic);
                *grab = body.map_or(Grab::Pressed, |body| Grab::Holding {
                    body: body.entity_id(),
                    spot: body.pose().local_from_world(at),
                    held_at: at,
                    target: at,
                });
            }
            (Action::Drag(at), Grab::Holding { target, .. }) => *target = at,
            (Action::Release(at), Grab::Pressed) => {
                self.grab = Grab::Released;
                self.drop_toy(0, at, world);
            }
            (Action::Release(_), grab @ Grab::Holding { .. }) => *grab = Grab::Released,
            (Action::Trigger(at), _) => self.drop_toy(1, at, world),
            _ => return false,
        }
        true
    }

    fn advance(&mut self, world: &mut World) {
        let Grab::Holding { body: id, spot, held_at, target } = &mut self.grab else { return };
        let Some(body) = world.body(*id) else { return self.grab = Grab::Released };
        *held_at = body.pose().world_from_local(*spot);
        let wanted = (*target - *held_at).clamp_length_max(MAX_LAG) * PULL_RATE;
        world.apply_impulse(*id, (wanted - body.velocity_at(*held_at)) * GRIP * body.mass(), *held_at);
    }

    fn outcome(&self) -> Outcome {
        // The game that it stands in for can never be won, and whoever waits for the end must get one.
        if self.status.missing.is_some() { Outcome::Lost } else { Outcome::Playing }
    }

    fn is_busy(&self) -> bool {
        matches!(self.grab, Grab::Holding { .. })
    }

    fn focus_points(&self, _: &World) -> Vec<Point> {
        if let Grab::Holding { held_at, .. } = self.grab {
            vec![self.focus, held_at]
        } else {
            vec![self.focus]
        }
    }

    fn props(&self, _: &World) -> Vec<Prop> {
        let Grab::Holding { held_at, target, .. } = self.grab else { return Vec::new() };
        vec![Prop::Pull { from: held_at, to: target }]
    }

    fn status(&self) -> super::Status {
        super::Status::Sandbox(self.status.clone())
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        match self.grab {
            Grab::Released => hasher.write_u8(0),
            Grab::Pressed => hasher.write_u8(1),
            Grab::Holding { body, spot, target, .. } => {
                hash_numbers(hasher, &[body.0.into(), spot.x, spot.y, target.x, target.y]);
            }
        }
    }

    fn boxed_clone(&self) -> Box<dyn RuleSet> {
        Box::new(self.clone())
    }
}
