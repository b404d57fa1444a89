//! A layer with int8 weights, as an operator of tract's. The node's attributes hold them.

use tract_hir::internal::*;
use tract_hir::tract_core::ops::einsum::EinSum;
use tract_hir::tract_core::ops::math::add;
use tract_onnx::model::ParsingContext;
use tract_onnx::pb::NodeProto;

use super::product::Product;

pub const NAME: &str = "Dense";

#[derive(Clone, Debug)]
struct Stored {
    /// A row for each output.
    weights: Arc<[i8]>,
    scales: Vec<f32>,
    biases: Vec<f32>,
}

#[derive(Clone, Debug)]
struct Dense(Arc<Product>);

pub fn parse(_: &ParsingContext, node: &NodeProto) -> TractResult<(Box<dyn InferenceOp>, Vec<String>)> {
    let weights = bytemuck::cast_slice(node.get_attr::<&[u8]>("weights")?).into();
    let (scales, biases) = (node.get_attr_vec("scales")?, node.get_attr_vec("biases")?);
    Ok((expand(Stored { weights, scales, biases }), Vec::new()))
}

impl PartialEq for Dense {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Dense {}

impl Expansion for Stored {
    fn name(&self) -> StaticName {
        NAME.into()
    }

    fn rules<'r, 'p: 'r, 's: 'r>(
        &'s self,
        solver: &mut Solver<'r>,
        inputs: &'p [TensorProxy],
        outputs: &'p [TensorProxy],
    ) -> InferenceResult {
        solver.equals(&outputs[0].datum_type, f32::datum_type())?;
        solver.equals(&outputs[0].rank, 2)?;
        solver.equals(&outputs[0].shape[0], &inputs[0].shape[0])?;
        solver.equals(&outputs[0].shape[1], self.biases.len().to_dim())
    }

    fn wire(&self, name: &str, model: &mut TypedModel, inputs: &[OutletId]) -> TractResult<TVec<OutletId>> {
        let Self { weights, scales, biases } = self;
        if cfg!(target_arch = "wasm32") {
            return model.wire_node(
                name,
                Dense(Arc::new(Product::new(weights, scales.clone(), biases.clone()))),
                inputs,
            );
        }
        // Natively, tract's float kernels have wider registers, and are several times faster.
        let width = weights.len() / biases.len();
        let floats: Vec<f32> =
            weights.iter().enumerate().map(|(at, weight)| f32::from(*weight) * scales[at / width]).collect();
        let weights =
            model.add_const(format!("{name}.weights"), Tensor::from_shape(&[biases.len(), width], &floats)?)?;
        let biases = model.add_const(format!("{name}.biases"), Tensor::from_shape(&[1, biases.len()], biases)?)?;
        let product = EinSum::new("mk,nk->mn".parse()?, f32::datum_type());
        let product = model.wire_node(format!("{name}.product"), product, &[inputs[0], weights])?;
        model.wire_node(name, add(), &[product[0], biases])
    }
}

impl Op for Dense {
    fn name(&self) -> StaticName {
        NAME.into()
    }

    op_as_typed_op!();
}

impl EvalOp for Dense {
    op_out_of_plan!();

    fn eval(&self, _: &EvalContext, inputs: TVec<TValue>) -> TractResult<TVec<TValue>> {
        let results = self.0.apply(inputs[0].try_as_plain_ram()?.as_slice()?);
        Ok(tvec![Tensor::from_shape(&[inputs[0].shape()[0], self.0.outputs()], &results)?.into()])
    }
}

impl TypedOp for Dense {
    fn output_facts(&self, inputs: &[&TypedFact]) -> TractResult<TVec<TypedFact>> {
        Ok(tvec![f32::fact([inputs[0].shape[0].clone(), self.0.outputs().to_dim()])])
    }

    as_op!();
}
