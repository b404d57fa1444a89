//! The courses of action that a reply offers.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use unicode_segmentation::UnicodeSegmentation;

use crate::Result;
use crate::extract::bounds::fits;
use crate::extract::prose::without_machine_text;
use crate::extract::window;
use crate::heads::Bias;
use crate::heads::reader::output;
use crate::model::Embedder;
use crate::text::{cues, overwrite, sentences, slice, trim, word_count};

/// A shorter opening is a title, and needs the sentence after it.
const TITLE_WORDS: usize = 4;
/// Of a reply with more words or Chinese characters, only the first and last paragraphs are read. A recommendation is usually there.
const SHORT_REPLY: usize = 120;
/// A longer list is not a choice.
const MAX_OPTIONS: usize = 6;
const BIAS: Bias = Bias { eagerness: 3.0, mid_phrase: 2.0 };

cues! {
    ALTERNATIVES = r"\b(?:or|oder|ou|o|options|ideas|ways|(?:two|three|four) \w+:)\b|;|或|还是|還是|也可以|要么|或是|[、；]|[两三四几][个种条样]\S{0,4}：";
    LABEL = r"(?:(?m:^)|[\s。；;：:])[#* ]*(?:(?:option|plan|approach|方案|选项) ?[A-D1-4一二三四][*]*[ ]?[:：.、)）是—–-]|(?-i:[A-D])[:：.、)）]|"
        r"[(（]?[1-4][)）、]|[一二三四][是、])[* ]*";
}

/// Labelled ones, or else the items of the reply's only list, or else what the reader finds in its prose.
pub fn offered(reply: &str, model: &dyn Embedder) -> Result<Vec<Range<usize>>> {
    let listed = [labelled, list_items].iter().map(|way| way(reply)).find(|options| options.len() >= 2);
    let found = match listed {
        Some(options) => options.into_iter().map(|option| opening(reply, option)).collect(),
        None => in_prose(reply, model)?,
    };
    let is_sign = |character: char| character.is_whitespace() || ",;.，；。".contains(character);
    let found: Vec<Range<usize>> = found.into_iter().map(|option| trim(reply, option, is_sign)).collect();
    let is_usable = |option: &Range<usize>| !option.is_empty() && fits(reply, option);
    // Leaving one out would make "the second" another.
    Ok(if found.len() <= MAX_OPTIONS && found.iter().all(is_usable) { found } else { Vec::new() })
}

pub fn is_long(reply: &str) -> bool {
    reply.unicode_words().nth(SHORT_REPLY).is_some()
}

fn in_prose(reply: &str, model: &dyn Embedder) -> Result<Vec<Range<usize>>> {
    let mut prose = without_machine_text(reply);
    if is_long(&prose) {
        let all = trim(&prose, 0..prose.len(), char::is_whitespace);
        let breaks = slice(&prose, &all).find('\n').zip(slice(&prose, &all).rfind('\n'));
        breaks
            .into_iter()
            .for_each(|(first, last)| overwrite(&mut prose, &(all.start + first..all.start + last), '\n'));
    }
    let windows = window::read(&prose, model)?;
    let found: Vec<_> = windows.iter().flat_map(|window| window.stretches(&prose, output::SUGGESTION, BIAS)).collect();
    // In a sentence that offers no alternatives, two stretches are one suggestion and its detail.
    let plain: Vec<_> = sentences(&prose).into_iter().filter(|at| !ALTERNATIVES.is_match(slice(&prose, at))).collect();
    let are_one =
        |a: &Range<usize>, b: &Range<usize>| plain.iter().any(|at| at.contains(&a.start) && at.contains(&b.start));
    Ok(found.chunk_by(are_one).map(|parts| parts[0].start..parts[parts.len() - 1].end).collect())
}

/// Its first sentence, or its title and the sentence after.
fn opening(reply: &str, option: Range<usize>) -> Range<usize> {
    let parts = sentences(slice(reply, &option));
    let up_to = |part: &Range<usize>| option.start..option.start + part.end;
    let enough = parts.iter().map(up_to).find(|opening| word_count(slice(reply, opening)) >= TITLE_WORDS);
    enough.unwrap_or(option)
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
