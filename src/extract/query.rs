//! What a request is searched by. The model reads only the start of a text, so a long one is cut down to its point.

use std::ops::Range;

use super::prose::without_machine_text;
use crate::text::{cues, sentences, slice, word_count};

const SHORT: usize = 200;
/// With fewer words than this, a question leans on what was pasted with it.
const SELF_CONTAINED: usize = 9;
/// Only this much of each end of a paste is read.
const EDGE: usize = 8000;

cues! {
    FAILURE = r"(?:error|exception)\b.*:|\b(?:fatal|panicked|failed|killed|cancell?ed|refused|denied|timed out)\b|错误|失败|异常";
}

pub fn query_text(request: &str) -> String {
    let request = ends(request.trim()).replace('\u{a0}', " ");
    if request.chars().count() <= SHORT {
        return request;
    }
    let prose = without_machine_text(&request);
    let typed: Vec<Range<usize>> =
        sentences(&prose).into_iter().filter(|at| reads_as_typed(slice(&prose, at))).collect();
    let on_first_line = |at: &&Range<usize>| !slice(&request, &(0..at.start)).contains('\n');
    let on_last_line = |at: &&Range<usize>| !slice(&request, &(at.end..request.len())).contains('\n');
    let questions = typed.iter().rev().filter(|at| slice(&prose, at).ends_with(['?', '？'])).take(2);
    let closing = typed.iter().rev().take_while(on_last_line).take(2);

    let mut chosen: Vec<&Range<usize>> =
        questions.chain(closing).chain(typed.iter().take_while(on_first_line).take(2)).collect();
    chosen.sort_by_key(|at| at.start);
    chosen.dedup();
    let mut parts: Vec<&str> = chosen.iter().map(|at| slice(&prose, at)).collect();
    // Whatever is cut off must not be the question.
    if word_count(&parts.join(" ")) > 4 * SELF_CONTAINED {
        parts.reverse();
    }
    if word_count(&parts.join(" ")) < SELF_CONTAINED {
        match request.lines().rfind(|line| FAILURE.is_match(line)) {
            Some(failure) => parts.push(failure.trim()),
            None => parts.extend(typed.iter().filter(|at| !chosen.contains(at)).take(4).map(|at| slice(&prose, at))),
        }
    }
    if parts.is_empty() { request.clone() } else { parts.join(" ") }.chars().take(2 * SHORT).collect()
}

/// A huge paste without its middle.
pub fn ends(request: &str) -> String {
    if request.len() <= 2 * EDGE {
        return request.to_owned();
    }
    let (head, tail) = (request.floor_char_boundary(EDGE), request.floor_char_boundary(request.len() - EDGE));
    format!("{}\n{}", slice(request, &(0..head)), slice(request, &(tail..request.len())))
}

/// Program output is full of signs and digits.
fn reads_as_typed(sentence: &str) -> bool {
    let signs =
        sentence.chars().filter(|c| c.is_ascii() && !c.is_ascii_alphabetic() && !" ,.'?!-".contains(*c)).count();
    signs * 6 <= sentence.chars().count() && !sentence.contains("  ")
}
