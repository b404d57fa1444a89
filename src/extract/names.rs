//! The names in a statement, and the one that its message is about.

use crate::text::cues;

const MAX_ENTITIES: usize = 8;

cues! {
    /// A capitalised word past the start, or a word with capitals, digits or signs inside it.
    NAME = r"(?-i:(?:[^\s.!?]\s+|\p{Han})(?P<proper>[A-Z][A-Za-z0-9+#]+(?: [A-Z][A-Za-z0-9]+)*)|\b(?P<mixed>[A-Za-z]+[A-Z0-9][A-Za-z0-9]*))|`(?P<code>[^`\n]{2,40})`";
    SUBJECT = r"\b(?:app|project|repo|repository|service|product|library|startup|tool|game)(?: is)? (?:called|named) [`\x22]?(?P<called>[A-Za-z][\w-]{1,30})|"
        r"\b(?:the|our|my) `?(?P<slug>[a-z]+(?:[-_][a-z]+)+)`? (?:repo|repository|codebase)\b|"
        r"(?:项目|应用|产品|仓库)名?叫做? ?(?P<zh>[A-Za-z][A-Za-z0-9_-]{1,30})";
}

fn names<'a>(pattern: &'a regex::Regex, text: &'a str) -> impl Iterator<Item = String> + 'a {
    pattern.captures_iter(text).filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str().to_owned()))
}

pub fn entities(text: &str) -> Vec<String> {
    let mut found: Vec<String> = names(&NAME, text).take(MAX_ENTITIES).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// Only if the message names exactly one.
pub fn subject(prose: &str) -> Option<String> {
    let mut named = names(&SUBJECT, prose);
    let first = named.next()?;
    named.all(|other| other == first).then_some(first)
}
