//! How entries bear on each other. It is worked out when asked, from their standing now, so that undoing an edit or
//! moving a chat needs no repair.

use std::collections::HashMap;

use super::{Catalog, Entry};
use crate::memory::{Change, Grounds, Memory, Reach, Scope, Status};
use crate::search::Row;
use crate::text::{Term, terms};

/// A change with less than this share of the best chance for its later statement does not count.
const OUTBID: f32 = 0.8;

#[derive(Default)]
pub struct Links {
    /// By the earlier statement's gist.
    changes: HashMap<u64, Vec<Change>>,
    /// The chances of those changes, by the later statement's gist.
    claims: HashMap<u64, Vec<f32>>,
    /// From a message to the suggestions made in answer to it and accepted.
    answers: HashMap<String, Vec<Row>>,
    /// By their first term.
    subjects: HashMap<Term, Vec<Subject>>,
}

struct Subject {
    org: String,
    name: String,
    terms: Vec<Term>,
    /// How many memories give this name.
    given: usize,
}

impl Links {
    pub fn insert(&mut self, memory: &Memory, row: Row) {
        for change in &memory.changes {
            self.changes.entry(change.from).or_default().push(*change);
            self.claims.entry(change.to).or_default().push(change.chance);
        }
        memory.source.asked.iter().for_each(|asked| self.answers.entry(asked.clone()).or_default().push(row));
        self.subject(memory).into_iter().for_each(|subject| subject.given += 1);
    }

    pub fn remove(&mut self, memory: &Memory, row: Row) {
        for change in &memory.changes {
            let later = self.changes.entry(change.from).or_default();
            later.iter().position(|other| other == change).map(|at| later.swap_remove(at));
            let claims = self.claims.entry(change.to).or_default();
            claims.iter().position(|chance| *chance == change.chance).map(|at| claims.swap_remove(at));
        }
        let answers = memory.source.asked.as_ref().and_then(|asked| self.answers.get_mut(asked));
        answers.into_iter().for_each(|rows| rows.retain(|other| *other != row));
        self.subject(memory).into_iter().for_each(|subject| subject.given -= 1);
    }

    /// A statement changes one thing, as a rule, so a far likelier match rules the others out.
    fn is_outbid(&self, change: &Change) -> bool {
        self.claims.get(&change.to).into_iter().flatten().any(|chance| change.chance < OUTBID * chance)
    }

    fn subject(&mut self, memory: &Memory) -> Option<&mut Subject> {
        let (name, org) = (memory.subject.as_ref()?, &memory.source.chat.org);
        let terms = terms(name);
        let alike = self.subjects.entry(*terms.first()?).or_default();
        let known = alike.iter().position(|subject| subject.name == *name && subject.org == *org);
        if known.is_none() {
            alike.push(Subject { org: org.clone(), name: name.clone(), terms, given: 0 });
        }
        let at = known.unwrap_or(alike.len() - 1);
        alike.get_mut(at)
    }
}

impl Catalog {
    /// The latest statement that replaces or ends this one.
    pub fn successor(&self, entry: &Entry) -> Option<&Entry> {
        self.latest_change(entry, true)
    }

    /// The latest statement that might.
    pub fn rival(&self, entry: &Entry) -> Option<&Entry> {
        self.latest_change(entry, false)
    }

    fn latest_change(&self, entry: &Entry, is_sure: bool) -> Option<&Entry> {
        let memory = &entry.memory;
        let later = self.links.changes.get(&memory.gist).filter(|_| memory.owned.is_none())?;
        let follows = |later: &&Entry| {
            let [here, there] = [entry, later].map(|said| Scope::Only(self.place_of(&said.memory.source.chat)));
            matches!(later.status, Status::Active | Status::Repeated)
                && later.memory.source.at > memory.source.at
                && (later.scope.coincides(&entry.scope) || here.coincides(&there))
                && self.subject_of(entry).zip(self.subject_of(later)).is_none_or(|(old, new)| old == new)
        };
        later
            .iter()
            .filter(|change| change.is_sure == is_sure && !self.links.is_outbid(change))
            .flat_map(|change| self.with_gist(change.to))
            .filter(follows)
            .max_by_key(|later| later.memory.age_order())
    }

    /// The suggestion that the user accepted in answer to the message that this is part of.
    pub fn answer_to(&self, entry: &Entry) -> Option<&Entry> {
        let answers = self.links.answers.get(&entry.memory.source.said.message)?.iter().filter_map(|row| self.at(*row));
        answers.filter(|answer| answer.status == Status::Active).max_by_key(|answer| answer.memory.age_order())
    }

    /// The codebase or product that a piece of work is about: the last one named in its chat, up to its own message.
    pub fn subject_of<'a>(&'a self, entry: &'a Entry) -> Option<&'a str> {
        let source = &entry.memory.source;
        let named = |said: &'a Entry| {
            let mentioned = || self.subjects_in(&source.chat.org, &said.memory.terms).next();
            said.memory.subject.as_deref().or_else(mentioned)
        };
        if entry.memory.reach != Reach::WhereSaid || self.links.subjects.is_empty() {
            return None;
        }
        named(entry).or_else(|| {
            let so_far = self
                .in_chat(&source.chat)
                .filter(|said| said.memory.source.at <= source.at && said.memory.grounds != Grounds::Reply);
            so_far.filter_map(|said| Some((said.memory.age_order(), named(said)?))).max().map(|(_, name)| name)
        })
    }

    /// The organisation's known subjects that a text names.
    pub fn subjects_in<'a>(&'a self, org: &str, terms: &[Term]) -> impl Iterator<Item = &'a str> {
        let starting_at = move |at: usize| {
            let alike = self.links.subjects.get(&terms[at]).into_iter().flatten();
            alike.filter(move |subject| {
                subject.given > 0 && subject.org == org && terms[at..].starts_with(&subject.terms)
            })
        };
        (0..terms.len()).flat_map(starting_at).map(|subject| subject.name.as_str())
    }
}
