use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::Serialize;

use super::Answer;
use super::input::{Input, LevelArgument};
use super::output::{self, Force, Output, is_stream};
use super::solved::{Difficulty, PlayerOptions};
use crate::analysis::{Cancellation, FirstTries, TOLERANCE, Tuned, Tuner, spelled};
use crate::project::Project;
use crate::project::{FileKind, Format};
use crate::runtime::syntax::{number, printable};

#[derive(clap::Args)]
pub struct Tune {
    #[command(flatten)]
    file: LevelArgument,
    /// The share of players who should lose at their first try, from 0 to 1
    #[arg(long, value_name = "D", value_parser = parse_difficulty, allow_hyphen_values = true)]
    difficulty: f64,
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
    #[serde(flatten)]
    before: Difficulty,
    fitted_skill: Option<f64>,
    reached: bool,
    suggestions: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    description: String,
    #[serde(flatten)]
    difficulty: Difficulty,
    shots: Vec<String>,
    /// The whole text of the changed level.
    level: String,
}

fn parse_difficulty(text: &str) -> Result<f64, &'static str> {
    number::parse(text).filter(|share| (0.0..=1.0).contains(share)).ok_or("write a number from 0 to 1")
}

impl Tune {
    pub fn run(self) -> anyhow::Result<Answer> {
        let (input, name) = (Input::open_for(&self.file, self.output.as_deref())?, self.file.path.display());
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
        if !input.is_valid(self.json)? {
            return Ok(Answer::No);
        }
        let Some(game) = input.start(None, self.json)? else { return Ok(Answer::No) };
        anyhow::ensure!(
            game.is_plain_slingshot(),
            "{name}: only slingshot levels with no goals, switches or moves of their own can be tuned"
        );
        anyhow::ensure!(
            game.rules().shots_left() > 0 && game.world().pigs_left() > 0,
            "{name}: the level has no birds or no pigs"
        );

        let tuner = Tuner {
            level: &input.level,
            catalog: input.project.catalog(),
            selection: &BTreeSet::new(),
            target: self.difficulty,
            population: self.players.population(&input.project),
            cancellation: &Cancellation::default(),
        };
        let percent = AtomicUsize::new(0);
        let work =
            || tuner.tune(|so_far| percent.store((100.0 * so_far.progress) as usize, Ordering::Relaxed));
        let tuned = output::while_counting("% tuned", || percent.load(Ordering::Relaxed), work);
        if let Some((out, path)) = out.zip(self.output.as_deref()) {
            let level = tuned.suggestions.first().map_or(&input.level, |first| &first.level);
            out.write_after(input.files_to_bring(path)?, &level.to_bytes())?;
        }
        if self.json {
            output::json(&report(&tuned, &input.project))?;
        } else if prints_level {
            output::messages(text(&tuned, &input.project).lines());
        } else {
            output::result(&text(&tuned, &input.project))?;
        }
        Ok(if tuned.is_reached() { Answer::Yes } else { Answer::No })
    }
}

fn report(tuned: &Tuned, project: &Project) -> Report {
    let entries = tuned.suggestions.iter().map(|suggestion| Entry {
        description: suggestion.words.clone(),
        difficulty: Difficulty::of(&suggestion.rating, FirstTries::default()),
        shots: spelled(&suggestion.solution.moves),
        level: suggestion.level.to_text(),
    });
    Report {
        target: tuned.target,
        before: Difficulty::of(&tuned.rating, FirstTries::default()),
        fitted_skill: project.fitted_skill,
        reached: tuned.is_reached(),
        suggestions: entries.collect(),
    }
}

fn text(tuned: &Tuned, project: &Project) -> String {
    let (now, target) = (tuned.rating.difficulty, tuned.target);
    let verdict = match tuned.suggestions.len() {
        _ if tuned.is_there_already() => {
            format!("That is within {TOLERANCE} of {target}, so nothing needs to change.")
        }
        0 => format!("No change was found that comes nearer to {target}, stands and has a forgiving win."),
        _ if tuned.is_reached() => format!("To reach {target}:"),
        _ => format!("No change comes within {TOLERANCE} of {target}. The nearest:"),
    };
    let lines = tuned.suggestions.iter().map(|suggestion| {
        format!("  {}: {:.2}\n", printable(&suggestion.words), suggestion.rating.difficulty.value)
    });
    format!(
        "The difficulty is {:.2}{}. {verdict}\n{}",
        now.value,
        project.note_on_audience().map(|note| format!(" {note}")).unwrap_or_default(),
        lines.collect::<String>()
    )
}
