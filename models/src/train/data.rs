//! The labelled texts under `models/data`, embedded. Its README has the formats.

use std::path::Path;

use anyhow::{Context, Result, bail};
use claude_mem_core::extract::{Named, named_in, remarks};
use claude_mem_core::heads::{Need, Topic};
use claude_mem_core::model::{CachedModel, Embedder, Embedding};
use claude_mem_core::text::{Term, overwrite, slice, terms};
use rayon::prelude::*;

use super::marks::{Labels, Marked, recombined};
use super::source::{Source, columns, label, labels, positions};

const RECOMBINATIONS: u64 = 2;

pub struct Sentence {
    pub text: String,
    pub terms: Vec<Term>,
    pub embedding: Embedding,
}

pub struct Statement {
    pub sentence: Sentence,
    /// Absent if there is nothing to remember.
    pub labels: Option<Labels>,
    /// It was not cut out of a message.
    pub stands_alone: bool,
}

pub struct Request {
    pub sentence: Sentence,
    pub need: Need,
    pub topics: Vec<Topic>,
}

/// A text, and the positions of the memories that it bears on.
pub type Pointing = (Sentence, Vec<usize>);

#[derive(Default)]
pub struct Person {
    pub memories: Vec<Sentence>,
    pub requests: Vec<Pointing>,
    pub changes: Vec<Pointing>,
    /// Requests to forget, each with the words of it that say what is meant.
    pub to_forget: Vec<(Pointing, Sentence)>,
}

pub struct Change {
    pub earlier: Sentence,
    /// One that replaces it, one that ends it, one that adds to it, and a look-alike.
    pub later: [Option<Sentence>; 4],
}

pub struct Offer {
    pub reply: Marked,
    pub options: Vec<Sentence>,
    /// Each with the option that it takes.
    pub answers: Vec<(Option<usize>, Sentence)>,
}

pub struct Data {
    pub messages: Vec<Marked>,
    pub statements: Vec<Statement>,
    pub requests: Vec<Request>,
    pub people: Vec<Person>,
    /// People with one memory each.
    pub pairs: Vec<Person>,
    pub histories: Vec<Person>,
    pub changes: Vec<Change>,
    /// Each with whether it takes a suggestion.
    pub reactions: Vec<(bool, Sentence)>,
    pub offers: Vec<Offer>,
}

impl Data {
    pub fn read(folder: &Path, model: &CachedModel, held_out: bool) -> Result<Self> {
        let (source, parser) = (Source { folder, held_out }, Parser(model));
        let mut messages = source.records("messages", "\n", |line| Marked::read(line, model))?;
        let mut statements = source.rows("statements", |[kind, about, topics, text]| {
            let labels = (kind != "none").then(|| Labels::new(kind, about, topics, None)).transpose()?;
            Ok(Statement { sentence: parser.clause(text)?, labels, stands_alone: true })
        })?;
        let parts = messages.par_iter().map(|message| parser.parts_of(message)).collect::<Result<Vec<_>>>()?;
        statements.extend(parts.into_iter().flatten());
        let written = messages.len();
        for seed in 0..if held_out { 0 } else { RECOMBINATIONS } {
            messages.extend(recombined(&messages[..written], seed, model)?);
        }
        Ok(Self {
            messages,
            statements,
            requests: source.rows("requests", |[need, topics, text]| {
                Ok(Request { sentence: parser.sentence(text)?, need: label(need)?, topics: labels(topics)? })
            })?,
            people: source.records("people", "\n\n", |lines| parser.person(lines))?,
            histories: source.records("histories", "\n\n", |lines| parser.person(lines))?,
            pairs: source.rows("pairs", |[memory, direct, implied, near, general]| {
                let requests = [(direct, vec![0]), (implied, vec![0]), (near, vec![]), (general, vec![])];
                let requests = requests.into_iter().map(|(text, needed)| Ok((parser.sentence(text)?, needed)));
                Ok(Person {
                    memories: vec![parser.clause(memory)?],
                    requests: requests.collect::<Result<_>>()?,
                    ..Person::default()
                })
            })?,
            changes: source.rows("changes", |[earlier, replaces, ends, adds, looks_alike]| {
                let later = |text| (text != "-").then(|| parser.clause(text)).transpose();
                let later = [later(replaces)?, later(ends)?, later(adds)?, later(looks_alike)?];
                Ok(Change { earlier: parser.clause(earlier)?, later })
            })?,
            reactions: source
                .rows("reactions", |[reaction, text]| Ok((reaction != "other", parser.sentence(text)?)))?,
            offers: source.records("offers", "\n", |line| parser.offer(line))?,
        })
    }
}

struct Parser<'a>(&'a CachedModel);

impl Parser<'_> {
    fn sentence(&self, text: &str) -> Result<Sentence> {
        Ok(Sentence { text: text.into(), terms: terms(text), embedding: self.0.embed(text)? })
    }

    /// As the extractor cuts it.
    fn clause(&self, text: &str) -> Result<Sentence> {
        self.sentence(text.trim_end_matches(['.', '!', '。', '！']))
    }

    /// Its marked stretches, and the remarks between them.
    fn parts_of(&self, message: &Marked) -> Result<Vec<Statement>> {
        let mut rest = message.text.clone();
        message.stretches.iter().for_each(|(range, _)| overwrite(&mut rest, range, '\n'));
        let parts = message.stretches.iter().cloned().chain(remarks(&rest).into_iter().map(|range| (range, None)));
        let statement = |(range, labels)| {
            Ok(Statement { sentence: self.clause(slice(&message.text, &range))?, labels, stands_alone: false })
        };
        parts.map(statement).collect()
    }

    fn person(&self, lines: &str) -> Result<Person> {
        let mut person = Person::default();
        for line in lines.lines() {
            let [role, numbers, text] = columns(line)?;
            let meant = || positions(numbers, person.memories.len());
            match role {
                "M" => person.memories.push(self.clause(text)?),
                "R" => person.requests.push((self.sentence(text)?, meant()?)),
                "C" => person.changes.push((self.clause(text)?, meant()?)),
                "F" => {
                    if let Some(Named { request, words }) = named_in(text) {
                        person.to_forget.push(((self.sentence(&request)?, meant()?), self.sentence(&words)?));
                    }
                }
                _ => bail!("a line starts with none of M, R, C and F: {line}"),
            }
        }
        Ok(person)
    }

    fn offer(&self, line: &str) -> Result<Offer> {
        let (reply, answers) = line.split_once('\t').context("a reply has no answers")?;
        let reply = Marked::read(reply, self.0)?;
        let options = reply.stretches.iter().map(|(range, _)| self.clause(slice(&reply.text, range)));
        let answer = |column: &str| {
            let (number, text) = column.split_once(':').context("an answer has no number")?;
            Ok((number.parse::<usize>()?.checked_sub(1), self.sentence(text)?))
        };
        let (options, answers) =
            (options.collect::<Result<_>>()?, answers.split('\t').map(answer).collect::<Result<_>>()?);
        Ok(Offer { reply, options, answers })
    }
}
