//! "Forget that." Erasing cannot be taken back, so it takes both the words and the head to agree.

use std::ops::Range;

use super::clauses::pieces;
use crate::Result;
use crate::heads::{Heads, Need};
use crate::model::Embedder;
use crate::text::{cues, overwrite, sentences, slice, terms};

const LIKELY: f32 = 0.5;

cues! {
    ASKS = r"(?:^|[,;]\s*|\b(?:please|pls|you|actually|and|so|just|ok|now) )(?:forget\b|(?:don't|dont|do not|stop) (?:remember|store|save|keep (?:that|what|the (?:thing|bit|part)))\w*|"
        r"(?:delete|erase|remove|wipe)\b.*\b(?:memor|i (?:said|told|mentioned)))|忘掉|忘记|忘了|[别不]要?再?记|(?:删|清除).*记忆|记忆.*(?:删|清除)|"
        r"\b(?:vergiss|olvida|oublie)\b|忘れて|забудь";
    /// "Forget it" gives up on a task, and "I forgot" asks for nothing.
    LOOKS_ALIKE = r"\bforget (?:about )?it\b|\b(?:don't|dont|not|never|i|i always|i often|did you) forget\b|[别我]忘[了记]|不要忘|你忘[了记].*吗";
    /// These need no second opinion.
    POLITELY = r"\b(?:please|pls) forget (?:that|what)\b|\bvergiss bitte\b|\bbitte vergiss\b|请你?忘掉";
    PERSONAL = r"\b(?:memor\w+|remember\w*|i|i'm|my|we|our|the (?:thing|bit|part) about|das mit|lo que|ce que)\b|记忆|记住|[别不]要?再?记|我|[说提][过的到]|那[个件]事|那条";
    /// The words of the request that do not say what is to be forgotten.
    FRAME = r"\b(?:forget|(?:don't|dont|do not|stop) (?:remember|store|save|keep)\w*|vergiss|bitte|das mit|delete|erase|remove|wipe|memor\w+|said|told|mentioned|"
        r"shared|actually|earlier|ever|everything|anything|last|thing|part|bit|message|fact|info\w*|stuff|ok|okay|sorry|now|wait)\b|"
        r"忘掉|忘记|忘了|[别不]要?再?记[住着得]?|删[掉除]?|清除|记忆[里中]?|刚才|刚刚|之前|上面|[说提讲][过到]?|告诉|关于|那[件句条个]|这[件句条个]|事情?|话|信息|内容|麻烦|算了";
}

pub struct ForgetRequest {
    pub said: Range<usize>,
    /// What is to be forgotten. Absent for a bare "forget that", which means the user's previous message.
    pub about: Option<String>,
    /// It speaks of memory or of the user. "Forget about Redis" may only be steering the chat it is said in.
    pub reaches_other_chats: bool,
}

/// Takes the request out of the prose, with all before it: "I earn 90k. Don't remember that."
pub fn take(prose: &mut String, model: &dyn Embedder) -> Result<Option<ForgetRequest>> {
    for said in sentences(prose) {
        let text = slice(prose, &said);
        if !ASKS.is_match(text) || LOOKS_ALIKE.is_match(text) {
            continue;
        }
        // The reason that often follows ("my kids use this laptop") is not what is to be forgotten.
        let last_asking = pieces(prose, said.clone()).into_iter().rfind(|piece| ASKS.is_match(slice(prose, piece)));
        let request = slice(prose, &(said.start..last_asking.map_or(said.end, |piece| piece.end)));
        if !POLITELY.is_match(request) && Heads::trained().need(&model.embed(request)?).of(Need::Forget) < LIKELY {
            continue;
        }
        let named = Some(FRAME.replace_all(request, " ").into_owned()).filter(|rest| !terms(rest).is_empty());
        let before = Some(slice(prose, &(0..said.start)).to_owned()).filter(|before| terms(before).len() > 1);
        let reaches_other_chats = PERSONAL.is_match(text);
        let said = if named.is_some() { said } else { 0..said.end };
        overwrite(prose, &(0..said.end), '\n');
        return Ok(Some(ForgetRequest { said, about: named.or(before), reaches_other_chats }));
    }
    Ok(None)
}
