//! A JSON object whose values stay raw until they are asked for. A value of a surprising type spoils only itself,
//! and writing the object out again keeps its order and spelling.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_json::value::RawValue;

#[derive(Default, Serialize, Deserialize)]
pub struct Object<'a>(#[serde(borrow)] IndexMap<String, &'a RawValue>);

impl<'a> Object<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }

    /// A `null` counts as absent.
    pub fn raw(&self, key: &str) -> Option<&'a str> {
        self.0.get(key).map(|value| value.get()).filter(|&raw| raw != "null")
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn get<T: Deserialize<'a>>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.raw(key)?).ok()
    }

    pub fn object(&self, key: &str) -> Option<Self> {
        self.get(key)
    }

    /// The objects in an array, leaving out whatever else it holds.
    pub fn objects(&self, key: &str) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = self.get(key)?;
        Some(items.into_iter().filter_map(|item| serde_json::from_str(item.get()).ok()).collect())
    }

    /// Read as bytes, because JavaScript writes half of a surrogate pair where it cut a string, which is no `String`.
    pub fn text(&self, key: &str) -> Option<String> {
        let bytes: ByteBuf = serde_json::from_str(self.raw(key).filter(|raw| raw.starts_with('"'))?).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The object as JSON, with one value replaced or added at the end.
    pub fn write_with(&self, key: &str, value: &RawValue) -> Option<Vec<u8>> {
        let mut entries: IndexMap<&str, &RawValue> = self.0.iter().map(|(key, &raw)| (key.as_str(), raw)).collect();
        entries.insert(key, value);
        serde_json::to_vec(&entries).ok()
    }
}
