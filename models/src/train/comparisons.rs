//! Examples for the heads that compare two texts.

use claude_mem_core::heads::{Heads, Judgement, Query, Said, change_inputs};
use claude_mem_core::model::dot;

use super::data::{Change, Person, Sentence};
use super::fit::Example;

fn said<'a>(sentence: &'a Sentence, judgement: &'a Judgement) -> Said<'a> {
    Said { text: &sentence.text, vector: sentence.embedding.meaning, terms: &sentence.terms, judgement }
}

/// Each request is put to its own person's memories. Some are also put to a stranger's, where the best match is no good.
pub fn relevance(heads: &Heads, people: &[&Person]) -> Vec<Example> {
    let judge = |person: &&Person| person.memories.iter().map(|memory| heads.judge(&memory.embedding)).collect();
    let judgements: Vec<Vec<Judgement>> = people.iter().map(judge).collect();
    let memories =
        |of: usize| people[of].memories.iter().zip(&judgements[of]).map(|(memory, judgement)| said(memory, judgement));
    let mut random = fastrand::Rng::with_seed(1);
    let mut examples = Vec::new();
    for (own, person) in people.iter().enumerate() {
        for (request, needed) in &person.requests {
            let query = Query::new(heads, &request.text, &request.embedding);
            let stranger =
                (random.usize(..3) == 0).then(|| ((own + random.usize(1..people.len())) % people.len(), [].as_slice()));
            for (whose, needed) in [(own, needed.as_slice())].into_iter().chain(stranger) {
                let inputs = query.relevance_inputs(&memories(whose).collect::<Vec<_>>()).into_iter().enumerate();
                examples.extend(inputs.map(|(at, inputs)| Example {
                    inputs: inputs.into(),
                    targets: vec![f32::from(needed.contains(&at))],
                }));
            }
        }
    }
    examples
}

/// Besides its own four, each statement meets changes that were written for others. All that one person said holds together.
pub fn outdates(heads: &Heads, changes: &[&Change], people: &[&Person]) -> Vec<Example> {
    let mut pairs: Vec<(&Sentence, &Sentence, bool)> = Vec::new();
    for (own, Change { earlier, later }) in changes.iter().enumerate() {
        pairs.extend(
            later.iter().enumerate().filter_map(|(column, later)| Some((earlier, later.as_ref()?, column < 2))),
        );
        let others = changes[(own + 1) % changes.len()].later[..2].iter();
        pairs.extend(others.flatten().map(|later| (earlier, later, false)));
    }
    // In a large store, something is always near.
    let unrelated: Vec<&Sentence> = people.iter().flat_map(|person| &person.memories).collect();
    for later in changes.iter().flat_map(|change| &change.later[..2]).flatten() {
        let mut near: Vec<(f32, &Sentence)> =
            unrelated.iter().map(|other| (dot(&other.embedding.meaning, &later.embedding.meaning), *other)).collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        // The very nearest are too often things that it really would replace.
        pairs.extend(near[2..4].iter().map(|(_, earlier)| (*earlier, later, false)));
    }
    for Person { memories, .. } in people {
        pairs.extend(
            (1..=3).flat_map(|step| memories.iter().zip(memories.iter().skip(step))).map(|(a, b)| (a, b, false)),
        );
    }
    let example = |(earlier, later, outdates): (&Sentence, &Sentence, bool)| {
        let [old, new] = [earlier, later].map(|sentence| heads.judge(&sentence.embedding));
        Example {
            inputs: change_inputs(heads, &said(earlier, &old), &said(later, &new)).into(),
            targets: vec![f32::from(outdates)],
        }
    };
    pairs.into_iter().map(example).collect()
}
