//! Passwords and keys said in a sentence.

use super::label::{Kind, Label};
use super::random::is_key_shaped;
use super::sentence::{Link, follow};
use super::text::{Span, Text, count, is_cjk};
use super::value::{Value, is_value_char};
use super::words::{DESCRIPTION, GRAMMAR, TOPIC, Words};

const MAX_PHRASE_WORDS: usize = 7;

static GENERIC: Words = Words::new("a an any each every good strong weak if whether");
static OWNER: Words = Words::new("a her his my our the their your");
static BEFORE_LABEL: Words = Words::new("is was as for");
/// Characters found in a remark about a watchword, and seldom in one.
const CJK_REMARK: &str = "的了吗呢不没什么多少啥错对空必需由用在个位种";

pub fn find(text: &Text, label: &Label, found: &mut Vec<Span>) {
    if label.kind == Kind::Login || (label.kind == Kind::Password && follows_user_label(text, label)) {
        let known = found.len();
        follow(text, label.span.start, label.span.end, |at, _| {
            found.extend(after_user_name(text, label, at));
            false
        });
        if label.kind == Kind::Login || found.len() > known {
            return;
        }
    }
    follow(text, label.span.start, label.span.end, |at, link| {
        let secret = secret_at(text, label, at, link);
        found.extend(secret.clone());
        secret.is_some()
    });
    found.extend(before_label(text, label));
}

fn secret_at(text: &Text, label: &Label, at: usize, link: Link) -> Option<Span> {
    let Some(value) = Value::read(text, at) else { return watchword(text, label, at, link) };
    // An apostrophe or a quote that touches the label closes something.
    if at == label.span.end && !text.get(&label.span).starts_with(is_cjk) {
        return None;
    }
    if is_secret(&value, label.kind, link) {
        return Some(value.whole());
    }
    // Chinese needs no verb, and a Latin word that ends the clause stands out from it: “密码admin，”.
    let ends_clause = text.after(value.end).chars().next().is_none_or(|c| "，。；,\n".contains(c));
    let link = if ends_clause && text.get(&label.span).starts_with(is_cjk) { Link::Stated } else { link };
    let is_generic = text.words_before(label.span.start).take(2).any(|word| GENERIC.has(word));
    (label.kind == Kind::Password && link == Link::Stated && !is_generic).then(|| passphrase(text, at)).flatten()
}

fn is_secret(value: &Value, kind: Kind, link: Link) -> bool {
    let (length, is_mixed) = (value.span.len(), value.mixes_letters_and_digits());
    let digits = count(value.as_str(), u8::is_ascii_digit);
    let is_quotation = value.quoted && !DESCRIPTION.has(value.lower()) && !value.as_str().starts_with(' ');
    let fits = match (kind, link) {
        (Kind::Password, Link::Adjacent) => {
            (length >= 5 && (is_mixed || digits == length)) || (is_quotation && !value.as_str().contains(' '))
        }
        (Kind::Password | Kind::Login, _) => value.is_unlike_a_word() || is_quotation,
        (Kind::Credential, Link::Stated) => {
            length >= 6 && (digits > 0 || is_quotation && !value.as_str().contains('_'))
        }
        (Kind::Credential, _) | (Kind::Ambiguous, Link::Stated) => length >= 6 && is_mixed,
        (Kind::Ambiguous, _) => is_mixed && (length >= 12 || value.as_str().contains(['!', '@', '#', '$'])),
        (Kind::Key, _) => is_key_shaped(value.as_str()),
    };
    fits && !value.is_placeholder() && !value.is_code() && !value.is_fact() && !value.is_email()
}

/// Ordinary words that are the password, unlike those of "the password is stored in the vault".
fn passphrase(text: &Text, start: usize) -> Option<Span> {
    let mut words = Vec::new();
    let (mut at, mut end) = (start, start);
    while let Some(word) = Value::read(text, at).filter(|word| !word.quoted && !GRAMMAR.has(word.lower())) {
        if word.is_placeholder() || word.is_code() || word.is_fact() || words.len() == MAX_PHRASE_WORDS {
            return None;
        }
        words.push(word.lower().trim_end_matches('!'));
        end = word.end;
        if !text.after(end).starts_with(' ') || word.lower().ends_with('!') {
            break;
        }
        at = end + 1;
    }
    let is_remark = |word: &&str| {
        let is_inflected = word.len() > 4 && ["ed", "ing", "ly", "able"].iter().any(|ending| word.ends_with(ending));
        (is_inflected && word.matches('-').count() < 2)
            || DESCRIPTION.has(word)
            || TOPIC.has(word)
            || !word.starts_with(|c: char| c.is_ascii_alphanumeric())
    };
    let remarks = words.iter().filter(|word| is_remark(word)).count();
    let opens_with_verb =
        words.first()?.len() > 4 && ["ed", "ing", "ly"].iter().any(|ending| words[0].ends_with(ending));
    let is_phrase = remarks == 0 || (remarks == 1 && words.len() >= 3 && !opens_with_verb);
    // In code, a word before a comma or a semicolon is a variable.
    let is_variable = text.lower_before(start, 2) == "= " || text.after(end).starts_with([';', ')', '}']);
    (is_phrase && end - start >= 4 && !is_variable && !text.after(end).starts_with(':')).then_some(start..end)
}

/// A watchword in Chinese characters: “口令是芝麻开门”.
fn watchword(text: &Text, label: &Label, at: usize, link: Link) -> Option<Span> {
    let span = at..text.skip_at_most(at, 12, is_cjk);
    let phrase = text.get(&span);
    let is_announced = matches!(text.get(&label.span), "口令" | "暗号") && link == Link::Stated;
    let is_remark = phrase.contains(|c| CJK_REMARK.contains(c));
    (is_announced && (2..12).contains(&phrase.chars().count()) && !is_remark).then_some(span)
}

/// "username and password", “账号密码”
fn follows_user_label(text: &Text, label: &Label) -> bool {
    let before = text.lower_before(label.span.start, 12);
    ["/", "and ", "& ", "账号", "帐号", "用户名", "和"].iter().any(|joint| before.ends_with(joint))
}

/// The second half of "admin / S3cret!" or "admin:S3cret!".
fn after_user_name(text: &Text, label: &Label, at: usize) -> Option<Span> {
    let name_end = text.skip_at_most(at, 64, |c| c.is_ascii_alphanumeric() || "._@-".contains(c));
    if name_end == at {
        return None;
    }
    let separator = text.skip_spaces(name_end);
    let is_pair = text.after(separator).starts_with('/') || text.after(name_end).starts_with(':');
    let password = is_pair.then(|| Value::read(text, text.skip_spaces(separator + 1))).flatten()?;
    let is_spaced = text.after(name_end).starts_with(" / ") && text.lower_before(at, 3) == "is ";
    let is_word = password.is_mark() || ((is_spaced || label.kind == Kind::Password) && !password.is_placeholder());
    let is_route = password.as_str().contains('/') || password.span.len() < 5;
    (!is_route && (is_word || is_secret(&password, Kind::Login, Link::Stated))).then(|| password.whole())
}

/// "hunter2 is my password", "use hunter2 as the wifi password", “用 hunter2 作为密码”.
fn before_label(text: &Text, label: &Label) -> Option<Span> {
    let next = text.skip_spaces(label.span.end);
    if TOPIC.has(text.get_lower(&(next..text.skip_at_most(next, 16, |c| c.is_ascii_alphabetic())))) {
        return None;
    }
    let before = text.lower_before(label.span.start, 120);
    let head = before_english_link(before).or_else(|| before_chinese_link(before))?.trim_end();
    let word_start = head.trim_end_matches(|c| is_value_char(c) || c == '"' || c == '`').len();
    let value = Value::read(text, label.span.start - before.len() + word_start)?;
    let is_chosen =
        head.get(..word_start)?.ends_with("use ") && before.contains(" as ") && label.kind == Kind::Password;
    let is_plain_choice = is_chosen && passphrase(text, value.span.start).is_some();
    (is_plain_choice || is_secret(&value, label.kind, Link::Loose)).then(|| value.whole())
}

fn before_english_link(before: &str) -> Option<&str> {
    let mut rest = before.trim_end();
    let mut has_owner = false;
    for _ in 0..5 {
        let (head, word) = rest.rsplit_once(' ')?;
        if BEFORE_LABEL.has(word) {
            return (has_owner || word == "as").then_some(head);
        }
        if has_owner || (GRAMMAR.has(word) && !OWNER.has(word)) {
            return None;
        }
        has_owner = OWNER.has(word);
        rest = head;
    }
    None
}

fn before_chinese_link(before: &str) -> Option<&str> {
    let links = ["作为", "当作", "就是我", "是我", "当", "做"];
    let (head, owner) = links.iter().find_map(|link| before.rsplit_once(link))?;
    (owner.chars().count() <= 6 && owner.chars().all(char::is_alphanumeric)).then_some(head)
}
