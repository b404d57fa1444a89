//! Examples for the heads that compare two texts.

use claude_mem_core::heads::{Answer, Compared, Heads, Judgement, Need, Offered, Query, Said};
use claude_mem_core::model::dot;
use claude_mem_core::text::slice;
use rayon::prelude::*;

use super::data::{Data, Offer, Person, Pointing, Sentence};
use super::fit::Example;

fn judged<'a>(heads: &Heads, sentences: impl IntoIterator<Item = &'a Sentence>) -> Vec<(&'a Sentence, Judgement)> {
    sentences.into_iter().map(|sentence| (sentence, heads.reader.read(&sentence.embedding).judgement())).collect()
}

fn said<'a>((sentence, judgement): &'a (&Sentence, Judgement)) -> Said<'a> {
    Said { text: &sentence.text, vector: sentence.embedding.meaning, terms: &sentence.terms, judgement }
}

fn examples<const WIDTH: usize>(inputs: impl IntoIterator<Item = [f32; WIDTH]>, meant: &[usize]) -> Vec<Example> {
    inputs
        .into_iter()
        .enumerate()
        .map(|(at, inputs)| Example { inputs: inputs.into(), is_so: meant.contains(&at) })
        .collect()
}

/// Each request is put to its own person's memories. Every third is also put to a stranger's, where the best match is no good.
pub fn relevance(heads: &Heads, _: &Data, people: &[&Person]) -> Vec<Example> {
    let memories: Vec<_> = people.par_iter().map(|person| judged(heads, &person.memories)).collect();
    let of_one = |own: usize| {
        let (mut found, mut random) = (Vec::new(), fastrand::Rng::with_seed(own as u64));
        for (request, needed) in &people[own].requests {
            let query = Query::new(heads, &request.text, &request.embedding);
            let stranger =
                (random.usize(..3) == 0).then(|| ((own + random.usize(1..people.len())) % people.len(), [].as_slice()));
            for (whose, needed) in [(own, needed.as_slice())].into_iter().chain(stranger) {
                found.extend(examples(
                    query.relevance_inputs(&memories[whose].iter().map(said).collect::<Vec<_>>()),
                    needed,
                ));
            }
        }
        found
    };
    (0..people.len()).into_par_iter().flat_map_iter(of_one).collect()
}

pub fn forgets(heads: &Heads, _: &Data, people: &[&Person]) -> Vec<Example> {
    let of_one = |person: &&Person| {
        let memories = judged(heads, &person.memories);
        let memories: Vec<Said> = memories.iter().map(said).collect();
        let of_a_request = |((request, meant), words): &(Pointing, Sentence)| {
            let query = Query::new(heads, &words.text, &words.embedding);
            examples(query.forgetting_inputs(&request.embedding.meaning, &memories), meant)
        };
        person.to_forget.iter().flat_map(of_a_request).collect::<Vec<_>>()
    };
    people.par_iter().flat_map_iter(of_one).collect()
}

/// Each change meets its person's memories, which all hold together, and two near ones of other people's.
pub fn outdates(heads: &Heads, data: &Data, people: &[&Person]) -> Vec<Example> {
    let strangers: Vec<&Sentence> = data.people.iter().flat_map(|person| &person.memories).collect();
    let of_one = |person: &&Person| {
        let memories = judged(heads, &person.memories);
        let earlier: Vec<Compared> = memories.iter().map(|memory| Compared::new(heads, said(memory))).collect();
        let mut found = examples(earlier.windows(2).map(|pair| pair[0].change_inputs(&pair[1])), &[]);
        for (change, outdated) in &person.changes {
            let mut near: Vec<(f32, &Sentence)> = strangers
                .iter()
                .map(|other| (dot(&other.embedding.meaning, &change.embedding.meaning), *other))
                .collect();
            near.sort_by(|a, b| b.0.total_cmp(&a.0));
            // The very nearest are too often things that it really would replace.
            let others = judged(heads, [change, near[30].1, near[100].1]);
            let [later, first, second] = [0, 1, 2].map(|at| Compared::new(heads, said(&others[at])));
            found.extend(examples(
                earlier.iter().chain([&first, &second]).map(|old| old.change_inputs(&later)),
                outdated,
            ));
        }
        found
    };
    people.par_iter().flat_map_iter(of_one).collect()
}

/// Besides its own answers, each reply is followed by three messages that go on to something else.
pub fn takes(heads: &Heads, data: &Data) -> Vec<Example> {
    let of_one = |(number, Offer { reply, options, answers }): (usize, &Offer)| {
        let offered = options.iter().map(|option| Offered { text: &option.text, vector: option.embedding.meaning });
        let offered: Vec<Offered> = offered.collect();
        let afterword =
            slice(&reply.text, &(reply.stretches.last().map_or(0, |(range, _)| range.end)..reply.text.len()));
        let message = &data.messages[number * 7 % data.messages.len()];
        let request = &data.requests[number * 7 % data.requests.len()].sentence;
        let statement = &data.statements[number * 7 % data.statements.len()].sentence;
        let unrelated = [
            (&message.text, &message.windows[0].1),
            (&request.text, &request.embedding),
            (&statement.text, &statement.embedding),
        ]
        .map(|(text, embedding)| (None, text, embedding));
        let answers = answers.iter().map(|(taken, answer)| (*taken, &answer.text, &answer.embedding));
        let examples = |(taken, text, embedding): (Option<usize>, &String, _)| {
            let answer = Answer { text, reading: &heads.reader.read(embedding) };
            let inputs = answer.choice_inputs(heads, &offered, afterword).into_iter();
            inputs.map(move |(at, inputs)| Example { inputs: inputs.into(), is_so: taken == Some(at) })
        };
        answers.chain(unrelated).flat_map(examples).collect::<Vec<_>>()
    };
    data.offers.par_iter().enumerate().skip(1).step_by(2).flat_map_iter(of_one).collect()
}

pub fn wants<'a>(data: &'a Data, people: impl Iterator<Item = &'a Person>) -> Vec<Example> {
    let answered = people.flat_map(|person| &person.requests).filter(|(_, needed)| !needed.is_empty());
    let labelled = data.requests.iter().map(|row| (&row.sentence, row.need != Need::None));
    let all = labelled.chain(answered.map(|(request, _)| (request, true)));
    all.map(|(request, is_so)| Example { inputs: request.embedding.summary(), is_so }).collect()
}
