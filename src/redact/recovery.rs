//! Secrets that come as lists: a wallet's seed phrase, and an account's recovery codes.

use std::sync::LazyLock;

use regex::Regex;

use super::text::{Span, Text, ascii_pattern, groups, has};
use super::words::Words;

/// A seed has 12 to 24 words, but a part of one narrows the search for the rest.
const MIN_SEED_WORDS: usize = 6;
const MAX_SEED_WORDS: usize = 25;

static SEED: LazyLock<Regex> = LazyLock::new(|| {
    let label = r"(?:seed|recovery|backup|secret)[ _]?(?:phrase|words)|mnemonic(?: phrase)?|wallet seed|助记词|助記詞";
    let link = r#"(?:[^\n:=.]{0,30}?(?: is:?| are:?|[:=]|是:?|为))?[\s"'`]*(?:1[.)] ?)?"#;
    ascii_pattern(&format!(r"(?:{label}){link}([a-z]{{3,8}}\b(?:(?:,? |,?\r?\n|,)(?:\d+[.)] ?)?[a-z]{{3,8}}\b)+)"))
});

static CODES: LazyLock<Regex> = LazyLock::new(|| {
    let label = r"(?:recovery|backup|2fa|scratch)[ _](?:codes?|key)|恢复码|备用码|恢复代码";
    let link = r#"(?:[^\n:=.]{0,30}?(?: is:?| are:?|[:=]|是:?|为))?[\s"'`*-]*"#;
    let code = r"(?:[a-z0-9]{4,}(?:-[a-z0-9]{3,})+|[a-z]*\d[a-z0-9]{3,})";
    ascii_pattern(&format!(r"(?:{label}){link}({code}(?:(?:[\s,、，*-]|\d\. | and )+{code})*)"))
});

/// Common in sentences, and absent from the BIP-39 word list.
static NOT_IN_SEEDS: Words = Words::new(
    "and are but for from has how its not our should stored the their them was were which with words would your",
);

pub fn find(text: &Text, found: &mut Vec<Span>) {
    if text.mentions(&["phrase", "words", "mnemonic", "wallet", "助记词", "助記詞"]) {
        found.extend(groups(&SEED, &text.lower).filter_map(|words| seed(text, &words)));
    }
    if text.mentions(&["recovery", "backup", "2fa", "scratch", "恢复", "备用码"]) {
        found.extend(
            groups(&CODES, &text.lower).filter(|codes| codes.len() >= 8 && has(text.get(codes), u8::is_ascii_digit)),
        );
    }
}

fn seed(text: &Text, words: &Span) -> Option<Span> {
    let mut ends = Vec::new();
    let mut at = words.start;
    while at < words.end && ends.len() < MAX_SEED_WORDS {
        let word = at..text.skip(at, |c| c.is_ascii_alphabetic());
        if NOT_IN_SEEDS.has(text.get_lower(&word)) {
            break;
        }
        ends.push(word.end);
        at = text.skip(word.end, |c| !c.is_ascii_alphabetic());
    }
    ends.last().filter(|_| ends.len() >= MIN_SEED_WORDS).map(|&end| words.start..end)
}
