//! A game as it is seen and heard.

use std::fmt;
use std::sync::Arc;

use super::{GoalKind, Input};
use crate::media::assets::{Art, Music};
use crate::media::sound::{self, Clip};
use crate::project::Project;
use crate::runtime::game::{Game, LevelErrors, Outcome, Refusal, within_reach};
use crate::runtime::geometry::{Point, Pose, Rect};
use crate::runtime::level::{Level, Move, RuleKind};
use crate::runtime::physics::{Body, STEP_SECONDS};
use crate::scene::{self, Cues, DrawList, Effects, GameCamera, Mesh, Mesher, takes_the_camera};

/// A [`Game`] with its project's art, its effects, its sounds and a camera.
///
/// ```
/// use topple::{Input, Level, Outcome, Project, Scene, Shot};
///
/// let project = Project::built_in();
/// let mut scene = Scene::new(&project, &Level::parse(b"pig 900 618 0")?)?;
/// scene.input(Input::Shoot(Shot::new(10.0, 1.0)));
/// scene.step();
/// assert!(scene.sounds().iter().any(|sound| sound.name == "launch" && !sound.samples().is_empty()));
/// assert_eq!(scene.hud().supplies, ["bird", "bird"]);
///
/// let frame = scene.frame(scene.camera([320.0, 180.0]));
/// let textures: Vec<_> = frame.meshes.iter().filter_map(|mesh| mesh.texture.as_ref()).collect();
/// // A real game uploads each texture whose key is new to it, and then draws the meshes in order.
/// assert!(textures.len() > 4 && textures.iter().all(|texture| {
///     texture.rgba.len() == 4 * usize::from(texture.size[0]) * usize::from(texture.size[1])
/// }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The same inputs play all four games. Pass the pointer on in each frame, and the held keys too:
///
/// ```
/// use topple::{Input, Project, Scene};
///
/// for name in ["hockey/blockade", "chase/berry-patch", "runner/river-run"] {
///     let entry = Project::built_in().levels().flatten().find(|entry| entry.name == name).ok_or(name)?;
///     let mut scene = entry.start()?;
///     let place = |scene: &Scene| scene.game().bodies().find(|body| body.role == "player").map(|body| body.position);
///     let before = place(&scene);
///     for step in 0..180 {
///         if step % 90 == 0 {
///             scene.input(Input::Press([300.0, 200.0]));
///         }
///         scene.input(Input::Point([300.0, 200.0]));
///         scene.input(Input::Steer([1.0, 0.0]));
///         scene.step();
///     }
///     assert!(place(&scene).is_some() && place(&scene) != before, "{name}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// In a puzzle, [`Input::Press`] taps or cuts what is there, and [`Input::Swipe`] cuts what it crosses. The pieces of
/// [`Game::tray`] are yours to offer:
///
/// ```
/// use topple::{Input, Level, Move, Project, Scene};
///
/// let level = Level::parse(b"@level rules=puzzle start=after-moves
/// @win any ball touches chute
/// ball 600 300 0
/// chute 0 0 0 id=ramp tray=true")?;
/// let mut scene = Scene::new(&Project::built_in(), &level)?;
/// assert_eq!(scene.hud().goals[0].text, "Get the ball to the chute");
/// let place = Move::place("ramp", [600.0, 400.0], None);
/// scene.hold(Some(place.clone())); // While it is dragged.
/// scene.make_move(&place)?;
/// scene.input(Input::Go);
/// for _ in 0..60 {
///     scene.step();
/// }
/// assert_eq!(scene.hud().summary, "The ball has touched the chute");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Scene {
    game: Game,
    art: Arc<Art>,
    cues: Cues,
    camera: GameCamera,
    mesher: Mesher,
    held: Option<Move>,
}

/// What part of a level a screen shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the level in the middle of the screen.
    pub centre: [f64; 2],
    /// The screen pixels for each level pixel.
    pub zoom: f64,
    /// The screen's width and height, in its pixels.
    pub screen: [f64; 2],
}

impl Camera {
    /// Where a point of the level is, in pixels from the screen's top left.
    pub fn to_screen(self, position: [f64; 2]) -> [f64; 2] {
        ((Point::from(position) - self.visible().min) * self.zoom).into()
    }

    /// The point of the level under a pixel of the screen.
    pub fn to_level(self, pixel: [f64; 2]) -> [f64; 2] {
        (self.visible().min + Point::from(pixel) / self.zoom).into()
    }

    fn visible(self) -> Rect {
        Rect::centred(self.centre.into(), Point::from(self.screen) / self.zoom)
    }

    fn is_sensible(self) -> bool {
        (1e-4..=1e3).contains(&self.zoom)
            && self.screen.iter().all(|side| (1.0..=32_768.0).contains(side))
            && self.centre.iter().all(|at| at.abs() <= 1e9)
    }
}

/// All that there is to draw, apart from the HUD.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// Back to front: the backdrop, tiles, objects, joints, the slingshot, its aiming dots, placed pieces,
    /// effects, keep-out zones, the badges of what can be tapped or cut, and the piece that is held.
    pub meshes: Vec<Mesh>,
    /// Objects' labels, each to be written above its point of the level.
    pub labels: Vec<(String, [f64; 2])>,
}

/// A sound to start.
#[derive(Clone)]
#[non_exhaustive]
pub struct Sound {
    /// The same for the same samples throughout a level, such as `wood-hit`.
    pub name: String,
    /// From 0 to 1.
    pub volume: f32,
    /// As a factor of speed.
    pub pitch: f32,
    /// From −1 on the left to 1 on the right.
    pub pan: f32,
    /// The samples in a second.
    pub rate: u32,
    clip: Arc<Clip>,
}

impl Sound {
    /// Left and right.
    pub fn samples(&self) -> &[[i16; 2]] {
        &self.clip.frames
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Sound")
            .field("name", &self.name)
            .field("volume", &self.volume)
            .finish_non_exhaustive()
    }
}

/// What to tell the player. The words are in English, and each is empty when there is nothing to say.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hud {
    /// The level's title.
    pub title: String,
    /// The level's caption.
    pub caption: String,
    /// The score, the goals or the time.
    pub headline: String,
    /// The prefabs of the birds or the lives that are left, next first.
    pub supplies: Vec<String>,
    /// Words to go beside them, such as "3 left" or "first to 5".
    pub note: String,
    /// A runner's energy or a missile's charge: its label, and how full it is from 0 to 1.
    pub gauge: Option<(String, f64)>,
    /// What wins, what loses and what earns a star, in that order. Empty for a slingshot level that states none.
    pub goals: Vec<GoalLine>,
    /// Such as "2 moves left", in a level with `max_moves`.
    pub moves_left: String,
    /// Such as "12 s left", in a level with a `time_limit` or a goal about time.
    pub clock: String,
    /// What the game waits for, what has just happened, a `for` that is counting, or what a switch has just said.
    pub message: String,
    /// How to play, for a player who is new to this game, this bird or this kind of move.
    pub lesson: String,
    /// How the game went, or why it ended, once it is over.
    pub summary: String,
    /// From 0 to 3, once the game is won.
    pub stars: Option<usize>,
}

/// A goal as the player follows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GoalLine {
    /// What it decides.
    pub kind: GoalKind,
    /// As an order. That of a `@lose` says what to prevent, such as "Keep the egg safe".
    pub text: String,
    /// Such as "1/3". Empty if there is nothing to count.
    pub count: String,
    /// From 0, through the counting of its `for`, to 1 when its condition holds.
    pub held: f64,
}

impl GoalLine {
    fn of(scene::GoalLine { kind, text, count, held }: scene::GoalLine) -> Self {
        let kind = match kind {
            RuleKind::Lose => GoalKind::Lose,
            RuleKind::Star => GoalKind::Star,
            _ => GoalKind::Win,
        };
        Self { kind, text, count, held }
    }
}

impl Scene {
    /// Starts `level`. For one of a project's own, [`LevelEntry::start`](super::LevelEntry::start) also finds the
    /// pictures that lie beside it.
    pub fn new(project: &Project, level: &Level) -> Result<Self, LevelErrors> {
        let game = Game::new(level, project.catalog())?;
        Ok(Self {
            camera: GameCamera::new(&game),
            game,
            art: project.art.clone(),
            cues: Cues::default(),
            mesher: Mesher::default(),
            held: None,
        })
    }

    /// For its bodies, its events, its score and its outcome.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// As [`Game::input`].
    pub fn input(&mut self, input: Input) -> bool {
        if matches!(input, Input::Press(_) | Input::Shoot(_)) {
            self.camera.skip_opening();
        }
        self.game.input(input)
    }

    /// As [`Game::make_move`]. Once a move is made, nothing is [held](Self::hold).
    ///
    /// # Errors
    /// Why it cannot be made.
    pub fn make_move(&mut self, wanted: &Move) -> Result<(), Refusal> {
        self.game.make_move(wanted)?;
        self.camera.skip_opening();
        self.held = None;
        Ok(())
    }

    /// Has each frame show the piece of a `place` that is not yet made, in red where it would be refused.
    pub fn hold(&mut self, place: Option<Move>) {
        self.held = place;
    }

    /// The held piece's index in the tray, its pose, and whether it may go there.
    fn held_piece(&self) -> Option<(usize, Pose, bool)> {
        let place @ Move::Place { target, position, rotation, .. } = self.held.as_ref()? else { return None };
        let index = self.game.world().find_piece(target)?;
        let rotation = rotation.unwrap_or(self.game.world().tray()[index].home.rotation);
        let position = within_reach(*position).filter(|_| rotation.is_finite())?;
        Some((index, Pose::new(position, rotation), self.game.check_move(place).is_ok()))
    }

    /// Advances 1/60 s.
    pub fn step(&mut self) {
        self.game.step();
        self.cues.note_step(&self.game);
        if self.cues.last(1, self.game.steps()).iter().any(takes_the_camera) {
            self.camera.follow();
        }
        self.camera.advance(&self.game, &self.cues, &pose_of, STEP_SECONDS);
    }

    /// Where Topple's own player would look on a screen of this width and height. Change it as you like.
    pub fn camera(&self, screen: [f64; 2]) -> Camera {
        let area = self.camera.area();
        Camera {
            centre: (area.centre() + self.effects().shake()).into(),
            zoom: (Point::from(screen) / area.size()).min_element(),
            screen,
        }
    }

    /// What `camera` sees. It is empty for a screen with no pixels or over 32,768 a side, or a zoom outside 0.0001 to 1,000.
    pub fn frame(&mut self, camera: Camera) -> Frame {
        if !camera.is_sensible() {
            return Frame::default();
        }
        let (held, mut effects) = (self.held_piece(), self.effects());
        effects.lifted = held.and_then(|(index, ..)| self.game.puzzle()?.placements()[index]);
        let mut list = DrawList::of_game(&self.game, &self.art, camera.visible(), &pose_of, effects);
        list.move_marks(&self.game, &pose_of, camera.zoom);
        if let Some((index, pose, is_allowed)) = held {
            list.held_piece(&self.game.world().tray()[index].spec, pose, is_allowed);
        }
        list.markers(&self.game, &pose_of, camera.zoom);
        let labels = list.labels.iter().map(|(text, at)| (text.to_string(), at.to_array())).collect();
        Frame { meshes: self.mesher.meshes(&list, &self.art, camera.zoom), labels }
    }

    /// Those that start with the last step.
    pub fn sounds(&self) -> Vec<Sound> {
        let cues = self.cues.last(1, self.game.steps()).iter();
        cues.filter_map(|cue| self.with_samples(scene::sound_of(cue, self.game.world(), self.camera.area())?))
            .collect()
    }

    /// To be looped during the level, if the project has any.
    pub fn music(&self) -> Option<Sound> {
        self.with_samples(sound::Sound::named(Music::Level.name_in(&self.art.sounds)))
    }

    /// As of the last step.
    pub fn hud(&self) -> Hud {
        let (game, settings, hud) = (&self.game, self.game.settings(), scene::Hud::of(&self.game));
        let is_due = |lesson: &scene::Lesson| match game.puzzle() {
            Some(_) => !lesson.is_of_move() || game.moves_made() == 0,
            None => hud.waits_for_press || settings.rules == crate::runtime::level::RuleSetName::Sandbox,
        };
        let lesson =
            scene::Lesson::due_in(game).into_iter().filter(is_due).min_by_key(|lesson| lesson.is_of_move());
        Hud {
            title: settings.title.to_string(),
            caption: settings.caption.to_string(),
            headline: hud.headline,
            supplies: hud.supplies.iter().map(|spec| spec.prefab.to_string()).collect(),
            note: hud.supplies_note,
            gauge: hud.gauge.map(|gauge| (gauge.label.into(), gauge.fraction)),
            goals: hud.goals.into_iter().map(GoalLine::of).collect(),
            moves_left: hud.moves_left,
            clock: hud.clock,
            message: if hud.said.is_empty() { hud.message } else { hud.said },
            lesson: lesson.map_or("", |lesson| lesson.words).into(),
            summary: hud.summary,
            stars: (game.outcome() == Outcome::Won).then(|| game.stars().unwrap_or(3)),
        }
    }

    fn effects(&self) -> Effects<'_> {
        Effects::at(&self.cues, self.game.steps(), 1.0)
    }

    fn with_samples(&self, sound::Sound { name, volume, pitch, pan }: sound::Sound) -> Option<Sound> {
        let clip = self.art.sounds.clip(&name)?;
        Some(Sound { name, volume, pitch, pan, rate: clip.rate, clip })
    }
}

fn pose_of(body: Body<'_>) -> Pose {
    body.pose()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A plain rasteriser's colour at one point.
    fn color_at(frame: &Frame, at: Point) -> [f64; 3] {
        let mut color = [0.0; 3];
        for (mesh, corners) in
            frame.meshes.iter().flat_map(|mesh| mesh.vertices.chunks(3).map(move |corners| (mesh, corners)))
        {
            let [a, b, c] = [0, 1, 2].map(|index| glam::Vec2::from(corners[index].position).as_dvec2());
            let weights = [(b, c), (c, a), (a, b)]
                .map(|(from, to)| (from - at).perp_dot(to - at) / (b - a).perp_dot(c - a));
            if weights.iter().all(|weight| *weight > 0.0) {
                let uv: Point = corners
                    .iter()
                    .zip(weights)
                    .map(|(corner, weight)| glam::Vec2::from(corner.uv).as_dvec2() * weight)
                    .sum();
                let texel = mesh.texture.as_ref().map_or([255; 4], |texture| {
                    let [width, height] = texture.size.map(f64::from);
                    texture.rgba.as_chunks().0
                        [((uv.y * height).floor() * width + (uv.x * width).floor()) as usize]
                });
                let tinted =
                    |channel: usize| f64::from(texel[channel]) * f64::from(corners[0].color[channel]) / 255.0;
                color = [0, 1, 2]
                    .map(|channel| color[channel] + (tinted(channel) - color[channel]) * tinted(3) / 255.0);
            }
        }
        color
    }

    #[test]
    fn a_puzzle_shows_its_held_and_placed_piece_and_tells_how_it_stands() {
        let level = crate::testing::level(
            "@level rules=puzzle start=after-moves max_moves=2 time_limit=9\n@win any ball touches ground\n\
             @when any toy-block gone do say \"Away it goes\"\nball 300 282 0\ntoy-block 300 330 0 body=static\n\
             chute 0 0 0 id=ramp tray=true",
        );
        let mut scene = Scene::new(&Project::built_in(), &level).unwrap();
        let seen = |scene: &mut Scene| {
            color_at(&scene.frame(scene.camera([1280.0, 720.0])), Point::new(800.3, 400.4))
        };
        let (empty, place) = (seen(&mut scene), Move::place("ramp", [800.0, 400.0], None));
        scene.hold(Some(place.clone()));
        assert_ne!(seen(&mut scene), empty);
        scene.make_move(&place).unwrap();
        assert_ne!(seen(&mut scene), empty);
        assert_eq!((&*scene.hud().moves_left, &*scene.hud().clock), ("1 move left", "9 s left"));
        assert!(scene.input(Input::Go) && scene.input(Input::Press([300.0, 330.0])));
        scene.step();
        assert!(scene.sounds().iter().any(|sound| sound.name == "tap"));
        for _ in 0..100 {
            scene.step();
        }
        let hud = scene.hud();
        assert_eq!((&*hud.message, &*hud.headline, hud.goals[0].held), ("Away it goes", "", 1.0));
        assert_eq!(hud.summary, "The ball has touched the ground");
    }

    #[test]
    fn a_frame_looks_as_the_picture_of_its_level_does_and_keeps_its_keys() {
        for name in ["level3", "level14", "runner/river-run"] {
            let entry = Project::built_in().levels().flatten().find(|entry| entry.name == name).unwrap();
            let mut scene = entry.start().unwrap();
            let camera = scene.camera([640.0, 360.0]);
            let (frame, list) = (
                scene.frame(camera),
                DrawList::of_game(&scene.game, &scene.art, camera.visible(), &pose_of, scene.effects()),
            );
            let picture = scene::rasterize(&list, &scene.art, 640).unwrap();
            let differs = |index: &u32| {
                let (x, y) = (index % 64 * 10 + 3, index / 64 * 10 + 7);
                let (pixel, color) = (
                    picture.pixel(x, y).unwrap(),
                    color_at(&frame, camera.to_level([f64::from(x) + 0.51, f64::from(y) + 0.52]).into()),
                );
                [pixel.red(), pixel.green(), pixel.blue()]
                    .iter()
                    .zip(color)
                    .any(|(theirs, ours)| (f64::from(*theirs) - ours).abs() > 60.0)
            };
            assert!((0..64 * 36).filter(differs).count() < 46, "{name}");
            let keys = |frame: &Frame| {
                frame.meshes.iter().filter_map(|mesh| Some(mesh.texture.as_ref()?.key)).collect::<Vec<_>>()
            };
            assert_eq!(keys(&frame), keys(&entry.start().unwrap().frame(camera)));
            assert!(scene.frame(scene.camera([0.0, f64::NAN])).meshes.is_empty());
        }
    }
}
