//! What testers did in the level, and what they said of it.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui, vec2};

use crate::editor::commands::{Commands, FileCommand, Request, SolverCommand};
use crate::editor::jobs::{LevelPlaytests, PlaytestAnalysis};
use crate::editor::panels::playtests::{checking_ui, comments_ui, unmatched_ui};
use crate::editor::widgets::tries_ui;
use crate::editor::workspace::Tab;
use crate::playback::playtest::Ending;
use crate::playtests::{Checked, LevelReport};
use crate::runtime::level::Shot;
use crate::runtime::syntax::{counted, printable};
use crate::ui::list_row;
use crate::ui::theme::{FIELD, Theme};

#[derive(Default)]
pub struct PlaytestsView {
    /// Those who won, and the others.
    hides: [bool; 2],
}

impl PlaytestsView {
    pub fn show(&mut self, ui: &mut Ui, tab: &mut Tab, analysis: &PlaytestAnalysis, commands: &mut Commands) {
        ui.spacing_mut().item_spacing = vec2(8.0, 2.0);
        checking_ui(ui, analysis);
        let Some(report) = tab.playtests.report.clone() else {
            if analysis.checked.is_some() {
                return;
            }
            ui.weak("There are no results for this level yet. Export a play-test, send it out, and drop or paste what comes back on this window.");
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                commands.labelled_ui(ui, FileCommand::ExportWeb, "Export for the web…");
                commands.labelled_ui(ui, FileCommand::ImportResults, "Import results…");
                unmatched_ui(ui, analysis);
            });
            return;
        };
        ui.columns_const(|[left, right]| {
            ScrollArea::vertical().id_salt("figures").auto_shrink(false).show(left, |ui| {
                figures_ui(ui, &report, &tab.playtests);
                ui.add_space(6.0);
                ui.horizontal(|ui| unmatched_ui(ui, analysis));
            });
            right.horizontal(|ui| {
                let theme = Theme::of(ui);
                let kinds = [("Won", theme.good), ("Not won", theme.error)];
                for (hides, (label, color)) in self.hides.iter_mut().zip(kinds) {
                    let tick = ui.checkbox(&mut !*hides, RichText::new(label).color(color));
                    *hides ^= tick.on_hover_text("List these attempts, and draw their trails").changed();
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    commands.labelled_ui(ui, SolverCommand::AttemptsAgain, "Same moves again")
                });
            });
            self.attempts_ui(right, &report, &mut tab.playtests, commands);
        });
        tab.playtests.shows_trails = self.hides.map(|hides| !hides);
    }

    fn attempts_ui(
        &self,
        ui: &mut Ui,
        report: &LevelReport,
        playtests: &mut LevelPlaytests,
        commands: &mut Commands,
    ) {
        let mut listed: Vec<_> = report.attempts.iter().enumerate().collect();
        listed.retain(|(_, checked)| !self.hides[usize::from(checked.attempt.outcome != Ending::Won)]);
        listed.sort_by_key(|(_, checked)| (!checked.is_unintended, checked.run.is_none()));
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("attempts").auto_shrink(false);
        area.show_rows(ui, FIELD, listed.len(), |ui, rows| {
            for &(index, checked) in &listed[rows] {
                let wins_now = playtests.wins_again.as_ref().and_then(|wins| wins.get(index).copied());
                let row = list_row(ui, &format!("Attempt {}", index + 1), false, |ui, _| {
                    attempt_ui(ui, checked, wins_now)
                });
                playtests.hovered = playtests.hovered.or(row.contains_pointer().then_some(index));
                let tip = format!("Click to watch it  {}", checked.attempt.shots.join("  "));
                if row.on_hover_text(tip).clicked() {
                    commands.queue.push(Request::WatchAttempt(index));
                }
            }
        });
    }
}

fn figures_ui(ui: &mut Ui, report: &LevelReport, playtests: &LevelPlaytests) {
    let theme = Theme::of(ui);
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        if let Some(wins) = &playtests.wins_again {
            let now = wins.iter().filter(|wins| **wins).count();
            let then =
                report.attempts.iter().filter(|checked| checked.attempt.outcome == Ending::Won).count();
            let text = match report.attempts.len() {
                count if wins.len() < count => format!("Trying them again: {} of {count}…", wins.len()),
                count => format!("{now} of {} would win now, and {then} did", counted(count, "attempt")),
            };
            ui.colored_label(theme.accent, text);
        }
        if let Some(curve) = report.figures.won_by_attempt {
            tries_ui(ui, &[("testers", curve, theme.accent)]);
        }
        for (words, is_warning) in report.sentences() {
            ui.colored_label(if is_warning { theme.warning } else { theme.text }, words);
        }
        comments_ui(ui, &report.comments);
    });
}

fn attempt_ui(ui: &mut Ui, checked: &Checked, wins_now: Option<bool>) {
    let Checked { name, attempt, run, is_unintended, .. } = checked;
    let (theme, is_won) = (Theme::of(ui), attempt.outcome == Ending::Won);
    let is_shot = |made: &String| made.parse::<Shot>().is_ok();
    let moves = match attempt.shots.len() {
        0 => String::new(),
        count => {
            format!(", {}", counted(count, if attempt.shots.iter().all(is_shot) { "shot" } else { "move" }))
        }
    };
    let color = match run {
        None => theme.muted,
        Some(_) if is_won => theme.good,
        Some(_) => theme.error,
    };
    ui.colored_label(color, format!("{}{moves}, {:.0} s", attempt.outcome.words(), attempt.seconds));
    let marks = [
        (*is_unintended, "unintended", theme.warning),
        (run.is_none(), "older version", theme.muted),
        (wins_now == Some(!is_won), if is_won { "loses now" } else { "wins now" }, theme.accent),
    ];
    for (_, mark, color) in marks.into_iter().filter(|(applies, ..)| *applies) {
        ui.label(RichText::new(mark).small().color(color));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add(Label::new(RichText::new(printable(name)).weak()).show_tooltip_when_elided(false))
    });
}
