//! An SVG's style sheets and `style` attributes. The renderer's own reader stops at variables and nested functions.

use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, PseudoClass, Selector};

#[derive(Clone)]
pub struct Declaration {
    pub name: String,
    pub value: String,
    is_important: bool,
}

/// The rules of all `style` elements, each as its selectors and its declarations.
pub fn rules_of(document: &Document<'_>) -> Vec<(String, Vec<Declaration>)> {
    let is_css = |node: &Node<'_, '_>| {
        node.has_tag_name("style")
            && node
                .attribute("type")
                .is_none_or(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("text/css"))
    };
    let mut rules = Vec::new();
    for sheet in document.descendants().filter(is_css) {
        let text: String = sheet.children().filter(Node::is_text).filter_map(|node| node.text()).collect();
        for rule in split(&without_comments(&text), '}') {
            let Some((before, block)) = rule.split_once('{') else { continue };
            // What comes before a semicolon is a statement such as `@import`.
            let selectors = split(before, ';').pop().unwrap_or_default().trim();
            if !selectors.starts_with('@') {
                rules.push((selectors.replace(":root", "svg"), declarations_in(block)));
            }
        }
    }
    rules
}

/// Each selector with its declarations, the weakest first.
pub struct Cascade<'a>(Vec<(Selector<'a>, &'a [Declaration])>);

impl<'a> Cascade<'a> {
    pub fn new(rules: &'a [(String, Vec<Declaration>)]) -> Self {
        let mut selectors = Vec::new();
        for (list, declarations) in rules {
            let parsed = split(list, ',').into_iter().filter_map(|text| Selector::parse(text.trim()));
            selectors.extend(parsed.map(|selector| (selector, &**declarations)));
        }
        selectors.sort_by_key(|(selector, _)| selector.specificity());
        Self(selectors)
    }

    /// What the sheets and its `style` say of `element`, the weakest first.
    pub fn declarations_of(&self, element: Node<'_, '_>) -> Vec<Declaration> {
        let matching = self.0.iter().filter(|(selector, _)| selector.matches(&Element(element)));
        let mut declarations: Vec<_> =
            matching.flat_map(|(_, declarations)| *declarations).cloned().collect();
        declarations
            .extend(declarations_in(&without_comments(element.attribute("style").unwrap_or_default())));
        declarations.sort_by_key(|declaration| declaration.is_important);
        declarations
    }
}

fn declarations_in(block: &str) -> Vec<Declaration> {
    let declaration = |text: &str| {
        let (name, value) = text.split_once(':')?;
        let important = value.rsplit_once('!').filter(|(_, word)| word.trim() == "important");
        Some(Declaration {
            name: name.trim().into(),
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

/// At each `separator` outside brackets and quotes. A closing bracket counts as outside what it closes.
pub fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 0, 0_usize, None);
    for (index, sign) in text.char_indices() {
        match (quote, sign) {
            (Some(open), _) if open == sign => quote = None,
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
