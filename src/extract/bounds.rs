//! Moves the ends of the stretches that the reader chose, so that each means what it meant in its message.

use std::ops::Range;

use super::clauses::{pieces, tidy};
use super::sense::{ENDS_IN_JOINT, HEADLESS, dangles};
use crate::memory::MAX_CHARS;
use crate::text::{asks, cues, sentences, slice, terms, word_count};

/// Up to this many words between a stretch and the next punctuation are taken to belong to it, and five times as many
/// before it.
const STRAY_WORDS: usize = 4;

cues! {
    OPENS_WITH_JOINT = r"^(?:and|but|so|or|btw|also|plus|lol|pls|please|any|thanks|y|und|et)\b|^(?:还[得要有]|另外|然后|顺便|和|[想求])";
    OWN_SUBJECT = r"^(?:i|im|ive|we|my|our|the|his|her|their|(?-i:[A-Z]\w*))\b|^[^\x00-\x7f]";
    TWO_CLAUSES = r"^(?:i|i'm|im|my)\b(?: [^ ,.]+){2,8}?(?P<and>,? and |\. )(?:i|i'm|im|my) \S+ \S+";
    LEANS_BACK = r"\b(?:it|its|it's|them|they|that|this|there|he|she|him|her|one|so|until|still|now|next|only|never|rather|instead)\b";
    SEQUEL = r"^(?:next (?:is|up|step)|still stuck)\b|^(?:接下来|下一步)";
    /// What comes just before a stretch and turns it round, or makes it a mere possibility.
    TURNS = r"(?:\b(?:not|never|no longer|if|unless|whether|doubt)|n't|\bdont)(?: (?:true|like|think|sure|that|saying|as if))* $|(?:不是|并非|不再|[不没别]|如果|要是)(?:说)?$";
    /// What comes just after it and takes it back, says more about its last words, or tells what is left of the work.
    TRAILS = r"^[,，]? ?(?:(?:well |but )?not (?:really|any ?more)|no longer|no more|any ?more|才怪|是假的|(?:which (?:is|was|has|have|i|i've|i'm|we)|who's|who (?:is|was|has)) [^,.?!\n]{1,120}\b)|"
        r"^, (?:is|uses|runs) [^,.?!\n]{1,80}\b|^(?:,| and|, and) (?:(?:next is|stuck on|got as far as|stopped at|still need) [^,.?!\n]{1,60}\b|[^,.?!\n]{1,40} (?:is|are) (?:still \w+|next|left)\b)|"
        r"^[,， ] ?(?:(?:还剩|卡在)[^,，。？?\n]{1,24}|[^,，。？?\n ]{1,12}还没[^,，。？?\n ]{1,4})";
}

/// Each stretch tidied and rounded out, and joined to the one before if it leans on that.
pub fn made_whole(prose: &str, stretches: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let by_sentence: Vec<_> = sentences(prose).into_iter().map(|sentence| pieces(prose, sentence)).collect();
    let opens_sentence =
        |at: usize| by_sentence.iter().any(|pieces| pieces.first().is_some_and(|first| first.start == at));
    let all_pieces = by_sentence.concat();
    let mut found: Vec<Range<usize>> = Vec::new();
    for (position, stretch) in stretches.iter().enumerate() {
        let (free, next) = (found.last().map_or(0, |previous| previous.end), stretches.get(position + 1));
        let stretch = tidy(prose, stretch.start.max(free)..stretch.end.max(free));
        if stretch.is_empty() {
            continue;
        }
        let piece_at = |at: usize| all_pieces.iter().find(|piece| piece.contains(&at)).cloned().unwrap_or(at..at);
        let piece_start = piece_at(stretch.start).start;
        // "…and send in the form" can stand as the next in a list, but not by itself.
        let needs_its_subject = piece_start >= free && !OWN_SUBJECT.is_match(slice(prose, &stretch));
        let start = rounded_start(prose, piece_start.max(free)..stretch.start, needs_its_subject);
        let piece_end = piece_at(stretch.end).end.min(next.map_or(usize::MAX, |next| next.start)).max(stretch.end);
        let end = Some(rounded_end(prose, stretch.end..piece_end))
            .filter(|end| fits(prose, &(start..*end)))
            .unwrap_or(stretch.end);
        let (text, gap) = (slice(prose, &(start..end)), slice(prose, &(free..start)));
        let is_headless = HEADLESS.is_match(text) && !opens_sentence(start);
        let leans =
            is_headless || dangles(text) || SEQUEL.is_match(text) || (gap.trim().is_empty() && !gap.contains(' '));
        match found.last_mut() {
            Some(previous)
                if leans && word_count(gap) <= 1 && !gap.contains('\n') && fits(prose, &(previous.start..end)) =>
            {
                previous.end = end
            }
            _ if is_headless => {
                let head = all_pieces.iter().rfind(|piece| piece.start < start && piece.start >= free);
                found.extend(head.map(|piece| piece.start..end));
            }
            _ => found.push(start..end),
        }
    }
    found
}

/// "I live in Bergen and I'm allergic to shellfish" is two things to recall, replace or delete.
pub fn independent_parts(prose: &str, stretch: Range<usize>) -> Vec<Range<usize>> {
    let text = slice(prose, &stretch);
    let parts = TWO_CLAUSES
        .captures(text)
        .and_then(|found| found.name("and"))
        .map(|and| [stretch.start..stretch.start + and.start(), stretch.start + and.end()..stretch.end]);
    let are_apart = |[first, second]: &[Range<usize>; 2]| {
        let (first, second) = (slice(prose, first), slice(prose, second));
        !LEANS_BACK.is_match(second) && terms(first).iter().all(|term| !terms(second).contains(term))
    };
    parts.filter(are_apart).map_or(vec![stretch], Vec::from)
}

pub fn fits(prose: &str, range: &Range<usize>) -> bool {
    slice(prose, range).chars().count() <= MAX_CHARS
}

/// `before` is the part of a piece that the reader left off a stretch's start.
fn rounded_start(prose: &str, before: Range<usize>, needs_its_subject: bool) -> usize {
    let words = slice(prose, &before);
    let is_set_off = ENDS_IN_JOINT.is_match(words) && !(needs_its_subject && words.ends_with("and "));
    if word_count(words) <= 5 * STRAY_WORDS && !is_set_off && !asks(words) {
        before.start
    } else {
        TURNS.find(words).map_or(before.end, |turn| before.start + turn.start())
    }
}

/// `after` is the part that it left off the end.
fn rounded_end(prose: &str, after: Range<usize>) -> usize {
    let words = slice(prose, &after).trim();
    let is_stray = word_count(words) <= STRAY_WORDS && !OPENS_WITH_JOINT.is_match(words) && !asks(words);
    let end = if is_stray { after.start + slice(prose, &after).trim_end().len() } else { after.start };
    end + TRAILS.find(slice(prose, &(end..prose.len()))).map_or(0, |rest| rest.end())
}
