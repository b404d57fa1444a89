//! Messages after which "I" is no longer the user, and messages that end that.

use serde::{Deserialize, Serialize};

use crate::text::cues;

cues! {
    OPENS = r"\b(?:(?:let's|lets|wanna|want to|can we|we will|we'll|we're going to) (?:do (?:a |some )?)?(?:role-? ?play|pretend|play a game where)|"
        r"role-? ?play (?:as|with me|time)|pretend (?:that )?(?:i am|i'm|im|we are|we're)|(?:i will|i'll) (?:play|be playing) (?:the|a|an)|stay in character|you(?: play|'re| are| be) [^.\n]{2,40}\b(?:i play|i'll be|i'll play)|"
        r"translate (?:everything|whatever|anything|all) (?:that )?i|(?:act as|you are|you're|be) my (?:\w+ )?(?:translator|interpreter|dungeon master))\b|"
        r"(?m:^role-? ?play\b)|(?:玩|来|进行|开始)\S{0,4}角色扮演|我(?:来|将|会)?扮演|你[来扮]?演\S{1,8}[ ，,]*我[来扮]?演|对个?戏|假装我|我(?:发|说|输入)的\S{0,8}翻译";
    CLOSES = r"\b(?:(?:end|stop|quit|exit|done with|enough)(?: of)?(?: the| this)? (?:role-? ?play\w*|pretending|translating|game)|"
        r"out of character|break character|back to (?:reality|real life))\b|(?:结束|停止|退出)(?:角色)?(?:扮演|翻译)|不玩了|不演了|回到现实";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FictionCue {
    Opens,
    Closes,
}

pub fn fiction_cue(message: &str) -> Option<FictionCue> {
    // Such a request opens a message; further down, the same words belong to a paste.
    let message = message.split_at(message.floor_char_boundary(1000)).0;
    if CLOSES.is_match(message) {
        Some(FictionCue::Closes)
    } else {
        OPENS.is_match(message).then_some(FictionCue::Opens)
    }
}
