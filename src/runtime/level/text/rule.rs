//! The words of a goal or a switch, read and written.

use super::read::word_of;
use super::tokens::Token;
use crate::runtime::level::{
    Condition, Count, Predicate, RULE_COUNT, RULE_MOVES, RULE_SCORE, Rule, RuleKind, SECONDS, SwitchAction,
    Test, Verb,
};
use crate::runtime::syntax::{Choice, Name, Quantity, SyntaxError, Value, did_you_mean, excerpt, number};

const FIRST_WORDS: [&str; 6] = ["all", "any", "no", "score", "time", "moves"];
const SAY: &str = "say";

/// `tokens` follow `head`. Keys may stand anywhere among them, since `for=1` reads best before `do`.
pub fn read_rule(line: &str, head: &Token, tokens: &[Token]) -> Result<Rule, SyntaxError> {
    let mut words = Words { line, last: head, rest: tokens.iter() };
    let condition = words.condition()?;
    let kind = match &*word_of(head) {
        "@win" => RuleKind::Win,
        "@lose" => RuleKind::Lose,
        "@star" => RuleKind::Star,
        _ => RuleKind::When(words.action()?),
    };
    if words.next().is_some() {
        let advice = match kind {
            RuleKind::When(SwitchAction::Say(_)) => "text with spaces needs quotes",
            RuleKind::When(_) => "a switch has one action; write another `@when` for the next",
            _ => "a line has one condition; write another line for the next",
        };
        return Err(words.unexpected(advice));
    }
    let keyed = tokens.iter().filter_map(|token| Some((token.key.clone()?, token.value.clone())));
    Ok(Rule { kind, condition, properties: keyed.collect() })
}

/// Whether `tokens` start a rule, in which quotes hold one name.
pub fn starts_rule(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|head| matches!(&*word_of(head), "@win" | "@lose" | "@star" | "@when"))
}

/// Whether the text of a `say` follows `tokens`.
pub fn is_text_next(tokens: &[Token]) -> bool {
    starts_rule(tokens) && matches!(tokens, [.., a, b] if *word_of(a) == *"do" && *word_of(b) == *SAY)
}

struct Words<'a> {
    line: &'a str,
    last: &'a Token,
    rest: std::slice::Iter<'a, Token>,
}

impl<'a> Words<'a> {
    fn next(&mut self) -> Option<&'a Token> {
        self.last = self.rest.find(|token| token.key.is_none())?;
        Some(self.last)
    }

    fn unexpected(&self, advice: &str) -> SyntaxError {
        let span = self.last.span.clone();
        SyntaxError::at(span.start, format!("unexpected {}: {advice}", excerpt(&self.line[span])))
    }

    /// `wanted` says what should have come.
    fn token(&mut self, wanted: &str) -> Result<&'a Token, SyntaxError> {
        let span = self.last.span.clone();
        let missing = format!("{} must be followed by {wanted}", excerpt(&self.line[span.clone()]));
        let token = self.next().ok_or_else(|| SyntaxError::at(span.start, missing))?;
        token.value.to_word().map(|_| token).ok_or_else(|| self.unexpected(&format!("write {wanted}")))
    }

    fn word(&mut self, wanted: &str) -> Result<Name, SyntaxError> {
        self.token(wanted).map(word_of)
    }

    fn not_one_of<'b>(&self, wanted: &str, known: impl IntoIterator<Item = &'b str>) -> SyntaxError {
        self.unexpected(&format!("write {wanted}{}", did_you_mean(&word_of(self.last), known)))
    }

    fn checked(&self, what: &str, quantity: Quantity) -> Result<f64, SyntaxError> {
        match quantity.check(what, &self.last.value) {
            Ok(value) => Ok(value.as_number().unwrap_or_default()),
            Err(problem) => {
                Err(SyntaxError::at(self.last.span.start, problem.message).with_code(problem.code))
            }
        }
    }

    fn number(&mut self, what: &str, quantity: Quantity) -> Result<f64, SyntaxError> {
        self.token("a number")?;
        self.checked(what, quantity)
    }

    fn condition(&mut self) -> Result<Condition, SyntaxError> {
        const WANTED: &str =
            "a condition, such as `all apple in basket`, `score 500`, `time 10` or `moves 2`";
        let first = self.word(WANTED)?;
        let is_negated = *first == *"not";
        let first = if is_negated { self.word(WANTED)? } else { first };
        let test = match &*first {
            "score" => Test::Score(self.number("the score", RULE_SCORE)?),
            "time" => Test::Time(self.number("the time", SECONDS)?),
            "moves" => Test::Moves(self.number("the count of moves", RULE_MOVES)? as u32),
            "all" => self.things(Count::All)?,
            "any" => self.things(Count::Any)?,
            "no" => self.things(Count::No)?,
            _ if number::parse(&first).is_some() => {
                self.things(Count::AtLeast(self.checked("the count", RULE_COUNT)? as u32))?
            }
            _ => return Err(self.not_one_of(WANTED, FIRST_WORDS)),
        };
        Ok(Condition { is_negated, test })
    }

    fn things(&mut self, count: Count) -> Result<Test, SyntaxError> {
        const WANTED: &str = "`gone`, `destroyed`, `out`, `touches`, `in` or `tapped`";
        let name = self.word("a name")?;
        let predicate = match &*self.word(WANTED)? {
            "gone" => Predicate::Gone,
            "destroyed" => Predicate::Destroyed,
            "out" => Predicate::Out,
            "touches" => Predicate::Touches(self.word("a name")?),
            "in" => Predicate::In(self.word("a name")?),
            "tapped" => Predicate::Tapped,
            _ => return Err(self.not_one_of(WANTED, Predicate::WORDS)),
        };
        Ok(Test::Things { count, name, predicate })
    }

    fn action(&mut self) -> Result<SwitchAction, SyntaxError> {
        const DO: &str = "`do` and an action, as in `do start gate`";
        const VERBS: &str = "`destroy`, `start`, `stop`, `reverse`, `spawn` or `say`";
        if *self.word(DO)? != *"do" {
            return Err(self.not_one_of(DO, []));
        }
        let verb = self.word(VERBS)?;
        match Verb::named(&verb) {
            Some(verb) => Ok(SwitchAction::Do(verb, self.word("a name")?)),
            None if *verb == *SAY => {
                let token = self.token("text in quotes")?;
                // Text keeps its spelling, as in `say 007`.
                let typed =
                    Some(&self.line[token.span.clone()]).filter(|typed| number::parse(typed).is_some());
                Ok(SwitchAction::Say(typed.map(Name::from).or(token.value.to_word()).unwrap_or_default()))
            }
            None => Err(self.not_one_of(VERBS, Verb::ALL.iter().map(|verb| verb.name()).chain([SAY]))),
        }
    }
}

impl Rule {
    /// As they are written, without its keys.
    pub fn words(&self) -> Vec<String> {
        let name = |name: &str| Value::text(name).to_string();
        let mut words = vec![self.kind.statement().to_owned()];
        words.extend(self.condition.is_negated.then(|| "not".into()));
        match &self.condition.test {
            Test::Things { count, name: subject, predicate } => {
                words.extend([count.word(), name(subject), predicate.word().into()]);
                words.extend(predicate.other().map(|other| name(other)));
            }
            Test::Score(score) => words.extend(["score".into(), number::format(*score)]),
            Test::Time(seconds) => words.extend(["time".into(), number::format(*seconds)]),
            Test::Moves(moves) => words.extend(["moves".into(), moves.to_string()]),
        }
        match self.action() {
            Some(SwitchAction::Do(verb, target)) => {
                words.extend(["do".into(), verb.name().into(), name(target)])
            }
            Some(SwitchAction::Say(text)) => words.extend(["do".into(), SAY.into(), name(text)]),
            None => {}
        }
        words
    }
}
