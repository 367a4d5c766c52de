//! Puts scenery, objects and joints on a draw list.

use super::draw_list::UNTINTED;
use super::{Damage, DrawList, Effects, Item, Look, Picture, goal_objects};
use crate::media::assets::Art;
use crate::runtime::game::{AnimationState, Gait, Game, Prop, Thing};
use crate::runtime::geometry::{Point, Pose, Rect, point};
use crate::runtime::level::{Settings, TileLayer};
use crate::runtime::physics::{Body, Constraint, STEP_SECONDS};
use crate::runtime::prefab::{Catalog, Role, Spec, Zone};

/// How far a sprite's overhang may reach into view from an object outside it.
const OVERHANG_MARGIN: f64 = 16.0;
/// In widths of the player's view: how much a phone on its side shows.
const WIDEST_SCREEN: f64 = 1.25;
/// To each side, which is further than a player can zoom out.
const MAX_GROUND_REPEATS: i32 = 3;
const STOPPED_ZONE_OPACITY: f32 = 0.3;

/// Where to draw a body, which may be between two steps.
pub type PoseOf<'a> = &'a dyn Fn(Body<'_>) -> Pose;

fn below(top: f64, area: Rect) -> Rect {
    Rect { min: point(area.min.x, top), max: point(area.max.x, f64::INFINITY) }
}

impl DrawList {
    pub fn of_game(game: &Game, art: &Art, visible: Rect, pose_of: PoseOf<'_>, effects: Effects<'_>) -> Self {
        let (mut list, world) = (Self::new(visible), game.world());
        list.seconds = f64::from(world.steps()) * STEP_SECONDS;
        list.scenery_of_game(game.settings(), game.catalog(), art);
        let panned = visible.centre() - game.settings().view.centre();
        let animated = Look {
            animation: AnimationState { gait: Gait::Moving, ..AnimationState::default() },
            ..Look::PLACED
        };
        let decorations = world
            .decorations()
            .iter()
            .map(|(spec, pose)| (&**spec, pose.moved(panned * (1.0 - spec.behaviours.parallax)), animated));
        let (behind, in_front): (Vec<_>, Vec<_>) = decorations.partition(|(spec, ..)| spec.z <= 0.0);
        let whole =
            world.living().filter(|(entity, _)| entity.shard.is_none() && !entity.spec.is_invisible());
        let in_goal = goal_objects(world);
        let whole = whole.map(|(entity, body)| {
            let (id, pose) = (body.entity_id(), pose_of(body));
            let look = Look {
                damage: Damage::at(entity.health_fraction()),
                animation: world.animation(id),
                drive: world.drive(Thing::Object(id)),
                ..Look::PLACED
            };
            let look = match entity.spec.role {
                _ if !visible.contains(pose.position) => look,
                Role::Pig => effects.pig_look(id, pose.position, look),
                _ if entity.spec.sprite.is_some() && in_goal.contains(&id) => effects.blinking(id, look),
                _ => look,
            };
            (&*entity.spec, pose, look)
        });
        let top = world.living().map(|(entity, _)| entity.spec.z).fold(0.0, f64::max);
        let (among, over): (Vec<_>, Vec<_>) =
            world.tile_layers().iter().partition(|layer| layer.settings.z <= top);
        list.objects(behind.into_iter().chain(whole), &among);
        for (shard, pose) in world.pieces(pose_of) {
            list.items.push(Item::Shard { shard: shard.clone(), pose });
        }
        for (origin, view) in world.joints() {
            // Anchors go along with their bodies between steps.
            let anchor = |end: usize| {
                let body = view.entity_ids[end].and_then(|id| world.body(id));
                body.map_or(view.anchors[end], |body| {
                    pose_of(body).world_from_local(body.pose().local_from_world(view.anchors[end]))
                })
            };
            list.joint(origin.constraint, [anchor(0), anchor(1)]);
        }
        for ends in world.grips().map(|ends| ends.map(|end| pose_of(end).position)) {
            list.joint(Constraint::Rope { length: 0.0 }, ends);
        }
        let mut props = game.rules().props(world);
        props.retain(|prop| !matches!(prop, Prop::Piece { pose, .. } if Some(*pose) == effects.lifted));
        list.moving_props(&props, effects.sling_motion());
        list.effects(game, effects);
        list.objects(in_front.into_iter(), &over);
        list
    }

    /// The backdrop and the ground.
    pub fn scenery(&mut self, settings: &Settings, catalog: &Catalog, art: &Art) {
        self.backdrop(settings, art, f64::INFINITY);
        self.ground(settings, catalog, 0);
    }

    /// As a player sees them from however far: the ground has no end, and there is only one moon.
    fn scenery_of_game(&mut self, settings: &Settings, catalog: &Catalog, art: &Art) {
        // One that is seen from above lies under the objects, and must stay with them.
        let is_distant = settings.gravity.y > 0.0;
        self.backdrop(
            settings,
            art,
            if is_distant { WIDEST_SCREEN * settings.view.size().x } else { f64::INFINITY },
        );
        for repeat in -MAX_GROUND_REPEATS..=MAX_GROUND_REPEATS {
            self.ground(settings, catalog, repeat);
        }
    }

    /// Once more than `widest` px and more than one repeat would be seen, it shrinks no further.
    fn backdrop(&mut self, settings: &Settings, art: &Art, widest: f64) {
        let horizon = settings.ground.unwrap_or(settings.view.max.y);
        let everything = Rect { min: Point::NEG_INFINITY, max: Point::INFINITY };
        let image_of = |name: &str| art.backdrop_file(name).and_then(|file| Ok((file, art.image(file)?)));
        if let Ok((file, image)) =
            image_of(&settings.backdrop).or_else(|_| image_of(&Settings::default().backdrop))
        {
            let ([sky, land], size) = (
                image.edge_colors(),
                image.size * settings.backdrop_height.map_or(1.0, |height| height / image.size.y),
            );
            self.fill(everything, sky);
            self.fill(below(horizon - size.y / 2.0, everything), land);
            let scale = (self.visible.size().x / widest.max(size.x)).max(1.0);
            let pose = Pose::at(point(settings.view.centre().x * (1.0 - scale), horizon));
            self.items.push(Item::Picture {
                picture: Picture::Backdrop { file: file.into(), size },
                pose,
                tint: UNTINTED,
                scale,
            });
        }
    }

    /// So many of its own widths to the right of where it is.
    fn ground(&mut self, settings: &Settings, catalog: &Catalog, repeat: i32) {
        let area =
            settings.ground_box().map(|area| area.moved(point(area.size().x * f64::from(repeat), 0.0)));
        let is_seen =
            |area: &Rect| repeat == 0 || (area.min.x < self.visible.max.x && self.visible.min.x < area.max.x);
        if let (Some(area), Ok(material)) =
            (area.filter(is_seen), catalog.material(&settings.ground_material))
        {
            self.fill(below(area.centre().y, area), material.appearance.color);
            self.picture(
                Picture::Ground { size: area.size(), material: material.clone() },
                Pose::at(area.centre()),
            );
        }
    }

    /// Those of `objects` that are in view, by `z` and then in the order given.
    /// Each of `layers` goes over what has a lower `z`, and under the rest.
    pub fn objects<'a>(
        &mut self,
        objects: impl Iterator<Item = (&'a Spec, Pose, Look)>,
        layers: &[&TileLayer],
    ) {
        let is_seen = |(spec, pose, _): &(&Spec, Pose, Look)| {
            let beyond_shape =
                spec.layout.sprite_size.max_element() + spec.layout.sprite_offset.abs().element_sum();
            spec.shape.bounds(*pose).intersects(self.visible.grown(OVERHANG_MARGIN + beyond_shape))
        };
        let (mut seen, mut layers): (Vec<_>, _) = (objects.filter(is_seen).collect(), layers.to_vec());
        seen.sort_by(|a, b| a.0.z.total_cmp(&b.0.z));
        layers.sort_by(|a, b| a.settings.z.total_cmp(&b.settings.z));
        let mut layers = layers.into_iter().peekable();
        for (spec, pose, look) in seen {
            while let Some(layer) = layers.next_if(|layer| layer.settings.z <= spec.z) {
                self.tiles(layer);
            }
            if spec.is_invisible() {
                self.zone(spec, pose);
            } else {
                self.object(spec, pose, look);
            }
            if spec.behaviours.belt != 0.0 {
                self.belt(spec, pose, self.seconds, look.drive);
            }
            if spec.behaviours.one_way {
                self.one_way(spec, pose);
            }
            self.labels.extend(
                spec.label.clone().map(|text| (text, point(pose.position.x, spec.shape.bounds(pose).min.y))),
            );
        }
        for layer in layers {
            self.tiles(layer);
        }
    }

    pub(super) fn object(&mut self, spec: &Spec, pose: Pose, look: Look) {
        let is_off = look.drive.is_stopped && spec.behaviours.zone != Zone::Off;
        let picture = look.picture(spec, if is_off { 0.0 } else { self.seconds });
        let tint = if is_off { look.tint().with_opacity(STOPPED_ZONE_OPACITY) } else { look.tint() };
        self.items.push(Item::Picture { picture, pose, tint, scale: look.scale });
    }
}
