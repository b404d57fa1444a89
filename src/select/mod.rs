//! Chooses the few memories that go with a message. Most one-off questions get none.

mod budget;
mod eligible;
mod gate;
mod overview;
mod reason;

pub use budget::{Budget, CHAT_TOKENS};
pub use reason::Reason;

use crate::event::{DAY, Millis, Place};
use crate::heads::{Need, Query};
use crate::memory::{Kind, Scope};
use crate::store::{Catalog, Entry, newest};
use gate::Candidate;

/// The relevance from which a memory narrows an overview. Half of it will do with a word in common.
const NAMED: f32 = 0.6;
const MAX_RELEVANT: usize = 6;
/// The closeness from which a request is on the subject that an instruction waits for.
const CONDITION_MET: f32 = 0.2;
const MAX_CONDITIONAL: usize = 2;
const MAX_RIVALS: usize = 2;
const HALF_LIFE: Millis = 14 * DAY;

pub struct Selection<'a> {
    pub catalog: &'a Catalog,
    pub query: &'a Query<'a>,
    /// The codebases and products that the request names.
    pub subjects: Vec<&'a str>,
    /// What keeps an entry from this chat, whatever is asked in it.
    pub barred: &'a dyn Fn(&Entry) -> Option<Reason>,
    pub now: Millis,
}

impl<'a> Selection<'a> {
    pub fn fill(&self, budget: &mut Budget<'a>) {
        let always = self.newest(|entry| entry.memory.is_pinned() || entry.memory.kind == Kind::Instruction);
        let why = |entry: &Entry| if entry.memory.is_pinned() { Reason::Pinned } else { Reason::StandingInstruction };
        budget.offer_up_to_half(always.into_iter().map(|entry| (entry, why(entry))));
        if self.query.need.of(Need::Forget) > 0.5 {
            return;
        }
        budget.offer(self.newest(|entry| self.is_needed_for_safety(entry)), Reason::Safety);
        budget.offer(self.conditions_met(), Reason::ConditionMet);

        let mut relevant = self.ranked(self.candidates().into_iter().filter(|candidate| candidate.passes).collect());
        relevant.truncate(MAX_RELEVANT);
        let is_named = |candidate: &&Candidate| {
            candidate.chance >= NAMED
                || self.query.overlap(&candidate.entry.memory.terms) > 0.0 && candidate.chance >= NAMED / 2.0
        };
        let named: Vec<&Entry> = relevant.iter().filter(is_named).map(|candidate| candidate.entry).collect();
        let relevant = relevant.into_iter().map(|candidate| candidate.entry).collect();
        let (entries, reason) =
            self.overview(&named).filter(|(entries, _)| !entries.is_empty()).unwrap_or((relevant, Reason::Relevant));
        let rivals = entries.iter().filter_map(|entry| self.catalog.rival(entry));
        let rivals = rivals
            .filter(|rival| self.obstacle(rival).is_none() && self.is_on_subject(rival) != Some(false))
            .take(MAX_RIVALS)
            .collect();
        budget.offer(entries, reason);
        budget.offer(rivals, Reason::MayBeNewer);
    }

    /// Why an entry that was not offered to the budget was left out.
    pub fn objection(&self, entry: &Entry) -> Reason {
        let off_subject = (self.is_on_subject(entry) == Some(false)).then_some(Reason::OtherSubject);
        self.obstacle(entry).or(off_subject).unwrap_or(Reason::NotRelevantEnough)
    }

    /// Each candidate's chance of being relevant.
    pub fn chances(&self) -> impl Iterator<Item = (&'a Entry, f32)> {
        self.candidates().into_iter().map(|candidate| (candidate.entry, candidate.chance))
    }

    /// "When I ask about tax, cite the statute" goes with a request on tax, however impersonal that is.
    fn conditions_met(&self) -> Vec<&'a Entry> {
        let closeness = |entry: &Entry| self.query.closeness(&self.catalog.said(entry).vector);
        let mut met = self.newest(|entry| entry.memory.is_conditional && closeness(entry) >= CONDITION_MET);
        met.sort_by(|a, b| closeness(b).total_cmp(&closeness(a)));
        met.truncate(MAX_CONDITIONAL);
        met
    }

    /// Of two equals, the shorter comes first.
    fn ranked(&self, mut candidates: Vec<Candidate<'a>>) -> Vec<Candidate<'a>> {
        candidates.sort_by(|a, b| {
            let (first, second) = (&a.entry.memory, &b.entry.memory);
            let by_rank = self.rank(b).total_cmp(&self.rank(a));
            by_rank.then(first.text.len().cmp(&second.text.len())).then(second.age_order().cmp(&first.age_order()))
        });
        candidates
    }

    fn rank(&self, Candidate { entry, log_odds, .. }: &Candidate) -> f32 {
        let touched = entry.memory.source.at.max(entry.last_used);
        let recency = touched.map_or(0.0, |at| 0.5_f32.powf((self.now - at).max(0) as f32 / HALF_LIFE as f32));
        let habit = (entry.uses as f32).ln_1p().min(2.0);
        let projects_own = f32::from(matches!(entry.scope, Scope::Only(Place::Project(_))));
        let decided = f32::from(entry.memory.kind == Kind::Decision);
        0.2 * log_odds
            + 0.1 * entry.memory.importance
            + 0.05 * recency
            + 0.01 * habit
            + 0.05 * projects_own
            + 0.03 * decided
    }

    /// The wanted memories that may go with the request.
    fn newest(&self, wanted: impl Fn(&Entry) -> bool) -> Vec<&'a Entry> {
        let may_go = |entry: &Entry| self.obstacle(entry).is_none() && self.is_on_subject(entry) != Some(false);
        let memories = self.catalog.entries().filter(|entry| !entry.memory.is_passage());
        newest(memories.filter(|entry| wanted(entry) && may_go(entry)).collect(), usize::MAX)
    }
}
