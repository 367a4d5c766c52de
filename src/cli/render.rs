use std::path::PathBuf;

use anyhow::Context as _;

use super::input::Input;
use super::sim::Run;
use super::{Answer, output};
use crate::game::Script;
use crate::geometry::{Rect, point};
use crate::scene::{DebugView, DrawList, MAX_IMAGE_SIDE, rasterize};

#[derive(clap::Args)]
pub struct Render {
    file: PathBuf,
    #[arg(long, short, value_name = "OUT.png")]
    output: PathBuf,
    /// Draw the debug view over the art
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    run: Run,
    /// In pixels; the player's view is fitted inside
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
}

impl Render {
    pub fn run(self) -> anyhow::Result<Answer> {
        let is_level = self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
        anyhow::ensure!(
            !is_level,
            "{}: the picture is a PNG, and would replace a level",
            self.output.display()
        );
        let input = Input::open(&self.file)?;
        let Some(mut game) = input.start(None, false)? else { return Ok(Answer::No) };
        if self.run.steps.is_some() || !self.run.shots.is_empty() {
            Script::new(&self.run.shots).run(&mut game, self.run.steps, |_| {});
        }
        let (view, size) = (game.settings().view, point(self.size[0].into(), self.size[1].into()));
        let visible = Rect::centred(view.centre(), size * (view.size() / size).max_element());
        let mut list = DrawList::of_game(&game, &input.project.art, visible, &|body| body.pose());
        if self.debug {
            DebugView::default().draw(&mut list, game.world(), &|body| body.pose());
        }
        let pixmap =
            rasterize(&list, &input.project.art, self.size[0]).context("the picture has no pixels")?;
        output::file(&self.output, &pixmap.encode_png()?)?;
        Ok(Answer::Yes)
    }
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_IMAGE_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("write WIDTHxHEIGHT, each from 1 to the limit of 8192")
}
