use std::path::PathBuf;

use anyhow::Context as _;

use super::Answer;
use super::input::{Input, LevelArgument};
use super::output::{Force, Output};
use super::run::Run;
use crate::media::image::MAX_IMAGE_SIDE;
use crate::scene::{Cues, Effects, picture_of};

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    file: LevelArgument,
    /// The picture to write, to standard output for `-`
    #[arg(long, short, value_name = "OUT.png")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Draw the debug view over the art
    #[arg(long)]
    debug: bool,
    /// Leave out splinters, smoke, floating points and the other effects
    #[arg(long)]
    no_effects: bool,
    #[command(flatten)]
    run: Run,
    /// In pixels, up to 8,192 a side; the player's view is fitted inside
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
}

impl Render {
    pub fn run(self) -> anyhow::Result<Answer> {
        let input = Input::open(&self.file)?;
        let mut inputs = input.inputs();
        inputs.paths.extend(self.run.replay.clone());
        let output = Output::of_picture(&self.output, &inputs, self.force)?;
        if !input.is_valid(false)? {
            return Ok(Answer::No);
        }
        let Some((mut game, script)) = self.run.prepare(&input, false)? else { return Ok(Answer::No) };
        let mut cues = Cues::default();
        if self.run.is_asked_for()
            && self.run.play(&input, &mut game, script, |game| cues.note_step(game)).is_some()
        {
            return Ok(Answer::No);
        }
        let effects = if self.no_effects { Effects::NONE } else { Effects::at(&cues, game.steps(), 1.0) };
        output.write(
            &picture_of(&game, &input.project.art, self.size, self.debug, effects)
                .context("the picture has no pixels")?,
        )?;
        Ok(Answer::Yes)
    }
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_IMAGE_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("write WIDTHxHEIGHT, each from 1 to the limit of 8192")
}
