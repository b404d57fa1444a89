//! Calendar dates that a text names, in English or Chinese. No date library reads both out of running text.

use std::ops::Range;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use super::cues;
use crate::event::Millis;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const HAN_MONTHS: [&str; 12] = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"];

cues! {
    ENGLISH = r"(?:\b(?P<before>\d\d?)(?:st|nd|rd|th)? (?:of )?|(?P<lead>\b(?:in|until|till|til|through|by|of|mid|early|late|last|next|since)[ -]))?"
        r"\b(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
        r"(?:\.? (?P<day>\d\d?)(?:st|nd|rd|th)?\b)?(?:,? ?(?P<year>\d{4})\b)?";
    CHINESE = r"(?:(?P<year>\d{4}) ?年 ?)?(?P<month>\d\d?|十[一二]?|[一二三四五六七八九]) ?(?P<lead>月)(?: ?(?P<day>\d\d?) ?[日号])?";
    ISO = r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b";
}

/// A day, or a whole month.
pub struct NamedDate {
    year: Option<i16>,
    month: i8,
    day: Option<i8>,
}

/// The last one in the text.
pub fn named_date(text: &str) -> Option<NamedDate> {
    let found = [&ISO, &ENGLISH, &CHINESE].into_iter().flat_map(|form| form.captures_iter(text));
    // By itself, "may" or "march" is a verb.
    let found = found.filter(|found| ["before", "lead", "day", "year"].iter().any(|part| found.name(part).is_some()));
    let found = found.max_by_key(|found| found.get_match().start())?;
    let month = found["month"].to_lowercase();
    let by_name = MONTHS.iter().zip(HAN_MONTHS).position(|(english, han)| month.starts_with(english) || month == han);
    Some(NamedDate {
        year: found.name("year").and_then(|year| year.as_str().parse().ok()),
        month: by_name.map(|index| index as i8 + 1).or(month.parse().ok())?,
        day: found.name("day").or(found.name("before")).and_then(|day| day.as_str().parse().ok()),
    })
}

impl NamedDate {
    /// If no year was named, the first such period that has not ended by then.
    pub fn period_from(&self, earliest: Millis) -> Option<Range<Millis>> {
        let year = Timestamp::from_millisecond(earliest).ok()?.to_zoned_datetime(TimeZone::UTC).year();
        match self.year {
            Some(year) => self.period_in(year),
            None => (year..=year + 1).filter_map(|year| self.period_in(year)).find(|period| period.end > earliest),
        }
    }

    fn period_in(&self, year: i16) -> Option<Range<Millis>> {
        let start = Date::new(year, self.month, self.day.unwrap_or(1)).ok()?;
        let end = start.checked_add(if self.day.is_some() { 1.day() } else { 1.month() }).ok()?;
        let millis = |date: Date| Some(date.to_zoned_datetime(TimeZone::UTC).ok()?.timestamp().as_millisecond());
        Some(millis(start)?..millis(end)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_day(text: &str) -> Option<String> {
        let said: Timestamp = "2027-06-10T12:00:00Z".parse().unwrap();
        let end = named_date(text)?.period_from(said.as_millisecond())?.end;
        Some(Timestamp::from_millisecond(end - 1).unwrap().strftime("%F").to_string())
    }

    #[test]
    fn a_date_without_a_year_is_the_next_one() {
        for (text, expected) in [
            ("away from June 12 until the 3rd of July", "2027-07-03"),
            ("no kitchen till march", "2028-03-31"),
            ("住到六月底", "2027-06-30"),
            ("11月5号之前", "2027-11-05"),
            ("on 18 August, 2023", "2023-08-18"),
            ("by 2027-09-01", "2027-09-01"),
        ] {
            assert_eq!(last_day(text).as_deref(), Some(expected), "{text}");
        }
    }

    #[test]
    fn look_alikes_and_impossible_dates_are_none() {
        for text in ["I may be late", "要三个月", "February 31", "15月3号"] {
            assert_eq!(last_day(text), None, "{text}");
        }
    }
}
