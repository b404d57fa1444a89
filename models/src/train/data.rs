//! The labelled sentences under `models/data`, embedded.

use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail};
use claude_mem_core::extract::clauses_and_pieces;
use claude_mem_core::heads::{About, Need, Reaction, Topic};
use claude_mem_core::memory::Kind;
use claude_mem_core::model::{Embedder, Embedding};
use claude_mem_core::text::{Term, slice, terms};
use serde::de::{DeserializeOwned, IntoDeserializer};

/// Of every so many lines or people, one is kept out of training to measure on.
const HELD_OUT_EVERY: usize = 8;

pub struct Sentence {
    pub text: String,
    pub terms: Vec<Term>,
    pub embedding: Embedding,
}

pub struct Statement {
    pub sentence: Sentence,
    /// Absent if there is nothing to remember.
    pub kept: Option<(Kind, About)>,
    pub topics: Vec<Topic>,
}

pub struct Request {
    pub sentence: Sentence,
    pub need: Need,
    pub topics: Vec<Topic>,
}

pub struct Person {
    pub memories: Vec<Sentence>,
    /// Each with the positions of the memories that it needs.
    pub requests: Vec<(Sentence, Vec<usize>)>,
}

pub struct Change {
    pub earlier: Sentence,
    /// One that replaces it, one that ends it, one that adds to it, and a look-alike.
    pub later: [Option<Sentence>; 4],
}

pub struct Data {
    pub statements: Vec<Statement>,
    pub requests: Vec<Request>,
    pub people: Vec<Person>,
    /// People with one memory each.
    pub pairs: Vec<Person>,
    pub changes: Vec<Change>,
    pub reactions: Vec<(Reaction, Sentence)>,
    /// Each with whether it suggests something.
    pub replies: Vec<(bool, Sentence)>,
}

impl Data {
    pub fn read(folder: &Path, model: &dyn Embedder, held_out: bool) -> Result<Self> {
        let source = Source { folder, held_out };
        let sentence =
            |text: &str| anyhow::Ok(Sentence { text: text.into(), terms: terms(text), embedding: model.embed(text)? });
        // As the extractor cuts it.
        let clause = |text: &str| sentence(text.trim_end_matches(['.', '!', '。', '！']));
        let person = |lines: &str| {
            let mut person = Person { memories: Vec::new(), requests: Vec::new() };
            for line in lines.lines() {
                match columns(line)? {
                    ["M", _, text] => person.memories.push(clause(text)?),
                    ["R", needed, text] => {
                        person.requests.push((sentence(text)?, positions(needed, person.memories.len())?))
                    }
                    _ => bail!("a line starts with neither M nor R: {line}"),
                }
            }
            Ok(person)
        };
        let unmarked = |message: &str, kept: &[Range<usize>]| {
            let is_apart =
                |range: &Range<usize>| kept.iter().all(|kept| kept.end <= range.start || range.end <= kept.start);
            let parts = clauses_and_pieces(message).into_iter().filter(is_apart);
            parts
                .map(|range| {
                    Ok(Statement { sentence: clause(slice(message, &range))?, kept: None, topics: Vec::new() })
                })
                .collect::<Result<Vec<_>>>()
        };
        let statement = |[kind, about, tags, text]: [&str; 4]| {
            let kept = if kind == "none" { None } else { Some((label(kind)?, label(about)?)) };
            Ok(Statement { sentence: clause(text)?, kept, topics: list(tags).map(label).collect::<Result<_>>()? })
        };
        let from_messages = source.records("messages", "\n", |line| {
            let (mut message, mut kept, mut statements) = (String::new(), Vec::new(), Vec::new());
            for part in line.split(['{', '}']) {
                let (labels, text) = part.split_once('|').unwrap_or(("", part));
                if let [kind, about, tags] = labels.split(' ').collect::<Vec<_>>()[..] {
                    statements.push(statement([kind, about, tags, text])?);
                    kept.push(message.len()..message.len() + text.len());
                }
                message.push_str(text);
            }
            Ok(statements.into_iter().chain(unmarked(&message, &kept)?).collect::<Vec<_>>())
        })?;
        let from_one_offs = source
            .rows("requests", |[need, _, text]| if need == "none" { unmarked(text, &[]) } else { Ok(Vec::new()) })?;
        Ok(Self {
            statements: source
                .rows("statements", statement)?
                .into_iter()
                .chain(from_messages.into_iter().chain(from_one_offs).flatten())
                .collect(),
            requests: source.rows("requests", |[need, tags, text]| {
                Ok(Request {
                    sentence: sentence(text)?,
                    need: label(need)?,
                    topics: list(tags).map(label).collect::<Result<_>>()?,
                })
            })?,
            people: source.records("people", "\n\n", person)?,
            pairs: source.rows("pairs", |[memory, direct, implied, near, general]| {
                let requests = [(direct, vec![0]), (implied, vec![0]), (near, vec![]), (general, vec![])];
                let requests = requests.into_iter().map(|(text, needed)| Ok((sentence(text)?, needed)));
                Ok(Person { memories: vec![clause(memory)?], requests: requests.collect::<Result<_>>()? })
            })?,
            changes: source.rows("changes", |[earlier, replaces, ends, adds, looks_alike]| {
                let later = |text| (text != "-").then(|| clause(text)).transpose();
                Ok(Change {
                    earlier: clause(earlier)?,
                    later: [later(replaces)?, later(ends)?, later(adds)?, later(looks_alike)?],
                })
            })?,
            reactions: source.rows("reactions", |[reaction, text]| Ok((label(reaction)?, sentence(text)?)))?,
            replies: source.rows("replies", |[role, text]| Ok((role == "suggests", sentence(text)?)))?,
        })
    }
}

struct Source<'a> {
    folder: &'a Path,
    held_out: bool,
}

impl Source<'_> {
    fn rows<T, const COLUMNS: usize>(
        &self,
        name: &str,
        parse: impl Fn([&str; COLUMNS]) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.records(name, "\n", |line| parse(columns(line)?))
    }

    fn records<T>(&self, name: &str, separator: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let folder = self.folder.join(name);
        eprintln!("Embedding {}", folder.display());
        let listing = fs::read_dir(&folder).with_context(|| format!("reading {}", folder.display()))?;
        let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort();
        let mut found = Vec::new();
        for path in paths {
            for (record, number) in fs::read_to_string(&path)?.trim().split(separator).zip(1..) {
                if (number % HELD_OUT_EVERY == 0) == self.held_out {
                    found.push(parse(record).with_context(|| format!("{}, record {number}", path.display()))?);
                }
            }
        }
        Ok(found)
    }
}

fn columns<const COLUMNS: usize>(line: &str) -> Result<[&str; COLUMNS]> {
    line.split('\t').collect::<Vec<_>>().try_into().ok().with_context(|| format!("expected {COLUMNS} columns: {line}"))
}

fn label<T: DeserializeOwned>(name: &str) -> Result<T> {
    Ok(T::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(name))?)
}

fn list(names: &str) -> impl Iterator<Item = &str> {
    names.split(',').filter(|name| *name != "-")
}

fn positions(numbers: &str, count: usize) -> Result<Vec<usize>> {
    let position = |number: &str| number.parse::<usize>().ok()?.checked_sub(1).filter(|at| *at < count);
    list(numbers).map(|number| position(number).with_context(|| format!("there is no memory {number}"))).collect()
}
