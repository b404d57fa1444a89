//! PEM, OpenSSH, PGP and PuTTY private keys: whole, cut off at either end, or inside a string literal.

use std::sync::LazyLock;

use regex::Regex;

use super::text::{Span, Text, ascii_pattern, groups};

static ARMOURED: LazyLock<Regex> = LazyLock::new(|| {
    let edge = |word: &str| format!("[-—]+ ?{word} [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)? ?[-—]+");
    let (begin, end) = (edge("BEGIN"), edge("END"));
    let gap = r#"(?:[\s"'>+,#]|\\+[rn])"#;
    let header = r"(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]*";
    let (line, short_line) = ("[A-Za-z0-9+/=]{16,}", "[A-Za-z0-9+/=.…]+");
    let tail = format!("(?:{gap}+{short_line}){{0,3}}{gap}*{end}");
    // Without an end, a short last line is told from the next sentence by a digit or symbol in it.
    let stub = r"\n[A-Za-z]*[0-9+/=][A-Za-z0-9+/=]*";
    let begun = format!("{begin}(?:(?:{gap}*(?:{header}|{line}))+(?:{tail}|{stub})?|{tail})");
    ascii_pattern(&format!("{begun}|{line}(?:{gap}+{line})*{tail}"))
});

static PUTTY: LazyLock<Regex> = LazyLock::new(|| ascii_pattern(r"Private-Lines: \d+\s+([\w+/=]+(?:\s+[\w+/=]{12,})*)"));

pub fn find(text: &Text, found: &mut Vec<Span>) {
    if text.exact.contains("PRIVATE KEY") {
        found.extend(ARMOURED.find_iter(&text.exact).map(|key| key.range()));
    }
    if text.exact.contains("Private-Lines") {
        found.extend(groups(&PUTTY, &text.exact));
    }
}
