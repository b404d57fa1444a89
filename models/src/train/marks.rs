//! Texts with stretches marked in them: `{labels|words}`, `{words}` and `«name»`.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, bail};
use claude_mem_core::extract::embed_in_windows;
use claude_mem_core::heads::{About, Shift, Topic};
use claude_mem_core::memory::Kind;
use claude_mem_core::model::{CachedModel, Embedder, Embedding};
use claude_mem_core::text::{is_cjk, slice};
use fastrand::Rng;
use rayon::prelude::*;

use super::source::{label, labels};

#[derive(Clone)]
pub struct Labels {
    pub kind: Kind,
    pub about: About,
    pub topics: Vec<Topic>,
    pub shift: Option<Shift>,
}

pub type Stretch = (Range<usize>, Option<Labels>);

#[derive(Default)]
pub struct Marked {
    pub text: String,
    pub windows: Vec<(Range<usize>, Embedding)>,
    pub stretches: Vec<Stretch>,
    pub subjects: Vec<Stretch>,
}

impl Labels {
    pub fn new(kind: &str, about: &str, topics: &str, shift: Option<Shift>) -> Result<Self> {
        Ok(Self { kind: label(kind)?, about: label(about)?, topics: labels(topics)?, shift })
    }

    fn read(words: &str) -> Result<Self> {
        match words.split(' ').collect::<Vec<_>>()[..] {
            [kind, about, topics] => Self::new(kind, about, topics, Some(Shift::Plain)),
            [kind, about, topics, shift] => Self::new(kind, about, topics, Some(label(shift)?)),
            _ => bail!("expected three or four labels: {words}"),
        }
    }
}

impl Marked {
    pub fn read(line: &str, model: &dyn Embedder) -> Result<Self> {
        let mut marked = Self::default();
        for (position, part) in line.replace("\\n", "\n").split(['{', '}']).enumerate() {
            let (labels, words) = part.split_once('|').map_or((None, part), |(labels, words)| (Some(labels), words));
            let start = marked.text.len();
            for (position, words) in words.split(['«', '»']).enumerate() {
                let range = marked.text.len()..marked.text.len() + words.len();
                marked.subjects.extend((position % 2 == 1).then_some((range, None)));
                marked.text.push_str(words);
            }
            if position % 2 == 1 {
                marked.stretches.push((start..marked.text.len(), labels.map(Labels::read).transpose()?));
            }
        }
        marked.embedded(model)
    }

    fn embedded(self, model: &dyn Embedder) -> Result<Self> {
        Ok(Self { windows: embed_in_windows(&self.text, model)?, ..self })
    }

    /// Appends part of another text with the subjects in it, and returns where it now is.
    fn copy(&mut self, other: &Self, part: Range<usize>) -> Range<usize> {
        let start = self.text.len();
        let moved = |range: &Range<usize>| start + range.start - part.start..start + range.end - part.start;
        let inside = other.subjects.iter().filter(|(range, _)| part.contains(&range.start));
        self.subjects.extend(inside.map(|(range, _)| (moved(range), None)));
        self.text.push_str(slice(&other.text, &part));
        moved(&part)
    }
}

/// Each message again, with every stretch swapped for another of its kind in the same script. Where a stretch ends is then
/// learned from the words around it, and not by heart.
pub fn recombined(messages: &[Marked], seed: u64, model: &CachedModel) -> Result<Vec<Marked>> {
    let sort = |message: &Marked, (range, labels): &Stretch| {
        (labels.as_ref().map(|labels| labels.kind), slice(&message.text, range).contains(is_cjk))
    };
    let mut alike: BTreeMap<_, Vec<(&Marked, &Stretch)>> = BTreeMap::new();
    for message in messages {
        message
            .stretches
            .iter()
            .for_each(|stretch| alike.entry(sort(message, stretch)).or_default().push((message, stretch)));
    }
    let recombine = |(number, message): (usize, &Marked)| {
        let (mut marked, mut random, mut done) = (Marked::default(), Rng::with_seed(seed << 32 | number as u64), 0);
        for stretch in &message.stretches {
            marked.copy(message, done..stretch.0.start);
            let others = &alike[&sort(message, stretch)];
            let (other, (range, labels)) = others[random.usize(..others.len())];
            let range = marked.copy(other, range.clone());
            marked.stretches.push((range, labels.clone()));
            done = stretch.0.end;
        }
        marked.copy(message, done..message.text.len());
        marked.embedded(model)
    };
    messages.par_iter().enumerate().filter(|(_, message)| !message.stretches.is_empty()).map(recombine).collect()
}
