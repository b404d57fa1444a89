//! Whether the user's answer takes one of the things that Claude suggested, and which.

use super::{Heads, Reading};
use crate::model::{Vector, dot};
use crate::text::{Term, content_characters, cues, distinct_terms, is_question, slice, word_count};

/// By this much the answer must be closer to one of several suggestions, if nothing else points to it.
const CLEAR_LEAD: f32 = 0.05;

cues! {
    /// A group for each position, and one for the last.
    POSITION = r"(\b(?:first|1st|former)\b|(?:^|\W)1(?:$|[\s,.，。吧])|(?-i:\bA\b(?:$|[^ ]| (?:it is|then|please|works|sounds|is|for)\b))|(?:option|plan|with|[选用案]) ?a(?:$|[^\w ])|[第案]一|前者|头一)|"
        r"(\b(?:second|2nd|middle)\b|(?:^|\W)2(?:$|[\s,.，。吧])|\bb\b|[第案]二|中间)|"
        r"(\b(?:third|3rd)\b|(?:^|\W)3(?:$|[\s,.，。吧])|\bc(?:$|[\s,.，。吧])|[第案]三)|"
        r"(\b(?:fourth|4th)\b|(?:^|\W)4(?:$|[\s,.，。吧])|(?-i:\bD\b)|[第案]四)|"
        r"(\blast (?:one|option|idea)\b|\blatter\b|最后|后者|后一|后面那)";
    /// A piece of the answer that turns something down.
    REFUSAL = r"(?:^|[,.;!，。；！ ])(?:(?:not|no|skip|never|can't|cant|won't|wont|don't|dont|forget)\b[^,.;!]*|[^,.;!，。；！ ]*(?:不行|不要|不想|算了|没法|不了|不合适|太[^好棒对])[^,.;!，。；！ ]*)|"
        r"[^,.;!]*\b(?:too \w+|won't work|wont work|is out|no good)\b";
    CHOOSES = r"\b(?:go(?:ing)? with|let'?s (?:do|go)|i'?ll (?:take|do)|it is|gets my vote|wins)\b|[用选就按]";
    HOLDS_BACK = r"\b(?:maybe|dunno|not sure|not (?:now|yet)|think about|might|later)\b|再说|再想|想想|考虑|不确定|先不|可能";
    PICKED = r"^ ?(?:(?:option|plan|number|方案) ?)?[1-4a-d](?:$|[吧,.!，。]| [^\x00-\x7f])|^ the \w+ (?:one|option)\b|^(?:第|方案)[一二三四]";
    REFERS = r"\b(?:it|that|this|one|those|them|then|your|das|eso|ça)\b|[那这就按它照]|你说|それ";
    /// It takes something as settled.
    GOES_ON = r"^(?:(?:ok|okay|right|cool)\W+)?(?:so|then|now|and (?:i|we))\b|\b(?:i|we)'?(?:ll|ve)\b|\bthen[.,]|^[好行嗯]?\W?那|我[就先再]";
    RECOMMENDS = r"\b(?:i'd|i would|recommend|my pick|i lean|best)\b|推荐|建议|倾向|我会";
}

pub struct Offered<'a> {
    pub text: &'a str,
    pub vector: Vector,
}

pub struct Answer<'a> {
    pub text: &'a str,
    pub reading: &'a Reading,
}

impl Answer<'_> {
    /// A maybe takes nothing, whatever follows it. Nor does a no, unless there is something else to take.
    pub fn holds_back(&self, options: usize) -> bool {
        let opens_with = |cue: &regex::Regex| {
            cue.find(self.text).is_some_and(|cue| word_count(slice(self.text, &(0..cue.start()))) <= 2)
        };
        opens_with(&HOLDS_BACK) || (options == 1 && opens_with(&REFUSAL))
    }

    /// "Go with B" leaves nothing to weigh.
    pub fn picks(&self, options: usize) -> Option<usize> {
        let after = |cue: regex::Match| PICKED.find(slice(self.text, &(cue.end()..self.text.len())));
        let pick = CHOOSES
            .find_iter(self.text)
            .filter_map(after)
            .find_map(|picked| position(&picked.as_str().to_uppercase(), options));
        pick.filter(|pick| *pick < options && options > 1 && !REFUSAL.is_match(self.text))
    }

    /// For each suggestion that could be meant, with its position. `afterword` is the rest of the reply, which may say which
    /// one Claude would take.
    pub fn choice_inputs(&self, heads: &Heads, offered: &[Offered], afterword: &str) -> Vec<(usize, [f32; 30])> {
        let wanted = REFUSAL.replace_all(self.text, " ");
        let refused: String = REFUSAL.find_iter(self.text).map(|piece| piece.as_str()).collect();
        let advice = if RECOMMENDS.is_match(afterword) { afterword } else { "" };
        let [named, turned_down, advised] = [&*wanted, &refused, advice].map(|text| mentions(heads, text, offered));
        let [position, advised_position] = [&*wanted, advice].map(|text| position(text, offered.len()));

        let centred = heads.request_centre.taken_from(&self.reading.meaning);
        let closeness: Vec<f32> =
            offered.iter().map(|option| dot(&centred, &heads.statement_centre.taken_from(&option.vector))).collect();
        let accepts = self.reading.accepts();
        let goes_on = f32::from(GOES_ON.is_match(self.text));
        let is_alone = f32::from(offered.len() == 1);
        let inputs = |at: usize| {
            let lead = |scores: &[f32]| {
                let others = scores.iter().enumerate().filter(|(other, _)| *other != at);
                others.map(|(_, score)| scores[at] - score).reduce(f32::min).unwrap_or(0.0)
            };
            let is_advised = advised_position.map_or(lead(&advised) > 0.0, |advised| advised == at);
            let is_singled_out = offered.len() == 1
                || position == Some(at)
                || is_advised
                || lead(&named) > 0.0
                || (lead(&closeness) > CLEAR_LEAD && goes_on == 0.0);
            let inputs = [
                accepts,
                (accepts + 0.01).ln(),
                is_alone,
                is_alone * accepts,
                is_alone * closeness[at],
                is_alone * named[at],
                f32::from(is_advised),
                f32::from(is_advised) * accepts,
                f32::from(position == Some(at)),
                f32::from(position == Some(at)) * accepts,
                f32::from(position == Some(at) && CHOOSES.is_match(&wanted)),
                f32::from(lead(&named) > 0.0 && CHOOSES.is_match(&wanted)),
                f32::from(position.is_some_and(|position| position != at)),
                closeness[at],
                lead(&closeness).clamp(-0.2, 0.2),
                f32::from(lead(&closeness) > 0.0),
                named[at],
                lead(&named),
                f32::from(lead(&named) > 0.0),
                f32::from(lead(&named) < 0.0),
                turned_down[at],
                f32::from(!refused.is_empty()),
                f32::from(HOLDS_BACK.is_match(self.text)),
                f32::from(REFERS.is_match(self.text)),
                f32::from(is_question(self.text)),
                is_alone * goes_on,
                is_alone * goes_on * named[at],
                is_alone * goes_on * closeness[at],
                (word_count(self.text) as f32).ln_1p(),
                self.reading.judgement().keep,
            ];
            is_singled_out.then_some((at, inputs))
        };
        (0..offered.len()).filter_map(inputs).collect()
    }
}

fn position(text: &str, count: usize) -> Option<usize> {
    let group = POSITION.captures(text)?.iter().skip(1).position(|group| group.is_some())?;
    Some(if group == 4 { count - 1 } else { group })
}

/// How plainly the text names each suggestion.
fn mentions(heads: &Heads, text: &str, offered: &[Offered]) -> Vec<f32> {
    let (terms, characters) = (distinct_terms(text), content_characters(text));
    let mention = |option: &Offered| {
        let shared = distinct_terms(option.text).into_iter().filter(|term| terms.contains(term));
        let by_terms: f32 = shared.map(|term: Term| heads.rarity.of(term)).sum();
        let by_characters = characters.iter().filter(|character| option.text.contains(**character)).count();
        (by_terms + 0.25 * by_characters as f32).ln_1p()
    };
    offered.iter().map(mention).collect()
}
