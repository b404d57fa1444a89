//! Finds what is worth remembering in a user's message. A wrong memory costs more than a missed one.

mod bounds;
mod clauses;
mod expiry;
mod fiction;
mod forget;
mod judge;
mod marked;
mod names;
mod passages;
mod prose;
mod query;
mod reply;
mod sense;
mod standing;
mod suggestion;
mod tags;
mod window;

use std::ops::Range;

pub use clauses::remarks;
pub use fiction::{FictionCue, fiction_cue};
pub use forget::{ForgetRequest, Named, named_in};
pub use query::{ends, query_text};
pub use standing::condition;
pub use tags::tags;
pub use window::embed_in_windows;

use crate::Result;
use crate::event::Millis;
use crate::heads::{Judgement, Topic};
use crate::memory::{Grounds, Kind, Reach};
use crate::model::{Embedder, Vector};
use crate::text::{Term, terms};
use judge::{Judged, MAX_STATEMENTS, judge, judge_prose};
use prose::own_words;

/// Change it whenever the same message would give other memories: stored messages are then read again.
pub const EXTRACTOR_VERSION: u16 = 1;

pub struct Statement {
    /// Where the user said it, or accepted it.
    pub said: Range<usize>,
    /// Where the previous reply suggested it.
    pub accepted: Option<Range<usize>>,
    pub text: String,
    pub vector: Vector,
    pub terms: Vec<Term>,
    pub grounds: Grounds,
    pub judgement: Judgement,
    pub kind: Kind,
    pub tags: Vec<Topic>,
    pub entities: Vec<String>,
    pub importance: f32,
    pub reach: Reach,
    pub expires_at: Option<Millis>,
}

pub struct Extraction {
    /// The memories, and the passages between them.
    pub statements: Vec<Statement>,
    pub subject: Option<String>,
    pub forget: Option<ForgetRequest>,
}

/// `reply` is what Claude said just before, or empty.
pub fn extract(message: &str, at: Millis, reply: &str, model: &dyn Embedder) -> Result<Extraction> {
    let (marked, rest) = marked::take(message);
    let mut prose = own_words(&rest);
    let prose_is_all = prose == message;
    let forget = forget::take(&mut prose, reply.is_empty() && prose_is_all, model)?;
    sense::drop_unsafe_sentences(&mut prose);
    let windows = window::read(&prose, model)?;
    let subject = names::subject(&prose, &windows);

    let mut statements = Vec::new();
    for range in marked.into_iter().take(MAX_STATEMENTS) {
        statements.push(statement(judge(message, range, &[], model)?, Grounds::Marked, at));
    }
    let mut stated = judge_prose(&prose, &windows, model)?;
    let opening = windows.first().filter(|_| !reply.trim().is_empty());
    if let Some(window) = opening
        && let Some((said, suggested)) = suggestion::accepted(&prose, window, reply, model)?
        && !stated.iter().any(|judged| suggestion::goes_elsewhere(judged, &said, &suggested))
    {
        // The user's own account of the choice is kept beside it only if it says more, such as why.
        stated.retain(|judged| judged.range.start >= said.end || (judged.is_lasting() && judged.range.end > said.end));
        statements.push(Statement {
            said,
            accepted: Some(suggested.range.clone()),
            ..statement(suggested, Grounds::Accepted, at)
        });
    }
    for judged in stated {
        let grounds = if judged.is_lasting() { Grounds::Lasting } else { Grounds::Remark };
        statements.push(statement(judged, grounds, at));
    }
    // A request to forget spells out what is to be forgotten.
    if forget.is_none() {
        for range in passages::passages(message, statements.iter().map(|statement| &statement.said)) {
            let grounds =
                if passages::tells_of_the_user(&prose, message, &range) { Grounds::Request } else { Grounds::Passage };
            statements.push(statement(judge(message, range, &windows, model)?, grounds, at));
        }
    }
    statements.retain(|statement| !statement.text.contains(crate::redact::MARK));
    Ok(Extraction { statements, subject, forget })
}

/// One passage, which stands for the whole reply, so that erasing any of it removes the passage.
pub fn extract_reply(reply: &str, model: &dyn Embedder) -> Result<Extraction> {
    let passage = reply::gist_and_terms(reply).map(|(gist, terms)| {
        let opening = statement(judge(&gist, 0..gist.len(), &[], model)?, Grounds::Reply, 0);
        Ok(Statement { said: 0..reply.len(), terms, ..opening })
    });
    Ok(Extraction { statements: passage.into_iter().collect::<Result<_>>()?, subject: None, forget: None })
}

fn statement(judged: Judged, grounds: Grounds, at: Millis) -> Statement {
    let (kind, reach) = standing::kind_and_reach(&judged.text, &judged.judgement);
    let (kind, reach, importance) = match grounds {
        Grounds::Marked if kind == Kind::State && !standing::names_a_time(&judged.text) => (Kind::Fact, reach, 1.0),
        Grounds::Marked => (kind, reach, 1.0),
        Grounds::Accepted => (Kind::Decision, Reach::WhereSaid, 0.7),
        Grounds::Lasting => (kind, reach, importance(&judged, kind)),
        Grounds::Remark | Grounds::Request | Grounds::Passage | Grounds::Reply => (Kind::Fact, Reach::WhereSaid, 0.0),
    };
    let Judged { range, text, vector, judgement, tags } = judged;
    Statement {
        said: range,
        accepted: None,
        terms: terms(&text),
        entities: names::entities(&text),
        expires_at: (kind == Kind::State && !tags::is_for_life(&text)).then(|| expiry::end(&text, at)),
        text,
        vector,
        grounds,
        judgement,
        kind,
        tags,
        importance,
        reach,
    }
}

fn importance(judged: &Judged, kind: Kind) -> f32 {
    let weight = match kind {
        _ if judged.tags.contains(&Topic::Safety) => 1.0,
        Kind::Instruction | Kind::Decision => 0.8,
        Kind::Fact | Kind::Preference | Kind::Episode => 0.7,
        Kind::Method | Kind::Todo | Kind::State => 0.6,
    };
    weight * judged.judgement.keep
}
