//! The model reads only so many tokens at once, so prose is read in windows.

use std::ops::Range;

use super::clauses::pieces;
use crate::Result;
use crate::heads::{Bias, Heads, Reading};
use crate::model::{Embedder, Embedding, MAX_TOKENS};
use crate::text::{sentences, slice, trim};

/// Bounds the time that one message can take.
const MAX_WINDOWS: usize = 24;

pub struct Window {
    pub range: Range<usize>,
    /// From the start of the range. It may go on past the end, into the next window.
    pub reading: Reading,
}

impl Window {
    /// As [`Reading::stretches`], but in bytes of the prose.
    pub fn stretches(&self, prose: &str, tagging: Range<usize>, bias: Bias) -> Vec<Range<usize>> {
        let Range { start, end } = self.range;
        let found = self.reading.stretches(slice(prose, &(start..prose.len())), tagging, bias).into_iter();
        found.map(|at| start + at.start..end.min(start + at.end)).filter(|at| !at.is_empty()).collect()
    }
}

pub fn read(prose: &str, model: &dyn Embedder) -> Result<Vec<Window>> {
    let read = |(range, embedding)| Window { range, reading: Heads::trained().reader.read(&embedding) };
    Ok(embed_in_windows(prose, model)?.into_iter().map(read).collect())
}

/// Each line starts one, and a long line is cut after a sentence, or else at a comma.
pub fn embed_in_windows(prose: &str, model: &dyn Embedder) -> Result<Vec<(Range<usize>, Embedding)>> {
    let (mut found, mut start) = (Vec::new(), 0);
    while found.len() < MAX_WINDOWS {
        let rest = trim(prose, start..prose.len(), char::is_whitespace);
        let Some(line) = slice(prose, &rest).lines().next().map(str::trim_end) else { break };
        let embedding = model.embed(line)?;
        let length = match embedding.tokens.get(MAX_TOKENS - 1) {
            None => line.len(),
            Some(last) => {
                let seen = slice(line, &(0..last.end));
                let ends =
                    [sentences(seen), pieces(seen, 0..seen.len())].map(|parts| parts.last().map(|part| part.start));
                ends.into_iter().flatten().find(|end| *end > seen.len() / 4).unwrap_or(seen.len())
            }
        };
        start = rest.start + length;
        found.push((rest.start..start, embedding));
    }
    Ok(found)
}
