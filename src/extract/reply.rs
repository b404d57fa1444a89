//! What stands for a reply of Claude's. Claude writes far more than the user, so only its opening is embedded, and its
//! rarest words cover the rest.

use super::prose::without_machine_text;
use crate::heads::Heads;
use crate::text::{Term, distinct_terms, in_parts, sentences, slice, terms, word_count};

const MAX_KEYWORDS: usize = 32;
/// A shorter first sentence is a pleasantry or a heading.
const LEAST_WORDS: usize = 6;

/// From its first sentence that says something, and the terms to find it by.
pub fn gist_and_terms(reply: &str) -> Option<(String, Vec<Term>)> {
    let prose = without_machine_text(reply);
    let says_something = |text: &str| word_count(text) >= LEAST_WORDS && !text.ends_with(['!', '！', '?', '？']);
    let start = sentences(&prose).into_iter().find(|sentence| says_something(slice(&prose, sentence)))?.start;
    let words = slice(&prose, &(start..prose.len())).split_whitespace().take(200).collect::<Vec<_>>().join(" ");
    let opening = slice(&words, in_parts(&words, 0..words.len()).first()?).to_owned();

    let mut found = terms(&opening);
    let mut others = distinct_terms(&prose);
    others.retain(|term| !found.contains(term));
    let rarity = &Heads::trained().rarity;
    others.sort_by(|a, b| rarity.of(*b).total_cmp(&rarity.of(*a)));
    found.extend(others.into_iter().take(MAX_KEYWORDS));
    Some((opening, found))
}
