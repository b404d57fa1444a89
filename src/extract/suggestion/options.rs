//! The options that a reply offers, and which of them the user's words pick.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::text::{content_characters, cues, distinct_terms, sentences, slice, trim, word_count};

/// A shorter opening is a title, and needs the sentence after it.
const TITLE_WORDS: usize = 4;

cues! {
    LABEL = r"(?:(?m:^)|[\s。；;：:])[#* ]*(?:(?:option|plan|approach|方案|选项) ?[A-D1-4一二三四][*]*[ ]?[:：.、)）是—–-]|(?-i:[A-D])[:：.、)）]|"
        r"[(（]?[1-4][)）、]|[一二三四][是、])[* ]*";
    ALTERNATIVES = r"(?:[:：]\s*|\b(?:either|how about|what about|you (?:could|can|might)(?: try)?|try) |可以(?:试试|考虑)?)([^.。?？:：\n]+(?:\bor\b|或|还是|也可以)[^.。?？\n]+)";
    BETWEEN_ALTERNATIVES = r"[,;]\s*(?:or\s+)?|\s+or\s+|[，、；]?(?:或者?|还是|也可以)|[，、；]";
    PICKS = r"(\bfirst\b|\bformer\b|(?:^|\W)1(?:$|[\s,.，。吧])|(?-i:\bA\b(?:$|[^ ]| it is| then| please| works| sounds))|(?:option|plan|with|[选用案]) ?a(?:$|[^\w ])|[第案]一|前者)|"
        r"(\bsecond\b|(?:^|\W)2(?:$|[\s,.，。吧])|\bb\b|[第案]二|\bmiddle\b)|"
        r"(\bthird\b|(?:^|\W)3(?:$|[\s,.，。吧])|\bc(?:$|[\s,.，。吧])|[第案]三)|"
        r"(\bfourth\b|(?:^|\W)4(?:$|[\s,.，。吧])|(?-i:\bD\b)|[第案]四)|"
        r"(\blast (?:one|option)\b|\blatter\b|最后|后者|后一)";
}

/// Labelled ones, or else the items of the reply's only list, or else "this, that or the other".
pub fn list(reply: &str) -> Vec<Range<usize>> {
    [labelled, list_items, alternatives]
        .iter()
        .map(|way| way(reply))
        .find(|options| options.len() >= 2)
        .unwrap_or_default()
}

/// By its label or position, or else by words that only it has.
pub fn chosen(options: &[Range<usize>], words: &str, reply: &str) -> Option<Range<usize>> {
    let picked = PICKS.captures(words).and_then(|found| found.iter().skip(1).position(|group| group.is_some()));
    let option = match picked {
        Some(4) => options.last()?,
        Some(position) => options.get(position)?,
        None => named(options, words, reply)?,
    };
    let parts = sentences(slice(reply, option));
    let says_enough =
        |part: &&Range<usize>| word_count(slice(reply, &(option.start..option.start + part.end))) >= TITLE_WORDS;
    let end = parts.iter().find(says_enough).or(parts.last())?.end;
    Some(trim(reply, option.start..option.start + end, |c| c.is_whitespace() || ",;，；".contains(c)))
}

fn named<'a>(options: &'a [Range<usize>], words: &str, reply: &str) -> Option<&'a Range<usize>> {
    let said = distinct_terms(words);
    let shared = |option: &Range<usize>| {
        let text = slice(reply, option);
        let characters = content_characters(words).iter().filter(|character| text.contains(**character)).count();
        2 * distinct_terms(text).iter().filter(|term| said.contains(term)).count() + characters
    };
    let most = options.iter().map(shared).max().filter(|most| *most > 0)?;
    let mut best = options.iter().filter(|option| shared(option) == most);
    best.next().filter(|_| best.next().is_none())
}

fn labelled(reply: &str) -> Vec<Range<usize>> {
    let labels: Vec<_> = LABEL.find_iter(reply).map(|label| label.range()).collect();
    let ends = labels.iter().skip(1).map(|label| label.start).chain([reply.len()]);
    let paragraph =
        |start: usize, end: usize| start..start + slice(reply, &(start..end)).find("\n\n").unwrap_or(end - start);
    labels.iter().zip(ends).map(|(label, end)| paragraph(label.end, end)).collect()
}

/// With several lists, "the second" is anyone's guess.
fn list_items(reply: &str) -> Vec<Range<usize>> {
    let (mut items, mut lists, mut depth) = (Vec::new(), 0, 0);
    for (event, range) in Parser::new(reply).into_offset_iter() {
        match event {
            Event::Start(Tag::List(_)) => (lists, depth) = (lists + usize::from(depth == 0), depth + 1),
            Event::End(TagEnd::List(_)) => depth -= 1,
            Event::Start(Tag::Item) if depth == 1 => {
                let range = trim(reply, range, char::is_whitespace);
                let start = range.start + slice(reply, &range).find(' ').unwrap_or(0);
                items.push(trim(reply, start..range.end, char::is_whitespace));
            }
            _ => {}
        }
    }
    if lists == 1 { items } else { Vec::new() }
}

fn alternatives(reply: &str) -> Vec<Range<usize>> {
    let Some(all) = ALTERNATIVES.captures(reply).and_then(|found| found.get(1)) else { return Vec::new() };
    let gaps = BETWEEN_ALTERNATIVES.find_iter(all.as_str()).map(|gap| gap.range());
    let mut start = 0;
    let up_to = |gap: Range<usize>| all.start() + std::mem::replace(&mut start, gap.end)..all.start() + gap.start;
    gaps.chain(std::iter::once(all.len()..all.len())).map(up_to).collect()
}
