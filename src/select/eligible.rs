//! Whether a memory may go with a request at all.

use super::{Reason, Selection};
use crate::event::Place;
use crate::heads::{Need, Rarity, Topic};
use crate::memory::{Grounds, Kind, Scope};
use crate::store::Entry;
use crate::text::ABOUT_OUTSIDER;

const ON_TOPIC: f32 = 0.2;
/// A request this close in meaning to a memory is on its subject, whatever its topics.
const ABOUT_IT: f32 = 0.3;
/// Below this chance of being worth keeping, a remark is more likely a search than a statement.
const TELLS_SOMETHING: f32 = 0.05;
const RARE_NAME: f32 = 0.85;
const ASKS_ABOUT_THE_PAST: f32 = 0.3;
const PLAINLY_ASKS: f32 = 0.8;

impl<'a> Selection<'a> {
    pub(super) fn obstacle(&self, entry: &Entry) -> Option<Reason> {
        let is_wanted = || match entry.memory.grounds {
            Grounds::Remark => self.wants_remark(entry),
            // The same question, asked before, is no answer.
            Grounds::Request => self.asks_about_the_past() && self.query.is_added_to_by(&entry.memory.terms),
            Grounds::Reply => self.query.asks_what_claude_said,
            _ => false,
        };
        if entry.memory.is_passage() && !is_wanted() {
            Some(Reason::OnlyAPassage)
        } else {
            self.obstacle_as_memory(entry)
        }
    }

    fn wants_remark(&self, Entry { memory, scope, .. }: &Entry) -> bool {
        let is_no_echo = || self.query.is_added_to_by(&memory.terms);
        if self.asks_about_the_past() {
            return self.query.need.of(Need::Past) > PLAINLY_ASKS || is_no_echo();
        }
        // In a project, even a passing detail is about the work in hand.
        let is_in_project = matches!(scope, Scope::Only(Place::Project(_)));
        memory.judgement.keep >= TELLS_SOMETHING && (is_in_project || (is_no_echo() && self.query.names(&memory.terms)))
    }

    /// What goes into the block if the request matches this entry. A question brings the answer that was accepted, and a
    /// statement that was replaced brings what replaced it.
    pub(super) fn brought_by(&self, matched: &'a Entry) -> impl Iterator<Item = &'a Entry> {
        let in_scope = Some(matched).filter(|matched| (self.barred)(matched) != Some(Reason::OtherScope));
        let answer = in_scope.and_then(|matched| self.catalog.answer_to(matched));
        in_scope.into_iter().chain(answer).filter_map(|entry| {
            match std::iter::successors(self.catalog.successor(entry), |entry| self.catalog.successor(entry)).last() {
                None => self.obstacle(entry).is_none().then_some(entry),
                // That a task is done or a trip is over is no news.
                Some(latest) if matches!(entry.memory.kind, Kind::Todo | Kind::State) && latest.memory.is_passage() => {
                    None
                }
                Some(latest) => self.obstacle_as_memory(latest).is_none().then_some(latest),
            }
        })
    }

    /// A brother's marathon says nothing of the user's fitness.
    pub(super) fn is_about_someone_absent(&self, entry: &Entry) -> bool {
        let comes_up = self.query.names_a_person || self.query.rarest_shared(&entry.memory.terms) > RARE_NAME;
        ABOUT_OUTSIDER.is_match(&entry.memory.text) && !comes_up && !self.asks_about_the_past()
    }

    pub(super) fn asks_about_the_past(&self) -> bool {
        self.query.need.of(Need::Past) > ASKS_ABOUT_THE_PAST || self.query.looks_back
    }

    /// `None` if either the request or the entry names no codebase or product.
    pub(super) fn is_on_subject(&self, entry: &Entry) -> Option<bool> {
        let subject =
            Some(entry).filter(|_| !self.subjects.is_empty()).and_then(|entry| self.catalog.subject_of(entry))?;
        Some(self.subjects.contains(&subject))
    }

    /// An allergy goes with a request for dinner, however little the two resemble each other.
    pub(super) fn is_needed_for_safety(&self, entry: &Entry) -> bool {
        let tags = &entry.memory.tags;
        let at_stake = |tag: &Topic| matches!(tag, Topic::Food | Topic::Fitness) && self.query.topics.of(*tag) > 0.5;
        tags.contains(&Topic::Safety)
            && tags.iter().any(at_stake)
            && self.query.need.of(Need::None) < 0.5
            && !self.asks_about_the_past()
            && !self.is_about_someone_absent(entry)
    }

    fn obstacle_as_memory(&self, entry: &Entry) -> Option<Reason> {
        (self.barred)(entry)
            .or_else(|| self.catalog.successor(entry).map(|_| Reason::Outdated))
            .or_else(|| (!self.is_discreet(entry)).then_some(Reason::Sensitive))
    }

    /// A sensitive memory goes only with a request on its subject, or where safety needs it.
    fn is_discreet(&self, entry: &Entry) -> bool {
        let is_about = |topic: Topic| self.query.topics.of(topic) > ON_TOPIC;
        // Diet, exercise and getting about are where a condition or a faith has practical effects.
        let is_on = |tag: &Topic| match tag {
            Topic::Health => [Topic::Health, Topic::Food, Topic::Fitness].into_iter().any(is_about),
            Topic::Safety => [Topic::Safety, Topic::Travel, Topic::Hobbies].into_iter().any(is_about),
            Topic::Food | Topic::Fitness | Topic::Travel | Topic::Transport => is_about(*tag),
            _ => (tag.is_sensitive() || entry.memory.tags.contains(&Topic::Safety)) && is_about(*tag),
        };
        !entry.memory.is_sensitive()
            || entry.memory.tags.iter().any(is_on)
            || self.query.rarest_shared(&entry.memory.terms) >= Rarity::TELLING
            || self.is_needed_for_safety(entry)
            || self.query.fit(&self.catalog.said(entry).vector) > ABOUT_IT
    }
}
