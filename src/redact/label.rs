//! Finds the words that announce a password, a key or a token, in code and in prose.

use std::sync::LazyLock;

use regex::Regex;

use super::text::{Span, Text, ascii_pattern, is_cjk};
use super::words::Words;
use super::{assignment, prose};

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    ascii_pattern(concat!(
        "pass(?:words?|wort|wrd|wd|code| ?phrase)?|pasword|pwd?|psw|psk|secret|token|key|credentials?|creds|login|auth",
        "|contraseña|senha|mot de passe|mdp|kennwort|wachtwoord|[пП]ароль|パスワード|비밀번호",
        "|密[码碼钥鑰]|秘钥|私钥|口令|暗号|令牌|授权码|账号|帐号",
    ))
});

static SECRET_KIND: Words = Words::new(
    "access account activation admin api app application auth aws bearer bot client consumer csrf deploy encryption
     hmac jwt licence license master oauth private product recovery refresh secret security service session shared
     signing subscription webhook",
);
static PLAIN_KIND: Words = Words::new(
    "boarding bos cache composite continuation design eos first foreign idempotency next object pad page partition
     primary pub public routing row s3 second sort storage translation unique unk",
);
static ACCOUNT: Words = Words::new(
    "account admin bank db discord email gmail icloud laptop login mail mysql netflix root router ssh steam vpn",
);
static WIRELESS: Words = Words::new("wifi fi wlan wpa wpa2 wep network");

/// How surely a label's value is a secret, surest first.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Chosen by a person, so it may look like anything.
    Password,
    /// "API key", `client_secret`
    Credential,
    /// "token", "secret", "pass": words with other meanings too.
    Ambiguous,
    /// A bare "key", which mostly belongs to a map.
    Key,
    /// Followed by a user's name and then the password.
    Login,
}

pub struct Label {
    pub span: Span,
    pub kind: Kind,
}

pub fn find(text: &Text, found: &mut Vec<Span>) {
    let mut read_to = 0;
    for span in LABEL.find_iter(&text.lower).map(|label| label.range()).filter(|span| is_word(text, span)) {
        let Some(kind) = (span.start >= read_to).then(|| kind(text, &span)).flatten() else { continue };
        let (label, known) = (Label { span, kind }, found.len());
        if !assignment::find(text, &label, found) {
            prose::find(text, &label, found);
        }
        read_to = found[known..].iter().map(|value| value.end).fold(read_to, usize::max);
    }
}

/// Whether a match is a word, or a part of an identifier, unlike the "key" of "keyboard".
fn is_word(text: &Text, span: &Span) -> bool {
    let (word, before) = (text.get(span), text.lower_before(span.start, 8));
    let starts = !before.ends_with(|c: char| c.is_ascii_alphabetic())
        || word.starts_with(char::is_uppercase)
        || word.len() > 4
        || ["api", "app", "secret", "access", "priv", "db"].iter().any(|prefix| before.ends_with(prefix));
    let is_shouted = word.ends_with(char::is_uppercase);
    let goes_on =
        text.after(span.end).starts_with(|c: char| c.is_ascii_lowercase() || (is_shouted && c.is_ascii_uppercase()));
    word.starts_with(is_cjk)
        || (starts
            && !goes_on
            && !matches!(before.rsplit(|c: char| !c.is_ascii_alphanumeric()).next(), Some("1" | "last" | "kee" | "by")))
}

fn kind(text: &Text, span: &Span) -> Option<Kind> {
    let previous = text.words_before(span.start).next().unwrap_or_default();
    // In camelCase the word before is the tail of a longer run.
    let previous_is =
        |words: &Words| (0..previous.len()).any(|at| previous.get(at..).is_some_and(|tail| words.has(tail)));
    Some(match text.get_lower(span) {
        "login" | "credential" | "credentials" | "creds" | "账号" | "帐号" => Kind::Login,
        "key" | "pass" if WIRELESS.has(previous) => Kind::Password,
        "pass" if ACCOUNT.has(previous) => Kind::Password,
        "passwords" => Kind::Credential,
        "key" | "token" | "secret" if previous_is(&SECRET_KIND) => Kind::Credential,
        "key" | "token" | "pass" if previous_is(&PLAIN_KIND) => return None,
        "key" | "auth" => Kind::Key,
        "token" | "secret" | "pass" | "令牌" => Kind::Ambiguous,
        "密钥" | "密鑰" | "秘钥" | "私钥" | "授权码" => Kind::Credential,
        _ => Kind::Password,
    })
}
