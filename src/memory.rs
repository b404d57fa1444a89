//! The memory record.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use xxhash_rust::xxh3::xxh3_64;

use crate::event::{ChatId, Millis, Place};
use crate::heads::{Judgement, Said, Topic, labels};
use crate::model::Vector;
use crate::text::Term;

pub const MAX_CHARS: usize = 256;

labels! {
    Kind {
        Fact,
        Preference,
        /// Holds for every answer, so it goes with every chat.
        Instruction,
        Decision,
        /// What the user is working on.
        Episode,
        /// True for a while; it expires.
        State,
        Todo,
        Method,
    }
}

/// Why a text was kept. The last four are not memories, but the passages between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Grounds {
    /// The user asked for it to be remembered.
    Marked,
    /// Claude suggested it, and the user took it.
    Accepted,
    /// It reads like something that will matter again.
    Lasting,
    /// The user's own statement, of no lasting weight. It is brought up only when they ask about the past.
    Remark,
    /// A question or request in which the user says something of themselves. It is brought up like a remark.
    Request,
    /// Any other prose, which may be someone else's. It is only searched.
    Passage,
    /// The opening of a reply. It is brought up only when the user asks what Claude said.
    Reply,
}

/// One statement, said once. What follows from other records (its scope, status and uses) is in
/// [`crate::store::Entry`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub id: String,
    pub text: String,
    pub kind: Kind,
    /// An instruction that waits for a subject to come up.
    pub is_conditional: bool,
    pub tags: Vec<Topic>,
    pub grounds: Grounds,
    pub judgement: Judgement,
    pub entities: Vec<String>,
    /// The project or product that its message names.
    pub subject: Option<String>,
    pub importance: f32,
    pub reach: Reach,
    pub source: Source,
    pub expires_at: Option<Millis>,
    /// Equal for repeats.
    pub gist: u64,
    /// Kept so that opening the store stems nothing.
    pub terms: Vec<Term>,
    /// Those found when it was read, with it as either the earlier or the later statement.
    pub changes: Vec<Change>,
    pub owned: Option<Owned>,
}

/// One statement puts another out of date, if it is said later and in the same scope. Both are named by their gist.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub from: u64,
    pub to: u64,
    /// If not, both are kept, and the later goes wherever the earlier does.
    pub is_sure: bool,
    pub chance: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub chat: ChatId,
    pub said: Span,
    /// The words of Claude's that `said` accepts, and that make the memory's text.
    pub accepted: Option<Span>,
    /// The message of the user's that those words answered.
    pub asked: Option<String>,
    /// Unknown counts as oldest.
    pub at: Option<Millis>,
}

/// Bytes of a stored message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub message: String,
    pub range: Range<usize>,
}

/// Marks the user's own record, which outlives its source and which no rebuild touches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Owned {
    pub pinned: bool,
    pub scope: Scope,
}

/// How far a statement holds. With its chat's place, which can change, this gives its scope.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reach {
    Everywhere,
    /// Everywhere, unless it was or may have been said inside a project.
    UnlessInProject,
    WhereSaid,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Scope {
    Shared,
    Only(Place),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Active,
    /// Said again since; the newest saying stands for them all.
    Repeated,
    /// Its message was edited away, or is part of a role play.
    Withdrawn,
    /// Its chat was deleted.
    Trashed,
    /// It will be erased when the undo window has passed.
    Deleted,
}

impl Memory {
    pub fn is_passage(&self) -> bool {
        !matches!(self.grounds, Grounds::Marked | Grounds::Accepted | Grounds::Lasting) && self.owned.is_none()
    }

    pub fn said(&self, vector: Vector) -> Said<'_> {
        Said { text: &self.text, vector, terms: &self.terms, judgement: &self.judgement }
    }

    pub fn is_sensitive(&self) -> bool {
        self.tags.iter().any(|tag| tag.is_sensitive())
    }

    pub fn is_pinned(&self) -> bool {
        self.owned.as_ref().is_some_and(|owned| owned.pinned)
    }

    pub fn has_expired(&self, now: Millis) -> bool {
        self.owned.is_none() && self.expires_at.is_some_and(|at| at <= now)
    }

    /// Sorts oldest first, the same way whatever order memories arrived in.
    pub fn age_order(&self) -> (Option<Millis>, &str) {
        (self.source.at, &self.id)
    }
}

impl Source {
    pub fn memory_id(&self) -> String {
        let (ChatId { org, chat }, Span { message, range }) = (&self.chat, &self.said);
        format!("{:016x}", xxh3_64(format!("{org}/{chat}/{message}/{}-{}", range.start, range.end).as_bytes()))
    }

    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        [&self.said].into_iter().chain(&self.accepted)
    }
}

impl Span {
    pub fn overlaps(&self, message: &str, range: &Range<usize>) -> bool {
        self.message == message && self.range.start < range.end && range.start < self.range.end
    }
}

impl Reach {
    pub fn scope(self, place: Place) -> Scope {
        match (self, place) {
            (Self::Everywhere, _) | (Self::UnlessInProject, Place::NoProject) => Scope::Shared,
            (_, place) => Scope::Only(place),
        }
    }
}

impl Scope {
    /// Whether a chat in that place may be given a memory of this scope.
    pub fn reaches(&self, place: &Place) -> bool {
        match self {
            Self::Shared => true,
            Self::Only(Place::Unknown) => *place == Place::NoProject,
            Self::Only(own) => own == place,
        }
    }

    /// Whether the two are recalled in the same chats.
    pub fn coincides(&self, other: &Self) -> bool {
        use Place::{NoProject, Unknown};
        self == other || matches!((self, other), (Self::Only(Unknown | NoProject), Self::Only(Unknown | NoProject)))
    }
}
