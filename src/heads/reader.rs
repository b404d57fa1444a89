//! The network that reads one text: convolutions over the encoder's token states, with outputs for each token and for
//! the whole. It learns all its tasks together.

use std::ops::Range;

use half::slice::HalfFloatSliceExt;
use ndarray::{Array2, Axis, concatenate, s};
use serde::{Deserialize, Serialize};

use super::{Layer, rows, sigmoid, softmax};
use crate::model::{DIMENSIONS, Embedding};

/// How many tokens to either side each convolution looks.
pub const REACHES: [usize; 5] = [1, 2, 4, 8, 16];

/// Where each answer is in a row of outputs. A token's row and a text's start alike.
pub mod output {
    use std::ops::Range;

    use crate::heads::{About, Need, Shift, Tag, Topic};
    use crate::memory::Kind;

    const fn after(previous: Range<usize>, labels: usize) -> Range<usize> {
        previous.end..previous.end + labels
    }

    pub const KIND: Range<usize> = 0..Kind::ALL.len();
    pub const ABOUT: Range<usize> = after(KIND, About::ALL.len());
    pub const SHIFT: Range<usize> = after(ABOUT, Shift::ALL.len());

    /// Stretches of a message that are worth remembering.
    pub const STATEMENT: Range<usize> = after(SHIFT, Tag::ALL.len());
    /// Courses of action that a reply proposes.
    pub const SUGGESTION: Range<usize> = after(STATEMENT, Tag::ALL.len());
    /// Names of the user's own codebases and products.
    pub const SUBJECT: Range<usize> = after(SUGGESTION, Tag::ALL.len());
    pub const OF_A_TOKEN: [Range<usize>; 6] = [KIND, ABOUT, SHIFT, STATEMENT, SUGGESTION, SUBJECT];

    pub const NEED: Range<usize> = after(SHIFT, Need::ALL.len());

    pub const OF_A_TEXT: [Range<usize>; 4] = [KIND, ABOUT, SHIFT, NEED];
    /// From here on, each output is a yes or no by itself.
    pub const KEEP: Range<usize> = after(NEED, 1);
    /// It takes a suggestion, in words or by building on it.
    pub const ACCEPTS: Range<usize> = after(KEEP, 1);
    pub const TOPICS: Range<usize> = after(ACCEPTS, Topic::ALL.len());
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reader {
    pub entry: Layer,
    pub convolutions: [Layer; REACHES.len()],
    pub by_token: Layer,
    /// Takes an embedding's summary.
    pub overall: Layer,
    pub by_text: Layer,
}

/// Several texts, one under another.
pub struct Texts {
    pub states: Array2<f32>,
    /// Each text's rows of `states`.
    pub rows: Vec<Range<usize>>,
    pub summaries: Array2<f32>,
}

/// The chances, and the values on the way to them, which the trainer needs.
pub struct Pass {
    pub by_token: Array2<f32>,
    pub by_text: Array2<f32>,
    /// Before each convolution, and after the last.
    pub features: Vec<Array2<f32>>,
    /// Each text's mean features, its highest, and those from its summary.
    pub pooled: Array2<f32>,
}

impl Reader {
    pub fn pass(&self, texts: &Texts) -> Pass {
        let rectified = |layer: &Layer, inputs: &Array2<f32>| layer.apply(inputs).mapv_into(|value| value.max(0.0));
        let (mut features, mut latest) = (Vec::new(), rectified(&self.entry, &texts.states));
        for (layer, reach) in self.convolutions.iter().zip(REACHES) {
            let next = rectified(layer, &texts.with_neighbours(&latest, reach)) + &latest;
            features.push(std::mem::replace(&mut latest, next));
        }
        let [mut means, mut highest] = [(); 2].map(|()| Array2::zeros((texts.rows.len(), latest.ncols())));
        for (text, rows) in texts.rows.iter().enumerate() {
            for token in latest.slice(s![rows.clone(), ..]).rows() {
                means.row_mut(text).scaled_add(1.0 / rows.len() as f32, &token);
                highest.row_mut(text).zip_mut_with(&token, |most: &mut f32, value| *most = most.max(*value));
            }
        }
        let pooled = concatenate![Axis(1), means, highest, rectified(&self.overall, &texts.summaries)];
        let by_token = chances(self.by_token.apply(&latest), &output::OF_A_TOKEN);
        features.push(latest);
        Pass { by_token, by_text: chances(self.by_text.apply(&pooled), &output::OF_A_TEXT), features, pooled }
    }
}

impl Texts {
    pub fn of(embedding: &Embedding) -> Self {
        Self {
            states: rows(&embedding.states.to_f32_vec(), DIMENSIONS).to_owned(),
            rows: std::iter::once(0..embedding.tokens.len()).collect(),
            summaries: rows(&embedding.summary(), 2 * DIMENSIONS).to_owned(),
        }
    }

    /// The rows that are `reach` apart in one text: all the earlier ones, and all the later.
    pub fn pairs(&self, reach: usize) -> impl Iterator<Item = [Range<usize>; 2]> {
        let long_enough = self.rows.iter().filter(move |rows| rows.len() > reach);
        long_enough.map(move |rows| [rows.start..rows.end - reach, rows.start + reach..rows.end])
    }

    /// Each row between the one `reach` before it and the one `reach` after, or zeros past the ends of its text.
    pub fn with_neighbours(&self, features: &Array2<f32>, reach: usize) -> Array2<f32> {
        let width = features.ncols();
        let mut wide = Array2::zeros((features.nrows(), 3 * width));
        wide.slice_mut(s![.., width..2 * width]).assign(features);
        for [earlier, later] in self.pairs(reach) {
            wide.slice_mut(s![later.clone(), ..width]).assign(&features.slice(s![earlier.clone(), ..]));
            wide.slice_mut(s![earlier, 2 * width..]).assign(&features.slice(s![later, ..]));
        }
        wide
    }
}

fn chances(mut scores: Array2<f32>, choices: &[Range<usize>]) -> Array2<f32> {
    for mut row in scores.rows_mut() {
        let mut values = row.to_vec();
        choices.iter().for_each(|choice| softmax(&mut values[choice.clone()]));
        values[choices[choices.len() - 1].end..].iter_mut().for_each(|value| *value = sigmoid(*value));
        row.assign(&ndarray::aview1(&values));
    }
    scores
}
