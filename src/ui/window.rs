//! Opening a window.

use egui::{IconData, ViewportBuilder};

#[cfg(windows)]
use super::console;
use crate::media::assets::Art;

const ICON_SIDE: u32 = 128;

/// Runs an application until its window is closed.
pub fn open_window(
    size: Option<[f32; 2]>,
    least_size: [f32; 2],
    create: impl FnOnce(&egui::Context) -> Box<dyn eframe::App>,
) -> anyhow::Result<()> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    anyhow::ensure!(
        is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || cfg!(any(windows, target_os = "macos")),
        "there is no display for a window; `new`, `check`, `sim`, `solve`, `map`, `convert`, `export` and `render` need none"
    );
    #[cfg(windows)]
    if let Some(outcome) = console::restart_without() {
        return outcome;
    }
    let viewport = ViewportBuilder::default()
        .with_app_id("topple")
        .with_inner_size(size.unwrap_or([1600.0, 1000.0]))
        .with_min_inner_size(least_size)
        .with_clamp_size_to_monitor_size(true)
        .with_icon(icon_of(&Art::built_in(), "icon.svg").unwrap_or_default());
    let options = eframe::NativeOptions {
        viewport,
        dithering: false,
        event_loop_builder: event_loop_hook(),
        ..Default::default()
    };
    let create = |creation: &eframe::CreationContext<'_>| {
        #[cfg(windows)]
        console::report(None);
        Ok(create(&creation.egui_ctx))
    };
    let outcome = eframe::run_native("Topple", options, Box::new(create))
        .map_err(|error| anyhow::anyhow!("cannot open a window: {error}"));
    #[cfg(windows)]
    if let Err(error) = &outcome {
        console::report(Some(error));
    }
    outcome
}

/// The Quit of winit's menu ends the program at once. Without the menu, Cmd+Q is a key like any other.
#[cfg(target_os = "macos")]
fn event_loop_hook() -> Option<eframe::EventLoopBuilderHook> {
    use winit::platform::macos::EventLoopBuilderExtMacOS as _;
    Some(Box::new(|builder| {
        builder.with_default_menu(false);
    }))
}

#[cfg(not(target_os = "macos"))]
fn event_loop_hook() -> Option<eframe::EventLoopBuilderHook> {
    None
}

pub fn icon_of(art: &Art, file: &str) -> Option<IconData> {
    let pixmap = art.image(file).ok()?.fitted(ICON_SIDE)?;
    Some(IconData { width: pixmap.width(), height: pixmap.height(), rgba: pixmap.take_demultiplied() })
}
