//! What the page's scripts in `web/editor/` call.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use eframe::web_sys::HtmlCanvasElement;
use egui::Context;
use serde::Serialize as _;
use wasm_bindgen::prelude::*;

use super::app::{BrowserApp, Screen};
use super::messages::{FromPage, Page, ToPage};
use super::workers::WebWorkers;
use crate::editor::jobs::Workers;
use crate::editor::state::BrowserRequest;

thread_local! {
    static RUNNER: eframe::WebRunner = eframe::WebRunner::new();
    static INBOX: RefCell<Option<(Sender<FromPage>, Context)>> = const { RefCell::new(None) };
}

pub(super) fn wake() {
    INBOX.with_borrow(|inbox| inbox.as_ref().map(|(_, context)| context.request_repaint()));
}

#[wasm_bindgen]
pub async fn edit(
    canvas: HtmlCanvasElement,
    visit: JsValue,
    obey: js_sys::Function,
    pool: JsValue,
) -> Result<(), JsValue> {
    // It fails only if the page has one already.
    eframe::WebLogger::init(log::LevelFilter::Warn).unwrap_or_default();
    let visit = serde_wasm_bindgen::from_value(visit)?;
    let page: Page = Rc::new(move |message: ToPage| {
        let message =
            message.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true));
        if let Err(error) =
            message.map_err(JsValue::from).and_then(|message| obey.call1(&JsValue::NULL, &message))
        {
            log::error!("{error:?}");
        }
    });
    let create: eframe::AppCreator<'static> = Box::new(move |creation| {
        let (context, (sender, events)) = (&creation.egui_ctx, channel());
        INBOX.set(Some((sender, context.clone())));
        Workers(Arc::new(WebWorkers::new(pool))).put_in_force(context);
        Ok(Box::new(BrowserApp::new(context, page, events, visit)))
    });
    RUNNER
        .with(Clone::clone)
        .start(canvas, eframe::WebOptions { dithering: false, ..Default::default() }, create)
        .await
}

#[wasm_bindgen]
pub fn tell(event: JsValue) -> Result<(), JsValue> {
    let event = serde_wasm_bindgen::from_value(event)?;
    INBOX.with_borrow(|inbox| inbox.as_ref().map(|(events, _)| events.send(event).is_ok()));
    // A frame may be long in coming, and the next change must not wait for it to be stored.
    RUNNER.with(|runner| runner.app_mut::<BrowserApp>().map(|mut app| app.follow_page()));
    wake();
    Ok(())
}

#[wasm_bindgen(js_name = canLeave)]
pub fn can_leave() -> bool {
    RUNNER.with(|runner| runner.app_mut::<BrowserApp>().is_none_or(|mut app| app.can_leave()))
}

/// For when nothing can be drawn any more.
#[wasm_bindgen(js_name = downloadProject)]
pub fn download_project() {
    let download = |app: &mut BrowserApp| {
        app.run_request(BrowserRequest::DownloadProject).unwrap_or_else(|error| log::error!("{error}"))
    };
    RUNNER.with(|runner| runner.app_mut::<BrowserApp>().map(|mut app| download(&mut app)));
}

/// On any other screen, the browser keeps its keys.
#[wasm_bindgen(js_name = isEditing)]
pub fn is_editing() -> bool {
    RUNNER
        .with(|runner| runner.app_mut::<BrowserApp>().is_some_and(|app| matches!(app.screen, Screen::Editor)))
}

#[wasm_bindgen(js_name = addLateFile)]
pub fn add_late_file(path: String, bytes: Vec<u8>) {
    crate::storage::add_late_file(path, bytes);
}
