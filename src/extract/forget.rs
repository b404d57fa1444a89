//! "Forget that." Erasing cannot be taken back, so it takes both the words and the head to agree.

use std::ops::Range;

use super::clauses::pieces;
use crate::Result;
use crate::heads::{Heads, Need};
use crate::model::Embedder;
use crate::text::{cues, overwrite, sentences, slice, terms};

const LIKELY: f32 = 0.5;
const NEARLY_SURE: f32 = 0.95;

cues! {
    ASKS = r"(?:^|[,;]\s*|\b(?:please|pls|you|actually|and|so|just|ok|now) )(?:forget\b|(?:don't|dont|do not|stop) (?:remember|store|save|retain|keep|hold on to)\w*|no need to (?:remember|keep))|\b(?:kindly|best|can|omg) forget\b|\bunremember|(?:out of|be in) your (?:memory|notes)|"
        r"\b(?:don't|dont|do not) want you (?:to )?(?:remember|keep|stor)|\b(?:pretend|act like) i (?:never|didn't|didnt) (?:sa|t[oe]l|mention)|"
        r"当我没[说提]|忘掉|[你请把]\S{0,14}忘[了记]|^忘[了记]|忘[了记][吧它那这]|[别不][要用能]?再?(?:记|存|保[存留])|\b(?:vergiss|vergessen sie|olvid[ae]|oublie|esque[cç])|忘れて|забудь";
    /// These ask only together with `MEANS_MEMORY`, since most of what is deleted is in a draft or a database.
    ERASES = r"\b(?:delete|erase|remove|wipe|scrub|strike|drop|clear|lose|purge|get rid of|unlearn|lösch|borra|apaga|efface)|删|清[除掉]|抹掉|不[要用]留|消して";
    MEANS_MEMORY = r"\b(?:your memor|from memory|i (?:said|told|mentioned|shared|gave you|let slip|shouldn't have)|the (?:thing|note|stuff) about|gedächtnis|memoria|mémoire)|"
        r"记忆|記憶|[说聊提]\S{0,2}的|那条|[的那][件个]?事";
    WHAT_I_SAID = r"\b(?:what|everything|anything) i (?:said|told you)\b";
    IN_A_DRAFT = r"\bfrom (?:the|this|that|my|our) |[^忆憶家这那哪][里裡]";
    /// "Forget it" gives up on a task, and "I forgot" asks for nothing.
    LOOKS_ALIKE = r"\bforget (?:about )?it\b|\b(?:don't|dont|not|never|i|i always|i often|did you) forget\b|[别我]忘[了记]|不要忘|你忘[了记].*吗";
    /// These need no second opinion.
    POLITELY = r"\b(?:please|pls) forget (?:that|what)\b|\bvergiss bitte\b|\bbitte vergiss\b|请你?忘掉";
    PERSONAL = r"\b(?:memor\w+|remember\w*|i|i'm|my|we|our|the (?:thing|bit|part) about|das mit|lo que|ce que)\b|记忆|记住|[别不]要?再?记|我|[说提][过的到]|那[个件]事|那条";
    /// The words of the request that do not say what is to be forgotten.
    FRAME = r"\b(?:forget|(?:don't|dont|do not|stop) (?:want you (?:to )?)?(?:remember|store|save|keep|retain)\w*|vergiss|bitte|das mit|delete|erase|remove|wipe|memor\w+|said|told|mentioned|"
        r"pretend|never|scrub|strike|drop|record|note|shared|actually|earlier|ever|everything|anything|last|thing|part|bit|message|fact|info\w*|stuff|ok|okay|ugh|omg|oh|hey|sorry|now|wait)\b|"
        r"当我没|抹掉|别存着?|忘掉|忘记|忘了|[别不][要用能]?再?(?:记[住着得]?|保?存|保?留)|删[掉除]?|清除|记忆[里中]?|刚才|刚刚|之前|上面|[说提讲][过到]?|告诉|关于|那[件句条个]|这[件句条个]|事情?|话|信息|内容|麻烦|算了";
}

pub struct Named {
    pub request: String,
    /// Those of its words that say what is meant.
    pub words: String,
}

pub struct ForgetRequest {
    pub said: Range<usize>,
    /// What is to be forgotten. Absent for a bare "forget that", which means the user's previous message.
    pub about: Option<Named>,
    /// It speaks of memory or of the user. "Forget about Redis" may only be steering the chat it is said in.
    pub reaches_other_chats: bool,
}

/// Takes the request out of the prose, with all before it: "I earn 90k. Don't remember that."
/// In a chat's first message there is no draft yet for "delete my address" to be about.
pub fn take(prose: &mut String, opens_chat: bool, model: &dyn Embedder) -> Result<Option<ForgetRequest>> {
    for said in sentences(prose) {
        let text = slice(prose, &said);
        let least = if ASKS.is_match(text) || WHAT_I_SAID.is_match(text) { LIKELY } else { NEARLY_SURE };
        let means_memory =
            MEANS_MEMORY.is_match(text) || (opens_chat && text == prose.trim() && PERSONAL.is_match(text));
        let asks = ASKS.is_match(text) || (ERASES.is_match(text) && means_memory && !IN_A_DRAFT.is_match(text));
        if !asks || LOOKS_ALIKE.is_match(text) {
            continue;
        }
        let request = without_reason(text);
        if !POLITELY.is_match(request)
            && Heads::trained().reader.read(&model.embed(request)?).need().of(Need::Forget) < least
        {
            continue;
        }
        let named = named_in(text);
        let before = Some(slice(prose, &(0..said.start))).filter(|before| terms(before).len() > 1);
        let before = before.map(|before| Named { request: before.to_owned(), words: before.to_owned() });
        let reaches_other_chats = PERSONAL.is_match(text) || MEANS_MEMORY.is_match(text);
        let said = if named.is_some() { said } else { 0..said.end };
        overwrite(prose, &(0..said.end), '\n');
        return Ok(Some(ForgetRequest { said, about: named.or(before), reaches_other_chats }));
    }
    Ok(None)
}

/// What a request to forget says is to be forgotten, if it does.
pub fn named_in(request: &str) -> Option<Named> {
    let request = without_reason(request);
    Some(Named { request: request.to_owned(), words: FRAME.replace_all(request, " ").into_owned() })
        .filter(|named| !terms(&named.words).is_empty())
}

/// The reason that often follows ("my kids use this laptop") is not what is to be forgotten.
fn without_reason(request: &str) -> &str {
    let cue = if ASKS.is_match(request) { &ASKS } else { &ERASES };
    let last_asking = pieces(request, 0..request.len()).into_iter().rfind(|piece| cue.is_match(slice(request, piece)));
    slice(request, &(0..last_asking.map_or(request.len(), |piece| piece.end)))
}
