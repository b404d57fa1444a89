//! The binding, its IndexedDB storage and the model, as wasm in a browser's worker.
#![cfg(target_arch = "wasm32")]
#![allow(clippy::unwrap_used)]

#[path = "../../../tests/core/references.rs"]
mod references;

use claude_mem_core::model::{FILES, Model};
use claude_mem_core::store::{FORMAT_VERSION, Keys, Table, Want, Write};
use claude_mem_engine::{Database, Engine, build_segment};
use js_sys::{JSON, Uint8Array};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{console_log, wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{Response, WorkerGlobalScope};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

const NOW: f64 = 1_799_020_800_000.0;

async fn model_files() -> [Vec<u8>; 3] {
    let mut files = Vec::new();
    for name in FILES {
        let request =
            js_sys::global().unchecked_into::<WorkerGlobalScope>().fetch_with_str(&format!("/models/weights/{name}"));
        let response: Response = JsFuture::from(request).await.unwrap().unchecked_into();
        files.push(Uint8Array::new(&JsFuture::from(response.array_buffer().unwrap()).await.unwrap()).to_vec());
    }
    files.try_into().unwrap()
}

fn js(value: &Value) -> JsValue {
    JSON::parse(&value.to_string()).unwrap()
}

async fn run(engine: &mut Engine, name: &str, input: Value) -> Value {
    let answer = engine.run(js(&json!({ "name": name, "input": input })), NOW).await.unwrap();
    serde_json::from_str::<Value>(&String::from(JSON::stringify(&answer).unwrap())).unwrap()["output"].take()
}

fn put(key: &str, value: &[u8]) -> Write {
    Write::Put { table: Table::Messages, key: key.into(), value: value.into() }
}

async fn values(database: &Database, keys: Keys) -> Vec<Vec<u8>> {
    let want = Want { table: Table::Messages, keys };
    database.fetch(vec![want.clone()]).await.unwrap().0.remove(&want).unwrap()
}

#[wasm_bindgen_test]
async fn tokens_and_vectors_match_the_published_model() {
    let [vocabulary, table, encoder] = model_files().await;
    console_log!("lowest cosine {}", references::check(&Model::new(&vocabulary, table, encoder).unwrap()));
}

#[wasm_bindgen_test]
async fn a_turn_becomes_a_block_and_is_listed_after_a_restart_without_the_model() {
    let mut engine = Engine::open("turn").await.unwrap();
    let message = json!({ "id": "m", "parent": "root", "role": "user", "text": "I live in Bergen", "at": NOW as i64, "origin": "typed" });
    let seen = json!({ "place": "noProject", "messages": [message], "leaf": "m", "given": null });
    let event = json!({ "chat": { "org": "o", "chat": "c" }, "at": NOW as i64, "change": { "seen": seen } });
    let unread = run(&mut engine, "capture", event).await[0].take();
    assert!(engine.lacks_model_for(js(&json!({ "name": "read", "input": unread }))).unwrap());

    let [vocabulary, table, encoder] = model_files().await;
    engine.load_model(&vocabulary, table, encoder).unwrap();
    assert_eq!(run(&mut engine, "read", unread).await, true);
    let request =
        json!({ "org": "o", "chat": null, "place": "noProject", "parent": "root", "text": "what city do I live in" });
    assert!(run(&mut engine, "recall", request).await["text"].as_str().unwrap().contains("I live in Bergen"));

    let mut restarted = Engine::open("turn").await.unwrap();
    let listing = run(&mut restarted, "list", json!({ "org": "o", "query": "", "limit": 5 })).await;
    assert_eq!(listing["memories"][0]["text"], "I live in Bergen");
}

#[wasm_bindgen_test]
async fn segments_are_kept_and_merged_and_a_damaged_one_does_not_keep_the_store_shut() {
    // Segments whose rows are all dead need no embeddings.
    let mut engine = Engine::open("segment").await.unwrap();
    let job = postcard::to_stdvec(&(0_u32..4096, Vec::<u8>::new())).unwrap();
    engine.add_segment(build_segment(&job).unwrap()).await.unwrap();
    let database = Database::open("segment").await.unwrap();
    assert_eq!(database.fetch(vec![Want::all(Table::Segments)]).await.unwrap().0[&Want::all(Table::Segments)].len(), 1);

    let job = postcard::to_stdvec(&(4096_u32..8192, Vec::<u8>::new())).unwrap();
    engine.add_segment(build_segment(&job).unwrap()).await.unwrap();
    let merge = Engine::open("segment").await.unwrap().segment_job().unwrap().unwrap();
    engine.add_segment(build_segment(&merge).unwrap()).await.unwrap();
    assert_eq!(Engine::open("segment").await.unwrap().segment_job().unwrap(), None);
    assert_eq!(database.fetch(vec![Want::all(Table::Segments)]).await.unwrap().0[&Want::all(Table::Segments)].len(), 1);

    database.commit(vec![Write::Put { table: Table::Segments, key: "0".into(), value: vec![7; 99] }]).await.unwrap();
    assert!(Engine::open("segment").await.is_ok());
}

#[wasm_bindgen_test]
async fn records_are_fetched_and_deleted_by_key_and_by_prefix() {
    let database = Database::open("records").await.unwrap();
    database.commit(vec![put("a/1", &[1]), put("a/10", &[2]), put("a/消息", &[3]), put("ab/1", &[4])]).await.unwrap();
    assert_eq!(values(&database, Keys::One("a/1".into())).await, [[1]]);
    assert_eq!(values(&database, Keys::StartingWith("a/".into())).await, [[1], [2], [3]]);

    let prefix = Want { table: Table::Messages, keys: Keys::StartingWith("a/".into()) };
    database.commit(vec![Write::Delete(prefix), put("a/2", &[5])]).await.unwrap();
    assert_eq!(values(&database, Keys::StartingWith(String::new())).await, [[5], [4]]);
}

#[wasm_bindgen_test]
async fn a_store_of_a_newer_format_is_refused_by_name() {
    indexed_db_futures::database::Database::open("newer").with_version(FORMAT_VERSION + 1).await.unwrap().close();
    let error: js_sys::Error = Engine::open("newer").await.err().unwrap().unchecked_into();
    assert_eq!(error.name(), "StorageError");
    assert!(String::from(error.message()).contains("newer version of claude-mem"), "{error:?}");
}

#[wasm_bindgen_test]
async fn a_command_that_is_not_one_is_an_error() {
    let error = Engine::open("commands").await.unwrap().run(js(&json!({ "name": "export" })), NOW).await.unwrap_err();
    assert!(format!("{error:?}").contains("unknown variant `export`"), "{error:?}");
}
