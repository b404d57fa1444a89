//! A small builder of ONNX graphs. Values are known by name.

use half::f16;
use prost::Message;
use tract_onnx::pb::attribute_proto::AttributeType;
use tract_onnx::pb::tensor_proto::DataType;
use tract_onnx::pb::tensor_shape_proto::{Dimension, dimension};
use tract_onnx::pb::{
    AttributeProto, GraphProto, ModelProto, NodeProto, OperatorSetIdProto, TensorProto, TensorShapeProto, TypeProto,
    ValueInfoProto, type_proto,
};

/// The first with `Gelu`.
const OPSET: i64 = 20;

#[derive(Default)]
pub struct Graph(GraphProto);

impl Graph {
    /// An input with one row for each token.
    pub fn input(&mut self, name: &str, element: DataType, row_shape: &[usize]) -> String {
        let sizes = row_shape.iter().map(|&size| dimension::Value::DimValue(size as i64));
        let dim = [dimension::Value::DimParam("tokens".into())].into_iter().chain(sizes);
        let dim = dim.map(|value| Dimension { value: Some(value), ..Default::default() }).collect();
        let tensor = type_proto::Tensor { elem_type: element as i32, shape: Some(TensorShapeProto { dim }) };
        let r#type = Some(TypeProto { value: Some(type_proto::Value::TensorType(tensor)), ..Default::default() });
        self.0.input.push(ValueInfoProto { name: name.into(), r#type, ..Default::default() });
        name.into()
    }

    /// Stored as f16, which halves the file and has more mantissa than the published bf16.
    pub fn floats(&mut self, values: &[f32], shape: &[usize]) -> String {
        let bytes = values.iter().flat_map(|&value| f16::from_f32(value).to_le_bytes()).collect();
        let stored = self.constant(DataType::Float16, bytes, shape);
        self.op_with("Cast", &[&stored], vec![int("to", DataType::Float as i64)])
    }

    pub fn integers(&mut self, values: &[i64]) -> String {
        self.constant(DataType::Int64, values.iter().flat_map(|value| value.to_le_bytes()).collect(), &[values.len()])
    }

    fn constant(&mut self, element: DataType, raw_data: Vec<u8>, shape: &[usize]) -> String {
        let name = format!("constant_{}", self.0.initializer.len());
        let dims = shape.iter().map(|&size| size as i64).collect();
        let tensor =
            TensorProto { name: name.clone(), data_type: element as i32, dims, raw_data, ..Default::default() };
        self.0.initializer.push(tensor);
        name
    }

    pub fn op(&mut self, op: &str, inputs: &[&str]) -> String {
        self.op_with(op, inputs, Vec::new())
    }

    pub fn op_with(&mut self, op: &str, inputs: &[&str], attribute: Vec<AttributeProto>) -> String {
        let name = format!("{op}_{}", self.0.node.len());
        self.0.node.push(NodeProto {
            name: name.clone(),
            op_type: op.into(),
            input: inputs.iter().map(|&input| input.into()).collect(),
            output: vec![name.clone()],
            attribute,
            ..Default::default()
        });
        name
    }

    pub fn finish(mut self, outputs: [String; 2]) -> Vec<u8> {
        self.0.output = outputs.map(|name| ValueInfoProto { name, ..Default::default() }).into();
        let opset_import = vec![OperatorSetIdProto { domain: String::new(), version: OPSET }];
        ModelProto { ir_version: 9, opset_import, graph: Some(self.0), ..Default::default() }.encode_to_vec()
    }
}

pub fn int(name: &str, i: i64) -> AttributeProto {
    AttributeProto { i, ..attribute(name, AttributeType::Int) }
}

pub fn ints(name: &str, values: &[i64]) -> AttributeProto {
    AttributeProto { ints: values.into(), ..attribute(name, AttributeType::Ints) }
}

pub fn float(name: &str, f: f32) -> AttributeProto {
    AttributeProto { f, ..attribute(name, AttributeType::Float) }
}

pub fn floats(name: &str, floats: Vec<f32>) -> AttributeProto {
    AttributeProto { floats, ..attribute(name, AttributeType::Floats) }
}

pub fn bytes(name: &str, s: Vec<u8>) -> AttributeProto {
    AttributeProto { s, ..attribute(name, AttributeType::String) }
}

fn attribute(name: &str, kind: AttributeType) -> AttributeProto {
    AttributeProto { name: name.into(), r#type: kind as i32, ..Default::default() }
}
