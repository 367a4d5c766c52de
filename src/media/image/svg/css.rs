//! An SVG's style sheets and `style` attributes. The renderer's own reader stops at variables and nested functions.

use std::collections::{BTreeSet, HashMap};

use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, PseudoClass, Selector};

use crate::runtime::syntax::excerpt;

/// Of rules within `@media` and the like.
const MAX_NESTING: usize = 8;

#[derive(Clone)]
pub struct Declaration {
    pub name: String,
    pub value: String,
    is_important: bool,
}

struct Rule {
    selectors: String,
    declarations: Vec<Declaration>,
    /// The rank of its `@layer`. A rule outside any is the strongest.
    layer: usize,
}

/// The rules of all `style` elements.
#[derive(Default)]
pub struct StyleSheet {
    rules: Vec<Rule>,
    /// Each layer's rank, which is the order that they are first named in.
    layers: HashMap<String, usize>,
    /// What each rule starts with that cannot be worked out.
    unread: Vec<String>,
}

impl StyleSheet {
    pub fn of(document: &Document<'_>) -> Self {
        let is_css = |node: &Node<'_, '_>| {
            node.has_tag_name("style")
                && node
                    .attribute("type")
                    .is_none_or(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("text/css"))
        };
        let mut sheet = Self::default();
        for style in document.descendants().filter(is_css) {
            let text: String =
                style.children().filter(Node::is_text).filter_map(|node| node.text()).collect();
            if sheet.applies(&format!("@media {}", style.attribute("media").unwrap_or("all"))) {
                sheet.read(&without_comments(&text), usize::MAX, 0);
            }
        }
        sheet
    }

    fn read(&mut self, text: &str, layer: usize, depth: usize) {
        for rule in split(text, '}') {
            let Some((before, block)) = rule.split_once('{') else { continue };
            // What comes before a semicolon is a statement such as `@import`, or `@layer` with a list of names.
            let (statements, mut own_layer) = (split(before, ';'), layer);
            for names in statements.iter().filter_map(|statement| statement.trim().strip_prefix("@layer")) {
                for name in names.split(',') {
                    let count = self.layers.len();
                    own_layer = *self.layers.entry(name.trim().into()).or_insert(count);
                }
            }
            let prelude = statements.last().map_or("", |last| last.trim());
            if !prelude.starts_with('@') {
                if split(block, '}').len() > 1 {
                    self.unread.push(format!("{prelude} {{{block}}}"));
                }
                let selectors = prelude.replace(":root", "svg");
                self.rules.push(Rule { selectors, declarations: declarations_in(block), layer });
            } else if depth == MAX_NESTING {
                self.unread.push(prelude.into());
            } else if prelude.starts_with("@layer") {
                self.read(block, own_layer, depth + 1);
            } else if self.applies(prelude) {
                self.read(block, layer, depth + 1);
            }
        }
    }

    /// Whether the rules within an at-rule hold on a light screen. One that may or may not is noted as unread.
    fn applies(&mut self, prelude: &str) -> bool {
        let plain = prelude.to_lowercase().replace("only ", "").replace(char::is_whitespace, "");
        if let Some(queries) = plain.strip_prefix("@media") {
            let holds = |term| ["", "all", "screen", "(prefers-color-scheme:light)"].contains(&term);
            let fails = |term| ["print", "(prefers-color-scheme:dark)"].contains(&term);
            if queries.split(',').any(|query| query.split("and").all(holds)) {
                return true;
            }
            if queries.split(',').all(|query| query.split("and").any(fails)) {
                return false;
            }
        } else if plain.starts_with("@supports") && !plain.contains("not(") {
            return true;
        } else if ["@font-", "@page"].iter().any(|name| plain.starts_with(name))
            || plain.contains("keyframes")
        {
            return false;
        }
        self.unread.push(prelude.into());
        false
    }
}

/// Each selector with its rule, the weakest first.
pub struct Cascade<'a>(Vec<(Selector<'a>, &'a Rule)>);

impl<'a> Cascade<'a> {
    /// Adds each rule that cannot be worked out to `omissions`.
    pub fn new(sheet: &'a StyleSheet, omissions: &mut BTreeSet<String>) -> Self {
        let omission = |rule: &str| format!("the style rule {}; give a plain one", excerpt(rule));
        omissions.extend(sheet.unread.iter().map(|rule| omission(rule)));
        let mut selectors = Vec::new();
        for rule in &sheet.rules {
            for text in split(&rule.selectors, ',').into_iter().map(str::trim) {
                if let Some(selector) = Selector::parse(text) {
                    selectors.push((selector, rule));
                } else {
                    omissions.insert(omission(text));
                }
            }
        }
        selectors.sort_by_key(|(selector, rule)| (rule.layer, selector.specificity()));
        Self(selectors)
    }

    /// What the sheets and its `style` say of `element`, the weakest first.
    pub fn declarations_of(&self, element: Node<'_, '_>) -> Vec<Declaration> {
        let matching = self.0.iter().filter(|(selector, _)| selector.matches(&Element(element)));
        let mut declarations: Vec<_> = matching.flat_map(|(_, rule)| &rule.declarations).cloned().collect();
        declarations
            .extend(declarations_in(&without_comments(element.attribute("style").unwrap_or_default())));
        declarations.sort_by_key(|declaration| declaration.is_important);
        declarations
    }
}

fn declarations_in(block: &str) -> Vec<Declaration> {
    let declaration = |text: &str| {
        let (name, value) = text.split_once(':')?;
        let important =
            value.rsplit_once('!').filter(|(_, word)| word.trim().eq_ignore_ascii_case("important"));
        let name = name.trim();
        Some(Declaration {
            name: if name.starts_with("--") { name.into() } else { name.to_ascii_lowercase() },
            value: important.map_or(value, |(value, _)| value).trim().into(),
            is_important: important.is_some(),
        })
    };
    split(block, ';').into_iter().filter_map(declaration).collect()
}

fn without_comments(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, comment)) = rest.split_once("/*") {
        plain += before;
        rest = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    plain + rest
}

/// At each `separator` outside brackets, quotes and escapes. A closing bracket counts as outside what it closes.
pub fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 0, 0_usize, None);
    let mut signs = text.char_indices();
    while let Some((index, sign)) = signs.next() {
        match (quote, sign) {
            (_, '\\') => {
                signs.next();
            }
            (Some(open), _) if open == sign || sign == '\n' => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(sign),
            (None, '(' | '{') => depth += 1,
            (None, ')' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        if sign == separator && depth == 0 && quote.is_none() {
            parts.push(&text[start..index]);
            start = index + sign.len_utf8();
        }
    }
    parts.push(&text[start..]);
    parts
}

/// What comes before the first call of `function`, such as `var(`, its arguments, and what comes after it.
pub fn first_call<'a>(value: &'a str, function: &str) -> Option<[&'a str; 3]> {
    let (before, rest) = value.split_once(function)?;
    let mut depth = 1;
    let end = rest.find(|sign| {
        depth += i32::from(sign == '(') - i32::from(sign == ')');
        depth == 0
    })?;
    Some([before, &rest[..end], &rest[end + 1..]])
}

struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
