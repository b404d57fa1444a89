//! Whether a statement is a standing instruction, and how far it reaches.

use crate::heads::{About, Judgement, Shift, Topic};
use crate::memory::{Kind, Reach};
use crate::text::cues;

const POSSIBLY: f32 = 0.1;
const PLAINLY: f32 = 0.85;
const STANDING_KEEP: f32 = 0.6;
/// From this chance of being about the user, what is said in a project leaves it.
const SURELY_PERSONAL: f32 = 0.85;

cues! {
    STANDING = r"\b(?:always|never|n'?t ever|(?:general|standing) (?:rule|request)|in everything|from now on|from here on|going forward|in (?:the )?future|every time|by default|whenever|(?:any|whatever the) (?:topic|subject)|"
        r"(?:all|every|any) (?:of )?(?:my |your |our |future )?(?:chat|conversation|answer|repl|response)\w*|immer|siempre|toujours|sempre)\b|"
        r"以后|今后|往后|总是|始终|永远|一律|每次|默认|从现在|所有的?回[答复]|不管[问問聊]|凡是|以後|今後|總是|いつも|常に";
    HABIT = r"\b(?:i|we|he|she|they|it)(?:'ve|'m|'s|'re| have| has| am)? (?:always|never)\b|[我他她]们?(?:总是|永远|每次|一律)";
    MUST = r"^(?:(?:i|we) )?(?:also |still )*(?:(?:need|have|got) to|must|gotta)\b|^to-?do\b|^我?还[得要]|^待办";
    pub POLITE_ORDER = r"^(?:can|could|would) (?:you|u) (?:please |pls )?(?:always|never|from now)|^(?:以后|今后)\S{0,4}(?:能不能|可不可以)";
    OWN_PLAN = r"^(?:i|we)(?:'ll|'ve|'m| will| hope| plan| am| have)\b";
    /// It waits for a subject to come up. "Whenever you answer" names none.
    CONDITIONAL = r"\b(?:when|whenever|if|(?:any|every|each) ?time),? (?:i|we)(?:'m|'re)? (?:ask(?:ing)? (?:you )?(?:about|for)|paste|share|send|give|type|mention|talk)(?P<subject>[^,]*)|"
        r"如果|(?:问[到起]?|写)(?P<zh>[^什啥\s]\S{0,9}?)(?:的时候|时)";
    EVERYWHERE = r"\b(?:everywhere|(?:all|every|any) (?:of )?(?:my |our )?(?:project|chat|conversation)s?|whatever the project|no matter (?:the|which) project)\b|不管(?:啥|什么|哪个)项目|(?:所有|任何|每个)(?:项目|对话)";
    BOUNDED = r"\b(?:until|till|til|tomorrow|tonight|(?:this|next|all) (?:week|weekend|month)|for (?:the next|another|\w+ (?:more )?(?:days|weeks)))\b|"
        r"[这本下]个?(?:周|星期|礼拜|月)|这[几两]天|这[段阵]|明天|今晚|到\S{0,6}[号日底]";
    THIS_TASK = r"\b(?:(?:for|in) this (?:one|chat|conversation|task|session|thread)|for now|this time|today only|just this once)\b|[这這][次回]|本次|这个对话|这轮";
}

pub fn is_standing(sentence: &str) -> bool {
    STANDING.is_match(&HABIT.replace_all(sentence, "")) && !is_for_this_task(sentence)
}

/// The subject that a conditional instruction waits for.
pub fn condition(text: &str) -> Option<&str> {
    let found = CONDITIONAL.captures(text)?;
    Some(found.name("subject").or(found.name("zh"))?.as_str().trim()).filter(|subject| !subject.is_empty())
}

pub fn names_a_time(text: &str) -> bool {
    BOUNDED.is_match(text)
}

pub fn is_for_this_task(text: &str) -> bool {
    THIS_TASK.is_match(text)
}

pub fn kind_and_reach(text: &str, judgement: &Judgement) -> (Kind, Reach) {
    let kind = match judgement.kind {
        _ if is_standing(text)
            && (judgement.kinds.of(Kind::Instruction) > 3.0 * POSSIBLY || POLITE_ORDER.is_match(text)) =>
        {
            Kind::Instruction
        }
        Kind::Fact | Kind::State | Kind::Episode | Kind::Method
            if MUST.is_match(text) && judgement.kinds.of(Kind::Todo) > POSSIBLY =>
        {
            Kind::Todo
        }
        Kind::Todo if judgement.shift.of(Shift::Ends) > 0.5 => Kind::Episode,
        Kind::Fact | Kind::Method if BOUNDED.is_match(text) && judgement.kinds.of(Kind::State) > POSSIBLY => {
            Kind::State
        }
        // What expires by mistake is lost, so a state that names no time must be plainly one.
        Kind::State if !BOUNDED.is_match(text) && judgement.kinds.of(Kind::State) < PLAINLY => Kind::Fact,
        kind => kind,
    };
    let reach = match (kind, judgement.about) {
        _ if EVERYWHERE.is_match(text) => Reach::Everywhere,
        // A colleague or a client named inside a project is that project's business.
        (Kind::Instruction, _) | (Kind::Fact | Kind::Preference, About::Other) => Reach::UnlessInProject,
        (Kind::Fact | Kind::Preference, About::Me) if judgement.personal < SURELY_PERSONAL => Reach::UnlessInProject,
        (Kind::Fact | Kind::Preference, About::Me) => Reach::Everywhere,
        _ => Reach::WhereSaid,
    };
    // An instruction goes with every chat, so one that does not plainly say "always" waits to be relevant.
    let is_plain = judgement.keep >= STANDING_KEEP
        && judgement.topics.of(Topic::Style) >= PLAINLY
        && judgement.kinds.of(Kind::Instruction) >= STANDING_KEEP;
    let always_holds = is_plain && is_standing(text) && !CONDITIONAL.is_match(text) && !OWN_PLAN.is_match(text);
    (if kind == Kind::Instruction && !always_holds { Kind::Preference } else { kind }, reach)
}
