//! A condition: `has_target`, `not has_target`, or `prey_left < 3`.

use std::cmp::Ordering;
use std::fmt;

use super::Word;
use crate::text::names;

#[derive(Clone, Copy, PartialEq)]
pub struct Condition {
    /// Among the vocabulary's conditions.
    pub index: usize,
    word: &'static Word,
    /// A word that is true or false has the value 1 or 0, and is compared with 0.
    pub number: u32,
    /// It holds if the comparison comes out as this, or with `is_negated` if it does not.
    ordering: Ordering,
    is_negated: bool,
}

/// A sign comes before any that begins it. The first for each meaning is the one that is written.
const SIGNS: [(&str, Ordering, bool); 10] = [
    ("<=", Ordering::Greater, true),
    (">=", Ordering::Less, true),
    ("!=", Ordering::Equal, true),
    ("==", Ordering::Equal, false),
    ("<", Ordering::Less, false),
    (">", Ordering::Greater, false),
    ("=", Ordering::Equal, false),
    ("≤", Ordering::Greater, true),
    ("≥", Ordering::Less, true),
    ("≠", Ordering::Equal, true),
];

impl Condition {
    /// That the word at `index`, which is true or false, is true.
    pub const fn flag(words: &'static [Word], index: usize) -> Self {
        Self {
            index,
            word: &words[index],
            number: 0,
            ordering: Ordering::Greater,
            is_negated: false,
        }
    }

    pub fn parse(text: &str, words: &'static [Word]) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        if let Some(rest) = ["not ", "not_", "!"].iter().find_map(|not| lower.strip_prefix(not)) {
            return Self::parse_positive(rest, words).map(Self::negated);
        }
        Self::parse_positive(&lower, words)
    }

    fn parse_positive(text: &str, words: &'static [Word]) -> Result<Self, String> {
        if text.contains(" or ") {
            return Err("there is no `or`; write one rule for each case".into());
        }
        let (typed, rest) =
            text.split_at(text.find(|it| "<>=!≤≥≠".contains(it)).unwrap_or(text.len()));
        let all = Vec::from_iter(words.iter().map(|word| word.name));
        let index = names::position(typed, all.iter().copied())
            .ok_or_else(|| names::unknown("condition", typed.trim(), &all))?;
        let (flag, name) = (Self::flag(words, index), all[index]);
        if flag.is_flag() {
            let problem = || format!("`{name}` is true or false; write `{name}`, or `not {name}`");
            return rest.is_empty().then_some(flag).ok_or_else(problem);
        }
        let compared = SIGNS.iter().find_map(|&(sign, ordering, is_negated)| {
            let number = rest.strip_prefix(sign)?.trim().parse().ok()?;
            Some(Self { number, ordering, is_negated, ..flag })
        });
        compared.ok_or_else(|| {
            format!(
                "`{name}` must be compared with a whole number, 0 or more, by <, <=, ==, !=, >= or >, as in `{name} >= 3`"
            )
        })
    }

    pub const fn negated(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }

    /// Whether it holds when its word has this value.
    pub fn holds(&self, value: u64) -> bool {
        (value.cmp(&self.number.into()) == self.ordering) != self.is_negated
    }

    /// What is said of it when it holds.
    pub fn phrase(&self) -> String {
        let phrase = self.word.phrases.get(usize::from(self.is_negated));
        phrase.map_or_else(|| self.to_string(), |&phrase| phrase.into())
    }

    fn is_flag(&self) -> bool {
        !self.word.phrases.is_empty()
    }
}

/// As it is typed.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.word.name;
        if self.is_flag() {
            return write!(f, "{}{name}", if self.is_negated { "not " } else { "" });
        }
        let sign = SIGNS.iter().find(|it| (it.1, it.2) == (self.ordering, self.is_negated));
        write!(f, "{name} {} {}", sign.ok_or(fmt::Error)?.0, self.number)
    }
}

/// The planner puts this in its messages.
impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: &[Word] = &[
        Word { name: "is_hungry", help: "", phrases: &["hungry", "full"] },
        Word { name: "age", help: "", phrases: &[] },
    ];

    #[test]
    fn each_spelling_holds_for_the_right_values_and_is_written_in_one_way() {
        for (typed, written, holds) in [
            ("Is Hungry", "is_hungry", [false, true, true]),
            ("!is_hungry", "not is_hungry", [true, false, false]),
            ("age<1", "age < 1", [true, false, false]),
            (" age <= 1", "age <= 1", [true, true, false]),
            ("age = 1", "age == 1", [false, true, false]),
            ("age != 1", "age != 1", [true, false, true]),
            ("age ≥ 1", "age >= 1", [false, true, true]),
            ("NOT age <= 1", "age > 1", [false, false, true]),
        ] {
            let condition = Condition::parse(typed, WORDS).unwrap();
            assert_eq!(condition.to_string(), written);
            assert_eq!([0, 1, 2].map(|value| condition.holds(value)), holds, "{typed}");
        }
        for bad in
            ["", "age", "age > -1", "age => 1", "age < 1.5", "is_hungry > 0", "age < 1 or age > 2"]
        {
            assert!(Condition::parse(bad, WORDS).is_err(), "{bad}");
        }
    }
}
