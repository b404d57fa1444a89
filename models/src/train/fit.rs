//! Logistic and softmax regression, by full-batch gradient descent with momentum. Nothing in it is random.

use claude_mem_core::heads::{Linear, softmax};
use claude_mem_core::model::dot;

const STEPS: usize = 300;
const MOMENTUM: f32 = 0.95;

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
    let standardise = |inputs: &[f32]| {
        inputs.iter().zip(&scaling).map(|(value, scale)| (value - scale.mean) * scale.factor).collect()
    };
    let rows: Vec<Vec<f32>> = examples.iter().map(|example| standardise(&example.inputs)).collect();
    let rate = (width as f32).sqrt().recip();

    let zeros = || Linear {
        weights: vec![vec![0.0; width]; examples[0].targets.len()],
        biases: vec![0.0; examples[0].targets.len()],
    };
    let (mut head, mut velocity) = (zeros(), zeros());
    for _ in 0..STEPS {
        velocity.weights.iter_mut().flatten().chain(&mut velocity.biases).for_each(|speed| *speed *= MOMENTUM);
        velocity.weights.iter_mut().zip(&head.weights).for_each(|(speeds, weights)| add_scaled(speeds, weights, decay));
        for (row, example) in rows.iter().zip(examples) {
            let mut errors = match labels {
                Labels::OneOf => softmax(head.scores(row)),
                Labels::AnyOf => head.chances(row),
            };
            add_scaled(&mut errors, &example.targets, -1.0);
            velocity.weights.iter_mut().zip(&errors).for_each(|(speeds, error)| add_scaled(speeds, row, error / count));
            add_scaled(&mut velocity.biases, &errors, count.recip());
        }
        head.weights.iter_mut().zip(&velocity.weights).for_each(|(weights, speeds)| add_scaled(weights, speeds, -rate));
        // Biases bear no penalty, and a rare label's has far to go.
        add_scaled(&mut head.biases, &velocity.biases, -1.0);
    }

    // The scaling is folded into the weights, so that the head takes raw inputs.
    let means: Vec<f32> = scaling.iter().map(|scale| scale.mean).collect();
    for (weights, bias) in head.weights.iter_mut().zip(&mut head.biases) {
        weights.iter_mut().zip(&scaling).for_each(|(weight, scale)| *weight *= scale.factor);
        *bias -= dot(weights, &means);
    }
    head
}

fn add_scaled(sum: &mut [f32], values: &[f32], factor: f32) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * factor);
}

struct Scaling {
    mean: f32,
    factor: f32,
}

impl Scaling {
    fn of(examples: &[Example], column: usize) -> Self {
        let values = || examples.iter().map(|example| example.inputs[column]);
        let mean = values().sum::<f32>() / examples.len() as f32;
        let variance = values().map(|value| (value - mean).powi(2)).sum::<f32>() / examples.len() as f32;
        Self { mean, factor: variance.sqrt().max(1e-6).recip() }
    }
}
