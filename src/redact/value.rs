//! Reads the value that a label points at, and tells what it looks like.

use super::MARK;
use super::text::{Span, Text, count, has, is_cjk};
use super::words::{CJK_METHOD, CJK_UNIT, TECHNOLOGY, UNIT, Words};

/// How much of a value is read to judge it.
const JUDGED_CHARS: usize = 128;
const QUOTES: [(&str, &str); 9] = [
    ("\\\"", "\\\""),
    ("\"", "\""),
    ("'", "'"),
    ("`", "`"),
    ("**", "**"),
    ("「", "」"),
    ("『", "』"),
    ("【", "】"),
    ("«", "»"),
];

static FILE_TYPE: Words = Words::new("conf crt env go java js json key md p12 pem pub py rs sh toml ts txt yaml yml");

pub struct Value<'a> {
    text: &'a Text,
    /// Without its quotes.
    pub span: Span,
    pub quoted: bool,
    /// Where the text goes on, past any closing quote.
    pub end: usize,
}

impl<'a> Value<'a> {
    pub fn read(text: &'a Text, at: usize) -> Option<Self> {
        let value = Self::in_quotes(text, at).unwrap_or_else(|| Self::bare(text, at));
        (!value.span.is_empty()).then_some(value)
    }

    fn in_quotes(text: &'a Text, at: usize) -> Option<Self> {
        let (open, close) = QUOTES.iter().find(|(open, _)| text.after(at).starts_with(open))?;
        let start = at + open.len();
        let mut escaped = false;
        for (offset, c) in text.after(start).char_indices().take(JUDGED_CHARS).take_while(|&(_, c)| c != '\n') {
            let end = start + offset;
            if !escaped && text.after(end).starts_with(close) {
                return Some(Self { text, span: start..end, quoted: true, end: end + close.len() });
            }
            escaped = c == '\\' && !escaped;
        }
        Some(Self::bare(text, start))
    }

    fn bare(text: &'a Text, start: usize) -> Self {
        let mut run = text.get(&(start..text.skip_at_most(start, JUDGED_CHARS, is_value_char)));
        let next_field =
            run.match_indices([',', ';', '&', '<', '\\']).find(|&(at, _)| starts_field(run.split_at(at).1));
        if let Some((at, _)) = next_field {
            run = run.split_at(at).0;
        }
        while let Some(last) = run.chars().next_back().filter(|&last| is_trailing(last, run)) {
            run = run.strip_suffix(last).unwrap_or_default();
        }
        let end = start + run.len();
        Self { text, span: start..end, quoted: false, end }
    }

    /// The span to redact, which for a long value goes past the part that was judged.
    pub fn whole(&self) -> Span {
        let cut_short = !self.quoted && self.span.len() >= JUDGED_CHARS - 4;
        let end = if cut_short { self.text.skip(self.end, |c| is_value_char(c) && c != '\'') } else { self.span.end };
        self.span.start..end
    }

    pub fn as_str(&self) -> &'a str {
        self.text.get(&self.span)
    }

    pub fn lower(&self) -> &'a str {
        self.text.get_lower(&self.span)
    }

    pub fn is_mark(&self) -> bool {
        self.text.after(self.span.start).starts_with(MARK)
    }

    /// A variable, a template, a mask or a place to look: it stands for a secret without being one.
    pub fn is_placeholder(&self) -> bool {
        let (value, lower) = (self.as_str(), self.lower());
        let is_variable = value.strip_prefix('$').is_some_and(|name| {
            name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
                && (name.len() == 1 || name.contains('_') || !has(name, u8::is_ascii_digit))
        });
        let is_template =
            ["${", "$(", "{{", "#{", "%(", "%s", "<", "your_", "your-", "your ", "env:", "!vault", "!ref"]
                .iter()
                .any(|opening| lower.starts_with(opening))
                || [('{', '}'), ('[', ']'), ('%', '%')]
                    .iter()
                    .any(|&(a, b)| value.starts_with(a) && value.ends_with(b));
        let is_mask = lower.chars().all(|c| c == 'x' || !c.is_alphanumeric()) || lower.ends_with("xxxx");
        let is_place = ["./", "../", "~/", "c:\\"].iter().any(|root| lower.starts_with(root))
            || (value.starts_with('/') && value.matches('/').count() > 1 && !has(value, u8::is_ascii_uppercase))
            || value.contains("://")
            || lower.rsplit_once('.').is_some_and(|(_, extension)| FILE_TYPE.has(extension));
        self.is_mark()
            || is_variable
            || is_template
            || is_mask
            || is_place
            || self.text.after(self.end).starts_with("...") && value.ends_with(['-', '_'])
    }

    /// An expression or a variable's name, such as `env["X"]`, `user.password` or `db_password`.
    pub fn is_code(&self) -> bool {
        let value = self.as_str().trim_start_matches(['&', '*', '!', ':', '@']);
        let rest = value.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.:?".contains(c));
        let name = value.strip_suffix(rest).unwrap_or_default();
        let is_plain = count(name, u8::is_ascii_digit) == 0;
        let is_call = rest.starts_with(['(', '[', '<', '{'])
            && (is_plain || name.contains(['.', '_']))
            && (name.len() > 2 || name.is_empty() || rest.ends_with(')'));
        let names_secret = ["pass", "pwd", "secret", "token", "key"].iter().any(|word| self.lower().contains(word));
        // `blue_whale` is a fine password, unless it stands where code has a variable.
        let is_operand = self.text.lower_before(self.span.start, 2) == "= "
            || self.text.after(self.end).starts_with([',', ';', ')']);
        let is_variable = names_secret || is_operand || !has(name, u8::is_ascii_lowercase);
        let is_compound = name.contains('.')
            || (is_variable && (name.contains('_') || (name.starts_with(char::is_lowercase) && has_hump(name))));
        !self.quoted && (is_call || (is_plain && is_compound && matches!(rest, "" | "!")))
    }

    /// An amount, a date, a version or a technology's name.
    pub fn is_fact(&self) -> bool {
        let lower = self.lower();
        let letters: String = lower.chars().filter(|c| !c.is_ascii_digit() && !"-+_".contains(*c)).collect();
        let is_version = lower.contains('.') && lower.bytes().all(|b| b.is_ascii_digit() || b".v^~".contains(&b));
        lower == "1password"
            || TECHNOLOGY.has(&letters)
            || is_version
            || is_date(lower)
            || (!self.quoted && has_unit(self.text, &self.span))
    }

    /// Holds a digit, a symbol or an odd capital, as no ordinary word does.
    pub fn is_unlike_a_word(&self) -> bool {
        let value = self.as_str();
        let has_symbol = value.trim_end_matches('!').contains(|c| "!@#$%^&*+=~_".contains(c));
        value.len() >= 4 && (has(value, u8::is_ascii_digit) || has_symbol || has_hump(value))
    }

    pub fn mixes_letters_and_digits(&self) -> bool {
        let value = self.as_str();
        has(value, u8::is_ascii_digit) && has(value, u8::is_ascii_alphabetic) && !value.contains(' ')
    }

    pub fn is_email(&self) -> bool {
        let domain = self.as_str().split_once('@').and_then(|(_, host)| host.rsplit_once('.'));
        domain.is_some_and(|(_, top)| top.bytes().all(|b| b.is_ascii_lowercase()))
    }
}

pub fn is_value_char(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_graphic() && c != '"' && c != '`'
    } else {
        is_spaced_letter(c) || "£€§".contains(c)
    }
}

/// A letter or digit of a script that puts spaces between its words.
pub fn is_spaced_letter(c: char) -> bool {
    !is_cjk(c) && c.is_alphanumeric()
}

/// Whether a separator and what follows it look like `&user=`, `</password>` or an escaped line break.
fn starts_field(rest: &str) -> bool {
    let name = rest.get(1..).unwrap_or_default();
    let after_name = name.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
    rest.starts_with("</")
        || rest.starts_with("\\n")
        || (name.len() > after_name.len() + 1 && after_name.starts_with(['=', ':']))
}

/// Whether the last character belongs to the sentence or the code around a value.
fn is_trailing(last: char, run: &str) -> bool {
    match last {
        ')' => !run.contains('('),
        ']' => !run.contains('['),
        '}' => !run.contains('{'),
        _ => ".,;:?'\\".contains(last),
    }
}

fn has_hump(word: &str) -> bool {
    word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
}

pub fn is_date(value: &str) -> bool {
    let day = value.split(['t', 'T', ' ']).next().unwrap_or_default();
    let parts: Vec<u16> = day.split(['-', '/', '.']).map(|part| part.parse().unwrap_or(u16::MAX)).collect();
    matches!(parts[..], [1900..=2100, 1..=12, 1..=31] | [1..=31, 1..=31, 1900..=2100] | [1900..=2100, 1..=12])
}

pub fn has_unit(text: &Text, value: &Span) -> bool {
    let next = text.skip_at_most(value.end, 1, |c| c == ' ');
    let word = text.get_lower(&(next..text.skip_at_most(next, 12, |c| c.is_ascii_alphabetic())));
    let (rest, digits) = (text.after(next), count(text.get(value), u8::is_ascii_digit));
    let is_amount = digits <= 5 && !has(text.get(value), u8::is_ascii_alphabetic);
    let cjk_units = if is_amount { &CJK_UNIT } else { &CJK_METHOD };
    (is_amount && UNIT.has(word))
        || ((is_amount || digits == 0) && rest.starts_with(is_cjk) && cjk_units.prefix_of(rest).is_some())
}
