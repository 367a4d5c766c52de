//! The maps as CSV. The names of the columns are a promise to scripts.

use crate::analysis::{Cell, Sheet, ShotResult, rounded, spelled};
use crate::cli::output::text_cell;
use crate::runtime::level::Move;
use crate::runtime::syntax::number;

const SHOT_COLUMNS: &str = "angle,power,pigs_left,destroyed,score,steps,first_hit_step,first_hit_speed";
const GOAL_COLUMNS: &str = "won,progress";

/// With `goal`, each row also tells how the level's own goal fares.
pub fn of_shots(results: &[ShotResult], goal: Option<&Sheet>) -> String {
    let Some(sheet) = goal else {
        return format!("{SHOT_COLUMNS}\n")
            + &results.iter().map(|result| shot_cells(result) + "\n").collect::<String>();
    };
    let row = |(result, cell)| format!("{},{}\n", shot_cells(result), goal_cells(sheet.result(cell)));
    format!("{SHOT_COLUMNS},{GOAL_COLUMNS}\n")
        + &results.iter().zip(sheet.all_cells()).map(row).collect::<String>()
}

pub fn of_places(sheets: &[Sheet]) -> String {
    format!("piece,x,y,{GOAL_COLUMNS},moves\n")
        + &rows(sheets, |sheet, [column, row]| {
            let piece = text_cell(sheet.varied().target().unwrap_or_default());
            format!("{piece},{},{}", number::format(sheet.columns[column]), number::format(sheet.rows[row]))
        })
}

pub fn of_times(sheets: &[Sheet]) -> String {
    format!("move,order,wait,{GOAL_COLUMNS},moves\n")
        + &rows(sheets, |sheet, [column, _]| {
            format!(
                "{},{},{}",
                Move::with_wait(sheet.varied().clone(), None),
                sheet.index + 1,
                sheet.columns[column]
            )
        })
}

/// One for each move that can be made.
fn rows(sheets: &[Sheet], first_cells: impl Fn(&Sheet, [usize; 2]) -> String) -> String {
    let row = |sheet: &Sheet, (cell, result)| {
        let moves = text_cell(&spelled(&sheet.plan_at(cell)).join(" "));
        format!("{},{},{moves}\n", first_cells(sheet, cell), goal_cells(Some(result)))
    };
    sheets.iter().flat_map(|sheet| sheet.results().map(|result| row(sheet, result))).collect()
}

fn goal_cells(cell: Option<Cell>) -> String {
    cell.map_or(",".into(), |cell| format!("{},{}", u8::from(cell.is_won), rounded(cell.progress)))
}

fn shot_cells(result: &ShotResult) -> String {
    let ShotResult { shot, pigs_left, destroyed, score, steps, first_hit } = result;
    let first_hit = first_hit.map_or(",".to_owned(), |(step, speed)| format!("{step},{speed:.3}"));
    let (angle, power) = (at_least_decimals(shot.angle, 1), at_least_decimals(shot.power, 2));
    format!("{angle},{power},{pigs_left},{destroyed},{score},{steps},{first_hit}")
}

fn at_least_decimals(value: f64, decimals: usize) -> String {
    let padded = format!("{value:.decimals$}");
    if padded.parse() == Ok(value) { padded } else { number::format(value) }
}
