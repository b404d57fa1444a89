//! Fits the reader to all its tasks at once. The seed is fixed, and the result does not depend on the number of cores.

use claude_mem_core::heads::reader::{Pass, REACHES, Reader, Texts, output};
use claude_mem_core::heads::{Layer, rows};
use claude_mem_core::model::DIMENSIONS;
use fastrand::Rng;
use half::slice::HalfFloatSliceExt;
use ndarray::{Array2, Zip, s};

use super::descent::{Adam, Scaling, fresh_layer, gradient, matrix, rate, through_rectifier};
use super::lessons::Lesson;

const WIDTH: usize = 160;
const OVERALL_WIDTH: usize = 192;
const EPOCHS: usize = 20;
const BATCH: usize = 96;
const RATE: f32 = 0.002;
const DECAY: f32 = 0.1;
const STATE_DROPOUT: f32 = 0.35;
const SUMMARY_DROPOUT: f32 = 0.45;
/// How much an error on one token counts, against one on a whole text.
const TOKEN_WEIGHT: f32 = 0.6;
/// What is left of that for a label that every token of a stretch repeats.
const REPEATED: f32 = 0.2;
const LAYERS: usize = REACHES.len() + 4;

pub fn fit(lessons: &[Lesson]) -> Reader {
    let mut random = Rng::with_seed(1);
    let mut reader = Reader {
        entry: fresh_layer(DIMENSIONS, WIDTH, &mut random),
        convolutions: REACHES.map(|_| fresh_layer(3 * WIDTH, WIDTH, &mut random)),
        by_token: fresh_layer(WIDTH, output::SUBJECT.end, &mut random),
        overall: fresh_layer(2 * DIMENSIONS, OVERALL_WIDTH, &mut random),
        by_text: fresh_layer(2 * WIDTH + OVERALL_WIDTH, output::TOPICS.end, &mut random),
    };
    let states: Vec<f32> = lessons.iter().step_by(16).flat_map(|lesson| lesson.embedding.states.to_f32_vec()).collect();
    let summaries = matrix(lessons.iter().map(|lesson| &*lesson.summary));
    let scalings = [Scaling::of(&rows(&states, DIMENSIONS).to_owned()), Scaling::of(&summaries)];

    let mut adams: [Adam; LAYERS] = Default::default();
    let mut order: Vec<&Lesson> = lessons.iter().collect();
    let batches = order.len() / BATCH;

    for epoch in 0..EPOCHS {
        eprintln!("Fitting the reader: pass {} of {EPOCHS}", epoch + 1);
        random.shuffle(&mut order);
        for (number, batch) in order.chunks_exact(BATCH).enumerate() {
            let ((first, second), seed) = (batch.split_at(BATCH / 2), random.u64(..u64::MAX));
            let half = |lessons, seed| gradients(&reader, &texts(lessons, &scalings, seed), lessons);
            let (mut total, other) = rayon::join(|| half(first, seed), || half(second, seed + 1));
            let rate = rate(RATE, epoch * batches + number, EPOCHS * batches);
            for (((layer, adam), total), other) in
                layers(&mut reader).zip(&mut adams).zip(layers(&mut total)).zip(layers(&mut { other }))
            {
                total.weights.iter_mut().zip(&other.weights).for_each(|(sum, part)| *sum += part);
                total.biases.iter_mut().zip(&other.biases).for_each(|(sum, part)| *sum += part);
                adam.update(layer, total, rate, DECAY);
            }
        }
    }
    scalings[0].fold_into(&mut reader.entry);
    scalings[1].fold_into(&mut reader.overall);
    reader
}

fn layers(reader: &mut Reader) -> impl Iterator<Item = &mut Layer> {
    let Reader { entry, convolutions, by_token, overall, by_text } = reader;
    [entry, by_token, overall, by_text].into_iter().chain(convolutions)
}

fn texts(lessons: &[&Lesson], [for_states, for_summaries]: &[Scaling; 2], seed: u64) -> Texts {
    let (mut states, mut summaries, mut ranges, mut random) =
        (Vec::new(), Vec::new(), Vec::new(), Rng::with_seed(seed));
    for lesson in lessons {
        let (mut own_states, mut summary) = (lesson.embedding.states.to_f32_vec(), lesson.summary.clone());
        for_states.apply(&mut own_states, STATE_DROPOUT, &mut random);
        for_summaries.apply(&mut summary, SUMMARY_DROPOUT, &mut random);
        ranges.push(states.len() / DIMENSIONS..(states.len() + own_states.len()) / DIMENSIONS);
        states.append(&mut own_states);
        summaries.append(&mut summary);
    }
    Texts {
        states: rows(&states, DIMENSIONS).to_owned(),
        rows: ranges,
        summaries: rows(&summaries, 2 * DIMENSIONS).to_owned(),
    }
}

/// An answer that is not known gives no error.
fn errors<'a>(mut chances: Array2<f32>, answers: impl Iterator<Item = &'a Option<f32>>, weight: f32) -> Array2<f32> {
    chances
        .iter_mut()
        .zip(answers)
        .for_each(|(chance, answer)| *chance = answer.map_or(0.0, |answer| weight * (*chance - answer)));
    chances
}

/// In the shape of the reader itself.
fn gradients(reader: &Reader, texts: &Texts, lessons: &[&Lesson]) -> Reader {
    let Pass { by_token, by_text, features, pooled } = reader.pass(texts);
    let mut token_errors =
        errors(by_token, lessons.iter().flat_map(|lesson| lesson.by_token.as_flattened()), TOKEN_WEIGHT);
    token_errors.slice_mut(s![.., ..output::SHIFT.end]).mapv_inplace(|error| error * REPEATED);
    let text_errors = errors(by_text, lessons.iter().flat_map(|lesson| &lesson.by_text), 1.0);
    let (last, pooled_errors) = (&features[REACHES.len()], text_errors.dot(&reader.by_text.matrix()));

    let mut flowing = token_errors.dot(&reader.by_token.matrix());
    for (text, rows) in texts.rows.iter().enumerate() {
        let (of_mean, of_highest) =
            (pooled_errors.slice(s![text, ..WIDTH]), pooled_errors.slice(s![text, WIDTH..2 * WIDTH]));
        let (highest, share) = (pooled.slice(s![text, WIDTH..2 * WIDTH]), 1.0 / rows.len() as f32);
        for row in rows.clone() {
            let all = Zip::from(flowing.row_mut(row)).and(last.row(row)).and(of_mean).and(of_highest).and(highest);
            all.for_each(|error, value, of_mean, of_highest, highest| {
                *error += of_mean * share + if value == highest { *of_highest } else { 0.0 };
            });
        }
    }
    let mut convolutions: [Layer; REACHES.len()] = Default::default();
    for (depth, reach) in REACHES.into_iter().enumerate().rev() {
        let errors = through_rectifier(flowing.clone(), &(&features[depth + 1] - &features[depth]));
        convolutions[depth] = gradient(&texts.with_neighbours(&features[depth], reach), &errors);
        let wide = errors.dot(&reader.convolutions[depth].matrix());
        flowing += &wide.slice(s![.., WIDTH..2 * WIDTH]);
        for [earlier, later] in texts.pairs(reach) {
            flowing.slice_mut(s![earlier.clone(), ..]).scaled_add(1.0, &wide.slice(s![later.clone(), ..WIDTH]));
            flowing.slice_mut(s![later, ..]).scaled_add(1.0, &wide.slice(s![earlier, 2 * WIDTH..]));
        }
    }
    let [overall_errors, overall] = [&pooled_errors, &pooled].map(|all| all.slice(s![.., 2 * WIDTH..]).to_owned());
    Reader {
        entry: gradient(&texts.states, &through_rectifier(flowing, &features[0])),
        convolutions,
        by_token: gradient(last, &token_errors),
        overall: gradient(&texts.summaries, &through_rectifier(overall_errors, &overall)),
        by_text: gradient(&pooled, &text_errors),
    }
}
