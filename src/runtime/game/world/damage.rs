//! Damage, and the end of what it destroys.

use super::World;
use crate::runtime::game::behaviours::Impact;
use crate::runtime::game::behaviours::blast::Blast;
use crate::runtime::game::behaviours::fracture::Fracture;
use crate::runtime::game::{Cause, EntityId, Event, Thing};
use crate::runtime::geometry::Pose;
use crate::runtime::level::DamageBy;
use crate::runtime::physics::{BodyKind, Hit};

impl World {
    /// It only marks what it destroys, since a later hit may name the same body.
    pub(super) fn take_hit(&mut self, hit: Hit) {
        let amounts = [0, 1].map(|side| {
            self.damage(hit.entity_ids[side], self.damage_of(&hit, side), Cause::Hit, Some(Impact::of(hit)))
        });
        self.events.push(Event::Hit(hit, amounts));
    }

    /// To the body on this side of the hit, before its toughness.
    fn damage_of(&self, hit: &Hit, side: usize) -> f64 {
        let [victim, other] = [side, 1 - side].map(|side| &*self.entity(hit.entity_ids[side]).spec);
        let multiplier = other.multiplier_against(victim);
        let mass = match self.mechanics.damage_by {
            DamageBy::Momentum
                if other.body() == BodyKind::Dynamic
                    && (multiplier.is_some()
                        || victim.body() != BodyKind::Dynamic
                        || self.still_gains(hit)) =>
            {
                other.mass_in_kg()
            }
            DamageBy::Momentum => victim.mass_in_kg(),
            DamageBy::NormalSpeed | DamageBy::RelativeSpeed => 1.0,
        };
        (hit.speed / 100.0 * self.mechanics.damage_scale * mass * multiplier.unwrap_or(1.0)
            - victim.defence())
        .max(0.0)
    }

    /// Whether the two go on past each other, and have not bounced apart.
    fn still_gains(&self, hit: &Hit) -> bool {
        let [a, b] = hit.entity_ids.map(|id| self.body(id).map(|body| body.velocity()).unwrap_or_default());
        (a - b).dot(hit.motions[0].0 - hit.motions[1].0) > 0.0
    }

    /// Of each row of bodies that a mover squeezes, destroys the one with the least health.
    pub(super) fn crush(&mut self) {
        for row in self.physics.squeezed_rows() {
            let destructible = row.into_iter().filter_map(|id| Some((id, self.entity(id).health?)));
            if let Some((id, _)) = destructible.min_by(|a, b| a.1.total_cmp(&b.1)) {
                self.destroy(id, Cause::Crushed);
            }
        }
    }

    pub(in crate::runtime::game) fn make_indestructible(&mut self) {
        for entity in &mut self.entities {
            entity.health = None;
        }
    }

    /// Returns what `amount` comes to for this entity.
    pub(in crate::runtime::game) fn damage(
        &mut self,
        id: EntityId,
        amount: f64,
        cause: Cause,
        impact: Option<Impact>,
    ) -> f64 {
        let entity = &mut self.entities[id.0 as usize];
        let Some(health) = entity.health.as_mut().filter(|_| self.grace_steps == 0) else { return 0.0 };
        let amount = amount / entity.spec.toughness();
        *health = (*health - amount).max(0.0);
        if *health == 0.0 {
            self.marked.push((id, cause, impact));
        }
        amount
    }

    /// Marks an entity, which is removed and scored at the end of the step.
    pub(in crate::runtime::game) fn destroy(&mut self, id: EntityId, cause: Cause) {
        self.marked.push((id, cause, None));
    }

    /// A blast marks others in its turn, so a chain runs to its end within the step.
    pub(super) fn remove_marked(&mut self) -> u64 {
        let mut points = 0;
        while !self.marked.is_empty() {
            self.marked.sort_by_key(|(id, ..)| *id);
            for (id, cause, impact) in std::mem::take(&mut self.marked) {
                let Some(body) = self.body(id) else { continue };
                let pose @ Pose { position, .. } = body.pose();
                let fracture = Fracture::of(&self.entity(id).spec, body, impact)
                    .filter(|_| self.bounds.contains(position));
                if body.is_sensor() && matches!(cause, Cause::Removed | Cause::Switch) {
                    self.physics.wake_around(self.entity(id).body);
                }
                self.count_as_gone(Thing::Object(id), cause == Cause::OutOfBounds);
                self.remove(id);
                if self.entity(id).spec.behaviours.spawns.is_some() {
                    self.switches.note_last_pose(id, pose);
                }
                // What the player takes away is not broken, so it gives no pieces, points or blast.
                if cause == Cause::Removed {
                    self.events.push(Event::Destroyed(id, pose, cause));
                    continue;
                }
                if let Some(fracture) = fracture {
                    fracture.scatter(self);
                }
                points += u64::from(self.entity(id).spec.points);
                self.events.push(Event::Destroyed(id, pose, cause));
                if let Some(blast) = Blast::of(&self.entity(id).spec, position) {
                    blast.go_off(self);
                }
            }
        }
        points
    }
}
