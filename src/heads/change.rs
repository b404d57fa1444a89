//! How a later statement compares with an earlier one. Cosine alone cannot tell a change from a look-alike.

use std::collections::BTreeSet;

use super::{Heads, Said, Shift};
use crate::memory::Kind;
use crate::model::dot;
use crate::text::{PERSON, Term, cues, is_cjk, words};

cues! {
    NUMBER = r"\d+(?:[.,:]\d+)*|\b(?:two|three|four|five|six|seven|eight|nine|ten|(?:mon|tues|wednes|thurs|fri|satur|sun)day)|[两二三四五六七八九十]+";
    CHANGE = r"\b(?:any ?more|no longer|no more|instead|correction|these days|nowadays|as of|(?:from|starting|effective) (?:next|this|now|today)|(?:up|down|back|over) to|"
        r"(?:switch|chang|mov|migrat|upgrad|downgrad|replac|swapp|rais|lower|bump|push|reschedul|postpon|renam|dropp|ditch|stopp|cancell?|relocat|transferr|promot|increas|reduc|doubl|halv|shift|trad|scrapp|retir)(?:ed|ing)|"
        r"quit|sold|gave up|took over|nicht mehr|umgestiegen|gewechselt|umgezogen|ya no|cambi\w+|désormais|changé|mudei)\b|"
        r"改[成为到用在了]|换[成到用了]|搬[到家去了]|迁[到移]|切[到换]|[转调涨降升减加提推延挪]到|调整|[变升]成|升级|提前|推迟|延期|不再|不\S{1,6}了|[停辞卖戒退]了|离职|辞职|取消|に変|引っ越";
    DONE = r"\b(?:done|sorted|finished|finally|sent|submitted|paid|booked|filed|renewed|handed in|erledigt)\b|[完好掉定]了|已经|终于|总算|搞定|交了";
    PRESENT = r"\b(?:now|actually|update|new|going forward|left|cut|jetzt|inzwischen|ahora|maintenant|agora)\b|现在|目前|如今|以后|今后|[月周天年]起|新的|今は";
}

pub fn says_it_changed(text: &str) -> bool {
    CHANGE.is_match(text) || PRESENT.is_match(text)
}

pub fn says_it_is_done(text: &str) -> bool {
    DONE.is_match(text)
}

pub fn change_inputs(heads: &Heads, earlier: &Said, later: &Said) -> [f32; 24] {
    let (rarity, centre) = (&heads.rarity, &heads.statement_centre);
    let rarest = |terms: &[Term], others: &[Term], shared: bool| {
        rarity.highest(terms.iter().filter(|term| others.contains(term) == shared))
    };
    let found = |cue: &regex::Regex| {
        [earlier, later]
            .map(|said| cue.find_iter(said.text).map(|at| at.as_str().to_lowercase()).collect::<BTreeSet<_>>())
    };
    let ([old_numbers, new_numbers], [old_people, new_people]) = (found(&NUMBER), found(&PERSON));
    let both_count = !old_numbers.is_empty() && !new_numbers.is_empty();
    let [old_words, new_words] = [earlier.text, later.text].map(words);
    let same_opening = old_words.iter().zip(&new_words).take_while(|(old, new)| old == new).count();
    let (old, new) = (earlier.judgement, later.judgement);
    [
        dot(&heads.slot.direction(&centre.taken_from(&later.vector)), &centre.taken_from(&earlier.vector)),
        dot(&centre.taken_from(&earlier.vector), &centre.taken_from(&later.vector)),
        old.topics.likeness(&new.topics),
        rarity.share(earlier.terms, later.terms),
        rarity.share(later.terms, earlier.terms),
        rarest(earlier.terms, later.terms, true),
        rarest(earlier.terms, later.terms, false),
        rarest(later.terms, earlier.terms, false),
        same_opening as f32 / old_words.len().max(1) as f32,
        new.shift.of(Shift::Replaces),
        new.shift.of(Shift::Ends),
        new.shift.of(Shift::Adds),
        f32::from(old.kind == Kind::Todo),
        f32::from(old.kind == Kind::State),
        f32::from(matches!(old.kind, Kind::Preference | Kind::Instruction)),
        f32::from(new.kind == Kind::Todo),
        f32::from(old.kind == new.kind),
        f32::from(PRESENT.is_match(later.text)),
        f32::from(both_count),
        f32::from(both_count && !old_numbers.is_subset(&new_numbers)),
        f32::from(CHANGE.is_match(later.text) || (old.kind == Kind::Todo && says_it_is_done(later.text))),
        f32::from(!new_people.is_subset(&old_people)),
        f32::from(!old_people.is_subset(&new_people)),
        f32::from(earlier.text.contains(is_cjk) != later.text.contains(is_cjk)),
    ]
}
