//! Examples for the heads that read one text.

use claude_mem_core::heads::{About, Need, Reaction, Shift, Topic};
use claude_mem_core::memory::Kind;

use super::data::{Change, Data, Person, Sentence};
use super::fit::Example;

fn example(sentence: &Sentence, targets: Vec<f32>) -> Example {
    Example { inputs: sentence.embedding.both(), targets }
}

fn flags<T: PartialEq>(all: &[T], chosen: &[T]) -> Vec<f32> {
    all.iter().map(|label| f32::from(chosen.contains(label))).collect()
}

/// Every memory that was written for another head is worth keeping too, and no one-off request is.
pub fn keep(data: &Data) -> Vec<Example> {
    let labelled = data.statements.iter().map(|row| (&row.sentence, row.kept.is_some()));
    let memories = data.people.iter().chain(&data.pairs).flat_map(|person| &person.memories);
    let changed = data.changes.iter().flat_map(|Change { earlier, later }| later[0].iter().chain([earlier]));
    let requests = data.requests.iter().filter(|row| row.need != Need::Personal).map(|row| &row.sentence);
    let acceptances =
        data.reactions.iter().filter(|(reaction, _)| *reaction == Reaction::Builds).map(|(_, sentence)| sentence);
    let all = labelled.chain(memories.chain(changed).map(|sentence| (sentence, true)));
    let all = all.chain(requests.chain(acceptances).map(|sentence| (sentence, false)));
    all.map(|(sentence, kept)| example(sentence, vec![f32::from(kept)])).collect()
}

pub fn kind(data: &Data) -> Vec<Example> {
    data.statements.iter().filter_map(|row| Some(example(&row.sentence, flags(Kind::ALL, &[row.kept?.0])))).collect()
}

pub fn about(data: &Data) -> Vec<Example> {
    data.statements.iter().filter_map(|row| Some(example(&row.sentence, flags(About::ALL, &[row.kept?.1])))).collect()
}

pub fn topics(data: &Data) -> Vec<Example> {
    let statements = data.statements.iter().filter(|row| row.kept.is_some()).map(|row| (&row.sentence, &row.topics));
    let all = statements.chain(data.requests.iter().map(|row| (&row.sentence, &row.topics)));
    all.map(|(sentence, topics)| example(sentence, flags(Topic::ALL, topics))).collect()
}

pub fn need(data: &Data) -> Vec<Example> {
    data.requests.iter().map(|row| example(&row.sentence, flags(Need::ALL, &[row.need]))).collect()
}

pub fn wants<'a>(data: &'a Data, people: impl Iterator<Item = &'a Person>) -> Vec<Example> {
    let answered = people.flat_map(|person| &person.requests).filter(|(_, needed)| !needed.is_empty());
    let labelled = data.requests.iter().map(|row| (&row.sentence, row.need != Need::None));
    let all = labelled.chain(answered.map(|(request, _)| (request, true)));
    all.map(|(request, wants)| example(request, vec![f32::from(wants)])).collect()
}

pub fn reaction(data: &Data) -> Vec<Example> {
    // Most messages that follow a reply simply go on to something else.
    let statements = data.statements.iter().step_by(6).filter(|row| !matches!(row.kept, Some((Kind::Decision, _))));
    let others = statements.map(|row| &row.sentence).chain(data.requests.iter().step_by(6).map(|row| &row.sentence));
    let all = data.reactions.iter().map(|(reaction, sentence)| (*reaction, sentence));
    let all = all.chain(others.map(|sentence| (Reaction::Other, sentence)));
    all.map(|(reaction, sentence)| example(sentence, flags(Reaction::ALL, &[reaction]))).collect()
}

pub fn suggests(data: &Data) -> Vec<Example> {
    data.replies.iter().map(|(suggests, sentence)| example(sentence, vec![f32::from(*suggests)])).collect()
}

pub fn shift<'a>(data: &'a Data, changes: impl Iterator<Item = &'a Change>) -> Vec<Example> {
    let labelled = changes.flat_map(|Change { earlier, later: [replaces, ends, adds, _] }| {
        [Some(earlier), replaces.as_ref(), ends.as_ref(), adds.as_ref()].into_iter().zip(Shift::ALL.iter().copied())
    });
    let chatter = data
        .statements
        .iter()
        .filter(|row| row.kept.is_none())
        .step_by(3)
        .map(|row| (Some(&row.sentence), Shift::Plain));
    labelled
        .chain(chatter)
        .filter_map(|(sentence, shift)| Some(example(sentence?, flags(Shift::ALL, &[shift]))))
        .collect()
}
