//! Precision and recall on the data that was kept out of training.

use std::ops::Range;

use claude_mem_core::extract::tags;
use claude_mem_core::heads::reader::{Reader, Texts, output};
use claude_mem_core::heads::{Bias, Network, likeliest};
use claude_mem_core::text::slice;

use super::data::{Data, Statement};
use super::fit::Example;
use super::lessons::lessons;
use super::marks::{Marked, Stretch};

/// Each outcome is whether something was chosen, and whether it should have been.
fn print(name: &str, outcomes: impl Iterator<Item = (bool, bool)>) {
    let (mut right, mut chosen, mut wanted) = (0.0, 0.0, 0.0);
    for (is_chosen, is_wanted) in outcomes {
        right += f32::from(is_chosen && is_wanted);
        (chosen, wanted) = (chosen + f32::from(is_chosen), wanted + f32::from(is_wanted));
    }
    println!("{name:<12} precision {:.3}  recall {:.3}  of {wanted}", right / chosen, right / wanted);
}

pub fn head(name: &str, head: &Network, held_out: &[Example]) {
    print(name, held_out.iter().map(|example| (head.chance(&example.inputs) > 0.5, example.is_so)));
}

pub fn reader(reader: &Reader, held_out: &Data) {
    let replies = || held_out.offers.iter().map(|offer| &offer.reply);
    stretches("statements", reader, held_out.messages.iter(), output::STATEMENT, |marked| &marked.stretches);
    stretches("subjects", reader, held_out.messages.iter(), output::SUBJECT, |marked| &marked.subjects);
    stretches("suggestions", reader, replies(), output::SUGGESTION, |marked| &marked.stretches);

    let sensitive = held_out.statements.iter().filter_map(|Statement { sentence, labels, .. }| {
        let topics = [&tags(&sentence.text, &reader.read(&sentence.embedding).judgement()), &labels.as_ref()?.topics];
        Some(topics.map(|topics| topics.iter().any(|topic| topic.is_sensitive())).into())
    });
    print("sensitive", sensitive);

    let lessons = lessons(held_out);
    let chances: Vec<Vec<f32>> =
        lessons.iter().map(|lesson| reader.pass(&Texts::of(lesson.embedding)).by_text.row(0).to_vec()).collect();
    let names = ["kind", "about", "shift", "need", "keep", "accepts", "topics"];
    for (name, outputs) in
        names.into_iter().zip(output::OF_A_TEXT.into_iter().chain([output::KEEP, output::ACCEPTS, output::TOPICS]))
    {
        let outcomes = lessons.iter().zip(&chances).flat_map(|(lesson, chances)| {
            let best =
                (outputs.start < output::KEEP.start).then(|| outputs.start + likeliest(&chances[outputs.clone()]));
            let outcome =
                move |at: usize| Some((best.map_or(chances[at] > 0.5, |best| best == at), lesson.by_text[at]? > 0.5));
            outputs.clone().filter_map(outcome)
        });
        print(name, outcomes);
    }
}

/// A stretch is right if it and a marked one have in common over four fifths of all that they cover.
fn stretches<'a>(
    name: &str,
    reader: &Reader,
    texts: impl Iterator<Item = &'a Marked>,
    tagging: Range<usize>,
    marked: fn(&Marked) -> &[Stretch],
) {
    let agree = |a: &Range<usize>, b: &Range<usize>| {
        5 * a.end.min(b.end).saturating_sub(a.start.max(b.start)) > 4 * (a.end.max(b.end) - a.start.min(b.start))
    };
    let mut outcomes = Vec::new();
    for text in texts {
        let mut found = Vec::new();
        for (window, embedding) in &text.windows {
            let within = reader.read(embedding).stretches(
                slice(&text.text, &(window.start..text.text.len())),
                tagging.clone(),
                Bias::NONE,
            );
            found.extend(
                within
                    .into_iter()
                    .map(|at| window.start + at.start..window.start + at.end)
                    .filter(|at| at.start < window.end),
            );
        }
        outcomes.extend(marked(text).iter().map(|(range, _)| (found.iter().any(|at| agree(at, range)), true)));
        found.retain(|at| !marked(text).iter().any(|(range, _)| agree(at, range)));
        outcomes.extend(found.iter().map(|_| (true, false)));
    }
    print(name, outcomes.into_iter());
}
