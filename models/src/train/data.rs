//! The labelled sentences under `models/data`, embedded.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use claude_mem_core::heads::{About, Need, Topic};
use claude_mem_core::memory::Kind;
use claude_mem_core::model::{Embedder, Embedding};
use serde::de::{DeserializeOwned, IntoDeserializer};

/// Every so many lines, one is kept out of training to measure on.
const HELD_OUT_EVERY: usize = 8;

pub struct Sentence {
    pub text: String,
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

pub struct Pair {
    pub memory: Sentence,
    pub relevant: [Sentence; 2],
    pub irrelevant: [Sentence; 2],
}

pub struct Split<T> {
    pub training: Vec<T>,
    pub held_out: Vec<T>,
}

pub struct Data {
    pub statements: Split<Statement>,
    pub requests: Split<Request>,
    pub pairs: Split<Pair>,
}

impl Data {
    pub fn read(folder: &Path, model: &dyn Embedder) -> Result<Self> {
        let sentence = |text: &str| anyhow::Ok(Sentence { text: text.into(), embedding: model.embed(text)? });
        Ok(Self {
            statements: rows(&folder.join("statements"), |[kind, about, tags, text]| {
                let kept = if kind == "none" { None } else { Some((label(kind)?, label(about)?)) };
                Ok(Statement { sentence: sentence(text)?, kept, topics: topics(tags)? })
            })?,
            requests: rows(&folder.join("requests"), |[need, tags, text]| {
                Ok(Request { sentence: sentence(text)?, need: label(need)?, topics: topics(tags)? })
            })?,
            pairs: rows(&folder.join("pairs"), |[memory, direct, implied, near, general]| {
                Ok(Pair {
                    memory: sentence(memory)?,
                    relevant: [sentence(direct)?, sentence(implied)?],
                    irrelevant: [sentence(near)?, sentence(general)?],
                })
            })?,
        })
    }
}

fn rows<T, const COLUMNS: usize>(folder: &Path, parse: impl Fn([&str; COLUMNS]) -> Result<T>) -> Result<Split<T>> {
    let listing = fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))?;
    let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut split = Split { training: Vec::new(), held_out: Vec::new() };
    for path in paths {
        eprintln!("Embedding {}", path.display());
        for (line, number) in fs::read_to_string(&path)?.lines().zip(1..) {
            let columns = line.split('\t').collect::<Vec<_>>().try_into().ok();
            let row = columns.with_context(|| format!("expected {COLUMNS} columns")).and_then(&parse);
            let part = if number % HELD_OUT_EVERY == 0 { &mut split.held_out } else { &mut split.training };
            part.push(row.with_context(|| format!("{}, line {number}", path.display()))?);
        }
    }
    Ok(split)
}

fn label<T: DeserializeOwned>(name: &str) -> Result<T> {
    Ok(T::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(name))?)
}

fn topics(names: &str) -> Result<Vec<Topic>> {
    names.split(',').filter(|name| *name != "-").map(label).collect()
}
