//! Small facts about text that several stages need.

mod dates;
mod people;
mod questions;
mod terms;

use std::ops::Range;

pub use dates::named_date;
pub(crate) use people::{ABOUT_OUTSIDER, PERSON};
pub use questions::{asks, is_question};
pub use terms::{Term, character_share, content_characters, distinct_terms, terms, words};
use unicode_segmentation::UnicodeSegmentation;

/// Declares patterns that are compiled by [`cue`] when first used.
macro_rules! cues {
    ($($(#[$doc:meta])* $visibility:vis $name:ident = $($part:literal)+;)+) => {
        $($(#[$doc])* $visibility static $name: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| crate::text::cue(concat!($($part),+)));)+
    };
}
pub(crate) use cues;

/// Case-insensitive, with either apostrophe. `\b`, `\w` and `\d` are ASCII: they compile far faster, and a word then
/// ends where a Han character starts.
pub(crate) fn cue(source: &str) -> regex::Regex {
    let shorthands =
        [(r"\b", r"(?-u:\b)"), (r"\w", "[[:word:]]"), (r"\W", "[[:^word:]]"), (r"\d", "[0-9]"), ("'", "['’]")];
    crate::pattern(
        &shorthands.iter().fold(format!("(?i){source}"), |source, (short, long)| source.replace(short, long)),
    )
}

cues! {
    ENDS_IN_ABBREVIATION = r"\b(?:e\.g|i\.e|vs|mrs?|ms|dr|st|prof|approx|incl|[a-z]\.[a-z])\.\s*$";
}

/// Han, kana and Hangul, which are indexed by character pairs.
pub fn is_cjk(character: char) -> bool {
    is_han(character) || is_kana(character) || matches!(character, '\u{ac00}'..='\u{d7af}')
}

pub fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

pub fn is_kana(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{30ff}')
}

/// Roughly how many words, counting two CJK characters as one.
pub fn word_count(text: &str) -> usize {
    words(text).iter().map(|word| if word.starts_with(is_cjk) { 1 } else { 2 }).sum::<usize>() / 2
}

/// The text in a range that was found in it.
pub fn slice<'a>(text: &'a str, range: &Range<usize>) -> &'a str {
    text.get(range.clone()).unwrap_or_default()
}

/// The range without the characters at its ends that `unwanted` picks.
pub fn trim(text: &str, range: Range<usize>, unwanted: impl Fn(char) -> bool + Copy) -> Range<usize> {
    let rest = slice(text, &range).trim_start_matches(unwanted);
    let start = range.end - rest.len();
    start..start + rest.trim_end_matches(unwanted).len()
}

/// Overwrites a range with one ASCII character, so that every other byte keeps its offset.
pub fn overwrite(text: &mut String, range: &Range<usize>, filler: char) {
    let range = text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end);
    text.replace_range(range.clone(), &filler.to_string().repeat(range.len()));
}

/// Each line break ends a sentence too.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    // Unicode ends no sentence before a lower-case letter, and that is how people type.
    let shouted = text.to_ascii_uppercase();
    let mut found = Vec::new();
    let mut start = 0;
    for (offset, part) in shouted.split_sentence_bound_indices() {
        let end = offset + part.len();
        if end == text.len() || part.ends_with('\n') || !ENDS_IN_ABBREVIATION.is_match(part) {
            found.push(trim(text, start..end, char::is_whitespace));
            start = end;
        }
    }
    found.retain(|sentence| !sentence.is_empty());
    found
}

/// Cuts text that is too long for one memory, at the end of a sentence or a word where there is one.
pub fn in_parts(text: &str, mut range: Range<usize>) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    while let Some((limit, _)) = slice(text, &range).char_indices().nth(crate::memory::MAX_CHARS) {
        let head = slice(text, &(range.start..range.start + limit));
        let sentence_end = sentences(head).iter().rev().nth(1).map(|sentence| sentence.end);
        let length = sentence_end.or(head.rfind(' ')).unwrap_or(limit);
        parts.push(range.start..range.start + length);
        range = trim(text, range.start + length..range.end, char::is_whitespace);
    }
    parts.push(range);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_end_before_lower_case_but_not_inside_names_or_abbreviations() {
        let text = "we use node.js 20.1, e.g. for jobs. can you help?\n我住在成都。你呢";
        let found: Vec<_> = sentences(text).iter().map(|range| slice(text, range)).collect();
        assert_eq!(found, ["we use node.js 20.1, e.g. for jobs.", "can you help?", "我住在成都。", "你呢"]);
    }
}
