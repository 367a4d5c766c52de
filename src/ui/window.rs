//! Opening a window.

use egui::{IconData, ViewportBuilder};

use crate::runtime::geometry::{Point, Pose};
use crate::scene::{Art, Picture};

const ICON_SIDE: u32 = 128;

/// Runs an application until its window is closed.
pub fn open_window(
    size: Option<[f32; 2]>,
    create: impl FnOnce(&egui::Context) -> Box<dyn eframe::App>,
) -> anyhow::Result<()> {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    anyhow::ensure!(
        has_display || cfg!(any(windows, target_os = "macos")),
        "there is no display for a window; `new`, `check`, `sim`, `solve`, `map`, `convert`, `export` and `render` need none"
    );
    #[cfg(windows)]
    if leave_the_console() {
        return Ok(());
    }
    let viewport = ViewportBuilder::default()
        .with_app_id("topple")
        .with_inner_size(size.unwrap_or([1600.0, 1000.0]))
        .with_min_inner_size([800.0, 500.0])
        .with_clamp_size_to_monitor_size(true)
        .with_icon(icon().unwrap_or_default());
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    eframe::run_native("Topple", options, Box::new(|creation| Ok(create(&creation.egui_ctx))))
        .map_err(|error| anyhow::anyhow!("cannot open a window: {error}"))
}

/// The program needs a console for its commands, and Windows would keep that open behind the
/// window. So it starts itself again without one. Returns whether that copy has taken over.
#[cfg(windows)]
fn leave_the_console() -> bool {
    use std::os::windows::process::CommandExt as _;
    const DETACHED_PROCESS: u32 = 8;
    const MARK: &str = "TOPPLE_DETACHED";
    let start = |program| {
        std::process::Command::new(program)
            .args(std::env::args_os().skip(1))
            .env(MARK, "1")
            .creation_flags(DETACHED_PROCESS)
            .spawn()
    };
    std::env::var_os(MARK).is_none() && std::env::current_exe().and_then(start).is_ok()
}

fn icon() -> Option<IconData> {
    let size = Point::splat(ICON_SIDE.into());
    let pixmap = Picture::Scenery { file: "icon.svg".into(), size }.render(
        &Art::built_in(),
        [ICON_SIDE; 2],
        Pose::at(size / 2.0),
        1.0,
    )?;
    Some(IconData { rgba: pixmap.take_demultiplied(), width: ICON_SIDE, height: ICON_SIDE })
}
