//! The site's ids. A page can make them up, so each is checked before it is used.

use std::hash::{DefaultHasher, Hash, Hasher};

use claude_mem_core::event::{Parent, Place};

/// What the site names as the parent of a first message.
const ROOT: &str = "00000000-0000-4000-8000-000000000000";
const MAX_LENGTH: usize = 128;

pub fn is_id_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

pub fn checked(id: &str) -> Option<String> {
    ((1..=MAX_LENGTH).contains(&id.len()) && id.chars().all(is_id_character)).then(|| id.to_owned())
}

pub fn message(id: &str) -> Option<String> {
    checked(id).filter(|id| id != ROOT)
}

pub fn parent(id: &str) -> Parent {
    match id {
        "" | ROOT => Parent::Root,
        _ => checked(id).map_or(Parent::Unknown, Parent::Message),
    }
}

/// `None` if no project is named. One that is named but cannot be read is unknown, never "no project".
pub fn project(id: Option<&str>) -> Option<Place> {
    (id != Some("")).then(|| id.and_then(checked).map_or(Place::Unknown, Place::Project))
}

/// Stands for a value in the tab's state. It is the same on every run of one build.
pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
