//! The first level in Box2D, built and shot at plainly, under the same rules.

use boxdd::{
    BodyBuilder, BodyId, BodyType, Foundation, Position, ShapeDef, ShapeId, SurfaceMaterial, Vec2, World,
    WorldBuilder, shapes,
};
use topple::{Shot, benchmarks};

use crate::{analysis, game, time};

const PIXELS_PER_METRE: f32 = 50.0;
/// Density, friction and restitution.
type Material = [f32; 3];
const GROUND: Material = [1.0, 0.8, 0.0];
const WOOD: Material = [1.0, 0.6, 0.1];
const GLASS: Material = [0.8, 0.4, 0.2];
const PIG: Material = [1.0, 0.6, 0.2];
const BIRD: Material = [4.0, 0.8, 0.3];

/// Centre, size, material and health. A size with no height is a radius.
type Piece = ([f32; 2], [f32; 2], Material, f32);
const HUT: [Piece; 7] = [
    ([640.0, 680.0], [3000.0, 80.0], GROUND, f32::INFINITY),
    ([880.0, 590.0], [20.0, 100.0], WOOD, 8.0),
    ([1040.0, 590.0], [20.0, 100.0], WOOD, 8.0),
    ([960.0, 530.0], [180.0, 20.0], WOOD, 8.0),
    ([960.0, 618.0], [22.0, 0.0], PIG, 3.0),
    ([960.0, 495.0], [50.0, 50.0], GLASS, 4.0),
    ([960.0, 448.0], [22.0, 0.0], PIG, 3.0),
];

struct Living {
    body: BodyId,
    shape: ShapeId,
    health: f32,
    is_pig: bool,
}

fn add(
    foundation: &'static Foundation,
    world: &mut World,
    (at, size, material, health): Piece,
    velocity: [f32; 2],
) -> boxdd::Result<Living> {
    let [[x, y], [width, height], [across, down]] =
        [at, size, velocity].map(|pair| pair.map(|pixels| pixels / PIXELS_PER_METRE));
    let kind = if material == GROUND { BodyType::Static } else { BodyType::Dynamic };
    let def = BodyBuilder::from(foundation.body_def()).body_type(kind).position(Position::new(x, -y));
    let body =
        world.create_body(def.linear_velocity(Vec2::new(across, -down)).bullet(material == BIRD).build()?)?;
    let surface = SurfaceMaterial::default().with_friction(material[1])?.with_restitution(material[2])?;
    let def = ShapeDef::builder().density(material[0]).material(surface).enable_hit_events(true).build()?;
    let shape = match height {
        0.0 => world.body(body)?.create_circle(&def, &shapes::circle([0.0, 0.0], width)?)?,
        _ => world.body(body)?.create_polygon(&def, &shapes::box_polygon(width / 2.0, height / 2.0)?)?,
    };
    Ok(Living { body, shape, health, is_pig: material == PIG })
}

fn step(world: &mut World, living: &mut Vec<Living>) -> boxdd::Result<()> {
    let step = world.step(1.0 / 60.0, 4)?;
    for hit in step.contact_events()?.hit() {
        let struck = living.iter_mut().filter(|piece| [hit.shape_a, hit.shape_b].contains(&piece.shape));
        for piece in struck {
            piece.health -= hit.approach_speed * PIXELS_PER_METRE / 100.0;
        }
    }
    for moved in step.body_events()?.iter() {
        let at = moved.transform.position();
        if !(-100.0..=1380.0).contains(&(at.x * PIXELS_PER_METRE)) || -at.y * PIXELS_PER_METRE > 820.0 {
            for piece in living.iter_mut().filter(|piece| piece.body == moved.body_id) {
                piece.health = 0.0;
            }
        }
    }
    drop(step);
    living.extract_if(.., |piece| piece.health <= 0.0).try_for_each(|piece| world.body(piece.body)?.destroy())
}

fn pigs_left(foundation: &'static Foundation, shot: Shot) -> boxdd::Result<u32> {
    let mut world = foundation
        .create_world(WorldBuilder::from(foundation.world_def()).gravity(Vec2::new(0.0, -10.0)).build()?)?;
    let mut living = HUT
        .into_iter()
        .map(|piece| add(foundation, &mut world, piece, [0.0; 2]))
        .collect::<Result<Vec<_>, _>>()?;
    (0..120).try_for_each(|_| step(&mut world, &mut living))?;
    let (sin, cos) = (shot.angle as f32).to_radians().sin_cos();
    let pull = [-cos, sin].map(|share| share * 90.0 * shot.power as f32);
    let bird = ([220.0 + pull[0], 520.0 + pull[1]], [18.0, 0.0], BIRD, f32::INFINITY);
    living.push(add(foundation, &mut world, bird, pull.map(|pixels| -10.0 * pixels))?);
    for steps in 1..=421 {
        step(&mut world, &mut living)?;
        if steps > 60 && world.awake_body_count()? == 0 {
            break;
        }
    }
    Ok(living.iter().filter(|piece| piece.is_pig).count() as u32)
}

pub fn shots_a_second() -> String {
    let (foundation, shots) = (Foundation::initialize_default().unwrap(), analysis::grid());
    let in_box2d = || shots.iter().map(|shot| pigs_left(foundation, *shot).unwrap()).collect::<Vec<_>>();
    let in_topple = || benchmarks::map(game(analysis::HUT), &shots);
    let alike = in_box2d().iter().zip(in_topple()).filter(|(theirs, ours)| *theirs == ours).count();
    let rounds: Vec<_> = (0..5).map(|_| [time(in_topple), time(in_box2d)]).collect();
    let [ours, theirs] = [0, 1]
        .map(|side| shots.len() as f64 / rounds.iter().map(|round| round[side]).min().unwrap().as_secs_f64());
    format!(
        "{ours:.0} against {theirs:.0}, {:.2}×; {alike} of {} leave the same pigs",
        ours / theirs,
        shots.len()
    )
}
