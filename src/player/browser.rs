//! The game in a page: what `web/page/page.js` calls, and what it provides.

use std::io;
use std::rc::Rc;

use eframe::web_sys::HtmlCanvasElement;
use wasm_bindgen::prelude::*;

use super::Speaker;
use super::app::PlayerApp;
use super::playtest::{Host, Recorder};
use super::playthrough::Playthrough;
use super::store::Store;
use crate::playback::{Replay, Script};
use crate::project::{UnpackedArchive, player_versions};
use crate::runtime::game::Game;
use crate::runtime::level::Move;

const DAMAGED: &str = "the game's files are damaged";

thread_local! {
    static RUNNER: eframe::WebRunner = eframe::WebRunner::new();
}

#[wasm_bindgen]
extern "C" {
    type PageScript;
    #[wasm_bindgen(method, catch)]
    fn load(this: &PageScript, name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn store(this: &PageScript, name: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn download(this: &PageScript, name: &str, text: &str, contents: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, js_name = randomId)]
    fn draw_id(this: &PageScript) -> String;
}

fn refused(_: JsValue) -> io::Error {
    io::Error::other("the browser refused")
}

impl Store for PageScript {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.load(name).map_err(refused)?.map(String::into_bytes))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.store(name, &String::from_utf8_lossy(bytes)).map_err(refused)
    }
}

impl Host for PageScript {
    fn random_id(&self) -> String {
        self.draw_id()
    }

    /// The page tells the tester, since it can offer text to copy.
    fn save(&self, name: &str, text: &str, contents: &str) -> io::Result<Option<String>> {
        self.download(name, text, contents).map_err(refused).map(|()| None)
    }
}

#[wasm_bindgen]
pub async fn play(canvas: HtmlCanvasElement, archive: Vec<u8>, host: JsValue) -> Result<(), JsValue> {
    let UnpackedArchive { project, campaign, is_playtest } =
        UnpackedArchive::unpack(&archive).ok_or(DAMAGED)?;
    let (host, speaker) = (Rc::new(host.unchecked_into::<PageScript>()), Speaker::open());
    // It fails only if the page has one already.
    eframe::WebLogger::init(log::LevelFilter::Warn).unwrap_or_default();
    let recorder = is_playtest.then(|| Recorder::load(host.clone(), host.clone(), &campaign));
    let playthrough = Playthrough { recorder, ..Playthrough::new(project, campaign, host.clone()) };
    let create: eframe::AppCreator<'static> = Box::new(|creation| {
        Ok(Box::new(PlayerApp::new(&creation.egui_ctx, playthrough, None, host, speaker)))
    });
    RUNNER
        .with(Clone::clone)
        .start(canvas, eframe::WebOptions { dithering: false, ..Default::default() }, create)
        .await
}

/// Ends the game for good.
#[wasm_bindgen]
pub fn stop() {
    RUNNER.with(eframe::WebRunner::destroy);
}

#[wasm_bindgen]
pub fn versions() -> String {
    player_versions()
}

/// The state hash after `replay` on the level with this `key`; with none, after `shots`, which are any moves.
#[wasm_bindgen]
pub fn simulate(
    archive: &[u8],
    key: &str,
    replay: Option<String>,
    shots: Option<Vec<String>>,
) -> Result<String, String> {
    let UnpackedArchive { project, campaign, .. } = UnpackedArchive::unpack(archive).ok_or(DAMAGED)?;
    let entry = campaign.levels.iter().find(|level| level.key() == key).ok_or("there is no such level")?;
    let level = entry.source.read().map_err(|error| error.to_string())?;
    let mut game = Game::new(&level, project.catalog()).map_err(|error| error.to_string())?;
    let script = match replay {
        Some(text) => Replay::parse(text.as_bytes()).map_err(|problem| problem.message)?.script(),
        None => {
            let shots: Result<Vec<Move>, _> = shots.iter().flatten().map(|shot| shot.parse()).collect();
            Script::new(&shots.map_err(|error| error.to_string())?)
        }
    };
    script.run(&mut game, None, |_| {});
    Ok(format!("{:016x}", game.state_hash()))
}
