//! The rest of a message's prose, in pieces to search by. No passage shares a word with a statement, so that deleting or
//! replacing a memory leaves no copy of it.

use std::ops::Range;

use super::prose::{keep_edges_of_paste, without_machine_text};
use super::sense::is_a_fragment;
use crate::text::{cues, in_parts, overwrite, sentences, slice, trim, word_count};

/// Bounds the time that one message can take.
const MAX_PASSAGES: usize = 6;
const LEAST_WORDS: usize = 3;

cues! {
    LOOSE_END = r"(?:^|[\s,.!?])(?:by the way|btw|also|and|but|so|oh)$";
    OF_THE_USER = r"\b(?:my|our|mine|i|i'm|i've|i'd|we)\b|我[的们家在有]";
}

/// `own_words` is the message with all that is not the user's own overwritten.
pub fn tells_of_the_user(own_words: &str, message: &str, passage: &Range<usize>) -> bool {
    slice(own_words, passage) == slice(message, passage)
        && OF_THE_USER.is_match(slice(message, passage))
        && !is_a_fragment(slice(message, passage))
}

/// What joined it to the statement that was cut out.
fn without_loose_ends(prose: &str, part: Range<usize>) -> Range<usize> {
    let tidy = |part| trim(prose, part, |c| c.is_whitespace() || ".,;:!。，；：！".contains(c));
    let part = tidy(part);
    tidy(
        part.start
            ..LOOSE_END
                .find(slice(prose, &part))
                .map_or(part.end, |loose| part.start + loose.start() + loose.as_str().starts_with('?') as usize),
    )
}

pub fn passages<'a>(message: &str, taken: impl Iterator<Item = &'a Range<usize>>) -> Vec<Range<usize>> {
    let mut prose = without_machine_text(message);
    keep_edges_of_paste(&mut prose);
    taken.for_each(|range| overwrite(&mut prose, range, '\n'));
    let mut runs: Vec<Range<usize>> = Vec::new();
    for sentence in sentences(&prose) {
        match runs.last_mut() {
            Some(run) if !slice(&prose, &(run.end..sentence.start)).contains('\n') => run.end = sentence.end,
            _ => runs.push(sentence),
        }
    }
    let parts = runs.into_iter().flat_map(|run| in_parts(&prose, run)).map(|part| without_loose_ends(&prose, part));
    parts.filter(|part| word_count(slice(&prose, part)) >= LEAST_WORDS).take(MAX_PASSAGES).collect()
}
