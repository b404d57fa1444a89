//! Numbers that only their label gives away: PINs, one-time codes, cards, accounts and identity documents.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;

use super::sentence::{Link, follow};
use super::text::{Span, Text, ascii_pattern, count, has, is_cjk};
use super::value::{has_unit, is_date};

const MAX_GROUPS: usize = 9;

struct Kind {
    labels: LazyLock<Regex>,
    /// How many digits such a number has.
    digits: RangeInclusive<usize>,
}

static KINDS: [Kind; 5] = [
    Kind { labels: LazyLock::new(|| ascii_pattern("cv[vc]2?|security code|安全码")), digits: 3..=8 },
    Kind {
        labels: LazyLock::new(|| {
            ascii_pattern(concat!(
                "pin(?: ?code)?|puk|t?otp|[2m]fa|combination|combo|验证码|驗證碼|校验码|动态码|门禁码|取件码",
                "|(?:door|gate|garage|alarm|lock|lockbox|keypad|safe|entry|access|building|verification|one.time|sms",
                "|login|auth|authenticator|authentication|recovery|backup)[ _]?code",
                "|code (?:[a-z]+ ){1,2}(?:texted|sent|emailed|received)|(?:texted|sent) me (?:a|the) code",
                "|code (?:for|to) (?:the|my|our) (?:[a-z]+ )?(?:door|gate|garage|alarm|lock|lockbox|safe|building)",
            ))
        }),
        digits: 4..=12,
    },
    Kind {
        labels: LazyLock::new(|| ascii_pattern("card|visa|amex|cc|卡号|卡號|信用卡|银行卡|储蓄卡")),
        digits: 12..=19,
    },
    Kind {
        labels: LazyLock::new(|| {
            ascii_pattern(concat!(
                "iban|(?:bank|checking|savings)[ _]?(?:account|acct)|(?:account|acct|routing)[ _]?(?:number|num|no|#)",
                "|sort[ _]?code|routing|银行账[号户]|银行帐号|收款账[号户]|对公账[号户]",
            ))
        }),
        digits: 6..=32,
    },
    Kind {
        labels: LazyLock::new(|| {
            ascii_pattern(concat!(
                "passport|driv(?:er'?s?|ing)[ _]?licen[cs]e|licen[cs]e number|ssn|(?:my |his |her )?social security|(?:my|his|her) social|national insurance",
                "|(?:national|tax|resident|citizen)[ _]?(?:id|identification|number|file number)|id (?:card|number)|identity card",
                "|(?:ni|nhs|medicare|insurance) number|nino|i?tin|ein|sin|utr|aadhaa?r|cpf|dni|nric|hkid|pesel|bsn",
                "|steuer-?id|personnummer|pasaporte|passeport|reisepass",
                "|身份[证證]|护照|護照|社保|医保|驾照|驾驶证|税号|纳税人识别号|证件号|通行证|マイナンバー",
            ))
        }),
        digits: 5..=20,
    },
];

pub fn find(text: &Text, found: &mut Vec<Span>) {
    if count(&text.exact, u8::is_ascii_digit) < 3 {
        return;
    }
    for kind in &KINDS {
        for label in kind.labels.find_iter(&text.lower).map(|label| label.range()).filter(|label| is_word(text, label))
        {
            let is_number = |number: &Span| kind.digits.contains(&count(text.get(number), u8::is_ascii_digit));
            follow(text, label.start, name_end(text, label.end), |at, link| {
                let number =
                    number_at(text, at).filter(|number| is_number(number) && !is_year(text, &label, number, link));
                found.extend(number.clone());
                number.is_some()
            });
            found.extend(before_label(text, &label).filter(is_number));
        }
    }
}

fn is_word(text: &Text, label: &Span) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let word = text.get(label);
    let is_hump = word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    let is_inside = text.lower_before(label.start, 1).ends_with(|c: char| c.is_ascii_alphanumeric());
    // A hash may hold "cc" or "Cvv" by chance, with digits straight after.
    let touches_digit = text.after(label.end).starts_with(|c: char| c.is_ascii_digit());
    let starts = !is_inside || (!touches_digit && (is_hump || word == "card"));
    // "sin(3141592)", "ein" and "tin" are words of their own.
    let needs_capitals = matches!(word, "sin" | "ein" | "Ein" | "tin");
    let is_hex = word.bytes().all(|b| b.is_ascii_hexdigit()) && touches_digit;
    word.starts_with(is_cjk)
        || (starts && !needs_capitals && !is_hex && !text.after(name_end(text, label.end)).starts_with(is_letter))
}

/// Past the rest of a field's name, as in `"card_number"` or `passportNo`.
fn name_end(text: &Text, label_end: usize) -> usize {
    let suffixes = ["_number", "number", "_num", "_no", "no", "_code", " code", "码"];
    let suffix = suffixes.iter().find(|suffix| text.lower_after(label_end).starts_with(*suffix));
    let end = label_end + suffix.map_or(0, |suffix| suffix.len());
    if text.after(end).starts_with("'s") { end } else { text.skip_at_most(end, 2, |c| "\"'*".contains(c)) }
}

/// Groups that each hold a digit, or are a few capitals: "X1234567", "QQ 12 34 56 C", "123.456.789-09".
fn number_at(text: &Text, at: usize) -> Option<Span> {
    let start = text.skip_at_most(at, 2, |c| "\"'`*#「".contains(c));
    let (mut next, mut end) = (start, start);
    for _ in 0..MAX_GROUPS {
        let span = next..text.skip_at_most(next, 40, |c| c.is_ascii_alphanumeric());
        let group = text.get(&span);
        let is_capitals =
            (1..=4).contains(&group.len()) && group != "I" && group.bytes().all(|b| b.is_ascii_uppercase());
        let is_suffix = is_capitals && group.len() == 1;
        let is_expiry = end > start && text.after(span.end).starts_with('/');
        if is_expiry || !(is_capitals || has(group, u8::is_ascii_digit)) {
            break;
        }
        if is_suffix || !is_capitals {
            end = span.end;
        }
        if !text.after(span.end).starts_with([' ', '-', '.'])
            || (is_capitals
                && group.len() > 2
                && end > start
                && !text.lower_before(span.start, 5).starts_with(char::is_alphabetic))
        {
            break;
        }
        next = span.end + 1;
    }
    let span = start..text.skip_at_most(end, 1, |c| c == '#');
    let number = text.get(&span);
    let is_version = number.contains('.') && count(number, u8::is_ascii_digit) < 8;
    (!is_version && !is_date(number) && !has_unit(text, &span)).then_some(span)
}

/// "pin 2024 as the edition", "2FA: 2027 goal". A PIN that is a year is said to be one.
fn is_year(text: &Text, label: &Span, number: &Span, link: Link) -> bool {
    let in_range = matches!(text.get(number).parse(), Ok(1990..=2040_u32));
    in_range && link != Link::Stated && text.get(label) != "PIN" && !text.get_lower(label).contains("code")
}

/// "482913 is your verification code"
fn before_label(text: &Text, label: &Span) -> Option<Span> {
    let before = text.lower_before(label.start, 64);
    let (head, owner) = [" is ", " as "].iter().find_map(|verb| before.rsplit_once(verb))?;
    let is_owned =
        ["my ", "your ", "the ", "our "].iter().any(|word| owner.starts_with(word)) && owner.matches(' ').count() <= 2;
    let start =
        label.start - before.len() + head.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '-').len();
    number_at(text, start).filter(|_| is_owned)
}
