//! Passwords given to programs, as options or in SQL.

use std::sync::LazyLock;

use regex::Regex;

use super::text::{Span, Text, ascii_pattern, groups};
use super::value::Value;
use super::words::{DESCRIPTION, GRAMMAR, TOPIC};

/// A short option means a password only to some programs: `-p` is mostly a port.
const SHORT_OPTIONS: [(&[&str], &[&str]); 5] = [
    (&["curl", "wget"], &["-u ", "-u", "--user ", "--user=", "--proxy-user "]),
    (&["mysql", "mariadb"], &["-p"]),
    (&["sshpass", "docker login", "podman login", "az login", "mongo"], &["-p "]),
    (&["redis-cli"], &["-a "]),
    (&["sqlcmd", "zip "], &["-P "]),
];
/// How far into a command its options are looked for.
const COMMAND_CHARS: usize = 400;

static LONG_OPTION: LazyLock<Regex> = LazyLock::new(|| {
    let option = r"--(?:[a-z]+-)*(?:password|passwd|pass|passphrase|token|secret|api-key)|-storepass|requirepass";
    ascii_pattern(&format!(r"(?:{option}|identified (?:with \w+ )?by) +([!-,.-~])"))
});

pub fn find(text: &Text, found: &mut Vec<Span>) {
    if text.mentions(&["--", "storepass", "requirepass", "identified "]) {
        let mut read_to = 0;
        for first in groups(&LONG_OPTION, &text.lower) {
            let is_sql = text.lower_before(first.start, 3) == "by ";
            let value =
                Value::read(text, first.start).filter(|value| first.start >= read_to && (value.quoted || !is_sql));
            if let Some(value) = value.filter(is_literal) {
                read_to = value.whole().end;
                found.push(value.whole());
            }
        }
    }
    if !text.exact.contains(" -") {
        return;
    }
    for (programs, options) in SHORT_OPTIONS {
        for program in programs {
            let mut read_to = 0;
            for (at, _) in text.lower.match_indices(program) {
                let command = at.max(read_to)..command_end(text, at);
                read_to = read_to.max(command.end);
                found.extend(option_value(text, &command, options));
            }
        }
    }
}

fn command_end(text: &Text, start: usize) -> usize {
    let window = text.get(&(start..text.exact.floor_char_boundary(start + COMMAND_CHARS)));
    let is_continued = |at: usize| window.split_at(at).0.trim_end().ends_with('\\');
    start + window.match_indices('\n').map(|(at, _)| at).find(|&at| !is_continued(at)).unwrap_or(window.len())
}

fn option_value(text: &Text, command: &Span, options: &[&str]) -> Option<Span> {
    let mut starts = text.get(command).match_indices(" -").map(|(at, _)| command.start + at + 1);
    let (at, option) =
        starts.find_map(|at| Some((at, options.iter().find(|option| text.after(at).starts_with(*option))?)))?;
    let value = Value::read(text, at + option.len())?;
    if option.contains('u') {
        let start = value.span.start + value.as_str().find(':')? + 1;
        return Value::read(text, start)
            .filter(|password| !password.is_placeholder())
            .map(|_| start..value.whole().end);
    }
    let is_port_mapping =
        value.as_str().contains(':') && value.as_str().bytes().all(|b| b.is_ascii_digit() || b == b':');
    (!value.is_placeholder() && !is_port_mapping).then(|| value.whole())
}

fn is_literal(value: &Value) -> bool {
    let word = value.lower();
    let is_prose = GRAMMAR.has(word) || TOPIC.has(word) || matches!(word, "flag" | "option" | "argument");
    !value.is_placeholder() && (value.quoted || !(is_prose || (DESCRIPTION.has(word) && word != "secret")))
}
