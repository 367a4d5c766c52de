//! Where the camera looks during a game.

use super::home_view::{HomeView, hero_at};
use super::{Cue, CueKind, Cues, PoseOf, goal_objects};
use crate::runtime::game::{Game, Outcome, Puzzle, ShotPhase, Signal};
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::physics::STEPS_PER_SECOND;

/// How long a wide level shows its goal, and how long the glide from there takes, in seconds.
const OPENING: [f64; 2] = [1.0, 1.3];
/// How quickly the camera closes on where it wants to be, per second: after a bird, and otherwise.
const BIRD_RATE: f64 = 5.0;
const QUICK_RATE: f64 = 12.0;
const LEAD_SECONDS: f64 = 0.5;
/// In px, between the edge and what must be seen.
const MARGIN: f64 = 90.0;
/// In widths of the player's view.
const MAX_ZOOM_OUT: f64 = 2.5;
const MAX_ZOOM_IN: f64 = 16.0;
/// In sizes of the whole level.
const MAX_LOOK_OUT: f64 = 1.5;
/// It stays on the damage this long after the next bird is ready.
const REST_SECONDS: f64 = 0.5;
/// It stays this long where the player has left it, if the slingshot is out of sight there.
const LOOK_SECONDS: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// On the goal of a wide level, and then on the way to the slingshot.
    Opening {
        /// Those of its objects that are out of view.
        goal: Rect,
        seconds: f64,
    },
    Following,
    /// Where the player has put it, so many seconds ago.
    Free(f64),
}

pub struct GameCamera {
    /// What must be seen. A screen of another shape shows more.
    area: Rect,
    mode: Mode,
    home: HomeView,
    /// The player's view and the level's objects.
    extent: Rect,
    /// There is nothing to see below this.
    floor: f64,
    /// Where the last turn ended, and for how much longer to stay there.
    rest: (Rect, f64),
    pub follows_bird: bool,
}

impl GameCamera {
    pub fn new(game: &Game) -> Self {
        let (view, world) = (game.settings().view, game.world());
        let sideways = |at: Point| point(at.x, view.centre().y);
        let beyond = world.living().map(|(_, body)| body.position()).filter(|at| !view.contains(*at));
        let beyond: Vec<_> = beyond.filter(|at| at.y > view.max.y - MAX_ZOOM_OUT * view.size().y).collect();
        let extent = view.union(Rect::around(beyond).grown(2.0 * MARGIN));
        let goal = goal_objects(world).into_iter().filter_map(|id| Some(world.body(id)?.position()));
        let unseen = Rect::around(goal.filter(|at| !view.contains(sideways(*at))));
        let opens = !unseen.is_nothing() && game.puzzle().is_some_and(Puzzle::has_birds);
        let mode = if opens { Mode::Opening { goal: unseen, seconds: 0.0 } } else { Mode::Following };
        let mut camera = Self {
            area: view,
            mode,
            home: HomeView::new(game),
            floor: if game.settings().gravity.y > 0.0 { extent.max.y + 2.0 * MARGIN } else { f64::INFINITY },
            extent,
            rest: (view, 0.0),
            follows_bird: true,
        };
        camera.area = camera.first_area(game);
        camera
    }

    fn first_area(&self, game: &Game) -> Rect {
        match self.mode {
            Mode::Opening { goal, .. } => {
                framing(self.home.view(game), goal.grown(MARGIN), Some(goal.centre().x), self.extent)
            }
            _ => self.home.area(game, &|body| body.pose()),
        }
    }

    /// `screen` is the size that its area is shown in, in points.
    pub fn fit_to(&mut self, screen: Point, game: &Game) {
        let screen = Some(screen.max(Point::ONE));
        if self.home.screen != screen {
            let has_not_moved = self.area == self.first_area(game);
            self.home.screen = screen;
            self.area = if has_not_moved { self.first_area(game) } else { self.area };
        }
    }

    /// Whether it is where the player has put it.
    pub fn is_free(&self) -> bool {
        matches!(self.mode, Mode::Free(_))
    }

    /// Keeps it from coming home, for now.
    pub fn hold(&mut self) {
        if let Mode::Free(seconds) = &mut self.mode {
            *seconds = 0.0;
        }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// Glides on from a host's own view.
    pub fn start_from(&mut self, area: Rect) {
        self.area = area;
    }

    pub fn skip_opening(&mut self) {
        if matches!(self.mode, Mode::Opening { .. }) {
            self.follow();
        }
    }

    /// Ends an opening, a rest or a look around.
    pub fn follow(&mut self) {
        (self.mode, self.rest.1) = (Mode::Following, 0.0);
    }

    /// Goes where the player has dragged or zoomed, as far as there is something to see.
    pub fn look_at(&mut self, area: Rect, view: Rect) {
        let (width, most) = (area.size().x, MAX_LOOK_OUT * self.extent.size().max_element());
        if (width < view.size().x / MAX_ZOOM_IN && width < self.area.size().x)
            || (width > most && width > self.area.size().x)
        {
            return;
        }
        self.set_free(Rect::centred(area.centre().clamp(self.extent.min, self.extent.max), area.size()));
    }

    fn set_free(&mut self, area: Rect) {
        let below = (area.max.y - self.floor).max(0.0);
        (self.area, self.mode) = (area.moved(point(0.0, -below)), Mode::Free(0.0));
    }

    /// Shows the whole level, or goes back from that.
    pub fn toggle_overview(&mut self) {
        if self.is_free() {
            self.follow();
        } else {
            let whole = self.extent.grown(MARGIN);
            let size = self
                .home
                .screen
                .map_or(whole.size(), |screen| screen * (whole.size() / screen).max_element());
            self.set_free(Rect::centred(whole.centre(), size));
        }
    }

    /// Lets a frame of `seconds` pass, and returns whether the camera needs another.
    pub fn advance(&mut self, game: &Game, cues: &Cues, pose_of: PoseOf<'_>, seconds: f64) -> bool {
        let (home, hero) = (self.home.area(game, pose_of), hero_at(game, pose_of));
        let is_stranded = self.follows_bird
            && game.outcome() == Outcome::Playing
            && game.puzzle().is_some_and(Puzzle::has_birds)
            && !self.area.contains(game.settings().sling);
        let goal = self.first_area(game);
        let (wanted, rate) = match &mut self.mode {
            Mode::Opening { seconds: shown, .. } => {
                *shown += seconds;
                let part = ((*shown - OPENING[0]) / OPENING[1]).clamp(0.0, 1.0);
                self.area = between(
                    self.area,
                    between(goal, home, part * part * (3.0 - 2.0 * part)),
                    1.0 - libm::exp(-QUICK_RATE * seconds),
                );
                if part == 1.0 {
                    self.follow();
                }
                return true;
            }
            Mode::Free(left_for) if is_stranded => {
                *left_for += seconds;
                if *left_for > LOOK_SECONDS {
                    self.follow();
                }
                return true;
            }
            Mode::Free(_) => {
                let middle = Rect::centred(self.area.centre(), self.area.size() / 2.0);
                let running = hero.filter(|_| game.rules().is_busy());
                (
                    self.area.moved(running.map_or(Point::ZERO, |at| at - at.clamp(middle.min, middle.max))),
                    QUICK_RATE,
                )
            }
            Mode::Following => match self.of_turn(game, cues, pose_of) {
                Some(area) => {
                    self.rest = (area, REST_SECONDS);
                    (area, BIRD_RATE)
                }
                None if self.rest.1 > 0.0 && game.steps() > 0 && game.rules().aim().is_none() => {
                    if game.outcome() == Outcome::Playing {
                        self.rest.1 -= seconds;
                    }
                    (self.rest.0, BIRD_RATE)
                }
                None => (home, if hero.is_some() { 2.0 * BIRD_RATE } else { QUICK_RATE }),
            },
        };
        let is_moving = self.area.min.distance(wanted.min) + self.area.max.distance(wanted.max) > 0.2;
        self.area =
            if is_moving { between(self.area, wanted, 1.0 - libm::exp(-rate * seconds)) } else { wanted };
        let is_resting =
            self.mode == Mode::Following && self.rest.1 > 0.0 && game.outcome() == Outcome::Playing;
        is_moving || (is_resting && self.area != home && !game.rules().is_turn_running())
    }

    /// Ahead of a bird in flight, and then on the damage.
    fn of_turn(&self, game: &Game, cues: &Cues, pose_of: PoseOf<'_>) -> Option<Rect> {
        let (ShotPhase::Flying { bird, steps, .. }, true) = (game.rules().shot_phase(), self.follows_bird)
        else {
            return None;
        };
        let (view, turn) = (self.home.view(game), cues.last(steps.min(20 * STEPS_PER_SECOND), game.steps()));
        let is_damage = |cue: &&Cue| match cue.kind {
            CueKind::Hit { .. } => cue.subject.is_some_and(|id| game.world().entity(id).health.is_some()),
            CueKind::Broke { .. } | CueKind::Blast { .. } => true,
            _ => false,
        };
        let damage = Rect::around(turn.iter().filter(is_damage).map(|cue| cue.at));
        if !damage.is_nothing() {
            return Some(framing(view, damage.grown(MARGIN), Some(damage.centre().x), self.extent));
        }
        let Some(body) = game.world().body(bird) else { return Some(self.rest.0) };
        let at = pose_of(body).position;
        let ahead = at + body.velocity() * LEAD_SECONDS;
        let seen = Rect::around([at, point(ahead.x, ahead.y.min(at.y))]).grown(MARGIN);
        Some(framing(view, seen, Some(ahead.x), self.extent))
    }
}

/// Whether `cue` gives the camera back to the game, after the player has looked around.
pub fn takes_the_camera(cue: &Cue) -> bool {
    cue.kind == CueKind::Signal(Signal::Launched)
}

/// An area like `view` that keeps the ground, takes in `seen`, and has `middle` in its middle if `extent` allows.
fn framing(view: Rect, seen: Rect, middle: Option<f64>, extent: Rect) -> Rect {
    let bottom = seen.max.y.clamp(view.max.y, extent.max.y.max(view.max.y));
    let needed = point(seen.size().x.min(extent.size().x), bottom - seen.min.y) / view.size();
    let size = view.size() * needed.max_element().clamp(1.0, MAX_ZOOM_OUT);
    let spare = (extent.size().x - size.x).max(0.0) / 2.0;
    let x = middle.unwrap_or(view.centre().x).clamp(extent.centre().x - spare, extent.centre().x + spare);
    Rect::centred(point(x, bottom - size.y / 2.0), size)
}

fn between(from: Rect, to: Rect, fraction: f64) -> Rect {
    Rect { min: from.min.lerp(to.min, fraction), max: from.max.lerp(to.max, fraction) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::game::Action;
    use crate::runtime::level::Shot;
    use crate::testing::game;

    const WIDE: &str = "@level bounds=(-100,none,5000,820)\nwood-box 1750 615 0\npig 3000 618 0 health=999\n";

    fn pass(camera: &mut GameCamera, game: &Game, cues: &Cues, frames: u32) -> bool {
        (0..frames).fold(true, |_, _| camera.advance(game, cues, &|body| body.pose(), 1.0 / 60.0))
    }

    #[test]
    fn a_wide_level_opens_on_its_pigs_and_glides_home_unless_that_is_skipped() {
        let (game, cues, pig) = (game(WIDE), Cues::default(), point(3000.0, 618.0));
        let mut camera = GameCamera::new(&game);
        assert!(pass(&mut camera, &game, &cues, 50) && camera.area().contains(pig));
        assert!(!pass(&mut camera, &game, &cues, 180) && camera.area() == game.settings().view);
        camera = GameCamera::new(&game);
        camera.skip_opening();
        pass(&mut camera, &game, &cues, 25);
        assert!(camera.area().contains(game.settings().sling));
    }

    #[test]
    fn it_comes_home_from_a_look_at_the_pigs_unless_it_is_held() {
        let (game, cues) = (game(WIDE), Cues::default());
        let (mut camera, view) = (GameCamera::new(&game), game.settings().view);
        camera.look_at(view.moved(point(1500.0, 0.0)), view);
        for _ in 0..3 {
            camera.hold();
            assert!(pass(&mut camera, &game, &cues, 100) && camera.area().min.x == 1500.0);
        }
        assert!(!pass(&mut camera, &game, &cues, 120) && camera.area() == view);
    }

    #[test]
    fn an_upright_screen_shows_what_is_used_of_the_view_with_the_sky_above_it() {
        let game = game(crate::testing::HUT);
        let mut camera = GameCamera::new(&game);
        camera.fit_to(point(390.0, 844.0), &game);
        let area = camera.area();
        assert!(
            area.size().x < 1000.0
                && area.contains(point(130.0, 520.0))
                && area.contains(point(1000.0, 600.0))
        );
        assert!((area.max.y - 640.0) / area.size().y < 0.15, "{area:?}");
    }

    #[test]
    fn it_keeps_a_bird_and_the_ground_in_view_and_then_returns() {
        for (angle, zooms_out) in [(20.0, false), (45.0, false), (80.0, true)] {
            let (mut game, mut cues) = (game(WIDE), Cues::default());
            let mut camera = GameCamera::new(&game);
            camera.skip_opening();
            pass(&mut camera, &game, &cues, 90);
            game.act(Action::Shoot(Shot::new(angle, 1.0)));
            let mut widest: f64 = 0.0;
            while let ShotPhase::Flying { bird, steps, .. } = game.rules().shot_phase() {
                let at = game.world().body(bird).unwrap().position();
                assert!(
                    steps > 120 || (camera.area().contains(at) && camera.area().max.y > 640.0),
                    "{angle} {steps}"
                );
                widest = widest.max(camera.area().size().x);
                game.step();
                cues.note_step(&game);
                pass(&mut camera, &game, &cues, 1);
            }
            assert_eq!(widest > 1500.0, zooms_out, "{angle}: {widest}");
            assert!(!pass(&mut camera, &game, &cues, 120) && camera.area() == game.settings().view);
        }
    }
}
