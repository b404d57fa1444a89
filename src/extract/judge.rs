//! Finds the statements in prose, and judges each both in its message and alone.

use std::ops::Range;

use super::bounds::{fits, independent_parts, made_whole};
use super::clauses::remarks;
use super::sense::{dangles, is_a_fragment, is_part_of_a_question};
use super::window::Window;
use super::{standing, tags};
use crate::Result;
use crate::heads::reader::output;
use crate::heads::{Bias, Heads, Judgement, Topic};
use crate::memory::Kind;
use crate::model::{Embedder, Vector, between, normalized};
use crate::text::{overwrite, slice, word_count};

/// Bounds the time that one message can take.
pub const MAX_STATEMENTS: usize = 32;
/// The least chance of being worth keeping.
const KEEP: f32 = 0.5;
/// How much of its window's meaning goes into a statement's vector. The question around it often names its subject.
const CONTEXT: f32 = 0.6;
/// From this chance of being about how to answer, a word such as "this time" rules a statement out.
const ON_STYLE: f32 = 0.3;
/// A doubtful stretch is better looked at, since it can still be turned down.
const BIAS: Bias = Bias { eagerness: 4.0, mid_phrase: 2.0 };

pub struct Judged {
    pub range: Range<usize>,
    pub text: String,
    pub vector: Vector,
    pub judgement: Judgement,
    pub tags: Vec<Topic>,
}

impl Judged {
    pub fn is_lasting(&self) -> bool {
        self.judgement.keep >= KEEP
    }
}

/// `windows` are those that the source was read in, if it was.
pub fn judge(source: &str, range: Range<usize>, windows: &[Window], model: &dyn Embedder) -> Result<Judged> {
    let window = windows.iter().find(|window| window.range.contains(&range.start));
    let text = slice(source, &range).to_owned();
    let (mut vector, mut judgement) = match window {
        Some(window) if window.range == range && window.range.len() == window.reading.length() => {
            (window.reading.meaning, window.reading.judgement_within(&window.reading, &(0..range.len())))
        }
        _ => {
            let alone = Heads::trained().reader.read(&model.embed(&text)?);
            let within = |window: &Window| {
                alone.judgement_within(
                    &window.reading,
                    &(range.start - window.range.start..range.end - window.range.start),
                )
            };
            (alone.meaning, window.map_or_else(|| alone.judgement(), within))
        }
    };
    if judgement.kinds.of(Kind::Instruction).max(judgement.topics.of(Topic::Style)) > ON_STYLE
        && standing::is_for_this_task(&text)
    {
        judgement.keep = 0.0;
    }
    if let Some(window) = window {
        vector = normalized(std::array::from_fn(|at| vector[at] + CONTEXT * window.reading.meaning[at]));
    }
    // A conditional instruction is looked for by what it waits for.
    if let Some(subject) = standing::condition(&text).filter(|_| judgement.keep >= KEEP) {
        let subject = model.embed(subject)?.meaning;
        vector = between(&between(&vector, &subject), &subject);
    }
    Ok(Judged { range, tags: tags::tags(&text, &judgement), text, vector, judgement })
}

/// The stretches that the reader marks, and then the remarks between them. Each makes sense by itself.
pub fn judge_prose(prose: &str, windows: &[Window], model: &dyn Embedder) -> Result<Vec<Judged>> {
    let stands_alone = |range: &Range<usize>| {
        let text = slice(prose, range);
        word_count(text) >= 2 && fits(prose, range) && !text.contains('\n') && !dangles(text)
    };
    let marked = windows.iter().flat_map(|window| window.stretches(prose, output::STATEMENT, BIAS));
    let mut ranges: Vec<_> =
        made_whole(prose, marked.collect()).into_iter().flat_map(|range| independent_parts(prose, range)).collect();
    ranges.retain(|range| stands_alone(range) && !is_part_of_a_question(prose, range));
    let mut rest = slice(prose, &(0..windows.last().map_or(0, |last| last.range.end))).to_owned();
    ranges.iter().for_each(|range| overwrite(&mut rest, range, '\n'));
    ranges
        .extend(remarks(&rest).into_iter().filter(|range| stands_alone(range) && !is_a_fragment(slice(prose, range))));

    ranges.into_iter().take(MAX_STATEMENTS).map(|range| judge(prose, range, windows, model)).collect()
}
