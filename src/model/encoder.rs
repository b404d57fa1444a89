//! The transformer layers, run by tract.

use std::sync::Arc;

use tract_onnx::prelude::*;

use super::{DIMENSIONS, Vector, dense};
use crate::{Error, Result};

pub struct Encoder(Arc<TypedRunnableModel>);

impl Encoder {
    pub fn new(file: Vec<u8>) -> Result<Self> {
        let mut onnx = onnx();
        onnx.op_register.insert(dense::NAME, dense::parse);
        let graph = onnx.model_for_read(&mut file.as_slice()).map_err(Error::model)?;
        // Wasm memory never shrinks, so the file is freed before the graph is optimised.
        drop(file);
        graph.into_optimized().and_then(|graph| graph.into_runnable()).map(Self).map_err(Error::model)
    }

    /// The first token's final state and every token's state halfway, given each token's row of the table.
    pub fn encode(&self, rows: &[f32]) -> Result<(Vector, Vec<f32>)> {
        self.run(rows).map_err(Error::model)
    }

    fn run(&self, rows: &[f32]) -> TractResult<(Vector, Vec<f32>)> {
        let tokens = rows.len() / DIMENSIONS;
        let positions: Vec<i64> = (0..tokens as i64).collect();
        let inputs = tvec![Tensor::from_shape(&[tokens, DIMENSIONS], rows)?.into(), tensor1(&positions).into()];
        let outputs = self.0.run(inputs)?;
        let values = |index: usize| TractResult::Ok(outputs[index].try_as_plain_ram()?.as_slice::<f32>()?.to_vec());
        Ok((values(0)?.as_slice().try_into()?, values(1)?))
    }
}
