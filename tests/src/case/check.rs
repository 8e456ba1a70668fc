//! `CHECK` lines: patterns that the lines of a listing must or must not match.

use regex_lite::Regex;

use crate::Result;

#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// A line after that of the last such check.
    InOrder,
    /// Exactly this many lines, anywhere.
    Count(usize),
}

pub(super) struct Check {
    rule: Rule,
    pattern: String,
    regex: Regex,
}

impl Check {
    /// A pattern is literal text, in which a space is any run of spaces and `{{…}}` is a regular expression.
    pub(super) fn new(rule: Rule, pattern: &str) -> Result<Self> {
        if pattern.is_empty() {
            return Err("the pattern is empty".to_owned());
        }
        let (mut regex, mut rest) = (String::new(), pattern);
        let literal = |text: &str| regex_lite::escape(text).replace(' ', r"\s+");
        while let Some((before, after)) = rest.split_once("{{") {
            let (inner, after) = after.split_once("}}").ok_or("`{{` is not closed")?;
            regex += &format!("{}(?:{inner})", literal(before));
            rest = after;
        }
        let regex = Regex::new(&(regex + &literal(rest))).map_err(|error| error.to_string())?;
        Ok(Self { rule, pattern: pattern.to_owned(), regex })
    }
}

pub(super) fn check_all(checks: &[Check], listing: &str) -> Result {
    let mut unseen = listing.lines();
    for Check { rule, pattern, regex } in checks {
        let failure = match *rule {
            Rule::InOrder => (!unseen.any(|line| regex.is_match(line))).then(|| "no later line matches".to_owned()),
            Rule::Count(expected) => {
                let count = listing.lines().filter(|line| regex.is_match(line)).count();
                (count != expected).then(|| format!("{count} lines, not {expected}, match"))
            }
        };
        if let Some(failure) = failure {
            return Err(format!("{failure} `{pattern}` in:\n{listing}"));
        }
    }
    Ok(())
}
