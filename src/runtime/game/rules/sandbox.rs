//! A place to try things, with no winning.

use std::hash::Hasher;
use std::sync::Arc;

use super::{Outcome, RuleSet, hash_numbers};
use crate::runtime::game::{Action, EntityId, Prop, Status, World};
use crate::runtime::geometry::{Point, Pose, Shape};
use crate::runtime::level::Settings;
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{Catalog, Spec};
use crate::runtime::syntax::grouped;

const BALL_RADIUS: f64 = 20.0;
/// The speed that a held body is steered to, in px/s for each pixel that it lags.
const PULL_RATE: f64 = 10.0;
const LONGEST_LAG: f64 = 40.0;
/// The share of the missing speed that a step makes up. More would shake a plank held by its end.
const GRIP: f64 = 0.3;

#[derive(Clone, Copy)]
enum Hand {
    Empty,
    /// Down on nothing; letting go drops a box.
    Pressed,
    Holding {
        body: EntityId,
        spot: Point,
        held_at: Point,
        target: Point,
    },
}

#[derive(Clone)]
pub struct Sandbox {
    /// The box and the ball.
    toys: Option<[Arc<Spec>; 2]>,
    hand: Hand,
    /// Where the player last did something.
    focus: Point,
    message: String,
}

impl Sandbox {
    pub fn new(settings: &Settings, catalog: &Catalog) -> Self {
        let toys = catalog.prefab("wood-box").ok().map(|block| {
            let mut ball = Spec::clone(block);
            ball.prefab = "ball".into();
            ball.reshape(Shape::Circle { radius: BALL_RADIUS });
            [block.clone(), Arc::new(ball)]
        });
        Self { toys, hand: Hand::Empty, focus: settings.view.centre(), message: String::new() }
    }

    pub fn with_message(self, message: String) -> Self {
        Self { message, ..self }
    }

    fn drop_toy(&self, index: usize, at: Point, world: &mut World) {
        if let Some(toys) = &self.toys {
            world.spawn(toys[index].clone(), Pose::at(at), Point::ZERO);
        }
    }
}

impl RuleSet for Sandbox {
    fn act(&mut self, action: Action, world: &mut World) -> bool {
        if let Action::Press(at) | Action::Trigger(at) = action {
            self.focus = at;
        }
        match (action, &mut self.hand) {
            (Action::Press(at), hand) => {
                let body = world.body_at(at).filter(|body| body.kind() == BodyKind::Dynamic);
                *hand = body.map_or(Hand::Pressed, |body| Hand::Holding {
                    body: body.owner(),
                    spot: body.pose().local_from_world(at),
                    held_at: at,
                    target: at,
                });
            }
            (Action::Drag(at), Hand::Holding { target, .. }) => *target = at,
            (Action::Release(at), Hand::Pressed) => {
                self.hand = Hand::Empty;
                self.drop_toy(0, at, world);
            }
            (Action::Release(_), hand @ Hand::Holding { .. }) => *hand = Hand::Empty,
            (Action::Trigger(at), _) => self.drop_toy(1, at, world),
            _ => return false,
        }
        true
    }

    fn advance(&mut self, world: &mut World) {
        let Hand::Holding { body: id, spot, held_at, target } = &mut self.hand else { return };
        let Some(body) = world.body(*id) else { return self.hand = Hand::Empty };
        *held_at = body.pose().world_from_local(*spot);
        let wanted = (*target - *held_at).clamp_length_max(LONGEST_LAG) * PULL_RATE;
        world.strike(*id, (wanted - body.velocity_at(*held_at)) * GRIP * body.mass(), *held_at);
    }

    fn outcome(&self) -> Outcome {
        Outcome::Playing
    }

    fn is_busy(&self) -> bool {
        matches!(self.hand, Hand::Holding { .. })
    }

    fn action(&self, _: &World) -> Vec<Point> {
        if let Hand::Holding { held_at, .. } = self.hand {
            vec![self.focus, held_at]
        } else {
            vec![self.focus]
        }
    }

    fn props(&self) -> Vec<Prop> {
        let Hand::Holding { held_at, target, .. } = self.hand else { return Vec::new() };
        vec![
            Prop::Band { from: held_at, to: target, width: 3.0 },
            Prop::Dot { at: held_at, radius: 3.0 },
            Prop::Dot { at: target, radius: 4.0 },
        ]
    }

    fn status(&self, points: u64) -> Status {
        Status {
            headline: if points > 0 { grouped(points) } else { String::new() },
            message: self.message.clone(),
            hint: "Click to drop a box, Space for a ball. Drag a body to pull it.".into(),
            ..Status::default()
        }
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        match self.hand {
            Hand::Empty => hasher.write_u8(0),
            Hand::Pressed => hasher.write_u8(1),
            Hand::Holding { body, spot, target, .. } => {
                hash_numbers(hasher, &[body.0.into(), spot.x, spot.y, target.x, target.y]);
            }
        }
    }

    fn boxed_clone(&self) -> Box<dyn RuleSet> {
        Box::new(self.clone())
    }
}
