//! Plays any Topple project on macroquad: `cargo run --release -- PROJECT [LEVEL]`. With no project, it plays the
//! built-in levels. Enter goes on to the next level, and R restarts. In a puzzle, the right button places the
//! next piece, the wheel turns it, and Space is Go.

use std::collections::HashMap;
use std::error::Error;

use macroquad::prelude::*;
use topple::{Event, Hud, Input, Move, Outcome, Project, Scene};

const STEP_SECONDS: f32 = 1.0 / 60.0;

fn window() -> Conf {
    Conf {
        window_title: "Topple on macroquad".into(),
        window_width: 1280,
        window_height: 720,
        sample_count: 4,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let project = arguments.next().map_or_else(|| Ok(Project::built_in()), Project::open)?;
    for (file, problem) in project.problems() {
        eprintln!("{}: {problem}", file.display());
    }
    let (levels, first) = (project.levels().collect::<Result<Vec<_>, _>>()?, arguments.next());
    let mut index = levels
        .iter()
        .position(|entry| first.as_ref().is_none_or(|name| *name == entry.name))
        .ok_or("there is no such level")?;
    let (mut scene, mut textures, mut owed) = (levels[index].start()?, HashMap::new(), 0.0);
    let mut pointer = Pointer::default();
    loop {
        if is_key_pressed(KeyCode::Enter) || is_key_pressed(KeyCode::R) {
            index = (index + usize::from(is_key_pressed(KeyCode::Enter))) % levels.len();
            scene = levels[index].start()?;
        }
        take_input(&mut scene, &mut pointer);
        owed += get_frame_time().min(0.25);
        while owed >= STEP_SECONDS {
            owed -= STEP_SECONDS;
            scene.step();
            if scene.game().events().any(|event| matches!(event, Event::Signal { name: "won", .. })) {
                println!("{} is won, with {} points", levels[index].name, scene.game().score());
            }
        }
        draw_level(&mut scene, &mut textures);
        draw_hud(&scene.hud(), scene.game().outcome());
        next_frame().await;
    }
}

fn screen() -> [f64; 2] {
    [screen_width().into(), screen_height().into()]
}

#[derive(Default)]
struct Pointer {
    /// In the last frame, in level pixels.
    position: [f64; 2],
    /// The degrees that the wheel has turned the next piece by.
    turn: f64,
}

/// Each game takes what it has a use for.
fn take_input(scene: &mut Scene, last: &mut Pointer) {
    let pointer = scene.camera(screen()).to_level([mouse_position().0.into(), mouse_position().1.into()]);
    let held = |key| f64::from(u8::from(is_key_down(key)));
    scene.input(Input::Point(pointer));
    scene.input(Input::Steer([held(KeyCode::Right) - held(KeyCode::Left), 0.0]));
    if is_mouse_button_pressed(MouseButton::Left) || is_key_pressed(KeyCode::Space) {
        scene.input(Input::Press(pointer));
    } else if is_mouse_button_down(MouseButton::Left) {
        scene.input(Input::Swipe(last.position, pointer));
    }
    if is_mouse_button_down(MouseButton::Left) {
        scene.input(Input::Drag(pointer));
    }
    if is_mouse_button_released(MouseButton::Left) {
        scene.input(Input::Release(pointer));
    }
    if is_key_pressed(KeyCode::Space) {
        scene.input(Input::Go);
    }
    last.position = pointer;
    offer_piece(scene, last);
}

/// Holds the tray's next piece under the pointer, where it shows red if it may not go.
fn offer_piece(scene: &mut Scene, pointer: &mut Pointer) {
    pointer.turn += 5.0 * f64::from(mouse_wheel().1.clamp(-1.0, 1.0));
    let next = scene.game().tray().into_iter().find(|piece| piece.placed_at.is_none());
    let place = next.map(|piece| {
        Move::place(
            &piece.target,
            pointer.position,
            piece.is_turnable.then_some(piece.rotation + pointer.turn),
        )
    });
    scene.hold(place.clone());
    if let Some(place) = place.filter(|_| is_mouse_button_pressed(MouseButton::Right)) {
        match scene.make_move(&place) {
            Ok(()) => pointer.turn = 0.0,
            Err(refusal) => println!("The piece stays in the tray: {refusal}"),
        }
    }
}

fn draw_level(scene: &mut Scene, textures: &mut HashMap<u64, Texture2D>) {
    let camera = scene.camera(screen());
    let frame = scene.frame(camera);
    for mesh in frame.meshes {
        let texture = mesh
            .texture
            .map(|texture| textures.entry(texture.key).or_insert_with(|| upload(&texture)).clone());
        let vertices = mesh.vertices.iter().map(|vertex| {
            let [x, y] = camera.to_screen(vertex.position.map(f64::from));
            Vertex::new(x as f32, y as f32, 0.0, vertex.uv[0], vertex.uv[1], vertex.color.into())
        });
        draw_mesh(&Mesh {
            indices: (0..mesh.vertices.len() as u16).collect(),
            vertices: vertices.collect(),
            texture,
        });
    }
    for (text, position) in frame.labels {
        let [x, y] = camera.to_screen(position);
        draw_centred(&text, x as f32, y as f32 - 6.0, 20.0);
    }
}

fn upload(texture: &topple::Texture) -> Texture2D {
    let uploaded = Texture2D::from_rgba8(texture.size[0], texture.size[1], &texture.rgba);
    uploaded.set_filter(if texture.is_pixelated { FilterMode::Nearest } else { FilterMode::Linear });
    uploaded
}

fn draw_hud(hud: &Hud, outcome: Outcome) {
    let (middle, height) = (screen_width() / 2.0, screen_height());
    draw_centred(&hud.headline, middle, 44.0, 48.0);
    draw_centred(&hud.title, 130.0, 32.0, 28.0);
    draw_centred(&hud.note, 130.0, 58.0, 24.0);
    let goals = hud.goals.iter().map(|goal| format!("{} {}", goal.text, goal.count));
    for (row, line) in goals.chain([hud.moves_left.clone(), hud.clock.clone()]).enumerate() {
        draw_centred(&line, screen_width() - 220.0, 32.0 + 26.0 * row as f32, 24.0);
    }
    if let Some((label, fraction)) = &hud.gauge {
        draw_rectangle(50.0, 70.0, 160.0 * *fraction as f32, 22.0, GOLD);
        draw_centred(label, 130.0, 87.0, 22.0);
    }
    let (large, small) = match hud.stars {
        Some(stars) => (format!("Won, with {stars} of 3 stars. Press Enter."), &hud.summary),
        None if outcome == Outcome::Lost => ("Lost. Press R.".into(), &hud.summary),
        None => (hud.message.clone(), &hud.lesson),
    };
    draw_centred(&large, middle, height * 0.3, 48.0);
    draw_centred(small, middle, height * 0.3 + 36.0, 26.0);
}

fn draw_centred(text: &str, x: f32, y: f32, size: f32) {
    let left = x - measure_text(text, None, size as u16, 1.0).width / 2.0;
    draw_text(text, left + 2.0, y + 2.0, size, BLACK);
    draw_text(text, left, y, size, WHITE);
}
