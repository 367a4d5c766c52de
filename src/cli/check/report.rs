//! What `check` found, as text, JSON or CSV. The names of these fields are a promise to scripts.

use serde::Serialize;

use crate::cli::output::text_cell;
use crate::cli::solved::Solved;
use crate::interop::science_birds::Fork;
use crate::runtime::syntax::{Choice as _, Problem, counted, printable};

#[derive(Serialize)]
pub struct Report {
    pub files: Vec<FileReport>,
    pub prefab_problems: Vec<PrefabProblem>,
}

#[derive(Default, Serialize)]
pub struct FileReport {
    pub path: String,
    /// Only for XML.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fork: Option<&'static str>,
    pub objects: usize,
    pub pigs: usize,
    pub birds: usize,
    pub stable: Option<bool>,
    pub stability: Option<f64>,
    pub problems: Vec<Problem>,
    /// Only with `--solve`, and null where there is no solver.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Option<Solved>>,
    #[serde(skip)]
    pub unreadable: bool,
}

#[derive(Serialize)]
pub struct PrefabProblem {
    pub path: String,
    #[serde(flatten)]
    pub problem: Problem,
}

impl Report {
    pub fn problems(&self) -> impl Iterator<Item = (&str, &Problem)> {
        let in_levels = self
            .files
            .iter()
            .flat_map(|file| file.problems.iter().map(|problem| (file.path.as_str(), problem)));
        self.prefab_problems.iter().map(|entry| (entry.path.as_str(), &entry.problem)).chain(in_levels)
    }

    pub fn solutions(&self) -> impl Iterator<Item = (&str, &Solved)> {
        self.files.iter().filter_map(|file| Some((file.path.as_str(), file.solution.as_ref()?.as_ref()?)))
    }

    pub fn to_csv(&self) -> anyhow::Result<String> {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record([
            "path",
            "objects",
            "pigs",
            "birds",
            "stable",
            "stability",
            "errors",
            "warnings",
            "first_problem",
            "solved",
            "shots",
            "difficulty",
            "difficulty_low",
            "difficulty_high",
            "people_low",
            "people_high",
        ])?;
        for file in &self.files {
            let (errors, solved) = (
                file.problems.iter().filter(|problem| problem.is_error()).count(),
                file.solution.iter().flatten().next(),
            );
            let cell = |value: Option<String>| value.unwrap_or_default();
            table.write_record([
                text_cell(&file.path),
                file.objects.to_string(),
                file.pigs.to_string(),
                file.birds.to_string(),
                cell(file.stable.map(|stable| stable.to_string())),
                cell(file.stability.map(|fraction| format!("{fraction:.4}"))),
                errors.to_string(),
                (file.problems.len() - errors).to_string(),
                cell(file.problems.first().map(|problem| text_cell(&problem.message))),
                cell(solved.map(|solved| solved.solved.to_string())),
                cell(solved.map(|solved| text_cell(&solved.shots.join(" ")))),
                cell(solved.map(|solved| solved.difficulty.difficulty.to_string())),
                cell(solved.map(|solved| solved.difficulty.difficulty_low.to_string())),
                cell(solved.map(|solved| solved.difficulty.difficulty_high.to_string())),
                cell(solved.and_then(|solved| solved.difficulty.people_low).map(|share| share.to_string())),
                cell(solved.and_then(|solved| solved.difficulty.people_high).map(|share| share.to_string())),
            ])?;
        }
        Ok(String::from_utf8(table.into_inner()?)?)
    }

    pub fn to_text(&self) -> String {
        let errors = self.problems().filter(|(_, problem)| problem.is_error()).count();
        let warnings = self.problems().count() - errors;
        let standing = self.files.iter().filter(|file| file.stable == Some(true)).count();
        let (levels, errors, warnings) =
            (counted(self.files.len(), "level"), counted(errors, "error"), counted(warnings, "warning"));
        let lines = self.problems().map(|(path, problem)| problem.in_file(path) + "\n");
        let lines = lines.chain(
            self.solutions().map(|(path, solved)| printable(&format!("{path}: {}", solved.summary)) + "\n"),
        );
        let forks = Fork::ALL.iter().filter_map(|fork| {
            let count = self.files.iter().filter(|file| file.fork == Some(fork.name())).count();
            (count > 0).then(|| format!("{} read as `--sizes {}`\n", counted(count, "level"), fork.name()))
        });
        lines
            .chain(forks)
            .chain([format!("{levels} checked, {standing} standing: {errors}, {warnings}\n")])
            .collect()
    }
}
