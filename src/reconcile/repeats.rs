//! Repeats are decided on words. Cosine cannot: "tabs over spaces" and "spaces over tabs" score 0.99.

use xxhash_rust::xxh3::xxh3_64;

use crate::text::{cues, words};

cues! {
    FILLER = r"\b(?:a|an|the|really|also|actually|still|currently|just|btw|please|as i (?:said|mentioned)|like i said)\b|其实|现在|目前|[啊呀吧呢哦啦]";
}

/// Equal for two statements of an organisation that differ only in case, punctuation, contractions and filler.
/// Order, tense and negation all count.
pub fn gist(org: &str, subject: Option<&str>, text: &str) -> u64 {
    let mut plain = format!("{org}\n{}\n", subject.unwrap_or_default().to_lowercase());
    // "Plan A" and "vitamin A" end in a name, not an article.
    let without_filler =
        FILLER.replace_all(
            text,
            |found: &regex::Captures| {
                if &found[0] == "A" && found.get_match().start() > 0 { "A" } else { " " }
            },
        );
    for word in words(&without_filler) {
        plain.push_str(match word.as_str() {
            "i'm" | "im" => "i am",
            "i've" | "ive" => "i have",
            "we're" => "we are",
            "we've" => "we have",
            "don't" | "dont" => "do not",
            "doesn't" | "doesnt" => "does not",
            "can't" | "cant" => "cannot",
            word => word,
        });
        plain.push(' ');
    }
    xxh3_64(plain.as_bytes())
}

#[cfg(test)]
mod tests {
    fn same(a: &str, b: &str) -> bool {
        super::gist("org", None, a) == super::gist("org", None, b)
    }

    #[test]
    fn spelling_and_filler_make_no_new_statement() {
        assert!(same("I'm a nurse", "i am still a nurse!"));
        assert!(same("我住在成都", "我现在住在成都啊"));
    }

    #[test]
    fn any_difference_in_meaning_does() {
        for (a, b) in [
            ("I prefer tabs over spaces", "I prefer spaces over tabs"),
            ("I live in Bergen", "I lived in Bergen"),
            ("I eat fish", "I don't eat fish"),
            ("my daughter is 7", "my son is 7"),
            ("we use React 17", "we use React 19"),
            ("we write C++", "we write C#"),
            ("I take vitamin A", "I take vitamin"),
        ] {
            assert!(!same(a, b), "{a} / {b}");
        }
    }
}
