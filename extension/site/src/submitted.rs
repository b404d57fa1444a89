//! Ties a send to what the user was seen to submit, because a page can forge a send.

use std::sync::LazyLock;

use claude_mem_core::pattern;
use regex::Regex;

/// How much of a send's wording the submitted text must account for.
const MIN_COVERAGE_PERCENT: usize = 80;
/// A request is in the opening or closing characters of a long text.
const QUERY_END_LENGTH: usize = 4000;

// The letters and digits that the editor adds in writing Markdown: list numbers, a fence's language, link targets
// and entities.
static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^[ \t>]*(?:[0-9]+[.)]|(?:```+|~~~+)\S*)|\]\(\S*\)|&#?[0-9A-Za-z]+;"));

pub fn matches(submitted: &str, sent: &str) -> bool {
    let submitted_count = letters(submitted).count();
    if submitted_count == 0 {
        return !submitted.trim().is_empty() && letters(sent).next().is_none();
    }
    let mut remaining = letters(sent);
    let all_were_sent = letters(submitted).all(|letter| remaining.any(|other| other == letter));
    let sent_count = letters(&MARKUP.replace_all(sent, "")).count();
    all_were_sent && submitted_count.saturating_mul(100) >= sent_count.saturating_mul(MIN_COVERAGE_PERCENT)
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| character.is_alphanumeric())
}

/// The text to recall by.
pub fn query(text: &str) -> String {
    let length = text.chars().count();
    if length <= 2 * QUERY_END_LENGTH {
        return text.to_owned();
    }
    text.chars().take(QUERY_END_LENGTH).chain(['\n']).chain(text.chars().skip(length - QUERY_END_LENGTH)).collect()
}
