//! Cuts prose into clauses that could each be a memory, leaving out greetings, questions and requests.

use std::ops::Range;

use super::prose::GAP;
use super::standing::{POLITE_ORDER, is_standing};
use crate::memory::MAX_CHARS;
use crate::text::{cues, is_han, sentences, slice, trim, word_count};

cues! {
    /// A piece ends where `gap` starts, and the next begins where it ends.
    BREAK = r"(?P<gap>[,;:]\s+|[，；：]\s*|\s+[-–—]+\s+|—+)|[\p{Han}](?P<cjk>[ ,;]+)[\p{Han}]|"
        r"(?P<and>\s+and\s+)(?:i|i'm|im|i've|my|we|we're|our)\b|"
        r"(?P<so>\s+(?:and|but|so)\s+)(?:what|whats|how|which|where|why|should|please|pls|give|show|tell|help|suggest|recommend|write|any)\b|"
        r"(?P<ask>\s+(?:(?:and|but|so)\s+)?)(?:(?:can|could|would) (?:you|u)|(?:how|what|where) (?:do|can|should) (?:i|we)|any (?:ideas|tips|suggestions))\b|"
        r"[\w\p{Han}](?P<more> )(?:还[得要差]|另外|我)|[\p{Han}&&[^你能请要想]](?P<zh>)(?:请问|帮我|能不能|有没有什么)";
    LEAD_IN = r"^(?:(?:hi|hello|hey|yo|side note|additionally|however|unrelated|thx|heads up|good (?:morning|evening)|thanks|thank you|ok|okay|oh|well|so|and|also|plus|btw|fyi|fwiw|by the way|anyway|"
        r"for context|for reference|just so you know|ps|yes|yeah|sure|great|cool|hmm+|lol)(?: there| claude)?\b[\s,.!:]*|"
        r"(?:你好|您好|嗨|哈喽|谢谢|对了|另外|顺便说一下|顺便一提|话说|好的|嗯+|哦+)[啊呀]?[\s，,。！!]*|right, |(?:[-*•]|\d+[.)、])\s+|#+ )+";
    TAIL = r"(?:\s+(?:btw|fyi|fwiw|by the way|lol|haha|if that (?:matters|helps)))+$";
    QUESTION = r"^(?:what|what's|whats|how|how's|hows|which|why|who|who's|is|are|does|can [a-z]+|should|shall|where (?:is|are|do|can|should|did|in|to)|when (?:is|are|do|does|should|did|will)|"
        r"(?:can|could|would|will|should|shall|do|does|did|is|are|am|was|were|have|has) (?:i|you|u|we|it|there|this|that|they)|"
        r"(?:would|will) (?:my|our|the|a)|any (?:ideas?|tips|suggestions|advice|thoughts|good|recs|recommendations|way|reason|chance|\w+ (?:for|i should|to))|thoughts|wdyt)\b|"
        r"(?:吗|么|行不|好不|去不)$|^.{1,4}呢$|请问|为啥|怎[么样]|咋[办整样弄回]|如何|什么|啥|哪[个些里儿种家年天款]|多[少久]|几[^乎十百千万]|能否|是否|"
        r"能不能|可不可以|有没有|是不是|要不要|会不会|行不行|该不该|好不好|值不值";
    /// A question word that asks nothing: "whatever I ask", "I eat anything".
    NO_QUESTION = r"不管|无论|不论|(?:什么|啥|哪\S|怎么|多少)\S{0,4}[都也]|[没不](?:什么|啥|怎么|多少)|[那这]么$|什么的|[这那好前过十了]几";
    REQUEST = r"^(?:please|pls|plz|help|give|show|tell|write|make|explain|suggest|recommend|list|create|draft|generate|find|fix|add|plan|"
        r"compare|describe|let me know|i (?:need|want|would like|'d like) you to)\b|^(?:请|麻烦|帮我|帮忙|给我|告诉我|推荐|写一|写个|你能|你可以)";
    /// "Show is on Friday" opens with a noun.
    NO_REQUEST = r"^\w+ (?:is|are|was|has|will|starts|b\b)";
    OWN_SUBJECT = r"^(?:i|i'm|im|i've|i'd|i'll|my|we|we're|we've|our|must|gotta|still (?:need|have) to)\b|^(?:我|咱|本人|还[得要差]|还没[给去报交]|另外)";
    /// It means little, or something else, without the piece next to it.
    BOUND = r"^(?:because|cause|cuz|since|as|so|but|though|although|not|no|never|nor|unless|except|only|instead|rather|if|when|whenever|"
        r"while|until|before|after|back (?:in|when)|years ago|which|who|with|without|or)\b|\b(?:kidding|joking|jk|used to|anymore|no longer)\b|"
        r"^(?:因为|由于|所以|但|不过|可是|虽然|而不是|不是|不要|别|除非|除了|如果|要是|当|以前|之前|原来|只)|开玩笑|骗你";
    /// What else follows a comma is often the rest of a list or a phrase: "quiet, remote places".
    OPENS_CLAUSE = r"^(?:i|i'm|im|i've|ive|i'll|it|it's|its|that|that's|thats|this|there|they|we|you|keep|make|just|need|thanks?|thx|sorry|ugh|lol|sag)\b|[你别先吧谢急]|简单|就行|麻烦|有点";
    LEANS_ON_NEXT = r"^(?:because|since|as|although|though|if|when|whenever|while|before|after|back (?:in|when))\b|^(?:因为|由于|虽然|如果|要是|当)";
    PRONOUN = r"^(?:but )?(?:here's|here is|here are|like|considering|specifically|speaking of|regarding|it|it's|its|that|that's|this (?:is|was|one)|those|they|they're|he|he's|she|she's|his|her|their|because|which)\b|"
        r"^(?:它|他|她|这是|那是|这样|因为|所以)";
    /// Its object is something that was named earlier.
    PRONOUN_OBJECT = r"^(?:\S+ ){1,4}(?:it|that|this|them|those|that one|this one)(?: (?:now|too|already|a lot|then))?$|^.{1,6}(?:它|这个|那个)了?$";
    EARLY_PRONOUN = r"^(?:i|we)\S* (?P<before>(?:(?-i:[a-z']+) ){1,5}?)(?:it|them)(?: |$)";
    /// With one of these before it, the pronoun has something to stand for, or stands for nothing.
    ANTECEDENT = r"\b(?:an?|the|my|our|and|but|because|so|as|when|if|find|think|like|love|hate|prefer|make|made)\b";
    SEQUEL = r"^(?:next|then|now|after that|so far|but|the next step)\b|^(?:接下来|下一步|然后|之后|目前|现在|已经|但|不过)";
    JOKE = r"\b(?:just kidding|just joking|jk)\b|开玩笑的|骗你的|逗你的";
}

/// Neighbouring pieces of one sentence that share a subject.
pub struct Clause {
    pub pieces: Vec<Range<usize>>,
    /// It follows a question or a request in its sentence, and may be more of the same: "should I use X, Y or Z".
    pub may_be_asking: bool,
}

impl Clause {
    pub fn range(&self) -> Range<usize> {
        self.pieces[0].start..self.pieces[self.pieces.len() - 1].end
    }

    /// Whether it carries on the statement just before it.
    pub fn continues(&self, prose: &str, previous: &Range<usize>) -> bool {
        let between = slice(prose, &(previous.end..self.range().start));
        let adjacent = between.len() <= 4 && !between.contains(char::is_alphanumeric);
        adjacent && (self.dangles(prose) || SEQUEL.is_match(slice(prose, &self.range())))
    }

    /// Whether it makes no sense to someone who has not read what came before.
    pub fn dangles(&self, prose: &str) -> bool {
        let text = slice(prose, &self.range());
        let is_bare = EARLY_PRONOUN.captures(text).is_some_and(|found| !ANTECEDENT.is_match(&found["before"]));
        is_bare || PRONOUN.is_match(text) || PRONOUN_OBJECT.is_match(text)
    }

    fn takes(&self, prose: &str, piece: &Range<usize>) -> bool {
        let so_far = slice(prose, &self.range());
        let unfinished = word_count(so_far) < 3 || (self.pieces.len() == 1 && LEANS_ON_NEXT.is_match(so_far));
        let fits = slice(prose, &(self.range().start..piece.end)).chars().count() <= MAX_CHARS;
        fits && (unfinished || !OWN_SUBJECT.is_match(slice(prose, piece)))
    }
}

pub fn is_bound(piece: &str) -> bool {
    BOUND.is_match(piece)
}

pub fn opens_clause(piece: &str) -> bool {
    OPENS_CLAUSE.is_match(piece)
}

pub fn is_question(sentence: &str) -> bool {
    sentence.ends_with(['?', '？']) || (QUESTION.is_match(sentence) && !NO_QUESTION.is_match(sentence))
}

/// Up to the end of the first piece that is more than a greeting.
pub fn opening_piece(prose: &str, sentence: Range<usize>) -> Range<usize> {
    let first = sentences(slice(prose, &sentence)).first().map_or(sentence.end, |first| sentence.start + first.end);
    sentence.start..pieces(prose, sentence.start..first).first().map_or(first, |piece| piece.end)
}

pub fn clauses(prose: &str) -> Vec<Clause> {
    let mut found: Vec<Clause> = Vec::new();
    for sentence in sentences(prose) {
        let text = slice(prose, &sentence);
        if JOKE.is_match(text) {
            found.pop_if(|_| word_count(text) <= 4);
        } else if !text.contains(GAP) {
            found.extend(clauses_of(prose, sentence));
        }
    }
    found.retain(|clause| {
        let text = slice(prose, &clause.range());
        word_count(text) >= 2 && text.chars().count() <= MAX_CHARS
    });
    found
}

fn clauses_of(prose: &str, sentence: Range<usize>) -> Vec<Clause> {
    let ends_in_question = slice(prose, &sentence).ends_with(['?', '？']);
    let standing = is_standing(slice(prose, &sentence));
    let is_polite_order = standing && POLITE_ORDER.is_match(slice(prose, &sentence));
    let pieces = pieces(prose, sentence);
    let mut found: Vec<Clause> = Vec::new();
    let (mut has_asked, mut open) = (false, false);
    for (index, piece) in pieces.iter().enumerate() {
        let text = slice(prose, piece);
        let asks = is_question(text) && !is_polite_order
            || (REQUEST.is_match(text) && !NO_REQUEST.is_match(text) && !standing)
            || (ends_in_question && index + 1 == pieces.len() && !is_polite_order);
        has_asked = asks || (has_asked && !OWN_SUBJECT.is_match(text));
        match found.last_mut() {
            _ if asks => {}
            Some(clause) if open && clause.takes(prose, piece) => clause.pieces.push(piece.clone()),
            _ => found.push(Clause { pieces: vec![piece.clone()], may_be_asking: has_asked }),
        }
        open = !asks;
    }
    found
}

pub fn pieces(prose: &str, sentence: Range<usize>) -> Vec<Range<usize>> {
    let text = slice(prose, &sentence);
    let gaps = BREAK.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next());
    let is_bracketed = |gap: &Range<usize>| {
        let before = slice(text, &(0..gap.start));
        before.rfind(['(', '（']) > before.rfind([')', '）'])
    };
    let mut start = 0;
    let mut found = Vec::new();
    for gap in
        gaps.map(|gap| gap.range()).filter(|gap| !is_bracketed(gap)).chain(std::iter::once(text.len()..text.len()))
    {
        let piece = sentence.start + start..sentence.start + gap.start;
        let middle = chinese_question_start(slice(prose, &piece)).map_or(piece.start, |at| piece.start + at);
        found.extend([piece.start..middle, middle..piece.end].map(|part| tidy(prose, part)));
        start = gap.end;
    }
    found.retain(|piece| !piece.is_empty());
    found
}

/// A space beside a Latin word seldom ends a clause in Chinese, but the last one before a question word does.
fn chinese_question_start(piece: &str) -> Option<usize> {
    let word = QUESTION.find(piece).filter(|word| word.as_str().starts_with(is_han))?;
    slice(piece, &(0..word.start())).rfind(' ').filter(|space| word_count(slice(piece, &(0..*space))) >= 2)
}

fn tidy(prose: &str, piece: Range<usize>) -> Range<usize> {
    let start = piece.start + LEAD_IN.find(slice(prose, &piece)).map_or(0, |lead_in| lead_in.end());
    let piece = trim(prose, start..piece.end, |c| c.is_whitespace() || "!?,;:。！？，；：…~".contains(c));
    // A full stop is cut from the end alone: ".NET" opens with one.
    let text = slice(prose, &piece).trim_end_matches('.');
    piece.start..piece.start + TAIL.find(text).map_or(text.len(), |tail| tail.start())
}
