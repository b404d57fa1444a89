//! The wasm exports. They only convert and forward.

use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

use crate::api::Traffic;

#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn read(state: &str, traffic: JsValue, paused: bool) -> Result<JsValue, JsError> {
    let traffic: Vec<Traffic> = from_value(traffic)?;
    to_js(&crate::read(state, &traffic, paused))
}

#[wasm_bindgen]
pub fn draft(state: &str, draft: JsValue) -> Result<JsValue, JsError> {
    to_js(&crate::draft(state, &from_value(draft)?))
}

#[wasm_bindgen]
pub fn rewrite(request: JsValue, block: JsValue) -> Result<String, JsError> {
    Ok(crate::rewrite(&from_value(request)?, &from_value(block)?)?)
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}
