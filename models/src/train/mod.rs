//! Fits each head, and reports it on the part of the data that was kept out of training.

mod comparisons;
mod data;
mod descent;
mod fit;
mod lessons;
mod maps;
mod marks;
mod reader;
mod report;
mod source;

use std::path::Path;

use anyhow::Result;
use claude_mem_core::heads::{Centre, Heads, Network, Rarity};
use claude_mem_core::model::{CachedModel, DIMENSIONS};
use data::{Data, Person, Sentence};
use fit::{Example, Recipe, fit};

const WANTS: Recipe = Recipe { hidden: Some(64), dropout: 0.5, decay: 0.3, epochs: 24 };
/// A hidden layer would learn the habits of the data, and do worse on other text.
const LINEAR: Recipe = Recipe { hidden: None, dropout: 0.0, decay: 0.0, epochs: 20 };
const SMALL: Recipe = Recipe { hidden: Some(16), decay: 0.05, epochs: 30, ..LINEAR };
const FOLDS: usize = 3;

/// How a head that other heads feed is fitted. Those are fitted without each fold of people in turn, so that it sees them as
/// they are on new text.
struct Stage {
    people: fn(&Data) -> &[Person],
    fit_feeders: fn(&mut Heads, &Data, &[&Person]),
    examples: fn(&Heads, &Data, &[&Person]) -> Vec<Example>,
}

const RELEVANCE: Stage = Stage {
    people: |data| &data.people,
    fit_feeders: |heads, data, people| {
        heads.wants = fit(&comparisons::wants(data, people.iter().copied()), WANTS);
        heads.aim = maps::aim(heads, people.iter().copied().chain(&data.pairs));
    },
    examples: comparisons::relevance,
};
const OUTDATES: Stage = Stage {
    people: |data| &data.histories,
    fit_feeders: |heads, data, people| heads.slot = maps::slot(heads, &data.changes, people),
    examples: comparisons::outdates,
};
const FORGETS: Stage = Stage {
    people: |data| &data.histories,
    fit_feeders: |heads, _, people| heads.aim_to_forget = maps::aim_to_forget(heads, people),
    examples: comparisons::forgets,
};

pub fn train(model: &Path, folder: &Path, target: &Path) -> Result<()> {
    let model = CachedModel::open(model)?;
    let (data, held_out) = (Data::read(folder, &model, false)?, Data::read(folder, &model, true)?);
    let statements = data.statements.iter().map(|row| &row.sentence);
    let requests = data.requests.iter().map(|row| &row.sentence);
    let mut heads = Heads {
        reader: reader::fit(&lessons::lessons(&data)),
        statement_centre: centre(statements.clone()),
        request_centre: centre(requests.clone()),
        forget_centre: centre(
            data.histories.iter().flat_map(|person| &person.to_forget).map(|((request, _), _)| request),
        ),
        rarity: Rarity::count(statements.chain(requests).map(|sentence| sentence.text.as_str())),
        ..Heads::default()
    };
    report::reader(&heads.reader, &held_out);

    let mut fit_and_report = |name, head: fn(&mut Heads) -> &mut Network, recipe, stage: Stage| {
        let (people, mut examples) = (Vec::from_iter((stage.people)(&data)), Vec::new());
        for fold in 0..FOLDS {
            let part = |inside: bool| people.iter().enumerate().filter(move |(at, _)| (at % FOLDS == fold) == inside);
            let [inside, others] =
                [true, false].map(|inside| part(inside).map(|(_, person)| *person).collect::<Vec<_>>());
            (stage.fit_feeders)(&mut heads, &data, &others);
            examples.extend((stage.examples)(&heads, &data, &inside));
        }
        (stage.fit_feeders)(&mut heads, &data, &people);
        let held_out = (stage.examples)(&heads, &held_out, &Vec::from_iter((stage.people)(&held_out)));
        *head(&mut heads) = fit(&examples, recipe);
        report::head(name, head(&mut heads), &held_out);
    };
    fit_and_report("relevance", |heads| &mut heads.relevance, LINEAR, RELEVANCE);
    fit_and_report("outdates", |heads| &mut heads.outdates, SMALL, OUTDATES);
    fit_and_report("forgets", |heads| &mut heads.forgets, LINEAR, FORGETS);
    heads.takes = fit(&comparisons::takes(&heads, &data), SMALL);
    report::head("takes", &heads.takes, &comparisons::takes(&heads, &held_out));
    Ok(std::fs::write(target, postcard::to_stdvec(&heads)?)?)
}

fn centre<'a>(sentences: impl Iterator<Item = &'a Sentence> + Clone) -> Centre {
    let count = sentences.clone().count() as f32;
    let mean = |index: usize| sentences.clone().map(|sentence| sentence.embedding.meaning[index]).sum::<f32>() / count;
    Centre((0..DIMENSIONS).map(mean).collect())
}
