//! The text as the families read it, and the patterns they read it with.

use std::ops::Range;

use regex::Regex;

/// Byte offsets into a [`Text`].
pub type Span = Range<usize>;

/// A message with its full-width and typographic forms folded to ASCII.
pub struct Text {
    pub exact: String,
    /// The same offsets with ASCII in lower case, which spares patterns the cost of case folding.
    pub lower: String,
    /// For each folded character, the offset after it here and in the original.
    folds: Vec<(usize, usize)>,
}

impl Text {
    pub fn new(original: &str) -> Self {
        let mut exact = String::with_capacity(original.len());
        let mut folds = Vec::new();
        for (offset, c) in original.char_indices() {
            let folded = fold(c);
            exact.push(folded);
            if folded != c {
                folds.push((exact.len(), offset + c.len_utf8()));
            }
        }
        Self { lower: exact.to_ascii_lowercase(), exact, folds }
    }

    pub fn original_offset(&self, at: usize) -> usize {
        let passed = self.folds.partition_point(|&(here, _)| here <= at);
        let (here, original) = self.folds[..passed].last().copied().unwrap_or_default();
        original + (at - here)
    }

    pub fn get(&self, span: &Span) -> &str {
        self.exact.get(span.clone()).unwrap_or_default()
    }

    pub fn get_lower(&self, span: &Span) -> &str {
        self.lower.get(span.clone()).unwrap_or_default()
    }

    pub fn after(&self, at: usize) -> &str {
        self.exact.get(at..).unwrap_or_default()
    }

    pub fn lower_after(&self, at: usize) -> &str {
        self.lower.get(at..).unwrap_or_default()
    }

    /// At most `bytes` of the line before `at`, in lower case.
    pub fn lower_before(&self, at: usize, bytes: usize) -> &str {
        let window = self.get_lower(&(self.lower.ceil_char_boundary(at.saturating_sub(bytes))..at));
        window.rsplit('\n').next().unwrap_or_default()
    }

    /// The ASCII words shortly before `at` on its line, nearest first, in lower case.
    pub fn words_before(&self, at: usize) -> impl Iterator<Item = &str> {
        self.lower_before(at, 48).rsplit(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
    }

    /// Where the run of accepted characters that starts at `at` ends.
    pub fn skip(&self, at: usize, accept: impl Fn(char) -> bool) -> usize {
        self.exact.len() - self.after(at).trim_start_matches(accept).len()
    }

    /// Like [`Self::skip`], but gives up after `limit` characters.
    pub fn skip_at_most(&self, at: usize, limit: usize, accept: impl Fn(char) -> bool) -> usize {
        at + self.after(at).chars().take(limit).take_while(|&c| accept(c)).map(char::len_utf8).sum::<usize>()
    }

    pub fn skip_spaces(&self, at: usize) -> usize {
        self.skip(at, |c| c == ' ' || c == '\t')
    }

    pub fn mentions(&self, needles: &[&str]) -> bool {
        needles.iter().any(|needle| self.lower.contains(needle))
    }
}

// Full-width commas, brackets and the like stay as they are: they end a value, which their ASCII twins may not.
fn fold(c: char) -> char {
    match c {
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '：' | '＝' | '－' | '＿' | '＠' | '＃' | '．' => {
            char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c)
        }
        '\u{a0}' | '\u{2009}' | '\u{202f}' | '\u{3000}' => ' ',
        '\u{2010}'..='\u{2013}' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ => c,
    }
}

/// Compiles a pattern whose `\b`, `\d`, `\s` and `\w` are ASCII. Those compile far faster than the Unicode ones,
/// and see a boundary between a Chinese character and a letter.
pub fn ascii_pattern(source: &str) -> Regex {
    let classes = [(r"\b", r"(?-u:\b)"), (r"\d", "[0-9]"), (r"\s", "[[:space:]]"), (r"\w", "[[:word:]]")];
    crate::pattern(&classes.iter().fold(source.to_owned(), |source, (class, ascii)| source.replace(class, ascii)))
}

/// For each match, the first group that took part in it.
pub fn groups<'a>(pattern: &'a Regex, haystack: &'a str) -> impl Iterator<Item = Span> + 'a {
    pattern.captures_iter(haystack).filter_map(|groups| Some(groups.iter().skip(1).flatten().next()?.range()))
}

pub fn count(text: &str, class: fn(&u8) -> bool) -> usize {
    text.bytes().filter(class).count()
}

pub fn has(text: &str, class: fn(&u8) -> bool) -> bool {
    text.as_bytes().iter().any(class)
}

/// Chinese, Japanese or Korean, where no space sets a value apart from the words around it.
pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}
