use std::path::{Path, PathBuf};

use pollster::FutureExt as _;
use serde::Serialize;

use super::Answer;
use super::input::{Input, LevelArgument};
use super::output::{self, Force, is_stream};
use super::solved::{PlayerOptions, users_cache};
use super::variants::{Entry, parse_difficulty};
use crate::analysis::{
    Cancellation, LevelKey, MAX_VARIATIONS, Variations, Varier, Verdicts, numbered_names, suggested_ranges,
};
use crate::level_ops::{Contacts, Variable};
use crate::project::{FileKind, Project, title_of_folder};
use crate::runtime::level::{Content, LEVEL, Owner, Placement, Range};
use crate::runtime::syntax::{Code, counted, printable};
use crate::storage::Storage;

#[derive(clap::Args)]
pub struct Vary {
    #[command(flatten)]
    file: LevelArgument,
    /// How many levels to make, up to 100
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_VARIATIONS as i64))]
    count: u16,
    /// The difficulties of the easiest and of the hardest, each from 0 to 1
    #[arg(long, value_name = "FROM:TO", value_parser = parse_span, allow_hyphen_values = true)]
    difficulty: [f64; 2],
    /// The folder to write them in, which is made if need be
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// Another seed gives other levels
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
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
    span: [f64; 2],
    reached: bool,
    possible: Option<[f64; 2]>,
    shortfall: Option<String>,
    fitted_skill: Option<f64>,
    levels: Vec<Written>,
}

#[derive(Serialize)]
struct Written {
    path: String,
    #[serde(flatten)]
    entry: Entry,
    shares_a_win: bool,
    unearned_stars: usize,
}

fn parse_span(text: &str) -> Result<[f64; 2], &'static str> {
    let (from, to) = text.split_once(':').ok_or("write two numbers from 0 to 1, as in 0.2:0.8")?;
    let span = [parse_difficulty(from)?, parse_difficulty(to)?];
    if span[0] <= span[1] { Ok(span) } else { Err("write the lower first, as in 0.2:0.8") }
}

impl Vary {
    pub fn run(self) -> anyhow::Result<Answer> {
        let (input, storage, folder) = (Input::open(&self.file)?, Storage::disk(), &self.output);
        anyhow::ensure!(
            !is_stream(folder) && !storage.is_file(folder),
            "{}: -o names a folder for the levels",
            folder.display()
        );
        let stem = self.file.path.file_stem().filter(|_| !is_stream(&self.file.path));
        let stem = stem.map_or("level".into(), |stem| stem.to_string_lossy());
        let files: Vec<_> = numbered_names(&stem, 1, self.count.into())
            .map(|(number, name)| (number, folder.join(name)))
            .collect();
        let inputs = input.inputs();
        let check = |path: &Path| inputs.check(path, FileKind::Level, self.force.is_given);
        files.iter().try_for_each(|(_, path)| check(path))?;
        let Some(game) = input.start_to_analyse(self.json, "varied")? else { return Ok(Answer::No) };
        anyhow::ensure!(
            input.level.ranges().next().is_some(),
            "{}: {}",
            self.file.path.display(),
            how_to_add_a_range(&input)
        );
        let (level, catalog) = (&input.level, input.project.catalog());
        let batch = input.files_to_bring(&files[0].1)?;
        // The search sees only the level's text, and would pass these on.
        let lacks_art = |project: &Project| {
            project
                .check(level)
                .iter()
                .any(|found| matches!(found.problem.code, Code::BadSprite | Code::BadSound))
        };
        anyhow::ensure!(
            !lacks_art(&input.project),
            "{}: fix its pictures and sounds first, since each variation would have the same problems",
            self.file.path.display()
        );
        let there = Project::containing(storage, &files[0].1);
        if LevelKey::of(level, there.catalog()) != LevelKey::of(level, catalog) || lacks_art(&there) {
            output::message(&format!(
                "{}: warning: the levels need their project's prefabs or pictures, which this folder does not have",
                folder.display()
            ));
        }

        let (population, cancellation) = (self.players.population(&input.project), &Cancellation::default());
        let bar = output::progress(self.count.into(), "levels");
        bar.tick();
        let rating = Verdicts::new(&input.level, &game, &users_cache())
            .rating_within(population, 1, cancellation)
            .block_on();
        let varier = Varier {
            level,
            title: &title_of_folder(&stem),
            catalog,
            count: self.count.into(),
            span: self.difficulty,
            seed: self.seed,
            population,
            cancellation,
        };
        let variations =
            varier.vary(&rating, |so_far| bar.set_position(so_far.found().count() as u64)).block_on();
        drop(bar);

        let mut levels = Vec::new();
        let found = variations.slots.iter().zip(&variations.shares_a_win);
        let found = found.filter_map(|(slot, shares)| Some((slot.as_ref()?, *shares)));
        for ((variant, shares_a_win), (number, path)) in found.zip(&files) {
            // The search since the first check may have been long.
            check(path)?;
            batch.add_with_folders(path, &variant.numbered(*number).to_bytes())?;
            let (path, entry) = (path.display().to_string(), Entry::of(variant, &input.level));
            levels.push(Written { path, entry, shares_a_win, unearned_stars: variant.unearned_stars() });
        }
        batch.commit()?;
        self.print(&variations, levels, &input.project)?;
        Ok(if variations.is_reached() { Answer::Yes } else { Answer::No })
    }

    fn print(&self, variations: &Variations, levels: Vec<Written>, project: &Project) -> anyhow::Result<()> {
        let shortfall = variations.shortfall();
        if self.json {
            let possible = variations.possible.map(|span| span.map(crate::analysis::rounded));
            let (span, reached) = (variations.span, variations.is_reached());
            return output::json(&Report {
                span,
                reached,
                possible,
                shortfall,
                fitted_skill: project.fitted_skill,
                levels,
            });
        }
        let line = |Written { path, entry, shares_a_win, unearned_stars }: &Written| {
            let shared = if *shares_a_win { " It shares a win with the one before." } else { "" };
            let stars = (*unearned_stars > 0)
                .then(|| format!(" No player earned {}.", counted(*unearned_stars, "star")));
            let (difficulty, words) = (entry.difficulty.difficulty, &entry.description);
            printable(&format!("{path}: {difficulty:.2}. {words}.{shared}{}", stars.unwrap_or_default()))
                + "\n"
        };
        let remarks = [shortfall, variations.sameness().map(str::to_owned)].into_iter();
        let lines = levels.iter().map(line).chain(remarks.flatten().map(|words| words + "\n"));
        Ok(output::result(&lines.collect::<String>())?)
    }
}

fn how_to_add_a_range(Input { level, project, .. }: &Input) -> String {
    let placement = &Placement::new(level, project.catalog());
    let line_for = |Variable { number, ends, .. }: Variable| {
        let name = match number.owner.members().first() {
            Some(first) => {
                let is_exact =
                    |name: &&str| Owner::named(name, level, placement).as_ref() == Some(&number.owner);
                placement.get(*first)?.spec.names().find(is_exact)?
            }
            None => LEVEL,
        };
        Some(Content::Range(Range { name: name.into(), key: number.word.clone(), ends }).plain_line())
    };
    let suggested = suggested_ranges(&Contacts::new(level, project.catalog(), placement), &|_| true, true);
    let example = suggested.into_iter().find_map(line_for).unwrap_or("@vary basket x 900 1100".into());
    format!(
        "the level has no ranges. Add a line `@vary NAME KEY MIN MAX`, such as `{example}`, or right-click a number in the editor and choose Let this vary"
    )
}
