//! [`Product`] as an operator of tract's. The node's attributes hold its weights.

use tract_hir::internal::*;
use tract_onnx::model::ParsingContext;
use tract_onnx::pb::NodeProto;

use super::product::Product;

pub const NAME: &str = "Dense";

#[derive(Clone, Debug)]
struct Dense(Arc<Product>);

pub fn parse(_: &ParsingContext, node: &NodeProto) -> TractResult<(Box<dyn InferenceOp>, Vec<String>)> {
    let weights = bytemuck::cast_slice(node.get_attr::<&[u8]>("weights")?);
    let product = Product::new(weights, node.get_attr_vec("scales")?, node.get_attr_vec("biases")?);
    Ok((expand(Dense(Arc::new(product))), Vec::new()))
}

impl PartialEq for Dense {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Dense {}

impl Expansion for Dense {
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
        solver.equals(&outputs[0].shape[1], self.0.outputs().to_dim())
    }

    fn wire(&self, name: &str, model: &mut TypedModel, inputs: &[OutletId]) -> TractResult<TVec<OutletId>> {
        model.wire_node(name, self.clone(), inputs)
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
