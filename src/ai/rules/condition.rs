//! What rules ask: conditions, scores and effects. A *query* is an index among the rules' queries.

use std::cmp::Ordering;

/// Such as `sees thief`, `not sees thief` or `health < 30`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    /// What it asks about.
    pub query: usize,
    /// What that is compared with. `None` if it is true or false.
    pub number: Option<f64>,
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
    /// That a query which is true or false is true.
    pub const fn flag(query: usize) -> Self {
        Self { query, number: None, ordering: Ordering::Greater, is_negated: false }
    }

    /// Returns the text of its query, and itself with a query of 0.
    pub(super) fn parse(text: &str) -> Result<(&str, Self), String> {
        let text = text.trim();
        let after = |not: &str| {
            Some(&text[text.get(..not.len()).filter(|it| it.eq_ignore_ascii_case(not))?.len()..])
        };
        let negated = ["not ", "not_", "!"].into_iter().find_map(after);
        let text = negated.unwrap_or(text);
        if text.to_lowercase().contains(" or ") {
            return Err("there is no `or`; write one rule for each case".into());
        }
        let (query, rest) =
            text.split_at(text.find(|it| "<>=!≤≥≠".contains(it)).unwrap_or(text.len()));
        let compared = SIGNS.iter().find_map(|&(sign, ordering, is_negated)| {
            let number = Some(number(rest.strip_prefix(sign)?)?);
            Some(Self { query: 0, number, ordering, is_negated })
        });
        let condition = if rest.is_empty() { Some(Self::flag(0)) } else { compared };
        let condition = condition.ok_or_else(|| needs_number(query.trim()))?;
        Ok((query, if negated.is_some() { condition.negated() } else { condition }))
    }

    /// Its opposite.
    #[must_use]
    pub const fn negated(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }

    /// Whether it is a `not` of a query that is true or false.
    pub fn is_denial(&self) -> bool {
        self.is_negated && self.number.is_none()
    }

    /// Whether it holds when its query has this value. True is 1, and false 0.
    #[inline]
    pub fn holds(&self, value: f64) -> bool {
        (value.partial_cmp(&self.number.unwrap_or(0.0)) == Some(self.ordering)) != self.is_negated
    }

    /// As it is typed, given the text of its query.
    pub fn text(&self, query: &str) -> String {
        let sign = SIGNS.iter().find(|it| (it.1, it.2) == (self.ordering, self.is_negated));
        match self.number.zip(sign) {
            Some((number, (sign, ..))) => format!("{query} {sign} {number}"),
            None => format!("{}{query}", if self.is_negated { "not " } else { "" }),
        }
    }
}

pub(super) fn needs_number(query: &str) -> String {
    let query = super::names::shorten(query);
    format!(
        "`{query}` must be compared with a number, by <, <=, ==, !=, >= or >, as in `{query} >= 3`"
    )
}

/// It is finite. A word processor's minus sign counts as one.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.trim().replace(['−', '–'], "-").parse().ok().filter(|it: &f64| it.is_finite())
}

/// One part of a [`Product`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factor {
    /// A number.
    Constant(f64),
    /// 1 if it holds, and otherwise 0.
    Test(Condition),
    /// The value of a query.
    Value(usize),
    /// The same as a share of the way from one number to another, kept within 0 to 1.
    Ramp(usize, [f64; 2]),
}

/// A score, or conditions that must all hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Product(pub Vec<Factor>);

impl Product {
    /// It asks no further once it is 0.
    #[inline]
    pub fn value(&self, value_of: impl Fn(usize) -> f64) -> f64 {
        let product = self.0.iter().try_fold(1.0, |product, &factor| {
            let value = match factor {
                Factor::Constant(number) => number,
                Factor::Test(it) => it.holds(value_of(it.query)).into(),
                Factor::Value(query) => value_of(query),
                Factor::Ramp(query, [from, to]) => {
                    ((value_of(query) - from) / (to - from)).clamp(0.0, 1.0)
                }
            };
            (value != 0.0).then_some(product * value)
        });
        product.unwrap_or(0.0)
    }

    /// The queries that it asks.
    pub fn queries(&self) -> impl Iterator<Item = usize> {
        self.0.iter().filter_map(|&factor| match factor {
            Factor::Constant(_) => None,
            Factor::Test(Condition { query, .. })
            | Factor::Value(query)
            | Factor::Ramp(query, _) => Some(query),
        })
    }
}

/// What a simple task is expected to bring about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// A query becomes true or false, as in `not sees thief`.
    Become(usize, bool),
    /// As in `ammo = 6`.
    Set(usize, f64),
    /// As in `ammo -= 1`.
    Add(usize, f64),
}

impl Effect {
    /// What it changes.
    pub fn query(&self) -> usize {
        let (Self::Become(query, _) | Self::Set(query, _) | Self::Add(query, _)) = *self;
        query
    }

    /// The value that it leaves.
    pub fn applied_to(&self, value: f64) -> f64 {
        match *self {
            Self::Become(_, is_true) => is_true.into(),
            Self::Set(_, number) => number,
            Self::Add(_, number) => value + number,
        }
    }

    /// As it is typed, given the text of its query.
    pub fn text(&self, query: &str) -> String {
        match *self {
            Self::Become(_, is_true) => format!("{}{query}", if is_true { "" } else { "not " }),
            Self::Set(_, number) => format!("{query} = {number}"),
            Self::Add(_, number) if number < 0.0 => format!("{query} -= {}", -number),
            Self::Add(_, number) => format!("{query} += {number}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_holds_for_the_right_values_and_is_written_in_one_way() {
        for (typed, written, holds) in [
            ("hungry", "hungry", [false, true, true]),
            ("!hungry", "not hungry", [true, false, false]),
            ("age<1", "age < 1", [true, false, false]),
            (" age <= 1", "age <= 1", [true, true, false]),
            ("age = 1", "age == 1", [false, true, false]),
            ("age != 1", "age != 1", [true, false, true]),
            ("age ≥ 1.5", "age >= 1.5", [false, false, true]),
            ("age > −1", "age > -1", [true, true, true]),
            ("NOT age <= 1", "age > 1", [false, false, true]),
        ] {
            let (query, condition) = Condition::parse(typed).unwrap();
            assert_eq!(condition.text(query.trim()), written);
            assert_eq!([0.0, 1.0, 2.0].map(|value| condition.holds(value)), holds, "{typed}");
        }
        for bad in ["age >", "age => 1", "age < nan", "age < 1,5", "age < 1 or age > 2"] {
            assert!(Condition::parse(bad).is_err(), "{bad}");
        }
    }
}
