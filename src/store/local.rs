//! A host for the store that keeps its disk in memory, for the native program and for tests.

use std::collections::BTreeMap;

use super::{Answer, Command, Fetched, Keys, Store, Table, Upkeep, Want, Write};
use crate::Result;
use crate::event::{Event, Millis};
use crate::model::Embedder;

#[derive(Clone, Default, PartialEq)]
pub struct LocalDisk(pub BTreeMap<(Table, String), Vec<u8>>);

impl LocalDisk {
    fn records(&self, want: &Want) -> impl Iterator<Item = (&(Table, String), &Vec<u8>)> {
        let (Keys::One(first) | Keys::StartingWith(first)) = &want.keys;
        let matches =
            |key: &String| if matches!(want.keys, Keys::One(_)) { *key == *first } else { key.starts_with(&*first) };
        self.0
            .range((want.table, first.clone())..)
            .take_while(move |((table, key), _)| *table == want.table && matches(key))
    }

    fn fetch(&self, wants: Vec<Want>) -> Fetched {
        Fetched(
            wants
                .into_iter()
                .map(|want| (want.clone(), self.records(&want).map(|(_, value)| value.clone()).collect()))
                .collect(),
        )
    }

    pub fn commit(&mut self, writes: Vec<Write>) {
        for write in writes {
            match write {
                Write::Put { table, key, value } => drop(self.0.insert((table, key), value)),
                Write::Delete(want) => {
                    let keys: Vec<_> = self.records(&want).map(|(key, _)| key.clone()).collect();
                    keys.iter().for_each(|key| drop(self.0.remove(key)));
                }
            }
        }
    }
}

pub struct LocalStore<'a> {
    pub store: Store,
    pub disk: LocalDisk,
    model: &'a dyn Embedder,
}

impl<'a> LocalStore<'a> {
    pub fn open(disk: LocalDisk, model: &'a dyn Embedder) -> Result<Self> {
        Ok(Self { store: Store::open(&disk.fetch(Store::wants_to_open()))?, disk, model })
    }

    pub fn run(&mut self, command: Command, now: Millis) -> Result<Answer> {
        let fetched = self.disk.fetch(self.store.wants(&command, now));
        let model = self.store.needs_model(&command).then_some(self.model);
        let (answer, writes) = self.store.apply(command, &fetched, model, now)?;
        self.disk.commit(writes);
        Ok(answer)
    }

    /// Stores an event and reads its messages.
    pub fn take_in(&mut self, event: Event, now: Millis) -> Result<()> {
        if let Answer::Capture(unread) = self.run(Command::Capture(event), now)? {
            for message in unread {
                self.run(Command::Read(message), now)?;
            }
        }
        Ok(())
    }

    /// Does every chore that is due.
    pub fn keep_up(&mut self, now: Millis) -> Result<()> {
        loop {
            match self.run(Command::Upkeep, now)? {
                Answer::Upkeep(Upkeep::Again) => {}
                Answer::Upkeep(Upkeep::Capture { event }) => self.take_in(event, now)?,
                _ => return Ok(()),
            }
        }
    }

    /// Builds every segment that is due.
    pub fn seal(&mut self) {
        while let Some(job) = self.store.segment_job() {
            self.disk.commit(self.store.add_segment(job.build()));
        }
    }
}
