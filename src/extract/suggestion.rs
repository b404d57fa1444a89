//! A suggestion of Claude's becomes a memory only once the user accepts it, in words or by building on it.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::clauses::is_question;
use super::prose::without_machine_text;
use crate::memory::MAX_CHARS;
use crate::text::{cues, overwrite, sentences, slice, trim, word_count};

cues! {
    ACCEPTS = r"^(?:(?:ok|okay|yes|yeah|yep|sure|great|good|alright|fine|perfect|agreed|sounds good|makes sense|thanks)\b[\s,.!]*)*"
        r"(?:(?:let's|lets|we'll|i'll|we will|i will) )?(?:go(?:ing)? (?:with|for)|do|use|take|pick) "
        r"(?:that|it|your (?:suggestion|idea|approach)|(?:the )?(?:first|second|third|fourth|last) (?:one|option|approach)|(?:option|number) \d)[\s.!]*(?:,|$|then|please)|"
        r"^(?:(?:好的?|行|可以|嗯|ok)[\s，,。]*)*(?:那|我们)?就?(?:用|选|按|采用|照)(?:你说的|你的建议|这个方案|第[一二三四1-4][个种条]|方案[一二三四1-4]|最后一[个种])";
    BUILDS_ON = r"^(?:(?:ok|okay|great|good|nice|perfect)\b[\s,.!]*)*(?:now|next|then),? (?:write|add|implement|create|build|set up|wire|generate)\b.*\b(?:it|that)\b|"
        r"^(?:(?:好的?|行|可以)[\s，,。]*)*(?:现在|接下来|那就)(?:帮我)?(?:给|为|把)(?:它|这个)";
    DECLINES = r"\b(?:not|don't|dont|instead|without|but|maybe|if)\b|不|别|但";
    ORDINAL = r"(\bfirst\b|\b1\b|[第案]一)|(\bsecond\b|\b2\b|[第案]二)|(\bthird\b|\b3\b|[第案]三)|(\bfourth\b|\b4\b|[第案]四)|(\blast\b|最后)";
    SUGGESTS = r"^(?:(?:i'd|i would|i) (?:recommend|suggest)(?: that)?|my (?:recommendation|suggestion) is(?: to)?|you (?:should|could)|consider)\s+|"
        r"^我?(?:建议|推荐)你?|^(?P<command>use|try|go with|switch to|add|put|store|keep|move)\b|^(?P<zh>可以用|使用|改用|用)";
}

/// Where the user accepts, and where the reply suggests. The acceptance is taken out of the prose.
pub fn accepted(prose: &mut String, reply: &str) -> Option<(Range<usize>, Range<usize>)> {
    let (said, explicit) = sentences(prose).into_iter().take(2).find_map(|sentence| {
        let text = slice(prose, &sentence);
        let explicit = ACCEPTS.is_match(text);
        let accepts = (explicit || BUILDS_ON.is_match(text)) && !is_question(text) && !DECLINES.is_match(text);
        accepts.then_some((sentence, explicit))
    })?;
    let ordinal = ORDINAL.captures(slice(prose, &said)).filter(|_| explicit);
    let suggested = match ordinal.and_then(|found| found.iter().skip(1).position(|group| group.is_some())) {
        Some(4) => options(reply).pop(),
        Some(index) => options(reply).get(index).cloned(),
        None => only_suggestion(reply),
    }?;
    let text = slice(reply, &suggested);
    (word_count(text) >= 3 && text.chars().count() <= MAX_CHARS).then(|| {
        overwrite(prose, &said, '\n');
        (said, suggested)
    })
}

/// The opening sentence of each item of the reply's list. With several lists, "the second" is anyone's guess.
fn options(reply: &str) -> Vec<Range<usize>> {
    let (mut items, mut lists, mut depth) = (Vec::new(), 0, 0);
    for (event, range) in Parser::new(reply).into_offset_iter() {
        match event {
            Event::Start(Tag::List(_)) => (lists, depth) = (lists + usize::from(depth == 0), depth + 1),
            Event::End(TagEnd::List(_)) => depth -= 1,
            Event::Start(Tag::Item) if depth == 1 => {
                let start = range.start + slice(reply, &range).find(' ').unwrap_or(0);
                let opening = sentences(slice(reply, &(start..range.end))).first().cloned().unwrap_or_default();
                items.push(start + opening.start..start + opening.end);
            }
            _ => {}
        }
    }
    if lists == 1 { items } else { Vec::new() }
}

fn only_suggestion(reply: &str) -> Option<Range<usize>> {
    let prose = without_machine_text(reply);
    let mut suggestions = sentences(&prose).into_iter().filter_map(|sentence| {
        let cue = SUGGESTS.captures(slice(&prose, &sentence))?;
        let is_command = cue.iter().skip(1).any(|group| group.is_some());
        let lead_in = if is_command { 0 } else { cue.get_match().end() };
        Some(trim(reply, sentence.start + lead_in..sentence.end, |c| c.is_whitespace() || ":：".contains(c)))
    });
    let only = suggestions.next()?;
    (suggestions.next().is_none() && options(reply).is_empty()).then_some(only)
}
