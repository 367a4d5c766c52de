//! Goals and switches as data.

use serde_json::{Value as Json, json};

use crate::runtime::level::{Count, Rule, SwitchAction, Test};
use crate::runtime::syntax::Choice as _;

/// `None` for a switch.
pub fn goal_json(rule: &Rule, line: u32) -> Option<Json> {
    let kind = rule.kind.statement().trim_start_matches('@');
    rule.action().is_none().then(|| {
        json!({ "line": line, "kind": kind, "condition": condition_json(rule), "text": rule.options().text.as_deref() })
    })
}

/// `None` for a goal.
pub fn switch_json(rule: &Rule, line: u32) -> Option<Json> {
    let (action, target, text) = match rule.action()? {
        SwitchAction::Do(verb, target) => (verb.name(), Some(&**target), None),
        SwitchAction::Say(text) => ("say", None, Some(&**text)),
    };
    let options = rule.options();
    Some(json!({
        "line": line, "condition": condition_json(rule), "action": action, "target": target, "text": text,
        "delay": options.delay, "repeat": options.repeat,
    }))
}

fn condition_json(rule: &Rule) -> Json {
    let condition = &rule.condition;
    let (test, count, amount) = match &condition.test {
        Test::Things { count: Count::AtLeast(least), predicate, .. } => {
            (predicate.word(), json!(least), None)
        }
        Test::Things { count, predicate, .. } => (predicate.word(), json!(count.word()), None),
        Test::Score(score) => ("score", Json::Null, Some(*score)),
        Test::Time(seconds) => ("time", Json::Null, Some(*seconds)),
        Test::Moves(moves) => ("moves", Json::Null, Some(f64::from(*moves))),
    };
    json!({
        "not": condition.is_negated, "test": test, "count": count, "name": condition.subject().map(|name| &**name),
        "other": condition.other().map(|name| &**name), "amount": amount, "for": rule.options().hold,
    })
}
