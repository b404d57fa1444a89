//! Follows a sentence from a label to the places where its value may stand.

use super::MARK;
use super::text::{Text, is_cjk};
use super::value::{is_spaced_letter, is_value_char};
use super::words::{CJK_TOPIC, TOPIC, Words};

/// How far a value may be from its label, in words, punctuation marks and Chinese characters.
const MAX_STEPS: usize = 16;

static IS: Words = Words::new("is was are be 's it's its reads remains");
static FOREIGN_IS: Words = Words::new("es est ist lautet é è era était är er это");
static CJK_IS: Words =
    Words::new("是 为 為 改成 换成 设成 置成 变成 改了 就用 用 填 输的 输了 输入 写的 设的 设了 は 는 은");
static FILLER: Words = Words::new(
    "actually always currently just literally now probably set simply still either like no nr num number # ahora",
);
static CHANGE: Words =
    Words::new("change changed changing defaults reset resetting rotated set setting switched update updated");
static PRONOUN: Words = Words::new("it it's its one which mine");
static NEW_CLAUSE: Words = Words::new("and because but how if so what when where while who why");

/// What ties a value to its label, weakest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Link {
    /// "password hunter2"
    Adjacent,
    /// A verb in another language, or one in a later clause: "I lost the password, it was hunter2".
    Loose,
    /// "the password for the cabin is hunter2"
    Stated,
}

/// Calls `take` with each place after a label where a value may start, until it returns true.
pub fn follow(text: &Text, label_start: usize, label_end: usize, mut take: impl FnMut(usize, Link) -> bool) {
    let mut changing = text.words_before(label_start).take(5).any(|word| CHANGE.has(word));
    let mut link = Some(Link::Adjacent);
    // What a verb would amount to here. It is nothing once the sentence has moved on to another subject.
    let mut verb = Some(Link::Stated);
    let mut at = label_end;
    for step in 0..MAX_STEPS {
        at = text.skip_at_most(at, 32, |c| c == ' ' || c == '\t');
        let rest = text.lower_after(at);
        let Some(first) = rest.chars().next() else { return };
        let end = word_end(text, at, first);
        let word = text.get_lower(&(at..end));
        let is_about_something_else = || TOPIC.has(word) || (is_cjk(first) && CJK_TOPIC.prefix_of(rest).is_some());
        if rest.starts_with(MARK) || (step == 0 && is_about_something_else() && !CHANGE.has(word)) {
            return;
        }
        let sign = matches!(word, ":" | "=" | "-" | "—" | "→" | ">");
        if IS.has(word) || sign {
            link = if word == "it's" || word == "its" { verb.or(Some(Link::Loose)) } else { verb.or(link) };
            link = link.map(|link| if step > 0 && word == "-" { Link::Adjacent } else { link });
        } else if FOREIGN_IS.has(word) {
            link = verb.and(Some(Link::Loose));
        } else if let Some(length) = is_cjk(first).then(|| CJK_IS.prefix_of(rest)).flatten() {
            link = verb;
            at += length;
            continue;
        } else if changing && matches!(word, "to" | "from" | "as") {
            link = verb.or(Some(Link::Loose));
        } else if first == '\n' || first == '\r' {
            if link < Some(Link::Loose) || starts_next_setting(text, end) {
                return;
            }
            link = Some(Link::Loose);
        } else if FILLER.has(word)
            || "号码號碼了".contains(first)
            || (first == '的' && link == Some(Link::Stated))
            || (word == "." && link.is_some() && step < 2 && text.lower_before(at, 2) == "no")
        {
            changing |= word == "set";
        } else {
            if link.is_some_and(|link| take(at, link)) && !changing {
                return;
            }
            let was_answered = link.is_some_and(|link| link > Link::Adjacent);
            if PRONOUN.has(word) || rest.starts_with("新的") || rest.starts_with("现在") {
                verb = verb.or(Some(Link::Loose));
            } else if was_answered || NEW_CLAUSE.has(word) || ",.;!?，。；！？".contains(first) {
                verb = None;
            }
            changing |= CHANGE.has(word);
            link = None;
        }
        at = end;
    }
}

/// After an empty `PASSWORD=`, the next line is not its value.
fn starts_next_setting(text: &Text, line: usize) -> bool {
    let name = text.skip_spaces(line);
    let name_end = text.skip_at_most(name, 64, |c| c.is_ascii_alphanumeric() || "_-.\"".contains(c));
    text.after(name_end).starts_with(['=', ':'])
}

fn word_end(text: &Text, at: usize, first: char) -> usize {
    if is_spaced_letter(first) || text.lower_after(at).starts_with("'s ") {
        let end = text.skip_at_most(at, 64, |c| is_value_char(c) && !":=,;()".contains(c));
        at + text.get(&(at..end)).trim_end_matches(['.', '?', '!']).len()
    } else {
        at + first.len_utf8()
    }
}
