//! Logistic and softmax regression, by full-batch gradient descent with momentum. Nothing in it is random.

use claude_mem_core::heads::{Linear, sigmoid, softmax};
use claude_mem_core::model::DIMENSIONS;

const STEPS: usize = 400;
const MOMENTUM: f32 = 0.95;
/// How much a hashed word counts beside a standardised embedding value. Lower trusts single words less.
const WORD_WEIGHT: f32 = 3.0;

pub struct Example {
    pub inputs: Vec<f32>,
    /// One or zero for each label.
    pub targets: Vec<f32>,
}

#[derive(Clone, Copy)]
pub enum Labels {
    OneOf,
    AnyOf,
}

/// `decay` is the weight of the L2 penalty.
pub fn fit(examples: &[Example], labels: Labels, decay: f32) -> Linear {
    let (width, count) = (examples[0].inputs.len(), examples.len() as f32);
    let scaling: Vec<Scaling> = (0..width).map(|column| Scaling::of(examples, column)).collect();
    // Most hashed words are absent, so each example keeps only its non-zero inputs.
    let rows: Vec<Vec<(usize, f32)>> = (examples.iter())
        .map(|example| example.inputs.iter().zip(&scaling).map(|(value, scale)| scale.apply(*value)))
        .map(|values| values.chain([1.0]).enumerate().filter(|(_, value)| *value != 0.0).collect())
        .collect();
    let rate = 1.0 / (width.min(DIMENSIONS) as f32).sqrt();

    let outputs = examples[0].targets.len();
    let mut weights = vec![vec![0.0; outputs]; width + 1];
    let mut velocity = weights.clone();
    for _ in 0..STEPS {
        for (column, (velocity, weights)) in velocity.iter_mut().zip(&weights).enumerate() {
            let penalty = if column < width { decay } else { 0.0 };
            velocity.iter_mut().zip(weights).for_each(|(speed, weight)| *speed = MOMENTUM * *speed + penalty * weight);
        }
        for (row, example) in rows.iter().zip(examples) {
            let mut scores = vec![0.0; outputs];
            row.iter().for_each(|(column, value)| add_scaled(&mut scores, &weights[*column], *value));
            let mut errors = match labels {
                Labels::OneOf => softmax(scores),
                Labels::AnyOf => scores.into_iter().map(sigmoid).collect(),
            };
            add_scaled(&mut errors, &example.targets, -1.0);
            row.iter().for_each(|(column, value)| add_scaled(&mut velocity[*column], &errors, value / count));
        }
        weights.iter_mut().zip(&velocity).for_each(|(weights, velocity)| add_scaled(weights, velocity, -rate));
    }
    on_raw_inputs(&weights, &scaling)
}

fn add_scaled(sum: &mut [f32], values: &[f32], factor: f32) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * factor);
}

/// Folds the scaling into the weights, whose last row is the biases.
fn on_raw_inputs(weights: &[Vec<f32>], scaling: &[Scaling]) -> Linear {
    let mut head = Linear::default();
    for (label, bias) in weights[scaling.len()].iter().enumerate() {
        let columns = || weights.iter().map(|row| row[label]).zip(scaling);
        head.weights.push(columns().map(|(weight, scale)| weight * scale.factor).collect());
        head.biases.push(bias + columns().map(|(weight, scale)| weight * scale.apply(0.0)).sum::<f32>());
    }
    head
}

struct Scaling {
    mean: f32,
    factor: f32,
}

impl Scaling {
    fn of(examples: &[Example], column: usize) -> Self {
        if column >= DIMENSIONS {
            return Self { mean: 0.0, factor: WORD_WEIGHT };
        }
        let values = || examples.iter().map(|example| example.inputs[column]);
        let mean = values().sum::<f32>() / examples.len() as f32;
        let variance = values().map(|value| (value - mean).powi(2)).sum::<f32>() / examples.len() as f32;
        Self { mean, factor: variance.sqrt().max(1e-6).recip() }
    }

    fn apply(&self, value: f32) -> f32 {
        (value - self.mean) * self.factor
    }
}
