mod heat_map;
mod places;
mod tables;

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use pollster::FutureExt as _;
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use self::heat_map::{Grid, HEAT_MAP_WIDTH, heat_map};
use super::Answer;
use super::input::{Input, LevelArgument};
use super::output::{self, Force, Output};
use super::solved::users_cache;
use crate::analysis::{
    Cancellation, DEFAULT_BUDGET, Maps, MoveKind, Names, Sheet, ShotGrid, ShotResult, Span, Trials, Verdicts,
};
use crate::media::assets::Art;
use crate::project::FileKind;
use crate::runtime::level::{Move, Placement};
use crate::runtime::physics::STEP_SECONDS;
use crate::runtime::syntax::number;
use crate::scene::rasterize;
use crate::storage::Storage;

const MAX_SHOTS: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Subject {
    Shots,
    Places,
    Times,
}

/// A map as CSV, and what draws it.
type TableAndPicture<'a> = (String, Box<dyn FnOnce() -> Option<Pixmap> + 'a>);

#[derive(clap::Args)]
pub struct Map {
    #[command(flatten)]
    file: LevelArgument,
    /// Map first shots, the places of pieces, or the times of taps and cuts [default: the first that the level has]
    #[arg(long, value_name = "KIND")]
    of: Option<Subject>,
    /// Degrees, both ends included [default: -30:90:1.5, turned towards the goal]
    #[arg(long, value_name = "FROM:TO:STEP", allow_hyphen_values = true)]
    angles: Option<Span>,
    /// Fractions of the full pull [default: 0.2:1:0.05]
    #[arg(long, value_name = "FROM:TO:STEP", allow_hyphen_values = true)]
    powers: Option<Span>,
    /// Write a row for each move, to standard output for `-` [default with no --png: -]
    #[arg(long, value_name = "FILE|-")]
    csv: Option<PathBuf>,
    /// Draw what wins as a heat map, 1,000 px wide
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
        let (true, Some(game)) = (input.is_valid(false)?, input.start(None, false)?) else {
            return Ok(Answer::No);
        };
        let (verdicts, kinds) = (Verdicts::new(&input.level, &game, &users_cache()), MoveKind::all_in(&game));
        let kind = self.kind_among(&kinds)?;
        // The other moves are those of a win.
        let win = if kinds.iter().all(|kind| *kind == MoveKind::Shot) {
            Vec::new()
        } else if verdicts.trials.wins(input.level.stored_moves(), &Cancellation::default()) {
            input.level.stored_moves().to_vec()
        } else {
            verdicts
                .solution(DEFAULT_BUDGET, input.level.stored_moves(), &Cancellation::default(), |_| {})
                .block_on()
                .moves
        };
        let (table, draw) = match kind {
            MoveKind::Shot => self.of_shots(&verdicts.trials, &win)?,
            other => of_other_moves(&input, &verdicts.trials, other, &win),
        };
        if let Some(png) = png {
            png.write(&draw().context("the picture has no pixels")?.encode_png()?)?;
        }
        if let Some(csv) = csv {
            csv.write(table.as_bytes())?;
        }
        Ok(Answer::Yes)
    }

    fn kind_among(&self, kinds: &[MoveKind]) -> anyhow::Result<MoveKind> {
        let has_grid = self.angles.or(self.powers).is_some();
        let (kind, lack) = match self.of {
            None if !has_grid => return Ok(kinds.first().copied().unwrap_or(MoveKind::Shot)),
            None | Some(Subject::Shots) => return Ok(MoveKind::Shot),
            Some(Subject::Places) => (MoveKind::Place, "nothing to place"),
            Some(Subject::Times) => (MoveKind::TapOrCut, "nothing to tap or cut"),
        };
        anyhow::ensure!(!has_grid, "--angles and --powers are for a map of shots");
        anyhow::ensure!(kinds.contains(&kind), "{}: the level has {lack}", self.file.path.display());
        Ok(kind)
    }

    fn of_shots(&self, trials: &Trials, win: &[Move]) -> anyhow::Result<TableAndPicture<'static>> {
        let usual = ShotGrid::facing_goal(trials);
        let grid = ShotGrid {
            angles: self.angles.unwrap_or(usual.angles),
            powers: self.powers.unwrap_or(usual.powers),
        };
        let shots: Vec<_> = grid.shots().take(MAX_SHOTS + 1).collect();
        anyhow::ensure!(shots.len() <= MAX_SHOTS, "the grid has more shots than the limit of 1,000,000");
        let sheet = Sheet::of_shots(grid, win);
        let turn =
            trials.turn(sheet.others()[0], &Cancellation::default()).unwrap_or_else(|_| trials.first.clone());
        let ready = turn.ready();
        if !ready.is_ready_to_shoot() {
            let name = self.file.path.display();
            output::message(&format!("{name}: warning: the game takes no shot, so every row is alike"));
        }
        let progress = output::progress(shots.len(), "shots");
        let results: Vec<_> = shots
            .into_par_iter()
            .map(|shot| ShotResult::of(ready, shot))
            .inspect(|_| progress.inc(1))
            .collect();
        drop(progress);
        let mut picture = Grid {
            columns: sheet.columns.iter().map(|angle| number::format(*angle) + "°").collect(),
            rows: sheet.rows.iter().map(|power| number::format(*power)).collect(),
            heat: Vec::new(),
            greatest: None,
        };
        let has_own_goal = ready.puzzle().is_some() && !ready.is_plain_slingshot();
        let goal = has_own_goal.then(|| filled(trials, vec![sheet]).remove(0));
        if let Some(sheet) = &goal {
            picture.heat = heat_of([sheet]);
        } else {
            let pigs = ready.world().pigs_left();
            let share = |result: &ShotResult| {
                f64::from(pigs.saturating_sub(result.pigs_left)) / f64::from(pigs.max(1))
            };
            (picture.heat, picture.greatest) = (results.iter().map(share).map(Some).collect(), Some(pigs));
        }
        Ok((tables::of_shots(&results, goal.as_ref()), drawing(picture)))
    }
}

fn of_other_moves<'a>(
    input: &'a Input,
    trials: &'a Trials,
    kind: MoveKind,
    win: &[Move],
) -> TableAndPicture<'a> {
    let mut sheets = Sheet::all(trials, win, &Cancellation::default());
    sheets.retain(|sheet| sheet.kind() == kind);
    let sheets = filled(trials, sheets);
    if kind == MoveKind::Place {
        return (
            tables::of_places(&sheets),
            Box::new(move || places::picture(trials.start(), &sheets, &input.project.art)),
        );
    }
    let (level, catalog) = (&input.level, input.project.catalog());
    let names = Names { level, placement: &Placement::new(level, catalog), lines: &level.line_numbers() };
    let line =
        |sheet: &Sheet| sheet.target.and_then(|target| names.line(target)).map(|line| line.to_string());
    let waits = sheets.first().map_or(&[][..], |sheet| &sheet.columns);
    let picture = Grid {
        columns: waits.iter().map(|steps| format!("{:.1}", steps * STEP_SECONDS)).collect(),
        rows: sheets.iter().rev().map(|sheet| line(sheet).unwrap_or_default()).collect(),
        heat: heat_of(sheets.iter().rev()),
        greatest: None,
    };
    (tables::of_times(&sheets), drawing(picture))
}

fn filled(trials: &Trials, sheets: Vec<Sheet>) -> Vec<Sheet> {
    let cancellation = &Cancellation::default();
    output::while_counting(
        "tries",
        || cancellation.trials(),
        || Maps::fill(trials, sheets, cancellation, |_| {}).block_on().sheets,
    )
}

/// With each sheet's rows above those of the one before it.
fn heat_of<'a>(sheets: impl IntoIterator<Item = &'a Sheet>) -> Vec<Option<f64>> {
    let cells =
        sheets.into_iter().flat_map(|sheet| sheet.all_cells().map(|cell| (cell[0], sheet.result(cell))));
    let mut cells: Vec<_> = cells.collect();
    cells.sort_by_key(|(column, _)| *column);
    cells.into_iter().map(|(_, result)| Some(result?.heat)).collect()
}

fn drawing(grid: Grid) -> Box<dyn FnOnce() -> Option<Pixmap>> {
    Box::new(move || rasterize(&heat_map(&grid), &Art::built_in(), HEAT_MAP_WIDTH))
}
