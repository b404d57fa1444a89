//! Why a memory went with a message, or did not.

use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Reason {
    Pinned,
    StandingInstruction,
    Safety,
    /// An instruction that waits for this subject.
    ConditionMet,
    Relevant,
    /// It may have replaced one that is relevant.
    MayBeNewer,
    LatestWork,
    OpenTodo,
    AboutTheUser,

    OtherScope,
    OtherSubject,
    Expired,
    Outdated,
    /// A request to forget may have meant it.
    HeldBack,
    /// The chat said it, or has been given it.
    AlreadyInChat,
    /// The request is on another subject.
    Sensitive,
    OnlyAPassage,
    NotRelevantEnough,
    NoRoom,
}
