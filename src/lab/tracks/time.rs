//! Reads a cell of a column of times: a number in some unit, a date, or a time of day.

use std::str::FromStr;

use jiff::fmt::strtime::{self, BrokenDownTime};
use jiff::tz::Offset;
use jiff::{Timestamp, civil};

use crate::text::names;

#[derive(Clone, Copy, PartialEq)]
pub enum TimeUnit {
    Frames,
    /// So many of it make a second.
    PerSecond(f64),
}

/// `--time-format`
#[derive(Clone)]
pub enum TimeFormat {
    Unit(TimeUnit),
    /// As `strptime` takes one.
    Pattern(String),
}

pub const UNIT_ADVICE: &str = "--time-format ns, us, ms, s, min, h, days or frames";

impl TimeUnit {
    pub fn named(word: &str) -> Option<Self> {
        Some(Self::PerSecond(match word {
            "ns" | "nsec" | "nanosecond" | "nanoseconds" => 1e9,
            // The micro sign, the Greek letter, and either in a file that is not UTF-8.
            "us" | "usec" | "µs" | "μs" | "\u{fffd}s" | "microsecond" | "microseconds" => 1e6,
            "ms" | "msec" | "millis" | "millisecond" | "milliseconds" => 1e3,
            "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
            "min" | "mins" | "minute" | "minutes" => 1.0 / 60.0,
            "h" | "hr" | "hrs" | "hour" | "hours" => 1.0 / 3600.0,
            "d" | "day" | "days" => 1.0 / 86_400.0,
            "frame" | "frames" | "tick" | "ticks" | "step" | "steps" => return Some(Self::Frames),
            _ => return None,
        }))
    }
}

impl FromStr for TimeFormat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match TimeUnit::named(&text.trim().to_lowercase()) {
            Some(unit) => Ok(Self::Unit(unit)),
            None if text.contains('%') => Ok(Self::Pattern(text.into())),
            None => Err(format!("give {UNIT_ADVICE}, or a pattern such as '%d/%m/%Y %H:%M:%S'")),
        }
    }
}

/// The seconds since 1970, or for a time of day since midnight. With no offset it is taken as UTC.
pub fn read_date(text: &str, pattern: Option<&str>) -> Option<f64> {
    let by = |pattern: &str| strtime::parse(pattern, text).ok().and_then(|it| seconds_of(&it));
    if let Some(pattern) = pattern {
        return by(pattern);
    }
    // ISO 8601 would take 01:23 for hours and minutes, and it may be minutes and seconds.
    let iso = text.trim_end_matches(" UTC").replace('/', "-");
    let in_utc = || Offset::UTC.to_timestamp(iso.parse::<civil::DateTime>().ok()?).ok();
    let instant = iso.parse::<Timestamp>().ok().or_else(in_utc);
    let others = ["%H:%M:%S%.f", "%F %T%.f %z", "%F %T%.f %:z"];
    instant.map(|it| it.as_duration().as_secs_f64()).or_else(|| others.into_iter().find_map(by))
}

fn seconds_of(time: &BrokenDownTime) -> Option<f64> {
    let midnight = match time.to_date() {
        Ok(date) => {
            time.offset().unwrap_or(Offset::UTC).to_timestamp(date.into()).ok()?.as_second()
        }
        // Half of a date would be dropped.
        Err(_) if time.day().or(time.month()).is_some() => return None,
        Err(_) => time.timestamp().map_or(0, Timestamp::as_second),
    };
    let [hour, minute, second] =
        [time.hour(), time.minute(), time.second()].map(|it| i64::from(it.unwrap_or(0)));
    let fraction = f64::from(time.subsec_nanosecond().unwrap_or(0)) / 1e9;
    Some((midnight + hour * 3600 + minute * 60 + second) as f64 + fraction)
}

/// Why [`read_date`] did not take `text`, with the patterns that would.
pub fn date_problem(text: &str, pattern: Option<&str>) -> String {
    let shown = names::cut(text, 40);
    if let Some(pattern) = pattern {
        return format!("\"{shown}\" does not fit --time-format '{}'", names::cut(pattern, 40));
    }
    let mark = text.chars().find(|it| "/.-".contains(*it)).unwrap_or('/');
    let dates = ["%d/%m/%y", "%m/%d/%y", "%d/%m/%Y", "%m/%d/%Y"]
        .map(|it| it.replace('/', &mark.to_string()));
    let times = [" %H:%M:%S%.f", " %H:%M", " %I:%M:%S%.f %p", " %I:%M %p", ""];
    let patterns = dates.iter().flat_map(|date| times.map(|time| format!("{date}{time}")));
    let patterns = patterns.chain(["%M:%S%.f".into(), "%H:%M".into()]);
    let fitting = patterns.filter(|it| read_date(text, Some(it)).is_some()).take(2);
    match &Vec::from_iter(fitting.map(|it| format!("--time-format '{it}'")))[..] {
        [] => format!(
            "\"{shown}\" is no number, and no time like 2021-03-04 10:00:00; correct it, or give its pattern, as in --time-format '%d %b %Y %H:%M:%S'"
        ),
        options => format!(
            "\"{shown}\" does not show which part is which, as 2021-03-04 10:00:00 does; give {}",
            options.join(" or ")
        ),
    }
}
