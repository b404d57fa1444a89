//! Cuts prose at its punctuation. The reader finds the memories; this serves for what lies between them.

use std::ops::Range;

use crate::text::{asks, cues, in_parts, sentences, slice, trim, word_count};

/// A shorter remark says nothing by itself.
const LEAST_WORDS: usize = 3;

cues! {
    /// A piece ends where a group starts, and the next begins where it ends.
    BREAK = r"([,;:]\s+|[，；：]\s*|\s+[-–—]+\s+|—+)|\p{Han}([ ,;]+)\p{Han}";
    LEAD_IN = r"^(?:(?:hi|hello|hey|yo|side note|additionally|however|unrelated|thx|heads up|good (?:morning|evening)|thanks|thank you|ok|okay|oh|well|so|and|also|plus|btw|fyi|fwiw|by the way|anyway|"
        r"for context|for reference|just so you know|ps|yes|yeah|sure|great|cool|hmm+|lol)(?: there| claude)?\b[\s,.!:]*|"
        r"(?:你好|您好|嗨|哈喽|谢谢|对了|另外|顺便说一下|顺便一提|话说|好的|嗯+|哦+)[啊呀]?[\s，,。！!]*|right, |(?:[-*•]|\d+[.)、])\s+|#+ )+";
    TAIL = r"(?:\s+(?:btw|fyi|fwiw|by the way|lol|haha|if that (?:matters|helps)))+$";
}

/// The runs of each sentence that state something, without its greeting, question or request.
pub fn remarks(prose: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for sentence in sentences(prose) {
        let ends_in_question = slice(prose, &sentence).ends_with(['?', '？']);
        let mut pieces = pieces(prose, sentence);
        pieces.pop_if(|_| ends_in_question);
        let first_asking = pieces.iter().position(|piece| asks(slice(prose, piece)));
        let stated = &pieces[..first_asking.unwrap_or(pieces.len())];
        if let Some((first, last)) = stated.first().zip(stated.last()) {
            found.extend(in_parts(prose, first.start..last.end));
        }
    }
    found.retain(|remark| word_count(slice(prose, remark)) >= LEAST_WORDS);
    found
}

pub fn pieces(prose: &str, sentence: Range<usize>) -> Vec<Range<usize>> {
    let text = slice(prose, &sentence);
    let gaps = BREAK.captures_iter(text).filter_map(|found| Some(found.iter().skip(1).flatten().next()?.range()));
    let is_bracketed = |gap: &Range<usize>| {
        let before = slice(text, &(0..gap.start));
        before.rfind(['(', '（']) > before.rfind([')', '）'])
    };
    let mut start = 0;
    let up_to = |gap: Range<usize>| sentence.start + std::mem::replace(&mut start, gap.end)..sentence.start + gap.start;
    let found = gaps.filter(|gap| !is_bracketed(gap)).chain(std::iter::once(text.len()..text.len())).map(up_to);
    found.map(|piece| tidy(prose, piece)).filter(|piece| !piece.is_empty()).collect()
}

/// Without a greeting or a sign at either end.
pub fn tidy(prose: &str, piece: Range<usize>) -> Range<usize> {
    let start = piece.start + LEAD_IN.find(slice(prose, &piece)).map_or(0, |lead_in| lead_in.end());
    let piece = trim(prose, start..piece.end, |c| c.is_whitespace() || "!?,;:。！？，；：…~".contains(c));
    // A full stop is cut from the end alone: ".NET" opens with one.
    let text = slice(prose, &piece).trim_end_matches('.');
    piece.start..piece.start + TAIL.find(text).map_or(text.len(), |tail| tail.start())
}
