//! Fits each head, and reports it on the lines that were kept out of training.

mod data;
mod fit;

use std::path::Path;

use anyhow::Result;

use claude_mem_core::heads::{About, Heads, Linear, Need, Query, Topic};
use claude_mem_core::memory::Kind;
use claude_mem_core::model::{CachedModel, DIMENSIONS};
use claude_mem_core::text::terms;
use data::{Data, Pair, Sentence, Split};
use fit::{Example, Labels, fit};

/// Each request is also paired with this many memories that were written for other requests.
const STRANGERS: usize = 4;
const CHOICE_DECAY: f32 = 0.05;
const TOPIC_DECAY: f32 = 0.02;
const RELEVANCE_DECAY: f32 = 0.0003;

pub fn train(model: &Path, data: &Path, target: &Path) -> Result<()> {
    let Data { statements, requests, pairs } = Data::read(data, &CachedModel::open(model)?)?;
    let example = |sentence: &Sentence, targets| Some(Example { inputs: sentence.embedding.both(), targets });

    let mut heads = Heads {
        keep: head("keep", Labels::AnyOf, CHOICE_DECAY, &statements, |row| {
            example(&row.sentence, vec![f32::from(row.kept.is_some())])
        }),
        kind: head("kind", Labels::OneOf, CHOICE_DECAY, &statements, |row| {
            example(&row.sentence, flags(Kind::ALL, &[row.kept?.0]))
        }),
        about: head("about", Labels::OneOf, CHOICE_DECAY, &statements, |row| {
            example(&row.sentence, flags(About::ALL, &[row.kept?.1]))
        }),
        statement_topics: head("statement topics", Labels::AnyOf, TOPIC_DECAY, &statements, |row| {
            row.kept.and_then(|_| example(&row.sentence, flags(Topic::ALL, &row.topics)))
        }),
        need: head("need", Labels::OneOf, CHOICE_DECAY, &requests, |row| {
            example(&row.sentence, flags(Need::ALL, &[row.need]))
        }),
        request_topics: head("request topics", Labels::AnyOf, TOPIC_DECAY, &requests, |row| {
            example(&row.sentence, flags(Topic::ALL, &row.topics))
        }),
        statement_centre: centre(statements.training.iter().filter(|row| row.kept.is_some()).map(|row| &row.sentence)),
        request_centre: centre(requests.training.iter().map(|row| &row.sentence)),
        relevance: Linear::default(),
    };
    let examples =
        Split { training: pair_examples(&heads, &pairs.training), held_out: pair_examples(&heads, &pairs.held_out) };
    heads.relevance = fit_and_report("relevance", Labels::AnyOf, RELEVANCE_DECAY, &examples);
    Ok(std::fs::write(target, postcard::to_stdvec(&heads)?)?)
}

fn head<T>(name: &str, labels: Labels, decay: f32, rows: &Split<T>, example: impl Fn(&T) -> Option<Example>) -> Linear {
    let examples = |rows: &[T]| rows.iter().filter_map(&example).collect();
    fit_and_report(
        name,
        labels,
        decay,
        &Split { training: examples(&rows.training), held_out: examples(&rows.held_out) },
    )
}

fn fit_and_report(name: &str, labels: Labels, decay: f32, examples: &Split<Example>) -> Linear {
    let head = fit(&examples.training, labels, decay);
    let (mut right, mut chosen, mut wanted) = (0.0, 0.0, 0.0);
    for Example { inputs, targets } in &examples.held_out {
        let (best, chances) = (head.best(inputs), head.chances(inputs));
        for (label, target) in targets.iter().enumerate() {
            let choice = f32::from(if matches!(labels, Labels::OneOf) { label == best } else { chances[label] > 0.5 });
            (right, chosen, wanted) = (right + choice * target, chosen + choice, wanted + target);
        }
    }
    let held_out = examples.held_out.len();
    println!(
        "{name:<17} precision {:.2}  recall {:.2}  on {held_out} held-out examples",
        right / chosen,
        right / wanted
    );
    head
}

fn flags<T: PartialEq>(all: &[T], chosen: &[T]) -> Vec<f32> {
    all.iter().map(|label| f32::from(chosen.contains(label))).collect()
}

fn centre<'a>(sentences: impl Iterator<Item = &'a Sentence> + Clone) -> Vec<f32> {
    let count = sentences.clone().count() as f32;
    (0..DIMENSIONS)
        .map(|index| sentences.clone().map(|sentence| sentence.embedding.meaning[index]).sum::<f32>() / count)
        .collect()
}

fn pair_examples(heads: &Heads, pairs: &[Pair]) -> Vec<Example> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut examples = Vec::new();
    for (own, pair) in pairs.iter().enumerate() {
        for (requests, target) in [(&pair.relevant, 1.0), (&pair.irrelevant, 0.0)] {
            for request in requests {
                let query = Query::new(heads, &request.text, &request.embedding);
                let strangers =
                    (0..STRANGERS).map(|_| (&pairs[(own + random.usize(1..pairs.len())) % pairs.len()], 0.0));
                for (Pair { memory, .. }, target) in [(pair, target)].into_iter().chain(strangers) {
                    let topics = heads.judge(&memory.embedding).topics;
                    let inputs =
                        query.relevance_inputs(&memory.embedding.meaning, &terms(&memory.text), &topics).into();
                    examples.push(Example { inputs, targets: vec![target] });
                }
            }
        }
    }
    examples
}
