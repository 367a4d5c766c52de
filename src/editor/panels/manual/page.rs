//! A page of Markdown, laid out with egui.

use std::sync::Arc;

use egui::{Align2, Frame, RichText, Sense, TextStyle, Ui, vec2};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::editor::widgets::picture_ui;
use crate::media::image::Image;
use crate::storage::manual_file;
use crate::ui::theme::Theme;

#[derive(Clone, Default)]
struct Span {
    text: String,
    is_code: bool,
    is_strong: bool,
    link: Option<String>,
}

enum Block {
    Heading(usize, String),
    /// With its indent, and its bullet or number.
    Text(usize, String, Vec<Span>),
    Code(String),
    Row(Vec<Vec<Span>>),
    Picture(Arc<Image>),
}

#[derive(Default)]
pub struct Page {
    pub file: String,
    blocks: Vec<Block>,
    /// The heading that is still to be scrolled to.
    anchor: Option<String>,
}

impl Page {
    /// `link` is a file, and perhaps `#` and a heading.
    pub fn open(link: &str) -> Option<Self> {
        let (file, anchor) =
            link.split_once('#').map_or((link, None), |(file, anchor)| (file, Some(anchor.to_owned())));
        let text = super::text_of(file)?;
        let blocks = if file.ends_with(".md") { blocks_of(text) } else { vec![Block::Code(text.into())] };
        Some(Self { file: file.into(), blocks, anchor })
    }

    /// Returns a link that was clicked.
    pub fn show(&mut self, ui: &mut Ui) -> Option<String> {
        let (theme, mut clicked) = (Theme::of(ui), None);
        ui.spacing_mut().item_spacing.y = 6.0;
        for (index, block) in self.blocks.iter().enumerate() {
            match block {
                Block::Heading(level, text) => {
                    ui.add_space(8.0);
                    let size = if *level == 1 { 22.0 } else { 17.0 };
                    let heading = ui.label(RichText::new(text).size(size).color(theme.text));
                    if self.anchor.take_if(|anchor| *anchor == anchor_of(text)).is_some() {
                        heading.scroll_to_me(Some(egui::Align::TOP));
                    }
                }
                Block::Text(indent, bullet, spans) => {
                    ui.horizontal_top(|ui| {
                        if *indent > 0 {
                            let size = vec2(18.0 * *indent as f32, 16.0);
                            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                            let font = TextStyle::Body.resolve(ui.style());
                            ui.painter().text(rect.right_top(), Align2::RIGHT_TOP, bullet, font, theme.muted);
                        }
                        ui.vertical(|ui| spans_ui(ui, spans, &mut clicked));
                    });
                }
                Block::Code(text) => {
                    Frame::new().fill(theme.field).corner_radius(6).inner_margin(8).show(ui, |ui| {
                        ui.take_available_width();
                        ui.monospace(text.trim_end())
                    });
                }
                Block::Row(cells) => {
                    ui.columns(cells.len().max(1), |columns| {
                        for (ui, cell) in columns.iter_mut().zip(cells) {
                            spans_ui(ui, cell, &mut clicked);
                        }
                    });
                    ui.add(egui::Separator::default().spacing(0.0));
                }
                Block::Picture(image) => {
                    let width = ui.available_width().min(image.size.x as f32);
                    let size = vec2(width, width * (image.size.y / image.size.x) as f32);
                    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                    picture_ui(ui, ("manual", index), image, rect);
                }
            }
        }
        clicked
    }
}

/// What a link to `heading` has after its `#`, as on GitHub.
pub fn anchor_of(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|sign: char| !sign.is_alphanumeric() && sign != '-', "")
}

fn spans_ui(ui: &mut Ui, spans: &[Span], clicked: &mut Option<String>) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        for Span { text, is_code, is_strong, link } in spans {
            let text = if *is_code { RichText::new(text).code() } else { RichText::new(text) };
            let text = if *is_strong { text.color(Theme::of(ui).accent) } else { text };
            if link.is_none() {
                ui.label(text);
            } else if ui.link(text.underline()).clicked() {
                clicked.clone_from(link);
            }
        }
    });
}

fn blocks_of(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut spans, mut cells, mut style) =
        (Vec::new(), Vec::<Span>::new(), Vec::new(), Span::default());
    // Each open list, with the number of its next item if it has numbers.
    let (mut lists, mut bullet) = (Vec::<Option<u64>>::new(), String::new());
    let plain = |spans: &mut Vec<Span>| spans.drain(..).map(|span| span.text).collect::<String>();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        let ends_text = matches!(
            event,
            Event::End(TagEnd::Paragraph | TagEnd::Item) | Event::Start(Tag::List(_) | Tag::CodeBlock(_))
        );
        if ends_text && !spans.is_empty() {
            blocks.push(Block::Text(lists.len(), std::mem::take(&mut bullet), std::mem::take(&mut spans)));
        }
        match event {
            Event::Text(text) => spans.push(Span { text: text.into_string(), ..style.clone() }),
            Event::Code(text) => {
                spans.push(Span { text: text.into_string(), is_code: true, ..style.clone() })
            }
            Event::SoftBreak | Event::HardBreak => spans.push(Span { text: " ".into(), ..style.clone() }),
            Event::Start(Tag::Strong | Tag::TableHead) => style.is_strong = true,
            // Only what the manual itself holds can be followed.
            Event::Start(Tag::Link { dest_url, .. }) => {
                let file = dest_url.split('#').next().unwrap_or_default();
                style.link = (file.is_empty() || manual_file(file).is_some()).then(|| dest_url.to_string());
            }
            Event::End(TagEnd::Strong | TagEnd::Link) => style = Span::default(),
            Event::Start(Tag::Image { dest_url, .. }) => match manual_file(&dest_url).map(Image::decode) {
                Some(Ok(image)) => blocks.push(Block::Picture(image.into())),
                Some(Err(error)) => log::warn!("the manual's {dest_url} cannot be drawn: {error}"),
                None => {}
            },
            Event::End(TagEnd::Image) => spans.clear(),
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::End(TagEnd::List(_)) => {
                lists.pop();
            }
            Event::Start(Tag::Item) => {
                bullet = lists.last().copied().flatten().map_or("•".into(), |number| format!("{number}."));
                if let Some(Some(number)) = lists.last_mut() {
                    *number += 1;
                }
            }
            Event::End(TagEnd::Heading(level)) => {
                blocks.push(Block::Heading(level as usize, plain(&mut spans)))
            }
            Event::End(TagEnd::CodeBlock) => blocks.push(Block::Code(plain(&mut spans))),
            Event::End(TagEnd::TableCell) => cells.push(std::mem::take(&mut spans)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                style = Span::default();
                blocks.push(Block::Row(std::mem::take(&mut cells)));
            }
            _ => {}
        }
    }
    blocks
}
