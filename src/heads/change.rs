//! How a later statement compares with an earlier one. Cosine alone cannot tell a change from a look-alike.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::{Heads, Said, Shift};
use crate::memory::Kind;
use crate::model::{Vector, dot};
use crate::text::{PERSON, Term, character_share, content_characters, cues, is_cjk, words};

cues! {
    NUMBER = r"\d+(?:[.,:]\d+)*|\b(?:two|three|four|five|six|seven|eight|nine|ten|(?:mon|tues|wednes|thurs|fri|satur|sun)day)|[两二三四五六七八九十]+";
    CHANGE = r"\b(?:any ?more|no longer|no more|instead|correction|these days|nowadays|as of|(?:from|starting|effective) (?:next|this|now|today)|(?:up|down|back|over) to|"
        r"(?:switch|chang|mov|migrat|upgrad|downgrad|replac|swapp|rais|lower|bump|push|reschedul|postpon|renam|dropp|ditch|stopp|cancell?|relocat|transferr|promot|increas|reduc|doubl|halv|shift|trad|scrapp|retir)(?:ed|ing)|"
        r"quit|sold|gave up|took over|nicht mehr|umgestiegen|gewechselt|umgezogen|ya no|cambi\w+|désormais|changé|mudei)\b|"
        r"改[成为到用在了]|换[成到用了]|搬[到家去了]|迁[到移]|切[到换]|[转调涨降升减加提推延挪]到|调整|[变升]成|升级|提前|推迟|延期|不再|不\S{1,6}了|[停辞卖戒退]了|离职|辞职|取消|に変|引っ越";
    DONE = r"\b(?:done|sorted|finished|finally|sent|submitted|paid|booked|filed|renewed|handed in|erledigt)\b|[完好掉定]了|已经|终于|总算|搞定|交了";
    PARTLY = r"\b(?:half\w*|start(?:ed|ing)|still|yet|so far|partly|almost|nearly|also|too|another|second)\b|一半|还[没差在]|开始|[也又]|另";
    PRESENT = r"\b(?:now|actually|update|new|going forward|left|cut|jetzt|inzwischen|ahora|maintenant|agora)\b|现在|目前|如今|以后|今后|[月周天年]起|新的|今は";
}

pub fn says_it_changed(text: &str) -> bool {
    CHANGE.is_match(text) || PRESENT.is_match(text)
}

pub fn says_it_is_done(text: &str) -> bool {
    DONE.is_match(text)
}

/// A statement, with what is worked out once however many others it is compared with.
pub struct Compared<'a> {
    said: Said<'a>,
    heads: &'a Heads,
    centred: Vector,
    /// Needed only of the later of two.
    slot: OnceCell<Vector>,
    numbers: BTreeSet<String>,
    people: BTreeSet<String>,
    words: Vec<String>,
}

impl<'a> Compared<'a> {
    pub fn new(heads: &'a Heads, said: Said<'a>) -> Self {
        let found = |cue: &regex::Regex| cue.find_iter(said.text).map(|at| at.as_str().to_lowercase()).collect();
        Self {
            centred: heads.statement_centre.taken_from(&said.vector),
            slot: OnceCell::new(),
            numbers: found(&NUMBER),
            people: found(&PERSON),
            words: words(said.text),
            heads,
            said,
        }
    }

    /// "My son is 9" says nothing of a daughter. Words for people are not matched across languages.
    pub fn is_about_someone_else(&self, other: &Self) -> bool {
        let both_name_one = !self.people.is_empty() && !other.people.is_empty();
        both_name_one
            && self.people.is_disjoint(&other.people)
            && self.people.iter().chain(&other.people).map(|word| word.is_ascii()).collect::<BTreeSet<_>>().len() == 1
    }

    pub fn change_inputs(&self, later: &Self) -> [f32; 39] {
        let (rarity, old, new) = (&self.heads.rarity, &self.said, &later.said);
        let rarest_new =
            |terms: &[Term], others: &[Term]| rarity.highest(terms.iter().filter(|term| !others.contains(term)));
        let both_count = !self.numbers.is_empty() && !later.numbers.is_empty();
        let same_opening = self.words.iter().zip(&later.words).take_while(|(old, new)| old == new).count();
        let (was, is, shift) = (&old.judgement.kinds, &new.judgement.kinds, &new.judgement.shift);
        let fit = dot(later.slot.get_or_init(|| self.heads.slot.direction(&later.centred)), &self.centred);
        let across_scripts = f32::from(old.text.contains(is_cjk) != new.text.contains(is_cjk));
        [
            fit,
            dot(&self.centred, &later.centred),
            old.judgement.topics.likeness(&new.judgement.topics),
            rarity.share(old.terms, new.terms),
            rarity.share(new.terms, old.terms),
            // What a statement is about comes first, and its value after.
            rarity.share(&old.terms[..old.terms.len().min(2)], new.terms),
            rarity.share(&new.terms[..new.terms.len().min(2)], old.terms),
            fit * shift.of(Shift::Replaces),
            rarity.rarest_shared(old.terms, new.terms),
            rarest_new(old.terms, new.terms),
            rarest_new(new.terms, old.terms),
            same_opening as f32 / self.words.len().max(1) as f32,
            character_share(&content_characters(old.text), new.text),
            shift.of(Shift::Replaces),
            shift.of(Shift::Ends),
            shift.of(Shift::Adds),
            shift.of(Shift::Ends) * (was.of(Kind::Todo) + was.of(Kind::State)),
            was.of(Kind::Todo),
            was.of(Kind::State),
            was.of(Kind::Episode),
            was.of(Kind::Preference) + was.of(Kind::Instruction),
            is.of(Kind::Todo),
            is.of(Kind::State),
            was.likeness(is),
            f32::from(old.judgement.about == new.judgement.about),
            f32::from(PRESENT.is_match(new.text)),
            f32::from(CHANGE.is_match(new.text)),
            was.of(Kind::Todo) * f32::from(says_it_is_done(new.text)),
            f32::from(PARTLY.is_match(new.text)),
            f32::from(both_count),
            f32::from(self.numbers.is_empty() != later.numbers.is_empty()),
            f32::from(both_count && !self.numbers.is_subset(&later.numbers)),
            f32::from(both_count && !self.numbers.is_disjoint(&later.numbers)),
            f32::from(!later.people.is_subset(&self.people)),
            f32::from(!self.people.is_subset(&later.people)),
            across_scripts,
            across_scripts * fit,
            (self.words.len() as f32).ln_1p(),
            (later.words.len() as f32).ln_1p(),
        ]
    }
}
