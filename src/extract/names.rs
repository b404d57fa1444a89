//! The names in a statement, and the codebase or product that its message is about.

use crate::heads::Heads;
use crate::text::{cues, terms};

const MAX_ENTITIES: usize = 8;
/// A subject's name is a word that chat at large hardly uses.
const RARE: f32 = 0.9;

cues! {
    /// A capitalised word past the start, or a word with capitals, digits or signs inside it.
    NAME = r"(?-i:(?:[^\s.!?]\s+|\p{Han})(?P<proper>[A-Z][A-Za-z0-9+#]+(?: [A-Z][A-Za-z0-9]+)*)|\b(?P<mixed>[A-Za-z]+[A-Z0-9][A-Za-z0-9]*))|`(?P<code>[^`\n]{2,40})`";
    /// These leave no doubt.
    CHRISTENED = r"\b(?:app|project|repo|repository|service|product|library|startup|tool|game)(?: is|'s)? (?:called|named) [`\x22]?(?P<called>[a-z][\w-]{1,30})|"
        r"(?:项目|应用|产品|仓库|服务|游戏)名?叫做? ?(?P<zh>[a-z][\w-]{1,30})|"
        r"(?:^|[\s`\p{Han}])(?P<slug>[a-z]+[-_](?:api|service|svc|app|web|ui|cli|worker|backend|frontend|server|sdk|bot|admin|core|hub|gateway))(?:$|[^\w./-]|\.\s)";
    /// These name a subject if the word is a rare one.
    INTRODUCED = r"\b(?P<is>[a-z][\w-]{2,30})`?(?: is|, it's|, its|, which is| \()\s?(?:our|my|an?|the) (?:[\w.+#-]+ ){0,4}(?:app|project|repo|service|product|library|tool|game|site|api|backend|frontend|server|cli|package|crate|firmware|bot|plugin|extension|dashboard|pipeline|platformer)\b|"
        r"\b(?:in|on|for|to) (?:the|our|my) `?(?P<repo>[a-z][\w-]{2,30})`? (?:repo|repository|codebase)\b|"
        r"\b(?:my|our|other|new|side|second|old|older|main) (?:app|project|repo|service|game|tool)(?: today| is)?[,:]? `?(?P<after>[a-z][\w-]{2,30})`?(?:[,.:]| is\b| uses\b)|"
        r"\b(?:one|thing|app|repo|service|project|tool|site), `?(?P<aside>[a-z][\w-]{2,30})`?, (?:is|uses|runs)\b|"
        r"\b(?:working on|back on|back to) `?(?P<on>[a-z][\w-]{2,30})`?(?:[,.:]| today\b| again\b| now\b)|"
        r"\b(?P<han>[a-z][\w-]{2,30}) ?(?:是(?:我们?|一个|另一个|个| ?\w+ ?写的)[^，。]{0,16}|这个|那个)(?:项目|仓库|服务|应用|工具|游戏|系统|小程序)|"
        r"(?:另一个|这个|我的|我们的)(?:项目|仓库|服务|工具) ?(?P<its>[a-z][\w-]{2,30})";
}

fn names<'a>(pattern: &'a regex::Regex, text: &'a str) -> impl Iterator<Item = String> + 'a {
    pattern.captures_iter(text).filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str().to_owned()))
}

pub fn entities(text: &str) -> Vec<String> {
    let mut found: Vec<String> = names(&NAME, text).take(MAX_ENTITIES).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// In lower case, and only if the message names exactly one.
pub fn subject(prose: &str) -> Option<String> {
    let is_rare =
        |name: &String| name.contains(['-', '_']) || Heads::trained().rarity.highest(terms(name).iter()) >= RARE;
    let mut named =
        names(&CHRISTENED, prose).chain(names(&INTRODUCED, prose).filter(is_rare)).map(|name| name.to_lowercase());
    let first = named.next()?;
    named.all(|other| other == first).then_some(first)
}
