//! The store. It is synchronous: its host fetches what a command [wants](Store::wants), [applies](Store::apply) the
//! command, and commits the writes in one transaction before passing the answer on. After any error the store in
//! memory may be ahead of the disk, so the host opens it afresh.

mod capture;
mod catalog;
mod command;
mod context;
mod delete;
mod disk;
mod erase;
mod forget;
mod links;
mod list;
#[cfg(not(target_arch = "wasm32"))]
mod local;
mod read;
mod recall;
mod records;
mod search;
mod upkeep;

pub use catalog::{Catalog, Entry};
pub use command::{Answer, Command, Deleted, Listing, MemoryView, Unread, Upkeep, Verdict};
pub use delete::UNDO_WINDOW;
pub(crate) use disk::encode;
pub use disk::{FORMAT_VERSION, Fetched, Keys, Table, Want, Write};
pub(crate) use list::newest;
#[cfg(not(target_arch = "wasm32"))]
pub use local::{LocalDisk, LocalStore};
pub use upkeep::TRASH_PERIOD;

pub use crate::select::Reason;

use crate::event::Millis;
use crate::model::Embedder;
use crate::search::{Segment, SegmentJob};
use crate::{Error, Result};
use disk::Batch;

pub struct Store {
    catalog: Catalog,
}

impl Store {
    /// The records that stay in memory. Messages and threads are fetched when a command needs them.
    pub fn wants_to_open() -> Vec<Want> {
        [Table::Chats, Table::Memories, Table::Deletions, Table::Segments].map(Want::all).into()
    }

    pub fn open(fetched: &Fetched) -> Result<Self> {
        Ok(Self { catalog: Catalog::open(fetched)? })
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Listing, deleting and capturing never do, and nor does a recall from an empty store.
    pub fn needs_model(&self, command: &Command) -> bool {
        match command {
            Command::Read(_) => true,
            Command::Recall(request) | Command::Explain(request) => self.catalog.has_any_in(&request.org),
            Command::List { org, query, .. } => !query.trim().is_empty() && self.catalog.has_any_in(org),
            _ => false,
        }
    }

    pub fn wants(&self, command: &Command, now: Millis) -> Vec<Want> {
        match command {
            Command::Capture(event) => capture::wants(event),
            Command::Read(unread) => read::wants(unread),
            Command::Recall(request) | Command::Explain(request) => recall::wants(&self.catalog, request),
            Command::Upkeep => upkeep::wants(&self.catalog, now),
            _ => Vec::new(),
        }
    }

    /// `now` is the time that [`Self::wants`] was given.
    pub fn apply(
        &mut self,
        command: Command,
        fetched: &Fetched,
        model: Option<&dyn Embedder>,
        now: Millis,
    ) -> Result<(Answer, Vec<Write>)> {
        let mut step = Step { catalog: &mut self.catalog, batch: Batch::default(), fetched, model, now };
        let answer = match command {
            Command::Capture(event) => Answer::Capture(step.capture(event)?),
            Command::Read(unread) => Answer::Read(step.read(&unread)?),
            Command::Recall(request) => Answer::Recall(step.recall(&request)?),
            Command::Explain(request) => Answer::Explain(step.explain(&request)?),
            Command::List { org, query, limit } => Answer::List(step.list(&org, &query, limit)?),
            Command::Delete { id } => Answer::Delete(step.delete(&id)),
            Command::Undo { id } => Answer::Undo(step.undo(&id)),
            Command::Pin { id, pinned } => Answer::Pin(step.pin(&id, pinned)),
            Command::Upkeep => Answer::Upkeep(step.upkeep()?),
        };
        Ok((answer, step.batch.into_writes()))
    }

    pub fn segment_job(&self) -> Option<SegmentJob> {
        self.catalog.index.vectors.segment_job()
    }

    /// Takes what [`SegmentJob::build`] made.
    pub fn add_segment(&mut self, bytes: Vec<u8>) -> Vec<Write> {
        let Some(segment) = Segment::from_bytes(&bytes) else { return Vec::new() };
        let (table, key) = (Table::Segments, segment.rows().start.to_string());
        let replaced = self.catalog.index.vectors.add_segment(segment).into_iter();
        let deletes = replaced.map(|start| Write::Delete(Want { table, keys: Keys::One(start.to_string()) }));
        deletes.chain([Write::Put { table, key, value: bytes }]).collect()
    }
}

/// One command at work. Each file beside this one gives it the methods of one job.
struct Step<'a> {
    catalog: &'a mut Catalog,
    batch: Batch,
    fetched: &'a Fetched,
    model: Option<&'a dyn Embedder>,
    now: Millis,
}

impl<'a> Step<'a> {
    fn model(&self) -> Result<&'a dyn Embedder> {
        self.model.ok_or(Error::ModelNotLoaded)
    }
}
