//! What the user does to one memory: delete it, take that back, or pin it.

use super::records::Deletion;
use super::{Deleted, Entry, Step};
use crate::event::Millis;
use crate::memory::{Memory, Owned, Status};

/// How long a deleted memory can be brought back. After that it is erased.
pub const UNDO_WINDOW: Millis = 15_000;

/// The cosine from which another memory is offered for deletion too.
const SIMILAR: f32 = 0.8;
const MAX_SIMILAR: usize = 5;

impl Step<'_> {
    pub(super) fn delete(&mut self, id: &str) -> Option<Deleted> {
        let entry = self.catalog.get(id).filter(|entry| entry.status != Status::Deleted)?;
        let (org, vector) = (entry.memory.source.chat.org.clone(), *self.catalog.index.vectors.get(entry.row));
        self.catalog.put_deletion(self.deletion_of(entry, Some(self.now)), &mut self.batch);

        let vectors = &self.catalog.index.vectors;
        let listed = |row| self.catalog.at(row).is_some_and(|other| other.is_listed_in(&org));
        let similar = vectors
            .nearest(&vector, &listed, MAX_SIMILAR)
            .into_iter()
            .filter(|row| vectors.get(*row).cosine(&vector) >= SIMILAR);
        let similar = similar.filter_map(|row| self.catalog.at(row)).map(|other| self.view(other)).collect();
        Some(Deleted { undo_until: self.now + UNDO_WINDOW, similar })
    }

    /// It covers the entry, and its repeats said up to `until`.
    pub(super) fn deletion_of(&self, entry: &Entry, until: Option<Millis>) -> Deletion {
        // The server's clock can be ahead of ours, and what was on screen must go whatever its date.
        let on_screen = |other: &&Entry| other.memory.source.at <= until.max(entry.memory.source.at);
        let repeats = self.catalog.sayings(entry).into_iter().filter(on_screen).filter(|other| other.row != entry.row);
        Deletion {
            gist: entry.memory.gist,
            scope: entry.scope.clone(),
            memories: [entry].into_iter().chain(repeats).map(|entry| entry.memory.id.clone()).collect(),
            suspects: Vec::new(),
            until,
            made_at: self.now,
            request: None,
        }
    }

    pub(super) fn undo(&mut self, id: &str) -> bool {
        let Some(entry) = self.catalog.get(id) else { return false };
        let deletions = self.catalog.deletions.get(&entry.memory.gist).into_iter().flatten();
        let open = deletions.filter(|deletion| {
            self.now < deletion.made_at + UNDO_WINDOW && deletion.covers(&entry.memory, &entry.scope)
        });
        for deletion in open.cloned().collect::<Vec<_>>() {
            self.catalog.remove_deletion(&deletion, &mut self.batch);
        }
        self.catalog.get(id).is_some_and(|entry| entry.status != Status::Deleted)
    }

    /// Pinning makes it the user's own record for good.
    pub(super) fn pin(&mut self, id: &str, pinned: bool) -> bool {
        let Some(entry) = self.catalog.get(id) else { return false };
        let memory = Memory { owned: Some(Owned { pinned, scope: entry.scope.clone() }), ..entry.memory.clone() };
        self.catalog.put_memory(memory, *self.catalog.index.vectors.get(entry.row), &mut self.batch);
        true
    }
}
