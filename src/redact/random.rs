//! Long tokens that nothing labels, but that look drawn at random.

use std::sync::LazyLock;

use regex::Regex;

use super::text::{Span, Text, ascii_pattern, count, has};
use super::words::Words;

const MIN_LENGTH: usize = 20;

// Addresses and public keys are matched only to be passed over.
static RUN: LazyLock<Regex> = LazyLock::new(|| {
    ascii_pattern(r#"(?:://|www\.|\.com/|;base64,|ssh-[a-z0-9]+ |nistp\d+ )[!#-&(-;=?-~]+|[\w+/-]{20,}={0,2}"#)
});

/// Words before a token, or prefixes of one, that make it a name or a digest.
static PUBLIC: Words = Words::new(
    "build ch chatcmpl checksum cid commit cus digest etag evt h1 hash id integrity msg order pi pk price prod pub
     public req sha1 sha256 sha384 sha512 sub toolu trace tracking uid",
);

pub fn find(text: &Text, found: &mut Vec<Span>) {
    if !text.exact.as_bytes().split(|b| !b.is_ascii_graphic()).any(|run| run.len() >= MIN_LENGTH) {
        return;
    }
    for run in RUN.find_iter(&text.exact).filter(|run| is_random(run.as_str())) {
        let prefix = text.get_lower(&run.range()).split(['_', '-']).next().unwrap_or_default();
        let is_named = PUBLIC.has(prefix)
            || text.words_before(run.start()).find(|&word| word != "is").is_some_and(|word| PUBLIC.has(word));
        let has_extension = text
            .after(run.end())
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()));
        if !is_named && !has_extension {
            found.push(run.range());
        }
    }
}

fn is_random(run: &str) -> bool {
    if run.contains([':', '.', ';', ' ']) || is_path(run) {
        return false;
    }
    let (upper, lower) = (count(run, u8::is_ascii_uppercase), count(run, u8::is_ascii_lowercase));
    let digits = count(run, u8::is_ascii_digit);
    let longest = run.split(['_', '-', '/']).max_by_key(|part| part.len()).unwrap_or_default();
    // Hexadecimal is left alone: unlabelled, a key cannot be told from a hash.
    let is_hex = longest.trim_start_matches("0x").bytes().all(|b| b.is_ascii_hexdigit());
    let is_varied = if upper.min(lower) * 8 >= run.len() {
        longest.len() >= 12
            && (digits > 0 || run.len() >= 32)
            && changes_of_class(run) * 3 >= run.len()
            && !is_wordy(run)
    } else {
        longest.len() >= 32 && digits >= 4 && changes_of_class(longest) * 4 >= longest.len()
    };
    is_varied && !is_hex
}

fn is_path(run: &str) -> bool {
    let is_folder = |part: &str| part.len() >= 3 && part.bytes().all(|b| b.is_ascii_lowercase());
    run.len() < 160 && run.split('/').filter(|part| is_folder(part)).count() >= if run.starts_with('/') { 1 } else { 2 }
}

fn changes_of_class(run: &str) -> usize {
    let class = |b: u8| (b.is_ascii_lowercase(), b.is_ascii_uppercase());
    run.as_bytes().windows(2).filter(|pair| class(pair[0]) != class(pair[1])).count()
}

/// Whether it is made of words, as an identifier is. About an eighth of a random token reads as words.
pub fn is_wordy(run: &str) -> bool {
    let words = run
        .split(|c: char| !c.is_ascii_lowercase())
        .filter(|word| word.len() >= 3 && word.contains(['a', 'e', 'i', 'o', 'u']));
    words.map(|word| word.len() + 1).sum::<usize>() * 2 >= run.len()
}

/// Enough for a value that something calls a key: there, hexadecimal counts too.
pub fn is_key_shaped(value: &str) -> bool {
    let is_opaque = |part: &str| part.len() >= 16 && has(part, u8::is_ascii_digit) && changes_of_class(part) >= 4;
    !value.contains([' ', ':', '.']) && value.split(['_', '-', '/']).any(is_opaque)
}
