//! Plays scenarios through the same store, model and settings as the extension.

mod protocol;

use std::collections::HashSet;
use std::io::{BufRead, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use claude_mem_core::event::{Change, ChatId, Event, Origin, Parent, Place, Seen, SeenMessage};
use claude_mem_core::memory::Status;
use claude_mem_core::model::{CachedModel, Embedder};
use claude_mem_core::request::RecallRequest;
use claude_mem_core::store::{Answer, Catalog, Command, Entry, LocalDisk, LocalStore, UNDO_WINDOW};
use protocol::{Conversation, Item, Outcome, Probe, ProbeOutcome, Scenario};

const ORG: &str = "replay";
const SEARCH_RESULTS: usize = 100;

pub fn replay(model: &Path, input: impl BufRead, mut output: impl Write) -> Result<()> {
    let model = CachedModel::open(model)?;
    for (line, number) in input.lines().zip(1..) {
        let line = line.with_context(|| format!("line {number} cannot be read as UTF-8"))?;
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            let scenario = serde_json::from_str(line).with_context(|| format!("line {number} is not a scenario"))?;
            writeln!(output, "{}", serde_json::to_string(&play(scenario, &model)?)?)?;
        }
    }
    Ok(())
}

/// A probe sees the conversations up to its own time.
fn play(scenario: Scenario, model: &dyn Embedder) -> Result<Outcome> {
    let Scenario { id, mut conversations, probes } = scenario;
    conversations.sort_by_key(|conversation| conversation.at);
    let mut conversations = conversations.into_iter().peekable();
    let mut by_time: Vec<(usize, Probe)> = probes.into_iter().enumerate().collect();
    by_time.sort_by_key(|(_, probe)| probe.at);

    let mut store = LocalStore::open(LocalDisk::default(), model)?;
    let mut answers = Vec::new();
    for (position, probe) in by_time {
        while let Some(conversation) = conversations.next_if(|conversation| conversation.at <= probe.at) {
            converse(&mut store, conversation)?;
        }
        answers.push((position, answer(&mut store, probe)?));
    }
    conversations.try_for_each(|conversation| converse(&mut store, conversation))?;
    answers.sort_by_key(|(position, _)| *position);

    let catalog = store.store.catalog();
    let memories = catalog
        .entries()
        .filter(|entry| entry.status == Status::Active && !entry.memory.is_passage())
        .map(|entry| item(catalog, entry))
        .collect();
    Ok(Outcome { id, memories, probes: answers.into_iter().map(|(_, answer)| answer).collect() })
}

fn converse(store: &mut LocalStore, conversation: Conversation) -> Result<()> {
    let chat = ChatId { org: ORG.into(), chat: conversation.id };
    let (mut parent, mut at) = (Parent::Root, conversation.at.as_millisecond());
    for protocol::Message { id, role, text } in conversation.messages {
        let message = SeenMessage { id: id.clone(), parent, role, text, at: Some(at), origin: Origin::Typed };
        let seen = Seen {
            place: place(conversation.project.clone()),
            messages: vec![message],
            leaf: Some(id.clone()),
            given: None,
        };
        store.take_in(Event { chat: chat.clone(), at, change: Change::Seen(seen) }, at)?;
        // A conversation has one time, so its messages are a millisecond apart to keep their order.
        (parent, at) = (Parent::Message(id), at + 1);
    }
    store.keep_up(at + UNDO_WINDOW)?;
    store.seal();
    Ok(())
}

fn answer(store: &mut LocalStore, probe: Probe) -> Result<ProbeOutcome> {
    let now = probe.at.as_millisecond();
    let recall = RecallRequest {
        org: ORG.into(),
        chat: None,
        place: place(probe.project),
        parent: Parent::Root,
        text: probe.text.clone(),
    };
    let search = Command::List { org: ORG.into(), query: probe.text, limit: SEARCH_RESULTS };
    let (Answer::Explain(verdicts), Answer::Recall(block), Answer::List(found)) = (
        store.run(Command::Explain(recall.clone()), now)?,
        store.run(Command::Recall(recall), now)?,
        store.run(search, now)?,
    ) else {
        bail!("the store answered another command");
    };

    let catalog = store.store.catalog();
    let by_id = |id: &String| catalog.get(id).map(|entry| item(catalog, entry));
    let injected = block.iter().flat_map(|block| &block.receipt.memories).filter_map(by_id).collect();
    let mut listed = HashSet::new();
    let sources = found.memories.iter().filter_map(|memory| by_id(&memory.id)).flat_map(|item| item.sources);
    let search = sources.filter(|source| listed.insert(source.clone())).take(SEARCH_RESULTS).collect();
    Ok(ProbeOutcome {
        id: probe.id,
        block: block.map(|block| block.text).unwrap_or_default(),
        injected,
        search,
        verdicts,
    })
}

fn item(catalog: &Catalog, entry: &Entry) -> Item {
    let spans = catalog
        .sayings(entry)
        .into_iter()
        .filter(|saying| saying.memory.is_passage() == entry.memory.is_passage())
        .flat_map(|saying| saying.memory.source.spans());
    let mut sources: Vec<String> = spans.map(|span| span.message.clone()).collect();
    sources.dedup();
    Item { text: entry.memory.text.clone(), sources, kind: entry.memory.kind, grounds: entry.memory.grounds }
}

fn place(project: Option<String>) -> Place {
    project.map_or(Place::NoProject, Place::Project)
}
