//! A level's goals and switches: the list of them, and what goes with each sentence.

use egui::{Button, Frame, Popup, RichText, Ui};
use lucide_icons::Icon;

use super::apply;
use super::sentence::{KINDS, Sentence, draft_kind};
use crate::document::{Document, Tool};
use crate::editor::jobs::LevelAnalysis;
use crate::editor::widgets::{Form, Row, icon_clicked, icon_label};
use crate::project::Project;
use crate::runtime::level::{Diagnostic, MAX_RULES, Rule, RuleKind, RuleOptions, StatementId};
use crate::runtime::syntax::{Code, counted};
use crate::ui::theme::Theme;
use crate::ui::{caption, fold, icon_button, space_as_menu};

const SMALL_BUTTON: f32 = 20.0;

pub struct RulesForm<'a> {
    pub project: &'a Project,
    pub tool: &'a mut Tool,
    pub analysis: &'a LevelAnalysis,
    /// Set to the rule that the pointer is on.
    pub pointed: &'a mut Option<Rule>,
}

impl RulesForm<'_> {
    /// All of the level's. The other rule sets have goals of their own, and take only switches.
    pub fn goal_ui(&mut self, ui: &mut Ui, document: &mut Document) {
        let has_goals = document.settings().rules.takes_moves();
        let implied = document.implied_goal().map(|rule| (None, rule));
        let rules: Vec<_> = implied.into_iter().chain(listed(document, |_| true)).collect();
        fold(ui, if has_goals { "Goal" } else { "Switches" }, "", true, |ui| {
            for (id, rule) in &rules {
                self.rule_ui(ui, document, *id, rule);
            }
            for diagnostic in self.analysis.diagnostics() {
                match diagnostic.problem.code {
                    Code::NoGoal => {
                        advice_ui(ui, "It has no goal yet. Right-click an object, or add a rule.")
                    }
                    Code::NoMove if document.settings().max_moves != Some(0) => advice_ui(
                        ui,
                        "The player has no move yet. Right-click an object to let it be placed, tapped or cut.",
                    ),
                    Code::WinsItself | Code::LostAtOnce
                        if diagnostic.subject.is_none_or(|id| document.rule(id).is_none()) =>
                    {
                        problem_ui(ui, diagnostic)
                    }
                    _ => {}
                }
            }
            add_ui(ui, document, has_goals);
        });
        ui.add_space(8.0);
    }

    /// Those that name the selection, if any do.
    pub fn selection_ui(&mut self, ui: &mut Ui, document: &mut Document) {
        let rules = listed(document, |rule| document.names_selection(rule));
        if !rules.is_empty() {
            fold(ui, "Goals and switches", &counted(rules.len(), "rule"), true, |ui| {
                for (id, rule) in &rules {
                    self.rule_ui(ui, document, *id, rule);
                }
            });
        }
    }

    /// `id` is `None` for the implied goal.
    fn rule_ui(&mut self, ui: &mut Ui, document: &mut Document, id: Option<StatementId>, rule: &Rule) {
        let theme = Theme::of(ui);
        let frame = Frame::new().stroke((1.0, theme.hover)).corner_radius(6).inner_margin(6);
        let card = ui.push_id(id, |ui| {
            frame.show(ui, |ui| {
                ui.take_available_width();
                let key = ui.make_persistent_id("shows keys");
                let mut shows_keys = ui.data(|data| data.get_temp(key)).unwrap_or(false);
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    ui.vertical(|ui| {
                        ui.set_width(ui.available_width() - SMALL_BUTTON - 2.0);
                        shows_keys ^= Sentence { document, tool: self.tool, id, rule }.show(ui);
                    });
                    ui.vertical(|ui| {
                        ui.add_space(2.0);
                        let more =
                            icon_button(ui, Icon::Ellipsis, "More of the rule", shows_keys, SMALL_BUTTON);
                        shows_keys ^= more.on_hover_text("Timing and words").clicked();
                        if let Some(id) = id
                            && icon_clicked(ui, Icon::X, "Remove the rule", "Remove the rule", SMALL_BUTTON)
                        {
                            document.edit("Remove rule", |document| document.remove_rule(id));
                        }
                    });
                });
                ui.data_mut(|data| data.insert_temp(key, shows_keys));
                if shows_keys && let Some(id) = id {
                    self.keys_ui(ui, document, id, rule);
                } else if shows_keys && ui.small_button("Make it the level's own").clicked() {
                    document.edit("Add rule", |document| document.add_rule(rule.clone()));
                } else if let Some(text) = rule.options().text {
                    caption(ui, format!("“{text}”"));
                }
                for diagnostic in
                    self.analysis.diagnostics().filter(|found| id.is_some() && found.subject == id)
                {
                    problem_ui(ui, diagnostic);
                }
            })
        });
        if ui.rect_contains_pointer(card.response.rect) {
            *self.pointed = Some(rule.clone());
        }
    }

    fn keys_ui(&self, ui: &mut Ui, document: &mut Document, id: StatementId, rule: &Rule) {
        for field in rule.kind.fields() {
            let is_overridden = rule.properties.get(field.key).is_some();
            let row = Row {
                is_overridden,
                ..Row::new(field.label, field.help, field.kind, (field.get)(&rule.options()))
            };
            apply(document, field.label, Form(self.project).row(ui, &row), |document, patch| {
                let value = patch.map(|patch| patch.value.clone());
                let is_blank = |value: &_| *value == (field.get)(&RuleOptions::default());
                let value = value
                    .filter(|value| !is_blank(value) && value.as_text().is_none_or(|text| !text.is_empty()));
                document.change_rule(Some(id), |rule| match value {
                    Some(value) => rule.properties.set(field.key, value),
                    None => rule.properties.remove(field.key),
                });
            });
        }
    }
}

/// Goals come before switches. A level with more than the limit is in error, and shows one too many.
fn listed(document: &Document, is_wanted: impl Fn(&Rule) -> bool) -> Vec<(Option<StatementId>, Rule)> {
    let rules = document.level().rules().take(MAX_RULES + 1).filter(|(_, rule)| is_wanted(rule));
    let mut rules: Vec<_> = rules.map(|(id, rule)| (Some(id), rule.clone())).collect();
    rules.sort_by_key(|(_, rule)| {
        KINDS.iter().position(|(statement, ..)| *statement == rule.kind.statement())
    });
    rules
}

fn add_ui(ui: &mut Ui, document: &mut Document, has_goals: bool) {
    let button = Button::new(icon_label(Icon::Plus, "Add a rule"));
    let add =
        ui.add_enabled(document.level().rules().count() < MAX_RULES, button).accessible_name("Add a rule");
    Popup::menu(&add.on_disabled_hover_text(format!("A level has at most {MAX_RULES} rules"))).show(|ui| {
        space_as_menu(ui);
        for (statement, word, help) in KINDS {
            let kind = draft_kind(statement);
            if (has_goals || matches!(kind, RuleKind::When(_)))
                && ui.button(format!("{word} when…")).on_hover_text(help).clicked()
            {
                document.edit("Add rule", |document| document.add_draft(kind));
            }
        }
    });
}

fn advice_ui(ui: &mut Ui, words: &str) {
    ui.label(RichText::new(words).small().color(Theme::of(ui).warning));
}

fn problem_ui(ui: &mut Ui, diagnostic: &Diagnostic) {
    let (theme, problem) = (Theme::of(ui), &diagnostic.problem);
    let color = if problem.is_error() { theme.error } else { theme.warning };
    ui.label(RichText::new(problem.message.replace('`', "")).small().color(color));
}
