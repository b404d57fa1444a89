//! The store's tables in IndexedDB: one object store each, with bytes under string keys.

use claude_mem_core::store::{FORMAT_VERSION, Fetched, Keys, Table, Want, Write};
use indexed_db_futures::KeyRange;
use indexed_db_futures::error::{DomException, Error, OpenDbError};
use indexed_db_futures::prelude::*;
use indexed_db_futures::transaction::{TransactionDurability, TransactionMode, TransactionOptions};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

pub struct Database(indexed_db_futures::database::Database);

/// Reaches JavaScript as an error named `StorageError`, so that a full disk is not blamed on the turn being stored.
#[derive(Debug)]
pub struct StorageError(pub String);

impl Database {
    pub async fn open(name: &str) -> Result<Self, StorageError> {
        let opening = indexed_db_futures::database::Database::open(name).with_version(FORMAT_VERSION);
        let opening = opening.with_on_upgrade_needed(|_, database| {
            Table::ALL.iter().try_for_each(|table| database.create_object_store(table.name()).build().map(drop))
        });
        opening.await.map(Self).map_err(|error| match error {
            OpenDbError::Base(Error::DomException(DomException::Other(cause))) if cause.name() == "VersionError" => {
                StorageError("the memories were stored by a newer version of claude-mem; update it to open them".into())
            }
            error => StorageError(format!("the memories cannot be opened: {error}")),
        })
    }

    pub async fn fetch(&self, wants: Vec<Want>) -> Result<Fetched, StorageError> {
        self.read(wants).await.map_err(|error| StorageError(format!("the memories cannot be read: {error}")))
    }

    /// All or nothing.
    pub async fn commit(&self, writes: Vec<Write>) -> Result<(), StorageError> {
        self.write(writes).await.map_err(|_| StorageError("nothing can be saved. Is the disk full?".into()))
    }

    async fn read(&self, wants: Vec<Want>) -> Result<Fetched, Error> {
        let mut fetched = Fetched::default();
        if wants.is_empty() {
            return Ok(fetched);
        }
        let transaction = self.0.transaction(Table::ALL.map(Table::name)).build()?;
        // Every request is made before any is awaited, so that they share one trip to the disk.
        let mut requests = Vec::new();
        for want in wants {
            let table = transaction.object_store(want.table.name())?;
            requests.push((table.get_all::<JsValue>().with_query::<String, _>(range(&want.keys)).primitive()?, want));
        }
        for (request, want) in requests {
            let values = request.await?.map(|value| Ok(value?.unchecked_into::<Uint8Array>().to_vec()));
            fetched.0.insert(want, values.collect::<Result<_, Error>>()?);
        }
        Ok(fetched)
    }

    async fn write(&self, writes: Vec<Write>) -> Result<(), Error> {
        if writes.is_empty() {
            return Ok(());
        }
        // A turn leaves the inbox after this, so it must have reached the disk itself.
        let mut options = TransactionOptions::new();
        options.set_durability(TransactionDurability::Strict);
        let tables = self.0.transaction(Table::ALL.map(Table::name));
        let transaction = tables.with_mode(TransactionMode::Readwrite).with_options(options).build()?;
        for write in writes {
            match write {
                Write::Put { table, key, value } => {
                    let value = JsValue::from(Uint8Array::from(value.as_slice()));
                    transaction.object_store(table.name())?.put(value).with_key(key).primitive().map(drop)?;
                }
                Write::Delete(Want { table, keys }) => {
                    transaction.object_store(table.name())?.delete::<String, _>(range(&keys)).primitive().map(drop)?;
                }
            }
        }
        transaction.commit().await
    }
}

fn range(keys: &Keys) -> KeyRange<String> {
    match keys {
        Keys::One(key) => KeyRange::Only(key.clone()),
        Keys::StartingWith(prefix) => (prefix.clone()..format!("{prefix}\u{ffff}")).into(),
    }
}

impl From<StorageError> for JsValue {
    fn from(StorageError(message): StorageError) -> Self {
        let error = js_sys::Error::new(&message);
        error.set_name("StorageError");
        error.into()
    }
}
