//! The core's wasm binding. It converts and forwards; the behaviour is the core's.

mod database;

use claude_mem_core::model::{Embedder, Model};
use claude_mem_core::search::SegmentJob;
use claude_mem_core::store::{Command, Store};
pub use database::Database;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// Its methods must be called one at a time. After one of them throws, open a new one.
#[wasm_bindgen]
pub struct Engine {
    database: Database,
    store: Store,
    model: Option<Model>,
}

#[wasm_bindgen]
impl Engine {
    pub async fn open(database_name: &str) -> Result<Engine, JsValue> {
        console_error_panic_hook::set_once();
        let database = Database::open(database_name).await?;
        let store = Store::open(&database.fetch(Store::wants_to_open()).await?).map_err(JsError::from)?;
        Ok(Self { database, store, model: None })
    }

    #[wasm_bindgen(js_name = loadModel)]
    pub fn load_model(&mut self, vocabulary: &[u8], table: Vec<u8>, encoder: Vec<u8>) -> Result<(), JsError> {
        self.model = Some(Model::new(vocabulary, table, encoder)?);
        Ok(())
    }

    /// Whether the command has to wait for `loadModel`.
    #[wasm_bindgen(js_name = lacksModelFor)]
    pub fn lacks_model_for(&self, command: JsValue) -> Result<bool, JsValue> {
        Ok(self.model.is_none() && self.store.needs_model(&serde_wasm_bindgen::from_value(command)?))
    }

    /// Answers once the command's writes are on disk.
    pub async fn run(&mut self, command: JsValue, now: f64) -> Result<JsValue, JsValue> {
        let (command, now): (Command, _) = (serde_wasm_bindgen::from_value(command)?, now as i64);
        let fetched = self.database.fetch(self.store.wants(&command, now)).await?;
        let model = self.model.as_ref().map(|model| model as &dyn Embedder);
        let (answer, writes) = self.store.apply(command, &fetched, model, now).map_err(JsError::from)?;
        self.database.commit(writes).await?;
        Ok(answer.serialize(&Serializer::json_compatible())?)
    }

    /// The input of `buildSegment`, if a segment is due.
    #[wasm_bindgen(js_name = segmentJob)]
    pub fn segment_job(&self) -> Result<Option<Vec<u8>>, JsError> {
        Ok(self.store.segment_job().map(|job| postcard::to_stdvec(&job)).transpose()?)
    }

    #[wasm_bindgen(js_name = addSegment)]
    pub async fn add_segment(&mut self, segment: Vec<u8>) -> Result<(), JsValue> {
        Ok(self.database.commit(self.store.add_segment(segment)).await?)
    }
}

/// Takes seconds and cannot be interrupted, so it runs in a worker of its own.
#[wasm_bindgen(js_name = buildSegment)]
pub fn build_segment(job: &[u8]) -> Result<Vec<u8>, JsError> {
    console_error_panic_hook::set_once();
    Ok(postcard::from_bytes::<SegmentJob>(job)?.build())
}
