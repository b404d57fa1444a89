//! A suggestion of Claude's becomes a memory only once the user accepts it, in words or by building on it.

mod options;

use std::ops::Range;

use super::clauses::{is_question, opening_piece};
use super::judge::{Judged, judge_clauses};
use super::prose::without_machine_text;
use crate::Result;
use crate::heads::{Heads, Reaction};
use crate::memory::{Kind, MAX_CHARS};
use crate::model::Embedder;
use crate::text::{cues, distinct_terms, overwrite, sentences, slice, trim, word_count};

const ACCEPTS: f32 = 0.5;
const BUILDS_ON: f32 = 0.7;
/// Naming one of the options in so few words says much by itself.
const PICKS_ONE: f32 = 0.25;
const SHORT_PICK: usize = 9;
const NEWS: f32 = 0.9;
const SUGGESTS: f32 = 0.5;
/// A reply with more prose than this, or with lists and headings, seldom makes just one suggestion, and would be slow to read.
const MAX_SENTENCES: usize = 12;
/// An acceptance comes first in a message, and is short.
const OPENING_WORDS: usize = 20;

cues! {
    HOLDS_BACK = r"\b(?:maybe|dunno|not sure|not (?:now|yet|that)|no\b[,.]|nah|think about|might|too (?:much|expensive)|later)\b|再说|再想|考虑|不确定|先不|算了|不行|不要|可能";
    CHOOSES = r"(?:\bgo(?:ing)? with|[用选就])\s?(?:option |方案)?[1-4a-d](?:吧|$|[\s.,!，。]*$)|\b(?:it is|gets my vote|wins)[.!]*(?:$|,)";
    REFERS = r"\b(?:it|that|this|one|those|them|then|your|das|eso|ça)\b|[那这就按它]|你说|それ";
    LEAD_IN = r"^(?:(?:i'd|i would|i) (?:recommend|suggest)(?: that)?|my (?:recommendation|suggestion) is(?: to)?|you (?:should|could)|consider|i'd|i would)\s+|^我?(?:建议|推荐)你?[：:]?";
}

/// Where the user accepts, and where the reply suggests. The acceptance is taken out of the prose.
pub fn accepted(prose: &mut String, reply: &str, model: &dyn Embedder) -> Result<Option<(Range<usize>, Range<usize>)>> {
    let Some(opening) = opening(prose).filter(|_| !reply.trim().is_empty()) else { return Ok(None) };
    let words = slice(prose, &opening);
    let reaction = Heads::trained().reaction(&model.embed(words)?);
    let in_words = reaction.of(Reaction::Accepts) >= ACCEPTS || CHOOSES.is_match(words);
    let in_any_way = 1.0 - reaction.of(Reaction::Other);
    if HOLDS_BACK.is_match(words) || !(in_words || in_any_way >= PICKS_ONE) {
        return Ok(None);
    }
    let options = options::list(reply);
    let suggested =
        match options::chosen(&options, words, reply).filter(|_| in_words || word_count(words) <= SHORT_PICK) {
            Some(option) => Some(option),
            None if !in_words && (in_any_way < BUILDS_ON || !options.is_empty()) => None,
            None if goes_elsewhere(words, reply, model)? => None,
            None => only_suggestion(reply, &options, model)?,
        };
    let fits = |range: &Range<usize>| {
        let text = slice(reply, range);
        !text.is_empty() && text.chars().count() <= MAX_CHARS && !text.contains(['\\', '\n'])
    };
    Ok(suggested.filter(fits).map(|suggested| {
        let said = opening_piece(prose, opening);
        overwrite(prose, &said, '\n');
        (said, suggested)
    }))
}

/// "Right, our pager is Opsgenie" opens like an acceptance, and goes on to something else.
fn goes_elsewhere(opening: &str, reply: &str, model: &dyn Embedder) -> Result<bool> {
    let in_reply = distinct_terms(reply);
    let is_unrelated = word_count(opening) > 4 && distinct_terms(opening).iter().all(|term| !in_reply.contains(term));
    let is_news =
        |clause: &Judged| clause.judgement.keep > NEWS && matches!(clause.judgement.kind, Kind::Fact | Kind::Method);
    Ok(!REFERS.is_match(opening) && (is_unrelated || judge_clauses(opening, model)?.iter().any(is_news)))
}

/// The first sentence, with the second if both are short. A question accepts nothing.
fn opening(prose: &str) -> Option<Range<usize>> {
    let found = sentences(prose);
    let first = found.first()?;
    let asks_at_once = is_question(slice(prose, first)) && opening_piece(prose, first.clone()).end + 3 >= first.end;
    let both = found.get(1).map(|second| first.start..second.end);
    let both =
        both.filter(|both| word_count(slice(prose, both)) <= OPENING_WORDS && !slice(prose, both).contains('\n'));
    (!asks_at_once && word_count(slice(prose, first)) <= 2 * OPENING_WORDS).then(|| both.unwrap_or(first.clone()))
}

/// Outside the options, where a reply may say which of them it would take.
fn only_suggestion(reply: &str, options: &[Range<usize>], model: &dyn Embedder) -> Result<Option<Range<usize>>> {
    let mut prose = without_machine_text(reply);
    options.iter().for_each(|option| overwrite(&mut prose, option, '\n'));
    let mut found = sentences(&prose);
    found.retain(|at| word_count(slice(&prose, at)) >= 3 && !is_question(slice(&prose, at)));
    if found.len() > MAX_SENTENCES || found.iter().any(|at| slice(&prose, at).starts_with(['-', '*', '#'])) {
        return Ok(None);
    }
    let mut suggestions = Vec::new();
    for sentence in found {
        let text = slice(&prose, &sentence);
        if Heads::trained().suggests.chances(&model.embed(text)?.both())[0] >= SUGGESTS {
            let lead_in = LEAD_IN.find(text).map_or(0, |lead_in| lead_in.end());
            suggestions.push(trim(reply, sentence.start + lead_in..sentence.end, char::is_whitespace));
        }
    }
    // Two in a row are one suggestion and its detail.
    Ok(match suggestions.as_slice() {
        [only] => Some(only.clone()),
        [first, second] if slice(reply, &(first.end..second.start)).trim_matches(' ').is_empty() => {
            Some(first.start..second.end)
        }
        _ => None,
    })
}
