//! The names in a statement, and the codebase or product that its message is about.

use super::window::Window;
use crate::heads::reader::output;
use crate::heads::{Bias, Heads};
use crate::text::{cues, slice, terms};

const MAX_ENTITIES: usize = 8;
/// A subject's name is a word that chat at large hardly uses.
const RARE: f32 = 0.8;

cues! {
    /// A capitalised word past the start, or a word with capitals, digits or signs inside it.
    NAME = r"(?-i:(?:[^\s.!?]\s+|\p{Han})(?P<proper>[A-Z][A-Za-z0-9+#]+(?: [A-Z][A-Za-z0-9]+)*)|\b(?P<mixed>[A-Za-z]+[A-Z0-9][A-Za-z0-9]*))|`(?P<code>[^`\n]{2,40})`";
    /// These leave no doubt.
    CODEBASE = r"\b(?:the|our|my) `?(?P<repo>[a-z][\w-]{2,30})`? (?:repo|repository|codebase)\b|(?:\b(?:other|another) repo|仓库|代码库)[,:]? `?(?P<after>[a-z][\w-]{2,30})|"
        r"(?:^|[\s`\p{Han}])(?P<slug>[a-z]+[-_](?:api|service|svc|app|web|ui|cli|worker|backend|frontend|server|sdk|bot|admin|core|hub|gateway))(?:$|[^\w./-]|\.\s)";
}

fn names<'a>(pattern: &'a regex::Regex, text: &'a str) -> impl Iterator<Item = &'a str> {
    pattern.captures_iter(text).filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()))
}

pub fn entities(text: &str) -> Vec<String> {
    let mut found: Vec<String> = names(&NAME, text).map(str::to_owned).take(MAX_ENTITIES).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// In lower case, and only if the message names exactly one.
pub fn subject(prose: &str, windows: &[Window]) -> Option<String> {
    let named = windows.iter().flat_map(|window| window.stretches(prose, output::SUBJECT, Bias::NONE));
    let is_rare =
        |name: &String| name.contains(['-', '_']) || Heads::trained().rarity.highest(terms(name).iter()) >= RARE;
    let is_sign = |character: char| !character.is_alphanumeric();
    let named = named.map(|name| slice(prose, &name)).chain(names(&CODEBASE, prose));
    let mut named = named.map(|name| name.trim_matches(is_sign).to_lowercase()).filter(is_rare);
    let first = named.next()?;
    named.all(|other| other == first).then_some(first)
}
