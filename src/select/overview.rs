//! Requests about nothing in particular, which are answered by kind and recency: "where did we leave off?"

use super::{Reason, Selection};
use crate::heads::{About, Need, Topic, says_it_is_done};
use crate::memory::{Kind, Scope};
use crate::store::Entry;

const SURE: f32 = 0.5;
const RECAP_ITEMS: usize = 3;

impl<'a> Selection<'a> {
    /// `named` are the memories that the request plainly points at.
    pub(super) fn overview(&self, named: &[&'a Entry]) -> Option<(Vec<&'a Entry>, Reason)> {
        let [recap, todos, profile] = [Need::Recap, Need::Todos, Need::Profile].map(|need| self.query.need.of(need));
        // A question about what is open is easily taken for one about the past, and missing it costs more.
        let todos = 2.0 * todos;
        if recap + todos + profile <= SURE && !self.query.speaks_of_todos {
            None
        } else if todos >= recap.max(profile) || self.query.speaks_of_todos {
            let open = self.open_todos(named);
            Some(if open.is_empty() && recap + todos > SURE {
                (self.latest_work(named), Reason::LatestWork)
            } else {
                (open, Reason::OpenTodo)
            })
        } else if recap >= profile {
            Some((self.latest_work(named), Reason::LatestWork))
        } else {
            named.is_empty().then(|| (self.about_the_user(), Reason::AboutTheUser))
        }
    }

    fn open_todos(&self, named: &[&'a Entry]) -> Vec<&'a Entry> {
        let mut todos = self.newest(|entry| entry.memory.kind == Kind::Todo);
        todos.splice(0..0, named.iter().copied().filter(|entry| !says_it_is_done(&entry.memory.text)));
        todos
    }

    /// The work in the last chat that had any, or in the one that the request points at.
    fn latest_work(&self, named: &[&'a Entry]) -> Vec<&'a Entry> {
        let is_progress = |entry: &Entry| matches!(entry.memory.kind, Kind::Episode | Kind::Todo);
        let mut work = self.newest(|entry| {
            is_progress(entry) || entry.memory.kind == Kind::Decision || entry.memory.judgement.about == About::Work
        });
        let progress = named.iter().chain(&work).find(|entry| is_progress(entry));
        let latest =
            named.first().filter(|_| !named.iter().any(|entry| is_progress(entry))).or(progress).or(work.first());
        let chat = latest.map(|entry| &entry.memory.source.chat);
        work.retain(|entry| Some(&entry.memory.source.chat) == chat);
        work.sort_by_key(|entry| !is_progress(entry));
        work.truncate(RECAP_ITEMS);
        work.extend(named);
        work
    }

    /// Who the user is comes before what they like.
    fn about_the_user(&self) -> Vec<&'a Entry> {
        let mut facts = self.newest(|entry| entry.scope == Scope::Shared);
        facts.sort_by_key(|entry| {
            !entry.memory.tags.iter().any(|tag| matches!(tag, Topic::Identity | Topic::Career | Topic::Place))
        });
        facts
    }
}
