//! What the page's address and storage say about where the user is.

use claude_mem_core::event::Place;
use url::Url;

use crate::api::Page;
use crate::id;

#[derive(PartialEq)]
pub enum Screen {
    NewChat,
    Project(Place),
    Chat(String),
    /// Claude Code or Cowork.
    OtherProduct,
    Other,
}

pub struct Location<'a> {
    pub screen: Screen,
    /// The address says incognito, or cannot be read.
    pub incognito: bool,
    note: &'a str,
}

impl<'a> Location<'a> {
    pub fn of(page: &'a Page) -> Self {
        let url = Url::parse(&page.url).ok();
        Self {
            screen: url.as_ref().map_or(Screen::Other, screen),
            incognito: url.is_none_or(|url| url.query_pairs().any(|(name, _)| name == "incognito")),
            note: page.incognito_note.as_deref().unwrap_or_default(),
        }
    }

    /// Whether a chat may be found ordinary on what is sent or read from here.
    pub fn is_ordinary(&self) -> bool {
        !self.incognito && self.screen != Screen::OtherProduct
    }

    pub fn shows(&self, chat: &str) -> bool {
        matches!(&self.screen, Screen::Chat(shown) if shown == chat)
    }

    /// The note is searched, not parsed, so that a change in its format cannot expose a chat.
    pub fn marks_incognito(&self, chat: &str) -> bool {
        (self.incognito && self.shows(chat)) || self.note.split(|c| !id::is_id_character(c)).any(|word| word == chat)
    }

    pub fn project(&self) -> Option<Place> {
        match &self.screen {
            Screen::Project(place) => Some(place.clone()),
            _ => None,
        }
    }
}

fn screen(url: &Url) -> Screen {
    let segments: Vec<_> = url.path().split('/').filter(|segment| !segment.is_empty()).collect();
    match segments.as_slice() {
        [] | ["new"] => Screen::NewChat,
        ["chat", chat] => id::checked(chat).map_or(Screen::Other, Screen::Chat),
        ["project", project, ..] => Screen::Project(id::checked(project).map_or(Place::Unknown, Place::Project)),
        [product, ..] if product.starts_with("code") || *product == "cowork" => Screen::OtherProduct,
        _ => Screen::Other,
    }
}
