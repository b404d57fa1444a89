//! The files under `models/data`, as records of labelled columns.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::de::{DeserializeOwned, IntoDeserializer};

/// Of every so many lines or people, one is kept out of training to measure on.
const HELD_OUT_EVERY: usize = 8;

pub struct Source<'a> {
    pub folder: &'a Path,
    pub held_out: bool,
}

impl Source<'_> {
    pub fn rows<T: Send, const COLUMNS: usize>(
        &self,
        name: &str,
        parse: impl Fn([&str; COLUMNS]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.records(name, "\n", |line| parse(columns(line)?))
    }

    pub fn records<T: Send>(
        &self,
        name: &str,
        separator: &str,
        parse: impl Fn(&str) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let folder = self.folder.join(name);
        eprintln!("Embedding {}", folder.display());
        let listing = fs::read_dir(&folder).with_context(|| format!("reading {}", folder.display()))?;
        let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort();
        let mut found = Vec::new();
        for path in paths {
            let contents = fs::read_to_string(&path)?;
            let numbered = contents.trim().split(separator).zip(1..);
            let records: Vec<_> =
                numbered.filter(|(_, number)| (number % HELD_OUT_EVERY == 0) == self.held_out).collect();
            let parse =
                |(record, number)| parse(record).with_context(|| format!("{}, record {number}", path.display()));
            found.extend(records.into_par_iter().map(parse).collect::<Result<Vec<T>>>()?);
        }
        Ok(found)
    }
}

pub fn columns<const COLUMNS: usize>(line: &str) -> Result<[&str; COLUMNS]> {
    line.split('\t').collect::<Vec<_>>().try_into().ok().with_context(|| format!("expected {COLUMNS} columns: {line}"))
}

pub fn label<T: DeserializeOwned>(name: &str) -> Result<T> {
    Ok(T::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(name))?)
}

pub fn labels<T: DeserializeOwned>(names: &str) -> Result<Vec<T>> {
    list(names).map(label).collect()
}

fn list(names: &str) -> impl Iterator<Item = &str> {
    names.split(',').filter(|name| *name != "-")
}

pub fn positions(numbers: &str, count: usize) -> Result<Vec<usize>> {
    let position = |number: &str| number.parse::<usize>().ok()?.checked_sub(1).filter(|at| *at < count);
    list(numbers).map(|number| position(number).with_context(|| format!("there is no memory {number}"))).collect()
}
