//! How our block is told apart from the user's words.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use crate::pattern;

pub const OPEN: &str = "<claude-mem>";
pub const CLOSE: &str = "</claude-mem>";
pub const ATTACHMENT_NAME: &str = "claude-mem.txt";

// An editor may give a block back with its brackets escaped. If the user deleted the closing delimiter,
// the block ends with its list.
static BLOCK: LazyLock<Regex> = LazyLock::new(|| {
    let (left, right) = (r"(?:\\?<|&lt;)", r"(?:\\?>|&gt;)");
    let item = r"\\?[-*] \\?\[[^\n]*";
    let closed = format!(r"{left}claude-mem{right}(?s:.*?){left}/claude-mem{right}");
    let unclosed = format!(r"{left}claude-mem{right}(?:\s*[^\n]*(?:\n+{item})+)?");
    let unopened = format!(r"(?m:^{item}\n+)*{left}/claude-mem{right}");
    pattern(&format!(r"(?:{closed}|{unclosed}|{unopened})(?:\r?\n){{0,2}}"))
});

pub fn holds_block(text: &str) -> bool {
    BLOCK.is_match(text)
}

/// The text as it was before a block was put in it.
pub fn without_block(text: &str) -> Cow<'_, str> {
    BLOCK.replace_all(text, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_comes_off_however_an_edit_left_it() {
        for text in [
            "<claude-mem>\nNotes.\n- [fact] I live in Bergen\n</claude-mem>\n\nhello",
            "\\<claude-mem\\>\n\nNotes.\n\n- \\[fact\\] I live in Bergen\n\n\\</claude-mem\\>\n\nhello",
            "<claude-mem>\nNotes.\n- [fact] I live in Bergen\n- [fact] I have a cat\n\nhello",
            "- [fact] I live in Bergen\n</claude-mem>\n\nhello",
        ] {
            assert!(holds_block(text));
            assert_eq!(without_block(text), "hello");
        }
    }

    #[test]
    fn other_text_is_left_alone() {
        let text = "does claude-mem work?\n- [ ] try it";
        assert!(!holds_block(text));
        assert_eq!(without_block(text), text);
    }
}
