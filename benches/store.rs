//! Writes a store of so many memories as JSON lines, for the benchmarks to load into a browser.
//! The texts are the training sentences, marked to be remembered. Past the last, two are joined into one.

use std::io::Write;
use std::path::Path;

use claude_mem_core::event::{Change, ChatId, Event, Origin, Parent, Place, Role, Seen, SeenMessage};
use claude_mem_core::model::{CachedModel, Embedder, Embedding, between};
use claude_mem_core::store::{LocalDisk, LocalStore};

const JOINT: &str = " & also ";
const MESSAGES_IN_A_CHAT: usize = 5;
const SEAL_EVERY: usize = 36_000;
/// 2026-01-01.
const START: i64 = 1_767_225_600_000;

/// Gives a joined text the sum of its halves' real embeddings, which saves most of an hour at 100,000.
struct Joining(CachedModel);

impl Embedder for Joining {
    fn embed(&self, text: &str) -> claude_mem_core::Result<Embedding> {
        let Some((first, second)) = text.split_once(JOINT) else { return self.0.embed(text) };
        let (first, second) = (self.0.embed(first)?, self.0.embed(second)?);
        Ok(Embedding { meaning: between(&first.meaning, &second.meaning), ..first })
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wanted, org] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a size and an organisation".into());
    };
    let wanted: usize = wanted.parse()?;
    let sentences = sentences(&Path::new(env!("CARGO_MANIFEST_DIR")).join("models/data"))?;
    let model = Joining(CachedModel::open(Path::new(env!("CLAUDE_MEM_MODEL")))?);
    let mut local = LocalStore::open(LocalDisk::default(), &model)?;

    let mut random = fastrand::Rng::with_seed(1);
    let mut any = || &sentences[random.usize(..sentences.len())];
    let mut texts = sentences.iter().cloned().chain(std::iter::repeat_with(|| format!("{}{JOINT}{}", any(), any())));
    for number in 0.. {
        if local.store.catalog().index.vectors.next_row() as usize >= wanted {
            break;
        }
        let (chat, at) = (
            ChatId { org: org.clone(), chat: format!("chat-{}", number / MESSAGES_IN_A_CHAT) },
            START + number as i64 * 60_000,
        );
        let text = format!("Remember: {}", texts.next().unwrap_or_default());
        let message = SeenMessage {
            id: format!("message-{number}"),
            parent: Parent::Unknown,
            role: Role::User,
            text,
            at: Some(at),
            origin: Origin::Typed,
        };
        let seen = Seen { place: Place::NoProject, messages: vec![message], ..Seen::default() };
        local.take_in(Event { chat, at, change: Change::Seen(seen) }, at)?;
        // Each new memory is compared with its neighbours, which a scan of them all would make quadratic.
        if number % SEAL_EVERY == SEAL_EVERY - 1 {
            local.seal();
        }
    }
    local.seal();

    let mut output = std::io::BufWriter::new(std::io::stdout().lock());
    for ((table, key), value) in &local.disk.0 {
        let hex: String = value.iter().map(|byte| format!("{byte:02x}")).collect();
        writeln!(output, "{}", serde_json::json!([table.name(), key, hex]))?;
    }
    Ok(())
}

/// The last column of the statements and requests, and the first of the pairs.
fn sentences(data: &Path) -> std::io::Result<Vec<String>> {
    let mut found = Vec::new();
    for (folder, column) in [("statements", 3), ("requests", 2), ("pairs", 0)] {
        for file in std::fs::read_dir(data.join(folder))? {
            found.extend(
                std::fs::read_to_string(file?.path())?
                    .lines()
                    .filter_map(|line| Some(line.split('\t').nth(column)?.to_owned())),
            );
        }
    }
    found.sort();
    fastrand::Rng::with_seed(0).shuffle(&mut found);
    Ok(found)
}
