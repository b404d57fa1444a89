//! A store with a clock, and a user who chats.

use std::cell::Cell;
use std::path::PathBuf;

use claude_mem_core::event::{Change, ChatId, Event, Given, Millis, Origin, Parent, Place, Role, Seen, SeenMessage};
use claude_mem_core::model::{CachedModel, Embedder, Embedding};
use claude_mem_core::request::{Block, RecallRequest};
use claude_mem_core::store::{Answer, Command, Deleted, LocalDisk, LocalStore, MemoryView, Reason, Table, UNDO_WINDOW};

pub const ORG: &str = "home";
/// 2027-01-04.
pub const START: Millis = 1_799_020_800_000;

pub fn model_folder() -> PathBuf {
    env!("CLAUDE_MEM_MODEL").into()
}

/// Every statement and request of the training data.
pub fn training_texts() -> Vec<String> {
    let folders = ["statements", "requests"].map(|name| format!("{}/models/data/{name}", env!("CARGO_MANIFEST_DIR")));
    let mut files: Vec<_> =
        folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap()).map(|file| file.unwrap().path()).collect();
    files.sort();
    let contents: String = files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    contents.lines().map(|line| line.rsplit('\t').next().unwrap().to_owned()).collect()
}

/// The real model, counting what it is asked to embed.
pub struct Counting {
    model: CachedModel,
    pub calls: Cell<usize>,
}

impl Embedder for Counting {
    fn embed(&self, text: &str) -> claude_mem_core::Result<Embedding> {
        self.calls.set(self.calls.get() + 1);
        self.model.embed(text)
    }
}

pub fn model() -> Counting {
    Counting { model: CachedModel::open(&model_folder()).unwrap(), calls: Cell::new(0) }
}

#[derive(Clone)]
pub struct Chat {
    pub id: ChatId,
    pub place: Place,
    /// What the next message follows.
    pub end: Parent,
}

pub struct World<'a> {
    pub local: LocalStore<'a>,
    pub now: Millis,
    /// Every event so far.
    pub events: Vec<Event>,
    model: &'a Counting,
    pub ids: usize,
}

impl<'a> World<'a> {
    pub fn new(model: &'a Counting) -> Self {
        Self {
            local: LocalStore::open(LocalDisk::default(), model).unwrap(),
            now: START,
            events: Vec::new(),
            model,
            ids: 0,
        }
    }

    /// One that was told each of these in a chat of its own.
    pub fn knowing(model: &'a Counting, messages: &[&str]) -> Self {
        let mut world = Self::new(model);
        messages.iter().for_each(|text| drop(world.tell(text)));
        world
    }

    pub fn restart(&mut self) {
        self.local = LocalStore::open(self.local.disk.clone(), self.model).unwrap();
    }

    pub fn run(&mut self, command: Command) -> Answer {
        self.local.run(command, self.now).unwrap()
    }

    pub fn wait(&mut self, time: Millis) {
        self.now += time;
        self.local.keep_up(self.now).unwrap();
    }

    fn id(&mut self, prefix: &str) -> String {
        self.ids += 1;
        format!("{prefix}{}", self.ids)
    }

    pub fn chat(&mut self) -> Chat {
        self.chat_in(ORG, Place::NoProject)
    }

    pub fn chat_in(&mut self, org: &str, place: Place) -> Chat {
        Chat { id: ChatId { org: org.into(), chat: self.id("chat") }, place, end: Parent::Root }
    }

    pub fn take_in(&mut self, event: Event) {
        self.events.push(event.clone());
        self.local.take_in(event, self.now).unwrap();
    }

    pub fn change(&mut self, chat: &Chat, change: Change) {
        self.now += 1000;
        self.take_in(Event { chat: chat.id.clone(), at: self.now, change });
    }

    /// Adds one message to the end of the chat. `adjust` may change it first.
    pub fn add(&mut self, chat: &mut Chat, role: Role, text: &str, adjust: impl FnOnce(&mut Seen)) {
        let (id, at) = (self.id("message"), Some(self.now + 1000));
        let parent = std::mem::replace(&mut chat.end, Parent::Message(id.clone()));
        let message = SeenMessage { id: id.clone(), parent, role, text: text.into(), at, origin: Origin::Typed };
        let mut seen = Seen { place: chat.place.clone(), messages: vec![message], leaf: Some(id), given: None };
        adjust(&mut seen);
        self.change(chat, Change::Seen(seen));
    }

    /// A whole turn, as the extension plays it. Returns the block that went along.
    pub fn turn(&mut self, chat: &mut Chat, text: &str, reply: &str) -> Option<Block> {
        let block = self.recall_in(chat, text);
        let receipt = block.as_ref().map(|block| block.receipt.clone());
        self.add(chat, Role::User, text, |seen| {
            seen.given = receipt.map(|receipt| Given { message: seen.messages[0].id.clone(), receipt })
        });
        self.add(chat, Role::Assistant, reply, |_| {});
        block
    }

    /// Says it in a new chat.
    pub fn tell(&mut self, text: &str) -> Chat {
        let mut chat = self.chat();
        self.turn(&mut chat, text, "Noted.");
        chat
    }

    pub fn show_branch(&mut self, branch: &Chat) {
        self.change(branch, Change::Seen(Seen { leaf: branch.end.id().map(str::to_owned), ..Seen::default() }));
    }

    pub fn recall_in(&mut self, chat: &Chat, text: &str) -> Option<Block> {
        let (ChatId { org, chat }, place, parent) = (chat.id.clone(), chat.place.clone(), chat.end.clone());
        match self.run(Command::Recall(RecallRequest { org, chat: Some(chat), place, parent, text: text.into() })) {
            Answer::Recall(block) => block,
            other => panic!("{other:?}"),
        }
    }

    pub fn recall(&mut self, text: &str) -> Option<Block> {
        let chat = self.chat();
        self.recall_in(&chat, text)
    }

    /// The text of the block for a new chat in that place, or nothing.
    pub fn block_at(&mut self, place: Place, text: &str) -> String {
        let chat = self.chat_in(ORG, place);
        self.recall_in(&chat, text).map(|block| block.text).unwrap_or_default()
    }

    /// Whether each near text went with the request, and why.
    pub fn explain(&mut self, text: &str) -> Vec<(String, bool, Reason)> {
        let request = RecallRequest {
            org: ORG.into(),
            chat: None,
            place: Place::NoProject,
            parent: Parent::Root,
            text: text.into(),
        };
        match self.run(Command::Explain(request)) {
            Answer::Explain(verdicts) => verdicts.into_iter().map(|it| (it.memory.text, it.taken, it.reason)).collect(),
            other => panic!("{other:?}"),
        }
    }

    pub fn block(&mut self, text: &str) -> String {
        self.block_at(Place::NoProject, text)
    }

    pub fn list_in(&mut self, org: &str, query: &str) -> Vec<MemoryView> {
        match self.run(Command::List { org: org.into(), query: query.into(), limit: 100 }) {
            Answer::List(listing) => listing.memories,
            other => panic!("{other:?}"),
        }
    }

    pub fn search(&mut self, query: &str) -> Vec<String> {
        self.list_in(ORG, query).into_iter().map(|memory| memory.text).collect()
    }

    /// Newest first.
    pub fn memories(&mut self) -> Vec<String> {
        self.search("")
    }

    pub fn id_of(&mut self, words: &str) -> String {
        let found = [self.list_in(ORG, ""), self.list_in(ORG, words)].into_iter().flatten();
        { found }.find(|memory| memory.text.contains(words)).expect(words).id
    }

    pub fn pin(&mut self, words: &str) {
        let id = self.id_of(words);
        self.run(Command::Pin { id, pinned: true });
    }

    pub fn delete(&mut self, words: &str) -> Deleted {
        let id = self.id_of(words);
        match self.run(Command::Delete { id }) {
            Answer::Delete(deleted) => deleted.unwrap(),
            other => panic!("{other:?}"),
        }
    }

    pub fn erase(&mut self, words: &str) {
        self.delete(words);
        self.wait(UNDO_WINDOW);
    }

    pub fn disk_holds(&self, words: &str) -> bool {
        self.local.disk.0.values().any(|value| String::from_utf8_lossy(value).contains(words))
    }

    /// Makes every record look as an older extractor left it, with the memories that are not the user's own lost.
    pub fn rebuild(&mut self) {
        let owned: Vec<String> =
            self.list_in(ORG, "").into_iter().filter(|memory| memory.pinned).map(|memory| memory.id).collect();
        self.local.disk.0.retain(|(table, key), _| *table != Table::Memories || owned.contains(key));
        for ((table, _), record) in &mut self.local.disk.0 {
            // A chat's record ends with its reader's version, and a message's with the digest of its last reading.
            let last = record.len() - 1;
            match table {
                Table::Chats => record[last] = 0,
                Table::Messages if record[last] != 0 => record[last - 1] ^= 1,
                _ => {}
            }
        }
        self.restart();
        self.wait(0);
    }
}

pub fn project(id: &str) -> Place {
    Place::Project(id.into())
}
