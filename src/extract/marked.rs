//! Text that the user marks to be remembered, which is kept word for word.

use std::ops::Range;

use super::prose::{GAP, own_words};
use crate::text::{cues, in_parts, overwrite, sentences, slice, trim};

cues! {
    MARK = r"(?m)(?:^|[.!。！]\s*)(?:(?:please )?(?:remember(?: this)?|note to self|for future reference)\s*[:：]|(?:please )?remember that\b|"
        r"[\[【](?:记忆|记住|remember|memory)[\]】][:：]?|(?:请|帮我)?记(?:住|一下)[:：，, ])\s*";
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
