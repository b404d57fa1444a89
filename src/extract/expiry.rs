//! How long a passing state stays true.

use crate::event::{DAY, Millis};
use crate::text::{cues, named_date};

/// A date further off than this is more likely when the state began.
const LONGEST: Millis = 270 * DAY;

cues! {
    MONTHS = r"\b(?:months|semester|term|quarter|summer|winter|spring|autumn|year)\b|学期|季度|个月|半年|今年|[暑寒]假";
    WEEKS = r"\b(?:(?:four|five|six|seven|eight|[4-9]) (?:more )?weeks|next month)\b|[四五六七八4-8]个?(?:周|星期)|下个?月";
    MONTH = r"\b(?:month|weeks)\b|[这本一]个?月|月底|[两三几23]个?(?:周|星期)";
    NEXT_WEEK = r"\b(?:next week|fortnight)\b|下周|下个?星期|下礼拜";
    WEEK = r"\b(?:week|weekend|days|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b|周|星期|礼拜|几天";
    TODAY = r"\b(?:today|tonight|tomorrow|this (?:morning|afternoon|evening))\b|今天|今晚|明天";
}

/// At the end of the date that it names, or else after the span that it names, counted from when it was said.
pub fn end(text: &str, said_at: Millis) -> Millis {
    let named = named_date(text).and_then(|date| date.period_from(said_at)).map(|period| period.end);
    named.filter(|end| (said_at..said_at + LONGEST).contains(end)).unwrap_or_else(|| {
        let spans = [(&WEEKS, 60), (&MONTH, 35), (&MONTHS, 120), (&NEXT_WEEK, 14), (&WEEK, 8), (&TODAY, 2)];
        said_at.saturating_add(spans.iter().find(|(cue, _)| cue.is_match(text)).map_or(21, |(_, days)| *days) * DAY)
    })
}
