//! One rule as a sentence, with a menu for each of its words.

use egui::{Button, Popup, Response, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::apply;
use crate::document::{Document, PickFor, Tool, Word};
use crate::editor::widgets::{icon_label, inline_number_ui, inline_text_ui, names_menu_ui};
use crate::runtime::level::{
    Count, IT, Predicate, RULE_COUNT, RULE_MOVES, RULE_SCORE, Rule, RuleKind, SECONDS, StatementId,
    SwitchAction, Test, Verb,
};
use crate::runtime::syntax::{Choice as _, Name, Quantity, number};
use crate::ui::space_as_menu;
use crate::ui::theme::{FIELD, Theme};

/// Each kind of rule's statement, its word and its help.
pub const KINDS: [(&str, &str, &str); 4] = [
    ("@win", "Win", "The level is won once all of these hold together"),
    ("@lose", "Lose", "The level is lost as soon as one of these holds"),
    ("@star", "Star", "A win earns a star for each of these that holds, up to three"),
    ("@when", "Switch", "Something happens in the level"),
];

/// A new switch only speaks, which harms nothing while its words are chosen.
pub fn draft_kind(statement: &str) -> RuleKind {
    match statement {
        "@win" => RuleKind::Win,
        "@lose" => RuleKind::Lose,
        "@star" => RuleKind::Star,
        _ => RuleKind::When(SwitchAction::Say("Well done".into())),
    }
}

pub struct Sentence<'a> {
    pub document: &'a mut Document,
    pub tool: &'a mut Tool,
    /// `None` for the implied goal.
    pub id: Option<StatementId>,
    pub rule: &'a Rule,
}

impl Sentence<'_> {
    /// Returns whether a word about its timing was clicked.
    pub fn show(mut self, ui: &mut Ui) -> bool {
        let rule = self.rule;
        let sentence = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 5.0;
            ui.spacing_mut().interact_size = vec2(0.0, FIELD);
            self.kind_ui(ui);
            let negations = [(false, "when"), (true, "when not")];
            if let Some(is_negated) =
                choose_ui(ui, "When", negations[usize::from(rule.condition.is_negated)].1, negations)
            {
                self.change(|rule| rule.condition.is_negated = is_negated);
            }
            self.test_ui(ui);
            let options = rule.options();
            let timing_ui = |ui: &mut Ui, word: &str, seconds: f64| {
                seconds > 0.0 && word_ui(ui, word, format!("{word} {} s", number::format(seconds))).clicked()
            };
            let mut is_clicked = timing_ui(ui, "for", options.hold);
            if let Some(action) = rule.action() {
                ui.end_row();
                fixed_word_ui(ui, "then");
                self.action_ui(ui, action);
                is_clicked |= timing_ui(ui, "after", options.delay);
                is_clicked |= options.repeat && word_ui(ui, "Repeat", "each time").clicked();
            }
            is_clicked
        });
        if let Some(SwitchAction::Say(text)) = rule.action() {
            let change = inline_text_ui(ui, "What is said", text);
            apply(self.document, "What is said", change, |document, patch| {
                let text = patch.and_then(|patch| patch.value.to_word()).unwrap_or_default();
                document.change_rule(self.id, |rule| rule.kind = RuleKind::When(SwitchAction::Say(text)));
            });
        }
        sentence.inner
    }

    fn change(&mut self, change: impl FnOnce(&mut Rule)) {
        self.document.edit("Change the rule", |document| document.change_rule(self.id, change));
    }

    fn kind_ui(&mut self, ui: &mut Ui) {
        let current = self.rule.kind.statement();
        let shown = KINDS.iter().find(|kind| kind.0 == current).map_or("", |kind| kind.1);
        if self.id.is_none() {
            fixed_word_ui(ui, shown).on_hover_text("A slingshot level's goal, until it has one of its own");
        } else if let Some(statement) =
            choose_ui(ui, "Kind of rule", shown, KINDS.map(|kind| (kind.0, kind.1)))
            && statement != current
        {
            self.change(|rule| {
                rule.kind = draft_kind(statement);
                let fields = rule.kind.fields();
                let keys =
                    rule.properties.iter().filter(|(key, _)| fields.iter().any(|field| *field.key == ***key));
                rule.properties = keys.map(|(key, value)| (key.clone(), value.clone())).collect();
            });
        }
    }

    fn test_ui(&mut self, ui: &mut Ui) {
        let test = &self.rule.condition.test;
        let things = |count: Count| match test {
            Test::Things { name, predicate, .. } => {
                Test::Things { count, name: name.clone(), predicate: predicate.clone() }
            }
            _ => Test::Things { count, name: self.document.likely_name(None), predicate: Predicate::Gone },
        };
        let mut chosen = None;
        menu_ui(&word_ui(ui, "Count", first_word(test)), |ui| {
            let counts = [Count::All, Count::Any, Count::No, Count::AtLeast(2)].map(things);
            for other in counts.into_iter().chain([Test::Score(1000.0), Test::Time(10.0), Test::Moves(1)]) {
                let is_current = first_word(&other) == first_word(test);
                if ui.selectable_label(is_current, first_word(&other)).clicked() && !is_current {
                    chosen = Some(other);
                }
            }
        });
        match *test {
            Test::Score(score) => self.number_ui(ui, "Score", RULE_SCORE, score),
            Test::Time(seconds) => self.number_ui(ui, "Time", SECONDS, seconds),
            Test::Moves(moves) => self.number_ui(ui, "Most moves", RULE_MOVES, moves.into()),
            Test::Things { count, ref name, ref predicate } => {
                if let Count::AtLeast(least) = count {
                    self.number_ui(ui, "How many", RULE_COUNT, least.into());
                }
                self.name_ui(ui, Word::Subject, name);
                let is_plural = matches!(count, Count::AtLeast(2..));
                self.predicate_ui(ui, name, predicate, is_plural);
                if let Some(other) = predicate.other() {
                    self.name_ui(ui, Word::Other, other);
                }
            }
        }
        if let Some(test) = chosen {
            self.change(|rule| rule.condition.test = test);
        }
    }

    fn number_ui(&mut self, ui: &mut Ui, label: &str, quantity: Quantity, value: f64) {
        let change = inline_number_ui(ui, label, quantity, value, None);
        apply(self.document, label, change, |document, patch| {
            let Some(value) = patch.and_then(|patch| patch.value.as_number()) else { return };
            document.change_rule(self.id, |rule| match &mut rule.condition.test {
                Test::Score(number) | Test::Time(number) => *number = value,
                Test::Moves(moves) => *moves = value as u32,
                Test::Things { count, .. } => *count = Count::AtLeast(value as u32),
            });
        });
    }

    fn predicate_ui(&mut self, ui: &mut Ui, subject: &Name, current: &Predicate, is_plural: bool) {
        let mut chosen = None;
        menu_ui(&word_ui(ui, "Condition", words_of(current, is_plural)), |ui| {
            let other = current.other().cloned().unwrap_or_else(|| self.document.likely_name(Some(subject)));
            let placed = [Predicate::In(other.clone()), Predicate::Touches(other)];
            let others = [Predicate::Gone, Predicate::Destroyed, Predicate::Out, Predicate::Tapped];
            for predicate in placed.into_iter().chain(others) {
                if ui.selectable_label(predicate == *current, words_of(&predicate, is_plural)).clicked() {
                    chosen = Some(predicate);
                }
            }
        });
        let Some(chosen) = chosen else { return };
        self.change(|rule| {
            if let Test::Things { predicate, .. } = &mut rule.condition.test {
                *predicate = chosen;
            }
        });
    }

    fn action_ui(&mut self, ui: &mut Ui, action: &SwitchAction) {
        let (shown, target) = match action {
            SwitchAction::Do(verb, target) => (verb.name(), Some(target)),
            SwitchAction::Say(_) => ("say", None),
        };
        let verbs = Verb::ALL.iter().map(|verb| (Some(*verb), verb.name()));
        match choose_ui(ui, "Action", shown, verbs.chain([(None, "say")])) {
            Some(Some(verb)) => {
                let target = target.cloned().unwrap_or_else(|| self.document.likely_target(verb));
                self.change(|rule| rule.kind = RuleKind::When(SwitchAction::Do(verb, target)));
            }
            Some(None) if target.is_some() => self.change(|rule| rule.kind = draft_kind("@when")),
            _ => {}
        }
        if let Some(target) = target {
            self.name_ui(ui, Word::Target, target);
        }
    }

    fn name_ui(&mut self, ui: &mut Ui, word: Word, name: &Name) {
        let (theme, purpose) = (Theme::of(ui), PickFor::Word(self.id, word));
        let is_picking = self.tool.eyedropper().is_some_and(|eyedropper| eyedropper.purpose == purpose);
        let label = match word {
            Word::Subject => "Subject",
            Word::Other => "Other",
            Word::Target => "Target",
        };
        let text =
            if is_picking { RichText::new("pick it…").color(theme.accent) } else { RichText::new(&**name) };
        let mut chosen = None;
        menu_ui(&word_ui(ui, label, text), |ui| {
            if ui
                .button(icon_label(Icon::Pipette, "Pick on the canvas"))
                .accessible_name("Pick on the canvas")
                .clicked()
            {
                self.tool.start_picking(self.document, purpose);
            }
            ui.separator();
            if word == Word::Target && self.rule.condition.subject().is_some() {
                let it = ui.selectable_label(**name == *IT, IT).on_hover_text("Those that met the condition");
                chosen = it.clicked().then(|| IT.into());
            }
            chosen = names_menu_ui(ui, self.document.names(), |other| other == name).or(chosen.take());
        });
        if let Some(name) = chosen {
            self.document.edit("Change the rule", |document| document.set_word(self.id, word, &name));
        }
    }
}

fn first_word(test: &Test) -> &'static str {
    match test {
        Test::Things { count: Count::All, .. } => "every",
        Test::Things { count: Count::Any, .. } => "any",
        Test::Things { count: Count::No, .. } => "no",
        Test::Things { count: Count::AtLeast(_), .. } => "at least",
        Test::Score(_) => "score reaches",
        Test::Time(_) => "time reaches",
        Test::Moves(_) => "moves are at most",
    }
}

fn words_of(predicate: &Predicate, is_plural: bool) -> &'static str {
    let words = match predicate {
        Predicate::Gone => ["is gone", "are gone"],
        Predicate::Destroyed => ["is destroyed", "are destroyed"],
        Predicate::Out => ["is out of bounds", "are out of bounds"],
        Predicate::Touches(_) => ["touches", "touch"],
        Predicate::In(_) => ["is in", "are in"],
        Predicate::Tapped => ["is tapped", "are tapped"],
    };
    words[usize::from(is_plural)]
}

/// A screen reader says `label` before the word.
fn word_ui(ui: &mut Ui, label: &str, text: impl Into<RichText>) -> Response {
    let text = text.into();
    let name = format!("{label}: {}", text.text());
    // A word goes to the next line whole, and is cut short only if no line could hold it.
    let fits = text.text().chars().count() <= 24;
    let wrap = if fits { egui::TextWrapMode::Extend } else { egui::TextWrapMode::Truncate };
    if !fits {
        ui.end_row();
    }
    ui.add(Button::new(text).wrap_mode(wrap).fill(Theme::of(ui).field)).accessible_name(name)
}

/// A word with no menu, in line with those that have one.
fn fixed_word_ui(ui: &mut Ui, word: &str) -> Response {
    let label = egui::Label::new(RichText::new(word).weak()).extend();
    ui.add_sized(vec2(34.0, FIELD), label)
}

fn menu_ui(word: &Response, contents: impl FnOnce(&mut Ui)) {
    Popup::menu(word).show(|ui| {
        space_as_menu(ui);
        contents(ui);
    });
}

fn choose_ui<'a, T>(
    ui: &mut Ui,
    label: &str,
    shown: &str,
    choices: impl IntoIterator<Item = (T, &'a str)>,
) -> Option<T> {
    let mut chosen = None;
    menu_ui(&word_ui(ui, label, shown), |ui| {
        for (choice, words) in choices {
            if ui.selectable_label(words == shown, words).clicked() {
                chosen = Some(choice);
            }
        }
    });
    chosen
}
