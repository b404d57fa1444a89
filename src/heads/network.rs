//! A small feed-forward network. With one layer it is a logistic or softmax regression.

use serde::{Deserialize, Serialize};

use crate::model::{Vector, dot, normalized};

/// Rectified between its layers.
#[derive(Default, Serialize, Deserialize)]
pub struct Network(pub Vec<Layer>);

/// One row of weights and one bias for each output.
#[derive(Serialize, Deserialize)]
pub struct Layer {
    pub weights: Vec<Vec<f32>>,
    pub biases: Vec<f32>,
}

impl Network {
    pub fn scores(&self, inputs: &[f32]) -> Vec<f32> {
        self.0.iter().enumerate().fold(inputs.to_vec(), |mut values, (depth, layer)| {
            if depth > 0 {
                values.iter_mut().for_each(|value| *value = value.max(0.0));
            }
            layer.weights.iter().zip(&layer.biases).map(|(row, bias)| dot(row, &values) + bias).collect()
        })
    }

    /// For labels that do not exclude each other.
    pub fn chances(&self, inputs: &[f32]) -> Vec<f32> {
        self.scores(inputs).into_iter().map(sigmoid).collect()
    }

    /// For labels of which exactly one holds.
    pub fn shares(&self, inputs: &[f32]) -> Vec<f32> {
        softmax(self.scores(inputs))
    }

    /// For one that maps vectors to vectors.
    pub fn direction(&self, vector: &Vector) -> Vector {
        let mapped = self.scores(vector);
        normalized(std::array::from_fn(|index| mapped[index]))
    }

    pub fn best(&self, inputs: &[f32]) -> usize {
        let scores = self.scores(inputs).into_iter().enumerate();
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(label, _)| label)
    }
}

pub fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}

pub fn softmax(scores: Vec<f32>) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = scores.iter().map(|score| (score - highest).exp()).sum();
    scores.into_iter().map(|score| (score - highest).exp() / total).collect()
}
