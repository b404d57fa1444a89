//! Card, bank and identity numbers that need no label, since their shape or checksum gives them away.

use std::sync::LazyLock;

use regex::Regex;

use super::text::{Span, Text, ascii_pattern, count};
use super::words::Words;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let iban = r"[a-z]{2}\d\d(?: ?[a-z0-9]{4}){2,7}(?: ?[a-z0-9]{1,3})?";
    let resident = r"\d{6} ?\d{8} ?\d{3}[\dx]";
    let card = r"\d{13,19}|\d{4}(?:[ .-]\d{4}){3}(?:[ -]\d{3})?|\d{4}[ -]\d{6}[ -]\d{4,5}";
    let social_security = r"\d{3}-\d\d-\d{4}";
    let national_insurance = r"[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d]";
    ascii_pattern(&format!(r"\b(?:{iban}|{resident}|{card}|{social_security}|{national_insurance})\b"))
});

/// One number in ten passes a checksum by chance, so believe a label that says it is something else.
static HARMLESS: Words = Words::new(
    "call fax imei invoice isbn order part phone ref reference serial sku snowflake tel ticket timestamp tracking
     transaction",
);
const CJK_HARMLESS: [&str; 6] = ["订单", "单号", "流水", "电话", "编号", "时间戳"];

pub fn find(text: &Text, found: &mut Vec<Span>) {
    if count(&text.exact, u8::is_ascii_digit) < 6 {
        return;
    }
    for span in NUMBER.find_iter(&text.lower).map(|number| number.range()) {
        // The last groups may belong to what follows: a CVV, or a short word after an IBAN.
        let ends = text.get(&span).rmatch_indices(' ').map(|(at, _)| span.start + at);
        let mut readings = [span.end].into_iter().chain(ends).map(|end| span.start..end);
        found.extend(readings.find(|number| is_private(text.get(number)) && stands_alone(text, number)));
    }
}

fn is_private(written: &str) -> bool {
    let number: Vec<u8> = written.bytes().filter(u8::is_ascii_alphanumeric).map(|b| b.to_ascii_uppercase()).collect();
    match number.as_slice() {
        [b'A'..=b'Z', ..] if number.len() == 9 => is_national_insurance(written),
        [b'A'..=b'Z', ..] => is_iban(&number),
        _ if number.len() == 9 => written.contains('-') && !written.starts_with("000"),
        _ => is_resident_id(&number) || is_card(&number),
    }
}

/// Not a part of a decimal, a UUID or a path, nor labelled as something harmless.
fn stands_alone(text: &Text, span: &Span) -> bool {
    let before = text.lower_before(span.start, 24);
    let continues = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
    let is_part = before
        .strip_suffix(['.', '-', '/'])
        .is_some_and(|head| head.ends_with(|c: char| c.is_ascii_hexdigit()) && !head.ends_with("card"))
        || text.after(span.end).strip_prefix(['.', '-']).is_some_and(continues);
    let label = text.words_before(span.start).find(|word| !matches!(*word, "is" | "number" | "no" | "id"));
    let clause = before.rsplit(['，', '。', ',']).next().unwrap_or_default();
    !is_part && !label.is_some_and(|word| HARMLESS.has(word)) && !CJK_HARMLESS.iter().any(|word| clause.contains(word))
}

fn is_card(number: &[u8]) -> bool {
    let is_issued = matches!(
        (number, number.len()),
        ([b'4', ..], 13 | 16 | 19)
            | ([b'3', ..], 14..=16)
            | ([b'5', ..] | [b'2', b'2'..=b'7', ..], 16)
            | ([b'6', ..], 16..=19)
    );
    let luhn = number.iter().rev().enumerate().map(|(place, &digit)| {
        let weighted = u32::from(digit - b'0') << (place % 2);
        weighted / 10 + weighted % 10
    });
    is_issued && number.iter().all(u8::is_ascii_digit) && luhn.sum::<u32>().is_multiple_of(10)
}

/// ISO 13616: with its first four characters moved to the end, the number is 1 modulo 97.
fn is_iban(number: &[u8]) -> bool {
    let values = number.iter().cycle().skip(4).take(number.len()).filter_map(|&b| char::from(b).to_digit(36));
    let is_hash = number.len() > 24 && number.iter().all(u8::is_ascii_hexdigit);
    number.len() >= 15
        && !is_hash
        && values.fold(0, |rest, value| (rest * if value < 10 { 10 } else { 100 } + value) % 97) == 1
}

/// A region and a date of birth. The check digit is not asked for: a mistyped number is as private.
fn is_resident_id(number: &[u8]) -> bool {
    let field = |span: Span| std::str::from_utf8(number.get(span)?).ok()?.parse::<u16>().ok();
    let is_region =
        matches!(field(0..2), Some(11..=15 | 21..=23 | 31..=37 | 41..=46 | 50..=54 | 61..=65 | 71 | 81..=83));
    let birth = (field(6..10), field(10..12), field(12..14));
    number.len() == 18 && is_region && matches!(birth, (Some(1900..=2040), Some(1..=12), Some(1..=31)))
}

// In lower case it could as well be a short hash.
fn is_national_insurance(written: &str) -> bool {
    !written.contains(char::is_lowercase) && written.ends_with(['A', 'B', 'C', 'D'])
}
