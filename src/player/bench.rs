//! What a frame costs, and what effects and sound add to it.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Context, Pos2, RawInput, vec2};

use super::app::PlayerApp;
use super::playthrough::Playthrough;
use super::round::Round;
use super::{FolderStore, Speaker};
use crate::media::assets::Art;
use crate::media::sound::Mixer;
use crate::playback::Script;
use crate::project::Project;
use crate::runtime::game::Game;
use crate::runtime::level::Shot;
use crate::scene::{Cues, DrawList, Effects, sound_of};
use crate::storage::Storage;
use crate::ui::{ScenePainter, Viewport};

/// For each step: noting its cues, drawing and tessellating with them, and mixing 1/60 s, less the same frame without.
pub fn cost_of_effects(mut game: Game, shots: &[Shot]) -> Vec<Duration> {
    let (context, art) = (Context::default(), Arc::new(Art::built_in()));
    let mut painter = ScenePainter::default();
    let screen = egui::Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
    let mut frame = |game: &Game, effects: Effects<'_>| {
        let (started, viewport) = (Instant::now(), Viewport::fitting(game.settings().view, screen));
        let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        let mut output = context.run_ui(input, |ui| {
            painter.begin_frame(&art);
            let list = DrawList::of_game(game, &art, viewport.visible(), &|body| body.pose(), effects);
            painter.paint(ui, &viewport, &list);
        });
        output.textures_delta.clear();
        std::hint::black_box(context.tessellate(output.shapes, 1.0));
        started.elapsed()
    };
    let (mut cues, mut mixer, mut costs) = (Cues::default(), Mixer::default(), Vec::new());
    Script::new(shots).run(&mut game, None, |game| {
        let started = Instant::now();
        cues.note_step(game);
        let sound = |cue| sound_of(cue, game.world(), game.settings().view);
        let sounds: Vec<_> = cues.last(1, game.steps()).iter().filter_map(sound).collect();
        let noting = started.elapsed();
        // No frame waits for a clip to be made.
        let clips: Vec<_> =
            sounds.iter().filter_map(|sound| Some((art.sounds.clip(&sound.name)?, sound))).collect();
        let started = Instant::now();
        for (clip, sound) in clips {
            mixer.play(clip, sound);
        }
        mixer.mix(48_000, &mut [[0.0; 2]; 800]);
        let mixing = started.elapsed();
        // The first of the three paints any picture that is new.
        let [_, plain, full] = [Effects::NONE, Effects::NONE, Effects::at(&cues, game.steps(), 1.0)]
            .map(|effects| frame(game, effects));
        costs.push(noting + mixing + full.saturating_sub(plain));
    });
    costs
}

/// For each frame of a level at a phone's size: all that the player does, from the input to the triangles. `script`
/// plays it. The graphics card's work is left out.
pub fn cost_of_frames(project: &Project, index: usize, script: Script, count: u32) -> Vec<Duration> {
    let store = Rc::new(FolderStore { storage: Storage::in_memory([("", ""); 0]), folder: "user".into() });
    let playthrough =
        Playthrough::new(project.clone(), project.campaign(project.listing().levels), store.clone());
    let round = playthrough.game(index).map(|game| Round::new(&playthrough, index, game, Some(script)));
    let context = Context::default();
    let mut app = PlayerApp::new(&context, playthrough, round, store, Speaker::default());
    let frame = |number: u32| {
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(844.0, 390.0)));
        let mut input = RawInput { screen_rect, time: Some(f64::from(number) / 60.0), ..RawInput::default() };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point = Some(3.0);
        let started = Instant::now();
        let mut output = context.run_ui(input, |ui| app.frame_ui(ui));
        output.textures_delta.clear();
        std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
        started.elapsed()
    };
    (0..count).map(frame).collect()
}
