//! Puts each clause before the heads, with the neighbouring words that it needs and without the chatter around it.

use std::ops::Range;

use super::clauses::{Clause, clauses, is_bound, opens_clause};
use super::{standing, tags};
use crate::Result;
use crate::heads::{Heads, Judgement, Shift, Topic};
use crate::memory::{Kind, MAX_CHARS};
use crate::model::{Embedder, Vector, normalized};
use crate::text::{slice, word_count};

/// Bounds the time that one message can take.
pub const MAX_CLAUSES: usize = 32;
/// The least chance of being worth keeping.
const KEEP: f32 = 0.55;
const AFTER_A_REQUEST: f32 = 0.9;
/// Below this chance, a piece at either end of a clause is cut off.
const DEAD_WEIGHT: f32 = 0.05;
/// A shorter clause is kept only as a memory.
const REMARK_WORDS: usize = 2;
const ANNOUNCEMENT_WORDS: usize = 4;

pub struct Judged {
    pub range: Range<usize>,
    pub text: String,
    pub vector: Vector,
    pub judgement: Judgement,
    pub tags: Vec<Topic>,
}

impl Judged {
    pub fn is_lasting(&self) -> bool {
        let for_this_task = self.judgement.kind == Kind::Instruction && standing::is_for_this_task(&self.text);
        self.judgement.keep >= KEEP && !for_this_task
    }
}

pub fn judge(source: &str, range: Range<usize>, model: &dyn Embedder) -> Result<Judged> {
    let text = slice(source, &range).to_owned();
    let embedding = model.embed(&text)?;
    let (vector, judgement) = (embedding.meaning, Heads::trained().judge(&embedding));
    Ok(Judged { range, tags: tags::tags(&text, &judgement), text, vector, judgement })
}

/// All that the heads may be asked about in a message, for the trainer.
pub fn clauses_and_pieces(message: &str) -> Vec<Range<usize>> {
    let with_pieces = |clause: Clause| {
        let pieces = clause.pieces.iter().filter(|piece| is_judged_alone(message, &clause, piece));
        pieces.cloned().chain([clause.range()]).collect::<Vec<_>>()
    };
    clauses(message).into_iter().flat_map(with_pieces).collect()
}

fn is_judged_alone(prose: &str, clause: &Clause, piece: &Range<usize>) -> bool {
    clause.pieces.len() > 1 && word_count(slice(prose, piece)) >= 2
}

/// Every clause that makes sense by itself, whether or not it is worth remembering.
pub fn judge_clauses(prose: &str, model: &dyn Embedder) -> Result<Vec<Judged>> {
    let mut found: Vec<Judged> = Vec::new();
    for clause in clauses(prose).into_iter().take(MAX_CLAUSES) {
        let judged = judge_clause(prose, &clause, model)?;
        if clause.may_be_asking && judged.judgement.keep < AFTER_A_REQUEST {
            continue;
        }
        let joinable = |previous: &mut Judged| {
            let adds_chatter = previous.is_lasting() && judged.judgement.keep < DEAD_WEIGHT;
            let needs_it = clause.dangles(prose) || (previous.is_lasting() && judged.is_lasting());
            // "I've moved, I'm in Oslo now" is one piece of news.
            let announces_it =
                word_count(&previous.text) <= ANNOUNCEMENT_WORDS && previous.judgement.shift.of(Shift::Plain) < 0.5;
            let explains = announces_it
                && judged.is_lasting()
                && slice(prose, &(previous.range.end..judged.range.start)).trim() == ",";
            (explains || (clause.continues(prose, &previous.range) && needs_it))
                && !adds_chatter
                && slice(prose, &(previous.range.start..judged.range.end)).chars().count() <= MAX_CHARS
        };
        if let Some(previous) = found.pop_if(joinable) {
            found.push(join(prose, previous, judged, model)?);
        } else if !clause.dangles(prose) {
            found.push(judged);
        }
    }
    found.retain(|judged| judged.is_lasting() || word_count(&judged.text) >= REMARK_WORDS);
    Ok(found)
}

/// A sensitive piece makes the whole sensitive.
fn judge_clause(prose: &str, clause: &Clause, model: &dyn Embedder) -> Result<Judged> {
    let mut whole = judge(prose, clause.range(), model)?;
    // Cutting an instruction short could drop its condition.
    if whole.is_lasting() && whole.judgement.kinds.of(Kind::Instruction) > 0.2 && standing::is_standing(&whole.text) {
        if let Some(subject) = standing::condition(&whole.text) {
            let subject = model.embed(subject)?.meaning;
            whole.vector = normalized(std::array::from_fn(|at| whole.vector[at] + subject[at]));
        }
        return Ok(whole);
    }
    let mut pieces = Vec::new();
    for range in &clause.pieces {
        pieces.push((
            range,
            is_judged_alone(prose, clause, range).then(|| judge(prose, range.clone(), model)).transpose()?,
        ));
    }
    // A short piece is judged poorly, so a clause that is good as it stands loses only what is plainly chatter.
    let is_good = whole.is_lasting();
    let least = if is_good { DEAD_WEIGHT } else { KEEP };
    let is_chatter = |(_, judged): &(_, Option<Judged>)| {
        let says_little = |piece: &Judged| piece.judgement.keep < least && !piece.tags.contains(&Topic::Safety);
        judged.as_ref().is_some_and(|piece| says_little(piece) && !is_bound(&piece.text))
    };
    let mut core = pieces.as_slice();
    if pieces.iter().flat_map(|(_, piece)| piece).any(Judged::is_lasting) {
        loop {
            core = match core {
                [rest @ .., last] if is_chatter(last) && (!is_good || opens_clause(slice(prose, last.0))) => rest,
                [first, rest @ ..] if is_chatter(first) => rest,
                _ => break,
            };
        }
    }
    if core.len() < pieces.len() {
        whole = judge(prose, core[0].0.start..core[core.len() - 1].0.end, model)?;
    }
    core.iter().flat_map(|(_, piece)| piece).for_each(|piece| tags::add_sensitive(&mut whole.tags, &piece.tags));
    Ok(whole)
}

fn join(prose: &str, first: Judged, second: Judged, model: &dyn Embedder) -> Result<Judged> {
    let mut whole = judge(prose, first.range.start..second.range.end, model)?;
    whole.judgement.keep = whole.judgement.keep.max(first.judgement.keep);
    [first, second].iter().for_each(|part| tags::add_sensitive(&mut whole.tags, &part.tags));
    Ok(whole)
}
