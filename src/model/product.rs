//! The encoder's matrix products, in integers. Wasm multiplies eight 16-bit pairs in one instruction, and only four floats.

use wide::{f32x4, i16x8, i32x4};

/// The rows of inputs and the outputs that are worked out together. Their sums just fill the registers.
const ROWS: usize = 4;
const OUTPUTS: usize = 8;
const LARGEST_WEIGHT: f32 = 127.0;
/// With up to 2,048 inputs, no sum can overflow.
const LARGEST_INPUT: f32 = 8191.0;

#[derive(Debug)]
pub struct Product {
    /// For each block of outputs and each pair of inputs, the two weights of each output.
    weights: Vec<[i16x8; 2]>,
    scales: Vec<f32>,
    biases: Vec<f32>,
}

/// One output's weights as whole numbers, and what they are to be multiplied by.
pub fn quantize_weights(weights: &[f32]) -> (Vec<i8>, f32) {
    let scale = largest(weights) / LARGEST_WEIGHT;
    (weights.iter().map(|weight| (weight / scale).round() as i8).collect(), scale)
}

fn largest(values: &[f32]) -> f32 {
    let lanes =
        values.as_chunks::<4>().0.iter().fold(f32x4::ZERO, |most, four| most.fast_max(f32x4::from_array(*four).abs()));
    lanes.to_array().into_iter().fold(1e-20, f32::max)
}

impl Product {
    /// `weights` has a row for each output. There are a multiple of eight outputs, and of inputs.
    pub fn new(weights: &[i8], scales: Vec<f32>, biases: Vec<f32>) -> Self {
        let inputs = weights.len() / biases.len();
        let mut packed = Vec::with_capacity(weights.len() / 16);
        for block in weights.chunks_exact(OUTPUTS * inputs) {
            let pair = |at: usize| -> [i16; 16] {
                std::array::from_fn(|lane| block[lane / 2 * inputs + 2 * at + lane % 2].into())
            };
            packed.extend((0..inputs / 2).map(|at| bytemuck::cast::<_, [i16x8; 2]>(pair(at))));
        }
        Self { weights: packed, scales, biases }
    }

    pub fn outputs(&self) -> usize {
        self.biases.len()
    }

    /// A row of outputs for each row of inputs.
    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let (outputs, pairs) = (self.outputs(), self.weights.len() * OUTPUTS / self.outputs());
        let groups: Vec<Group> = rows.chunks(ROWS * 2 * pairs).map(|rows| Group::new(rows, pairs)).collect();
        let mut results = vec![0.0; rows.len() / (2 * pairs) * outputs];
        for (block, weights) in self.weights.chunks_exact(pairs).enumerate() {
            let of_block = |values: &[f32]| bytemuck::cast::<_, [f32x4; 2]>(values.as_chunks::<OUTPUTS>().0[block]);
            let (scales, biases) = (of_block(&self.scales), of_block(&self.biases));
            for (group, results) in groups.iter().zip(results.chunks_mut(ROWS * outputs)) {
                for ((sums, scale), row) in
                    group.sums(weights).iter().zip(group.scales).zip(results.chunks_exact_mut(outputs))
                {
                    let values = [0, 1].map(|half| sums[half].round_float() * scales[half] * scale + biases[half]);
                    row.as_chunks_mut::<OUTPUTS>().0[block] = bytemuck::cast(values);
                }
            }
        }
        results
    }
}

/// Up to four rows of inputs as whole numbers, two to an `i32`.
struct Group {
    pairs: Vec<[i32; ROWS]>,
    scales: [f32; ROWS],
}

impl Group {
    fn new(rows: &[f32], pairs: usize) -> Self {
        let mut group = Self { pairs: vec![[0; ROWS]; pairs], scales: [0.0; ROWS] };
        for (at, row) in rows.chunks_exact(2 * pairs).enumerate() {
            group.scales[at] = largest(row) / LARGEST_INPUT;
            let gain = 1.0 / group.scales[at];
            for (four, two) in row.as_chunks::<4>().0.iter().zip(group.pairs.as_chunks_mut::<2>().0) {
                let [a, b, c, d] = (f32x4::from_array(*four) * gain).fast_round_int().to_array();
                (two[0][at], two[1][at]) = (a & 0xffff | b << 16, c & 0xffff | d << 16);
            }
        }
        group
    }

    fn sums(&self, weights: &[[i16x8; 2]]) -> [[i32x4; 2]; ROWS] {
        let mut sums = [[i32x4::ZERO; 2]; ROWS];
        for (pairs, [low, high]) in self.pairs.iter().zip(weights) {
            for (sums, pair) in sums.iter_mut().zip(pairs) {
                let pair: i16x8 = bytemuck::cast(i32x4::splat(*pair));
                *sums = [sums[0] + pair.dot(*low), sums[1] + pair.dot(*high)];
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_plain_arithmetic_for_any_number_of_rows_and_at_the_extremes() {
        let (inputs, outputs, mut random) = (2048, 16, fastrand::Rng::with_seed(1));
        let mut weights: Vec<i8> = (0..inputs * outputs).map(|_| random.i8(-127..)).collect();
        weights[..inputs].fill(127);
        let product = Product::new(&weights, vec![0.01; outputs], (0..outputs).map(|bias| bias as f32).collect());
        for count in 1..=9 {
            let mut rows: Vec<f32> = (0..count * inputs).map(|_| random.f32() - 0.5).collect();
            rows[..inputs].fill(if count == 1 { 0.0 } else { -0.5 });
            let results = product.apply(&rows);
            assert_eq!(results.len(), count * outputs);
            for (at, result) in results.iter().enumerate() {
                let (row, output) = (&rows[at / outputs * inputs..][..inputs], at % outputs);
                let sum: f32 = row.iter().zip(&weights[output * inputs..]).map(|(a, b)| a * f32::from(*b)).sum();
                assert!((result - (0.01 * sum + output as f32)).abs() < 0.01, "{count} rows, at {at}");
            }
        }
    }
}
