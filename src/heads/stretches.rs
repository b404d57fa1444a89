//! From each token's chance of each tag to the likeliest stretches.

use std::ops::Range;

use super::{Tag, likeliest};
use crate::text::{is_cjk, slice};

/// Neighbouring tokens echo each other on whether they are in a stretch, so each counts for only this much. Where one may
/// open or close counts in full.
const ECHO: f32 = 0.4;

type ByTag<T> = [T; Tag::ALL.len()];

#[derive(Clone, Copy)]
pub struct Bias {
    /// Multiplies the odds of each token being in a stretch.
    pub eagerness: f32,
    /// What is taken off the log odds for opening or closing where the text has no break. A cut there can change the meaning.
    pub mid_phrase: f32,
}

impl Bias {
    pub const NONE: Self = Self { eagerness: 1.0, mid_phrase: 0.0 };
}

/// Stretches of whole words.
pub fn likeliest_stretches(
    text: &str,
    tokens: &[(Range<usize>, ByTag<f32>)],
    Bias { eagerness, mid_phrase }: Bias,
) -> Vec<Range<usize>> {
    let scores = tokens.iter().map(|(range, chances)| {
        let outside = chances[Tag::Outside as usize].clamp(1e-6, 1.0 - 1e-6);
        let (may_open, may_close) = (!is_inside_a_word(text, range.start), !is_inside_a_word(text, range.end));
        std::array::from_fn(|tag| match Tag::ALL[tag] {
            Tag::Outside => ECHO * (outside / eagerness).ln(),
            Tag::Opens | Tag::Alone if !may_open => f32::NEG_INFINITY,
            Tag::Closes | Tag::Alone if !may_close => f32::NEG_INFINITY,
            inside => {
                let opens_badly = matches!(inside, Tag::Opens | Tag::Alone) && !is_at_a_break(text, range.start);
                let closes_badly = matches!(inside, Tag::Closes | Tag::Alone) && !is_at_a_break(text, range.end);
                let cost = mid_phrase * (f32::from(opens_badly) + f32::from(closes_badly));
                (chances[tag].max(1e-9) / (1.0 - outside)).ln() + ECHO * (1.0 - outside).ln() - cost
            }
        })
    });
    let (mut found, mut start) = (Vec::new(), 0);
    for ((range, _), tag) in tokens.iter().zip(likeliest_tags(scores)) {
        if matches!(tag, Tag::Opens | Tag::Alone) {
            start = range.start;
        }
        if matches!(tag, Tag::Closes | Tag::Alone) {
            found.push(start..range.end);
        }
    }
    found
}

/// At punctuation, at the end of a line, or at a space between Chinese characters.
fn is_at_a_break(text: &str, at: usize) -> bool {
    let (before, after) = (slice(text, &(0..at)), slice(text, &(at..text.len())));
    let sides = [before.trim_end_matches(' ').chars().next_back(), after.trim_start_matches(' ').chars().next()];
    let is_spaced = before.ends_with(' ') || after.starts_with(' ');
    sides.iter().any(|side| side.is_none_or(|side| ",.;:!?()-–—，。；：！？、（）\n".contains(side)))
        || (is_spaced && sides.iter().flatten().any(|side| is_cjk(*side)))
}

/// A sign between two letters, as in "can't" or "billing-api", is inside the word.
fn is_inside_a_word(text: &str, at: usize) -> bool {
    let reaches_a_letter = |characters: &mut dyn Iterator<Item = char>| {
        let first = characters.take(2).find(|character| !"'’-_./".contains(*character));
        first.is_some_and(|character| character.is_alphanumeric() && !is_cjk(character))
    };
    reaches_a_letter(&mut slice(text, &(0..at)).chars().rev())
        && reaches_a_letter(&mut slice(text, &(at..text.len())).chars())
}

/// Viterbi's search, in which every stretch that opens must close.
fn likeliest_tags(scores: impl Iterator<Item = ByTag<f32>>) -> Vec<Tag> {
    let best_before = |next: Tag, totals: &ByTag<f32>| {
        let needs_open = matches!(next, Tag::Continues | Tag::Closes);
        let fits = |tag: &&Tag| matches!(tag, Tag::Opens | Tag::Continues) == needs_open;
        let allowed: Vec<Tag> = Tag::ALL.iter().filter(fits).copied().collect();
        allowed[likeliest(&allowed.iter().map(|tag| totals[*tag as usize]).collect::<Vec<_>>())]
    };
    let mut totals: ByTag<f32> = std::array::from_fn(|tag| if tag == 0 { 0.0 } else { f32::NEG_INFINITY });
    let mut history = Vec::new();
    for score in scores {
        totals = std::array::from_fn(|tag| totals[best_before(Tag::ALL[tag], &totals) as usize] + score[tag]);
        history.push(totals);
    }
    let back = |next: &mut Tag, totals| {
        *next = best_before(*next, totals);
        Some(*next)
    };
    let mut tags: Vec<Tag> = history.iter().rev().scan(Tag::Outside, back).collect();
    tags.reverse();
    tags
}
