//! Fits each head, and reports it on the part of the data that was kept out of training.

mod comparisons;
mod data;
mod fit;
mod maps;
mod sentences;

use std::path::Path;

use anyhow::Result;
use claude_mem_core::heads::{Centre, Heads, Network, Rarity};
use claude_mem_core::model::{CachedModel, DIMENSIONS};
use data::{Data, Sentence};
use fit::{Example, Labels, Recipe, fit};

const ONE_OF: Recipe = Recipe { labels: Labels::OneOf, hidden: Some(64), dropout: 0.5, decay: 0.3, epochs: 24 };
const ANY_OF: Recipe = Recipe { labels: Labels::AnyOf, ..ONE_OF };
const TOPICS: Recipe = Recipe { hidden: Some(96), dropout: 0.3, decay: 0.1, epochs: 30, ..ANY_OF };
/// Linear, because a hidden layer learns the habits of the data and does worse on other text.
const RELEVANCE: Recipe = Recipe { labels: Labels::AnyOf, hidden: None, dropout: 0.0, decay: 0.0, epochs: 12 };
const OUTDATES: Recipe = Recipe { hidden: Some(16), decay: 0.05, epochs: 30, ..RELEVANCE };
/// A head that feeds another is fitted without each fold in turn, so that the second sees it as it is on new text.
const FOLDS: usize = 3;

pub fn train(model: &Path, folder: &Path, target: &Path) -> Result<()> {
    let model = CachedModel::open(model)?;
    let (data, held_out) = (Data::read(folder, &model, false)?, Data::read(folder, &model, true)?);
    let head = |name, recipe, examples: fn(&Data) -> Vec<Example>| {
        fit_and_report(name, recipe, &examples(&data), &examples(&held_out))
    };
    let statements = data.statements.iter().map(|row| &row.sentence);
    let requests = data.requests.iter().map(|row| &row.sentence);
    let mut heads = Heads {
        keep: head("keep", ANY_OF, sentences::keep),
        kind: head("kind", ONE_OF, sentences::kind),
        about: head("about", ONE_OF, sentences::about),
        topics: head("topics", TOPICS, sentences::topics),
        need: head("need", ONE_OF, sentences::need),
        reaction: head("reaction", ONE_OF, sentences::reaction),
        suggests: head("suggests", ANY_OF, sentences::suggests),
        statement_centre: centre(statements.clone()),
        request_centre: centre(requests.clone()),
        rarity: Rarity::count(statements.chain(requests).map(|sentence| sentence.text.as_str())),
        ..Heads::default()
    };

    let (mut relevance, mut outdates) = (Vec::new(), Vec::new());
    for fold in 0..FOLDS {
        let ((people, other_people), (changes, other_changes)) =
            (split(&data.people, fold), split(&data.changes, fold));
        heads.wants = fit(&sentences::wants(&data, other_people.iter().copied()), ANY_OF);
        heads.aim = maps::aim(&heads, other_people.into_iter().chain(&data.pairs));
        heads.slot = maps::slot(&heads, other_changes.iter().copied());
        heads.shift = fit(&sentences::shift(&data, other_changes.into_iter()), ONE_OF);
        relevance.extend(comparisons::relevance(&heads, &people));
        outdates.extend(comparisons::outdates(&heads, &changes, &people));
    }
    heads.aim = maps::aim(&heads, data.people.iter().chain(&data.pairs));
    heads.wants = head("wants", ANY_OF, |data| sentences::wants(data, data.people.iter()));
    heads.slot = maps::slot(&heads, data.changes.iter());
    heads.shift = head("shift", ONE_OF, |data| sentences::shift(data, data.changes.iter()));
    let (people, changes) = (Vec::from_iter(&held_out.people), Vec::from_iter(&held_out.changes));
    heads.relevance = fit_and_report("relevance", RELEVANCE, &relevance, &comparisons::relevance(&heads, &people));
    heads.outdates = fit_and_report("outdates", OUTDATES, &outdates, &comparisons::outdates(&heads, &changes, &people));
    Ok(std::fs::write(target, postcard::to_stdvec(&heads)?)?)
}

/// The rows in the fold, and the rest.
fn split<T>(rows: &[T], fold: usize) -> (Vec<&T>, Vec<&T>) {
    let part = |inside: bool| {
        rows.iter().enumerate().filter(|(at, _)| (at % FOLDS == fold) == inside).map(|(_, row)| row).collect()
    };
    (part(true), part(false))
}

fn fit_and_report(name: &str, recipe: Recipe, training: &[Example], held_out: &[Example]) -> Network {
    let head = fit(training, recipe);
    let (mut right, mut chosen, mut wanted) = (0.0, 0.0, 0.0);
    for Example { inputs, targets } in held_out {
        let (best, chances) = (head.best(inputs), head.chances(inputs));
        for (label, target) in targets.iter().enumerate() {
            let choice = f32::from(if recipe.labels == Labels::OneOf { label == best } else { chances[label] > 0.5 });
            (right, chosen, wanted) = (right + choice * target, chosen + choice, wanted + target);
        }
    }
    println!(
        "{name:<10} precision {:.2}  recall {:.2}  on {} held-out examples",
        right / chosen,
        right / wanted,
        held_out.len()
    );
    head
}

fn centre<'a>(sentences: impl Iterator<Item = &'a Sentence> + Clone) -> Centre {
    let count = sentences.clone().count() as f32;
    let mean = |index: usize| sentences.clone().map(|sentence| sentence.embedding.meaning[index]).sum::<f32>() / count;
    Centre((0..DIMENSIONS).map(mean).collect())
}
