//! How long a passing state stays true.

use crate::event::{DAY, Millis};
use crate::text::cues;

cues! {
    MONTHS = r"\b(?:months|semester|term|quarter|summer|winter|spring|autumn|year)\b|学期|季度|几个月|今年|[暑寒]假";
    MONTH = r"\b(?:month|weeks)\b|月|[两三几]周";
    NEXT_WEEK = r"\b(?:next week|fortnight)\b|下周|下个?星期|下礼拜";
    WEEK = r"\b(?:week|weekend|days|until|till)\b|周|星期|礼拜|几天";
    TODAY = r"\b(?:today|tonight|tomorrow|right now|this (?:morning|afternoon|evening))\b|今天|今晚|明天";
}

/// Counted from the message's date.
pub fn lifetime(text: &str) -> Millis {
    let spans = [(&MONTHS, 120), (&MONTH, 35), (&NEXT_WEEK, 14), (&WEEK, 7), (&TODAY, 2)];
    spans.iter().find(|(cue, _)| cue.is_match(text)).map_or(14, |(_, days)| *days) * DAY
}
