//! Text that the user marks to be remembered, which is kept word for word.

use std::ops::Range;

use super::own_words;
use super::prose::GAP;
use crate::memory::MAX_CHARS;
use crate::text::{cues, overwrite, sentences, slice, trim};

cues! {
    MARK = r"(?m)(?:^|[.!。！]\s*)(?:(?:please )?(?:remember(?: this)?|note to self|for future reference)\s*[:：]|(?:please )?remember that\b|"
        r"[\[【](?:记忆|记住|remember|memory)[\]】][:：]?|(?:请|帮我)?记(?:住|一下)[:：，,])\s*";
}

/// The marked ranges, and the message without them.
pub fn take(message: &str) -> (Vec<Range<usize>>, String) {
    let (mut marked, mut rest) = (Vec::new(), message.to_owned());
    if !MARK.is_match(message) {
        return (marked, rest);
    }
    // A mark inside a paste or a quotation is someone else's.
    let prose = own_words(message);
    for mark in MARK.find_iter(&prose) {
        let start = mark.start() + mark.as_str().trim_end_matches([GAP, '\n', ' ']).len();
        let after = trim(&rest, start..rest.len(), char::is_whitespace);
        let line = after.start..after.start + slice(&rest, &after).lines().next().map_or(0, str::len);
        let statements =
            sentences(slice(&rest, &line)).into_iter().map(|at| line.start + at.start..line.start + at.end);
        let statements: Vec<_> = statements.take_while(|at| !slice(&rest, at).ends_with(['?', '？'])).collect();
        if let Some(last) = statements.last() {
            marked.extend(in_parts(message, line.start..last.end));
            overwrite(&mut rest, &(mark.start()..last.end), '\n');
        }
    }
    (marked, rest)
}

/// Cuts text that is too long for one memory, at the end of a sentence or a word where there is one.
fn in_parts(message: &str, mut range: Range<usize>) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    while let Some((limit, _)) = slice(message, &range).char_indices().nth(MAX_CHARS) {
        let head = slice(message, &(range.start..range.start + limit));
        let sentence_end = sentences(head).iter().rev().nth(1).map(|sentence| sentence.end);
        let length = sentence_end.or(head.rfind(' ')).unwrap_or(limit);
        parts.push(range.start..range.start + length);
        range = trim(message, range.start + length..range.end, char::is_whitespace);
    }
    parts.push(range);
    parts
}
