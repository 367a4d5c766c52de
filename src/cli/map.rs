use std::path::{Path, PathBuf};

use anyhow::Context as _;
use rayon::prelude::*;

use super::Answer;
use super::heat_map::{HEAT_MAP_WIDTH, heat_map};
use super::input::{Input, LevelArgument};
use super::output::{self, Force, Output};
use crate::analysis::{Cancellation, ShotGrid, ShotResult, Span, ready_to_shoot};
use crate::media::assets::Art;
use crate::project::FileKind;
use crate::runtime::game::ShotPhase;
use crate::runtime::syntax::number;
use crate::scene::rasterize;
use crate::storage::Storage;

const MAX_SHOTS: usize = 1_000_000;
const CSV_HEADER: &str = "angle,power,pigs_left,destroyed,score,steps,first_hit_step,first_hit_speed\n";

#[derive(clap::Args)]
pub struct Map {
    #[command(flatten)]
    file: LevelArgument,
    /// Degrees, both ends included [default: -30:90:1.5, turned towards the pigs]
    #[arg(long, value_name = "FROM:TO:STEP", allow_hyphen_values = true)]
    angles: Option<Span>,
    /// Fractions of the full pull [default: 0.2:1:0.05]
    #[arg(long, value_name = "FROM:TO:STEP", allow_hyphen_values = true)]
    powers: Option<Span>,
    /// Write a row for each shot, to standard output for `-` [default with no --png: -]
    #[arg(long, value_name = "FILE|-")]
    csv: Option<PathBuf>,
    /// Draw the pigs destroyed as a heat map, 1,000 px wide
    #[arg(long, value_name = "FILE|-")]
    png: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Map {
    pub fn run(self) -> anyhow::Result<Answer> {
        let is_power = |span: Span| [span.from, span.to].iter().all(|power| (0.0..=1.0).contains(power));
        anyhow::ensure!(self.powers.is_none_or(is_power), "--powers must lie between 0 and 1");
        let input = Input::open(&self.file)?;
        let (inputs, csv) =
            (input.inputs(), self.csv.as_deref().or(self.png.is_none().then_some(Path::new("-"))));
        if let Some((csv, png)) = csv.zip(self.png.as_deref()) {
            let disk = Storage::disk();
            let is_one = disk.is_same_file(&disk.resolved(csv), &disk.resolved(png));
            let is_device = disk.exists(csv) && !disk.is_file(csv);
            anyhow::ensure!(!is_one || is_device, "{}: --csv and --png need a file each", csv.display());
        }
        let csv = csv.map(|path| Output::new(path, FileKind::Derived, &inputs, self.force)).transpose()?;
        let png =
            self.png.as_deref().map(|path| Output::of_picture(path, &inputs, self.force)).transpose()?;
        let (true, Some(mut game)) = (input.is_valid(false)?, input.start(None, false)?) else {
            return Ok(Answer::No);
        };
        let usual = ShotGrid::facing_pigs(&game);
        let grid = ShotGrid {
            angles: self.angles.unwrap_or(usual.angles),
            powers: self.powers.unwrap_or(usual.powers),
        };
        let shots: Vec<_> = grid.shots().take(MAX_SHOTS + 1).collect();
        anyhow::ensure!(shots.len() <= MAX_SHOTS, "the grid has more shots than the limit of 1,000,000");

        ready_to_shoot(&mut game, &Cancellation::default());
        if game.rules().shot_phase() == ShotPhase::NoMoreShots {
            output::message(&format!(
                "{}: warning: the game takes no shot, so every row is alike",
                self.file.path.display()
            ));
        }
        let progress = output::progress(shots.len(), "shots");
        let results: Vec<_> = shots
            .into_par_iter()
            .map(|shot| ShotResult::of(&game, shot))
            .inspect(|_| progress.inc(1))
            .collect();
        drop(progress);
        if let Some(png) = png {
            let pigs = game.world().pigs_left();
            let destroyed: Vec<_> =
                results.iter().map(|result| pigs.saturating_sub(result.pigs_left)).collect();
            let picture = rasterize(&heat_map(grid, &destroyed, pigs), &Art::built_in(), HEAT_MAP_WIDTH);
            png.write(&picture.context("the picture has no pixels")?.encode_png()?)?;
        }
        if let Some(csv) = csv {
            csv.write((CSV_HEADER.to_owned() + &results.iter().map(csv_row).collect::<String>()).as_bytes())?;
        }
        Ok(Answer::Yes)
    }
}

fn csv_row(result: &ShotResult) -> String {
    let ShotResult { shot, pigs_left, destroyed, score, steps, first_hit } = result;
    let first_hit = first_hit.map_or(",".to_owned(), |(step, speed)| format!("{step},{speed:.3}"));
    let (angle, power) = (at_least_decimals(shot.angle, 1), at_least_decimals(shot.power, 2));
    format!("{angle},{power},{pigs_left},{destroyed},{score},{steps},{first_hit}\n")
}

fn at_least_decimals(value: f64, decimals: usize) -> String {
    let padded = format!("{value:.decimals$}");
    if padded.parse() == Ok(value) { padded } else { number::format(value) }
}
