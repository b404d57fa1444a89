//! Words that make no sense alone, or that state nothing, whatever the reader makes of them.

use std::ops::Range;

use super::clauses::pieces;
use super::prose::GAP;
use super::standing::is_standing;
use crate::redact::MARK;
use crate::text::{asks, cues, is_question, overwrite, sentences, slice, word_count};

cues! {
    /// What follows it is a clause of its own.
    pub ENDS_IN_JOINT = r"(?:\b(?:and|but|so|as|btw|fyi|also|plus|since|because|cos|cause|given(?: that)?|considering|honestly|y|und|et)|另外|然后|顺便|因为|对了) *$|[(（]$|\p{Han} $";
    /// It is the tail of a sentence, and means little without the head.
    pub HEADLESS = r"^(?:is|are|uses|runs|has|with|as per|including|such as|especially|using|focusing|ensuring|to|who|who's|where|but)\b|^[是的]|^(?:包括|尤其|比如)";
    PRONOUN = r"^(?:but )?(?:here's|here is|here are|like|considering|specifically|speaking of|regarding|it|it's|its|that|that's|this (?:is|was|one)|those|they|they're|he|he's|she|she's|his|her|their|because|which)\b|"
        r"^(?:它|他|她|这是|那是|这样|因为|所以)";
    /// Its object is something that was named earlier.
    PRONOUN_OBJECT = r"^(?:\S+ ){1,4}(?:it|that|this|them|those|that one|this one)(?: (?:now|too|already|a lot|then))?$|^.{1,6}(?:它|这个|那个)了?$";
    EARLY_PRONOUN = r"^(?:i|we)\S* (?P<before>(?:(?-i:[a-z']+) ){1,5}?)(?:it|them)(?P<verb> (?:is|was|[a-z]+s)\b)?(?: |$)";
    /// With one of these before it, the pronoun has something to stand for, or stands for nothing.
    ANTECEDENT = r"\b(?:an?|the|my|our|and|but|because|so|as|when|if|find|think|like|love|hate|prefer|make|made)\b";
    JOKE = r"\b(?:just kidding|just joking|jk)\b|开玩笑的|骗你的|逗你的";
}

/// Overwrites jokes, sentences with a hole in them, and the words around a secret.
pub fn drop_unsafe_sentences(prose: &mut String) {
    let found = sentences(prose);
    for (position, sentence) in found.iter().enumerate().rev() {
        let text = slice(prose, sentence);
        let is_joke = JOKE.is_match(text);
        let mut secret = if text.contains(MARK) { pieces(prose, sentence.clone()) } else { Vec::new() };
        secret.retain(|piece| slice(prose, piece).contains(MARK));
        if is_joke || text.contains(GAP) {
            let takes_back_the_last = is_joke && word_count(text) <= 4;
            overwrite(prose, &(found[position.saturating_sub(takes_back_the_last.into())].start..sentence.end), '\n');
        }
        secret.iter().for_each(|piece| overwrite(prose, piece, '\n'));
    }
}

/// Whether it makes no sense to someone who has not read what came before.
pub fn dangles(text: &str) -> bool {
    let is_bare = EARLY_PRONOUN
        .captures(text)
        .is_some_and(|found| found.name("verb").is_none() && !ANTECEDENT.is_match(&found["before"]));
    is_bare || PRONOUN.is_match(text) || PRONOUN_OBJECT.is_match(text)
}

/// The same, for what is left of a sentence once its memories are cut out.
pub fn is_a_fragment(text: &str) -> bool {
    HEADLESS.is_match(text) || dangles(text)
}

/// Whether it asks something, or is an inseparable part of a question: "what goes with the rug I bought".
pub fn is_part_of_a_question(prose: &str, stretch: &Range<usize>) -> bool {
    let text = slice(prose, stretch);
    let line = slice(prose, &(0..stretch.start)).rfind('\n').map_or(0, |at| at + 1);
    let sentence = line
        + sentences(slice(prose, &(line..stretch.end)))
            .iter()
            .rfind(|at| line + at.start <= stretch.start)
            .map_or(0, |at| at.start);
    let is_in_it = |piece: Range<usize>| {
        if piece.start < stretch.start {
            let is_set_off = ENDS_IN_JOINT.is_match(slice(prose, &(piece.start..stretch.start)));
            piece.end > stretch.start && asks(slice(prose, &piece)) && !is_set_off
        } else {
            let words = slice(prose, &(piece.start..piece.end.min(stretch.end)));
            is_question(words) && (piece.start == stretch.start || !HEADLESS.is_match(words))
        }
    };
    !is_standing(text) && (text.contains(['?', '？']) || pieces(prose, sentence..stretch.end).into_iter().any(is_in_it))
}
