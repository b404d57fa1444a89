//! What the reader is taught: for each text, the answers that its data gives.

use std::ops::Range;

use claude_mem_core::heads::reader::output;
use claude_mem_core::heads::{Need, Shift, Tag, Topic};
use claude_mem_core::model::Embedding;

use super::data::{Change, Data, Sentence};
use super::marks::{Labels, Marked, Stretch};

/// Each answer is one or zero, if it is known.
pub struct Lesson<'a> {
    pub embedding: &'a Embedding,
    pub summary: Vec<f32>,
    pub by_token: Vec<[Option<f32>; output::SUBJECT.end]>,
    pub by_text: [Option<f32>; output::TOPICS.end],
}

fn choose(answers: &mut [Option<f32>], choice: Range<usize>, label: impl Into<usize>) {
    answers[choice.clone()].fill(Some(0.0));
    answers[choice.start + label.into()] = Some(1.0);
}

fn describe(answers: &mut [Option<f32>], labels: &Labels) {
    choose(answers, output::KIND, labels.kind);
    choose(answers, output::ABOUT, labels.about);
    labels.shift.into_iter().for_each(|shift| choose(answers, output::SHIFT, shift));
}

impl<'a> Lesson<'a> {
    fn on(embedding: &'a Embedding) -> Self {
        let by_token = vec![[None; _]; embedding.tokens.len()];
        Self { embedding, summary: embedding.summary(), by_token, by_text: [None; _] }
    }

    fn choosing(mut self, choice: Range<usize>, label: impl Into<usize>) -> Self {
        choose(&mut self.by_text, choice, label);
        self
    }

    fn about(mut self, topics: &[Topic]) -> Self {
        let answers = self.by_text[output::TOPICS].iter_mut().zip(Topic::ALL);
        answers.for_each(|(answer, topic)| *answer = Some(topics.contains(topic).into()));
        self
    }

    fn answering(mut self, question: Range<usize>, is_so: bool) -> Self {
        self.by_text[question.start] = Some(is_so.into());
        self
    }

    /// A message that is this statement and no more.
    fn standing_alone(self, is_kept: bool) -> Self {
        let whole = is_kept.then_some((0..usize::MAX, None));
        self.answering(output::KEEP, is_kept).tagged(output::STATEMENT, 0, whole.as_slice())
    }

    /// `offset` is where the embedded text starts, in the bytes that the stretches count.
    fn tagged(mut self, tagging: Range<usize>, offset: usize, stretches: &[Stretch]) -> Self {
        let spelled = self.embedding.tokens.iter().enumerate().filter(|(_, token)| !token.is_empty());
        let stretch_of =
            |token: &Range<usize>| stretches.iter().position(|(range, _)| range.contains(&(offset + token.end - 1)));
        let placed: Vec<(usize, Option<usize>)> = spelled.map(|(at, token)| (at, stretch_of(token))).collect();
        for run in placed.chunk_by(|a, b| a.1 == b.1) {
            for (position, &(at, stretch)) in run.iter().enumerate() {
                let tag = match (stretch, position == 0, position + 1 == run.len()) {
                    (None, ..) => Tag::Outside,
                    (_, true, true) => Tag::Alone,
                    (_, true, false) => Tag::Opens,
                    (_, false, true) => Tag::Closes,
                    (_, false, false) => Tag::Continues,
                };
                choose(&mut self.by_token[at], tagging.clone(), tag);
                if let Some((_, Some(labels))) = stretch.map(|stretch| &stretches[stretch]) {
                    describe(&mut self.by_token[at], labels);
                }
            }
        }
        self
    }
}

fn on(sentence: &Sentence) -> Lesson<'_> {
    Lesson::on(&sentence.embedding)
}

fn in_windows(marked: &Marked, tagging: Range<usize>) -> impl Iterator<Item = (usize, Lesson<'_>)> {
    let lessons = marked.windows.iter().map(|(range, embedding)| (range.start, Lesson::on(embedding)));
    lessons.map(move |(offset, lesson)| (offset, lesson.tagged(tagging.clone(), offset, &marked.stretches)))
}

pub fn lessons(data: &Data) -> Vec<Lesson<'_>> {
    let mut all = Vec::new();
    for (number, message) in data.messages.iter().enumerate() {
        for (offset, lesson) in in_windows(message, output::STATEMENT) {
            let lesson = lesson.tagged(output::SUBJECT, offset, &message.subjects);
            // Most messages that follow a reply simply go on to something else.
            all.push(if number % 5 == 0 { lesson.answering(output::ACCEPTS, false) } else { lesson });
        }
    }
    for row in &data.statements {
        let mut lesson = on(&row.sentence).answering(output::KEEP, row.labels.is_some());
        if row.stands_alone {
            lesson = lesson.standing_alone(row.labels.is_some());
        }
        if let Some(labels) = &row.labels {
            describe(&mut lesson.by_text, labels);
            lesson = lesson.about(&labels.topics);
        }
        all.push(lesson);
    }
    for (number, row) in data.requests.iter().enumerate() {
        let lesson = on(&row.sentence).choosing(output::NEED, row.need).about(&row.topics);
        let lesson = if row.need == Need::Personal { lesson } else { lesson.standing_alone(false) };
        all.push(if number % 6 == 0 { lesson.answering(output::ACCEPTS, false) } else { lesson });
    }
    let to_forget = data.histories.iter().flat_map(|history| &history.to_forget);
    let memories = data.people.iter().chain(&data.pairs).flat_map(|person| &person.memories);
    all.extend(memories.map(|memory| on(memory).standing_alone(true)));
    all.extend(
        to_forget.map(|((request, _), _)| on(request).choosing(output::NEED, Need::Forget).standing_alone(false)),
    );
    for Change { earlier, later: [replaces, ends, adds, _] } in &data.changes {
        let shifted = [Some(earlier), replaces.as_ref(), ends.as_ref(), adds.as_ref()].into_iter().zip(Shift::ALL);
        all.extend(
            shifted.filter_map(|(sentence, shift)| {
                Some(on(sentence?).choosing(output::SHIFT, *shift).standing_alone(true))
            }),
        );
    }
    all.extend(data.reactions.iter().map(|(accepts, sentence)| on(sentence).answering(output::ACCEPTS, *accepts)));
    for offer in &data.offers {
        all.extend(in_windows(&offer.reply, output::SUGGESTION).map(|(_, lesson)| lesson));
    }
    // The rest of the answers are left for the head that weighs the reader's opinion of them.
    for (taken, answer) in data.offers.iter().step_by(2).flat_map(|offer| &offer.answers) {
        let lesson = on(answer).answering(output::ACCEPTS, taken.is_some());
        let lesson = if taken.is_some() { lesson.standing_alone(false) } else { lesson };
        all.push(lesson);
    }
    all
}
