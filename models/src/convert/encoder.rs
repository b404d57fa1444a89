//! XLM-R's encoder as an ONNX graph: table rows and positions in, the meaning and the states of an `Embedding` out.

use anyhow::Result;
use claude_mem_core::model::product::quantize_weights;
use claude_mem_core::model::{DIMENSIONS, dense};
use tract_onnx::pb::tensor_proto::DataType;

use super::Weights;
use super::onnx::{Graph, bytes, float, floats, int, ints};

const LAYERS: usize = 6;
/// How many layers the states that the reader takes have been through. Of all depths, it does best on this one.
const READ_DEPTH: usize = 3;
const HEADS: i64 = 12;
const HEAD_SIZE: i64 = DIMENSIONS as i64 / HEADS;
const NORM_EPSILON: f32 = 1e-12;
/// RoBERTa counts positions from just past the padding token's id.
const FIRST_POSITION: usize = 2;

pub fn convert(weights: &Weights) -> Result<Vec<u8>> {
    let mut builder = Builder { graph: Graph::default(), weights };
    let mut states = builder.embeddings()?;
    let mut halfway = String::new();
    for layer in 0..LAYERS {
        if layer == READ_DEPTH {
            halfway = states.clone();
        }
        // Only the first token's state is wanted, so the last layer computes no other.
        let wanted = if layer + 1 == LAYERS { builder.first_row(&states) } else { states.clone() };
        states = builder.layer(&format!("encoder.layer.{layer}"), &wanted, &states)?;
    }
    Ok(builder.graph.finish([states, halfway]))
}

struct Builder<'a> {
    graph: Graph,
    weights: &'a Weights<'a>,
}

impl Builder<'_> {
    fn embeddings(&mut self) -> Result<String> {
        let rows = self.graph.input("rows", DataType::Float, &[DIMENSIONS]);
        let positions = self.graph.input("positions", DataType::Int64, &[]);
        let token_type = self.weights.get("embeddings.token_type_embeddings.weight")?;
        let offsets: Vec<f32> = self.weights.get("embeddings.position_embeddings.weight")?
            [FIRST_POSITION * DIMENSIONS..]
            .iter()
            .zip(token_type[..DIMENSIONS].iter().cycle())
            .map(|(position, token_type)| position + token_type)
            .collect();
        let offsets = self.graph.floats(&offsets, &[offsets.len() / DIMENSIONS, DIMENSIONS]);
        let offsets = self.graph.op("Gather", &[&offsets, &positions]);
        self.add_and_norm("embeddings", &rows, &offsets)
    }

    fn first_row(&mut self, states: &str) -> String {
        let (zero, one) = (self.graph.integers(&[0]), self.graph.integers(&[1]));
        self.graph.op("Slice", &[states, &zero, &one, &zero])
    }

    fn layer(&mut self, name: &str, wanted: &str, context: &str) -> Result<String> {
        let attended = self.attention(&format!("{name}.attention.self"), wanted, context)?;
        let attended = self.dense(&format!("{name}.attention.output.dense"), &attended, 1.0)?;
        let states = self.add_and_norm(&format!("{name}.attention.output"), &attended, wanted)?;
        let wide = self.dense(&format!("{name}.intermediate.dense"), &states, 1.0)?;
        let wide = self.graph.op("Gelu", &[&wide]);
        let narrow = self.dense(&format!("{name}.output.dense"), &wide, 1.0)?;
        self.add_and_norm(&format!("{name}.output"), &narrow, &states)
    }

    fn attention(&mut self, name: &str, wanted: &str, context: &str) -> Result<String> {
        let queries = self.heads(&format!("{name}.query"), wanted, (HEAD_SIZE as f32).sqrt().recip(), [1, 0, 2])?;
        let keys = self.heads(&format!("{name}.key"), context, 1.0, [1, 2, 0])?;
        let values = self.heads(&format!("{name}.value"), context, 1.0, [1, 0, 2])?;
        let scores = self.graph.op("MatMul", &[&queries, &keys]);
        let shares = self.graph.op_with("Softmax", &[&scores], vec![int("axis", -1)]);
        let mixed = self.graph.op("MatMul", &[&shares, &values]);
        let by_token = self.graph.op_with("Transpose", &[&mixed], vec![ints("perm", &[1, 0, 2])]);
        let shape = self.graph.integers(&[0, DIMENSIONS as i64]);
        Ok(self.graph.op("Reshape", &[&by_token, &shape]))
    }

    /// A projection split by head, with its token, head and value axes in the given order.
    fn heads(&mut self, name: &str, input: &str, scale: f32, order: [i64; 3]) -> Result<String> {
        let projected = self.dense(name, input, scale)?;
        let shape = self.graph.integers(&[0, HEADS, HEAD_SIZE]);
        let split = self.graph.op("Reshape", &[&projected, &shape]);
        Ok(self.graph.op_with("Transpose", &[&split], vec![ints("perm", &order)]))
    }

    fn dense(&mut self, name: &str, input: &str, scale: f32) -> Result<String> {
        let weight = self.weights.get(&format!("{name}.weight"))?;
        let bias: Vec<f32> = self.weights.get(&format!("{name}.bias"))?.iter().map(|value| value * scale).collect();
        let (rows, scales): (Vec<_>, Vec<f32>) = weight.chunks(weight.len() / bias.len()).map(quantize_weights).unzip();
        let whole_numbers = rows.concat().into_iter().map(i8::cast_unsigned).collect();
        let attributes = vec![
            bytes("weights", whole_numbers),
            floats("scales", scales.iter().map(|own| own * scale).collect()),
            floats("biases", bias),
        ];
        Ok(self.graph.op_with(dense::NAME, &[input], attributes))
    }

    fn add_and_norm(&mut self, name: &str, a: &str, b: &str) -> Result<String> {
        let sum = self.graph.op("Add", &[a, b]);
        let scale = self.graph.floats(&self.weights.get(&format!("{name}.LayerNorm.weight"))?, &[DIMENSIONS]);
        let shift = self.graph.floats(&self.weights.get(&format!("{name}.LayerNorm.bias"))?, &[DIMENSIONS]);
        Ok(self.graph.op_with("LayerNormalization", &[&sum, &scale, &shift], vec![float("epsilon", NORM_EPSILON)]))
    }
}
