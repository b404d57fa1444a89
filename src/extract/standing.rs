//! Whether a statement is a standing instruction, and how far it reaches.

use crate::heads::{About, Judgement};
use crate::memory::{Kind, Reach};
use crate::text::cues;

cues! {
    STANDING = r"\b(?:always|never|from now on|going forward|in (?:the )?future|every time|by default|"
        r"(?:all|every|any) (?:of )?(?:my |your |our |future )?(?:chat|conversation|answer|repl|response)\w*)\b|"
        r"以后|今后|往后|总是|始终|永远|一律|每次|默认|从现在";
    CONDITIONAL = r"\b(?:when|whenever|if)\b|如果|的时候|[问写给]\S{0,10}时";
    EVERYWHERE = r"\b(?:everywhere|(?:all|every|any) (?:of )?(?:my |our )?(?:project|chat|conversation)s?)\b|(?:所有|任何|每个)(?:项目|对话)";
    THIS_TASK = r"\b(?:(?:for|in) this (?:one|chat|conversation|task|session|thread)|for now|this time)\b|这次|本次|这个对话|这轮";
}

pub fn is_standing(sentence: &str) -> bool {
    STANDING.is_match(sentence) && !is_for_this_task(sentence)
}

pub fn is_for_this_task(text: &str) -> bool {
    THIS_TASK.is_match(text)
}

pub fn kind_and_reach(text: &str, judgement: &Judgement) -> (Kind, Reach) {
    match judgement.kind {
        Kind::Instruction => {
            // An instruction goes with every chat, so one that does not plainly say "always" waits to be relevant.
            let always = is_standing(text) && !CONDITIONAL.is_match(text);
            let reach = if EVERYWHERE.is_match(text) { Reach::Everywhere } else { Reach::UnlessInProject };
            (if always { Kind::Instruction } else { Kind::Preference }, reach)
        }
        kind @ (Kind::Fact | Kind::Preference) => match judgement.about {
            About::Me => (kind, Reach::Everywhere),
            // A colleague or a client named inside a project is that project's business.
            About::Other => (kind, Reach::UnlessInProject),
            About::Work => (kind, Reach::WhereSaid),
        },
        kind => (kind, Reach::WhereSaid),
    }
}
