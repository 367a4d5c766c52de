//! Arithmetic in number fields.

use crate::runtime::syntax::{Scanner, is_space, number};

const MAX_NESTING: u32 = 32;

/// Reads `1,5`, `20*3` or `(640-22)/2`.
pub fn evaluate(text: &str) -> Option<f64> {
    let mut scanner = Scanner::new(text);
    let sum = || sum(&mut scanner, 0).filter(|_| scanner.rest().trim().is_empty());
    number::parse(text.trim()).or_else(sum).filter(|result| result.is_finite())
}

fn eat_any(scanner: &mut Scanner<'_>, signs: &str) -> bool {
    scanner.take_while(is_space);
    signs.chars().any(|sign| scanner.eat(sign))
}

fn sum(scanner: &mut Scanner<'_>, depth: u32) -> Option<f64> {
    let mut total = product(scanner, depth)?;
    loop {
        if eat_any(scanner, "+") {
            total += product(scanner, depth)?;
        } else if eat_any(scanner, "-−") {
            total -= product(scanner, depth)?;
        } else {
            return Some(total);
        }
    }
}

fn product(scanner: &mut Scanner<'_>, depth: u32) -> Option<f64> {
    let mut total = factor(scanner, depth)?;
    loop {
        if eat_any(scanner, "*×") {
            total *= factor(scanner, depth)?;
        } else if eat_any(scanner, "/") {
            total /= factor(scanner, depth)?;
        } else {
            return Some(total);
        }
    }
}

fn factor(scanner: &mut Scanner<'_>, depth: u32) -> Option<f64> {
    if depth > MAX_NESTING {
        None
    } else if eat_any(scanner, "-−") {
        factor(scanner, depth + 1).map(|value| -value)
    } else if eat_any(scanner, "(") {
        sum(scanner, depth + 1).filter(|_| eat_any(scanner, ")"))
    } else {
        number::parse(scanner.take_while(|c| c.is_ascii_digit() || c == '.' || c == ','))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimal_commas_and_sums_are_numbers() {
        for (text, value) in
            [("1,5", 1.5), ("20*3", 60.0), ("640-22", 618.0), (" -(1 + 2) * 4/8 ", -1.5), ("45°", 45.0)]
        {
            assert_eq!(evaluate(text), Some(value), "{text}");
        }
        for text in ["", "20*", "1/0", "abc", "(1", &"(".repeat(100_000)] {
            assert_eq!(evaluate(text), None);
        }
    }
}
