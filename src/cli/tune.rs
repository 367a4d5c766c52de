use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use pollster::FutureExt as _;
use serde::Serialize;

use super::Answer;
use super::input::{Input, LevelArgument};
use super::output::{self, Force, Output, is_stream};
use super::solved::{Difficulty, PlayerOptions, users_cache};
use super::variants::{Entry, parse_difficulty};
use crate::analysis::{
    Cancellation, FirstTries, MAX_SUGGESTIONS, MAX_TRIES, Target, Tuned, Tuner, Verdicts, rounded,
};
use crate::project::{FileKind, Format, Project};
use crate::runtime::syntax::printable;

#[derive(clap::Args)]
pub struct Tune {
    #[command(flatten)]
    file: LevelArgument,
    /// The share of players who should lose at their first try, from 0 to 1
    #[arg(long, value_name = "D", value_parser = parse_difficulty, allow_hyphen_values = true, required_unless_present = "tries")]
    difficulty: Option<f64>,
    /// In place of that: half the players should win within so many tries, up to 10
    #[arg(long, value_name = "N", conflicts_with = "difficulty", value_parser = clap::value_parser!(u8).range(1..=MAX_TRIES as i64))]
    tries: Option<u8>,
    /// Look for so many suggestions, up to 3
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=MAX_SUGGESTIONS as i64))]
    suggestions: u8,
    /// Write the level with the first suggestion here, as text
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    players: PlayerOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    target: f64,
    tries: usize,
    #[serde(flatten)]
    before: Difficulty,
    won_within_tries: f64,
    fitted_skill: Option<f64>,
    reached: bool,
    suggestions: Vec<Suggestion>,
}

#[derive(Serialize)]
struct Suggestion {
    #[serde(flatten)]
    entry: Entry,
    won_within_tries: f64,
    reached: bool,
    /// The whole text of the changed level.
    level: String,
}

impl Tune {
    pub fn run(self) -> anyhow::Result<Answer> {
        let input = Input::open_for(&self.file, self.output.as_deref())?;
        let prints_level = self.output.as_deref().is_some_and(is_stream);
        anyhow::ensure!(!(prints_level && self.json), "--json and -o cannot both print; give -o a file");
        if let Some(path) = self.output.as_deref().filter(|path| {
            matches!(Format::of(path), Some(Format::ScienceBirds | Format::Tiled | Format::Json))
        }) {
            anyhow::bail!(
                "{}: a tuned level is written as text; name a .txt, and convert that",
                path.display()
            );
        }
        let inputs = input.inputs();
        let out = self
            .output
            .as_deref()
            .map(|path| Output::new(path, FileKind::Level, &inputs, self.force))
            .transpose()?;
        let Some(game) = input.start_to_analyse(self.json, "tuned")? else { return Ok(Answer::No) };
        let tuner = Tuner {
            level: &input.level,
            catalog: input.project.catalog(),
            selection: &BTreeSet::new(),
            target: self.difficulty.map_or(Target::tries(self.tries.unwrap_or(1).into()), Target::difficulty),
            wanted: self.suggestions.into(),
            population: self.players.population(&input.project),
            cancellation: &Cancellation::default(),
        };
        let percent = AtomicUsize::new(0);
        let work = || {
            let verdicts = Verdicts::new(&input.level, &game, &users_cache());
            let rating =
                verdicts.rating_within(tuner.population, tuner.target.tries, tuner.cancellation).block_on();
            tuner
                .tune(rating, |so_far| percent.store((100.0 * so_far.progress) as usize, Ordering::Relaxed))
                .block_on()
        };
        let tuned = output::while_counting("% tuned", || percent.load(Ordering::Relaxed), work);
        if let Some((out, path)) = out.zip(self.output.as_deref()) {
            let level = tuned.suggestions.first().map_or(&input.level, |first| &first.level);
            out.write_after(input.files_to_bring(path)?, &level.to_bytes())?;
        }
        if self.json {
            output::json(&report(&tuned, &input))?;
        } else if prints_level {
            output::messages(text(&tuned, &input.project).lines());
        } else {
            output::result(&text(&tuned, &input.project))?;
        }
        Ok(if tuned.is_reached() { Answer::Yes } else { Answer::No })
    }
}

fn report(tuned: &Tuned, input: &Input) -> Report {
    let suggestions = tuned.suggestions.iter().map(|variant| Suggestion {
        entry: Entry::of(variant, &input.level),
        won_within_tries: rounded(1.0 - variant.losing),
        reached: tuned.target.is_reached_by(variant.losing),
        level: variant.level.to_text(),
    });
    Report {
        target: tuned.target.losing,
        tries: tuned.target.tries,
        before: Difficulty::of(&tuned.rating, FirstTries::default()),
        won_within_tries: rounded(1.0 - tuned.losing()),
        fitted_skill: input.project.fitted_skill,
        reached: tuned.is_reached(),
        suggestions: suggestions.collect(),
    }
}

fn text(tuned: &Tuned, project: &Project) -> String {
    let figure = |losing: f64| tuned.target.figure(losing);
    let lines = tuned
        .suggestions
        .iter()
        .map(|variant| format!("  {}: {}\n", printable(&variant.words), figure(variant.losing)));
    let now = tuned.now(&project.note_on_audience().unwrap_or_default());
    format!("{now} {}\n{}", tuned.verdict(), lines.collect::<String>())
}
