//! The solver's and the players' verdict, as `solve` and `check --solve` print it.

use pollster::FutureExt as _;
use serde::Serialize;

use crate::analysis::{
    Cache, Cancellation, DEFAULT_PLAYERS, FirstTries, LossKind, MAX_PLAYERS, Names, Part, Population, Rating,
    Solution, StarSuggestion, Trouble, Verdicts, WonByAttempt, counted_moves, percent, spelled,
};
use crate::playback::words::capitalised;
use crate::project::Project;
use crate::runtime::level::{Level, Placement};
use crate::runtime::prefab::Role;
use crate::runtime::syntax::printable;
use crate::storage::UserFolders;

const MAX_UNREACHED_NAMED: usize = 10;

#[derive(clap::Args)]
pub struct PlayerOptions {
    /// How many simulated players rate a level, up to 1,000,000; four times as many halve the interval
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PLAYERS as u32, value_parser = clap::value_parser!(u32).range(1..=MAX_PLAYERS as i64))]
    players: u32,
}

impl PlayerOptions {
    pub fn population(&self, project: &Project) -> Population {
        Population::fitted(self.players as usize, project.fitted_skill)
    }
}

pub fn users_cache() -> Cache {
    let folders = UserFolders::usual();
    Cache::open(&folders.storage, folders.cache)
}

/// A difficulty with its 95% interval, and what it says of people.
#[derive(Clone, Copy, Serialize)]
pub struct Difficulty {
    pub difficulty: f64,
    pub difficulty_low: f64,
    pub difficulty_high: f64,
    pub people_low: Option<f64>,
    pub people_high: Option<f64>,
}

impl Difficulty {
    pub fn of(rating: &Rating, testers: FirstTries) -> Self {
        let (estimate, people) = (rating.difficulty, rating.people(testers));
        Self {
            difficulty: estimate.value,
            difficulty_low: estimate.low,
            difficulty_high: estimate.high,
            people_low: people.map(|range| range.low),
            people_high: people.map(|range| range.high),
        }
    }
}

#[derive(Serialize)]
pub struct Solved {
    pub solved: bool,
    pub shots: Vec<String>,
    score: u64,
    shots_tried: usize,
    tolerance_deg: Option<f64>,
    tolerance_px: Option<f64>,
    tolerance_s: Option<f64>,
    narrow: bool,
    narrower_shots: Option<Vec<String>>,
    first_shot_win_rate: f64,
    #[serde(flatten)]
    pub difficulty: Difficulty,
    people_testers: usize,
    pub won_by_attempt: Option<WonByAttempt>,
    players: usize,
    fitted_skill: Option<f64>,
    wins_by_birds: Vec<f64>,
    difficulty_one_bird_fewer: Option<f64>,
    difficulty_one_bird_more: Option<f64>,
    losses: Vec<LossEntry>,
    subjects: Vec<SubjectEntry>,
    pigs: Vec<SubjectEntry>,
    hardest_pig: Option<u32>,
    approaches: Vec<ApproachEntry>,
    reasons: Vec<String>,
    stars: Option<[u64; 3]>,
    star_rules: Vec<StarEntry>,
    /// The lines of what the goal is about, and nothing reached.
    unreached: Vec<u32>,
    #[serde(skip)]
    pub solution: Solution,
    /// In one line.
    #[serde(skip)]
    pub summary: String,
}

#[derive(Serialize)]
struct LossEntry {
    kind: LossKind,
    line: Option<u32>,
    description: String,
    share: f64,
}

#[derive(Clone, Serialize)]
struct SubjectEntry {
    line: Option<u32>,
    survives: f64,
    trouble: Option<Trouble>,
}

#[derive(Serialize)]
struct ApproachEntry {
    description: String,
    target_line: Option<u32>,
    share: f64,
    shots: Vec<String>,
}

#[derive(Serialize)]
struct StarEntry {
    line: Option<u32>,
    description: String,
    share: f64,
}

/// Whom a level is rated for.
#[derive(Clone, Copy)]
pub struct Audience<'a> {
    pub project: &'a Project,
    pub players: &'a PlayerOptions,
    pub testers: FirstTries,
}

impl Solved {
    pub fn of(
        level: &Level,
        verdicts: &Verdicts,
        budget: usize,
        Audience { project, players, testers }: Audience<'_>,
        cancellation: &Cancellation,
    ) -> Self {
        let start = verdicts.trials.start();
        let solution = verdicts.solution(budget, level.stored_moves(), cancellation, |_| {}).block_on();
        let rating = verdicts.rating(players.population(project), cancellation, |_| {}).block_on();
        let names =
            Names { level, placement: &Placement::new(level, start.catalog()), lines: &level.line_numbers() };
        let line = |part: Option<Part>| names.line(part?);
        let reasons = &rating.reasons;
        let is_pig = |part| {
            names
                .statement(part)
                .and_then(|id| names.placement.get(id))
                .is_some_and(|placed| placed.spec.role == Role::Pig)
        };
        let subjects = reasons.fates.iter().map(|fate| {
            (
                is_pig(fate.object),
                SubjectEntry { line: names.line(fate.object), survives: fate.share, trouble: fate.trouble },
            )
        });
        let subjects: Vec<_> = subjects.collect();
        let pigs: Vec<_> =
            subjects.iter().filter(|(is_pig, _)| *is_pig).map(|(_, pig)| pig.clone()).collect();
        let losses = reasons.losses.iter().map(|loss| LossEntry {
            kind: loss.kind,
            line: line(loss.rule),
            description: loss.words.clone(),
            share: loss.share,
        });
        let approaches = reasons.approaches.iter().map(|approach| ApproachEntry {
            description: approach.words(names),
            target_line: line(approach.target),
            share: approach.share,
            shots: spelled(&approach.moves),
        });
        let star_rules = reasons.stars.iter().map(|star| StarEntry {
            line: line(star.rule),
            description: star.words.clone(),
            share: star.share,
        });
        let won_score = solution.solved.then_some(solution.score);
        let tries = rating.won_by_attempt.map(|curve| capitalised(&curve.words("players")));
        let sentences = rating.sentences(names).into_iter().map(|(words, _)| words);
        let stars = rating.stars(level, won_score).filter(|stars| matches!(stars, StarSuggestion::Rules(_)));
        let birds = rating.wins_by_birds.len();
        Self {
            solved: solution.solved,
            shots: spelled(&solution.moves),
            score: solution.score,
            shots_tried: solution.tries,
            tolerance_deg: solution
                .tolerance
                .degrees
                .or((birds > 0 || start.is_plain_slingshot()).then_some(0.0)),
            tolerance_px: solution.tolerance.pixels,
            tolerance_s: solution.tolerance.seconds,
            narrow: solution.is_narrow,
            narrower_shots: (!solution.narrower.is_empty()).then(|| spelled(&solution.narrower)),
            first_shot_win_rate: rating.wins_by_birds.first().copied().unwrap_or(rating.first_move_wins),
            difficulty: Difficulty::of(&rating, testers),
            people_testers: testers.played,
            won_by_attempt: rating.won_by_attempt,
            players: rating.players,
            fitted_skill: project.fitted_skill,
            wins_by_birds: rating.wins_by_birds.clone(),
            difficulty_one_bird_fewer: birds.checked_sub(1).map(|fewer| rating.with_birds(fewer)),
            difficulty_one_bird_more: (birds > 0).then_some(rating.with_spare_bird),
            losses: losses.collect(),
            subjects: subjects.into_iter().map(|(_, subject)| subject).collect(),
            hardest_pig: pigs.first().filter(|pig| pig.trouble.is_some()).and_then(|pig| pig.line),
            pigs,
            approaches: approaches.collect(),
            reasons: [rating.words_of_people(testers)]
                .into_iter()
                .chain(tries)
                .chain(sentences)
                .chain(stars.map(|stars| stars.words()))
                .collect(),
            stars: rating.star_scores(won_score),
            star_rules: star_rules.collect(),
            unreached: solution.unreached.iter().filter_map(|part| names.line(*part)).collect(),
            summary: summary(&solution, &rating, names, project, start.is_plain_slingshot()),
            solution,
        }
    }

    /// Why it is as hard as it is, in a few lines.
    pub fn explanation(&self) -> String {
        let approaches = self.approaches.iter().map(|ApproachEntry { description, share, shots, .. }| {
            format!("{description} begins {} of the wins: {}", percent(*share), shots.join(" "))
        });
        self.reasons
            .iter()
            .cloned()
            .chain(approaches)
            .map(|line| format!("  {}\n", printable(&line)))
            .collect()
    }
}

fn summary(
    solution: &Solution,
    rating: &Rating,
    names: Names<'_>,
    project: &Project,
    is_plain: bool,
) -> String {
    let moves = spelled(&solution.moves).join(" ");
    if !solution.solved {
        let attempt = solution.shortfall.as_ref().filter(|_| !moves.is_empty());
        let attempt = attempt.map(|shortfall| format!("; the best attempt, {moves}, {shortfall}"));
        let unreached = solution.unreached.iter().take(MAX_UNREACHED_NAMED);
        let unreached = unreached.map(|part| format!("; nothing reached {}", names.with_line(*part)));
        let notes: String = attempt.into_iter().chain(unreached).collect();
        return format!("no solution found in {} tries{notes}", solution.tries);
    } else if moves.is_empty() {
        return format!("the level wins itself with no {}", if is_plain { "shot" } else { "move" });
    }
    let note = match &solution.narrower[..] {
        [] if solution.is_narrow => "; every win that was found is narrow".into(),
        [] => String::new(),
        narrower => format!(
            "; {} wins with {}, but only narrowly",
            spelled(narrower).join(" "),
            counted_moves(narrower)
        ),
    };
    let score = (is_plain || solution.score > 0).then(|| format!("score {}", solution.score));
    let forgives = solution.tolerance.words().map(|slips| format!("forgives {slips}"));
    let audience = project.note_on_audience().map(|note| format!(" {note}")).unwrap_or_default();
    let difficulty = format!("difficulty {:.2}{audience}", rating.difficulty.value);
    let figures: Vec<_> = score.into_iter().chain(forgives).chain([difficulty]).collect();
    format!("won with {}: {moves} ({}){note}", counted_moves(&solution.moves), figures.join(", "))
}
