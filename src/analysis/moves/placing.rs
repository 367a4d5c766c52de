//! The places that come to mind for a piece: above or below something loose, or in its way.

use super::attention::Attention;
use super::{GLANCES, REACTION_STEPS, Wildness, pick};
use crate::analysis::trials::{Goal, Turn, steps_since_move};
use crate::runtime::game::{Action, Game};
use crate::runtime::geometry::{Point, Pose, Rng, normal_degrees, point};
use crate::runtime::level::Move;
use crate::runtime::physics::BodyKind;

/// What the goal is about, and the other loose objects. Nothing is aimed at a fixed one.
const ATTENTION: [f64; 3] = [0.45, 0.55, 0.0];
/// How often a piece that falls is meant for where its target will be, and not for where it is.
const AHEAD: f64 = 0.25;
/// How often it goes below its target to prop it up, and in pixels, about how far below.
const BELOW: f64 = 0.5;
const PROP_GAP: f64 = 30.0;
/// In pixels: about how wide a piece is. A wide object draws more attention, since it offers more places.
const PIECE_WIDTH: f64 = 40.0;
/// In degrees: how far a piece that can be turned is usually tilted.
const TILT: f64 = 22.0;

/// The pieces of the tray that can be placed in `game`, and have not been.
pub fn free_pieces(game: &Game) -> Vec<usize> {
    let Some(puzzle) = game.puzzle() else { return Vec::new() };
    let is_free = |index: &usize| puzzle.can_place(*index) && puzzle.placements()[*index].is_none();
    (0..puzzle.placements().len()).filter(is_free).collect()
}

/// `None` if no piece is left, or no room was found. A wild place is anywhere in view.
pub(super) fn draw(turn: &Turn, goal: &Goal, wildness: Wildness, rng: &mut Rng) -> Option<Move> {
    let pieces = free_pieces(&turn.begun);
    let running = turn.forecast().moments.first().filter(|_| !pieces.is_empty())?;
    let attention = Attention::new(running.world(), goal, ATTENTION, |bounds| bounds.size().x + PIECE_WIDTH);
    let chance = rng.uniform();
    (0..2 * GLANCES).find_map(|glance| {
        let index = *pick(&pieces, rng)?;
        let piece = &running.world().tray()[index];
        let rotation = match rng.uniform() {
            _ if !piece.spec.behaviours.turnable => piece.home.rotation,
            ..0.85 => normal_degrees(piece.home.rotation + TILT * rng.normal()).round(),
            _ => (360.0 * rng.uniform() - 180.0).round(),
        };
        let falls = piece.spec.body() == BodyKind::Dynamic;
        let is_wild = chance < if falls { wildness.of_falling_pieces } else { wildness.usual };
        let aimed =
            (!is_wild && glance < GLANCES).then(|| near_target(turn, &attention, index, rotation, rng));
        let (position, steps) = aimed.flatten().unwrap_or_else(|| {
            let view = running.settings().view;
            (view.min + view.size() * point(rng.uniform(), rng.uniform()), turn.forecast().end)
        });
        let (game, wait) = moment_for(turn, steps, rng)?;
        let action = Action::Place(index, Pose::new(position.round(), rotation));
        game.allows(action).ok()?;
        Some(game.move_for(action)?.with_wait(wait))
    })
}

/// With the steps after the last move by which the piece must be there.
fn near_target(
    turn: &Turn,
    attention: &Attention,
    index: usize,
    rotation: f64,
    rng: &mut Rng,
) -> Option<(Point, u32)> {
    let forecast = turn.forecast();
    let world = forecast.moments.first()?.world();
    let spec = &world.tray()[index].spec;
    let own = spec.shape.bounds(Pose::new(Point::ZERO, rotation));
    let (falls, view) = (spec.body() == BodyKind::Dynamic, turn.begun.settings().view);
    let noticed = attention.draw(rng).and_then(|thing| thing.object());
    if !falls {
        // What is yet to be made has a path too.
        let moving: Vec<_> = forecast.paths.iter().filter(|(_, path)| path.len() > 1).collect();
        let noticed = moving.iter().find(|(id, _)| Some(**id) == noticed);
        if let Some((_, path)) = noticed.or(pick(&moving, rng)) {
            let &(steps, at) = pick(path, rng)?;
            let beside = point(0.3 * own.size().x * rng.normal(), 20.0 + 25.0 * rng.normal());
            return Some((at + beside - own.centre(), steps));
        }
    }
    let body = world.body(noticed?)?;
    let ahead = forecast.paths.get(&body.entity_id()).filter(|_| rng.uniform() < AHEAD);
    let (steps, at) =
        ahead.and_then(|path| pick(path, rng).copied()).unwrap_or((forecast.end, body.position()));
    let bounds = body.bounds().moved(at - body.position());
    let x = bounds.centre().x + (bounds.size().x + own.size().x) * (rng.uniform() - 0.5);
    let y = match rng.uniform() < BELOW {
        true => bounds.max.y + own.size().y / 2.0 + PROP_GAP * rng.normal().abs(),
        false => bounds.min.y + (view.min.y - bounds.min.y) * rng.uniform(),
    };
    Some((point(x, y) - own.centre(), steps))
}

/// The game in which the piece is placed, and the move's wait. In a running world, that is at most `latest`.
fn moment_for<'a>(turn: &'a Turn, latest: u32, rng: &mut Rng) -> Option<(&'a Game, Option<u32>)> {
    let forecast = turn.forecast();
    if turn.begun.stands_still() {
        return Some((&turn.begun, None));
    } else if forecast.comes_to_rest && latest >= forecast.end && rng.uniform() < 0.7 {
        return Some((turn.ready(), None));
    }
    let is_in_time = |game: &&Game| (REACTION_STEPS..=latest).contains(&steps_since_move(game));
    let in_time: Vec<_> = forecast.moments.iter().filter(is_in_time).collect();
    // A piece that is there early is mostly as good as one that is just in time.
    let game = if rng.uniform() < 0.6 { in_time.first() } else { pick(&in_time, rng) };
    let game = game.copied().or(forecast.moments.first())?;
    Some((game, Some(steps_since_move(game))))
}

/// `placed` with a random change of about `size` times the usual. `spare` are the pieces that it may be swapped for.
pub(super) fn nudged(placed: &Move, game: &Game, spare: &[usize], size: f64, rng: &mut Rng) -> Option<Move> {
    let Move::Place { target, position, rotation, wait } = placed else { return None };
    let world = game.world();
    let swapped = pick(spare, rng).copied().filter(|_| rng.uniform() < 0.5);
    let index = swapped.or_else(|| world.find_piece(target))?;
    let piece = &world.tray()[index];
    let position = (Point::from(*position) + size * point(20.0 * rng.normal(), 26.0 * rng.normal())).round();
    let turned = normal_degrees(rotation.unwrap_or(piece.home.rotation) + 5.0 * size * rng.normal()).round();
    let rotation = piece.spec.behaviours.turnable.then_some(turned + 0.0);
    Some(Move::place(&world.target_of_piece(index), (position + 0.0).into(), rotation).with_wait(*wait))
}
