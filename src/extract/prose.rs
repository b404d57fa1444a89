//! Tells the user's own words from code, logs, quotations, pastes and make-believe.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::text::{cues, is_han, overwrite, sentences, slice, word_count};

/// Stands for words that were taken out of the middle of a sentence, which makes the rest of it unsafe to keep.
pub const GAP: char = '\u{1}';

/// More prose than this is taken for a paste, and only its first and last paragraphs are read.
const LONGEST_TYPED: usize = 3000;
const LONGEST_EDGE: usize = 600;

cues! {
    FENCED = r#"(?s)""".*?(?:"""|\z)|<(?:doc|document|text|email|article|quote|content|context|transcript)>.*(?:</[a-z]+>|\z)"#;
    MACHINE_LINE = r"(?m)^[ \t]*(?:\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|\[?\d\d:\d\d:\d\d|at \S+ ?\(|File \x22|Traceback\b|[$>] |//|/\*|"
        r"-- |(?-i:\[?(?:ERROR|WARN|WARNING|INFO|DEBUG|FATAL)\b|[\w.]*(?:Error|Exception):|#[ !]?[a-z])|(?:error|warning|fatal|panic)[:\[]|"
        r"(?-i:(?:import|def|class|fn|func|const|var|return|SELECT|INSERT|UPDATE|CREATE) )).*$|"
        r"(?m)^[^\n\p{Han}]*(?:[{};]|\):|=>|\w\(.*\))[ \t]*$|(?m)^[ \t]*[\w.\x22\[\]]+ ?[:+]?= ?\S.*$";
    QUOTED = r#""[^"]+"|“[^”]+”|「[^」]+」|‘[^‘]+’(?:\W|$)|«[^»]+»|(?:^|\s)\x27[^\n]+?\x27(?:\W|$)"#;
    TITLE = r"^\W*(?-i:(?:(?:[A-Z0-9][\w’\x27:,-]*|of|to|the|and|in|a|for|on) ?)+)[^\w\p{Han}]*$";
    FIRST_PERSON = r"\b(?:i|i'm|my|we|our)\b|我";
    /// The message hands over a text to be worked on.
    TEXT_TASK = r"(?m)(?:^|[.!?,:;]\s*|\b(?:please|pls|you|me|and|to) )(?:translate|proofread|paraphrase|rephrase|reword|summari[sz]e|tl;?dr)\b|"
        r"\b(?:rewrite|polish|edit|improve|shorten|correct|check|fix|review|grade|reply to|respond to|answer) "
        r"(?:this|these|the following|the above|(?:my|the) (?:grammar|spelling|wording|essay|email|bio|text|letter|story|draft))\b|"
        r"(?:translat|proofread|polish|翻译|润色)[^\n.。]{0,24}[:：]|\bhow (?:do|would|can) (?:i|you) say\b|\b(?:in|into|to) (?:english|chinese|french|german|spanish|japanese)(?: please)?:|"
        r"(?:^|[，。,：\s]|帮我|帮忙|请|把[^，。]{0,12})(?:翻译|润色|改写|校对|总结|概括|修改一下|改一下)|翻译成|译成|用?[英日德法中][语文]怎么说|"
        r"\b(?:übersetze|traduis|traduce|traduza)\b|翻訳して|переведи";
    /// The text may follow such a verb in the same breath.
    TAKES_TEXT = r"translat|\bsay|phrase|reword|proofread|译|übersetze|tradu|翻訳|переведи";
    POINTS_BACK = r"\b(?:above|that|this|it)\b|上面|以上|上述|这[段句]|怎么说|译成";
    /// Someone else's words follow.
    HANDS_OVER = r"(?m)\b(?:wrote|writes|said|says|sent(?: me)?(?: this)?|replied|asked|texted|reads|e-?mail|message|letter|article|post|review|"
        r"transcript|story|essay|bio|cv|resume|ticket|example|sentence|dialogue|lyrics|poem)\b[^\n:.]{0,50}:\s|"
        r"(?:说|写道|写的|发的|发来|邮件|消息|文章|原文|内容|例句|简历|如下|评论)[^\n：:。]{0,12}[：:]|"
        r"^(?:from:|subject:|dear |-+ ?(?:forwarded|original) message)|^尊敬的";
    /// All that follows is made up.
    SUPPOSES = r"(?:^|[.!?,:;\n]\s*|\b(?:let's|lets|just|now|ok|so|and|but) )(?:suppose|supposing|imagine|assume|assuming|pretend|say (?:that )?(?:i|we|my|our)\b)|"
        r"\bhypothetical|\bwhat if\b|\bfor the sake of argument\b|\bthought experiment\b|\bin (?:my|the|this) (?:story|novel|script|campaign)\b|"
        r"\b(?:write|tell)\b[^.\n]{0,40}\b(?:story|poem|monologue|diary entry|scene)\b|假设|假如|假定|设想|想象一下|比方说|打个比方|\b(?:angenommen|supongamos|supposons)\b";
    /// This sentence is made up.
    WISHES = r"\bif (?:i|we) (?:were|was|had|could|won|ever|\w+ed)\b|\b(?:i wish|if only)\b|(?:如果|要是|万一)我(?:们)?(?:是|有|能|住|当|中)";
}

/// The message with all else overwritten, so that offsets into it are offsets into the message.
pub fn own_words(message: &str) -> String {
    let mut prose = without_machine_text(message);
    // Beside code, "check this" means the code.
    let is_all_prose = prose == message;
    keep_edges_of_paste(&mut prose);
    let end = prose.len();
    let mut foreign: Vec<Range<usize>> = Vec::new();
    foreign.extend(SUPPOSES.find(&prose).map(|cue| cue.start()..end));
    for sentence in sentences(&prose) {
        let text = slice(&prose, &sentence);
        if let Some(cue) = TEXT_TASK.find(text) {
            let nothing_follows = !text.contains([':', '：']) && slice(message, &(sentence.end..end)).trim().is_empty();
            let handed_over = text.find([':', '：']).map_or(sentence.end, |colon| sentence.start + colon);
            let at_once = TAKES_TEXT.is_match(cue.as_str()) || text.contains(is_han);
            let start = if at_once { sentence.start + cue.start() } else { handed_over };
            foreign.push(start..end);
            foreign.extend(
                (is_all_prose && nothing_follows && POINTS_BACK.is_match(text))
                    .then_some(0..sentence.start + cue.start()),
            );
        }
        if let Some(cue) = WISHES.find(text) {
            // "I'd live in Zurich if I were a doctor" is made up from its start.
            let start =
                if cue.as_str().starts_with(['i', 'I']) && cue.as_str().ends_with("wish") { cue.start() } else { 0 };
            foreign.push(sentence.start + start..sentence.end);
        }
        // With the character after the sentence, since a colon counts only before white space.
        let with_break = slice(&prose, &(sentence.start..prose.ceil_char_boundary(sentence.end + 1)));
        foreign.extend(HANDS_OVER.is_match(with_break).then_some(sentence.start..end));
    }
    let is_speech = |quote: &regex::Match| {
        (word_count(quote.as_str()) >= 5 && !TITLE.is_match(quote.as_str())) || FIRST_PERSON.is_match(quote.as_str())
    };
    let speech: Vec<_> = QUOTED.find_iter(&prose).filter(is_speech).map(|quote| quote.range()).collect();
    speech.iter().for_each(|range| overwrite(&mut prose, range, GAP));
    foreign.sort_by_key(|range| range.start);
    let mut done = 0;
    for range in foreign {
        overwrite(&mut prose, &(range.start.max(done)..range.end.max(done)), '\n');
        done = done.max(range.end);
    }
    prose
}

/// Overwrites code, tables, block quotes and log lines with line breaks.
pub fn without_machine_text(message: &str) -> String {
    let mut prose = message.to_owned();
    for (event, range) in Parser::new_ext(message, Options::ENABLE_TABLES).into_offset_iter() {
        let is_block =
            matches!(event, Event::Start(Tag::CodeBlock(_) | Tag::BlockQuote(_) | Tag::HtmlBlock | Tag::Table(_)));
        // A block inside one that is already gone is skipped, or deep nesting would take quadratic time.
        if is_block && prose.as_bytes().get(range.start) != Some(&b'\n') {
            overwrite(&mut prose, &range, '\n');
        }
    }
    for found in FENCED.find_iter(message).chain(MACHINE_LINE.find_iter(message)) {
        overwrite(&mut prose, &found.range(), '\n');
    }
    prose
}

pub fn keep_edges_of_paste(prose: &mut String) {
    if prose.bytes().filter(|byte| *byte != b'\n').count() <= LONGEST_TYPED {
        return;
    }
    let (start, end) = (prose.len() - prose.trim_start().len(), prose.trim_end().len());
    let lines = slice(prose, &(start..end));
    let opening = lines.find('\n').filter(|length| *length <= LONGEST_EDGE).unwrap_or(0);
    let closing = lines.rfind('\n').map(|at| lines.len() - at).filter(|length| *length <= LONGEST_EDGE).unwrap_or(0);
    overwrite(prose, &(start + opening..end - closing), '\n');
}
