//! Labelled values in environment files, JSON, YAML, XML and code.

use super::label::{Kind, Label};
use super::random::is_key_shaped;
use super::text::{Span, Text, has, is_cjk};
use super::value::Value;
use super::words::{DESCRIPTION, GRAMMAR, TOPIC};

const OPERATORS: [&str; 8] = ["===", "==", "=>", ":=", "?=", "=", ":", ">"];

/// Returns whether the label is a name in code, so that there is no sentence to follow.
pub fn find(text: &Text, label: &Label, found: &mut Vec<Span>) -> bool {
    if text.get(&label.span).starts_with(is_cjk) {
        return false;
    }
    let name_end = text.skip_at_most(label.span.end, 32, |c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    let suffix = text.get_lower(&(label.span.end..name_end));
    let is_longer_name = has(suffix, u8::is_ascii_alphabetic);
    if suffix.split(['_', '-']).any(|word| TOPIC.has(word)) {
        return is_longer_name;
    }
    let Some(start) = value_start(text, label, name_end) else { return is_longer_name };
    let Some(value) = Value::read(text, start) else { return false };
    let operator = text.get(&(name_end..start));
    let is_setting = matches!(operator, "=" | ": ") && !has(text.get(&label.span), u8::is_ascii_lowercase);
    // An environment file has no variables, so there `super_secret` is the value itself.
    let is_words = is_setting && value.as_str().bytes().all(|b| b.is_ascii_lowercase() || b == b'_');
    if value.is_placeholder() || (value.is_code() && !is_words) {
        return true;
    }
    let is_secret = match label.kind {
        Kind::Login => false,
        Kind::Key if !is_setting => is_key_shaped(value.as_str()),
        _ if is_longer_name => value.mixes_letters_and_digits() && value.span.len() >= 6 && !value.is_fact(),
        Kind::Password => is_literal(&value, is_setting || operator == "="),
        Kind::Credential => is_literal(&value, is_setting) && value.span.len() >= 5,
        Kind::Ambiguous | Kind::Key => {
            let is_named = is_setting || text.lower_before(label.span.start, 1) == "_";
            let is_word = label.kind != Kind::Key && (is_named || text.get_lower(&label.span) == "secret");
            value.span.len() >= 6
                && is_literal(&value, true)
                && (is_word && (is_setting || value.quoted) || value.mixes_letters_and_digits())
        }
    };
    if is_secret {
        found.push(value.whole());
    }
    is_secret || is_longer_name || value.quoted
}

fn value_start(text: &Text, label: &Label, name_end: usize) -> Option<usize> {
    let closed = text.skip_at_most(name_end, 3, |c| "\"'`]\\*".contains(c));
    let at = text.skip_spaces(closed);
    let rest = text.lower_after(at);
    if let Some(attribute) = ["value=", "\n  value:"].iter().find(|attribute| rest.starts_with(*attribute)) {
        return Some(text.skip_spaces(at + attribute.len()));
    }
    // Kubernetes puts a variable's name and value on two lines.
    let next_line = text.skip_at_most(at, 32, |c| c.is_ascii_whitespace());
    if text.lower_after(next_line).starts_with("value:") {
        return Some(text.skip_spaces(next_line + "value:".len()));
    }
    // define('DB_PASSWORD', '…'), but not a list of field names.
    if closed > name_end && rest.starts_with(',') && is_first_argument(text, label) {
        return Some(text.skip_spaces(at + 1)).filter(|&start| text.after(start).starts_with(['"', '\'']));
    }
    if text.after(name_end).starts_with("(\"") && text.lower_before(label.span.start, 3) != "get" {
        return Some(name_end + 1);
    }
    let operator = OPERATORS.iter().find(|operator| rest.starts_with(*operator))?;
    if *operator == ">" && (at > name_end || text.lower_before(label.span.start, 1) == "/") {
        return None;
    }
    let mut start = text.skip_spaces(at + operator.len());
    if text.after(start).starts_with("** ") {
        start += "** ".len();
    }
    // password: &str = "…"
    let type_end = text.skip_at_most(start, 24, |c| c.is_ascii_alphabetic() || "&[]".contains(c));
    if *operator == ":" && text.after(type_end).starts_with(" = ") {
        start = type_end + " = ".len();
    }
    // b"…", r'…'
    let is_prefixed = ["b\"", "b'", "r\"", "r'", "f\""].iter().any(|prefix| text.after(start).starts_with(prefix));
    Some(start + usize::from(is_prefixed))
}

fn is_first_argument(text: &Text, label: &Label) -> bool {
    let before_name =
        text.lower_before(label.span.start, 40).trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    before_name.ends_with("('") || before_name.ends_with("(\"")
}

/// A bare word counts only where it cannot be the start of a sentence; the prose family judges the others.
fn is_literal(value: &Value, takes_words: bool) -> bool {
    let lower = value.lower();
    let is_message = lower.contains(' ') && lower.split(' ').any(|word| DESCRIPTION.has(word) && word != "correct");
    let is_description = (DESCRIPTION.has(lower) && lower != "secret") || GRAMMAR.has(lower) || lower == "pwd";
    if value.quoted {
        return !is_message && !is_description && !lower.starts_with([' ', ',', ')']) && !lower.contains("密码");
    }
    !is_description && !value.is_fact() && (value.is_unlike_a_word() || (takes_words && lower.len() >= 3))
}
