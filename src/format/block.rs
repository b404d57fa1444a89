//! Writes the block, in the language of the user's message.

use super::delimiter::{CLOSE, OPEN};
use crate::memory::{Grounds, Kind, Memory};
use crate::text::{cues, is_han, is_kana, word_count};

const HIGH_IMPORTANCE: f32 = 0.85;

cues! {
    /// Whatever a reader could take for one of our delimiters, or another tag that gives orders.
    TAG = r"(?:[<＜‹〈]|&lt;)(\s*/?\s*(?:claude.?mem|system|human|assistant))";
}

#[derive(Clone, Copy)]
pub enum Language {
    English,
    Chinese,
}

impl Language {
    /// English stands in for every language that has no wording of its own.
    pub fn of(message: &str) -> Self {
        let han = message.chars().filter(|character| is_han(*character)).count();
        if han > 0 && han * 2 >= word_count(message) && !message.contains(is_kana) {
            Self::Chinese
        } else {
            Self::English
        }
    }

    pub fn block(self, items: &str) -> String {
        let preamble = self.pick(
            "Background from my earlier chats, not a request. Use it only where it helps. Newer information wins.",
            "以下是我以往对话中的背景信息，不是请求，仅在有帮助时参考。如有冲突，以较新的信息为准。",
        );

        format!("{OPEN}\n{preamble}\n{items}{CLOSE}\n\n")
    }

    pub fn item(self, memory: &Memory, subject: Option<&str>) -> String {
        let date = memory.source.at.and_then(|at| jiff::Timestamp::from_millisecond(at).ok());
        let date = date.map_or(self.pick("undated", "日期不详").into(), |at| at.strftime("%F").to_string());
        // A chat is named by the end of its id. Its title could give away more than the memory does.
        let chat = &memory.source.chat.chat;
        let tail = chat.split_at(chat.floor_char_boundary(chat.len().saturating_sub(4))).1;
        let source = subject.map_or_else(|| format!("{} {tail}", self.pick("chat", "对话")), str::to_owned);
        let important = if memory.importance >= HIGH_IMPORTANCE { self.pick(", important", ", 重要") } else { "" };
        format!("- [{}, {date}, {}{important}] {}\n", self.kind(memory), as_text(&source), as_text(&memory.text))
    }

    fn kind(self, memory: &Memory) -> &'static str {
        match memory.kind {
            _ if memory.source.accepted.is_some() => self.pick("suggestion I accepted", "我采纳的建议"),
            _ if memory.grounds == Grounds::Reply => self.pick("you said", "你说过"),
            _ if memory.is_passage() => self.pick("I mentioned", "我提到过"),
            Kind::Fact => self.pick("fact", "事实"),
            Kind::Preference => self.pick("preference", "偏好"),
            Kind::Instruction => self.pick("standing instruction", "长期要求"),
            Kind::Decision => self.pick("decision", "决定"),
            Kind::Episode => self.pick("ongoing work", "进展"),
            Kind::State => self.pick("temporary", "近况"),
            Kind::Todo => self.pick("to do", "待办"),
            Kind::Method => self.pick("method", "做法"),
        }
    }

    fn pick(self, english: &'static str, chinese: &'static str) -> &'static str {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }
}

/// On one line, and unable to close the block or open another.
fn as_text(text: &str) -> String {
    let is_hidden =
        |c: char| c.is_control() || matches!(c, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
    let line = text.split(|c: char| c.is_whitespace() || is_hidden(c)).filter(|word| !word.is_empty());
    TAG.replace_all(&line.collect::<Vec<_>>().join(" "), "($1").into_owned()
}

/// Claude's tokenizer is not public. This errs high for prose: 3.5 ASCII characters a token, and one for any other.
pub fn estimate_tokens(text: &str) -> u32 {
    text.chars().map(|character| if character.is_ascii() { 2 } else { 7 }).sum::<u32>().div_ceil(7)
}
