//! A suggestion of Claude's becomes a memory only once the user accepts it, in words or by building on it.

mod options;

use std::ops::Range;

use super::clauses::pieces;
use super::judge::{Judged, judge};
use super::window::Window;
use crate::Result;
use crate::heads::{Answer, Heads, Offered};
use crate::memory::Kind;
use crate::model::Embedder;
use crate::text::{is_question, sentences, slice, terms};

/// A long reply is slow to read and says many things, so it is read only after an answer with this chance of taking something.
const MAY_TAKE: f32 = 0.5;
const TAKES: f32 = 0.5;
const NEWS: f32 = 0.9;

/// Where the user accepts, and the words of the reply that they accept. `opening` is their message's first window.
pub fn accepted(
    prose: &str,
    opening: &Window,
    reply: &str,
    model: &dyn Embedder,
) -> Result<Option<(Range<usize>, Judged)>> {
    let answer = Answer { text: slice(prose, &opening.range), reading: &opening.reading };
    let said = first_piece(prose, &opening.range);
    let only_asks = pieces(prose, said.clone()).last().is_some_and(|piece| is_question(slice(prose, piece)));
    if only_asks || (options::is_long(reply) && opening.reading.accepts() < MAY_TAKE) {
        return Ok(None);
    }
    let options = options::offered(reply, model)?;
    if answer.holds_back(options.len()) {
        return Ok(None);
    }
    if let Some(pick) = answer.picks(options.len()) {
        return Ok(Some((said, judge(reply, options[pick].clone(), &[], model)?)));
    }
    let options = options.into_iter().map(|range| judge(reply, range, &[], model));
    let mut options: Vec<Judged> = options.collect::<Result<_>>()?;
    let offered: Vec<Offered> =
        options.iter().map(|option| Offered { text: &option.text, vector: option.vector }).collect();
    let afterword = slice(reply, &(options.last().map_or(0, |last| last.range.end)..reply.len()));
    let heads = Heads::trained();
    let chances = answer
        .choice_inputs(heads, &offered, afterword)
        .into_iter()
        .map(|(at, inputs)| (heads.takes.chance(&inputs), at));
    let best = chances.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(chance, _)| *chance >= TAKES);
    Ok(best.map(|(_, at)| (said, options.swap_remove(at))))
}

/// Up to the end of the first piece that is more than a greeting.
fn first_piece(prose: &str, opening: &Range<usize>) -> Range<usize> {
    let sentence =
        opening.start..sentences(slice(prose, opening)).first().map_or(opening.end, |first| opening.start + first.end);
    sentence.start..pieces(prose, sentence.clone()).first().map_or(sentence.end, |piece| piece.end)
}

/// "Right, our pager is Opsgenie" opens like an acceptance, and is news of something else.
pub fn goes_elsewhere(stated: &Judged, said: &Range<usize>, suggested: &Judged) -> bool {
    let is_news = stated.judgement.keep > NEWS && stated.judgement.kind != Kind::Decision;
    let in_suggestion = terms(&suggested.text);
    is_news && stated.range.start < said.end && terms(&stated.text).iter().all(|term| !in_suggestion.contains(term))
}
