//! The values that a parameter may take: one description that both checks and explains.

use std::fmt;

use super::value::{as_typed, number, truth};
use super::{AUTO, Value};
use crate::text::names;

#[derive(Clone, Copy, Debug)]
pub enum Allowed {
    TrueOrFalse,
    Whole {
        min: i32,
        max: u32,
    },
    /// `also` is one value outside the range, and what it stands for.
    Real {
        min: f64,
        max: f64,
        also: Option<(f64, &'static str)>,
    },
    /// What the other allows, or else "auto".
    OrAuto(&'static Allowed),
    /// Two numbers within ±`limit`, or else the word `or`.
    Pair {
        of: PairOf,
        limit: f64,
        or: Option<&'static str>,
    },
    /// Up to `max_len` items, each of a few numbers within ±`limit`.
    List {
        of: ListOf,
        limit: f64,
        max_len: usize,
    },
    /// A name that the user chooses.
    Name,
    /// A colour as CSS writes it, or one of these words.
    Colour(&'static [&'static str]),
    OneOf(&'static [&'static str]),
    /// Any of `words`, joined by `+`. Each may also be written as its title.
    SomeOf {
        words: &'static [&'static str],
        titles: &'static [&'static str],
    },
}

#[derive(Clone, Copy, Debug)]
pub enum PairOf {
    Coordinates,
    /// The first is less than the second, even once both are rounded to `f32`.
    Bounds,
}

#[derive(Clone, Copy, Debug)]
pub enum ListOf {
    Points,
    /// The radius is not negative.
    Circles,
    Segments,
    /// Each is a list of three points or more.
    Polygons,
    /// Each is the place of an item in another list, from 1.
    Places,
    /// Each is the first and the last of some ids, and a point.
    Orders,
}

impl ListOf {
    /// One item, as messages show it.
    fn form(self) -> &'static str {
        match self {
            Self::Points => "[x, y]",
            Self::Circles => "[x, y, radius]",
            Self::Segments => "[x1, y1, x2, y2]",
            Self::Polygons => "[[x, y], …]",
            Self::Places => "1, 2",
            Self::Orders => "[first, last, x, y]",
        }
    }

    fn validate(self, item: &Value, limit: f64) -> Option<Value> {
        let numbers = |minimums: &[f64]| {
            let numbers = item.as_array().filter(|it| it.len() == minimums.len())?;
            let one = |(value, &min): (&Value, &f64)| {
                number(value).filter(|it| (min..=limit).contains(it)).map(Value::Float)
            };
            numbers.iter().zip(minimums).map(one).collect::<Option<_>>().map(Value::Array)
        };
        match self {
            Self::Points => numbers(&[-limit; 2]),
            Self::Circles => numbers(&[-limit, -limit, 0.0]),
            Self::Segments => numbers(&[-limit; 4]),
            Self::Polygons => {
                let corners = item.as_array().filter(|it| it.len() >= 3)?.iter();
                corners
                    .map(|it| Self::Points.validate(it, limit))
                    .collect::<Option<_>>()
                    .map(Value::Array)
            }
            Self::Places => Allowed::Whole { min: 1, max: limit as u32 }.validate(item),
            Self::Orders => {
                let [first, last, x, y] = item.as_array()?.as_slice() else { return None };
                let id = |it| Allowed::Whole { min: 0, max: u32::MAX }.validate(it);
                let (first, last) = (id(first)?, id(last)?);
                let point = Self::Points.validate(&vec![x.clone(), y.clone()].into(), limit)?;
                let is_ordered = first.as_integer() <= last.as_integer();
                is_ordered.then(|| vec![first, last, point[0].clone(), point[1].clone()].into())
            }
        }
    }
}

const MAX_NAME: usize = 24;

impl Allowed {
    pub const fn real(min: f64, max: f64) -> Self {
        Self::Real { min, max, also: None }
    }

    /// `value` in its standard spelling, if it is allowed.
    pub fn validate(&self, value: &Value) -> Option<Value> {
        match *self {
            Self::TrueOrFalse => truth(value).map(Value::Boolean),
            Self::Whole { min, max } => number(value)
                .filter(|n| n.fract() == 0.0 && (min.into()..=max.into()).contains(n))
                .map(|n| Value::Integer(n as i64)),
            Self::OrAuto(given) => {
                given.validate(value).or_else(|| Self::word_among(value, &[AUTO]))
            }
            Self::Real { also: Some((special, "automatic")), .. }
                if Self::word_among(value, &[AUTO]).is_some() =>
            {
                Some(special.into())
            }
            Self::Real { min, max, also } => number(value)
                .filter(|n| {
                    (min..=max).contains(n) || also.is_some_and(|(special, _)| special == *n)
                })
                .map(Value::Float),
            Self::Pair { of, limit, or } => match value {
                Value::Array(items) => {
                    let [a, b] = items.as_slice() else { return None };
                    let (a, b) = (number(a)?, number(b)?);
                    let ordered = matches!(of, PairOf::Coordinates) || (a as f32) < b as f32;
                    (ordered && a.abs() <= limit && b.abs() <= limit).then(|| vec![a, b].into())
                }
                _ => Self::word_among(value, or.as_slice()),
            },
            Self::List { of, limit, max_len } => {
                let items = value.as_array().filter(|items| items.len() <= max_len)?.iter();
                items.map(|item| of.validate(item, limit)).collect::<Option<_>>().map(Value::Array)
            }
            Self::Name => {
                // It begins with no sign, so that a spreadsheet cannot take it for a formula.
                let name = as_typed(value).trim().to_owned();
                // An accent in a file that is not UTF-8 has become U+FFFD.
                let is_letter = |it: char| it.is_alphanumeric() || it == '\u{fffd}';
                let is_allowed = name.starts_with(is_letter)
                    && name.chars().count() <= MAX_NAME
                    && name.chars().all(|it| is_letter(it) || " _-".contains(it));
                is_allowed.then(|| name.into())
            }
            Self::Colour(words) => Self::word_among(value, words).or_else(|| {
                let text = value.as_str()?.trim().to_lowercase();
                let colour = csscolorparser::parse(&text).ok()?;
                let is_name = text.chars().all(|letter| letter.is_ascii_lowercase());
                Some(if is_name { text.into() } else { colour.to_css_hex().to_string().into() })
            }),
            Self::OneOf(words) => Self::word_among(value, words),
            Self::SomeOf { words, titles } => {
                let word = |part| {
                    let index = names::position(part, words.iter().chain(titles).copied())?;
                    Some(words[index % words.len()])
                };
                let parts: Vec<&str> =
                    value.as_str()?.split('+').map(word).collect::<Option<_>>()?;
                Some(parts.join("+").into())
            }
        }
    }

    /// For a `value` that is not allowed: the word that it may have been meant as, or the item of
    /// a list that is wrong.
    pub(super) fn hint(&self, value: &Value) -> String {
        let (words, titles) = match self {
            Self::Pair { or, .. } => (or.as_slice(), &[][..]),
            Self::OrAuto(_) => (&[AUTO][..], &[][..]),
            Self::OneOf(words) => (*words, &[][..]),
            Self::SomeOf { words, titles } => (*words, *titles),
            &Self::List { of, limit, max_len } => {
                let items = value.as_array().map_or(&[][..], Vec::as_slice);
                let wrong = (1..).zip(items).find(|(_, item)| of.validate(item, limit).is_none());
                return match wrong {
                    _ if items.len() > max_len => format!(" (it has {})", items.len()),
                    Some((number, item)) => {
                        format!(" (item {number} is {})", names::shorten(&item.to_string()))
                    }
                    None => String::new(),
                };
            }
            _ => return String::new(),
        };
        let known = || words.iter().chain(titles).copied();
        let mut parts = value.as_str().unwrap_or_default().split('+');
        let unknown = parts.find(|part| names::position(part, known()).is_none());
        names::suggestion(unknown.unwrap_or_default(), known())
    }

    fn word_among(value: &Value, words: &[&str]) -> Option<Value> {
        names::position(value.as_str()?, words.iter().copied()).map(|index| words[index].into())
    }
}

/// Completes "must be …".
impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::TrueOrFalse => f.write_str("true or false"),
            Self::Whole { min, max } => write!(f, "a whole number from {min} to {max}"),
            Self::Real { min, max, also } => {
                write!(f, "a number from {min} to {max}")?;
                also.map_or(Ok(()), |(special, meaning)| write!(f, ", or {special} ({meaning})"))
            }
            Self::OrAuto(given) => write!(f, "{given}, or \"{AUTO}\""),
            Self::Pair { of, limit, or } => {
                let form = match of {
                    PairOf::Coordinates => "[x, y]",
                    PairOf::Bounds => "[low, high] with low below high",
                };
                write!(f, "{form}, each from -{limit} to {limit}")?;
                or.map_or(Ok(()), |word| write!(f, ", or \"{word}\""))
            }
            Self::List { of, limit, max_len } => {
                write!(f, "[{}, …], up to {max_len}, ", of.form())?;
                f.write_str(match of {
                    ListOf::Orders => "with ids that rise, and x and y from ",
                    _ => "each number from ",
                })?;
                match of {
                    ListOf::Points | ListOf::Segments | ListOf::Orders => {
                        write!(f, "-{limit} to {limit}")
                    }
                    ListOf::Circles => write!(f, "-{limit} to {limit}, and no radius below 0"),
                    ListOf::Polygons => {
                        write!(f, "-{limit} to {limit}, and at least 3 corners to each")
                    }
                    ListOf::Places => write!(f, "1 to {limit}"),
                }
            }
            Self::Name => write!(
                f,
                "a name of up to {MAX_NAME} letters, digits, spaces, _ and -, beginning with a letter or digit"
            ),
            Self::Colour(words) => {
                write!(
                    f,
                    "a colour such as \"orange\" or \"#ffa500\", or one of {}",
                    words.join(", ")
                )
            }
            Self::OneOf(words) => write!(f, "one of {}", words.join(", ")),
            Self::SomeOf { words, .. } => {
                write!(f, "one of {}, or several joined by +", words.join(", "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::params::parse_value;

    fn validate(allowed: Allowed, text: &str) -> Option<String> {
        allowed.validate(&parse_value(text)).map(|value| value.to_string())
    }

    #[test]
    fn numbers_are_held_to_their_range() {
        let whole = Allowed::Whole { min: 1, max: 100_000 };
        for good in ["100000", "1e5", "100_000", "\"100000\""] {
            assert_eq!(validate(whole, good).as_deref(), Some("100000"), "{good}");
        }
        for bad in ["0", "-1", "1.5", "100001", "nan", "inf", "true", "many", ""] {
            assert_eq!(validate(whole, bad), None, "{bad}");
        }
        let real = Allowed::Real { min: 0.0, max: 9.0, also: Some((f64::INFINITY, "all")) };
        assert_eq!(validate(real, ".5").as_deref(), Some("0.5"));
        assert_eq!(validate(real, "inf").as_deref(), Some("inf"));
        for bad in ["-inf", "nan", "9.1", "[1]"] {
            assert_eq!(validate(real, bad), None, "{bad}");
        }
    }

    #[test]
    fn a_switch_is_on_or_off() {
        let read = |texts: [&str; 4]| texts.map(|text| validate(Allowed::TrueOrFalse, text));
        assert_eq!(read(["true", "True", "on", "1"]), ["true"; 4].map(|t| Some(t.into())));
        assert_eq!(read(["false", "FALSE", "no", "0"]), ["false"; 4].map(|t| Some(t.into())));
        assert_eq!(read(["2", "maybe", "", "[true]"]), [const { None }; 4]);
        assert_eq!(
            validate(Allowed::TrueOrFalse, "'-1'"),
            None,
            "a name may lose its hyphens, but not this"
        );
    }

    #[test]
    fn a_pair_is_two_numbers_or_its_word() {
        let bounds = Allowed::Pair { of: PairOf::Bounds, limit: 10.0, or: Some("auto") };
        assert_eq!(validate(bounds, "[-1, 2.5]").as_deref(), Some("[-1.0, 2.5]"));
        assert_eq!(validate(bounds, "Auto").as_deref(), Some("\"auto\""));
        for bad in
            ["[2, 1]", "[1]", "[1, 2, 3]", "[0, 11]", "[nan, 1]", "[1, 1.00000001]", "tour", "3"]
        {
            assert_eq!(validate(bounds, bad), None, "{bad}");
        }
    }

    #[test]
    fn a_list_holds_whole_points_up_to_its_length_and_names_the_one_that_is_wrong() {
        let points = Allowed::List { of: ListOf::Points, limit: 10.0, max_len: 2 };
        assert_eq!(
            validate(points, "[[1, 2.5], [-0.0, '3'],]").unwrap(),
            "[[1.0, 2.5], [0.0, 3.0]]"
        );
        assert_eq!(validate(points, "[]").unwrap(), "[]");
        for bad in [
            "[1, 2]",
            "[[1]]",
            "[[1, 2, 3]]",
            "[[0, 11]]",
            "[[nan, 1]]",
            "[[0,0],[0,0],[0,0]]",
            "3",
        ] {
            assert_eq!(validate(points, bad), None, "{bad}");
        }
        assert_eq!(points.hint(&parse_value("[[1, 2], [3]]")), " (item 2 is [3])");
        assert_eq!(points.hint(&parse_value("[[0, 0], [0, 0], [0, 0]]")), " (it has 3)");
        let circles = Allowed::List { of: ListOf::Circles, limit: 10.0, max_len: 2 };
        assert!(
            validate(circles, "[[-1, -1, 0]]").is_some()
                && validate(circles, "[[1, 1, -1]]").is_none()
        );
    }

    #[test]
    fn a_mix_takes_words_or_titles() {
        let mix =
            Allowed::SomeOf { words: &["flee", "leader"], titles: &["Flee", "Leader Following"] };
        assert_eq!(validate(mix, "Leader Following + flee").as_deref(), Some("\"leader+flee\""));
        for bad in ["", "flee+", "fly"] {
            assert_eq!(validate(mix, bad), None, "{bad}");
        }
    }
}
