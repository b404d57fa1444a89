//! What can go wrong in the core.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the embedding model failed: {0}")]
    Model(String),
    #[error("the embedding model is not loaded")]
    ModelNotLoaded,
    #[error("a stored record in {table} cannot be read: {cause}")]
    DamagedRecord { table: &'static str, cause: postcard::Error },
}

impl Error {
    pub(crate) fn model(cause: impl std::fmt::Display) -> Self {
        Self::Model(format!("{cause:#}"))
    }
}
