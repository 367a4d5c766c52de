//! The manual, in a window that can stay open beside the work.

mod page;

use egui::{Panel, ScrollArea, Ui, Window, vec2};

use self::page::Page;
#[cfg(test)]
pub use self::page::anchor_of;
use crate::storage::manual_file;
use crate::ui::{list_row, search_box};

/// In the order to read them. Those in `docs/dev/` are for people who work on Topple.
const PAGES: [&str; 19] = [
    "first-game.md",
    "editing.md",
    "browser.md",
    "puzzles.md",
    "construction.md",
    "own-art.md",
    "analysis.md",
    "variations.md",
    "look.md",
    "debugging.md",
    "testers.md",
    "other-games.md",
    "importing.md",
    "your-game.md",
    "level-format.md",
    "project-files.md",
    "game-rules.md",
    "command-line.md",
    "problems.md",
];

pub struct Manual {
    search: String,
    page: Page,
}

impl Default for Manual {
    fn default() -> Self {
        Self { search: String::new(), page: Page::open(PAGES[0]).unwrap_or_default() }
    }
}

fn text_of(file: &str) -> Option<&'static str> {
    str::from_utf8(manual_file(file)?).ok()
}

pub fn manual_ui(ui: &Ui, manual: &mut Option<Manual>) {
    let Some(Manual { search, page }) = manual else { return };
    let (mut is_open, mut link) = (true, None);
    // In a browser, the pages come after the first frame.
    if page.file.is_empty() {
        link = Some(PAGES[0].to_owned());
        ui.request_repaint_after_secs(0.5);
    }
    let size = vec2(900.0, 640.0).min(ui.content_rect().size() - vec2(40.0, 100.0));
    let corner = ui.content_rect().center() - size / 2.0;
    let window =
        Window::new("Manual").open(&mut is_open).collapsible(false).default_size(size).default_pos(corner);
    window.show(ui.ctx(), |ui| {
        Panel::left("pages").frame(egui::Frame::NONE.inner_margin(4)).exact_size(200.0).show(ui, |ui| {
            search_box(ui, search, "Search the manual");
            let wanted = search.trim().to_lowercase();
            ScrollArea::vertical().show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let pages = PAGES.into_iter().filter_map(|file| Some((file, text_of(file)?)));
                for (file, text) in
                    pages.filter(|(_, text)| wanted.is_empty() || text.to_lowercase().contains(&wanted))
                {
                    let title = text.lines().next().unwrap_or(file).trim_start_matches("# ");
                    let row = list_row(ui, title, page.file == file, |ui, _| {
                        ui.add(egui::Label::new(title).selectable(false));
                    });
                    if row.clicked() {
                        link = Some(file.to_owned());
                    }
                }
            });
        });
        ScrollArea::vertical().id_salt(&page.file).auto_shrink(false).show(ui, |ui| {
            egui::Frame::NONE
                .inner_margin(egui::Margin::symmetric(16, 4))
                .show(ui, |ui| link = page.show(ui).or(link.take()));
        });
    });
    let link = link.map(|link| if link.starts_with('#') { format!("{}{link}", page.file) } else { link });
    if let Some(next) = link.as_deref().and_then(Page::open) {
        *page = next;
    }
    manual.take_if(|_| !is_open);
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_page_for_designers_is_listed() {
        let docs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
        for name in docs.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
            assert!(!name.ends_with(".md") || super::PAGES.contains(&&*name), "{name}");
        }
        assert!(super::PAGES.into_iter().all(|file| super::Page::open(file).is_some()));
    }
}
