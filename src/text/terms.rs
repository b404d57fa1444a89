//! The words of a text, and the terms it is searched by.

use std::collections::HashSet;
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_segmentation::UnicodeSegmentation;
use xxhash_rust::xxh3::xxh3_64;

use super::{is_cjk, is_han};

/// A hash of a stemmed word or a pair of CJK characters.
pub type Term = u32;

static STOP_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "a about after again all also am an and any are as at be because been before being btw but by can could did do \
     does doing for from get got had has have having he her here him his how i i'd i'll i'm i've if im in into is it \
     it's its ive just me more much my of on or our ours out please pls really she should so some than that that's the \
     their them then there these they this those to too up us very was we we'll we're we've were what what's when \
     where which who why will with would you you're your \
     我 你 您 他 她 它 们 的 了 吗 呢 吧 啊 呀 是 在 和 也 都 就 很 这 那 个 么 什 怎 请 帮 给 把"
        .split_whitespace()
        .collect()
});

/// Lower-case words. Each CJK character is a word of its own, and `c++` is not `c#`.
pub fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('’', "'");
    let mut found = Vec::new();
    for (offset, word) in text.unicode_word_indices() {
        if word.starts_with(is_cjk) {
            found.extend(word.chars().map(String::from));
        } else {
            let signs = text.split_at(offset + word.len()).1.chars().take_while(|sign| matches!(sign, '+' | '#'));
            found.push(word.chars().chain(signs).collect());
        }
    }
    found
}

/// In order, with repeats.
pub fn terms(text: &str) -> Vec<Term> {
    let stemmer = Stemmer::create(Algorithm::English);
    let hash = |term: &str| xxh3_64(term.as_bytes()) as Term;
    let is_content_character = |word: &String| word.starts_with(is_cjk) && !STOP_WORDS.contains(word.as_str());
    let mut found = Vec::new();
    for run in words(text).chunk_by(|a, b| is_content_character(a) && is_content_character(b)) {
        match run {
            [word] if STOP_WORDS.contains(word.as_str()) => {}
            [word] => found.push(hash(&stemmer.stem(word))),
            characters => found.extend(characters.windows(2).map(|pair| hash(&pair.concat()))),
        }
    }
    found
}

/// Sorted.
pub fn distinct_terms(text: &str) -> Vec<Term> {
    let mut found = terms(text);
    found.sort_unstable();
    found.dedup();
    found
}

/// Chinese words that share no pair of characters often share one.
pub fn content_characters(text: &str) -> Vec<char> {
    text.chars()
        .filter(|character| is_han(*character) && !STOP_WORDS.contains(&*character.encode_utf8(&mut [0; 4])))
        .collect()
}

/// The share of the characters that the text has too. Fewer than four count as four, so that one alone says little.
pub fn character_share(characters: &[char], text: &str) -> f32 {
    characters.iter().filter(|character| text.contains(**character)).count() as f32 / characters.len().max(4) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inflections_and_stop_words_make_no_difference() {
        assert_eq!(terms("I'm deploying the services"), terms("deployed a service"));
    }

    #[test]
    fn chinese_is_found_by_character_pairs_and_its_latin_words() {
        let stored = terms("接下来用Rust写特征工程");
        assert!(terms("特征工程 rust").iter().all(|term| stored.contains(term)));
        assert!(terms("工作").iter().all(|term| !stored.contains(term)));
    }

    #[test]
    fn languages_named_with_signs_stay_apart() {
        assert_ne!(terms("C++"), terms("C#"));
    }
}
