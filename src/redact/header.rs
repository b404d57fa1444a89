//! Credentials in HTTP headers.

use std::sync::LazyLock;

use regex::Regex;

use super::text::{Span, Text, ascii_pattern, groups};
use super::value::Value;
use super::words::Words;

static AUTHORIZATION: LazyLock<Regex> = LazyLock::new(|| {
    let header = r#"authorization["'\]]* *[:=,] *["'`]?(?:(?:basic|bearer|token|bot|apikey|negotiate) +)?"#;
    ascii_pattern(&format!(r"(?:{header}|\bbearer +)([\w.~+/=:|-]+)"))
});

static COOKIES: LazyLock<Regex> =
    LazyLock::new(|| ascii_pattern(r#"cookie["']?[:= ] *["']?((?:[\w.-]+=[!#-&(-:<-~]*(?:; *)?)+)"#));

static ATTRIBUTE: Words = Words::new("domain expires lang language locale max-age path samesite theme timezone");

pub fn find(text: &Text, found: &mut Vec<Span>) {
    if text.mentions(&["authorization", "bearer"]) {
        found.extend(groups(&AUTHORIZATION, &text.lower).filter_map(|span| credential(text, &span)));
    }
    if text.mentions(&["cookie"]) {
        for cookies in groups(&COOKIES, &text.lower) {
            cookie_values(text, &cookies, found);
        }
    }
}

fn credential(text: &Text, span: &Span) -> Option<Span> {
    let value = Value::read(text, span.start)?;
    let is_secret = value.span.len() >= 6
        && value.is_unlike_a_word()
        && !value.is_placeholder()
        && (!value.is_code() || text.lower_before(span.start, 6) == "basic ")
        && !value.is_fact();
    is_secret.then(|| span.start..span.start + text.get(span).trim_end_matches('.').len())
}

fn cookie_values(text: &Text, cookies: &Span, found: &mut Vec<Span>) {
    let mut at = cookies.start;
    for cookie in text.get_lower(cookies).split(';') {
        if let Some((name, value)) = cookie.split_once('=')
            && value.len() >= 6
            && !value.starts_with(['$', '{', '<', '['])
            && !ATTRIBUTE.has(name.trim())
        {
            found.push(at + name.len() + 1..at + cookie.len());
        }
        at += cookie.len() + 1;
    }
}
