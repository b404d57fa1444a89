//! Finds what is worth remembering in a user's message. A wrong memory costs more than a missed one.

mod clauses;
mod expiry;
mod fiction;
mod forget;
mod marked;
mod names;
mod prose;
mod standing;
mod suggestion;
mod tags;

use std::ops::Range;

pub use fiction::{FictionCue, fiction_cue};
pub use forget::ForgetRequest;
pub use prose::query_text;

use crate::Result;
use crate::event::Millis;
use crate::heads::{About, Heads, Judgement, Topic, TopicShares};
use crate::memory::{Kind, MAX_CHARS, Reach};
use crate::model::{Embedder, Vector};
use crate::text::{slice, word_count};
use clauses::Clause;
use prose::own_words;

/// Change it whenever the same message would give other memories: stored messages are then read again.
pub const EXTRACTOR_VERSION: u16 = 1;

/// The least chance of being worth keeping.
const KEEP: f32 = 0.6;
/// Below this chance, a piece at either end of a clause is cut off.
const DEAD_WEIGHT: f32 = 0.15;
const LEAST_IMPORTANCE: f32 = 0.3;
/// Bounds the time that one message can take.
const MAX_CLAUSES: usize = 32;

pub struct Statement {
    /// Where the user said it, or accepted it.
    pub said: Range<usize>,
    /// Where the previous reply suggested it.
    pub accepted: Option<Range<usize>>,
    pub text: String,
    pub vector: Vector,
    pub kind: Kind,
    pub tags: Vec<Topic>,
    pub topics: TopicShares,
    pub entities: Vec<String>,
    pub subject: Option<String>,
    pub importance: f32,
    pub reach: Reach,
    pub lasts: Option<Millis>,
}

pub struct Extraction {
    pub statements: Vec<Statement>,
    pub forget: Option<ForgetRequest>,
}

/// `reply` is what Claude said just before, or empty.
pub fn extract(message: &str, reply: &str, model: &dyn Embedder) -> Result<Extraction> {
    let (marked, rest) = marked::take(message);
    let mut prose = own_words(&rest);
    let forget = forget::take(&mut prose, model)?;
    let reader = Reader { model, subject: names::subject(&prose) };

    let mut statements = Vec::new();
    for range in marked.into_iter().take(MAX_CLAUSES) {
        statements.push(Statement { importance: 1.0, ..reader.statement(reader.judge(message, range)?) });
    }
    if let Some((said, suggested)) = suggestion::accepted(&mut prose, reply) {
        statements.push(reader.decision(said, reader.judge(reply, suggested)?));
    }
    statements.extend(reader.plain_statements(&prose)?);
    statements.retain(|statement| !statement.text.contains(crate::redact::MARK));
    Ok(Extraction { statements, forget })
}

struct Judged {
    range: Range<usize>,
    text: String,
    vector: Vector,
    judgement: Judgement,
    tags: Vec<Topic>,
}

struct Reader<'a> {
    model: &'a dyn Embedder,
    subject: Option<String>,
}

impl Reader<'_> {
    fn plain_statements(&self, prose: &str) -> Result<Vec<Statement>> {
        let mut kept: Vec<Judged> = Vec::new();
        for clause in clauses::clauses(prose).into_iter().take(MAX_CLAUSES) {
            let judged = self.judge_clause(prose, &clause)?;
            let for_this_task = judged.judgement.kind == Kind::Instruction && standing::is_for_this_task(&judged.text);
            if judged.judgement.keep < KEEP || for_this_task {
                continue;
            }
            let joinable = |previous: &mut Judged| {
                clause.continues(prose, &previous.range)
                    && slice(prose, &(previous.range.start..judged.range.end)).chars().count() <= MAX_CHARS
            };
            if let Some(previous) = kept.pop_if(joinable) {
                kept.push(self.join(prose, previous, judged)?);
            } else if !clause.dangles(prose) {
                kept.push(judged);
            }
        }
        let statements = kept.into_iter().map(|judged| self.statement(judged));
        Ok(statements.filter(|statement| statement.importance >= LEAST_IMPORTANCE).collect())
    }

    /// Judges the clause without the chatter at its ends. A sensitive piece makes the whole sensitive.
    fn judge_clause(&self, prose: &str, clause: &Clause) -> Result<Judged> {
        let mut pieces = Vec::new();
        for range in &clause.pieces {
            let stands_alone = clause.pieces.len() > 1 && word_count(slice(prose, range)) >= 3;
            pieces.push((range, stands_alone.then(|| self.judge(prose, range.clone())).transpose()?));
        }
        let is_chatter = |(_, judged): &(_, Option<Judged>)| {
            judged.as_ref().is_some_and(|piece| piece.judgement.keep < DEAD_WEIGHT && !clauses::is_bound(&piece.text))
        };
        let mut core = pieces.as_slice();
        loop {
            core = match core {
                [rest @ .., last] if !rest.is_empty() && is_chatter(last) => rest,
                [first, rest @ ..] if !rest.is_empty() && is_chatter(first) => rest,
                _ => break,
            };
        }
        let mut whole = self.judge(prose, core[0].0.start..core[core.len() - 1].0.end)?;
        core.iter().flat_map(|(_, piece)| piece).for_each(|piece| tags::add_sensitive(&mut whole.tags, &piece.tags));
        Ok(whole)
    }

    fn join(&self, prose: &str, first: Judged, second: Judged) -> Result<Judged> {
        let mut whole = self.judge(prose, first.range.start..second.range.end)?;
        whole.judgement.keep = whole.judgement.keep.max(first.judgement.keep);
        [first, second].iter().for_each(|part| tags::add_sensitive(&mut whole.tags, &part.tags));
        Ok(whole)
    }

    fn judge(&self, source: &str, range: Range<usize>) -> Result<Judged> {
        let text = slice(source, &range).to_owned();
        let embedding = self.model.embed(&text)?;
        let (vector, judgement) = (embedding.meaning, Heads::trained().judge(&embedding));
        Ok(Judged { range, tags: tags::tags(&text, &judgement), text, vector, judgement })
    }

    fn statement(&self, judged: Judged) -> Statement {
        let Judged { range, text, vector, judgement, tags } = judged;
        let (kind, reach) = standing::kind_and_reach(&text, &judgement);
        let weight = match kind {
            _ if tags.contains(&Topic::Safety) => 1.0,
            Kind::Instruction | Kind::Decision => 0.8,
            Kind::Fact | Kind::Preference | Kind::Episode => 0.7,
            Kind::Method | Kind::Todo => 0.6,
            Kind::State => 0.5,
        };
        Statement {
            said: range,
            accepted: None,
            entities: names::entities(&text),
            subject: self.subject.clone().filter(|_| judgement.about == About::Work),
            importance: weight * judgement.keep,
            lasts: (kind == Kind::State && !tags.contains(&Topic::Safety)).then(|| expiry::lifetime(&text)),
            topics: judgement.topics,
            text,
            vector,
            kind,
            tags,
            reach,
        }
    }

    fn decision(&self, said: Range<usize>, suggestion: Judged) -> Statement {
        let suggested = self.statement(suggestion);
        Statement {
            said,
            accepted: Some(suggested.said.clone()),
            kind: Kind::Decision,
            importance: 0.7,
            reach: Reach::WhereSaid,
            lasts: None,
            ..suggested
        }
    }
}
